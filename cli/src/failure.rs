//! How an error is told, and the exit code that it gives.

use std::process::ExitCode;

use crate::output::{self, ClosedPipe, Text};

/// Describes an error: its causes on one line, then whatever helps to mend it.
pub fn explain(error: &anyhow::Error, text: &mut Text) {
    for line in format!("{error:#}").lines() {
        text.line(line);
    }
}

/// Prints an error on stderr and gives its exit code.
pub fn report(error: &anyhow::Error) -> ExitCode {
    if error.is::<ClosedPipe>() {
        return ExitCode::SUCCESS;
    }
    output::report(|text| explain(error, text.error("error:").plain(' ')));
    ExitCode::from(2)
}
