//! The `export` command: the graph, or a part of it, in formats that other tools read.
//!
//! The same graph gives the same bytes.

mod dot;
mod drawing;
mod graphml;
mod mermaid;

use anyhow::Result;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use ctxgraph_core::graph::{Edge, EdgeKind, Graph, Node, NodeKey, write_jsonl};
use ctxgraph_core::query::{Reach, subgraph};
use rustc_hash::FxHashSet;

use crate::output;
use crate::session::{Session, View};
use drawing::Drawing;

/// Print the whole graph, or the part around a symbol
#[derive(Debug, clap::Args)]
pub struct Args {
    /// Print only the graph around this symbol or file
    symbol: Option<String>,

    /// The format to write
    #[arg(long, value_enum, default_value = "jsonl")]
    format: Format,

    /// How many steps to go from the symbol
    #[arg(long, value_name = "1-4", default_value_t = 1, requires = "symbol")]
    #[arg(value_parser = clap::value_parser!(u32).range(1..=4))]
    depth: u32,

    /// Which way to go from the symbol
    #[arg(long, default_value = "both", requires = "symbol")]
    #[arg(value_parser = PossibleValuesParser::new(["deps", "callers", "both"])
        .map(|word| Reach::parse(&word).unwrap_or_default()))]
    direction: Reach,

    /// Keep only edges of these kinds, and the nodes at their ends
    #[arg(long, value_name = "EDGE", value_delimiter = ',')]
    #[arg(value_parser = PossibleValuesParser::new(EdgeKind::ALL.iter().map(|kind| kind.as_str()))
        .try_map(|word| EdgeKind::parse(&word).ok_or("no such kind")))]
    kind: Vec<EdgeKind>,
}

#[derive(Clone, Copy, Debug, clap::ValueEnum)]
enum Format {
    /// One JSON object a line: the nodes, then the edges
    Jsonl,
    /// For Graphviz
    Dot,
    /// For networkx, Gephi and yEd
    Graphml,
    /// A flowchart for Markdown
    Mermaid,
}

pub fn run(args: &Args, session: &Session) -> Result<()> {
    let view = session.view()?;
    let centre = args.symbol.as_deref().map(|symbol| view.find(symbol)).transpose()?;
    let (nodes, edges) = gather(args, &view, centre.as_ref())?;
    let drawing = |nodes, edges| Drawing::new(nodes, edges, centre.as_ref());
    let mut is_drawable = true;
    output::stream(|out| match args.format {
        Format::Jsonl => write_jsonl(&nodes, &edges, out),
        Format::Dot => dot::write(&drawing(nodes, edges), out),
        Format::Graphml => graphml::write(&drawing(nodes, edges), out),
        Format::Mermaid => mermaid::write(&drawing(nodes, edges), out).map(|it| is_drawable = it),
    })?;
    if !is_drawable {
        output::note("this is more than Mermaid draws by default; a SYMBOL or --kind narrows it");
    }
    Ok(())
}

fn gather(args: &Args, view: &View, centre: Option<&Node>) -> Result<(Vec<Node>, Vec<Edge>)> {
    let (mut nodes, mut edges) = (Vec::new(), Vec::new());
    if let Some(centre) = centre {
        let part = subgraph(&view.graph, centre, args.direction, args.depth)?;
        nodes.extend(part.nodes.into_iter().map(|(node, _)| node));
        edges = part.edges;
    } else {
        view.graph.each_node(&mut |node| nodes.push(node))?;
        view.graph.each_edge(&mut |edge| edges.push(edge))?;
    }
    if !args.kind.is_empty() {
        edges.retain(|edge| args.kind.contains(&edge.kind));
        let ends = edges.iter().flat_map(|edge| [edge.source, edge.target]);
        let kept: FxHashSet<NodeKey> = ends.chain(centre.map(Node::key)).collect();
        nodes.retain(|node| kept.contains(&node.key()));
    }
    Ok((nodes, edges))
}
