//! Respells valid Python that the grammar does not know.
//!
//! | Written | The parser sees |
//! |---|---|
//! | `lazy import json` | `import      json` |
//! | `class Box[T = int]:` | `class Box[T , int]:` |
//! | `[*row for row in rows]` | `[ row for row in rows]` |
//! | `f"{title:=^40}"` | `f"{title: ^40}"` |
//! | `case +1:` | `case -1:` |
//! | In brackets, a line that is indented less than its statement | The same on the line before |

use std::borrow::Cow;
use std::ops::Range;

use super::tokens::{Token, Tokens};
use crate::syntax::respelling::Respelling;

pub(super) fn respell(text: &str) -> Cow<'_, str> {
    let mut speller = Speller {
        text,
        shown: Respelling::of(text),
        open: Vec::new(),
        recent: ["\n"; 2],
        previous_start: 0,
        statement: None,
        gap: None,
        dedents: Vec::new(),
    };
    for (token, bytes) in Tokens::new(text) {
        speller.read(token, bytes);
    }
    speller.shown.finish()
}

struct Bracket {
    start: usize,
    holds_type_parameters: bool,
    /// The stars before its first item.
    stars: Range<usize>,
}

struct Speller<'s> {
    text: &'s str,
    shown: Respelling<'s>,
    open: Vec<Bracket>,
    /// The last two tokens of code, and where the later one starts.
    recent: [&'s str; 2],
    previous_start: usize,
    /// The first word of the current statement, and its indentation.
    statement: Option<(&'s str, usize)>,
    /// Where the comments and line ends before the next token began.
    gap: Option<usize>,
    /// The gaps before dedented lines. They are closed only if the brackets around them are.
    dedents: Vec<Range<usize>>,
}

impl<'s> Speller<'s> {
    fn read(&mut self, token: Token, bytes: Range<usize>) {
        if matches!(token, Token::Comment | Token::Sign(b'\n')) {
            self.gap.get_or_insert(bytes.start);
            if self.open.is_empty() {
                (self.statement, self.recent) = (None, ["\n"; 2]);
            }
            return;
        }
        let word = self.text.get(bytes.clone()).unwrap_or_default();
        self.start_line(word, bytes.start);
        let [earlier, previous] = self.recent;
        let is_sign = word == "+" && self.is_in_pattern();
        let innermost = self.open.last_mut();
        match (token, word, innermost) {
            (Token::Word, "import" | "from", None)
                if previous == "lazy" && matches!(earlier, "\n" | ";" | ":") =>
            {
                self.shown.blank(self.previous_start..bytes.end);
                self.shown.put(self.previous_start, word);
            }
            (Token::Word, "for", Some(bracket)) => {
                self.shown.blank(std::mem::take(&mut bracket.stars));
            }
            (Token::Sign(_), "*", Some(bracket)) if self.previous_start == bracket.start => {
                let count = if self.text[bytes.start..].starts_with("**") { 2 } else { 1 };
                bracket.stars = bytes.start..bytes.start + count;
            }
            (Token::Sign(_), "=", Some(bracket)) if bracket.holds_type_parameters => {
                self.shown.put(bytes.start, ",");
            }
            _ if is_sign => self.shown.put(bytes.start, "-"),
            (Token::Sign(_), "(" | "[" | "{", _) => {
                let declares = self.open.is_empty() && matches!(earlier, "class" | "def" | "type");
                let holds_type_parameters = declares && word == "[" && is_name(previous);
                self.open.push(Bracket { start: bytes.start, holds_type_parameters, stars: 0..0 });
            }
            (Token::Sign(_), ")" | "]" | "}", _) => self.close(word),
            (Token::Format, ..) if self.text[bytes.end..].starts_with('=') => {
                self.shown.put(bytes.end, " ");
            }
            _ => {}
        }
        (self.recent, self.previous_start) = ([previous, word], bytes.start);
    }

    fn start_line(&mut self, word: &'s str, at: usize) {
        let Some(gap) = self.gap.take().or(self.statement.is_none().then_some(0)) else { return };
        let indent = self.text[gap..at].rsplit('\n').next().map_or(0, str::len);
        let (_, expected) = *self.statement.get_or_insert((word, indent));
        if matches!(word, "class" | "def") && !self.open.is_empty() {
            // No bracket holds these words, so one was left open.
            self.open.clear();
            self.dedents.clear();
            self.statement = Some((word, indent));
        } else if indent < expected {
            self.dedents.push(gap..at);
        }
    }

    fn close(&mut self, closer: &str) {
        let opener = self.open.pop().map(|bracket| &self.text[bracket.start..=bracket.start]);
        if !matches!((opener, closer), (Some("("), ")") | (Some("["), "]") | (Some("{"), "}")) {
            self.dedents.clear();
        } else if self.open.is_empty() {
            self.dedents.drain(..).for_each(|gap| self.shown.blank(gap));
        }
    }

    /// Whether a value of a `case` may start here.
    fn is_in_pattern(&self) -> bool {
        self.statement.is_some_and(|(first, _)| first == "case")
            && matches!(self.recent[1], "case" | "|" | "," | "(" | "[" | "{" | "=" | ":")
    }
}

fn is_name(word: &str) -> bool {
    word.starts_with(|c: char| c.is_alphabetic() || c == '_')
}
