//! What the variables of a function stand for in one call.

use super::fit::Matching;
use crate::engine::resolve::overloads::{Arguments, Passed};
use crate::engine::resolve::ty::{Env, Ty, TyId, Tys};
use crate::engine::resolve::{DefRef, Resolver};
use crate::facts::{DefFlags, DefKind, Name, Space, Term};

impl<'a> Resolver<'a> {
    /// What a function returns for these arguments.
    pub(in crate::engine::resolve) fn inferred_result(
        &mut self,
        function: DefRef<'a>,
        env: Env,
        args: &Arguments<'a>,
    ) -> TyId {
        let returned = self.returns(function);
        if !self.types.is_open(returned) {
            return returned;
        }
        let env = self.variables_in_call(function, env, args, None);
        self.subst(returned, env)
    }

    /// What a function expects as one argument, given the others. For `F: Fn(T)` that is the bound.
    pub(in crate::engine::resolve) fn inferred_argument(
        &mut self,
        function: DefRef<'a>,
        env: Env,
        args: &Arguments<'a>,
        index: usize,
    ) -> TyId {
        let mut declared = self.declared_for(function, args, index);
        let env = self.variables_in_call(function, env, args, Some(index));
        if matches!(self.types.get(declared), Ty::Param(_)) {
            let bound = self.upper_bound(declared);
            if !self.signatures(bound).is_empty() {
                declared = bound;
            }
        }
        self.subst(declared, env)
    }

    /// A new instance. Its constructor, if it has one, is generic in the same variables.
    pub(in crate::engine::resolve) fn inferred_instance(
        &mut self,
        class: DefRef<'a>,
        env: Env,
        args: &Arguments<'a>,
    ) -> TyId {
        match self.written_members(class, self.dialect.call).first() {
            Some(&constructor) => self.inferred_result(constructor, env, args),
            None => self.types.intern(Ty::Instance(class, env)),
        }
    }

    /// The declared type that takes an argument. In `Jar::open(jar)` the first is the receiver.
    pub(super) fn declared_for(
        &mut self,
        function: DefRef<'a>,
        args: &Arguments<'a>,
        index: usize,
    ) -> TyId {
        let at = match index.checked_sub(usize::from(passes_receiver(function, args))) {
            Some(at) if at == index => args.param_for(function, index),
            Some(at) => Some(at),
            None => return self.receiver_type(function),
        };
        let declared = at.and_then(|at| function.get().params.get(at)?.declared);
        declared.map_or(TyId::UNKNOWN, |declared| self.type_of(function.unit, declared))
    }

    fn receiver_type(&mut self, method: DefRef<'a>) -> TyId {
        match self.holder_of(method) {
            Some(block) if block.get().kind == DefKind::Block => self.returns(block),
            Some(interface) => self.types.intern(Ty::This(interface)),
            None => TyId::UNKNOWN,
        }
    }

    /// The block or the interface that a member is written in.
    pub(super) fn holder_of(&mut self, member: DefRef<'a>) -> Option<DefRef<'a>> {
        let parent = member.get().parent.filter(|_| member.is(DefFlags::MEMBER))?;
        let holder = self.def(member.unit, parent);
        matches!(holder.get().kind, DefKind::Block | DefKind::Interface).then_some(holder)
    }

    /// `asking` is the argument whose expected type is wanted. It is left out, and so are the
    /// callbacks after it.
    fn variables_in_call(
        &mut self,
        function: DefRef<'a>,
        env: Env,
        args: &Arguments<'a>,
        asking: Option<usize>,
    ) -> Env {
        let mut variables = self.type_params(function);
        let stated: Tys = match args.type_args {
            Some((unit, terms)) => self.eval_all(unit, terms, Space::Type),
            None => Tys::new(),
        };
        let own = variables.len();
        if let Some(holder) = self.holder_of(function) {
            variables.extend(self.type_params(holder));
            if holder.get().kind == DefKind::Interface {
                variables.push(self.types.intern(Ty::This(holder)));
            }
        }
        let mut matching = Matching::new(&variables, false);
        for (index, &variable) in variables.iter().enumerate() {
            let stated = stated.get(index).copied().filter(|_| index < own);
            if let Some(given) = stated.or(self.types.bound_to(env, variable)) {
                self.fit_type(variable, given, &mut matching);
            }
        }
        for (index, &(_, passed)) in args.list.iter().enumerate() {
            if asking.is_some_and(|asked| index == asked || index > asked && is_callback(passed)) {
                continue;
            }
            let pattern = self.declared_for(function, args, index);
            if self.can_tell(pattern, &matching) {
                let value = self.passed(passed);
                self.fit_type(pattern, value, &mut matching);
            }
        }
        self.learn_from_bounds(&mut matching);
        if let Some((unit, call)) = args.source
            && let Some(context) = call.context
        {
            let returned = self.returns(function);
            if self.can_tell(returned, &matching) {
                let expected = self.value_of(unit, context);
                self.fit_type(returned, expected, &mut matching);
                self.learn_from_bounds(&mut matching);
            }
        }
        self.types.extend(env, matching.pairs())
    }
}

/// Whether a method is named by a path, and so is given its receiver as an argument.
pub(super) fn passes_receiver(function: DefRef<'_>, args: &Arguments<'_>) -> bool {
    let is_on_value = args
        .source
        .is_some_and(|(unit, call)| matches!(unit.term(call.callee), Term::Member { .. }));
    function.get().kind == DefKind::Method && !function.is(DefFlags::STATIC) && !is_on_value
}

fn is_callback(passed: Passed<'_>) -> bool {
    matches!(passed, Passed::Term(unit, term) if matches!(*unit.term(term),
        Term::Def(def) if unit.facts.defs[def.index()].name == Name::NONE))
}
