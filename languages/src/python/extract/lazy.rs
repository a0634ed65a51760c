//! The names that a module loads on demand, through its own `__getattr__`. They become exports.
//!
//! ```python
//! _LAZY = {"Globe": "atlas.globe"}      # or {"globe": ["Globe"]}, {"Old": ("atlas.globe", "Globe")}
//!
//! def __getattr__(name):
//!     if name == "Chart":
//!         from .chart import Chart
//!         return Chart
//!     return getattr(import_module(_LAZY[name]), name)
//! ```
//!
//! How a table is used is not followed. Each entry is read in every way that such tables are
//! written, and a reading counts only if that module has that name.

use ctxgraph_core::facts::{Call, Export, Space, Term, TermId};
use rustc_hash::{FxHashMap, FxHashSet};

use super::Extractor;
use super::names::is_dotted;
use crate::python::tree::{Kind, Node};

const LOADER: &str = "__getattr__";

#[derive(Default)]
pub(super) struct Lazy<'t> {
    /// What the module's own statements assign to each plain name, if it has a loader.
    assigned: FxHashMap<&'t str, Node<'t>>,
    exported: FxHashSet<&'t str>,
    /// The loader's `return` statements look at so many tests and names in all.
    work: usize,
}

/// Beyond this, the loader's further branches are not read.
const MAX_WORK: usize = 100_000;

impl<'t> Extractor<'t> {
    /// Exports the entries of the module's tables, once its statements have run.
    pub(super) fn export_lazy_tables(&mut self, root: Node<'t>) {
        if self.scopes.global_value(LOADER).is_none() {
            return;
        }
        let mut tables = Vec::new();
        root.visit(|node| match node.kind() {
            Kind::Function => node.first().is_some_and(|name| name.text() == LOADER),
            Kind::Class => false,
            Kind::Assignment => {
                let sides = node.first().zip(node.last());
                self.lazy.assigned.extend(sides.map(|(name, value)| (name.text(), value)));
                true
            }
            Kind::Dictionary => {
                tables.push(node);
                false
            }
            _ => true,
        });
        for (key, value) in tables.into_iter().flat_map(Node::children).filter_map(Node::pair) {
            if let Some(key) = key.literal().filter(|key| is_dotted(key)) {
                self.table_entry(key, value.bare());
            }
        }
    }

    fn table_entry(&mut self, key: &'t str, value: Node<'t>) {
        let mut strings = strings_in(value);
        strings.retain(|text| is_dotted(text));
        let readings = match *strings {
            [place] => {
                let whole = place.contains(['.', ':']).then(|| self.whole_path(place));
                self.member_of_module(place, key).into_iter().chain(whole).collect()
            }
            [module, name] if value.is(Kind::Tuple) => self.member_of_module(module, name),
            _ => Vec::new(),
        };
        self.export_lazily(key, readings);
        if value.literal().is_none() {
            for name in strings {
                let readings = self.member_of_module(key, name);
                self.export_lazily(name, readings);
            }
        }
    }

    /// A table may name its modules from the root, or from its own package.
    fn member_of_module(&mut self, module: &str, name: &str) -> Vec<TermId> {
        let mut modules = vec![self.own_module(module)];
        modules.extend((!module.starts_with('.')).then(|| self.own_module(&format!(".{module}"))));
        modules.into_iter().map(|module| self.facts.member(module, name)).collect()
    }

    fn whole_path(&mut self, path: &str) -> TermId {
        match path.rsplit_once(['.', ':']).filter(|_| path.starts_with('.')) {
            Some((module, name)) => {
                let module = self.own_module(if module.is_empty() { "." } else { module });
                self.facts.member(module, name)
            }
            None => self.dotted_path(path),
        }
    }

    /// Whether the body that is being followed is that of the module's loader.
    pub(super) fn in_loader(&self) -> bool {
        let function = self.caller.map(|def| self.facts.def(def));
        function.is_some_and(|def| def.parent.is_none() && self.facts.text(def.name) == LOADER)
    }

    /// Exports what the loader returns here, under each name that leads here.
    pub(super) fn export_returned(&mut self, statement: Node<'t>, value: TermId) {
        let is_getattr = |call: &&Call| self.standard_name(call.callee) == "getattr";
        let holder = self.call_in(value).filter(is_getattr).and_then(|call| call.args.first());
        let holder = holder.map(|holder| holder.value);
        let is_variable = statement.first().is_some_and(|returned| {
            ["globals()[", "locals()["].iter().any(|start| returned.text().starts_with(start))
        });
        for name in self.names_leading_to(statement) {
            let term = match holder {
                Some(holder) => self.facts.member(holder, name),
                None if is_variable => self.lookup(name, Space::Value).value,
                None => value,
            };
            self.export_lazily(name, vec![term]);
        }
    }

    /// The names in the nearest test around a statement, `if name in ("A", "B"):` or `case "A":`.
    /// Without one, those of a guard before it: `if name != "A": raise AttributeError`.
    fn names_leading_to(&mut self, statement: Node<'t>) -> Vec<&'t str> {
        let mut inner = statement;
        while !inner.is(Kind::Function) && self.lazy.work < MAX_WORK {
            let outer = inner.parent();
            let is_branch = matches!(outer.kind(), Kind::If | Kind::Elif | Kind::Case);
            let names = match outer.first() {
                Some(test) if is_branch && inner.is(Kind::Block) => self.tested(test, true),
                _ if outer.is(Kind::Function) => {
                    let guards = inner.children().filter(|statement| statement.is(Kind::If));
                    let tests = guards.filter_map(Node::first);
                    tests.flat_map(|test| self.tested(test, false)).collect()
                }
                _ => Vec::new(),
            };
            self.lazy.work += 1 + names.len();
            if !names.is_empty() {
                return names;
            }
            inner = outer;
        }
        Vec::new()
    }

    /// The strings that a test compares with, if it `holds` for them, or else fails for them.
    fn tested(&mut self, test: Node<'t>, holds: bool) -> Vec<&'t str> {
        let mut names = Vec::new();
        test.visit(|node| {
            self.lazy.work += 1;
            match node.pair().filter(|_| node.is(Kind::Comparison)) {
                Some((left, right)) => {
                    let operator = &self.source[left.end()..right.start()];
                    if holds != (operator.contains("!=") || operator.contains("not")) {
                        let listed = self.lazy.assigned.get(right.text()).copied();
                        names.extend(
                            [left, listed.unwrap_or(right)].into_iter().flat_map(strings_in),
                        );
                    }
                }
                None if node.is(Kind::CasePattern) => names.extend(strings_in(node)),
                None => return matches!(node.kind(), Kind::Boolean | Kind::Parenthesized),
            }
            false
        });
        names
    }

    /// A name that the module binds itself never reaches the loader.
    fn export_lazily(&mut self, name: &'t str, readings: Vec<TermId>) {
        let is_free = !name.contains(['.', ':']) && self.scopes.global_value(name).is_none();
        if is_free && !readings.is_empty() && self.lazy.exported.insert(name) {
            let term = self.facts.term(Term::First(readings.into()));
            let mut export = Export::new(self.facts.name(name), term);
            export.wildcard = self.interface.lists(name);
            self.facts.export(export);
        }
    }
}

/// A string, or those of a tuple, a list, a set or a pattern.
pub(super) fn strings_in(node: Node<'_>) -> Vec<&str> {
    let mut strings = Vec::new();
    node.visit(|part| {
        strings.extend(part.literal());
        !matches!(part.kind(), Kind::Call | Kind::Dictionary | Kind::String)
    });
    strings
}
