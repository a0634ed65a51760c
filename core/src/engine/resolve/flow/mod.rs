//! The resolver's part in argument flow: `def sign(pen): pen.dip()` calls `Quill.dip` if a caller
//! passes a `Quill`.
//!
//! A file is first resolved without any flow, and all its other edges come from that. It notes what
//! its calls pass ([`passes`]), and which sites and calls stayed open. Only those are looked at
//! again, by a second resolver that has the join's table. So flow only ever adds edges.

mod passes;
mod values;

use bumpalo::Bump;
use rustc_hash::{FxHashMap, FxHashSet};

use super::memo::Basis;
use super::ty::{TyId, Tys};
use super::{DefRef, Resolver};
use crate::engine::outline::flow::{FlowTable, OpenSites, ParamKey};
use crate::engine::{FileEntry, FileGraph, Project, Reads};
use crate::facts::{Position, Site, SiteKind, Space, Term};
use crate::graph::{Confidence, EdgeKind, NodeKey};

/// `def retry(action): action()` calls what it is given only if that is one of a few functions.
/// With more it is plumbing, such as a decorator, and the edges would tie all its users together.
/// The same goes for a call that has a target already: many more are those of unrelated callers.
const MAX_CALLBACKS: usize = 4;

/// What one resolver knows about the values of parameters.
#[derive(Default)]
pub(super) struct FlowState<'a> {
    /// `None` in the first resolution of a file.
    table: Option<&'a FlowTable>,
    /// Each parameter that was asked about, with the answer.
    asked: FxHashMap<(DefRef<'a>, u32), TyId>,
}

impl Project<'_> {
    /// Adds a file's `flow` edges to the graph that [`Project::resolve`] gave for it.
    pub fn add_flow(&self, file: usize, graph: &mut FileGraph, table: &FlowTable) {
        let OpenSites { sites, mut asked } = std::mem::take(&mut graph.open);
        if sites.is_empty() {
            return;
        }
        let mut reads = FxHashSet::default();
        if let Some(unit) = table.knows_any(&asked).then(|| self.unit(file)).flatten() {
            let arena = Bump::new();
            let mut resolver = Resolver::new(self, unit, &arena);
            resolver.memo.limit_to_flow(sites.len());
            resolver.flow.table = Some(table);
            resolver.flow_uses(&sites, self.entry(file), graph);
            asked.extend(resolver.asked_params());
            reads = resolver.reads;
        }
        let params = asked.into_iter().map(ParamKey::read_key);
        graph.reads = Reads::new(graph.reads.keys().chain(reads).chain(params));
    }
}

impl<'a> Resolver<'a> {
    /// What callers pass to a parameter that has no type. Unknown without a table.
    pub(super) fn passed_to(&mut self, function: DefRef<'a>, index: u32) -> TyId {
        if !self.dialect.policy.argument_flow || function.unit.is_prelude() {
            return TyId::UNKNOWN;
        }
        self.memo.rely_on(Basis::ARGUMENTS);
        if let Some(&known) = self.flow.asked.get(&(function, index)) {
            return known;
        }
        let mut held = Tys::new();
        if let Some(table) = self.flow.table {
            let values = table.held_by(ParamKey::new(function.key(), index));
            held.extend(values.map(|value| self.type_from(value)));
        }
        let held = if held.is_empty() { TyId::UNKNOWN } else { self.types.union(&held) };
        self.flow.asked.insert((function, index), held);
        held
    }

    /// Makes a parameter without a type hold a value. Nothing may have been evaluated yet.
    pub(super) fn assume(&mut self, function: DefRef<'a>, index: u32, held: TyId) {
        self.flow.asked.insert((function, index), held);
    }

    /// Whether parameters hold what their callers pass.
    pub(super) fn follows_arguments(&self) -> bool {
        self.flow.table.is_some()
    }

    /// Ends the first resolution of a file: notes what it passes, and what is open.
    pub(super) fn note_flow(&mut self, graph: &mut FileGraph) {
        if !self.dialect.policy.argument_flow {
            return;
        }
        let mut sites = Vec::new();
        for (site, index) in self.sites().iter().zip(0..) {
            self.memo.start_site();
            sites.extend(self.is_open(site).then_some(index));
        }
        if !self.flow.asked.is_empty() {
            graph.open = OpenSites { sites, asked: self.asked_params() };
        }
        graph.outline.flow = self.file_flow();
    }

    /// Whether the values of parameters could give a site more edges.
    fn is_open(&mut self, site: &Site) -> bool {
        let subject = match (site.kind, self.home.term(site.term)) {
            (SiteKind::Call | SiteKind::Construct, _) => site.term,
            (SiteKind::Value, &Term::Member { of, .. })
            | (SiteKind::Key, &Term::Index { of, .. }) => of,
            _ => return false,
        };
        let (is_vague, basis) = self.with_basis(|this| {
            let value = this.value_of(this.home, subject);
            this.is_vague(value)
        });
        // A call of a parameter has no edges yet, whatever that holds.
        let is_parameter = |this: &mut Self| {
            subject == site.term && this.denoted(this.home, subject, Space::Value).through_parameter
        };
        is_vague && (basis.contains(Basis::ARGUMENTS) || is_parameter(self))
    }

    /// Whether a value may be something that is not known, or whatever a caller passes.
    fn is_vague(&mut self, value: TyId) -> bool {
        let mut is_vague = false;
        for one in self.types.alternatives(value) {
            is_vague |= self.upper_bound(one) == TyId::UNKNOWN;
        }
        is_vague
    }

    fn asked_params(&self) -> Vec<ParamKey> {
        let asked = self.flow.asked.keys();
        let mut keys: Vec<_> = asked.map(|&(def, index)| ParamKey::new(def.key(), index)).collect();
        keys.sort_unstable();
        keys
    }

    /// Adds the edges that the open sites have now, and did not have before.
    fn flow_uses(&mut self, sites: &[u32], file: &FileEntry, graph: &mut FileGraph) {
        let known: FxHashSet<(Position, NodeKey)> =
            graph.uses.iter().map(|one| (one.position, one.target)).collect();
        let unknown: FxHashSet<(u32, u32)> =
            graph.unknown.iter().map(|call| (call.line, call.column)).collect();
        let mut sites: Vec<&Site> =
            sites.iter().map(|&index| &self.sites()[index as usize]).collect();
        sites.sort_by_key(|site| site.term);
        let mut found = FileGraph::default();
        for site in sites {
            let mut outcome = self.outcome(site);
            let at = site.position;
            let had_target = outcome.targets.iter().any(|&(_, target, confidence)| {
                confidence == Confidence::Resolved && known.contains(&(at, target))
            });
            outcome.targets.retain(|&mut (_, target, confidence)| {
                confidence == Confidence::Resolved && !known.contains(&(at, target))
            });
            // A call that was unknown names its callee. Any other calls a value.
            let is_by_name = unknown.contains(&(at.line, at.column));
            let calls = outcome.targets.iter().filter(|target| target.0 == EdgeKind::Calls);
            if is_by_name && !had_target || calls.count() <= MAX_CALLBACKS {
                outcome.targets.iter_mut().for_each(|target| target.2 = Confidence::Flow);
                self.record(site, &outcome, file, &mut found);
            }
        }
        graph.uses.extend(found.uses);
    }
}
