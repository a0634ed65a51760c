//! The syntax tree as Rust reads it.
//!
//! It holds only the nodes that carry meaning, and among them the code in macro calls.

pub(super) mod lower;

use std::ops::Range;
use std::sync::LazyLock;

use rustc_hash::FxHashMap;

use super::macros::tokens::Token;
use crate::syntax::flat::{self, Grammar, NodeId, Vocabulary, grammar_names};

pub(super) type Tree<'s> = flat::Tree<'s, Syntax>;
pub(super) type Node<'t> = flat::Node<'t, Syntax>;

#[derive(Clone, Copy)]
pub(crate) enum Syntax {}

impl Vocabulary for Syntax {
    type Kind = Kind;
    type Field = Field;
    type Tokens = Traits;
    type Notes = Notes;
}

/// What a node's keywords and operators say.
#[derive(Clone, Copy, Default)]
pub(crate) struct Traits {
    /// It has a `pub` of any kind.
    pub(crate) public: bool,
    /// That `pub` has brackets, as `pub(crate)` has.
    pub(crate) restricted: bool,
    pub(crate) mutable: bool,
    /// Its operator gives a `bool`.
    pub(crate) compares: bool,
    /// `impl !Send for Jar`
    pub(crate) negated: bool,
    /// Of a range: `..=`.
    pub(crate) inclusive: bool,
    /// Of a range: something stands before its dots.
    pub(crate) has_start: bool,
    /// Of a macro call: its children are what the macro makes, and not what it is given.
    pub(crate) expanded: bool,
    /// Of a macro call: its children are only those pieces of it that look like code.
    pub(crate) loose: bool,
    /// Of a branch of `cfg_if!`: the default build leaves it out.
    pub(crate) left_out: bool,
}

#[derive(Default)]
pub(crate) struct Notes {
    /// The square brackets of each attribute, by the node that it belongs to.
    pub(crate) attributes: FxHashMap<NodeId, Vec<Token>>,
    /// The bytes of each string literal, in order.
    pub(crate) strings: Vec<Range<usize>>,
    /// The signatures of the items that macros make, which stand nowhere in the file.
    pub(crate) signatures: FxHashMap<NodeId, String>,
}

grammar_names! { Kind, Dropped:
    File = "source_file",
    Comment = "line_comment" | "block_comment",
    Wrapper = "expression_statement" | "else_clause" | "match_block",
    Attribute = "attribute_item",
    InnerAttribute = "inner_attribute_item",
    Tokens = "token_tree" | "token_tree_pattern" | "token_repetition" | "token_repetition_pattern"
        | "macro_rule" | "attribute",
    Visibility = "visibility_modifier",
    Mutable = "mutable_specifier",
    Label = "label" | "lifetime",

    Module = "mod_item",
    Foreign = "foreign_mod_item",
    Items = "declaration_list",
    Struct = "struct_item" | "union_item",
    Enum = "enum_item",
    Variant = "enum_variant",
    Fields = "field_declaration_list" | "enum_variant_list",
    OrderedFields = "ordered_field_declaration_list",
    Field = "field_declaration",
    Constant = "const_item" | "static_item",
    Alias = "type_item" | "associated_type",
    Function = "function_item" | "function_signature_item",
    Impl = "impl_item",
    Trait = "trait_item",
    Use = "use_declaration",
    ExternCrate = "extern_crate_declaration",
    MacroRules = "macro_definition",
    Macro = "macro_invocation",

    UseAs = "use_as_clause",
    UseList = "scoped_use_list",
    Glob = "use_wildcard",
    List = "use_list" | "parameters" | "closure_parameters" | "type_parameters" | "type_arguments"
        | "arguments" | "field_initializer_list",
    Where = "where_clause",
    Predicate = "where_predicate",
    TypeParameter = "type_parameter",
    ConstParameter = "const_parameter",
    Parameter = "parameter",
    SelfParameter = "self_parameter",

    Name = "identifier" | "type_identifier" | "field_identifier" | "shorthand_field_identifier"
        | "self" | "super" | "crate",
    Primitive = "primitive_type",
    Metavariable = "metavariable",
    Path = "scoped_identifier" | "scoped_type_identifier",
    Generic = "generic_type" | "generic_type_with_turbofish" | "generic_function" | "generic_pattern",
    Bracketed = "bracketed_type",
    Qualified = "qualified_type",
    TypeBinding = "type_binding",
    Bounds = "trait_bounds" | "bounded_type" | "abstract_type" | "dynamic_type"
        | "higher_ranked_trait_bound",
    ReferenceType = "reference_type",
    PointerType = "pointer_type",
    ArrayType = "array_type",
    FunctionType = "function_type",
    Never = "never_type",
    Tuple = "tuple_type" | "unit_type" | "tuple_expression" | "unit_expression" | "tuple_pattern",

    Let = "let_declaration",
    Block = "block",
    Inner = "parenthesized_expression" | "unsafe_block" | "const_block" | "unary_expression"
        | "ref_pattern" | "mut_pattern" | "reference_pattern",
    Reference = "reference_expression",
    Deferred = "async_block" | "gen_block" | "try_block",
    Text = "string_literal" | "raw_string_literal",
    Character = "char_literal",
    Boolean = "boolean_literal",
    Number = "integer_literal" | "float_literal" | "negative_literal",
    Call = "call_expression",
    Select = "field_expression",
    Index = "index_expression",
    Try = "try_expression",
    Await = "await_expression",
    Cast = "type_cast_expression",
    Binary = "binary_expression",
    Assignment = "assignment_expression",
    Update = "compound_assignment_expr",
    Range = "range_expression" | "range_pattern",
    Array = "array_expression" | "slice_pattern",
    Literal = "struct_expression",
    Initializer = "field_initializer",
    Shorthand = "shorthand_field_initializer",
    Others = "base_field_initializer" | "remaining_field_pattern",
    Closure = "closure_expression",
    If = "if_expression",
    LetCondition = "let_condition",
    Conditions = "let_chain",
    Match = "match_expression",
    Arm = "match_arm",
    ArmPattern = "match_pattern",
    While = "while_expression",
    Loop = "loop_expression",
    For = "for_expression",
    Return = "return_expression",
    Break = "break_expression",
    Jump = "continue_expression" | "yield_expression",

    Blank = "_",
    CasePattern = "tuple_struct_pattern",
    StructPattern = "struct_pattern",
    FieldPattern = "field_pattern",
    Alternatives = "or_pattern",
    Captured = "captured_pattern",
}

grammar_names! { Field, Other:
    Name = "name" | "macro" | "field",
    Path = "path",
    Alias = "alias",
    Type = "type" | "element",
    Trait = "trait",
    Value = "value" | "right" | "argument" | "default_type" | "list",
    Left = "left" | "function",
    Length = "length",
    Pattern = "pattern",
    TypeParameters = "type_parameters",
    Arguments = "type_arguments" | "arguments",
    Parameters = "parameters",
    Bounds = "bounds",
    Result = "return_type",
    Body = "body" | "consequence",
    Condition = "condition",
    Alternative = "alternative",
    Statement = "statement",
}

/// What a symbol of the grammar becomes.
#[derive(Clone, Copy)]
enum Role {
    Node(Kind),
    Comparison,
    Negation,
    Dots { inclusive: bool },
    Semicolon,
}

static GRAMMAR: LazyLock<Grammar<Role, Field>> = LazyLock::new(|| {
    let role = |name: &str, is_rule| match name {
        _ if is_rule || name == "_" => Role::Node(Kind::named(name)),
        "==" | "!=" | "<" | "<=" | ">" | ">=" | "&&" | "||" => Role::Comparison,
        "!" => Role::Negation,
        ";" => Role::Semicolon,
        ".." | "..=" | "..." => Role::Dots { inclusive: name != ".." },
        _ => Role::Node(Kind::Dropped),
    };
    Grammar::new(|| tree_sitter_rust::LANGUAGE.into(), role, Field::named)
});

impl Kind {
    pub(super) fn is_item(self) -> bool {
        use Kind::*;
        matches!(self, Module | Foreign | Struct | Enum | Constant | Alias | Function | Impl)
            || matches!(self, Trait | Use | ExternCrate | MacroRules)
    }
}

impl<'a> Node<'a> {
    /// The name that it spells: `r#type` is `type`.
    pub(super) fn word(self) -> &'a str {
        self.text().strip_prefix("r#").unwrap_or(self.text())
    }

    /// The name that a path ends in: `Jar` for `shelf::Jar<T>`.
    pub(super) fn last_name(mut self) -> Option<Self> {
        loop {
            self = match self.kind() {
                Kind::Name | Kind::Primitive => return Some(self),
                Kind::Path => self.field(Field::Name)?,
                Kind::Generic => self.first()?,
                _ => return None,
            };
        }
    }

    /// Whether it stands in a module, a trait or an `impl`, be it through macro calls.
    pub(super) fn is_among_items(self) -> bool {
        let mut outward = std::iter::successors(Some(self.parent()), |node| Some(node.parent()));
        let holder = outward.find(|node| !node.is(Kind::Macro));
        holder.is_some_and(|holder| matches!(holder.kind(), Kind::File | Kind::Items))
    }

    pub(super) fn attributes(self) -> &'a [Token] {
        self.tree().notes.attributes.get(&self.id()).map_or(&[], Vec::as_slice)
    }
}

/// Types, variants and constants start with a capital; variables, functions and modules do not.
pub(super) fn is_capitalised(name: &str) -> bool {
    name.trim_start_matches('_').starts_with(char::is_uppercase)
}
