//! The edges that follow from blocks and paths: what implements and overrides what, which of
//! several blocks a call means, and which module an import names.

use smallvec::SmallVec;

use super::fit::{Fit, Matching};
use super::infer::passes_receiver;
use super::members::MAX_POINTERS;
use crate::engine::outline::shapes::slot;
use crate::engine::reads::{Sym, mix};
use crate::engine::resolve::outcome::Outcome;
use crate::engine::resolve::overloads::Arguments;
use crate::engine::resolve::ty::{Mapping, Ty, TyId};
use crate::engine::resolve::type_hash::shape_id;
use crate::engine::resolve::{DefRef, Hit, Member, Resolver};
use crate::engine::unit::numbered;
use crate::engine::{FileGraph, Meaning, Use};
use crate::facts::{Base, DefKind, Position, SiteKind, Space, Term, TermId};
use crate::graph::{Confidence, EdgeKind, NodeKey};

impl<'a> Resolver<'a> {
    /// The definition of the type that a block is for.
    pub(in crate::engine::resolve) fn type_of_block(
        &mut self,
        block: DefRef<'a>,
    ) -> Option<DefRef<'a>> {
        let ty = self.returns(block);
        let ty = self.plain(ty);
        self.def_of(ty)
    }

    /// Adds the edges of the home file's blocks, marks its fixed calls, and adds its uses of slots.
    pub(in crate::engine::resolve) fn block_edges(&mut self, graph: &mut FileGraph) {
        for (id, row) in numbered(&self.home.0.facts) {
            self.memo.start_site();
            let def = self.def(self.home, id);
            match row.kind {
                DefKind::Block => self.implements(def, graph),
                DefKind::Method | DefKind::Alias | DefKind::Variable => self.overrides(def, graph),
                _ => {}
            }
        }
        let mut fixed = Vec::new();
        for site in self.sites().iter().filter(|site| site.kind == SiteKind::Call) {
            self.memo.start_site();
            let (of, ty, name) = match *self.home.term(site.term) {
                Term::Member { of, name } => (of, self.value_of(self.home, of), name),
                Term::Path { of, name } => (of, self.type_of(self.home, of), name),
                _ => continue,
            };
            let Some(bounds) = self.bounds_behind(ty) else {
                fixed.push(site.position);
                continue;
            };
            // What a call gives as just some iterator, say, is nearly always the library's own.
            let is_variable = !matches!(self.home.term(of), Term::Call(_));
            let caller = self.enclosing(site.within, DefKind::is_callable);
            for bound in bounds.into_iter().filter(|_| is_variable) {
                let slot = self.outside_slot(bound, self.home.sym(name));
                graph.slot_uses.extend(
                    slot.map(|slot| resolved(caller, EdgeKind::Calls, slot, site.position)),
                );
            }
        }
        fixed.sort_unstable();
        for call in graph.uses.iter_mut().filter(|one| one.kind == EdgeKind::Calls) {
            call.is_fixed = fixed.binary_search(&call.position).is_ok();
        }
    }

    /// The interfaces through which a receiver is known. `None` if its very type is known.
    fn bounds_behind(&mut self, mut ty: TyId) -> Option<SmallVec<[TyId; 4]>> {
        for _ in 0..MAX_POINTERS {
            ty = self.plain(ty);
            let bounds = self.bounds(ty);
            if !bounds.is_empty() || self.def_of(ty).is_none() {
                return Some(bounds);
            }
            ty = self.dereferenced(ty)?;
        }
        None
    }

    fn outside_slot(&mut self, interface: TyId, name: Sym) -> Option<NodeKey> {
        let holder = match self.def_of(interface) {
            Some(def) if def.unit.is_prelude() => shape_id(def),
            Some(_) => return None,
            None => NodeKey::from_bits(self.outside_type(interface)?.name.0),
        };
        Some(slot(holder, mix(self.project.scope_origin(self.home.language, "").0, name.0)))
    }

    fn implements(&mut self, block: DefRef<'a>, graph: &mut FileGraph) {
        let Some(source) = self.type_of_block(block).and_then(DefRef::node) else { return };
        for (base, interface) in block.get().bases.iter().zip(self.implemented_by(block)) {
            let at = Position { line: base.line, column: base.column };
            let target = self.def_of(interface).and_then(DefRef::node).filter(|&it| it != source);
            graph
                .uses
                .extend(target.map(|target| resolved(source, EdgeKind::Implements, target, at)));
        }
    }

    fn overrides(&mut self, def: DefRef<'a>, graph: &mut FileGraph) {
        let block = self.holder_of(def).filter(|holder| holder.get().kind == DefKind::Block);
        let Some((block, source)) = block.zip(def.node()) else { return };
        let overrides = |target| resolved(source, EdgeKind::Overrides, target, def.get().span.name);
        for interface in self.implemented_by(block) {
            graph.slot_uses.extend(self.outside_slot(interface, def.name()).map(overrides));
            let Some(interface) = self.def_of(interface) else { continue };
            let above = self.written_members(interface, def.name());
            graph.uses.extend(above.into_iter().filter_map(DefRef::node).map(overrides));
        }
    }

    /// The edges of a call whose arguments tell which block is meant, if it is such a call.
    ///
    /// | The call | Means |
    /// |---|---|
    /// | `Jar::from(tin)` | The block `From<Tin>`, of all those that give `Jar` a `from` |
    /// | `Weigh::grams(jar)` | The block that implements `Weigh` for `Jar` |
    /// | `let jar: Jar = Default::default()` | The block that implements `Default` for `Jar` |
    pub(in crate::engine::resolve) fn chosen_by_arguments(
        &mut self,
        call: TermId,
    ) -> Option<Outcome<'a>> {
        let home = self.home;
        let (term, Term::Call(call)) = (call, home.0.term(call)) else { return None };
        let (Term::Member { name, .. } | Term::Path { name, .. }) = *home.term(call.callee) else {
            return None;
        };
        self.memo.start_site();
        let args = Arguments::written(home, call);
        let hits = self.lookup(home, call.callee, Space::Value)?.hits;
        let member = |hit: &Hit<'a>| if let Hit::Member(it) = *hit { Some(it) } else { None };
        let mut members: Vec<Member<'a>> = hits.iter().filter_map(member).collect();
        let Some(&first) = members.first() else {
            return self.of_outside_interface(call.callee, &args);
        };
        let holder = self.holder_of(first.def)?;
        let mut confidence = Confidence::Resolved;
        if holder.get().kind == DefKind::Interface && members.len() == 1 {
            let is_named =
                self.def_of(first.instance).is_some_and(|def| def.get().kind == DefKind::Interface);
            let receiver = match args.list.first() {
                _ if !is_named => return None,
                Some(receiver) if passes_receiver(first.def, &args) => self.passed(receiver.1),
                _ if self.returns(first.def) == self.types.intern(Ty::This(holder)) => {
                    self.value_of(home, term)
                }
                _ => return None,
            };
            let interface = self.eval_def(holder, Space::Type);
            let wanted = self.wanted(home, name, Space::Value);
            members = vec![self.member_through(interface, receiver, wanted)?.member()?];
        } else {
            let is_generic =
                |base: &Base| matches!(holder.unit.term(base.term), Term::Apply { .. });
            if members.len() == 1 && !holder.get().bases.iter().any(is_generic) {
                return None;
            }
            let fits: Vec<_> = members.iter().map(|&it| self.fit_arguments(it, &args)).collect();
            let best = *fits.iter().max()?;
            let mut fits = fits.into_iter();
            members.retain(|_| fits.next() == Some(best) && best.0 != Fit::No);
            // A type from outside has blocks that are not in sight.
            let interfaces = self.implemented_by(holder);
            let is_own =
                self.is_own(first.instance) || interfaces.iter().any(|&it| self.is_own(it));
            if members.len() > 1 || best.0 != Fit::Yes && !is_own {
                confidence = Confidence::Guess;
            }
        }
        let is_sure = confidence == Confidence::Resolved && !members.is_empty();
        let meaning = Some(if is_sure { Meaning::Elsewhere } else { Meaning::Unsure });
        let mut outcome = Outcome { meaning, ..Outcome::default() };
        members.iter().for_each(|it| outcome.add(EdgeKind::Calls, it.def.node(), confidence));
        for hit in hits {
            if let Hit::Guess(twin) = hit {
                outcome.add(EdgeKind::Calls, twin.node(), Confidence::Guess);
            }
        }
        Some(outcome)
    }

    /// `Display::fmt(jar, out)`, where only the name of the interface is known.
    fn of_outside_interface(
        &mut self,
        callee: TermId,
        args: &Arguments<'a>,
    ) -> Option<Outcome<'a>> {
        let home = self.home;
        let Term::Path { of, name } = *home.term(callee) else { return None };
        let interface = self.type_of(home, of);
        let interface = self.outside_type(interface)?.name;
        let receiver = self.passed(args.list.first()?.1);
        let receiver = self.plain(receiver);
        let mut outcome = Outcome { meaning: Some(Meaning::Elsewhere), ..Outcome::default() };
        for block in self.blocks_having(self.block_name(receiver)?, home.sym(name)) {
            let mut bases = self.implemented_by(block).into_iter();
            let is_meant =
                bases.any(|base| self.outside_type(base).is_some_and(|it| it.name == interface));
            if is_meant && self.fit_block(block, receiver).0 != Fit::No {
                let method = *self.written_members(block, home.sym(name)).first()?;
                outcome.add(EdgeKind::Calls, method.node(), Confidence::Resolved);
            }
        }
        (outcome.targets.len() == 1).then_some(outcome)
    }

    /// How well the arguments fit, and whether that is by their very types and not by a variable.
    fn fit_arguments(&mut self, member: Member<'a>, args: &Arguments<'a>) -> (Fit, bool) {
        let mut variables = self.type_params(member.def);
        if let Some(block) = self.holder_of(member.def) {
            variables.extend(self.type_params(block));
        }
        let mut matching = Matching::new(&variables, true);
        let (mut all, mut is_specific) = (Fit::Yes, true);
        for (index, &(_, passed)) in args.list.iter().enumerate() {
            let (pattern, value) =
                (self.declared_for(member.def, args, index), self.passed(passed));
            is_specific &= !variables.contains(&pattern);
            let is_known = self.plain(value).is_known();
            all = all.min(if is_known {
                self.fit_type(pattern, value, &mut matching)
            } else {
                Fit::Maybe
            });
        }
        (all, is_specific || all != Fit::Yes)
    }

    /// An import of a path names a module, or else a definition and the module that it is taken from.
    pub(in crate::engine::resolve) fn path_import(&mut self, term: TermId) -> Outcome<'a> {
        let home = self.home;
        let mut outcome = Outcome::default();
        let mut module = self.type_of(home, term);
        let names_module = self.is_module(module);
        for space in [Space::Value, Space::Type] {
            let named = self.denoted(home, term, space);
            if !names_module || !named.defs.is_empty() {
                outcome.add_all(EdgeKind::References, &named);
            }
        }
        if names_module {
            outcome.meaning.get_or_insert(Meaning::Elsewhere);
        } else if let Term::Path { of, .. } = *home.term(term) {
            module = self.type_of(home, of);
        }
        for one in self.types.alternatives(module) {
            let one =
                if let Ty::Mapped(of, Mapping::Possible) = self.types.get(one) { of } else { one };
            let unit = match self.types.get(one) {
                Ty::File(unit) => unit,
                Ty::Instance(def, _) => def.unit,
                _ => continue,
            };
            outcome.add(EdgeKind::Imports, unit.file, Confidence::Resolved);
        }
        outcome
    }
}

fn resolved(source: NodeKey, kind: EdgeKind, target: NodeKey, position: Position) -> Use {
    Use::new(source, kind, target, Confidence::Resolved, position)
}
