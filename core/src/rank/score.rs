//! Joins the relevance of definitions, of their files and of their neighbours into one score.

use rustc_hash::FxHashMap;

use super::{Candidate, FileMatch, Match, Request, expand, keep_best, ties};
use crate::graph::{Graph, Node, NodeFlags, NodeKey, NodeKind, StoreError};

/// What a file's best definitions count for, in order.
const BEST_PARTS: [f32; 3] = [1.0, 0.5, 0.25];
/// Tests and generated code repeat the words of the code that a task is about.
const ASIDE: f32 = 0.5;
/// Of two files that match alike, the longer does more, and is the likelier to be meant.
const SIZE_EXPONENT: f32 = 0.03;
/// What a node and its file gain when the text gives their place.
const POINTED_AT: f32 = 1.0;
/// What a match gains from its neighbours.
const LIFT: f32 = 0.2;
/// Each further result from one file counts this much less, so that other files get a turn.
const CROWDING: f32 = 0.25;

/// Matches whose scores are at most about 1.
pub(super) struct Scored {
    files: Vec<FileMatch>,
    /// Where each match lies: its file, and its position there.
    places: FxHashMap<NodeKey, (usize, usize)>,
}

impl Scored {
    pub(super) fn new(mut files: Vec<FileMatch>) -> Self {
        let mut places = FxHashMap::default();
        places.reserve(files.iter().map(|file| file.parts.len()).sum());
        for (at, file) in files.iter_mut().enumerate() {
            let is_aside = file.flags.intersects(NodeFlags::IN_TESTS | NodeFlags::GENERATED);
            let weight = if is_aside { ASIDE } else { 1.0 };
            file.whole *= weight;
            for (position, part) in file.parts.iter_mut().enumerate() {
                part.score *= weight * importance(part.kind);
                places.insert(part.key, (at, position));
            }
        }
        let whole = largest(files.iter().map(|file| file.whole));
        let part = largest(files.iter().flat_map(|file| &file.parts).map(|part| part.score));
        for file in &mut files {
            file.whole /= whole;
            file.parts.iter_mut().for_each(|one| one.score /= part);
        }
        Self { files, places }
    }

    pub(super) fn point_at(&mut self, node: &Node) {
        let own = NodeKey::of_file(&node.path);
        let Some(at) = self.files.iter().position(|file| file.key == own) else { return };
        let file = &mut self.files[at];
        let &mut (_, part) = self.places.entry(node.key()).or_insert_with(|| {
            file.parts.push(Match::new(node.key(), node.kind, 0.0));
            (at, file.parts.len() - 1)
        });
        file.parts[part].score += POINTED_AT;
        file.whole = file.whole.max(POINTED_AT);
    }

    pub(super) fn score_of(&self, key: NodeKey) -> f32 {
        self.places.get(&key).map_or(0.0, |&(file, part)| self.files[file].parts[part].score)
    }

    /// The nodes that expansion starts from.
    pub(super) fn seeds(&self, named: &[Node]) -> Vec<Candidate> {
        let named: Vec<NodeKey> = named.iter().take(expand::FRONTIER).map(Node::key).collect();
        let matched = self.files.iter().flat_map(|file| &file.parts);
        let mut seeds: Vec<Candidate> = (matched.filter(|part| !named.contains(&part.key)))
            .map(|part| (part.key, part.score))
            .chain(named.iter().map(|&key| (key, 1.0)))
            .map(|(key, score)| Candidate { key, score, via: None })
            .collect();
        keep_best(&mut seeds, expand::FRONTIER, |seed| (seed.score, seed.key));
        seeds
    }

    /// Raises the matches that were reached.
    pub(super) fn lift(&mut self, reached: &[Candidate]) {
        for node in reached {
            if let Some(&(file, part)) = self.places.get(&node.key) {
                self.files[file].parts[part].score += LIFT * node.score;
            }
        }
    }

    /// The matches that the request admits. The best of each file has the file's score.
    pub(super) fn candidates(
        mut self,
        graph: &dyn Graph,
        request: &Request,
    ) -> Result<Vec<Candidate>, StoreError> {
        for file in &mut self.files {
            keep_best(&mut file.parts, usize::MAX, |part| (part.score, part.key));
        }
        let parts = |file: &FileMatch| -> f32 {
            file.parts.iter().zip(BEST_PARTS).map(|(part, weight)| part.score * weight).sum()
        };
        let best_parts = largest(self.files.iter().map(parts));
        let longest = largest(self.files.iter().map(length));
        let mut files = Vec::with_capacity(self.files.len());
        for file in &self.files {
            if !request.filters_files()
                || graph.node(file.key)?.is_some_and(|node| request.admits_file_of(&node))
            {
                let size = (length(file) / longest).powf(SIZE_EXPONENT);
                files.push((file, size * (parts(file) / best_parts + file.whole) / 2.0));
            }
        }
        if request.depth > 0 {
            weigh_the_best(graph, &mut files)?;
        }
        let mut candidates = Vec::with_capacity(self.places.len());
        for (file, score) in files {
            let best = largest(file.parts.first().map(|part| part.score).into_iter());
            let admitted = file.parts.iter().filter(|part| request.admits_kind(part.kind));
            candidates.extend(admitted.enumerate().map(|(before, part)| Candidate {
                key: part.key,
                score: score * part.score / best / (1.0 + CROWDING * before as f32),
                via: None,
            }));
        }
        Ok(candidates)
    }
}

/// The best score stays what it was, and the files that are not weighed stay behind those that are.
fn weigh_the_best(graph: &dyn Graph, files: &mut [(&FileMatch, f32)]) -> Result<(), StoreError> {
    files.sort_unstable_by(|a, b| b.1.total_cmp(&a.1).then(a.0.key.cmp(&b.0.key)));
    let contender = |&(file, score): &(&FileMatch, f32)| ties::Contender {
        file: file.key,
        best: file.parts.first().map_or(file.key, |part| part.key),
        score,
    };
    let best: Vec<_> = files.iter().take(ties::WEIGHED).map(contender).collect();
    let weights = ties::weights(graph, &best)?;
    let least = weights.iter().copied().fold(f32::MAX, f32::min);
    let scale = largest(best.iter().map(|it| it.score))
        / largest(best.iter().zip(&weights).map(|(file, weight)| file.score * weight));
    for (at, (_, score)) in files.iter_mut().enumerate() {
        *score *= scale * weights.get(at).unwrap_or(&least);
    }
    Ok(())
}

fn importance(kind: NodeKind) -> f32 {
    match kind {
        NodeKind::Class => 1.1,
        // Their text is so short that any match in it looks strong.
        NodeKind::Field | NodeKind::Variable => 0.6,
        _ => 1.0,
    }
}

fn length(file: &FileMatch) -> f32 {
    file.words as f32 + 10.0
}

/// Never zero, so that it can be divided by.
fn largest(scores: impl Iterator<Item = f32>) -> f32 {
    scores.fold(f32::MIN_POSITIVE, f32::max)
}
