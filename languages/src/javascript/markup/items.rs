//! The tree of a template: its elements, its blocks and the code between them.

use super::Bytes;

/// What is nested deeper becomes a sibling, so that a walk may recurse.
const MAX_DEPTH: usize = 150;

/// The elements whose end tag may be left out.
const SELF_ENDING: [&str; 13] =
    ["dd", "dt", "li", "optgroup", "option", "p", "rp", "rt", "tbody", "td", "th", "thead", "tr"];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum ItemKind {
    Element,
    /// `@if (a) { … }`, or one branch of `{#if a} … {:else} … {/if}`.
    Block,
    /// `{{ a }}`, or `{a}` in Svelte.
    Code,
}

pub(super) struct Item<'s> {
    pub(super) kind: ItemKind,
    /// An element's tag, or a block's keyword.
    pub(super) name: &'s str,
    /// Where the name starts.
    pub(super) start: usize,
    /// The code, a block's header, or the unparsed content of an element such as `script`.
    pub(super) code: Bytes,
    pub(super) attributes: Vec<Attribute<'s>>,
    pub(super) children: Vec<Item<'s>>,
    /// Where whatever closes it starts.
    pub(super) end: usize,
}

pub(super) struct Attribute<'s> {
    /// Empty in Svelte's `{value}` and `{...values}`.
    pub(super) name: &'s str,
    pub(super) start: usize,
    /// Without its quotes.
    pub(super) value: Option<Bytes>,
    /// The code that is interpolated in the value.
    pub(super) code: Vec<Bytes>,
}

impl<'s> Item<'s> {
    pub(super) fn new(kind: ItemKind, name: &'s str, start: usize, code: Bytes) -> Self {
        Self { kind, name, start, code, attributes: Vec::new(), children: Vec::new(), end: start }
    }

    pub(super) fn is_element(&self, name: &str) -> bool {
        self.kind == ItemKind::Element && self.name == name
    }

    pub(super) fn name_bytes(&self) -> Bytes {
        self.start..self.start + self.name.len()
    }

    pub(super) fn attribute(&self, name: &str) -> Option<&Attribute<'s>> {
        self.attributes.iter().find(|attribute| attribute.name == name)
    }

    pub(super) fn value(&self, name: &str) -> Option<Bytes> {
        self.attribute(name)?.value.clone()
    }
}

impl Attribute<'_> {
    pub(super) fn name_bytes(&self) -> Bytes {
        self.start..self.start + self.name.len()
    }
}

/// Builds a tree from starts and ends that need not match.
#[derive(Default)]
pub(super) struct Nesting<'s> {
    top_level: Vec<Item<'s>>,
    open: Vec<Item<'s>>,
    /// What could not be parsed, and whatever was never closed.
    pub(super) damage: Vec<Bytes>,
}

impl<'s> Nesting<'s> {
    pub(super) fn innermost(&self) -> Option<&Item<'s>> {
        self.open.last()
    }

    /// Adds an item that has no children.
    pub(super) fn add(&mut self, item: Item<'s>) {
        self.open.last_mut().map_or(&mut self.top_level, |parent| &mut parent.children).push(item);
    }

    pub(super) fn open(&mut self, item: Item<'s>) {
        let repeats = self.innermost().is_some_and(|before| before.is_element(item.name));
        if repeats && SELF_ENDING.contains(&item.name) {
            self.pop(item.start);
        }
        if self.open.len() < MAX_DEPTH {
            self.open.push(item);
        } else {
            self.damage.push(item.name_bytes());
            self.add(item);
        }
    }

    /// Closes the innermost item that passes a test, with all inside it. Tells whether one does.
    pub(super) fn close(&mut self, at: usize, test: impl Fn(&Item<'s>) -> bool) -> bool {
        let Some(depth) = self.open.iter().rposition(test) else { return false };
        self.abandon(depth + 1, at);
        self.pop(at);
        true
    }

    pub(super) fn finish(mut self, at: usize) -> (Vec<Item<'s>>, Vec<Bytes>) {
        self.abandon(0, at);
        (self.top_level, self.damage)
    }

    /// Ends the items from this depth on, which lack an end of their own.
    fn abandon(&mut self, depth: usize, at: usize) {
        while let Some(item) = self.open.last().filter(|_| self.open.len() > depth) {
            if !SELF_ENDING.contains(&item.name) {
                self.damage.push(item.name_bytes());
            }
            self.pop(at);
        }
    }

    fn pop(&mut self, end: usize) {
        if let Some(item) = self.open.pop() {
            self.add(Item { end, ..item });
        }
    }
}
