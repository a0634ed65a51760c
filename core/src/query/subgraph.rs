//! The whole neighbourhood of a node.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::family::Keys;
use super::reader::{Reader, is_defines};
use super::{Result, Route};
use crate::graph::{Confidence, Direction, Edge, EdgeKind, Graph, Node, NodeKey, NodeKind};

/// Which way a neighbourhood extends from its centre.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Reach {
    /// What the centre uses.
    Deps,
    /// What uses the centre.
    Callers,
    /// The two together. No path turns round, so other users of a dependency are left out.
    #[default]
    Both,
}

impl Reach {
    pub fn parse(text: &str) -> Option<Self> {
        match text {
            "deps" => Some(Self::Deps),
            "callers" => Some(Self::Callers),
            "both" => Some(Self::Both),
            _ => None,
        }
    }

    /// Without a direction it goes both ways.
    pub fn of(direction: Option<Direction>) -> Self {
        match direction {
            Some(Direction::Outgoing) => Self::Deps,
            Some(Direction::Incoming) => Self::Callers,
            None => Self::Both,
        }
    }

    /// The one way that it goes, unless it goes both.
    pub fn direction(self) -> Option<Direction> {
        self.directions().first().copied().filter(|_| self != Self::Both)
    }

    pub fn directions(self) -> &'static [Direction] {
        match self {
            Self::Deps => &[Direction::Outgoing],
            Self::Callers => &[Direction::Incoming],
            Self::Both => &[Direction::Outgoing, Direction::Incoming],
        }
    }
}

/// Some nodes, and every edge between any two of them.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Subgraph {
    /// The centre first, then by falling score: the product of the weights along the best path.
    pub nodes: Vec<(Node, f32)>,
    /// In the order of their sources, then by kind and target.
    pub edges: Vec<Edge>,
}

type Scores = FxHashMap<NodeKey, f32>;

/// All that lies within `depth` steps of the centre or of its members.
pub fn subgraph(graph: &dyn Graph, centre: &Node, reach: Reach, depth: u32) -> Result<Subgraph> {
    let reader = Reader::new(graph);
    let members = reader.with_members(&Arc::new(centre.clone()))?;
    let start: Scores = members.iter().map(|member| (member.key(), 1.0)).collect();
    let mut scores = Scores::default();
    for &direction in reach.directions() {
        for (key, score) in spread(&reader, &start, direction, depth)? {
            raise(&mut scores, key, score);
        }
    }
    let mut nodes = Vec::with_capacity(scores.len());
    for (&key, &score) in &scores {
        nodes.extend(reader.node(key)?.map(|node| (Arc::unwrap_or_clone(node), score)));
    }
    nodes.sort_by(|(a, a_score), (b, b_score)| {
        let by_centre = (a.id != centre.id).cmp(&(b.id != centre.id));
        by_centre.then(b_score.total_cmp(a_score)).then_with(|| a.id.cmp(&b.id))
    });
    let ranks: FxHashMap<_, _> = nodes.iter().map(|(node, _)| node.key()).zip(0_usize..).collect();
    let mut edges = Vec::new();
    for (node, _) in &nodes {
        let leaving = reader.edges(node.key(), Direction::Outgoing)?;
        edges.extend(leaving.iter().filter(|edge| ranks.contains_key(&edge.target)).cloned());
    }
    edges.sort_by_key(|e| (ranks.get(&e.source), e.kind, ranks.get(&e.target), e.confidence));
    Ok(Subgraph { nodes, edges })
}

/// The best score of every node within `depth` steps in one direction.
fn spread(reader: &Reader, start: &Scores, direction: Direction, depth: u32) -> Result<Scores> {
    let mut shown = start.clone();
    let mut walked = start.clone();
    let mut level = start.clone();
    for _ in 0..depth {
        for (key, score) in std::mem::take(&mut level) {
            let Some(node) = reader.node(key)? else { continue };
            for (entrance, weight) in entrances(reader, &node, direction)? {
                let score = score * weight;
                for edge in reader.edges(entrance.key(), direction)?.iter() {
                    if !leads_on(edge, &entrance, entrance.id == node.id, direction) {
                        continue;
                    }
                    let (far, far_score) = (edge.far_end(direction), score * edge.kind.weight());
                    raise(&mut shown, entrance.key(), score);
                    raise(&mut shown, far, far_score);
                    if edge.confidence != Confidence::Guess && raise(&mut walked, far, far_score) {
                        raise(&mut level, far, far_score);
                    }
                }
            }
        }
        if level.is_empty() {
            break;
        }
    }
    Ok(shown)
}

/// The nodes whose edges count as a node's own, each with the weight of its tie to that node.
fn entrances(
    reader: &Reader,
    node: &Arc<Node>,
    direction: Direction,
) -> Result<Vec<(Arc<Node>, f32)>> {
    let mut found = vec![(Arc::clone(node), 1.0)];
    match direction {
        Direction::Incoming => {
            for (entrance, route) in reader.entrances(node, &Keys::default())? {
                match route {
                    Route::Direct | Route::Twin | Route::Constructor | Route::Outside => {}
                    // The route is a neighbour by its own edge.
                    Route::Request => {}
                    Route::Through => found.push((entrance, EdgeKind::Overrides.weight())),
                    Route::Construction | Route::Package => found.push((entrance, 1.0)),
                }
            }
        }
        Direction::Outgoing if node.kind == NodeKind::Package => {
            let held = reader.neighbours(node.key(), direction, is_defines)?.into_iter();
            found.extend(held.filter(|held| held.kind == NodeKind::File).map(|file| (file, 1.0)));
        }
        Direction::Outgoing => {}
    }
    Ok(found)
}

/// Holding is no use: to follow it would bring every neighbour in the same file or class. Only a
/// function depends on what it holds.
fn leads_on(edge: &Edge, from: &Node, own: bool, direction: Direction) -> bool {
    match edge.kind {
        EdgeKind::Defines => direction == Direction::Outgoing && from.kind.is_callable(),
        EdgeKind::Calls | EdgeKind::Imports => true,
        EdgeKind::References => own || from.kind.is_callable(),
        _ => own,
    }
}

/// Records a score, and tells whether it is the best so far.
fn raise(scores: &mut Scores, key: NodeKey, score: f32) -> bool {
    let best = scores.entry(key).or_insert(0.0);
    let better = score > *best;
    *best = best.max(score);
    better
}
