//! The types of definitions, of their parameters and results, and of generic types in use.

use super::ty::{Env, Pairs, Ty, TyId, Tys};
use super::{DefRef, Member, Resolver, UnitRef};
use crate::facts::{DefFlags, DefKind, ParamKind, Space, TermId};

impl<'a> Resolver<'a> {
    /// What the name of a definition stands for, in an expression or in an annotation.
    pub(super) fn eval_def(&mut self, def: DefRef<'a>, space: Space) -> TyId {
        let ty = match (def.get().kind, space) {
            (DefKind::TypeParameter, _) => Ty::Param(def),
            // A case of an enumeration is of the type of the whole.
            (DefKind::Object, Space::Type) if self.has_blocks() => return self.returns(def),
            (DefKind::Block, _) => return self.returns(def),
            (DefKind::Object | DefKind::Namespace, _) => Ty::Instance(def, Env::EMPTY),
            (DefKind::Class | DefKind::Interface | DefKind::Type, Space::Value) => {
                Ty::Class(def, Env::EMPTY)
            }
            (DefKind::Class | DefKind::Interface | DefKind::Type | DefKind::Alias, Space::Type) => {
                return self.instantiate(def, &[]);
            }
            (DefKind::Alias, Space::Value) => {
                let named = self.eval_def(def, Space::Type);
                return self.class_of(named);
            }
            (DefKind::Function | DefKind::Method, _) if self.is_getter(def) => {
                return self.returns(def);
            }
            (DefKind::Function, Space::Type) if self.acts_as_class(def) => {
                Ty::Instance(def, Env::EMPTY)
            }
            (DefKind::Function | DefKind::Method, _) if def.is(DefFlags::SETTER) => Ty::Unknown,
            (DefKind::Function | DefKind::Method, _) => Ty::Function(def, Env::EMPTY),
            (DefKind::Field | DefKind::Variable, Space::Value) => return self.returns(def),
            // After `Users = list[User]`, the variable serves as a type.
            (DefKind::Field | DefKind::Variable, Space::Type) => {
                if let Some(value) = def.get().value {
                    return self.type_of(def.unit, value);
                }
                let held = self.returns(def);
                return self.instance_of(held);
            }
        };
        self.types.intern(ty)
    }

    /// Whether a function is a class too, as `Shape` is after `Shape.prototype.area = …`.
    fn acts_as_class(&self, function: DefRef<'a>) -> bool {
        self.project.dialect(function.unit.language).policy.constructor_functions
            && function.unit.names.with_instances.contains(&function.id)
    }

    pub(super) fn eval_member(&mut self, member: Member<'a>, space: Space) -> TyId {
        if let Some(value) = member.mapped {
            return value;
        }
        let raw = self.eval_def(member.def, space);
        let ty = self.subst(raw, member.env);
        let is_static_field =
            member.def.get().kind == DefKind::Field && member.def.is(DefFlags::STATIC);
        if is_static_field && space == Space::Value {
            let ty = self.with_inherited_type(member, ty);
            self.through_descriptor(ty, member)
        } else {
            ty
        }
    }

    /// What a function returns or a variable holds, in terms of its own variables.
    pub(super) fn returns(&mut self, def: DefRef<'a>) -> TyId {
        match (def.get().declared, def.get().value) {
            (Some(declared), _) => self.type_of(def.unit, declared),
            (None, Some(value)) => self.value_of(def.unit, value),
            (None, None) => TyId::UNKNOWN,
        }
    }

    /// What a parameter holds: its declared type, else the type that the function's place or the
    /// overridden method gives it, else its default and whatever a caller passes.
    pub(super) fn param_value(&mut self, function: DefRef<'a>, index: usize) -> TyId {
        let Some(param) = function.get().params.get(index) else { return TyId::UNKNOWN };
        if param.kind == ParamKind::Keywords {
            return TyId::UNKNOWN;
        }
        let declared = param.declared.map(|declared| self.type_of(function.unit, declared));
        if param.kind == ParamKind::Rest {
            return self.tuple_of(declared.unwrap_or(TyId::UNKNOWN));
        }
        let given = declared
            .or_else(|| self.contextual_param(function, index))
            .or_else(|| self.inherited_param(function, index));
        given.unwrap_or_else(|| {
            let default = param.default.map(|default| self.value_of(function.unit, default));
            let argument = self.types.intern(Ty::Argument(function, index as u32));
            self.types.union(&[argument, default.unwrap_or(TyId::NOTHING)])
        })
    }

    /// The type that the place of a function expression expects for one of its parameters: `User`
    /// for the `u` of `users.map(u => u.name)`.
    pub(super) fn contextual_param(&mut self, function: DefRef<'a>, index: usize) -> Option<TyId> {
        let expected = self.value_of(function.unit, function.get().context?);
        let mut types = Tys::new();
        for (signature, env) in self.signatures(expected) {
            let params = &signature.get().params;
            let rest = params.iter().take(index + 1).find(|param| param.kind == ParamKind::Rest);
            if let Some(declared) = rest.or(params.get(index)).and_then(|param| param.declared) {
                let declared = self.type_of(signature.unit, declared);
                types.push(self.subst(declared, env));
            }
        }
        Some(self.types.union(&types)).filter(|ty| ty.is_known())
    }

    /// The declared type of the same parameter in the method that this one overrides.
    fn inherited_param(&mut self, method: DefRef<'a>, index: usize) -> Option<TyId> {
        if !method.is(DefFlags::MEMBER) || method.is(DefFlags::CONSTRUCTOR) {
            return None;
        }
        let owner = self.def(method.unit, method.get().parent?);
        if owner.get().bases.is_empty() {
            return None;
        }
        let above = self.types.intern(Ty::Super(owner, method.is(DefFlags::STATIC)));
        let base = self.members(above, self.well_known(method.name())).member()?;
        let param = base.def.get().params.get(index)?;
        let same =
            base.def.unit.sym(param.name) == method.unit.sym(method.get().params[index].name);
        let declared = self.type_of(base.def.unit, param.declared.filter(|_| same)?);
        Some(self.subst(declared, base.env)).filter(|ty| ty.is_known())
    }

    /// The variables that a generic definition takes arguments for.
    pub(super) fn type_params(&mut self, def: DefRef<'a>) -> Tys {
        let mut params = Tys::new();
        for &term in &def.get().type_params {
            let param = self.type_of(def.unit, term);
            if matches!(self.types.get(param), Ty::Param(_)) && !params.contains(&param) {
                params.push(param);
            }
        }
        params
    }

    /// Pairs type parameters with arguments; those left over take their defaults.
    pub(super) fn bind_params(&mut self, params: &[TyId], args: &[TyId]) -> Pairs {
        let mut pairs: Pairs = params.iter().copied().zip(args.iter().copied()).collect();
        for &param in params.iter().skip(args.len()) {
            if let Some(default) = self.default_of(param) {
                let earlier = self.types.env(pairs.clone());
                pairs.push((param, self.subst(default, earlier)));
            } else if self.has_blocks() {
                pairs.push((param, TyId::UNKNOWN));
            }
        }
        pairs
    }

    pub(super) fn default_of(&mut self, param: TyId) -> Option<TyId> {
        let Ty::Param(def) = self.types.get(param) else { return None };
        def.get().value.map(|default| self.value_of(def.unit, default))
    }

    /// The most that is known of a variable: `Model` for a `T extends Model`, and the class for its
    /// `this`. Any other type is itself.
    pub(super) fn upper_bound(&mut self, ty: TyId) -> TyId {
        match self.types.get(ty) {
            Ty::This(def) => self.types.intern(Ty::Instance(def, Env::EMPTY)),
            Ty::Param(def) => match def.get().declared {
                Some(bound) => self.type_of(def.unit, bound),
                None => self.owners_bound(def, ty).unwrap_or(TyId::UNKNOWN),
            },
            Ty::Argument(function, index) => self.passed_to(function, index),
            Ty::ClassOf(of) => {
                let bound = self.upper_bound(of);
                self.class_of(bound)
            }
            Ty::InstanceOf(of) => {
                let bound = self.upper_bound(of);
                self.instance_of(bound)
            }
            _ => ty,
        }
    }

    /// The `E` of `func (s *Set[E]) Add(e E)` has the bound of the `T` in `type Set[T Keyed]`.
    fn owners_bound(&mut self, def: DefRef<'a>, param: TyId) -> Option<TyId> {
        let member = self.def(def.unit, def.get().parent?);
        member.get().owner?;
        let owner = self.owner_of(member)?;
        let (own, owners) = (self.type_params(member), self.type_params(owner));
        let Ty::Param(original) =
            self.types.get(*owners.get(own.iter().position(|&p| p == param)?)?)
        else {
            return None;
        };
        let bound = self.type_of(original.unit, original.get().declared?);
        let renamed = self.types.env(owners.into_iter().zip(own).collect());
        Some(self.subst(bound, renamed))
    }

    fn instantiate(&mut self, def: DefRef<'a>, args: &[TyId]) -> TyId {
        let params = self.type_params(def);
        let pairs = self.bind_params(&params, args);
        let env = self.types.env(pairs);
        if def.get().kind != DefKind::Alias {
            return self.types.intern(Ty::Instance(def, env));
        }
        let target = def.get().declared.map_or(TyId::UNKNOWN, |t| self.type_of(def.unit, t));
        let target = self.subst(target, env);
        self.alias_by_role(def, target)
    }

    /// `of` with type arguments: `Box<User>`, `parse<User>`.
    pub(super) fn apply(
        &mut self,
        unit: UnitRef<'a>,
        of: TermId,
        args: &[TermId],
        space: Space,
    ) -> TyId {
        let args = self.eval_all(unit, args, Space::Type);
        let named = self.denoted(unit, of, Space::Type).defs;
        let alias = named.iter().copied().find(|def| def.get().kind == DefKind::Alias);
        if let Some(alias) = alias.filter(|&alias| !self.type_params(alias).is_empty()) {
            let named = self.instantiate(alias, &args);
            return if space == Space::Value { self.class_of(named) } else { named };
        }
        let generic = self.eval(unit, of, space);
        self.map(generic, |this, one| {
            let ty = this.types.get(one);
            let (Ty::Class(def, env) | Ty::Instance(def, env) | Ty::Function(def, env)) = ty else {
                return this.generic_outside(one);
            };
            let params = this.type_params(def);
            let pairs = this.bind_params(&params, &args);
            let env = this.types.extend(env, &pairs);
            this.types.intern(match ty {
                Ty::Class(..) => Ty::Class(def, env),
                Ty::Instance(..) => Ty::Instance(def, env),
                _ => Ty::Function(def, env),
            })
        })
    }

    /// What a value means where a type is expected: the class `User` means an instance of it.
    pub(super) fn instance_of(&mut self, value: TyId) -> TyId {
        self.map(value, |this, one| match this.types.get(one) {
            Ty::Class(def, env) => this.types.intern(Ty::Instance(def, env)),
            Ty::Function(def, env) if this.acts_as_class(def) => {
                this.types.intern(Ty::Instance(def, env))
            }
            Ty::ClassOf(of) => of,
            Ty::Argument(..) => this.types.intern(Ty::InstanceOf(one)),
            Ty::External(1..) if this.by_type() => {
                this.type_state.outside_types.insert(one);
                one
            }
            Ty::External(_) if !this.has_blocks() => TyId::EXTERNAL,
            Ty::File(unit) => {
                unit.facts.module_value.map_or(one, |value| this.type_of(unit, value))
            }
            Ty::Tuple(elements) => {
                let elements: Tys =
                    elements.iter().map(|&element| this.instance_of(element)).collect();
                this.types.tuple(&elements)
            }
            Ty::Intersection(parts) => {
                let parts: Tys = parts.iter().map(|&part| this.instance_of(part)).collect();
                this.types.intersection(&parts)
            }
            _ => one,
        })
    }

    /// The reverse of [`Self::instance_of`]: `type(user)`.
    pub(super) fn class_of(&mut self, ty: TyId) -> TyId {
        self.map(ty, |this, one| match this.types.get(one) {
            Ty::Instance(def, _) if def.get().kind == DefKind::Object => one,
            Ty::Instance(def, env) if def.get().kind.is_callable() => {
                this.types.intern(Ty::Function(def, env))
            }
            Ty::Instance(def, env) => this.types.intern(Ty::Class(def, env)),
            Ty::InstanceOf(of) => of,
            Ty::Param(_) | Ty::This(_) | Ty::Argument(..) => this.types.intern(Ty::ClassOf(one)),
            Ty::External(_) | Ty::Text(_) | Ty::Int(_) | Ty::Tuple(_) => TyId::EXTERNAL,
            _ => TyId::UNKNOWN,
        })
    }
}
