//! The `export` command.

use anyhow::Result;
use ctxgraph_core::graph::Graph;

use crate::session::Session;

/// Print the whole graph
#[derive(Debug, clap::Args)]
pub struct Args {
    /// The format to write
    #[arg(long, value_enum, default_value = "jsonl")]
    format: Format,
}

#[derive(Clone, Copy, Debug, clap::ValueEnum)]
enum Format {
    Jsonl,
}

pub fn run(args: &Args, session: &Session) -> Result<()> {
    let view = session.view()?;
    let (mut nodes, mut edges) = (Vec::new(), Vec::new());
    view.graph.each_node(&mut |node| nodes.push(node))?;
    view.graph.each_edge(&mut |edge| edges.push(edge))?;
    match args.format {
        Format::Jsonl => anyhow::bail!("`export` is not built yet"),
    }
}
