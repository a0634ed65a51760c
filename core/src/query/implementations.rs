//! What implements, extends or overrides a definition, and what it does so to.

use std::sync::Arc;

use rustc_hash::FxHashSet;

use super::calls::walk;
use super::family::Keys;
use super::link::{self, Link};
use super::reader::Reader;
use super::{Result, Route};
use crate::graph::{Confidence, Direction, Edge, EdgeKind, Graph, Node, NodeFlags, NodeKind};

/// The relatives of a type or a member at any depth, each once, by its nearest link.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Implementations {
    /// Their sources implement, extend or override it.
    pub below: Vec<Link>,
    /// It implements, extends or overrides their targets.
    pub above: Vec<Link>,
}

/// A member that stands in for another only in a subtype that inherits it has [`Route::Through`].
pub fn implementations(graph: &dyn Graph, node: &Node) -> Result<Implementations> {
    let reader = Reader::new(graph);
    let node = Arc::new(node.clone());
    Ok(Implementations {
        below: reader.relatives(&node, Direction::Incoming)?,
        above: reader.relatives(&node, Direction::Outgoing)?,
    })
}

pub(super) fn is_kinship(kind: EdgeKind) -> bool {
    matches!(kind, EdgeKind::Extends | EdgeKind::Implements | EdgeKind::Overrides)
}

impl Reader<'_> {
    pub(super) fn relatives(&self, node: &Arc<Node>, direction: Direction) -> Result<Vec<Link>> {
        let mut links = walk(vec![Arc::clone(node)], u32::MAX, direction, |relative| {
            self.links(relative, direction, |edge| is_kinship(edge.kind))
        })?;
        if node.kind == NodeKind::Method && !node.flags.contains(NodeFlags::CONSTRUCTOR) {
            links.extend(self.kin_through_subtypes(node, direction)?);
        }
        let mut seen = FxHashSet::from_iter([node.key()]);
        links.retain(|link| seen.insert(link.far_end(direction).key()));
        link::sort(&mut links);
        Ok(links)
    }

    fn kin_through_subtypes(&self, node: &Arc<Node>, direction: Direction) -> Result<Vec<Link>> {
        let link = |source: Arc<Node>, target: Arc<Node>| {
            let kind = EdgeKind::Overrides;
            let edge = Edge::new(source.key(), kind, target.key(), Confidence::Resolved);
            Link { route: Route::Through, ..Link::new(source, &edge, target) }
        };
        Ok(match direction {
            Direction::Incoming => {
                let below = self.borrowed_stand_ins(node)?.into_iter();
                below.map(|other| link(other, Arc::clone(node))).collect()
            }
            Direction::Outgoing => {
                let above = self.stood_in_for(node, &Keys::default())?.into_iter();
                above.map(|other| link(Arc::clone(node), other)).collect()
            }
        })
    }
}
