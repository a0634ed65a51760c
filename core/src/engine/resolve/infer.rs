//! Infers the type arguments of a call, by matching declared types against arguments one way.

use super::overloads::{Arguments, Passed};
use super::ty::{Env, Pairs, Ty, TyId, Tys};
use super::{DefRef, Hit, Lookup, Resolver};
use crate::facts::{DefFlags, DefKind, ParamKind, Space, Term};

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

    /// Adds the candidates for those variables of which nothing is known yet.
    fn fill_in(&mut self, mut more: Pairs) {
        more.retain(|&mut (variable, value)| {
            let mut others = self.candidates.iter();
            value.is_known() && !others.any(|other| other.0 == variable && other.1.is_known())
        });
        self.candidates.extend(more);
    }
}

impl<'a> Resolver<'a> {
    /// What the variables of a function stand for in one call: in `first(users)`, `T` is `User`.
    ///
    /// `asking` is the argument whose expected type is wanted. It is left out, and so are the
    /// callbacks after it, whose parameters may depend on it: `pipe(x, a => f(a), b => g(b))`.
    pub(super) fn infer_call(
        &mut self,
        function: DefRef<'a>,
        env: Env,
        args: &Arguments<'a>,
        asking: Option<usize>,
    ) -> Env {
        let params = self.type_params(function);
        // In `func (p *Pen[E]) Make[T any]()`, the receiver has given `E`, and `Make[Cat]` states `T`.
        let is_given = |&&param: &&TyId| {
            function.get().owner.is_some() && self.types.bound_to(env, param).is_some()
        };
        let given = params.iter().take_while(is_given).count();
        let env = self.explicit_arguments(&params[given..], env, args);
        let mut inference = Inference::new(env);
        self.infer_arguments(function, Env::EMPTY, args, asking, &mut inference);
        if let Some((unit, call)) = args.source
            && let Some(context) =
                call.context.filter(|_| function.unit.is_stub() || asking.is_some())
        {
            let (returned, expected) = (self.returns(function), self.value_of(unit, context));
            if function.unit.is_stub() {
                let mut from_context = Inference::new(env);
                self.unify(returned, expected, &mut from_context);
                // A place that expects nothing in particular does not make the result unknown.
                inference
                    .candidates
                    .extend(from_context.candidates.into_iter().filter(|it| it.1.is_known()));
            } else {
                self.infer_from_result(returned, expected, &mut inference);
            }
        }
        if let Some(asked) = asking.filter(|_| !params.is_empty() && !function.unit.is_stub()) {
            self.infer_from_members(function, args, asked, &mut inference);
        }
        let inferred = self.conclude(inference, &params);
        let pairs =
            self.types.pairs(env).iter().chain(self.types.pairs(inferred)).copied().collect();
        self.types.env(pairs)
    }

    /// Gives the variables about which the arguments say nothing what the expected result says: `U`
    /// is `Jar` in `const jars: Jar[] = lids.map(…)`.
    fn infer_from_result(&mut self, result: TyId, expected: TyId, inference: &mut Inference) {
        let mut from_result = Inference::new(inference.fixed);
        self.unify(result, expected, &mut from_result);
        inference.fill_in(from_result.candidates);
    }

    /// The members of a literal tell about one another: in `list({ rows: jars, show: (row) => … })`
    /// the `row` is a `Jar`. A literal in it does not replace a bound, which is to give it its types.
    fn infer_from_members(
        &mut self,
        function: DefRef<'a>,
        args: &Arguments<'a>,
        asked: usize,
        inference: &mut Inference,
    ) {
        let Passed::Term(unit, term) = args.list[asked].1 else { return };
        let Term::Def(id) = *unit.term(term) else { return };
        let param = args.param_for(function, asked).map(|at| function.get().params[at]);
        let Some(declared) = param.and_then(|param| param.declared) else { return };
        if self.def(unit, id).get().kind != DefKind::Object {
            return;
        }
        let (pattern, literal) = (self.type_of(function.unit, declared), self.value_of(unit, term));
        let mut found = Inference::new(inference.fixed);
        self.unify(pattern, literal, &mut found);
        found.candidates.retain(|&mut (variable, value)| {
            let is_written = |one: &TyId| match self.types.get(*one) {
                Ty::Instance(def, _) => def.get().kind == DefKind::Object || def.unit.is_prelude(),
                other => matches!(other, Ty::Function(..) | Ty::Tuple(_)),
            };
            let has_literal = self.types.alternatives(value).iter().any(is_written);
            value != literal && !(has_literal && self.upper_bound(variable).is_known())
        });
        inference.fill_in(found.candidates);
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

    /// Matches each argument with its parameter. `seen` is applied to the parameter's type first:
    /// for an inherited constructor, it turns the base's type parameters into those of the class.
    pub(super) fn infer_arguments(
        &mut self,
        function: DefRef<'a>,
        seen: Env,
        args: &Arguments<'a>,
        asking: Option<usize>,
        inference: &mut Inference,
    ) {
        let params = &function.get().params;
        // In a stub the asked argument counts too: in `create((set, get) => ({…}))`, `get` gives
        // the very object that the callback returns.
        let counts = |&index: &usize| match asking {
            Some(asked)
                if index >= asked && args.needs_context(asked) && args.needs_context(index) =>
            {
                false
            }
            Some(asked) => index != asked || function.unit.is_stub(),
            None => true,
        };
        for index in (0..args.list.len()).filter(counts) {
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
            let mut value = self.passed(args.list[index].1);
            if params[at].kind == ParamKind::Rest
                && params.len() == args.list.len()
                && self.by_type()
            {
                value = self.spread(value);
            }
            let is_callback = matches!(self.types.get(value), Ty::Function(def, _) if def.get().context.is_some());
            if !(is_callback && asking.is_some_and(|asked| index > asked)) {
                self.unify(pattern, value, inference);
            }
        }
        // A parameter without a type that gets no argument holds nothing, unless a spread may fill
        // it.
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

    /// Collects what the variables in `pattern` must be for it to fit `value`.
    fn unify(&mut self, pattern: TyId, value: TyId, inference: &mut Inference) {
        if !self.types.is_open(pattern) || inference.depth >= MAX_DEPTH {
            return;
        }
        match self.types.get(pattern) {
            Ty::Argument(..) => {
                if self.types.bound_to(inference.fixed, pattern).is_none() {
                    inference.candidates.push((pattern, value));
                }
            }
            Ty::Param(_) => {
                if self.types.bound_to(inference.fixed, pattern).is_none() {
                    inference.candidates.push((pattern, value));
                    // `<E, L extends List<E>>(list: L)` mentions `E` only in a bound.
                    let bound = self.upper_bound(pattern);
                    inference.depth += 1;
                    self.unify(bound, value, inference);
                    inference.depth -= 1;
                }
            }
            Ty::Union(choices) => self.unify_union(choices, value, inference),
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

    /// For `T | Promise<T>`, a promise is matched with `Promise<T>` alone, and any other value with
    /// `T`.
    fn unify_union(&mut self, choices: &[TyId], value: TyId, inference: &mut Inference) {
        let is_bare = |ty: &TyId| matches!(self.types.get(*ty), Ty::Param(_));
        let (bare, shaped): (Tys, Tys) = choices.iter().copied().partition(is_bare);
        let mut others = Tys::new();
        for one in self.types.alternatives(value) {
            let before = inference.candidates.len();
            for &choice in &shaped {
                self.unify(choice, one, inference);
            }
            let matched = inference.candidates[before..].iter().any(|pair| pair.1.is_known());
            if !matched && !shaped.contains(&one) {
                others.push(one);
            }
        }
        // As one candidate, a value that is only partly known stays so.
        if !others.is_empty() {
            let others = self.types.union(&others);
            bare.iter().for_each(|&variable| self.unify(variable, others, inference));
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
            // A member that gives `Self` gives the whole, which no part alone would tell.
            (Ty::Instance(shape, _), Ty::Intersection(_))
                if shape.unit.is_stub() && shape.is(DefFlags::STRUCTURAL) =>
            {
                self.unify_members(pattern, shape, value, inference);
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
            // `inject(Router)`: a package's class makes nothing of ours.
            (Ty::Instance(def, _), Ty::External(_)) if def.unit.is_stub() => {
                for one in self.callables(pattern, true) {
                    if let Ty::Function(def, env) = self.types.get(one) {
                        let made = self.returns(def);
                        let made = self.subst(made, env);
                        self.unify(made, TyId::EXTERNAL, inference);
                    }
                }
            }
            (Ty::Instance(shape, _), Ty::Function(..)) => {
                if shape.unit.is_stub() {
                    self.unify_members(pattern, shape, value, inference);
                }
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

    /// Matches a value with an interface that it does not declare, member by member: `{ value: user
    /// }` against `{ value: T }`.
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
                // A module's export counts as its member: `{ default: C }` against `import("./a")`.
                let given = self.members(value, self.well_known(name));
                if !matches!(given.hits.first(), Some(Hit::Member(_) | Hit::Term(..))) {
                    continue;
                }
                let Some(expected) = self.special(pattern, name) else { continue };
                let expected = self.eval_member(expected, Space::Value);
                if self.types.is_open(expected) {
                    let given = self.eval_lookup(&Lookup::hit(given.hits[0]), Space::Value);
                    self.unify(expected, given, inference);
                }
            }
        }
    }

    /// Matches a callback with a function type, by its result and then by its parameters.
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
                // `map(admins, (u: User) => …)` keeps `Admin` for `T`: the type of a callback's
                // parameter counts only if `T` has no other candidate.
                if inference.candidates.iter().all(|pair| pair.0 != expected) {
                    let declared = self.type_of(given.unit, declared);
                    let declared = self.subst(declared, given_env);
                    self.unify(expected, declared, inference);
                }
            }
        }
    }
}
