//! Puts the page together: its markup, style, script and data.
//!
//! Text from the repository enters only as JSON in which no `<` is left, and the script puts it
//! only into text nodes and onto the canvas.

use anyhow::Result;
use ctxgraph_core::graph::{Confidence, EdgeKind, NodeFlags, NodeKind};
use serde::Serialize;

use super::atlas::{Atlas, Item, ItemId, Link};
use super::layout::Circle;

/// The script's modules, each after those that it imports. They share one scope in the page.
const MODULES: [&str; 14] = [
    include_str!("page/dom.js"),
    include_str!("page/graph.js"),
    include_str!("page/relations.js"),
    include_str!("page/camera.js"),
    include_str!("page/filter.js"),
    include_str!("page/map.js"),
    include_str!("page/fan.js"),
    include_str!("page/pen.js"),
    include_str!("page/labels.js"),
    include_str!("page/painter.js"),
    include_str!("page/gestures.js"),
    include_str!("page/panel.js"),
    include_str!("page/search.js"),
    include_str!("page/app.js"),
];

/// `PageData` in graph.js.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Data<'a> {
    title: &'a str,
    focus: Option<ItemId>,
    node_kinds: &'a [NodeKind],
    edge_kinds: &'a [EdgeKind],
    items: Vec<ItemRow<'a>>,
    edges: Vec<EdgeRow<'a>>,
}

/// Parent, kind (-1 for a folder), name, full name if it differs, line, flags, signature, summary,
/// unresolved calls, and the circle.
type ItemRow<'a> = (ItemId, i8, &'a str, &'a str, u32, u8, &'a str, &'a str, usize, [i64; 3]);

/// Source, target, kind, 1 for a guess, and the lines.
type EdgeRow<'a> = (ItemId, ItemId, u8, u8, &'a [u32]);

pub(super) fn render(
    title: &str,
    atlas: &Atlas,
    circles: &[Circle],
    focus: Option<ItemId>,
) -> Result<String> {
    let data = Data {
        title,
        focus,
        node_kinds: NodeKind::ALL,
        edge_kinds: EdgeKind::ALL,
        items: atlas.items.iter().zip(circles).map(|(item, at)| item_row(item, at)).collect(),
        edges: atlas.links.iter().map(edge_row).collect(),
    };
    let lines = MODULES.iter().flat_map(|module| module.lines());
    let script: Vec<&str> = lines.filter(|line| !line.starts_with("import ")).collect();
    // The data goes in last, so that no text in it is taken for a placeholder.
    Ok(include_str!("page/index.html")
        .replacen("/*STYLE*/", include_str!("page/style.css"), 1)
        .replacen("/*SCRIPT*/", &script.join("\n"), 1)
        .replacen("/*DATA*/", &serde_json::to_string(&data)?.replace('<', "\\u003c"), 1))
}

fn item_row<'a>(item: &'a Item, circle: &Circle) -> ItemRow<'a> {
    let node = item.node.as_ref();
    let has = |flag| u8::from(node.is_some_and(|node| node.flags.contains(flag)));
    (
        item.parent,
        node.map_or(-1, |node| node.kind as i8),
        &item.name,
        if item.full_name == item.name { "" } else { &item.full_name },
        node.map_or(0, |node| node.line),
        has(NodeFlags::IN_TESTS) | has(NodeFlags::CONSTRUCTOR) << 1,
        node.map_or("", |node| &node.signature),
        node.map_or("", |node| &node.summary),
        item.unknown_calls,
        // Tenths are finer than any zoom shows, and whole numbers are shorter.
        [circle.x, circle.y, circle.radius].map(|length| (length * 10.0).round() as i64),
    )
}

fn edge_row(Link { source, target, edge }: &Link) -> EdgeRow<'_> {
    (*source, *target, edge.kind as u8, u8::from(edge.confidence == Confidence::Guess), &edge.lines)
}
