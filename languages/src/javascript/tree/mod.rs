//! The syntax tree as JavaScript and TypeScript read it.
//!
//! It hides the differences between the three grammars, drops punctuation, and holds the types of
//! JSDoc comments in the shape of TypeScript's own.

mod grammar;
mod kinds;
mod lower;
mod mend;
mod respell;
mod tags;

use std::ops::Range;

use ctxgraph_core::facts::Position;

use crate::syntax::flat::{self, Vocabulary};
pub(super) use flat::NodeId;
pub(super) use grammar::Dialect;
pub(super) use kinds::{Field, Kind, Mark};

pub(super) type Tree<'s> = flat::Tree<'s, Script>;
pub(super) type Node<'t> = flat::Node<'t, Script>;

#[derive(Clone, Copy)]
pub(crate) enum Script {}

impl Vocabulary for Script {
    type Kind = Kind;
    type Field = Field;
    type Tokens = Tokens;
    type Notes = Notes;
}

#[derive(Clone, Copy, Default)]
pub(crate) struct Tokens {
    /// One bit for each [`Mark`].
    marks: u32,
    /// The JSDoc comment before the node.
    doc: NodeId,
}

#[derive(Default)]
pub(crate) struct Notes {
    /// The aliases and imports that comments declare.
    declared_in_docs: Vec<NodeId>,
    /// The comments before the first statement.
    header: Vec<Range<usize>>,
}

impl Tree<'_> {
    pub(super) fn declared_in_docs(&self) -> impl Iterator<Item = Node<'_>> {
        self.notes.declared_in_docs.iter().map(|&id| self.node(id))
    }

    pub(super) fn header(&self) -> &[Range<usize>] {
        &self.notes.header
    }

    pub(super) fn mark(&mut self, node: NodeId, mark: Mark) {
        self.slot(node).tokens.marks |= mark.bit();
    }

    pub(super) fn set_doc(&mut self, node: NodeId, doc: NodeId) {
        self.slot(node).tokens.doc = doc;
    }

    pub(super) fn declare_in_doc(&mut self, declaration: NodeId) {
        self.notes.declared_in_docs.push(declaration);
    }
}

impl<'t> Node<'t> {
    pub(super) fn has(self, mark: Mark) -> bool {
        self.tokens().marks & mark.bit() != 0
    }

    /// The JSDoc comment right before it. Of nodes that start together, the outermost has it.
    pub(super) fn doc(self) -> Option<Self> {
        self.link(self.tokens().doc)
    }

    /// The contents of a string, or of a template without substitutions.
    pub(super) fn literal(self) -> Option<&'t str> {
        let plain = self.is(Kind::String) || (self.is(Kind::Template) && self.first().is_none());
        plain.then(|| self.text().get(1..self.text().len().saturating_sub(1)))?
    }

    pub(super) fn is_function(self) -> bool {
        matches!(self.kind(), Kind::Function | Kind::Arrow)
    }

    pub(super) fn is_logical(self) -> bool {
        self.has(Mark::And) || self.has(Mark::Or) || self.has(Mark::Nullish)
    }

    /// The expression directly inside parentheses or an assertion.
    pub(super) fn inner(self) -> Option<Self> {
        match self.kind() {
            Kind::Parenthesized | Kind::NonNull | Kind::As | Kind::Satisfies => self.first(),
            Kind::Instantiation | Kind::JsxExpression => self.first(),
            Kind::Assertion => self.last(),
            _ => None,
        }
    }

    /// The expression inside all parentheses and assertions.
    pub(super) fn bare(mut self) -> Self {
        while let Some(inner) = self.inner() {
            self = inner;
        }
        self
    }

    /// The object and the name of `object.name` or `object["name"]`.
    pub(super) fn access(self) -> Option<(Self, Self)> {
        let object = self.first()?;
        let name = object.next()?;
        let named = self.is(Kind::Member) || (self.is(Kind::Subscript) && name.literal().is_some());
        named.then_some((object, name))
    }

    /// The name that `name` or `x.name` ends in.
    pub(super) fn last_name(self) -> Option<Self> {
        if self.is(Kind::Identifier) { Some(self) } else { self.access().map(|(_, name)| name) }
    }

    /// Where the name that it spells starts: for `"save"`, after the quote.
    pub(super) fn name_position(self) -> Position {
        self.tree().position(self.start() + usize::from(self.literal().is_some()))
    }

    /// The text of a name, which may be quoted.
    pub(super) fn word(self) -> &'t str {
        self.literal().unwrap_or_else(|| self.text())
    }
}
