//! One file's facts, with the tables that look things up in them by name.

use std::hash::{Hash, Hasher};
use std::ops::Deref;
use std::sync::{Arc, OnceLock};

use rustc_hash::{FxHashMap, FxHashSet};
use smallvec::SmallVec;

use super::reads::{Origin, Sym};
use super::{Links, nodes};
use crate::facts::{Def, DefFlags, DefId, DefKind, Export, Facts, Name, Term, TermId};
use crate::graph::NodeKey;

pub(crate) type Table<K, V> = FxHashMap<K, SmallVec<[V; 2]>>;

pub(crate) struct Unit {
    pub(crate) facts: Arc<Facts>,
    pub(crate) links: Links,
    pub(crate) origin: Origin,
    /// `None` for a prelude.
    pub(crate) file: Option<NodeKey>,
    pub(crate) language: usize,
    pub(crate) scope: Option<Origin>,
    pub(crate) names: Naming,
    exports: Table<Sym, u32>,
    members: Table<(DefId, Sym), DefId>,
    /// By the names of the owner and the member.
    attached: Table<(Sym, Sym), DefId>,
    definitions: OnceLock<Table<Sym, DefId>>,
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
        for (index, export) in facts.exports.iter().enumerate() {
            exports.entry(names.sym(export.name)).or_default().push(index as u32);
        }
        for (id, def) in numbered(&facts) {
            let name = names.sym(def.name);
            if let Some(parent) = member_parent(def) {
                members.entry((parent, name)).or_default().push(id);
            }
            if let Some(owner) = def.owner {
                attached.entry((names.sym(owner.name), name)).or_default().push(id);
            }
        }
        let file = path.map(NodeKey::of_file);
        let definitions = OnceLock::new();
        Self {
            facts,
            links,
            origin,
            file,
            language,
            scope,
            names,
            exports,
            members,
            attached,
            definitions,
        }
    }

    pub(crate) fn is_prelude(&self) -> bool {
        self.file.is_none()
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

    pub(crate) fn members(&self, parent: DefId, name: Sym) -> &[DefId] {
        row(&self.members, &(parent, name))
    }

    pub(crate) fn attached(&self, owner: Sym, name: Sym) -> &[DefId] {
        row(&self.attached, &(owner, name))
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

    pub(crate) fn attached_names(&self) -> impl Iterator<Item = (Sym, Sym)> {
        self.attached.keys().copied()
    }
}

pub(crate) fn row<'a, K: Hash + Eq, V>(table: &'a Table<K, V>, key: &K) -> &'a [V] {
    table.get(key).map_or(&[], |values| values)
}

pub(crate) fn numbered(facts: &Facts) -> impl Iterator<Item = (DefId, &Def)> {
    facts.defs.iter().enumerate().map(|(index, def)| (DefId::new(index as u32), def))
}

pub(crate) fn member_parent(def: &Def) -> Option<DefId> {
    def.parent.filter(|_| def.flags.contains(DefFlags::MEMBER) && def.name != Name::NONE)
}

/// All that other files can learn about a definition beyond its own row of the facts.
pub(crate) struct Naming {
    syms: Vec<Sym>,
    /// The name under which a definition is read: its own, else that of its nearest parent.
    pub(crate) read_names: Vec<Sym>,
    pub(crate) keys: Vec<Option<NodeKey>>,
    /// The members of interfaces and of unnamed types, which are compared by shape.
    pub(crate) listed: Table<DefId, DefId>,
    /// The functions that have instance members, and so act as classes.
    pub(crate) constructors: FxHashSet<DefId>,
}

impl Naming {
    pub(crate) fn new(path: Option<&str>, facts: &Facts) -> Self {
        let syms: Vec<Sym> = facts.names.iter().map(Sym::of).collect();
        let mut read_names: Vec<Sym> = Vec::with_capacity(facts.defs.len());
        let mut listed = Table::default();
        let mut constructors = FxHashSet::default();
        let mut owners = FxHashSet::default();
        for (id, def) in numbered(facts) {
            let inherited = def.parent.filter(|_| def.name == Name::NONE);
            read_names.push(inherited.map_or(syms[def.name.index()], |p| read_names[p.index()]));
            let of_instances = !def.flags.contains(DefFlags::STATIC);
            if let Some(parent) = member_parent(def) {
                let holder = &facts.defs[parent.index()];
                let unnamed_type = holder.name == Name::NONE && holder.kind == DefKind::Class;
                if holder.kind == DefKind::Interface || unnamed_type {
                    listed.entry(parent).or_default().push(id);
                } else if holder.kind.is_callable() && holder.name != Name::NONE && of_instances {
                    constructors.insert(parent);
                }
            }
            owners.extend(def.owner.filter(|_| of_instances).map(|owner| owner.name));
        }
        let owning = |def: &Def| def.kind == DefKind::Function && owners.contains(&def.name);
        constructors.extend(numbered(facts).filter(|(_, def)| owning(def)).map(|(id, _)| id));
        let keys = path.map_or_else(|| vec![None; facts.defs.len()], |p| nodes::keys(p, facts));
        Self { syms, read_names, keys, listed, constructors }
    }

    pub(crate) fn sym(&self, name: Name) -> Sym {
        self.syms[name.index()]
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
