//! The graph of a repository, and the trait through which queries read it.

mod edge;
mod jsonl;
mod node;

use serde::{Deserialize, Serialize};

pub use edge::{Confidence, Direction, Edge, EdgeKind};
pub use jsonl::write_jsonl;
pub use node::{Node, NodeFlags, NodeKey, NodeKind};

/// One consistent state of the graph. Every list comes in an order that depends only on the graph.
pub trait Graph {
    fn node(&self, key: NodeKey) -> Result<Option<Node>, StoreError>;

    /// The edges that leave or reach a node.
    fn edges(&self, key: NodeKey, direction: Direction) -> Result<Vec<Edge>, StoreError>;

    /// The nodes whose [`Node::name`] is exactly this.
    fn named(&self, name: &str) -> Result<Vec<Node>, StoreError>;

    /// The paths of the indexed files, sorted.
    fn files(&self) -> Result<Vec<String>, StoreError>;

    /// The node of a file, then its definitions in the order of their lines.
    fn nodes_in(&self, path: &str) -> Result<Vec<Node>, StoreError>;

    /// The calls of this name that could not be resolved, by path and line.
    fn unknown_calls(&self, name: &str) -> Result<Vec<UnknownCall>, StoreError>;

    /// The calls in one file that could not be resolved, by line.
    fn unknown_calls_in(&self, path: &str) -> Result<Vec<UnknownCall>, StoreError>;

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
}

impl UnknownCall {
    pub fn new(
        path: String,
        line: u32,
        name: String,
        caller: NodeKey,
        reason: UnknownReason,
    ) -> Self {
        Self { path, line, name, caller, reason }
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
