//! Where a site leads.

use smallvec::SmallVec;

use super::denote::Denoted;
use crate::engine::Meaning;
use crate::graph::{Confidence, EdgeKind, NodeKey, UnknownReason};

/// Where all sites of one kind and term lead.
#[derive(Default)]
pub(super) struct Outcome<'a> {
    pub(super) targets: SmallVec<[(EdgeKind, NodeKey, Confidence); 2]>,
    /// For a call: the name that could not be looked up, and why.
    pub(super) unknown: Option<(&'a str, UnknownReason)>,
    /// What the name itself means, if that was looked into.
    pub(super) meaning: Option<Meaning>,
    /// For a call: the callee may have the role `calls`, so each site's arguments matter too.
    pub(super) defers: bool,
    /// The site is written like one that sets its target, and does not.
    pub(super) only_reads: bool,
}

impl<'a> Outcome<'a> {
    /// The first edge to a target stands. A definition without a node gets none.
    pub(super) fn add(&mut self, kind: EdgeKind, target: Option<NodeKey>, confidence: Confidence) {
        if let Some(target) = target.filter(|&target| self.targets.iter().all(|t| t.1 != target)) {
            self.targets.push((kind, target, confidence));
        }
    }

    /// Of several readings of one name the surest counts: an imported class is found as a value
    /// and as a type, and an imported function only as a value.
    pub(super) fn add_all(&mut self, kind: EdgeKind, named: &Denoted<'a>) {
        self.meaning = self.meaning.into_iter().chain([named.meaning()]).min();
        named.defs.iter().for_each(|def| self.add(kind, def.node(), Confidence::Resolved));
        named.guesses.iter().for_each(|def| self.add(kind, def.node(), Confidence::Guess));
    }
}
