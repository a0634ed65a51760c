//! `graph`: the complete subgraph around a node, as JSON with Kythe VNames for ids.

use anyhow::{Result, ensure};
use clap::builder::{PossibleValuesParser, TypedValueParser};
use ctxgraph_core::graph::{Confidence, EdgeKind, Graph, Node, NodeKey, NodeKind};
use ctxgraph_core::query::{self, Reach};
use rustc_hash::FxHashMap;
use serde::Serialize;

use super::SYMBOL_HELP;
use crate::output;
use crate::session::{Session, View};

const DEPTHS: std::ops::RangeInclusive<i64> = 1..=4;

/// Print the subgraph around a symbol or file as JSON
///
/// The subgraph is complete, never trimmed. A class or file at the centre brings its members.
#[derive(Debug, clap::Args)]
#[command(after_help = SYMBOL_HELP)]
pub struct Args {
    /// The symbol or file at the centre
    query: String,

    /// Follow what it uses, what uses it, or both
    #[arg(long, default_value = "both", value_parser = reaches())]
    direction: Reach,

    /// The number of steps from the centre, 1 to 4
    #[arg(long, value_name = "N", default_value = "2")]
    #[arg(value_parser = clap::value_parser!(u32).range(DEPTHS))]
    depth: u32,
}

#[derive(Debug, Serialize)]
pub struct GraphJson {
    nodes: Vec<NodeJson>,
    edges: Vec<EdgeJson>,
}

#[derive(Debug, Serialize)]
struct NodeJson {
    id: String,
    label: String,
    kind: NodeKind,
    path: String,
    package: String,
    score: f64,
}

#[derive(Debug, Serialize)]
struct EdgeJson {
    source: String,
    target: String,
    kind: EdgeKind,
    /// Only a guess has it, because a guess must never pass for more.
    #[serde(skip_serializing_if = "Option::is_none")]
    confidence: Option<Confidence>,
}

pub fn run(args: &Args, session: &Session) -> Result<()> {
    output::print_json(&answer(&session.view()?, &args.query, args.direction, args.depth)?)
}

pub fn answer(view: &View, centre: &str, direction: Reach, depth: u32) -> Result<GraphJson> {
    ensure!(DEPTHS.contains(&depth.into()), "depth must be 1 to 4, not {depth}");
    let mut subgraph = query::subgraph(&view.graph, &view.find(centre)?, direction, depth)?;
    let corpus = view.graph.root().file_name().unwrap_or_default().to_string_lossy();
    let mut ids = FxHashMap::default();
    let mut nodes = Vec::with_capacity(subgraph.nodes.len());
    for (node, score) in subgraph.nodes {
        let id = query::vname(&corpus, &node);
        ids.insert(node.key(), id.clone());
        let package = package(view, &node)?;
        let score = (f64::from(score) * 1e4).round() / 1e4;
        let Node { qualified_name: label, kind, path, .. } = node;
        nodes.push(NodeJson { id, label, kind, path, package, score });
    }
    subgraph.edges.dedup_by_key(|edge| (edge.source, edge.kind, edge.target));
    let edges = subgraph.edges.iter().filter_map(|edge| {
        let (source, target) = (ids.get(&edge.source)?.clone(), ids.get(&edge.target)?.clone());
        let confidence = Some(edge.confidence).filter(|&sure| sure == Confidence::Guess);
        Some(EdgeJson { source, target, kind: edge.kind, confidence })
    });
    Ok(GraphJson { nodes, edges: edges.collect() })
}

fn package(view: &View, node: &Node) -> Result<String> {
    let package = match node.kind {
        NodeKind::File | NodeKind::Package => node.package.clone(),
        _ => view.graph.node(NodeKey::of_file(&node.path))?.and_then(|file| file.package),
    };
    Ok(package.unwrap_or_default())
}

fn reaches() -> impl TypedValueParser<Value = Reach> {
    PossibleValuesParser::new(["deps", "callers", "both"])
        .try_map(|name| Reach::parse(&name).ok_or("not a direction"))
}
