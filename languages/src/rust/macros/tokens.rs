//! Cuts the text between the brackets of a macro call or an attribute into tokens.

use std::ops::Range;
use std::rc::Rc;

/// Brackets that are nested deeper than this give no tokens at all.
const MAX_NESTING: usize = 128;
const LONG_MARKS: [&str; 10] = ["..=", "...", "::", "=>", "->", "..", "==", "!=", "&&", "||"];

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Class {
    Word,
    Literal,
    Lifetime,
    Mark,
    /// With its opening bracket.
    Group(u8),
    /// An expression that a macro was given, which stays whole wherever the macro puts it.
    Operand,
}

/// A token, or a pair of brackets with the tokens between them.
#[derive(Clone, Debug)]
pub(crate) struct Token {
    pub(crate) class: Class,
    /// Bytes of the file.
    pub(crate) range: Range<usize>,
    inner: Option<Rc<[Token]>>,
}

impl Token {
    pub(crate) fn around(class: Class, range: Range<usize>, inner: Vec<Self>) -> Self {
        Self { class, range, inner: Some(inner.into()) }
    }

    /// Empty for a group.
    pub(crate) fn text<'s>(&self, file: &'s str) -> &'s str {
        file.get(self.range.clone()).filter(|_| self.inner.is_none()).unwrap_or_default()
    }

    pub(crate) fn inner(&self) -> &[Self] {
        self.inner.as_deref().unwrap_or_default()
    }

    pub(crate) fn is_group(&self) -> bool {
        matches!(self.class, Class::Group(_))
    }

    pub(crate) fn is_braces(&self) -> bool {
        self.class == Class::Group(b'{')
    }
}

/// The group that these bytes of the file are, without its comments.
pub(crate) fn group(file: &str, range: Range<usize>) -> Option<Token> {
    let text = file.get(..range.end)?;
    let mut open: Vec<(u8, usize, Vec<Token>)> = Vec::new();
    let mut at = range.start;
    while let Some(first) = text.get(at..)?.chars().next() {
        let (rest, start) = (&text[at..], at);
        let (class, length) = match first {
            '(' | '[' | '{' if open.len() < MAX_NESTING => {
                open.push((first as u8, at, Vec::new()));
                (None, 1)
            }
            '(' | '[' | '{' => return None,
            ')' | ']' | '}' => {
                let (bracket, start, inner) = open.pop()?;
                let group = Token::around(Class::Group(bracket), start..at + 1, inner);
                let Some(outer) = open.last_mut() else { return Some(group) };
                outer.2.push(group);
                (None, 1)
            }
            _ if first.is_whitespace() => (None, first.len_utf8()),
            _ if rest.starts_with("//") => (None, rest.find('\n').unwrap_or(rest.len())),
            _ if rest.starts_with("/*") => (None, block_comment(rest)?),
            _ => leaf(rest, first).map(|(class, length)| (Some(class), length))?,
        };
        at += length;
        if let Some(class) = class {
            open.last_mut()?.2.push(Token { class, range: start..at, inner: None });
        }
    }
    None
}

/// What stands between the quotes of a string literal, with escapes as they are written.
pub(crate) fn unquoted(literal: &str) -> Option<&str> {
    literal.get(literal.find('"')? + 1..literal.rfind('"')?)
}

/// The class and the length of the token that starts `rest`.
fn leaf(rest: &str, first: char) -> Option<(Class, usize)> {
    let length = word(rest);
    let after = &rest[length..];
    Some(match &rest[..length] {
        "" | "b" | "c" if after.starts_with('"') => (Class::Literal, length + quoted(after, b'"')?),
        "r" | "br" | "cr" if after.trim_start_matches('#').starts_with('"') => {
            let hashes = &after[..after.find('"')?];
            let end = after[hashes.len() + 1..].find(&format!("\"{hashes}"))?;
            (Class::Literal, length + end + 2 * (hashes.len() + 1))
        }
        "r" if after.starts_with('#') => (Class::Word, 2 + word(&after[1..])),
        "" | "b" if after.starts_with('\'') => match word(&after[1..]) {
            name if name > 0 && !after[1 + name..].starts_with('\'') => {
                (Class::Lifetime, length + 1 + name)
            }
            _ => (Class::Literal, length + quoted(after, b'\'')?),
        },
        "" => {
            let long = LONG_MARKS.iter().find(|mark| rest.starts_with(**mark));
            (Class::Mark, long.map_or(first.len_utf8(), |mark| mark.len()))
        }
        _ if first.is_ascii_digit() => match after.as_bytes() {
            [b'.', digit, ..] if digit.is_ascii_digit() => {
                (Class::Literal, length + 1 + word(&after[1..]))
            }
            _ => (Class::Literal, length),
        },
        _ => (Class::Word, length),
    })
}

fn word(text: &str) -> usize {
    text.find(|c: char| !c.is_alphanumeric() && c != '_').unwrap_or(text.len())
}

fn quoted(text: &str, quote: u8) -> Option<usize> {
    let mut at = 1;
    loop {
        match *text.as_bytes().get(at)? {
            b'\\' => at += 2,
            byte if byte == quote => return Some(at + 1),
            _ => at += 1,
        }
    }
}

/// Such comments nest.
fn block_comment(text: &str) -> Option<usize> {
    let (mut at, mut depth) = (2, 1);
    while depth > 0 {
        match text.as_bytes().get(at..at + 2)? {
            b"/*" => (at, depth) = (at + 2, depth + 1),
            b"*/" => (at, depth) = (at + 2, depth - 1),
            _ => at += 1,
        }
    }
    Some(at)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn brackets_in_literals_and_comments_do_not_count() {
        let text = r###"('a, ')', b'\'', "\")", r#"")"#, /* ) /* ) */ */ r#fn 1.5 0..=1 é)"###;
        let group = group(text, 0..text.len()).unwrap();
        let words: Vec<_> = group.inner().iter().map(|token| token.text(text)).collect();
        let expected = r###"'a , ')' , b'\'' , "\")" , r#"")"# , r#fn 1.5 0 ..= 1 é"###;
        assert_eq!(words.join(" "), expected);
    }
}
