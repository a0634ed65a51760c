//! Finds the types that satisfied an interface and no longer do, whichever of the two changed.
//!
//! Where types conform by their shape, as in Go, the `implements` edge has gone. Where they declare
//! it, the edge stays, so their members are checked against the abstract ones.

use std::collections::{BTreeMap, BTreeSet, VecDeque};
use std::sync::Arc;

use ctxgraph_core::engine::definition_keys;
use ctxgraph_core::facts::{Def, Param, ParamKind};
use ctxgraph_core::graph::{
    Confidence, Direction, Edge, EdgeKind, Graph, Node, NodeFlags, NodeKey, NodeKind,
};
use ctxgraph_core::query::Link;
use rustc_hash::FxHashSet;

use crate::{Result, Snapshot};

/// A type that no longer satisfies an interface or an abstract base.
pub(super) struct Breach {
    /// From the type to the interface.
    pub link: Link,
    /// Each member of the interface that is not met, with what the type has under its name.
    pub members: Vec<(Node, Option<Node>)>,
}

/// `changed` are the definitions that were added, edited or deleted. `former` are edges of `past`,
/// among which are all that `now` lacks.
pub(super) fn breaches(
    now: &Snapshot,
    past: &Snapshot,
    changed: &[&Node],
    former: &[Edge],
) -> Result<Vec<Breach>> {
    let mut found = Vec::new();
    for edge in former.iter().filter(|it| it.kind == EdgeKind::Implements && it.lines.is_empty()) {
        found.extend(structural(now, past, edge)?);
    }
    let mut touched = BTreeSet::new();
    for node in changed {
        if node.kind.is_type() {
            touched.insert(node.key());
        } else if matches!(node.kind, NodeKind::Method | NodeKind::Field) {
            let graph = if now.node(node.key())?.is_some() { now } else { past };
            let owners = graph.edges(node.key(), Direction::Incoming)?.into_iter();
            touched.extend(owners.filter(|it| it.kind == EdgeKind::Defines).map(|it| it.source));
        }
    }
    for key in closure(now, touched, Direction::Incoming, is_declared)? {
        found.extend(declared(now, past, key)?);
    }
    found.sort_by_cached_key(|Breach { link, .. }| {
        (link.source.path.clone(), link.source.line, link.source.id.clone(), link.target.id.clone())
    });
    Ok(found)
}

fn structural(now: &Snapshot, past: &Snapshot, edge: &Edge) -> Result<Option<Breach>> {
    let (Some(holder), Some(interface)) = (now.node(edge.source)?, now.node(edge.target)?) else {
        return Ok(None);
    };
    // The edge also goes when the type comes to declare the interface. To embed it is not enough:
    // a method of the type's own may hide the embedded one.
    let conforms = |it: &Edge| matches!(it.kind, EdgeKind::Implements | EdgeKind::Extends);
    if closure(now, [edge.source], Direction::Outgoing, conforms)?.contains(&edge.target) {
        return Ok(None);
    }
    let is_as_it_was = |node: &Node| -> Result<bool> {
        Ok(past.node(node.key())?.is_some_and(|old| old.signature == node.signature))
    };
    let mut has = members(now, edge.source, inherits)?;
    let had = members(past, edge.source, inherits)?;
    let mut unmet = Vec::new();
    for (name, needed) in members(now, edge.target, inherits)? {
        let own = has.remove(&name);
        let is_met = match &own {
            Some(own) => is_as_it_was(own)? && is_as_it_was(&needed)?,
            // A base outside the repository must have given it then, and still does.
            None => !had.contains_key(&name) && is_as_it_was(&needed)?,
        };
        // Both sides may have changed alike.
        let edges =
            own.as_ref().map(|own| now.edges(own.key(), Direction::Outgoing)).transpose()?;
        let agrees = edges
            .iter()
            .flatten()
            .any(|it| it.kind == EdgeKind::Overrides && it.target == needed.key())
            || own.as_ref().is_some_and(|own| after_name(own) == after_name(&needed));
        if !is_met && !agrees {
            unmet.push((needed, own));
        }
    }
    Ok(Some(Breach {
        link: Link::new(Arc::new(holder), edge, Arc::new(interface)),
        members: unmet,
    }))
}

/// One breach for each interface or base whose abstract members the class no longer meets.
fn declared(now: &Snapshot, past: &Snapshot, key: NodeKey) -> Result<Vec<Breach>> {
    let is_concrete =
        |it: &Node| it.kind == NodeKind::Class && !it.flags.contains(NodeFlags::ABSTRACT);
    let Some(class) = now.node(key)?.filter(is_concrete).map(Arc::new) else {
        return Ok(Vec::new());
    };
    let mut unmet = unmet_members(now, key)?;
    if unmet.is_empty() || past.node(key)?.is_none() {
        return Ok(Vec::new());
    }
    let before = unmet_members(past, key)?;
    unmet.retain(|it| before.iter().all(|old| old.needed.name != it.needed.name));
    // If it lacked members before, it is a mixin, or a base that we cannot see provides them.
    let confidence = if before.is_empty() { Confidence::Resolved } else { Confidence::Guess };
    let mut found = Vec::new();
    for group in unmet.chunk_by(|a, b| a.interface == b.interface) {
        let Some(interface) = now.node(group[0].interface)? else { continue };
        let edge = Edge::new(key, EdgeKind::Implements, interface.key(), confidence);
        let members = group.iter().map(|it| (it.needed.clone(), it.own.clone())).collect();
        found.push(Breach {
            link: Link::new(Arc::clone(&class), &edge, Arc::new(interface)),
            members,
        });
    }
    Ok(found)
}

struct Unmet {
    interface: NodeKey,
    needed: Node,
    own: Option<Node>,
}

/// The abstract members of a class's ancestors that it lacks, or that it cannot be called as.
fn unmet_members(graph: &Snapshot, class: NodeKey) -> Result<Vec<Unmet>> {
    let mut needs = Vec::new();
    for interface in closure(graph, [class], Direction::Outgoing, is_declared)?.into_iter().skip(1)
    {
        let own = members(graph, interface, |_| false)?.into_values();
        needs.extend(
            own.filter(|it| it.flags.contains(NodeFlags::ABSTRACT)).map(|it| (interface, it)),
        );
    }
    if needs.is_empty() {
        return Ok(Vec::new());
    }
    let has = members(graph, class, inherits)?;
    let mut unmet = Vec::new();
    for (interface, needed) in needs {
        let own = has.get(&needed.name).filter(|own| !own.flags.contains(NodeFlags::ABSTRACT));
        if !own.map_or(Ok(false), |own| accepts_calls_of(graph, own, &needed))? {
            unmet.push(Unmet { interface, needed, own: own.cloned() });
        }
    }
    Ok(unmet)
}

/// False if `own` requires more arguments than a caller of `needed` can pass.
fn accepts_calls_of(graph: &Snapshot, own: &Node, needed: &Node) -> Result<bool> {
    let is_method = |it: &Node| it.kind.is_callable() && !it.flags.contains(NodeFlags::ACCESSOR);
    if !is_method(own) || !is_method(needed) {
        return Ok(true);
    }
    let (Some(own), Some(needed)) = (definition(graph, own)?, definition(graph, needed)?) else {
        return Ok(true);
    };
    let is_single = |param: &Param| matches!(param.kind, ParamKind::Plain | ParamKind::Keyword);
    let required = own.params.iter().filter(|it| is_single(it) && it.default.is_none()).count();
    let is_open = !needed.overloads.is_empty() || !needed.params.iter().all(is_single);
    Ok(is_open || required <= needed.params.len())
}

fn definition(graph: &Snapshot, node: &Node) -> Result<Option<Def>> {
    let Some((mut facts, _)) = graph.facts_and_links(&node.path)? else { return Ok(None) };
    let index = definition_keys(&node.path, &facts).iter().position(|&it| it == Some(node.key()));
    Ok(index.map(|index| facts.defs.swap_remove(index)))
}

/// The members of a type and of what `follow` leads to. The nearest of each name counts, but an
/// abstract one only where there is no other.
fn members(
    graph: &Snapshot,
    key: NodeKey,
    follow: fn(&Edge) -> bool,
) -> Result<BTreeMap<String, Node>> {
    let mut found: BTreeMap<String, Node> = BTreeMap::new();
    for holder in closure(graph, [key], Direction::Outgoing, follow)? {
        let edges = graph.edges(holder, Direction::Outgoing)?;
        for edge in edges.iter().filter(|edge| edge.kind == EdgeKind::Defines) {
            let Some(member) = graph.node(edge.target)? else { continue };
            if found.get(&member.name).is_none_or(|it| it.flags.contains(NodeFlags::ABSTRACT)) {
                found.insert(member.name.clone(), member);
            }
        }
    }
    Ok(found)
}

/// The `start` nodes, then all that the chosen edges lead to, nearest first.
fn closure(
    graph: &Snapshot,
    start: impl IntoIterator<Item = NodeKey>,
    direction: Direction,
    follow: impl Fn(&Edge) -> bool,
) -> Result<Vec<NodeKey>> {
    let mut queue: VecDeque<NodeKey> = start.into_iter().collect();
    let mut seen: FxHashSet<NodeKey> = queue.iter().copied().collect();
    let mut found = Vec::new();
    while let Some(key) = queue.pop_front() {
        found.push(key);
        let edges = graph.edges(key, direction)?;
        let further = edges.iter().filter(|edge| follow(edge)).map(|edge| edge.far_end(direction));
        queue.extend(further.filter(|&key| seen.insert(key)));
    }
    Ok(found)
}

fn inherits(edge: &Edge) -> bool {
    edge.confidence != Confidence::Guess && (edge.kind == EdgeKind::Extends || edge.embeds)
}

/// Whether the source is written to extend or implement the target.
fn is_declared(edge: &Edge) -> bool {
    edge.confidence != Confidence::Guess
        && matches!(edge.kind, EdgeKind::Extends | EdgeKind::Implements)
        && !edge.lines.is_empty()
}

/// The parameters and results in a member's signature.
fn after_name(member: &Node) -> Option<&str> {
    let start = member.signature.find(&format!("{}(", member.name))?;
    Some(&member.signature[start..])
}
