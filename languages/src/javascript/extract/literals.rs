//! The parts of object and array literals, for code that reads them as settings.

use super::definitions::key_text;
use crate::javascript::tree::{Field, Kind, Node};

/// One `key: value`, method or shorthand of an object literal.
#[derive(Clone, Copy)]
pub(super) struct Entry<'t> {
    pub(super) whole: Node<'t>,
    pub(super) key: Node<'t>,
    pub(super) name: &'t str,
    pub(super) value: Node<'t>,
}

impl<'t> Entry<'t> {
    pub(super) fn of(whole: Node<'t>) -> Option<Self> {
        let (key, value) = match whole.kind() {
            Kind::Shorthand => (whole, whole),
            Kind::Method => (whole.field(Field::Name)?, whole),
            Kind::Pair => (whole.first()?, whole.field(Field::Value)?),
            _ => return None,
        };
        Some(Self { whole, key, name: key_text(key), value })
    }

    /// The function that it is.
    pub(super) fn function(self) -> Option<Node<'t>> {
        Some(self.value.bare()).filter(|value| value.is(Kind::Method) || value.is_function())
    }
}

/// The entries of an object literal. Any other node has none.
pub(super) fn entries(node: Node<'_>) -> impl Iterator<Item = Entry<'_>> {
    let literal = Some(node.bare()).filter(|node| node.is(Kind::Object));
    literal.into_iter().flat_map(Node::children).filter_map(Entry::of)
}

/// The value of a key in an object literal.
pub(super) fn setting<'t>(literal: Node<'t>, name: &str) -> Option<Node<'t>> {
    entries(literal).find(|entry| entry.name == name).map(|entry| entry.value.bare())
}

/// The elements of an array literal. Any other node has none.
pub(super) fn elements(node: Node<'_>) -> impl Iterator<Item = Node<'_>> {
    Some(node.bare()).filter(|node| node.is(Kind::Array)).into_iter().flat_map(Node::children)
}
