//! Finds the uses of deleted definitions, files and exports that are still in the code.

use std::collections::BTreeMap;
use std::sync::Arc;

use anyhow::Result;
use ctxgraph_core::engine::{FileGraph, derive};
use ctxgraph_core::graph::{Direction, Edge, EdgeKind, Graph, Node, NodeKey, NodeKind};
use ctxgraph_core::query::{self, Link, Route};
use rustc_hash::{FxHashMap, FxHashSet};

use super::compare::{Version, holds_any, keyword};
use super::past::{self, Described, Languages};
use crate::session::View;

/// What a change took away.
#[derive(Default)]
pub struct Losses<'o> {
    /// The files that lost something, as they were.
    pub files: BTreeMap<&'o str, &'o Described>,
    pub nodes: FxHashMap<NodeKey, Arc<Node>>,
    /// The names that files no longer export, such as those of dropped re-exports.
    pub exports: FxHashSet<&'o str>,
}

#[derive(Default)]
pub struct Dangling {
    /// They name something that is gone.
    pub uses: Vec<Link>,
    /// They call an interface or base for which a deleted method stood in.
    pub through: Vec<Link>,
}

/// `changed` are the definitions whose code is not what it was.
pub fn find(
    view: &View,
    languages: &Languages,
    losses: &Losses,
    changed: &FxHashSet<NodeKey>,
) -> Result<Dangling> {
    let mut dangling = Dangling::default();
    if losses.files.is_empty() {
        return Ok(dangling);
    }
    let names = losses.nodes.values().flat_map(|node| spellings(node));
    let words: FxHashSet<_> = names.chain(losses.exports.iter().copied()).map(keyword).collect();
    let graphs = past::resolve(view, languages, &losses.files, |text| holds_any(text, &words))?;
    let mut edges: Vec<_> = graphs.iter().flat_map(FileGraph::edges).collect();
    edges.extend(derive(&graphs.iter().map(|graph| &graph.outline).collect::<Vec<_>>()).edges);
    let finder = Finder { view, losses, changed };
    let mut stood_in_for = FxHashSet::default();
    for edge in edges.iter().filter(|edge| edge.kind != EdgeKind::Defines) {
        if !losses.nodes.contains_key(&edge.source) {
            dangling.uses.extend(finder.left_behind(edge)?);
        } else if edge.kind == EdgeKind::Overrides
            && stood_in_for.insert(edge.target)
            && let Some(base) = view.graph.node(edge.target)?
        {
            for mut call in query::callers(&view.graph, &base, 1)?.calls {
                call.route = Route::Through;
                dangling.through.push(call);
            }
        }
    }
    dangling.uses.sort_by_cached_key(|link| {
        (link.source.path.clone(), link.lines.first().copied(), link.kind, link.target.id.clone())
    });
    Ok(dangling)
}

struct Finder<'f> {
    view: &'f View,
    losses: &'f Losses<'f>,
    changed: &'f FxHashSet<NodeKey>,
}

impl Finder<'_> {
    /// What remains of an edge of the past, if its target is lost and nothing has taken its place.
    fn left_behind(&self, edge: &Edge) -> Result<Option<Link>> {
        let Some(target) = self.lost(edge.target)? else { return Ok(None) };
        let Some(source) = self.view.graph.node(edge.source)? else { return Ok(None) };
        let mut link = Link::new(Arc::new(source), edge, target);
        let restored = self.losses.files.contains_key(link.source.path.as_str());
        if restored && !edge.lines.is_empty() {
            link.lines = self.mentions(&link)?;
        }
        let rewritten = restored && self.changed.contains(&edge.source);
        for now in self.view.graph.edges(edge.source, Direction::Outgoing)? {
            let Some(bound) = self.view.graph.node(now.target)? else { continue };
            // The definition has moved, or the code was rewritten to use a namesake.
            if bound.qualified_name == link.target.qualified_name
                || bound.name == link.target.name && (rewritten || bound.kind == NodeKind::File)
            {
                if edge.lines.is_empty() {
                    return Ok(None);
                }
                link.lines.retain(|line| !now.lines.contains(line));
            }
        }
        Ok((edge.lines.is_empty() || !link.lines.is_empty()).then_some(link))
    }

    fn lost(&self, key: NodeKey) -> Result<Option<Arc<Node>>> {
        if let Some(node) = self.losses.nodes.get(&key) {
            return Ok(Some(Arc::clone(node)));
        }
        if self.losses.exports.is_empty() {
            return Ok(None);
        }
        let node = self.view.graph.node(key)?;
        Ok(node.filter(|node| self.losses.exports.contains(node.name.as_str())).map(Arc::new))
    }

    /// The edge came from the old text of its file, so only the name can be looked for in the new.
    fn mentions(&self, link: &Link) -> Result<Vec<u32>> {
        let graph = &self.view.graph;
        let text = graph.source(&link.source.path)?.unwrap_or_default();
        let nodes = graph.nodes_in(&link.source.path)?;
        let name = spellings(&link.target).next().unwrap_or_default();
        Ok(Version::new(&text, &nodes).mentions(&link.source, keyword(name)))
    }
}

/// The names by which code may mention a node, likeliest first. A file goes by its stem or folder.
fn spellings(node: &Node) -> impl Iterator<Item = &str> {
    let is_file = node.kind == NodeKind::File;
    let own = if is_file { node.name.split('.').next() } else { Some(node.name.as_str()) };
    own.into_iter().chain(node.path.rsplit('/').nth(1).filter(|_| is_file))
}
