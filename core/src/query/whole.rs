//! The rules of `callers`, applied to a whole graph at once.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::Result;
use super::family::Keys;
use super::link::{Link, Route};
use super::reader::Reader;
use crate::graph::{Direction, Edge, EdgeKind, Graph, Node, NodeFlags, NodeKey, NodeKind};

/// The calls of `by` may run `node`. They are not repeated here, since an interface may have
/// thousands of calls and thousands of implementations.
pub(crate) struct Entrance {
    pub node: NodeKey,
    /// A slot if the route is [`Route::Outside`].
    pub by: NodeKey,
    pub route: Route,
}

/// The entrances of `nodes`, in their order. `called` holds the nodes that something calls.
///
/// What a node overrides is left out. Its edges say that, and in a chain of classes the list would
/// grow with the square of its length.
pub(crate) fn entrances(
    graph: &dyn Graph,
    nodes: &[&Node],
    called: &Keys,
) -> Result<Vec<Entrance>> {
    let reader = Reader::new(graph);
    let mut called_names: FxHashMap<&str, usize> = FxHashMap::default();
    for node in nodes.iter().filter(|node| called.contains(&node.key())) {
        *called_names.entry(&node.name).or_default() += 1;
    }
    let all: Keys = nodes.iter().map(|node| node.key()).collect();
    let mut found = Vec::new();
    for &node in nodes {
        let key = node.key();
        let entrance = |by, route| Entrance { node: key, by, route };
        // Except between a class and its constructor, an entrance has the node's own name.
        let namesakes = called_names.get(node.name.as_str()).copied().unwrap_or(0);
        if namesakes > usize::from(called.contains(&key))
            || node.kind == NodeKind::Class
            || node.flags.contains(NodeFlags::CONSTRUCTOR)
        {
            for (other, route) in reader.entrances(&Arc::new(node.clone()), &all)? {
                if route != Route::Direct && called.contains(&other.key()) {
                    found.push(entrance(other.key(), route));
                }
            }
        }
        if node.kind == NodeKind::Method {
            let filled = graph.slot_edges(key, Direction::Outgoing)?.into_iter();
            let slots = filled.filter(|edge| edge.kind == EdgeKind::Overrides);
            found.extend(slots.map(|slot| entrance(slot.target, Route::Outside)));
        }
    }
    Ok(found)
}

/// Gives routes the uses in their nameless handlers. Only the edges of `near_routes` are looked at.
pub(crate) fn split_inline_handlers(
    graph: &dyn Graph,
    edges: Vec<Edge>,
    near_routes: &Keys,
) -> Result<Vec<Edge>> {
    let reader = Reader::new(graph);
    let (near, mut found): (Vec<_>, Vec<_>) =
        edges.into_iter().partition(|edge| near_routes.contains(&edge.source));
    for edge in near {
        let Some(source) = reader.node(edge.source)? else { continue };
        // The target plays no part, and a slot has no node.
        let link = Link::new(Arc::clone(&source), &edge, source);
        for Link { source, lines, columns, writes, .. } in
            reader.split_inline_handlers(vec![link])?
        {
            found.push(Edge { source: source.key(), lines, columns, writes, ..edge });
        }
    }
    Ok(found)
}
