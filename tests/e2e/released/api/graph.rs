//! `ctxgraph_core::graph`, as released.

use ctxgraph_core::graph::*;
use serde::Serialize;
use serde::de::DeserializeOwned;
use std::fmt::{Debug, Display};
use std::hash::Hash;
use std::io::Write;

open_structs! {
    Edge {
        source: NodeKey, kind: EdgeKind, target: NodeKey, confidence: Confidence, lines: Vec<u32>,
        embeds: bool
    }
    Node {
        id: String, kind: NodeKind, name: String, qualified_name: String, path: String, line: u32,
        start_line: u32, end_line: u32, language: String, signature: String, summary: String,
        flags: NodeFlags, size: Option<u64>, package: Option<String>
    }
    StoreError { message: String }
    UnknownCall { path: String, line: u32, name: String, caller: NodeKey, reason: UnknownReason }
}

open_enums! {
    Confidence { Exact, Resolved, Guess }
    EdgeKind {
        Calls, Defines, Extends, Implements, Imports, Overrides, Params, References, Returns
    }
    NodeKind { File, Package, Class, Interface, Type, Function, Method, Field, Variable }
    UnknownReason { Receiver, Member, Import }
}

closed_enums! {
    Direction { Outgoing, Incoming }
}

implements! {
    Confidence: Copy, Debug, Display, Ord, Hash, Serialize, DeserializeOwned, Send, Sync;
    Direction: Copy, Debug, Eq, Hash, Send, Sync;
    Edge: Clone, Debug, Ord, Serialize, DeserializeOwned, Send, Sync;
    EdgeKind: Copy, Debug, Display, Ord, Hash, Serialize, DeserializeOwned, Send, Sync;
    Node: Clone, Debug, Eq, Serialize, DeserializeOwned, Send, Sync;
    NodeFlags: Copy, Debug, Default, Eq, Hash, Serialize, DeserializeOwned, Send, Sync,
        std::ops::BitOr;
    NodeKey: Copy, Debug, Ord, Hash, Serialize, DeserializeOwned, Send, Sync;
    NodeKind: Copy, Debug, Display, Ord, Hash, Serialize, DeserializeOwned, Send, Sync;
    StoreError: Clone, std::error::Error, Eq, Send, Sync;
    UnknownCall: Clone, Debug, Ord, Serialize, DeserializeOwned, Send, Sync;
    UnknownReason: Copy, Debug, Ord, Hash, Serialize, DeserializeOwned, Send, Sync;
}

constants! {
    Confidence::ALL: &[Confidence];
    EdgeKind::ALL: &[EdgeKind];
    NodeFlags::IN_TESTS: NodeFlags;
    NodeFlags::TEST: NodeFlags;
    NodeFlags::GENERATED: NodeFlags;
    NodeFlags::CONSTRUCTOR: NodeFlags;
    NodeFlags::ACCESSOR: NodeFlags;
    NodeFlags::CONSTRAINED: NodeFlags;
    NodeKind::ALL: &[NodeKind];
}

functions! {
    fn Confidence::as_str(it: Confidence) -> &'static str;
    fn Edge::new(source: NodeKey, kind: EdgeKind, target: NodeKey, confidence: Confidence) -> Edge;
    fn Edge::far_end(it: &Edge, direction: Direction) -> NodeKey;
    fn EdgeKind::as_str(it: EdgeKind) -> &'static str;
    fn EdgeKind::parse(text: &str) -> Option<EdgeKind>;
    fn EdgeKind::weight(it: EdgeKind) -> f32;
    fn Node::new(id: String, kind: NodeKind, path: String, qualified_name: String) -> Node;
    fn Node::key(it: &Node) -> NodeKey;
    const fn NodeFlags::empty() -> NodeFlags;
    const fn NodeFlags::all() -> NodeFlags;
    const fn NodeFlags::bits(it: &NodeFlags) -> u16;
    const fn NodeFlags::from_bits(bits: u16) -> Option<NodeFlags>;
    const fn NodeFlags::contains(it: &NodeFlags, other: NodeFlags) -> bool;
    fn NodeKey::of(id: &str) -> NodeKey;
    fn NodeKey::of_file(path: &str) -> NodeKey;
    fn NodeKey::of_package(folder: &str) -> NodeKey;
    const fn NodeKey::from_bits(bits: u64) -> NodeKey;
    const fn NodeKey::bits(it: NodeKey) -> u64;
    fn NodeKind::as_str(it: NodeKind) -> &'static str;
    fn NodeKind::parse(text: &str) -> Option<NodeKind>;
    fn NodeKind::id_prefix(it: NodeKind) -> &'static str;
    fn NodeKind::is_callable(it: NodeKind) -> bool;
    fn NodeKind::is_type(it: NodeKind) -> bool;
    fn StoreError::new(message: impl Into<String>) -> StoreError;
    fn UnknownCall::new(
        path: String, line: u32, name: String, caller: NodeKey, reason: UnknownReason
    ) -> UnknownCall;
    fn write_jsonl(nodes: &[Node], edges: &[Edge], out: &mut dyn Write) -> std::io::Result<()>;
}

struct OwnGraph;

impl Graph for OwnGraph {
    fn node(&self, _: NodeKey) -> Result<Option<Node>, StoreError> {
        unreachable!("this is only compiled")
    }
    fn edges(&self, _: NodeKey, _: Direction) -> Result<Vec<Edge>, StoreError> {
        unreachable!("this is only compiled")
    }
    fn named(&self, _: &str) -> Result<Vec<Node>, StoreError> {
        unreachable!("this is only compiled")
    }
    fn files(&self) -> Result<Vec<String>, StoreError> {
        unreachable!("this is only compiled")
    }
    fn nodes_in(&self, _: &str) -> Result<Vec<Node>, StoreError> {
        unreachable!("this is only compiled")
    }
    fn unknown_calls(&self, _: &str) -> Result<Vec<UnknownCall>, StoreError> {
        unreachable!("this is only compiled")
    }
    fn unknown_calls_in(&self, _: &str) -> Result<Vec<UnknownCall>, StoreError> {
        unreachable!("this is only compiled")
    }
    fn each_node(&self, _: &mut dyn FnMut(Node)) -> Result<(), StoreError> {
        unreachable!("this is only compiled")
    }
    fn each_edge(&self, _: &mut dyn FnMut(Edge)) -> Result<(), StoreError> {
        unreachable!("this is only compiled")
    }
}

const _: &dyn Graph = &OwnGraph;
