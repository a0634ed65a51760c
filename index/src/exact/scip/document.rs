//! Holds one SCIP document against its file, and gives its ranges the index's positions.

use std::fs;
use std::time::SystemTime;

use ctxgraph_core::facts::Position;
use ctxgraph_core::graph::{Graph, Node};
use rustc_hash::FxHashSet;
use scip::types::occurrence::Typed_range;
use scip::types::{self, SymbolRole};

use super::lines::{Counting, Span};
use super::symbols::{Descriptor, Suffix};
use crate::decode::decode_declared;
use crate::exact::answers::checksum;
use crate::exact::watch::content;
use crate::{Result, Snapshot, decode};

pub(super) struct Document<'a> {
    pub path: String,
    pub checksum: u64,
    /// The file's node, then its definitions.
    pub nodes: Vec<Node>,
    /// By position.
    pub mentions: Vec<Mention<'a>>,
    /// The file was written after the index, which does not hold its text.
    pub is_newer: bool,
    /// The index has a range for the whole file, which still ends where the file does.
    pub has_same_extent: bool,
}

/// An occurrence of a symbol.
pub(super) struct Mention<'a> {
    pub position: Position,
    /// What the file has in its range.
    pub text: String,
    pub symbol: &'a str,
    pub defines: bool,
}

/// The occurrences of a document, if they fit its text.
struct Fit<'a> {
    mentions: Vec<Mention<'a>>,
    has_same_extent: bool,
}

/// The first occurrence that does not fit.
struct Misfit {
    line: usize,
    fault: String,
}

impl<'a> Document<'a> {
    /// The inner error says how the document differs from the file.
    pub fn read(
        graph: &Snapshot,
        path: &str,
        given: &'a types::Document,
        made: SystemTime,
    ) -> Result<Result<Self, String>> {
        let file = graph.root().join(path);
        let bytes = content(&file).unwrap_or_default();
        let (checksum, has_mark) = (checksum(&bytes), bytes.starts_with(b"\xef\xbb\xbf"));
        let indexed = graph.catalog().record(path).and_then(|record| record.outcome.as_ref().ok());
        let decoded = decode_declared(&bytes, indexed.and_then(|file| file.encoding.as_deref()));
        let text = decoded.map(|decoded| decoded.text).unwrap_or_default();
        let has_text = !given.text.is_empty();
        if has_text && decode(given.text.clone().into_bytes()).as_ref() != Some(&text) {
            return Ok(Err(format!("{path} has another text")));
        }
        // Decoding drops every `\r` before a `\n`, but to some indexers `\r\r\n` is two line ends.
        let raw = str::from_utf8(&bytes).map(|raw| raw.trim_start_matches('\u{feff}'));
        let text = raw.ok().filter(|raw| raw.contains("\r\r\n")).unwrap_or(&text);
        let countings =
            Counting::all(text, has_mark, given.position_encoding.enum_value_or_default());
        // The way to count that explains the most. A stale index fits none.
        let explained = |attempt: &Result<Fit, Misfit>| match attempt {
            Ok(fit) => (true, fit.mentions.len()),
            Err(misfit) => (false, misfit.line),
        };
        let attempts = countings.iter().rev().map(|counting| fit(given, counting));
        let Fit { mut mentions, has_same_extent } = match attempts.max_by_key(explained) {
            Some(Ok(fit)) => fit,
            Some(Err(Misfit { line, fault })) => return Ok(Err(format!("{path}:{line} {fault}"))),
            None => unreachable!("every text can be counted in some way"),
        };
        mentions.sort_by_key(|mention| mention.position);
        let modified = fs::metadata(&file).and_then(|found| found.modified());
        let is_newer = !has_text && modified.is_ok_and(|modified| modified > made);
        let nodes = graph.nodes_in(path)?;
        Ok(Ok(Self { path: path.to_owned(), checksum, nodes, mentions, is_newer, has_same_extent }))
    }
}

fn fit<'a>(document: &'a types::Document, counting: &Counting) -> Result<Fit<'a>, Misfit> {
    let ranged = || {
        let named = document.occurrences.iter().filter(|one| !one.symbol.is_empty());
        named.filter_map(|one| Some((one, range(one)?)))
    };
    let is_operator = |&(_, [row, start, end_row, end]): &(_, [usize; 4])| {
        let span = counting.span(row, start, end).filter(|_| row == end_row);
        span.is_some_and(|span| !span.text.trim().is_empty() && !span.text.contains(is_word))
    };
    let operators: FxHashSet<&str> = ranged().filter(is_operator).map(|it| &*it.0.symbol).collect();

    let mut fit = Fit { mentions: Vec::new(), has_same_extent: false };
    for (occurrence, [row, start, end_row, end]) in ranged() {
        let (symbol, descriptor) = (&*occurrence.symbol, Descriptor::last_of(&occurrence.symbol));
        let defines = occurrence.symbol_roles & SymbolRole::Definition as i32 != 0;
        let mention =
            |position, text: &str| Mention { position, text: text.to_owned(), symbol, defines };
        // An empty range stands for the file itself, and so does one around all of it.
        let is_whole = defines && (row, start) == (0, 0) && counting.is_end(end_row, end);
        fit.has_same_extent |= is_whole;
        if is_whole || (row, start) == (end_row, end) {
            fit.mentions.extend(defines.then(|| mention(Position::default(), "")));
            continue;
        } else if row != end_row {
            continue;
        }
        match counting.span(row, start, end).filter(|span| !splits_a_word(span)) {
            Some(Span { position, text, .. })
                if text.trim() == text && (!defines || descriptor.may_be_defined_as(text)) =>
            {
                fit.mentions.push(mention(position, text));
            }
            // In `a == b`, the blanks too may be given as uses of the method `eq`.
            Some(_)
                if !defines
                    && descriptor.suffix == Suffix::Method
                    && operators.contains(symbol) => {}
            // Indexers take liberties with modules.
            _ if descriptor.suffix == Suffix::Other => {}
            _ => {
                let fault = match descriptor.name {
                    "" => "has other code".to_owned(),
                    name => format!("has no `{name}` where the index says"),
                };
                return Err(Misfit { line: counting.line(row), fault });
            }
        }
    }
    Ok(fit)
}

/// The row and the column of an occurrence's start, then those of its end.
fn range(occurrence: &types::Occurrence) -> Option<[usize; 4]> {
    let numbers = match (&occurrence.typed_range, &*occurrence.range) {
        (Some(Typed_range::SingleLineRange(it)), _) => {
            [it.line, it.start_character, it.line, it.end_character]
        }
        (Some(Typed_range::MultiLineRange(it)), _) => {
            [it.start_line, it.start_character, it.end_line, it.end_character]
        }
        (_, &[line, start, end]) => [line, start, line, end],
        (_, &[line, start, end_line, end]) => [line, start, end_line, end],
        _ => return None,
    };
    Some(numbers.map(|number| usize::try_from(number).unwrap_or(usize::MAX)))
}

fn splits_a_word(Span { before, text, after, .. }: &Span) -> bool {
    let joins = |left: &str, right: &str| left.ends_with(is_word) && right.starts_with(is_word);
    joins(before, text) || joins(text, after)
}

pub(super) fn is_word(character: char) -> bool {
    character.is_alphanumeric() || character == '_'
}
