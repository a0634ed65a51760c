//! Puts a library's stubs where a module or a free name would otherwise be external.

use super::names::Wanted;
use super::ty::{Ty, TyId, Tys};
use super::{Hit, Lookup, Resolver, UnitRef};

impl<'a> Resolver<'a> {
    /// A module outside the repository, by the hash of its import path. A name is sought in its
    /// stubs, best first, and then in the `prelude` of that module.
    pub(super) fn outside_module(&mut self, path: u64, prelude: Option<UnitRef<'a>>) -> TyId {
        let stubs = self.dialect.libraries.of_module(path);
        if stubs.is_empty() {
            return self.types.intern(prelude.map_or(Ty::External(path), Ty::File));
        }
        let (project, language) = (self.project, self.home.language);
        let units = stubs.iter().filter_map(|&stub| project.stub(language, stub)).chain(prelude);
        let modules: Tys = units.map(|unit| self.types.intern(Ty::File(unit))).collect();
        if modules.is_empty() {
            return self.types.intern(Ty::External(path));
        }
        self.types.intersection(&modules)
    }

    /// A name such as `jest`, which a library makes visible everywhere.
    pub(super) fn library_global(&mut self, wanted: Wanted<'a>) -> Option<Lookup<'a>> {
        for &stub in self.dialect.libraries.globals() {
            let Some(unit) = self.project.stub(self.home.language, stub) else { continue };
            let exports = unit.0.exports(wanted.sym);
            let fitting = exports.filter(|export| export.space.is_none_or(|s| s == wanted.space));
            let hits = fitting.map(|export| Hit::Term(unit, export.term)).collect();
            if let found @ Some(_) = Some(Lookup { hits, miss: None }).filter(Lookup::found) {
                return found;
            }
        }
        None
    }
}
