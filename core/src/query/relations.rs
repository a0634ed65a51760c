//! The edges that cross the border of a definition, a file or a folder.

use std::sync::Arc;

use rustc_hash::FxHashSet;

use super::Result;
use super::link::{self, Link};
use super::reader::{Reader, is_defines, is_definition};
use crate::graph::{Direction, Edge, EdgeKind, Graph, Node, NodeKey, NodeKind, UnknownCall};

/// The uses of a definition, and the calls that might be further ones.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Uses {
    pub links: Vec<Link>,
    /// The calls of its name that could not be resolved.
    pub unknown: Vec<UnknownCall>,
}

/// What a type, file or package holds at any depth, as it stands in the tree.
pub fn members(graph: &dyn Graph, node: &Node) -> Result<Vec<Node>> {
    let members = Reader::new(graph).with_members(&Arc::new(node.clone()))?;
    Ok(members.into_iter().skip(1).map(Arc::unwrap_or_clone).collect())
}

/// Every use of the definition itself, of one kind or of all. Uses of its members are left out.
pub fn uses(graph: &dyn Graph, node: &Node, kind: Option<EdgeKind>) -> Result<Uses> {
    let reader = Reader::new(graph);
    let node = Arc::new(node.clone());
    let mut links = match kind {
        Some(EdgeKind::Defines) => reader.links(&node, Direction::Incoming, is_defines)?,
        _ => reader.split_imports(reader.uses_of(&node)?)?,
    };
    links.retain(|link| kind.is_none_or(|kind| kind == link.kind));
    link::sort(&mut links);
    let unknown = match kind {
        None | Some(EdgeKind::Calls) => reader.unknown_calls_of(&[node], &links)?,
        Some(_) => Vec::new(),
    };
    Ok(Uses { links, unknown })
}

/// The edges between the subjects, with their members, and the rest of the graph.
///
/// A subject's own `defines` edges are among them. Past distance 1 the walk goes from file to file
/// if the subjects are files, and otherwise from definition to definition.
pub fn relations(
    graph: &dyn Graph,
    subjects: &[Node],
    direction: Direction,
    kind: Option<EdgeKind>,
    depth: u32,
) -> Result<Vec<Link>> {
    let reader = Reader::new(graph);
    let by_file = !subjects.iter().any(is_definition);
    let mut level: Vec<_> = subjects.iter().cloned().map(Arc::new).collect();
    let mut walk = Crossings { reader: &reader, direction, kind, inside: FxHashSet::default() };
    let mut found = Vec::new();
    if kind.is_none_or(|kind| kind == EdgeKind::Defines) {
        for subject in &level {
            found.extend(reader.holdings(subject, direction)?);
        }
    }
    for distance in 1..=depth {
        let links = walk.step(&level, distance)?;
        level.clear();
        let mut queued = FxHashSet::default();
        for far in links.iter().filter(|link| link.is_sure()).map(|link| link.far_end(direction)) {
            let in_file = by_file && is_definition(far);
            let key = if in_file { NodeKey::of_file(&far.path) } else { far.key() };
            if distance < depth && !walk.inside.contains(&key) && queued.insert(key) {
                level.extend(reader.node(key)?);
            }
        }
        found.extend(links);
        if level.is_empty() {
            break;
        }
    }
    link::sort(&mut found);
    Ok(found)
}

impl Reader<'_> {
    /// The `defines` edges of a node. A file's methods count as its own, though types hold them.
    fn holdings(&self, node: &Arc<Node>, direction: Direction) -> Result<Vec<Link>> {
        let mut links = self.links(node, direction, is_defines)?;
        if node.kind == NodeKind::File && direction == Direction::Outgoing {
            for member in self.with_members(node)?.iter().filter(|n| n.kind == NodeKind::Method) {
                let held = self.links(member, Direction::Incoming, is_defines)?.into_iter();
                links.extend(held.filter(|link| is_definition(&link.source)));
            }
        }
        Ok(links)
    }
}

/// A region of the graph that grows a step at a time.
struct Crossings<'r> {
    reader: &'r Reader<'r>,
    direction: Direction,
    kind: Option<EdgeKind>,
    inside: FxHashSet<NodeKey>,
}

impl Crossings<'_> {
    /// Takes these nodes in, and gives their edges to what is still outside.
    fn step(&mut self, level: &[Arc<Node>], distance: u32) -> Result<Vec<Link>> {
        let mut nodes = Vec::new();
        for node in level {
            let whole = distance == 1 || !is_definition(node);
            let held = if whole { self.reader.with_members(node)? } else { vec![Arc::clone(node)] };
            nodes.extend(held.into_iter().filter(|member| self.inside.insert(member.key())));
        }
        // A definition's own edges count even where they stay inside it: recursion, or a method
        // that returns its class.
        let own = level.first().filter(|node| distance == 1 && is_definition(node));
        let mut entered = FxHashSet::default();
        let mut found = Vec::new();
        for node in &nodes {
            let links = match self.direction {
                Direction::Outgoing => {
                    self.reader.links(node, self.direction, |edge: &Edge| !is_defines(edge))?
                }
                Direction::Incoming => {
                    let is_own = |entrance: &Node| entrance.id == node.id;
                    let mut uses = self.reader.new_uses_of(node, &mut entered, is_own)?;
                    uses.retain(|it| is_own(&it.target) || !self.inside.contains(&it.target.key()));
                    uses
                }
            };
            let mut links = self.reader.split_imports(links)?;
            // Whoever calls an interface does not thereby depend on each file that implements it.
            let is_own = own.is_some_and(|own| own.id == node.id);
            let indirect = own.is_some();
            links.retain(|link| {
                self.kind.is_none_or(|kind| kind == link.kind)
                    // Between files, the import of the file says all that the import of a name does.
                    && (indirect || link.kind != EdgeKind::Imports || !is_definition(&link.target))
                    && (indirect || !link.route.is_indirect())
                    && (is_own || !self.inside.contains(&link.far_end(self.direction).key()))
            });
            found.extend(links.into_iter().map(|link| Link { distance, ..link }));
        }
        Ok(found)
    }
}
