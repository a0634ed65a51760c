//! Tells which object literals are the options of a Vue component, and whose they are.

use ctxgraph_core::facts::{DefKind, Term, TermId};

use super::super::{Extractor, idioms};
use super::entries;
use super::vue_app::is_app;
use super::vue_options::Options;
use crate::javascript::markup::Framework;
use crate::javascript::protocol;
use crate::javascript::tree::{Kind, Node};

impl<'t> Extractor<'t> {
    /// Reads the `export default` of a `.vue` file, and tells whether the file is one.
    pub(in super::super) fn vue_default_export(&mut self, export: Node<'t>) -> Option<()> {
        let is_vue = self.source.framework() == Some(Framework::Vue);
        let component = self.components.own.filter(|_| is_vue && self.namespace.is_none())?;
        let value = export.children().find(|part| !part.is(Kind::Decorator))?;
        let exported = match value.kind() {
            Kind::ClassDeclaration => self.class(value),
            _ => self.expression(value),
        };
        if options_in(value).is_none() {
            self.mix_in(component, exported);
        }
        Some(())
    }

    /// Reads an object literal that is a component's options, or what its `data` returns.
    pub(in super::super) fn vue_literal(
        &mut self,
        node: Node<'t>,
        has_context: bool,
    ) -> Option<TermId> {
        if let Some(instance) = self.components.data.remove(&node.id()) {
            self.data_fields(node, instance);
            return Some(TermId::UNKNOWN);
        }
        let own = self.components.own.filter(|_| self.source.framework() == Some(Framework::Vue));
        if let Some(component) = own.filter(|_| is_own(node)) {
            let literal = self.inside(component.instance, |this| this.unnamed(DefKind::Object));
            self.options(node, Options { literal, component });
            return Some(self.term(Term::Def(component.instance)));
        }
        self.holds_options(node, has_context).then_some(())?;
        let label = self.take_label(node);
        let literal = self.define_data(label, DefKind::Object, Some(node));
        let instance = self.inside(literal, |this| this.unnamed(DefKind::Object));
        let component = self.component_parts(literal, instance);
        let label = self.label(protocol::CALL, node, node).member_of(literal, false).hidden(true);
        let render = self.define(label, DefKind::Method, None);
        self.accept_props(render, component);
        self.options(node, Options { literal, component });
        let term = self.term(Term::Def(literal));
        self.add_members(instance, term);
        self.finish_vue_instance(component);
        Some(term)
    }

    /// A literal holds options if it is given to Vue. A mixin imports nothing, so its shape has to tell.
    fn holds_options(&self, node: Node<'t>, has_context: bool) -> bool {
        let has_shape = || {
            entries(node).any(|entry| match entry.name {
                "methods" | "computed" => {
                    entry.value.is(Kind::Object) && idioms::has_functions(entry.value)
                }
                "mixins" => entry.value.is(Kind::Array),
                "data" => node.parent().is(Kind::Export) && entry.function().is_some(),
                _ => false,
            })
        };
        match node.parent().kind() {
            Kind::Export | Kind::Assignment => has_shape(),
            // Where a type is stated, that says what the literal is.
            Kind::Declarator | Kind::Return | Kind::Parenthesized => !has_context && has_shape(),
            Kind::Arguments => node.parent().parent().first().is_some_and(|callee| {
                let makes = |name| {
                    matches!(name, "defineComponent" | "defineCustomElement" | "extend" | "default")
                        || matches!(name, "createApp" | "createSSRApp" | "component" | "mixin")
                };
                let imported = self.imported_as(self.value_of(callee));
                imported.is_some_and(|(module, name)| module == "vue" && makes(name))
                    || (callee.access().is_some_and(|(of, name)| makes(name.word()) && is_app(of))
                        && has_shape())
            }),
            _ => false,
        }
    }
}

/// Whether a literal in a `.vue` file has the options of the file's own component.
fn is_own(literal: Node<'_>) -> bool {
    let outward = std::iter::successors(Some(literal.parent()), |node| Some(node.parent()));
    let mut around = outward.take(8).skip_while(|node| {
        node.inner().is_some() || matches!(node.kind(), Kind::Arguments | Kind::Call)
    });
    around.next().is_some_and(|outer| match outer.kind() {
        Kind::Export => outer.last().is_some_and(|value| options_in(value) == Some(literal)),
        Kind::ExpressionStatement => outer.text().starts_with("defineOptions("),
        _ => false,
    })
}

/// The literal in `{…}` or `defineComponent({…})`.
fn options_in(value: Node<'_>) -> Option<Node<'_>> {
    let value = value.bare();
    let literal =
        if value.is(Kind::Call) { idioms::arguments(value).next()?.bare() } else { value };
    literal.is(Kind::Object).then_some(literal)
}
