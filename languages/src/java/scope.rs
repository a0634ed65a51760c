//! What a simple name stands for. Java keeps variables, methods and types apart.
//!
//! A class with bases may inherit any name, so a lookup gives every place where the name may be,
//! nearest first, and the resolver takes the first that has it.

use std::collections::{HashMap, HashSet};

use ctxgraph_core::facts::{DefId, Term, TermId};

use super::file::File;

/// A block, or the body of a class.
#[derive(Default)]
pub(crate) struct Scope<'a> {
    pub(crate) types: HashMap<&'a str, TermId>,
    pub(crate) variables: HashMap<&'a str, TermId>,
    pub(crate) methods: HashSet<&'a str>,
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

    pub(crate) fn bind_variable(&mut self, name: &'a str, value: TermId) {
        self.scopes.last_mut().map(|scope| scope.variables.insert(name, value));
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

    pub(crate) fn method_named(&mut self, name: &str, arguments: u32) -> TermId {
        let mut holders = Vec::new();
        let mut declared = false;
        for at in (0..self.scopes.len()).rev() {
            let Some(class) = self.scopes[at].class else { continue };
            holders.push(self.this(class));
            declared = self.scopes[at].methods.contains(name);
            if declared {
                break;
            }
        }
        let imported = self.imports.statics.get(name).unwrap_or(&self.imports.open_classes).clone();
        let mut select = |of| self.select(of, name, Some(arguments));
        let mut places: Vec<_> = holders.into_iter().map(&mut select).collect();
        if !declared && !imported.is_empty() {
            // An external class seems to have every member, so no import may come before another.
            let members: Vec<_> = imported.into_iter().map(select).collect();
            places.push(self.facts.union(members));
        }
        self.first(places)
    }

    pub(crate) fn this(&mut self, class: DefId) -> TermId {
        let owner = self.facts.term(Term::Def(class));
        self.facts.term(Term::This { owner, is_static: false })
    }

    /// The method of `of` that takes so many arguments, or without a number its field or type.
    pub(crate) fn select(&mut self, of: TermId, name: &str, arguments: Option<u32>) -> TermId {
        let name = self.facts.name(name);
        self.facts.term(Term::Select { of, name, arguments })
    }

    pub(crate) fn first(&mut self, terms: Vec<TermId>) -> TermId {
        match *terms {
            [] => TermId::UNKNOWN,
            [only] => only,
            _ => self.facts.term(Term::First(terms.into())),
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
                places.push(self.select(this, name, None));
            }
        }
        places.extend(self.imported(name));
        self.first(places)
    }

    fn imported(&mut self, name: &str) -> Vec<TermId> {
        if let Some(&class) = self.imports.types.get(name) {
            return vec![class];
        }
        let named = self.imports.statics.get(name).cloned();
        let free = named.is_none().then(|| self.facts.free(name));
        let classes = named.unwrap_or_else(|| self.imports.open_classes.clone());
        let select = |class| self.select(class, name, None);
        let members: Vec<_> = classes.into_iter().map(select).collect();
        let Some(free) = free else { return members };
        if members.is_empty() {
            return vec![free];
        }
        // An external class seems to have every member, and a free name always seems to be
        // something, so neither may come before the other. Only one of them is ever ours.
        vec![self.facts.union(members.into_iter().chain([free]))]
    }
}
