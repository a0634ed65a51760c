//! Chooses between the two trees of a file with syntax errors.
//!
//! The parser leaves out what is broken, by a file's layout. In a language that it does not know that
//! may be a whole class, where tree-sitter's own recovery loses just a line that its grammar lacks.

use std::ops::Range;

use ctxgraph_core::facts::Damage;
use tree_sitter::Tree;

use crate::syntax::Parsed;

pub(super) struct Trees {
    pub(super) best: Tree,
    pub(super) damage: Vec<Damage>,
    /// It is asked about the lines that `best` leaves out.
    pub(super) second: Option<Tree>,
    /// The bytes of those lines, in order.
    left_out: Vec<Range<usize>>,
}

impl Trees {
    pub(super) fn new(parsed: Parsed, text: &str) -> Self {
        let Parsed { tree, damage, unmended, .. } = parsed;
        let alone = |best, damage| Self { best, damage, second: None, left_out: Vec::new() };
        let Some(unmended) = unmended else { return alone(tree, damage) };
        let lines = |all: &[Damage]| all.iter().map(|it| it.end_line - it.line + 1).sum::<u32>();
        if let Some(errors) = errors(&unmended).filter(|errors| lines(errors) < lines(&damage)) {
            return alone(unmended, errors);
        }
        let later = text.match_indices('\n').map(|(at, _)| at + 1);
        let starts: Vec<usize> = std::iter::once(0).chain(later).collect();
        let start = |index: u32| starts.get(index as usize).copied().unwrap_or(text.len());
        let left_out = damage.iter().map(|it| start(it.line - 1)..start(it.end_line)).collect();
        Self { best: tree, damage, second: Some(unmended), left_out }
    }

    /// The part of a range of the second tree that counts: it lies in the damaged lines around `at`.
    pub(super) fn salvage(&self, range: &Range<usize>, at: usize) -> Option<Range<usize>> {
        let lines = self.left_out.get(self.left_out.partition_point(|it| it.end <= at))?;
        lines.contains(&at).then(|| range.start.max(lines.start)..range.end.min(lines.end))
    }
}

/// The lines of a tree's errors, in order. `None` if a block lacks its end, and so may have
/// swallowed what follows it.
fn errors(tree: &Tree) -> Option<Vec<Damage>> {
    let (mut errors, mut cursor) = (Vec::<Damage>::new(), tree.walk());
    loop {
        let node = cursor.node();
        if node.is_missing() && matches!(node.kind(), "}" | "end") {
            return None;
        } else if node.is_missing() || node.is_error() {
            let (start, end) = (node.start_position(), node.end_position());
            let line = start.row as u32 + 1;
            let end_line = line.max(end.row as u32 + u32::from(end.column > 0));
            match errors.last_mut() {
                Some(last) if line <= last.end_line + 1 => {
                    last.end_line = last.end_line.max(end_line)
                }
                _ => errors.push(Damage { line, end_line }),
            }
        } else if node.has_error() && cursor.goto_first_child() {
            continue;
        }
        while !cursor.goto_next_sibling() {
            if !cursor.goto_parent() {
                // A missing token that the grammar hides has no node.
                return (!errors.is_empty()).then_some(errors);
            }
        }
    }
}
