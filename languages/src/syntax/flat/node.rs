//! The steps through a tree that every language takes. Each adds its own in its `tree` module.

use std::ops::Range;

use ctxgraph_core::facts::Position;

use super::{NodeId, Slot, Tree, Vocabulary};

#[derive(Clone, Copy)]
pub(crate) struct Node<'t, V: Vocabulary> {
    tree: &'t Tree<'t, V>,
    id: NodeId,
}

impl<V: Vocabulary> PartialEq for Node<'_, V> {
    fn eq(&self, other: &Self) -> bool {
        self.id == other.id
    }
}

impl<'t, V: Vocabulary> Node<'t, V> {
    pub(super) fn new(tree: &'t Tree<'t, V>, id: NodeId) -> Self {
        Self { tree, id }
    }

    pub(crate) fn tree(self) -> &'t Tree<'t, V> {
        self.tree
    }

    pub(crate) fn id(self) -> NodeId {
        self.id
    }

    pub(crate) fn kind(self) -> V::Kind {
        self.slot().kind
    }

    pub(crate) fn is(self, kind: V::Kind) -> bool {
        self.kind() == kind
    }

    /// The part that it plays in its parent.
    pub(crate) fn role(self) -> V::Field {
        self.slot().field
    }

    pub(crate) fn tokens(self) -> V::Tokens {
        self.slot().tokens
    }

    pub(crate) fn start(self) -> usize {
        self.slot().start as usize
    }

    pub(crate) fn end(self) -> usize {
        self.slot().end as usize
    }

    pub(crate) fn range(self) -> Range<usize> {
        self.start()..self.end()
    }

    pub(crate) fn text(self) -> &'t str {
        self.tree.text.get(self.range()).unwrap_or_default()
    }

    pub(crate) fn position(self) -> Position {
        self.tree.position(self.start())
    }

    /// The line of its last byte.
    pub(crate) fn end_line(self) -> u32 {
        self.tree.position(self.end().saturating_sub(1).max(self.start())).line
    }

    /// The root is its own parent.
    pub(crate) fn parent(self) -> Self {
        self.tree.node(self.slot().parent)
    }

    pub(crate) fn first(self) -> Option<Self> {
        self.link(self.slot().first)
    }

    pub(crate) fn second(self) -> Option<Self> {
        self.first()?.next()
    }

    /// Its first two children.
    pub(crate) fn pair(self) -> Option<(Self, Self)> {
        self.first().zip(self.second())
    }

    pub(crate) fn last(self) -> Option<Self> {
        self.link(self.slot().last)
    }

    pub(crate) fn next(self) -> Option<Self> {
        self.link(self.slot().next)
    }

    pub(crate) fn children(self) -> Children<'t, V> {
        Children(self.first())
    }

    /// Its first child of this kind.
    pub(crate) fn child(self, kind: V::Kind) -> Option<Self> {
        self.children().find(|child| child.is(kind))
    }

    /// Its first child that plays this part.
    pub(crate) fn field(self, field: V::Field) -> Option<Self> {
        self.all(field).next()
    }

    /// All its children that play this part.
    pub(crate) fn all(self, field: V::Field) -> impl Iterator<Item = Self> + Clone + use<'t, V> {
        self.children().filter(move |child| child.role() == field)
    }

    /// The children of the child that plays this part.
    pub(crate) fn list(self, field: V::Field) -> Children<'t, V> {
        Children(self.field(field).and_then(Self::first))
    }

    /// Visits it and its descendants in order, except those below a node for which `enter` is false.
    pub(crate) fn visit(self, mut enter: impl FnMut(Self) -> bool) {
        let mut node = self;
        loop {
            if enter(node)
                && let Some(first) = node.first()
            {
                node = first;
                continue;
            }
            node = loop {
                match node.next() {
                    _ if node == self => return,
                    Some(next) => break next,
                    None => node = node.parent(),
                }
            };
        }
    }

    /// The node that a link leads to, if it leads anywhere.
    pub(crate) fn link(self, id: NodeId) -> Option<Self> {
        (id != NodeId::ROOT).then(|| self.tree.node(id))
    }

    fn slot(self) -> &'t Slot<V> {
        &self.tree.slots[self.id.index()]
    }
}

#[derive(Clone)]
pub(crate) struct Children<'t, V: Vocabulary>(Option<Node<'t, V>>);

impl<'t, V: Vocabulary> Iterator for Children<'t, V> {
    type Item = Node<'t, V>;

    fn next(&mut self) -> Option<Self::Item> {
        let node = self.0?;
        self.0 = node.next();
        Some(node)
    }
}
