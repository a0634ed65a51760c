//! How an error is told, and the exit code that it gives: 1 for [`Unfound`], 2 for any other.

use std::fmt;
use std::process::ExitCode;

use ctxgraph_core::graph::{Node, NodeKind};

use crate::output::{self, ClosedPipe, Text};

/// A PATH or SYMBOL argument names nothing, or more than one thing.
#[derive(Debug)]
pub struct Unfound {
    pub message: String,
    pub alternatives: Vec<Alternative>,
    /// Of the alternatives, those that are left out included.
    pub total: usize,
}

/// What the user may have meant, in a form that can be pasted back.
#[derive(Debug)]
pub struct Alternative {
    spelling: String,
    kind: NodeKind,
    line: u32,
}

impl Alternative {
    pub fn new(spelling: String, node: &Node) -> Self {
        Self { spelling, kind: node.kind, line: node.line }
    }
}

impl fmt::Display for Unfound {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)
    }
}

impl std::error::Error for Unfound {}

/// Describes an error: its causes on one line, then whatever helps to mend it.
pub fn explain(error: &anyhow::Error, text: &mut Text) {
    let Some(unfound) = error.downcast_ref::<Unfound>() else {
        for line in format!("{error:#}").lines() {
            text.line(line);
        }
        return;
    };
    text.line(unfound);
    for Alternative { spelling, kind, line } in &unfound.alternatives {
        text.plain("  ").name(spelling).plain("  ").dim(kind);
        if !matches!(kind, NodeKind::File | NodeKind::Package) {
            text.dim(format_args!(", line {line}"));
        }
        text.end();
    }
    let (shown, total) = (unfound.alternatives.len(), unfound.total);
    if shown < total {
        let hint = "put a type, a module or `FOLDER::` in front to narrow them";
        text.caution(format_args!("... {shown} of {total} shown; {hint}")).end();
    }
}

/// Prints an error on stderr and gives its exit code.
pub fn report(error: &anyhow::Error) -> ExitCode {
    if error.is::<ClosedPipe>() {
        return ExitCode::SUCCESS;
    }
    output::report(|text| explain(error, text.error("error:").plain(' ')));
    ExitCode::from(if error.is::<Unfound>() { 1 } else { 2 })
}
