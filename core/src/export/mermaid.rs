//! A Mermaid flowchart. Nodes are numbered, because Mermaid's names can hold little.

use std::io::{Result, Write};

use crate::graph::NodeKind;

use super::drawing::{Drawing, caption, fill};
use crate::controls::is_control;

/// Mermaid draws no more unless its `maxEdges` and `maxTextSize` are raised.
const MOST_EDGES: usize = 500;
const MOST_TEXT: usize = 50_000;

/// Returns whether Mermaid will draw the chart with its default limits.
pub(super) fn write(drawing: &Drawing, out: &mut dyn Write) -> Result<bool> {
    let mut chart = Vec::new();
    writeln!(chart, "flowchart LR")?;
    for (index, node) in drawing.nodes.iter().enumerate() {
        let lines: Vec<String> = caption(node).iter().map(|line| escaped(line)).collect();
        // The suffix keeps `class` from being read as Mermaid's keyword.
        writeln!(chart, r#"  n{index}["{}"]:::{}Node"#, lines.join("<br>"), node.kind)?;
    }
    for arrow in &drawing.arrows {
        let line = if arrow.is_guess() { "-.->" } else { "-->" };
        writeln!(chart, r#"  n{} {line}|"{}"| n{}"#, arrow.from, arrow.label(), arrow.to)?;
    }
    for &kind in NodeKind::ALL {
        if drawing.nodes.iter().any(|node| node.kind == kind) {
            writeln!(chart, "  classDef {kind}Node fill:{},stroke:#667,color:#111", fill(kind))?;
        }
    }
    if let Some(centre) = drawing.centre {
        writeln!(chart, "  style n{centre} stroke-width:3px")?;
    }
    out.write_all(&chart)?;
    Ok(drawing.arrows.len() <= MOST_EDGES && chart.len() <= MOST_TEXT)
}

/// A label is read as Markdown and as HTML, so all but the plainest characters go by number.
fn escaped(text: &str) -> String {
    let mut escaped = String::with_capacity(text.len());
    for (at, character) in text.char_indices() {
        let (before, after) = (&text[..at], &text[at + character.len_utf8()..]);
        let is_plain = match character {
            '.' | '/' | '-' => true,
            '_' => {
                before.ends_with(char::is_alphanumeric) && after.starts_with(char::is_alphanumeric)
            }
            // Before a letter it could name an icon, and before a `#` a colour.
            ':' => !after.is_empty() && after.bytes().all(|byte| byte.is_ascii_digit()),
            _ => character.is_alphanumeric(),
        };
        if is_plain {
            escaped.push(character);
        } else {
            let shown = if is_control(character) { char::REPLACEMENT_CHARACTER } else { character };
            escaped += &format!("#{};", u32::from(shown));
        }
    }
    escaped
}
