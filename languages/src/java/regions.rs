//! The stretches of a file that are no code: comments, strings and the names of packages.

use ctxgraph_core::facts::{Position, RegionKind};
use tree_sitter::Node;

use super::file::File;
use crate::syntax;

/// What generators write at the head of a file, in lower case.
const GENERATED: [&str; 3] = ["do not edit", "// generated from ", "@generated"];

impl File<'_> {
    pub(crate) fn regions(&mut self, root: Node<'_>) {
        let mut cursor = root.walk();
        loop {
            let node = cursor.node();
            let kind = match node.kind() {
                "line_comment" | "block_comment" => Some(RegionKind::Prose),
                "string_literal" | "character_literal" => Some(RegionKind::Text),
                _ => None,
            };
            if let Some(kind) = kind {
                self.facts.region(kind, syntax::position(node), end(node));
                if kind == RegionKind::Prose && node.start_position().row < 3 {
                    self.note_generator(node);
                }
            } else if cursor.goto_first_child() {
                continue;
            }
            while !cursor.goto_next_sibling() {
                if !cursor.goto_parent() {
                    return;
                }
            }
        }
    }

    pub(crate) fn package_region(&mut self, parts: &[Node<'_>]) {
        let (Some(&first), Some(&last)) = (parts.first(), parts.last()) else { return };
        let written = self.source.get(first.start_byte()..last.end_byte()).unwrap_or_default();
        // Regions must not overlap, and a comment may stand between the parts.
        if !written.contains('/') {
            self.facts.region(RegionKind::Module, syntax::position(first), end(last));
        }
    }

    /// A licence may have the words of a generator's warning, but about itself.
    fn note_generator(&mut self, comment: Node<'_>) {
        let text = self.text(comment).to_ascii_lowercase();
        if GENERATED.iter().any(|words| text.contains(words)) && !text.contains("copyright") {
            self.facts.mark_generated();
        }
    }
}

fn end(node: Node<'_>) -> Position {
    let end = node.end_position();
    Position { line: end.row as u32 + 1, column: end.column as u32 }
}
