//! The only way to other files. Every read is recorded, whether it finds something or not.

use smallvec::SmallVec;

use super::search_path::distance;
use super::{DefRef, Resolver, UnitRef};
use crate::engine::project::Scope;
use crate::engine::reads::{Origin, Sym};
use crate::engine::unit::{Ref, row};
use crate::facts::{BindingId, DefId, ImportId, Site, TermId};

pub(super) type Units<'a> = SmallVec<[UnitRef<'a>; 2]>;

impl<'a> Resolver<'a> {
    /// Notes that all that a file says under a name has been seen. A file is resolved again
    /// whenever it changes itself, and a prelude never changes.
    pub(super) fn read(&mut self, unit: UnitRef<'a>, name: Sym) {
        if (unit != self.home || self.reads_home) && !unit.is_prelude() {
            self.reads.insert(unit.origin.key(name));
        }
    }

    /// Those of the home file.
    pub(super) fn sites(&self) -> &'a [Site] {
        self.project.sites(self.home.0)
    }

    pub(super) fn def(&mut self, unit: UnitRef<'a>, id: DefId) -> DefRef<'a> {
        self.read(unit, unit.names.read_names[id.index()]);
        DefRef { unit, id }
    }

    pub(super) fn binding(&mut self, unit: UnitRef<'a>, id: BindingId) -> TermId {
        let binding = unit.facts.bindings[id.index()];
        self.read(unit, unit.sym(binding.name));
        binding.value
    }

    /// The members of an interface or of an unnamed type.
    pub(super) fn listed_members(&mut self, owner: DefRef<'a>) -> Vec<DefRef<'a>> {
        let ids = row(&owner.unit.0.names.listed, &owner.id);
        ids.iter().map(|&id| self.def(owner.unit, id)).collect()
    }

    pub(super) fn file(&mut self, path: &str) -> Option<UnitRef<'a>> {
        self.reads.insert(Origin::file(path).key(Sym::WHOLE));
        self.project.unit_at(path)
    }

    /// Of the `paths` that an import is located to, the files that may export a name.
    pub(super) fn listed_exporters(
        &mut self,
        import: (UnitRef<'a>, ImportId),
        paths: &[String],
        name: Sym,
    ) -> Units<'a> {
        if paths.is_empty() {
            return Units::new();
        }
        let listing = self.listings.entry(import).or_insert_with(|| self.project.listing(paths));
        self.reads.extend([Sym::WHOLE, name].map(|name| listing.origin.key(name)));
        listing.files_for(name).into_iter().filter_map(|at| self.file(&paths[at])).collect()
    }

    pub(super) fn has_folder(&mut self, path: &str) -> bool {
        self.reads.insert(Origin::folder(path).key(Sym::WHOLE));
        self.project.has_folder(path)
    }

    /// The scope that an import names, if any file is in it.
    pub(super) fn scope(&mut self, language: usize, name: &str) -> Option<Ref<'a, Scope>> {
        let origin = self.project.scope_origin(language, name);
        self.reads.insert(origin.key(Sym::WHOLE));
        self.project.scope(origin)
    }

    /// The scope that a file is in. Every name of the file changes when it moves to another.
    pub(super) fn scope_of(&self, unit: UnitRef<'a>) -> Option<Ref<'a, Scope>> {
        unit.scope.and_then(|origin| self.project.scope(origin))
    }

    /// The file that gives a scope its package name: its first in the home file's build that is no
    /// test, or the nearest on the home file's search path.
    pub(super) fn representative(&mut self, scope: Ref<'a, Scope>) -> Option<UnitRef<'a>> {
        self.reads.insert(scope.origin.key(Sym::WHOLE));
        if self.home.facts.search_path.is_some() {
            let project = self.project;
            let units = scope.files.iter().filter_map(|&file| project.unit(file));
            return units.min_by_key(|unit| (unit.facts.test, distance(self.home, &unit.path)));
        }
        let build = self.build();
        let units = || scope.files.iter().filter_map(|&file| self.project.unit(file));
        (units().find(|unit| unit.facts.place.builds & build != 0 && !unit.facts.test))
            .or_else(|| units().find(|unit| unit.facts.place.builds != 0))
            .or_else(|| units().next())
    }

    /// The files of a scope that export a name, as seen from `from`.
    pub(super) fn exporters(
        &mut self,
        scope: Ref<'a, Scope>,
        name: Sym,
        from: UnitRef<'a>,
    ) -> Units<'a> {
        self.reads.insert(scope.origin.key(name));
        let units = self.in_build(row(&scope.0.tables(self.project).exports, &name), from);
        self.on_search_path(units, from)
    }

    /// The files of a scope that attach a member of this name to an owner of that name.
    pub(super) fn attachers(
        &mut self,
        scope: Ref<'a, Scope>,
        owner: DefRef<'a>,
        name: Sym,
    ) -> Units<'a> {
        self.reads.insert(scope.origin.key(name));
        let files = row(&scope.0.tables(self.project).attached, &(owner.name(), name));
        self.in_build(files, owner.unit)
    }

    /// The definitions of a name anywhere in a scope, if there are at most `limit`. The scope's key
    /// changes with each of them, so they need no reads of their own.
    pub(super) fn namesakes(
        &mut self,
        scope: Ref<'a, Scope>,
        name: Sym,
        limit: usize,
    ) -> Option<Vec<DefRef<'a>>> {
        self.reads.insert(scope.origin.key(name));
        let project = self.project;
        let all = scope.0.definitions(project, name);
        let def = |&(file, id)| project.unit(file).map(|unit| DefRef { unit, id });
        (all.len() <= limit).then(|| all.iter().filter_map(def).collect())
    }

    /// The bit of the build within which the home file binds.
    fn build(&self) -> u64 {
        lowest_build(self.home.facts.place.builds)
    }

    /// Of some files that define one name, such as `open_linux.go` and `open_windows.go`, those
    /// that the home file means.
    ///
    /// These are the ones in the home file's build; else in the build of `from`; else in any build
    /// that includes the home file. A file in no build serves only itself.
    fn in_build(&self, files: &[usize], from: UnitRef<'a>) -> Units<'a> {
        let mut units: Units<'a> = files.iter().filter_map(|&f| self.project.unit(f)).collect();
        let builds = |unit: &UnitRef<'a>| unit.facts.place.builds;
        if builds(&self.home) == 0 && units.contains(&self.home) {
            return Units::from_slice(&[self.home]);
        }
        let shared = units.iter().fold(0, |all, unit| all | builds(unit)) & builds(&self.home);
        let choices = [self.build(), lowest_build(builds(&from)), shared & shared.wrapping_neg()];
        let build = choices.into_iter().find(|build| units.iter().any(|u| builds(u) & build != 0));
        units.retain(|unit| builds(unit) & build.unwrap_or(0) != 0);
        units
    }
}

fn lowest_build(builds: u64) -> u64 {
    if builds == 0 { 1 } else { builds & builds.wrapping_neg() }
}
