//! The stretches of a file that are not code.

use serde::{Deserialize, Serialize};

use super::Position;

/// A stretch of text that holds no code. A string with code inside it, such as `f"a {b} c"`, is one
/// region for each piece of its text.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Region {
    pub kind: RegionKind,
    pub start: Position,
    /// Just past its last byte.
    pub end: Position,
}

impl Region {
    pub fn new(kind: RegionKind, start: Position, end: Position) -> Self {
        Self { kind, start, end }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[non_exhaustive]
pub enum RegionKind {
    /// Words for people: a comment, documentation, or the text between the tags of markup.
    Prose,
    /// A string or a regular expression, with or without its quotes. It may name a definition.
    Text,
    /// The name of a module, where it is imported or declared: `shop.cart` in
    /// `from shop.cart import total`.
    Module,
}
