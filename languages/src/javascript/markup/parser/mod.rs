//! Parses the markup of Vue, Svelte and Angular, and never fails.
//!
//! An HTML parser will not do: names keep their case here, any element may close itself, and code
//! such as `{a < b}` stands in text and in tags.

mod blocks;
mod tags;

use super::items::{Item, ItemKind, Nesting};
use super::tokens::{is_word, tokens, trim};
use super::{Bytes, Framework};

/// Searches for an end that never comes may cover the text this many times. The rest is damage.
const PATIENCE: usize = 8;

/// The name of the block that stands for Angular's `{count, plural, one {…} other {…}}`.
const MESSAGE: &str = "{";

#[derive(Default)]
pub(super) struct Markup<'s> {
    pub(super) items: Vec<Item<'s>>,
    /// Comments, and the text between tags.
    pub(super) prose: Vec<Bytes>,
    /// The names in end tags.
    pub(super) end_tags: Vec<Bytes>,
    pub(super) damage: Vec<Bytes>,
}

pub(super) fn parse(text: &str, bytes: Bytes, framework: Framework) -> Markup<'_> {
    let mut parser = Parser {
        text: &text[..bytes.end],
        framework,
        at: bytes.start,
        patience: PATIENCE * bytes.len(),
        nesting: Nesting::default(),
        markup: Markup::default(),
    };
    parser.run();
    let (items, damage) = parser.nesting.finish(bytes.end);
    Markup { items, damage, ..parser.markup }
}

struct Parser<'s> {
    text: &'s str,
    framework: Framework,
    at: usize,
    /// How many more bytes may be searched in vain.
    patience: usize,
    nesting: Nesting<'s>,
    markup: Markup<'s>,
}

impl<'s> Parser<'s> {
    fn run(&mut self) {
        let mut prose = self.at;
        while let Some(offset) = self.rest().find(['<', '{', '}', '@']) {
            let start = self.at + offset;
            self.at = start;
            if self.patience == 0 {
                return self.nesting.damage.push(start..self.text.len());
            }
            if self.construct().is_some() {
                self.prose(prose..start);
                prose = self.at;
            } else {
                self.at = start + 1;
            }
        }
        self.prose(prose..self.text.len());
    }

    /// Reads what starts here, unless it is only text.
    fn construct(&mut self) -> Option<()> {
        let in_message = self.nesting.innermost().is_some_and(|item| item.name == MESSAGE);
        match (self.framework, self.rest().as_bytes()) {
            (_, [b'<', b'!', b'-', b'-', ..]) => {
                let comment = self.enclosed("<!--", "-->")?;
                self.prose(comment);
            }
            (_, [b'<', b'/', first, ..]) if first.is_ascii_alphabetic() => self.end_tag(),
            (_, [b'<', first, ..]) if first.is_ascii_alphabetic() => self.start_tag(),
            (Framework::Svelte, [b'{', ..]) => self.svelte_tag()?,
            (Framework::Vue | Framework::Angular, [b'{', b'{', ..]) if !in_message => {
                let code = self.enclosed("{{", "}}")?;
                self.nesting.add(Item::new(ItemKind::Code, "", code.start, code));
            }
            (Framework::Angular, [b'{', ..]) => self.message(in_message)?,
            (Framework::Angular, [b'@', ..]) => self.angular_block()?,
            (Framework::Angular, [b'}', ..]) => {
                self.close_block().then_some(())?;
                self.at += 1;
            }
            _ => return None,
        }
        Some(())
    }

    /// The code inside the bracket that starts here.
    fn bracketed(&mut self) -> Option<Bytes> {
        self.at += 1;
        self.until_closer()
    }

    fn until_closer(&mut self) -> Option<Bytes> {
        self.until(|_, depth| depth < 0)
    }

    /// Reads code up to and with the token that ends it, which is given with its depth.
    fn until(&mut self, is_end: impl Fn(&str, i32) -> bool) -> Option<Bytes> {
        let start = self.at;
        let mut rest = tokens(self.text, start..self.text.len());
        let Some(end) = rest.find(|token| is_end(token.text, token.depth)) else {
            return self.unclosed();
        };
        self.at = end.end();
        Some(trim(self.text, start..end.start))
    }

    /// What lies between an opener that starts here and the next closer.
    fn enclosed(&mut self, open: &str, close: &str) -> Option<Bytes> {
        let start = self.at + open.len();
        let Some(length) = self.text[start..].find(close) else { return self.unclosed() };
        self.at = start + length + close.len();
        Some(start..start + length)
    }

    fn unclosed(&mut self) -> Option<Bytes> {
        self.patience = self.patience.saturating_sub(self.rest().len());
        self.nesting.damage.push(self.at..self.at);
        None
    }

    fn prose(&mut self, bytes: Bytes) {
        if self.text[bytes.clone()].contains(is_word) {
            self.markup.prose.push(bytes);
        }
    }

    fn rest(&self) -> &'s str {
        &self.text[self.at..]
    }

    fn eat(&mut self, text: &str) -> bool {
        let is_next = self.rest().starts_with(text);
        self.at += if is_next { text.len() } else { 0 };
        is_next
    }

    fn take(&mut self, mut test: impl FnMut(char) -> bool) -> &'s str {
        let rest = self.rest();
        let taken = &rest[..rest.find(|c| !test(c)).unwrap_or(rest.len())];
        self.at += taken.len();
        taken
    }
}
