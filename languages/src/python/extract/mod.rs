//! Turns a Python file into facts.
//!
//! Statements are followed in the order in which they run, so each use of a name gets the values
//! that reach it. The body of a function waits until the scopes around it are complete. Chains are
//! followed in loops; all other nesting is counted, and refused beyond a limit.

mod aliases;
mod annotations;
mod assignments;
mod bound;
mod builtins;
mod calls;
mod classes;
mod collections;
mod comments;
mod control;
mod decorators;
mod describe;
mod expressions;
mod fixtures;
mod flow;
mod functions;
mod imports;
mod keys;
mod layout;
mod lazy;
mod names;
mod narrowing;
mod parameters;
mod patterns;
mod relations;
mod runtime;
mod scopes;
mod statements;
mod strings;
mod terms;

use std::collections::VecDeque;

use ctxgraph_core::LanguageError;
use ctxgraph_core::facts::{
    Def, DefId, DefKind, Facts, FactsBuilder, Name, SiteKind, Span, TermId,
};
use rustc_hash::FxHashMap;

use super::search_path::SearchPath;
use super::tree::{self, Node};
use crate::syntax::path::split;
use crate::syntax::values::HeldCalls;
use crate::syntax::{MAX_DEPTH, too_deep};
use fixtures::Fixtures;
use flow::Flow;
use functions::{Body, Outcome};
use imports::Interface;
use lazy::Lazy;
use scopes::Scopes;

/// Facts allow no longer name for a definition.
const MAX_NAME: usize = 4096;

pub(super) fn extract(path: &str, source: &str) -> Result<Facts, LanguageError> {
    let (tree, damage) = tree::parse(source)?;
    let mut extractor = Extractor::new(path, source);
    extractor.module(tree.root());
    let is_conftest = split(path).1 == "conftest.py";
    if is_conftest {
        extractor.inherit_fixtures(tree.root());
    }
    if let Some(refusal) = extractor.refusal {
        return Err(refusal);
    }
    extractor.layout(tree.root()).finish(&tree, &mut extractor.facts);
    let mut facts = extractor.facts;
    damage.iter().for_each(|region| facts.damage(region.line, region.end_line));
    if extractor.is_test {
        facts.mark_test();
    }
    if describe::is_generated(path, source) {
        facts.mark_generated();
    }
    let context = SearchPath::of(path, tree.root()).to_context();
    let context = (!context.is_empty()).then(|| facts.name(&context));
    let mut facts = facts.finish();
    facts.imports.iter_mut().for_each(|import| import.context = context);
    runtime::mark(&mut facts, is_conftest);
    Ok(facts)
}

struct Extractor<'t> {
    source: &'t str,
    is_stub: bool,
    is_test: bool,
    facts: FactsBuilder,
    scopes: Scopes<'t>,
    flow: Flow,
    interface: Interface<'t>,
    fixtures: Fixtures,
    lazy: Lazy<'t>,
    /// The relations that each class passes on to its subclasses.
    relations: FxHashMap<DefId, Vec<relations::Relation>>,
    /// The text of each of the module's variables that is given a string literal.
    constants: FxHashMap<DefId, Name>,
    /// Where a reference starts.
    within: Option<DefId>,
    /// Where a call starts. Decorators and defaults run in the function around the definition.
    caller: Option<DefId>,
    waiting: VecDeque<Body<'t>>,
    outcome: Outcome,
    /// Each class's field or method of each name.
    members: FxHashMap<(DefId, &'t str), DefId>,
    /// Each value that a field or a module's variable is given.
    given: Vec<(DefId, TermId)>,
    /// The links of the chains that are being followed.
    spine: Vec<Node<'t>>,
    /// The site of the callee that was just read, which waits for its arguments.
    callee_site: Option<usize>,
    held: HeldCalls,
    depth: u32,
    refusal: Option<LanguageError>,
}

impl<'t> Extractor<'t> {
    fn new(path: &str, source: &'t str) -> Self {
        Self {
            source,
            is_stub: path.to_ascii_lowercase().ends_with(".pyi"),
            is_test: describe::is_test(path),
            facts: FactsBuilder::new(),
            scopes: Scopes::new(),
            flow: Flow::default(),
            interface: Interface::default(),
            fixtures: Fixtures::default(),
            lazy: Lazy::default(),
            relations: FxHashMap::default(),
            constants: FxHashMap::default(),
            within: None,
            caller: None,
            waiting: VecDeque::new(),
            outcome: Outcome::default(),
            members: FxHashMap::default(),
            given: Vec::new(),
            spine: Vec::new(),
            callee_site: None,
            held: HeldCalls::default(),
            depth: 0,
            refusal: None,
        }
    }

    fn module(&mut self, root: Node<'t>) {
        self.facts.set_summary(describe::docstring(root.first()));
        self.survey(root);
        self.declare_bound(root);
        self.block(root);
        self.export_module();
        self.export_lazy_tables(root);
        while let Some(body) = self.waiting.pop_front() {
            self.flow.restart();
            self.body(body);
        }
        self.bind_variables();
        self.given.sort_unstable();
        for writes in self.given.chunk_by(|a, b| a.0 == b.0) {
            let value = self.facts.union(writes.iter().map(|&(_, value)| value));
            // What only ever holds `None` here is filled in somewhere else.
            self.facts.def_mut(writes[0].0).value = Some(value).filter(|&v| v != TermId::NOTHING);
        }
    }

    /// Runs `walk` one level deeper, unless that is too deep.
    fn nested<T>(&mut self, walk: impl FnOnce(&mut Self) -> T) -> Option<T> {
        if self.depth >= MAX_DEPTH {
            self.refusal.get_or_insert_with(too_deep);
        }
        if self.refusal.is_some() {
            return None;
        }
        self.depth += 1;
        let result = walk(self);
        self.depth -= 1;
        Some(result)
    }

    /// Runs `walk` with its references starting at `def`, if there is one.
    fn inside<T>(&mut self, def: Option<DefId>, walk: impl FnOnce(&mut Self) -> T) -> T {
        let outer = self.within;
        self.within = def.or(outer);
        let result = walk(self);
        self.within = outer;
        result
    }

    fn text(&self, node: Node<'_>) -> &'t str {
        self.source.get(node.range()).unwrap_or_default()
    }

    /// A definition that is named at `name` and written as `whole`.
    fn new_def(&mut self, kind: DefKind, name: Node<'_>, whole: Node<'_>) -> Def {
        let at = name.position();
        let start_line = whole.position().line.min(at.line);
        let span = Span { name: at, start_line, end_line: whole.last_line().max(at.line) };
        let text = self.text(name);
        let name = if text.len() > MAX_NAME { Name::NONE } else { self.facts.name(text) };
        Def::new(name, kind, self.scopes.current().def, span)
    }

    fn site(&mut self, kind: SiteKind, term: TermId, at: Node<'_>) {
        let within = if kind == SiteKind::Call { self.caller } else { self.within };
        if kind == SiteKind::Call {
            self.callee_site = Some(self.facts.facts().sites.len());
        }
        self.facts.site(kind, term, within, at.name_position());
    }
}
