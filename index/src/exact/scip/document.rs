//! Holds one SCIP document against its file, and gives its ranges the index's positions.

use std::fs;
use std::time::SystemTime;

use ctxgraph_core::facts::Position;
use ctxgraph_core::graph::{Graph, Node};
use scip::types::occurrence::Typed_range;
use scip::types::{self, PositionEncoding, SymbolRole};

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
}

/// An occurrence of a symbol.
pub(super) struct Mention<'a> {
    pub position: Position,
    /// What the file has in its range.
    pub text: String,
    pub symbol: &'a str,
    pub defines: bool,
}

/// How many units of a column a character takes.
type Width = fn(char) -> usize;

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
        let lines: Vec<&str> = text.split('\n').collect();
        let attempts =
            widths(given).into_iter().map(|width| mentions(given, &lines, width, has_mark));
        let mut mentions = match attempts.reduce(Result::or).unwrap_or(Ok(Vec::new())) {
            Ok(mentions) => mentions,
            Err((line, fault)) => return Ok(Err(format!("{path}:{line} {fault}"))),
        };
        mentions.sort_by_key(|mention| mention.position);
        let modified = fs::metadata(&file).and_then(|found| found.modified());
        let is_newer = !has_text && modified.is_ok_and(|modified| modified > made);
        let nodes = graph.nodes_in(path)?;
        Ok(Ok(Self { path: path.to_owned(), checksum, nodes, mentions, is_newer }))
    }
}

/// The encodings that the columns may be in. Many indexers do not say.
fn widths(document: &types::Document) -> Vec<Width> {
    match document.position_encoding.enum_value_or_default() {
        PositionEncoding::UTF8CodeUnitOffsetFromLineStart => vec![char::len_utf8],
        PositionEncoding::UTF16CodeUnitOffsetFromLineStart => vec![char::len_utf16],
        PositionEncoding::UTF32CodeUnitOffsetFromLineStart => vec![|_| 1],
        PositionEncoding::UnspecifiedPositionEncoding => {
            vec![char::len_utf16, char::len_utf8, |_| 1]
        }
    }
}

/// Fails with the first line that does not fit.
fn mentions<'a>(
    document: &'a types::Document,
    lines: &[&str],
    width: Width,
    has_mark: bool,
) -> Result<Vec<Mention<'a>>, (usize, String)> {
    let mut mentions = Vec::with_capacity(document.occurrences.len());
    let ascii: Vec<bool> = lines.iter().map(|line| line.is_ascii()).collect();
    for occurrence in document.occurrences.iter().filter(|one| !one.symbol.is_empty()) {
        let Some([row, start, end]) = range(occurrence) else { continue };
        let defines = occurrence.symbol_roles & SymbolRole::Definition as i32 != 0;
        let descriptor = Descriptor::last_of(&occurrence.symbol);
        let mut mention = Mention {
            position: Position::default(),
            text: String::new(),
            symbol: &occurrence.symbol,
            defines,
        };
        // An empty range stands for the file itself.
        if start == end {
            mentions.extend(defines.then_some(mention));
            continue;
        }
        let offset =
            |column| if ascii[row] { Some(column) } else { offset(lines[row], column, width) };
        let span = lines.get(row).and_then(|_| offset(start).zip(offset(end)));
        match span.and_then(|(start, end)| Some((start, token(lines[row], start, end)?))) {
            Some((start, text)) if !defines || descriptor.may_be_defined_as(text) => {
                mention.position = Position { line: row as u32 + 1, column: start as u32 };
                mention.text = text.to_owned();
                mentions.push(mention);
            }
            // Some indexers count a byte order mark as a column, and take liberties with modules.
            _ if (row == 0 && has_mark) || descriptor.suffix == Suffix::Other => {}
            _ if descriptor.name.is_empty() => return Err((row + 1, "has other code".to_owned())),
            _ => {
                return Err((
                    row + 1,
                    format!("has no `{}` where the index says", descriptor.name),
                ));
            }
        }
    }
    Ok(mentions)
}

/// The line and the columns of an occurrence that lies on one line.
fn range(occurrence: &types::Occurrence) -> Option<[usize; 3]> {
    let numbers = match (&occurrence.typed_range, &*occurrence.range) {
        (Some(Typed_range::SingleLineRange(range)), _) => {
            [range.line, range.start_character, range.end_character]
        }
        (_, &[line, start, end]) => [line, start, end],
        (_, &[line, start, end_line, end]) if line == end_line => [line, start, end],
        _ => return None,
    };
    Some(numbers.map(|number| usize::try_from(number).unwrap_or(usize::MAX)))
}

/// The byte at which a column starts.
fn offset(line: &str, column: usize, width: Width) -> Option<usize> {
    let mut passed = 0;
    for (offset, character) in line.char_indices() {
        if passed >= column {
            return (passed == column).then_some(offset);
        }
        passed += width(character);
    }
    (passed == column).then_some(line.len())
}

/// The text of a range, unless it splits a word or has a blank at an end.
fn token(line: &str, start: usize, end: usize) -> Option<&str> {
    let text = line.get(start..end)?;
    let splits = |at: usize| line[..at].ends_with(is_word) && line[at..].starts_with(is_word);
    (!splits(start) && !splits(end) && text.trim() == text).then_some(text)
}

pub(super) fn is_word(character: char) -> bool {
    character.is_alphanumeric() || character == '_'
}
