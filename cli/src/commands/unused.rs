//! `unused`: its flags and its text.

use anyhow::Result;
use ctxgraph_core::answer::Unused;

use super::Max;
use crate::output::{Answer, Text, count};
use crate::session::Session;

const MAX: usize = 100;

/// List the definitions that nothing uses, and that no open mention names
///
/// Entry points, handlers, overrides, public API and what a library may call are set aside. A use in
/// a test counts as a use.
#[derive(Debug, clap::Args)]
pub struct Args {
    /// Only those in this file or folder
    path: Option<String>,

    /// List public API too, as if there were no code outside the repository
    #[arg(long)]
    public: bool,

    #[command(flatten)]
    max: Max,
}

pub fn run(args: &Args, session: &Session) -> Result<()> {
    let (view, path) = (session.view()?, args.path.as_deref().unwrap_or_default());
    let question = view.question(path).max(args.max.or(MAX, session));
    session.print(&view.graph.unused(&question, args.public)?)
}

impl Answer for Unused {
    fn write(&self, text: &mut Text) {
        text.name(count(self.unused.total, "unused definition")).end();
        for file in self.unused.items.chunk_by(|a, b| a.path == b.path) {
            text.path(&file[0].path).end();
            for symbol in file {
                text.indent(1).number(symbol.line).plain("  ").dim(symbol.kind).plain(' ');
                text.line(&symbol.qualified_name);
            }
        }
        text.rest(&self.unused, "definitions");
        if !self.unimported.is_empty() {
            let files = count(self.unimported.total, "file");
            text.caution(format_args!("No production code imports {files}; a tool may load them:"));
            text.end().indent(1).inline(&self.unimported, |text, path| _ = text.path(path));
            text.end();
        }
        let reasons = [
            (self.set_aside.called_unseen, "that a library, a base or the language may call"),
            (self.set_aside.public, "that outside code may import (--public lists them)"),
            (self.set_aside.mentioned, "with an open mention"),
        ];
        for (number, reason) in reasons.into_iter().filter(|reason| reason.0 > 0) {
            text.dim(format_args!("set aside: {number} {reason}")).end();
        }
        if self.unsearched > 0 {
            let files = count(self.unsearched, "file");
            text.caution(format_args!("{files} could not be searched; `usedby` names them")).end();
        }
        text.unread(&self.unread);
    }
}
