//! The files of a repository, loaded when the resolver first asks for them.
//!
//! All that is shared between threads here is a pure function of the facts.

use std::sync::{Arc, OnceLock};

use rustc_hash::{FxHashMap, FxHashSet};

use super::reads::{Origin, Sym};
use super::resolve::Resolver;
use super::unit::{Ref, Table, Unit, numbered, row};
use super::{FileGraph, Links, link, specifiers};
use crate::facts::{DefId, Facts};
use crate::{Language, Policy, Prelude, Tree};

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
    pub size: u64,
    pub lines: u32,
}

/// Gives the facts, which must be valid, and the links of the file at an index.
pub type Loader<'a> = dyn Fn(usize) -> Option<(Arc<Facts>, Links)> + Sync + 'a;

pub struct Project<'a> {
    languages: &'a [Arc<dyn Language>],
    files: &'a [FileEntry],
    load: &'a Loader<'a>,
    by_path: FxHashMap<&'a str, usize>,
    units: Vec<OnceLock<Option<Box<Unit>>>>,
    scopes: FxHashMap<Origin, Scope>,
    folders: OnceLock<FxHashSet<Origin>>,
    dialects: Vec<OnceLock<Dialect>>,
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
            by_path: files.iter().enumerate().map(|(index, file)| (&*file.path, index)).collect(),
            units: files.iter().map(|_| OnceLock::new()).collect(),
            scopes,
            folders: OnceLock::new(),
            dialects: languages.iter().map(|_| OnceLock::new()).collect(),
        }
    }

    /// The part of the graph that a file owns; empty if its facts cannot be loaded.
    pub fn resolve(&self, file: usize) -> FileGraph {
        let resolve = |unit| Resolver::new(self, unit).file_graph(&self.files[file]);
        self.unit(file).map(resolve).unwrap_or_default()
    }

    /// For whoever writes an extractor: the terms of the sites on a line, with their values.
    pub fn explain(&self, file: usize, line: u32) -> String {
        self.unit(file).map(|unit| Resolver::new(self, unit).explain(line)).unwrap_or_default()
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

    pub(crate) fn unit_at(&self, path: &str) -> Option<Ref<'_, Unit>> {
        self.unit(*self.by_path.get(path)?)
    }

    pub(crate) fn has_folder(&self, path: &str) -> bool {
        let all = || self.files.iter().flat_map(|file| folders_of(&file.path));
        self.folders
            .get_or_init(|| all().map(Origin::folder).collect())
            .contains(&Origin::folder(path))
    }

    pub(crate) fn scope_origin(&self, language: usize, scope: &str) -> Origin {
        Origin::scope(self.languages[language].name(), scope)
    }

    pub(crate) fn scope(&self, origin: Origin) -> Option<Ref<'_, Scope>> {
        self.scopes.get(&origin).map(Ref)
    }

    pub(crate) fn dialect(&self, language: usize) -> &Dialect {
        self.dialects[language].get_or_init(|| Dialect::new(&*self.languages[language]))
    }

    pub(crate) fn prelude(&self, language: usize, module: &str) -> Option<Ref<'_, Unit>> {
        let (prelude, unit) = self.dialect(language).preludes.get(module)?;
        let unit = unit.get_or_init(|| {
            let speaker = &*self.languages[language];
            let facts = speaker.extract(&prelude.path, &prelude.text).ok()?;
            facts.validate(u32::MAX).ok()?;
            let request = [(&*prelude.path, specifiers(&facts))];
            let links = link(speaker, &request, &NoFiles).ok()?.pop()?;
            let origin = Origin::scope("", module);
            Some(Unit::new(None, origin, None, language, Arc::new(facts), links))
        });
        unit.as_ref().map(Ref)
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

/// A language's policy with its names hashed, and its preludes.
pub(crate) struct Dialect {
    pub(crate) policy: Policy,
    pub(crate) text_type: Sym,
    pub(crate) tuple_type: Sym,
    pub(crate) call: Sym,
    pub(crate) construct: Sym,
    pub(crate) index: Sym,
    pub(crate) fallback: Sym,
    pub(crate) awaited: Sym,
    pub(crate) descriptor: Sym,
    pub(crate) constructors: Vec<Sym>,
    pub(crate) invokers: Vec<Sym>,
    pub(crate) binders: Vec<Sym>,
    preludes: FxHashMap<String, (Prelude, OnceLock<Option<Unit>>)>,
}

impl Dialect {
    fn new(language: &dyn Language) -> Self {
        let policy = language.policy();
        let syms = |names: &[String]| names.iter().map(|name| Sym::of(name)).collect();
        let slot = |prelude: Prelude| (prelude.module.to_string(), (prelude, OnceLock::new()));
        Self {
            text_type: Sym::of(&policy.text_type),
            tuple_type: Sym::of(&policy.tuple_type),
            call: Sym::of(&policy.call_member),
            construct: Sym::of(&policy.construct_member),
            index: Sym::of(&policy.index_member),
            fallback: Sym::of(&policy.fallback_member),
            awaited: Sym::of(&policy.await_member),
            descriptor: Sym::of(&policy.descriptor_member),
            constructors: syms(&policy.constructors),
            invokers: syms(&policy.invokers),
            binders: syms(&policy.binders),
            preludes: language.prelude().into_iter().map(slot).collect(),
            policy,
        }
    }
}

/// What a prelude sees of the repository.
struct NoFiles;

impl Tree for NoFiles {
    fn is_file(&self, _: &str) -> bool {
        false
    }

    fn is_folder(&self, _: &str) -> bool {
        false
    }

    fn files_named(&self, _: &str) -> Vec<String> {
        Vec::new()
    }

    fn read(&self, _: &str) -> Option<Arc<str>> {
        None
    }
}
