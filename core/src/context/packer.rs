//! The greedy choice: the best result that still fits, together with all that it makes visible.

use std::ops::Range;

use rustc_hash::{FxHashMap, FxHashSet};

use super::{Layout, Link, Pack, PackedFile, PackedNode, Source, Sources};
use crate::graph::{Direction, Edge, EdgeKind, Graph, Node, NodeKey, NodeKind, StoreError};
use crate::rank::Hit;

/// After this many results that do not fit, only scraps would.
const MOST_MISSES: usize = 8;
/// A definition that is cut shorter than this says little more than its signature.
const FEWEST_LINES: usize = 10;

pub(super) struct Packer<'a> {
    graph: &'a dyn Graph,
    layout: &'a dyn Layout,
    spent: usize,
    /// Best first. A file comes before its first symbol.
    entries: Vec<PackedNode>,
    positions: FxHashMap<NodeKey, usize>,
    /// The entries that are results themselves, not just the headings of some.
    listed: FxHashSet<NodeKey>,
    /// The edges that leave listed nodes, by their targets.
    waiting: FxHashMap<NodeKey, Vec<Edge>>,
    /// By file.
    reasons: FxHashMap<NodeKey, String>,
}

impl<'a> Packer<'a> {
    pub(super) fn new(graph: &'a dyn Graph, layout: &'a dyn Layout) -> Self {
        let (entries, positions, listed, waiting, reasons) = Default::default();
        Self { graph, layout, spent: 0, entries, positions, listed, waiting, reasons }
    }

    /// Lists results for as long as all that is spent stays within `limit`.
    pub(super) fn list(&mut self, hits: &[Hit], limit: usize) -> Result<(), StoreError> {
        let mut misses = 0;
        for hit in hits.iter().filter(|hit| hit.node.kind != NodeKind::Package) {
            if !self.listed.contains(&hit.node.key()) && !self.try_list(hit, limit)? {
                misses += 1;
            }
            if misses == MOST_MISSES {
                break;
            }
        }
        Ok(())
    }

    fn try_list(&mut self, hit: &Hit, limit: usize) -> Result<bool, StoreError> {
        let Hit { node, score, words, .. } = hit;
        let (key, file) = (node.key(), NodeKey::of_file(&node.path));
        let heading =
            if self.positions.contains_key(&file) { None } else { self.graph.node(file)? };
        let mut outgoing = self.graph.edges(key, Direction::Outgoing)?;
        outgoing.retain(|edge| edge.kind != EdgeKind::Defines && edge.target != key);
        // A file refers to all that it imports by name, which its `imports` edges already say.
        outgoing.retain(|edge| key != file || edge.kind != EdgeKind::References);
        let links = self.links(node, &outgoing);
        let reason = match hit.tie(self.graph)? {
            Some(tie) => tie,
            None if words.is_empty() => "named".to_owned(),
            None => format!("matches {}", words.join(", ")),
        };
        let cost =
            heading.as_ref().map_or(0, |it| self.layout.file(it) + self.layout.reason(&reason))
                + if key == file { 0 } else { self.layout.symbol(node) }
                + self.cost_of(&links);
        if self.spent + cost > limit {
            return Ok(false);
        }

        self.spent += cost;
        self.reasons.entry(file).or_insert(reason);
        for node in heading.into_iter().chain((key != file).then(|| node.clone())) {
            self.positions.insert(node.key(), self.entries.len());
            self.entries.push(PackedNode { node, score: *score, links: Vec::new(), source: None });
        }
        self.listed.insert(key);
        for (source, link) in links {
            self.entries[self.positions[&source]].links.push(link);
        }
        outgoing
            .into_iter()
            .for_each(|edge| self.waiting.entry(edge.target).or_default().push(edge));
        Ok(true)
    }

    /// The edges between a node and those that are listed, each with its source.
    fn links(&self, node: &Node, outgoing: &[Edge]) -> Vec<(NodeKey, Link)> {
        let leaving = outgoing.iter().filter(|edge| self.listed.contains(&edge.target));
        let leaving = leaving.map(|edge| (edge, &self.entries[self.positions[&edge.target]].node));
        let arriving = self.waiting.get(&node.key()).into_iter().flatten().map(|edge| (edge, node));
        let link = |(edge, target): (&Edge, &Node)| {
            let (name, target) = (target.qualified_name.clone(), target.id.clone());
            (edge.source, Link { kind: edge.kind, name, target, confidence: edge.confidence })
        };
        let mut links: Vec<_> = leaving.chain(arriving).map(link).collect();
        links.sort_unstable();
        links.dedup_by(|a, b| (a.0, a.1.kind, &a.1.target) == (b.0, b.1.kind, &b.1.target));
        links
    }

    fn cost_of(&self, links: &[(NodeKey, Link)]) -> usize {
        let mut cost = 0;
        for group in links.chunk_by(|a, b| (a.0, a.1.kind) == (b.0, b.1.kind)) {
            let (source, kind) = (group[0].0, group[0].1.kind);
            let earlier = self.positions.get(&source).map(|&at| &self.entries[at].links);
            let mut opens =
                !earlier.is_some_and(|links| links.iter().any(|link| link.kind == kind));
            for (_, link) in group {
                cost += self.layout.edge(link, std::mem::take(&mut opens));
            }
        }
        cost
    }

    /// Adds source to the best symbols. None takes more than half of what is left, unless it is
    /// the last, and no line is given twice.
    pub(super) fn add_sources(&mut self, sources: Sources, budget: usize) {
        let mut wanted: Vec<usize> = (0..self.entries.len()).collect();
        wanted.retain(|&at| self.entries[at].node.kind != NodeKind::File);
        // A type whose members are listed is there for them.
        wanted.retain(|&at| {
            !self.entries[at].node.kind.is_type() || at <= 1 || !self.holds_entry(at)
        });
        let mut texts: FxHashMap<String, Option<String>> = FxHashMap::default();
        let mut shown: Vec<(String, Range<usize>)> = Vec::new();
        for (done, &at) in wanted.iter().enumerate() {
            let node = &self.entries[at].node;
            let start = node.start_line as usize;
            let overlaps = |(path, lines): &(String, Range<usize>)| {
                *path == node.path && lines.start <= node.end_line as usize && start < lines.end
            };
            if shown.iter().any(overlaps) {
                continue;
            }
            let text = texts.entry(node.path.clone()).or_insert_with(|| sources(&node.path));
            let room = (budget - self.spent) / (wanted.len() - done).min(2);
            let Some((source, cost)) =
                text.as_deref().and_then(|text| self.source(node, text, room))
            else {
                continue;
            };
            shown.push((node.path.clone(), start..start + source.lines.len()));
            self.spent += cost;
            self.entries[at].source = Some(source);
        }
    }

    fn holds_entry(&self, at: usize) -> bool {
        let outer = &self.entries[at].node;
        self.entries.iter().any(|PackedNode { node, .. }| {
            node.path == outer.path && outer.line < node.line && node.end_line <= outer.end_line
        })
    }

    fn source(&self, node: &Node, text: &str, room: usize) -> Option<(Source, usize)> {
        let before = node.start_line.saturating_sub(1) as usize;
        let lines: Vec<&str> = text.lines().take(node.end_line as usize).skip(before).collect();
        let margin = lines.first().map(|line| &line[..line.len() - line.trim_start().len()])?;
        let (mut taken, mut cost) = (Vec::new(), 0);
        for line in &lines {
            let line = line.strip_prefix(margin).unwrap_or(line).trim_end();
            let is_last = taken.len() + 1 == lines.len();
            let price = self.layout.source_line(line);
            if cost + price + if is_last { 0 } else { self.layout.source_cut() } > room {
                cost += self.layout.source_cut();
                break;
            }
            cost += price;
            taken.push(line.to_owned());
        }
        let lines_left_out = lines.len() - taken.len();
        let is_useful = lines_left_out == 0 || taken.len() >= FEWEST_LINES;
        is_useful.then_some((Source { lines: taken, lines_left_out }, cost))
    }

    pub(super) fn finish(mut self, hits: &[Hit]) -> Pack {
        let is_left_out = |hit: &&Hit| {
            hit.node.kind != NodeKind::Package && !self.positions.contains_key(&hit.node.key())
        };
        let left_out = hits.iter().filter(is_left_out).count();
        let mut files: Vec<PackedFile> = Vec::new();
        let mut by_path: FxHashMap<String, usize> = FxHashMap::default();
        for mut entry in self.entries {
            entry.links.sort_unstable();
            if entry.node.kind == NodeKind::File {
                by_path.insert(entry.node.path.clone(), files.len());
                let reason = self.reasons.remove(&entry.node.key()).unwrap_or_default();
                files.push(PackedFile { file: entry, reason, symbols: Vec::new() });
            } else if let Some(&file) = by_path.get(&entry.node.path) {
                files[file].symbols.push(entry);
            }
        }
        files.iter_mut().for_each(|file| file.symbols.sort_by_key(|symbol| symbol.node.line));
        Pack { files, left_out }
    }
}
