//! Remembers what each exact answer rests on.
//!
//! A unit expires for good when a file that it read changes, or a unit that it depends on expires.
//! An expired unit is emptied, and a batch without answers is forgotten.

use std::path::Path;

use ctxgraph_core::engine::Derived;
use ctxgraph_core::graph::{Confidence, Edge, EdgeKind, NodeKey};
use rustc_hash::{FxHashMap, FxHashSet};
use serde::{Deserialize, Serialize};

use super::Watch;
use crate::store::FileId;

#[derive(Debug, Default, Serialize, Deserialize)]
pub(crate) struct Ledger {
    batches: Vec<Batch>,
}

/// The answers of one origin.
#[derive(Debug, Default, Serialize, Deserialize)]
pub(crate) struct Batch {
    /// A hash of the origin.
    pub(super) id: u64,
    pub(super) units: Vec<Option<Unit>>,
    pub(super) implementations: Vec<Implementation>,
    pub(super) undecided: Vec<(NodeKey, NodeKey)>,
}

#[derive(Debug, Default, Serialize, Deserialize)]
pub(super) struct Unit {
    pub reads: Vec<FileId>,
    pub answered: Vec<FileId>,
    pub depends: Vec<usize>,
    /// Each judged type, with its own methods.
    pub types: Vec<(NodeKey, Vec<NodeKey>)>,
}

#[derive(Debug, Serialize, Deserialize)]
pub(super) struct Implementation {
    pub pair: (NodeKey, NodeKey),
    pub methods: Vec<(NodeKey, NodeKey)>,
    pub units: [usize; 2],
}

/// What a refresh found.
pub(crate) struct Changes<'a> {
    /// The files that were edited or removed.
    pub files: FxHashSet<FileId>,
    /// The paths of those that were edited or added.
    pub paths: FxHashSet<&'a str>,
    /// The files that are resolved again, because of something that the resolver had read.
    pub due: FxHashSet<FileId>,
}

impl Ledger {
    pub fn is_empty(&self) -> bool {
        self.batches.is_empty()
    }

    /// The files whose answers hold.
    pub fn answered(&self) -> FxHashSet<FileId> {
        self.batches.iter().flat_map(Batch::answered).collect()
    }

    pub fn expire(&mut self, changes: &Changes, watches: &mut Vec<Watch>, root: &Path) {
        for batch in &mut self.batches {
            let mut stale = Vec::new();
            for watch in watches.iter_mut().filter(|watch| watch.batch == batch.id) {
                if changes.paths.contains(&*watch.input.path) || !watch.holds(root) {
                    stale.push(watch.unit);
                }
            }
            for (index, unit) in batch.units.iter().enumerate() {
                let touched = |unit: &Unit| {
                    unit.reads.iter().any(|file| changes.files.contains(file))
                        || unit.answered.iter().any(|file| changes.due.contains(file))
                };
                stale.extend(unit.as_ref().is_some_and(touched).then_some(index));
            }
            batch.expire(stale);
        }
        self.tidy(watches);
    }

    /// Adds a batch. It takes the place of its origin's last one, and takes over its files.
    pub fn insert(&mut self, batch: Batch, own: Vec<Watch>, watches: &mut Vec<Watch>) {
        self.batches.retain(|old| old.id != batch.id);
        watches.retain(|watch| watch.batch != batch.id);
        let taken: FxHashSet<FileId> = batch.answered().collect();
        for unit in self.batches.iter_mut().flat_map(|old| &mut old.units).flatten() {
            unit.answered.retain(|file| !taken.contains(file));
        }
        self.batches.push(batch);
        watches.extend(own);
        self.tidy(watches);
    }

    /// Puts the compiler's `implements` and `overrides` in the place of the inferred ones.
    pub fn apply_to(&self, derived: &mut Derived) {
        if self.is_empty() {
            return;
        }
        for batch in &self.batches {
            batch.remove_refuted(&mut derived.edges);
            derived.edges.extend(batch.implementations.iter().flat_map(Implementation::edges));
        }
        // Of equal edges the surest sorts first.
        derived.edges.sort_unstable();
        derived.edges.dedup_by_key(|edge| (edge.source, edge.kind, edge.target));
    }

    fn tidy(&mut self, watches: &mut Vec<Watch>) {
        self.batches.retain(|batch| batch.answered().next().is_some());
        watches.retain(|watch| {
            self.batches.iter().any(|batch| batch.id == watch.batch && batch.is_live(watch.unit))
        });
    }
}

impl Batch {
    fn live(&self) -> impl Iterator<Item = &Unit> {
        self.units.iter().flatten()
    }

    pub(super) fn answered(&self) -> impl Iterator<Item = FileId> {
        self.live().flat_map(|unit| &unit.answered).copied()
    }

    fn is_live(&self, unit: usize) -> bool {
        self.units.get(unit).is_some_and(Option::is_some)
    }

    pub(super) fn expire(&mut self, mut stale: Vec<usize>) {
        if stale.is_empty() {
            return;
        }
        let mut dependents: FxHashMap<usize, Vec<usize>> = FxHashMap::default();
        for (index, unit) in self.units.iter().enumerate() {
            for &other in unit.iter().flat_map(|unit| &unit.depends) {
                dependents.entry(other).or_default().push(index);
            }
        }
        while let Some(index) = stale.pop() {
            self.units.get_mut(index).map(Option::take);
            stale.extend(dependents.remove(&index).unwrap_or_default());
        }
        let mut implementations = std::mem::take(&mut self.implementations);
        implementations.retain(|one| one.units.iter().all(|&unit| self.is_live(unit)));
        self.implementations = implementations;
    }

    fn remove_refuted(&self, edges: &mut Vec<Edge>) {
        let types = || self.live().flat_map(|unit| &unit.types);
        let judged: FxHashSet<NodeKey> = types().map(|(key, _)| *key).collect();
        let owners: FxHashMap<NodeKey, NodeKey> =
            types().flat_map(|(key, methods)| methods.iter().map(|&one| (one, *key))).collect();
        let pairs = self.implementations.iter().map(|one| &one.pair);
        let possible: FxHashSet<_> = pairs.chain(&self.undecided).collect();
        let mut refuted = FxHashSet::default();
        edges.retain(|edge| {
            let pair = (edge.source, edge.target);
            let is_refuted = edge.kind == EdgeKind::Implements
                && judged.contains(&pair.0)
                && judged.contains(&pair.1)
                && !possible.contains(&pair);
            refuted.extend(is_refuted.then_some(pair));
            !is_refuted
        });
        edges.retain(|edge| {
            let pair = owners.get(&edge.source).copied().zip(owners.get(&edge.target).copied());
            edge.kind != EdgeKind::Overrides || !pair.is_some_and(|pair| refuted.contains(&pair))
        });
    }
}

impl Implementation {
    fn edges(&self) -> impl Iterator<Item = Edge> {
        let edge = |kind, &(source, target): &_| Edge::new(source, kind, target, Confidence::Exact);
        let methods = self.methods.iter().map(move |pair| edge(EdgeKind::Overrides, pair));
        methods.chain([edge(EdgeKind::Implements, &self.pair)])
    }
}
