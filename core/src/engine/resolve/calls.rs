//! What calling, indexing and awaiting a value give.

use smallvec::SmallVec;

use super::infer::Inference;
use super::names::Wanted;
use super::overloads::{Arguments, Passed};
use super::ty::{Env, Ty, TyId, Tys};
use super::{DefRef, Resolver, UnitRef};
use crate::engine::reads::Sym;
use crate::facts::{Call, DefKind, Space, Term, TermId};

/// A function, and what the variables around it stand for.
pub(super) type Signatures<'a> = SmallVec<[(DefRef<'a>, Env); 2]>;

impl<'a> Resolver<'a> {
    pub(super) fn call(&mut self, unit: UnitRef<'a>, call: &'a Call) -> TyId {
        let callee = self.value_of(unit, call.callee);
        if let Term::Member { of, name } = *unit.term(call.callee)
            && self.dialect.binders.contains(&unit.sym(name))
            && self.value_of(unit, of) == callee
        {
            return callee;
        }
        self.invoke(callee, &Arguments::written(unit, call))
    }

    /// The type that a callee expects for one of its arguments, given the others.
    pub(super) fn expected(&mut self, unit: UnitRef<'a>, call: TermId, index: usize) -> TyId {
        let Term::Call(call) = unit.0.term(call) else { return TyId::UNKNOWN };
        let callee = self.value_of(unit, call.callee);
        let args = Arguments::written(unit, call);
        let mut types = Tys::new();
        for (function, env) in self.targets(callee, call.construct) {
            let function = self.choose(function, env, &args);
            let param = args.param_for(function, index).map(|at| function.get().params[at]);
            let Some(declared) = param.and_then(|param| param.declared) else { continue };
            let declared = self.type_of(function.unit, declared);
            let env = if self.types.is_open(declared) {
                self.infer_call(function, env, &args, Some(index))
            } else {
                env
            };
            types.push(self.subst(declared, env));
        }
        if types.is_empty() { TyId::UNKNOWN } else { self.types.union(&types) }
    }

    /// The functions that calling a value runs.
    pub(super) fn signatures(&mut self, callee: TyId) -> Signatures<'a> {
        let mut found = Signatures::new();
        for one in self.callables(callee, false) {
            if let Ty::Function(def, env) = self.types.get(one) {
                found.push((def, env));
            }
        }
        found
    }

    /// Reduces a callee to functions, classes, and whatever is not known to be either.
    pub(super) fn callables(&mut self, callee: TyId, construct: bool) -> Tys {
        let mut found = Tys::new();
        for one in self.types.alternatives(callee) {
            let inner = match self.types.get(one) {
                Ty::File(unit) => unit.facts.module_value.map(|value| self.value_of(unit, value)),
                Ty::Param(_) | Ty::This(_) => Some(self.upper_bound(one)),
                Ty::Instance(..) => self.call_member(one, construct),
                Ty::Intersection(parts) => parts.iter().copied().find(|&part| {
                    let inner = self.type_step(|this| this.callables(part, construct));
                    let is_code =
                        |ty: &TyId| matches!(self.types.get(*ty), Ty::Function(..) | Ty::Class(..));
                    inner.is_some_and(|inner| inner.iter().any(is_code))
                }),
                _ => None,
            };
            match inner.and_then(|inner| self.type_step(|this| this.callables(inner, construct))) {
                Some(inner) => found.extend(inner),
                None => found.push(one),
            }
        }
        found
    }

    fn call_member(&mut self, instance: TyId, construct: bool) -> Option<TyId> {
        let name = if construct { self.dialect.construct } else { self.dialect.call };
        if let Some(member) = self.special(instance, name) {
            return Some(self.eval_member(member, Space::Value));
        }
        // A named function type has the function as its base.
        let Ty::Instance(def, env) = self.types.get(instance) else { return None };
        let ancestors = self.ancestors(def);
        let base = ancestors.iter().find(|a| matches!(self.types.get(a.ty), Ty::Function(..)))?;
        Some(self.subst(base.ty, env))
    }

    /// The functions that receive the arguments of a call: of a class, its constructor.
    fn targets(&mut self, callee: TyId, construct: bool) -> Signatures<'a> {
        let mut found = Signatures::new();
        for one in self.callables(callee, construct) {
            match self.types.get(one) {
                Ty::Function(def, env) => found.push((def, env)),
                Ty::Super(..) => found.extend(self.constructor(one)),
                Ty::Class(..) | Ty::ClassOf(_) => {
                    let instance = self.instance_of(one);
                    found.extend(self.constructor(instance));
                }
                _ => {}
            }
        }
        found
    }

    pub(super) fn constructor(&mut self, instance: TyId) -> Option<(DefRef<'a>, Env)> {
        let names = &self.dialect.constructors;
        let members = names.iter().filter_map(|&name| self.special(instance, name));
        let mut members: SmallVec<[_; 2]> =
            members.filter(|m| m.def.get().kind.is_callable()).collect();
        // The root of all classes has a constructor of every name, and it says nothing.
        members.sort_by_key(|member| {
            member.def.get().params.is_empty() && member.def.unit.is_prelude()
        });
        members.first().map(|member| (member.def, member.env))
    }

    fn invoke(&mut self, callee: TyId, args: &Arguments<'a>) -> TyId {
        let mut results = Tys::new();
        for one in self.callables(callee, args.construct) {
            results.push(match self.types.get(one) {
                Ty::Function(def, env) if args.construct && def.get().declared.is_none() => {
                    self.types.intern(Ty::Instance(def, env))
                }
                Ty::Function(def, env) => self.result(def, env, args),
                Ty::Class(def, env) => self.construct(def, env, args),
                Ty::ClassOf(of) => of,
                Ty::Argument(..) if args.construct => self.instance_of(one),
                Ty::External(_) if args.construct || self.dialect.policy.external_results => {
                    TyId::EXTERNAL
                }
                _ => TyId::UNKNOWN,
            });
        }
        self.types.union(&results)
    }

    fn result(&mut self, function: DefRef<'a>, env: Env, args: &Arguments<'a>) -> TyId {
        let function = self.choose(function, env, args);
        let returned = self.returns(function);
        if !self.types.is_open(returned) {
            return returned;
        }
        let env = self.infer_call(function, env, args, None);
        self.subst(returned, env)
    }

    fn construct(&mut self, class: DefRef<'a>, env: Env, args: &Arguments<'a>) -> TyId {
        let params = self.type_params(class);
        let mut env = self.explicit_arguments(&params, env, args);
        if params.iter().any(|&param| self.types.bound_to(env, param).is_none()) {
            let blank = self.types.intern(Ty::Instance(class, Env::EMPTY));
            let mut inference = Inference::new(Env::EMPTY);
            if let Some((constructor, inherited)) = self.constructor(blank) {
                let constructor = self.choose(constructor, inherited, args);
                self.infer_arguments(constructor, inherited, args, None, &mut inference);
            }
            let inferred = self.conclude(inference, &params);
            let own = self.types.pairs(inferred).iter().copied().filter(|p| params.contains(&p.0));
            let pairs = self.types.pairs(env).iter().copied().chain(own).collect();
            env = self.types.env(pairs);
        }
        self.types.intern(Ty::Instance(class, env))
    }

    /// What reading a static field gives, where its value may be a descriptor.
    pub(super) fn describe(&mut self, held: TyId, instance: TyId) -> TyId {
        if self.dialect.descriptor == Sym::NONE {
            return held;
        }
        self.map(held, |this, one| {
            let getter = this.def_of(one).and_then(|_| this.special(one, this.dialect.descriptor));
            let Some(getter) = getter.filter(|getter| getter.def.get().kind.is_callable()) else {
                return one;
            };
            let args = Arguments::values(&[instance, TyId::UNKNOWN]);
            this.type_step(|this| this.result(getter.def, getter.env, &args)).unwrap_or(one)
        })
    }

    pub(super) fn index(&mut self, of: TyId, key: TyId) -> TyId {
        self.map(of, |this, one| match (this.types.get(one), this.types.get(key)) {
            (Ty::Tuple(elements), Ty::Int(at)) => {
                let at = if at < 0 { elements.len() as i64 + i64::from(at) } else { at.into() };
                let element = usize::try_from(at).ok().and_then(|at| elements.get(at));
                element.copied().unwrap_or(TyId::NOTHING)
            }
            (Ty::Tuple(elements), _) => this.types.union(&elements),
            (Ty::Function(..) | Ty::Class(..), key) if !matches!(key, Ty::Text(_)) => one,
            (Ty::External(_), _) if this.dialect.policy.external_results => TyId::EXTERNAL,
            _ => this.index_member(one, key),
        })
    }

    fn index_member(&mut self, of: TyId, key: TyId) -> TyId {
        let general = self.special(of, self.dialect.index);
        let method = general.filter(|member| member.def.get().kind.is_callable());
        let mut named = Tys::new();
        if method.is_none_or(|method| method.def.unit.is_prelude()) {
            for key in self.types.alternatives(key) {
                let Ty::Text(sym) = self.types.get(key) else { continue };
                let found = self.members(of, Wanted { sym, ..self.well_known(sym) });
                let is_data =
                    |def: DefRef<'a>| def.get().kind == DefKind::Field && !def.unit.is_prelude();
                if general.is_none()
                    || found.member().is_some_and(|m| {
                        method.is_none() && !m.def.unit.is_prelude() || is_data(m.def)
                    })
                {
                    named.push(self.eval_lookup(&found, Space::Value));
                }
            }
        }
        match (general, method) {
            _ if !named.is_empty() => self.types.union(&named),
            (_, Some(method)) => self.result(method.def, method.env, &Arguments::values(&[key])),
            (Some(field), None) => self.eval_member(field, Space::Value),
            (None, None) => TyId::UNKNOWN,
        }
    }

    pub(super) fn awaited(&mut self, of: TyId) -> TyId {
        self.map(of, |this, one| {
            let Some(member) = this.special(one, this.dialect.awaited) else { return one };
            let inner = this.eval_member(member, Space::Value);
            if inner == one {
                return one;
            }
            this.type_step(|this| this.awaited(inner)).unwrap_or(TyId::UNKNOWN)
        })
    }

    /// The value of an argument.
    pub(super) fn passed(&mut self, passed: Passed<'a>) -> TyId {
        match passed {
            Passed::Term(unit, term) => self.value_of(unit, term),
            Passed::Value(value) => value,
        }
    }
}
