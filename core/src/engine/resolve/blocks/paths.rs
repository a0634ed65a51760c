//! Follows a path through modules, namespaces and types, and takes the fields out of a case.

use super::members::{MAX_POINTERS, Way, member};
use crate::engine::reads::Sym;
use crate::engine::resolve::names::Wanted;
use crate::engine::resolve::ty::{Env, Mapping, Pairs, Ty, TyId};
use crate::engine::resolve::{DefRef, Hit, Lookup, Resolver, UnitRef};
use crate::facts::{DefKind, Space, Term, TermId};
use crate::graph::UnknownReason;

impl<'a> Resolver<'a> {
    /// Looks up a [`Term::Path`].
    pub(in crate::engine::resolve) fn path(
        &mut self,
        unit: UnitRef<'a>,
        of: TermId,
        wanted: Wanted<'a>,
    ) -> Lookup<'a> {
        // `<Jar as Weigh>::grams`
        if let Term::Narrow { of, to, .. } = *unit.term(of) {
            let (ty, interface) = (self.type_of(unit, of), self.type_of(unit, to));
            let found = self.member_through(interface, ty, wanted);
            return found.unwrap_or_else(|| self.path_member(interface, wanted));
        }
        let mut holder = self.type_of(unit, of);
        // In `Jar::new()` the type arguments are open, although the type `Jar` has their defaults.
        if let Ty::Instance(def, env) = self.types.get(holder)
            && wanted.space == Space::Value
            && !matches!(unit.term(of), Term::Apply { .. })
            && self.types.pairs(env).iter().any(|pair| pair.1.is_known())
            && self.type_step(|this| this.denoted(unit, of, Space::Type).defs.contains(&def))
                == Some(true)
        {
            let open = self.types.pairs(env).iter().map(|pair| (pair.0, TyId::UNKNOWN)).collect();
            let open = self.types.env(open);
            holder = self.types.intern(Ty::Instance(def, open));
        }
        self.path_member(holder, wanted)
    }

    /// The member of one interface, as a type implements it.
    pub(super) fn member_through(
        &mut self,
        interface: TyId,
        ty: TyId,
        wanted: Wanted<'a>,
    ) -> Option<Lookup<'a>> {
        let (def, ty) = (self.def_of(interface)?, self.plain(ty));
        let found = self.implementation(ty, def);
        // A variable may have it by a bound that is not kept, such as one on `&T`.
        if found.is_none() && !self.is_variable(ty) {
            return None;
        }
        let block = found.and_then(|found| found.block);
        let written = block.and_then(|(block, env)| {
            Some(member(*self.suitable(block, wanted, Way::ByPath).first()?, env, ty))
        });
        let found =
            written.or_else(|| self.interface_member(interface, ty, wanted, Way::ByPath))?;
        Some(Lookup::hit(Hit::Member(found)))
    }

    pub(super) fn path_member(&mut self, holder: TyId, wanted: Wanted<'a>) -> Lookup<'a> {
        let mut all = Lookup::default();
        for one in self.types.alternatives(holder) {
            let found = if self.is_module(one) {
                self.members(one, wanted)
            } else {
                let find = |this: &mut Self| this.type_member(one, wanted, Way::ByPath);
                self.type_step(find).unwrap_or(Lookup::miss(UnknownReason::Receiver))
            };
            all.hits.extend(found.hits);
            all.miss = all.miss.or(found.miss);
            if let Ty::File(unit) = self.types.get(one) {
                self.add_twins(unit, wanted, &mut all);
            }
        }
        // A module may be a part of several others, of which only some have the name.
        all.miss = all.miss.filter(|_| all.hits.iter().all(|hit| matches!(hit, Hit::Guess(_))));
        all
    }

    /// What the wildcards of other builds bring.
    fn add_twins(&mut self, unit: UnitRef<'a>, wanted: Wanted<'a>, found: &mut Lookup<'a>) {
        self.read(unit, Sym::WHOLE);
        // A module's own name hides them in any build.
        let is_hidden = unit.0.exports(wanted.sym).next().is_some();
        for wildcard in unit.0.facts.wildcards.iter().filter(|it| it.reexported && !is_hidden) {
            if matches!(unit.term(wildcard.from), Term::Possibly(_)) {
                let module = self.value_of(unit, wildcard.from);
                found.hits.extend(self.members(module, wanted).hits);
            }
        }
    }

    /// What a wildcard on a type brings: only the members that are written in its definition.
    pub(in crate::engine::resolve) fn cases(&mut self, ty: TyId, wanted: Wanted<'a>) -> Lookup<'a> {
        let Ty::Instance(whole, env) = self.types.get(ty) else { return Lookup::default() };
        let found = self.written_members(whole, wanted.sym).into_iter();
        Lookup { hits: found.map(|def| Hit::Member(member(def, env, ty))).collect(), miss: None }
    }

    pub(in crate::engine::resolve) fn is_module(&self, ty: TyId) -> bool {
        match self.types.get(ty) {
            Ty::File(_) | Ty::Package(..) | Ty::Scope(_) | Ty::Mapped(_, Mapping::Possible) => true,
            Ty::Instance(def, _) => def.get().kind == DefKind::Namespace,
            Ty::Intersection(parts) | Ty::Union(parts) => {
                parts.iter().any(|&it| self.is_module(it))
            }
            _ => false,
        }
    }

    /// What a [`Term::Possibly`] stands for. Only a module keeps a value, whose members are guesses.
    pub(in crate::engine::resolve) fn possibly(&mut self, ty: TyId) -> TyId {
        self.map(ty, |this, one| match this.types.get(one) {
            Ty::Mapped(_, Mapping::Possible) => one,
            _ if this.is_module(one) => this.types.intern(Ty::Mapped(one, Mapping::Possible)),
            _ => TyId::NOTHING,
        })
    }

    pub(in crate::engine::resolve) fn possible_member(
        &mut self,
        module: TyId,
        wanted: Wanted<'a>,
    ) -> Lookup<'a> {
        let mut guesses = Lookup::default();
        // The module may import the name from the one that asks.
        if self.blocks.guessing.contains(&(module, wanted.sym)) {
            return guesses;
        }
        self.blocks.guessing.push((module, wanted.sym));
        for hit in self.members(module, wanted).hits {
            let (unit, term) = match hit {
                Hit::Term(unit, term) => (unit, term),
                Hit::Member(found) if let Some(value) = found.def.get().value => {
                    (found.def.unit, value)
                }
                _ => continue,
            };
            let named = self.type_step(|this| this.denoted(unit, term, wanted.space));
            guesses.hits.extend(named.into_iter().flat_map(|named| named.defs).map(Hit::Guess));
        }
        self.blocks.guessing.pop();
        guesses
    }

    /// One of the names of a namespace, or else one that its wildcards bring.
    pub(in crate::engine::resolve) fn namespace_member(
        &mut self,
        namespace: DefRef<'a>,
        wanted: Wanted<'a>,
    ) -> Lookup<'a> {
        let is_type = |def: &DefRef<'a>| def.get().kind == DefKind::Alias;
        let found = self.written_members(namespace, wanted.sym);
        let own = found.into_iter().max_by_key(|def| is_type(def) == (wanted.space == Space::Type));
        if let Some(def) = own.filter(|def| !is_type(def) || wanted.space == Space::Type) {
            let term = def.get().value.or(def.get().declared).unwrap_or(TermId::UNKNOWN);
            return Lookup::hit(Hit::Term(def.unit, term));
        }
        let mut result = Lookup::miss(UnknownReason::Import);
        if namespace.unit.is_prelude() {
            result = self.external(namespace.name().0, wanted.sym);
        }
        if self.blocks.searching.contains(&namespace) {
            return result;
        }
        self.blocks.searching.push(namespace);
        for module in self.implemented_by(namespace) {
            let is_type = self.def_of(module).is_some() && !self.is_module(module);
            let found =
                if is_type { self.cases(module, wanted) } else { self.path_member(module, wanted) };
            // A module from outside seems to have every name.
            let is_sure = |hit: &Hit<'a>| matches!(hit, Hit::Term(..) | Hit::Member(_));
            if found.hits.iter().any(is_sure) {
                result = found;
                break;
            }
        }
        self.blocks.searching.pop();
        result
    }

    /// Looks up a [`Term::Unpacked`].
    pub(in crate::engine::resolve) fn unpacked(
        &mut self,
        unit: UnitRef<'a>,
        of: TermId,
        case: TermId,
        wanted: Wanted<'a>,
    ) -> Lookup<'a> {
        let case = self.value_of(unit, case);
        let case = self.types.alternatives(case).into_iter().find(|one| one.is_known());
        let Some(case) = case else { return Lookup::miss(UnknownReason::Receiver) };
        let (Ty::Class(def, _) | Ty::Instance(def, _)) = self.types.get(case) else {
            // The name is an outside type's own, but it may hold one of the repository's values.
            return Lookup::value(self.types.intern(Ty::External(0)));
        };
        let Some(&field) = self.written_members(def, wanted.sym).first() else {
            return Lookup::miss(UnknownReason::Member);
        };
        let whole = self.plain(case);
        let Ty::Instance(owner, stated) = self.types.get(whole) else {
            return Lookup::hit(Hit::Member(member(field, Env::EMPTY, whole)));
        };
        let mut pairs = Pairs::new();
        let variables = self.type_params(owner);
        let given = if variables.is_empty() { None } else { self.arguments_of(unit, of, owner) };
        for variable in variables {
            let value = |env| self.types.bound_to(env, variable).filter(|&it| it != variable);
            let value = given.and_then(value).filter(|it| it.is_known()).or(value(stated));
            pairs.push((variable, value.unwrap_or(TyId::UNKNOWN)));
        }
        Lookup::hit(Hit::Member(member(field, self.types.env(pairs), whole)))
    }

    /// The type arguments of a value that is, or points to, an instance of `owner`.
    fn arguments_of(&mut self, unit: UnitRef<'a>, value: TermId, owner: DefRef<'a>) -> Option<Env> {
        let mut ty = self.value_of(unit, value);
        for _ in 0..MAX_POINTERS {
            ty = self.plain(ty);
            match self.types.get(ty) {
                Ty::Instance(def, env) if def == owner => return Some(env),
                _ => ty = self.dereferenced(ty)?,
            }
        }
        None
    }
}
