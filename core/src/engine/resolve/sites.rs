//! Turns the sites of the home file into uses, or into calls that are not known.

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::denote::Denoted;
use super::ty::{Ty, TyId};
use super::{DefRef, Resolver};
use crate::engine::nodes::nodes;
use crate::engine::reads::Reads;
use crate::engine::{FileEntry, FileGraph, Use};
use crate::facts::{DefId, DefKind, Position, Site, SiteKind, Space, Term, TermId};
use crate::graph::{Confidence, EdgeKind, NodeKey, UnknownCall, UnknownReason};

/// Where all sites of one kind and term lead.
#[derive(Default)]
struct Outcome<'a> {
    targets: SmallVec<[(EdgeKind, NodeKey, Confidence); 2]>,
    unknown: Option<(&'a str, UnknownReason)>,
}

impl<'a> Outcome<'a> {
    fn add(&mut self, kind: EdgeKind, target: Option<NodeKey>, confidence: Confidence) {
        if let Some(target) = target.filter(|&target| self.targets.iter().all(|t| t.1 != target)) {
            self.targets.push((kind, target, confidence));
        }
    }

    fn add_all(&mut self, kind: EdgeKind, named: &Denoted<'a>) {
        named.defs.iter().for_each(|def| self.add(kind, def.node(), Confidence::Resolved));
        named.guesses.iter().for_each(|def| self.add(kind, def.node(), Confidence::Guess));
    }
}

impl<'a> Resolver<'a> {
    pub(crate) fn file_graph(mut self, file: &FileEntry) -> FileGraph {
        let home = self.home.0;
        let mut graph =
            FileGraph { nodes: nodes(file, &home.facts, &home.links), ..FileGraph::default() };
        // In the order of their terms, the links of a chain are met from the inside out.
        let mut sites: Vec<&Site> = home.facts.sites.iter().collect();
        sites.sort_by_key(|site| site.term);
        let mut outcomes: FxHashMap<SiteKind, Outcome<'a>> = FxHashMap::default();
        for same_term in sites.chunk_by(|a, b| a.term == b.term) {
            outcomes.clear();
            for site in same_term {
                let outcome = outcomes.entry(site.kind).or_insert_with(|| self.outcome(site));
                self.record(site, outcome, file, &mut graph);
            }
        }
        graph.unknown.sort_unstable();
        self.relations(&mut graph.uses);
        graph.outline = self.outline(file);
        graph.reads = Reads::new(self.reads);
        graph
    }

    /// The nearest definition, from `def` outward, that has a node and passes a test; else the file.
    pub(super) fn enclosing(&self, def: Option<DefId>, test: impl Fn(DefKind) -> bool) -> NodeKey {
        let defs = &self.home.facts.defs;
        std::iter::successors(def, |id| defs[id.index()].parent)
            .filter(|id| test(defs[id.index()].kind))
            .find_map(|id| self.home.names.keys[id.index()])
            .or(self.home.file)
            .unwrap_or(NodeKey::from_bits(0))
    }

    fn record(&self, site: &Site, outcome: &Outcome<'a>, file: &FileEntry, graph: &mut FileGraph) {
        let position = site.position;
        let caller = || self.enclosing(site.within, DefKind::is_callable);
        for &(kind, target, confidence) in &outcome.targets {
            let user = self.enclosing(site.within, |_| true);
            let signs =
                site.within.is_some_and(|def| self.home.names.keys[def.index()] == Some(caller()));
            let (source, kind) = match kind {
                EdgeKind::Calls => (caller(), kind),
                EdgeKind::Imports => (self.enclosing(None, |_| true), kind),
                EdgeKind::Params | EdgeKind::Returns if !signs => (user, EdgeKind::References),
                _ => (user, kind),
            };
            if source != target || kind == EdgeKind::Calls {
                graph.uses.push(Use { source, kind, target, confidence, position, embeds: false });
            }
        }
        if let Some((name, reason)) = outcome.unknown {
            let Position { line, column } = position;
            let call = UnknownCall::new(file.path.clone(), line, name.to_owned(), caller(), reason);
            graph.unknown.push((call, column));
        }
    }

    fn outcome(&mut self, site: &Site) -> Outcome<'a> {
        self.memo.start_site();
        let (kind, space) = match site.kind {
            SiteKind::Call => return self.call_outcome(site.term, false),
            SiteKind::Construct => return self.call_outcome(site.term, true),
            SiteKind::Import => return self.import_outcome(site.term),
            SiteKind::Value => (EdgeKind::References, Space::Value),
            SiteKind::Type => (EdgeKind::References, Space::Type),
            SiteKind::Param => (EdgeKind::Params, Space::Type),
            SiteKind::Return => (EdgeKind::Returns, Space::Type),
        };
        let mut outcome = Outcome::default();
        outcome.add_all(kind, &self.denoted(self.home, site.term, space));
        outcome
    }

    fn call_outcome(&mut self, term: TermId, construct: bool) -> Outcome<'a> {
        let named = self.denoted(self.home, term, Space::Value);
        let mut outcome = Outcome { unknown: named.miss, ..Outcome::default() };
        if named.passed && named.defs.is_empty() {
            return outcome;
        }
        let converts = self.dialect.policy.conversions && !construct;
        let is_data = |def: &DefRef<'a>| {
            matches!(def.get().kind, DefKind::Field | DefKind::Variable | DefKind::Object)
        };
        if converts && named.defs.iter().any(|def| !is_data(def) && !def.get().kind.is_callable()) {
            outcome.add_all(EdgeKind::References, &named);
            return outcome;
        }
        let value = self.value_of(self.home, term);
        // Binding a function does not call it.
        if let Term::Member { of, name } = *self.home.term(term)
            && self.dialect.binders.contains(&self.home.sym(name))
            && self.value_of(self.home, of) == value
        {
            return outcome;
        }
        // A variable or field stands in for a function that is not known, or that a factory makes
        // anew for each holder. A local copy does not.
        let mut stands_in = true;
        for one in self.callables(value, construct) {
            for def in self.code_behind(one).into_iter().filter(|def| def.node().is_some()) {
                outcome.add(EdgeKind::Calls, def.node(), Confidence::Resolved);
                stands_in &= is_made_anew(def, &named.defs);
            }
        }
        let direct = !matches!(self.home.term(term), Term::Binding(_));
        for def in &named.defs {
            let called = stands_in && is_data(def) && (direct || def.get().kind != DefKind::Field);
            let kind = if called { EdgeKind::Calls } else { EdgeKind::References };
            outcome.add(kind, def.node(), Confidence::Resolved);
        }
        named
            .guesses
            .iter()
            .for_each(|def| outcome.add(EdgeKind::Calls, def.node(), Confidence::Guess));
        outcome
    }

    /// The function or class that a callable is.
    fn code_behind(&mut self, callable: TyId) -> SmallVec<[DefRef<'a>; 1]> {
        match self.types.get(callable) {
            Ty::Function(def, _) | Ty::Class(def, _) => [def].into(),
            Ty::ClassOf(of) => {
                let bound = self.upper_bound(of);
                self.types.alternatives(bound).iter().filter_map(|&one| self.def_of(one)).collect()
            }
            Ty::Super(class, _) => {
                let constructor = self.constructor(callable).map(|(def, _)| def);
                let ancestors = self.ancestors(class);
                let mut bases = ancestors.iter().map(|base| self.def_of(base.ty));
                let base =
                    bases.find(|base| base.is_none_or(|b| b.get().kind != DefKind::Interface));
                constructor.or(base.flatten()).into_iter().collect()
            }
            _ => SmallVec::new(),
        }
    }

    fn import_outcome(&mut self, term: TermId) -> Outcome<'a> {
        let home = self.home;
        let mut outcome = Outcome::default();
        let mut module = term;
        if let Term::Member { of, .. } = *home.term(term) {
            let nests = !self.dialect.policy.submodules.is_empty();
            let member = if nests { self.value_of(home, term) } else { TyId::UNKNOWN };
            if !matches!(self.types.get(member), Ty::File(_) | Ty::Package(..)) {
                module = of;
                for space in [Space::Value, Space::Type] {
                    outcome.add_all(EdgeKind::References, &self.denoted(home, term, space));
                }
            } else if self.module_node(member).is_none() {
                module = of;
            }
        }
        let module = self.value_of(home, module);
        for one in self.types.alternatives(module) {
            let files = match self.types.get(one) {
                Ty::Scope(_) if matches!(home.term(term), Term::Member { .. }) => {
                    let defs = self.denoted(home, term, Space::Type).defs;
                    defs.iter().map(|def| def.unit.file).collect()
                }
                _ => vec![self.module_node(one)],
            };
            files
                .into_iter()
                .for_each(|file| outcome.add(EdgeKind::Imports, file, Confidence::Resolved));
        }
        outcome
    }

    fn module_node(&mut self, module: TyId) -> Option<NodeKey> {
        match self.types.get(module) {
            Ty::File(unit) | Ty::Package(Some(unit), _) => unit.file,
            Ty::Scope(scope) => {
                let package = self.witness(scope)?.0.facts.place.package.as_ref()?;
                Some(NodeKey::of_package(&package.path))
            }
            _ => None,
        }
    }
}

/// Whether a definition lies in a function that none of its holders lies in.
fn is_made_anew<'a>(def: DefRef<'a>, holders: &[DefRef<'a>]) -> bool {
    let defs = &def.unit.0.facts.defs;
    let Some(maker) = def.get().parent.filter(|id| defs[id.index()].kind.is_callable()) else {
        return false;
    };
    let is_inside = |holder: &DefRef<'a>| {
        let mut outward = std::iter::successors(holder.get().parent, |id| defs[id.index()].parent);
        holder.unit == def.unit && outward.any(|id| id == maker)
    };
    !holders.iter().any(is_inside)
}
