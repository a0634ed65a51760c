//! A compact syntax tree, copied from the parser's in one pass.
//!
//! It hides the differences between the three grammars, drops punctuation, and holds the types of
//! JSDoc comments in the shape of TypeScript's own. Any step through it is an array access.

mod grammar;
mod kinds;
mod lower;
mod mend;

use std::ops::Range;

use ctxgraph_core::facts::Position;

pub(super) use grammar::Dialect;
pub(super) use kinds::{Field, Kind, Mark};

/// An index into the tree. As a link, the root's index stands for no node.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(super) struct NodeId(u32);

impl NodeId {
    const ROOT: Self = Self(0);

    pub(super) fn index(self) -> usize {
        self.0 as usize
    }
}

#[derive(Clone, Copy)]
struct Slot {
    kind: Kind,
    field: Field,
    marks: u32,
    start: u32,
    end: u32,
    parent: NodeId,
    first: NodeId,
    last: NodeId,
    next: NodeId,
    doc: NodeId,
}

pub(super) struct Tree<'s> {
    text: &'s str,
    slots: Vec<Slot>,
    line_starts: Vec<u32>,
    /// The aliases and imports that comments declare.
    declared_in_docs: Vec<NodeId>,
    /// The comments before the first statement.
    header: Vec<Range<usize>>,
}

impl<'s> Tree<'s> {
    pub(super) fn text(&self) -> &'s str {
        self.text
    }

    pub(super) fn len(&self) -> usize {
        self.slots.len()
    }

    pub(super) fn root(&self) -> Node<'_> {
        self.node(NodeId::ROOT)
    }

    pub(super) fn node(&self, id: NodeId) -> Node<'_> {
        Node { tree: self, id }
    }

    pub(super) fn declared_in_docs(&self) -> impl Iterator<Item = Node<'_>> {
        self.declared_in_docs.iter().map(|&id| self.node(id))
    }

    pub(super) fn header(&self) -> &[Range<usize>] {
        &self.header
    }

    pub(super) fn position(&self, byte: usize) -> Position {
        let line = self.line_starts.partition_point(|&start| start as usize <= byte);
        Position { line: line as u32, column: byte as u32 - self.line_starts[line - 1] }
    }

    /// Adds a node that has no parent yet.
    pub(super) fn add(&mut self, kind: Kind, range: Range<usize>) -> NodeId {
        let none = NodeId::ROOT;
        self.slots.push(Slot {
            kind,
            field: Field::None,
            marks: 0,
            start: range.start as u32,
            end: range.end as u32,
            parent: none,
            first: none,
            last: none,
            next: none,
            doc: none,
        });
        NodeId(self.slots.len() as u32 - 1)
    }

    /// Makes `child` the last child of `parent`, which grows to cover it.
    pub(super) fn append(&mut self, parent: NodeId, field: Field, child: NodeId) {
        let slot = self.slot(child);
        (slot.parent, slot.field, slot.next) = (parent, field, NodeId::ROOT);
        let end = slot.end;
        let slot = self.slot(parent);
        slot.end = slot.end.max(end);
        match std::mem::replace(&mut slot.last, child) {
            NodeId::ROOT => slot.first = child,
            before => self.slot(before).next = child,
        }
    }

    pub(super) fn mark(&mut self, node: NodeId, mark: Mark) {
        self.slot(node).marks |= mark.bit();
    }

    pub(super) fn set_doc(&mut self, node: NodeId, doc: NodeId) {
        self.slot(node).doc = doc;
    }

    pub(super) fn declare_in_doc(&mut self, declaration: NodeId) {
        self.declared_in_docs.push(declaration);
    }

    fn slot(&mut self, id: NodeId) -> &mut Slot {
        &mut self.slots[id.index()]
    }
}

#[derive(Clone, Copy)]
pub(super) struct Node<'t> {
    tree: &'t Tree<'t>,
    id: NodeId,
}

impl PartialEq for Node<'_> {
    fn eq(&self, other: &Self) -> bool {
        self.id == other.id
    }
}

impl<'t> Node<'t> {
    pub(super) fn id(self) -> NodeId {
        self.id
    }

    pub(super) fn kind(self) -> Kind {
        self.slot().kind
    }

    pub(super) fn is(self, kind: Kind) -> bool {
        self.kind() == kind
    }

    /// The part that it plays in its parent.
    pub(super) fn role(self) -> Field {
        self.slot().field
    }

    pub(super) fn has(self, mark: Mark) -> bool {
        self.slot().marks & mark.bit() != 0
    }

    pub(super) fn start(self) -> usize {
        self.slot().start as usize
    }

    pub(super) fn end(self) -> usize {
        self.slot().end as usize
    }

    pub(super) fn text(self) -> &'t str {
        self.tree.text.get(self.start()..self.end()).unwrap_or_default()
    }

    pub(super) fn position(self) -> Position {
        self.tree.position(self.start())
    }

    pub(super) fn end_line(self) -> u32 {
        self.tree.position(self.end().saturating_sub(1)).line
    }

    /// The root is its own parent.
    pub(super) fn parent(self) -> Self {
        self.tree.node(self.slot().parent)
    }

    pub(super) fn first(self) -> Option<Self> {
        self.link(self.slot().first)
    }

    pub(super) fn last(self) -> Option<Self> {
        self.link(self.slot().last)
    }

    pub(super) fn next(self) -> Option<Self> {
        self.link(self.slot().next)
    }

    /// The JSDoc comment right before it. Of nodes that start together, the outermost has it.
    pub(super) fn doc(self) -> Option<Self> {
        self.link(self.slot().doc)
    }

    pub(super) fn children(self) -> impl Iterator<Item = Self> + use<'t> {
        std::iter::successors(self.first(), |child| child.next())
    }

    pub(super) fn field(self, field: Field) -> Option<Self> {
        self.children().find(|child| child.role() == field)
    }

    /// The children of the child that plays this part.
    pub(super) fn list(self, field: Field) -> impl Iterator<Item = Self> + use<'t> {
        std::iter::successors(self.field(field).and_then(Self::first), |child| child.next())
    }

    pub(super) fn child(self, kind: Kind) -> Option<Self> {
        self.children().find(|child| child.is(kind))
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

    /// The text of a name, which may be quoted.
    pub(super) fn word(self) -> &'t str {
        self.literal().unwrap_or_else(|| self.text())
    }

    fn link(self, id: NodeId) -> Option<Self> {
        (id != NodeId::ROOT).then(|| self.tree.node(id))
    }

    fn slot(self) -> &'t Slot {
        &self.tree.slots[self.id.index()]
    }
}
