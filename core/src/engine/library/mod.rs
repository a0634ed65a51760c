//! The libraries of one language: stubs that stand for packages, and the roles of their members.
//!
//! A stub is asked for only where a module lies outside the repository, so it never hides the
//! repository's own package of that name. It is extracted when it is first needed.

mod check;
mod servers;
mod table;

use std::sync::{Arc, OnceLock};

use rustc_hash::FxHashMap;

pub use self::check::{LibraryError, check_libraries};
use self::servers::Servers;
use self::table::Entry;
use super::link::link_stub;
use super::nodes::qualified_names;
use super::reads::{Origin, Sym, mix};
use super::roles::StubInfo;
use super::unit::{Ref, Table, Unit, numbered, row};
use crate::facts::{DefFlags, DefId, Facts};
use crate::{Language, LibraryFile};

pub(crate) struct Libraries {
    /// The team's come before the language's own.
    stubs: Vec<Stub>,
    /// By each hash that the resolver can give to an external module of that name. The parent
    /// of a module has a row too, which may be empty.
    modules: Table<u64, usize>,
    globals: Vec<usize>,
    servers: Servers,
    clients: Vec<String>,
}

struct Stub {
    entry: Entry,
    file: LibraryFile,
    unit: OnceLock<Option<Unit>>,
}

fn clients(stubs: &[Stub]) -> Vec<String> {
    const SHORTEST: usize = 5;
    let sends = |stub: &&Stub| stub.entry.roles.values().any(|roles| roles.request.is_some());
    let modules = stubs.iter().filter(sends).flat_map(|stub| &stub.entry.modules);
    modules.filter(|module| module.len() >= SHORTEST).cloned().collect()
}

impl Libraries {
    /// What [`check_libraries`] would refuse is left out.
    pub(crate) fn new(language: &dyn Language, team: &[LibraryFile]) -> Self {
        let (mut stubs, mut servers) = (Vec::new(), Servers::default());
        for folder in [team, &language.libraries()] {
            let tables = folder.iter().filter(|file| table::is_table(file));
            let tables: Vec<_> = tables.flat_map(table::parse).collect();
            tables.iter().for_each(|table| servers.add_generated(&table.generated));
            for entry in tables.into_iter().flat_map(|table| table.stub) {
                let file = folder.iter().find(|file| file.path == **entry.file.get_ref());
                if let Some(file) = file.filter(|file| reads(language, &file.path)) {
                    stubs.push(Stub { entry, file: file.clone(), unit: OnceLock::new() });
                }
            }
        }
        let nests = !language.policy().submodules.is_empty();
        let mut modules = Table::default();
        for (index, stub) in stubs.iter().enumerate() {
            let hashes = |module: &String| module_hashes(module, nests, &stubs);
            for hash in stub.entry.modules.iter().flat_map(hashes) {
                let row = modules.entry(hash).or_default();
                if row.last() != Some(&index) {
                    row.push(index);
                }
            }
            for module in stub.entry.modules.iter().filter(|_| nests) {
                for (dot, _) in module.match_indices('.') {
                    modules.entry(Sym::of(&module[..dot]).0).or_default();
                }
            }
        }
        let globals = (0..stubs.len()).filter(|&index| stubs[index].entry.global).collect();
        stubs.iter().enumerate().for_each(|(index, stub)| servers.add(index, &stub.entry));
        let clients = clients(&stubs);
        Self { stubs, modules, globals, servers, clients }
    }

    pub(crate) fn servers(&self) -> &Servers {
        &self.servers
    }

    /// The stubs of an external module, best first.
    pub(crate) fn of_module(&self, path: u64) -> &[usize] {
        row(&self.modules, &path)
    }

    /// Whether a module, or one below it, has a stub.
    pub(crate) fn knows(&self, path: u64) -> bool {
        self.modules.contains_key(&path)
    }

    /// The modules that send requests, but for those whose names are a part of many words.
    pub(crate) fn clients(&self) -> &[String] {
        &self.clients
    }

    /// The stubs whose exports need no import, best first.
    pub(crate) fn globals(&self) -> &[usize] {
        &self.globals
    }

    pub(crate) fn stub_with(&self, origin: Origin) -> Option<usize> {
        (0..self.stubs.len()).find(|&stub| stub_origin(stub) == origin)
    }

    pub(crate) fn unit(
        &self,
        stub: usize,
        language: &dyn Language,
        language_index: usize,
    ) -> Option<Ref<'_, Unit>> {
        let Stub { entry, file, unit } = &self.stubs[stub];
        let unit = unit.get_or_init(|| {
            let facts = language.extract(&file.path, &file.text).ok()?;
            facts.validate(u32::MAX).ok()?;
            let links = link_stub(language, &file.path, &facts)?;
            let mut roles = FxHashMap::default();
            for (key, given) in &entry.roles {
                let defs = table::members(key.get_ref()).flat_map(|member| named(&facts, &member));
                roles.extend(defs.map(|def| (def, given.clone())));
            }
            let origin = stub_origin(stub);
            let path = entry.modules.first().map_or(origin.0, |module| Sym::of(module).0);
            let mut unit = Unit::new(None, origin, None, language_index, Arc::new(facts), links);
            unit.stub = Some(Box::new(StubInfo {
                path,
                roles,
                closed: entry.closed,
                strict_slashes: entry.strict_slashes,
            }));
            Some(unit)
        });
        unit.as_ref().map(Ref)
    }
}

/// Whether a stub is written in this language.
fn reads(language: &dyn Language, path: &str) -> bool {
    let has = |suffix: &str| path.strip_suffix(suffix).is_some_and(|stem| stem.ends_with('.'));
    language.extensions().iter().any(|extension| has(&extension.suffix))
}

/// The definitions of a qualified name, with the constructors of a class and all overloads.
fn named(facts: &Facts, qualified: &str) -> impl Iterator<Item = DefId> + use<> {
    let (text, ranges) = qualified_names(facts);
    let own = numbered(facts).filter(|(_, def)| !facts.names.get(def.name).is_empty());
    let is_named = |id: DefId| {
        let types = facts.defs[id.index()].overload.map_or("", |types| facts.names.get(types));
        text[ranges[id.index()].clone()].strip_suffix(types) == Some(qualified)
    };
    let found = own.filter(|&(id, def)| {
        is_named(id)
            || def.flags.contains(DefFlags::CONSTRUCTOR) && def.parent.is_some_and(is_named)
    });
    let with_overloads = found.flat_map(|(id, def)| def.overloads.iter().copied().chain([id]));
    with_overloads.collect::<Vec<_>>().into_iter()
}

/// Where modules nest, `django.db.models` is also the member `models` of `django.db`, and the
/// member `db.models` of `django`. Such a parent is external, a prelude, or a stub, which goes by
/// the first of its modules.
fn module_hashes(module: &str, nests: bool, stubs: &[Stub]) -> Vec<u64> {
    let mut hashes = vec![Sym::of(module).0];
    for (dot, _) in module.match_indices('.').filter(|_| nests) {
        let (parent, rest) = (&module[..dot], &module[dot + 1..]);
        let lists = stubs.iter().map(|stub| &stub.entry.modules);
        let firsts =
            lists.filter(|list| list.iter().any(|it| it == parent)).map(|it| Sym::of(&it[0]).0);
        for start in [Sym::of(parent).0, Origin::scope("", parent).0].into_iter().chain(firsts) {
            hashes.push(rest.split('.').fold(start, |path, name| mix(path, Sym::of(name).0)));
        }
    }
    hashes
}

fn stub_origin(stub: usize) -> Origin {
    Origin(mix(Origin::scope("<stub>", "").0, stub as u64))
}
