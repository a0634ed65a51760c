//! Maps each grammar's numeric ids to the shared vocabulary, once per process.

use std::sync::OnceLock;

use super::{Field, Kind, Mark};
use crate::syntax::flat;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Dialect {
    JavaScript,
    TypeScript,
    Tsx,
}

/// What becomes of a node of the parser's tree.
#[derive(Clone, Copy)]
pub(super) enum Role {
    Branch(Kind),
    /// A node whose children are of no interest.
    Leaf(Kind),
    /// It leaves only these marks on its parent.
    Token(u32),
    /// The same, and it is a word that could be a name elsewhere.
    Word(u32),
    TypeName,
    Comma,
    /// Text for people that documents nothing.
    Prose,
    Comment,
}

pub(super) type Grammar = flat::Grammar<Role, Field>;

pub(super) fn grammar(dialect: Dialect) -> &'static Grammar {
    static GRAMMARS: [OnceLock<Grammar>; 3] = [const { OnceLock::new() }; 3];
    GRAMMARS[dialect as usize].get_or_init(|| {
        let load: fn() -> tree_sitter::Language = match dialect {
            Dialect::JavaScript => || tree_sitter_javascript::LANGUAGE.into(),
            Dialect::TypeScript => || tree_sitter_typescript::LANGUAGE_TYPESCRIPT.into(),
            Dialect::Tsx => || tree_sitter_typescript::LANGUAGE_TSX.into(),
        };
        let role = |name: &str, is_rule| if is_rule { named(name) } else { token(name) };
        Grammar::new(load, role, field)
    })
}

fn named(name: &str) -> Role {
    Role::Leaf(match name {
        "comment" => return Role::Comment,
        "accessibility_modifier" | "override_modifier" => return Role::Word(Mark::Modifier.bit()),
        "jsx_text" | "hash_bang_line" | "html_comment" | "html_character_reference" => {
            return Role::Prose;
        }
        "statement_identifier" => return Role::Word(0),
        "optional_chain"
        | "string_fragment"
        | "escape_sequence"
        | "jsx_closing_element"
        | "import_attribute" => return Role::Token(0),
        "type_identifier" => return Role::TypeName,
        "identifier" => Kind::Identifier,
        "property_identifier" | "private_property_identifier" | "jsx_namespace_name" => Kind::Name,
        "shorthand_property_identifier" | "shorthand_property_identifier_pattern" => {
            Kind::Shorthand
        }
        "this" | "this_type" => Kind::This,
        "super" => Kind::Super,
        "import" => Kind::ImportKeyword,
        "null" | "undefined" => Kind::Nothing,
        "true" | "false" | "regex" => Kind::Primitive,
        "number" => Kind::Number,
        "string" => Kind::String,
        "predefined_type" => Kind::Keyword,
        "existential_type" | "meta_property" => Kind::UnknownType,
        "break_statement" | "continue_statement" => Kind::Jump,
        _ => {
            let kind = statement(name).or_else(|| expression(name)).or_else(|| annotation(name));
            return Role::Branch(kind.unwrap_or(Kind::Other));
        }
    })
}

fn statement(name: &str) -> Option<Kind> {
    Some(match name {
        "program" => Kind::Program,
        "statement_block" => Kind::Block,
        "expression_statement" => Kind::ExpressionStatement,
        "lexical_declaration" | "variable_declaration" | "using_declaration" => Kind::Variables,
        "variable_declarator" => Kind::Declarator,
        "if_statement" => Kind::If,
        "for_statement" => Kind::For,
        "for_in_statement" => Kind::ForIn,
        "while_statement" | "do_statement" => Kind::While,
        "switch_statement" => Kind::Switch,
        "switch_body" => Kind::SwitchBody,
        "switch_case" | "switch_default" => Kind::Case,
        "try_statement" => Kind::Try,
        "catch_clause" => Kind::Catch,
        "return_statement" => Kind::Return,
        "throw_statement" => Kind::Throw,
        "labeled_statement" => Kind::Labeled,
        "import_statement" => Kind::Import,
        "import_clause" => Kind::ImportClause,
        "import_require_clause" => Kind::ImportRequire,
        "import_alias" => Kind::ImportAlias,
        "named_imports" | "export_clause" => Kind::Specifiers,
        "import_specifier" | "export_specifier" => Kind::Specifier,
        "namespace_import" | "namespace_export" => Kind::AllAs,
        "export_statement" => Kind::Export,
        "function_declaration" | "generator_function_declaration" => Kind::FunctionDeclaration,
        "function_signature" => Kind::FunctionSignature,
        "class_declaration" | "abstract_class_declaration" => Kind::ClassDeclaration,
        "class_heritage" => Kind::Heritage,
        "extends_clause" | "extends_type_clause" => Kind::Extends,
        "implements_clause" => Kind::Implements,
        "method_definition" => Kind::Method,
        "method_signature" | "abstract_method_signature" => Kind::MethodSignature,
        "field_definition" | "public_field_definition" => Kind::Property,
        "property_signature" => Kind::PropertySignature,
        "call_signature" => Kind::CallSignature,
        "construct_signature" => Kind::ConstructSignature,
        "index_signature" => Kind::IndexSignature,
        "class_static_block" => Kind::StaticBlock,
        "decorator" => Kind::Decorator,
        "interface_declaration" => Kind::Interface,
        "type_alias_declaration" => Kind::Alias,
        "enum_declaration" => Kind::Enum,
        "enum_assignment" => Kind::EnumMember,
        "internal_module" | "module" => Kind::Namespace,
        "ambient_declaration" => Kind::Ambient,
        "required_parameter" | "optional_parameter" => Kind::Parameter,
        _ => return None,
    })
}

fn expression(name: &str) -> Option<Kind> {
    Some(match name {
        "computed_property_name" => Kind::Computed,
        "template_string" => Kind::Template,
        "array" => Kind::Array,
        "object" => Kind::Object,
        "pair" | "pair_pattern" => Kind::Pair,
        "spread_element" => Kind::Spread,
        "function_expression" | "generator_function" => Kind::Function,
        "arrow_function" => Kind::Arrow,
        "class" => Kind::Class,
        "member_expression" | "nested_identifier" | "nested_type_identifier" => Kind::Member,
        "subscript_expression" => Kind::Subscript,
        "call_expression" => Kind::Call,
        "new_expression" => Kind::New,
        "arguments" => Kind::Arguments,
        "parenthesized_expression" => Kind::Parenthesized,
        "non_null_expression" => Kind::NonNull,
        "as_expression" => Kind::As,
        "satisfies_expression" => Kind::Satisfies,
        "type_assertion" => Kind::Assertion,
        "instantiation_expression" => Kind::Instantiation,
        "await_expression" => Kind::Await,
        "yield_expression" => Kind::Yield,
        "unary_expression" | "update_expression" => Kind::Unary,
        "binary_expression" => Kind::Binary,
        "ternary_expression" => Kind::Ternary,
        "sequence_expression" => Kind::Sequence,
        "assignment_expression" => Kind::Assignment,
        "augmented_assignment_expression" => Kind::Augmented,
        "jsx_element" => Kind::JsxElement,
        "jsx_opening_element" | "jsx_self_closing_element" => Kind::JsxTag,
        "jsx_attribute" => Kind::JsxAttribute,
        "jsx_expression" => Kind::JsxExpression,
        "object_pattern" => Kind::ObjectPattern,
        "array_pattern" => Kind::ArrayPattern,
        "assignment_pattern" | "object_assignment_pattern" => Kind::Defaulted,
        "rest_pattern" => Kind::Rest,
        _ => return None,
    })
}

fn annotation(name: &str) -> Option<Kind> {
    Some(match name {
        "template_literal_type" => Kind::TextType,
        "template_type" => Kind::Wrapped,
        "type_annotation"
        | "adding_type_annotation"
        | "omitting_type_annotation"
        | "opting_type_annotation"
        | "type_predicate_annotation"
        | "asserts_annotation"
        | "asserts"
        | "parenthesized_type"
        | "readonly_type"
        | "optional_type"
        | "literal_type"
        | "flow_maybe_type"
        | "constraint"
        | "default_type" => Kind::Wrapped,
        "generic_type" => Kind::Generic,
        "type_arguments" => Kind::TypeArguments,
        "type_parameters" => Kind::TypeParameters,
        "type_parameter" => Kind::TypeParameter,
        "union_type" => Kind::Union,
        "intersection_type" => Kind::Intersection,
        "array_type" => Kind::ArrayType,
        "tuple_type" => Kind::Tuple,
        "rest_type" => Kind::RestType,
        "object_type" | "interface_body" => Kind::ObjectType,
        "function_type" => Kind::FunctionType,
        "constructor_type" => Kind::ConstructorType,
        "type_query" => Kind::TypeQuery,
        "index_type_query" => Kind::KeyOf,
        "lookup_type" => Kind::Lookup,
        "conditional_type" => Kind::Conditional,
        "infer_type" => Kind::Infer,
        "mapped_type_clause" => Kind::Mapped,
        "type_predicate" => Kind::Predicate,
        _ => return None,
    })
}

fn token(text: &str) -> Role {
    let mark = match text {
        "," => return Role::Comma,
        "static get" => return Role::Token(Mark::Static.bit() | Mark::Get.bit()),
        "async" => Mark::Async,
        "static" => Mark::Static,
        "get" => Mark::Get,
        "set" => Mark::Set,
        "*" => Mark::Star,
        "?" => Mark::Optional,
        "default" => Mark::Default,
        "const" | "using" => Mark::Const,
        "let" => Mark::Let,
        "var" => Mark::Var,
        "of" => Mark::Of,
        "await" => Mark::Await,
        "readonly" => Mark::Modifier,
        "global" => Mark::Global,
        "=" => Mark::Assign,
        "&&" | "&&=" => Mark::And,
        "||" | "||=" => Mark::Or,
        "??" | "??=" => Mark::Nullish,
        "==" | "===" => Mark::Equal,
        "!=" | "!==" => Mark::Unequal,
        "instanceof" => Mark::InstanceOf,
        "in" => Mark::In,
        "!" => Mark::Not,
        "typeof" => Mark::TypeOf,
        "void" => Mark::Void,
        "+" | "+=" => Mark::Plus,
        "++" | "--" | "delete" => Mark::Changes,
        _ => return marking(text, 0),
    };
    marking(text, mark.bit())
}

fn marking(token: &str, marks: u32) -> Role {
    // These are so common, and so rare as names, that noting them would not pay.
    let is_common = matches!(token, "const" | "else" | "if" | "let" | "return" | "var");
    let is_word = token.starts_with(char::is_alphabetic) && !is_common;
    if is_word { Role::Word(marks) } else { Role::Token(marks) }
}

fn field(name: &str) -> Field {
    match name {
        "alias" => Field::Alias,
        "alternative" => Field::Alternative,
        "arguments" => Field::Arguments,
        "body" => Field::Body,
        "condition" => Field::Condition,
        "consequence" => Field::Consequence,
        "constraint" => Field::Constraint,
        "declaration" => Field::Declaration,
        "increment" => Field::Increment,
        "initializer" => Field::Initializer,
        "left" => Field::Left,
        "name" | "key" | "property" | "pattern" => Field::Name,
        "parameter" => Field::Parameter,
        "parameters" => Field::Parameters,
        "return_type" => Field::ReturnType,
        "right" => Field::Right,
        "source" => Field::Source,
        "type" => Field::Type,
        "type_arguments" => Field::TypeArguments,
        "type_parameters" => Field::TypeParameters,
        "value" => Field::Value,
        _ => Field::None,
    }
}
