//! Reads the user's lines, and bounds the texts that go to the model or come from it.

use std::io::{self, IsTerminal};

use anyhow::{Context, Result};

use crate::output;

/// The longest result of a tool.
pub(super) const MOST_BYTES: usize = 16_000;

/// Prompts on stderr. `None` at the end of the input.
pub(super) fn read_line(prompt: &str) -> Result<Option<String>> {
    output::report(|text| {
        text.name(prompt);
    });
    let mut line = String::new();
    let is_end = io::stdin().read_line(&mut line).context("cannot read stdin")? == 0;
    // Nothing has echoed a line break.
    if !prompt.is_empty() && (is_end || !io::stdin().is_terminal()) {
        output::report(|text| {
            text.end();
        });
    }
    Ok((!is_end).then(|| line.trim().to_owned()))
}

/// At most `most` bytes of a text, with a mark where it was cut.
pub(super) fn clipped(text: &str, most: usize) -> String {
    let kept = &text[..text.floor_char_boundary(most)];
    if kept.len() < text.len() { format!("{kept}...") } else { text.to_owned() }
}
