//! Breadth-first expansion: the best matches pass a share of their scores along their edges.
//!
//! An edge carries less the more edges its two ends have, and a guess carries nothing, so neither a
//! hub nor a namesake can flood the results.

use rustc_hash::FxHashMap;

use super::{Candidate, Via, keep_best};
use crate::graph::{Confidence, Direction, EdgeKind, Graph, NodeKey, StoreError};

/// How many nodes pass their scores on at each step.
pub(super) const FRONTIER: usize = 16;
/// How many of the nodes that a step reaches are kept.
const KEPT: usize = 48;
/// What is left of a score after one more step.
const DECAY: f32 = 0.5;
/// What uses a match says less about it than what it uses.
const AGAINST_THE_EDGE: f32 = 0.6;
/// What each edge to a node adds, beside the strongest.
const FURTHER_EDGE: f32 = 0.25;

/// The nodes within `depth` edges of a seed that the most reaches, with how much does.
pub(super) fn spread(
    graph: &dyn Graph,
    seeds: &[Candidate],
    depth: u32,
) -> Result<Vec<Candidate>, StoreError> {
    let mut all: FxHashMap<NodeKey, Candidate> = FxHashMap::default();
    let mut frontier = seeds.to_vec();
    let mut expanded: Vec<NodeKey> = Vec::new();
    for _ in 0..depth {
        expanded.extend(frontier.iter().map(|node| node.key));
        let mut next = step(graph, &frontier)?;
        next.iter().for_each(|&reached| gather(&mut all, reached));
        next.retain(|reached| !expanded.contains(&reached.key));
        keep_best(&mut next, FRONTIER, |reached| (reached.score, reached.key));
        next.iter_mut().for_each(|reached| reached.score *= DECAY);
        frontier = next;
    }
    Ok(all.into_values().collect())
}

fn step(graph: &dyn Graph, frontier: &[Candidate]) -> Result<Vec<Candidate>, StoreError> {
    let mut reached: FxHashMap<NodeKey, Candidate> = FxHashMap::default();
    for node in frontier {
        for (direction, worth) in
            [(Direction::Outgoing, 1.0), (Direction::Incoming, AGAINST_THE_EDGE)]
        {
            let mut edges = graph.edges(node.key, direction)?;
            edges.retain(|edge| is_tie(edge.kind, edge.confidence));
            let share = worth * node.score * damping(edges.len());
            for edge in edges {
                let key = edge.far_end(direction);
                if key != node.key && node.via.is_none_or(|via| via.from != key) {
                    let via = Some(Via { from: node.key, kind: edge.kind, direction });
                    gather(&mut reached, Candidate { key, score: share * edge.kind.weight(), via });
                }
            }
        }
    }
    let mut reached: Vec<Candidate> = reached.into_values().collect();
    keep_best(&mut reached, KEPT, |node| (node.score, node.key));
    for node in &mut reached {
        let is_target = node.via.is_some_and(|via| via.direction == Direction::Outgoing);
        let back = if is_target { Direction::Incoming } else { Direction::Outgoing };
        node.score *= damping(graph.degree(node.key, back, is_tie)?);
    }
    Ok(reached)
}

/// Without `defines`: a file's score already joins those of the definitions that it holds.
fn is_tie(kind: EdgeKind, confidence: Confidence) -> bool {
    confidence != Confidence::Guess && kind != EdgeKind::Defines
}

/// A handful of edges costs little; hundreds leave almost nothing.
fn damping(edges: usize) -> f32 {
    const HANDFUL: f32 = 4.0;
    (HANDFUL / (HANDFUL - 1.0 + edges.max(1) as f32)).sqrt()
}

fn gather(nodes: &mut FxHashMap<NodeKey, Candidate>, new: Candidate) {
    let add = |old: &mut Candidate| {
        let (strong, weak) = if new.score > old.score { (new, *old) } else { (*old, new) };
        *old = Candidate { score: strong.score + FURTHER_EDGE * weak.score, ..strong };
    };
    nodes.entry(new.key).and_modify(add).or_insert(new);
}
