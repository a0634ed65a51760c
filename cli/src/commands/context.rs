//! `context`: what a task needs to be read, within a token budget.
//!
//! Each piece is priced by writing it with the function that later prints it, so the price and the
//! text cannot drift apart.

use anyhow::Result;
use ctxgraph_core::context::{self, Entry, Layout, Link, Pack, Sources, estimate_tokens};
use ctxgraph_core::graph::{Confidence, Node};
use ctxgraph_core::rank::Request;
use serde::{Serialize, Serializer};
use serde_json::{Value, json};

use super::query::rounded;
use crate::output::{self, Answer, Reader, Text};
use crate::parts::Symbol;
use crate::session::{Session, View};

pub const BUDGET: usize = 2000;

/// Gather the files and symbols that a task needs, within a token budget
///
/// Prints their signatures and summaries, and the edges between them. The budget bounds the text;
/// --json gives the same selection.
#[derive(Debug, clap::Args)]
pub struct Args {
    /// The task, in any words
    #[arg(required = true)]
    task: Vec<String>,

    /// Print at most this many tokens
    #[arg(long, value_name = "TOKENS", default_value_t = BUDGET as u32)]
    #[arg(value_parser = clap::value_parser!(u32).range(1..))]
    budget: u32,

    /// Spend most of the budget on the source of the best symbols
    #[arg(long)]
    source: bool,
}

pub struct Context {
    pack: Pack,
    budget: usize,
}

pub fn run(args: &Args, session: &Session) -> Result<()> {
    let context =
        answer(&session.view()?, &args.task.join(" "), args.budget as usize, args.source)?;
    if context.pack.files.is_empty() && context.pack.left_out > 0 {
        output::note("no result fits in the budget: raise --budget");
    }
    session.print(&context)
}

pub fn answer(view: &View, task: &str, budget: usize, with_source: bool) -> Result<Context> {
    /// No entry is cheaper, so more results than the budget divided by this cannot all fit.
    const LEAST_COST: usize = 8;

    let hits = view.graph.search(&Request::new(task).max((budget / LEAST_COST).max(200)))?.hits;
    let room = budget.saturating_sub(cost(|text| write_left_out(text, hits.len())));
    let sources: Sources = &|path| view.graph.source(path).ok().flatten();
    let pack = context::pack(&view.graph, &hits, room, &Prices, with_source.then_some(sources))?;
    Ok(Context { pack, budget })
}

impl Answer for Context {
    fn write(&self, text: &mut Text) {
        for file in &self.pack.files {
            write_file(text, &file.file.node);
            write_details(text, &file.file);
            for symbol in &file.symbols {
                write_symbol(text, &symbol.node);
                write_details(text, symbol);
            }
        }
        let ending = |text: &mut Text| match self.pack.left_out {
            0 if self.pack.files.is_empty() => drop(text.line("nothing matches")),
            0 => {}
            more => write_left_out(text, more),
        };
        if cost(ending) <= self.budget {
            ending(text);
        }
    }
}

fn write_file(text: &mut Text, file: &Node) {
    write_summary(text.path(&file.path), file);
}

fn write_symbol(text: &mut Text, node: &Node) {
    text.plain("  ").number(node.start_line);
    if node.end_line > node.start_line {
        text.number(format_args!("-{}", node.end_line));
    }
    Symbol::from(node.clone()).write_declaration(text.plain(' '));
    write_summary(text, node);
}

fn write_summary(text: &mut Text, node: &Node) {
    if !node.summary.is_empty() {
        text.dim("  # ").dim(&node.summary);
    }
    text.end();
}

fn write_details(text: &mut Text, entry: &Entry) {
    for links in entry.links.chunk_by(|a, b| a.kind == b.kind) {
        links.iter().enumerate().for_each(|(at, link)| write_link(text, link, at == 0));
        text.end();
    }
    if let Some(source) = &entry.source {
        source.lines.iter().for_each(|line| write_source_line(text, line));
        if source.lines_left_out > 0 {
            write_source_cut(text, source.lines_left_out);
        }
    }
}

fn write_link(text: &mut Text, link: &Link, opens: bool) {
    if opens {
        text.dim(format_args!("    {}", link.kind));
    } else {
        text.plain(',');
    }
    text.plain(' ').plain(&link.name);
    if link.confidence == Confidence::Guess {
        text.caution(" (guess)");
    }
}

fn write_source_line(text: &mut Text, line: &str) {
    text.dim('|').line(line);
}

fn write_source_cut(text: &mut Text, lines: usize) {
    text.caution(format_args!("... {} more", output::count(lines, "line"))).end();
}

fn write_left_out(text: &mut Text, results: usize) {
    text.caution(format_args!("... {results} lesser results did not fit the budget")).end();
}

fn cost(write: impl FnOnce(&mut Text)) -> usize {
    let mut text = Text::new(Reader::Plain);
    write(&mut text);
    estimate_tokens(text.as_str())
}

struct Prices;

impl Layout for Prices {
    fn file(&self, file: &Node) -> usize {
        cost(|text| write_file(text, file))
    }

    fn symbol(&self, symbol: &Node) -> usize {
        cost(|text| write_symbol(text, symbol))
    }

    fn edge(&self, link: &Link, opens: bool) -> usize {
        cost(|text| write_link(text, link, opens)) + usize::from(opens)
    }

    fn source_line(&self, line: &str) -> usize {
        cost(|text| write_source_line(text, line))
    }

    fn source_cut(&self) -> usize {
        cost(|text| write_source_cut(text, 999_999))
    }
}

impl Serialize for Context {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let (mut files, mut edges) = (Vec::new(), Vec::new());
        for file in &self.pack.files {
            let Entry { node, score, .. } = &file.file;
            files.push(json!({
                "id": node.id,
                "path": node.path,
                "score": rounded(*score),
                "summary": node.summary,
                "symbols": file.symbols.iter().map(symbol_json).collect::<Value>(),
            }));
            for entry in std::iter::once(&file.file).chain(&file.symbols) {
                edges.extend(entry.links.iter().map(|link| edge_json(&entry.node, link)));
            }
        }
        let whole = json!({
            "budget": self.budget,
            "tokens": cost(|text| self.write(text)),
            "files": files,
            "edges": edges,
            "left_out": self.pack.left_out,
        });
        whole.serialize(serializer)
    }
}

fn symbol_json(Entry { node, score, source, .. }: &Entry) -> Value {
    let mut symbol = json!({
        "id": node.id,
        "name": node.name,
        "kind": node.kind,
        "line": node.line,
        "start_line": node.start_line,
        "end_line": node.end_line,
        "score": rounded(*score),
        "signature": node.signature,
        "summary": node.summary,
    });
    if let Some(source) = source {
        symbol["source"] = source.lines.join("\n").into();
        symbol["source_lines_left_out"] = source.lines_left_out.into();
    }
    symbol
}

fn edge_json(source: &Node, Link { target, kind, confidence, .. }: &Link) -> Value {
    json!({"source": source.id, "target": target, "kind": kind, "confidence": confidence})
}
