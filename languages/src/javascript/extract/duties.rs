//! Marks, once a file has been read, the members that a subtype must define, the methods that the
//! language calls unnamed, and the uses that only export a name.

use ctxgraph_core::facts::{Def, DefFlags, DefId, DefKind, Position};
use rustc_hash::FxHashSet;

use super::Extractor;
use crate::javascript::tree::{Field, Kind, Node};

/// Conversions, `await` and loops call these. A name in brackets, `[Symbol.iterator]`, counts too.
const IMPLICIT: &[&str] = &["toString", "toJSON", "valueOf", "then", "next", "handleEvent"];

impl<'t> Extractor<'t> {
    pub(super) fn mark_duties(&mut self) {
        for def in (0..self.facts.facts().defs.len() as u32).map(DefId::new) {
            let flags = self.duties_of(self.facts.def(def));
            self.facts.def_mut(def).flags |= flags;
        }
        let mut exported = FxHashSet::default();
        for statement in self.tree.root().children() {
            self.exported_names(statement, &mut exported);
        }
        for index in 0..self.facts.facts().sites.len() {
            let site = self.facts.site_mut(index);
            site.exports = exported.contains(&site.position);
        }
    }

    fn duties_of(&self, def: &Def) -> DefFlags {
        let (name, mut flags) = (self.facts.text(def.name), DefFlags::empty());
        let is_implicit =
            def.kind == DefKind::Method && (IMPLICIT.contains(&name) || name.starts_with('['));
        flags.set(DefFlags::IMPLICIT, is_implicit);
        if self.typescript && def.has_node() {
            // The signature is as written: `abstract area(): number`, or `label?: string`.
            let head = def.signature.split(['(', ':', '<', '=']).next().unwrap_or_default();
            let is_member = def.flags.contains(DefFlags::MEMBER);
            let in_interface = is_member
                && def.parent.is_some_and(|it| self.facts.def(it).kind == DefKind::Interface);
            let is_abstract = name != "abstract" && head.split(' ').any(|word| word == "abstract");
            flags.set(
                DefFlags::ABSTRACT,
                (in_interface || is_abstract) && !head.trim_end().ends_with('?'),
            );
        }
        flags
    }

    /// Finds `a` in `export default a`, `export { a }`, `exports.b = a` and `module.exports = { a }`.
    fn exported_names(&self, statement: Node<'t>, found: &mut FxHashSet<Position>) {
        let value = match statement.kind() {
            Kind::Export if statement.field(Field::Source).is_none() => statement.last(),
            Kind::ExpressionStatement => {
                let assignment = statement.first().filter(|it| it.is(Kind::Assignment));
                let is_export = |target: Node<'t>| {
                    self.is_exports(target)
                        || target.access().is_some_and(|(of, _)| self.is_exports(of))
                };
                let assignment = assignment.filter(|it| it.first().is_some_and(is_export));
                let target = assignment.and_then(Node::first).and_then(Node::last_name);
                found.extend(target.map(Node::position));
                assignment.and_then(Node::last)
            }
            _ => None,
        };
        let Some(value) = value.map(Node::bare) else { return };
        let is_list =
            value.is(Kind::Specifiers) || value.is(Kind::Object) && !statement.is(Kind::Export);
        for item in value.children().filter(|_| is_list).chain([value]) {
            let name = match item.kind() {
                Kind::Specifier => item.field(Field::Name).or(Some(item)),
                Kind::Pair => item.last().filter(|value| value.is(Kind::Identifier)),
                Kind::Identifier | Kind::Shorthand => Some(item),
                _ => None,
            };
            found.extend(name.map(Node::position));
        }
    }
}
