//! Finds a member of a type: in its definition, its bounds, its blocks, the interfaces that they
//! implement and the blanket blocks, and then in whatever the type points to.

use smallvec::SmallVec;

use super::fit::Fit;
use super::interfaces::is_for_pointer;
use super::table::Blocks;
use crate::engine::blocks::BLANKET;
use crate::engine::reads::Sym;
use crate::engine::resolve::names::{MemberFilter, Wanted};
use crate::engine::resolve::ty::{Env, Ty, TyId};
use crate::engine::resolve::{DefRef, Hit, Lookup, Member, Resolver};
use crate::facts::{DefFlags, DefKind, Space};
use crate::graph::UnknownReason;

/// How many pointers are followed to a member.
pub(super) const MAX_POINTERS: usize = 8;

/// How a member is named.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Way {
    /// `jar.open`
    OnValue,
    /// `Jar::open`
    ByPath,
}

/// A member that a block gives.
#[derive(Clone, Copy)]
struct Offer<'a> {
    member: Member<'a>,
    rank: Rank,
    is_blanket: bool,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Rank {
    /// The file that asks has imported the interface, or there is none.
    in_scope: bool,
    /// The type's own members go before those of its interfaces.
    is_inherent: bool,
    fit: Fit,
    by_value: bool,
}

impl Offer<'_> {
    /// Any other counts only if no type that the value points to has the member.
    fn is_sure(&self) -> bool {
        self.rank.in_scope && (!self.is_blanket || self.rank.fit == Fit::Yes)
    }
}

impl<'a> Resolver<'a> {
    /// A member of a value, unless the value is a module.
    pub(in crate::engine::resolve) fn value_member(
        &mut self,
        ty: TyId,
        wanted: Wanted<'a>,
    ) -> Option<Lookup<'a>> {
        if !self.has_blocks() || self.is_module(ty) {
            return None;
        }
        // Calling a case of an enumeration makes a value of it.
        if let Ty::Instance(def, env) = self.types.get(ty)
            && def.get().kind == DefKind::Object
            && let Some(&def) = self.written_members(def, wanted.sym).first()
        {
            return Some(Lookup::hit(Hit::Member(member(def, env, ty))));
        }
        Some(self.type_member(ty, wanted, Way::OnValue))
    }

    pub(super) fn type_member(&mut self, ty: TyId, wanted: Wanted<'a>, way: Way) -> Lookup<'a> {
        let mut ty = self.plain(ty);
        let mut last_resort: Vec<Offer<'a>> = Vec::new();
        for _ in 0..MAX_POINTERS {
            if !ty.is_known() {
                break;
            }
            if let Some(found) = self.declared_member(ty, wanted, way) {
                return found;
            }
            if !matches!(wanted.filter, MemberFilter::Data) {
                let (sure, others) =
                    self.offers(ty, wanted, way).into_iter().partition(Offer::is_sure);
                if let Some(mut found) = best(sure) {
                    found
                        .hits
                        .extend(self.of_twin_types(ty, wanted, way).into_iter().map(Hit::Guess));
                    return found;
                }
                if last_resort.is_empty() {
                    last_resort = others;
                }
            }
            match (way == Way::OnValue).then(|| self.dereferenced(ty)).flatten() {
                Some(inner) => ty = self.plain(inner),
                None => break,
            }
        }
        self.unsure_member(ty, wanted, way, last_resort)
    }

    /// What is left where nothing surely has the member. `ty` is the last type that was asked.
    fn unsure_member(
        &mut self,
        ty: TyId,
        wanted: Wanted<'a>,
        way: Way,
        mut offers: Vec<Offer<'a>>,
    ) -> Lookup<'a> {
        if !ty.is_known() {
            offers.retain(|offer| offer.member.def.unit.is_prelude());
            return best(offers).unwrap_or(Lookup::miss(UnknownReason::Receiver));
        }
        // An interface may come into scope in a way that is not seen, as through a macro.
        let is_own = self.is_own(ty);
        offers.retain(|offer| offer.rank.in_scope || !offer.is_blanket && is_own);
        if let Some(found) = best(offers) {
            return found;
        }
        let bounds = self.bounds(ty);
        let is_outside = |this: &Self, ty| match this.types.get(ty) {
            Ty::Instance(def, _) => def.unit.is_prelude(),
            other => matches!(other, Ty::External(_) | Ty::Tuple(_) | Ty::Function(..)),
        };
        let outside = is_outside(self, ty) || bounds.iter().any(|&bound| is_outside(self, bound));
        match self.types.get(ty) {
            Ty::External(path) if way == Way::ByPath => self.external(path, wanted.sym),
            _ if bounds.contains(&TyId::UNKNOWN) => Lookup::miss(UnknownReason::Receiver),
            _ if self.outside_type(ty).is_some_and(|it| it.is_generic) => {
                Lookup::miss(UnknownReason::Receiver)
            }
            _ if self.def_of(ty).is_some_and(|def| def.is_open_stub()) => {
                Lookup::miss(UnknownReason::Member)
            }
            // A macro or a derive may implement one of the repository's interfaces for it.
            _ if outside
                && !matches!(wanted.filter, MemberFilter::Data)
                && self.is_provided_to(wanted.sym, wanted.from) =>
            {
                Lookup::miss(UnknownReason::Receiver)
            }
            _ if outside => Lookup::value(self.types.intern(Ty::External(Sym::WHOLE.0))),
            _ => Lookup::miss(UnknownReason::Member),
        }
    }

    /// A member that the definition of a type, or one of its bounds, has in itself.
    fn declared_member(&mut self, ty: TyId, wanted: Wanted<'a>, way: Way) -> Option<Lookup<'a>> {
        match self.types.get(ty) {
            Ty::Tuple(elements) if matches!(wanted.filter, MemberFilter::Data) => {
                return Some(Lookup::value(*elements.get(wanted.text.parse::<usize>().ok()?)?));
            }
            Ty::Instance(def, env) if def.get().kind != DefKind::Interface => {
                let found = self.suitable(def, wanted, way);
                return with_twins(found.iter().map(|&def| member(def, env, ty)));
            }
            _ => {}
        }
        for bound in self.bounds(ty) {
            if let found @ Some(_) = self.interface_member(bound, ty, wanted, way) {
                return found.map(|found| Lookup::hit(Hit::Member(found)));
            }
        }
        None
    }

    /// A member of `interface`, as the type `ty` has it.
    pub(super) fn interface_member(
        &mut self,
        interface: TyId,
        ty: TyId,
        wanted: Wanted<'a>,
        way: Way,
    ) -> Option<Member<'a>> {
        let Ty::Instance(holder, env) = self.types.get(interface) else { return None };
        let def =
            *self.suitable(holder, wanted, way).iter().min_by_key(|def| def.get().inactive)?;
        if def.get().kind == DefKind::TypeParameter {
            return Some(Member { mapped: Some(self.associated(ty, def)), ..member(def, env, ty) });
        }
        // In `Weigh::grams(jar)` only the argument tells which type is meant.
        let this =
            (way == Way::OnValue || interface != ty).then(|| self.types.intern(Ty::This(holder)));
        let env = this.map_or(env, |this| self.types.extend(env, &[(this, ty)]));
        Some(member(def, env, ty))
    }

    pub(super) fn suitable(
        &mut self,
        holder: DefRef<'a>,
        wanted: Wanted<'a>,
        way: Way,
    ) -> Blocks<'a> {
        let mut found = self.written_members(holder, wanted.sym);
        found.retain(|def| {
            let (kind, is_static) = (def.get().kind, def.is(DefFlags::STATIC));
            let is_type = matches!(kind, DefKind::Alias | DefKind::TypeParameter);
            match (way, wanted.filter) {
                (Way::ByPath, _) if wanted.space == Space::Type => {
                    is_type || kind == DefKind::Object
                }
                (Way::ByPath, _) => !is_type && (is_static || kind.is_callable()),
                (Way::OnValue, MemberFilter::Data) => kind == DefKind::Field && !is_static,
                // The resolver's own questions may mean a field.
                (Way::OnValue, _) if wanted.text.is_empty() => !is_type && !is_static,
                (Way::OnValue, _) => kind.is_callable() && !is_static,
            }
        });
        found
    }

    /// What the blocks for a type give under a name, and failing that the blanket blocks.
    fn offers(&mut self, ty: TyId, wanted: Wanted<'a>, way: Way) -> Vec<Offer<'a>> {
        let mut offers = Vec::new();
        for of in self.block_name(ty).into_iter().chain([BLANKET]) {
            let is_own = of != BLANKET && self.is_own(ty);
            let prelude = if is_own { Blocks::new() } else { self.prelude_blocks(ty, of) };
            self.add_written(&prelude, ty, wanted, way, of == BLANKET, &mut offers);
            if offers.iter().any(|offer| offer.rank.is_inherent) {
                break;
            }
            let written = self.blocks_having(of, wanted.sym);
            self.add_written(&written, ty, wanted, way, of == BLANKET, &mut offers);
            if offers.iter().any(Offer::is_sure) {
                break;
            }
            let mut holders = prelude;
            if is_own || self.is_provided(wanted.sym) {
                holders.extend(self.implementing_blocks(of));
            }
            holders.extend(
                self.def_of(ty).filter(|def| is_own && def.get().kind != DefKind::Interface),
            );
            holders.retain(|holder| !written.contains(holder));
            self.add_provided(&holders, ty, wanted, way, of == BLANKET, &mut offers);
            if offers.iter().any(Offer::is_sure) {
                break;
            }
        }
        offers
    }

    /// The members that are written in the blocks themselves.
    fn add_written(
        &mut self,
        blocks: &[DefRef<'a>],
        ty: TyId,
        wanted: Wanted<'a>,
        way: Way,
        is_blanket: bool,
        offers: &mut Vec<Offer<'a>>,
    ) {
        for &block in blocks {
            let found = self.suitable(block, wanted, way);
            if !found.is_empty()
                && let Some((rank, env)) = self.rank(block, ty, wanted, is_blanket)
            {
                let offer = |&def| Offer { member: member(def, env, ty), rank, is_blanket };
                offers.extend(found.iter().map(offer));
            }
        }
    }

    /// The members that blocks, or the type's own definition, leave to their interfaces.
    fn add_provided(
        &mut self,
        holders: &[DefRef<'a>],
        ty: TyId,
        wanted: Wanted<'a>,
        way: Way,
        is_blanket: bool,
        offers: &mut Vec<Offer<'a>>,
    ) {
        for &holder in holders {
            for interface in self.implemented_by(holder) {
                let Some(def) = self.def_of(interface) else { continue };
                if self.suitable(def, wanted, way).is_empty() {
                    continue;
                }
                let Some((rank, env)) = self.rank(holder, ty, wanted, is_blanket) else { continue };
                let interface = self.subst(interface, env);
                let found = self.interface_member(interface, ty, wanted, way);
                offers.extend(found.map(|member| Offer { member, rank, is_blanket }));
            }
        }
    }

    /// `None` if the block is for another type.
    fn rank(
        &mut self,
        block: DefRef<'a>,
        ty: TyId,
        wanted: Wanted<'a>,
        is_blanket: bool,
    ) -> Option<(Rank, Env)> {
        let by_value = !is_for_pointer(block);
        let (fit, env) = match block.get().kind {
            DefKind::Block if is_blanket && !by_value => return None,
            DefKind::Block => self.fit_block(block, ty),
            _ => (Fit::Yes, Env::EMPTY),
        };
        if fit == Fit::No {
            return None;
        }
        let interfaces = self.implemented_by(block);
        let interface = interfaces.first().and_then(|&interface| self.def_of(interface));
        let in_scope = interface.is_none_or(|interface| self.is_in_scope(interface, wanted.from));
        Some((Rank { in_scope, is_inherent: interfaces.is_empty(), fit, by_value }, env))
    }
}

pub(super) fn member(def: DefRef<'_>, env: Env, instance: TyId) -> Member<'_> {
    Member { def, env, instance, mapped: None }
}

/// All the offers of the best rank. Only the arguments of a call can tell those apart.
fn best(offers: Vec<Offer<'_>>) -> Option<Lookup<'_>> {
    let rank = offers.iter().map(|offer| offer.rank).max()?;
    with_twins(offers.iter().filter(|offer| offer.rank == rank).map(|offer| offer.member))
}

/// Beside a member of the default build, those of other builds are guesses.
fn with_twins<'a>(members: impl Iterator<Item = Member<'a>> + Clone) -> Option<Lookup<'a>> {
    let has_active = members.clone().any(|member| !member.def.get().inactive);
    let (mut hits, mut twins) = (SmallVec::new(), Vec::new());
    for member in members {
        let is_new = |hit: &Hit<'a>| !matches!(hit, Hit::Member(other) if other.def == member.def);
        if has_active && member.def.get().inactive {
            twins.push(Hit::Guess(member.def));
        } else if hits.iter().all(is_new) {
            hits.push(Hit::Member(member));
        }
    }
    hits.extend(twins);
    Some(Lookup { hits, miss: None }).filter(Lookup::found)
}
