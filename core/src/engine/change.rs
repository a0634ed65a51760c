//! Tells which names of a file mean something else after an edit.
//!
//! All that a file says under one name is hashed, without positions. Where a term reaches another
//! definition or binding, the hash holds only which one that is: a reader that goes on to it
//! records that name too.

use std::hash::{Hash, Hasher};
use std::mem::discriminant;

use rustc_hash::FxHashMap;
use xxhash_rust::xxh3::Xxh3Default;

use super::project::folders_of;
use super::reads::{Origin, Sym, mix};
use super::unit::{Naming, numbered, row};
use super::{Links, ReadKey};
use crate::facts::{Def, DefId, Facts, Part, TermId};

/// The keys whose readers must be resolved again, sorted. `None` is a file that does not exist.
pub fn changed_keys(
    language: &str,
    path: &str,
    old: Option<(&Facts, &Links)>,
    new: Option<(&Facts, &Links)>,
) -> Vec<ReadKey> {
    let print = |side: Option<(&Facts, &Links)>| {
        side.map(|(facts, links)| Printer::new(path, facts, links).prints()).unwrap_or_default()
    };
    let (before, after) = (print(old), print(new));
    let places = [old, new].map(|side| side.map(|(facts, _)| &facts.place));
    let [was, is] = places.map(|place| {
        place.map(|p| (&p.scope, p.builds, p.package.as_ref().map(|p| (&p.path, &p.name))))
    });
    let moved = was != is;

    let scopes = places.iter().flatten().filter_map(|place| place.scope.as_deref());
    let mut origins: Vec<Origin> = scopes.map(|scope| Origin::scope(language, scope)).collect();
    origins.push(Origin::file(path));
    let mut keys = Vec::new();
    for &name in before.keys().chain(after.keys()) {
        if moved || before.get(&name) != after.get(&name) {
            keys.extend(origins.iter().map(|origin| origin.key(name)));
        }
    }
    if old.is_some() != new.is_some() {
        keys.extend(folders_of(path).map(|folder| Origin::folder(folder).key(Sym::WHOLE)));
    }
    keys.sort_unstable();
    keys.dedup();
    keys
}

struct Printer<'a> {
    facts: &'a Facts,
    names: Naming,
    /// Which definition or binding this is: its name, and how many of that name come before it.
    defs: Vec<u64>,
    imports: Vec<u64>,
    terms: Vec<u64>,
}

impl<'a> Printer<'a> {
    fn new(path: &str, facts: &'a Facts, links: &Links) -> Self {
        let names = Naming::new(Some(path), facts);
        let defs = identities(names.read_names.iter().copied());
        let bindings = identities(facts.bindings.iter().map(|binding| names.sym(binding.name)));
        let imports: Vec<u64> = (facts.imports.iter().enumerate())
            .map(|(index, import)| digest((names.sym(import.specifier), links.modules.get(index))))
            .collect();
        let mut terms: Vec<u64> = Vec::with_capacity(facts.terms.len());
        for term in &facts.terms {
            let mut hash = digest(discriminant(term));
            term.parts(|part| {
                let part = match part {
                    Part::Term(term) => terms[term.index()],
                    Part::Name(name) => names.sym(name).0,
                    Part::Def(def) => defs[def.index()],
                    Part::Binding(binding) => bindings[binding.index()],
                    Part::Import(import) => imports[import.index()],
                    Part::Number(number) => number.into(),
                };
                hash = mix(hash, part);
            });
            terms.push(hash);
        }
        Self { facts, names, defs, imports, terms }
    }

    fn prints(&self) -> FxHashMap<Sym, u64> {
        let facts = self.facts;
        let mut prints: FxHashMap<Sym, u64> = FxHashMap::default();
        let mut add = |name: Sym, hash: u64| {
            let print = prints.entry(name).or_default();
            *print = mix(*print, hash);
        };
        let mut lineages: Vec<u64> = Vec::with_capacity(facts.defs.len());
        for (id, def) in numbered(facts) {
            let above = def.parent.map_or(0, |parent| lineages[parent.index()]);
            lineages.push(mix(above, self.defs[id.index()]));
            add(self.names.read_names[id.index()], mix(above, self.def(id, def)));
        }
        for binding in &facts.bindings {
            add(self.names.sym(binding.name), self.term(binding.value));
        }
        for export in &facts.exports {
            let hash = digest((self.term(export.term), export.space, export.wildcard));
            add(self.names.sym(export.name), hash);
        }
        for (import, hash) in facts.imports.iter().zip(&self.imports) {
            if let Some(name) = import.implicit_name {
                add(Sym::IMPLICIT, mix(*hash, self.names.sym(name).0));
            }
        }
        for wildcard in &facts.wildcards {
            add(
                Sym::WHOLE,
                digest((self.term(wildcard.from), wildcard.visible, wildcard.reexported)),
            );
        }
        add(Sym::WHOLE, digest((facts.module_value.map(|value| self.term(value)), facts.test)));
        prints
    }

    fn def(&self, id: DefId, def: &Def) -> u64 {
        let names = &self.names;
        let term = |term: Option<TermId>| term.map(|term| self.term(term));
        let mut hasher = Xxh3Default::new();
        (names.sym(def.name), def.kind, def.flags, names.keys[id.index()]).hash(&mut hasher);
        def.owner.map(|owner| (names.sym(owner.name), self.term(owner.term))).hash(&mut hasher);
        [def.declared, def.value, def.context].map(term).hash(&mut hasher);
        names.constructors.contains(&id).hash(&mut hasher);
        (def.type_params.len(), def.params.len(), def.bases.len(), def.overloads.len())
            .hash(&mut hasher);
        def.type_params.iter().for_each(|&param| self.term(param).hash(&mut hasher));
        for param in &def.params {
            (names.sym(param.name), param.kind, term(param.declared), term(param.default))
                .hash(&mut hasher);
        }
        def.bases.iter().for_each(|base| (base.kind, self.term(base.term)).hash(&mut hasher));
        for other in def.overloads.iter().chain(row(&names.listed, &id)) {
            self.defs[other.index()].hash(&mut hasher);
        }
        hasher.finish()
    }

    fn term(&self, term: TermId) -> u64 {
        self.terms[term.index()]
    }
}

fn identities(names: impl Iterator<Item = Sym>) -> Vec<u64> {
    let mut counts: FxHashMap<Sym, u64> = FxHashMap::default();
    let identify = |name: Sym| {
        let count = counts.entry(name).or_default();
        *count += 1;
        mix(name.0, *count)
    };
    names.map(identify).collect()
}

fn digest(value: impl Hash) -> u64 {
    let mut hasher = Xxh3Default::new();
    value.hash(&mut hasher);
    hasher.finish()
}
