//! What a call returns, and what it expects of its arguments.

use smallvec::SmallVec;

use super::infer::Inference;
use super::overloads::{Arguments, Passed};
use super::ty::{Env, Ty, TyId, Tys};
use super::{DefRef, Resolver, UnitRef};
use crate::facts::{Call, Space, Term, TermId};

/// A function, and what the variables around it stand for.
pub(super) type Signatures<'a> = SmallVec<[(DefRef<'a>, Env); 2]>;

impl<'a> Resolver<'a> {
    pub(super) fn call(&mut self, unit: UnitRef<'a>, call: &'a Call) -> TyId {
        let callee = self.value_of(unit, call.callee);
        if self.is_binder(unit, call.callee, callee) {
            return callee;
        }
        self.invoke(callee, &Arguments::written(unit, call))
    }

    /// Whether `callee`, whose value is `value`, is the `bind` of a function. That member has the
    /// value of the function itself, and so has its result.
    pub(super) fn is_binder(&mut self, unit: UnitRef<'a>, callee: TermId, value: TyId) -> bool {
        matches!(*unit.term(callee), Term::Member { of, name }
            if self.dialect.binders.contains(&unit.sym(name)) && self.value_of(unit, of) == value)
    }

    /// The type that a callee expects for one of its arguments, given the others. In `map(users, u
    /// => u.name)` it is `(item: User) => R` for the second.
    pub(super) fn expected(&mut self, unit: UnitRef<'a>, call: TermId, index: usize) -> TyId {
        let Term::Call(call) = unit.0.term(call) else { return TyId::UNKNOWN };
        let callee = self.value_of(unit, call.callee);
        let args = Arguments::written(unit, call);
        let mut types = Tys::new();
        for (function, env) in self.targets(callee, call.construct) {
            if self.has_blocks() {
                types.push(self.inferred_argument(function, env, &args, index));
                continue;
            }
            let function = self.choose(function, env, &args);
            let at = args.param_for(function, index);
            let param = at.map(|at| function.get().params[at]);
            let Some(declared) = param.and_then(|param| param.declared) else {
                // `const Lamp: FC<LampProps> = (props) => …` has its types from its context.
                let from_context = self.contextual_param(function, at.unwrap_or(index));
                types.extend(from_context.map(|ty| self.subst(ty, env)));
                continue;
            };
            let declared = self.type_of(function.unit, declared);
            let env = if self.types.is_open(declared) {
                let args = self.with_names(function, &args);
                self.infer_call(function, env, &args, Some(index))
            } else {
                env
            };
            let expected = self.subst(declared, env);
            types.push(self.without_own_type(function, expected, args.list[index].1));
        }
        if types.is_empty() { TyId::UNKNOWN } else { self.types.union(&types) }
    }

    /// A stub's `definitions: Shape & D` infers `D` from the argument, and only `Shape` is news.
    fn without_own_type(
        &mut self,
        function: DefRef<'a>,
        expected: TyId,
        given: Passed<'a>,
    ) -> TyId {
        let Ty::Intersection(parts) = self.types.get(expected) else { return expected };
        if !function.unit.is_stub() {
            return expected;
        }
        let own = self.passed(given);
        let others: Tys = parts.iter().copied().filter(|&part| part != own).collect();
        self.types.intersection(&others)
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

    /// Reduces a callee to functions, classes, and whatever is not known to be either. A module
    /// gives its `module.exports`, an instance its `__call__`, and a type variable its bound.
    pub(super) fn callables(&mut self, callee: TyId, construct: bool) -> Tys {
        let mut found = Tys::new();
        for one in self.types.alternatives(callee) {
            let inner = match self.types.get(one) {
                Ty::File(unit) => unit.facts.module_value.map(|value| self.value_of(unit, value)),
                Ty::Param(_) | Ty::This(_) => Some(self.upper_bound(one)),
                Ty::Argument(..) => Some(self.upper_bound(one)).filter(|held| held.is_known()),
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

    /// What runs when an instance is called.
    fn call_member(&mut self, instance: TyId, construct: bool) -> Option<TyId> {
        let name = if construct { self.dialect.construct } else { self.dialect.call };
        if let Some(member) = self.special(instance, name) {
            return Some(self.eval_member(member, Space::Value));
        }
        if self.has_blocks() {
            return self.dereferenced(instance);
        }
        // `type Handler func()` has the function type as its base.
        let Ty::Instance(def, env) = self.types.get(instance) else { return None };
        let ancestors = self.ancestors(def);
        let base = ancestors.iter().find(|a| matches!(self.types.get(a.ty), Ty::Function(..)))?;
        Some(self.subst(base.ty, env))
    }

    /// The functions that receive the arguments of a call: of a class, its constructor.
    pub(super) fn targets(&mut self, callee: TyId, construct: bool) -> Signatures<'a> {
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

    /// The member that takes the arguments when an instance is made.
    pub(super) fn constructor(&mut self, instance: TyId) -> Option<(DefRef<'a>, Env)> {
        let names = &self.dialect.constructors;
        let members = names.iter().filter_map(|&name| self.special(instance, name));
        let mut members: SmallVec<[_; 2]> =
            members.filter(|m| m.def.get().kind.is_callable()).collect();
        // Put `object.__init__` and `object.__new__` last: every class inherits them, so they tell
        // nothing about its arguments.
        members.sort_by_key(|member| {
            member.def.get().params.is_empty() && member.def.unit.is_prelude()
        });
        members.first().map(|member| (member.def, member.env))
    }

    pub(super) fn invoke(&mut self, callee: TyId, args: &Arguments<'a>) -> TyId {
        // What is several classes at once makes an instance of them all.
        if let Ty::Intersection(parts) = self.types.get(callee)
            && parts.iter().all(|&part| matches!(self.types.get(part), Ty::Class(..)))
        {
            let made: Tys = parts.iter().map(|&class| self.invoke(class, args)).collect();
            return self.types.intersection(&made);
        }
        let mut results = Tys::new();
        for one in self.callables(callee, args.construct) {
            results.push(match self.types.get(one) {
                // `new Shape()`, where `Shape` is a plain function.
                Ty::Function(def, env) if args.construct && def.get().declared.is_none() => {
                    self.types.intern(Ty::Instance(def, env))
                }
                Ty::Function(def, env) => self.result(def, env, args),
                Ty::Class(def, env) => self.construct(def, env, args),
                // `cls()`
                Ty::ClassOf(of) => of,
                // `function make(Kind) { return new Kind() }`
                Ty::Argument(..) if args.construct => self.instance_of(one),
                Ty::External(_) if args.construct || self.dialect.policy.external_results => {
                    TyId::EXTERNAL
                }
                _ => TyId::UNKNOWN,
            });
        }
        self.types.union(&results)
    }

    /// What one function returns for these arguments.
    pub(super) fn result(&mut self, function: DefRef<'a>, env: Env, args: &Arguments<'a>) -> TyId {
        let function = self.choose(function, env, args);
        let args = self.with_names(function, args);
        if self.has_blocks() {
            let returned = self.inferred_result(function, env, &args);
            return self.result_by_role(function, returned, &args);
        }
        let mut returned = self.returns(function);
        if self.types.is_open(returned) {
            let env = self.infer_call(function, env, &args, None);
            returned = self.subst(returned, env);
        }
        self.result_by_role(function, returned, &args)
    }

    /// A new instance. Type arguments that are not written come from the constructor's arguments:
    /// `Box(user)` is a `Box[User]`.
    fn construct(&mut self, class: DefRef<'a>, env: Env, args: &Arguments<'a>) -> TyId {
        if self.has_blocks() {
            return self.inferred_instance(class, env, args);
        }
        let params = self.type_params(class);
        let mut env = self.explicit_arguments(&params, env, args);
        if params.iter().any(|&param| self.types.bound_to(env, param).is_none()) {
            let blank = self.types.intern(Ty::Instance(class, Env::EMPTY));
            let mut inference = Inference::new(Env::EMPTY);
            if let Some((constructor, inherited)) = self.constructor(blank) {
                let constructor = self.choose(constructor, inherited, args);
                let args = self.with_names(constructor, args);
                self.infer_arguments(constructor, inherited, &args, None, &mut inference);
            }
            let inferred = self.conclude(inference, &params);
            let own = self.types.pairs(inferred).iter().copied().filter(|p| params.contains(&p.0));
            let pairs = self.types.pairs(env).iter().copied().chain(own).collect();
            env = self.types.env(pairs);
        }
        self.types.intern(Ty::Instance(class, env))
    }

    /// The value of an argument.
    pub(super) fn passed(&mut self, passed: Passed<'a>) -> TyId {
        match passed {
            Passed::Term(unit, term) => self.value_of(unit, term),
            Passed::Value(value) => value,
        }
    }
}
