//! Narrows a type by what a test or an assignment shows.

use super::names::Wanted;
use super::ty::{Ty, TyId, Tys};
use super::{Resolver, UnitRef};
use crate::facts::{DefKind, Space, TermId};

impl<'a> Resolver<'a> {
    /// The type of `x` where `isinstance(x, to)` is true, or with `holds` unset, false.
    pub(super) fn narrow(&mut self, of: TyId, to: TyId, holds: bool) -> TyId {
        let mut targets = Tys::new();
        for one in self.types.alternatives(to) {
            match self.types.get(one) {
                Ty::Tuple(elements) => {
                    targets.extend(elements.iter().flat_map(|&e| self.types.alternatives(e)));
                }
                _ => targets.push(one),
            }
        }
        let alternatives = self.types.alternatives(of);
        if !holds {
            let mut kept = alternatives;
            kept.retain(|&mut one| !targets.iter().any(|&target| self.is_a(one, target)));
            return if kept.is_empty() { of } else { self.types.union(&kept) };
        }
        if targets.contains(&TyId::UNKNOWN) {
            return self.types.union(&[of, TyId::UNKNOWN]);
        }
        let mut kept = Tys::new();
        for &target in &targets {
            for &one in &alternatives {
                if self.is_a(one, target) {
                    kept.push(one);
                } else if self.could_be(one, target) {
                    kept.push(target);
                }
            }
        }
        if !kept.is_empty() {
            return self.types.union(&kept);
        }
        // No alternative is related to the target. In a mixin, `self` after `isinstance(self,
        // Model)` is both; any other value is taken to be the target.
        let target = self.types.union(&targets);
        let is_receiver = matches!(self.types.get(of), Ty::This(_));
        if is_receiver { self.types.intersection(&[target, of]) } else { target }
    }

    /// The alternatives of a union that pass `"radius" in shape`, or with `equals`, `shape.kind ===
    /// "circle"`.
    pub(super) fn having(
        &mut self,
        of: TyId,
        member: Wanted<'a>,
        equals: Option<TyId>,
        holds: bool,
    ) -> TyId {
        let mut kept = self.types.alternatives(of);
        if kept.len() < 2 {
            return of;
        }
        kept.retain(|&mut one| {
            let found = self.members(one, member);
            let Some(equals) = equals else {
                return found.member().is_some() == holds || self.def_of(one).is_none();
            };
            let held = self.eval_lookup(&found, Space::Value);
            let is_literal = |ty: &TyId| matches!(self.types.get(*ty), Ty::Text(_) | Ty::Int(_));
            let (held, equals) = (self.types.alternatives(held), self.types.alternatives(equals));
            if held.is_empty() || !held.iter().chain(&equals).all(is_literal) {
                true
            } else if holds {
                held.iter().any(|value| equals.contains(value))
            } else {
                !held.iter().all(|value| equals.contains(value))
            }
        });
        if kept.is_empty() { of } else { self.types.union(&kept) }
    }

    /// The type of `pet` after `pet: Cat | Dog = Cat()`: the declared alternatives that the value
    /// fits.
    pub(super) fn assigned(&mut self, unit: UnitRef<'a>, declared: TermId, value: TermId) -> TyId {
        let declared = self.type_of(unit, declared);
        let mut kept = self.types.alternatives(declared);
        if declared.is_known() && kept.len() < 2 {
            return declared;
        }
        let value = self.value_of(unit, value);
        if !declared.is_known() {
            return value;
        }
        let values = self.types.alternatives(value);
        let mut all_fit =
            |kept: &[TyId]| values.iter().all(|&v| kept.iter().any(|&k| self.is_a(v, k)));
        if values.is_empty() || !all_fit(&kept) {
            return declared;
        }
        kept.retain(|&mut one| values.iter().any(|&value| self.is_a(value, one)));
        self.types.union(&kept)
    }

    /// Whether every value of a type is surely of another, whatever their type arguments.
    fn is_a(&mut self, ty: TyId, base: TyId) -> bool {
        if ty == base {
            return ty.is_known() && ty != TyId::EXTERNAL;
        }
        let bound = self.upper_bound(ty);
        let wide = self.widen(bound);
        match (self.types.get(wide), self.def_of(base)) {
            (Ty::Intersection(parts), Some(base)) => {
                parts.iter().any(|&part| self.as_instance_of(part, base).is_some())
            }
            (_, Some(base)) => self.as_instance_of(wide, base).is_some(),
            (Ty::Function(..), None) => matches!(self.types.get(base), Ty::Function(..)),
            _ => false,
        }
    }

    /// Whether a value that is declared as `ty` may turn out to be a `target`.
    fn could_be(&mut self, ty: TyId, target: TyId) -> bool {
        let bound = self.upper_bound(ty);
        match self.types.get(bound) {
            Ty::Instance(def, _) => {
                def.get().kind == DefKind::Interface || self.as_instance_of(target, def).is_some()
            }
            Ty::Unknown | Ty::External(_) | Ty::Union(_) | Ty::Mapped(..) => true,
            _ => false,
        }
    }
}
