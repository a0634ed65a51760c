//! `callers`: the call sites of a definition, and what might be further ones.

use anyhow::Result;
use ctxgraph_core::query::{self, Role};
use serde::Serialize;

use super::{Max, SYMBOL_HELP, depths};
use crate::output::{Answer, Reader, Text, count};
use crate::parts::{List, Site, Subject, Tally, Unresolved, label, write_by_file, write_lines};
use crate::session::{Session, View};

pub const MAX: usize = 150;

/// List the calls of a function, method or class
///
/// Calls through an interface or base that a method stands in for are included and marked, as are
/// constructions that run a constructor. Calls of the same name that could not be resolved are
/// listed last.
#[derive(Debug, clap::Args)]
#[command(after_help = SYMBOL_HELP)]
pub struct Args {
    /// What is called
    symbol: String,

    /// Go on to the callers of the callers, N steps in all
    #[arg(long, value_name = "N", default_value = "1", value_parser = depths)]
    depth: u32,

    #[command(flatten)]
    max: Max,
}

#[derive(Debug, Serialize)]
pub struct Callers {
    #[serde(flatten)]
    subject: Subject,
    count: Tally,
    calls: List<Site>,
    values: List<Site>,
    unresolved: Unresolved,
    /// Of the files that were skipped or only partly parsed. Counted when no call is found.
    #[serde(skip_serializing_if = "Option::is_none")]
    unread_files: Option<usize>,
}

pub fn run(args: &Args, session: &Session) -> Result<()> {
    session.print(&answer(&session.view()?, &args.symbol, args.depth, args.max.or(MAX, session))?)
}

pub fn answer(view: &View, symbol: &str, depth: u32, max: usize) -> Result<Callers> {
    let found = view.find_as(symbol, Role::Callee)?;
    let callers = query::callers(&view.graph, &found.node, depth)?;
    let unread = || anyhow::Ok(view.graph.skipped()?.len() + view.graph.damaged()?.len());
    Ok(Callers {
        unread_files: callers.calls.is_empty().then(unread).transpose()?,
        unresolved: Unresolved::new(callers.unknown, [found.node.path.as_str()], max),
        subject: Subject::new(found, max).with_twins(callers.twins),
        count: Tally::of(&callers.calls),
        calls: List::new(callers.calls, max),
        values: List::aside(callers.values, max),
    })
}

impl Answer for Callers {
    fn write(&self, text: &mut Text) {
        let symbol = &self.subject.symbol;
        self.subject.write(text);
        self.count.write(text, "call");
        if self.calls.is_empty() && self.values.is_empty() && !symbol.kind.is_callable() {
            let other = if text.reader() == Reader::Tool { "get_dependencies" } else { "usedby" };
            text.dim(format_args!("; `{other}` lists its other uses"));
        }
        write_by_file(&self.calls, text.end(), |text, site| {
            text.plain(label(&site.source));
            if site.distance > 1 || !symbol.is_definition() {
                site.write_action(text);
            } else {
                site.write_route(text);
            }
        });
        self.calls.write_cut(text, "callers");
        if !self.values.is_empty() {
            self.values.write_inline(text.caution("used as a value:").plain(' '), |text, site| {
                write_lines(text.path(&site.path).plain(':'), site, ",", self.values.max);
                site.write_guess(text);
            });
            text.end();
        }
        self.unresolved.write(text);
        if let Some(unread @ 1..) = self.unread_files {
            let files = count(unread, "file");
            text.caution(format_args!("{files} skipped or partly parsed"));
            text.dim("; see `ctxgraph info --skipped`").end();
        }
    }
}
