//! `path`: its flags and its text.

use anyhow::Result;
use ctxgraph_core::answer::{Chain, LostCall, Paths, Site, Trail};
use ctxgraph_core::graph::{EdgeKind, NodeKind};
use ctxgraph_core::query::Route;

use super::{Max, SYMBOL_HELP};
use crate::output::{Answer, Text, count};
use crate::parts::label;
use crate::session::Session;

pub const MAX: usize = 3;

/// Show the shortest chains of calls from one symbol to another
///
/// They go through interfaces, requests and routes. If there is none, it says where the trail is lost.
#[derive(Debug, clap::Args)]
#[command(after_help = SYMBOL_HELP)]
pub struct Args {
    /// Where the chain starts; a type or file stands for all that it holds
    from: String,

    /// Where it ends
    to: String,

    #[command(flatten)]
    max: Max,
}

pub fn run(args: &Args, session: &Session) -> Result<()> {
    let view = session.view()?;
    let question = view.question(&args.from).max(args.max.or(MAX, session));
    session.print(&view.graph.path(&question, &args.to)?)
}

impl Answer for Paths {
    fn write(&self, text: &mut Text) {
        let (from, to) = (&self.from.qualified_name, &self.to.qualified_name);
        if let Some(trail) = &self.trail {
            text.caution(format_args!("no path from {from} to {to}")).end();
            write_trail(trail, from, to, text);
            return text.unread(&self.unread);
        }
        let steps = count(self.paths.items.first().map_or(0, |it| it.steps.len()), "step");
        text.line(format_args!(
            "{} of {steps} from {from} to {to}",
            count(self.paths.total, "path")
        ));
        for (number, Chain { steps, .. }) in (1..).zip(&self.paths.items) {
            let Some(first) = steps.first() else { continue };
            text.name(format_args!("{number}. ")).reference(&first.source).end();
            steps.iter().for_each(|step| write_step(step, text));
        }
        text.rest(&self.paths, "paths");
    }
}

/// `  calls Mem.Put  store/mem.go:28`, and below it the line that does so.
fn write_step(step: &Site, text: &mut Text) {
    let verb = match (step.route, step.kind) {
        (Route::Through, _) => "may run",
        (Route::Constructor, _) => "runs",
        (_, EdgeKind::Handles) => "is handled by",
        (_, EdgeKind::Defines) => "holds",
        (_, EdgeKind::References) if step.source.kind == NodeKind::Route => "runs",
        (_, EdgeKind::References) => "uses",
        (_, kind) => kind.as_str(),
    };
    text.indent(1).dim(verb).plain(' ').reference(&step.target).doubt(step.confidence).end();
    if let Some(&line) = step.lines.first().filter(|_| step.kind != EdgeKind::Defines) {
        text.indent(3).dim("at ").place(&step.path, line);
        step.texts.iter().for_each(|source| _ = text.plain("   ").plain(source));
        text.end();
    }
}

fn write_trail(trail: &Trail, from: &str, to: &str, text: &mut Text) {
    text.plain(format_args!("{from} reaches {}", count(trail.reached, "definition")));
    if trail.unresolved > 0 {
        text.plain(format_args!(
            ", and {} that could not be resolved",
            count(trail.unresolved, "call")
        ));
    }
    text.end();
    if !trail.lost_at.is_empty() {
        text.caution("the trail may be lost at:").end();
    }
    for LostCall { path, line, text: source, may_call, .. } in &trail.lost_at.items {
        text.indent(1).place(path, *line).plain("   ").plain(source);
        text.dim(format_args!("   may call {}", may_call.qualified_name)).end();
    }
    text.rest(&trail.lost_at, "calls");
    if trail.origins.is_empty() {
        text.line(format_args!("no production code calls {to}"));
    } else {
        text.plain(format_args!("{to} is reached from: ")).inline(
            &trail.origins,
            |text, origin| {
                text.plain(label(origin)).plain(' ').place(&origin.path, origin.line);
            },
        );
        text.end();
    }
    if trail.reversed {
        text.line(format_args!("there is a path the other way, from {to} to {from}"));
    }
}
