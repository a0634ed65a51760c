//! GraphML, with the fields of the JSON Lines export as attributes.

use std::fmt::{self, Display, Write as _};
use std::io::{Result, Write};

use crate::graph::Node;

use super::drawing::{Arrow, Drawing};
use crate::controls::is_control;

/// The element that has it, its name and its type. Gephi and yEd show `label`.
const KEYS: [(&str, &str, &str); 13] = [
    ("node", "label", "string"),
    ("node", "kind", "string"),
    ("node", "name", "string"),
    ("node", "path", "string"),
    ("node", "line", "int"),
    ("node", "end_line", "int"),
    ("node", "language", "string"),
    ("node", "signature", "string"),
    ("node", "summary", "string"),
    ("edge", "kind", "string"),
    ("edge", "confidence", "string"),
    ("edge", "weight", "double"),
    ("edge", "lines", "string"),
];

pub(super) fn write(drawing: &Drawing, out: &mut dyn Write) -> Result<()> {
    writeln!(out, r#"<?xml version="1.0" encoding="UTF-8"?>"#)?;
    writeln!(out, r#"<graphml xmlns="http://graphml.graphdrawing.org/xmlns">"#)?;
    for (owner, name, form) in KEYS {
        let attribute = format_args!(r#"attr.name="{name}" attr.type="{form}""#);
        writeln!(out, r#"  <key id="{owner}_{name}" for="{owner}" {attribute}/>"#)?;
    }
    writeln!(out, r#"  <graph id="ctxgraph" edgedefault="directed">"#)?;
    drawing.nodes.iter().try_for_each(|node| write_node(node, out))?;
    drawing.arrows.iter().try_for_each(|arrow| write_edge(arrow, &drawing.nodes, out))?;
    writeln!(out, "  </graph>\n</graphml>")
}

fn write_node(node: &Node, out: &mut dyn Write) -> Result<()> {
    write!(out, r#"    <node id="{}">"#, Xml(&node.id))?;
    let values = [
        &node.qualified_name,
        node.kind.as_str(),
        &node.name,
        &node.path,
        &node.line.to_string(),
        &node.end_line.to_string(),
        &node.language,
        &node.signature,
        &node.summary,
    ];
    write_data("node", &values, out)
}

fn write_edge(Arrow { from, to, edge }: &Arrow, nodes: &[Node], out: &mut dyn Write) -> Result<()> {
    let (source, target) = (Xml(&nodes[*from].id), Xml(&nodes[*to].id));
    write!(out, r#"    <edge source="{source}" target="{target}">"#)?;
    let lines = edge.lines.iter().map(u32::to_string).collect::<Vec<_>>().join(" ");
    let weight = edge.kind.weight().to_string();
    write_data("edge", &[edge.kind.as_str(), edge.confidence.as_str(), &weight, &lines], out)
}

/// The values come in the order of [`KEYS`]. Closes the element.
fn write_data(element: &str, values: &[&str], out: &mut dyn Write) -> Result<()> {
    let names = KEYS.iter().filter(|key| key.0 == element).map(|key| key.1);
    for (name, value) in names.zip(values).filter(|(_, value)| !value.is_empty()) {
        write!(out, r#"<data key="{element}_{name}">{}</data>"#, Xml(value))?;
    }
    writeln!(out, "</{element}>")
}

struct Xml<'a>(&'a str);

impl Display for Xml<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.chars().try_for_each(|character| match character {
            '&' => f.write_str("&amp;"),
            '<' => f.write_str("&lt;"),
            '>' => f.write_str("&gt;"),
            '"' => f.write_str("&quot;"),
            '\t' | '\n' | '\r' => write!(f, "&#{};", u32::from(character)),
            // XML has no way to hold these, not even by number.
            ..' ' | '\u{fffe}' | '\u{ffff}' => write!(f, "{}", character.escape_unicode()),
            _ if is_control(character) => write!(f, "&#{};", u32::from(character)),
            _ => f.write_char(character),
        })
    }
}
