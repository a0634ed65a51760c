//! Finds a member of a type, in the order that the language's policy prescribes.
//!
//! A base that cannot be resolved may hide any later member, so what is found beyond it is a guess.

use smallvec::SmallVec;

use super::names::{Sort, Wanted};
use super::ty::{Env, Pairs, Ty, TyId};
use super::{DefRef, Hit, Lookup, Member, Resolver};
use crate::MemberOrder;
use crate::engine::reads::Sym;
use crate::facts::{BaseKind, DefFlags, DefKind, Space};
use crate::graph::UnknownReason;

/// How a member is reached.
#[derive(Clone, Copy)]
struct Access<'a> {
    wanted: Wanted<'a>,
    /// The instance that `this` stands for in the member.
    receiver: TyId,
    is_static: bool,
}

impl<'a> Resolver<'a> {
    pub(super) fn members(&mut self, ty: TyId, wanted: Wanted<'a>) -> Lookup<'a> {
        self.members_for(ty, wanted, None)
    }

    /// A well-known member, if the policy names one and the type surely has it.
    pub(super) fn special(&mut self, ty: TyId, name: Sym) -> Option<Member<'a>> {
        (name != Sym::NONE).then(|| self.members(ty, self.well_known(name)).member()).flatten()
    }

    /// What stands for every member that a type does not declare. A field counts only if it is
    /// hidden, and a method only if it gives one of the repository's types: any other may be a
    /// proxy's, whose calls must stay unknown.
    pub(super) fn fallback(&mut self, holder: TyId) -> Option<Lookup<'a>> {
        let member = self.special(holder, self.dialect.fallback)?;
        if !member.def.get().kind.is_callable() {
            return member.def.node().is_none().then(|| Lookup::hit(Hit::Member(member)));
        }
        let declared = self.type_of(member.def.unit, member.def.get().declared?);
        let value = self.subst(declared, member.env);
        let is_own = |one: &TyId| self.def_of(*one).is_some_and(|def| def.node().is_some());
        self.types.alternatives(value).iter().any(is_own).then(|| Lookup::value(value))
    }

    /// Gives a literal or a tuple the prelude's type that holds its members.
    pub(super) fn widen(&mut self, ty: TyId) -> TyId {
        match self.types.get(ty) {
            Ty::Text(_) => self.prelude_instance(self.dialect.text_type, &[]),
            Ty::Int(_) | Ty::Predicate(_) => TyId::EXTERNAL,
            Ty::Tuple(elements) => {
                let element = self.types.union(&elements);
                self.tuple_of(element)
            }
            _ => ty,
        }
    }

    pub(super) fn tuple_of(&mut self, element: TyId) -> TyId {
        self.prelude_instance(self.dialect.tuple_type, &[element])
    }

    fn prelude_instance(&mut self, name: Sym, args: &[TyId]) -> TyId {
        let found = self.builtin(Wanted { space: Space::Type, ..self.well_known(name) });
        let ty = self.eval_lookup(&found, Space::Type);
        let Some(def) = self.def_of(ty) else { return TyId::EXTERNAL };
        let params = self.type_params(def);
        let env = self.types.env(params.into_iter().zip(args.iter().copied()).collect());
        self.types.intern(Ty::Instance(def, env))
    }

    /// `variable` is the receiver, where `ty` is only its bound or a part of it.
    fn members_for(&mut self, ty: TyId, wanted: Wanted<'a>, variable: Option<TyId>) -> Lookup<'a> {
        let found = self.type_step(|this| this.search(ty, wanted, variable));
        found.unwrap_or_else(|| Lookup::miss(UnknownReason::Receiver))
    }

    fn search(&mut self, ty: TyId, wanted: Wanted<'a>, variable: Option<TyId>) -> Lookup<'a> {
        match self.types.get(ty) {
            Ty::Nothing => Lookup::default(),
            Ty::Unknown => Lookup::miss(UnknownReason::Receiver),
            Ty::External(0) => self.external_member(),
            Ty::External(path) => self.external(path, wanted.sym),
            Ty::Text(_) | Ty::Int(_) | Ty::Predicate(_) | Ty::Tuple(_) => {
                let wide = self.widen(ty);
                self.members(wide, wanted)
            }
            Ty::File(unit) => self.file_member(unit, wanted),
            Ty::Package(file, folders) => self.package_member(file, &folders, wanted),
            Ty::Scope(scope) => self.scope_member(scope, wanted),
            Ty::Instance(def, env) => {
                let receiver = variable.unwrap_or(ty);
                self.inherited(def, env, Access { wanted, receiver, is_static: false }, true)
            }
            Ty::Class(def, env) | Ty::Function(def, env) => {
                let receiver =
                    variable.unwrap_or_else(|| self.types.intern(Ty::Instance(def, env)));
                self.static_member(ty, def, env, Access { wanted, receiver, is_static: true })
            }
            Ty::Super(def, is_static) => {
                let receiver = self.types.intern(Ty::This(def));
                self.inherited(def, Env::EMPTY, Access { wanted, receiver, is_static }, false)
            }
            Ty::Param(_) | Ty::This(_) | Ty::Argument(..) | Ty::InstanceOf(_) | Ty::ClassOf(_) => {
                let receiver = if let Ty::ClassOf(of) = self.types.get(ty) { of } else { ty };
                match self.upper_bound(ty) {
                    TyId::NOTHING => Lookup::miss(UnknownReason::Receiver),
                    bound => self.members_for(bound, wanted, variable.or(Some(receiver))),
                }
            }
            Ty::Union(alternatives) => self.in_any(&alternatives, wanted, variable),
            Ty::Intersection(parts) => self.in_first(&parts, wanted, variable.or(Some(ty))),
        }
    }

    /// A member of something from outside the repository, which may well hold something of ours.
    fn external_member(&self) -> Lookup<'a> {
        let closed = self.dialect.policy.external_results;
        Lookup::value(if closed { TyId::EXTERNAL } else { TyId::UNKNOWN })
    }

    /// An alternative that lacks the member is taken to be ruled out where the member is used.
    fn in_any(&mut self, types: &[TyId], wanted: Wanted<'a>, variable: Option<TyId>) -> Lookup<'a> {
        let mut all = Lookup::default();
        for &ty in types {
            let found = self.members_for(ty, wanted, variable);
            all.miss = all.miss.into_iter().chain(found.miss).min();
            for hit in found.hits {
                if !all.hits.contains(&hit) {
                    all.hits.push(hit);
                }
            }
        }
        if all.found() && all.miss == Some(UnknownReason::Member) {
            all.miss = None;
        }
        if all.hits.len() > 1 {
            all.hits.retain(|hit| *hit != Hit::Value(TyId::UNKNOWN));
        }
        all
    }

    fn in_first(&mut self, parts: &[TyId], wanted: Wanted<'a>, whole: Option<TyId>) -> Lookup<'a> {
        let mut best = Lookup::miss(UnknownReason::Member);
        for &part in parts {
            let found = self.members_for(part, wanted, whole);
            if found.hits.iter().any(|hit| matches!(hit, Hit::Member(_) | Hit::Term(..))) {
                return found;
            }
            if !best.found() && (found.found() || found.miss == Some(UnknownReason::Receiver)) {
                best = found;
            }
        }
        best
    }

    fn static_member(
        &mut self,
        ty: TyId,
        def: DefRef<'a>,
        env: Env,
        access: Access<'a>,
    ) -> Lookup<'a> {
        let found = self.inherited(def, env, access, true);
        if found.member().is_some() {
            return found;
        }
        if def.get().kind.is_callable() {
            let name = &access.wanted.sym;
            let invokes =
                self.dialect.invokers.contains(name) || self.dialect.binders.contains(name);
            return if invokes { Lookup::value(ty) } else { found };
        }
        let above: SmallVec<[_; 8]> =
            self.ancestors(def).iter().filter_map(|ancestor| self.def_of(ancestor.ty)).collect();
        for class in [def].into_iter().chain(above) {
            for base in class.get().bases.iter().filter(|base| base.kind == BaseKind::Meta) {
                let meta = self.type_of(class.unit, base.term);
                let of_meta = self.members_for(meta, access.wanted, Some(ty));
                if of_meta.member().is_some() {
                    return of_meta;
                }
            }
        }
        found
    }

    /// Searches a definition, if `own`, and then its ancestors.
    fn inherited(
        &mut self,
        def: DefRef<'a>,
        env: Env,
        access: Access<'a>,
        own: bool,
    ) -> Lookup<'a> {
        let mut best = None;
        if own && let Some(found) = self.own_member(def, access, true) {
            let member = self.bind_member(found, def, env, access.receiver, access);
            if !is_undeclared_field(found) {
                return Lookup::hit(Hit::Member(member));
            }
            best = Some(member);
        }
        let by_depth = self.dialect.policy.member_order == MemberOrder::Shallowest;
        let can_hide = def.get().kind != DefKind::Interface;
        let mut opaque: Option<u16> = None;
        // A prelude lists only some members of a named type, but all those of a record.
        let mut outside = def.unit.is_prelude() && def.get().has_node();
        for ancestor in self.ancestors(def).iter() {
            let seen = self.subst(ancestor.ty, env);
            let receiver = if ancestor.embedded { seen } else { access.receiver };
            let found = match self.types.get(seen) {
                Ty::Instance(holder, env) if self.def_of(ancestor.ty).is_some() => {
                    let partial = holder.unit.is_prelude() && ancestor.methods;
                    outside |= partial && self.dialect.policy.external_results;
                    let found = self.own_member(holder, access, ancestor.methods);
                    found.map(|found| self.bind_member(found, holder, env, receiver, access))
                }
                Ty::Function(..) => self.members(seen, access.wanted).member(),
                _ => {
                    let holder = if access.is_static { self.class_of(seen) } else { seen };
                    let found = self.members_for(holder, access.wanted, Some(receiver));
                    if best.is_none() && matches!(found.hits.first(), Some(Hit::Term(..))) {
                        return found;
                    }
                    if found.member().is_none() && found.miss != Some(UnknownReason::Member) {
                        opaque = opaque.or(Some(ancestor.depth));
                        outside |= found.found() && self.dialect.policy.external_results;
                    }
                    found.member()
                }
            };
            let Some(member) = found else { continue };
            let hidden =
                can_hide && opaque.is_some_and(|depth| !by_depth || depth < ancestor.depth);
            match best {
                None if hidden => return Lookup::hit(Hit::Guess(member.def)),
                None if is_undeclared_field(member.def) => best = Some(member),
                None => return Lookup::hit(Hit::Member(member)),
                Some(field) if declares(member.def, field.def) => best = Some(member),
                Some(field) if is_undeclared_field(member.def) && self.holds_nothing(field) => {
                    best = Some(member);
                }
                Some(_) => {}
            }
            if best.is_some_and(|best| !is_undeclared_field(best.def)) {
                break;
            }
        }
        match best {
            Some(member) => Lookup::hit(Hit::Member(member)),
            None if outside => self.external_member(),
            None => Lookup::miss(UnknownReason::Member),
        }
    }

    fn holds_nothing(&mut self, field: Member<'a>) -> bool {
        let held = self.returns(field.def);
        let vague = |ty: &TyId| matches!(self.types.get(*ty), Ty::Unknown | Ty::Argument(..));
        held != TyId::NOTHING && self.types.alternatives(held).iter().all(vague)
    }

    /// The best of the members that are written in a definition or attached to it.
    fn own_member(
        &mut self,
        owner: DefRef<'a>,
        access: Access<'a>,
        methods: bool,
    ) -> Option<DefRef<'a>> {
        let name = access.wanted.sym;
        self.read(owner.unit, name);
        let written = owner.unit.0.members(owner.id, name);
        let mut candidates: SmallVec<[DefRef<'a>; 4]> =
            written.iter().map(|&id| DefRef { unit: owner.unit, id }).collect();
        let mut units = match self.scope_of(owner.unit) {
            Some(scope) => self.attachers(scope, owner, name),
            None => SmallVec::new(),
        };
        for unit in [owner.unit, self.home] {
            if !units.contains(&unit) {
                units.insert(0, unit);
            }
        }
        for unit in units {
            for &id in unit.0.attached(owner.name(), name) {
                let member = self.def(unit, id);
                if self.owner_of(member) == Some(owner) {
                    candidates.push(member);
                }
            }
        }
        candidates.retain(|&mut def| match access.wanted.sort {
            Sort::Any => true,
            Sort::Data => !def.get().kind.is_callable(),
            Sort::Taking(count) => def.get().kind.is_callable() && self.takes_count(def, count),
        });
        let lenient = self.dialect.policy.shared_statics || owner.get().kind == DefKind::Object;
        let rank = |def: &DefRef<'a>| {
            let kind = def.get().kind;
            let is_type = matches!(
                kind,
                DefKind::Class | DefKind::Interface | DefKind::Type | DefKind::Alias
            );
            let in_space = match access.wanted.space {
                Space::Type => is_type,
                Space::Value => !matches!(kind, DefKind::Interface | DefKind::Alias),
            };
            let fits = def.is(DefFlags::STATIC) == access.is_static;
            let allowed = (fits || lenient || is_type) && (methods || !kind.is_callable());
            let sided = fits || lenient && kind.is_callable();
            allowed.then_some((in_space, !def.is(DefFlags::SETTER), sided, kind.is_callable()))
        };
        candidates.into_iter().filter(|def| rank(def).is_some()).max_by_key(rank)
    }

    /// The definition that a member is written in or attached to.
    pub(super) fn owner_of(&mut self, member: DefRef<'a>) -> Option<DefRef<'a>> {
        let Some(owner) = member.get().owner else {
            let parent = member.get().parent.filter(|_| member.is(DefFlags::MEMBER));
            return parent.map(|parent| self.def(member.unit, parent));
        };
        let ty = self.type_of(member.unit, owner.term);
        match self.types.get(ty) {
            Ty::Instance(def, _) | Ty::Function(def, _) | Ty::Class(def, _) | Ty::This(def) => {
                Some(def)
            }
            _ => None,
        }
    }

    fn bind_member(
        &mut self,
        def: DefRef<'a>,
        owner: DefRef<'a>,
        env: Env,
        receiver: TyId,
        access: Access<'a>,
    ) -> Member<'a> {
        let mut pairs = Pairs::new();
        pairs.push((self.types.intern(Ty::This(owner)), receiver));
        if def.get().owner.is_some() && !owner.get().kind.is_callable() {
            // An attached member names its owner's type parameters anew, before any of its own.
            for (own, owners) in self.type_params(def).into_iter().zip(self.type_params(owner)) {
                pairs.extend(self.types.bound_to(env, owners).map(|bound| (own, bound)));
            }
        }
        let instance = if access.is_static { TyId::NOTHING } else { receiver };
        Member { def, env: self.types.extend(env, &pairs), instance }
    }
}

/// Such a field is only written to, so a base may have more to say about it.
fn is_undeclared_field(def: DefRef<'_>) -> bool {
    def.get().kind == DefKind::Field && def.get().declared.is_none() && def.node().is_some()
}

/// Whether a base's member is the declaration of what a descendant's field only writes to.
fn declares(member: DefRef<'_>, field: DefRef<'_>) -> bool {
    let typed_field = member.get().kind == DefKind::Field && member.get().declared.is_some();
    let accessor = member.is(DefFlags::GETTER | DefFlags::SETTER);
    !field.is(DefFlags::STATIC) && (typed_field || accessor) && !member.unit.is_prelude()
}
