//! `callees`: its flags and its text.

use anyhow::Result;
use ctxgraph_core::answer::{Callees, UnresolvedCallee};
use ctxgraph_core::query::Route;

use super::{Max, SYMBOL_HELP, depths};
use crate::output::{Answer, Text, count};
use crate::parts::{label, write_by_file};
use crate::session::Session;

pub const MAX: usize = 150;

/// List the calls that a function, class or file makes
///
/// Calls of code outside the repository are left out. Calls that could not be resolved are listed
/// last.
#[derive(Debug, clap::Args)]
#[command(after_help = SYMBOL_HELP)]
pub struct Args {
    /// What makes the calls
    symbol: String,

    /// Go on to what those call, N steps in all, and from an interface to its implementations
    #[arg(long, value_name = "N", default_value = "1", value_parser = depths)]
    depth: u32,

    #[command(flatten)]
    max: Max,
}

pub fn run(args: &Args, session: &Session) -> Result<()> {
    let view = session.view()?;
    let question = view.question(&args.symbol).depth(args.depth).max(args.max.or(MAX, session));
    session.print(&view.graph.callees(&question)?)
}

impl Answer for Callees {
    fn write(&self, text: &mut Text) {
        let symbol = &self.subject.symbol;
        self.subject.write(text);
        text.plain(count(self.count.sites, "call")).confidence(&self.count);
        write_by_file(&self.calls, text.end(), |text, site| {
            text.reference(&site.target);
            if site.route == Route::Through {
                text.caution(format_args!("   may run for {}", site.source.qualified_name));
            } else if site.source.id != symbol.id {
                text.dim(format_args!("   from {}", label(&site.source)));
            }
        });
        text.rest(&self.calls, "callees");
        if !self.unresolved.is_empty() {
            let calls = count(self.unresolved.total, "other call");
            text.caution(format_args!("{calls} could not be resolved:")).plain(' ');
            text.inline(&self.unresolved, |text, UnresolvedCallee { name, path, line, .. }| {
                text.plain(name).plain(' ');
                if *path == symbol.path {
                    text.number(line)
                } else {
                    text.place(path, *line)
                };
            });
            text.end();
        }
    }
}
