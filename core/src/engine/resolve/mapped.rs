//! Applies the roles of an alias, `maps`, `becomes` and `functions`: a type made from another.
//!
//! ```ts
//! type Getters<G> = G;                               // maps = "result"
//! declare function result<T>(getter: () => T): T;    // so `store.total` is what `total()` returns
//! ```
//!
//! The members keep their definitions, so a use of one is an edge to it.

use super::names::Wanted;
use super::overloads::Arguments;
use super::ty::{Env, Mapping, Ty, TyId, Tys};
use super::{DefRef, Hit, Lookup, Member, Resolver};
use crate::engine::reads::Sym;
use crate::facts::{DefKind, Space};
use crate::graph::UnknownReason;

impl<'a> Resolver<'a> {
    /// What an alias stands for, given the type that it is declared as.
    pub(super) fn alias_by_role(&mut self, alias: DefRef<'a>, target: TyId) -> TyId {
        let Some(roles) = alias.roles() else { return target };
        let function = |name: &Option<String>| {
            let last = name.as_ref()?.rsplit('.').next()?;
            Some(DefRef { unit: alias.unit, id: *alias.unit.definitions(Sym::of(last)).first()? })
        };
        match (function(&roles.maps), function(&roles.becomes)) {
            (Some(function), _) => self.mapped(target, Mapping::Through(function)),
            (_, Some(function)) => self.through(function, target),
            _ if roles.functions => self.mapped(target, Mapping::Functions),
            _ => target,
        }
    }

    pub(super) fn mapped(&mut self, of: TyId, mapping: Mapping<'a>) -> TyId {
        self.map(of, |this, one| match (this.types.get(one), mapping) {
            (Ty::Tuple(pair), Mapping::Element) => this.element_type(pair[0], pair[1]),
            (_, Mapping::Element) => TyId::UNKNOWN,
            (_, Mapping::Associated(item)) => this.associated(one, item),
            (_, Mapping::Possible) => this.possibly(one),
            (Ty::Unknown | Ty::External(_), Mapping::Through(_)) => one,
            (Ty::Tuple(elements), Mapping::Through(function)) => {
                let elements: Tys =
                    elements.iter().map(|&each| this.through(function, each)).collect();
                this.types.tuple(&elements)
            }
            (_, Mapping::Through(function)) if this.is_list(one) => {
                let element = this.index(one, TyId::UNKNOWN);
                let element = this.through(function, element);
                this.tuple_of(element)
            }
            (_, Mapping::Through(_)) => this.types.intern(Ty::Mapped(one, mapping)),
            (Ty::Mapped(_, Mapping::Functions), _) => one,
            (Ty::Tuple(elements), _) => {
                let elements: Tys =
                    elements.iter().map(|&each| this.mapped(each, mapping)).collect();
                this.types.tuple(&elements)
            }
            _ if !this.own_code(one).is_empty() => one,
            // An instance of a class is left out: `implements` leads from the declared type to it.
            (Ty::Instance(def, _), _) if def.get().kind != DefKind::Object => TyId::NOTHING,
            (Ty::Instance(..) | Ty::Param(_) | Ty::Intersection(_) | Ty::Mapped(..), _) => {
                this.types.intern(Ty::Mapped(one, mapping))
            }
            _ => TyId::NOTHING,
        })
    }

    fn through(&mut self, function: DefRef<'a>, value: TyId) -> TyId {
        let call =
            |this: &mut Self, one| this.result(function, Env::EMPTY, &Arguments::values(&[one]));
        self.type_step(|this| this.map(value, call)).unwrap_or(TyId::UNKNOWN)
    }

    fn is_list(&mut self, ty: TyId) -> bool {
        let list = self.tuple_of(TyId::UNKNOWN);
        self.def_of(ty).is_some() && self.def_of(ty) == self.def_of(list)
    }

    pub(super) fn mapped_member(
        &mut self,
        of: TyId,
        mapping: Mapping<'a>,
        wanted: Wanted<'a>,
    ) -> Lookup<'a> {
        match mapping {
            Mapping::Element | Mapping::Associated(_) => {
                return Lookup::miss(UnknownReason::Receiver);
            }
            Mapping::Possible => return self.possible_member(of, wanted),
            Mapping::Through(_) | Mapping::Functions => {}
        }
        let mut found = self.members(of, wanted);
        for hit in std::mem::take(&mut found.hits) {
            let value = self.eval_lookup(&Lookup::hit(hit), Space::Value);
            let value = match mapping {
                Mapping::Through(function) => self.through(function, value),
                _ => self.mapped(value, mapping),
            };
            found.hits.push(match hit {
                _ if value == TyId::NOTHING && mapping == Mapping::Functions => continue,
                Hit::Member(member) => Hit::Member(Member { mapped: Some(value), ..member }),
                Hit::Guess(_) => hit,
                Hit::Term(..) | Hit::Value(_) => Hit::Value(value),
            });
        }
        if mapping == Mapping::Functions {
            found.miss = (!found.found()).then_some(UnknownReason::Member);
        }
        found
    }
}
