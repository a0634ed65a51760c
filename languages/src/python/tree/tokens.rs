//! Splits Python into tokens, just well enough to tell code from strings and comments.

use std::ops::Range;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Token {
    /// A name, a keyword or a number.
    Word,
    /// One character of an operator, a bracket or a line's end. The braces around a field of an
    /// f-string count as brackets.
    Sign(u8),
    /// The `:` that starts the format of a field.
    Format,
    Comment,
    /// A string, or a part of an f-string that is no field.
    Text,
}

#[derive(Clone, Copy)]
enum Inside<'s> {
    String { quote: &'s [u8], has_fields: bool },
    Field,
    Format,
    Brackets,
}

pub(super) struct Tokens<'s> {
    text: &'s [u8],
    at: usize,
    inside: Vec<Inside<'s>>,
}

impl<'s> Tokens<'s> {
    pub(super) fn new(text: &'s str) -> Self {
        Self { text: text.as_bytes(), at: 0, inside: Vec::new() }
    }

    /// The next token of code and its length.
    fn code(&mut self, rest: &'s [u8]) -> (Option<Token>, usize) {
        let is_word = |byte: &&u8| byte.is_ascii_alphanumeric() || **byte == b'_' || **byte > 127;
        let word = rest.iter().take_while(is_word).count();
        let is_prefix = word <= 2 && rest[..word].iter().all(|byte| b"bBfFrRtTuU".contains(byte));
        if let (true, Some(&quote @ (b'"' | b'\''))) = (is_prefix, rest.get(word)) {
            let length = if rest[word..].starts_with(&[quote; 3]) { 3 } else { 1 };
            let has_fields = rest[..word].iter().any(|byte| b"fFtT".contains(byte));
            self.inside.push(Inside::String { quote: &rest[word..word + length], has_fields });
            return (Some(Token::Text), word + length);
        }
        match (rest, self.inside.last_mut()) {
            _ if word > 0 => return (Some(Token::Word), word),
            ([b'#', ..], _) => {
                return (Some(Token::Comment), rest.iter().take_while(|&&b| b != b'\n').count());
            }
            ([b'\\', b'\n', ..], _) => return (None, 2),
            ([b' ' | b'\t' | b'\r' | b'\x0c', ..], _) => return (None, 1),
            ([b':', ..], Some(field @ Inside::Field)) => {
                *field = Inside::Format;
                return (Some(Token::Format), 1);
            }
            ([b'(' | b'[' | b'{', ..], _) => self.inside.push(Inside::Brackets),
            ([b')' | b']' | b'}', ..], _) => _ = self.inside.pop(),
            _ => {}
        }
        (Some(Token::Sign(rest[0])), 1)
    }

    /// The same in a string, or with an empty `quote` in the format of a field.
    fn text(&mut self, rest: &[u8], quote: &[u8], has_fields: bool) -> (Option<Token>, usize) {
        match rest {
            [b'{', b'{', ..] if !quote.is_empty() => (None, 2),
            [b'{', ..] if has_fields => {
                self.inside.push(Inside::Field);
                (Some(Token::Sign(b'{')), 1)
            }
            [b'}', ..] if quote.is_empty() => {
                self.inside.pop();
                (Some(Token::Sign(b'}')), 1)
            }
            [b'\\', b'{', ..] => (None, 1),
            [b'\\', _, ..] => (None, 2),
            // A short string that is not closed ends with its line.
            [b'\n', ..] if quote.len() == 1 => {
                self.inside.pop();
                (None, 0)
            }
            _ if !quote.is_empty() && rest.starts_with(quote) => {
                self.inside.pop();
                (Some(Token::Text), quote.len())
            }
            _ => (None, 1),
        }
    }
}

impl Iterator for Tokens<'_> {
    type Item = (Token, Range<usize>);

    fn next(&mut self) -> Option<Self::Item> {
        loop {
            let rest = self.text.get(self.at..).filter(|rest| !rest.is_empty())?;
            let (token, length) = match self.inside.last() {
                Some(&Inside::String { quote, has_fields }) => self.text(rest, quote, has_fields),
                Some(Inside::Format) => self.text(rest, b"", true),
                _ => self.code(rest),
            };
            self.at += length;
            if let Some(token) = token {
                return Some((token, self.at - length..self.at));
            }
        }
    }
}
