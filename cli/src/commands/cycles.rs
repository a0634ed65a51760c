//! `cycles`: its flags and its text.

use anyhow::Result;
use ctxgraph_core::answer::{CycleImport, Cycles, ImportTime};

use super::Max;
use crate::output::{Answer, Text, count};
use crate::session::Session;

const MAX: usize = 20;

/// List import cycles, smallest first, with the line of each import
#[derive(Debug, clap::Args)]
pub struct Args {
    /// Only the cycles that pass through this file or folder
    path: Option<String>,

    /// Count the imports too that are only for types, or lie inside functions
    #[arg(long)]
    all: bool,

    #[command(flatten)]
    max: Max,
}

pub fn run(args: &Args, session: &Session) -> Result<()> {
    let (view, path) = (session.view()?, args.path.as_deref().unwrap_or_default());
    let question = view.question(path).max(args.max.or(MAX, session));
    session.print(&view.graph.cycles(&question, args.all)?)
}

impl Answer for Cycles {
    fn write(&self, text: &mut Text) {
        text.name(count(self.cycles.total, "import cycle"));
        if self.modules > 0 {
            text.plain(" through ").plain(count(self.modules, "module"));
        }
        text.end();
        for cycle in &self.cycles.items {
            text.line(count(cycle.imports.len(), "module"));
            for CycleImport { path, line, text: source, when, .. } in &cycle.imports {
                text.indent(1).place(path, *line).plain("   ").plain(source);
                match when {
                    ImportTime::Later => text.dim("   (runs later)"),
                    ImportTime::Never => text.dim("   (types only)"),
                    _ => text,
                }
                .end();
            }
        }
        text.rest(&self.cycles, "cycles");
        if self.modules_left_out > 0 {
            let more = count(self.modules_left_out, "more module");
            text.dim(format_args!(
                "... --all adds {more}, by imports of types or inside functions"
            ))
            .end();
        }
        text.unread(&self.unread);
    }
}
