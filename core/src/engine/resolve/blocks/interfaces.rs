//! Which interfaces a type implements, and what their associated types are for it.
//!
//! An associated type is a type parameter that is a member of its interface. So
//! `Iterator<Item = Jar>` is an instance like any other, with one more variable.

use smallvec::SmallVec;

use super::fit::Fit;
use super::table::Blocks;
use crate::engine::blocks::BLANKET;
use crate::engine::reads::Sym;
use crate::engine::resolve::names::Wanted;
use crate::engine::resolve::ty::{Env, Mapping, Ty, TyId, Tys};
use crate::engine::resolve::{DefRef, Resolver, UnitRef};
use crate::facts::{DefKind, Space, Term, TermId};

/// How many interfaces a type is known to have by its bounds, with all their bases.
const MAX_BOUNDS: usize = 64;

/// How a type implements an interface.
#[derive(Clone, Copy)]
pub(super) struct Implementation<'a> {
    /// What the variables of the interface stand for.
    pub(super) env: Env,
    /// The block that says so, with its own variables. A bound needs none.
    pub(super) block: Option<(DefRef<'a>, Env)>,
    pub(super) fit: Fit,
}

impl<'a> Resolver<'a> {
    /// The interfaces that a type has without any block: those that bound a variable, or the one
    /// that it stands for, with their bases. Some may be unknown or external.
    pub(super) fn bounds(&mut self, ty: TyId) -> Tys {
        let stated = match self.types.get(ty) {
            Ty::Param(def) => def.get().declared.map(|bound| self.type_of(def.unit, bound)),
            Ty::This(_) => Some(self.upper_bound(ty)),
            Ty::Mapped(of, Mapping::Associated(item)) => Some(self.associated_bound(of, item)),
            Ty::Instance(def, _) if def.get().kind == DefKind::Interface => Some(ty),
            Ty::Intersection(_) => Some(ty),
            _ => None,
        };
        let mut all = stated.map(|stated| self.parts(stated)).unwrap_or_default();
        // `where I::Item: Weigh`
        if let Ty::Mapped(of, Mapping::Associated(item)) = self.types.get(ty)
            && let Ty::Param(variable) = self.types.get(of)
        {
            for more in self.written_members(variable, item.name()) {
                let bound = self.returns(more);
                all.extend(self.parts(bound));
            }
        }
        let mut next = 0;
        while let Some(&one) = all.get(next).filter(|_| next < MAX_BOUNDS) {
            next += 1;
            let Ty::Instance(def, env) = self.types.get(one) else { continue };
            let this = self.types.intern(Ty::This(def));
            let env = self.types.extend(env, &[(this, ty)]);
            for base in &def.get().bases {
                let base = self.type_of(def.unit, base.term);
                let base = match self.subst(base, env) {
                    // `DoubleEndedIterator<Item = Jar>` speaks of the `Item` of its base.
                    base if let Ty::Instance(above, own) = self.types.get(base) => {
                        let own = self.types.pairs(own).to_vec();
                        let env = self.types.extend(env, &own);
                        self.types.intern(Ty::Instance(above, env))
                    }
                    base => base,
                };
                let identity = |ty: TyId| self.def_of(ty).ok_or(ty);
                if all.iter().all(|&other| identity(other) != identity(base)) {
                    all.push(base);
                }
            }
        }
        all
    }

    fn parts(&self, ty: TyId) -> Tys {
        match self.types.get(ty) {
            Ty::Intersection(parts) => Tys::from_slice(parts),
            _ => Tys::from_slice(&[ty]),
        }
    }

    /// What an interface asks of its associated type, as it holds for the implementer `of`.
    fn associated_bound(&mut self, of: TyId, item: DefRef<'a>) -> TyId {
        let Some((bound, interface)) = item.get().declared.zip(self.holder_of(item)) else {
            return TyId::NOTHING;
        };
        let bound = self.type_of(item.unit, bound);
        let found = self.type_step(|this| this.implementation(of, interface)).flatten();
        let this = self.types.intern(Ty::This(interface));
        let env = self.types.extend(found.map_or(Env::EMPTY, |it| it.env), &[(this, of)]);
        self.subst(bound, env)
    }

    /// The interfaces that a block, or the definition of a type itself, says are implemented.
    pub(super) fn implemented_by(&mut self, holder: DefRef<'a>) -> Tys {
        holder.get().bases.iter().map(|base| self.type_of(holder.unit, base.term)).collect()
    }

    pub(super) fn implementation(
        &mut self,
        ty: TyId,
        interface: DefRef<'a>,
    ) -> Option<Implementation<'a>> {
        let mut stated = self.bounds(ty);
        if let Some(def) = self.def_of(ty).filter(|_| stated.is_empty()) {
            stated = self.implemented_by(def);
        }
        for one in stated {
            match self.types.get(one) {
                Ty::Instance(def, env) if def == interface => {
                    return Some(Implementation { env, block: None, fit: Fit::Yes });
                }
                _ => {}
            }
        }
        let is_variable = self.is_variable(ty);
        for of in self.block_name(ty).into_iter().chain([BLANKET]) {
            // A block names a type or an interface of its own package.
            let is_ours = !interface.unit.is_prelude() || of != BLANKET && self.is_own(ty);
            let blocks =
                if is_ours { self.implementing_blocks(of) } else { self.prelude_blocks(ty, of) };
            let found = self.best_implementation(&blocks, ty, interface, of == BLANKET);
            // The type that replaces a variable may have a block of its own.
            if found.is_some_and(|found| found.fit == Fit::Yes || !is_variable) {
                return found;
            }
        }
        None
    }

    fn best_implementation(
        &mut self,
        blocks: &Blocks<'a>,
        ty: TyId,
        interface: DefRef<'a>,
        is_blanket: bool,
    ) -> Option<Implementation<'a>> {
        let mut all: SmallVec<[(_, Implementation<'a>); 2]> = SmallVec::new();
        for &block in blocks.iter().filter(|&&block| !(is_blanket && is_for_pointer(block))) {
            for base in self.implemented_by(block) {
                if self.def_of(base) != Some(interface) {
                    continue;
                }
                let (fit, own) = self.fit_block(block, ty);
                let base = self.subst(base, own);
                if let Ty::Instance(_, env) = self.types.get(base)
                    && fit != Fit::No
                {
                    let rank = (fit, !block.get().inactive, !is_for_pointer(block));
                    all.push((rank, Implementation { env, block: Some((block, own)), fit }));
                }
            }
        }
        all.into_iter().rev().max_by_key(|one| one.0).map(|one| one.1)
    }

    /// The associated type `item` of `ty`. For a variable it stays a question, which is asked again
    /// once the variable is replaced.
    pub(in crate::engine::resolve) fn associated(&mut self, ty: TyId, item: DefRef<'a>) -> TyId {
        self.type_step(|this| this.find_associated(ty, item)).flatten().unwrap_or(TyId::UNKNOWN)
    }

    fn find_associated(&mut self, ty: TyId, item: DefRef<'a>) -> Option<TyId> {
        let (ty, interface) = (self.plain(ty), self.holder_of(item)?);
        let found = self.implementation(ty, interface);
        if let Some((block, env)) = found.and_then(|found| found.block) {
            let alias = *self.written_members(block, item.name()).first()?;
            let declared = self.type_of(alias.unit, alias.get().declared?);
            let open: Tys = self.type_params(block);
            let unknown: Vec<_> = open.iter().map(|&it| (it, TyId::UNKNOWN)).collect();
            let pairs = self.types.pairs(env).iter().copied().chain(unknown).collect();
            let env = self.types.env(pairs);
            return Some(self.subst(declared, env));
        }
        let variable = self.types.intern(Ty::Param(item));
        let env = found.map(|found| found.env).or(self.is_variable(ty).then_some(Env::EMPTY))?;
        let stated = self.types.bound_to(env, variable);
        Some(stated.unwrap_or_else(|| self.types.intern(Ty::Mapped(ty, Mapping::Associated(item)))))
    }

    /// The interface `of`, with one of its associated types stated.
    pub(in crate::engine::resolve) fn with_associated(
        &mut self,
        of: TyId,
        name: Sym,
        value: TyId,
    ) -> TyId {
        let Ty::Instance(def, env) = self.types.get(of) else { return of };
        for bound in self.bounds(of) {
            let Some(interface) = self.def_of(bound) else { continue };
            if let Some(&item) = self.written_members(interface, name).first() {
                let variable = self.types.intern(Ty::Param(item));
                let env = self.types.extend(env, &[(variable, value)]);
                return self.types.intern(Ty::Instance(def, env));
            }
        }
        of
    }

    /// What a value stands in for when it lacks a member, if it is a pointer of any kind.
    pub(in crate::engine::resolve) fn dereferenced(&mut self, ty: TyId) -> Option<TyId> {
        let wanted = Wanted { space: Space::Type, ..self.well_known(self.dialect.pointer) };
        let interface = self.builtin(wanted);
        let interface = self.eval_lookup(&interface, Space::Type);
        let interface = self.def_of(interface)?;
        let is_type = |def: &DefRef<'a>| def.get().kind == DefKind::TypeParameter;
        let target = self.listed_members(interface).into_iter().find(is_type)?;
        self.implementation(ty, interface)?;
        Some(self.associated(ty, target))
    }

    /// Whether a file can call the members of an interface without naming it: it defines it,
    /// imports it, or has a wildcard that brings it.
    pub(super) fn is_in_scope(&mut self, interface: DefRef<'a>, from: UnitRef<'a>) -> bool {
        if interface.unit.is_prelude() || interface.unit == from {
            return true;
        }
        if let Some(&known) = self.blocks.in_scope.get(&(interface, from)) {
            return known;
        }
        let is_brought = self.is_brought(interface, from);
        *self.blocks.in_scope.entry((interface, from)).or_insert(is_brought)
    }

    fn is_brought(&mut self, interface: DefRef<'a>, from: UnitRef<'a>) -> bool {
        self.read(from, Sym::WHOLE);
        let wanted =
            Wanted { from, ..self.wanted(interface.unit, interface.get().name, Space::Type) };
        from.0.facts.wildcards.iter().any(|wildcard| {
            let brought = self.value_of(from, wildcard.from);
            if !self.is_module(brought) {
                return self.def_of(brought) == Some(interface);
            }
            let found = self.path_member(brought, wanted);
            let found = self.eval_lookup(&found, Space::Type);
            self.def_of(found) == Some(interface)
        })
    }

    /// The members that are written in a definition itself.
    pub(super) fn written_members(&mut self, holder: DefRef<'a>, name: Sym) -> Blocks<'a> {
        self.read(holder.unit, name);
        let ids = holder.unit.0.members(holder.id, name);
        ids.iter().map(|&id| DefRef { unit: holder.unit, id }).collect()
    }
}

/// Whether a block is for a marked type, as `impl Weigh for &Jar` is. A mark is not part of a
/// type, so such a block counts only where no other does.
pub(super) fn is_for_pointer(block: DefRef<'_>) -> bool {
    let declared = block.get().declared.unwrap_or(TermId::UNKNOWN);
    matches!(block.unit.term(declared), Term::Marked { .. })
}
