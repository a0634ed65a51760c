//! The files of a repository, loaded when the resolver first asks for them.
//!
//! All that is shared between threads here is a pure function of the facts.

use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use rustc_hash::{FxHashMap, FxHashSet};

use super::barrel::Barrel;
use super::blocks::registry_key;
use super::dialect::{Dialect, Dialects};
use super::listing::Listing;
use super::reads::{Origin, Sym};
use super::unit::{Ref, Table, Unit, numbered, row};
use super::{Details, Links};
use crate::Language;
use crate::facts::{DefId, Facts, Site};

/// What is known of a file before its facts are loaded.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct FileEntry {
    pub path: String,
    /// An index into the project's languages.
    pub language: usize,
    /// The language name that its nodes carry.
    pub label: String,
    /// Its [`Place::scope`](crate::facts::Place::scope).
    pub scope: Option<String>,
    /// Its [`Facts::registered_keys`].
    pub registered: Vec<String>,
    pub size: u64,
    pub lines: u32,
}

/// Gives the facts, which must be valid, and the links of the file at an index.
pub type Loader<'a> = dyn Fn(usize) -> Option<(Arc<Facts>, Links)> + Sync + 'a;

/// Gives what a [`Loader`] has left out of the facts of the file at an index, if anything.
pub type DetailsLoader<'a> = dyn Fn(usize) -> Option<Details> + Sync + 'a;

/// All the files of one state of a repository. Resolvers on any thread share it.
pub struct Project<'a> {
    languages: &'a [Arc<dyn Language>],
    files: &'a [FileEntry],
    load: &'a Loader<'a>,
    load_details: &'a DetailsLoader<'a>,
    by_path: FxHashMap<&'a str, usize>,
    by_origin: OnceLock<FxHashMap<Origin, usize>>,
    units: Vec<OnceLock<Option<Box<Unit>>>>,
    barrels: Vec<OnceLock<Box<Barrel>>>,
    listings: Mutex<FxHashMap<Vec<String>, Arc<Listing>>>,
    scopes: FxHashMap<Origin, Scope>,
    folders: OnceLock<FxHashSet<Origin>>,
    /// By language and key, in the order of their paths.
    registrants: OnceLock<Table<(usize, Sym), usize>>,
    dialects: Arc<Dialects>,
}

impl<'a> Project<'a> {
    pub fn new(
        languages: &'a [Arc<dyn Language>],
        files: &'a [FileEntry],
        load: &'a Loader<'a>,
    ) -> Self {
        let mut scopes: FxHashMap<Origin, Scope> = FxHashMap::default();
        for (index, file) in files.iter().enumerate() {
            if let Some(scope) = &file.scope {
                let origin = Origin::scope(languages[file.language].name(), scope);
                scopes.entry(origin).or_insert_with(|| Scope::new(origin)).files.push(index);
            }
        }
        for scope in scopes.values_mut() {
            scope.files.sort_by_key(|&index| &files[index].path);
        }
        Self {
            languages,
            files,
            load,
            load_details: &|_| None,
            by_path: files.iter().enumerate().map(|(index, file)| (&*file.path, index)).collect(),
            by_origin: OnceLock::new(),
            units: files.iter().map(|_| OnceLock::new()).collect(),
            barrels: files.iter().map(|_| OnceLock::new()).collect(),
            listings: Mutex::default(),
            scopes,
            folders: OnceLock::new(),
            registrants: OnceLock::new(),
            dialects: Arc::new(Dialects::new(languages, &[])),
        }
    }

    /// Uses dialects that other projects may share. They must be those of the same languages.
    pub fn with_dialects(self, dialects: Arc<Dialects>) -> Self {
        Self { dialects, ..self }
    }

    pub fn with_details(self, load_details: &'a DetailsLoader<'a>) -> Self {
        Self { load_details, ..self }
    }

    /// All that it has loaded. That takes a while to free, which another thread may do.
    pub fn into_loaded(self) -> impl Send + use<> {
        (self.units, self.scopes)
    }

    pub(crate) fn entry(&self, file: usize) -> &'a FileEntry {
        &self.files[file]
    }

    pub(crate) fn unit(&self, file: usize) -> Option<Ref<'_, Unit>> {
        let unit = self.units[file].get_or_init(|| {
            let (facts, links) = (self.load)(file)?;
            let FileEntry { path, language, scope, .. } = &self.files[file];
            let scope = scope.as_ref().map(|scope| self.scope_origin(*language, scope));
            Some(Box::new(Unit::new(
                Some(path),
                Origin::file(path),
                scope,
                *language,
                facts,
                links,
            )))
        });
        unit.as_deref().map(Ref)
    }

    /// `None` if they are in the unit's facts.
    pub(crate) fn details<'u>(&self, unit: &'u Unit) -> Option<&'u Details> {
        unit.details.get_or_init(|| (self.load_details)(self.index_of(&unit.path)?)).as_ref()
    }

    pub(crate) fn sites<'u>(&self, unit: &'u Unit) -> &'u [Site] {
        self.details(unit).map_or(&unit.facts.sites, |details| &details.sites)
    }

    pub(crate) fn unit_at(&self, path: &str) -> Option<Ref<'_, Unit>> {
        self.unit(self.index_of(path)?)
    }

    pub(crate) fn index_of(&self, path: &str) -> Option<usize> {
        self.by_path.get(path).copied()
    }

    /// The table of a file that has many wildcards.
    pub(crate) fn barrel(&self, unit: &Unit) -> Option<&Barrel> {
        let file = Barrel::is_one(unit).then(|| self.index_of(&unit.path))??;
        Some(self.barrels[file].get_or_init(|| Box::new(Barrel::new(self, file))))
    }

    /// The table of some files, which all who see the same files share.
    pub(crate) fn listing(&self, paths: &[String]) -> Arc<Listing> {
        let mut all = self.listings.lock().unwrap_or_else(PoisonError::into_inner);
        if !all.contains_key(paths) {
            all.insert(paths.to_vec(), Arc::new(Listing::new(self, paths)));
        }
        Arc::clone(&all[paths])
    }

    /// The file, or the stub or prelude of a language, that has this [`Unit::origin`].
    pub(crate) fn unit_from(&self, language: usize, origin: Origin) -> Option<Ref<'_, Unit>> {
        let origins = || self.files.iter().map(|file| Origin::file(&file.path)).zip(0..).collect();
        if let Some(&file) = self.by_origin.get_or_init(origins).get(&origin) {
            return self.unit(file);
        }
        if let Some(stub) = self.dialect(language).libraries.stub_with(origin) {
            return self.stub(language, stub);
        }
        let mut modules = self.dialect(language).prelude_modules();
        self.prelude(language, modules.find(|module| Origin::scope("", module) == origin)?)
    }

    pub(crate) fn len(&self) -> usize {
        self.files.len()
    }

    pub(crate) fn language_count(&self) -> usize {
        self.languages.len()
    }

    pub(crate) fn has_folder(&self, path: &str) -> bool {
        let all = || self.files.iter().flat_map(|file| folders_of(&file.path));
        self.folders
            .get_or_init(|| all().map(Origin::folder).collect())
            .contains(&Origin::folder(path))
    }

    /// The files that register something under a key.
    pub(crate) fn registrants(&self, language: usize, key: Sym) -> &[usize] {
        let all = self.registrants.get_or_init(|| {
            let mut all = Table::default();
            for (index, file) in self.files.iter().enumerate() {
                for key in &file.registered {
                    all.entry((file.language, registry_key(key))).or_default().push(index);
                }
            }
            all.values_mut().for_each(|files| files.sort_by_key(|&file| &self.files[file].path));
            all
        });
        row(all, &(language, key))
    }

    pub(crate) fn registry_origin(&self, language: usize) -> Origin {
        Origin::registry(self.languages[language].name())
    }

    pub(crate) fn scope_origin(&self, language: usize, scope: &str) -> Origin {
        Origin::scope(self.languages[language].name(), scope)
    }

    pub(crate) fn scope(&self, origin: Origin) -> Option<Ref<'_, Scope>> {
        self.scopes.get(&origin).map(Ref)
    }

    pub(crate) fn dialect(&self, language: usize) -> &Dialect {
        self.dialects.of(language)
    }

    pub(crate) fn stub(&self, language: usize, stub: usize) -> Option<Ref<'_, Unit>> {
        self.dialect(language).libraries.unit(stub, &*self.languages[language], language)
    }

    pub(crate) fn prelude(&self, language: usize, module: &str) -> Option<Ref<'_, Unit>> {
        self.dialects.prelude(language, module)
    }
}

/// Every folder above a path, the root left out.
pub(crate) fn folders_of(path: &str) -> impl Iterator<Item = &str> {
    path.match_indices('/').map(|(slash, _)| &path[..slash])
}

/// The files that see each other's exports.
pub(crate) struct Scope {
    pub(crate) origin: Origin,
    /// In the order of their paths.
    pub(crate) files: Vec<usize>,
    tables: OnceLock<ScopeTables>,
    definitions: OnceLock<Table<Sym, (usize, DefId)>>,
}

/// Which files of a scope have a name.
#[derive(Default)]
pub(crate) struct ScopeTables {
    pub(crate) exports: Table<Sym, usize>,
    pub(crate) attached: Table<(Sym, Sym), usize>,
}

impl Scope {
    fn new(origin: Origin) -> Self {
        Self { origin, files: Vec::new(), tables: OnceLock::new(), definitions: OnceLock::new() }
    }

    pub(crate) fn tables(&self, project: &Project<'_>) -> &ScopeTables {
        self.tables.get_or_init(|| {
            let mut tables = ScopeTables::default();
            for &file in &self.files {
                let Some(unit) = project.unit(file) else { continue };
                unit.export_names().for_each(|n| tables.exports.entry(n).or_default().push(file));
                unit.attached_names()
                    .for_each(|names| tables.attached.entry(names).or_default().push(file));
            }
            tables
        })
    }

    /// Every definition of this name that has a node, at any depth.
    pub(crate) fn definitions(&self, project: &Project<'_>, name: Sym) -> &[(usize, DefId)] {
        let all = self.definitions.get_or_init(|| {
            let mut all = Table::default();
            for &file in &self.files {
                let Some(unit) = project.unit(file) else { continue };
                for (id, def) in numbered(&unit.facts).filter(|(_, def)| def.has_node()) {
                    all.entry(unit.sym(def.name)).or_default().push((file, id));
                }
            }
            all
        });
        row(all, &name)
    }
}
