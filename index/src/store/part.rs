//! The nodes, edges and unknown calls that one file owns, laid out to be searched in place.
//!
//! A part is a row of sections, each after its length. All but the head and the nodes' own bytes
//! are tables of fixed-width rows, sorted for binary search.

use std::collections::BTreeMap;

use ctxgraph_core::graph::{
    Confidence, Direction, Edge, EdgeKind, Node, NodeKey, NodeKind, UnknownCall,
};
use serde::{Deserialize, Serialize};

use super::postings::name_hash;
use super::{Posting, append, from_bytes, to_bytes};
use crate::{Error, Result};

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Counts {
    pub nodes: BTreeMap<NodeKind, u64>,
    pub edges: BTreeMap<(EdgeKind, Confidence), u64>,
    pub unknown_calls: u64,
}

/// A key or a hash, then the number of a node.
type IndexRow = [u8; 12];
/// Source, target, the end of its lines, kind, confidence, whether it embeds.
type EdgeRow = [u8; 23];
/// The hash of the name, caller, line, the end of the name, reason.
type UnknownRow = [u8; 25];
type Number = [u8; 4];

pub(crate) struct Part<'a> {
    path: &'a str,
    counts: &'a [u8],
    postings: &'a [Number],
    by_key: &'a [IndexRow],
    by_name: &'a [IndexRow],
    node_ends: &'a [Number],
    nodes: &'a [u8],
    /// By source.
    edges: &'a [EdgeRow],
    by_target: &'a [Number],
    lines: &'a [Number],
    unknown: &'a [UnknownRow],
    unknown_names: &'a [u8],
}

impl<'a> Part<'a> {
    pub fn new(mut bytes: &'a [u8]) -> Result<Self> {
        let mut next = || {
            let (length, rest) = bytes.split_first_chunk().ok_or_else(torn)?;
            let (section, rest) = rest.split_at_checked(number(length)).ok_or_else(torn)?;
            bytes = rest;
            Ok::<_, Error>(section)
        };
        Ok(Self {
            path: str::from_utf8(next()?).map_err(|_| torn())?,
            counts: next()?,
            postings: next()?.as_chunks().0,
            by_key: next()?.as_chunks().0,
            by_name: next()?.as_chunks().0,
            node_ends: next()?.as_chunks().0,
            nodes: next()?,
            edges: next()?.as_chunks().0,
            by_target: next()?.as_chunks().0,
            lines: next()?.as_chunks().0,
            unknown: next()?.as_chunks().0,
            unknown_names: next()?,
        })
    }

    pub fn counts(&self) -> Result<Counts> {
        from_bytes(self.counts)
    }

    pub(super) fn postings(&self) -> Vec<Posting> {
        self.postings.iter().map(|&row| Posting(u32::from_le_bytes(row))).collect()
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

    pub fn edges(&self) -> impl Iterator<Item = Result<Edge>> {
        (0..self.edges.len()).map(|index| self.edge_at(index))
    }

    pub fn edges_of(&self, key: NodeKey, direction: Direction) -> Result<Vec<Edge>> {
        match direction {
            Direction::Outgoing => {
                let rows = equal_range(self.edges, key.bits(), |row| word(row, 0));
                rows.map(|index| self.edge_at(index)).collect()
            }
            Direction::Incoming => {
                let target = |row: &Number| self.edges.get(number(row)).map_or(0, |e| word(e, 8));
                let rows = &self.by_target[equal_range(self.by_target, key.bits(), target)];
                rows.iter().map(|row| self.edge_at(number(row))).collect()
            }
        }
    }

    pub fn unknown_calls(&self, name: &str) -> impl Iterator<Item = Result<UnknownCall>> {
        let rows = equal_range(self.unknown, name_hash(name), |row| word(row, 0));
        rows.map(|index| self.unknown_call_at(index))
    }

    pub fn all_unknown_calls(&self) -> impl Iterator<Item = Result<UnknownCall>> {
        (0..self.unknown.len()).map(|index| self.unknown_call_at(index))
    }

    fn unknown_call_at(&self, index: usize) -> Result<UnknownCall> {
        let row = &self.unknown[index];
        let start = index.checked_sub(1).map_or(0, |last| half_word(&self.unknown[last], 20));
        let name = self.unknown_names.get(start as usize..half_word(row, 20) as usize);
        let name = String::from_utf8_lossy(name.ok_or_else(torn)?).into_owned();
        let (caller, line) = (NodeKey::from_bits(word(row, 8)), half_word(row, 16));
        Ok(UnknownCall::new(self.path.to_owned(), line, name, caller, from_bytes(&row[24..])?))
    }

    fn looked_up(&self, rows: &[IndexRow], hash: u64) -> impl Iterator<Item = Result<Node>> {
        let rows = &rows[equal_range(rows, hash, |row| word(row, 0))];
        rows.iter().map(|row| self.node_at(half_word(row, 8) as usize))
    }

    fn node_at(&self, index: usize) -> Result<Node> {
        let end = self.node_ends.get(index).ok_or_else(torn)?;
        let start = index.checked_sub(1).map_or(0, |last| number(&self.node_ends[last]));
        let mut node: Node = from_bytes(self.nodes.get(start..number(end)).ok_or_else(torn)?)?;
        if node.path.is_empty() {
            self.path.clone_into(&mut node.path);
        }
        if node.id.is_empty() {
            node.id = usual_id(&node).concat();
        }
        Ok(node)
    }

    fn edge_at(&self, index: usize) -> Result<Edge> {
        let row = self.edges.get(index).ok_or_else(torn)?;
        let (source, target) = (NodeKey::from_bits(word(row, 0)), NodeKey::from_bits(word(row, 8)));
        let kind = *EdgeKind::ALL.get(usize::from(row[20])).ok_or_else(torn)?;
        let confidence = *Confidence::ALL.get(usize::from(row[21])).ok_or_else(torn)?;
        let start = index.checked_sub(1).map_or(0, |last| half_word(&self.edges[last], 16));
        let lines = self.lines.get(start as usize..half_word(row, 16) as usize).ok_or_else(torn)?;
        let mut edge = Edge::new(source, kind, target, confidence);
        edge.lines = lines.iter().map(|&line| u32::from_le_bytes(line)).collect();
        edge.embeds = row[22] != 0;
        Ok(edge)
    }
}

/// The nodes keep their order.
pub(crate) fn encode_part(
    path: &str,
    nodes: Vec<Node>,
    mut edges: Vec<Edge>,
    unknown: &[&UnknownCall],
) -> Vec<u8> {
    edges.sort_unstable();
    let by_key = sorted_index(nodes.iter().map(|node| node.key().bits()));
    let by_name = sorted_index(nodes.iter().map(|node| name_hash(&node.name)));
    let by_target = sorted_index(edges.iter().map(|edge| edge.target.bits()));
    let mut out = Sections(Vec::with_capacity(nodes.len() * 160 + edges.len() * 48 + 256));
    out.bytes(path.as_bytes());
    out.bytes(&to_bytes(&count(&nodes, &edges, unknown)));
    let postings = postings_of(&nodes, &edges, unknown, &by_key);
    out.rows(postings.iter().map(|posting| posting.0.to_le_bytes()));
    for index in [by_key, by_name] {
        out.rows(
            index.iter().map(|(hash, at)| row::<12>(&[&hash.to_le_bytes(), &at.to_le_bytes()])),
        );
    }
    write_nodes(&mut out, path, nodes);
    write_edges(&mut out, &edges, &by_target);
    write_unknown(&mut out, unknown);
    out.0
}

struct Sections(Vec<u8>);

impl Sections {
    fn bytes(&mut self, bytes: &[u8]) {
        self.0.extend((bytes.len() as u32).to_le_bytes());
        self.0.extend_from_slice(bytes);
    }

    fn rows<const WIDTH: usize>(&mut self, rows: impl Iterator<Item = [u8; WIDTH]>) {
        self.bytes(rows.collect::<Vec<_>>().as_flattened());
    }
}

/// Leaves out the path and the id wherever they follow from the rest.
fn write_nodes(out: &mut Sections, path: &str, nodes: Vec<Node>) {
    let (mut bytes, mut ends) = (Vec::with_capacity(nodes.len() * 128), Vec::new());
    for mut node in nodes {
        let rest = usual_id(&node).iter().try_fold(&*node.id, |id, piece| id.strip_prefix(piece));
        if rest == Some("") {
            node.id.clear();
        }
        if node.path == path {
            node.path.clear();
        }
        bytes = append(bytes, &node);
        ends.push((bytes.len() as u32).to_le_bytes());
    }
    out.bytes(ends.as_flattened());
    out.bytes(&bytes);
}

fn write_edges(out: &mut Sections, edges: &[Edge], by_target: &[(u64, u32)]) {
    let mut end = 0;
    out.rows(edges.iter().map(|edge| -> EdgeRow {
        end += edge.lines.len() as u32;
        let ends = [edge.source, edge.target].map(|key| key.bits().to_le_bytes());
        let marks = [edge.kind as u8, edge.confidence as u8, edge.embeds.into()];
        row(&[ends.as_flattened(), &end.to_le_bytes(), &marks])
    }));
    out.rows(by_target.iter().map(|(_, index)| index.to_le_bytes()));
    out.rows(edges.iter().flat_map(|edge| &edge.lines).map(|line| line.to_le_bytes()));
}

fn write_unknown(out: &mut Sections, calls: &[&UnknownCall]) {
    let by_name = sorted_index(calls.iter().map(|call| name_hash(&call.name)));
    let mut names = String::new();
    out.rows(by_name.iter().map(|&(hash, index)| -> UnknownRow {
        let call = calls[index as usize];
        let (caller, line) = (call.caller.bits().to_le_bytes(), call.line.to_le_bytes());
        names.push_str(&call.name);
        let end = (names.len() as u32).to_le_bytes();
        // Serde, which reads the reason back, numbers the cases in the same way.
        row(&[&hash.to_le_bytes(), &caller, &line, &end, &[call.reason as u8]])
    }));
    out.bytes(names.as_bytes());
}

fn postings_of(
    nodes: &[Node],
    edges: &[Edge],
    unknown: &[&UnknownCall],
    by_key: &[(u64, u32)],
) -> Vec<Posting> {
    let foreign = |key: &NodeKey| by_key.binary_search_by_key(&key.bits(), |row| row.0).is_err();
    let own = by_key.iter().map(|row| NodeKey::from_bits(row.0));
    let sources = edges.chunk_by(|a, b| a.source == b.source).map(|group| group[0].source);
    let mut postings: Vec<Posting> =
        own.chain(sources.filter(foreign)).map(Posting::home).collect();
    postings.extend(edges.iter().map(|edge| edge.target).filter(foreign).map(Posting::target));
    postings.extend(nodes.iter().map(|node| Posting::name(&node.name)));
    postings.extend(unknown.iter().map(|call| Posting::unknown_call(&call.name)));
    postings.sort_unstable();
    postings.dedup();
    postings
}

fn count(nodes: &[Node], edges: &[Edge], unknown: &[&UnknownCall]) -> Counts {
    let mut counts = Counts { unknown_calls: unknown.len() as u64, ..Counts::default() };
    for node in nodes {
        *counts.nodes.entry(node.kind).or_default() += 1;
    }
    for edge in edges {
        *counts.edges.entry((edge.kind, edge.confidence)).or_default() += 1;
    }
    counts
}

fn usual_id(node: &Node) -> [&str; 5] {
    [node.kind.id_prefix(), ":", &node.path, "::", &node.qualified_name]
}

fn sorted_index(hashes: impl Iterator<Item = u64>) -> Vec<(u64, u32)> {
    let mut index: Vec<(u64, u32)> = hashes.zip(0..).collect();
    index.sort_unstable();
    index
}

fn equal_range<T>(rows: &[T], sought: u64, key: impl Fn(&T) -> u64) -> std::ops::Range<usize> {
    let start = rows.partition_point(|row| key(row) < sought);
    start..start + rows[start..].iter().take_while(|row| key(row) == sought).count()
}

fn row<const WIDTH: usize>(fields: &[&[u8]]) -> [u8; WIDTH] {
    let (mut row, mut at) = ([0; WIDTH], 0);
    for field in fields {
        row[at..at + field.len()].copy_from_slice(field);
        at += field.len();
    }
    row
}

fn word(row: &[u8], at: usize) -> u64 {
    row[at..].first_chunk().map_or(0, |&bytes| u64::from_le_bytes(bytes))
}

fn half_word(row: &[u8], at: usize) -> u32 {
    row[at..].first_chunk().map_or(0, |&bytes| u32::from_le_bytes(bytes))
}

fn number(bytes: &Number) -> usize {
    u32::from_le_bytes(*bytes) as usize
}

fn torn() -> Error {
    Error::Damaged("a file's part of the graph is torn".to_owned())
}
