//! Reads the tokens of a JSDoc comment, skipping the star at the start of each line.

use std::ops::Range;

#[derive(Clone, Copy)]
pub(super) struct Scanner<'s> {
    /// The file, up to the end of what is to be read.
    text: &'s str,
    pub(super) at: usize,
}

impl<'s> Scanner<'s> {
    pub(super) fn new(text: &'s str, range: Range<usize>) -> Self {
        Self { text: text.get(..range.end).unwrap_or_default(), at: range.start }
    }

    /// What is left, from the next token on.
    pub(super) fn rest(&mut self) -> &'s str {
        let bytes = self.text.as_bytes();
        let mut line_start = false;
        while let Some(&byte) = bytes.get(self.at) {
            match byte {
                b'\n' => line_start = true,
                b'*' if line_start => line_start = false,
                b' ' | b'\t' | b'\r' => {}
                _ => break,
            }
            self.at += 1;
        }
        self.adjacent()
    }

    /// What is left, with any space before it.
    pub(super) fn adjacent(&self) -> &'s str {
        self.text.get(self.at..).unwrap_or_default()
    }

    pub(super) fn sees(&mut self, token: &str) -> bool {
        self.rest().starts_with(token)
    }

    pub(super) fn eat(&mut self, token: &str) -> bool {
        let seen = self.sees(token);
        self.at += if seen { token.len() } else { 0 };
        seen
    }

    pub(super) fn expect(&mut self, token: &str) -> Option<()> {
        self.eat(token).then_some(())
    }

    pub(super) fn word(&mut self) -> Option<Range<usize>> {
        let rest = self.rest();
        let ends = |c: char| !(c.is_alphanumeric() || c == '_' || c == '$');
        self.take(rest.find(ends).unwrap_or(rest.len()))
    }

    pub(super) fn eat_word(&mut self, word: &str) -> bool {
        let mut ahead = *self;
        let seen = ahead.sees(word) && ahead.word().is_some_and(|range| range.len() == word.len());
        if seen {
            *self = ahead;
        }
        seen
    }

    /// A string with its quotes.
    pub(super) fn quoted(&mut self) -> Option<Range<usize>> {
        let rest = self.rest();
        let quote = rest.chars().next().filter(|c| matches!(c, '"' | '\'' | '`'))?;
        self.take(rest[1..].find(quote)? + 2)
    }

    /// Moves past the bracket that closes the one just read.
    pub(super) fn close(&mut self, open: u8, close: u8) {
        let mut depth = 1;
        for byte in self.adjacent().bytes() {
            self.at += 1;
            depth += i32::from(byte == open) - i32::from(byte == close);
            if depth == 0 {
                break;
            }
        }
    }

    pub(super) fn slice(&self, range: Range<usize>) -> &'s str {
        self.text.get(range).unwrap_or_default()
    }

    fn take(&mut self, length: usize) -> Option<Range<usize>> {
        self.at += length;
        (length > 0).then(|| self.at - length..self.at)
    }
}
