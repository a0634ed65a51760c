//! The edges that follow from the home file's definitions: what holds, extends and overrides what.

use super::ty::{Ty, TyId};
use super::{DefRef, Resolver};
use crate::engine::Use;
use crate::engine::unit::numbered;
use crate::facts::{Base, BaseKind, DefFlags, DefKind, Position, Space};
use crate::graph::{Confidence, EdgeKind, NodeKey};

impl<'a> Resolver<'a> {
    pub(super) fn relations(&mut self, uses: &mut Vec<Use>) {
        let home = self.home;
        if let (Some(package), Some(file)) = (&home.facts.place.package, home.file) {
            let start = Position { line: 1, column: 0 };
            uses.push(resolved(NodeKey::of_package(&package.path), EdgeKind::Defines, file, start));
        }
        for (id, _) in numbered(&home.0.facts) {
            let def = self.def(home, id);
            let Some(node) = def.node() else { continue };
            self.memo.start_site();
            let at = def.get().span.name;
            let owner = self.owner_of(def);
            let holder = (owner.and_then(DefRef::node).filter(|&holder| holder != node))
                .unwrap_or_else(|| self.enclosing(def.get().parent, |_| true));
            uses.push(resolved(holder, EdgeKind::Defines, node, at));
            for base in &def.get().bases {
                self.base_edges(def, node, base, uses);
            }
            for target in owner.map(|owner| self.overridden(def, owner)).unwrap_or_default() {
                uses.push(resolved(node, EdgeKind::Overrides, target, at));
            }
        }
    }

    fn base_edges(&mut self, def: DefRef<'a>, node: NodeKey, base: &Base, uses: &mut Vec<Use>) {
        let kind = match base.kind {
            BaseKind::Extends => EdgeKind::Extends,
            BaseKind::Implements => EdgeKind::Implements,
            BaseKind::Embeds => EdgeKind::References,
            BaseKind::Underlying | BaseKind::Includes | BaseKind::Meta => return,
        };
        let named = self.denoted(def.unit, base.term, Space::Type);
        let is_variable =
            |def: &DefRef<'a>| matches!(def.get().kind, DefKind::Variable | DefKind::Field);
        let mut targets: Vec<DefRef<'a>> =
            named.defs.iter().copied().filter(|d| !is_variable(d)).collect();
        // `class Page extends Base`, where `Base` is a variable: the edge goes to the class that it
        // holds.
        if targets.is_empty() || kind == EdgeKind::References {
            let ty = self.type_of(def.unit, base.term);
            let bases = self.base_types(ty);
            targets.extend(bases.iter().filter_map(|&base| self.def_of(base)));
        }
        let sure = targets.iter().map(|&target| (target, Confidence::Resolved));
        for (target, confidence) in
            sure.chain(named.guesses.iter().map(|&g| (g, Confidence::Guess)))
        {
            if let Some(target) = target.node().filter(|&target| target != node) {
                let position = Position { line: base.line, column: base.column };
                let embeds = base.kind == BaseKind::Embeds;
                uses.push(Use { embeds, ..Use::new(node, kind, target, confidence, position) });
            }
        }
    }

    /// The nearest member of a method's name in each of its owner's bases.
    fn overridden(&mut self, method: DefRef<'a>, owner: DefRef<'a>) -> Vec<NodeKey> {
        let never = DefFlags::CONSTRUCTOR | DefFlags::SETTER;
        if !method.get().kind.is_callable() || method.is(never) || self.has_blocks() {
            return Vec::new();
        }
        let declared = owner.get().declared.filter(|_| owner.get().kind == DefKind::Object);
        let inherits = |base: &&Base| matches!(base.kind, BaseKind::Extends | BaseKind::Implements);
        let mut found = Vec::new();
        for term in owner.get().bases.iter().filter(inherits).map(|base| base.term).chain(declared)
        {
            let mut base = self.type_of(owner.unit, term);
            if self.by_type() {
                found.extend(
                    self.overridden_by_type(base, method).iter().filter_map(|it| it.def.node()),
                );
                continue;
            }
            if method.is(DefFlags::STATIC) {
                base = self.class_of(base);
            }
            for one in self.types.alternatives(base) {
                let Some(member) = self.base_member(one, method) else { continue };
                found.extend(member.node().filter(|&node| Some(node) != method.node()));
            }
        }
        found
    }

    /// The member of a base that a method overrides. An instance's field without a type is only
    /// data, and a private member is out of reach from another scope.
    fn base_member(&mut self, base: TyId, method: DefRef<'a>) -> Option<DefRef<'a>> {
        if matches!(self.types.get(base), Ty::Unknown | Ty::External(_)) {
            return None;
        }
        let member = self.special(base, method.name())?.def;
        let shared = member.unit == method.unit
            || (member.unit.scope.is_some() && member.unit.scope == method.unit.scope);
        let apart = (member.is(DefFlags::PRIVATE) || method.is(DefFlags::PRIVATE)) && !shared;
        // After `make_row = dict` in a class, `self.make_row()` may run a subclass's method.
        let is_inherited = self.dialect.policy.shared_statics && member.is(DefFlags::STATIC);
        let is_code =
            member.get().kind.is_callable() || member.get().declared.is_some() || is_inherited;
        (is_code && !apart).then_some(member)
    }
}

fn resolved(source: NodeKey, kind: EdgeKind, target: NodeKey, position: Position) -> Use {
    Use::new(source, kind, target, Confidence::Resolved, position)
}
