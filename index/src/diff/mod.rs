//! The answer to `impact --diff`: what differs between a commit and the working tree, what that
//! broke, and what it may break.
//!
//! git only supplies the old texts. They are laid over the snapshot, and the two graphs are compared.

mod broken;
mod changes;
mod compare;
mod conformance;
mod files;
mod gaps;
mod git;
mod review;
mod sites;

use std::collections::BTreeSet;

use ctxgraph_core::answer::{Impact, Question};
use ctxgraph_core::graph::{Edge, EdgeKind, Graph, Node};
use ctxgraph_core::query::{self, Link, Route};
use rustc_hash::FxHashSet;

use crate::{Result, Snapshot};
use broken::{Finder, Found};
use changes::Changes;
use conformance::Breach;
use files::Differences;
use gaps::Obstacle;
pub use review::{Change, ChangeStatus, LostConformance, NotAnalysed, Review, UnmetMember};

impl Snapshot {
    /// What the changes since a git revision broke and may break. Staged and untracked files count.
    ///
    /// Without a revision it compares with HEAD, and `main...` means the commit at which the current
    /// branch left `main`. The question's target is not used.
    pub fn impact_of_diff(
        &self,
        revision: Option<&str>,
        question: &Question,
    ) -> Result<Impact<Review>> {
        let mut differences = Differences::since(self, revision)?;
        let past = self.with_overlay(&differences.undo(|_| true))?;
        let mut obstacles = std::mem::take(&mut differences.obstacles);
        let mut changes = Changes::default();
        for (path, file) in &differences.files {
            let obstacle = Obstacle::of(self, &past, path, file)?;
            if obstacle.as_ref().is_none_or(Obstacle::allows_comparison) {
                changes.add_file(self, &past, path)?;
            }
            obstacles.extend(obstacle.map(|obstacle| (path.clone(), obstacle)));
        }

        let (former_files, former_edges) = past.overlaid_edges()?;
        let is_manifest = |path: &str| matches!(obstacles.get(path), Some(Obstacle::Manifest));
        let Found { broken, rebound } =
            self.left_behind(&past, &differences, &changes, former_files, is_manifest)?;
        let touched: Vec<&Node> =
            changes.concerned.iter().chain(changes.losses.nodes.values().map(|it| &**it)).collect();
        let breaches = conformance::breaches(self, &past, &touched, &former_edges)?;

        let mut seeds = changes.concerned.clone();
        let mut known: FxHashSet<_> = seeds.iter().map(Node::key).collect();
        let types = breaches.iter().map(|breach| &*breach.link.source);
        seeds.extend(types.filter(|node| known.insert(node.key())).cloned());
        let through = self.calls_through(&changes, &breaches, &former_edges)?;
        // The walk finds the users of a seed by itself.
        let others =
            rebound.into_iter().chain(through).filter(|link| !known.contains(&link.target.key()));
        let uses = broken.iter().cloned().chain(others).collect();
        let found = query::impact(self, &seeds, uses)?;

        // Deleted definitions count too: an unresolved call of their name may have meant them.
        seeds.extend(changes.losses.nodes.values().map(|node| Node::clone(node)));
        let gaps = review::Gaps { obstacles, absent: differences.absent };
        let review = Review::new(self, revision, changes.listed, &broken, breaches, gaps, question);
        Ok(Impact::new(self, review, &seeds, found, &broken, question)?)
    }

    /// `former_files` are the files whose edges in `past` are not those of today.
    fn left_behind(
        &self,
        past: &Snapshot,
        differences: &Differences,
        changes: &Changes,
        former_files: Vec<String>,
        is_manifest: impl Fn(&str) -> bool,
    ) -> Result<Found> {
        let mut finder = Finder::new(self, &changes.losses);
        for path in former_files.iter().filter(|path| !differences.files.contains_key(*path)) {
            finder.in_same_text(past, path)?;
        }
        for path in &changes.losers {
            finder.in_other_text(past, path)?;
        }
        // The other edited files keep their new text, in a graph where only the losses are undone.
        let is_undone = |path: &str| changes.losers.contains(path) || is_manifest(path);
        let (undone, edited): (Vec<_>, Vec<_>) =
            differences.files.keys().partition(|path| is_undone(path));
        if !undone.is_empty() && edited.iter().any(|path| self.catalog().record(path).is_some()) {
            let revived = self.with_overlay(&differences.undo(is_undone))?;
            for path in edited {
                finder.in_same_text(&revived, path)?;
            }
        }
        finder.finish()
    }

    /// The calls of each interface's or base's method that has lost one of its implementations.
    fn calls_through(
        &self,
        changes: &Changes,
        breaches: &[Breach],
        former: &[Edge],
    ) -> Result<Vec<Link>> {
        let is_gone = |edge: &&Edge| {
            edge.kind == EdgeKind::Overrides && changes.losses.nodes.contains_key(&edge.source)
        };
        let mut methods: BTreeSet<_> =
            former.iter().filter(is_gone).map(|edge| edge.target).collect();
        methods.extend(
            breaches.iter().flat_map(|breach| &breach.members).map(|(needed, _)| needed.key()),
        );
        let mut calls = Vec::new();
        for key in methods {
            let Some(method) = self.node(key)? else { continue };
            calls.extend(query::callers(self, &method, 1)?.calls);
        }
        calls.iter_mut().for_each(|call| call.route = Route::Through);
        Ok(calls)
    }
}
