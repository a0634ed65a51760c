//! The items behind the SDK's features, as released. It is frozen, and compiles while they hold.

#![allow(dead_code, unused_imports)]

use crate::syntax::{MAX_DEPTH, Parsed, one_line, parse, position, span, summary, too_deep};
use crate::{Language, Tags, tree_sitter};

fn tags(grammar: impl Into<tree_sitter::Language>, text: &str) -> impl Language {
    let tags: Tags = Tags::new(text, grammar, text, text);
    tags.with_extensions(&[text]).with_version(text)
}
