//! `usedby`: the files that use a file, or the uses of a definition.

use anyhow::Result;
use ctxgraph_core::graph::{Confidence, Direction, EdgeKind, NodeKind};
use ctxgraph_core::query::{self, Link, Route};
use rustc_hash::FxHashSet;
use serde::Serialize;

use super::deps::About;
use super::{Max, SYMBOL_HELP, edge_kinds};
use crate::output::{Answer, Text, count};
use crate::parts::{List, Site, Tally, Unresolved, label, write_by_file};
use crate::session::{Session, View};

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
    max: Max,
}

#[derive(Debug, Serialize)]
pub struct UsedBy {
    #[serde(flatten)]
    about: About,
    #[serde(flatten)]
    users: Users,
}

#[derive(Debug, Serialize)]
#[serde(untagged)]
enum Users {
    OfDefinition { count: Tally, uses: List<Site>, unresolved: Unresolved },
    OfFiles { files: List<User> },
}

/// A file that imports the subject or uses something in it.
#[derive(Debug, Serialize)]
struct User {
    path: String,
    /// The line of its first import of the subject, or else of its first use.
    line: u32,
    /// It imports the file itself, not only the package that holds it.
    imports: bool,
    uses: List<Used>,
}

#[derive(Debug, Serialize)]
struct Used {
    id: String,
    name: String,
    confidence: Confidence,
}

pub fn run(args: &Args, session: &Session) -> Result<()> {
    session.print(&answer(&session.view()?, &args.target, args.kind, args.max.or(MAX, session))?)
}

pub fn answer(view: &View, target: &str, kind: Option<EdgeKind>, max: usize) -> Result<UsedBy> {
    let (about, nodes) = About::new(view, view.target(target)?, max)?;
    let users = match nodes.as_slice() {
        [node] if !matches!(node.kind, NodeKind::File | NodeKind::Package) => {
            let uses = query::uses(&view.graph, node, kind)?;
            Users::OfDefinition {
                count: Tally::of(&uses.links),
                uses: List::new(uses.links, max),
                unresolved: Unresolved::new(uses.unknown, [node.path.as_str()], max),
            }
        }
        _ => {
            let mut links = query::relations(&view.graph, &nodes, Direction::Incoming, kind, 1)?;
            links.retain(|link| kind.is_some() || link.kind != EdgeKind::Defines);
            let by_file = links.chunk_by(|a, b| a.source.path == b.source.path);
            let mut files: Vec<_> = by_file.map(|links| User::new(links, max)).collect();
            files.sort_by_key(|user| !user.imports && user.uses.is_empty());
            Users::OfFiles { files: List::new(files, max) }
        }
    };
    Ok(UsedBy { about, users })
}

impl User {
    fn new(links: &[Link], max: usize) -> Self {
        let (imports, mut uses): (Vec<_>, Vec<_>) =
            links.iter().partition(|link| link.kind == EdgeKind::Imports);
        uses.sort_by_key(|link| link.confidence == Confidence::Guess);
        let mut seen = FxHashSet::default();
        let uses = uses.iter().filter(|link| seen.insert(&link.target.id)).map(|link| Used {
            id: link.target.id.clone(),
            name: link.target.qualified_name.clone(),
            confidence: link.confidence,
        });
        let first = imports.first().copied().unwrap_or(&links[0]);
        Self {
            path: first.source.path.clone(),
            line: first.lines.first().copied().unwrap_or(first.source.line),
            imports: imports.iter().any(|link| link.route == Route::Direct),
            uses: List::new(uses, (max / 30).max(5)),
        }
    }

    fn write(&self, text: &mut Text) {
        text.place(&self.path, self.line).plain("  ");
        match (self.imports, self.uses.is_empty()) {
            (true, true) => text.dim("imports it"),
            (true, false) => text.dim("imports it, uses "),
            (false, true) => text.dim("imports its package"),
            (false, false) => text.dim("uses "),
        };
        self.uses.write_inline(text, |text, used| {
            text.plain(&used.name);
            if used.confidence == Confidence::Guess {
                text.plain(' ').caution("(guess)");
            }
        });
        text.end();
    }
}

impl Answer for UsedBy {
    fn write(&self, text: &mut Text) {
        self.about.write(text);
        match &self.users {
            Users::OfDefinition { count, uses, unresolved } => {
                count.write(text, "use");
                write_by_file(uses, text.end(), |text, site| {
                    text.plain(label(&site.source));
                    if matches!(site.route, Route::Direct | Route::Twin) {
                        text.plain("   ").dim(site.kind);
                    }
                    site.write_route(text);
                });
                uses.write_cut(text, "users");
                unresolved.write(text);
            }
            Users::OfFiles { files } => {
                text.plain("used by ").line(count(files.total, "file"));
                files.items.iter().for_each(|user| user.write(text));
                files.write_cut(text, "files");
            }
        }
    }
}
