//! What resolving one file gives.

use super::{Outline, Reads};
use crate::facts::Position;
use crate::graph::{Confidence, Edge, EdgeKind, Node, NodeKey, UnknownCall};

/// The part of the graph that one file owns.
#[derive(Clone, Debug, Default)]
pub struct FileGraph {
    /// The file's node, then its definitions in the order of their lines.
    pub nodes: Vec<Node>,
    /// Either end may lie in another file: a type defines the methods that are attached to it.
    pub uses: Vec<Use>,
    /// Each with the column of its name.
    pub unknown: Vec<(UnknownCall, u32)>,
    pub outline: Outline,
    pub reads: Reads,
}

/// One occurrence of an edge.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Use {
    pub source: NodeKey,
    pub kind: EdgeKind,
    pub target: NodeKey,
    pub confidence: Confidence,
    pub position: Position,
    pub embeds: bool,
}

impl FileGraph {
    /// The uses, gathered into edges that are sorted by source, kind, target and confidence.
    pub fn edges(&self) -> Vec<Edge> {
        let mut uses = self.uses.clone();
        uses.sort_unstable();
        uses.dedup();
        let ends = |one: &Use| (one.source, one.kind, one.target, one.confidence);
        let gather = |group: &[Use]| {
            let Use { source, kind, target, confidence, .. } = group[0];
            let mut edge = Edge::new(source, kind, target, confidence);
            edge.lines = group.iter().map(|one| one.position.line).collect();
            edge.embeds = group.iter().any(|one| one.embeds);
            if kind == EdgeKind::Imports {
                edge.lines.dedup();
            }
            edge
        };
        uses.chunk_by(|a, b| ends(a) == ends(b)).map(gather).collect()
    }
}
