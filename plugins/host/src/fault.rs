//! The ways in which one call of a plugin goes wrong. Each reads on from "plugin `x`".

use ctxgraph_core::facts::InvalidFacts;
use wasmtime::Trap;

use crate::limits::{MEMORY, MIB};

/// How much of a plugin's own message is shown, in bytes.
const MAX_MESSAGE: usize = 400;

#[derive(Clone, Debug, thiserror::Error)]
pub(crate) enum Fault {
    #[error("ran out of fuel, as an endless loop would")]
    Fuel,
    #[error("needed more than {} MiB of memory", MEMORY / MIB)]
    Memory,
    #[error("overflowed its stack, as endless recursion would")]
    Stack,
    #[error("crashed: {0}")]
    Crash(String),
    #[error("returned a result that is too large for its input")]
    Oversized,
    #[error("returned invalid facts: {0}")]
    Facts(#[from] InvalidFacts),
    #[error("gave {answers} answers to {questions} questions")]
    Miscount { questions: usize, answers: usize },
    #[error("asked about the repository outside `locate` and `packages`")]
    Untimely,
}

impl From<wasmtime::Error> for Fault {
    fn from(error: wasmtime::Error) -> Self {
        if let Some(fault) = error.downcast_ref::<Self>() {
            return fault.clone();
        }
        let cause = error.root_cause().to_string();
        match error.downcast_ref::<Trap>() {
            Some(Trap::OutOfFuel) => Self::Fuel,
            Some(Trap::StackOverflow) => Self::Stack,
            // wasmtime does not export the type of this error.
            None if cause.contains("too much data") => Self::Oversized,
            _ => Self::Crash(quoted(&cause)),
        }
    }
}

/// Text from a plugin, on one short line and without control characters.
pub(crate) fn quoted(message: &str) -> String {
    let kept = &message[..message.floor_char_boundary(MAX_MESSAGE)];
    let cut = if kept.len() < message.len() { "…" } else { "" };
    kept.replace(char::is_control, " ").trim().to_owned() + cut
}
