//! An edge together with its ends, as queries report it.

use std::collections::hash_map::Entry;
use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};
use serde::Serialize;

use super::Result;
use super::reader::Reader;
use crate::facts::Position;
use crate::graph::{Confidence, Direction, Edge, EdgeKind, Node, NodeKey};

/// One edge that a query found, and why it belongs to the answer.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Link {
    pub source: Arc<Node>,
    pub kind: EdgeKind,
    pub target: Arc<Node>,
    pub confidence: Confidence,
    /// The line of each use, in the source's file.
    pub lines: Vec<u32>,
    /// The number of steps from the subject of the query, from 1.
    pub distance: u32,
    pub route: Route,
    /// For each of `lines`, the 0-based column of the name, in bytes.
    pub columns: Vec<u32>,
    /// For each of `lines`, whether the target is written there.
    pub writes: Vec<bool>,
    /// Each of its calls runs the target itself, and no override.
    pub is_fixed: bool,
}

/// How a use of a link's target is a use of the node that was asked about.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Route {
    /// The target is that node.
    Direct,
    /// The target is a class, and constructing it runs that constructor.
    Construction,
    /// The target is a constructor of that class.
    Constructor,
    /// The target takes that node's place in other builds.
    Twin,
    /// The target is a member of an interface or base, for which that node stands in.
    Through,
    /// The target is the package that holds that file.
    Package,
    /// The target is that node, but the call goes to a base or interface from outside the
    /// repository, for which it stands in.
    Outside,
    /// The target is a route which that node handles.
    Request,
}

impl Route {
    /// Whether the use names an interface or base, and so may or may not reach the node.
    pub fn is_indirect(self) -> bool {
        matches!(self, Self::Through | Self::Outside)
    }
}

impl Link {
    /// A direct link at distance 1.
    pub fn new(source: Arc<Node>, edge: &Edge, target: Arc<Node>) -> Self {
        let Edge { kind, confidence, is_fixed, .. } = *edge;
        let (lines, columns, writes) =
            (edge.lines.clone(), edge.columns.clone(), edge.writes.clone());
        let (distance, route) = (1, Route::Direct);
        Self { source, kind, target, confidence, lines, distance, route, columns, writes, is_fixed }
    }

    /// Where each use stands, and whether it writes.
    pub fn uses(&self) -> impl Iterator<Item = (Position, bool)> {
        self.lines.iter().enumerate().map(|(index, &line)| {
            let column = self.columns.get(index).copied().unwrap_or(0);
            (Position { line, column }, self.writes.get(index) == Some(&true))
        })
    }

    /// The same link with other uses.
    pub fn with_uses(&self, uses: impl IntoIterator<Item = (Position, bool)>) -> Self {
        let uses = uses.into_iter().map(|(at, writes)| (at.line, at.column, writes));
        let (lines, columns, writes) = uses.collect();
        let (source, target) = (Arc::clone(&self.source), Arc::clone(&self.target));
        Self { source, target, lines, columns, writes, ..*self }
    }

    /// The end that following the link in this direction leads to.
    pub fn far_end(&self, direction: Direction) -> &Arc<Node> {
        match direction {
            Direction::Outgoing => &self.target,
            Direction::Incoming => &self.source,
        }
    }

    /// How many uses it stands for. An edge that is written nowhere counts once.
    pub fn sites(&self) -> usize {
        self.lines.len().max(1)
    }

    pub(super) fn is_sure(&self) -> bool {
        self.confidence != Confidence::Guess
    }
}

/// Orders links by distance, then as their uses stand in the tree.
pub(super) fn sort(links: &mut [Link]) {
    fn key(link: &Link) -> impl Ord + '_ {
        let Link { source, target, .. } = link;
        let line = link.lines.first().copied().unwrap_or(source.line);
        (link.distance, &source.path, line, &source.id, link.kind, &target.id, link.confidence)
    }
    links.sort_by(|a, b| key(a).cmp(&key(b)));
}

impl Reader<'_> {
    /// The chosen edges of a node, as direct links at distance 1.
    pub(super) fn links(
        &self,
        node: &Arc<Node>,
        direction: Direction,
        chosen: impl Fn(&Edge) -> bool,
    ) -> Result<Vec<Link>> {
        let mut links = Vec::new();
        for edge in self.edges(node.key(), direction)?.iter().filter(|edge| chosen(edge)) {
            let Some(far) = self.node(edge.far_end(direction))? else { continue };
            links.push(match direction {
                Direction::Outgoing => Link::new(Arc::clone(node), edge, far),
                Direction::Incoming => Link::new(far, edge, Arc::clone(node)),
            });
        }
        Ok(links)
    }

    /// Tells apart the references that only import a name, by giving them the kind `imports`.
    pub(super) fn split_imports(&self, links: Vec<Link>) -> Result<Vec<Link>> {
        let mut import_lines = FxHashMap::default();
        let mut split = Vec::with_capacity(links.len());
        for link in links {
            if link.kind != EdgeKind::References || link.target.name != link.target.qualified_name {
                split.push(link);
                continue;
            }
            let file = NodeKey::of_file(&link.source.path);
            if let Entry::Vacant(entry) = import_lines.entry(file) {
                let edges = self.edges(file, Direction::Outgoing)?;
                let imports = edges.iter().filter(|edge| edge.kind == EdgeKind::Imports);
                entry.insert(FxHashSet::from_iter(imports.flat_map(|edge| edge.lines.clone())));
            }
            let (imported, used): (Vec<_>, Vec<_>) =
                link.uses().partition(|(at, _)| import_lines[&file].contains(&at.line));
            let only_imported = used.is_empty() && !imported.is_empty();
            if !imported.is_empty() {
                split.push(Link { kind: EdgeKind::Imports, ..link.with_uses(imported) });
            }
            if !only_imported {
                split.push(link.with_uses(used));
            }
        }
        Ok(split)
    }
}
