//! What the formats for drawing and analysis share: nodes and edges in a fixed order, and colours.

use crate::graph::{Confidence, Edge, Node, NodeKind};
use rustc_hash::FxHashMap;

/// Nodes by id, and edges by source, kind and target. Both ends of every edge are among the nodes.
pub(super) struct Drawing {
    pub(super) nodes: Vec<Node>,
    pub(super) arrows: Vec<Arrow>,
    /// The index of the node that the graph was cut around.
    pub(super) centre: Option<usize>,
}

/// An edge, with the indices of its ends.
pub(super) struct Arrow {
    pub(super) from: usize,
    pub(super) to: usize,
    pub(super) edge: Edge,
}

impl Drawing {
    pub(super) fn new(mut nodes: Vec<Node>, edges: Vec<Edge>, centre: Option<&Node>) -> Self {
        nodes.sort_by(|a, b| a.id.cmp(&b.id));
        let indices: FxHashMap<_, _> = nodes.iter().map(Node::key).zip(0..).collect();
        let arrow = |edge: Edge| {
            Some(Arrow { from: *indices.get(&edge.source)?, to: *indices.get(&edge.target)?, edge })
        };
        let mut arrows: Vec<Arrow> = edges.into_iter().filter_map(arrow).collect();
        arrows.sort_by_key(|it| (it.from, it.edge.kind, it.to, it.edge.confidence));
        let centre = centre.and_then(|centre| indices.get(&centre.key()).copied());
        Self { nodes, arrows, centre }
    }
}

impl Arrow {
    pub(super) fn is_guess(&self) -> bool {
        self.edge.confidence == Confidence::Guess
    }

    pub(super) fn label(&self) -> String {
        format!("{}{}", self.edge.kind, if self.is_guess() { " (guess)" } else { "" })
    }
}

/// The lines of a node's label: its name and, for a symbol, its place.
pub(super) fn caption(node: &Node) -> Vec<String> {
    match node.kind {
        NodeKind::File | NodeKind::Package => vec![node.qualified_name.clone()],
        _ => vec![node.qualified_name.clone(), format!("{}:{}", node.path, node.line)],
    }
}

/// Pale shades of the viewer's colours, on which black text can be read.
pub(super) fn fill(kind: NodeKind) -> &'static str {
    match kind {
        NodeKind::File => "#cfe2fb",
        NodeKind::Package => "#dadef3",
        NodeKind::Class => "#fce0c2",
        NodeKind::Interface => "#f8d3e7",
        NodeKind::Type => "#f3ebbb",
        NodeKind::Function => "#c8edde",
        NodeKind::Method => "#e2d7f8",
        NodeKind::Variable => "#c6ebf1",
        NodeKind::Route => "#fbd0cb",
        _ => "#e4e8ee",
    }
}
