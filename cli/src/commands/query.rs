//! `query`: its flags and its text.

use anyhow::Result;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use ctxgraph_core::answer::SearchResults;
use ctxgraph_core::graph::NodeKind;
use ctxgraph_core::rank::Request;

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

pub fn run(args: &Args, session: &Session) -> Result<()> {
    let view = session.view_for_search()?;
    let mut request = Request::new(args.text.join(" "))
        .max(if args.max == 0 { usize::MAX } else { args.max })
        .kinds(args.kind.iter().copied())
        .depth(args.depth);
    if let Some(glob) = &args.path {
        request = request.path(&view.glob_from_root(glob))?;
    }
    if let Some(language) = &args.language {
        request = request.language(language);
    }
    let found = view.graph.query(&request)?;
    if let Some(language) = args.language.as_ref().filter(|_| found.total == 0) {
        note_unknown_language(view, language)?;
    }
    session.print(&found)
}

fn kind_parser() -> impl TypedValueParser<Value = NodeKind> {
    PossibleValuesParser::new(NodeKind::ALL.iter().map(|kind| kind.as_str()))
        .try_map(|word| NodeKind::parse(&word).ok_or("not a kind of node"))
}

/// A misspelt language would otherwise look like a search without results.
fn note_unknown_language(view: &View, language: &str) -> Result<()> {
    let known: Vec<String> = view.graph.info()?.languages.into_keys().collect();
    if !known.is_empty() && !known.iter().any(|known| known.eq_ignore_ascii_case(language)) {
        output::note(format_args!("no file is in `{language}`; there are {}", known.join(", ")));
    }
    Ok(())
}

impl Answer for SearchResults {
    fn write(&self, text: &mut Text) {
        if self.total == 0 {
            text.line("nothing matches");
            text.unread(&self.unread);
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
        if self.offset > 0 {
            let (shown, offset, total) = (self.results.len(), self.offset, self.total);
            text.dim(format_args!("... {shown} of {total} results shown, after the best {offset}"))
                .end();
        } else if self.results.len() < self.total {
            let (shown, total) = (self.results.len(), self.total);
            let flag = if text.reader() == Reader::Tool { "max" } else { "--max" };
            text.dim(format_args!("... {shown} of {total} results shown; raise {flag} for more"))
                .end();
        }
    }
}
