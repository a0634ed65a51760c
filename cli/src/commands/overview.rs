//! `overview`: its flags and its text.

use anyhow::Result;
use ctxgraph_core::answer::{Listing, Overview, OverviewEntry};

use super::Max;
use crate::output::{Answer, Text, count};
use crate::session::Session;

pub const MAX: usize = 100;

/// Show what a repository is made of, then every file with its summary and top-level symbols
///
/// A tree with more files than --max is folded into folders.
#[derive(Debug, clap::Args)]
pub struct Args {
    /// The folder to list [default: the root]
    #[arg(value_name = "DIR")]
    folder: Option<String>,

    #[command(flatten)]
    max: Max,
}

pub fn run(args: &Args, session: &Session) -> Result<()> {
    let (view, folder) = (session.view()?, args.folder.as_deref().unwrap_or_default());
    session.print(&view.graph.overview(&view.question(folder).max(args.max.or(MAX, session)))?)
}

impl Answer for Overview {
    fn write(&self, text: &mut Text) {
        match self {
            Self::File(symbols) => symbols.write(text),
            Self::Folder(listing) => listing.write(text),
        }
    }
}

impl Answer for Listing {
    fn write(&self, text: &mut Text) {
        if let Some(orientation) = &self.orientation {
            orientation.write(text);
            text.end();
        }
        text.plain(count(self.files, "file"));
        if self.path != "." {
            text.plain(" in ").path(&self.path);
        }
        if self.folded > 0 {
            let folders = count(self.folded, "folder");
            text.plain(", ").caution(format_args!("with {folders} folded"));
            text.dim("; give a folder's path to open it");
        }
        text.end();
        for entry in &self.entries.items {
            let (OverviewEntry::File { path, summary, .. }
            | OverviewEntry::Folder { path, summary, .. }) = entry;
            text.path(path);
            if let OverviewEntry::Folder { files, whole, .. } = entry {
                text.path(if *whole { "/" } else { "/*" }).plain("  ").plain(count(*files, "file"));
            }
            if !summary.is_empty() {
                text.dim("  # ").dim(summary);
            }
            text.end();
            if let OverviewEntry::File { symbols, .. } = entry
                && !symbols.is_empty()
            {
                text.plain("  ").inline(symbols, |text, name| _ = text.plain(name));
                text.end();
            }
        }
        text.rest_for_tools(&self.entries, "entries");
        text.unread(&self.unread);
    }
}
