//! Reads a graph for the length of one query, so that nothing is fetched twice.

use std::cell::RefCell;
use std::rc::Rc;
use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::Result;
use super::routes::RoutesOfFile;
use crate::graph::{Direction, Edge, EdgeKind, Graph, Node, NodeKey, NodeKind};

type Cache<K, V> = RefCell<FxHashMap<K, V>>;

pub(super) struct Reader<'g> {
    pub graph: &'g dyn Graph,
    nodes: Cache<NodeKey, Option<Arc<Node>>>,
    edges: Cache<(NodeKey, Direction), Rc<[Edge]>>,
    names: Cache<String, Rc<Namesakes>>,
    /// By the path of their file.
    pub routes: Cache<String, Rc<RoutesOfFile>>,
}

/// The nodes that share a name.
pub(super) struct Namesakes {
    pub nodes: Vec<Arc<Node>>,
    pub keys: FxHashSet<NodeKey>,
}

impl<'g> Reader<'g> {
    pub fn new(graph: &'g dyn Graph) -> Self {
        Self {
            graph,
            nodes: RefCell::default(),
            edges: RefCell::default(),
            names: RefCell::default(),
            routes: RefCell::default(),
        }
    }

    pub fn node(&self, key: NodeKey) -> Result<Option<Arc<Node>>> {
        if let Some(known) = self.nodes.borrow().get(&key) {
            return Ok(known.clone());
        }
        let node = self.graph.node(key)?.map(Arc::new);
        self.nodes.borrow_mut().insert(key, node.clone());
        Ok(node)
    }

    pub fn edges(&self, key: NodeKey, direction: Direction) -> Result<Rc<[Edge]>> {
        if let Some(known) = self.edges.borrow().get(&(key, direction)) {
            return Ok(Rc::clone(known));
        }
        let edges: Rc<[Edge]> = self.graph.edges(key, direction)?.into();
        self.edges.borrow_mut().insert((key, direction), Rc::clone(&edges));
        Ok(edges)
    }

    pub fn named(&self, name: &str) -> Result<Rc<Namesakes>> {
        if let Some(known) = self.names.borrow().get(name) {
            return Ok(Rc::clone(known));
        }
        let found = if name.is_empty() { Vec::new() } else { self.graph.named(name)? };
        let keys = found.iter().map(Node::key).collect();
        let namesakes =
            Rc::new(Namesakes { nodes: found.into_iter().map(Arc::new).collect(), keys });
        self.names.borrow_mut().insert(name.to_owned(), Rc::clone(&namesakes));
        Ok(namesakes)
    }

    /// The nodes at the far end of the chosen edges.
    pub fn neighbours(
        &self,
        key: NodeKey,
        direction: Direction,
        chosen: impl Fn(&Edge) -> bool,
    ) -> Result<Vec<Arc<Node>>> {
        let edges = self.edges(key, direction)?;
        let ends = edges.iter().filter(|edge| chosen(edge)).map(|edge| edge.far_end(direction));
        ends.filter_map(|end| self.node(end).transpose()).collect()
    }

    /// The definition that holds a node, if it is not at the top of its file.
    pub fn owner(&self, node: &Node) -> Result<Option<Arc<Node>>> {
        let holders = self.neighbours(node.key(), Direction::Incoming, is_defines)?;
        Ok(holders.into_iter().find(|holder| is_definition(holder)))
    }

    /// The package that a file belongs to.
    pub fn package_of(&self, file: &Node) -> Result<Option<Arc<Node>>> {
        let holders = self.neighbours(file.key(), Direction::Incoming, is_defines)?;
        Ok(holders.into_iter().find(|holder| holder.kind == NodeKind::Package))
    }

    /// A node, then all that it holds at any depth. A function stands alone: what is nested in it
    /// is no part of its face.
    pub fn with_members(&self, node: &Arc<Node>) -> Result<Vec<Arc<Node>>> {
        let mut found = vec![Arc::clone(node)];
        if node.kind.is_callable() {
            return Ok(found);
        }
        let mut seen = FxHashSet::from_iter([node.key()]);
        let mut next = 0;
        while let Some(holder) = found.get(next).cloned() {
            let held = if holder.kind == NodeKind::File {
                self.graph.nodes_in(&holder.path)?.into_iter().map(Arc::new).collect()
            } else if is_definition(node) || holder.kind == NodeKind::Package {
                self.neighbours(holder.key(), Direction::Outgoing, is_defines)?
            } else {
                // A file has given its definitions already, and a method elsewhere is not its own.
                Vec::new()
            };
            found.extend(held.into_iter().filter(|member| seen.insert(member.key())));
            next += 1;
        }
        found[1..].sort_by(|a, b| position(a).cmp(&position(b)));
        Ok(found)
    }
}

pub(super) fn is_defines(edge: &Edge) -> bool {
    edge.kind == EdgeKind::Defines
}

pub(super) fn is_definition(node: &Node) -> bool {
    !matches!(node.kind, NodeKind::File | NodeKind::Package)
}

/// Orders nodes as they stand in the tree.
pub(super) fn position(node: &Node) -> (&str, bool, u32, &str) {
    (&node.path, is_definition(node), node.line, &node.id)
}
