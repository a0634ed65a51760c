//! The JSON Lines export: the same graph always gives the same bytes.

use std::io::{self, Write};

use rustc_hash::FxHashMap;
use serde::Serialize;

use super::{Confidence, Edge, EdgeKind, Node, NodeKey, NodeKind};

/// Writes all nodes by id, then all edges by source, kind and target. An edge with an end that is
/// not among the nodes is left out.
pub fn write_jsonl(nodes: &[Node], edges: &[Edge], out: &mut dyn Write) -> io::Result<()> {
    let mut nodes: Vec<&Node> = nodes.iter().collect();
    nodes.sort_unstable_by_key(|node| &node.id);
    let ranks: FxHashMap<NodeKey, usize> =
        nodes.iter().enumerate().map(|(rank, node)| (node.key(), rank)).collect();
    let mut edges: Vec<_> = (edges.iter())
        .filter_map(|edge| {
            let (source, target) = (*ranks.get(&edge.source)?, *ranks.get(&edge.target)?);
            Some((source, edge.kind, target, edge.confidence, &edge.lines))
        })
        .collect();
    edges.sort_unstable();

    let mut buffer = Vec::new();
    let mut write = |row: Row<'_>| {
        buffer.clear();
        serde_json::to_writer(&mut buffer, &row)?;
        buffer.push(b'\n');
        out.write_all(&buffer)
    };
    for node in &nodes {
        write(Row::Node {
            id: &node.id,
            kind: node.kind,
            name: &node.name,
            qualified_name: &node.qualified_name,
            path: &node.path,
            line: node.line,
            end_line: node.end_line,
            language: &node.language,
            signature: &node.signature,
            summary: &node.summary,
            size: node.size,
        })?;
    }
    edges.into_iter().try_for_each(|(source, kind, target, confidence, lines)| {
        let (source, target) = (&*nodes[source].id, &*nodes[target].id);
        write(Row::Edge { source, target, kind, confidence, lines })
    })
}

#[derive(Serialize)]
#[serde(tag = "type", rename_all = "lowercase")]
enum Row<'a> {
    Node {
        id: &'a str,
        kind: NodeKind,
        name: &'a str,
        qualified_name: &'a str,
        path: &'a str,
        line: u32,
        end_line: u32,
        language: &'a str,
        signature: &'a str,
        summary: &'a str,
        #[serde(skip_serializing_if = "Option::is_none")]
        size: Option<u64>,
    },
    Edge {
        source: &'a str,
        target: &'a str,
        kind: EdgeKind,
        confidence: Confidence,
        lines: &'a [u32],
    },
}
