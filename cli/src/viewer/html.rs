//! Puts the page together: its markup, style, script and data.
//!
//! Text from the repository enters only as JSON in which no `<` is left, and the script puts it
//! only into text nodes and onto the canvas.

use anyhow::Result;

use super::data::Data;

/// The script's modules, each after those that it imports. They share one scope in the page.
const MODULES: &[&str] = &[
    include_str!("page/dom.js"),
    include_str!("page/graph.js"),
    include_str!("page/relations.js"),
    include_str!("page/camera.js"),
    include_str!("page/filter.js"),
    include_str!("page/ties.js"),
    include_str!("page/map.js"),
    include_str!("page/pen.js"),
    include_str!("page/labels.js"),
    include_str!("page/painter.js"),
    include_str!("page/gestures.js"),
    include_str!("page/rows.js"),
    include_str!("page/panel.js"),
    include_str!("page/search.js"),
    include_str!("page/map-view.js"),
    include_str!("page/neighbours.js"),
    include_str!("page/neighbours-view.js"),
    include_str!("page/parts.js"),
    include_str!("page/slots.js"),
    include_str!("page/layers.js"),
    include_str!("page/arrows.js"),
    include_str!("page/diagram.js"),
    include_str!("page/parts-panel.js"),
    include_str!("page/parts-view.js"),
    include_str!("page/address.js"),
    include_str!("page/app.js"),
];

const STYLE: &str = concat!(
    include_str!("page/palette.css"),
    include_str!("page/style.css"),
    include_str!("page/neighbours.css"),
    include_str!("page/parts.css"),
);

pub(super) fn render(data: &Data) -> Result<String> {
    let lines = MODULES.iter().flat_map(|module| module.lines());
    let script: Vec<&str> = lines.filter(|line| !line.starts_with("import ")).collect();
    // The data goes in last, so that no text in it is taken for a placeholder.
    Ok(include_str!("page/index.html")
        .replacen("/*STYLE*/", STYLE, 1)
        .replacen("/*SCRIPT*/", &script.join("\n"), 1)
        .replacen("/*DATA*/", &serde_json::to_string(data)?.replace('<', "\\u003c"), 1))
}
