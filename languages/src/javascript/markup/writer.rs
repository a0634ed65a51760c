//! Writes the script that a template stands for, and notes where each piece of it came from.

use ctxgraph_core::facts::RegionKind;

use super::items::{Attribute, Item};
use super::parser::{self, Markup};
use super::tokens::{is_place, is_word};
use super::translation::{Piece, Translation};
use super::{Bytes, Framework};

/// A value about which nothing is known.
pub(super) const UNKNOWN: &str = "__template.unknown";

/// The character references that code in markup is likely to hold.
const REFERENCES: [(&str, &str); 6] = [
    ("&amp;", "&"),
    ("&lt;", "<"),
    ("&gt;", ">"),
    ("&quot;", "\""),
    ("&apos;", "'"),
    ("&#39;", "'"),
];

/// Tells whether a script has no syntax error.
pub(in crate::javascript) type Check<'a> = &'a dyn Fn(&str) -> bool;

pub(super) struct Writer<'s> {
    pub(super) source: &'s str,
    out: Translation,
    /// With it, each piece of code is checked alone, and left out if it is broken.
    check: Option<Check<'s>>,
    temporaries: u32,
}

impl<'s> Writer<'s> {
    /// `script` is as long as `source`, and has its line breaks.
    pub(super) fn new(source: &'s str, script: String, check: Option<Check<'s>>) -> Self {
        let mut writer = Self { source, out: Translation::new(script), check, temporaries: 0 };
        writer.glue("\n;\n");
        writer
    }

    pub(super) fn finish(self) -> Translation {
        self.out
    }

    /// Takes over what the parser has learnt, and gives the items.
    pub(super) fn absorb(&mut self, markup: Markup<'s>) -> Vec<Item<'s>> {
        self.out.is_garbled |= !markup.damage.is_empty();
        self.out.damage.extend(markup.damage);
        markup.prose.into_iter().for_each(|bytes| self.prose(bytes));
        markup.end_tags.into_iter().for_each(|bytes| self.keywords(bytes));
        markup.items
    }

    pub(super) fn parse(&mut self, bytes: Bytes, framework: Framework) -> Vec<Item<'s>> {
        self.absorb(parser::parse(self.source, bytes, framework))
    }

    /// Writes text that the source lacks. Its names make no sites.
    pub(super) fn glue(&mut self, text: &str) {
        self.out.script.push_str(text);
    }

    /// Writes a name that the source spells in another way at `from`.
    pub(super) fn respell(&mut self, text: &str, from: usize) {
        self.piece(text, from, false);
    }

    /// Writes a name as a string.
    pub(super) fn quote(&mut self, name: &str, from: usize) {
        // The `show` of `show-tags` is only a part of a name.
        let written = self.source[from..].split(|c| !is_word(c) && c != '-').next().unwrap_or("");
        if written.contains('-') {
            self.keywords(from..from + written.len());
        }
        self.respell(&string(name), from);
    }

    pub(super) fn copy(&mut self, bytes: Bytes) {
        let (source, mut start) = (self.source, bytes.start);
        for (offset, _) in source[bytes.clone()].match_indices('&') {
            let at = bytes.start + offset;
            let is_here = |(written, _): &(&str, &str)| source[at..bytes.end].starts_with(written);
            if let Some((written, meant)) = REFERENCES.into_iter().find(is_here) {
                self.piece(&source[start..at], start, true);
                self.piece(meant, at, true);
                start = at + written.len();
            }
        }
        self.piece(&source[start..bytes.end], start, true);
    }

    fn piece(&mut self, text: &str, from: usize, is_copy: bool) {
        let start = self.out.script.len();
        self.glue(text);
        self.out.pieces.push(Piece { bytes: start..start + text.len(), from, is_copy });
    }

    /// Writes the code in `bytes`, unless it is found to be broken. `around` is what it needs before
    /// and after it to be a script. Tells whether it was written.
    pub(super) fn checked(
        &mut self,
        bytes: Bytes,
        around: [&str; 2],
        write: impl FnOnce(&mut Self),
    ) -> bool {
        let (start, pieces) = (self.out.script.len(), self.out.pieces.len());
        write(self);
        let script = || [around[0], &self.out.script[start..], around[1]].concat();
        let is_sound = self.check.is_none_or(|check| check(&script()));
        if !is_sound {
            self.out.script.truncate(start);
            self.out.pieces.truncate(pieces);
            self.damage(bytes);
        }
        is_sound
    }

    /// Writes an expression in parentheses, by a function that may rewrite it.
    pub(super) fn expression_by(&mut self, bytes: Bytes, write: impl FnOnce(&mut Self)) {
        let parenthesized = |this: &mut Self| {
            this.glue("(");
            write(this);
            // It may end in a comment.
            this.glue("\n )");
        };
        let is_blank = self.source[bytes.clone()].trim().is_empty();
        if is_blank || !self.checked(bytes, ["", ""], parenthesized) {
            self.glue(&format!("({UNKNOWN})"));
        }
    }

    pub(super) fn expression(&mut self, bytes: Bytes) {
        self.expression_by(bytes.clone(), |this| this.copy(bytes));
    }

    /// Writes an expression as a statement.
    pub(super) fn evaluate(&mut self, bytes: Bytes) {
        self.expression(bytes);
        self.glue(";\n");
    }

    /// Writes code that runs later, with these parameters.
    pub(super) fn handler(&mut self, bytes: Bytes, event: &str, write: impl FnOnce(&mut Self)) {
        self.checked(bytes, ["", ""], |this| {
            this.glue(&format!("() => {{ const $event = {event};\n"));
            write(this);
            this.glue("\n};\n");
        });
    }

    /// A two-way binding, such as `v-model="place"`.
    pub(super) fn assign(&mut self, place: Bytes, value: &str) {
        if !is_place(self.source, place.clone()) {
            return self.evaluate(place);
        }
        self.handler(place.clone(), value, |this| {
            this.copy(place);
            this.glue(" = $event");
        });
    }

    /// Declares the variables of a pattern.
    pub(super) fn declare(&mut self, pattern: Bytes, value: &str) {
        if !pattern.is_empty() {
            self.checked(pattern.clone(), ["", ""], |this| {
                this.glue("const ");
                this.copy(pattern);
                this.glue(&format!(" = {value};\n"));
            });
        }
    }

    /// Writes a value into a new variable, and gives the variable's name. The value is then outside
    /// the scope of what is declared with it, as in `v-for="node in node.children"`.
    pub(super) fn keep(&mut self, write: impl FnOnce(&mut Self)) -> String {
        self.temporaries += 1;
        let name = format!("__template{}", self.temporaries);
        self.glue(&format!("const {name} = "));
        write(self);
        self.glue(";\n");
        name
    }

    /// Writes `__template.name(…)`.
    pub(super) fn call(&mut self, name: &str, arguments: impl FnOnce(&mut Self)) {
        self.glue(&format!("__template.{name}("));
        arguments(self);
        self.glue(")");
    }

    /// Gives the component in the variable `component` its prop `name`, which is written at `from`.
    pub(super) fn prop(&mut self, component: &str, name: &str, from: usize, value: Option<Bytes>) {
        self.prop_by(component, name, from, |this| this.expression(value.unwrap_or(0..0)));
    }

    pub(super) fn prop_by(
        &mut self,
        component: &str,
        name: &str,
        from: usize,
        value: impl FnOnce(&mut Self),
    ) {
        self.call("prop", |this| {
            this.glue(&format!("{component}, "));
            this.quote(name, from);
            this.glue(", ");
            value(this);
        });
        self.glue(";\n");
    }

    /// Hands a value to whatever fills a slot.
    pub(super) fn offer(&mut self, slot: &str, name: &str, value: Bytes) {
        self.glue(&format!("__template.offer({}, {}, ", string(slot), string(name)));
        self.expression(value);
        self.glue(");\n");
    }

    /// Writes code that belongs to the component which starts at the byte `owner`.
    pub(super) fn view(&mut self, owner: usize, write: impl FnOnce(&mut Self)) {
        self.glue(&format!("__template.view({owner}, () => {{\n"));
        write(self);
        self.glue("});\n");
    }

    pub(super) fn block(&mut self, write: impl FnOnce(&mut Self)) {
        self.glue("{\n");
        write(self);
        self.glue("}\n");
    }

    pub(super) fn damage(&mut self, bytes: Bytes) {
        self.out.damage.push(bytes);
    }

    pub(super) fn prose(&mut self, bytes: Bytes) {
        self.out.regions.push((RegionKind::Prose, bytes));
    }

    /// Notes that a string of the script is a template, and no text.
    pub(super) fn claim(&mut self, bytes: Bytes) {
        self.out.claimed.push(bytes);
    }

    /// Notes that the value of an attribute is text, apart from the code in it. A string may name a
    /// definition, but a list of style classes does not.
    pub(super) fn text_value(&mut self, attribute: &Attribute<'_>) {
        let is_inert = matches!(attribute.name, "class" | "style" | "data-testid")
            || attribute.name.starts_with("aria-");
        self.value_regions(attribute, if is_inert { RegionKind::Prose } else { RegionKind::Text });
    }

    fn value_regions(&mut self, attribute: &Attribute<'_>, kind: RegionKind) {
        let Some(value) = &attribute.value else { return };
        let starts = [value.start].into_iter().chain(attribute.code.iter().map(|code| code.end));
        let ends = attribute.code.iter().map(|code| code.start).chain([value.end]);
        let texts = starts.zip(ends).map(|(start, end)| start..end);
        let source = self.source;
        let worded = texts.filter(|text| source[text.clone()].contains(is_word));
        self.out.regions.extend(worded.map(|text| (kind, text)));
    }

    /// Notes that these words belong to HTML or to the framework, and name nothing of the user's.
    pub(super) fn keywords(&mut self, bytes: Bytes) {
        let mut in_word = false;
        for (offset, c) in self.source[bytes.clone()].char_indices() {
            if !std::mem::replace(&mut in_word, is_word(c)) && in_word {
                self.out.keywords.push(bytes.start + offset);
            }
        }
    }

    /// An attribute that means nothing to us, but for the code in its value.
    pub(super) fn plain_attribute(&mut self, attribute: &Attribute<'_>) {
        self.keywords(attribute.name_bytes());
        match attribute.name {
            "alt" | "for" | "id" | "placeholder" | "role" | "type" => {
                self.value_regions(attribute, RegionKind::Prose);
            }
            _ => self.text_value(attribute),
        }
    }
}

/// An expression for the values that the component in a variable hands to one of its slots.
pub(super) fn slot_values(component: Option<&str>, slot: &str) -> String {
    let values = |component| format!("__template.slot({component}, {})", string(slot));
    component.map_or(UNKNOWN.to_owned(), values)
}

pub(super) fn string(name: &str) -> String {
    format!("\"{}\"", name.replace(['"', '\\', '\n'], ""))
}
