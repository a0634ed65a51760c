//! Graphviz's DOT. A node is named by its id.

use std::io::{Result, Write};

use super::drawing::{Drawing, caption, fill};
use crate::controls::is_control;

pub(super) fn write(drawing: &Drawing, out: &mut dyn Write) -> Result<()> {
    writeln!(out, "digraph ctxgraph {{")?;
    writeln!(out, "  rankdir=LR;")?;
    writeln!(
        out,
        r#"  node [shape=box, style="rounded,filled", fontname=Helvetica, fontsize=11];"#
    )?;
    writeln!(out, "  edge [color=gray45, fontcolor=gray30, fontname=Helvetica, fontsize=9];")?;
    let ids: Vec<String> = drawing.nodes.iter().map(|node| escaped(&node.id)).collect();
    for (index, (node, id)) in drawing.nodes.iter().zip(&ids).enumerate() {
        // Graphviz reads HTML's entities in a label.
        let lines = caption(node).into_iter().map(|line| escaped(&line).replace('&', "&amp;"));
        let label = lines.collect::<Vec<_>>().join("\\n");
        let (kind, fill) = (node.kind, fill(node.kind));
        let stress = if drawing.centre == Some(index) { ", penwidth=3" } else { "" };
        writeln!(out, r#"  "{id}" [label="{label}", kind={kind}, fillcolor="{fill}"{stress}];"#)?;
    }
    for arrow in &drawing.arrows {
        let (from, to, label) = (&ids[arrow.from], &ids[arrow.to], arrow.label());
        let confidence = arrow.edge.confidence;
        let style = if arrow.is_guess() { ", style=dashed" } else { "" };
        writeln!(
            out,
            r#"  "{from}" -> "{to}" [label="{label}", confidence={confidence}{style}];"#
        )?;
    }
    writeln!(out, "}}")
}

/// The inside of a quoted string. Different texts stay different.
fn escaped(text: &str) -> String {
    let mut escaped = String::with_capacity(text.len());
    for character in text.chars() {
        match character {
            '"' | '\\' => escaped.extend(['\\', character]),
            _ if is_control(character) => escaped.extend(character.escape_unicode()),
            _ => escaped.push(character),
        }
    }
    escaped
}
