//! Tells which definitions of a file differ between two texts.
//!
//! Definitions are paired by id and compared by their own lines, so one that only moved is
//! unchanged, and no alignment of a line diff can blame a neighbour.

use std::hash::{BuildHasher, Hash, Hasher};

use ctxgraph_core::answer::is_comment;
use ctxgraph_core::graph::{Node, NodeKind};
use rustc_hash::{FxBuildHasher, FxHashMap, FxHasher};

use super::review::{Change, ChangeStatus};

/// One version of a file. A file that does not exist has no text and no nodes.
pub(super) struct Version<'v> {
    nodes: &'v [Node],
    lines: Vec<&'v str>,
    /// For each line, the index of the innermost definition around it.
    owners: Vec<Option<usize>>,
}

impl<'v> Version<'v> {
    pub fn new(text: &'v str, nodes: &'v [Node]) -> Self {
        let mut version =
            Self { nodes, lines: text.lines().map(str::trim_end).collect(), owners: vec![] };
        let mut owners = vec![None; version.lines.len()];
        let mut widest_first: Vec<_> = version.definitions().collect();
        widest_first.sort_by_key(|(_, node)| std::cmp::Reverse(version.span(node).len()));
        for (index, node) in widest_first {
            owners[version.span(node)].fill(Some(index));
        }
        version.owners = owners;
        version
    }

    /// The definitions that differ from those of `old`. A deleted one is given as it was.
    pub fn changes_from(&self, old: &Version) -> Vec<Change> {
        let mut before = old.fingerprints();
        let now = self.fingerprints();
        let mut changes = Vec::new();
        for (_, node) in self.definitions() {
            changes.push(match before.remove(node.id.as_str()) {
                None => Change::new(node, ChangeStatus::Added),
                Some((was, _)) if was.signature != node.signature => Change {
                    old_signature: Some(was.signature.clone()),
                    ..Change::new(node, ChangeStatus::Signature)
                },
                Some((_, hash)) if hash != now[node.id.as_str()].1 => {
                    Change::new(node, ChangeStatus::Changed)
                }
                Some(_) => continue,
            });
        }
        let deleted = old.definitions().filter(|(_, node)| before.contains_key(node.id.as_str()));
        changes.extend(deleted.map(|(_, node)| Change::new(node, ChangeStatus::Deleted)));
        changes
    }

    /// The lines of code that lie in no definition, with their numbers.
    pub fn top_level(&self) -> impl Iterator<Item = (u32, &'v str)> {
        let outside = (1..).zip(&self.lines).zip(&self.owners).filter(|(_, owner)| owner.is_none());
        outside.map(|((number, line), _)| (number, *line)).filter(|(_, line)| is_code(line))
    }

    /// A function is all of its lines. Anything else is its lines less those of its members.
    fn fingerprints(&self) -> FxHashMap<&'v str, (&'v Node, u64)> {
        let hashes: Vec<_> = self.lines.iter().map(|line| FxBuildHasher.hash_one(line)).collect();
        let fingerprint = |(index, node): (usize, &'v Node)| {
            let mut hasher = FxHasher::default();
            for line in self.span(node) {
                let own = self.owners[line] == Some(index) || line + 1 == node.line as usize;
                let text = self.lines[line];
                if node.kind.is_callable() && !text.is_empty() || own && is_code(text) {
                    hashes[line].hash(&mut hasher);
                }
            }
            (node.id.as_str(), (node, hasher.finish()))
        };
        self.definitions().map(fingerprint).collect()
    }

    fn definitions(&self) -> impl Iterator<Item = (usize, &'v Node)> + use<'v> {
        self.nodes.iter().enumerate().filter(|(_, node)| node.kind != NodeKind::File)
    }

    fn span(&self, node: &Node) -> std::ops::Range<usize> {
        let end = (node.end_line as usize).min(self.lines.len());
        (node.start_line as usize).saturating_sub(1).min(end)..end
    }
}

fn is_code(line: &str) -> bool {
    !line.is_empty() && !is_comment(line)
}
