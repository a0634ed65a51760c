//! `graph`: the complete subgraph around a node, with Kythe VNames for ids.

use rustc_hash::FxHashMap;
use serde::Serialize;

use super::codebase::Codebase;
use super::error::{AnswerError, Result};
use super::find::Finder;
use super::question::Question;
use crate::graph::{Confidence, EdgeKind, Node, NodeKey, NodeKind};
use crate::query::{self, Reach, Role};

#[derive(Debug, Serialize)]
#[non_exhaustive]
pub struct GraphJson {
    pub nodes: Vec<GraphNode>,
    pub edges: Vec<GraphEdge>,
}

#[derive(Debug, Serialize)]
#[non_exhaustive]
pub struct GraphNode {
    pub id: String,
    pub label: String,
    pub kind: NodeKind,
    pub path: String,
    pub package: String,
    pub score: f64,
}

#[derive(Debug, Serialize)]
#[non_exhaustive]
pub struct GraphEdge {
    pub source: String,
    pub target: String,
    pub kind: EdgeKind,
    /// Only an edge that is less sure than `resolved` has it, so that it never passes for more.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub confidence: Option<Confidence>,
}

/// The depth is 1 to 4, and 2 by default.
pub fn graph(codebase: &dyn Codebase, question: &Question) -> Result<GraphJson> {
    let depth = question.depth.unwrap_or(2);
    if !(1..=4).contains(&depth) {
        return Err(AnswerError::Invalid(format!("depth must be 1 to 4, not {depth}")));
    }
    let centre = Finder::new(codebase, question).node(Role::Any)?.node;
    let mut subgraph = query::subgraph(codebase, &centre, Reach::of(question.direction), depth)?;
    let root = codebase.root_path();
    let corpus = root.rsplit(['/', std::path::MAIN_SEPARATOR]).next().unwrap_or_default();
    let mut ids = FxHashMap::default();
    let mut nodes = Vec::with_capacity(subgraph.nodes.len());
    for (node, score) in subgraph.nodes {
        let id = query::vname(corpus, &node);
        ids.insert(node.key(), id.clone());
        let package = package(codebase, &node)?;
        let score = (f64::from(score) * 1e4).round() / 1e4;
        let Node { qualified_name: label, kind, path, .. } = node;
        nodes.push(GraphNode { id, label, kind, path, package, score });
    }
    subgraph.edges.dedup_by_key(|edge| (edge.source, edge.kind, edge.target));
    let edges = subgraph.edges.iter().filter_map(|edge| {
        let (source, target) = (ids.get(&edge.source)?.clone(), ids.get(&edge.target)?.clone());
        let confidence = Some(edge.confidence).filter(|&sure| sure > Confidence::Resolved);
        Some(GraphEdge { source, target, kind: edge.kind, confidence })
    });
    Ok(GraphJson { nodes, edges: edges.collect() })
}

fn package(codebase: &dyn Codebase, node: &Node) -> Result<String> {
    let package = match node.kind {
        NodeKind::File | NodeKind::Package => node.package.clone(),
        _ => codebase.node(NodeKey::of_file(&node.path))?.and_then(|file| file.package),
    };
    Ok(package.unwrap_or_default())
}
