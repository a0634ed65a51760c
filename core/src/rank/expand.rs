//! Breadth-first expansion: the best matches pass a share of their scores along their edges.
//!
//! A node divides what it passes on among its neighbours, and guesses carry nothing, so neither a
//! hub nor a namesake can flood the results.

use rustc_hash::FxHashMap;

use super::{Candidate, Via, keep_best};
use crate::graph::{Confidence, Direction, EdgeKind, Graph, NodeKey, StoreError};

/// How many nodes pass their scores on at each step.
pub(super) const FRONTIER: usize = 20;
/// What is left of a score after one more step.
const DECAY: f32 = 0.5;

/// What a node got from its neighbours.
#[derive(Clone, Copy)]
struct Received {
    sum: f32,
    largest: f32,
    via: Via,
}

/// Every node within `depth` edges of a seed, with the sum of what reached it.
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
        for reached in &next {
            all.entry(reached.key).and_modify(|sum| sum.score += reached.score).or_insert(*reached);
        }
        next.retain(|reached| !expanded.contains(&reached.key));
        keep_best(&mut next, FRONTIER, |reached| (reached.score, reached.key));
        next.iter_mut().for_each(|reached| reached.score *= DECAY);
        frontier = next;
    }
    Ok(all.into_values().collect())
}

fn step(graph: &dyn Graph, frontier: &[Candidate]) -> Result<Vec<Candidate>, StoreError> {
    let mut received: FxHashMap<NodeKey, Received> = FxHashMap::default();
    for node in frontier {
        for direction in [Direction::Outgoing, Direction::Incoming] {
            let mut edges = graph.edges(node.key, direction)?;
            // A file's score already joins those of the definitions that it holds.
            edges.retain(|edge| {
                edge.confidence != Confidence::Guess && edge.kind != EdgeKind::Defines
            });
            let share = node.score / (edges.len() as f32).sqrt();
            for edge in edges {
                let far = edge.far_end(direction);
                if far == node.key || node.via.is_some_and(|via| via.from == far) {
                    continue;
                }
                let via = Via { from: node.key, kind: edge.kind, direction };
                let amount = share * edge.kind.weight();
                let got = received.entry(far).or_insert(Received { sum: 0.0, largest: 0.0, via });
                got.sum += amount;
                if amount > got.largest {
                    (got.largest, got.via) = (amount, via);
                }
            }
        }
    }
    let reached =
        |(key, got): (NodeKey, Received)| Candidate { key, score: got.sum, via: Some(got.via) };
    Ok(received.into_iter().map(reached).collect())
}
