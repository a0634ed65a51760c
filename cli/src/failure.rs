//! How an error is told, and the exit code that it gives: 1 for [`Unfound`], 2 for any other.

use std::process::ExitCode;

use ctxgraph_core::answer::{Alternative, AnswerError, Unfound};
use ctxgraph_core::graph::NodeKind;

use crate::output::{self, ClosedPipe, Reader, Text};

/// Describes an error: its causes on one line, then whatever helps to mend it.
fn explain(error: &anyhow::Error, text: &mut Text) {
    let Some(unfound) = unfound(error) else {
        for line in format!("{error:#}").lines() {
            text.line(line);
        }
        return;
    };
    text.line(unfound);
    for Alternative { spelling, kind, line, generated, .. } in &unfound.alternatives {
        text.plain("  ").name(spelling).plain("  ").dim(kind);
        if !matches!(kind, NodeKind::File | NodeKind::Package) {
            text.dim(format_args!(", line {line}"));
        }
        text.dim(if *generated { ", generated" } else { "" }).end();
    }
    let (shown, total) = (unfound.alternatives.len(), unfound.total);
    if shown < total {
        let hint = "put a type, a module or `FOLDER::` in front to narrow them";
        text.caution(format_args!("... {shown} of {total} shown; {hint}")).end();
    }
    text.unread(&unfound.unread);
}

/// Prints an error on stderr and gives its exit code.
pub fn report(error: &anyhow::Error) -> ExitCode {
    if error.is::<ClosedPipe>() {
        return ExitCode::SUCCESS;
    }
    output::report(|text| explain(error, text.error("error:").plain(' ')));
    ExitCode::from(if is_unfound(error) { 1 } else { 2 })
}

/// An error as a model is told it.
pub fn explained(error: &anyhow::Error) -> String {
    let mut text = Text::new(Reader::Tool);
    explain(error, &mut text);
    text.into_string()
}

pub fn is_unfound(error: &anyhow::Error) -> bool {
    unfound(error).is_some()
}

fn unfound(error: &anyhow::Error) -> Option<&Unfound> {
    match error.downcast_ref()? {
        AnswerError::Unfound(unfound) => Some(unfound),
        _ => None,
    }
}
