//! A route with its whole path, in a form that no framework owns.

use crate::graph::NodeKey;

/// One route node.
#[derive(Clone, Debug)]
pub(super) struct Served {
    pub(super) key: NodeKey,
    /// The position of its file in the project.
    pub(super) file: usize,
    /// In capitals: `GET`, `ANY` or `RPC`.
    pub(super) method: String,
    /// It starts with `/`, unless the route is an `RPC`. Two texts never follow each other.
    pub(super) path: Vec<Piece>,
    /// The file that holds the outermost router above it. It tells services apart.
    pub(super) application: usize,
    /// A file of tests registers it.
    pub(super) in_tests: bool,
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) enum Piece {
    Text(String),
    /// `{id}`: some text without a slash. `{id?}` may be left out, with the slash before it.
    Parameter {
        name: String,
        accepts: Accepts,
        is_optional: bool,
    },
    /// `{path...}`: any text, also none.
    Rest {
        name: String,
    },
}

/// What a parameter takes.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) enum Accepts {
    Anything,
    Digits,
    Uuid,
    OneOf(Vec<String>),
    /// A pattern or a converter that is not understood.
    Some,
}
