//! Holds a type against a declared one, and learns from that what its variables stand for.

use crate::engine::resolve::overloads::Arguments;
use crate::engine::resolve::ty::{Env, Pairs, Ty, TyId, Tys};
use crate::engine::resolve::{DefRef, Resolver, UnitRef};
use crate::facts::{DefFlags, DefKind, Space, TermId};

/// How many blanket blocks are followed, each for the bounds of the last.
const MAX_BLANKETS: u32 = 3;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Fit {
    No,
    /// A part of one of the types is not known.
    Maybe,
    Yes,
}

/// The variables that one comparison may give values.
pub(super) struct Matching {
    /// Each with its value so far, which starts as unknown.
    pairs: Pairs,
    /// The types must be the same. Otherwise an implementer or a pointer will do.
    exact: bool,
}

impl Matching {
    pub(super) fn new(variables: &[TyId], exact: bool) -> Self {
        Self { pairs: variables.iter().map(|&it| (it, TyId::UNKNOWN)).collect(), exact }
    }

    pub(super) fn pairs(&self) -> &[(TyId, TyId)] {
        &self.pairs
    }

    pub(super) fn known(&self) -> Pairs {
        self.pairs.iter().copied().filter(|pair| pair.1.is_known()).collect()
    }
}

impl<'a> Resolver<'a> {
    /// Whether a block is for this type, and what its type parameters then stand for.
    pub(super) fn fit_block(&mut self, block: DefRef<'a>, ty: TyId) -> (Fit, Env) {
        let pattern = self.returns(block);
        let mut matching = Matching::new(&self.type_params(block), true);
        let mut fit =
            if pattern.is_known() { self.fit_type(pattern, ty, &mut matching) } else { Fit::No };
        if fit != Fit::No && matches!(self.types.get(pattern), Ty::Param(_)) {
            fit = self.fit_blanket(pattern, ty);
        }
        if fit != Fit::No && matching.pairs.iter().any(|pair| !pair.1.is_known()) {
            matching.exact = false;
            self.within_blanket(|this| this.learn_from_bounds(&mut matching));
        }
        (fit, self.types.env(matching.known()))
    }

    /// Whether a type has the bounds of a blanket block's variable. Without any, it only may be meant.
    fn fit_blanket(&mut self, variable: TyId, ty: TyId) -> Fit {
        let bound = self.upper_bound(variable);
        if !bound.is_known() {
            return Fit::Maybe;
        }
        let check = |this: &mut Self| this.fit_type(bound, ty, &mut Matching::new(&[], false));
        self.within_blanket(check).unwrap_or(Fit::No)
    }

    fn within_blanket<T>(&mut self, work: impl FnOnce(&mut Self) -> T) -> Option<T> {
        (self.blocks.blankets < MAX_BLANKETS).then(|| {
            self.blocks.blankets += 1;
            let result = work(self);
            self.blocks.blankets -= 1;
            result
        })
    }

    /// `F: Fn() -> R` gives `R` once `F` is known.
    pub(super) fn learn_from_bounds(&mut self, matching: &mut Matching) {
        // A bound may tell about an earlier variable, whose own bound then tells more.
        for _ in 0..2 {
            let before = matching.pairs.clone();
            for index in 0..before.len() {
                let (variable, value) = matching.pairs[index];
                if value.is_known() && matches!(self.types.get(variable), Ty::Param(_)) {
                    let bound = self.upper_bound(variable);
                    if self.can_tell(bound, matching) {
                        self.fit_type(bound, value, matching);
                    }
                    if self.types.is_partial(value) && !self.is_maker(value) {
                        let known = self.types.env(matching.pairs.clone());
                        let bound = self.subst(bound, known);
                        let told = self.within_blanket(|this| this.implementer(value, bound));
                        let told = told.flatten().unwrap_or(TyId::UNKNOWN);
                        matching.pairs[index].1 = self.merged(matching.pairs[index].1, told);
                    }
                }
            }
            if matching.pairs == before {
                break;
            }
        }
    }

    /// What a partly known type must be to have a bound: a `Vec<_>` that is a `FromIterator<Jar>` is
    /// a `Vec<Jar>`.
    fn implementer(&mut self, ty: TyId, bound: TyId) -> Option<TyId> {
        let Ty::Instance(interface, env) = self.types.get(bound) else { return None };
        self.types.pairs(env).iter().find(|pair| pair.1.is_known())?;
        let (block, _) = self.implementation(ty, interface)?.block?;
        let (pattern, base) = (self.returns(block), *self.implemented_by(block).first()?);
        let mut matching = Matching::new(&self.type_params(block), true);
        self.fit_type(pattern, ty, &mut matching);
        self.fit_type(base, bound, &mut matching);
        matching.exact = false;
        self.learn_from_bounds(&mut matching);
        let env = self.types.env(matching.pairs);
        Some(self.subst(pattern, env))
    }

    /// Whether holding a value against this type could add anything.
    pub(super) fn can_tell(&self, pattern: TyId, matching: &Matching) -> bool {
        let mut values = matching.pairs.iter().map(|pair| pair.1);
        self.types.is_open(pattern) && values.any(|value| self.types.is_partial(value))
    }

    pub(super) fn fit_type(&mut self, pattern: TyId, value: TyId, matching: &mut Matching) -> Fit {
        self.type_step(|this| this.fit_one(pattern, value, matching)).unwrap_or(Fit::Maybe)
    }

    fn fit_one(&mut self, pattern: TyId, given: TyId, matching: &mut Matching) -> Fit {
        let pattern = self.plain(pattern);
        if let Some(index) = matching.pairs.iter().position(|pair| pair.0 == pattern) {
            // What makes values may still be called: `map(Some)`.
            let keeps = !matching.exact && self.is_maker(given);
            let value = if keeps { given } else { self.plain(given) };
            matching.pairs[index].1 = self.merged(matching.pairs[index].1, value);
            return Fit::Yes;
        }
        let value = self.plain(given);
        match (self.types.get(pattern), self.types.get(value)) {
            _ if !pattern.is_known() || !value.is_known() => Fit::Maybe,
            (Ty::Param(_) | Ty::This(_) | Ty::Mapped(..), _) => {
                if pattern == value {
                    Fit::Yes
                } else {
                    Fit::Maybe
                }
            }
            (Ty::Intersection(parts), _) => parts
                .iter()
                .fold(Fit::Yes, |all, &part| all.min(self.fit_type(part, value, matching))),
            (Ty::Function(def, env), _) => self.fit_function(def, env, given, matching),
            (Ty::Instance(def, env), _)
                if def.get().kind == DefKind::Interface && !matching.exact =>
            {
                self.fit_interface(def, env, value, matching)
            }
            (Ty::Instance(def, env), Ty::Instance(other, arguments)) if def == other => {
                let mut all = Fit::Yes;
                for (param, inner) in Pairs::from_slice(self.types.pairs(env)) {
                    let argument = self.types.bound_to(arguments, param).unwrap_or(TyId::UNKNOWN);
                    all = all.min(self.fit_type(inner, argument, matching));
                }
                all
            }
            (Ty::Instance(def, _), Ty::Intersection(parts)) => {
                let same = parts.iter().find(|&&part| self.def_of(part) == Some(def));
                same.map_or(Fit::No, |&part| self.fit_type(pattern, part, matching))
            }
            (Ty::Tuple(patterns), Ty::Tuple(values)) if patterns.len() == values.len() => {
                let pairs = patterns.iter().zip(values.iter());
                pairs.fold(Fit::Yes, |all, (&inner, &one)| {
                    all.min(self.fit_type(inner, one, matching))
                })
            }
            (Ty::External(_), Ty::External(_))
                if self.block_name(pattern) == self.block_name(value) =>
            {
                Fit::Yes
            }
            _ if matching.exact => Fit::No,
            // It may be an interface, which any type may implement.
            (Ty::External(_), _) => Fit::Maybe,
            _ => match self.dereferenced(value).filter(|&inner| inner != value) {
                Some(inner) => self.fit_type(pattern, inner, matching).min(Fit::Maybe),
                None => Fit::No,
            },
        }
    }

    fn is_maker(&mut self, value: TyId) -> bool {
        let (Ty::Class(def, _) | Ty::Instance(def, _)) = self.types.get(value) else {
            return false;
        };
        let is_instance = self.def_of(value).is_some() && def.get().kind != DefKind::Object;
        !is_instance && !self.written_members(def, self.dialect.call).is_empty()
    }

    fn fit_interface(
        &mut self,
        interface: DefRef<'a>,
        env: Env,
        value: TyId,
        matching: &mut Matching,
    ) -> Fit {
        let Some(found) = self.implementation(value, interface) else {
            // Only the repository's own interfaces have all their blocks in sight.
            return if interface.unit.is_prelude() { Fit::Maybe } else { Fit::No };
        };
        for (param, inner) in Pairs::from_slice(self.types.pairs(env)) {
            let Ty::Param(def) = self.types.get(param) else { continue };
            if self.can_tell(inner, matching) {
                let argument = match self.types.bound_to(found.env, param) {
                    None if def.is(DefFlags::MEMBER) => self.associated(value, def),
                    argument => argument.unwrap_or(TyId::UNKNOWN),
                };
                self.fit_type(inner, argument, matching);
            }
        }
        found.fit
    }

    /// Holds what a callback returns against the result of a function type.
    fn fit_function(
        &mut self,
        signature: DefRef<'a>,
        env: Env,
        callback: TyId,
        matching: &mut Matching,
    ) -> Fit {
        let code = self.callables(callback, false);
        let is_code = |ty: &TyId| matches!(self.types.get(*ty), Ty::Function(..) | Ty::Class(..));
        let Some(code) = code.iter().copied().find(is_code) else {
            return if self.def_of(callback).is_some() { Fit::No } else { Fit::Maybe };
        };
        let result = self.returns(signature);
        let result = self.subst(result, env);
        if self.can_tell(result, matching) {
            let known = self.types.env(matching.pairs.clone());
            let mut arguments = Tys::new();
            for param in &signature.get().params {
                let declared =
                    self.type_of(signature.unit, param.declared.unwrap_or(TermId::UNKNOWN));
                let declared = self.subst(declared, env);
                arguments.push(self.subst(declared, known));
            }
            let returned = self.invoke(code, &Arguments::values(&arguments));
            self.fit_type(result, returned, matching);
        }
        Fit::Yes
    }

    /// Several terms that have one type, each of which may know another part of it: after `let mut
    /// jars = Vec::new(); jars.push(jar)`, the first knows the `Vec` and the second the `Jar`.
    pub(in crate::engine::resolve) fn completed(
        &mut self,
        unit: UnitRef<'a>,
        terms: &[TermId],
        space: Space,
    ) -> TyId {
        let mut all = TyId::NOTHING;
        for &term in terms {
            let ty = self.eval(unit, term, space);
            // A later term may say what a generic type from outside is like.
            let is_vague = self.outside_type(all).is_some_and(|outside| outside.is_generic);
            all = if is_vague && self.def_of(ty).is_some() { ty } else { self.merged(all, ty) };
            let is_vague = self.outside_type(all).is_some_and(|outside| outside.is_generic);
            if !self.types.is_partial(all) && !is_vague {
                break;
            }
        }
        all
    }

    /// `first`, with the parts that it does not know taken from `second`.
    pub(super) fn merged(&mut self, first: TyId, second: TyId) -> TyId {
        if first == second || !self.types.is_partial(first) {
            return first;
        }
        let merge = |this: &mut Self| match (this.types.get(first), this.types.get(second)) {
            (Ty::Nothing, _) => second,
            (_, Ty::Nothing | Ty::Argument(..)) => first,
            (Ty::Unknown | Ty::Argument(..) | Ty::External(0), _) => second,
            (Ty::Instance(def, env), Ty::Instance(other, more)) if def == other => {
                let mut pairs = Pairs::from_slice(this.types.pairs(env));
                for pair in &mut pairs {
                    let other = this.types.bound_to(more, pair.0).unwrap_or(TyId::NOTHING);
                    pair.1 = this.merged(pair.1, other);
                }
                let env = this.types.env(pairs);
                this.types.intern(Ty::Instance(def, env))
            }
            // `None` and `Some(jar)`
            (Ty::Instance(one, _), Ty::Instance(other, _))
                if [one, other].iter().any(|def| def.get().kind == DefKind::Object) =>
            {
                let (first, second) = (this.plain(first), this.plain(second));
                this.merged(first, second)
            }
            (Ty::Tuple(one), Ty::Tuple(other)) if one.len() == other.len() => {
                let parts: Tys =
                    one.iter().zip(other.iter()).map(|(&a, &b)| this.merged(a, b)).collect();
                this.types.tuple(&parts)
            }

            _ => first,
        };
        self.type_step(merge).unwrap_or(first)
    }
}
