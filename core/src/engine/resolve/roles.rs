//! Applies the roles `wraps`, `calls` and `uses`, and finds the operands of all roles.
//!
//! A role belongs to a definition in a stub, so it holds under any alias and for no namesake.

use smallvec::SmallVec;

use super::names::Wanted;
use super::outcome::Outcome;
use super::overloads::{Arguments, Passed, Slot};
use super::ty::{Env, Ty, TyId, Tys};
use super::{DefRef, Lookup, Resolver, UnitRef};
use crate::engine::reads::Sym;
use crate::engine::roles::{Operand, Roles, Root};
use crate::facts::{Call, DefKind, Space, Term, TermId};
use crate::graph::{Confidence, EdgeKind};

/// A function of a stub that a call runs.
#[derive(Clone, Copy)]
pub(super) struct Player<'a> {
    /// The overload that takes the arguments.
    pub(super) function: DefRef<'a>,
    pub(super) roles: &'a Roles,
}

impl<'a> DefRef<'a> {
    pub(super) fn roles(self) -> Option<&'a Roles> {
        self.unit.0.stub.as_ref()?.roles.get(&self.id)
    }

    /// Whether it is a stub's type that may have members of the repository: a subclass's, or those
    /// that the library makes from the repository's definitions.
    pub(super) fn is_open_stub(self) -> bool {
        self.unit.stub.as_ref().is_some_and(|stub| !stub.closed)
            && matches!(self.get().kind, DefKind::Class | DefKind::Interface | DefKind::Type)
            && !self.roles().is_some_and(|roles| roles.closed)
    }
}

impl<'a> Resolver<'a> {
    /// The functions with roles among those that calling a value runs.
    pub(super) fn players(
        &mut self,
        callee: TyId,
        args: &Arguments<'a>,
    ) -> SmallVec<[Player<'a>; 1]> {
        let mut players = SmallVec::new();
        for one in self.callables(callee, args.construct) {
            let target = match self.types.get(one) {
                Ty::Function(def, env) => Some((def, env)),
                Ty::Class(..) => {
                    let instance = self.instance_of(one);
                    self.constructor(instance)
                }
                _ => None,
            };
            if let Some((function, env)) = target
                && let Some(roles) = function.roles()
            {
                players.push(Player { function: self.choose(function, env, args), roles });
            }
        }
        players
    }

    /// The index of each argument that a parameter takes.
    pub(super) fn arguments_for(
        function: DefRef<'a>,
        parameter: &str,
        args: &Arguments<'a>,
    ) -> SmallVec<[usize; 2]> {
        let name = Sym::of(parameter);
        let takes = |at: usize| function.unit.sym(function.get().params[at].name) == name;
        (0..args.list.len()).filter(|&at| args.param_for(function, at).is_some_and(takes)).collect()
    }

    /// What a call gives for an operand.
    pub(super) fn operand(
        &mut self,
        function: DefRef<'a>,
        operand: &Operand,
        args: &Arguments<'a>,
    ) -> Option<Passed<'a>> {
        let mut members = operand.members.iter().map(|name| Sym::of(name));
        let mut passed = match &operand.root {
            Root::Result => {
                let callee = self.types.intern(Ty::Function(function, Env::EMPTY));
                Passed::Value(self.type_step(|this| this.invoke(callee, args))?)
            }
            Root::Receiver => {
                args.source.map(|(unit, call)| self.receiver_term(unit, call.callee))?
            }
            Root::Parameter(parameter) => {
                match Self::arguments_for(function, parameter, args).first() {
                    Some(&index) => args.list[index].1,
                    // The attributes of `<Theme value={dark}>` are the members of its one parameter.
                    None => {
                        let attribute = Slot::Named(members.next()?);
                        args.list.iter().find(|(slot, _)| *slot == attribute)?.1
                    }
                }
            }
        };
        for name in members {
            let holder = self.passed(passed);
            let found = self.members(holder, self.well_known(name));
            passed = Passed::Value(self.eval_lookup(&found, Space::Value));
        }
        Some(passed)
    }

    /// The `Theme` of `Theme.Provider`, also where a variable holds that member. What is called
    /// as it stands is its own receiver.
    fn receiver_term(&mut self, unit: UnitRef<'a>, callee: TermId) -> Passed<'a> {
        let holder = self.denoted(unit, callee, Space::Value).defs.first().copied();
        let variable = holder.filter(|def| def.node().is_some() && !def.get().kind.is_callable());
        let (at, term) = match variable {
            Some(def) => (def.unit, def.get().value.unwrap_or(TermId::UNKNOWN)),
            None => (unit, callee),
        };
        match *at.term(term) {
            Term::Member { of, .. } => Passed::Term(at, of),
            _ => Passed::Term(unit, callee),
        }
    }

    /// What a function returns, given what its types say: the roles `wraps` and `consumes`, and a
    /// [wrapped](crate::facts::Param::wrapped) parameter, add to that.
    pub(super) fn result_by_role(
        &mut self,
        function: DefRef<'a>,
        declared: TyId,
        args: &Arguments<'a>,
    ) -> TyId {
        let Some(roles) = function.roles() else {
            if !function.get().params.iter().any(|param| param.wrapped) {
                return declared;
            }
            let mut results = Tys::from_slice(&[declared]);
            for passed in wrapped_parameters(function, args) {
                let value = self.passed(passed);
                results.extend(self.own_code(value).into_iter().map(|(one, _)| one));
            }
            return self.types.union(&results);
        };
        if let Some(key) = roles.consumes.as_ref().and_then(|key| self.operand(function, key, args))
        {
            return self.consumed(key, declared);
        }
        let wrapped = roles.wraps.as_ref().and_then(|inner| self.operand(function, inner, args));
        let Some(wrapped) = wrapped.map(|wrapped| self.passed(wrapped)) else { return declared };
        // The declared result gives the wrapper's own members, such as `cancel`.
        match self.def_of(declared) {
            Some(_) => self.map(wrapped, |this, one| this.types.intersection(&[one, declared])),
            None => wrapped,
        }
    }

    /// The arguments that the result of a call stands for: `Page` in `memo(Page)`.
    pub(super) fn wrapped_arguments(
        &mut self,
        unit: UnitRef<'a>,
        call: &'a Call,
    ) -> SmallVec<[Passed<'a>; 1]> {
        let mut wrapped = SmallVec::new();
        if call.args.is_empty() {
            return wrapped;
        }
        let (callee, args) = (self.value_of(unit, call.callee), Arguments::written(unit, call));
        for (function, env) in self.signatures(callee) {
            match function.roles().and_then(|roles| roles.wraps.as_ref()) {
                Some(operand) => {
                    let function = self.choose(function, env, &args);
                    wrapped.extend(self.operand(function, operand, &args));
                }
                None => wrapped.extend(wrapped_parameters(function, &args)),
            }
        }
        wrapped
    }

    /// The repository's functions and classes that calling a value runs.
    pub(super) fn own_code(&mut self, value: TyId) -> SmallVec<[(TyId, DefRef<'a>); 2]> {
        let callables = self.callables(value, false).into_iter();
        let code = callables.filter_map(|one| match self.types.get(one) {
            Ty::Function(def, _) | Ty::Class(def, _) => def.node().map(|_| (one, def)),
            _ => None,
        });
        code.collect()
    }

    /// Whether calling this function or class may have the role `calls` or `uses`.
    pub(super) fn may_defer(&self, callable: TyId) -> bool {
        match self.types.get(callable) {
            Ty::Function(def, _) => {
                def.roles().is_some_and(|roles| roles.calls.is_some() || roles.uses.is_some())
            }
            Ty::Class(def, _) => def.unit.is_stub(),
            _ => false,
        }
    }

    /// The functions that a library runs or uses for this call: `send` in `queue.enqueue(send)`.
    pub(super) fn deferred_calls(&mut self, call: TermId) -> Outcome<'a> {
        let (home, mut outcome) = (self.home, Outcome::default());
        let Term::Call(call) = home.0.term(call) else { return outcome };
        let (callee, args) = (self.value_of(home, call.callee), Arguments::written(home, call));
        for Player { function, roles } in self.players(callee, &args) {
            for (kind, operand) in
                [(EdgeKind::Calls, &roles.calls), (EdgeKind::References, &roles.uses)]
            {
                let operand = operand.as_ref().and_then(|it| self.operand(function, it, &args));
                let Some(value) = operand.map(|operand| self.passed(operand)) else { continue };
                for (_, def) in self.own_code(value) {
                    outcome.add(kind, def.node(), Confidence::Resolved);
                }
            }
        }
        outcome
    }

    /// A member that a decorator gives to a function: `send.delay` after `@task`.
    pub(super) fn decorated_member(
        &mut self,
        function: DefRef<'a>,
        value: TyId,
        wanted: Wanted<'a>,
    ) -> Option<Lookup<'a>> {
        function.get().decorators.iter().find_map(|&decorator| {
            let decorator = self.value_of(function.unit, decorator);
            let made = self.invoke(decorator, &Arguments::values(&[value]));
            self.wrapper_types(made).into_iter().find_map(|wrapper| {
                Some(self.members(wrapper, wanted)).filter(|found| found.member().is_some())
            })
        })
    }

    /// The instances of a stub's or the repository's types among the alternatives and parts of a type.
    fn wrapper_types(&self, ty: TyId) -> Tys {
        let parts = |one: TyId| match self.types.get(one) {
            Ty::Intersection(parts) => Tys::from_slice(parts),
            _ => Tys::from_slice(&[one]),
        };
        let is_wrapper = |def: DefRef<'a>| {
            (def.unit.is_stub() || def.node().is_some()) && !def.get().kind.is_callable()
        };
        let all = self.types.alternatives(ty).into_iter().flat_map(parts);
        all.filter(|&one| self.def_of(one).is_some_and(is_wrapper)).collect()
    }
}

fn wrapped_parameters<'a>(function: DefRef<'a>, args: &Arguments<'a>) -> SmallVec<[Passed<'a>; 1]> {
    let params = &function.get().params;
    let is_wrapped = |&at: &usize| args.param_for(function, at).is_some_and(|p| params[p].wrapped);
    (0..args.list.len()).filter(is_wrapped).map(|at| args.list[at].1).collect()
}
