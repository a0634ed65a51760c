//! What a simple name stands for. Java keeps variables, methods and types apart.
//!
//! A class with bases may inherit any name, so a lookup gives every place where the name may be,
//! nearest first, and the resolver takes the first that has it.

use ctxgraph_core::facts::{DefId, Term, TermId};
use rustc_hash::FxHashMap;
use tree_sitter::Node;

use super::file::File;
use crate::syntax;

/// A block, or the body of a class.
#[derive(Default)]
pub(crate) struct Scope<'a> {
    pub(crate) types: FxHashMap<&'a str, TermId>,
    pub(crate) variables: FxHashMap<&'a str, TermId>,
    pub(crate) class: Option<DefId>,
    pub(crate) inherits: bool,
}

impl<'a> File<'a> {
    pub(crate) fn in_block<T>(&mut self, read: impl FnOnce(&mut Self) -> T) -> T {
        self.scopes.push(Scope::default());
        let value = read(self);
        self.scopes.pop();
        value
    }

    pub(crate) fn bind_type(&mut self, name: &'a str, term: TermId) {
        self.scopes.last_mut().map(|scope| scope.types.insert(name, term));
    }

    pub(crate) fn bind_local(&mut self, name: Node<'_>, value: TermId) {
        let text = self.text(name);
        self.facts.local(syntax::position(name));
        self.scopes.last_mut().map(|scope| scope.variables.insert(text, value));
    }

    /// The innermost class around the code that is being read.
    pub(crate) fn class(&self) -> Option<DefId> {
        self.scopes.iter().rev().find_map(|scope| scope.class)
    }

    /// The nearest variable of this name that the file declares, and whether it is a local.
    pub(crate) fn declared_variable(&self, name: &str) -> Option<(TermId, bool)> {
        let mut scopes = self.scopes.iter().rev();
        scopes.find_map(|scope| Some((*scope.variables.get(name)?, scope.class.is_none())))
    }

    pub(crate) fn type_named(&mut self, name: &str) -> TermId {
        self.find(name, |scope| scope.types.get(name).copied())
    }

    /// A variable, or else a type whose static members are meant.
    pub(crate) fn value_named(&mut self, name: &str) -> TermId {
        self.find(name, |scope| scope.variables.get(name).or(scope.types.get(name)).copied())
    }

    pub(crate) fn method_named(&mut self, name: &str, arguments: TermId) -> TermId {
        let (key, mut places) = (self.facts.name(name), Vec::new());
        for at in (0..self.scopes.len()).rev() {
            let Some(class) = self.scopes[at].class else { continue };
            let this = self.this(class);
            places.push(self.overload(this, name, arguments));
            if self.methods.of(class, key).next().is_some() {
                return self.first(places);
            }
        }
        let named = self.imports.statics.get(name).into_iter().flatten();
        let classes = named.chain(&self.imports.open_classes).copied().collect();
        if let Some(classes) = self.all_at_once(classes) {
            places.push(self.overload(classes, name, arguments));
        }
        self.first(places)
    }

    pub(crate) fn this(&mut self, class: DefId) -> TermId {
        let owner = self.facts.term(Term::Def(class));
        self.facts.term(Term::This { owner, is_static: false })
    }

    /// A field or a nested type.
    pub(crate) fn select(&mut self, of: TermId, name: &str) -> TermId {
        let name = self.facts.name(name);
        self.facts.term(Term::Select { of, name, arguments: None })
    }

    /// A method, or without a name a constructor.
    pub(crate) fn overload(&mut self, of: TermId, name: &str, arguments: TermId) -> TermId {
        let name = self.facts.name(name);
        self.facts.term(Term::Overload { of, name, arguments })
    }

    pub(crate) fn first(&mut self, terms: Vec<TermId>) -> TermId {
        match *terms {
            [] => TermId::UNKNOWN,
            [only] => only,
            _ => self.facts.term(Term::First(terms.into())),
        }
    }

    pub(crate) fn all_at_once(&mut self, terms: Vec<TermId>) -> Option<TermId> {
        match *terms {
            [] => None,
            [only] => Some(only),
            _ => Some(self.facts.term(Term::Intersection(terms.into()))),
        }
    }

    fn find(&mut self, name: &str, declared: impl Fn(&Scope<'a>) -> Option<TermId>) -> TermId {
        let mut places = Vec::new();
        for at in (0..self.scopes.len()).rev() {
            let scope = &self.scopes[at];
            if let Some(term) = declared(scope) {
                places.push(term);
                return self.first(places);
            }
            if let Some(class) = scope.class.filter(|_| scope.inherits) {
                let this = self.this(class);
                places.push(self.select(this, name));
            }
        }
        if let Some(&class) = self.imports.types.get(name) {
            places.push(class);
            return self.first(places);
        }
        let named = self.imports.statics.get(name).cloned();
        if named.is_none() {
            places.push(self.facts.free(name));
        }
        let classes = named.unwrap_or_else(|| self.imports.open_classes.clone());
        if let Some(classes) = self.all_at_once(classes) {
            places.push(self.select(classes, name));
        }
        self.first(places)
    }
}
