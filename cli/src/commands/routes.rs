//! `routes`: its flags and its text.

use anyhow::Result;
use ctxgraph_core::answer::{RouteListing, Routes, ServedRoute};

use super::Page;
use crate::output::{Answer, Reader, Text, count};
use crate::parts::write_requests;
use crate::session::Session;

pub const MAX: usize = 200;

/// List the HTTP routes, with their handlers and how often they are requested
///
/// `callers` of a route, or of its handler, lists the requests themselves.
#[derive(Debug, clap::Args)]
pub struct Args {
    /// Only the routes whose name, handler or file holds this text, or that this URL fits
    text: Option<String>,

    /// List the routes that nothing requests; with --no-tests, those that only tests request too
    #[arg(long, conflicts_with = "unmatched")]
    unrequested: bool,

    /// List the requests that reach no route
    #[arg(long)]
    unmatched: bool,

    #[command(flatten)]
    page: Page,
}

pub fn run(args: &Args, session: &Session) -> Result<()> {
    let (view, text) = (session.view()?, args.text.as_deref().unwrap_or_default());
    let listing = match args {
        Args { unrequested: true, .. } => RouteListing::Unrequested,
        Args { unmatched: true, .. } => RouteListing::Unmatched,
        _ => RouteListing::All,
    };
    session.print(&view.graph.routes(&args.page.question(view, text, MAX, session)?, listing)?)
}

impl Answer for Routes {
    fn write(&self, text: &mut Text) {
        if self.listing == RouteListing::Unmatched {
            let verb = if self.unmatched.total == 1 { "reaches" } else { "reach" };
            text.line(format_args!("{} {verb} no route", count(self.unmatched.total, "request")));
            write_requests(&self.unmatched, text);
            text.rest_of_page(&self.unmatched, "requests");
            if self.open.total > 0 {
                text.caution(format_args!(
                    "{} could not be worked out:",
                    count(self.open.total, "request")
                ));
                write_requests(&self.open, text.end());
                text.rest(&self.open, "requests");
            }
        } else {
            let which =
                if self.listing == RouteListing::All { "" } else { " that nothing requests" };
            text.line(format_args!("{}{which}", count(self.routes.total, "route")));
            for file in self.routes.items.chunk_by(|a, b| a.symbol.path == b.symbol.path) {
                text.path(&file[0].symbol.path).end();
                file.iter().for_each(|route| write_route(route, text));
            }
            text.rest_of_page(&self.routes, "routes");
            text.open_requests(&self.open, "one of these");
            if self.unmatched.total > 0 {
                let verb = if self.unmatched.total == 1 { "reaches" } else { "reach" };
                let flag =
                    if text.reader() == Reader::Tool { "list=unmatched" } else { "--unmatched" };
                text.caution(format_args!(
                    "{} {verb} no route",
                    count(self.unmatched.total, "request")
                ));
                text.dim(format_args!("; see {flag}")).end();
            }
        }
        text.unread(&self.unread);
    }
}

fn write_route(route: &ServedRoute, text: &mut Text) {
    text.indent(1).number(route.symbol.line).plain("  ").name(&route.symbol.name);
    for handler in &route.handlers {
        text.plain("   ").plain(&handler.qualified_name);
        if handler.path != route.symbol.path {
            text.plain(' ').place(&handler.path, handler.line);
        }
    }
    if route.requests > 0 {
        text.plain("   ").dim(count(route.requests, "request"));
    }
    if route.test_requests > 0 {
        text.dim(format_args!(", {} in tests", route.test_requests));
    }
    if route.guesses > 0 {
        text.plain("   ").caution(count(route.guesses, "guess"));
    }
    text.end();
}
