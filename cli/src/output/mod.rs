//! Answers, and the only ways in which they leave the program.
//!
//! An answer is a value that renders as text or as JSON, so the command line, the MCP tools and
//! the agent all say the same. Results go to stdout and everything else to stderr.

mod text;

use std::fmt::{Display, Write as _};
use std::io::{self, BufWriter, IsTerminal, Write};

use anyhow::{Context, Result};
use serde::Serialize;

pub use text::{Reader, Text, count};

/// What a command found. Its JSON is one object.
pub trait Answer: Serialize {
    fn write(&self, text: &mut Text);

    fn render(&self, reader: Reader) -> String {
        let mut text = Text::new(reader);
        self.write(&mut text);
        text.into_string()
    }
}

/// Whoever read stdout has stopped. That ends the program without a word.
#[derive(Debug)]
pub struct ClosedPipe;

impl Display for ClosedPipe {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str("stdout was closed")
    }
}

impl std::error::Error for ClosedPipe {}

/// Prints an answer as text.
pub fn print_text(answer: &impl Answer) -> Result<()> {
    let text = answer.render(reader_of(&io::stdout()));
    stream(|out| out.write_all(text.as_bytes()))
}

/// Prints a value as JSON on one line.
pub fn print_json(value: &impl Serialize) -> Result<()> {
    let mut line = String::new();
    // JSON itself escapes only the controls below U+0020.
    for character in serde_json::to_string(value)?.chars() {
        if text::is_unsafe(character) {
            write!(line, "\\u{:04x}", u32::from(character))?;
        } else {
            line.push(character);
        }
    }
    stream(|out| writeln!(out, "{line}"))
}

/// Lends buffered stdout to output that is too large to hold. The caller does its own escaping.
pub fn stream(write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<()> {
    let mut out = BufWriter::with_capacity(1 << 16, io::stdout().lock());
    match write(&mut out).and_then(|()| out.flush()) {
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Err(ClosedPipe.into()),
        written => written.context("cannot write to stdout"),
    }
}

/// One `warning:` line on stderr.
pub fn warn(message: impl Display) {
    report(|text| {
        text.caution("warning:").plain(' ').line(message);
    });
}

/// One `note:` line on stderr.
pub fn note(message: impl Display) {
    report(|text| {
        text.dim("note:").plain(' ').line(message);
    });
}

/// Writes to stderr. A failure to do so has nowhere to be told.
pub fn report(write: impl FnOnce(&mut Text)) {
    let mut text = Text::new(reader_of(&io::stderr()));
    write(&mut text);
    let _ = io::stderr().write_all(text.as_str().as_bytes());
}

fn reader_of(stream: &impl IsTerminal) -> Reader {
    let refused = || {
        std::env::var_os("NO_COLOR").is_some_and(|value| !value.is_empty())
            || std::env::var_os("TERM").is_some_and(|value| value == "dumb")
    };
    if stream.is_terminal() && !refused() { Reader::Colour } else { Reader::Plain }
}
