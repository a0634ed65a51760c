//! A parsed text as a list of its nodes, each before its children. Both parsers give this form.

use std::ops::Range;

use tree_sitter::Tree;

/// The nodes below the root. For `f(x)`: the call, `f`, the arguments, `(`, `x` and `)`.
#[derive(Debug, Default, PartialEq, Eq)]
pub(crate) struct Listing(Vec<Entry>);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Entry {
    symbol: u16,
    field: u16,
    start: u32,
    end: u32,
    /// How many of the entries after it are its descendants.
    below: u32,
}

impl Listing {
    pub(super) fn with_capacity(nodes: usize) -> Self {
        Self(Vec::with_capacity(nodes))
    }

    /// Adds a node, and returns its place. Its descendants are those added until it is closed.
    pub(super) fn open(&mut self, symbol: u16, field: u16, bytes: Range<u32>) -> usize {
        self.0.push(Entry { symbol, field, start: bytes.start, end: bytes.end, below: 0 });
        self.0.len() - 1
    }

    pub(super) fn close(&mut self, place: usize) {
        self.0[place].below = (self.0.len() - place - 1) as u32;
    }

    /// The children of the root.
    pub(crate) fn top(&self) -> Siblings<'_> {
        Siblings(&self.0)
    }
}

impl From<&Tree> for Listing {
    fn from(tree: &Tree) -> Self {
        let mut listing = Self::with_capacity(tree.root_node().descendant_count());
        let (mut cursor, mut open) = (tree.walk(), Vec::new());
        loop {
            if !cursor.goto_first_child() {
                loop {
                    let Some(place) = open.pop() else { return listing };
                    listing.close(place);
                    if cursor.goto_next_sibling() {
                        break;
                    }
                    cursor.goto_parent();
                }
            }
            let (node, field) = (cursor.node(), cursor.field_id().map_or(0, u16::from));
            let bytes = node.start_byte() as u32..node.end_byte() as u32;
            open.push(listing.open(node.kind_id(), field, bytes));
        }
    }
}

/// A node of a listing.
#[derive(Clone, Copy)]
pub(crate) struct Listed<'l> {
    entry: &'l Entry,
    descendants: &'l [Entry],
}

impl<'l> Listed<'l> {
    /// The grammar's number for its kind.
    pub(super) fn symbol(self) -> u16 {
        self.entry.symbol
    }

    /// The grammar's number for the part that it plays in its parent, or 0.
    pub(super) fn field(self) -> u16 {
        self.entry.field
    }

    pub(crate) fn has_field(self) -> bool {
        self.entry.field != 0
    }

    pub(crate) fn has_children(self) -> bool {
        !self.descendants.is_empty()
    }

    pub(crate) fn children(self) -> Siblings<'l> {
        Siblings(self.descendants)
    }

    pub(crate) fn range(self) -> Range<usize> {
        self.entry.start as usize..self.entry.end as usize
    }
}

/// The nodes that have one parent, in order.
pub(crate) struct Siblings<'l>(&'l [Entry]);

impl<'l> Iterator for Siblings<'l> {
    type Item = Listed<'l>;

    fn next(&mut self) -> Option<Listed<'l>> {
        let (entry, rest) = self.0.split_first()?;
        let (descendants, later) = rest.split_at(entry.below as usize);
        self.0 = later;
        Some(Listed { entry, descendants })
    }
}
