//! The items of a module or a block. All of them are declared before any is described, so their
//! order does not matter.

use ctxgraph_core::facts::{DefFlags, DefId, DefKind, Registration, SiteKind, Space};

use super::attributes::Attributes;
use super::file::{Context, Extractor};
use super::scopes::Origin;
use super::tree::{Field, Kind, Node, is_capitalised};
use super::uses::Used;
use crate::syntax::values;

/// An item that has its name, and is yet to be read.
pub(super) struct Declared<'a> {
    node: Node<'a>,
    context: Context<'a>,
    def: Option<DefId>,
    used: Vec<Used<'a>>,
}

impl<'a> Extractor<'a> {
    /// Declares the items among the children of a node, with those in its macro calls.
    pub(super) fn declare_all(&mut self, holder: Node<'a>) -> Vec<Declared<'a>> {
        let mut declared = Vec::new();
        self.each_item(holder, &mut |this, node| {
            let mut item = Declared { node, context: this.context, def: None, used: Vec::new() };
            match node.kind() {
                Kind::Use => item.used = this.declare_use(node),
                Kind::ExternCrate => this.extern_crate(node),
                kind if kind.is_item() => item.def = this.declare(node),
                // A block reads its own statements, in their order.
                _ if !node.is_among_items() => return,
                _ => {}
            }
            declared.push(item);
        });
        declared
    }

    /// Visits each child in its own context, and after a macro call or an `extern` block their children.
    pub(super) fn each_item(
        &mut self,
        holder: Node<'a>,
        visit: &mut dyn FnMut(&mut Self, Node<'a>),
    ) {
        for node in holder.children().filter(|child| child.role() != Field::Name) {
            let context = Attributes::of(node).applied_to(self.context);
            self.with(context, |this| {
                visit(this, node);
                let (context, inner) = match node.kind() {
                    Kind::Macro => (this.macro_context(node), Some(node)),
                    Kind::Foreign => (context, node.field(Field::Body)),
                    _ => return,
                };
                let each = |this: &mut Self| inner.map(|inner| this.each_item(inner, visit));
                this.nested(None, |this| this.with(context, each));
            });
        }
    }

    pub(super) fn describe_all(&mut self, declared: Vec<Declared<'a>>) {
        for Declared { node, context, def, used } in declared {
            self.with(context, |this| {
                this.nested((), |this| match (node.kind(), def) {
                    (Kind::Use, _) => this.describe_use(node, used),
                    (Kind::Impl, _) => this.block(node),
                    (Kind::Macro, _) => this.macro_among_items(node),
                    (_, Some(def)) => this.describe(node, def),
                    (kind, None) if kind.is_item() => {}
                    _ => this.statement(node),
                });
            });
        }
    }

    fn declare(&mut self, node: Node<'a>) -> Option<DefId> {
        let name = node.field(Field::Name)?;
        let (public, attributes) = (node.tokens().public, Attributes::of(node));
        let (kind, space) = match node.kind() {
            Kind::Module if node.field(Field::Body).is_none() => {
                let term = self.module_in_file(name, attributes.path);
                self.bind(name.word(), term, Origin::Module, Some(Space::Type), public);
                return None;
            }
            Kind::MacroRules => return Some(self.declare_macro(node, name, &attributes)),
            Kind::Module => (DefKind::Namespace, Some(Space::Type)),
            Kind::Struct => (DefKind::Class, None),
            Kind::Enum => (DefKind::Type, Some(Space::Type)),
            Kind::Alias => (DefKind::Alias, None),
            Kind::Trait => (DefKind::Interface, Some(Space::Type)),
            Kind::Function => (DefKind::Function, Some(Space::Value)),
            _ => (DefKind::Variable, Some(Space::Value)),
        };
        let def = self.define(kind, node, name);
        let is_main = name.text() == "main" && kind == DefKind::Function && self.scopes.len() == 1;
        let flags = &mut self.facts.def_mut(def).flags;
        flags.set(DefFlags::TEST, attributes.is_test && kind == DefKind::Function);
        flags.set(DefFlags::IMPLICIT, attributes.is_exported || is_main);
        if kind == DefKind::Namespace {
            *flags |= DefFlags::HIDDEN;
        }
        let aliased =
            node.field(Field::Type).and_then(Node::last_name).filter(|_| kind == DefKind::Alias);
        let origin = match aliased {
            Some(target) => Origin::Alias(target.word()),
            None if kind == DefKind::Namespace => Origin::Module,
            None => Origin::Item,
        };
        if let Origin::Alias(target) = origin {
            self.other_name(name.word(), target);
        }
        if !attributes.is_exported && !is_main && !attributes.is_test {
            self.seal(def, node);
        }
        let term = self.def_term(def);
        if name.text() != "_" {
            self.bind(name.word(), term, origin, space, public);
        }
        Some(def)
    }

    /// What is not plainly `pub` can be named only by the code of its own crate.
    pub(super) fn seal(&mut self, def: DefId, item: Node<'a>) {
        let is_open = item.tokens().public && !item.tokens().restricted;
        self.facts.def_mut(def).flags.set(DefFlags::SEALED, !is_open);
    }

    /// An `impl` in any file may know the type `target` by this name.
    pub(super) fn other_name(&mut self, name: &str, target: &str) {
        if name != target && is_capitalised(name) && !self.context.in_template {
            let text = values::text(&mut self.facts, name);
            text.into_iter()
                .for_each(|text| self.facts.register(&Registration::alias_key(target), text));
        }
    }

    /// Reads an item, or a member of a trait or an `impl`.
    pub(super) fn describe(&mut self, node: Node<'a>, def: DefId) {
        if node.is(Kind::Module) {
            let body = node.field(Field::Body);
            return body.into_iter().for_each(|body| self.module(body, Some((node, def))));
        }
        // An item sees no variable of a function around it.
        let outer = self.locals.hide_all();
        self.with(
            Context { within: Some(def), result: None, is_loose: false, ..self.context },
            |this| {
                this.generic(node, def, |this| match node.kind() {
                    Kind::Struct => this.structure(node, def),
                    Kind::Enum => this.enumeration(node, def),
                    Kind::Trait => this.interface(node, def),
                    Kind::Function => this.function(node, def),
                    Kind::MacroRules => this.templates(node),
                    _ => this.alias_or_constant(node, def),
                });
            },
        );
        self.locals.reveal(outer);
    }

    fn alias_or_constant(&mut self, node: Node<'a>, def: DefId) {
        let declared = match node.field(Field::Type) {
            Some(written) => Some(self.type_of(written, SiteKind::Type)),
            None => {
                node.field(Field::Bounds).and_then(|bounds| self.bounds(&[bounds], SiteKind::Type))
            }
        };
        let expected = declared.map(|declared| self.typed(declared));
        let value = node.field(Field::Value).map(|value| self.value_as(value, expected));
        let def = self.facts.def_mut(def);
        (def.declared, def.value) = (declared, value);
    }
}
