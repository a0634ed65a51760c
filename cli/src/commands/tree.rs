//! `view --tree`: the graph as indented text.

use anyhow::Result;
use ctxgraph_core::answer::{Tree, TreeNode};
use ctxgraph_core::graph::NodeKind;

use super::Max;
use crate::output::{Answer, Text};
use crate::session::Session;

const MAX: usize = 300;

/// Prints the tree of a folder, file or symbol, or of the whole repository.
pub fn run(target: Option<&str>, max: Max, session: &Session) -> Result<()> {
    let view = session.view()?;
    let question = view.question(target.unwrap_or_default()).max(max.or(MAX, session));
    session.print(&view.graph.tree(&question)?)
}

impl Answer for Tree {
    fn write(&self, text: &mut Text) {
        if self.nodes.is_empty() {
            text.line("no files");
        }
        let mut open: Vec<&str> = Vec::new();
        for TreeNode { symbol, depth, edges, .. } in &self.nodes.items {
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
                text.inline(ends, |text, end| {
                    text.plain(&end.name);
                    text.doubt(end.confidence);
                });
                text.end();
            }
        }
        text.rest(&self.nodes, "files and symbols");
    }
}
