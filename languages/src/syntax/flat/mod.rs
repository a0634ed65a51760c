//! The syntax tree that the built-in extractors read: one array, copied from the parser's listing in
//! a single pass.
//!
//! Each language says what its nodes are with a [`Vocabulary`], and what to keep of the parser's
//! with a [`Lowering`].

mod grammar;
mod lower;
mod node;

use std::ops::Range;
use std::rc::Rc;

use ctxgraph_core::facts::Position;

pub(crate) use grammar::{Grammar, grammar_names};
pub(crate) use lower::{Lowering, lower};
pub(crate) use node::{Children, Node};

const USUAL_BYTES_PER_NODE: usize = 6;

/// What a language calls its syntax.
pub(crate) trait Vocabulary: Copy + 'static {
    /// What a node is.
    type Kind: Copy + PartialEq;
    /// The part that a node plays in its parent.
    type Field: Copy + PartialEq + Default;
    /// What is remembered of a node's own keywords and operators, which get no nodes.
    type Tokens: Copy + Default;
    /// What else the language notes about a file while it copies the tree.
    type Notes: Default;
}

/// An index into the tree. As a link, the root's index stands for no node.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct NodeId(u32);

impl NodeId {
    pub(crate) const ROOT: Self = Self(0);

    pub(crate) fn index(self) -> usize {
        self.0 as usize
    }
}

/// One node as it is stored.
#[derive(Clone, Copy)]
pub(crate) struct Slot<V: Vocabulary> {
    pub(crate) kind: V::Kind,
    pub(crate) field: V::Field,
    pub(crate) tokens: V::Tokens,
    pub(crate) start: u32,
    pub(crate) end: u32,
    pub(crate) parent: NodeId,
    pub(crate) first: NodeId,
    pub(crate) last: NodeId,
    pub(crate) next: NodeId,
}

pub(crate) struct Tree<'s, V: Vocabulary> {
    text: &'s str,
    slots: Vec<Slot<V>>,
    line_starts: Rc<[u32]>,
    /// The bytes of each comment, and of any other text that is only for people, in order.
    pub(crate) prose: Vec<Range<usize>>,
    /// Where the labels stand, and the keywords that could be names elsewhere.
    pub(crate) keywords: Vec<usize>,
    pub(crate) notes: V::Notes,
}

impl<'s, V: Vocabulary> Tree<'s, V> {
    /// A tree that has only a root, which covers `text`.
    pub(crate) fn new(text: &'s str, root: V::Kind) -> Self {
        let breaks = memchr::memchr_iter(b'\n', text.as_bytes()).map(|at| at + 1);
        let breaks = breaks.filter(|&at| at < text.len());
        let line_starts = std::iter::once(0).chain(breaks).map(|at| at as u32).collect();
        let mut tree = Self::with_lines(text, line_starts, root);
        tree.slots.reserve(text.len() / USUAL_BYTES_PER_NODE);
        tree
    }

    /// Another tree over the same text, for syntax that hides in a string or a comment.
    pub(crate) fn beside(&self) -> Self {
        Self::with_lines(self.text, Rc::clone(&self.line_starts), self.slots[0].kind)
    }

    fn with_lines(text: &'s str, line_starts: Rc<[u32]>, root: V::Kind) -> Self {
        let (slots, prose, keywords, notes) = Default::default();
        let mut tree = Self { text, slots, line_starts, prose, keywords, notes };
        tree.add(root, 0..text.len());
        tree
    }

    pub(crate) fn text(&self) -> &'s str {
        self.text
    }

    pub(crate) fn len(&self) -> usize {
        self.slots.len()
    }

    pub(crate) fn root(&self) -> Node<'_, V> {
        self.node(NodeId::ROOT)
    }

    pub(crate) fn node(&self, id: NodeId) -> Node<'_, V> {
        Node::new(self, id)
    }

    pub(crate) fn position(&self, byte: usize) -> Position {
        let line = self.line_starts.partition_point(|&start| start as usize <= byte);
        Position { line: line as u32, column: byte as u32 - self.line_starts[line - 1] }
    }

    pub(crate) fn byte(&self, at: Position) -> Option<usize> {
        let start = self.line_starts.get((at.line as usize).checked_sub(1)?)?;
        Some((start + at.column) as usize)
    }

    /// Adds a node that has no parent yet.
    pub(crate) fn add(&mut self, kind: V::Kind, range: Range<usize>) -> NodeId {
        let none = NodeId::ROOT;
        self.slots.push(Slot {
            kind,
            field: V::Field::default(),
            tokens: V::Tokens::default(),
            start: range.start as u32,
            end: range.end as u32,
            parent: none,
            first: none,
            last: none,
            next: none,
        });
        NodeId(self.slots.len() as u32 - 1)
    }

    /// Makes `child` the last child of `parent`, which grows to cover it.
    pub(crate) fn append(&mut self, parent: NodeId, field: V::Field, child: NodeId) {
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

    pub(crate) fn slot(&mut self, id: NodeId) -> &mut Slot<V> {
        &mut self.slots[id.index()]
    }
}
