//! Hashes what a file says, without positions and without the indices of its tables.

use std::hash::{Hash, Hasher};
use std::mem::discriminant;

use rustc_hash::FxHashMap;
use xxhash_rust::xxh3::xxh3_64_with_seed;

use super::Links;
use super::blocks;
use super::bodies::{body_name, path_builders};
use super::naming::{Naming, identities, member_parent, numbered, row};
use super::reads::{Sym, mix};
use crate::facts::{Def, DefId, DefKind, Facts, Part, Position, TermId};

/// A hash of each import and term of a file that stays the same when lines move.
pub(crate) struct Fingerprints {
    imports: Vec<u64>,
    terms: Vec<u64>,
}

impl Fingerprints {
    pub(crate) fn new(facts: &Facts, links: &Links, names: &Naming) -> Self {
        let defs = names.identities();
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
        Self { imports, terms }
    }

    /// One hash for each name, of all that the file says under it.
    pub(crate) fn by_name(&self, facts: &Facts, names: &Naming) -> FxHashMap<Sym, u64> {
        let mut hashes: FxHashMap<Sym, u64> = FxHashMap::default();
        let mut add = |name: Sym, hash: u64| {
            let sum = hashes.entry(name).or_default();
            *sum = mix(*sum, hash);
        };
        let mut lineages: Vec<u64> = Vec::with_capacity(facts.defs.len());
        let builders = path_builders(facts);
        let mut bodies: Vec<u64> = Vec::with_capacity(facts.defs.len());
        for (id, def) in numbered(facts) {
            let above = def.parent.map_or(0, |parent| lineages[parent.index()]);
            lineages.push(mix(above, names.identities()[id.index()]));
            let own = mix(self.def(names, id, def), builders.contains(&id).into());
            add(names.read_names[id.index()], mix(above, own));
            bodies.push(mix(own, def.value.map_or(0, |value| self.term(value))));
            // In `{ ...defaults, url }` the member wins, and in `{ url, ...given }` it may not.
            if let Some(parent) = member_parent(def).map(|parent| &facts.defs[parent.index()])
                && parent.kind == DefKind::Object
            {
                let Position { line, column } = def.span.name;
                let later = parent.bases.iter().filter(|it| (it.line, it.column) > (line, column));
                add(names.read_names[id.index()], later.count() as u64);
            }
        }
        for site in &facts.sites {
            if let Some((within, call)) = site.within.zip(site.call) {
                bodies[within.index()] = mix(bodies[within.index()], self.term(call));
            }
        }
        for (index, def) in facts.defs.iter().enumerate().rev() {
            if let Some(parent) = def.parent {
                bodies[parent.index()] = mix(bodies[parent.index()], bodies[index]);
            }
            add(body_name(names.read_names[index]), bodies[index]);
        }
        for binding in &facts.bindings {
            add(names.sym(binding.name), self.term(binding.value));
        }
        for export in &facts.exports {
            let hash = digest((self.term(export.term), export.space, export.wildcard));
            add(names.sym(export.name), hash);
        }
        for (import, hash) in facts.imports.iter().zip(&self.imports) {
            if let Some(name) = import.implicit_name {
                add(Sym::IMPLICIT, mix(*hash, names.sym(name).0));
            }
        }
        for quote in &facts.quotes {
            let hash = digest((self.term(quote.call), quote.argument, self.term(quote.term)));
            add(names.sym(quote.form), hash);
        }
        for wildcard in &facts.wildcards {
            add(
                Sym::WHOLE,
                digest((
                    self.term(wildcard.from),
                    wildcard.visible,
                    wildcard.reexported,
                    wildcard.private,
                )),
            );
        }
        if let Some(import) = facts.search_path {
            add(Sym::WHOLE, self.imports[import.index()]);
        }
        add(Sym::WHOLE, digest((facts.module_value.map(|value| self.term(value)), facts.test)));
        hashes
    }

    pub(crate) fn by_registered_key(&self, facts: &Facts, names: &Naming) -> FxHashMap<Sym, u64> {
        let mut hashes: FxHashMap<Sym, u64> = FxHashMap::default();
        for registration in &facts.registrations {
            let key = blocks::registry_key(facts.names.get(registration.key));
            let sum = hashes.entry(key).or_default();
            *sum = mix(*sum, self.term(registration.value));
        }
        for (key, id) in blocks::entries(facts, names) {
            let def = &facts.defs[id.index()];
            let holder = def.parent.map_or(0, |parent| names.identities()[parent.index()]);
            let sum = hashes.entry(key).or_default();
            *sum = mix(*sum, digest((names.identities()[id.index()], holder, def.bases.len())));
        }
        hashes
    }

    fn def(&self, names: &Naming, id: DefId, def: &Def) -> u64 {
        let term = |term: Option<TermId>| term.map(|term| self.term(term));
        let mut hasher = Digest(0);
        (names.sym(def.name), def.kind, def.flags, names.keys[id.index()]).hash(&mut hasher);
        def.owner.map(|owner| (names.sym(owner.name), self.term(owner.term))).hash(&mut hasher);
        // What a function with a declared result returns is part of its body.
        let value = def.value.filter(|_| def.declared.is_none() || !def.kind.is_callable());
        [def.declared, value, def.context].map(term).hash(&mut hasher);
        (names.with_instances.contains(&id), def.inactive).hash(&mut hasher);
        (def.type_params.len(), def.params.len(), def.bases.len(), def.overloads.len())
            .hash(&mut hasher);
        def.type_params.iter().for_each(|&param| self.term(param).hash(&mut hasher));
        for param in &def.params {
            param.wrapped.hash(&mut hasher);
            (names.sym(param.name), param.kind, term(param.declared), term(param.default))
                .hash(&mut hasher);
        }
        def.bases.iter().for_each(|base| (base.kind, self.term(base.term)).hash(&mut hasher));
        def.decorators.iter().for_each(|&decorator| self.term(decorator).hash(&mut hasher));
        for other in def.overloads.iter().chain(row(&names.listed, &id)) {
            names.identities()[other.index()].hash(&mut hasher);
        }
        hasher.finish()
    }

    pub(crate) fn term(&self, term: TermId) -> u64 {
        self.terms[term.index()]
    }
}

/// Hashes a few small values, for which a streaming hasher takes too long to set up.
struct Digest(u64);

impl Hasher for Digest {
    fn write(&mut self, bytes: &[u8]) {
        self.0 = xxh3_64_with_seed(bytes, self.0);
    }

    fn finish(&self) -> u64 {
        self.0
    }
}

fn digest(value: impl Hash) -> u64 {
    let mut hasher = Digest(0);
    value.hash(&mut hasher);
    hasher.finish()
}
