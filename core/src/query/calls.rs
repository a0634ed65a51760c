//! Who calls a definition, and what it calls.

use std::sync::Arc;

use rustc_hash::FxHashSet;

use super::family::Keys;
use super::link::{self, Link};
use super::reader::Reader;
use super::{Result, Route};
use crate::graph::{
    Confidence, Direction, Edge, EdgeKind, Graph, Node, NodeFlags, NodeKind, UnknownCall,
};

/// The calls that reach a definition, and the places from which others might.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Callers {
    pub calls: Vec<Link>,
    /// Where a function is taken as a value, so that other code may call it.
    pub values: Vec<Link>,
    /// The calls of its name that could not be resolved.
    pub unknown: Vec<UnknownCall>,
    /// The definitions that take its place in other builds.
    pub twins: Vec<Arc<Node>>,
}

/// The callers of a node, their callers, and so on to `depth`.
///
/// They include calls through an interface or base, constructions that run a constructor, uses of
/// an accessor, calls of a twin, and the requests for a route that it handles. The callers of a file or package are those from outside it.
pub fn callers(graph: &dyn Graph, node: &Node, depth: u32) -> Result<Callers> {
    let reader = Reader::new(graph);
    let node = Arc::new(node.clone());
    let start = match node.kind {
        NodeKind::File | NodeKind::Package => reader.with_members(&node)?,
        _ => vec![Arc::clone(&node)],
    };
    let inside: FxHashSet<_> = start.iter().map(|member| member.key()).collect();
    let mut entered = FxHashSet::default();
    let mut calls = walk(start, depth, Direction::Incoming, |callee| {
        let mut links = reader.new_uses_of(callee, &mut entered, |_| false)?;
        links.retain(is_call);
        Ok(links)
    })?;
    if inside.len() > 1 {
        calls.retain(|call| !inside.contains(&call.source.key()));
    }
    let mut values = Vec::new();
    // A call by way of an alias goes to the function, and only refers to the alias.
    if node.kind.is_callable() || matches!(node.kind, NodeKind::Field | NodeKind::Variable) {
        values = reader.split_imports(reader.uses_of(&node)?)?;
        values.retain(|link| link.kind == EdgeKind::References && !is_call(link));
        link::sort(&mut values);
    }
    let unknown = reader.unknown_calls_of(std::slice::from_ref(&node), &calls)?;
    Ok(Callers { calls, values, unknown, twins: reader.twins(&node)? })
}

/// What a node calls, what that calls, and so on to `depth`. A type or file calls what its members
/// call, and a construction goes on into the constructor.
///
/// A call of a method goes on into whatever implements or overrides it. Each of those is a link with
/// the route [`Route::Through`], at the distance of the calls that it makes.
pub fn callees(graph: &dyn Graph, node: &Node, depth: u32) -> Result<Vec<Link>> {
    let reader = Reader::new(graph);
    let start = reader.with_members(&Arc::new(node.clone()))?;
    let mut done: FxHashSet<_> = start.iter().map(|member| member.key()).collect();
    let members = done.clone();
    // The method of an interface has no calls of its own to list.
    let is_abstract =
        depth > 1 && reader.owner(node)?.is_some_and(|it| it.kind == NodeKind::Interface);
    let mut dispatched = Keys::from_iter(is_abstract.then(|| node.key()));
    let mut calls = walk(start, depth, Direction::Outgoing, |caller| {
        let is_start = |body: &Node| body.id == caller.id && members.contains(&body.key());
        let mut bodies = vec![Arc::clone(caller)];
        let mut links = Vec::new();
        if dispatched.contains(&caller.key()) {
            links = reader.dispatches(caller)?;
            links.retain(|link| !done.contains(&link.target.key()));
            bodies.extend(links.iter().map(|link| Arc::clone(&link.target)));
        }
        if !members.contains(&caller.key()) {
            let entrances = if caller.kind.is_type() {
                reader.entrances(caller, &Keys::default())?
            } else {
                vec![]
            };
            let constructors = entrances.into_iter().filter(|found| found.1 == Route::Constructor);
            bodies.extend(constructors.map(|(constructor, _)| constructor));
        }
        bodies.retain(|body| done.insert(body.key()) || is_start(body));
        for body in &bodies {
            let crosses = |kind| matches!(kind, EdgeKind::Requests | EdgeKind::Handles);
            let mut calls =
                reader.links(body, Direction::Outgoing, |it| may_call(it) || crosses(it.kind))?;
            calls.retain(|link| is_call(link) || crosses(link.kind));
            dispatched.extend(calls.iter().filter(|call| !call.is_fixed).map(|it| it.target.key()));
            links.extend(calls);
        }
        Ok(links)
    })?;
    calls.sort_by_key(|link| (link.distance, link.route != Route::Through));
    Ok(calls)
}

/// Follows links breadth first, and takes each node's step once.
pub(super) fn walk(
    start: Vec<Arc<Node>>,
    depth: u32,
    direction: Direction,
    mut step: impl FnMut(&Arc<Node>) -> Result<Vec<Link>>,
) -> Result<Vec<Link>> {
    let mut seen: FxHashSet<_> = start.iter().map(|node| node.key()).collect();
    let mut found = Vec::new();
    let mut level = start;
    let mut distance = 0;
    while distance < depth && !level.is_empty() {
        distance += 1;
        for node in std::mem::take(&mut level) {
            for link in step(&node)? {
                let far = link.far_end(direction);
                if link.is_sure() && seen.insert(far.key()) {
                    level.push(Arc::clone(far));
                }
                found.push(Link { distance, ..link });
            }
        }
    }
    link::sort(&mut found);
    Ok(found)
}

fn may_call(edge: &Edge) -> bool {
    matches!(edge.kind, EdgeKind::Calls | EdgeKind::References)
}

fn is_call(link: &Link) -> bool {
    matches!(link.kind, EdgeKind::Calls | EdgeKind::Requests)
        || link.kind == EdgeKind::References && link.target.flags.contains(NodeFlags::ACCESSOR)
}

impl Reader<'_> {
    /// Every use of a node, by each of its entrances.
    pub(super) fn uses_of(&self, node: &Arc<Node>) -> Result<Vec<Link>> {
        self.new_uses_of(node, &mut Keys::default(), |_| false)
    }

    /// The same, less the entrances that were `entered` before and are not wanted `again`.
    pub(super) fn new_uses_of(
        &self,
        node: &Arc<Node>,
        entered: &mut Keys,
        again: impl Fn(&Node) -> bool,
    ) -> Result<Vec<Link>> {
        let mut found = Vec::new();
        let mut siblings = None;
        for (entrance, route) in self.entrances(node, entered)? {
            if !entered.insert(entrance.key()) && !again(&entrance) {
                continue;
            }
            let reaches = |edge: &Edge| match route {
                Route::Direct | Route::Twin => edge.kind != EdgeKind::Defines,
                Route::Through | Route::Outside => may_call(edge),
                Route::Construction | Route::Constructor => edge.kind == EdgeKind::Calls,
                Route::Request => edge.kind == EdgeKind::Requests,
                Route::Package => edge.kind == EdgeKind::Imports,
            };
            for link in self.links(&entrance, Direction::Incoming, reaches)? {
                if route == Route::Through && link.is_fixed {
                    let siblings = match &siblings {
                        Some(known) => known,
                        None => siblings.insert(self.siblings_of_owner(node)?),
                    };
                    if !self.owner(&link.source)?.is_some_and(|it| siblings.contains(&it.key())) {
                        continue;
                    }
                }
                found.push(Link { route, ..link });
            }
        }
        found.extend(self.calls_from_outside(node, entered)?);
        self.split_inline_handlers(found)
    }

    /// The unresolved calls that bear the name of one of these nodes, less those that are `shown`
    /// as guesses, by flow, or as calls through a base from outside.
    pub(super) fn unknown_calls_of(
        &self,
        nodes: &[Arc<Node>],
        shown: &[Link],
    ) -> Result<Vec<UnknownCall>> {
        let mut names = FxHashSet::default();
        for node in nodes {
            if !node.flags.contains(NodeFlags::CONSTRUCTOR) {
                names.insert(node.name.clone());
                continue;
            }
            // Every class has a constructor of this name, so only the class's name tells anything.
            names.extend(self.owner(node)?.map(|class| class.name.clone()));
        }
        let guesses = shown
            .iter()
            .filter(|link| link.confidence > Confidence::Resolved || link.route == Route::Outside);
        let guessed: FxHashSet<_> = guesses
            .flat_map(|link| link.lines.iter().map(move |&line| (&link.source.path, line)))
            .collect();
        let mut unknown = Vec::new();
        for name in &names {
            unknown.extend(self.graph.unknown_calls(name)?);
        }
        unknown.retain(|call| !guessed.contains(&(&call.path, call.line)));
        unknown.sort();
        Ok(unknown)
    }
}
