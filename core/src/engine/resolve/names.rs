//! Finds what a free name or a module's export stands for.

use rustc_hash::FxHashSet;

use super::guesses::guessed_owners;
use super::ty::{Ty, TyId};
use super::{Hit, Lookup, Resolver, UnitRef};
use crate::Located;
use crate::engine::barrel::Barrel;
use crate::engine::project::Scope;
use crate::engine::reads::{Sym, mix};
use crate::engine::unit::Ref;
use crate::engine::work::count_step;
use crate::facts::{ImportId, Name, Space, Term, TermId};
use crate::graph::UnknownReason;

/// A name that is being sought.
#[derive(Clone, Copy)]
pub(super) struct Wanted<'a> {
    pub(super) sym: Sym,
    /// Empty for a well-known name, which is never a submodule.
    pub(super) text: &'a str,
    pub(super) space: Space,
    /// The file that asks.
    pub(super) from: UnitRef<'a>,
    pub(super) filter: MemberFilter,
}

/// Which of the members that share a name can be meant.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum MemberFilter {
    Any,
    /// A field or a variable.
    Data,
    /// A function that takes this many arguments.
    Taking(u32),
}

/// The state of one search through wildcards, such as `from shop import *`.
#[derive(Default)]
struct WildcardSearch<'a> {
    seen: FxHashSet<UnitRef<'a>>,
    /// A wildcard leads outside the repository, so the name may be there.
    external: bool,
    /// A wildcard leads nowhere that is known.
    lost: bool,
}

impl<'a> Resolver<'a> {
    pub(super) fn wanted(&self, from: UnitRef<'a>, name: Name, space: Space) -> Wanted<'a> {
        Wanted {
            sym: from.sym(name),
            text: from.0.facts.names.get(name),
            space,
            from,
            filter: MemberFilter::Any,
        }
    }

    /// A name that the resolver itself asks for, such as `__call__`.
    pub(super) fn well_known(&self, sym: Sym) -> Wanted<'a> {
        Wanted { sym, text: "", space: Space::Value, from: self.home, filter: MemberFilter::Any }
    }

    /// Looks up the name that a term ends in; `None` if it is no such term.
    pub(super) fn lookup(
        &mut self,
        unit: UnitRef<'a>,
        term: TermId,
        space: Space,
    ) -> Option<Lookup<'a>> {
        Some(match *unit.0.term(term) {
            Term::Free(name) => self.free(self.wanted(unit, name, space)),
            Term::Builtin(name) => self.builtin(self.wanted(unit, name, space)),
            Term::Guess(name) => self.guess(&[TermId::UNKNOWN], self.wanted(unit, name, space)),
            Term::Member { of, name } if let Some(owners) = guessed_owners(unit, of) => {
                self.guess(owners, self.wanted(unit, name, space))
            }
            Term::Member { of, name } => {
                let mut holder = self.value_of(unit, of);
                if space == Space::Type && !holder.is_known() {
                    let named = self.type_of(unit, of);
                    holder = self.class_of(named);
                }
                let wanted = self.wanted(unit, name, space);
                let found = self.members(holder, wanted);
                let is_lacking = found.miss == Some(UnknownReason::Member) && !found.found();
                let asks = is_lacking && space == Space::Value;
                asks.then(|| {
                    self.registered_member(holder, wanted).or_else(|| self.fallback(holder))
                })
                .flatten()
                .unwrap_or(found)
            }
            Term::Path { of, name } => self.path(unit, of, self.wanted(unit, name, space)),
            Term::Unpacked { of, case, name } => {
                self.unpacked(unit, of, case, self.wanted(unit, name, space))
            }
            Term::Select { of, name, arguments } => {
                let holder = self.value_of(unit, of);
                let filter = arguments.map_or(MemberFilter::Data, MemberFilter::Taking);
                self.members(holder, Wanted { filter, ..self.wanted(unit, name, space) })
            }
            Term::Overload { of, name, arguments } => {
                self.overload(unit, of, unit.sym(name), arguments).found
            }
            _ => return None,
        })
    }

    pub(super) fn module(&mut self, unit: UnitRef<'a>, import: ImportId) -> TyId {
        let specifier = unit.sym(unit.facts.imports[import.index()].specifier);
        let ty = match unit.0.links.modules.get(import.index()) {
            Some(Located::Undeclared) if self.dialect.libraries.knows(specifier.0) => {
                return self.outside_module(specifier.0, None);
            }
            None | Some(Located::Missing | Located::Undeclared) => Ty::Unknown,
            Some(Located::Files(paths)) => {
                let files = paths.iter().map(|path| self.file(path).map_or(Ty::Unknown, Ty::File));
                let files: Vec<Ty<'a>> = files.collect();
                let files: Vec<TyId> = files.into_iter().map(|ty| self.types.intern(ty)).collect();
                return self.types.union(&files);
            }
            Some(Located::External) => return self.outside_module(specifier.0, None),
            Some(Located::File(path)) => self.file(path).map_or(Ty::Unknown, Ty::File),
            Some(Located::Package { file, folders }) => {
                let folders =
                    self.types.arena.alloc_slice_fill_iter(folders.iter().map(|it| &**it));
                Ty::Package(file.as_ref().and_then(|path| self.file(path)), folders)
            }
            Some(Located::Scope(name)) => {
                let Some(scope) = self.scope(unit.language, name) else {
                    return self.outside_module(specifier.0, None);
                };
                Ty::Scope(scope)
            }
            Some(Located::Prelude(name)) => {
                let prelude = self.project.prelude(unit.language, name);
                return self.outside_module(specifier.0, prelude);
            }
        };
        self.types.intern(ty)
    }

    pub(super) fn builtin(&mut self, wanted: Wanted<'a>) -> Lookup<'a> {
        let global = self.project.prelude(wanted.from.language, "");
        let found =
            global.map(|unit| self.exported(unit, wanted, false, &mut WildcardSearch::default()));
        let found = found.filter(Lookup::found).or_else(|| self.library_global(wanted));
        found.unwrap_or_else(|| self.external(1, wanted.sym))
    }

    /// The member of something external that the import path `path` names.
    pub(super) fn external(&mut self, path: u64, name: Sym) -> Lookup<'a> {
        self.name_outside(mix(path, name.0), name);
        Lookup::value(self.outside_module(mix(path, name.0), None))
    }

    pub(super) fn file_member(&mut self, unit: UnitRef<'a>, wanted: Wanted<'a>) -> Lookup<'a> {
        let mut search = WildcardSearch::default();
        let found = self.exported(unit, wanted, false, &mut search);
        if found.found() {
            found
        } else if unit.is_prelude() || (search.external && !search.lost) {
            self.external(unit.stub.as_ref().map_or(unit.origin.0, |stub| stub.path), wanted.sym)
        } else {
            Lookup::miss(UnknownReason::Import)
        }
    }

    /// `shop.cart`, where `shop` is a package. What its own file exports wins over the submodule
    /// `cart`, unless that export is only `from . import cart`.
    pub(super) fn package_member(
        &mut self,
        file: Option<UnitRef<'a>>,
        folders: &[&str],
        wanted: Wanted<'a>,
    ) -> Lookup<'a> {
        let missing = Lookup::miss(UnknownReason::Import);
        let own = file.map_or(missing, |unit| self.file_member(unit, wanted));
        let settled = match own.hits.first() {
            Some(&Hit::Term(unit, term)) => {
                let defined = matches!(unit.term(term), Term::Def(_));
                defined || (file != Some(wanted.from) && self.value_of(unit, term).is_known())
            }
            Some(Hit::Member(_)) => true,
            _ => false,
        };
        if settled || wanted.text.is_empty() {
            return own;
        }
        self.submodule(folders, wanted).map_or(own, Lookup::value)
    }

    pub(super) fn scope_member(&mut self, scope: Ref<'a, Scope>, wanted: Wanted<'a>) -> Lookup<'a> {
        let mut found = Lookup::default();
        for unit in self.exporters(scope, wanted.sym, wanted.from) {
            found.hits.extend(self.own_exports(unit, wanted, false).hits);
        }
        if found.found() { found } else { Lookup::miss(UnknownReason::Import) }
    }

    /// A name that its file does not bind. It is sought in the imports' implicit names, the file's
    /// scope, its wildcards and the global prelude, in that order.
    fn free(&mut self, wanted: Wanted<'a>) -> Lookup<'a> {
        let unit = wanted.from;
        self.read(unit, Sym::WHOLE);
        if let Some(module) = self.implicit_import(wanted) {
            return Lookup::value(module);
        }
        let mut found = match self.scope_of(unit) {
            Some(scope) => self.scope_member(scope, wanted),
            // A prelude is in no scope of the project, so it is all of its own.
            None if unit.is_prelude() => self.own_exports(unit, wanted, false),
            None => Lookup::default(),
        };
        let mut search = WildcardSearch::default();
        let barrel = self.project.barrel(unit.0).filter(|barrel| barrel.is_visible);
        if let Some(barrel) = barrel.filter(|_| !found.found()) {
            search.seen.insert(unit);
            found = self.through_barrel(barrel, wanted, &mut search).unwrap_or(found);
        }
        let wildcards = if barrel.is_some() { &[][..] } else { &unit.0.facts.wildcards[..] };
        for wildcard in wildcards.iter().filter(|wildcard| wildcard.visible) {
            if found.found() {
                break;
            }
            // A list of files may be longer than a union can be, so each is asked in turn.
            if let Term::Module(import) = *unit.0.term(wildcard.from)
                && let Some(Located::Files(paths)) = unit.0.links.modules.get(import.index())
            {
                for file in self.listed_exporters((unit, import), paths, wanted.sym) {
                    found.hits.extend(self.exported(file, wanted, false, &mut search).hits);
                }
                continue;
            }
            found = self.brought_by(unit, wildcard.from, wanted, &mut search);
        }
        if found.found() {
            return found;
        }
        let builtin = self.builtin(wanted);
        // A name that is not built in may come from a wildcard that could not be followed.
        let unseen = search.lost && matches!(builtin.hits[..], [Hit::Value(_)]);
        if unseen { Lookup::miss(UnknownReason::Import) } else { builtin }
    }

    /// The module that an import binds without naming it. `import "shop/v2"` binds whatever name
    /// the files of that package declare.
    fn implicit_import(&mut self, wanted: Wanted<'a>) -> Option<TyId> {
        let unit = wanted.from;
        self.read(unit, Sym::IMPLICIT);
        if let Some(known) = self.implicit.get(&unit) {
            return known.get(&wanted.sym).copied();
        }
        let mut names = rustc_hash::FxHashMap::default();
        for (index, import) in unit.0.facts.imports.iter().enumerate() {
            let Some(fallback) = import.implicit_name else { continue };
            let module = self.module(unit, ImportId::new(index as u32));
            let representative = match self.types.get(module) {
                Ty::Scope(scope) => self.representative(scope),
                _ => None,
            };
            let package = representative
                .and_then(|representative| representative.0.facts.place.package.as_ref());
            names.insert(package.map_or(unit.sym(fallback), |p| Sym::of(&p.name)), module);
        }
        self.implicit.entry(unit).or_insert(names).get(&wanted.sym).copied()
    }

    /// With `by_wildcard`, only those that a wildcard carries: `export *` leaves out `default`.
    fn own_exports(
        &mut self,
        unit: UnitRef<'a>,
        wanted: Wanted<'a>,
        by_wildcard: bool,
    ) -> Lookup<'a> {
        self.read(unit, wanted.sym);
        let exports = (unit.0.exports(wanted.sym))
            .filter(|export| export.space.is_none_or(|space| space == wanted.space))
            .filter(|export| export.wildcard || !by_wildcard);
        let mut found = Lookup::default();
        exports.for_each(|export| found.hits.push(Hit::Term(unit, export.term)));
        found
    }

    /// An export of a file: its own, one that a wildcard brings, or a member of its module value.
    fn exported(
        &mut self,
        unit: UnitRef<'a>,
        wanted: Wanted<'a>,
        by_wildcard: bool,
        search: &mut WildcardSearch<'a>,
    ) -> Lookup<'a> {
        count_step();
        let own = self.own_exports(unit, wanted, by_wildcard);
        if by_wildcard && self.leads_back(&own, wanted, search) {
            return Lookup::default();
        }
        if own.found() || !search.seen.insert(unit) {
            return own;
        }
        self.read(unit, Sym::WHOLE);
        let barrel = self.project.barrel(unit.0);
        if let Some(found) = barrel.and_then(|it| self.through_barrel(it, wanted, search)) {
            return found;
        }
        // Whoever may see a module's private exports sees what its private wildcards bring, too.
        let sees_private = self.has_blocks() && !by_wildcard;
        let wildcards = unit.0.facts.wildcards.iter().filter(|wildcard| {
            if wildcard.reexported { barrel.is_none() } else { wildcard.visible && sees_private }
        });
        let value = unit.facts.module_value.filter(|_| barrel.is_none());
        let mut sources = wildcards.map(|wildcard| wildcard.from).chain(value);
        sources.find_map(|from| self.passed_on(unit, from, wanted, search)).unwrap_or(own)
    }

    /// The name, if a wildcard or the module value of `unit` brings it.
    fn passed_on(
        &mut self,
        unit: UnitRef<'a>,
        from: TermId,
        wanted: Wanted<'a>,
        search: &mut WildcardSearch<'a>,
    ) -> Option<Lookup<'a>> {
        let found = self.step(unit, |this| this.brought_by(unit, from, wanted, search));
        search.lost |= found.is_none();
        found.filter(Lookup::found)
    }

    /// Asks only those of the files behind a barrel that may have the name.
    fn through_barrel(
        &mut self,
        barrel: &'a Barrel,
        wanted: Wanted<'a>,
        search: &mut WildcardSearch<'a>,
    ) -> Option<Lookup<'a>> {
        self.reads.extend([Sym::WHOLE, wanted.sym].map(|name| barrel.origin.key(name)));
        let project = self.project;
        barrel.stops_for(wanted.sym).into_iter().find_map(|stop| {
            let unit = project.unit(stop.file)?;
            // Whatever lies beyond a file that has been seen has been seen too.
            for through in barrel.way_to(stop).filter_map(|file| project.unit(file)) {
                if !search.seen.insert(through) {
                    break;
                }
            }
            if let Some(from) = stop.value {
                self.read(unit, Sym::WHOLE);
                return self.passed_on(unit, from, wanted, search);
            }
            let own = self.own_exports(unit, wanted, true);
            (own.found() && !self.leads_back(&own, wanted, search)).then_some(own)
        })
    }

    /// Whether an export only imports the name from a file that this search came through. With
    /// `from .sets import *` in `utils`, and `from utils import groups` in `sets`, another wildcard
    /// of `utils` has the definition.
    fn leads_back(
        &mut self,
        found: &Lookup<'a>,
        wanted: Wanted<'a>,
        search: &WildcardSearch<'a>,
    ) -> bool {
        let [Hit::Term(unit, term)] = found.hits[..] else { return false };
        let Term::Member { of, name } = *unit.term(term) else { return false };
        let Term::Module(import) = *unit.term(of) else { return false };
        let module = self.module(unit, import);
        unit.sym(name) == wanted.sym
            && matches!(self.types.get(module), Ty::File(from) | Ty::Package(Some(from), _) if search.seen.contains(&from))
    }

    /// The name as one of the wildcards of `unit` brings it.
    fn brought_by(
        &mut self,
        unit: UnitRef<'a>,
        from: TermId,
        wanted: Wanted<'a>,
        search: &mut WildcardSearch<'a>,
    ) -> Lookup<'a> {
        let module = self.value_of(unit, from);
        let mut wildcards = unit.facts.wildcards.iter();
        match self.types.get(module) {
            Ty::File(file)
                if self.has_blocks() && wildcards.any(|it| it.private && it.from == from) =>
            {
                self.exported(file, wanted, false, search)
            }
            // The cases of an enumeration.
            Ty::Instance(..) if self.has_blocks() && !self.is_module(module) => {
                self.cases(module, wanted)
            }
            _ => self.through_wildcard(module, wanted, search),
        }
    }

    /// The name as a wildcard on `from` brings it.
    fn through_wildcard(
        &mut self,
        from: TyId,
        wanted: Wanted<'a>,
        search: &mut WildcardSearch<'a>,
    ) -> Lookup<'a> {
        match self.types.get(from) {
            Ty::File(unit) | Ty::Package(Some(unit), _) => {
                search.external |= unit.is_prelude();
                self.exported(unit, wanted, true, search)
            }
            Ty::Scope(scope) => {
                let mut found = Lookup::default();
                for unit in self.exporters(scope, wanted.sym, wanted.from) {
                    found.hits.extend(self.own_exports(unit, wanted, true).hits);
                }
                found
            }
            _ => {
                let mut found = self.members(from, wanted);
                search.lost |= found.miss == Some(UnknownReason::Receiver);
                let external = |hit: &Hit<'a>| matches!(hit, &Hit::Value(ty) if matches!(self.types.get(ty), Ty::External(_) | Ty::Unknown));
                search.external |= found.hits.iter().any(external);
                found.hits.retain(|hit| !external(hit));
                found
            }
        }
    }

    /// The file or folder below a package that holds a submodule. A folder without a file of its
    /// own may be spread over several of the package's folders.
    fn submodule(&mut self, folders: &[&str], wanted: Wanted<'a>) -> Option<TyId> {
        let patterns = &self.project.dialect(wanted.from.language).policy.submodules;
        let arena = self.types.arena;
        let below = |folder: &str, name: &str| match folder {
            "" => name.to_owned(),
            _ => format!("{folder}/{name}"),
        };
        for folder in folders {
            for pattern in patterns {
                if let Some(unit) = self.file(&below(folder, &pattern.replace("{}", wanted.text))) {
                    let inner = || {
                        let folder: &str = arena.alloc_str(&below(folder, wanted.text));
                        Ty::Package(Some(unit), arena.alloc([folder]))
                    };
                    let module = if pattern.contains('/') { inner() } else { Ty::File(unit) };
                    return Some(self.types.intern(module));
                }
            }
        }
        let portions = folders.iter().map(|folder| below(folder, wanted.text));
        let portions = portions.filter(|folder| self.has_folder(folder));
        let portions: Vec<&str> = portions.map(|folder| &*arena.alloc_str(&folder)).collect();
        let portions = arena.alloc_slice_copy(&portions);
        (!portions.is_empty()).then(|| self.types.intern(Ty::Package(None, portions)))
    }
}
