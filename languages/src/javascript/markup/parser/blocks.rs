//! The blocks of Svelte and Angular.

use super::{MESSAGE, Parser};
use crate::javascript::markup::Bytes;
use crate::javascript::markup::items::{Item, ItemKind};
use crate::javascript::markup::tokens::is_word;

const ANGULAR_BLOCKS: [&str; 11] = [
    "case",
    "default",
    "defer",
    "else",
    "empty",
    "error",
    "for",
    "if",
    "loading",
    "placeholder",
    "switch",
];

impl Parser<'_> {
    /// `{a}`, `{#if a}`, `{:else}`, `{/if}` or `{@html a}`.
    pub(super) fn svelte_tag(&mut self) -> Option<()> {
        let start = self.at;
        self.at += 1;
        self.take(char::is_whitespace);
        let is_comment = self.rest().starts_with("//") || self.rest().starts_with("/*");
        let sign = ["#", ":", "/", "@"].into_iter().find(|sign| !is_comment && self.eat(sign));
        let name_start = self.at;
        let name = if sign.is_some() { self.take(is_word) } else { "" };
        let kind = if sign.is_some() { ItemKind::Block } else { ItemKind::Code };
        if matches!(sign, Some(":" | "/")) && !self.close_block() {
            self.nesting.damage.push(start..self.at);
        }
        let code = self.until_closer();
        // A block whose header is broken still has an end.
        let item = Item::new(kind, name, name_start, code.clone().unwrap_or(start..start));
        match sign {
            Some("#" | ":") => self.nesting.open(item),
            Some("/") => {}
            _ => self.nesting.add(code.as_ref().map(|_| item)?),
        }
        code.map(drop)
    }

    /// `@if (a) {`, `@else {` or `@let a = b;`.
    pub(super) fn angular_block(&mut self) -> Option<()> {
        self.at += 1;
        let start = self.at;
        let name = self.take(is_word);
        if name == "let" && self.rest().starts_with(char::is_whitespace) {
            let code = self.until(|token, depth| depth == 0 && token == ";")?;
            self.nesting.add(Item::new(ItemKind::Block, name, start, code));
            return Some(());
        }
        ANGULAR_BLOCKS.contains(&name).then_some(())?;
        self.take(char::is_whitespace);
        if name == "else" && self.eat("if") {
            self.take(char::is_whitespace);
        }
        let has_header = self.rest().starts_with('(');
        let header = if has_header { self.bracketed()? } else { self.at..self.at };
        self.take(char::is_whitespace);
        let block = Item::new(ItemKind::Block, name, start, header);
        if self.eat("{") {
            self.nesting.open(block);
        } else {
            self.nesting.add(has_header.then_some(block)?);
        }
        Some(())
    }

    /// The start of `{count, plural, one {…} other {…}}`, or of one of its cases.
    pub(super) fn message(&mut self, is_case: bool) -> Option<()> {
        let brace = self.at;
        self.at += 1;
        let (name, code) =
            if is_case { ("", self.at..self.at) } else { (MESSAGE, self.message_subject()?) };
        self.nesting.open(Item::new(ItemKind::Block, name, brace, code));
        Some(())
    }

    fn message_subject(&mut self) -> Option<Bytes> {
        let start = self.at;
        let subject = start..start + self.take(|c| !matches!(c, ',' | '{' | '}' | '<')).len();
        let form = self.rest().strip_prefix(',')?.trim_start();
        (form.starts_with("plural") || form.starts_with("select")).then_some(subject)
    }

    pub(super) fn close_block(&mut self) -> bool {
        self.nesting.close(self.at, |open| open.kind == ItemKind::Block)
    }
}
