//! Applies the roles `provides` and `consumes`: a consumer gets what the providers of its key give.
//!
//! A key is a definition, such as a React context, or a string. No consumer imports its providers,
//! so an extractor [registers](crate::facts::Registration) each call that may be one under
//! `provides NAME`, where `NAME` is the string, the definition's name, or `default` for one that is
//! imported without a name. The role and the key of each such call are then checked here.

use smallvec::SmallVec;

use super::overloads::{Arguments, Passed};
use super::registered::Registered;
use super::roles::Player;
use super::ty::{Mapping, Ty, TyId, Tys};
use super::{DefRef, Resolver, UnitRef};
use crate::engine::reads::Sym;
use crate::facts::{DefKind, Space, Term, TermId};

/// How many variables and wrappers a provided value is followed through.
const MAX_STEPS: usize = 8;

#[derive(Clone, Copy, PartialEq)]
enum Key<'a> {
    Definition(DefRef<'a>),
    Text(&'a str),
}

impl<'a> Resolver<'a> {
    /// What a consumer gets, where its types say `declared`.
    pub(super) fn consumed(&mut self, key: Passed<'a>, declared: TyId) -> TyId {
        let Some((key, names)) = self.key_of(key) else { return declared };
        let mut provided = Tys::new();
        for name in names {
            for (unit, call) in self.candidates(name) {
                provided.extend(self.provided_by(unit, call, key));
            }
        }
        let provided = self.types.union(&provided);
        let is_stated = |one: &TyId| match self.types.get(*one) {
            Ty::Instance(def, _) => def.get().kind != DefKind::Object,
            other => matches!(other, Ty::Intersection(_) | Ty::Tuple(_) | Ty::Function(..)),
        };
        if self.types.alternatives(declared).iter().any(is_stated) {
            let functions = self.mapped(provided, Mapping::Functions);
            self.types.union(&[declared, functions])
        } else if declared == TyId::UNKNOWN && provided != TyId::NOTHING {
            provided
        } else {
            self.types.union(&[declared, provided])
        }
    }

    /// The calls that are registered for a name, or for another that is registered in their place.
    fn candidates(&mut self, name: &str) -> Registered<'a> {
        let mut all = Registered::new();
        for (unit, term) in self.registered(self.home, Sym::of(&format!("provides {name}")), false)
        {
            match *unit.term(term) {
                Term::Registered { key, .. } => {
                    all.extend(self.registered(unit, unit.sym(key), false))
                }
                _ => all.push((unit, term)),
            }
        }
        all
    }

    /// A key, and the names under which its providers may be registered.
    fn key_of(&mut self, key: Passed<'a>) -> Option<(Key<'a>, SmallVec<[&'a str; 3]>)> {
        let Passed::Term(unit, term) = key else { return None };
        let text_of = |unit: UnitRef<'a>, term: TermId| match *unit.0.term(term) {
            Term::Text(text) => Some(unit.0.facts.names.get(text)),
            _ => None,
        };
        if let Some(text) = text_of(unit, term) {
            return Some((Key::Text(text), [text].into_iter().collect()));
        }
        let def = *self.denoted(unit, term, Space::Value).defs.first()?;
        let text = def.get().value.and_then(|value| text_of(def.unit, value));
        let names = [def.unit.0.facts.names.get(def.get().name), "default"].into_iter().chain(text);
        Some((text.map_or(Key::Definition(def), Key::Text), names.collect()))
    }

    /// The value that a call provides for a key, if it does.
    fn provided_by(&mut self, unit: UnitRef<'a>, call: TermId, key: Key<'a>) -> Option<TyId> {
        let Term::Call(call) = unit.0.term(call) else { return None };
        let (callee, args) = (self.value_of(unit, call.callee), Arguments::written(unit, call));
        self.players(callee, &args).into_iter().find_map(|Player { function, roles }| {
            let provision = roles.provides.as_ref()?;
            let given = self.operand(function, &provision.key, &args)?;
            self.key_of(given).filter(|(given, _)| *given == key)?;
            Some(match self.operand(function, &provision.value, &args)? {
                Passed::Term(unit, term) => self.actual_value(unit, term),
                Passed::Value(value) => value,
            })
        })
    }

    /// A value as it was made, without the types stated on the way: the object literal in
    /// `const value: Auth = useMemo<Auth>(() => ({ logout }))`.
    fn actual_value(&mut self, unit: UnitRef<'a>, mut term: TermId) -> TyId {
        for _ in 0..MAX_STEPS {
            term = match *unit.0.term(term) {
                Term::Assigned { value, .. } => value,
                Term::Binding(binding) => self.binding(unit, binding),
                Term::Call(ref call) if !call.type_args.is_empty() => {
                    let callee = self.value_of(unit, call.callee);
                    let args = Arguments { type_args: None, ..Arguments::written(unit, call) };
                    let inferred = self.invoke(callee, &args);
                    if inferred.is_known() {
                        return inferred;
                    }
                    break;
                }
                _ => break,
            };
        }
        self.value_of(unit, term)
    }
}
