//! Start tags, end tags and attributes.

use super::Parser;
use crate::javascript::markup::items::{Attribute, Item, ItemKind};
use crate::javascript::markup::{Bytes, Framework};

const VOID: [&str; 14] = [
    "area", "base", "br", "col", "embed", "hr", "img", "input", "link", "meta", "param", "source",
    "track", "wbr",
];

impl<'s> Parser<'s> {
    pub(super) fn start_tag(&mut self) {
        self.at += 1;
        let start = self.at;
        let name = self.take(|c| !c.is_whitespace() && !matches!(c, '/' | '>' | '<' | '{'));
        let mut element = Item::new(ItemKind::Element, name, start, self.at..self.at);
        let closes_itself = loop {
            self.take(char::is_whitespace);
            if self.eat("/>") {
                break true;
            } else if self.eat(">") {
                break VOID.contains(&name);
            } else if self.rest().is_empty() || self.rest().starts_with('<') || self.patience == 0 {
                self.nesting.damage.push(start..self.at);
                break false;
            }
            element.attributes.extend(self.attribute());
        };
        if closes_itself {
            self.nesting.add(element);
        } else if self.holds_no_markup(&element) {
            element.code = self.raw_text(&element);
            self.nesting.add(element);
        } else {
            self.nesting.open(element);
        }
    }

    /// Scripts, styles, and any part of a Vue file but a template in HTML.
    fn holds_no_markup(&self, element: &Item<'s>) -> bool {
        let is_part = self.framework == Framework::Vue && self.nesting.innermost().is_none();
        let is_html = || element.value("lang").is_none_or(|lang| &self.text[lang] == "html");
        matches!(element.name, "script" | "style")
            || (is_part && !(element.name == "template" && is_html()))
    }

    fn raw_text(&mut self, element: &Item<'s>) -> Bytes {
        let start = self.at;
        let Some(length) = self.rest().find(&format!("</{}", element.name)) else {
            self.nesting.damage.push(element.name_bytes());
            self.at = self.text.len();
            return start..self.at;
        };
        self.at += length + "</".len();
        self.markup.end_tags.push(self.at..self.at + element.name.len());
        self.at += element.name.len();
        self.take(char::is_whitespace);
        self.eat(">");
        start..start + length
    }

    pub(super) fn end_tag(&mut self) {
        self.at += "</".len();
        let start = self.at;
        let name = self.take(|c| !c.is_whitespace() && !matches!(c, '>' | '<'));
        self.markup.end_tags.push(start..self.at);
        self.take(char::is_whitespace);
        let is_same = |open: &Item<'_>| {
            open.kind == ItemKind::Element && open.name.eq_ignore_ascii_case(name)
        };
        let matches = VOID.contains(&name) || self.nesting.close(start, is_same);
        if !(self.eat(">") && matches) {
            self.nesting.damage.push(start..start + name.len());
        }
    }

    /// Reads at least one character.
    fn attribute(&mut self) -> Option<Attribute<'s>> {
        let start = self.at;
        let mut attribute = Attribute { name: "", start, value: None, code: Vec::new() };
        if self.framework == Framework::Svelte {
            if self.rest().starts_with('{') {
                attribute.code.extend(self.interpolation());
                return Some(attribute);
            } else if let Some(comment) = self.comment_in_tag() {
                self.prose(comment);
                return None;
            }
        }
        // `[class.w-1/2]` is one name.
        let mut depth = 0;
        attribute.name = self.take(|c| {
            depth += i32::from(c == '[') - i32::from(c == ']');
            let ends =
                matches!(c, '=' | '>' | '<' | '"') || (depth <= 0 && matches!(c, '/' | '\''));
            !c.is_whitespace() && !ends
        });
        if attribute.name.is_empty() {
            self.at += 1;
            self.nesting.damage.push(start..self.at);
            return None;
        }
        self.take(char::is_whitespace);
        if self.eat("=") {
            self.take(char::is_whitespace);
            self.value(&mut attribute);
        }
        Some(attribute)
    }

    fn comment_in_tag(&mut self) -> Option<Bytes> {
        let (open, close) = [("//", "\n"), ("/*", "*/")]
            .into_iter()
            .find(|(open, _)| self.rest().starts_with(open))?;
        self.enclosed(open, close)
    }

    fn value(&mut self, attribute: &mut Attribute<'s>) {
        let quote = ["\"", "'"].into_iter().find(|quote| self.eat(quote));
        let ends = |c: char| match quote {
            Some(quote) => quote.starts_with(c),
            None => c.is_whitespace() || c == '>',
        };
        let start = self.at;
        loop {
            self.take(|c| !ends(c) && c != '{' && c != '/');
            let closes_tag = quote.is_none() && self.rest().starts_with("/>");
            if closes_tag || !self.rest().starts_with(['{', '/']) || self.patience == 0 {
                break;
            }
            attribute.code.extend(self.interpolation());
        }
        attribute.value = Some(start..self.at);
        if quote.is_some_and(|quote| !self.eat(quote)) {
            self.nesting.damage.push(start..self.at);
        }
    }

    /// Reads the code in a value that starts here, or else one character.
    fn interpolation(&mut self) -> Option<Bytes> {
        let start = self.at;
        let code = match self.framework {
            Framework::Svelte if self.rest().starts_with('{') => self.bracketed(),
            Framework::Angular if self.rest().starts_with("{{") => self.enclosed("{{", "}}"),
            _ => None,
        };
        if code.is_none() {
            self.at = start + 1;
        }
        code
    }
}
