//! Finds a name in a text as a whole word, as `grep -w` does.

use std::ops::Range;

use ctxgraph_core::facts::Position;
use memchr::{memchr, memchr_iter, memmem, memrchr};

/// One place where a name stands.
#[derive(Clone, Copy, Debug)]
pub(super) struct Occurrence<'a> {
    pub at: Position,
    /// Its whole line, without the line's end.
    pub line: &'a str,
    pub length: usize,
}

impl<'a> Occurrence<'a> {
    /// Where it is in its line.
    pub fn range(&self) -> Range<usize> {
        self.at.column as usize..self.at.column as usize + self.length
    }

    pub fn name(&self) -> &'a str {
        &self.line[self.range()]
    }

    pub fn before(&self) -> &'a str {
        &self.line[..self.range().start]
    }

    /// Where the name that it is a part of may start. `#count` and `$store` have a sign before them.
    pub fn starts(&self) -> impl Iterator<Item = Position> + use<> {
        let is_signed = self.before().ends_with(['$', '#']);
        let sign = is_signed.then(|| Position { column: self.at.column - 1, ..self.at });
        [self.at].into_iter().chain(sign)
    }
}

/// The occurrences of any of the names, in the order of the text.
pub(super) fn occurrences<'a>(text: &'a str, names: &[String]) -> Vec<Occurrence<'a>> {
    let mut found: Vec<(usize, usize)> = Vec::new();
    for name in names.iter().filter(|name| !name.is_empty() && !name.contains('\n')) {
        let starts = memmem::find_iter(text.as_bytes(), name);
        found.extend(starts.filter(|&at| is_whole(text, at, name)).map(|at| (at, name.len())));
    }
    found.sort_unstable();

    let bytes = text.as_bytes();
    let (mut number, mut line): (u32, Option<Range<usize>>) = (1, None);
    let locate = |(start, length): (usize, usize)| {
        let current = line.take().unwrap_or(0..0);
        let current = if start < current.end {
            current
        } else {
            number += memchr_iter(b'\n', &bytes[current.end..start]).count() as u32;
            let first = memrchr(b'\n', &bytes[..start]).map_or(0, |end| end + 1);
            first..memchr(b'\n', &bytes[start..]).map_or(bytes.len(), |end| start + end)
        };
        line = Some(current.clone());
        let at = Position { line: number, column: (start - current.start) as u32 };
        Occurrence { at, line: &text[current], length }
    };
    found.into_iter().map(locate).collect()
}

pub(super) fn is_word_character(character: char) -> bool {
    character.is_alphanumeric() || character == '_'
}

fn is_whole(text: &str, start: usize, name: &str) -> bool {
    let joins_before =
        name.starts_with(is_word_character) && text[..start].ends_with(is_word_character);
    let joins_after = name.ends_with(is_word_character)
        && text[start + name.len()..].starts_with(is_word_character);
    !joins_before && !joins_after
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_whole_words_count_and_each_knows_its_line() {
        let text = "save\nsaved unsave é.save(save)\n\nésave\n$save";
        let found = occurrences(text, &["save".to_owned()]);
        let places: Vec<_> = found.iter().map(|one| (one.at.line, one.at.column)).collect();
        assert_eq!(places, [(1, 0), (2, 16), (2, 21), (5, 1)]);
        assert_eq!(found[2].line, "saved unsave é.save(save)");
        assert!(found[3].starts().any(|start| start == Position { line: 5, column: 0 }));
    }
}
