//! `symbols`: the definitions of a file, or of the files below a folder.

use anyhow::Result;
use ctxgraph_core::graph::Graph;
use ctxgraph_core::query::Place;
use serde::Serialize;

use super::Max;
use crate::output::{Answer, Text};
use crate::parts::{List, Symbol, nesting};
use crate::session::{Session, View};

pub const MAX: usize = 300;

/// List the definitions of a file, with lines, signatures and summaries
#[derive(Debug, clap::Args)]
pub struct Args {
    /// A file, or a folder for all the files below it
    path: String,

    #[command(flatten)]
    max: Max,
}

#[derive(Debug, Serialize)]
pub struct Symbols {
    path: String,
    /// Of the file.
    summary: String,
    symbols: List<Entry>,
    /// The first and last line of each region of the file that could not be parsed.
    damaged: Vec<(u32, u32)>,
}

#[derive(Debug, Serialize)]
struct Entry {
    #[serde(flatten)]
    symbol: Symbol,
    depth: usize,
}

pub fn run(args: &Args, session: &Session) -> Result<()> {
    session.print(&answer(&session.view()?, &args.path, args.max.or(MAX, session))?)
}

pub fn answer(view: &View, path: &str, max: usize) -> Result<Symbols> {
    of_place(view, view.place(path)?, max)
}

pub fn of_place(view: &View, place: Place, max: usize) -> Result<Symbols> {
    let (files, path) = match place {
        Place::File(path) => (vec![path.clone()], path),
        Place::Folder(path) => {
            (view.files_below(&path)?, if path.is_empty() { ".".into() } else { path })
        }
    };
    let mut summary = String::new();
    let mut entries = Vec::new();
    for file in &files {
        let mut nodes = view.graph.nodes_in(file)?;
        let definitions = nodes.split_off(nodes.len().min(1));
        if let Some(node) = nodes.pop().filter(|_| *file == path) {
            summary = node.summary;
        }
        let depths = nesting(&definitions);
        let entry = |(node, depth)| Entry { symbol: Symbol::from(node), depth };
        entries.extend(definitions.into_iter().zip(depths).map(entry));
    }
    let damage = view.graph.damaged()?.into_iter().filter(|damaged| damaged.path == path);
    let damaged = damage.flat_map(|file| file.regions).map(|r| (r.line, r.end_line)).collect();
    Ok(Symbols { path, summary, symbols: List::new(entries, max), damaged })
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
            for Entry { symbol, depth } in file {
                text.indent(depth + 1).number(symbol.line);
                if symbol.end_line > symbol.line {
                    text.plain('-').number(symbol.end_line);
                }
                symbol.write_declaration(text.plain("  "));
                symbol.write_summary(text).end();
            }
        }
        self.symbols.write_cut(text, "definitions");
        if !self.damaged.is_empty() {
            let regions = List::<(u32, u32)>::aside(self.damaged.iter().copied(), self.symbols.max);
            regions.write_inline(text.caution("could not parse lines "), |text, (first, last)| {
                text.number(first).plain('-').number(last);
            });
            text.end();
        }
    }
}
