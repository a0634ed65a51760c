//! Vue's props, and the compiler macros of `<script setup>`.

use ctxgraph_core::facts::{DefId, DefKind, SiteKind, Space, TermId};

use super::super::{Extractor, idioms};
use super::slots::DECLARED_SLOTS;
use super::{Component, Entry, elements, entries};
use crate::javascript::markup::camel_case;
use crate::javascript::tree::{Field, Kind, Node};

/// A hidden member of a component: a record of its events, each with the tuple of its arguments.
pub(super) const EMITS: &str = "__emits";

impl<'t> Extractor<'t> {
    /// Reads a call of a macro. Nothing has been read if it gives no value.
    pub(super) fn vue_macro(&mut self, call: Node<'t>, component: Component) -> Option<TermId> {
        let callee = call.first().filter(|callee| callee.is(Kind::Identifier))?;
        let is_imported = |(module, _)| matches!(module, "vue" | "@vueuse/core");
        let is_vues = self.scopes.find(callee, Space::Value).is_none()
            || self.imported_as(self.value_of(callee)).is_some_and(is_imported);
        is_vues.then_some(())?;
        let (first, stated) =
            (idioms::arguments(call).next(), call.list(Field::TypeArguments).next());
        match callee.text() {
            "defineProps" => {
                first.into_iter().for_each(|props| self.runtime_props(props, component.props));
                stated.into_iter().for_each(|declared| self.typed_props(declared, component));
                Some(self.instance_of_def(component.props))
            }
            "withDefaults" => {
                let props = self.expression(first?);
                first?
                    .next()
                    .into_iter()
                    .for_each(|defaults| _ = self.expecting(defaults, Some(props)));
                Some(props)
            }
            "defineEmits" => {
                let events = self.annotated(stated?);
                self.hidden_field(component.instance, EMITS, events);
                Some(TermId::EXTERNAL)
            }
            "defineSlots" => {
                let slots = self.annotated(stated?);
                self.hidden_field(component.instance, DECLARED_SLOTS, slots);
                Some(slots)
            }
            "defineExpose" => {
                let exposed = self.expression(first?);
                self.add_members_of(component.instance, exposed);
                Some(TermId::NOTHING)
            }
            "defineModel" => {
                self.model_prop(call, first, component);
                None
            }
            // No stub can say that a string names a member of the argument before it.
            "toRef" | "useVModel" => {
                let key = first?.next().filter(|key| key.literal().is_some())?;
                let object = self.expression(first?);
                let member = self.facts.member(object, key.word());
                self.site(SiteKind::Value, member, key);
                idioms::arguments(call).skip(2).for_each(|other| self.effects(other));
                Some(self.helper("ref", member))
            }
            "useTemplateRef" if stated.is_none() => {
                let refs = self.instance_of_def(component.refs);
                let instance = self.facts.member(refs, first?.literal()?);
                Some(self.helper("ref", instance))
            }
            _ => None,
        }
    }

    /// `const title = defineModel("title")` makes the variable a prop.
    fn model_prop(&mut self, call: Node<'t>, first: Option<Node<'t>>, of: Component) -> Option<()> {
        let variable = self.scopes.declared_by(call.parent().field(Field::Name)?)?;
        let value = self.general(variable);
        let name = first.and_then(Node::literal).map_or("modelValue".to_owned(), camel_case);
        self.alias_member(of.props, &name, value);
        Some(())
    }

    /// `defineProps<{ label: string } & Sized>()`. Members that are written in place get nodes.
    fn typed_props(&mut self, declared: Node<'t>, component: Component) {
        let mut pending = vec![declared];
        while let Some(part) = pending.pop() {
            match part.kind() {
                Kind::Intersection => pending.extend(part.children()),
                Kind::ObjectType => self.inside(component.props, |this| {
                    this.body_members(component.props, part, true);
                }),
                _ => {
                    let base = self.annotation(part);
                    self.add_members(component.props, base);
                }
            }
        }
    }

    /// `["label"]`, `{ label: String }` or `{ label: { type: String } }`.
    pub(super) fn runtime_props(&mut self, props: Node<'t>, holder: DefId) {
        if !matches!(props.bare().kind(), Kind::Array | Kind::Object) {
            return self.effects(props);
        }
        for member in props.bare().children() {
            let entry = Entry::of(member).filter(|entry| !entry.whole.is(Kind::Method));
            let Some(name) = entry.map(|entry| entry.name).or(member.literal()) else {
                self.statement(member);
                continue;
            };
            let key = entry.map_or(member, |entry| entry.key);
            let label = self.label(&camel_case(name), key, member).member_of(holder, false);
            let field = self.define_data(label, DefKind::Field, entry.map(|entry| entry.value));
            let value = entry.map(|entry| self.inside(field, |this| this.prop_value(entry.value)));
            self.facts.def_mut(field).value = Some(value.unwrap_or(TermId::UNKNOWN));
        }
    }

    /// Reads the description of a prop, and gives a value of its type.
    fn prop_value(&mut self, description: Node<'t>) -> TermId {
        self.expression(description);
        let stated = entries(description).find(|entry| entry.name == "type");
        let stated = stated.map_or(description, |entry| entry.value);
        let choices: Vec<_> =
            if stated.is(Kind::Array) { elements(stated).collect() } else { vec![stated] };
        let values = choices.into_iter().map(|class| match class.text() {
            // These say nothing about what a value's members are.
            "Object" | "Function" => TermId::UNKNOWN,
            _ => self.constructed(self.value_of(class)),
        });
        let values: Vec<_> = values.collect();
        self.either(values)
    }
}
