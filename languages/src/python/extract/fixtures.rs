//! Ties the parameters of pytest's tests and fixtures to the fixtures that they ask for.
//!
//! A fixture is exported under a name that no import can spell, so that a parameter never refers
//! to anything else. It is sought in the class, the file, and each `conftest.py` above.

use ctxgraph_core::facts::{DefId, Export, SiteKind, Term, Wildcard};
use rustc_hash::FxHashMap;

use super::Extractor;
use crate::python::CONFTEST;
use crate::python::tree::Node;

/// The file's fixtures, by the class that they are in and their name.
pub(super) type Fixtures<'t> = FxHashMap<(Option<DefId>, &'t str), DefId>;

impl<'t> Extractor<'t> {
    pub(super) fn offer_fixture(&mut self, name: &'t str, def: DefId) {
        let class = self.facts.def(def).parent;
        self.fixtures.insert((class, name), def);
        if class.is_none() {
            let (name, term) = (self.facts.name(&exported(name)), self.facts.term(Term::Def(def)));
            self.facts.export(Export::new(name, term));
        }
    }

    /// Makes a `conftest.py` offer the fixtures of those above it too.
    pub(super) fn inherit_fixtures(&mut self) {
        let above = self.facts.module(CONFTEST);
        self.facts.wildcard(Wildcard::new(above, false, true));
    }

    pub(super) fn request_fixture(&mut self, function: DefId, parameter: Node<'t>) {
        let name = self.text(parameter);
        let scopes = [self.facts.def(function).parent, None];
        let mut own = scopes.iter().filter_map(|&class| self.fixtures.get(&(class, name)));
        // A fixture that asks for its own name wraps the one further out.
        let term = match own.find(|&&fixture| fixture != function) {
            Some(&fixture) => self.facts.term(Term::Def(fixture)),
            None => {
                let conftest = self.facts.module(CONFTEST);
                self.facts.member(conftest, &exported(name))
            }
        };
        self.site(SiteKind::Value, term, parameter);
    }
}

fn exported(name: &str) -> String {
    format!("fixture {name}")
}
