//! The tests that may reach a change although no chain of resolved uses shows it.
//!
//! The walk goes on where that of [`impact`](super::impact) stops, by steps that are only likely:
//!
//! | From | To | As in |
//! |---|---|---|
//! | A definition | Guessed and unresolved calls of its name | `shape.area()`, where `shape` has no known type |
//! | A member that runs without being named | Whatever makes an instance of its class | `__eq__`, a property, `visit_Name` |
//! | A constructor | The variables and fields that hold its class | `KINDS = [Date, Time]` |
//! | The top-level code of a file of tests | The tests in that file | The values of `@parametrize(...)` |
//!
//! A test that runs `Heap.get` both calls some `get` and makes a `Heap`, so either trail leads to
//! it. Where the name is much the commoner, the walk takes that of the class.

use std::collections::VecDeque;
use std::collections::hash_map::Entry;
use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::{Impact, Spread};
use crate::graph::{
    Confidence, Direction, Edge, EdgeKind, Graph, Node, NodeFlags, NodeKey, NodeKind, UnknownCall,
    UnknownReason,
};
use crate::query::Result;
use crate::query::family::{Keys, inherits};
use crate::query::implementations::is_kinship;
use crate::query::link::{self, Link};
use crate::query::reader::{Reader, is_definition};

/// A name is common if its unsure calls outnumber the places that make the class by this factor.
const COMMON: usize = 2;

/// The tests that `impact`, which is that of the `changed` nodes, does not hold already. Each link
/// is a guess, and is a test's first step on its shortest way to a change.
///
/// `can_call` tells whether code in the first file can call code in the second.
pub fn possible_tests(
    graph: &dyn Graph,
    changed: &[Node],
    impact: &Impact,
    can_call: &dyn Fn(&str, &str) -> bool,
) -> Result<Vec<Link>> {
    let reader = Reader::new(graph);
    let spread = Spread { reader: &reader, seen: Keys::default(), entered: Keys::default() };
    let (unknown, made, named, unnamed) = Default::default();
    let mut walk = Walk { spread, can_call, unknown, made, named, unnamed };
    let listed: FxHashSet<NodeKey> = impact.tests.iter().map(|link| link.source.key()).collect();
    // The users of deleted code are among the direct ones, and no walk from `changed` finds them.
    let direct = impact
        .users
        .iter()
        .filter(|link| link.distance == 1 && link.kind != EdgeKind::Imports && !is_unsure(link));
    let direct = direct.chain(&impact.implementations).map(|link| (Arc::clone(&link.source), 1));
    let start = changed.iter().map(|node| (Arc::new(node.clone()), 0)).chain(direct);
    let mut queue: VecDeque<_> =
        start.filter(|(node, _)| walk.spread.seen.insert(node.key())).collect();
    let mut tests = Vec::new();
    while let Some((node, distance)) = queue.pop_front() {
        for link in walk.steps_from(&node)? {
            if !walk.spread.seen.insert(link.source.key()) {
                continue;
            }
            queue.push_back((Arc::clone(&link.source), distance + 1));
            if !listed.contains(&link.source.key()) && walk.spread.is_test(&link.source)? {
                tests.push(Link { distance: distance + 1, confidence: Confidence::Guess, ..link });
            }
        }
    }
    link::sort(&mut tests);
    Ok(tests)
}

struct Walk<'w> {
    spread: Spread<'w>,
    can_call: &'w dyn Fn(&str, &str) -> bool,
    unknown: FxHashMap<String, Vec<UnknownCall>>,
    /// The classes whose makers have been followed.
    made: Keys,
    /// The members that some code names, by themselves or through a base.
    named: Keys,
    /// The members whose uses have been read, and found to be none.
    unnamed: Keys,
}

impl Walk<'_> {
    fn steps_from(&mut self, node: &Arc<Node>) -> Result<Vec<Link>> {
        let reader = self.spread.reader;
        if !is_definition(node) {
            let is_of_tests = node.flags.contains(NodeFlags::IN_TESTS);
            let tests = if is_of_tests { reader.tests_in(&node.path)? } else { Vec::new() };
            return Ok(tests.into_iter().map(|test| guess(test, node, None)).collect());
        }
        // A hook of the whole session runs within no test, and a guess must not name them all.
        if node.flags.contains(NodeFlags::FOLDER_SETUP | NodeFlags::IMPLICIT) {
            return Ok(Vec::new());
        }
        let mut links = reader.split_imports(self.spread.users_of(node)?)?;
        links.retain(|link| link.kind != EdgeKind::Imports);
        links.extend(self.spread.enclosing_function(node)?);
        match reader.owner(node)? {
            // Nothing outside a function can name what is nested in it.
            Some(owner) if owner.kind.is_callable() => {}
            Some(class) if node.flags.contains(NodeFlags::CONSTRUCTOR) => {
                links.extend(self.calls_by_name(&class, false)?);
                links.extend(self.holders(node)?);
            }
            Some(_) => self.add_steps_of_member(node, &mut links)?,
            None => links.extend(self.calls_by_name(node, false)?),
        }
        Ok(links)
    }

    fn add_steps_of_member(&mut self, member: &Arc<Node>, links: &mut Vec<Link>) -> Result<()> {
        let unsure =
            self.unknown(&member.name)?.len() + links.iter().filter(|it| is_unsure(it)).count();
        let is_common = self.is_made_in_fewer(member, unsure / COMMON)?;
        if is_common {
            links.retain(|link| !is_unsure(link));
        } else {
            links.extend(self.calls_by_name(member, true)?);
        }
        if is_common || self.runs_unnamed(member)? {
            links.extend(self.makers(member)?);
        }
        Ok(())
    }

    /// The unresolved calls of a name that have not been followed yet.
    fn unknown(&mut self, name: &str) -> Result<&mut Vec<UnknownCall>> {
        let graph = self.spread.reader.graph;
        Ok(match self.unknown.entry(name.to_owned()) {
            Entry::Occupied(known) => known.into_mut(),
            Entry::Vacant(new) => new.insert(graph.unknown_calls(name)?),
        })
    }

    /// Follows the unresolved calls that could mean a node. A failed import is never of a member.
    fn calls_by_name(&mut self, node: &Arc<Node>, is_member: bool) -> Result<Vec<Link>> {
        let (reader, can_call) = (self.spread.reader, self.can_call);
        let calls = self.unknown(&node.name)?;
        // `graph.nodes()` hardly means a module's function if some class has a method of that name.
        let is_method = |other: &Arc<Node>| other.kind == NodeKind::Method;
        let is_outbid = !is_member
            && !calls.is_empty()
            && reader.named(&node.name)?.nodes.iter().any(is_method);
        let fits = |call: &mut UnknownCall| {
            can_call(&call.path, &node.path)
                && if call.reason == UnknownReason::Import { !is_member } else { !is_outbid }
        };
        let mut links = Vec::new();
        for call in calls.extract_if(.., fits) {
            links.extend(
                reader.node(call.caller)?.map(|caller| guess(caller, node, Some(call.line))),
            );
        }
        Ok(links)
    }

    /// Whether a member can run although no code names it. One that nothing names at all is
    /// taken for a callback: of a framework, or of `getattr(self, "visit_" + kind)`.
    fn runs_unnamed(&mut self, member: &Arc<Node>) -> Result<bool> {
        if member.flags.intersects(NodeFlags::TEST | NodeFlags::SETUP) {
            return Ok(false);
        }
        if member.flags.intersects(NodeFlags::IMPLICIT | NodeFlags::ACCESSOR) {
            return Ok(true);
        }
        let graph = self.spread.reader.graph;
        if self.is_named(member)? {
            return Ok(false);
        }
        // A base from outside the repository may call it, whatever else has its name.
        let slots = graph.slot_edges(member.key(), Direction::Outgoing)?;
        Ok(slots.iter().any(|edge| edge.kind == EdgeKind::Overrides)
            || graph.unknown_calls(&member.name)?.is_empty())
    }

    /// It builds on what is known of the members above, so a long line of overrides is read once.
    fn is_named(&mut self, member: &Arc<Node>) -> Result<bool> {
        let reader = self.spread.reader;
        let edges = reader.edges(member.key(), Direction::Outgoing)?;
        let overrides_named =
            |edge: &Edge| edge.kind == EdgeKind::Overrides && self.named.contains(&edge.target);
        let is_named = edges.iter().any(overrides_named) || {
            // `super().visit()` in an override only passes a call on.
            let is_use = |link: &Link| !is_kinship(link.kind) && link.source.name != member.name;
            let uses = reader.new_uses_of(member, &mut self.unnamed, |_| false)?;
            uses.iter().any(is_use)
        };
        if is_named {
            self.named.insert(member.key());
            // The walk above has put in members that are named.
            self.unnamed.clear();
        }
        Ok(is_named)
    }

    /// Whether the classes that have this member are made, only inside definitions, and in at most
    /// `limit` of them. An instance that top-level code makes leaves no trail to a test.
    fn is_made_in_fewer(&self, member: &Arc<Node>, limit: usize) -> Result<bool> {
        let reader = self.spread.reader;
        let mut count = 0;
        for class in if limit > 0 { reader.heirs(member, inherits)? } else { Vec::new() } {
            for link in makers_of(reader, &class)? {
                count += 1;
                if count > limit || !is_definition(&link.source) && link.kind == EdgeKind::Calls {
                    return Ok(false);
                }
            }
        }
        Ok(count > 0)
    }

    /// The variables, fields and classes that name a class which has this constructor, and so may
    /// have it made: `KINDS = [Date, Time]`. A metaclass is made anew for each subclass.
    fn holders(&mut self, constructor: &Arc<Node>) -> Result<Vec<Link>> {
        let reader = self.spread.reader;
        let mut links = Vec::new();
        for class in reader.heirs(constructor, inherits)? {
            for link in makers_of(reader, &class)? {
                match link.source.kind {
                    NodeKind::Variable | NodeKind::Field => links.push(link),
                    NodeKind::Class => {
                        let below = reader.with_subclasses(&link.source)?;
                        links.extend(below.into_iter().map(|it| guess(it, &class, None)));
                    }
                    _ => {}
                }
            }
        }
        Ok(links)
    }

    /// The code that makes a class that has this member.
    fn makers(&mut self, member: &Arc<Node>) -> Result<Vec<Link>> {
        let reader = self.spread.reader;
        let mut links = Vec::new();
        for class in reader.heirs(member, inherits)? {
            if self.made.insert(class.key()) {
                links.extend(makers_of(reader, &class)?);
                links.extend(self.calls_by_name(&class, false)?);
            }
        }
        Ok(links)
    }
}

/// The code that constructs a class, or that names it as a value and so may have it constructed.
fn makers_of(reader: &Reader, class: &Arc<Node>) -> Result<Vec<Link>> {
    let makes = |edge: &Edge| matches!(edge.kind, EdgeKind::Calls | EdgeKind::References);
    let mut links = reader.split_imports(reader.links(class, Direction::Incoming, makes)?)?;
    links.retain(|link| link.kind != EdgeKind::Imports);
    Ok(links)
}

/// Whether a use may well go to a namesake.
fn is_unsure(link: &Link) -> bool {
    !link.is_sure() || link.route.is_indirect()
}

fn guess(source: Arc<Node>, target: &Arc<Node>, line: Option<u32>) -> Link {
    let mut edge = Edge::new(source.key(), EdgeKind::Calls, target.key(), Confidence::Guess);
    edge.lines.extend(line);
    Link::new(source, &edge, Arc::clone(target))
}
