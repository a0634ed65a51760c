//! Reads the nodes, edges, unknown calls and marks that one file owns, in place.

use ctxgraph_core::engine::Mark;
use ctxgraph_core::facts::Position;
use ctxgraph_core::graph::{Direction, Edge, EdgeTest, Node, NodeKey, UnknownCall};
use zerocopy::little_endian::U32;

use super::postings::name_hash;
use super::rows::{
    Counts, EdgeRow, IndexRow, SectionReader, UnknownRow, UseRow, equal_range, share, torn,
    usual_id,
};
use super::{Posting, from_bytes};
use crate::Result;

/// The fields are the sections, in their order.
pub(crate) struct Part<'a> {
    path: &'a str,
    counts: &'a [u8],
    postings: &'a [U32],
    by_key: &'a [IndexRow],
    by_name: &'a [IndexRow],
    node_ends: &'a [U32],
    nodes: &'a [u8],
    /// By source.
    edges: &'a [EdgeRow],
    /// The numbers of the edges, by target.
    by_target: &'a [U32],
    uses: &'a [UseRow],
    /// By the hash of the name.
    unknown: &'a [UnknownRow],
    unknown_names: &'a [u8],
    marks: &'a [u8],
}

impl<'a> Part<'a> {
    pub fn new(bytes: &'a [u8]) -> Result<Self> {
        let mut reader = SectionReader::new(bytes)?;
        Ok(Self {
            path: str::from_utf8(reader.section()?).map_err(|_| torn())?,
            counts: reader.section()?,
            postings: reader.section()?,
            by_key: reader.section()?,
            by_name: reader.section()?,
            node_ends: reader.section()?,
            nodes: reader.section()?,
            edges: reader.section()?,
            by_target: reader.section()?,
            uses: reader.section()?,
            unknown: reader.section()?,
            unknown_names: reader.section()?,
            marks: reader.section()?,
        })
    }

    pub fn counts(&self) -> Result<Counts> {
        from_bytes(self.counts)
    }

    pub fn marks(&self) -> Result<Vec<Mark>> {
        from_bytes(self.marks)
    }

    pub(super) fn postings(&self) -> Vec<Posting> {
        self.postings.iter().map(|posting| Posting(posting.get())).collect()
    }

    pub fn node(&self, key: NodeKey) -> Result<Option<Node>> {
        self.looked_up(self.by_key, key.bits()).next().transpose()
    }

    pub fn named(&self, name: &str) -> impl Iterator<Item = Result<Node>> {
        self.looked_up(self.by_name, name_hash(name))
    }

    pub fn nodes(&self) -> impl Iterator<Item = Result<Node>> {
        (0..self.node_ends.len()).map(|index| self.node_at(index))
    }

    /// Those of [`Self::nodes`], in its order.
    pub fn keys(&self) -> Vec<NodeKey> {
        let mut rows =
            Vec::from_iter(self.by_key.iter().map(|row| (row.node.get(), row.hash.get())));
        rows.sort_unstable();
        rows.into_iter().map(|(_, key)| NodeKey::from_bits(key)).collect()
    }

    /// Those between nodes.
    pub fn edges(&self) -> impl Iterator<Item = Result<Edge>> {
        let rows = self.edges.iter().enumerate();
        rows.filter(|(_, row)| row.ends_at_slot == 0).map(|(index, _)| self.edge_at(index))
    }

    /// The edges whose target passes a test.
    pub fn edges_to(&self, is_wanted: impl Fn(NodeKey) -> bool) -> Result<Vec<Edge>> {
        let rows = self.edges.iter().enumerate();
        let wanted = rows.filter(|(_, row)| is_wanted(NodeKey::from_bits(row.target.get())));
        wanted.map(|(index, _)| self.edge_at(index)).collect()
    }

    /// Those that end at slots too.
    pub fn edges_of(&self, key: NodeKey, direction: Direction) -> Result<Vec<Edge>> {
        self.edge_numbers(key, direction).map(|number| self.edge_at(number)).collect()
    }

    /// Visits the other end of each edge between nodes that passes a test, and builds no edge.
    pub fn each_far_end(
        &self,
        key: NodeKey,
        direction: Direction,
        test: EdgeTest,
        mut visit: impl FnMut(NodeKey),
    ) -> Result<()> {
        for number in self.edge_numbers(key, direction) {
            let row = self.edges.get(number).ok_or_else(torn)?;
            let (kind, confidence) = row.kind_and_confidence()?;
            if row.ends_at_slot == 0 && test(kind, confidence) {
                let end = if direction == Direction::Outgoing { row.target } else { row.source };
                visit(NodeKey::from_bits(end.get()));
            }
        }
        Ok(())
    }

    /// The key of the file that a node lies in, if this part holds that node.
    pub fn file_of(&self, key: NodeKey) -> Result<Option<NodeKey>> {
        // A join has no file of its own.
        if self.path.is_empty() {
            return Ok(self.node(key)?.map(|node| NodeKey::of_file(&node.path)));
        }
        let is_held = self.by_key.binary_search_by_key(&key.bits(), |row| row.hash.get()).is_ok();
        Ok(is_held.then(|| NodeKey::of_file(self.path)))
    }

    fn edge_numbers(&self, key: NodeKey, direction: Direction) -> impl Iterator<Item = usize> {
        let target =
            |number: &U32| self.edges.get(number.get() as usize).map_or(0, |row| row.target.get());
        let rows = match direction {
            Direction::Outgoing => equal_range(self.edges, key.bits(), |row| row.source.get()),
            Direction::Incoming => equal_range(self.by_target, key.bits(), target),
        };
        rows.map(move |row| match direction {
            Direction::Outgoing => row,
            Direction::Incoming => self.by_target[row].get() as usize,
        })
    }

    pub fn unknown_calls(&self, name: &str) -> impl Iterator<Item = Result<UnknownCall>> {
        let rows = equal_range(self.unknown, name_hash(name), |row| row.name_hash.get());
        rows.map(|index| self.unknown_call_at(index))
    }

    pub fn all_unknown_calls(&self) -> impl Iterator<Item = Result<UnknownCall>> {
        (0..self.unknown.len()).map(|index| self.unknown_call_at(index))
    }

    fn unknown_call_at(&self, index: usize) -> Result<UnknownCall> {
        let name = share(self.unknown, index, |row| row.name_end, self.unknown_names)?;
        let name = String::from_utf8_lossy(name).into_owned();
        let row = &self.unknown[index];
        let (caller, reason) = (NodeKey::from_bits(row.caller.get()), from_bytes(&[row.reason])?);
        let mut call = UnknownCall::new(self.path.to_owned(), row.line.get(), name, caller, reason);
        call.column = row.column.get();
        Ok(call)
    }

    fn looked_up(&self, rows: &[IndexRow], hash: u64) -> impl Iterator<Item = Result<Node>> {
        let rows = &rows[equal_range(rows, hash, |row| row.hash.get())];
        rows.iter().map(|row| self.node_at(row.node.get() as usize))
    }

    fn node_at(&self, index: usize) -> Result<Node> {
        let mut node: Node = from_bytes(share(self.node_ends, index, |&end| end, self.nodes)?)?;
        if node.path.is_empty() {
            self.path.clone_into(&mut node.path);
        }
        if node.id.is_empty() {
            node.id = usual_id(&node).concat();
        }
        Ok(node)
    }

    fn edge_at(&self, index: usize) -> Result<Edge> {
        let uses = share(self.edges, index, |row| row.uses_end, self.uses)?;
        let row = &self.edges[index];
        let [source, target] = [row.source, row.target].map(|key| NodeKey::from_bits(key.get()));
        let (kind, confidence) = row.kind_and_confidence()?;
        let mut edge = Edge::new(source, kind, target, confidence);
        [edge.embeds, edge.is_fixed, edge.ends_at_slot] =
            [row.embeds, row.is_fixed, row.ends_at_slot].map(|flag| flag != 0);
        for one in uses {
            edge.add_use(
                Position { line: one.line.get(), column: one.column.get() },
                one.writes != 0,
            );
        }
        Ok(edge)
    }
}
