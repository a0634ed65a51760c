//! Infers the type arguments of a call, by matching declared types against arguments one way.

use super::overloads::Arguments;
use super::ty::{Env, Pairs, Ty, TyId, Tys};
use super::{DefRef, Resolver};
use crate::facts::{DefKind, ParamKind, Space};

/// How deep a match follows members and results.
const MAX_DEPTH: u32 = 6;

pub(super) struct Inference {
    /// The variables that are not to be inferred.
    fixed: Env,
    /// Each variable with each of its candidates.
    candidates: Pairs,
    depth: u32,
}

impl Inference {
    pub(super) fn new(fixed: Env) -> Self {
        Self { fixed, candidates: Pairs::new(), depth: 0 }
    }
}

impl<'a> Resolver<'a> {
    /// The environment of a function in one call. With `asking`, the type expected of that argument
    /// is wanted, so neither it nor the callbacks after it have a say.
    pub(super) fn infer_call(
        &mut self,
        function: DefRef<'a>,
        env: Env,
        args: &Arguments<'a>,
        asking: Option<usize>,
    ) -> Env {
        let params = self.type_params(function);
        let env = self.explicit_arguments(&params, env, args);
        let mut inference = Inference::new(env);
        self.infer_arguments(function, Env::EMPTY, args, asking, &mut inference);
        let inferred = self.conclude(inference, &params);
        let pairs =
            self.types.pairs(env).iter().chain(self.types.pairs(inferred)).copied().collect();
        self.types.env(pairs)
    }

    pub(super) fn explicit_arguments(
        &mut self,
        params: &[TyId],
        env: Env,
        args: &Arguments<'a>,
    ) -> Env {
        let Some((unit, terms)) = args.type_args else { return env };
        let given = self.eval_all(unit, terms, Space::Type);
        let pairs = self.bind_params(params, &given);
        self.types.extend(env, &pairs)
    }

    /// `seen` turns the function's own terms into those of the variables that are inferred.
    pub(super) fn infer_arguments(
        &mut self,
        function: DefRef<'a>,
        seen: Env,
        args: &Arguments<'a>,
        asking: Option<usize>,
        inference: &mut Inference,
    ) {
        let params = &function.get().params;
        for index in (0..args.list.len()).filter(|&index| Some(index) != asking) {
            let Some(at) = args.param_for(function, index) else { continue };
            let pattern = match params[at].declared {
                Some(declared) => self.type_of(function.unit, declared),
                None if matches!(params[at].kind, ParamKind::Plain | ParamKind::Keyword) => {
                    self.types.intern(Ty::Argument(function, at as u32))
                }
                None => continue,
            };
            let pattern = self.subst(pattern, seen);
            if !self.types.is_open(pattern) {
                continue;
            }
            let value = self.passed(args.list[index].1);
            let is_callback = matches!(self.types.get(value), Ty::Function(def, _) if def.get().context.is_some());
            if !(is_callback && asking.is_some_and(|asked| index > asked)) {
                self.unify(pattern, value, inference);
            }
        }
        let absent = if args.has_spread() { TyId::UNKNOWN } else { TyId::NOTHING };
        for (at, _) in params.iter().enumerate().filter(|(_, param)| param.declared.is_none()) {
            inference
                .candidates
                .push((self.types.intern(Ty::Argument(function, at as u32)), absent));
        }
    }

    /// Gives each variable the union of its candidates. One of `own` that has none that is known
    /// takes its default, else its bound.
    pub(super) fn conclude(&mut self, inference: Inference, own: &[TyId]) -> Env {
        let mut candidates = inference.candidates;
        candidates.extend(own.iter().map(|&param| (param, TyId::NOTHING)));
        candidates.sort_by_key(|pair| pair.0);
        let mut pairs = Pairs::new();
        for group in candidates.chunk_by(|a, b| a.0 == b.0) {
            let variable = group[0].0;
            let known: Tys = group.iter().map(|pair| pair.1).filter(|ty| ty.is_known()).collect();
            let unknown = group.iter().any(|pair| pair.1 == TyId::UNKNOWN);
            let value = match self.types.get(variable) {
                _ if !known.is_empty() => self.types.union(&known),
                Ty::Argument(..) if unknown => TyId::UNKNOWN,
                Ty::Argument(..) => TyId::NOTHING,
                _ if unknown => self.upper_bound(variable),
                // Only a null was passed.
                _ if group.len() > usize::from(own.contains(&variable)) => TyId::NOTHING,
                _ => self.default_of(variable).unwrap_or_else(|| self.upper_bound(variable)),
            };
            pairs.push((variable, value));
        }
        self.types.env(pairs)
    }

    fn unify(&mut self, pattern: TyId, value: TyId, inference: &mut Inference) {
        if !self.types.is_open(pattern) || inference.depth >= MAX_DEPTH {
            return;
        }
        match self.types.get(pattern) {
            Ty::Param(_) | Ty::Argument(..) => {
                if self.types.bound_to(inference.fixed, pattern).is_none() {
                    inference.candidates.push((pattern, value));
                    // A bound may hold variables that nothing else mentions.
                    let bound = self.upper_bound(pattern);
                    inference.depth += 1;
                    self.unify(bound, value, inference);
                    inference.depth -= 1;
                }
            }
            Ty::Union(choices) => self.unify_union(&choices, value, inference),
            Ty::Intersection(parts) => {
                parts.iter().for_each(|&part| self.unify(part, value, inference))
            }
            _ => {
                inference.depth += 1;
                for one in self.types.alternatives(value) {
                    self.type_step(|this| this.unify_one(pattern, one, inference));
                }
                inference.depth -= 1;
            }
        }
    }

    /// An alternative goes to the choices that have its shape, else to the bare variables.
    fn unify_union(&mut self, choices: &[TyId], value: TyId, inference: &mut Inference) {
        let is_bare = |ty: &TyId| matches!(self.types.get(*ty), Ty::Param(_));
        let (bare, shaped): (Tys, Tys) = choices.iter().copied().partition(is_bare);
        for one in self.types.alternatives(value) {
            let before = inference.candidates.len();
            for &choice in &shaped {
                self.unify(choice, one, inference);
            }
            let matched = inference.candidates[before..].iter().any(|pair| pair.1.is_known());
            if !matched && !shaped.contains(&one) {
                bare.iter().for_each(|&variable| self.unify(variable, one, inference));
            }
        }
    }

    fn unify_one(&mut self, pattern: TyId, value: TyId, inference: &mut Inference) {
        match (self.types.get(pattern), self.types.get(value)) {
            (Ty::ClassOf(of), _) => {
                let instance = self.instance_of(value);
                self.unify(of, instance, inference);
            }
            (Ty::Predicate(of), Ty::Predicate(given)) => self.unify(of, given, inference),
            (_, Ty::Param(_) | Ty::This(_) | Ty::Argument(..)) => {
                let bound = self.upper_bound(value);
                self.unify(pattern, bound, inference);
            }
            (_, Ty::Intersection(parts)) => {
                parts.iter().for_each(|&p| self.unify(pattern, p, inference))
            }
            (Ty::Tuple(patterns), Ty::Tuple(values)) => {
                patterns.iter().zip(values.iter()).for_each(|(&p, &v)| self.unify(p, v, inference));
            }
            (Ty::Tuple(patterns), _) => {
                let element = self.index(value, TyId::UNKNOWN);
                patterns.iter().for_each(|&p| self.unify(p, element, inference));
            }
            (Ty::Function(def, env), _) => self.unify_function(def, env, value, inference),
            (Ty::Class(def, env), _) => {
                let instance = self.instance_of(value);
                self.unify_instance(def, env, instance, inference);
            }
            (Ty::Instance(..), Ty::Function(..)) => {
                for (def, env) in self.signatures(pattern) {
                    self.unify_function(def, env, value, inference);
                }
            }
            (Ty::Instance(..), Ty::Class(..) | Ty::ClassOf(_)) => {
                for one in self.callables(pattern, true) {
                    if let Ty::Function(def, env) = self.types.get(one) {
                        self.unify_function(def, env, value, inference);
                    }
                }
            }
            (Ty::Instance(def, env), _) => self.unify_instance(def, env, value, inference),
            _ => {}
        }
    }

    fn unify_instance(
        &mut self,
        def: DefRef<'a>,
        env: Env,
        value: TyId,
        inference: &mut Inference,
    ) {
        let value = self.widen(value);
        let patterns = Pairs::from_slice(self.types.pairs(env));
        if let Some(given) = self.as_instance_of(value, def).filter(|_| def.get().has_node()) {
            for (param, pattern) in patterns {
                let argument = self.types.bound_to(given, param).unwrap_or(param);
                self.unify(pattern, argument, inference);
            }
        } else if value == TyId::UNKNOWN {
            patterns.iter().for_each(|pair| self.unify(pair.1, value, inference));
        } else if def.get().kind == DefKind::Interface {
            let pattern = self.types.intern(Ty::Instance(def, env));
            self.unify_members(pattern, def, value, inference);
        }
    }

    fn unify_members(
        &mut self,
        pattern: TyId,
        def: DefRef<'a>,
        value: TyId,
        inference: &mut Inference,
    ) {
        let bases: Vec<_> = self.ancestors(def).iter().filter_map(|a| self.def_of(a.ty)).collect();
        for holder in [def].into_iter().chain(bases) {
            for name in self.listed_members(holder).into_iter().map(DefRef::name) {
                let Some(given) = self.special(value, name) else { continue };
                let Some(expected) = self.special(pattern, name) else { continue };
                let expected = self.eval_member(expected, Space::Value);
                if self.types.is_open(expected) {
                    let given = self.eval_member(given, Space::Value);
                    self.unify(expected, given, inference);
                }
            }
        }
    }

    fn unify_function(
        &mut self,
        def: DefRef<'a>,
        env: Env,
        value: TyId,
        inference: &mut Inference,
    ) {
        let result = self.returns(def);
        let result = self.subst(result, env);
        for one in self.callables(value, false) {
            let Ty::Function(given, given_env) = self.types.get(one) else {
                let made = match self.types.get(one) {
                    Ty::Class(..) | Ty::ClassOf(_) => self.instance_of(one),
                    _ => TyId::UNKNOWN,
                };
                self.unify(result, made, inference);
                continue;
            };
            if self.types.is_open(result) {
                let returned = self.returns(given);
                let returned = self.subst(returned, given_env);
                self.unify(result, returned, inference);
            }
            for (expected, param) in def.get().params.iter().zip(&given.get().params) {
                let (Some(expected), Some(declared)) = (expected.declared, param.declared) else {
                    continue;
                };
                let expected = self.type_of(def.unit, expected);
                let expected = self.subst(expected, env);
                // What a callback accepts counts only where nothing else has spoken.
                if inference.candidates.iter().all(|pair| pair.0 != expected) {
                    let declared = self.type_of(given.unit, declared);
                    let declared = self.subst(declared, given_env);
                    self.unify(expected, declared, inference);
                }
            }
        }
    }
}
