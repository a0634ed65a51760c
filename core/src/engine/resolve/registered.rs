//! Finds what the files of a language register under a key.

use smallvec::SmallVec;

use super::names::Wanted;
use super::ty::{Ty, TyId, Tys};
use super::{Lookup, Resolver, UnitRef};
use crate::engine::project::folders_of;
use crate::engine::reads::Sym;
use crate::facts::{Registration, TermId};

/// Each term is one of the file beside it.
pub(super) type Registered<'a> = SmallVec<[(UnitRef<'a>, TermId); 2]>;

impl<'a> Resolver<'a> {
    /// In the order of their files' paths. See [`Term::Registered`](crate::facts::Term::Registered).
    pub(super) fn registered(
        &mut self,
        from: UnitRef<'a>,
        key: Sym,
        nearest: bool,
    ) -> Registered<'a> {
        let project = self.project;
        let key_read = project.registry_origin(from.language).key(key);
        self.reads.insert(key_read);
        // A stub lies in no folder, so what is near to it is what is near to the file that uses it.
        let from = if from.is_stub() { self.home } else { from };
        let files = project.registrants(from.language, key);
        let nearness = |file: usize| {
            let pairs = folders_of(&project.entry(file).path).zip(folders_of(&from.path));
            if nearest { pairs.take_while(|(one, other)| one == other).count() } else { 0 }
        };
        let best = files.iter().map(|&file| nearness(file)).max();
        let chosen = files.iter().filter(|&&file| Some(nearness(file)) == best);
        let values =
            |unit: UnitRef<'a>| unit.0.registered(key).iter().map(move |&term| (unit, term));
        chosen.filter_map(|&file| project.unit(file)).flat_map(values).collect()
    }

    pub(super) fn registered_value(&mut self, from: UnitRef<'a>, key: Sym, nearest: bool) -> TyId {
        let terms = self.registered(from, key, nearest);
        let values: Tys = terms.into_iter().map(|(unit, term)| self.value_of(unit, term)).collect();
        self.types.union(&values)
    }

    /// A member that another file adds to a class which is built on a library's. See
    /// [`Registration::member_key`].
    pub(super) fn registered_member(
        &mut self,
        holder: TyId,
        wanted: Wanted<'a>,
    ) -> Option<Lookup<'a>> {
        let holder = self.upper_bound(holder);
        let mut classes = Vec::new();
        for one in self.base_types(holder) {
            let Some(class) = self.def_of(one) else { continue };
            let ancestors = self.ancestors(class);
            classes.push(class);
            classes.extend(ancestors.iter().filter_map(|ancestor| self.def_of(ancestor.ty)));
        }
        if !classes.iter().any(|class| class.unit.is_stub()) {
            return None;
        }
        let mut values = Tys::new();
        let key = Sym::of(&Registration::member_key(wanted.text));
        for (unit, term) in self.registered(self.home, key, false) {
            let pair = self.value_of(unit, term);
            let Ty::Tuple(pair) = self.types.get(pair) else { continue };
            let [owner, value] = *pair else { continue };
            let owner = self.upper_bound(owner);
            let is_meant = |&one: &TyId| self.def_of(one).is_some_and(|it| classes.contains(&it));
            values.extend(self.types.alternatives(owner).iter().any(is_meant).then_some(value));
        }
        (!values.is_empty()).then(|| Lookup::value(self.types.union(&values)))
    }
}
