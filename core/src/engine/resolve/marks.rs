//! Marks the names of the home file whose meaning is known although they have no edge.
//!
//! A mark lets an answer pass over a line, so it is made only where the meaning is sure. A name with
//! neither an edge nor a mark is shown to the reader.

use rustc_hash::FxHashSet;

use super::denote::Denoted;
use super::ty::{Ty, TyId};
use super::{Hit, Resolver, UnitRef};
use crate::engine::reads::Sym;
use crate::engine::unit::numbered;
use crate::engine::{Mark, Meaning};
use crate::facts::{Def, DefFlags, DefKind, Name, Site, SiteKind, Term, TermId};
use crate::graph::UnknownReason;

impl Denoted<'_> {
    pub(super) fn meaning(&self) -> Meaning {
        match (self.miss, self.doubt) {
            (_, Some(inherited @ (Meaning::OfSelf(_) | Meaning::OfSuper(_)))) => inherited,
            (Some((_, UnknownReason::Import)), _) => Meaning::FailedImport,
            (Some(_), _) => Meaning::Unsure,
            _ if !self.guesses.is_empty() => Meaning::Unsure,
            (None, Some(doubt)) => doubt,
            (None, None) if !self.is_declared => Meaning::Unsure,
            (None, None) => {
                let node = self.defs.iter().find_map(|def| def.node());
                node.map_or(Meaning::Elsewhere, Meaning::Definition)
            }
        }
    }
}

impl<'a> Resolver<'a> {
    /// Why the name that `term` ends in might mean more than looking it up has `found`.
    pub(super) fn doubt_about(
        &mut self,
        unit: UnitRef<'a>,
        term: TermId,
        found: &[Hit<'a>],
    ) -> Option<Meaning> {
        if let Some(inherited) = self.inherited_from_outside(unit, term, found) {
            return Some(inherited);
        }
        let doubts = found.iter().map(|&hit| match hit {
            Hit::Value(value) => self.doubt_about_value(unit, term, value),
            // What stands for any member, as in `Record<string, T>`, does not say which one it is.
            // A prelude's `[name: string]: unknown` says that they are all its own.
            Hit::Member(member) if member.def.name() == self.dialect.fallback => {
                let is_closed = member.def.unit.is_prelude()
                    && member.def.get().declared == Some(TermId::UNKNOWN);
                (!is_closed).then_some(Meaning::Unsure)
            }
            _ => None,
        });
        doubts.max().flatten()
    }

    /// For `super().save` or `self.get`, if the member is not found in the repository. Any other
    /// member that `self` lacks may come from a proxy or a `setattr`.
    fn inherited_from_outside(
        &mut self,
        unit: UnitRef<'a>,
        term: TermId,
        found: &[Hit<'a>],
    ) -> Option<Meaning> {
        let Term::Member { of, name } = *unit.0.term(term) else { return None };
        let is_outside = |hit: &Hit<'a>| match hit {
            Hit::Member(member) => member.def.unit.is_prelude(),
            other => matches!(other, Hit::Value(_)),
        };
        if !found.iter().all(is_outside) {
            return None;
        }
        let is_declared = matches!(found.first(), Some(Hit::Member(_)))
            || self.dialect.constructors.contains(&unit.sym(name));
        let holder = self.value_of(unit, of);
        match self.types.get(holder) {
            Ty::Super(class, _) => class.node().map(Meaning::OfSuper),
            Ty::This(class) if is_declared => class.node().map(Meaning::OfSelf),
            _ => None,
        }
    }

    /// For a name that is no definition, and has only a value.
    ///
    /// | The name | Doubt |
    /// |---|---|
    /// | `save` in `numpy.save`: a package exports it | None |
    /// | `save` in `current_user.save()`: a package may hand back an object of ours | Unsure |
    /// | `save()`, neither declared nor imported | Global |
    fn doubt_about_value(
        &mut self,
        unit: UnitRef<'a>,
        term: TermId,
        value: TyId,
    ) -> Option<Meaning> {
        match (self.types.get(value), unit.0.term(term)) {
            (Ty::File(_) | Ty::Package(..) | Ty::Scope(_), _) => None,
            (Ty::External(_), Term::Module(_) | Term::Builtin(_)) => None,
            // The receiver's type is declared, and is none of the repository's.
            (_, Term::Overload { .. } | Term::Select { .. }) if self.by_type() => None,
            (Ty::External(_), _) if self.by_type() => None,
            (Ty::External(_), _) if self.dialect.policy.external_results => None,
            (Ty::External(1..), _) if self.has_blocks() => None,
            (Ty::External(_), Term::Free(_)) => Some(Meaning::Global),
            (Ty::External(_), &Term::Member { of, .. }) => {
                let holder = self.value_of(unit, of);
                (!self.is_outside_module(unit, holder)).then_some(Meaning::Unsure)
            }
            (_, Term::Module(_)) => Some(Meaning::FailedImport),
            _ => Some(Meaning::Unsure),
        }
    }

    fn is_outside_module(&self, unit: UnitRef<'a>, value: TyId) -> bool {
        match self.types.get(value) {
            Ty::File(module) => module.is_prelude(),
            Ty::Intersection(stubs) => stubs.iter().all(|&stub| self.is_outside_module(unit, stub)),
            Ty::External(path) => {
                unit.0.facts.imports.iter().any(|import| unit.sym(import.specifier).0 == path)
            }
            _ => false,
        }
    }

    /// The mark of a site, if it says more than its edges do.
    pub(super) fn mark_of(&self, site: &Site, meaning: Meaning, has_edge: bool) -> Option<Mark> {
        let is_lost_key = site.kind == SiteKind::Key && meaning == Meaning::Unsure && !has_edge;
        let meaning = if is_lost_key { Meaning::Key } else { meaning };
        let is_news = match meaning {
            Meaning::Definition(_) | Meaning::Elsewhere => !has_edge,
            Meaning::Unsure => has_edge,
            _ => true,
        };
        if !is_news {
            return None;
        }
        // A module is imported under any name, and a doubt holds whatever the word is.
        let is_any_word = site.kind == SiteKind::Import
            || matches!(meaning, Meaning::Unsure | Meaning::FailedImport);
        let name = if is_any_word { None } else { Some(self.last_name(site.term)?) };
        Some(Mark::new(site.position, name, meaning))
    }

    fn last_name(&self, term: TermId) -> Option<Sym> {
        let facts = &self.home.0.facts;
        let name = match *self.home.0.term(term) {
            Term::Overload { of, name: Name::NONE, .. } | Term::Apply { of, .. }
                if self.by_type() =>
            {
                return self.last_name(of);
            }
            Term::First(ref places) if self.by_type() => return self.last_name(*places.last()?),
            Term::Member { name, .. }
            | Term::Overload { name, .. }
            | Term::Select { name, .. }
            | Term::Path { name, .. }
            | Term::Unpacked { name, .. }
            | Term::Keyword { name, .. }
            | Term::Free(name)
            | Term::Builtin(name) => name,
            Term::First(ref terms) | Term::Union(ref terms) if self.has_blocks() => {
                return terms.iter().rev().find_map(|&term| self.last_name(term));
            }
            Term::Def(def) => facts.defs[def.index()].name,
            Term::Binding(binding) => facts.bindings[binding.index()].name,
            _ => return None,
        };
        Some(self.home.sym(name))
    }

    /// Marks the names of overloads, of the members of literals, and of definitions without a node.
    pub(super) fn mark_definitions(&self, marks: &mut Vec<Mark>) {
        let home = self.home.0;
        let defs = &home.facts.defs;
        let keys = self.sites().iter().filter(|site| site.kind == SiteKind::Key);
        let key_sites: FxHashSet<_> = keys.map(|site| site.position).collect();
        for (id, def) in numbered(&home.facts).filter(|(_, def)| def.name != Name::NONE) {
            let mark =
                |def: &Def, name, meaning| Mark::new(def.span.name, Some(home.sym(name)), meaning);
            let node = home.names.keys[id.index()];
            if let Some(node) = node {
                let overloads = def.overloads.iter().map(|overload| &defs[overload.index()]);
                marks.extend(overloads.map(|it| mark(it, def.name, Meaning::Definition(node))));
            }
            // What is written nowhere stands on no line.
            if def.span.name.line == 0 || node.is_some() && self.has_blocks() {
                continue;
            }
            let holder = def.parent.filter(|_| def.flags.contains(DefFlags::MEMBER));
            let meaning = match (holder.map(|id| defs[id.index()].kind), node) {
                // The site says what the key means.
                _ if key_sites.contains(&def.span.name) => continue,
                (Some(DefKind::Object), _) => Meaning::Key,
                (_, Some(_)) => continue,
                // `name` in the type `{ name: string }` declares a field of its own.
                (Some(DefKind::Interface), None) => Meaning::Elsewhere,
                (Some(_), None) if def.declared.is_some() => Meaning::Elsewhere,
                (None, None) if def.owner.is_none() => Meaning::Elsewhere,
                // `user.name = …` gives a member to a value whose type may have one already.
                (_, None) => Meaning::Key,
            };
            marks.push(mark(def, def.name, meaning));
        }
        let is_in_literal = |def: &&Def| {
            def.flags.contains(DefFlags::MEMBER)
                && def.parent.is_some_and(|id| defs[id.index()].kind == DefKind::Object)
        };
        let members: FxHashSet<_> =
            defs.iter().filter(is_in_literal).map(|def| def.span.name).collect();
        for mark in marks.iter_mut().filter(|mark| mark.meaning == Meaning::Key) {
            if members.contains(&mark.position) {
                mark.meaning = Meaning::MemberOfLiteral;
            }
        }
    }
}
