//! Splits the code inside markup into tokens: enough to find where it ends, and the words and
//! commas that a template puts between its expressions.

use super::Bytes;

/// A longer regular expression is taken for a division.
const MAX_PATTERN: usize = 500;
/// Operators that must not be taken for their first character.
const OPERATORS: [&str; 4] = ["||", "??", "?.", "..."];

#[derive(Clone, Copy)]
pub(super) struct Token<'s> {
    pub(super) text: &'s str,
    pub(super) start: usize,
    /// How many brackets are around it. A bracket is not inside itself.
    pub(super) depth: i32,
}

impl Token<'_> {
    pub(super) fn end(self) -> usize {
        self.start + self.text.len()
    }

    pub(super) fn bytes(self) -> Bytes {
        self.start..self.end()
    }

    /// Whether it is this text, outside all brackets.
    pub(super) fn is(self, text: &str) -> bool {
        self.depth == 0 && self.text == text
    }

    pub(super) fn is_word(self) -> bool {
        self.text.starts_with(is_word)
    }

    /// Whether an expression can end with it.
    pub(super) fn ends_operand(self) -> bool {
        let is_operator = matches!(self.text, "in" | "instanceof" | "return" | "typeof" | "void");
        self.text.starts_with(['"', '\'', '`', ')', ']', '}']) || (self.is_word() && !is_operator)
    }
}

/// The tokens in some bytes of a text, without comments.
pub(super) fn tokens(text: &str, bytes: Bytes) -> impl Iterator<Item = Token<'_>> {
    let (text, mut at) = (&text[..bytes.end], bytes.start);
    let (mut depth, mut divides) = (0, false);
    std::iter::from_fn(move || {
        let rest = skip_blanks(&text[at..]);
        let first = rest.chars().next()?;
        let length = match first {
            '"' | '\'' => quoted(rest, first).unwrap_or(1),
            '`' => template(rest),
            '/' if !divides => {
                quoted(&rest[..rest.floor_char_boundary(MAX_PATTERN)], '/').unwrap_or(1)
            }
            _ if is_word(first) => rest.find(|c| !is_word(c)).unwrap_or(rest.len()),
            _ => OPERATORS
                .iter()
                .find(|operator| rest.starts_with(**operator))
                .map_or(first.len_utf8(), |operator| operator.len()),
        };
        depth -= i32::from(matches!(first, ')' | ']' | '}'));
        let token = Token { text: &rest[..length], start: text.len() - rest.len(), depth };
        depth += i32::from(matches!(first, '(' | '[' | '{'));
        // The `/` of `</p>` starts no pattern either.
        (at, divides) = (token.end(), token.ends_operand() || matches!(first, '<' | '!'));
        Some(token)
    })
}

/// The parts of some code between the separators that are outside all brackets.
pub(super) fn split(text: &str, bytes: Bytes, separator: &str) -> Vec<Bytes> {
    let mut start = bytes.start;
    let separators = tokens(text, bytes.clone()).filter(|token| token.is(separator));
    let mut parts: Vec<Bytes> =
        separators.map(|token| std::mem::replace(&mut start, token.end())..token.start).collect();
    parts.push(start..bytes.end);
    parts.into_iter().map(|part| trim(text, part)).collect()
}

/// What comes before and after the first of these tokens that is outside all brackets.
pub(super) fn split_once(text: &str, bytes: Bytes, separators: &[&str]) -> (Bytes, Option<Bytes>) {
    let is_separator = |token: &Token<'_>| separators.iter().any(|word| token.is(word));
    match tokens(text, bytes.clone()).skip(1).find(is_separator) {
        Some(token) => {
            (trim(text, bytes.start..token.start), Some(trim(text, token.end()..bytes.end)))
        }
        None => (trim(text, bytes), None),
    }
}

/// What follows a word that the code starts with.
pub(super) fn after_word(text: &str, bytes: &Bytes, word: &str) -> Option<Bytes> {
    let first = tokens(text, bytes.clone()).next().filter(|token| token.is(word))?;
    Some(trim(text, first.end()..bytes.end))
}

pub(super) fn trim(text: &str, bytes: Bytes) -> Bytes {
    let start = bytes.end - text[bytes.clone()].trim_start().len();
    start..start + text[bytes].trim().len()
}

/// Whether the code is a variable, a member or an element, which can be assigned to.
pub(super) fn is_place(text: &str, bytes: Bytes) -> bool {
    let mut outer = tokens(text, bytes).filter(|token| token.depth == 0);
    let mut after_dot = true;
    let fits = |token: Token<'_>| {
        let wants_word = std::mem::replace(&mut after_dot, token.text == ".");
        if wants_word { token.is_word() } else { matches!(token.text, "." | "[" | "]") }
    };
    outer.all(fits) && !after_dot
}

pub(super) fn is_word(c: char) -> bool {
    c.is_alphanumeric() || matches!(c, '_' | '$')
}

fn skip_blanks(mut text: &str) -> &str {
    loop {
        text = text.trim_start();
        text = match (text.strip_prefix("//"), text.strip_prefix("/*")) {
            (Some(comment), _) => comment.split_once('\n').map_or("", |(_, rest)| rest),
            (_, Some(comment)) => comment.split_once("*/").map_or("", |(_, rest)| rest),
            _ => return text,
        };
    }
}

/// The length of the string that a text starts with. One that is not closed ends with its line.
fn quoted(text: &str, quote: char) -> Option<usize> {
    let mut escaped = false;
    for (at, c) in text.char_indices().skip(1) {
        match c {
            _ if escaped => escaped = false,
            '\\' => escaped = true,
            '\n' => return (quote != '/').then_some(at),
            _ if c == quote => return Some(at + 1),
            _ => {}
        }
    }
    (quote != '/').then_some(text.len())
}

/// The length of the template literal that a text starts with, with all that is nested in it.
fn template(text: &str) -> usize {
    let (bytes, mut open, mut at) = (text.as_bytes(), vec![b'`'], 1);
    while let (Some(&inside), Some(&byte)) = (open.last(), bytes.get(at)) {
        match (inside, byte) {
            (_, b'\\') => at += 1,
            (b'`', b'`') | (b'{', b'}') => _ = open.pop(),
            (b'`', b'{') if bytes[at - 1] == b'$' => open.push(byte),
            (b'{', b'`' | b'{') => open.push(byte),
            _ => {}
        }
        at += 1;
    }
    at.min(text.len())
}
