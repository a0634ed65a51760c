//! `show`: its flags and its text.

use anyhow::Result;
use ctxgraph_core::answer::{AnswerError, Source, Sources};

use super::{Max, SYMBOL_HELP};
use crate::failure;
use crate::output::{Answer, Reader, Text};
use crate::session::Session;

pub const MAX: usize = 400;

/// The characters of a line that are shown for each line that `--max` allows.
const WIDTH_PER_LINE: usize = 2;
const MIN_WIDTH: usize = 500;

/// Print the source of symbols, with line numbers
///
/// The comment directly above a definition is printed with it. --max bounds the lines of each.
#[derive(Debug, clap::Args)]
#[command(after_help = SYMBOL_HELP)]
pub struct Args {
    /// Symbols, files, or ranges of lines such as store/mem.go:100-130
    #[arg(value_name = "SYMBOL", required = true)]
    symbols: Vec<String>,

    #[command(flatten)]
    max: Max,
}

pub fn run(args: &Args, session: &Session) -> Result<()> {
    let (view, max) = (session.view()?, args.max.or(MAX, session));
    let questions: Vec<_> = args.symbols.iter().map(|it| view.question(it).max(max)).collect();
    let shown = view.graph.show(&questions)?;
    if !shown.sources.is_empty() {
        session.print(&shown)?;
    }
    let mut errors = shown.unfound.into_iter().map(|it| AnswerError::from(it).into());
    let last = errors.next_back();
    errors.for_each(|error| _ = failure::report(&error));
    last.map_or(Ok(()), Err)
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

impl Answer for Source {
    fn write(&self, text: &mut Text) {
        let symbol = &self.subject.symbol;
        text.dim(symbol.kind).plain(' ').reference(symbol).end().notes(&self.subject);
        let width = self.max.saturating_mul(WIDTH_PER_LINE).max(MIN_WIDTH);
        let shown = self.source.lines().count();
        let digits = (self.start_line + shown.saturating_sub(1)).to_string().len();
        for (number, line) in (self.start_line..).zip(self.source.lines()) {
            text.number(format_args!("{number:>digits$}"));
            match line.char_indices().nth(width) {
                _ if line.is_empty() => &mut *text,
                None => text.plain("  ").plain(line),
                Some((end, _)) => text.plain("  ").plain(&line[..end]).caution(format_args!(
                    " ... {width} of {} characters shown",
                    line.chars().count()
                )),
            };
            text.end();
        }
        text.cut(shown, self.total_lines, "lines");
        if shown < self.total_lines && text.reader() == Reader::Tool {
            let (next, last) = (self.start_line + shown, self.start_line + self.total_lines - 1);
            text.line(format_args!("ask for {}:{next}-{last} to go on", symbol.path));
        }
    }
}
