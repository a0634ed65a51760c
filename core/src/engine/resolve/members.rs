//! Finds a member of any kind of value: an instance, a class, a module, a union, a variable.

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::inherited::Start;
use super::memo::Basis;
use super::names::{MemberFilter, Wanted};
use super::own_member::Access;
use super::ty::{Env, Ty, TyId};
use super::{DefRef, Hit, Lookup, Member, Resolver, UnitRef};
use crate::engine::reads::Sym;
use crate::facts::{BaseKind, DefKind, Space};
use crate::graph::UnknownReason;

/// By the type, the name, whether that is a well-known one, its space and the file that asks.
pub(super) type FoundMembers<'a> =
    FxHashMap<(TyId, Sym, bool, Space, UnitRef<'a>), (Lookup<'a>, Basis)>;

impl<'a> Resolver<'a> {
    pub(super) fn members(&mut self, ty: TyId, wanted: Wanted<'a>) -> Lookup<'a> {
        if wanted.filter != MemberFilter::Any || ty <= TyId::EXTERNAL {
            return self.members_for(ty, wanted, None);
        }
        let key = (ty, wanted.sym, wanted.text.is_empty(), wanted.space, wanted.from);
        if let Some((found, basis)) = self.found_members.get(&key) {
            self.memo.rely_on(*basis);
            return found.clone();
        }
        let (found, basis) = self.with_basis(|this| this.members_for(ty, wanted, None));
        if !basis.contains(Basis::ASSUMPTION) {
            self.found_members.insert(key, (found.clone(), basis));
        }
        found
    }

    /// A member that the resolver itself asks for, such as `__call__`. `None` if the policy names
    /// none, or the type does not surely have it.
    pub(super) fn special(&mut self, ty: TyId, name: Sym) -> Option<Member<'a>> {
        (name != Sym::NONE).then(|| self.members(ty, self.well_known(name)).member()).flatten()
    }

    /// What a type gives for a member that it does not declare.
    ///
    /// - A hidden field counts: it is an index signature, `{ [key: string]: Handler }`.
    /// - A method counts if it is declared to return one of the repository's types: `def
    ///   __getattr__(self, name) -> Column`. Any other `__getattr__` may forward to anything, so
    ///   calls through it stay unknown.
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

    /// Gives a literal or a tuple the prelude's type that holds its members: `"a"` becomes `str`.
    pub(super) fn widen(&mut self, ty: TyId) -> TyId {
        match self.types.get(ty) {
            Ty::Text(_) => self.prelude_instance(self.dialect.text_type, &[]),
            Ty::Int(_) | Ty::Predicate(_) => TyId::EXTERNAL,
            Ty::Tuple(elements) => {
                let element = self.types.union(elements);
                self.tuple_of(element)
            }
            _ => ty,
        }
    }

    pub(super) fn tuple_of(&mut self, element: TyId) -> TyId {
        self.prelude_instance(self.dialect.tuple_type, &[element])
    }

    pub(super) fn prelude_instance(&mut self, name: Sym, args: &[TyId]) -> TyId {
        let found = self.builtin(Wanted { space: Space::Type, ..self.well_known(name) });
        let ty = self.eval_lookup(&found, Space::Type);
        let Some(def) = self.def_of(ty) else { return TyId::EXTERNAL };
        let params = self.type_params(def);
        let env = self.types.env(params.into_iter().zip(args.iter().copied()).collect());
        self.types.intern(Ty::Instance(def, env))
    }

    /// `variable` is the real receiver where `ty` is only its bound or a part of it. With `T
    /// extends Builder`, a member of `T` is sought in `Builder`, and its `this` is still `T`.
    pub(super) fn members_for(
        &mut self,
        ty: TyId,
        wanted: Wanted<'a>,
        variable: Option<TyId>,
    ) -> Lookup<'a> {
        let found = self.type_step(|this| this.search(ty, wanted, variable));
        found.unwrap_or_else(|| Lookup::miss(UnknownReason::Receiver))
    }

    fn search(&mut self, ty: TyId, wanted: Wanted<'a>, variable: Option<TyId>) -> Lookup<'a> {
        if let Some(found) = self.value_member(ty, wanted) {
            return found;
        }
        match self.types.get(ty) {
            Ty::Instance(def, _) if def.get().kind == DefKind::Namespace => {
                self.namespace_member(def, wanted)
            }
            Ty::Nothing => Lookup::default(),
            Ty::Unknown => Lookup::miss(UnknownReason::Receiver),
            Ty::External(0) => self.external_member(),
            Ty::External(path) => self.external(path, wanted.sym),
            Ty::Text(_) | Ty::Int(_) | Ty::Predicate(_) | Ty::Tuple(_) => {
                let wide = self.widen(ty);
                self.members(wide, wanted)
            }
            Ty::File(unit) => self.file_member(unit, wanted),
            Ty::Package(file, folders) => self.package_member(file, folders, wanted),
            Ty::Scope(scope) => self.scope_member(scope, wanted),
            Ty::Instance(def, env) => {
                let receiver = variable.unwrap_or(ty);
                self.inherited(
                    def,
                    env,
                    Access { wanted, receiver, is_static: false },
                    Start::Itself,
                )
            }
            Ty::Class(def, env) | Ty::Function(def, env) => {
                let receiver =
                    variable.unwrap_or_else(|| self.types.intern(Ty::Instance(def, env)));
                self.static_member(ty, def, env, Access { wanted, receiver, is_static: true })
            }
            Ty::Super(def, is_static) => {
                let receiver = self.types.intern(Ty::This(def));
                self.inherited(
                    def,
                    Env::EMPTY,
                    Access { wanted, receiver, is_static },
                    Start::Bases,
                )
            }
            Ty::Param(_) | Ty::This(_) | Ty::Argument(..) | Ty::InstanceOf(_) | Ty::ClassOf(_) => {
                let receiver = if let Ty::ClassOf(of) = self.types.get(ty) { of } else { ty };
                match self.upper_bound(ty) {
                    TyId::NOTHING => Lookup::miss(UnknownReason::Receiver),
                    bound => self.members_for(bound, wanted, variable.or(Some(receiver))),
                }
            }
            Ty::Mapped(of, mapping) => self.mapped_member(of, mapping, wanted),
            Ty::Union(alternatives) => self.union_member(alternatives, wanted, variable),
            Ty::Intersection(parts) => {
                self.intersection_member(parts, wanted, variable.or(Some(ty)))
            }
        }
    }

    /// A member of something from outside the repository. It may hold a value of the repository, as
    /// `request.user` does, unless the policy rules that out.
    pub(super) fn external_member(&self) -> Lookup<'a> {
        let closed = self.dialect.policy.external_results;
        Lookup::value(if closed { TyId::EXTERNAL } else { TyId::UNKNOWN })
    }

    /// A member of a union. An alternative that lacks it is taken to be ruled out where it is used:
    /// `(Cat | Dog).bark` is `Dog.bark`.
    fn union_member(
        &mut self,
        types: &[TyId],
        wanted: Wanted<'a>,
        variable: Option<TyId>,
    ) -> Lookup<'a> {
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

    /// A member of an intersection, from the first part that has it. A stub's member gives way to
    /// one of the repository's: in `Rows[Book] & BookManager`, the manager may override `get`.
    fn intersection_member(
        &mut self,
        parts: &[TyId],
        wanted: Wanted<'a>,
        whole: Option<TyId>,
    ) -> Lookup<'a> {
        let (mut best, mut of_stub) = (Lookup::miss(UnknownReason::Member), None);
        for &part in parts {
            let found = self.members_for(part, wanted, whole);
            if found.member().is_some_and(|member| member.def.unit.is_stub()) {
                of_stub.get_or_insert(found);
            } else if found.hits.iter().any(|hit| matches!(hit, Hit::Member(_) | Hit::Term(..))) {
                let is_prelude = found.member().is_some_and(|member| member.def.unit.is_prelude());
                return of_stub.filter(|_| is_prelude).unwrap_or(found);
            } else if !best.found()
                && (found.found() || found.miss == Some(UnknownReason::Receiver))
            {
                best = found;
            }
        }
        of_stub.unwrap_or(best)
    }

    /// A member of a class or function itself: its own or an inherited one, then `f.call` and
    /// `f.bind`, then a member of its metaclass.
    fn static_member(
        &mut self,
        ty: TyId,
        def: DefRef<'a>,
        env: Env,
        access: Access<'a>,
    ) -> Lookup<'a> {
        let found = self.inherited(def, env, access, Start::Itself);
        if found.member().is_some() {
            return found;
        }
        if def.get().kind.is_callable() {
            let name = &access.wanted.sym;
            let invokes =
                self.dialect.invokers.contains(name) || self.dialect.binders.contains(name);
            if invokes {
                return Lookup::value(ty);
            }
            return self.decorated_member(def, ty, access.wanted).unwrap_or(found);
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
}
