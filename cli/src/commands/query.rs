//! `query`: the files and symbols that best match a text, and their neighbours.

use anyhow::Result;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use ctxgraph_core::graph::{Direction, EdgeKind, Graph, NodeKind};
use ctxgraph_core::rank::{Hit, Request, Via};
use serde::Serialize;

use crate::output::{self, Answer, Reader, Text};
use crate::session::{Session, View};

pub const MAX: usize = 15;

/// Search files and symbols by name or topic
///
/// TEXT may be anything: a name, a few words, a task, a pasted traceback. A symbol of exactly that
/// name comes first. Neighbours of the best matches in the graph are results too.
#[derive(Debug, clap::Args)]
pub struct Args {
    /// What to look for; put `--` before a text that starts with a dash
    #[arg(required = true)]
    text: Vec<String>,

    /// List at most N results; 0 lists all
    #[arg(long, value_name = "N", default_value_t = MAX)]
    max: usize,

    /// Only nodes of this kind; may be repeated
    #[arg(long, value_delimiter = ',', value_parser = kind_parser())]
    kind: Vec<NodeKind>,

    /// Only in the files or folders that GLOB matches, such as 'api/**' or '*_test.go'
    #[arg(long, value_name = "GLOB")]
    path: Option<String>,

    /// Only in this language, as `info` names it
    #[arg(long)]
    language: Option<String>,

    /// How many edges from a match a result may lie; 0 ranks by text alone
    #[arg(long, value_name = "N", default_value_t = 2, value_parser = clap::value_parser!(u32).range(0..=2))]
    depth: u32,
}

#[derive(Serialize)]
pub struct Found {
    results: Vec<Row>,
    total: usize,
}

#[derive(Serialize)]
struct Row {
    id: String,
    name: String,
    qualified_name: String,
    kind: NodeKind,
    path: String,
    line: u32,
    score: f64,
    summary: String,
    /// For a neighbour that does not match the text: `called by Store.save`.
    #[serde(skip_serializing_if = "Option::is_none")]
    via: Option<String>,
}

pub fn run(args: &Args, session: &Session) -> Result<()> {
    let view = session.view()?;
    let mut request = Request::new(args.text.join(" "))
        .max(if args.max == 0 { usize::MAX } else { args.max })
        .kinds(args.kind.iter().copied())
        .depth(args.depth);
    if let Some(glob) = &args.path {
        request = request.path(&from_root(&view, glob))?;
    }
    if let Some(language) = &args.language {
        request = request.language(language);
    }
    let found = answer(&view, &request)?;
    if let Some(language) = args.language.as_ref().filter(|_| found.total == 0) {
        note_unknown_language(&view, language)?;
    }
    session.print(&found)
}

pub fn answer(view: &View, request: &Request) -> Result<Found> {
    let ranking = view.graph.search(request)?;
    let results = ranking.hits.into_iter().map(|hit| row(view, hit)).collect::<Result<_>>()?;
    Ok(Found { results, total: ranking.total })
}

/// Three decimals say all that a score can.
pub fn rounded(score: f32) -> f64 {
    (f64::from(score) * 1000.0).round() / 1000.0
}

fn kind_parser() -> impl TypedValueParser<Value = NodeKind> {
    PossibleValuesParser::new(NodeKind::ALL.iter().map(|kind| kind.as_str()))
        .try_map(|word| NodeKind::parse(&word).ok_or("not a kind of node"))
}

/// A file or folder that exists is taken as a PATH, which may be absolute or start here.
fn from_root(view: &View, glob: &str) -> String {
    let glob = glob.replace('\\', "/");
    let real = std::fs::canonicalize(&glob).ok();
    match real.as_ref().and_then(|real| real.strip_prefix(view.graph.root()).ok()) {
        Some(inside) => format!("./{}", inside.to_string_lossy().replace('\\', "/")),
        None => glob,
    }
}

/// A misspelt language would otherwise look like a search without results.
fn note_unknown_language(view: &View, language: &str) -> Result<()> {
    let known: Vec<String> = view.graph.info()?.languages.into_keys().collect();
    if !known.is_empty() && !known.iter().any(|known| known.eq_ignore_ascii_case(language)) {
        output::note(format_args!("no file is in `{language}`; there are {}", known.join(", ")));
    }
    Ok(())
}

fn row(view: &View, Hit { node, score, via, .. }: Hit) -> Result<Row> {
    let from = via.map(|via| view.graph.node(via.from)).transpose()?.flatten();
    Ok(Row {
        id: node.id,
        name: node.name,
        qualified_name: node.qualified_name,
        kind: node.kind,
        path: node.path,
        line: node.line,
        score: rounded(score),
        summary: node.summary,
        via: via.zip(from).map(|(via, from)| format!("{} {}", relation(via), from.qualified_name)),
    })
}

/// What a neighbour is to the node that led to it.
fn relation(via: Via) -> &'static str {
    match (via.direction, via.kind) {
        (Direction::Incoming, EdgeKind::Params) => "takes",
        (Direction::Incoming, EdgeKind::References) => "uses",
        (Direction::Incoming, kind) => kind.as_str(),
        (_, EdgeKind::Calls) => "called by",
        (_, EdgeKind::Defines) => "defined by",
        (_, EdgeKind::Extends) => "extended by",
        (_, EdgeKind::Implements) => "implemented by",
        (_, EdgeKind::Imports) => "imported by",
        (_, EdgeKind::Overrides) => "overridden by",
        (_, EdgeKind::Params) => "taken by",
        (_, EdgeKind::Returns) => "returned by",
        _ => "used by",
    }
}

impl Answer for Found {
    fn write(&self, text: &mut Text) {
        if self.total == 0 {
            text.line("nothing matches");
        }
        for row in &self.results {
            match row.kind {
                NodeKind::File => text.path(&row.path),
                NodeKind::Package => text.path(&row.path).dim("  package"),
                kind => {
                    text.place(&row.path, row.line).dim(format_args!("  {kind} "));
                    text.name(&row.qualified_name)
                }
            };
            if let Some(via) = &row.via {
                text.plain(format_args!("  ({via})"));
            }
            if !row.summary.is_empty() {
                text.dim("  # ").dim(&row.summary);
            }
            text.end();
        }
        if self.results.len() < self.total {
            let (shown, total) = (self.results.len(), self.total);
            let flag = if text.reader() == Reader::Tool { "max" } else { "--max" };
            text.dim(format_args!("... {shown} of {total} results shown; raise {flag} for more"))
                .end();
        }
    }
}
