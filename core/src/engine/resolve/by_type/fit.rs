//! Whether a value is of a parameter's type. Type arguments are left out, except an array's.

use crate::engine::reads::Sym;
use crate::engine::resolve::overloads::arity;
use crate::engine::resolve::ty::{Env, Ty, TyId, Tys};
use crate::engine::resolve::{DefRef, Member, Resolver};
use crate::facts::{DefFlags, DefKind, ParamKind, Space, TermId};

/// From the worst to the best.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Fit {
    No,
    /// One of the types, or one of its bases, is not known.
    Maybe,
    /// Once it is boxed or unboxed.
    Converted,
    Yes,
}

impl Fit {
    fn of(holds: bool, fit: Self) -> Self {
        if holds { fit } else { Self::No }
    }
}

impl<'a> Resolver<'a> {
    pub(super) fn root_type(&mut self) -> TyId {
        let known = self.type_state.root;
        let root = known.unwrap_or_else(|| self.prelude_instance(self.dialect.root, &[]));
        *self.type_state.root.insert(root)
    }

    /// The class of a literal, or the bound of a variable.
    pub(super) fn bound_or_root(&mut self, ty: TyId) -> TyId {
        let wide = self.widen(ty);
        let bound = self.upper_bound(wide);
        if bound.is_known() { bound } else { self.root_type() }
    }

    pub(super) fn erased(&mut self, ty: TyId) -> TyId {
        let step =
            |this: &mut Self, ty| this.type_step(|it| it.erased(ty)).unwrap_or(TyId::UNKNOWN);
        match self.types.get(ty) {
            Ty::Instance(..) if let Some(element) = self.array_element(ty) => {
                let element = step(self, element);
                self.tuple_of(element)
            }
            Ty::Instance(def, _) => self.types.intern(Ty::Instance(def, Env::EMPTY)),
            Ty::Param(_) | Ty::This(_) | Ty::Text(_) | Ty::Tuple(_) => {
                let bound = self.bound_or_root(ty);
                step(self, bound)
            }
            Ty::Union(_) => self.map(ty, step),
            Ty::Intersection(parts) => {
                let parts: Tys = parts.iter().map(|&part| step(self, part)).collect();
                self.types.intersection(&parts)
            }
            _ => ty,
        }
    }

    /// A rest parameter has the type of one argument.
    pub(super) fn parameter_types(&mut self, function: DefRef<'a>, env: Env) -> Tys {
        let types = function.get().params.iter().map(|param| {
            let declared = self.type_of(function.unit, param.declared.unwrap_or(TermId::UNKNOWN));
            self.subst(declared, env)
        });
        types.collect()
    }

    /// A rest parameter is an array.
    pub(super) fn erased_parameters(&mut self, member: Member<'a>) -> Tys {
        let mut types = self.parameter_types(member.def, member.env);
        for (ty, param) in types.iter_mut().zip(&member.def.get().params) {
            let erased = self.erased(*ty);
            *ty = if param.kind == ParamKind::Rest { self.tuple_of(erased) } else { erased };
        }
        types
    }

    pub(super) fn array_element(&self, ty: TyId) -> Option<TyId> {
        let Ty::Instance(def, env) = self.types.get(ty) else { return None };
        let is_array = def.unit.is_prelude() && def.name() == self.dialect.tuple_type;
        self.types.pairs(env).first().filter(|_| is_array).map(|pair| pair.1)
    }

    /// What an array gives to a rest parameter whose only argument it is: its elements.
    pub(in crate::engine::resolve) fn spread(&mut self, value: TyId) -> TyId {
        self.array_element(value).filter(|&it| !self.is_primitive(it)).unwrap_or(value)
    }

    pub(super) fn converted(&mut self, value: TyId) -> Option<TyId> {
        let is_built_in = self.def_of(value)?.unit.is_prelude();
        let name = if is_built_in { self.dialect.conversion } else { Sym::NONE };
        self.special(value, name).map(|member| self.eval_member(member, Space::Value))
    }

    /// Both types are erased.
    pub(super) fn fit(&mut self, value: TyId, declared: TyId) -> Fit {
        if let Ty::Union(all) = self.types.get(value) {
            return all.iter().map(|&one| self.fit(one, declared)).min().unwrap_or(Fit::No);
        }
        match self.subtype(value, declared) {
            Fit::No if let Some(converted) = self.converted(value) => {
                self.subtype(converted, declared).min(Fit::Converted)
            }
            fit => fit,
        }
    }

    /// The same without conversions.
    pub(super) fn subtype(&mut self, value: TyId, declared: TyId) -> Fit {
        if value == declared && value > TyId::EXTERNAL {
            return Fit::Yes;
        }
        self.type_step(|this| this.compare(value, declared)).unwrap_or(Fit::Maybe)
    }

    fn compare(&mut self, value: TyId, declared: TyId) -> Fit {
        let is_root = declared == self.root_type();
        match (self.types.get(value), self.types.get(declared)) {
            (Ty::Nothing, _) => Fit::of(!self.is_primitive(declared), Fit::Yes),
            (Ty::Union(all), _) => {
                all.iter().map(|&one| self.subtype(one, declared)).min().unwrap_or(Fit::No)
            }
            (_, Ty::Intersection(parts)) => {
                parts.iter().map(|&part| self.subtype(value, part)).min().unwrap_or(Fit::No)
            }
            (Ty::Intersection(parts), _) => {
                parts.iter().map(|&part| self.subtype(part, declared)).max().unwrap_or(Fit::No)
            }
            (Ty::Function(given, _), Ty::Instance(def, _)) => {
                self.callback_fit(given, declared, def)
            }
            // `Jar::new`, where the class declares no constructor.
            (Ty::Class(..), Ty::Instance(..)) => {
                Fit::of(self.has_result(declared) == Some(true), Fit::Yes)
            }
            (Ty::External(_), _) if !self.type_state.outside_types.contains(&value) => Fit::Maybe,
            (Ty::External(_) | Ty::Instance(..), _) if is_root => {
                Fit::of(!self.is_primitive(value), Fit::Yes)
            }
            (Ty::External(_), Ty::Instance(def, _)) => Fit::of(is_open_to_outside(def), Fit::Maybe),
            (Ty::Instance(..), Ty::Instance(..))
                if let Some((given, wanted)) =
                    self.array_element(value).zip(self.array_element(declared)) =>
            {
                let is_apart = given != TyId::UNKNOWN && self.is_primitive(wanted);
                if is_apart { Fit::No } else { self.subtype(given, wanted) }
            }
            (Ty::Instance(own, _), Ty::Instance(..) | Ty::External(_)) => {
                self.by_bases(own, declared)
            }
            _ => Fit::Maybe,
        }
    }

    fn by_bases(&mut self, class: DefRef<'a>, declared: TyId) -> Fit {
        let (ancestors, wanted) = (self.ancestors(class), self.def_of(declared));
        let fits = ancestors.iter().map(|ancestor| match self.types.get(ancestor.ty) {
            Ty::Instance(def, _) => Fit::of(Some(def) == wanted, Fit::Yes),
            Ty::External(_) if ancestor.ty == declared => Fit::Yes,
            Ty::External(_) => Fit::of(wanted.is_none_or(is_open_to_outside), Fit::Maybe),
            _ => Fit::Maybe,
        });
        fits.max().unwrap_or(Fit::No)
    }

    /// A lambda fits by the number of its parameters. A method may take its receiver first.
    fn callback_fit(&mut self, given: DefRef<'a>, declared: TyId, class: DefRef<'a>) -> Fit {
        if class.get().kind != DefKind::Interface {
            return Fit::No;
        }
        let Some(&(expected, _)) = self.signatures(declared).first() else {
            let ancestors = self.ancestors(class);
            let has_outside = ancestors.iter().any(|it| self.def_of(it.ty).is_none());
            return Fit::of(has_outside, Fit::Maybe);
        };
        let (needs, takes) = arity(given.get());
        let has_receiver =
            given.is(DefFlags::MEMBER) && !given.is(DefFlags::STATIC | DefFlags::CONSTRUCTOR);
        let counts = needs..=takes.saturating_add(has_receiver.into());
        // What a lambda with parameters returns would depend on the overload that is chosen.
        let gives_value = given.get().value.is_some_and(|value| value != TermId::NOTHING);
        let calls_void = takes == 0 && gives_value && self.returns(given) == TyId::NOTHING;
        let lacks_result = (is_void(given) || calls_void) && !is_void(expected);
        // A prelude lists only some overloads of a name, but an array has just one constructor.
        let has_others = given.unit.is_prelude() && given.name() != self.dialect.tuple_type;
        let takes_them = counts.contains(&expected.get().params.len()) || has_others;
        Fit::of(takes_them && !lacks_result, Fit::Yes)
    }

    /// Whether a function type has a result. `None` for any other type.
    pub(super) fn has_result(&mut self, declared: TyId) -> Option<bool> {
        self.signatures(declared).first().map(|&(function, _)| !is_void(function))
    }

    fn is_primitive(&mut self, ty: TyId) -> bool {
        let Some(def) = self.def_of(ty).filter(|def| def.unit.is_prelude() && !def.unit.is_stub())
        else {
            return false;
        };
        let root = self.root_type();
        ty != root && self.ancestors(def).iter().all(|ancestor| ancestor.ty != root)
    }
}

fn is_void(function: DefRef<'_>) -> bool {
    function.get().declared == Some(TermId::NOTHING)
}

/// Whether a type from outside the repository may be a subtype of this one.
fn is_open_to_outside(def: DefRef<'_>) -> bool {
    def.unit.is_prelude() && (def.get().kind == DefKind::Interface || def.is(DefFlags::ABSTRACT))
}
