//! Writes the part of the graph that one file owns, as the sections that [`Part`](super::Part) reads.

use std::collections::BTreeMap;

use ctxgraph_core::engine::Mark;
use ctxgraph_core::graph::{Edge, Node, NodeKey, NodeKind, UnknownCall};
use zerocopy::little_endian::U32;

use super::postings::name_hash;
use super::rows::{Counts, EdgeRow, IndexRow, SectionWriter, UnknownRow, UseRow, usual_id};
use super::{Posting, append, to_bytes};

/// The nodes of a part, encoded. They take a fraction of the memory while their file awaits a join.
pub(crate) struct Nodes {
    kinds: BTreeMap<NodeKind, u64>,
    by_key: Vec<(u64, u32)>,
    by_name: Vec<(u64, u32)>,
    ends: Vec<U32>,
    bytes: Vec<u8>,
}

impl Nodes {
    /// They keep their order. The path and the id are left out wherever they follow from the rest.
    pub fn new(path: &str, nodes: Vec<Node>) -> Self {
        let by_key = sorted_index(nodes.iter().map(|node| node.key().bits()));
        let by_name = sorted_index(nodes.iter().map(|node| name_hash(&node.name)));
        let (mut kinds, mut ends) = (BTreeMap::new(), Vec::with_capacity(nodes.len()));
        let mut bytes = Vec::with_capacity(nodes.len() * 128);
        for mut node in nodes {
            *kinds.entry(node.kind).or_default() += 1;
            let id = usual_id(&node);
            if id.iter().try_fold(&*node.id, |id, piece| id.strip_prefix(piece)) == Some("") {
                node.id.clear();
            }
            if node.path == path {
                node.path.clear();
            }
            bytes = append(bytes, &node);
            ends.push(U32::new(bytes.len() as u32));
        }
        Self { kinds, by_key, by_name, ends, bytes }
    }
}

pub(crate) fn encode_part(
    path: &str,
    nodes: &Nodes,
    mut edges: Vec<Edge>,
    unknown: &[UnknownCall],
    marks: &[Mark],
) -> Vec<u8> {
    // They mostly come as two sorted runs, which this sort only has to merge.
    edges.sort();
    let size = nodes.bytes.len() + nodes.ends.len() * 40 + edges.len() * 56 + 256;
    let mut out = SectionWriter::with_capacity(size);
    out.section(path.as_bytes());
    out.section(&to_bytes(&count(nodes, &edges, unknown)));
    let postings = postings_of(nodes, &edges, unknown);
    out.rows(postings.iter().map(|posting| U32::new(posting.0)));
    for index in [&nodes.by_key, &nodes.by_name] {
        out.rows(
            index.iter().map(|&(hash, node)| IndexRow { hash: hash.into(), node: node.into() }),
        );
    }
    out.section(&nodes.ends);
    out.section(&nodes.bytes);
    write_edges(&mut out, &edges);
    write_unknown(&mut out, unknown);
    out.section(&to_bytes(marks));
    out.bytes
}

fn write_edges(out: &mut SectionWriter, edges: &[Edge]) {
    let mut end = 0;
    out.rows(edges.iter().map(|edge| {
        end += edge.lines.len() as u32;
        EdgeRow {
            source: edge.source.bits().into(),
            target: edge.target.bits().into(),
            uses_end: end.into(),
            kind: edge.kind as u8,
            confidence: edge.confidence as u8,
            embeds: edge.embeds.into(),
            is_fixed: edge.is_fixed.into(),
            ends_at_slot: edge.ends_at_slot.into(),
        }
    }));
    let by_target = sorted_index(edges.iter().map(|edge| edge.target.bits()));
    out.rows(by_target.iter().map(|&(_, number)| U32::new(number)));
    out.rows(edges.iter().flat_map(Edge::uses).map(|(at, writes)| UseRow {
        line: at.line.into(),
        column: at.column.into(),
        writes: writes.into(),
    }));
}

fn write_unknown(out: &mut SectionWriter, calls: &[UnknownCall]) {
    let by_name = sorted_index(calls.iter().map(|call| name_hash(&call.name)));
    let mut names = String::new();
    out.rows(by_name.iter().map(|&(hash, index)| {
        let call = &calls[index as usize];
        names.push_str(&call.name);
        UnknownRow {
            name_hash: hash.into(),
            caller: call.caller.bits().into(),
            line: call.line.into(),
            column: call.column.into(),
            name_end: (names.len() as u32).into(),
            // Serde, which reads the reason back, numbers the cases in the same way.
            reason: call.reason as u8,
        }
    }));
    out.section(names.as_bytes());
}

fn postings_of(nodes: &Nodes, edges: &[Edge], unknown: &[UnknownCall]) -> Vec<Posting> {
    let by_key = &nodes.by_key;
    let foreign = |key: &NodeKey| by_key.binary_search_by_key(&key.bits(), |row| row.0).is_err();
    let own = by_key.iter().map(|row| NodeKey::from_bits(row.0));
    let sources = edges.chunk_by(|a, b| a.source == b.source).map(|group| group[0].source);
    let mut postings: Vec<Posting> =
        own.chain(sources.filter(foreign)).map(Posting::home).collect();
    postings.extend(edges.iter().map(|edge| edge.target).filter(foreign).map(Posting::target));
    postings.extend(nodes.by_name.iter().map(|row| Posting::hashed_name(row.0)));
    postings.extend(unknown.iter().map(|call| Posting::unknown_call(&call.name)));
    postings.sort_unstable();
    postings.dedup();
    postings
}

fn count(nodes: &Nodes, edges: &[Edge], unknown: &[UnknownCall]) -> Counts {
    let (nodes, unknown_calls) = (nodes.kinds.clone(), unknown.len() as u64);
    let mut counts = Counts { nodes, unknown_calls, ..Counts::default() };
    for edge in edges.iter().filter(|edge| !edge.ends_at_slot) {
        *counts.edges.entry((edge.kind, edge.confidence)).or_default() += 1;
    }
    counts
}

/// Each hash with its position, sorted.
fn sorted_index(hashes: impl Iterator<Item = u64>) -> Vec<(u64, u32)> {
    let mut index: Vec<(u64, u32)> = hashes.zip(0..).collect();
    index.sort_unstable();
    index
}
