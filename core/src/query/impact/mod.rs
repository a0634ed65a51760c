//! What may break when definitions change.

mod possible;
mod setup;

use std::sync::Arc;

use rustc_hash::FxHashSet;

use super::Result;
use super::implementations::is_kinship;
use super::link::{self, Link};
use super::reader::{Reader, is_defines, is_definition};
use crate::graph::{Direction, EdgeKind, Graph, Node, NodeFlags, NodeKey, NodeKind, UnknownCall};
pub use possible::possible_tests;

/// The source of each link is affected because of its target. A source appears at its least
/// distance only, with every link that it has there.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Impact {
    /// What implements, extends or overrides a changed definition, at any depth.
    pub implementations: Vec<Link>,
    /// What a changed definition implements or overrides, and so must go on agreeing with.
    pub contracts: Vec<Link>,
    pub users: Vec<Link>,
    pub tests: Vec<Link>,
    /// The calls of a changed definition's name that could not be resolved.
    pub unknown: Vec<UnknownCall>,
    /// The definitions that take a changed one's place in other builds.
    pub twins: Vec<Arc<Node>>,
}

/// Everything that reaches the `changed` nodes, at any distance.
///
/// `broken` are uses of definitions that are no longer in the graph. They count as direct users.
pub fn impact(graph: &dyn Graph, changed: &[Node], broken: Vec<Link>) -> Result<Impact> {
    let reader = Reader::new(graph);
    let changed: Vec<_> = changed.iter().cloned().map(Arc::new).collect();
    let seen: FxHashSet<_> = changed.iter().map(|node| node.key()).collect();
    let mut impact = Impact::default();
    let mut related = seen.clone();
    for node in &changed {
        if !node.flags.contains(NodeFlags::CONSTRUCTOR) {
            let below = reader.relatives(node, Direction::Incoming)?.into_iter();
            impact.implementations.extend(below.filter(|link| related.insert(link.source.key())));
            let above = reader.relatives(node, Direction::Outgoing)?.into_iter();
            impact.contracts.extend(above.filter(|link| related.insert(link.target.key())));
        }
        let twins = reader.twins(node)?.into_iter();
        impact.twins.extend(twins.filter(|twin| !seen.contains(&twin.key())));
    }
    link::sort(&mut impact.implementations);

    let mut spread = Spread { reader: &reader, seen, entered: FxHashSet::default() };
    // A changed test is still one to run if it reaches another change.
    for test in changed.iter().filter(|node| node.flags.contains(NodeFlags::TEST)) {
        spread.seen.remove(&test.key());
    }
    let mut links = broken;
    for node in &changed {
        links.extend(spread.users_of(node)?);
    }
    let sure = impact.implementations.iter().filter(|link| link.is_sure());
    let mut next: Vec<_> = sure.map(|link| Arc::clone(&link.source)).collect();
    for distance in 1.. {
        next.extend(spread.record(links, distance, &mut impact)?);
        if next.is_empty() {
            break;
        }
        links = Vec::new();
        for node in next.drain(..) {
            links.extend(spread.users_of(&node)?);
            links.extend(spread.enclosing_function(&node)?);
        }
    }
    link::sort(&mut impact.users);
    link::sort(&mut impact.tests);
    impact.unknown = reader.unknown_calls_of(&changed, &impact.users)?;
    Ok(impact)
}

struct Spread<'r> {
    reader: &'r Reader<'r>,
    /// The nodes that are changed or already reported.
    seen: FxHashSet<NodeKey>,
    /// The nodes whose uses have all been read.
    entered: FxHashSet<NodeKey>,
}

impl Spread<'_> {
    fn users_of(&mut self, node: &Arc<Node>) -> Result<Vec<Link>> {
        // A class that was entered for its constructions alone has other uses still to give.
        let mut links = self.reader.new_uses_of(node, &mut self.entered, |it| it.kind.is_type())?;
        // Only `super().setUp()` names a base's `setUp`, and that never runs a sibling's.
        let is_setup = node.flags.contains(NodeFlags::SETUP);
        links.retain(|link| !(is_kinship(link.kind) || is_setup && link.route.is_indirect()));
        links.extend(self.reader.set_up_by(node)?);
        Ok(links)
    }

    /// A nested function is often handed out as a callback, and runs on behalf of the outer one.
    fn enclosing_function(&self, node: &Arc<Node>) -> Result<Vec<Link>> {
        if !node.kind.is_callable() || node.name == node.qualified_name {
            return Ok(Vec::new());
        }
        let mut links = self.reader.links(node, Direction::Incoming, is_defines)?;
        links.retain(|link| link.source.kind.is_callable());
        Ok(links)
    }

    /// Files the links of one distance, and gives the nodes to go on from.
    fn record(
        &mut self,
        mut links: Vec<Link>,
        distance: u32,
        impact: &mut Impact,
    ) -> Result<Vec<Arc<Node>>> {
        links.retain(|link| !self.seen.contains(&link.source.key()));
        // An import is worth telling only if it names what changed, and its file does no more.
        let mut links = self.reader.split_imports(links)?;
        let using = links.iter().filter(|link| link.kind != EdgeKind::Imports);
        let using: FxHashSet<_> = using.map(|link| link.source.path.clone()).collect();
        links.retain(|link| {
            link.kind != EdgeKind::Imports || distance == 1 && !using.contains(&link.source.path)
        });
        let mut next = Vec::new();
        for link in links {
            let source = &link.source;
            // Importing a file runs its top-level code, but to say so would name nearly every file.
            if link.is_sure() && self.seen.insert(source.key()) && is_definition(source) {
                next.push(Arc::clone(source));
            }
            let list = if self.is_test(source)? { &mut impact.tests } else { &mut impact.users };
            list.push(Link { distance, ..link });
        }
        Ok(next)
    }

    /// Whether a runner calls a node. In a file of tests, that goes for the top-level code and for
    /// any function that nothing else calls. A setup function counts only if its tests are not known.
    fn is_test(&self, node: &Arc<Node>) -> Result<bool> {
        if node.flags.contains(NodeFlags::TEST) {
            return Ok(true);
        }
        if !node.flags.contains(NodeFlags::IN_TESTS) {
            return Ok(false);
        }
        let edges = self.reader.edges(node.key(), Direction::Incoming)?;
        let unused = || edges.iter().all(|edge| edge.kind == EdgeKind::Defines);
        Ok(node.kind == NodeKind::File
            || node.kind.is_callable() && unused() && self.reader.set_up_by(node)?.is_empty())
    }
}
