//! Follows a name to the definitions that it stands for, through imports, re-exports and aliases.

use smallvec::SmallVec;

use super::overloads::Passed;
use super::ty::Ty;
use super::{DefRef, Hit, Resolver, UnitRef};
use crate::engine::Meaning;
use crate::facts::{DefKind, Space, Term, TermId};
use crate::graph::UnknownReason;

/// How many terms are followed from a name to its definitions, through imports and aliases.
const MAX_ALIASES: usize = 200;

/// The definitions that a name stands for, without a look at their values.
#[derive(Default)]
pub(super) struct Denoted<'a> {
    pub(super) defs: SmallVec<[DefRef<'a>; 2]>,
    pub(super) guesses: SmallVec<[DefRef<'a>; 2]>,
    /// The name that could not be looked up, and why.
    pub(super) miss: Option<(&'a str, UnknownReason)>,
    /// It may be a parameter, as `action` is in `def retry(action): action()`.
    pub(super) through_parameter: bool,
    /// Something declares the name, inside the repository or outside it.
    pub(super) is_declared: bool,
    /// Why it might mean more than `defs`, although nothing was missed.
    pub(super) doubt: Option<Meaning>,
}

impl<'a> Resolver<'a> {
    pub(super) fn denoted(&mut self, unit: UnitRef<'a>, term: TermId, space: Space) -> Denoted<'a> {
        let mut named = Denoted::default();
        let mut queue: SmallVec<[(UnitRef<'a>, TermId); 8]> = smallvec::smallvec![(unit, term)];
        let mut next = 0;
        while let Some(&(unit, term)) = queue.get(next) {
            next += 1;
            self.follow(unit, term, space, &mut named, &mut |onward| {
                if queue.len() < MAX_ALIASES && !queue.contains(&onward) {
                    queue.push(onward);
                }
            });
        }
        named.guesses.retain(|guess| !named.defs.contains(guess));
        named
    }

    /// Whether a term has a value, or at least names a definition.
    fn is_found(&mut self, unit: UnitRef<'a>, term: TermId, space: Space) -> bool {
        let names = |this: &mut Self| !this.denoted(unit, term, space).defs.is_empty();
        self.first_known(unit, &[term], space).0.is_some() || self.type_step(names) == Some(true)
    }

    /// Takes one step from a term towards its definitions.
    fn follow(
        &mut self,
        unit: UnitRef<'a>,
        term: TermId,
        space: Space,
        named: &mut Denoted<'a>,
        onward: &mut dyn FnMut((UnitRef<'a>, TermId)),
    ) {
        let mut hits: SmallVec<[Hit<'a>; 1]> = SmallVec::new();
        let mut defs: SmallVec<[DefRef<'a>; 1]> = SmallVec::new();
        match *unit.0.term(term) {
            Term::Def(id) => defs.push(self.def(unit, id)),
            Term::Binding(id) => onward((unit, self.binding(unit, id))),
            Term::Param { .. } => named.through_parameter = true,
            Term::Apply { of, .. }
            | Term::Marked { of, .. }
            | Term::Narrow { of, .. }
            | Term::Guard { of, .. } => {
                onward((unit, of));
            }
            Term::Possibly(of) => {
                let other = self.type_step(|this| this.denoted(unit, of, space));
                named.guesses.extend(other.into_iter().flat_map(|other| other.defs));
            }
            Term::Union(ref terms) => terms.iter().for_each(|&term| onward((unit, term))),
            Term::First(ref terms) if self.by_type() => {
                let has_name = |this: &mut Self, term| {
                    let named = this.denoted(unit, term, space);
                    !named.defs.is_empty() || !named.guesses.is_empty()
                };
                let mut places = terms.iter().copied();
                let chosen = places.find(|&it| self.type_step(|r| has_name(r, it)) == Some(true));
                let chosen = chosen.or_else(|| self.first_declared(unit, terms, space).0);
                chosen.or(terms.first().copied()).into_iter().for_each(|term| onward((unit, term)));
            }
            Term::First(ref terms) => {
                let chosen = terms.iter().copied().find(|&term| self.is_found(unit, term, space));
                chosen.or(terms.first().copied()).into_iter().for_each(|term| onward((unit, term)));
            }
            Term::Registered { key, nearest } => {
                self.registered(unit, unit.sym(key), nearest).into_iter().for_each(&mut *onward);
            }
            // `memo(Page)` stands for `Page`.
            Term::Call(ref call) => {
                for passed in self.wrapped_arguments(unit, call) {
                    match passed {
                        Passed::Term(unit, term)
                            if !matches!(unit.term(term), Term::Param { .. }) =>
                        {
                            onward((unit, term));
                        }
                        _ => {}
                    }
                }
            }
            Term::Module(_) => {
                hits.push(Hit::Value(self.value_of(unit, term)));
                named.doubt = named.doubt.max(self.doubt_about(unit, term, &hits));
            }
            Term::Member { name, .. }
            | Term::Select { name, .. }
            | Term::Overload { name, .. }
            | Term::Path { name, .. }
            | Term::Unpacked { name, .. }
            | Term::Free(name)
            | Term::Builtin(name)
            | Term::Guess(name) => {
                let found = self.lookup(unit, term, space).unwrap_or_default();
                let miss = found.miss.or((!found.found()).then_some(UnknownReason::Receiver));
                named.miss = named.miss.or(miss.map(|why| (unit.0.facts.names.get(name), why)));
                hits = found.hits;
                named.doubt = named.doubt.max(self.doubt_about(unit, term, &hits));
            }
            _ => {}
        }
        named.is_declared |= !hits.is_empty() || !defs.is_empty();
        for hit in hits {
            match hit {
                Hit::Term(unit, term) => onward((unit, term)),
                Hit::Member(member) => defs.push(member.def),
                Hit::Guess(def) => named.guesses.push(def),
                Hit::Value(value) => {
                    // After `module.exports = Cart`, the module's name means `Cart`.
                    if let Ty::File(module) = self.types.get(value) {
                        module
                            .facts
                            .module_value
                            .into_iter()
                            .for_each(|value| onward((module, value)));
                    }
                }
            }
        }
        for def in defs {
            // A hidden field or variable only passes its value on: after `module.exports = { save
            // }`, the member `save` means the function.
            let forwards = matches!(def.get().kind, DefKind::Field | DefKind::Variable)
                && !def.get().has_node();
            match def.get().value.filter(|_| forwards && def.get().declared.is_none()) {
                Some(value) => onward((def.unit, value)),
                None if !named.defs.contains(&def) => named.defs.push(def),
                None => {}
            }
        }
    }
}
