//! `implementations`: the relatives of a type or method.

use anyhow::Result;
use ctxgraph_core::graph::{Direction, EdgeKind, NodeFlags};
use ctxgraph_core::query::{self, Link, Role, Route};
use serde::Serialize;

use super::{Max, SYMBOL_HELP};
use crate::output::{Answer, Text, count};
use crate::parts::{List, Site, Subject, Tally};
use crate::session::{Session, View};

pub const MAX: usize = 100;

/// List what implements, extends or overrides a type or method, and what it implements
///
/// Both lists go to any depth, and include types that satisfy an interface without declaring it.
#[derive(Debug, clap::Args)]
#[command(after_help = SYMBOL_HELP)]
pub struct Args {
    /// A type or a method
    symbol: String,

    #[command(flatten)]
    max: Max,
}

#[derive(Debug, Serialize)]
pub struct Implementations {
    #[serde(flatten)]
    subject: Subject,
    #[serde(skip)]
    count: Tally,
    implementations: List<Site>,
    implements: List<Site>,
}

pub fn run(args: &Args, session: &Session) -> Result<()> {
    session.print(&answer(&session.view()?, &args.symbol, args.max.or(MAX, session))?)
}

pub fn answer(view: &View, symbol: &str, max: usize) -> Result<Implementations> {
    let found = view.find_as(symbol, Role::Relative)?;
    let mut relatives = query::implementations(&view.graph, &found.node)?;
    relatives.below.sort_by_key(|link| link.source.flags.contains(NodeFlags::IN_TESTS));
    let once = |link: &Link| {
        let mut link = link.clone();
        (link.lines, link.distance) = (Vec::new(), 1);
        link
    };
    Ok(Implementations {
        subject: Subject::new(found, max),
        count: Tally::of(&relatives.below.iter().map(once).collect::<Vec<_>>()),
        implementations: List::new(relatives.below, max),
        implements: List::new(relatives.above, max),
    })
}

impl Answer for Implementations {
    fn write(&self, text: &mut Text) {
        self.subject.write(text);
        self.count
            .write_confidence(text.plain(count(self.implementations.total, "implementation")));
        write_relatives(&self.implementations, Direction::Incoming, text.end());
        let kinds = [EdgeKind::Extends, EdgeKind::Implements, EdgeKind::Overrides];
        let used =
            kinds.iter().filter(|kind| self.implements.items.iter().any(|s| s.kind == **kind));
        let verbs: Vec<_> = used.map(|kind| kind.as_str()).collect();
        if !self.implements.is_empty() {
            text.line(format_args!("it {} {}", verbs.join(" or "), self.implements.total));
            write_relatives(&self.implements, Direction::Outgoing, text);
        }
    }
}

/// A line for each relative, with the one through which it is related if that is not the subject.
pub fn write_relatives(relatives: &List<Site>, direction: Direction, text: &mut Text) {
    for site in &relatives.items {
        let relative = site.far_end(direction);
        text.plain("  ").dim(relative.kind).plain(' ');
        relative.write_reference(text);
        if site.route == Route::Through {
            text.dim("   in a subtype");
        } else if site.distance > 1 {
            let nearer = if direction == Direction::Incoming { &site.target } else { &site.source };
            text.dim(format_args!("   via {}", nearer.qualified_name));
        }
        site.write_guess(text);
        text.end();
    }
    relatives.write_cut(text, "relatives");
}
