//! The layout of a file's part of the graph: the lengths of its sections, then the sections.
//!
//! Most sections are tables of fixed-width rows, which are searched where they lie in the map. A
//! row that owns something of varying length holds where that ends; it starts where the row before
//! it left off.

use std::collections::BTreeMap;
use std::ops::Range;

use ctxgraph_core::graph::{Confidence, EdgeKind, Node, NodeKind};
use serde::{Deserialize, Serialize};
use zerocopy::little_endian::{U32, U64};
use zerocopy::{FromBytes, Immutable, IntoBytes, KnownLayout};

use crate::{Error, Result};

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Counts {
    pub nodes: BTreeMap<NodeKind, u64>,
    pub edges: BTreeMap<(EdgeKind, Confidence), u64>,
    pub unknown_calls: u64,
}

/// Leads from a node's key, or the hash of its name, to the node.
#[derive(FromBytes, IntoBytes, Immutable, KnownLayout)]
#[repr(C)]
pub(super) struct IndexRow {
    pub hash: U64,
    pub node: U32,
}

#[derive(FromBytes, IntoBytes, Immutable, KnownLayout)]
#[repr(C)]
pub(super) struct EdgeRow {
    pub source: U64,
    pub target: U64,
    pub uses_end: U32,
    pub kind: u8,
    pub confidence: u8,
    pub embeds: u8,
    pub is_fixed: u8,
    pub ends_at_slot: u8,
}

impl EdgeRow {
    pub fn kind_and_confidence(&self) -> Result<(EdgeKind, Confidence)> {
        let kind = EdgeKind::ALL.get(usize::from(self.kind)).copied();
        kind.zip(Confidence::ALL.get(usize::from(self.confidence)).copied()).ok_or_else(torn)
    }
}

#[derive(FromBytes, IntoBytes, Immutable, KnownLayout)]
#[repr(C)]
pub(super) struct UseRow {
    pub line: U32,
    pub column: U32,
    pub writes: u8,
}

#[derive(FromBytes, IntoBytes, Immutable, KnownLayout)]
#[repr(C)]
pub(super) struct UnknownRow {
    pub name_hash: U64,
    pub caller: U64,
    pub line: U32,
    pub column: U32,
    pub name_end: U32,
    pub reason: u8,
}

const SECTIONS: usize = 13;

/// The length of each section. They stand together, so that opening a part touches one page.
type Lengths = [U32; SECTIONS];

/// Writes sections one after another.
pub(super) struct SectionWriter {
    pub bytes: Vec<u8>,
    written: usize,
}

impl SectionWriter {
    pub fn with_capacity(capacity: usize) -> Self {
        let mut bytes = Vec::with_capacity(capacity);
        bytes.resize(size_of::<Lengths>(), 0);
        Self { bytes, written: 0 }
    }

    pub fn section<T: IntoBytes + Immutable>(&mut self, rows: &[T]) {
        let bytes = rows.as_bytes();
        let (lengths, _) = self.bytes[..size_of::<Lengths>()].as_chunks_mut();
        lengths[self.written] = U32::new(bytes.len() as u32).to_bytes();
        self.written += 1;
        self.bytes.extend_from_slice(bytes);
    }

    pub fn rows<T: IntoBytes + Immutable>(&mut self, rows: impl Iterator<Item = T>) {
        self.section(&rows.collect::<Vec<T>>());
    }
}

/// Reads sections in the order in which they were written.
pub(super) struct SectionReader<'a> {
    lengths: std::slice::Iter<'a, U32>,
    rest: &'a [u8],
}

impl<'a> SectionReader<'a> {
    pub fn new(bytes: &'a [u8]) -> Result<Self> {
        let (lengths, rest) = Lengths::ref_from_prefix(bytes).map_err(|_| torn())?;
        Ok(Self { lengths: lengths.iter(), rest })
    }

    pub fn section<T: FromBytes + Immutable>(&mut self) -> Result<&'a [T]> {
        let length = self.lengths.next().ok_or_else(torn)?.get() as usize;
        let section = self.rest.split_off(..length).ok_or_else(torn)?;
        <[T]>::ref_from_bytes(section).map_err(|_| torn())
    }
}

/// What the row at `index` owns of `items`, where `end` tells where each row's share ends.
pub(super) fn share<'a, Row, Item>(
    rows: &[Row],
    index: usize,
    end: impl Fn(&Row) -> U32,
    items: &'a [Item],
) -> Result<&'a [Item]> {
    let end_of = |index: usize| rows.get(index).map(|row| end(row).get() as usize).ok_or_else(torn);
    let start = index.checked_sub(1).map_or(Ok(0), end_of)?;
    items.get(start..end_of(index)?).ok_or_else(torn)
}

/// The rows, of a table that is sorted by `key`, whose key is `sought`.
pub(super) fn equal_range<T>(rows: &[T], sought: u64, key: impl Fn(&T) -> u64) -> Range<usize> {
    let start = rows.partition_point(|row| key(row) < sought);
    start..start + rows[start..].iter().take_while(|row| key(row) == sought).count()
}

/// The pieces of the id that most nodes have. Such an id is not stored.
pub(super) fn usual_id(node: &Node) -> [&str; 5] {
    [node.kind.id_prefix(), ":", &node.path, "::", &node.qualified_name]
}

pub(super) fn torn() -> Error {
    Error::Damaged("a file's part of the graph is torn".to_owned())
}
