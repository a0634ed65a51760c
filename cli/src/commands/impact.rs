//! `impact`: its flags and its text.

mod effects;
mod review;

use anyhow::Result;
use ctxgraph_core::answer::{IMPACT_DEPTH, Impact, Subject};

use super::{Page, SYMBOL_HELP, depths};
use crate::output::{Answer, Text};
use crate::session::Session;
use effects::{write_relations, write_tests, write_users};

pub const MAX: usize = 100;

/// Show what may break if a symbol changes, or because of uncommitted changes
///
/// Lists its implementations, its users by distance, and the tests that reach it at any distance.
#[derive(Debug, clap::Args)]
#[command(after_help = SYMBOL_HELP, group(clap::ArgGroup::new("change").required(true)))]
#[command(
    override_usage = "ctxgraph impact [OPTIONS] <SYMBOL>\n       ctxgraph impact [OPTIONS] --diff [REV]"
)]
pub struct Args {
    /// What is to change; a type or file stands for all that it holds
    #[arg(group = "change")]
    symbol: Option<String>,

    /// Take the changes of the working tree since REV [default: HEAD]; `main...` is since the branch point
    #[arg(long, value_name = "REV", group = "change")]
    diff: Option<Option<String>>,

    /// List users up to this distance
    #[arg(long, value_name = "N", default_value_t = IMPACT_DEPTH, value_parser = depths)]
    depth: u32,

    #[command(flatten)]
    page: Page,
}

pub fn run(args: &Args, session: &Session) -> Result<()> {
    let (view, symbol) = (session.view()?, args.symbol.as_deref().unwrap_or_default());
    let question = args.page.question(view, symbol, MAX, session)?.depth(args.depth);
    match &args.diff {
        None => session.print(&view.graph.impact(&question)?),
        Some(revision) => {
            session.print(&view.graph.impact_of_diff(revision.as_deref(), &question)?)
        }
    }
}

impl Answer for Impact<Subject> {
    fn write(&self, text: &mut Text) {
        self.cause.write(text);
        write_relations(self, text);
        write_users(self, Some(&self.cause), "direct user", text);
        write_tests(self, text);
        text.open_requests(&self.open_requests, "its routes");
        text.unread(&self.unread);
        text.unresolved(&self.unresolved, self.mentions.as_ref()).mentions(self.mentions.as_ref());
    }
}
