//! One file's facts, with the tables that look things up in them by name.

use std::hash::{Hash, Hasher};
use std::ops::Deref;
use std::sync::{Arc, OnceLock};

use rustc_hash::{FxHashMap, FxHashSet};

use super::blocks::registry_key;
use super::bodies::{calls, children, path_builders};
use super::families::{Family, families};
use super::fingerprints::Fingerprints;
use super::naming::{Naming, member_parent};
pub(crate) use super::naming::{Table, numbered, row};
use super::reads::{Origin, Sym};
use super::roles::StubInfo;
use super::{Details, Links};
use crate::facts::{Call, DefId, DefKind, Export, Facts, Name, Quote, Site, Term, TermId};
use crate::graph::NodeKey;

/// A file or a prelude, ready to be searched.
pub(crate) struct Unit {
    /// They may lack their details, so ask the project for the sites.
    pub(crate) facts: Arc<Facts>,
    pub(super) details: OnceLock<Option<Details>>,
    pub(crate) links: Links,
    pub(crate) origin: Origin,
    /// `None` for a prelude.
    pub(crate) file: Option<NodeKey>,
    /// Empty for a prelude.
    pub(crate) path: Box<str>,
    pub(crate) language: usize,
    pub(crate) scope: Option<Origin>,
    pub(crate) names: Naming,
    /// For the stub of a library, which is a prelude too.
    pub(crate) stub: Option<Box<StubInfo>>,
    exports: Table<Sym, u32>,
    registered: Table<Sym, TermId>,
    /// Of a family only the first, so that finding a name costs the same however many it has.
    members: Table<(DefId, Sym), DefId>,
    families: FxHashMap<(DefId, Sym), Family>,
    /// The members that are written outside their owner, such as `func (m *Mem) Put()`, by the
    /// names of the owner and the member.
    attached: Table<(Sym, Sym), DefId>,
    /// By the name of their type.
    blocks: Table<Sym, DefId>,
    definitions: OnceLock<Table<Sym, DefId>>,
    /// By the address of their call.
    quotes: OnceLock<Table<usize, u32>>,
    children: OnceLock<Table<DefId, DefId>>,
    calls: OnceLock<Table<DefId, u32>>,
    path_builders: OnceLock<FxHashSet<DefId>>,
    fingerprints: OnceLock<Fingerprints>,
    by_identity: OnceLock<FxHashMap<u64, DefId>>,
}

impl Unit {
    /// `path` is `None` for a prelude.
    pub(crate) fn new(
        path: Option<&str>,
        origin: Origin,
        scope: Option<Origin>,
        language: usize,
        facts: Arc<Facts>,
        links: Links,
    ) -> Self {
        let names = Naming::new(path, &facts);
        let (mut exports, mut members, mut attached) =
            (Table::default(), Table::default(), Table::default());
        exports.reserve(facts.exports.len());
        members.reserve(facts.defs.iter().filter_map(member_parent).count());
        for (index, export) in facts.exports.iter().enumerate() {
            exports.entry(names.sym(export.name)).or_default().push(index as u32);
        }
        let families = families(&facts, &names);
        for (id, def) in numbered(&facts) {
            let name = names.sym(def.name);
            if let Some(parent) = member_parent(def)
                && (def.overload.is_none() || families[&(parent, name)].all[0] == id)
            {
                members.entry((parent, name)).or_default().push(id);
            }
            if let Some(owner) = def.owner {
                attached.entry((names.sym(owner.name), name)).or_default().push(id);
            }
        }
        let mut blocks = Table::default();
        for (id, def) in numbered(&facts).filter(|(_, def)| def.kind == DefKind::Block) {
            blocks.entry(Sym::of(facts.filed_under(def))).or_default().push(id);
        }
        let mut registered = Table::default();
        for registration in &facts.registrations {
            registered
                .entry(registry_key(facts.names.get(registration.key)))
                .or_default()
                .push(registration.value);
        }
        let file = path.map(NodeKey::of_file);
        let definitions = OnceLock::new();
        Self {
            facts,
            details: OnceLock::new(),
            links,
            origin,
            file,
            path: path.unwrap_or_default().into(),
            language,
            scope,
            names,
            exports,
            registered,
            members,
            families,
            attached,
            blocks,
            definitions,
            stub: None,
            quotes: OnceLock::new(),
            children: OnceLock::new(),
            calls: OnceLock::new(),
            path_builders: OnceLock::new(),
            fingerprints: OnceLock::new(),
            by_identity: OnceLock::new(),
        }
    }

    pub(crate) fn is_prelude(&self) -> bool {
        self.file.is_none()
    }

    pub(crate) fn is_stub(&self) -> bool {
        self.stub.is_some()
    }

    /// The quotes among the arguments of a call in this file.
    pub(crate) fn quotes_in(&self, call: &Call) -> impl Iterator<Item = &Quote> {
        let address = |call: &Call| std::ptr::from_ref(call).addr();
        let all = self.quotes.get_or_init(|| {
            let mut all = Table::default();
            for (index, quote) in (0..).zip(&self.facts.quotes) {
                if let Term::Call(call) = self.term(quote.call) {
                    all.entry(address(call)).or_default().push(index);
                }
            }
            all
        });
        row(all, &address(call)).iter().map(|&index| &self.facts.quotes[index as usize])
    }

    pub(crate) fn sym(&self, name: Name) -> Sym {
        self.names.sym(name)
    }

    pub(crate) fn term(&self, term: TermId) -> &Term {
        &self.facts.terms[term.index()]
    }

    pub(crate) fn exports(&self, name: Sym) -> impl Iterator<Item = &Export> {
        row(&self.exports, &name).iter().map(|&index| &self.facts.exports[index as usize])
    }

    pub(crate) fn export_names(&self) -> impl Iterator<Item = Sym> {
        self.exports.keys().copied()
    }

    pub(crate) fn registered(&self, key: Sym) -> &[TermId] {
        row(&self.registered, &key)
    }

    pub(crate) fn members(&self, parent: DefId, name: Sym) -> &[DefId] {
        row(&self.members, &(parent, name))
    }

    pub(crate) fn family(&self, parent: DefId, name: Sym) -> Option<&Family> {
        self.families.get(&(parent, name))
    }

    pub(crate) fn attached(&self, owner: Sym, name: Sym) -> &[DefId] {
        row(&self.attached, &(owner, name))
    }

    pub(crate) fn attaches(&self) -> bool {
        !self.attached.is_empty()
    }

    pub(crate) fn blocks(&self, of: Sym) -> &[DefId] {
        row(&self.blocks, &of)
    }

    /// Every definition of this name that has a node, at any depth.
    pub(crate) fn definitions(&self, name: Sym) -> &[DefId] {
        let all = self.definitions.get_or_init(|| {
            let mut all = Table::default();
            for (id, def) in numbered(&self.facts).filter(|(_, def)| def.has_node()) {
                all.entry(self.sym(def.name)).or_default().push(id);
            }
            all
        });
        row(all, &name)
    }

    /// The definitions that are written directly in another.
    pub(crate) fn children(&self, def: DefId) -> &[DefId] {
        row(self.children.get_or_init(|| children(&self.facts)), &def)
    }

    /// Of the file's `sites`, those of the calls in a definition, at any depth.
    pub(crate) fn calls_in<'s>(&self, sites: &'s [Site], def: DefId) -> Vec<&'s Site> {
        let calls = self.calls.get_or_init(|| calls(sites));
        let (mut found, mut waiting) = (Vec::new(), vec![def]);
        while let Some(def) = waiting.pop() {
            found.extend(row(calls, &def).iter().map(|&at| &sites[at as usize]));
            waiting.extend(self.children(def).iter().rev());
        }
        found
    }

    /// See [`path_builders`]. It is read under the definition's own name.
    pub(crate) fn builds_paths(&self, def: DefId) -> bool {
        self.path_builders.get_or_init(|| path_builders(&self.facts)).contains(&def)
    }

    pub(crate) fn fingerprints(&self) -> &Fingerprints {
        self.fingerprints.get_or_init(|| Fingerprints::new(&self.facts, &self.links, &self.names))
    }

    /// The definition that has this one of [`Naming::identities`].
    pub(crate) fn identified(&self, identity: u64) -> Option<DefId> {
        let ids = || numbered(&self.facts).map(|(id, _)| (self.names.identities()[id.index()], id));
        self.by_identity.get_or_init(|| ids().collect()).get(&identity).copied()
    }

    pub(crate) fn attached_names(&self) -> impl Iterator<Item = (Sym, Sym)> {
        self.attached.keys().copied()
    }
}

/// A reference that is compared by address.
pub(crate) struct Ref<'a, T>(pub(crate) &'a T);

impl<T> Clone for Ref<'_, T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T> Copy for Ref<'_, T> {}

impl<T> PartialEq for Ref<'_, T> {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self.0, other.0)
    }
}

impl<T> Eq for Ref<'_, T> {}

impl<T> Hash for Ref<'_, T> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        std::ptr::hash(self.0, state);
    }
}

impl<T> Deref for Ref<'_, T> {
    type Target = T;

    fn deref(&self) -> &T {
        self.0
    }
}
