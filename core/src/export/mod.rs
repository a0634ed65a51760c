//! The graph, or a part of it, in formats that other tools read.
//!
//! The same graph gives the same bytes.

pub mod atlas;
mod dot;
mod drawing;
mod graphml;
mod mermaid;

use std::io::{self, Write};

use rustc_hash::FxHashSet;

use crate::answer::{AnswerError, Codebase, Finder, Question};
use crate::graph::{Edge, EdgeKind, Node, NodeKey, write_jsonl};
use crate::query::{Reach, Role, subgraph};
use drawing::Drawing;

/// The nodes and edges to write.
#[derive(Debug)]
#[non_exhaustive]
pub struct Export {
    pub nodes: Vec<Node>,
    pub edges: Vec<Edge>,
    /// The node that the graph was cut around.
    pub centre: Option<Node>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Format {
    /// One JSON object a line: the nodes, then the edges.
    Jsonl,
    /// For Graphviz.
    Dot,
    Graphml,
    Mermaid,
}

/// What a reader of an export should know.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct Written {
    /// The format's own tool draws less than this unless its limits are raised.
    pub exceeds_limits: bool,
}

/// The whole graph, or the part `around` a question's target, to depth 1 by default. With `kinds`,
/// only edges of those kinds, and the nodes at their ends.
pub fn export(
    codebase: &dyn Codebase,
    around: Option<&Question>,
    kinds: &[EdgeKind],
) -> Result<Export, AnswerError> {
    let (mut nodes, mut edges, mut centre) = (Vec::new(), Vec::new(), None);
    if let Some(question) = around {
        let centre = centre.insert(Finder::new(codebase, question).node(Role::Any)?.node);
        let reach = Reach::of(question.direction);
        let part = subgraph(codebase, centre, reach, question.depth.unwrap_or(1))?;
        nodes.extend(part.nodes.into_iter().map(|(node, _)| node));
        edges = part.edges;
    } else {
        codebase.each_node(&mut |node| nodes.push(node))?;
        codebase.each_edge(&mut |edge| edges.push(edge))?;
    }
    if !kinds.is_empty() {
        edges.retain(|edge| kinds.contains(&edge.kind));
        let ends = edges.iter().flat_map(|edge| [edge.source, edge.target]);
        let kept: FxHashSet<NodeKey> = ends.chain(centre.as_ref().map(Node::key)).collect();
        nodes.retain(|node| kept.contains(&node.key()));
    }
    Ok(Export { nodes, edges, centre })
}

impl Export {
    pub fn write(self, format: Format, out: &mut dyn Write) -> io::Result<Written> {
        let Self { nodes, edges, centre } = self;
        let drawing = |nodes, edges| Drawing::new(nodes, edges, centre.as_ref());
        let mut written = Written::default();
        match format {
            Format::Jsonl => write_jsonl(&nodes, &edges, out)?,
            Format::Dot => dot::write(&drawing(nodes, edges), out)?,
            Format::Graphml => graphml::write(&drawing(nodes, edges), out)?,
            Format::Mermaid => {
                written.exceeds_limits = !mermaid::write(&drawing(nodes, edges), out)?
            }
        }
        Ok(written)
    }
}
