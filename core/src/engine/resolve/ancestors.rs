//! Lists the bases of a type, at any depth, in the order that the language's policy prescribes.

use super::memo::Query;
use super::ty::{Env, Ty, TyId, Tys};
use super::{DefRef, Resolver};
use crate::MemberOrder;
use crate::facts::{BaseKind, DefKind};

/// How many ancestors a type has at most. Whatever lies beyond them is unknown.
const MAX_ANCESTORS: usize = 256;
/// An object may have more if it only includes others, as `{ ...a, ...b }` does: this many, within
/// this depth. A long line of such objects still ends at the limit above.
const MAX_INCLUDED: usize = 1024;
const MAX_INCLUDED_DEPTH: u16 = 8;

#[derive(Clone, Copy, PartialEq)]
pub(super) struct Ancestor {
    /// In terms of the descendant's variables. Anything but an instance is a base whose members are
    /// not known, or a variable that may be given one.
    pub(super) ty: TyId,
    pub(super) depth: u16,
    /// Whether its methods are passed on, and not only its fields.
    pub(super) methods: bool,
    /// Whether it is embedded, so that its members keep their own receiver.
    pub(super) embedded: bool,
    /// Whether it is reached through `implements`, and so brings no code.
    pub(super) declares: bool,
}

impl<'a> Resolver<'a> {
    /// The ancestors of a definition, itself left out.
    pub(super) fn ancestors(&mut self, def: DefRef<'a>) -> &'a [Ancestor] {
        let is_annotated_object = def.get().kind == DefKind::Object && def.get().declared.is_some();
        if def.get().bases.is_empty() && !is_annotated_object {
            return &[];
        }
        let index = self.memoised(def.unit, Query::Ancestors(def), |this| {
            let lineage = this.linearize(def);
            this.lineages.push(this.types.arena.alloc_slice_copy(&lineage));
            this.lineages.len() as u32 - 1
        });
        index.map_or(&[OPAQUE], |index| self.lineages[index as usize])
    }

    /// The ancestor of an instance that is an instance of `base`, with its type arguments.
    pub(super) fn as_instance_of(&mut self, ty: TyId, base: DefRef<'a>) -> Option<Env> {
        let Ty::Instance(def, env) = self.types.get(ty) else { return None };
        if def == base {
            return Some(env);
        }
        let ancestors = self.ancestors(def);
        let found = ancestors.iter().find(|ancestor| self.def_of(ancestor.ty) == Some(base))?;
        let seen = self.subst(found.ty, env);
        match self.types.get(seen) {
            Ty::Instance(_, env) => Some(env),
            _ => Some(Env::EMPTY),
        }
    }

    pub(super) fn def_of(&self, ty: TyId) -> Option<DefRef<'a>> {
        match self.types.get(ty) {
            Ty::Instance(def, _) => Some(def),
            _ => None,
        }
    }

    /// The types that one written base stands for: several for `Mixin & Base`, or for a variable
    /// that holds one class or another.
    pub(super) fn base_types(&mut self, ty: TyId) -> Tys {
        let mut types = Tys::new();
        for one in self.types.alternatives(ty) {
            match self.types.get(one) {
                Ty::Intersection(parts) => types.extend_from_slice(parts),
                Ty::Function(def, env) if def.get().has_node() => {
                    types.push(self.types.intern(Ty::Instance(def, env)));
                }
                _ => types.push(self.widen(one)),
            }
        }
        types
    }

    fn linearize(&mut self, def: DefRef<'a>) -> Vec<Ancestor> {
        let declared = def.get().declared.filter(|_| def.get().kind == DefKind::Object);
        let order = self.project.dialect(def.unit.language).policy.member_order;
        let only_includes = order != MemberOrder::Linearized
            && def.get().bases.iter().all(|base| base.kind == BaseKind::Includes);
        let most = if only_includes { MAX_INCLUDED } else { MAX_ANCESTORS };
        let mut written: Vec<_> = (declared.map(|term| (BaseKind::Implements, term)).into_iter())
            .chain(def.get().bases.iter().map(|base| (base.kind, base.term)))
            .filter(|(kind, _)| *kind != BaseKind::Meta)
            // One more shows below that some are left out.
            .take(most + 1)
            .collect();
        if declared.is_none() {
            written.sort_by_key(|(kind, _)| *kind == BaseKind::Implements);
        }
        let mut lines: Vec<Vec<Ancestor>> = Vec::new();
        for (kind, term) in written {
            let ty = self.type_of(def.unit, term);
            for base in self.base_types(ty) {
                lines.push(self.lineage_of(def, base, kind));
            }
        }
        let is_single = lines.len() == 1;
        let mut all = match order {
            MemberOrder::Linearized if lines.len() > 1 => self.merge(lines),
            _ => lines.concat(),
        };
        if order == MemberOrder::Shallowest {
            all.sort_by_key(|ancestor| ancestor.depth);
        } else {
            // In `class A extends B implements I`, all the classes above `B` go before `I`. But for
            // `const a: I = {…}` the declared type goes first.
            all.sort_by_key(|ancestor| ancestor.declares && declared.is_none());
        }
        if !is_single {
            let mut seen = rustc_hash::FxHashSet::default();
            all.retain(|ancestor| seen.insert((self.identity(ancestor), ancestor.methods)));
        }
        let is_beyond = |&at: &usize| at == most || all[at].depth > MAX_INCLUDED_DEPTH;
        if let Some(beyond) = (MAX_ANCESTORS..all.len()).find(is_beyond) {
            all.truncate(beyond - 1);
            all.push(OPAQUE);
        }
        all
    }

    /// One base, followed by its own ancestors.
    fn lineage_of(&mut self, def: DefRef<'a>, base: TyId, kind: BaseKind) -> Vec<Ancestor> {
        let holder = self.def_of(base);
        if holder == Some(def) {
            return Vec::new();
        }
        let is_interface = holder.is_some_and(|holder| holder.get().kind == DefKind::Interface);
        let head = Ancestor {
            ty: base,
            depth: u16::from(kind != BaseKind::Underlying),
            methods: kind != BaseKind::Underlying || is_interface,
            embedded: kind == BaseKind::Embeds,
            declares: kind == BaseKind::Implements,
        };
        let mut line = vec![head];
        let Ty::Instance(holder, env) = self.types.get(base) else { return line };
        let ancestors = self.ancestors(holder);
        line.reserve(ancestors.len());
        for above in ancestors.iter() {
            if self.def_of(above.ty) != Some(def) {
                line.push(Ancestor {
                    ty: self.subst(above.ty, env),
                    depth: head.depth.saturating_add(above.depth),
                    methods: above.methods,
                    embedded: head.embedded || above.embedded,
                    declares: head.declares || above.declares,
                });
            }
        }
        line
    }

    /// The C3 merge. Where no order satisfies all the lines, the first line's wins.
    fn merge(&mut self, mut lines: Vec<Vec<Ancestor>>) -> Vec<Ancestor> {
        lines.push(lines.iter().filter_map(|line| line.first().copied()).collect());
        lines.iter_mut().for_each(|line| line.reverse());
        let mut merged = Vec::new();
        while merged.len() <= MAX_ANCESTORS {
            lines.retain(|line| !line.is_empty());
            let heads = || lines.iter().filter_map(|line| line.last().copied());
            let waits = |head: &Ancestor| {
                let mut tails = lines.iter().flat_map(|line| &line[..line.len() - 1]);
                tails.any(|other| self.identity(other) == self.identity(head))
            };
            let Some(next) = heads().find(|head| !waits(head)).or_else(|| heads().next()) else {
                break;
            };
            for line in &mut lines {
                line.retain(|other| self.identity(other) != self.identity(&next));
            }
            merged.push(next);
        }
        merged
    }

    fn identity(&self, ancestor: &Ancestor) -> Result<DefRef<'a>, TyId> {
        self.def_of(ancestor.ty).ok_or(ancestor.ty)
    }
}

/// Stands for ancestors that are not known.
const OPAQUE: Ancestor = Ancestor {
    ty: TyId::UNKNOWN,
    depth: u16::MAX,
    methods: true,
    embedded: false,
    declares: false,
};
