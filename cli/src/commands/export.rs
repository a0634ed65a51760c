//! `export`: its flags.

use anyhow::Result;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use ctxgraph_core::export;
use ctxgraph_core::graph::EdgeKind;
use ctxgraph_core::query::Reach;

use crate::output;
use crate::session::Session;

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
    let around = (args.symbol.as_deref()).map(|symbol| {
        view.question(symbol).direction(args.direction.direction()).depth(args.depth)
    });
    let graph = view.graph.export(around.as_ref(), &args.kind)?;
    let format = match args.format {
        Format::Jsonl => export::Format::Jsonl,
        Format::Dot => export::Format::Dot,
        Format::Graphml => export::Format::Graphml,
        Format::Mermaid => export::Format::Mermaid,
    };
    let mut written = export::Written::default();
    output::stream(|out| graph.write(format, out).map(|it| written = it))?;
    if written.exceeds_limits {
        output::note("this is more than Mermaid draws by default; a SYMBOL or --kind narrows it");
    }
    Ok(())
}
