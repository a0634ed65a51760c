//! The syntax tree as Go reads it.
//!
//! It holds only the nodes that carry meaning: no punctuation, no wrappers, no broken regions and
//! no insides of strings.

mod respell;

use std::sync::LazyLock;

use ctxgraph_core::LanguageError;
use ctxgraph_core::facts::{Damage, Span};
use rustc_hash::FxHashMap;

use crate::syntax;
use crate::syntax::flat::{self, Grammar, Lowering, NodeId, Vocabulary, grammar_names};
use crate::syntax::listing::{Listed, Listing};

pub(super) type Tree<'s> = flat::Tree<'s, Go>;
pub(super) type Node<'t> = flat::Node<'t, Go>;

#[derive(Clone, Copy)]
pub(crate) enum Go {}

impl Vocabulary for Go {
    type Kind = Kind;
    type Field = Field;
    type Tokens = ();
    type Notes = ();
}

grammar_names! { Kind, Dropped:
    File = "source_file",
    Comment = "comment",
    Wrapper = "literal_element" | "expression_statement" | "statement_list" | "var_spec_list"
        | "import_spec_list" | "import_declaration" | "field_declaration_list" | "go_statement"
        | "defer_statement" | "labeled_statement" | "break_statement" | "continue_statement"
        | "goto_statement",
    Label = "label_name",
    PackageClause = "package_clause",
    Import = "import_spec",
    Constants = "const_declaration",
    Variables = "var_declaration",
    Types = "type_declaration",
    ValueSpec = "const_spec" | "var_spec",
    TypeSpec = "type_spec",
    TypeAlias = "type_alias",
    Function = "function_declaration",
    Method = "method_declaration",
    Parameters = "parameter_list" | "type_parameter_list",
    Parameter = "parameter_declaration" | "type_parameter_declaration",
    VariadicParameter = "variadic_parameter_declaration",

    GenericType = "generic_type",
    TypeArguments = "type_arguments",
    PointerType = "pointer_type",
    ArrayType = "array_type" | "implicit_length_array_type",
    SliceType = "slice_type",
    MapType = "map_type",
    ChannelType = "channel_type",
    FunctionType = "function_type",
    StructType = "struct_type",
    InterfaceType = "interface_type",
    ApproximateType = "negated_type",
    TypeUnion = "type_elem" | "type_constraint",
    FieldDeclaration = "field_declaration",
    MethodElement = "method_elem",

    Block = "block",
    Evaluation = "return_statement" | "send_statement",
    Step = "inc_statement" | "dec_statement",
    Assignment = "assignment_statement",
    ShortDeclaration = "short_var_declaration",
    Receive = "receive_statement",
    Range = "range_clause",
    If = "if_statement",
    Scoped = "for_statement" | "expression_switch_statement" | "select_statement"
        | "expression_case" | "default_case" | "communication_case",
    ForClause = "for_clause",
    TypeSwitch = "type_switch_statement",
    TypeCase = "type_case",

    Name = "identifier" | "type_identifier" | "field_identifier" | "package_identifier"
        | "blank_identifier" | "dot",
    Constant = "int_literal" | "float_literal" | "imaginary_literal" | "rune_literal" | "nil"
        | "true" | "false" | "iota",
    String = "raw_string_literal" | "interpreted_string_literal",
    List = "expression_list" | "argument_list",
    Spread = "variadic_argument",
    Parenthesized = "parenthesized_expression" | "parenthesized_type",
    Selector = "selector_expression" | "qualified_type",
    Call = "call_expression" | "type_conversion_expression",
    Index = "index_expression" | "type_instantiation_expression",
    Slice = "slice_expression",
    Assertion = "type_assertion_expression",
    Unary = "unary_expression",
    Binary = "binary_expression",
    Composite = "composite_literal",
    Elements = "literal_value",
    Keyed = "keyed_element",
    FunctionLiteral = "func_literal",
}

grammar_names! { Field, Other:
    Name = "name",
    Type = "type" | "element",
    Value = "value" | "right",
    Left = "left" | "alias",
    Length = "length",
    Path = "path",
    Receiver = "receiver",
    TypeParameters = "type_parameters",
    Parameters = "parameters",
    Result = "result",
    Body = "body",
    Alternative = "alternative",
}

impl Kind {
    /// Whether its children are told apart by field. Asking tree-sitter for a field is slow, so
    /// the commonest kinds go by position.
    fn has_fields(self) -> bool {
        use Kind::*;
        matches!(self, Import | ValueSpec | TypeSpec | TypeAlias | Function | Method | Parameter)
            || matches!(self, VariadicParameter | ArrayType | FunctionType | FieldDeclaration)
            || matches!(self, MethodElement | Receive | Range | If | TypeSwitch | TypeCase)
            || self == FunctionLiteral
    }
}

static GRAMMAR: LazyLock<Grammar<Kind, Field>> = LazyLock::new(|| {
    let kind = |name: &str, is_rule| if is_rule { Kind::named(name) } else { Kind::Dropped };
    Grammar::new(|| tree_sitter_go::LANGUAGE.into(), kind, Field::named)
});

pub(super) fn parse(text: &str) -> Result<(Tree<'_>, Vec<Damage>), LanguageError> {
    let mut generic_methods = None;
    let (parsed, damage) = GRAMMAR.parse(text, starts_declaration, |text| {
        let (shown, aside) = respell::respell(text, &GRAMMAR.language());
        generic_methods = aside;
        shown
    })?;
    let mut tree = Tree::new(text, Kind::File);
    flat::lower(&parsed, NodeId::ROOT, &mut tree);
    if let Some(aside) = generic_methods
        && let Some(aside) = syntax::tolerantly(&GRAMMAR.language(), aside.as_bytes())?
    {
        restore_type_parameters(&mut tree, &Listing::from(&aside));
    }
    Ok((tree, damage))
}

fn starts_declaration(line: &str) -> bool {
    let keywords = ["func ", "type ", "var ", "const ", "import ", "package "];
    keywords.iter().any(|keyword| line.starts_with(keyword))
}

/// Gives each generic method the type parameters of the function that stands in its place in `aside`.
fn restore_type_parameters(tree: &mut Tree<'_>, aside: &Listing) {
    let holder = tree.add(Kind::File, 0..0);
    flat::lower(aside, holder, tree);
    tree.prose.sort_unstable_by_key(|comment| comment.start);
    let by_name = |node: Node<'_>| Some((node.field(Field::Name)?.start(), node.id()));
    let methods: FxHashMap<_, _> = tree.root().children().filter_map(by_name).collect();
    let pair = |function: Node<'_>| {
        Some((*methods.get(&by_name(function)?.0)?, function.field(Field::TypeParameters)?.id()))
    };
    let pairs: Vec<_> = tree.node(holder).children().filter_map(pair).collect();
    pairs.into_iter().for_each(|(method, list)| tree.append(method, Field::TypeParameters, list));
}

impl Lowering for Tree<'_> {
    fn enter(&mut self, node: Listed<'_>, parent: NodeId) -> Option<NodeId> {
        // An error node at the top may hold whole declarations.
        let kind = GRAMMAR.role(node).or((parent == NodeId::ROOT).then_some(Kind::Wrapper))?;
        match kind {
            Kind::Dropped => return None,
            Kind::Wrapper => return Some(parent),
            Kind::Comment => {
                self.prose.push(node.range());
                return None;
            }
            Kind::Label => {
                self.keywords.push(node.range().start);
                return None;
            }
            _ => {}
        }
        let asked = self.slot(parent).kind.has_fields();
        let field = if asked { GRAMMAR.field(node) } else { Field::Other };
        let range = node.range();
        // What the parser made up to mend an error has no text.
        let kind = if range.is_empty() && kind == Kind::Name { Kind::Constant } else { kind };
        let copy = self.add(kind, range);
        self.append(parent, field, copy);
        (!matches!(kind, Kind::Name | Kind::Constant | Kind::String)).then_some(copy)
    }
}

impl<'a> Node<'a> {
    /// The operator between this node and a later sibling.
    pub(super) fn text_until(self, later: Self) -> &'a str {
        self.tree().text().get(self.end()..later.start()).unwrap_or("").trim_ascii()
    }

    /// The span of the definition that this node writes and `name` names.
    pub(super) fn span(self, name: Self) -> Span {
        let name = name.position();
        let start_line = self.position().line.min(name.line);
        Span { name, start_line, end_line: self.end_line().max(name.line) }
    }

    /// The identifiers that a declaration introduces.
    pub(super) fn names(self) -> impl Iterator<Item = Self> + Clone {
        self.all(Field::Name).filter(|name| name.kind() == Kind::Name)
    }

    /// Without parentheses, and without a union that has one term.
    pub(super) fn bare(mut self) -> Self {
        while let Some(inner) = self.first()
            && matches!(self.kind(), Kind::Parenthesized | Kind::TypeUnion)
            && self.second().is_none()
        {
            self = inner;
        }
        self
    }
}
