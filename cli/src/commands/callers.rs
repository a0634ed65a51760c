//! `callers`: its flags and its text.

use anyhow::Result;
use ctxgraph_core::answer::Callers;
use ctxgraph_core::graph::NodeKind;

use super::{Page, SYMBOL_HELP, depths};
use crate::output::{Answer, Reader, Text, count};
use crate::parts::{label, write_by_file, write_lines};
use crate::session::Session;

pub const MAX: usize = 150;

/// List the calls of a function, method or class, or the requests for a route
///
/// Calls through an interface or base that a method stands in for are included and marked, as are
/// constructions that run a constructor and requests that reach a handler. The answer ends with every other line on which its
/// name stands and may mean it; if "nothing is open", grep would find no further use.
#[derive(Debug, clap::Args)]
#[command(after_help = SYMBOL_HELP)]
pub struct Args {
    /// What is called
    symbol: String,

    /// Go on to the callers of the callers, N steps in all
    #[arg(long, value_name = "N", default_value = "1", value_parser = depths)]
    depth: u32,

    #[command(flatten)]
    page: Page,
}

pub fn run(args: &Args, session: &Session) -> Result<()> {
    let view = session.view()?;
    let question = args.page.question(view, &args.symbol, MAX, session)?.depth(args.depth);
    session.print(&view.graph.callers(&question)?)
}

impl Answer for Callers {
    fn write(&self, text: &mut Text) {
        let symbol = &self.subject.symbol;
        self.subject.write(text);
        if !self.routes.is_empty() {
            text.dim("handles ").inline(&self.routes, |text, route| _ = text.reference(route));
            text.end();
        }
        let is_route = symbol.kind == NodeKind::Route;
        text.tally(&self.count, if is_route { "request" } else { "call" });
        if self.calls.is_empty()
            && self.values.is_empty()
            && !symbol.kind.is_callable()
            && !is_route
        {
            let other = if text.reader() == Reader::Tool { "get_dependencies" } else { "usedby" };
            text.dim(format_args!("; `{other}` lists its other uses"));
        }
        write_by_file(&self.calls, text.end(), |text, site| {
            text.plain(label(&site.source));
            if site.distance > 1 || !symbol.is_definition() {
                text.action(site);
            } else {
                text.route(site);
            }
        });
        text.rest_of_page(&self.calls, "callers");
        if self.values.items.iter().any(|site| !site.texts.is_empty()) {
            write_by_file(&self.values, text.caution("used as a value:").end(), |text, site| {
                text.plain(label(&site.source));
            });
            text.rest(&self.values, "uses as a value");
        } else if self.values.total > 0 {
            text.caution("used as a value:").plain(' ').inline(&self.values, |text, site| {
                write_lines(text.path(&site.path).plain(':'), site, ",", self.values.max);
                text.doubt(site.confidence);
            });
            text.end();
        }
        text.hidden(self.values.hidden, "uses as a value");
        text.unresolved(&self.unresolved, self.mentions.as_ref());
        text.open_requests(&self.open_requests, "it");
        if let (Some(unread @ 1..), None) = (self.unread_files, &self.mentions) {
            let files = count(unread, "file");
            text.caution(format_args!("{files} skipped or partly parsed"));
            text.dim("; see `ctxgraph info --skipped`").end();
        }
        text.unread(&self.unread);
        text.mentions(self.mentions.as_ref());
    }
}
