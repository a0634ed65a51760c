//! CommonJS: `module.exports` and `exports`.

use ctxgraph_core::facts::{BindingId, DefId, DefKind, Name, Space, Term, TermId, Wildcard};
use rustc_hash::FxHashMap;

use super::definitions::Label;
use super::functions::Receiver;
use super::{Extractor, idioms};
use crate::javascript::tree::{Field, Kind, Node};

#[derive(Default)]
pub(super) struct CommonJs {
    /// The file requires or exports something, so it is no script.
    pub(super) is_used: bool,
    /// The definition that `module.exports` was last set to.
    pub(super) value_def: Option<DefId>,

    /// Everything that `module.exports` is set to.
    values: Vec<TermId>,
    /// Stands for `exports` within the file.
    object: Option<BindingId>,
    slots: Vec<Slot>,
    by_name: FxHashMap<Name, usize>,
}

/// One name on `exports`.
struct Slot {
    name: Name,
    values: Vec<TermId>,
    /// The variable that holds the values, unless they are definitions.
    variable: Option<DefId>,
    /// Stands for it within the file.
    binding: Option<BindingId>,
}

impl<'t> Extractor<'t> {
    /// Whether an expression is `exports`, `module.exports`, or a variable that was set to either.
    pub(super) fn is_exports(&self, node: Node<'t>) -> bool {
        let is_free = |name| self.scopes.find(name, Space::Value).is_none();
        match node.access() {
            Some((of, name)) => name.word() == "exports" && of.text() == "module" && is_free(of),
            None if node.is(Kind::Identifier) => match self.scopes.find(node, Space::Value) {
                Some(symbol) => self.variables[symbol.index()].is_exports,
                None => node.text() == "exports",
            },
            None => false,
        }
    }

    /// `exports`, or `module.exports = …`.
    pub(super) fn yields_exports(&self, value: Node<'t>) -> bool {
        self.is_exports(value.first().filter(|_| value.is(Kind::Assignment)).unwrap_or(value))
    }

    pub(super) fn exports_object(&mut self) -> TermId {
        self.commonjs.is_used = true;
        let binding = *self.commonjs.object.get_or_insert_with(|| self.facts.binding(Name::NONE));
        self.term(Term::Binding(binding))
    }

    /// `exports.name`, as this file reads it.
    pub(super) fn own_export(&mut self, name: &str) -> TermId {
        let name = self.facts.name(name);
        let index = self.slot(name);
        let binding =
            *self.commonjs.slots[index].binding.get_or_insert_with(|| self.facts.binding(name));
        self.term(Term::Binding(binding))
    }

    /// The definition that was last assigned to `exports.name`.
    pub(super) fn exported_def(&mut self, name: &str) -> Option<DefId> {
        let name = self.facts.name(name);
        let index = self.slot(name);
        match *self.facts.get(*self.commonjs.slots[index].values.last()?) {
            Term::Def(def) => Some(def),
            _ => None,
        }
    }

    fn slot(&mut self, name: Name) -> usize {
        let CommonJs { slots, by_name, .. } = &mut self.commonjs;
        *by_name.entry(name).or_insert_with(|| {
            slots.push(Slot { name, values: Vec::new(), variable: None, binding: None });
            slots.len() - 1
        })
    }

    /// Names a module's default export: by its own name, or else `default`. With `is_list`, an
    /// object is only a list of exports and has no name.
    pub(super) fn label_default(
        &mut self,
        value: Node<'t>,
        at: Node<'t>,
        whole: Node<'t>,
        is_list: bool,
    ) -> Option<Node<'t>> {
        let (node, _) = idioms::definable(value, "")?;
        let label = match node.field(Field::Name) {
            Some(name) => self.label(name.text(), name, whole),
            None if is_list && matches!(node.kind(), Kind::Object | Kind::Call) => {
                self.label("", at, whole)
            }
            None => self.label("default", at, whole),
        };
        self.offer_label(value, label)
    }

    pub(super) fn label_export(&mut self, source: Node<'t>, label: Label<'t>) -> Option<Node<'t>> {
        let defined = self.offer_label(source, label)?;
        let receiver = Receiver { value: self.exports_object(), ..Receiver::default() };
        self.members.receivers.insert(defined.id(), receiver);
        Some(defined)
    }

    pub(super) fn set_module_value(&mut self, value: TermId) {
        self.commonjs.is_used = true;
        if self.commonjs.object.is_some_and(|own| *self.facts.get(value) == Term::Binding(own)) {
            return;
        }
        self.commonjs.values.push(value);
        self.commonjs.value_def =
            if let Term::Def(def) = *self.facts.get(value) { Some(def) } else { None };
    }

    /// `exports.name = source`. What is neither a definition nor another name for one is a variable.
    pub(super) fn export_value(
        &mut self,
        label: Label<'t>,
        source: Option<Node<'t>>,
        value: TermId,
        declared: Option<TermId>,
    ) {
        if value == TermId::NOTHING && declared.is_none() || label.at.word() == "__esModule" {
            return;
        }
        let index = self.slot(label.name);
        let is_def = matches!(self.facts.get(value), Term::Def(_));
        let is_alias =
            |source: Node<'_>| source.bare().last_name().is_some() || idioms::is_import(source);
        if !is_def
            && source.is_some_and(|source| !is_alias(source))
            && self.commonjs.slots[index].variable.is_none()
        {
            let variable =
                self.define_data(Label { parent: None, ..label }, DefKind::Variable, source);
            self.facts.def_mut(variable).declared = declared;
            self.commonjs.slots[index].variable = Some(variable);
        }
        self.commonjs.slots[index].values.push(value);
    }

    /// Exports every member of a value.
    pub(super) fn export_members(&mut self, value: TermId) {
        self.facts.wildcard(Wildcard::new(value, false, true));
    }

    pub(super) fn finish_commonjs(&mut self) {
        let CommonJs { values, object, slots, is_used, .. } = std::mem::take(&mut self.commonjs);
        self.commonjs.is_used = is_used;
        let whole = (!values.is_empty()).then(|| self.either(values));
        let holder = object.map(|_| self.unnamed(DefKind::Object));
        let mut has_default = false;
        for Slot { name, values, variable, binding } in slots {
            let is_own = !values.is_empty();
            let mut term = self.either(values);
            if let Some(variable) = variable {
                self.facts.def_mut(variable).value = Some(term);
                term = self.term(Term::Def(variable));
            }
            if is_own {
                let text = self.facts.text(name).to_owned();
                has_default |= text == "default";
                self.add_export(&text, term, None);
                holder.into_iter().for_each(|holder| _ = self.hidden_field(holder, &text, term));
            } else {
                term = self.term(Term::Member { of: whole.unwrap_or(TermId::UNKNOWN), name });
            }
            binding.into_iter().for_each(|binding| self.facts.bind(binding, term));
        }
        if let Some((binding, holder)) = object.zip(holder) {
            let own = self.term(Term::Def(holder));
            self.facts.bind(binding, whole.unwrap_or(own));
        }
        if let Some(whole) = whole {
            self.facts.set_module_value(whole);
            if !has_default {
                self.add_export("default", whole, None);
            }
        }
    }
}
