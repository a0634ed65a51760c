//! Finds what a free name or a module's export stands for.

use std::rc::Rc;

use rustc_hash::FxHashSet;

use super::ty::{Ty, TyId};
use super::{Hit, Lookup, Resolver, UnitRef};
use crate::Located;
use crate::engine::project::Scope;
use crate::engine::reads::{Sym, mix};
use crate::engine::unit::Ref;
use crate::facts::{ImportId, Name, Space, Term, TermId};
use crate::graph::UnknownReason;

/// With more namesakes than this, a name says too little to guess by.
const MAX_GUESSES: usize = 5;

/// A name that is being sought.
#[derive(Clone, Copy)]
pub(super) struct Wanted<'a> {
    pub(super) sym: Sym,
    /// Empty for a well-known name, which is never a submodule.
    pub(super) text: &'a str,
    pub(super) space: Space,
    /// The file that asks.
    pub(super) from: UnitRef<'a>,
    pub(super) sort: Sort,
}

/// Which of the members that share a name can be meant.
#[derive(Clone, Copy)]
pub(super) enum Sort {
    Any,
    Data,
    /// A function that takes this many arguments.
    Taking(u32),
}

/// The state of one search through wildcards.
#[derive(Default)]
struct Walk<'a> {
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
            sort: Sort::Any,
        }
    }

    pub(super) fn well_known(&self, sym: Sym) -> Wanted<'a> {
        Wanted { sym, text: "", space: Space::Value, from: self.home, sort: Sort::Any }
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
            Term::Guess(name) => self.guess(unit, unit.sym(name)),
            Term::Member { of, name } => {
                let mut holder = self.value_of(unit, of);
                if space == Space::Type && !holder.is_known() {
                    let named = self.type_of(unit, of);
                    holder = self.class_of(named);
                }
                let found = self.members(holder, self.wanted(unit, name, space));
                let is_lacking = found.miss == Some(UnknownReason::Member) && !found.found();
                let asks = is_lacking && space == Space::Value;
                asks.then(|| self.fallback(holder)).flatten().unwrap_or(found)
            }
            Term::Select { of, name, arguments } => {
                let holder = self.value_of(unit, of);
                let sort = arguments.map_or(Sort::Data, Sort::Taking);
                self.members(holder, Wanted { sort, ..self.wanted(unit, name, space) })
            }
            _ => return None,
        })
    }

    pub(super) fn module(&mut self, unit: UnitRef<'a>, import: ImportId) -> TyId {
        let specifier = unit.sym(unit.facts.imports[import.index()].specifier);
        let external = Ty::External(specifier.0);
        let ty = match unit.0.links.modules.get(import.index()) {
            None | Some(Located::Missing) => Ty::Unknown,
            Some(Located::External) => external,
            Some(Located::File(path)) => self.file(path).map_or(Ty::Unknown, Ty::File),
            Some(Located::Package { file, folders }) => {
                Ty::Package(file.as_ref().and_then(|path| self.file(path)), folders[..].into())
            }
            Some(Located::Scope(name)) => {
                self.scope(unit.language, name).map_or(external, Ty::Scope)
            }
            Some(Located::Prelude(name)) => {
                self.project.prelude(unit.language, name).map_or(external, Ty::File)
            }
        };
        self.types.intern(ty)
    }

    pub(super) fn builtin(&mut self, wanted: Wanted<'a>) -> Lookup<'a> {
        let global = self.project.prelude(wanted.from.language, "");
        let found = global.map(|unit| self.exported(unit, wanted, false, &mut Walk::default()));
        found.filter(Lookup::found).unwrap_or_else(|| self.external(1, wanted.sym))
    }

    /// The member of something external that the import path `path` names.
    pub(super) fn external(&mut self, path: u64, name: Sym) -> Lookup<'a> {
        Lookup::value(self.types.intern(Ty::External(mix(path, name.0))))
    }

    pub(super) fn file_member(&mut self, unit: UnitRef<'a>, wanted: Wanted<'a>) -> Lookup<'a> {
        let mut walk = Walk::default();
        let found = self.exported(unit, wanted, false, &mut walk);
        if found.found() {
            found
        } else if unit.is_prelude() || (walk.external && !walk.lost) {
            self.external(unit.origin.0, wanted.sym)
        } else {
            Lookup::miss(UnknownReason::Import)
        }
    }

    /// A package's own export wins over its submodule, unless it only imports that submodule.
    pub(super) fn package_member(
        &mut self,
        file: Option<UnitRef<'a>>,
        folders: &[String],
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
        let mut walk = Walk::default();
        for wildcard in unit.0.facts.wildcards.iter().filter(|wildcard| wildcard.visible) {
            if found.found() {
                break;
            }
            let from = self.value_of(unit, wildcard.from);
            found = self.carried(from, wanted, &mut walk);
        }
        if found.found() {
            return found;
        }
        let builtin = self.builtin(wanted);
        let unseen = walk.lost && matches!(builtin.hits[..], [Hit::Value(_)]);
        if unseen { Lookup::miss(UnknownReason::Import) } else { builtin }
    }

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
            let witness = match self.types.get(module) {
                Ty::Scope(scope) => self.witness(scope),
                _ => None,
            };
            let package = witness.and_then(|witness| witness.0.facts.place.package.as_ref());
            names.insert(package.map_or(unit.sym(fallback), |p| Sym::of(&p.name)), module);
        }
        self.implicit.entry(unit).or_insert(names).get(&wanted.sym).copied()
    }

    fn guess(&mut self, unit: UnitRef<'a>, name: Sym) -> Lookup<'a> {
        self.read(unit, name);
        let own = unit.0.definitions(name);
        let defs = match self.scope_of(unit) {
            Some(scope) if own.is_empty() => self.namesakes(scope, name, MAX_GUESSES),
            _ => (own.len() <= MAX_GUESSES)
                .then(|| own.iter().map(|&id| self.def(unit, id)).collect()),
        };
        let hits = defs.into_iter().flatten().map(Hit::Guess).collect();
        let found = Lookup { hits, miss: None };
        if found.found() { found } else { Lookup::miss(UnknownReason::Receiver) }
    }

    fn own_exports(&mut self, unit: UnitRef<'a>, wanted: Wanted<'a>, carried: bool) -> Lookup<'a> {
        self.read(unit, wanted.sym);
        let exports = (unit.0.exports(wanted.sym))
            .filter(|export| export.space.is_none_or(|space| space == wanted.space))
            .filter(|export| export.wildcard || !carried);
        Lookup { hits: exports.map(|export| Hit::Term(unit, export.term)).collect(), miss: None }
    }

    /// An export of a file: its own, one that a wildcard brings, or a member of its module value.
    fn exported(
        &mut self,
        unit: UnitRef<'a>,
        wanted: Wanted<'a>,
        carried: bool,
        walk: &mut Walk<'a>,
    ) -> Lookup<'a> {
        let own = self.own_exports(unit, wanted, carried);
        if own.found() || !walk.seen.insert(unit) {
            return own;
        }
        self.read(unit, Sym::WHOLE);
        let wildcards = unit.0.facts.wildcards.iter().filter(|wildcard| wildcard.reexported);
        for from in wildcards.map(|wildcard| wildcard.from).chain(unit.facts.module_value) {
            let found = self.step(unit, |this| {
                let from = this.value_of(unit, from);
                this.carried(from, wanted, walk)
            });
            walk.lost |= found.is_none();
            if let Some(found) = found.filter(Lookup::found) {
                return found;
            }
        }
        own
    }

    /// The name as a wildcard on `from` brings it.
    fn carried(&mut self, from: TyId, wanted: Wanted<'a>, walk: &mut Walk<'a>) -> Lookup<'a> {
        match self.types.get(from) {
            Ty::File(unit) | Ty::Package(Some(unit), _) => {
                walk.external |= unit.is_prelude();
                self.exported(unit, wanted, true, walk)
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
                walk.lost |= found.miss == Some(UnknownReason::Receiver);
                let external = |hit: &Hit<'a>| matches!(hit, &Hit::Value(ty) if matches!(self.types.get(ty), Ty::External(_) | Ty::Unknown));
                walk.external |= found.hits.iter().any(external);
                found.hits.retain(|hit| !external(hit));
                found
            }
        }
    }

    fn submodule(&mut self, folders: &[String], wanted: Wanted<'a>) -> Option<TyId> {
        let patterns = &self.project.dialect(wanted.from.language).policy.submodules;
        let below = |folder: &str, name: &str| match folder {
            "" => name.to_owned(),
            _ => format!("{folder}/{name}"),
        };
        for folder in folders {
            for pattern in patterns {
                if let Some(unit) = self.file(&below(folder, &pattern.replace("{}", wanted.text))) {
                    let inner = || Ty::Package(Some(unit), Rc::new([below(folder, wanted.text)]));
                    let module = if pattern.contains('/') { inner() } else { Ty::File(unit) };
                    return Some(self.types.intern(module));
                }
            }
        }
        let portions = folders.iter().map(|folder| below(folder, wanted.text));
        let portions: Rc<[String]> = portions.filter(|folder| self.has_folder(folder)).collect();
        (!portions.is_empty()).then(|| self.types.intern(Ty::Package(None, portions)))
    }
}
