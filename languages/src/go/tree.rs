//! A syntax tree as one array, copied from tree-sitter's in a single pass.
//!
//! It holds only the nodes that carry meaning: no punctuation, no wrappers, no broken regions and
//! no insides of strings. Nodes are in preorder, so a first child directly follows its parent.

use std::ops::Range;
use std::sync::LazyLock;

use ctxgraph_core::facts::{Position, Span};
use tree_sitter::TreeCursor;

use super::comments::Comments;

macro_rules! grammar_names {
    ($name:ident, $default:ident: $($variant:ident = $($text:literal)|+,)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub(super) enum $name { $default, $($variant,)* }

        impl $name {
            fn named(text: &str) -> Self {
                match text {
                    $($($text)|+ => Self::$variant,)*
                    _ => Self::$default,
                }
            }
        }
    };
}

grammar_names! { Kind, Dropped:
    File = "source_file",
    Comment = "comment",
    Wrapper = "literal_element" | "expression_statement" | "statement_list" | "var_spec_list"
        | "import_spec_list" | "import_declaration" | "field_declaration_list" | "go_statement"
        | "defer_statement" | "labeled_statement",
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
    Evaluation = "return_statement" | "send_statement" | "inc_statement" | "dec_statement",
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
        | "true" | "false" | "iota" | "raw_string_literal" | "interpreted_string_literal",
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

/// Indexed by tree-sitter's ids.
struct Grammar {
    kinds: Vec<Kind>,
    fields: Vec<Field>,
}

static GRAMMAR: LazyLock<Grammar> = LazyLock::new(|| {
    let language = tree_sitter::Language::new(tree_sitter_go::LANGUAGE);
    let kind = |id| match language.node_kind_for_id(id) {
        Some(name) if language.node_kind_is_named(id) => Kind::named(name),
        _ => Kind::Dropped,
    };
    let field = |id| language.field_name_for_id(id).map_or(Field::Other, Field::named);
    let kinds = (0..language.node_kind_count() as u16).map(kind).collect();
    let fields = (0..=language.field_count() as u16).map(field).collect();
    Grammar { kinds, fields }
});

struct Entry {
    kind: Kind,
    field: Field,
    start: u32,
    end: u32,
    position: Position,
    end_line: u32,
    /// The index after its last descendant.
    after: u32,
}

pub(super) struct Syntax<'a> {
    text: &'a str,
    entries: Vec<Entry>,
    pub(super) comments: Comments<'a>,
}

impl<'a> Syntax<'a> {
    pub(super) fn new(tree: &tree_sitter::Tree, text: &'a str) -> Self {
        let entries = Vec::with_capacity(text.len() / 8);
        let mut syntax = Self { text, entries, comments: Comments::new(text) };
        let mut cursor = tree.walk();
        syntax.push(Kind::File, Field::Other, cursor.node());
        if cursor.goto_first_child() {
            syntax.copy(&mut cursor);
        }
        syntax.entries[0].after = syntax.entries.len() as u32;
        syntax
    }

    pub(super) fn root(&'a self) -> Node<'a> {
        Node { syntax: self, index: 0 }
    }

    fn copy(&mut self, cursor: &mut TreeCursor<'_>) {
        let grammar = &*GRAMMAR;
        // For each level that the cursor has entered, the nearest entry at or above it.
        let mut above: Vec<usize> = Vec::new();
        let mut parent = 0;
        loop {
            let node = cursor.node();
            let kind = match grammar.kinds.get(usize::from(node.kind_id())) {
                Some(&kind) => kind,
                // An error node. At the top it may hold whole declarations.
                None if parent == 0 => Kind::Wrapper,
                None => Kind::Dropped,
            };
            let mut entry = parent;
            match kind {
                Kind::Dropped | Kind::Wrapper => {}
                Kind::Comment => self.comments.push(node),
                _ => {
                    let asked = self.entries[parent].kind.has_fields();
                    let id = if asked { cursor.field_id() } else { None };
                    let field = id.and_then(|id| grammar.fields.get(usize::from(id.get())));
                    entry = self.entries.len();
                    self.push(kind, field.copied().unwrap_or(Field::Other), node);
                }
            }
            let leaf = matches!(kind, Kind::Dropped | Kind::Comment | Kind::Name | Kind::Constant);
            if !leaf && cursor.goto_first_child() {
                above.push(std::mem::replace(&mut parent, entry));
                continue;
            }
            while !cursor.goto_next_sibling() {
                self.entries[parent].after = self.entries.len() as u32;
                let Some(outer) = above.pop() else { return };
                parent = outer;
                cursor.goto_parent();
            }
        }
    }

    fn push(&mut self, kind: Kind, field: Field, node: tree_sitter::Node<'_>) {
        let position = crate::syntax::position(node);
        let end_line = if kind == Kind::Name {
            position.line
        } else {
            let end = node.end_position();
            (end.row as u32 + u32::from(end.column > 0)).max(position.line)
        };
        let (start, end) = (node.start_byte() as u32, node.end_byte() as u32);
        // What the parser made up to mend an error has no text, and perhaps no line.
        let kind = if start == end && kind == Kind::Name { Kind::Constant } else { kind };
        let after = self.entries.len() as u32 + 1;
        self.entries.push(Entry { kind, field, start, end, position, end_line, after });
    }
}

#[derive(Clone, Copy)]
pub(super) struct Node<'a> {
    syntax: &'a Syntax<'a>,
    index: u32,
}

impl PartialEq for Node<'_> {
    fn eq(&self, other: &Self) -> bool {
        self.index == other.index
    }
}

impl<'a> Node<'a> {
    fn entry(self) -> &'a Entry {
        &self.syntax.entries[self.index as usize]
    }

    pub(super) fn kind(self) -> Kind {
        self.entry().kind
    }

    pub(super) fn field(self) -> Field {
        self.entry().field
    }

    pub(super) fn position(self) -> Position {
        self.entry().position
    }

    pub(super) fn end_line(self) -> u32 {
        self.entry().end_line
    }

    pub(super) fn range(self) -> Range<usize> {
        self.entry().start as usize..self.entry().end as usize
    }

    pub(super) fn text(self) -> &'a str {
        self.syntax.text.get(self.range()).unwrap_or("")
    }

    /// The operator between this node and a later sibling.
    pub(super) fn text_until(self, later: Self) -> &'a str {
        self.syntax.text.get(self.range().end..later.range().start).unwrap_or("").trim_ascii()
    }

    /// The span of the definition that this node writes and `name` names.
    pub(super) fn span(self, name: Self) -> Span {
        let name = name.position();
        let start_line = self.position().line.min(name.line);
        Span { name, start_line, end_line: self.end_line().max(name.line) }
    }

    pub(super) fn children(self) -> Children<'a> {
        Children { syntax: self.syntax, next: self.index + 1, end: self.entry().after }
    }

    pub(super) fn first(self) -> Option<Self> {
        self.children().next()
    }

    pub(super) fn second(self) -> Option<Self> {
        self.children().nth(1)
    }

    /// The parent of a node that is a first child.
    pub(super) fn parent_of_first(self) -> Self {
        Self { syntax: self.syntax, index: self.index - 1 }
    }

    pub(super) fn all(self, field: Field) -> impl Iterator<Item = Self> + Clone {
        self.children().filter(move |child| child.field() == field)
    }

    pub(super) fn child(self, field: Field) -> Option<Self> {
        self.all(field).next()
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

#[derive(Clone)]
pub(super) struct Children<'a> {
    syntax: &'a Syntax<'a>,
    next: u32,
    end: u32,
}

impl<'a> Iterator for Children<'a> {
    type Item = Node<'a>;

    fn next(&mut self) -> Option<Node<'a>> {
        let node = Node { syntax: self.syntax, index: self.next };
        (self.next < self.end).then(|| {
            self.next = node.entry().after;
            node
        })
    }
}
