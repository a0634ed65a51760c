//! What resolving one file gives.

use super::outline::flow::OpenSites;
use super::{Mark, Outline, Reads};
use crate::facts::Position;
use crate::graph::{Confidence, Edge, EdgeKind, Node, NodeKey, UnknownCall};

/// The part of the graph that one file owns.
#[derive(Clone, Debug, Default)]
pub struct FileGraph {
    /// The file's node, then its definitions in the order of their lines.
    pub nodes: Vec<Node>,
    /// Either end may lie in another file: a type defines the methods that are attached to it.
    pub uses: Vec<Use>,
    /// The calls and overrides of methods from outside the repository. Each target is a slot.
    pub slot_uses: Vec<Use>,
    pub unknown: Vec<UnknownCall>,
    /// In no order.
    pub marks: Vec<Mark>,
    pub outline: Outline,
    pub reads: Reads,
    pub(crate) open: OpenSites,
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
    pub writes: bool,
    /// It is a call that no override can take over.
    pub is_fixed: bool,
}

impl Use {
    /// A use that only reads its target.
    pub fn new(
        source: NodeKey,
        kind: EdgeKind,
        target: NodeKey,
        confidence: Confidence,
        position: Position,
    ) -> Self {
        Self {
            source,
            kind,
            target,
            confidence,
            position,
            embeds: false,
            writes: false,
            is_fixed: false,
        }
    }
}

impl FileGraph {
    /// Whether it lacks its `flow` edges, which [`Project::add_flow`](super::Project::add_flow) adds
    /// once the joins have run.
    pub fn awaits_flow(&self) -> bool {
        !self.open.sites.is_empty()
    }

    /// The uses, gathered into edges that are sorted by source, kind, target and confidence.
    pub fn edges(&self) -> Vec<Edge> {
        gathered(self.uses.clone())
    }

    /// The same for the uses of slots.
    pub fn slot_edges(&self) -> impl Iterator<Item = Edge> + use<> {
        gathered(self.slot_uses.clone()).into_iter().map(|edge| Edge { ends_at_slot: true, ..edge })
    }
}

fn gathered(mut uses: Vec<Use>) -> Vec<Edge> {
    uses.sort_unstable();
    // `total += 1` may be a read and a write in one place. It counts once, as a write.
    uses.dedup_by(|later, kept| {
        let is_repeat = Use { writes: kept.writes, ..*later } == *kept;
        kept.writes |= is_repeat && later.writes;
        is_repeat
    });
    let ends = |one: &Use| (one.source, one.kind, one.target, one.confidence);
    let gather = |group: &[Use]| {
        let Use { source, kind, target, confidence, .. } = group[0];
        let mut edge = Edge::new(source, kind, target, confidence);
        edge.embeds = group.iter().any(|one| one.embeds);
        edge.is_fixed = group.iter().all(|one| one.is_fixed);
        for one in group {
            // `from shop import Cart, Order` imports its module once.
            if kind != EdgeKind::Imports || edge.lines.last() != Some(&one.position.line) {
                edge.add_use(one.position, one.writes);
            }
        }
        edge
    };
    uses.chunk_by(|a, b| ends(a) == ends(b)).map(gather).collect()
}
