//! What follows from inheritance, embedding and build constraints, and has no edge of its own.
//!
//! Every walk keeps a visited set and an explicit stack, so cycles and long chains are harmless.

use std::collections::VecDeque;
use std::sync::Arc;

use rustc_hash::FxHashSet;

use super::overloads::Wanted;
use super::reader::{Reader, is_defines};
use super::routes::is_handles;
use super::{Result, Route, folder_of};
use crate::graph::{Confidence, Direction, Edge, EdgeKind, Node, NodeFlags, NodeKey, NodeKind};

pub(super) type Keys = FxHashSet<NodeKey>;

/// Whether the source of an edge has the members of its target.
pub(super) fn inherits(edge: &Edge) -> bool {
    edge.confidence != Confidence::Guess && (edge.kind == EdgeKind::Extends || edge.embeds)
}

/// Whether the source of an edge may be used where its target is expected.
fn conforms(edge: &Edge) -> bool {
    edge.confidence != Confidence::Guess
        && matches!(edge.kind, EdgeKind::Extends | EdgeKind::Implements)
}

fn overrides(edge: &Edge) -> bool {
    edge.confidence != Confidence::Guess && edge.kind == EdgeKind::Overrides
}

/// Whether two definitions take each other's place in different builds.
pub(super) fn are_twins(a: &Node, b: &Node) -> bool {
    (a.flags & b.flags).contains(NodeFlags::CONSTRAINED)
        && a.qualified_name == b.qualified_name
        && a.path != b.path
        && folder_of(&a.path) == folder_of(&b.path)
}

impl Reader<'_> {
    /// The member that a type has under a name, with its overloads. `fill(int)` names one of those.
    pub(super) fn members_named(&self, holder: &Arc<Node>, text: &str) -> Result<Vec<Arc<Node>>> {
        let (name, types) = text.find('(').map_or((text, ""), |at| text.split_at(at));
        let first = self.member(holder, Wanted { name, like: None })?;
        let mut found = match first.as_ref().filter(|it| it.overload().is_some()) {
            Some(overload) if let Some(owner) = self.owner(overload)? => {
                self.own_members(owner.key(), name)?
            }
            _ => Vec::from_iter(first),
        };
        found.retain(|it| types.is_empty() || it.overload() == Some(types));
        Ok(found)
    }

    /// The member that a type has under this name: its own, an inherited or promoted one, or else
    /// that of an interface which it declares.
    pub(super) fn member(&self, holder: &Arc<Node>, name: Wanted<'_>) -> Result<Option<Arc<Node>>> {
        let mut providers = self.providers(holder, name, inherits)?;
        if providers.is_empty() {
            let declared = |edge: &Edge| inherits(edge) || conforms(edge) && !edge.lines.is_empty();
            providers = self.providers(holder, name, declared)?;
        }
        if providers.len() > 1 {
            // In a diamond the shared base is met first, yet a later base that redefines it wins.
            let mut hidden = FxHashSet::default();
            for member in &providers {
                let above = self.closure(member, Direction::Outgoing, overrides)?;
                hidden.extend(above.iter().map(|node| node.key()));
            }
            if let Some(first) = providers.iter().find(|member| !hidden.contains(&member.key())) {
                return Ok(Some(Arc::clone(first)));
            }
        }
        Ok(providers.into_iter().next())
    }

    /// The nearest member of this name along each line of bases: depth first in the order of
    /// declaration, but shallowest first through embedding.
    fn providers(
        &self,
        holder: &Arc<Node>,
        name: Wanted<'_>,
        follow: impl Fn(&Edge) -> bool,
    ) -> Result<Vec<Arc<Node>>> {
        let mut found = Vec::new();
        let mut seen = FxHashSet::default();
        let mut queue = VecDeque::from([Arc::clone(holder)]);
        while let Some(next) = queue.pop_front() {
            if !seen.insert(next.key()) {
                continue;
            }
            if let Some(member) = self.own_member(next.key(), name)? {
                found.push(member);
                continue;
            }
            let mut bases = self.links(&next, Direction::Outgoing, &follow)?;
            // Edges hold no columns, so the signature tells the order of the bases on one line.
            bases.sort_by_key(|base| {
                (base.lines.first().copied(), last_word(&next.signature, &base.target.name))
            });
            let (embedded, extended): (Vec<_>, Vec<_>) =
                bases.into_iter().partition(|base| base.kind == EdgeKind::References);
            queue.extend(embedded.into_iter().map(|base| base.target));
            extended.into_iter().rev().for_each(|base| queue.push_front(base.target));
        }
        Ok(found)
    }

    fn own_member(&self, holder: NodeKey, wanted: Wanted<'_>) -> Result<Option<Arc<Node>>> {
        let members = self.own_members(holder, wanted.name)?.into_iter();
        Ok(members.filter(|it| wanted.accepts(it)).min_by(|a, b| a.id.cmp(&b.id)))
    }

    fn own_members(&self, holder: NodeKey, name: &str) -> Result<Vec<Arc<Node>>> {
        let namesakes = self.named(name)?;
        let named = |edge: &Edge| is_defines(edge) && namesakes.keys.contains(&edge.target);
        self.neighbours(holder, Direction::Outgoing, named)
    }

    /// All that the chosen edges lead to from a node, nearest first.
    pub(super) fn closure(
        &self,
        start: &Arc<Node>,
        direction: Direction,
        follow: impl Fn(&Edge) -> bool,
    ) -> Result<Vec<Arc<Node>>> {
        let mut found = vec![Arc::clone(start)];
        let mut seen = FxHashSet::from_iter([start.key()]);
        let mut next = 0;
        while let Some(key) = found.get(next).map(|node| node.key()) {
            let further = self.neighbours(key, direction, &follow)?;
            found.extend(further.into_iter().filter(|node| seen.insert(node.key())));
            next += 1;
        }
        Ok(found.split_off(1))
    }

    /// The owner of a member, then the types that inherit that very member.
    pub(super) fn heirs(
        &self,
        member: &Node,
        follow: impl Fn(&Edge) -> bool,
    ) -> Result<Vec<Arc<Node>>> {
        let Some(owner) = self.owner(member)? else { return Ok(Vec::new()) };
        let mut seen = FxHashSet::from_iter([owner.key()]);
        let mut heirs = vec![owner];
        let mut next = 0;
        while let Some(key) = heirs.get(next).map(|heir| heir.key()) {
            for subtype in self.neighbours(key, Direction::Incoming, &follow)? {
                if seen.insert(subtype.key()) && self.keeps(&subtype, member)? {
                    heirs.push(subtype);
                }
            }
            next += 1;
        }
        Ok(heirs)
    }

    /// Whether a subtype has the member that one of its bases has.
    fn keeps(&self, subtype: &Arc<Node>, member: &Node) -> Result<bool> {
        let edges = self.edges(subtype.key(), Direction::Outgoing)?;
        if edges.iter().filter(|edge| inherits(edge)).count() == 1 {
            return Ok(self.own_member(subtype.key(), Wanted::like(member))?.is_none());
        }
        Ok(self.member(subtype, Wanted::like(member))?.is_some_and(|found| found.id == member.id))
    }

    /// The members of interfaces and bases that a member stands in for: those that it overrides,
    /// and those that it satisfies on behalf of a subtype. It does not climb past those `known`, so
    /// that asking for every member of a long chain stays linear.
    pub(super) fn stood_in_for(&self, member: &Arc<Node>, known: &Keys) -> Result<Vec<Arc<Node>>> {
        let climbs = |edge: &Edge| overrides(edge) && !known.contains(&edge.target);
        let mut found = self.closure(member, Direction::Outgoing, climbs)?;
        let mut seen: FxHashSet<_> = found.iter().chain([member]).map(|node| node.key()).collect();
        let heirs = self.heirs(member, inherits)?;
        let mut searched: FxHashSet<_> = heirs.iter().map(|heir| heir.key()).collect();
        for heir in heirs.iter().skip(1) {
            for base in self.neighbours(heir.key(), Direction::Outgoing, conforms)? {
                if !searched.insert(base.key()) {
                    continue;
                }
                for other in self.providers(&base, Wanted::like(member), conforms)? {
                    if seen.insert(other.key()) {
                        let above = self.closure(&other, Direction::Outgoing, overrides)?;
                        found.push(other);
                        found.extend(above.into_iter().filter(|node| seen.insert(node.key())));
                    }
                }
            }
        }
        Ok(found)
    }

    /// The members that a subtype of a member's owner inherits from elsewhere in its place.
    pub(super) fn borrowed_stand_ins(&self, member: &Node) -> Result<Vec<Arc<Node>>> {
        let Some(owner) = self.owner(member)? else { return Ok(Vec::new()) };
        let mut found = Vec::new();
        for subtype in self.closure(&owner, Direction::Incoming, conforms)? {
            let edges = self.edges(subtype.key(), Direction::Outgoing)?;
            let bases = edges.iter().filter(|edge| inherits(edge) || conforms(edge)).count();
            if bases > 1 && self.own_member(subtype.key(), Wanted::like(member))?.is_none() {
                found.extend(self.member(&subtype, Wanted::like(member))?);
            }
        }
        found.retain(|other| other.id != member.id);
        Ok(found)
    }

    pub(super) fn twins(&self, node: &Node) -> Result<Vec<Arc<Node>>> {
        if !node.flags.contains(NodeFlags::CONSTRAINED) {
            return Ok(Vec::new());
        }
        let namesakes = self.named(&node.name)?;
        Ok(namesakes.nodes.iter().filter(|other| are_twins(node, other)).cloned().collect())
    }

    /// A node, and every other whose uses may be uses of it.
    pub(super) fn entrances(
        &self,
        node: &Arc<Node>,
        known: &Keys,
    ) -> Result<Vec<(Arc<Node>, Route)>> {
        let mut found = vec![(Arc::clone(node), Route::Direct)];
        let mut add = |nodes: Vec<Arc<Node>>, route| {
            found.extend(nodes.into_iter().map(|node| (node, route)));
        };
        add(self.twins(node)?, Route::Twin);
        add(self.neighbours(node.key(), Direction::Incoming, is_handles)?, Route::Request);
        if node.flags.contains(NodeFlags::CONSTRUCTOR) {
            let extends = |edge: &Edge| inherits(edge) && !edge.embeds;
            // Of several constructors, a subclass that has none runs the one without parameters.
            if node.overload().is_none_or(|types| types == "()") {
                add(self.heirs(node, extends)?, Route::Construction);
            }
            return Ok(found);
        }
        match node.kind {
            NodeKind::Method | NodeKind::Field => {
                add(self.stood_in_for(node, known)?, Route::Through)
            }
            NodeKind::Class => {
                let mut members = self.neighbours(node.key(), Direction::Outgoing, is_defines)?;
                members.retain(|member| member.flags.contains(NodeFlags::CONSTRUCTOR));
                add(members, Route::Constructor);
            }
            NodeKind::File => add(Vec::from_iter(self.package_of(node)?), Route::Package),
            _ => {}
        }
        Ok(found)
    }
}

/// Where a name last stands in a text as a whole word; past the end if it never does.
fn last_word(text: &str, name: &str) -> usize {
    let in_word = |character: char| character.is_alphanumeric() || character == '_';
    let mut starts = text.rmatch_indices(name).map(|(start, _)| start);
    let whole = |&start: &usize| {
        !text[..start].ends_with(in_word) && !text[start + name.len()..].starts_with(in_word)
    };
    starts.find(whole).unwrap_or(usize::MAX)
}
