//! The graph of a repository, and the trait through which queries read it.

mod edge;
mod jsonl;
mod node;
mod request;

use serde::{Deserialize, Serialize};

pub use edge::{Confidence, Direction, Edge, EdgeKind};
pub use jsonl::write_jsonl;
pub use node::{Node, NodeFlags, NodeKey, NodeKind};
pub use request::UnlinkedRequest;

/// Says which edges count.
#[doc(hidden)]
pub type EdgeTest = fn(EdgeKind, Confidence) -> bool;

/// One consistent state of the graph. Every list comes in an order that depends only on the graph.
pub trait Graph {
    fn node(&self, key: NodeKey) -> Result<Option<Node>, StoreError>;

    /// The edges that leave or reach a node.
    fn edges(&self, key: NodeKey, direction: Direction) -> Result<Vec<Edge>, StoreError>;

    /// The edges that lead from a node to slots, or that reach a slot. A slot is the key of a method
    /// of a type from outside the repository, such as `io.Closer`'s `Close`. It has no node, and
    /// only ties its calls to its overrides. No other method gives these edges.
    fn slot_edges(&self, _key: NodeKey, _direction: Direction) -> Result<Vec<Edge>, StoreError> {
        Ok(Vec::new())
    }

    /// The nodes whose [`Node::name`] is exactly this.
    fn named(&self, name: &str) -> Result<Vec<Node>, StoreError>;

    /// The paths of the indexed files, sorted.
    fn files(&self) -> Result<Vec<String>, StoreError>;

    /// The node of a file, then its definitions and routes in the order of their lines.
    fn nodes_in(&self, path: &str) -> Result<Vec<Node>, StoreError>;

    /// The calls of this name that could not be resolved, by path and line.
    fn unknown_calls(&self, name: &str) -> Result<Vec<UnknownCall>, StoreError>;

    /// The calls in one file that could not be resolved, by line.
    fn unknown_calls_in(&self, path: &str) -> Result<Vec<UnknownCall>, StoreError>;

    /// The routes of one file or of all, by path and line.
    fn route_nodes(&self, path: Option<&str>) -> Result<Vec<Node>, StoreError> {
        let mut nodes = Vec::new();
        for path in path.map_or_else(|| self.files(), |path| Ok(vec![path.to_owned()]))? {
            nodes.extend(self.nodes_in(&path)?.into_iter().filter(|it| it.kind == NodeKind::Route));
        }
        Ok(nodes)
    }

    /// The requests that have no edge, by path and line.
    fn unlinked_requests(&self) -> Result<Vec<UnlinkedRequest>, StoreError> {
        Ok(Vec::new())
    }

    /// The keys of [`Self::nodes_in`], in its order. A store may know without building the nodes.
    #[doc(hidden)]
    fn keys_in(&self, path: &str) -> Result<Vec<NodeKey>, StoreError> {
        Ok(self.nodes_in(path)?.iter().map(Node::key).collect())
    }

    /// How many of a node's edges pass a test. A store may know without building them.
    #[doc(hidden)]
    fn degree(
        &self,
        key: NodeKey,
        direction: Direction,
        test: EdgeTest,
    ) -> Result<usize, StoreError> {
        Ok(self.edges(key, direction)?.iter().filter(|it| test(it.kind, it.confidence)).count())
    }

    /// The keys of the files in which the edges from some nodes end, in any order and maybe twice.
    #[doc(hidden)]
    fn files_reached(&self, from: &[NodeKey], test: EdgeTest) -> Result<Vec<NodeKey>, StoreError> {
        let mut files = Vec::new();
        for &key in from {
            for edge in self.edges(key, Direction::Outgoing)? {
                if test(edge.kind, edge.confidence) {
                    files.extend(self.node(edge.target)?.map(|it| NodeKey::of_file(&it.path)));
                }
            }
        }
        Ok(files)
    }

    /// Visits every node once.
    fn each_node(&self, visit: &mut dyn FnMut(Node)) -> Result<(), StoreError>;

    /// Visits every edge once.
    fn each_edge(&self, visit: &mut dyn FnMut(Edge)) -> Result<(), StoreError>;
}

/// A call whose target is not known. Any definition of its name could be meant.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[non_exhaustive]
pub struct UnknownCall {
    pub path: String,
    pub line: u32,
    pub name: String,
    /// The function or file that makes the call.
    pub caller: NodeKey,
    pub reason: UnknownReason,
    /// The 0-based column of the name, in bytes.
    #[serde(default)]
    pub column: u32,
}

impl UnknownCall {
    pub fn new(
        path: String,
        line: u32,
        name: String,
        caller: NodeKey,
        reason: UnknownReason,
    ) -> Self {
        Self { path, line, name, caller, reason, column: 0 }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[non_exhaustive]
pub enum UnknownReason {
    /// The type of the receiver is not known.
    Receiver,
    /// The receiver's type is known and has no such member; a subtype or a mixin may.
    Member,
    /// The module that the name comes from was not found, or does not export it.
    Import,
}

/// The store could not be read.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{message}")]
#[non_exhaustive]
pub struct StoreError {
    pub message: String,
}

impl StoreError {
    pub fn new(message: impl Into<String>) -> Self {
        Self { message: message.into() }
    }
}
