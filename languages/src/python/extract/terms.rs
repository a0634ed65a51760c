//! Spells Python's protocols as terms, and recognises the names that have a meaning of their own.

use ctxgraph_core::facts::{Def, DefId, Term, TermId};

use super::Extractor;
use crate::python::tree::Op;
use crate::syntax::values;

impl Extractor<'_> {
    pub(super) fn typed(&mut self, of: TermId) -> TermId {
        if is_blank(of) { of } else { self.facts.term(Term::Typed(of)) }
    }

    pub(super) fn type_of(&mut self, value: TermId) -> TermId {
        match *self.facts.get(value) {
            Term::Typed(of) => of,
            Term::Text(_) | Term::Concat(_) => self.facts.builtin("str", &[]),
            _ if is_blank(value) => value,
            _ => self.facts.term(Term::TypeOf(value)),
        }
    }

    /// An instance of a class of the prelude, whose type arguments are the types of these values.
    pub(super) fn instance(&mut self, class: &str, values: &[TermId]) -> TermId {
        let args: Vec<_> = values.iter().map(|&value| self.type_of(value)).collect();
        let class = self.facts.builtin(class, &args);
        self.typed(class)
    }

    pub(super) fn this(&mut self, class: DefId, is_static: bool) -> TermId {
        let owner = self.facts.term(Term::Def(class));
        self.facts.term(Term::This { owner, is_static })
    }

    pub(super) fn class_of(&mut self, value: TermId) -> TermId {
        let class = match *self.facts.get(value) {
            Term::Unknown => return value,
            Term::This { owner, is_static: false } => Term::This { owner, is_static: true },
            _ => Term::ClassOf(value),
        };
        self.facts.term(class)
    }

    /// What a method of `receiver` returns.
    pub(super) fn send(&mut self, receiver: TermId, method: &str, args: &[TermId]) -> TermId {
        if is_blank(receiver) {
            return TermId::UNKNOWN;
        }
        let callee = self.facts.member(receiver, method);
        self.facts.call(callee, args)
    }

    /// What a loop over `iterable` gives.
    pub(super) fn element(&mut self, iterable: TermId, op: Op) -> TermId {
        if op == Op::Async {
            let iterator = self.send(iterable, "__aiter__", &[]);
            let next = self.send(iterator, "__anext__", &[]);
            return self.awaited(next);
        }
        let iterator = self.send(iterable, "__iter__", &[]);
        self.send(iterator, "__next__", &[])
    }

    /// What `with manager as` gives.
    pub(super) fn entered(&mut self, manager: TermId, op: Op) -> TermId {
        if op == Op::Async {
            let entering = self.send(manager, "__aenter__", &[]);
            return self.awaited(entering);
        }
        self.send(manager, "__enter__", &[])
    }

    pub(super) fn awaited(&mut self, value: TermId) -> TermId {
        if is_blank(value) { value } else { self.facts.term(Term::Await(value)) }
    }

    /// The result of a binary operator.
    pub(super) fn operate(&mut self, left: TermId, op: Op, right: TermId) -> TermId {
        let Some((method, reflected)) = op.methods() else { return TermId::UNKNOWN };
        let typed_left = values::type_of_sum(&self.facts, left);
        match (left, right) {
            (TermId::EXTERNAL, TermId::EXTERNAL) => left,
            (TermId::EXTERNAL, _) => self.send(right, reflected, &[left]),
            _ if op == Op::Add && self.is_string(left) => {
                values::concat(&mut self.facts, [left, right])
            }
            // `base + "/users"` most likely joins strings, but `base` may have an `__add__`.
            _ if op == Op::Add && (self.is_string(right) || typed_left.is_some()) => {
                let added = self.send(typed_left.unwrap_or(left), method, &[right]);
                values::sum(&mut self.facts, added, [left, right])
            }
            _ if op == Op::Modulo && values::has_slash(&self.facts, left) => {
                self.send(left, method, &[right])
            }
            _ if self.is_string(left) => self.instance("str", &[]),
            _ => self.send(left, method, &[right]),
        }
    }

    /// The first of two values that is known.
    pub(super) fn either(&mut self, best: TermId, fallback: TermId) -> TermId {
        if matches!(best, TermId::UNKNOWN | TermId::NOTHING) || best == fallback {
            return fallback;
        }
        self.facts.term(Term::First([best, fallback].into()))
    }

    pub(super) fn def_id(&self, term: TermId) -> Option<DefId> {
        match *self.facts.get(term) {
            Term::Def(def) => Some(def),
            _ => None,
        }
    }

    pub(super) fn def_of(&self, term: TermId) -> Option<&Def> {
        self.def_id(term).map(|def| self.facts.def(def))
    }

    /// The module and the name that a term was imported from. An unbound name has the module `""`.
    pub(super) fn origin(&self, term: TermId) -> Option<(&str, &str)> {
        let simple = |term: TermId| match *self.facts.get(term) {
            Term::Free(name) => Some(("", self.facts.text(name))),
            Term::Member { of, name } => Some((self.specifier(of)?, self.facts.text(name))),
            _ => None,
        };
        match self.facts.get(term) {
            // A name is often imported from one of two places, by the version of Python.
            Term::Union(choices) if choices.len() == 2 => simple(choices[0]).or(simple(choices[1])),
            _ => simple(term),
        }
    }

    pub(super) fn specifier(&self, module: TermId) -> Option<&str> {
        let Term::Module(import) = *self.facts.get(module) else { return None };
        Some(self.facts.text(self.facts.facts().imports[import.index()].specifier))
    }

    /// The name of a term that is built in or comes from `typing`, and otherwise `""`.
    pub(super) fn standard_name(&self, term: TermId) -> &str {
        match self.origin(term) {
            Some(("" | "builtins" | "typing" | "typing_extensions" | "collections.abc", name)) => {
                name
            }
            _ => "",
        }
    }

    fn is_string(&self, value: TermId) -> bool {
        match *self.facts.get(value) {
            Term::Text(_) | Term::Concat(_) => true,
            Term::Typed(of) => {
                matches!(*self.facts.get(of), Term::Builtin(name) if self.facts.text(name) == "str")
            }
            _ => false,
        }
    }
}

/// Whether a term is one of those that have no members to look for.
pub(super) fn is_blank(term: TermId) -> bool {
    matches!(term, TermId::UNKNOWN | TermId::NOTHING | TermId::EXTERNAL)
}
