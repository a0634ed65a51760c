//! The graph as the page's script reads it. Rows are arrays, since a page holds a million of them.

use ctxgraph_core::export::atlas::{Atlas, Entrance, Item, ItemId};
use ctxgraph_core::graph::{Confidence, Edge, EdgeKind, NodeFlags, NodeKind};
use ctxgraph_core::query::Route;
use serde::Serialize;

use super::layout::Circle;

/// An item's flags, from the lowest bit.
const ITEM_FLAGS: [NodeFlags; 4] =
    [NodeFlags::IN_TESTS, NodeFlags::CONSTRUCTOR, NodeFlags::GENERATED, NodeFlags::ACCESSOR];

/// `PageData` in graph.js.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Data<'a> {
    title: &'a str,
    focus: Option<ItemId>,
    node_kinds: &'a [NodeKind],
    edge_kinds: &'a [EdgeKind],
    items: Vec<ItemRow<'a>>,
    edges: Vec<EdgeRow<'a>>,
    entrances: Vec<EntranceRow>,
    /// Their targets are left at 0.
    outside_calls: Vec<Vec<EdgeRow<'a>>>,
}

/// Parent, kind (-1 for a folder), name, full name if it differs, line, flags, signature, summary,
/// unresolved calls, the circle, the first and last lines, and the language of a file.
type ItemRow<'a> =
    (ItemId, i8, &'a str, &'a str, u32, u8, &'a str, &'a str, usize, [i64; 3], [u32; 2], &'a str);

/// Source, target, kind, flags (guess, flow, fixed), and the lines.
type EdgeRow<'a> = (ItemId, ItemId, u8, u8, &'a [u32]);

/// The fields of an [`Entrance`].
type EntranceRow = (ItemId, Route, usize);

impl<'a> Data<'a> {
    pub(super) fn new(
        title: &'a str,
        atlas: &'a Atlas,
        circles: &[Circle],
        focus: Option<ItemId>,
    ) -> Self {
        let outside = |calls: &'a Vec<(ItemId, Edge)>| {
            calls.iter().map(|(source, edge)| edge_row(*source, 0, edge)).collect()
        };
        Self {
            title,
            focus,
            node_kinds: NodeKind::ALL,
            edge_kinds: EdgeKind::ALL,
            items: atlas.items.iter().zip(circles).map(|(item, at)| item_row(item, at)).collect(),
            edges: atlas.links.iter().map(|it| edge_row(it.source, it.target, &it.edge)).collect(),
            entrances: atlas.entrances.iter().map(entrance_row).collect(),
            outside_calls: atlas.outside_calls.iter().map(outside).collect(),
        }
    }
}

fn item_row<'a>(item: &'a Item, circle: &Circle) -> ItemRow<'a> {
    let node = item.node.as_ref();
    (
        item.parent,
        node.map_or(-1, |node| node.kind as i8),
        &item.name,
        if item.full_name == item.name { "" } else { &item.full_name },
        node.map_or(0, |node| node.line),
        bits(ITEM_FLAGS.map(|flag| item.has(flag))),
        node.map_or("", |node| &node.signature),
        node.map_or("", |node| &node.summary),
        item.unknown_calls,
        // Tenths are finer than any zoom shows, and whole numbers are shorter.
        [circle.x, circle.y, circle.radius].map(|length| (length * 10.0).round() as i64),
        node.map_or([0, 0], |node| [node.start_line, node.end_line]),
        node.filter(|node| node.kind == NodeKind::File).map_or("", |file| &file.language),
    )
}

fn edge_row(source: ItemId, target: ItemId, edge: &Edge) -> EdgeRow<'_> {
    let is = |confidence| edge.confidence == confidence;
    let flags = bits([is(Confidence::Guess), is(Confidence::Flow), edge.is_fixed]);
    (source, target, edge.kind as u8, flags, &edge.lines)
}

fn entrance_row(entrance: &Entrance) -> EntranceRow {
    (entrance.item, entrance.route, entrance.by)
}

fn bits<const N: usize>(flags: [bool; N]) -> u8 {
    flags.into_iter().rev().fold(0, |bits, flag| bits << 1 | u8::from(flag))
}
