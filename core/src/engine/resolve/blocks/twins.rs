//! Finds the members of the types that stand in for a type in other builds.
//!
//! After `#[cfg(unix)] use unix::Pipe` and `#[cfg(windows)] use windows::Pipe`, a value has only the
//! first type. A call of its `close` is still a guess for the other's.

use super::members::Way;
use super::table::Blocks;
use crate::engine::project::folders_of;
use crate::engine::reads::Sym;
use crate::engine::resolve::names::Wanted;
use crate::engine::resolve::ty::TyId;
use crate::engine::resolve::{DefRef, Resolver};
use crate::facts::Registration;

impl<'a> Resolver<'a> {
    /// The members of this name that the inactive namesakes of an active type have.
    pub(super) fn of_twin_types(&mut self, ty: TyId, wanted: Wanted<'a>, way: Way) -> Blocks<'a> {
        let mut found = Blocks::new();
        let Some(own) = self.def_of(ty).filter(|_| self.is_own(ty)) else { return found };
        for block in self.blocks_having(own.name(), wanted.sym) {
            let other =
                self.type_of_block(block).filter(|&it| it != own && it.name() == own.name());
            if other.is_some_and(|it| are_near(it, own) && self.is_inactive(it))
                && !self.is_inactive(own)
            {
                found.extend(self.suitable(block, wanted, way));
            }
        }
        found
    }

    fn is_inactive(&mut self, def: DefRef<'a>) -> bool {
        let path = &*def.unit.0.path;
        let stem = path.rsplit_once('.').map_or(path, |(stem, _)| stem);
        let mut places = folders_of(path).map(|folder| folder.trim_end_matches('/')).chain([stem]);
        def.get().inactive
            || places.any(|place| {
                let key = Sym::of(&Registration::inactive_key(place));
                !self.registered(def.unit, key, false).is_empty()
            })
    }
}

/// Twins lie side by side, or in folders that do.
fn are_near(one: DefRef<'_>, other: DefRef<'_>) -> bool {
    let [one, other] = [one, other].map(|def| folders_of(&def.unit.0.path).collect::<Vec<_>>());
    let shared = one.iter().zip(&other).take_while(|(a, b)| a == b).count();
    one.len().max(other.len()) <= shared + 1
}
