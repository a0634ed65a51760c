//! `show`: the source of definitions, with line numbers.

use anyhow::{Context, Result};
use ctxgraph_core::graph::NodeKind;
use ctxgraph_core::query::Role;
use serde::Serialize;

use super::{Max, SYMBOL_HELP};
use crate::failure::{self, Unfound};
use crate::output::{Answer, Reader, Text};
use crate::parts::Subject;
use crate::session::{Session, View};

pub const MAX: usize = 400;

/// The characters of a line that are shown for each line that `--max` allows.
const WIDTH_PER_LINE: usize = 2;
const MIN_WIDTH: usize = 500;

/// How the lines of a comment start, in the languages that put it above a definition.
const COMMENT_STARTS: &[&str] = &["//", "/*", "* ", "*/", "# "];

/// Print the source of symbols, with line numbers
///
/// The comment directly above a definition is printed with it. --max bounds the lines of each.
#[derive(Debug, clap::Args)]
#[command(after_help = SYMBOL_HELP)]
pub struct Args {
    /// Symbols or files
    #[arg(value_name = "SYMBOL", required = true)]
    symbols: Vec<String>,

    #[command(flatten)]
    max: Max,
}

#[derive(Debug, Serialize)]
pub struct Sources {
    sources: Vec<Source>,
}

#[derive(Debug, Serialize)]
struct Source {
    #[serde(flatten)]
    subject: Subject,
    /// The line at which `source` starts.
    start_line: usize,
    /// Of the whole source, which `--max` may have cut.
    total_lines: usize,
    source: String,
    #[serde(skip)]
    width: usize,
}

/// One wrong name does not cost the sources of the others.
pub fn run(args: &Args, session: &Session) -> Result<()> {
    let (view, max) = (session.view()?, args.max.or(MAX, session));
    let (mut sources, mut errors) = (Vec::new(), Vec::new());
    for symbol in &args.symbols {
        match source(&view, symbol, max) {
            Ok(source) => sources.push(source),
            Err(error) if error.is::<Unfound>() => errors.push(error),
            Err(error) => return Err(error),
        }
    }
    if !sources.is_empty() {
        session.print(&Sources { sources })?;
    }
    let last = errors.pop();
    for error in &errors {
        failure::report(error);
    }
    last.map_or(Ok(()), Err)
}

pub fn answer(view: &View, symbols: &[String], max: usize) -> Result<Sources> {
    let sources = symbols.iter().map(|symbol| source(view, symbol, max));
    Ok(Sources { sources: sources.collect::<Result<_>>()? })
}

fn source(view: &View, symbol: &str, max: usize) -> Result<Source> {
    let found = view.find_as(symbol, Role::Any)?;
    let node = &found.node;
    if node.kind == NodeKind::Package {
        let message = format!("`{symbol}` is a package; name a file or symbol in it");
        return Err(Unfound { message, alternatives: Vec::new(), total: 0 }.into());
    }
    let text = view.graph.source(&node.path)?.with_context(|| format!("{} is gone", node.path))?;
    let lines: Vec<_> = text.lines().collect();
    let end = if node.kind == NodeKind::File { lines.len() } else { node.end_line as usize };
    let end = end.min(lines.len());
    let start = (node.start_line as usize).saturating_sub(1).min(end);
    let start = start - lines[..start].iter().rev().take_while(|line| is_comment(line)).count();
    Ok(Source {
        start_line: start + 1,
        total_lines: end - start,
        source: lines[start..end].iter().take(max).flat_map(|line| [line, "\n"]).collect(),
        width: max.saturating_mul(WIDTH_PER_LINE).max(MIN_WIDTH),
        subject: Subject::new(found, max),
    })
}

pub fn is_comment(line: &str) -> bool {
    let line = line.trim();
    COMMENT_STARTS.iter().any(|start| line.starts_with(start) || line == start.trim_end())
}

impl Answer for Sources {
    fn write(&self, text: &mut Text) {
        for (index, source) in self.sources.iter().enumerate() {
            if index > 0 {
                text.end();
            }
            source.write(text);
        }
    }
}

impl Source {
    fn write(&self, text: &mut Text) {
        self.subject.write_brief(text);
        let shown = self.source.lines().count();
        let digits = (self.start_line + shown.saturating_sub(1)).to_string().len();
        for (number, line) in (self.start_line..).zip(self.source.lines()) {
            text.number(format_args!("{number:>digits$}"));
            match line.char_indices().nth(self.width) {
                _ if line.is_empty() => &mut *text,
                None => text.plain("  ").plain(line),
                Some((end, _)) => text.plain("  ").plain(&line[..end]).caution(format_args!(
                    " ... {} of {} characters shown",
                    self.width,
                    line.chars().count()
                )),
            };
            text.end();
        }
        text.cut(shown, self.total_lines, "lines");
        if shown < self.total_lines && text.reader() == Reader::Tool {
            text.line("ask for its members one by one, or read the rest from the file");
        }
    }
}
