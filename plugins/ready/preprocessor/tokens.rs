//! Cuts a text into words, marks, strings and directives, and leaves out its comments.

use std::ops::Range;

#[derive(Clone, Copy)]
pub(crate) struct Token<'a> {
    pub(crate) text: &'a str,
    pub(crate) start: usize,
    pub(crate) line: usize,
}

impl Token<'_> {
    pub(crate) fn range(&self) -> Range<usize> {
        self.start..self.start + self.text.len()
    }

    /// A whole `#…` line, with its continuations.
    pub(crate) fn is_directive(&self) -> bool {
        self.text.starts_with('#')
    }

    pub(crate) fn is_word(&self) -> bool {
        self.text.starts_with(|c: char| c.is_alphabetic() || c == '_')
    }
}

pub(crate) fn of(text: &str) -> Vec<Token<'_>> {
    let (mut tokens, mut at, mut line) = (Vec::new(), 0, 0);
    while let Some(first) = text[at..].chars().next() {
        let rest = &text[at..];
        let comment = comment_length(rest);
        let length = comment.unwrap_or_else(|| match first {
            '#' => directive_length(rest),
            '"' | '\'' => quoted_length(rest),
            ':' if rest.starts_with("::") => 2,
            _ if is_in_word(first) => raw_string_length(rest)
                .unwrap_or_else(|| rest.find(|c| !is_in_word(c)).unwrap_or(rest.len())),
            _ => first.len_utf8(),
        });
        if comment.is_none() && !first.is_whitespace() {
            tokens.push(Token { text: &rest[..length], start: at, line });
        }
        line += rest[..length].matches('\n').count();
        at += length;
    }
    tokens
}

/// The comments within a directive, less the backslashes that continue it.
pub(crate) fn comments_in(directive: &Token<'_>) -> Vec<Range<usize>> {
    let (text, mut comments, mut at) = (directive.text, Vec::new(), 0);
    while let Some(first) = text[at..].chars().next() {
        let rest = &text[at..];
        if let Some(length) = comment_length(rest) {
            for line in rest[..length].split_inclusive('\n') {
                let start = directive.start + at;
                comments.push(start..start + line.trim_end_matches(['\\', '\n']).len());
                at += line.len();
            }
        } else {
            at += if first == '"' { quoted_length(rest) } else { first.len_utf8() };
        }
    }
    comments
}

fn is_in_word(c: char) -> bool {
    c.is_alphanumeric() || c == '_'
}

fn comment_length(text: &str) -> Option<usize> {
    if text.starts_with("//") {
        return Some(text.find('\n').unwrap_or(text.len()));
    }
    Some(text.strip_prefix("/*")?.find("*/").map_or(text.len(), |end| end + 4))
}

/// A string ends with its line at the latest, so an apostrophe in prose hides little.
fn quoted_length(text: &str) -> usize {
    let (bytes, mut at) = (text.as_bytes(), 1);
    while let Some(&byte) = bytes.get(at).filter(|&&byte| byte != b'\n') {
        at += if byte == b'\\' { 2 } else { 1 };
        if byte == bytes[0] {
            break;
        }
    }
    text.ceil_char_boundary(at)
}

/// `R"end(…)end"`
fn raw_string_length(text: &str) -> Option<usize> {
    let inner = text.strip_prefix("R\"")?;
    let mark = &inner[..inner.bytes().take(17).position(|byte| byte == b'(')?];
    let end = format!("){mark}\"");
    Some(text.find(&end).map_or(text.len(), |at| at + end.len()))
}

/// Up to a comment that ends it, or else to its end.
fn directive_length(text: &str) -> usize {
    let (mut at, mut end) = (0, 0);
    while let Some(first) = text[at..].chars().next().filter(|&c| c != '\n') {
        let rest = &text[at..];
        let comment = comment_length(rest);
        at += comment.unwrap_or_else(|| match first {
            '"' => quoted_length(rest),
            '\\' if rest.starts_with("\\\n") => 2,
            _ => first.len_utf8(),
        });
        if comment.is_none() && !first.is_whitespace() {
            end = at;
        }
    }
    end
}
