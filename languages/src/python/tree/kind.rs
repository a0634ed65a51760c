//! The kinds of syntax that the extractor tells apart, and the grammar's symbols for them.

use std::sync::LazyLock;

use crate::syntax::flat::Grammar;

/// What becomes of a symbol of the grammar.
#[derive(Clone, Copy)]
pub(super) enum Role {
    Node(Kind),
    /// A token that is noted on its parent.
    Operator(Op),
    Comment,
    /// A keyword that is a name elsewhere.
    SoftKeyword,
    Dropped,
}

pub(super) static GRAMMAR: LazyLock<Grammar<Role, ()>> =
    LazyLock::new(|| Grammar::new(|| tree_sitter_python::LANGUAGE.into(), role, |_| ()));

fn role(name: &str, is_rule: bool) -> Role {
    match name {
        "comment" => Role::Comment,
        "match" | "case" | "type" if !is_rule => Role::SoftKeyword,
        "line_continuation"
        | "string_start"
        | "string_content"
        | "string_end"
        | "positional_separator"
        | "type_conversion" => Role::Dropped,
        name if is_rule => Role::Node(Kind::named(name)),
        token => Op::spelled(token).map_or(Role::Dropped, Role::Operator),
    }
}

macro_rules! kinds {
    ($($kind:ident = $($name:literal)|+,)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub(crate) enum Kind {
            $($kind,)*
            /// Matters only for what it holds. Error nodes are of this kind.
            Other,
        }

        impl Kind {
            fn named(name: &str) -> Self {
                match name {
                    $($($name)|+ => Self::$kind,)*
                    _ => Self::Other,
                }
            }
        }
    };
}

kinds! {
    Block = "block" | "module",
    Expression = "expression_statement",
    Assignment = "assignment",
    Augmented = "augmented_assignment",
    Import = "import_statement",
    ImportFrom = "import_from_statement",
    Inert = "future_import_statement" | "pass_statement",
    Delete = "delete_statement",
    Aliased = "aliased_import",
    Wildcard = "wildcard_import",
    Dotted = "dotted_name",
    Global = "global_statement",
    Nonlocal = "nonlocal_statement",
    TypeAlias = "type_alias_statement",
    Assert = "assert_statement",
    Return = "return_statement",
    Raise = "raise_statement",
    Break = "break_statement",
    Continue = "continue_statement",
    If = "if_statement",
    Elif = "elif_clause",
    Else = "else_clause",
    For = "for_statement",
    While = "while_statement",
    Try = "try_statement",
    Except = "except_clause",
    Finally = "finally_clause",
    With = "with_statement",
    Match = "match_statement",
    Case = "case_clause",
    CasePattern = "case_pattern",
    ClassPattern = "class_pattern",
    KeywordPattern = "keyword_pattern",
    UnionPattern = "union_pattern",
    SplatPattern = "splat_pattern",
    Decorated = "decorated_definition",
    Decorator = "decorator",
    Function = "function_definition",
    Class = "class_definition",
    Lambda = "lambda",
    Parameters = "parameters" | "lambda_parameters",
    Parameter = "typed_parameter" | "default_parameter" | "typed_default_parameter",
    KeywordSeparator = "keyword_separator",
    Type = "type",
    TypeList = "type_parameter",
    Generic = "generic_type",
    UnionType = "union_type",
    Constrained = "constrained_type",
    Identifier = "identifier",
    Attribute = "attribute" | "member_type",
    Subscript = "subscript",
    Slice = "slice",
    Call = "call",
    Arguments = "argument_list",
    Keyword = "keyword_argument",
    Splat = "list_splat" | "list_splat_pattern" | "splat_type",
    DoubleSplat = "dictionary_splat" | "dictionary_splat_pattern",
    Binary = "binary_operator",
    Unary = "unary_operator",
    Boolean = "boolean_operator",
    Not = "not_operator",
    Comparison = "comparison_operator",
    Conditional = "conditional_expression",
    Walrus = "named_expression",
    As = "as_pattern",
    AsTarget = "as_pattern_target",
    Await = "await",
    Yield = "yield",
    Parenthesized = "parenthesized_expression",
    Tuple = "tuple" | "expression_list" | "pattern_list" | "tuple_pattern",
    List = "list" | "list_pattern",
    Set = "set",
    Dictionary = "dictionary",
    Pair = "pair",
    ListComprehension = "list_comprehension",
    SetComprehension = "set_comprehension",
    DictionaryComprehension = "dictionary_comprehension",
    Generator = "generator_expression",
    ForClause = "for_in_clause",
    IfClause = "if_clause",
    String = "string",
    Strings = "concatenated_string",
    Number = "integer" | "float",
    True = "true",
    False = "false",
    None = "none",
    Ellipsis = "ellipsis",
}

/// The first telling token of a node.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Op {
    #[default]
    Absent,
    Async,
    From,
    Comma,
    And,
    Or,
    Same,
    Different,
    Add,
    Subtract,
    Multiply,
    Divide,
    FloorDivide,
    Modulo,
    Power,
    MatrixMultiply,
    BitAnd,
    BitOr,
    BitXor,
    ShiftLeft,
    ShiftRight,
    Invert,
}

impl Op {
    /// The method that a binary operator calls on its left operand, and on its right one.
    pub(crate) fn methods(self) -> Option<(&'static str, &'static str)> {
        Some(match self {
            Self::Add => ("__add__", "__radd__"),
            Self::Subtract => ("__sub__", "__rsub__"),
            Self::Multiply => ("__mul__", "__rmul__"),
            Self::Divide => ("__truediv__", "__rtruediv__"),
            Self::FloorDivide => ("__floordiv__", "__rfloordiv__"),
            Self::Modulo => ("__mod__", "__rmod__"),
            Self::Power => ("__pow__", "__rpow__"),
            Self::MatrixMultiply => ("__matmul__", "__rmatmul__"),
            Self::BitAnd => ("__and__", "__rand__"),
            Self::BitOr => ("__or__", "__ror__"),
            Self::BitXor => ("__xor__", "__rxor__"),
            Self::ShiftLeft => ("__lshift__", "__rlshift__"),
            Self::ShiftRight => ("__rshift__", "__rrshift__"),
            _ => return None,
        })
    }

    fn spelled(token: &str) -> Option<Self> {
        Some(match token {
            "async" => Self::Async,
            "from" => Self::From,
            "," => Self::Comma,
            "and" => Self::And,
            "or" => Self::Or,
            "is" | "==" => Self::Same,
            "is not" | "!=" => Self::Different,
            "+" | "+=" => Self::Add,
            "-" | "-=" => Self::Subtract,
            "*" | "*=" => Self::Multiply,
            "/" | "/=" => Self::Divide,
            "//" | "//=" => Self::FloorDivide,
            "%" | "%=" => Self::Modulo,
            "**" | "**=" => Self::Power,
            "@" | "@=" => Self::MatrixMultiply,
            "&" | "&=" => Self::BitAnd,
            "|" | "|=" => Self::BitOr,
            "^" | "^=" => Self::BitXor,
            "<<" | "<<=" => Self::ShiftLeft,
            ">>" | ">>=" => Self::ShiftRight,
            "~" => Self::Invert,
            _ => return None,
        })
    }
}
