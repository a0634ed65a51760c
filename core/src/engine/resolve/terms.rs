//! Reads a term as a value or as a type.

use super::memo::Query;
use super::ty::{Ty, TyId, Tys};
use super::{Hit, Lookup, Resolver, UnitRef};
use crate::facts::{Space, Term, TermId};

impl<'a> Resolver<'a> {
    pub(super) fn value_of(&mut self, unit: UnitRef<'a>, term: TermId) -> TyId {
        self.eval(unit, term, Space::Value)
    }

    pub(super) fn type_of(&mut self, unit: UnitRef<'a>, term: TermId) -> TyId {
        self.eval(unit, term, Space::Type)
    }

    pub(super) fn eval(&mut self, unit: UnitRef<'a>, term: TermId, space: Space) -> TyId {
        match *unit.term(term) {
            Term::Unknown => TyId::UNKNOWN,
            Term::Nothing => TyId::NOTHING,
            Term::External => TyId::EXTERNAL,
            Term::Text(text) => self.types.intern(Ty::Text(unit.sym(text))),
            Term::Int(value) => self.types.intern(Ty::Int(value)),
            _ => {
                let query = Query::Term(unit, term, space);
                let answer = self.memoised(unit, query, |this| this.compute(unit, term, space).0);
                answer.map_or(TyId::UNKNOWN, TyId)
            }
        }
    }

    /// The union of what the hits of a lookup stand for.
    pub(super) fn eval_lookup(&mut self, found: &Lookup<'a>, space: Space) -> TyId {
        let mut values = Tys::new();
        if found.miss.is_some() {
            values.push(TyId::UNKNOWN);
        }
        // Beside what the default build has, the twins of other builds add nothing.
        let has_twins =
            self.has_blocks() && found.hits.iter().any(|it| !matches!(it, Hit::Guess(_)));
        for &hit in found.hits.iter().filter(|hit| !(has_twins && matches!(hit, Hit::Guess(_)))) {
            values.push(match (hit, space) {
                (Hit::Term(unit, term), _) => self.eval(unit, term, space),
                (Hit::Member(member), _) => self.eval_member(member, space),
                (Hit::Value(value), Space::Value) => value,
                (Hit::Value(value), Space::Type) => self.instance_of(value),
                (Hit::Guess(_), _) => TyId::UNKNOWN,
            });
        }
        self.types.union(&values)
    }

    /// The union of what each alternative of a type gives.
    pub(super) fn map(&mut self, ty: TyId, mut each: impl FnMut(&mut Self, TyId) -> TyId) -> TyId {
        match self.types.get(ty) {
            Ty::Nothing => ty,
            Ty::Union(alternatives) => {
                let mapped: Tys = alternatives.iter().map(|&one| each(self, one)).collect();
                self.types.union(&mapped)
            }
            _ => each(self, ty),
        }
    }

    pub(super) fn eval_all(&mut self, unit: UnitRef<'a>, terms: &[TermId], space: Space) -> Tys {
        terms.iter().map(|&term| self.eval(unit, term, space)).collect()
    }

    /// The terms that mean something in both spaces.
    fn compute(&mut self, unit: UnitRef<'a>, term: TermId, space: Space) -> TyId {
        if let Term::Overload { of, name, arguments } = *unit.0.term(term) {
            let choice = self.overload(unit, of, unit.sym(name), arguments);
            let found = choice.stand_in.map_or(choice.found, |it| Lookup::hit(Hit::Member(it)));
            return self.eval_lookup(&found, space);
        }
        if let Some(found) = self.lookup(unit, term, space) {
            return self.eval_lookup(&found, space);
        }
        match *unit.0.term(term) {
            Term::Def(id) => {
                let def = self.def(unit, id);
                self.eval_def(def, space)
            }
            Term::Binding(id) => {
                let value = self.binding(unit, id);
                self.eval(unit, value, space)
            }
            Term::This { owner, is_static } => {
                let receiver = self.receiver(unit, owner);
                if is_static && space == Space::Value { self.class_of(receiver) } else { receiver }
            }
            Term::Index { of, key } => {
                let (of, key) = (self.eval(unit, of, space), self.eval(unit, key, space));
                if space == Space::Type { self.element_type(of, key) } else { self.index(of, key) }
            }
            Term::Await(of) => {
                let of = self.eval(unit, of, space);
                self.awaited(of)
            }
            Term::Apply { of, ref args } => self.apply(unit, of, args, space),
            Term::Typed(of) => self.type_of(unit, of),
            Term::TypeOf(of) => self.value_of(unit, of),
            Term::ClassOf(of) => {
                let of = self.eval(unit, of, space);
                self.class_of(of)
            }
            Term::Marked { of, .. } => self.eval(unit, of, space),
            Term::Predicate(of) => {
                let of = self.type_of(unit, of);
                self.types.intern(Ty::Predicate(of))
            }
            Term::Union(ref terms) => {
                let members = self.eval_all(unit, terms, space);
                self.types.union(&members)
            }
            Term::Intersection(ref terms) => {
                let members = self.eval_all(unit, terms, space);
                self.types.intersection(&members)
            }
            Term::Tuple(ref terms) => {
                let elements = self.eval_all(unit, terms, space);
                self.types.tuple(&elements)
            }
            Term::First(ref terms) if self.has_blocks() => self.completed(unit, terms, space),
            Term::First(ref terms) => self.first_known(unit, terms, space).1,
            Term::Associated { of, name, value } => {
                let (of, value) = (self.type_of(unit, of), self.type_of(unit, value));
                self.with_associated(of, unit.sym(name), value)
            }
            Term::Possibly(of) => {
                let of = self.type_of(unit, of);
                self.possibly(of)
            }
            _ if space == Space::Value => self.compute_expression(unit, term),
            _ => {
                let value = self.value_of(unit, term);
                self.instance_of(value)
            }
        }
    }

    /// The terms that are only expressions.
    fn compute_expression(&mut self, unit: UnitRef<'a>, term: TermId) -> TyId {
        match *unit.0.term(term) {
            Term::Param { function, index } => {
                let function = self.def(unit, function);
                self.param_value(function, index as usize)
            }
            Term::Registered { key, nearest } => {
                self.registered_value(unit, unit.sym(key), nearest)
            }
            Term::Module(import) => self.module(unit, import),
            Term::Super { owner, is_static } => {
                let receiver = self.receiver(unit, owner);
                match self.types.get(receiver) {
                    Ty::This(def) => self.types.intern(Ty::Super(def, is_static)),
                    _ => TyId::UNKNOWN,
                }
            }
            Term::Call(ref call) => self.call(unit, call),
            Term::Concat(_) => self.prelude_instance(self.dialect.text_type, &[]),
            Term::Expected { call, index } => self.expected(unit, call, index as usize),
            Term::Narrow { of, to, holds } => {
                let (of, to) = (self.value_of(unit, of), self.type_of(unit, to));
                self.narrow(of, to, holds)
            }
            Term::Guard { of, test, holds } => {
                let (of, test) = (self.value_of(unit, of), self.value_of(unit, test));
                match self.types.get(test) {
                    Ty::Predicate(to) => self.narrow(of, to, holds),
                    _ => of,
                }
            }
            Term::Having { of, member, equals, holds } => {
                let of = self.value_of(unit, of);
                let equals = equals.map(|value| self.value_of(unit, value));
                self.having(of, self.wanted(unit, member, Space::Value), equals, holds)
            }
            Term::Keyword { call, name } => self.keyword_value(unit, call, unit.sym(name)),
            Term::Assigned { declared, value } => self.assigned(unit, declared, value),
            _ => TyId::UNKNOWN,
        }
    }

    /// The first of some terms that is known, and what it stands for. A parameter without a type is
    /// only the last resort.
    pub(super) fn first_known(
        &mut self,
        unit: UnitRef<'a>,
        terms: &[TermId],
        space: Space,
    ) -> (Option<TermId>, TyId) {
        if self.by_type() {
            return self.first_declared(unit, terms, space);
        }
        let mut fallback = TyId::NOTHING;
        for &term in terms {
            let ty = self.eval(unit, term, space);
            let is_argument = matches!(self.types.get(ty), Ty::Argument(..));
            if ty.is_known() && !is_argument {
                return (Some(term), ty);
            }
            fallback = fallback.max(ty);
        }
        (None, fallback)
    }

    /// `this` in a member of `owner`.
    fn receiver(&mut self, unit: UnitRef<'a>, owner: TermId) -> TyId {
        let owner = self.type_of(unit, owner);
        match self.types.get(owner) {
            Ty::Instance(def, _) | Ty::Function(def, _) => self.types.intern(Ty::This(def)),
            _ => owner,
        }
    }
}
