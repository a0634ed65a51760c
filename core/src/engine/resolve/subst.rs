//! Replaces variables by what they stand for, all at once.

use super::ty::{Env, Pairs, Ty, TyId, Tys, captures};
use super::{DefRef, Resolver};

impl<'a> Resolver<'a> {
    pub(super) fn subst(&mut self, ty: TyId, env: Env) -> TyId {
        if env == Env::EMPTY || !self.types.is_open(ty) {
            return ty;
        }
        if let Some(&(known, basis)) = self.substituted.get(&(ty, env)) {
            self.memo.rely_on(basis);
            return known;
        }
        let (result, basis) = self.with_basis(|this| this.type_step(|this| this.replace(ty, env)));
        let result = result.unwrap_or(TyId::UNKNOWN);
        self.substituted.insert((ty, env), (result, basis));
        result
    }

    fn replace(&mut self, ty: TyId, env: Env) -> TyId {
        let replaced = match self.types.get(ty) {
            Ty::Param(_) | Ty::Argument(..) | Ty::This(_) => {
                return self.types.bound_to(env, ty).unwrap_or(ty);
            }
            Ty::Class(def, own) => Ty::Class(def, self.compose(def, own, env)),
            Ty::Instance(def, own) => Ty::Instance(def, self.compose(def, own, env)),
            Ty::Function(def, own) => Ty::Function(def, self.compose(def, own, env)),
            Ty::ClassOf(of) => {
                let of = self.subst(of, env);
                return self.class_of(of);
            }
            Ty::InstanceOf(of) => {
                let of = self.subst(of, env);
                return self.instance_of(of);
            }
            Ty::Mapped(of, mapping) => {
                let of = self.subst(of, env);
                return self.mapped(of, mapping);
            }
            Ty::Predicate(of) => Ty::Predicate(self.subst(of, env)),
            Ty::Union(_) => return self.map(ty, |this, one| this.subst(one, env)),
            Ty::Intersection(parts) => {
                let parts: Tys = parts.iter().map(|&part| self.subst(part, env)).collect();
                return self.types.intersection(&parts);
            }
            Ty::Tuple(elements) => {
                let elements: Tys = elements.iter().map(|&e| self.subst(e, env)).collect();
                return self.types.tuple(&elements);
            }
            _ => return ty,
        };
        self.types.intern(replaced)
    }

    /// The environment of a definition after a substitution: its own, substituted, and those of the
    /// variables around it that its body may mention.
    fn compose(&mut self, def: DefRef<'a>, own: Env, outer: Env) -> Env {
        let mut pairs = Pairs::from_slice(self.types.pairs(own));
        for pair in &mut pairs {
            pair.1 = self.subst(pair.1, outer);
        }
        if captures(def) {
            let around = self.types.pairs(outer).iter().copied();
            pairs.extend(around.filter(|pair| may_mention(def, &self.types.get(pair.0))));
        }
        self.types.env(pairs)
    }
}

fn may_mention(def: DefRef<'_>, variable: &Ty<'_>) -> bool {
    let attached = def.get().owner.is_some();
    match *variable {
        // `T = TypeVar("T")` has no parent, and any definition may use it.
        Ty::Param(param) => attached || param.get().parent.is_none() || param.unit == def.unit,
        Ty::This(holder) => attached || encloses(holder, def),
        Ty::Argument(holder, _) => encloses(holder, def),
        _ => false,
    }
}

fn encloses(outer: DefRef<'_>, inner: DefRef<'_>) -> bool {
    let defs = &inner.unit.facts.defs;
    let mut parents = std::iter::successors(inner.get().parent, |id| defs[id.index()].parent);
    outer.unit == inner.unit && parents.any(|id| id == outer.id)
}
