//! The keys under which a file's [blocks](DefKind::Block) are known to all other files.
//!
//! They are keys of the language's registry, so the project knows which files have blocks for a
//! type without loading any.

use super::naming::{Naming, member_parent, numbered};
use super::reads::{Sym, mix};
use crate::facts::{ALIAS_PREFIX, BLOCKS_PREFIX, Def, DefId, DefKind, Facts, PROVIDED_PREFIX};

/// What blanket blocks are filed under, in place of the name of a type.
pub(crate) const BLANKET: Sym = Sym::NONE;

/// The files that have blocks for types of this name. As a read, only the blocks that implement an
/// interface.
pub(crate) fn type_key(of: Sym) -> Sym {
    Sym(mix(1, of.0))
}

/// Whether types of this name have any block at all.
pub(crate) fn presence_key(of: Sym) -> Sym {
    Sym(mix(4, of.0))
}

/// The members of one name in their blocks.
pub(crate) fn member_key(of: Sym, member: Sym) -> Sym {
    Sym(mix(type_key(of).0, member.0))
}

/// The interfaces that declare a member of this name.
pub(crate) fn provided_key(member: Sym) -> Sym {
    Sym(mix(2, member.0))
}

/// The other names of the types of this name.
pub(crate) fn alias_key(of: Sym) -> Sym {
    Sym(mix(3, of.0))
}

/// The hash of one of [`Facts::registered_keys`].
pub(crate) fn registry_key(text: &str) -> Sym {
    let of = |prefix| text.strip_prefix(prefix).map(Sym::of);
    (of(BLOCKS_PREFIX).map(type_key))
        .or_else(|| of(PROVIDED_PREFIX).map(provided_key))
        .or_else(|| of(ALIAS_PREFIX).map(alias_key))
        .unwrap_or_else(|| Sym::of(text))
}

/// Each block and each member of one, with its key.
pub(crate) fn entries(facts: &Facts, names: &Naming) -> impl Iterator<Item = (Sym, DefId)> {
    let of = |block: &Def| Sym::of(facts.filed_under(block));
    numbered(facts).flat_map(move |(id, def)| {
        let block = (def.kind == DefKind::Block).then(|| of(def));
        let implementing = block.filter(|_| !def.bases.is_empty()).map(type_key);
        let holder = member_parent(def).map(|parent| &facts.defs[parent.index()]);
        let holder = holder.filter(|holder| holder.kind == DefKind::Block);
        let member = holder.map(|holder| member_key(of(holder), names.sym(def.name)));
        [block.map(presence_key), implementing, member]
            .into_iter()
            .flatten()
            .map(move |key| (key, id))
    })
}
