//! Weighs the best files by their place in the graph.
//!
//! A task is mostly done where things are put together, not where its words are declared. So of two
//! files that match alike, the one that draws on more other files goes first, above all if those
//! match too, and a long definition goes before a one-line getter.

use rustc_hash::FxHashSet;

use crate::graph::{Confidence, EdgeKind, Graph, NodeKey, StoreError};

/// How many of the best files are weighed. It costs a read for each definition that they use.
pub(super) const WEIGHED: usize = 10;
/// Only this many definitions of a file are looked at.
const MOST_DEFINITIONS: usize = 400;
/// The power of the number of files that a file uses.
const REACH: f32 = 0.12;
/// What it gains for each of those that matches as well as the best file does.
const SUPPORT: f32 = 0.05;
/// The power of the length of its best definition.
const LENGTH: f32 = 0.03;

pub(super) struct Contender {
    pub(super) file: NodeKey,
    /// Its best match.
    pub(super) best: NodeKey,
    pub(super) score: f32,
}

/// What to multiply each file's score by. The files come best first.
pub(super) fn weights(graph: &dyn Graph, files: &[Contender]) -> Result<Vec<f32>, StoreError> {
    let top = files.first().map_or(1.0, |first| first.score.max(f32::MIN_POSITIVE));
    let weight = |file: &Contender| {
        let used = files_used_by(graph, file.file)?;
        let matching = files.iter().filter(|other| used.contains(&other.file));
        let support: f32 = matching.map(|other| (other.score / top).powi(2)).sum();
        let lines = graph.node(file.best)?.map_or(0, |it| it.end_line.saturating_sub(it.line));
        Ok((1.0 + used.len() as f32).powf(REACH)
            * (SUPPORT * support).exp()
            * (2.0 + lines as f32).powf(LENGTH))
    };
    files.iter().map(weight).collect()
}

fn files_used_by(graph: &dyn Graph, file: NodeKey) -> Result<FxHashSet<NodeKey>, StoreError> {
    let Some(node) = graph.node(file)? else { return Ok(FxHashSet::default()) };
    let mut own = graph.keys_in(&node.path)?;
    own.truncate(MOST_DEFINITIONS);
    let used = graph.files_reached(&own, |kind, confidence| {
        !matches!(kind, EdgeKind::Defines | EdgeKind::Imports) && confidence != Confidence::Guess
    })?;
    Ok(used.into_iter().filter(|&other| other != file).collect())
}
