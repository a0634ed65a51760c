//! A file's text by lines, and the names in it.

use ctxgraph_core::facts::Position;

pub(super) struct Text {
    text: String,
    /// The offset at which each line starts.
    starts: Vec<usize>,
}

impl Text {
    pub fn new(text: String) -> Self {
        let ends = memchr::memchr_iter(b'\n', text.as_bytes()).map(|end| end + 1);
        Self { starts: [0].into_iter().chain(ends).collect(), text }
    }

    /// Without its end.
    pub fn line(&self, line: u32) -> &str {
        let index = (line as usize).wrapping_sub(1);
        let Some(&start) = self.starts.get(index) else { return "" };
        &self.text[start..self.starts.get(index + 1).map_or(self.text.len(), |next| next - 1)]
    }

    /// The word that a cursor is in, or just after.
    pub fn word_at(&self, at: Position) -> Option<(Position, &str)> {
        let line = self.line(at.line);
        let column = line.floor_char_boundary(at.column as usize);
        let start = line[..column].trim_end_matches(is_in_name).len();
        let end = line.len() - line[column..].trim_start_matches(is_in_name).len();
        (start < end).then(|| (Position { column: start as u32, ..at }, &line[start..end]))
    }

    /// The start and the end of what stands for `name` at a position: the name itself, an alias of
    /// it, or an operator.
    pub fn name_from(&self, at: Position, name: &str) -> (Position, Position) {
        let line = self.line(at.line);
        let mut start = at.column as usize;
        if start == 0 {
            // A plugin may give only the line.
            let is_whole = |&found: &usize| {
                !line[..found].ends_with(is_in_name)
                    && !line[found + name.len()..].starts_with(is_in_name)
            };
            let is_indented = line.starts_with(char::is_whitespace);
            let mut found = line.match_indices(name).map(|(found, _)| found).filter(is_whole);
            start = found.next().filter(|_| is_indented).unwrap_or(0);
        }
        let Some(rest) = line.get(start..) else { return (at, at) };
        let length = match rest.len() - rest.trim_start_matches(is_in_name).len() {
            0 if rest.starts_with(['"', '\'', '`']) => {
                rest[1..].find(&rest[..1]).map_or(1, |end| end + 2)
            }
            0 => rest.chars().next().map_or(0, char::len_utf8),
            word => word,
        };
        let column = |column: usize| Position { column: column as u32, ..at };
        (column(start), column(start + length))
    }

    pub fn between(&self, start: Position, end: Position) -> &str {
        self.text.get(self.offset(start)..self.offset(end)).unwrap_or_default()
    }

    /// Each byte from `start` up to `end`, with its position.
    pub fn bytes(&self, start: Position, end: Position) -> impl Iterator<Item = (Position, u8)> {
        self.between(start, end).bytes().scan(start, |next, byte| {
            let at = *next;
            *next = match byte {
                b'\n' => Position { line: at.line + 1, column: 0 },
                _ => Position { column: at.column + 1, ..at },
            };
            Some((at, byte))
        })
    }

    fn offset(&self, at: Position) -> usize {
        let start = self.starts.get((at.line as usize).wrapping_sub(1));
        start.map_or(self.text.len(), |start| start + at.column as usize)
    }
}

/// `#count` and `$store` have their sign as a part of the name.
fn is_in_name(character: char) -> bool {
    character.is_alphanumeric() || matches!(character, '_' | '$' | '#')
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_cursor_finds_the_word_that_it_touches() {
        let text = Text::new("\né.#größe(a)".to_owned());
        let word = |line, column| {
            text.word_at(Position { line, column }).map(|(start, word)| (start.column, word))
        };
        assert_eq!(word(2, 1), Some((0, "é")));
        assert_eq!(word(2, 3), Some((3, "#größe")));
        assert_eq!(word(2, 11), Some((3, "#größe")));
        assert_eq!([word(0, 0), word(1, 0), word(2, 99), word(3, 0)], [None; 4]);
    }

    #[test]
    fn a_name_is_a_word_a_quoted_key_or_an_operator() {
        let text = Text::new("  a[\"b c\"] + alias(base_of, base)".to_owned());
        let name = |column, name| {
            let (start, end) = text.name_from(Position { line: 1, column }, name);
            text.between(start, end)
        };
        assert_eq!([name(4, "b c"), name(11, "add"), name(13, "f")], ["\"b c\"", "+", "alias"]);
        assert_eq!(text.name_from(Position { line: 1, column: 0 }, "base").0.column, 28);
    }
}
