//! Turns a type, which only its own resolver understands, into [`Value`]s for the join, and back.

use crate::engine::outline::flow::{DefKey, Value};
use crate::engine::resolve::ty::{Env, Ty, TyId, Tys};
use crate::engine::resolve::{DefRef, Resolver};

/// How deep containers may nest: `list[tuple[Quill, Brush]]` is kept, and a list of that is not.
const MAX_NESTING: u32 = 2;

impl DefRef<'_> {
    pub(super) fn key(self) -> DefKey {
        DefKey { unit: self.unit.origin, identity: self.unit.names.identities()[self.id.index()] }
    }
}

impl<'a> Resolver<'a> {
    /// The alternatives of a type that mention something of the repository's, sorted. Sets `is_open`
    /// if a part of the type is not known.
    pub(super) fn values_of(&mut self, ty: TyId, nesting: u32, is_open: &mut bool) -> Vec<Value> {
        let mut values = Vec::new();
        for one in self.types.alternatives(ty) {
            let bound = self.upper_bound(one);
            for one in self.types.alternatives(bound) {
                values
                    .extend(self.type_step(|this| this.value_for(one, nesting, is_open)).flatten());
            }
        }
        values.sort_unstable();
        values.dedup();
        values
    }

    fn value_for(&mut self, ty: TyId, nesting: u32, is_open: &mut bool) -> Option<Value> {
        let mut inner = |this: &mut Self, parts: &[TyId]| {
            let parts = if nesting < MAX_NESTING { parts } else { &[] };
            let parts: Vec<_> =
                parts.iter().map(|&part| this.values_of(part, nesting + 1, is_open)).collect();
            parts.iter().any(|values| !values.is_empty()).then_some(parts)
        };
        match self.types.get(ty) {
            Ty::Instance(def, env) => {
                let params = self.type_params(def);
                let args: Tys = params
                    .iter()
                    .map(|&param| self.types.bound_to(env, param).unwrap_or(TyId::NOTHING))
                    .collect();
                let args = inner(self, &args).or((!def.unit.is_prelude()).then(Vec::new))?;
                Some(Value::Instance(def.key(), args))
            }
            Ty::Tuple(elements) => inner(self, elements).map(Value::Tuple),
            Ty::Class(def, _) if !def.unit.is_prelude() => Some(Value::Class(def.key())),
            Ty::Function(def, _) if !def.unit.is_prelude() => Some(Value::Function(def.key())),
            Ty::File(unit) | Ty::Package(Some(unit), _) if !unit.is_prelude() => {
                Some(Value::Module(unit.origin))
            }
            Ty::Unknown => {
                *is_open = true;
                None
            }
            _ => None,
        }
    }

    pub(super) fn type_from(&mut self, value: &Value) -> TyId {
        self.try_type_from(value).unwrap_or(TyId::UNKNOWN)
    }

    fn try_type_from(&mut self, value: &Value) -> Option<TyId> {
        let ty = match value {
            Value::Instance(class, args) => {
                let class = self.def_from(*class)?;
                let args = self.unions_from(args);
                let pairs = self.type_params(class).into_iter().zip(args).collect();
                Ty::Instance(class, self.types.env(pairs))
            }
            Value::Class(class) => Ty::Class(self.def_from(*class)?, Env::EMPTY),
            Value::Function(function) => Ty::Function(self.def_from(*function)?, Env::EMPTY),
            Value::Module(file) => Ty::File(self.project.unit_from(self.home.language, *file)?),
            Value::Tuple(elements) => {
                let elements = self.unions_from(elements);
                return Some(self.types.tuple(&elements));
            }
        };
        Some(self.types.intern(ty))
    }

    fn unions_from(&mut self, parts: &[Vec<Value>]) -> Tys {
        let union = |values: &Vec<Value>| {
            let types: Tys = values.iter().map(|value| self.type_from(value)).collect();
            if types.is_empty() { TyId::UNKNOWN } else { self.types.union(&types) }
        };
        parts.iter().map(union).collect()
    }

    fn def_from(&mut self, key: DefKey) -> Option<DefRef<'a>> {
        let unit = self.project.unit_from(self.home.language, key.unit)?;
        Some(self.def(unit, unit.identified(key.identity)?))
    }
}
