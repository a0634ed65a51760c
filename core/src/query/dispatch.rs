//! Which methods a call may run besides the one that it names.

use std::sync::Arc;

use super::Result;
use super::family::{Keys, inherits};
use super::link::{Link, Route};
use super::reader::Reader;
use crate::graph::{Direction, Edge, EdgeKind, Node, NodeFlags, NodeKind};

impl Reader<'_> {
    /// A link from a method to each one that a call of it may run in its place.
    pub(super) fn dispatches(&self, method: &Arc<Node>) -> Result<Vec<Link>> {
        if method.kind.is_type() || method.flags.contains(NodeFlags::CONSTRUCTOR) {
            return Ok(Vec::new());
        }
        let below = self.relatives(method, Direction::Incoming)?.into_iter().filter(Link::is_sure);
        let link = |Link { source: other, confidence, .. }| {
            let edge = Edge::new(method.key(), EdgeKind::Calls, other.key(), confidence);
            Link { route: Route::Through, ..Link::new(Arc::clone(method), &edge, other) }
        };
        Ok(below.map(link).collect())
    }

    /// The classes from which a fixed call of a base's method, such as `super().save()`, may run
    /// `method`. In `class Both(Logged, Cached)`, the `super().save()` of `Logged` runs `Cached.save`.
    pub(super) fn siblings_of_owner(&self, method: &Node) -> Result<Keys> {
        let Some(owner) = self.owner(method)? else { return Ok(Keys::default()) };
        let mut due = self.closure(&owner, Direction::Incoming, inherits)?;
        let above = self.closure(&owner, Direction::Outgoing, inherits)?;
        let line: Keys = due.iter().chain(&above).chain([&owner]).map(|it| it.key()).collect();
        let mut siblings = Keys::default();
        while let Some(class) = due.pop() {
            for base in self.neighbours(class.key(), Direction::Outgoing, inherits)? {
                if !line.contains(&base.key()) && siblings.insert(base.key()) {
                    due.push(base);
                }
            }
        }
        Ok(siblings)
    }

    /// The calls of the slots that a method fills, less those that were `entered` before.
    pub(super) fn calls_from_outside(
        &self,
        method: &Arc<Node>,
        entered: &mut Keys,
    ) -> Result<Vec<Link>> {
        let mut links = Vec::new();
        if method.kind != NodeKind::Method {
            return Ok(links);
        }
        let mut filled = self.graph.slot_edges(method.key(), Direction::Outgoing)?;
        filled.retain(|edge| edge.kind == EdgeKind::Overrides && entered.insert(edge.target));
        for slot in filled {
            let calls = self.graph.slot_edges(slot.target, Direction::Incoming)?;
            for call in calls.iter().filter(|edge| edge.kind == EdgeKind::Calls) {
                let Some(caller) = self.node(call.source)? else { continue };
                links.push(Link {
                    route: Route::Outside,
                    ..Link::new(caller, call, Arc::clone(method))
                });
            }
        }
        Ok(links)
    }
}
