//! `view --tree`: folders, files, symbols and the edges that leave them.

use std::collections::{BTreeMap, BTreeSet};

use rustc_hash::FxHashSet;
use serde::Serialize;

use super::codebase::{Codebase, files_below};
use super::error::Result;
use super::find::{Finder, Target};
use super::list::List;
use super::question::Question;
use super::symbol::{Symbol, nesting};
use crate::graph::{Confidence, Direction, EdgeKind, Node, NodeKind};
use crate::query;

#[derive(Debug, Serialize)]
#[non_exhaustive]
pub struct Tree {
    /// Each file, followed by its definitions.
    pub nodes: List<TreeNode>,
}

#[derive(Debug, Serialize)]
#[non_exhaustive]
pub struct TreeNode {
    #[serde(flatten)]
    pub symbol: Symbol,
    /// 0 for a file, 1 for what it holds, and so on.
    pub depth: usize,
    pub edges: BTreeMap<EdgeKind, List<TreeEdge>>,
}

#[derive(Debug, Serialize)]
#[non_exhaustive]
pub struct TreeEdge {
    pub id: String,
    pub name: String,
    pub confidence: Confidence,
}

/// The tree of a folder, file or symbol. An empty target is the whole repository.
pub fn tree(codebase: &dyn Codebase, question: &Question) -> Result<Tree> {
    let (nodes, max) = (nodes(codebase, question)?, question.max);
    let total = nodes.len();
    let entries =
        nodes.into_iter().take(max).map(|(node, depth)| entry(codebase, node, depth, max));
    Ok(Tree { nodes: List::first_of(entries.collect::<Result<_>>()?, total, max) })
}

fn nodes(codebase: &dyn Codebase, question: &Question) -> Result<Vec<(Node, usize)>> {
    let mut chosen = None;
    let target = (!question.target.is_empty()).then(|| Finder::new(codebase, question).target());
    let paths = match target.transpose()? {
        None => files_below(codebase, "")?,
        Some(Target::Folder(folder)) => files_below(codebase, &folder)?,
        Some(Target::Node(found)) if found.node.kind == NodeKind::Package => {
            files_below(codebase, if found.node.path == "." { "" } else { &found.node.path })?
        }
        Some(Target::Node(found)) => {
            let mut members = query::members(codebase, &found.node)?;
            members.push(found.node);
            chosen = Some(members.iter().map(Node::key).collect::<FxHashSet<_>>());
            let paths = members.into_iter().map(|member| member.path);
            paths.collect::<BTreeSet<_>>().into_iter().collect()
        }
    };
    let mut nodes = Vec::new();
    for path in &paths {
        let (file, mut definitions): (Vec<_>, Vec<_>) =
            codebase.nodes_in(path)?.into_iter().partition(|node| node.kind == NodeKind::File);
        definitions.retain(|node| chosen.as_ref().is_none_or(|keys| keys.contains(&node.key())));
        let depths = nesting(&definitions).into_iter().map(|depth| depth + 1);
        nodes.extend(file.into_iter().map(|file| (file, 0)));
        nodes.extend(definitions.into_iter().zip(depths));
    }
    Ok(nodes)
}

fn entry(codebase: &dyn Codebase, node: Node, depth: usize, max: usize) -> Result<TreeNode> {
    let mut edges = codebase.edges(node.key(), Direction::Outgoing)?;
    let imports = edges.iter().filter(|edge| edge.kind == EdgeKind::Imports);
    let imports: FxHashSet<_> = imports.flat_map(|edge| edge.lines.clone()).collect();
    // The indentation shows what is defined, and the import of a file covers the names in it.
    edges.retain(|edge| match edge.kind {
        EdgeKind::References => !edge.lines.iter().all(|line| imports.contains(line)),
        kind => kind != EdgeKind::Defines,
    });
    edges.sort_by_key(|edge| edge.lines.first().copied());
    let mut ends: BTreeMap<_, Vec<TreeEdge>> = BTreeMap::new();
    for edge in edges {
        if let Some(Node { id, qualified_name: name, .. }) = codebase.node(edge.target)? {
            ends.entry(edge.kind).or_default().push(TreeEdge {
                id,
                name,
                confidence: edge.confidence,
            });
        }
    }
    let edges = ends.into_iter().map(|(kind, ends)| (kind, List::aside(ends, max))).collect();
    Ok(TreeNode { symbol: node.into(), depth, edges })
}
