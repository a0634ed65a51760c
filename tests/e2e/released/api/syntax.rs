//! `ctxgraph_languages::syntax`, as released.

use ctxgraph_core::LanguageError;
use ctxgraph_core::facts::{Damage, Position, Span};
use ctxgraph_languages::syntax::*;
use std::fmt::Debug;

open_structs! {
    Parsed { tree: tree_sitter::Tree, damage: Vec<Damage> }
}

implements! {
    Parsed: Debug, Send, Sync;
}

constants! {
    MAX_DEPTH: u32;
}

functions! {
    fn one_line(text: &str) -> String;
    fn parse(
        grammar: &tree_sitter::Language, text: &str, starts_declaration: fn(&str) -> bool
    ) -> Result<Parsed, LanguageError>;
    fn position(node: tree_sitter::Node<'_>) -> Position;
    fn span(whole: tree_sitter::Node<'_>, name: tree_sitter::Node<'_>) -> Span;
    fn summary(lines: impl IntoIterator<Item = &'a str>) -> String;
    fn too_deep() -> LanguageError;
}
