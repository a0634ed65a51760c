//! `implementations`: its flags and its text.

use anyhow::Result;
use ctxgraph_core::answer::Implementations;
use ctxgraph_core::graph::{Direction, EdgeKind};

use super::{Max, SYMBOL_HELP};
use crate::output::{Answer, Text, count};
use crate::parts::write_relatives;
use crate::session::Session;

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

pub fn run(args: &Args, session: &Session) -> Result<()> {
    let view = session.view()?;
    let question = view.question(&args.symbol).max(args.max.or(MAX, session));
    session.print(&view.graph.implementations(&question)?)
}

impl Answer for Implementations {
    fn write(&self, text: &mut Text) {
        self.subject.write(text);
        text.plain(count(self.implementations.total, "implementation")).confidence(&self.count);
        write_relatives(&self.implementations, Direction::Incoming, text.end());
        let kinds = [EdgeKind::Extends, EdgeKind::Implements, EdgeKind::Overrides];
        let used =
            kinds.iter().filter(|kind| self.implements.items.iter().any(|s| s.kind == **kind));
        let verbs: Vec<_> = used.map(|kind| kind.as_str()).collect();
        if !self.implements.is_empty() {
            text.line(format_args!("it {} {}", verbs.join(" or "), self.implements.total));
            write_relatives(&self.implements, Direction::Outgoing, text);
        }
        text.unread(&self.unread);
    }
}
