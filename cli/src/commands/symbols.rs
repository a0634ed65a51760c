//! `symbols`: its flags and its text.

use anyhow::Result;
use ctxgraph_core::answer::{List, NestedSymbol, Symbols};

use super::Max;
use crate::output::{Answer, Text};
use crate::session::Session;

pub const MAX: usize = 300;

/// List the definitions of a file, with lines, signatures and summaries
#[derive(Debug, clap::Args)]
pub struct Args {
    /// A file, or a folder for all the files below it
    path: String,

    #[command(flatten)]
    max: Max,
}

pub fn run(args: &Args, session: &Session) -> Result<()> {
    let view = session.view()?;
    session.print(&view.graph.symbols(&view.question(&args.path).max(args.max.or(MAX, session)))?)
}

impl Answer for Symbols {
    fn write(&self, text: &mut Text) {
        text.path(&self.path);
        if !self.summary.is_empty() {
            text.dim("  # ").dim(&self.summary);
        }
        text.end();
        if self.symbols.is_empty() {
            text.line("no definitions");
        }
        for file in self.symbols.items.chunk_by(|a, b| a.symbol.path == b.symbol.path) {
            if file[0].symbol.path != self.path {
                text.path(&file[0].symbol.path).end();
            }
            for NestedSymbol { symbol, depth, .. } in file {
                text.indent(depth + 1).number(symbol.line);
                if symbol.end_line > symbol.line {
                    text.plain('-').number(symbol.end_line);
                }
                text.plain("  ").declaration(symbol);
                text.summary(&symbol.summary).end();
            }
        }
        text.rest_for_tools(&self.symbols, "definitions");
        if !self.damaged.is_empty() {
            let regions = List::<(u32, u32)>::aside(self.damaged.iter().copied(), self.symbols.max);
            text.caution("could not parse lines ").inline(&regions, |text, (first, last)| {
                text.number(first).plain('-').number(last);
            });
            text.end();
        }
    }
}
