//! `usedby`: its flags and its text.

use anyhow::Result;
use ctxgraph_core::answer::{UsedBy, User, Users};
use ctxgraph_core::graph::EdgeKind;
use ctxgraph_core::query::Route;

use super::{Page, SYMBOL_HELP, edge_kinds};
use crate::output::{Answer, Text, count};
use crate::parts::{label, write_by_file};
use crate::session::Session;

pub const MAX: usize = 150;

/// List the files that use a file, or every use of a symbol
#[derive(Debug, clap::Args)]
#[command(after_help = SYMBOL_HELP)]
pub struct Args {
    /// A file, a folder or a symbol
    #[arg(value_name = "PATH|SYMBOL")]
    target: String,

    /// Show only this kind of use; `returns` gives what returns a type
    #[arg(long, value_name = "EDGE", value_parser = edge_kinds())]
    kind: Option<EdgeKind>,

    #[command(flatten)]
    page: Page,
}

pub fn run(args: &Args, session: &Session) -> Result<()> {
    let view = session.view()?;
    let question = args.page.question(view, &args.target, MAX, session)?.kind(args.kind);
    session.print(&view.graph.usedby(&question)?)
}

impl Answer for UsedBy {
    fn write(&self, text: &mut Text) {
        self.about.write(text);
        match &self.users {
            Users::OfDefinition { count, uses, unresolved, .. } => {
                text.tally(count, "use");
                write_by_file(uses, text.end(), |text, site| {
                    text.plain(label(&site.source));
                    // A plain use needs no word.
                    let is_named = matches!(site.route, Route::Direct | Route::Twin);
                    if is_named && site.kind != EdgeKind::References {
                        text.plain("   ").dim(site.kind);
                    }
                    text.route(site);
                });
                text.rest_of_page(uses, "users");
                text.open_requests(&self.open_requests, "it");
                text.unresolved(unresolved, self.mentions.as_ref());
            }
            Users::OfFiles { files, .. } => {
                text.plain("used by ")
                    .line(count(files.total + files.hidden.tests + files.hidden.path, "file"));
                files.items.iter().for_each(|user| user.write(text));
                text.rest_of_page(files, "files");
            }
        }
        text.unread(&self.unread);
        text.mentions(self.mentions.as_ref());
    }
}

impl Answer for User {
    fn write(&self, text: &mut Text) {
        text.place(&self.path, self.line).plain("  ");
        match (self.imports, self.uses.is_empty()) {
            (true, true) => text.dim("imports it"),
            (true, false) => text.dim("imports it, uses "),
            (false, true) => text.dim("imports its package"),
            (false, false) => text.dim("uses "),
        };
        text.inline(&self.uses, |text, used| {
            text.plain(&used.name);
            text.doubt(used.confidence);
        });
        if let Some(source) = &self.text {
            text.plain("   ").plain(source);
        }
        text.end();
    }
}
