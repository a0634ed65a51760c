//! Hashes types as they are written, so that a join can compare signatures across files.
//!
//! Two ways of writing one type have one hash: `Item` in its own package, `store.Item` in another,
//! and any alias of it.

use super::ty::Ty;
use super::{DefRef, Hit, Resolver, UnitRef};
use crate::engine::outline::shapes::ShapeId;
use crate::engine::reads::{Sym, mix};
use crate::facts::{DefKind, Space, Term, TermId};
use crate::graph::NodeKey;

// Any distinct numbers would do.
const TUPLE: u64 = 1;
const UNION: u64 = 2;
const NOTHING: u64 = 3;
const OTHER: u64 = 4;

impl<'a> Resolver<'a> {
    pub(super) fn signature_hash(&mut self, function: DefRef<'a>) -> u64 {
        let mut hash_of =
            |term: Option<TermId>| self.type_hash(function.unit, term.unwrap_or(TermId::NOTHING));
        let result = hash_of(function.get().declared);
        let params = function.get().params.iter();
        params
            .fold(result, |hash, param| mix(mix(hash, param.kind as u64), hash_of(param.declared)))
    }

    pub(super) fn type_hash(&mut self, unit: UnitRef<'a>, term: TermId) -> u64 {
        if let Some(&known) = self.type_hashes.get(&(unit, term)) {
            return known;
        }
        // A type that mentions itself meets this 0.
        self.type_hashes.insert((unit, term), 0);
        let hash = self.step(unit, |this| this.hash_written(unit, term)).unwrap_or(0);
        self.type_hashes.insert((unit, term), hash);
        hash
    }

    fn hash_written(&mut self, unit: UnitRef<'a>, term: TermId) -> u64 {
        let all = |this: &mut Self, seed: u64, terms: &[TermId]| {
            terms.iter().fold(seed, |hash, &term| mix(hash, this.type_hash(unit, term)))
        };
        match *unit.0.term(term) {
            Term::Def(id) => {
                let def = self.def(unit, id);
                self.def_hash(def)
            }
            Term::Binding(id) => {
                let value = self.binding(unit, id);
                self.type_hash(unit, value)
            }
            Term::Marked { mark, of } => all(self, unit.sym(mark).0, &[of]),
            Term::Apply { of, ref args } => {
                let generic = self.type_hash(unit, of);
                all(self, generic, args)
            }
            Term::Tuple(ref terms) => all(self, TUPLE, terms),
            Term::Union(ref terms) => all(self, UNION, terms),
            Term::Text(text) => unit.sym(text).0,
            Term::Nothing => NOTHING,
            Term::Member { name, .. } | Term::Free(name) | Term::Builtin(name) => {
                let found = self.lookup(unit, term, Space::Type).unwrap_or_default();
                match found.hits.first() {
                    Some(&Hit::Term(unit, term)) => self.type_hash(unit, term),
                    Some(&Hit::Member(member)) => self.def_hash(member.def),
                    Some(&Hit::Value(ty)) if let Ty::External(path) = self.types.get(ty) => path,
                    _ => unit.sym(name).0,
                }
            }
            _ => OTHER,
        }
    }

    fn def_hash(&mut self, def: DefRef<'a>) -> u64 {
        match (def.get().kind, def.get().declared) {
            (DefKind::Alias | DefKind::Field, Some(target)) => self.type_hash(def.unit, target),
            (DefKind::Function | DefKind::Method, _) => self.signature_hash(def),
            _ if def.name() != Sym::NONE => shape_id(def).bits(),
            // A type without a name, `struct{ X int }`, has only its members to be known by.
            (kind, _) => {
                let mut hash = kind as u64;
                for member in self.listed_members(def) {
                    let ty = self.type_step(|this| this.def_hash(member)).unwrap_or(0);
                    hash = hash.wrapping_add(mix(member.name().0, ty));
                }
                let bases = def.get().bases.iter();
                bases
                    .fold(hash, |hash, base| hash.wrapping_add(self.type_hash(def.unit, base.term)))
            }
        }
    }
}

pub(super) fn shape_id(def: DefRef<'_>) -> ShapeId {
    def.node().unwrap_or_else(|| NodeKey::from_bits(mix(def.unit.origin.0, def.name().0)))
}
