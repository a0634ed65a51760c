//! How the definitions of one file are known to other files: by names, keys and identities.

use std::hash::Hash;
use std::sync::OnceLock;

use rustc_hash::{FxHashMap, FxHashSet};
use smallvec::SmallVec;

use super::nodes;
use super::reads::{Sym, mix};
use crate::facts::{Def, DefFlags, DefId, DefKind, Facts, Name, Term};
use crate::graph::NodeKey;

pub(crate) type Table<K, V> = FxHashMap<K, SmallVec<[V; 2]>>;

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
    /// The name under which a read of a definition is recorded: its own, else that of its nearest
    /// parent that has one. A lambda in `load` is read as `load`.
    pub(crate) read_names: Vec<Sym>,
    pub(crate) keys: Vec<Option<NodeKey>>,
    /// The members of the types that can be compared by shape: interfaces, and classes without a
    /// name such as `struct{ X int }`. Also those of objects, which a computed key may select.
    pub(crate) listed: Table<DefId, DefId>,
    /// The functions that have instance members. [`Policy::constructor_functions`](crate::Policy)
    /// says whether that makes them classes.
    pub(crate) with_instances: FxHashSet<DefId>,
    /// For a function with more than [`MANY_OVERLOADS`], their positions by the string that the first
    /// parameter must be, as in `on(event: "close")`. The others are under [`Sym::NONE`].
    pub(crate) keyed_overloads: Table<(DefId, Sym), usize>,
    identities: OnceLock<Vec<u64>>,
}

/// A call is compared with at most this many overloads.
pub(crate) const MANY_OVERLOADS: usize = 64;

impl Naming {
    pub(crate) fn new(path: Option<&str>, facts: &Facts) -> Self {
        let syms: Vec<Sym> = facts.names.iter().map(Sym::of).collect();
        let mut read_names: Vec<Sym> = Vec::with_capacity(facts.defs.len());
        let mut listed = Table::default();
        let mut with_instances = FxHashSet::default();
        let mut owners = FxHashSet::default();
        for (id, def) in numbered(facts) {
            let inherited = def.parent.filter(|_| def.name == Name::NONE);
            read_names.push(inherited.map_or(syms[def.name.index()], |p| read_names[p.index()]));
            let of_instances = !def.flags.contains(DefFlags::STATIC);
            if let Some(parent) = member_parent(def) {
                let holder = &facts.defs[parent.index()];
                let unnamed_type = holder.name == Name::NONE && holder.kind == DefKind::Class;
                if matches!(holder.kind, DefKind::Interface | DefKind::Object) || unnamed_type {
                    listed.entry(parent).or_default().push(id);
                } else if holder.kind.is_callable() && holder.name != Name::NONE && of_instances {
                    with_instances.insert(parent);
                }
            }
            owners.extend(def.owner.filter(|_| of_instances).map(|owner| owner.name));
        }
        let owning = |def: &Def| def.kind == DefKind::Function && owners.contains(&def.name);
        with_instances.extend(numbered(facts).filter(|(_, def)| owning(def)).map(|(id, _)| id));
        let keys = path.map_or_else(|| vec![None; facts.defs.len()], |p| nodes::keys(p, facts));
        let mut keyed_overloads = Table::default();
        for (id, def) in numbered(facts).filter(|(_, def)| def.overloads.len() > MANY_OVERLOADS) {
            for (position, overload) in def.overloads.iter().enumerate() {
                let first = facts.defs[overload.index()].params.first().and_then(|it| it.declared);
                let key = match first.map(|declared| &facts.terms[declared.index()]) {
                    Some(Term::Text(text)) => syms[text.index()],
                    _ => Sym::NONE,
                };
                keyed_overloads.entry((id, key)).or_default().push(position);
            }
        }
        Self {
            syms,
            read_names,
            keys,
            listed,
            with_instances,
            keyed_overloads,
            identities: OnceLock::new(),
        }
    }

    /// For each definition, a hash that tells it from the others of its file. Unlike its index, it
    /// changes only in an edit that changes its read name.
    pub(crate) fn identities(&self) -> &[u64] {
        self.identities.get_or_init(|| identities(self.read_names.iter().copied()))
    }

    pub(crate) fn sym(&self, name: Name) -> Sym {
        self.syms[name.index()]
    }
}

/// Tells things apart by their names and their order among namesakes, which edits elsewhere in the
/// file leave alone.
pub(crate) fn identities(names: impl Iterator<Item = Sym>) -> Vec<u64> {
    let mut counts: FxHashMap<Sym, u64> = FxHashMap::default();
    let identify = |name: Sym| {
        let count = counts.entry(name).or_default();
        *count += 1;
        mix(name.0, *count)
    };
    names.map(identify).collect()
}
