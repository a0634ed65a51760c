//! `context`: its flags and its colours.

use std::fmt::Display;

use anyhow::Result;
use ctxgraph_core::answer::{Context, Ink, Page, Task};

use crate::output::{self, Answer, Text};
use crate::session::Session;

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
    #[arg(long, value_name = "TOKENS", default_value_t = Task::BUDGET as u32)]
    #[arg(value_parser = clap::value_parser!(u32).range(1..))]
    budget: u32,

    /// Spend most of the budget on the source of the best symbols
    #[arg(long)]
    source: bool,
}

pub fn run(args: &Args, session: &Session) -> Result<()> {
    let task = Task::new(args.task.join(" ")).budget(args.budget as usize).with_source(args.source);
    let context = session.view_for_search()?.graph.context(&task)?;
    if context.pack.files.is_empty() && context.pack.left_out > 0 {
        output::note("no result fits in the budget: raise --budget");
    }
    session.print(&context)
}

impl Answer for Context {
    fn write(&self, text: &mut Text) {
        self.write_on(text);
        text.unread(&self.unread);
    }
}

impl Page for Text {
    fn write(&mut self, ink: Ink, text: &dyn Display) {
        match ink {
            Ink::Name => self.name(text),
            Ink::Path => self.path(text),
            Ink::Number => self.number(text),
            Ink::Dim => self.dim(text),
            Ink::Caution => self.caution(text),
            _ => self.plain(text),
        };
    }

    fn end(&mut self) {
        Text::end(self);
    }
}
