//! Builds facts, storing each distinct name, term and import once.

use std::hash::BuildHasher;

use hashbrown::HashTable;
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::{
    Argument, Binding, BindingId, Call, Damage, Def, DefId, Export, Facts, Import, ImportId, Name,
    Place, Position, Quote, Region, RegionKind, Registration, Site, SiteKind, Term, TermId,
    Wildcard,
};

/// Collects the facts of one file.
///
/// Methods that take an id panic if it did not come from this builder.
pub struct FactsBuilder {
    facts: Facts,
    /// These two hold only hashes and indices into the facts, so that nothing is copied.
    names: HashTable<(u32, Name)>,
    terms: HashTable<(u32, TermId)>,
    imports: FxHashMap<Import, ImportId>,
}

impl Default for FactsBuilder {
    fn default() -> Self {
        Self::new()
    }
}

impl FactsBuilder {
    pub fn new() -> Self {
        let mut builder = Self {
            facts: Facts::default(),
            names: HashTable::with_capacity(400),
            terms: HashTable::with_capacity(800),
            imports: FxHashMap::default(),
        };
        builder.name("");
        for term in [Term::Unknown, Term::Nothing, Term::External] {
            builder.term(term);
        }
        builder
    }

    pub fn finish(mut self) -> Facts {
        self.facts.terms.shrink_to_fit();
        self.facts.defs.shrink_to_fit();
        self.facts.sites.shrink_to_fit();
        self.facts
    }

    /// What has been collected so far.
    pub fn facts(&self) -> &Facts {
        &self.facts
    }

    pub fn name(&mut self, text: &str) -> Name {
        let (names, hash) = (&mut self.facts.names, FxBuildHasher.hash_one(text) as u32);
        let is_same = |known: &(u32, Name)| known.0 == hash && names.get(known.1) == text;
        let entry = self.names.entry(spread(hash), is_same, |known| spread(known.0));
        entry.or_insert_with(|| (hash, names.push(text))).get().1
    }

    pub fn text(&self, name: Name) -> &str {
        self.facts.names.get(name)
    }

    pub fn term(&mut self, term: Term) -> TermId {
        let (terms, hash) = (&mut self.facts.terms, FxBuildHasher.hash_one(&term) as u32);
        let is_same = |known: &(u32, TermId)| known.0 == hash && terms[known.1.index()] == term;
        let entry = self.terms.entry(spread(hash), is_same, |known| spread(known.0));
        let add = || {
            terms.push(term);
            (hash, TermId::new(terms.len() as u32 - 1))
        };
        entry.or_insert_with(add).get().1
    }

    pub fn get(&self, term: TermId) -> &Term {
        &self.facts.terms[term.index()]
    }

    pub fn define(&mut self, def: Def) -> DefId {
        self.facts.defs.push(def);
        DefId::new(self.facts.defs.len() as u32 - 1)
    }

    pub fn def(&self, def: DefId) -> &Def {
        &self.facts.defs[def.index()]
    }

    pub fn def_mut(&mut self, def: DefId) -> &mut Def {
        &mut self.facts.defs[def.index()]
    }

    /// A new binding, which is unknown until [`Self::bind`] gives it a term.
    pub fn binding(&mut self, name: Name) -> BindingId {
        self.facts.bindings.push(Binding::new(name, TermId::UNKNOWN));
        BindingId::new(self.facts.bindings.len() as u32 - 1)
    }

    pub fn bind(&mut self, binding: BindingId, value: TermId) {
        self.facts.bindings[binding.index()].value = value;
    }

    pub fn import(&mut self, import: Import) -> ImportId {
        *self.imports.entry(import).or_insert_with(|| {
            self.facts.imports.push(import);
            ImportId::new(self.facts.imports.len() as u32 - 1)
        })
    }

    pub fn export(&mut self, export: Export) {
        self.facts.exports.push(export);
    }

    /// See [`Registration`].
    pub fn register(&mut self, key: &str, value: TermId) {
        let key = self.name(key);
        self.facts.registrations.push(Registration::new(key, value));
    }

    pub fn wildcard(&mut self, wildcard: Wildcard) {
        self.facts.wildcards.push(wildcard);
    }

    pub fn site(&mut self, kind: SiteKind, term: TermId, within: Option<DefId>, at: Position) {
        self.facts.sites.push(Site::new(kind, term, within, at));
    }

    /// Adds a site that has more to say than [`Self::site`] takes.
    pub fn add_site(&mut self, site: Site) {
        self.facts.sites.push(site);
    }

    /// The site at this index of [`Facts::sites`], for what is learnt after it was added.
    pub fn site_mut(&mut self, index: usize) -> &mut Site {
        &mut self.facts.sites[index]
    }

    pub fn region(&mut self, kind: RegionKind, start: Position, end: Position) {
        self.facts.regions.push(Region::new(kind, start, end));
    }

    /// See [`Facts::locals`].
    pub fn local(&mut self, at: Position) {
        self.facts.locals.push(at);
    }

    pub fn quote(&mut self, quote: Quote) {
        self.facts.quotes.push(quote);
    }

    pub fn damage(&mut self, line: u32, end_line: u32) {
        self.facts.damage.push(Damage { line, end_line });
    }

    pub fn place_mut(&mut self) -> &mut Place {
        &mut self.facts.place
    }

    pub fn set_module_value(&mut self, value: TermId) {
        self.facts.module_value = Some(value);
    }

    /// See [`Facts::search_path`].
    pub fn set_search_path(&mut self, import: ImportId) {
        self.facts.search_path = Some(import);
    }

    pub fn set_summary(&mut self, summary: String) {
        self.facts.summary = summary;
    }

    pub fn mark_test(&mut self) {
        self.facts.test = true;
    }

    pub fn mark_generated(&mut self) {
        self.facts.generated = true;
    }
}

/// A table reads both the lowest and the highest bits of a hash.
fn spread(hash: u32) -> u64 {
    u64::from(hash) << 32 | u64::from(hash)
}

/// Short ways to make the common terms.
impl FactsBuilder {
    pub fn module(&mut self, specifier: &str) -> TermId {
        let specifier = self.name(specifier);
        let import = self.import(Import::new(specifier));
        self.term(Term::Module(import))
    }

    /// A module with an [`Import::context`].
    pub fn module_in(&mut self, specifier: &str, context: &str) -> TermId {
        let mut import = Import::new(self.name(specifier));
        import.context = (!context.is_empty()).then(|| self.name(context));
        let import = self.import(import);
        self.term(Term::Module(import))
    }

    pub fn free(&mut self, name: &str) -> TermId {
        let name = self.name(name);
        self.term(Term::Free(name))
    }

    pub fn member(&mut self, of: TermId, name: &str) -> TermId {
        let name = self.name(name);
        self.term(Term::Member { of, name })
    }

    /// A call with positional arguments.
    pub fn call(&mut self, callee: TermId, args: &[TermId]) -> TermId {
        let args = args.iter().copied().map(Argument::new).collect();
        self.term(Term::Call(Box::new(Call::new(callee, args))))
    }

    /// The element of a tuple, or one of several results.
    pub fn nth(&mut self, of: TermId, index: i32) -> TermId {
        let key = self.term(Term::Int(index));
        self.term(Term::Index { of, key })
    }

    /// A type of the global prelude, with its type arguments.
    pub fn builtin(&mut self, name: &str, args: &[TermId]) -> TermId {
        let name = self.name(name);
        let of = self.term(Term::Builtin(name));
        if args.is_empty() { of } else { self.term(Term::Apply { of, args: args.into() }) }
    }

    /// Any one of these. No term at all gives [`TermId::NOTHING`].
    pub fn union(&mut self, terms: impl IntoIterator<Item = TermId>) -> TermId {
        let mut terms: Vec<TermId> = terms.into_iter().filter(|&t| t != TermId::NOTHING).collect();
        terms.sort_unstable();
        terms.dedup();
        match *terms {
            [] => TermId::NOTHING,
            [only] => only,
            _ => self.term(Term::Union(terms.into())),
        }
    }
}
