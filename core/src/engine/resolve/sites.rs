//! Turns the sites of the home file into uses, or into calls that are not known.

use rustc_hash::FxHashMap;

use super::Resolver;
use super::outcome::Outcome;
use crate::engine::nodes::nodes;
use crate::engine::reads::Reads;
use crate::engine::{FileEntry, FileGraph, Use};
use crate::facts::{DefId, DefKind, Position, Site, SiteKind, Space};
use crate::graph::{EdgeKind, NodeKey, UnknownCall, UnknownReason};

impl<'a> Resolver<'a> {
    pub(crate) fn file_graph(mut self, file: &FileEntry) -> FileGraph {
        let home = self.home.0;
        let nodes = nodes(file, &home.facts, self.project.details(home), &home.links);
        let mut graph = FileGraph { nodes, ..FileGraph::default() };
        // A term comes after its parts, so in this order `a.b` is in the memo before `a.b().c`
        // needs it, and a long chain needs no deep recursion.
        let mut sites: Vec<&Site> = self.sites().iter().collect();
        sites.sort_by_key(|site| site.term);
        let mut outcomes: FxHashMap<SiteKind, Outcome<'a>> = FxHashMap::default();
        for same_term in sites.chunk_by(|a, b| a.term == b.term) {
            outcomes.clear();
            for site in same_term {
                let outcome = outcomes.entry(site.kind).or_insert_with(|| self.outcome(site));
                let call = site.call.filter(|_| self.has_blocks());
                if let Some(chosen) = call.and_then(|call| self.chosen_by_arguments(call)) {
                    self.record(site, &chosen, file, &mut graph);
                    continue;
                }
                self.record(site, outcome, file, &mut graph);
                if let Some(call) = site.call.filter(|_| outcome.defers) {
                    self.memo.start_site();
                    let deferred = self.deferred_calls(call);
                    self.record(site, &deferred, file, &mut graph);
                }
            }
        }
        for quote in &home.facts.quotes {
            self.memo.start_site();
            let site = Site::new(SiteKind::Value, quote.term, quote.within, quote.position);
            let outcome = self.quote_outcome(quote);
            self.record(&site, &outcome, file, &mut graph);
        }
        graph.unknown.sort_unstable();
        self.mark_definitions(&mut graph.marks);
        self.flag_getters(&mut graph.nodes);
        self.relations(&mut graph.uses);
        let called_interfaces = self.dispatch(&mut graph);
        graph.outline = self.outline(file, called_interfaces);
        self.note_flow(&mut graph);
        self.note_routes(graph.nodes[0].flags, &mut graph.outline.routes);
        graph.outline.routes.requests = self.file_requests();
        graph.reads = Reads::new(self.reads);
        graph
    }

    /// The nearest definition, from `def` outward, that has a node and passes a test; else the file.
    /// A function that has a [holder](crate::facts::Def::holder) goes by that.
    pub(super) fn enclosing(&self, def: Option<DefId>, test: impl Fn(DefKind) -> bool) -> NodeKey {
        let defs = &self.home.facts.defs;
        std::iter::successors(def, |id| defs[id.index()].parent)
            .filter(|id| test(defs[id.index()].kind))
            .find_map(|id| self.home.names.keys[defs[id.index()].holder.unwrap_or(id).index()])
            .or(self.home.file)
            .unwrap_or(NodeKey::from_bits(0))
    }

    pub(super) fn record(
        &self,
        site: &Site,
        outcome: &Outcome<'a>,
        file: &FileEntry,
        graph: &mut FileGraph,
    ) {
        let position = site.position;
        let caller = || self.enclosing(site.within, DefKind::is_callable);
        let mut has_edge = false;
        for &(kind, target, confidence) in &outcome.targets {
            let user = self.enclosing(site.within, |_| true);
            // `params` and `returns` edges start at a function that has a node. A type in the
            // signature of a lambda is a plain reference from whatever holds the lambda.
            let in_own_signature =
                site.within.is_some_and(|def| self.home.names.keys[def.index()] == Some(caller()));
            let (source, kind) = match kind {
                EdgeKind::Calls => (caller(), kind),
                EdgeKind::Imports => (self.enclosing(None, |_| true), kind),
                EdgeKind::Params | EdgeKind::Returns if !in_own_signature => {
                    (user, EdgeKind::References)
                }
                _ => (user, kind),
            };
            if source != target || kind == EdgeKind::Calls {
                let read = Use::new(source, kind, target, confidence, position);
                graph.uses.push(Use { writes: site.writes && !outcome.only_reads, ..read });
                has_edge |= kind != EdgeKind::Imports;
            }
        }
        graph.marks.extend(outcome.meaning.and_then(|it| self.mark_of(site, it, has_edge)));
        if let Some((name, reason)) = outcome.unknown {
            let Position { line, column } = position;
            let call = UnknownCall::new(file.path.clone(), line, name.to_owned(), caller(), reason);
            graph.unknown.push(UnknownCall { column, ..call });
        }
    }

    pub(super) fn outcome(&mut self, site: &Site) -> Outcome<'a> {
        self.memo.start_site();
        let (kind, space) = match site.kind {
            SiteKind::Call => return self.call_outcome(site.term, false),
            SiteKind::Construct => return self.call_outcome(site.term, true),
            SiteKind::Import if self.has_blocks() => return self.path_import(site.term),
            SiteKind::Import => return self.import_outcome(site.term),
            SiteKind::Key => return self.key_outcome(site.term),
            SiteKind::Value => (EdgeKind::References, Space::Value),
            SiteKind::Type => (EdgeKind::References, Space::Type),
            SiteKind::Param => (EdgeKind::Params, Space::Type),
            SiteKind::Return => (EdgeKind::Returns, Space::Type),
        };
        let mut outcome = Outcome::default();
        let named = self.denoted(self.home, site.term, space);
        outcome.add_all(kind, &named);
        // In `import { Jar } from "./jar"; export { Jar }` the name may be only a type.
        if space == Space::Value && matches!(named.miss, Some((_, UnknownReason::Import))) {
            outcome.add_all(kind, &self.denoted(self.home, site.term, Space::Type));
        }
        outcome
    }
}
