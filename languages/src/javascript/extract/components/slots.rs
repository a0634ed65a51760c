//! The values that a component hands to what fills its slots: `<slot name="row" :job="job">` gives
//! the `job` of `#row="{ job }"` in Vue, and of `let:job` in Svelte.

use ctxgraph_core::facts::{Term, TermId};

use super::super::Extractor;
use crate::javascript::tree::Node;

/// A hidden member of a component: a record with a function for each slot, from `defineSlots`.
pub(super) const DECLARED_SLOTS: &str = "__slots";

/// The hidden member of a component that has the values of one slot.
fn slot_member(slot: Node<'_>) -> String {
    format!("slot {}", slot.word())
}

impl<'t> Extractor<'t> {
    pub(super) fn offer_to_slot(
        &mut self,
        slot: Node<'t>,
        name: Node<'t>,
        value: TermId,
    ) -> Option<()> {
        let (component, member) = (self.components.own?.instance, slot_member(slot));
        let table = self.components.slots.get(&member).copied().unwrap_or_else(|| {
            let table = self.member_table(component);
            let values = self.instance_of_def(table);
            self.hidden_field(component, &member, values);
            table
        });
        self.components.slots.insert(member, table);
        // It is a variable of the template that fills the slot, and no other name for the value.
        let copy = self.term(Term::TypeOf(value));
        self.alias_member(table, name.word(), copy);
        Some(())
    }

    pub(super) fn slot_values(&mut self, component: TermId, slot: Node<'t>) -> TermId {
        let slots = self.member(component, DECLARED_SLOTS);
        let function = self.member(slots, slot.word());
        let (declared, offered) =
            (self.props_of(function), self.member(component, &slot_member(slot)));
        self.first(declared, offered)
    }
}
