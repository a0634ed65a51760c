//! Orders files and definitions for a text: by how well they match it, and by the graph.
//!
//! What the text names exactly comes first. Every result is read from the graph, so none can be
//! stale, and ties are broken by id, so the order depends on nothing but the graph and the matches.

mod expand;
mod named;
mod places;
mod request;
mod score;
mod ties;

use rustc_hash::{FxHashMap, FxHashSet};

pub(crate) use request::PathFilter;
pub use request::{BadGlob, Request};

use crate::graph::{Direction, EdgeKind, Graph, Node, NodeFlags, NodeKey, NodeKind, StoreError};

/// What a text index found in one file.
#[derive(Clone, Debug)]
pub struct FileMatch {
    key: NodeKey,
    flags: NodeFlags,
    words: u32,
    whole: f32,
    parts: Vec<Match>,
}

impl FileMatch {
    /// `words` is the file's length, and `whole` the relevance of all its text and its path.
    /// `parts` are its matching definitions, and the file itself for the text outside them.
    pub fn new(key: NodeKey, flags: NodeFlags, words: u32, whole: f32, parts: Vec<Match>) -> Self {
        Self { key, flags, words, whole, parts }
    }
}

/// The relevance of one node's own text.
#[derive(Clone, Copy, Debug)]
pub struct Match {
    key: NodeKey,
    kind: NodeKind,
    score: f32,
}

impl Match {
    pub fn new(key: NodeKey, kind: NodeKind, score: f32) -> Self {
        Self { key, kind, score }
    }
}

/// The best results, best first.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Ranking {
    pub hits: Vec<Hit>,
    /// How many results there are in all.
    pub total: usize,
}

#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Hit {
    pub node: Node,
    /// From 1 for the best result down towards 0.
    pub score: f32,
    /// For a node that is here as a neighbour and not for its own text, the edge that led to it.
    pub via: Option<Via>,
    /// The words of the text that its file holds, the rarest first.
    pub words: Vec<String>,
}

impl Hit {
    fn new(node: Node, score: f32, via: Option<Via>) -> Self {
        Self { node, score, via, words: Vec::new() }
    }

    /// For a neighbour, what it is to the node that led to it: `called by Store.save`.
    pub(crate) fn tie(&self, graph: &dyn Graph) -> Result<Option<String>, StoreError> {
        let Some(via) = self.via else { return Ok(None) };
        Ok(graph.node(via.from)?.map(|from| format!("{} {}", via.relation(), from.qualified_name)))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Via {
    /// The neighbour that is nearer to a match.
    pub from: NodeKey,
    pub kind: EdgeKind,
    /// The edge's direction as `from` sees it.
    pub direction: Direction,
}

impl Via {
    /// What a neighbour is to the node that led to it.
    fn relation(self) -> &'static str {
        match (self.direction, self.kind) {
            (Direction::Incoming, EdgeKind::Params) => "takes",
            (Direction::Incoming, EdgeKind::References) => "uses",
            (Direction::Incoming, EdgeKind::Handles) => "handled by",
            (Direction::Incoming, kind) => kind.as_str(),
            (_, EdgeKind::Calls) => "called by",
            (_, EdgeKind::Defines) => "defined by",
            (_, EdgeKind::Extends) => "extended by",
            (_, EdgeKind::Implements) => "implemented by",
            (_, EdgeKind::Imports) => "imported by",
            (_, EdgeKind::Overrides) => "overridden by",
            (_, EdgeKind::Params) => "taken by",
            (_, EdgeKind::Returns) => "returned by",
            (_, EdgeKind::Handles) => "handles",
            (_, EdgeKind::Requests) => "requested by",
            _ => "used by",
        }
    }
}

/// A result whose node has not been read.
#[derive(Clone, Copy, Debug)]
struct Candidate {
    key: NodeKey,
    score: f32,
    via: Option<Via>,
}

/// Ranks the matches of the request's text, and their neighbours.
pub fn rank(
    graph: &dyn Graph,
    matches: Vec<FileMatch>,
    request: &Request,
) -> Result<Ranking, StoreError> {
    let mut scored = score::Scored::new(matches);
    places::find(graph, request.text())?.iter().for_each(|place| scored.point_at(place));
    let named = named::find(graph, request.text(), &scored)?;
    let neighbours = expand::spread(graph, &scored.seeds(&named), request.depth)?;
    scored.lift(&neighbours);
    let mut candidates = scored.candidates(graph, request)?;
    add_neighbours(graph, request, neighbours, &mut candidates)?;
    let named: Vec<Node> = named.into_iter().filter(|node| request.admits(node)).collect();
    let mut ranking =
        read_best(graph, named, candidates, request.max.saturating_add(request.offset))?;
    ranking.hits.drain(..request.offset.min(ranking.hits.len()));
    Ok(ranking)
}

/// A node that both matches and is a neighbour counts as whichever scores more.
fn add_neighbours(
    graph: &dyn Graph,
    request: &Request,
    neighbours: Vec<Candidate>,
    candidates: &mut Vec<Candidate>,
) -> Result<(), StoreError> {
    /// What a neighbour is worth beside the match that led to it.
    const WORTH: f32 = 0.6;

    let worth = |one: Candidate| (one.key, Candidate { score: WORTH * one.score.min(1.0), ..one });
    let mut neighbours: FxHashMap<NodeKey, Candidate> = neighbours.into_iter().map(worth).collect();
    for matched in candidates.iter_mut() {
        if let Some(better) =
            neighbours.remove(&matched.key).filter(|one| one.score > matched.score)
        {
            *matched = better;
        }
    }
    for neighbour in neighbours.into_values() {
        let is_admitted = |node: Option<Node>| node.is_some_and(|node| request.admits(&node));
        if !request.is_filtered() || is_admitted(graph.node(neighbour.key)?) {
            candidates.push(neighbour);
        }
    }
    Ok(())
}

fn read_best(
    graph: &dyn Graph,
    named: Vec<Node>,
    mut candidates: Vec<Candidate>,
    max: usize,
) -> Result<Ranking, StoreError> {
    /// What the best of the other results scores, when something is named exactly.
    const BELOW_NAMED: f32 = 0.9;

    let taken: FxHashSet<NodeKey> = named.iter().map(Node::key).collect();
    candidates.retain(|candidate| !taken.contains(&candidate.key));
    let total = named.len() + candidates.len();
    keep_best(&mut candidates, max.saturating_sub(named.len()), |one| (one.score, one.key));

    let top = if named.is_empty() { 1.0 } else { BELOW_NAMED };
    let scale = candidates.first().map_or(1.0, |best| top / best.score);
    let mut hits: Vec<Hit> =
        named.into_iter().take(max).map(|node| Hit::new(node, 1.0, None)).collect();
    for Candidate { key, score, via } in candidates {
        hits.extend(graph.node(key)?.map(|node| Hit::new(node, score * scale, via)));
    }
    Ok(Ranking { hits, total })
}

/// Leaves the `count` items with the highest scores, in order. The key settles ties.
fn keep_best<T>(items: &mut Vec<T>, count: usize, standing: impl Fn(&T) -> (f32, NodeKey)) {
    let order = |a: &T, b: &T| {
        let (a, b) = (standing(a), standing(b));
        b.0.total_cmp(&a.0).then(a.1.cmp(&b.1))
    };
    if count < items.len() {
        items.select_nth_unstable_by(count, order);
        items.truncate(count);
    }
    items.sort_unstable_by(order);
}
