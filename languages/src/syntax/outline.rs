//! Hides the lines of long strings and comments from the search for a damaged file's pieces.
//!
//! A docstring may hold what looks like `class Example:`. Cutting there gives pieces that each lack
//! a quote, and leaving one of them out would turn all the code after it into a string.

use std::borrow::Cow;

use tree_sitter::{Node, Tree};

use super::respelling::Respelling;

/// `text` with each string of several lines made one word, and each such comment blank.
///
/// If a string is not closed, the parser took code for strings and strings for code. Then nothing
/// is hidden.
pub(super) fn outline<'s>(text: &'s str, tree: Option<&Tree>) -> Cow<'s, str> {
    let Some(tree) = tree else { return Cow::Borrowed(text) };
    let (mut cursor, mut outline) = (tree.walk(), Respelling::of(text));
    // For each node that the cursor is in, whether it is an error.
    let mut broken = Vec::new();
    loop {
        let node = cursor.node();
        if is_long_quote(node, text) && (node.is_missing() || broken.last() == Some(&true)) {
            return Cow::Borrowed(text);
        }
        let is_long = node.start_position().row < node.end_position().row;
        let is_string = node.kind().ends_with("string") || node.kind().ends_with("string_literal");
        if is_long && node.kind().ends_with("comment") {
            outline.blank(node.byte_range());
        } else if is_long && is_string && !node.has_error() {
            outline.fill(node.byte_range(), b'0');
        } else if (is_long || node.has_error()) && cursor.goto_first_child() {
            broken.push(node.is_error());
            continue;
        }
        while !cursor.goto_next_sibling() {
            if broken.pop().is_none() || !cursor.goto_parent() {
                return outline.finish();
            }
        }
    }
}

/// Whether a node is a token that opens or closes a string of several lines.
fn is_long_quote(node: Node<'_>, text: &str) -> bool {
    let token =
        text.get(node.byte_range()).unwrap_or_default().trim_start_matches(char::is_alphabetic);
    node.child_count() == 0
        && (matches!(token, "\"\"\"" | "'''" | "`") || matches!(node.kind(), "`" | "string_end"))
}
