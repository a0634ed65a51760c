//! Splits a `.proto` file into words, strings and marks, and notes its comments and strings.

use ctxgraph_core::facts::{FactsBuilder, Position, RegionKind};

#[derive(Clone, Copy)]
pub(super) struct Token<'t> {
    /// A string has its quotes, and a dotted name is one word.
    pub(super) text: &'t str,
    pub(super) position: Position,
}

pub(super) fn read<'t>(text: &'t str, facts: &mut FactsBuilder) -> Vec<Token<'t>> {
    let (mut tokens, mut rest, mut position) = (Vec::new(), text, Position { line: 1, column: 0 });
    while let Some(first) = rest.chars().next() {
        let is_word = |c: char| c.is_alphanumeric() || matches!(c, '_' | '.');
        let (length, region) = match first {
            '/' if rest.starts_with("//") => (rest.find('\n'), Some(RegionKind::Prose)),
            '/' if rest.starts_with("/*") => {
                let end = rest[2..].find("*/").map_or(rest.trim_end().len(), |at| at + 4);
                (Some(end), Some(RegionKind::Prose))
            }
            '"' | '\'' => (string_end(rest, first), Some(RegionKind::Text)),
            _ if is_word(first) => (rest.find(|c| !is_word(c)), None),
            _ => (Some(first.len_utf8()), None),
        };
        let (piece, after) = rest.split_at(length.unwrap_or(rest.len()));
        let end = match piece.rsplit_once('\n') {
            Some((_, last)) => Position {
                line: position.line + piece.matches('\n').count() as u32,
                column: last.len() as u32,
            },
            None => Position { column: position.column + piece.len() as u32, ..position },
        };
        region.into_iter().for_each(|kind| facts.region(kind, position, end));
        if region != Some(RegionKind::Prose) && !first.is_whitespace() {
            tokens.push(Token { text: piece, position });
        }
        (rest, position) = (after, end);
    }
    tokens
}

/// A string that is not closed ends with its line.
fn string_end(text: &str, quote: char) -> Option<usize> {
    let mut is_escaped = false;
    text.char_indices().skip(1).find_map(|(at, c)| {
        let was_escaped = std::mem::replace(&mut is_escaped, false);
        is_escaped = c == '\\' && !was_escaped;
        (c == '\n').then_some(at).or((c == quote && !was_escaped).then_some(at + 1))
    })
}
