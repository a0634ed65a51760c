//! The text of a pack. A budget bounds this text, so it is laid out here and not by a front end.
//!
//! Each piece is priced by writing it with the function that later prints it, so the price and the
//! text cannot drift apart.

use std::fmt::Display;

use super::symbol::Declaration;
use crate::context::{Entry, Layout, Link, Pack, estimate_tokens};
use crate::controls::is_control;
use crate::graph::{Confidence, Node};

/// What a text is written on. A [`String`] takes it without colours.
pub trait Page {
    /// Adds to the current line. A control character must be escaped.
    fn write(&mut self, ink: Ink, text: &dyn Display);

    /// Ends the line.
    fn end(&mut self);
}

/// What a piece of text is, so that a front end can colour it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Ink {
    Plain,
    Name,
    Path,
    Number,
    /// What matters less.
    Dim,
    /// What is uncertain or left out.
    Caution,
}

impl Page for String {
    fn write(&mut self, _: Ink, text: &dyn Display) {
        for character in text.to_string().chars() {
            if is_control(character) && character != '\t' {
                self.extend(character.escape_default());
            } else {
                self.push(character);
            }
        }
    }

    fn end(&mut self) {
        self.push('\n');
    }
}

impl dyn Page + '_ {
    fn put(&mut self, ink: Ink, text: impl Display) -> &mut Self {
        self.write(ink, &text);
        self
    }
}

/// Writes a pack, and its last line if the budget has room even for that.
pub(super) fn write_pack(text: &mut dyn Page, pack: &Pack, budget: usize) {
    for file in &pack.files {
        write_reason(text.put(Ink::Path, &file.file.node.path), &file.reason);
        write_summary(text, &file.file.node);
        write_details(text, &file.file);
        for symbol in &file.symbols {
            write_symbol(text, &symbol.node);
            write_details(text, symbol);
        }
    }
    let ending = |text: &mut dyn Page| match pack.left_out {
        0 if pack.files.is_empty() => text.put(Ink::Plain, "nothing matches").end(),
        0 => {}
        more => write_left_out(text, more),
    };
    if cost(ending) <= budget {
        ending(text);
    }
}

fn write_reason(text: &mut dyn Page, reason: &str) {
    text.put(Ink::Dim, format_args!("  ({reason})"));
}

fn write_symbol(text: &mut dyn Page, node: &Node) {
    text.put(Ink::Plain, "  ").put(Ink::Number, node.start_line);
    if node.end_line > node.start_line {
        text.put(Ink::Number, format_args!("-{}", node.end_line));
    }
    let Declaration { modifiers, rest } = Declaration::of(node);
    for word in modifiers {
        text.put(Ink::Plain, ' ').put(Ink::Dim, word);
    }
    text.put(Ink::Plain, ' ')
        .put(Ink::Dim, node.kind)
        .put(Ink::Plain, ' ')
        .put(Ink::Name, node.shared_name())
        .put(Ink::Plain, rest);
    write_summary(text, node);
}

fn write_summary(text: &mut dyn Page, node: &Node) {
    if !node.summary.is_empty() {
        text.put(Ink::Dim, "  # ").put(Ink::Dim, &node.summary);
    }
    text.end();
}

fn write_details(text: &mut dyn Page, entry: &Entry) {
    for links in entry.links.chunk_by(|a, b| a.kind == b.kind) {
        links.iter().enumerate().for_each(|(at, link)| write_link(text, link, at == 0));
        text.end();
    }
    if let Some(source) = &entry.source {
        source.lines.iter().for_each(|line| write_source_line(text, line));
        if source.lines_left_out > 0 {
            write_source_cut(text, source.lines_left_out);
        }
    }
}

fn write_link(text: &mut dyn Page, link: &Link, opens: bool) {
    if opens {
        text.put(Ink::Dim, format_args!("    {}", link.kind));
    } else {
        text.put(Ink::Plain, ',');
    }
    text.put(Ink::Plain, ' ').put(Ink::Plain, &link.name);
    if !matches!(link.confidence, Confidence::Exact | Confidence::Resolved) {
        text.put(Ink::Caution, format_args!(" ({})", link.confidence));
    }
}

fn write_source_line(text: &mut dyn Page, line: &str) {
    text.put(Ink::Dim, '|').put(Ink::Plain, line).end();
}

fn write_source_cut(text: &mut dyn Page, lines: usize) {
    let noun = if lines == 1 { "line" } else { "lines" };
    text.put(Ink::Caution, format_args!("... {lines} {noun} more")).end();
}

pub(super) fn write_left_out(text: &mut dyn Page, results: usize) {
    text.put(Ink::Caution, format_args!("... {results} lesser results did not fit the budget"))
        .end();
}

/// The tokens of what `write` writes.
pub(super) fn cost(write: impl FnOnce(&mut dyn Page)) -> usize {
    let mut text = String::new();
    write(&mut text);
    estimate_tokens(&text)
}

pub(super) struct Prices;

impl Layout for Prices {
    fn file(&self, file: &Node) -> usize {
        cost(|text| write_summary(text.put(Ink::Path, &file.path), file))
    }

    fn reason(&self, reason: &str) -> usize {
        cost(|text| write_reason(text, reason))
    }

    fn symbol(&self, symbol: &Node) -> usize {
        cost(|text| write_symbol(text, symbol))
    }

    fn edge(&self, link: &Link, opens: bool) -> usize {
        cost(|text| write_link(text, link, opens)) + usize::from(opens)
    }

    fn source_line(&self, line: &str) -> usize {
        cost(|text| write_source_line(text, line))
    }

    fn source_cut(&self) -> usize {
        cost(|text| write_source_cut(text, 999_999))
    }
}
