//! `view --tree`: folders, files, symbols and the edges that leave them, as indented text.

use std::collections::{BTreeMap, BTreeSet};

use anyhow::Result;
use ctxgraph_core::graph::{Confidence, Direction, EdgeKind, Graph, Node, NodeKind};
use ctxgraph_core::query;
use rustc_hash::FxHashSet;
use serde::Serialize;

use super::Max;
use crate::output::{Answer, Text};
use crate::parts::{List, Symbol, nesting};
use crate::session::{Session, View};
use crate::view::Target;

const MAX: usize = 300;

#[derive(Debug, Serialize)]
struct Tree {
    /// Each file, followed by its definitions.
    nodes: List<Entry>,
}

#[derive(Debug, Serialize)]
struct Entry {
    #[serde(flatten)]
    symbol: Symbol,
    /// 0 for a file, 1 for what it holds, and so on.
    depth: usize,
    edges: BTreeMap<EdgeKind, List<End>>,
}

#[derive(Debug, Serialize)]
struct End {
    id: String,
    name: String,
    confidence: Confidence,
}

/// Prints the tree of a folder, file or symbol, or of the whole repository.
pub fn run(target: Option<&str>, max: Max, session: &Session) -> Result<()> {
    let (view, max) = (session.view()?, max.or(MAX, session));
    let nodes = nodes(&view, target)?;
    let total = nodes.len();
    let entries = nodes.into_iter().take(max).map(|(node, depth)| entry(&view, node, depth, max));
    session.print(&Tree { nodes: List { total, items: entries.collect::<Result<_>>()?, max } })
}

fn nodes(view: &View, target: Option<&str>) -> Result<Vec<(Node, usize)>> {
    let mut chosen = None;
    let paths = match target.map(|target| view.target(target)).transpose()? {
        None => view.files_below("")?,
        Some(Target::Folder(folder)) => view.files_below(&folder)?,
        Some(Target::Node(found)) if found.node.kind == NodeKind::Package => {
            view.files_below(if found.node.path == "." { "" } else { &found.node.path })?
        }
        Some(Target::Node(found)) => {
            let mut members = query::members(&view.graph, &found.node)?;
            members.push(found.node);
            chosen = Some(members.iter().map(Node::key).collect::<FxHashSet<_>>());
            let paths = members.into_iter().map(|member| member.path);
            paths.collect::<BTreeSet<_>>().into_iter().collect()
        }
    };
    let mut nodes = Vec::new();
    for path in &paths {
        let (file, mut definitions): (Vec<_>, Vec<_>) =
            view.graph.nodes_in(path)?.into_iter().partition(|node| node.kind == NodeKind::File);
        definitions.retain(|node| chosen.as_ref().is_none_or(|keys| keys.contains(&node.key())));
        let depths = nesting(&definitions).into_iter().map(|depth| depth + 1);
        nodes.extend(file.into_iter().map(|file| (file, 0)));
        nodes.extend(definitions.into_iter().zip(depths));
    }
    Ok(nodes)
}

fn entry(view: &View, node: Node, depth: usize, max: usize) -> Result<Entry> {
    let mut edges = view.graph.edges(node.key(), Direction::Outgoing)?;
    let imports = edges.iter().filter(|edge| edge.kind == EdgeKind::Imports);
    let imports: FxHashSet<_> = imports.flat_map(|edge| edge.lines.clone()).collect();
    // The indentation shows what is defined, and the import of a file covers the names in it.
    edges.retain(|edge| match edge.kind {
        EdgeKind::References => !edge.lines.iter().all(|line| imports.contains(line)),
        kind => kind != EdgeKind::Defines,
    });
    edges.sort_by_key(|edge| edge.lines.first().copied());
    let mut ends: BTreeMap<_, Vec<End>> = BTreeMap::new();
    for edge in edges {
        if let Some(Node { id, qualified_name: name, .. }) = view.graph.node(edge.target)? {
            ends.entry(edge.kind).or_default().push(End { id, name, confidence: edge.confidence });
        }
    }
    let edges = ends.into_iter().map(|(kind, ends)| (kind, List::aside(ends, max))).collect();
    Ok(Entry { symbol: node.into(), depth, edges })
}

impl Answer for Tree {
    fn write(&self, text: &mut Text) {
        if self.nodes.is_empty() {
            text.line("no files");
        }
        let mut open: Vec<&str> = Vec::new();
        for Entry { symbol, depth, edges } in &self.nodes.items {
            if symbol.kind == NodeKind::File {
                let mut folders: Vec<_> = symbol.path.split('/').collect();
                folders.pop();
                let shared = open.iter().zip(&folders).take_while(|(a, b)| a == b).count();
                for (level, folder) in folders.iter().enumerate().skip(shared) {
                    text.indent(level).path(folder).path('/').end();
                }
                open = folders;
                text.indent(open.len()).path(&symbol.name).end();
            } else {
                let name = if *depth > 1 { &symbol.name } else { &symbol.qualified_name };
                text.indent(open.len() + depth).dim(symbol.kind).plain(' ').name(name);
                text.plain(':').number(symbol.line).end();
            }
            for (kind, ends) in edges {
                text.indent(open.len() + depth + 1).dim(format_args!("-> {kind} "));
                ends.write_inline(text, |text, end| {
                    text.plain(&end.name);
                    if end.confidence == Confidence::Guess {
                        text.plain(' ').caution("(guess)");
                    }
                });
                text.end();
            }
        }
        self.nodes.write_cut(text, "files and symbols");
    }
}
