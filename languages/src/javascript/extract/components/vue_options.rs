//! Vue's Options API: `this` has the members of `data`, `props`, `computed`, `methods` and mixins.
//!
//! In a `.vue` file they are members of the component, as `Cart.checkout`. Elsewhere they keep the
//! names that any object literal gives, as `cartMixin.methods.checkout`.

use ctxgraph_core::facts::{DefFlags, DefId, DefKind, SiteKind, Term, TermId};

use super::super::functions::Receiver;
use super::super::{Extractor, idioms};
use super::vue_app::Asset;
use super::{Component, Entry, INSTANCE, elements, entries, setting};
use crate::javascript::tree::{Field, Kind, Node};

/// The options that are being read.
#[derive(Clone, Copy)]
pub(super) struct Options {
    /// The literal's own definition.
    pub(super) literal: DefId,
    pub(super) component: Component,
}

impl<'t> Extractor<'t> {
    pub(super) fn options(&mut self, node: Node<'t>, options: Options) {
        let Options { literal, component } = options;
        let receiver = self.receiver_of(component.instance, false);
        for entry in entries(node) {
            self.prepare_option(entry, receiver, component.instance);
        }
        let (mut mixins, mut others) = (Vec::new(), Vec::new());
        self.inside(literal, |this| {
            for member in node.children() {
                match (Entry::of(member), member.first()) {
                    (Some(entry), _) => this.option(entry, options, &mut others),
                    (None, Some(spread)) => mixins.push(this.expression(spread)),
                    (None, None) => {}
                }
            }
        });
        // The last mixin wins. What may be unknown goes last, since it could hide any member.
        let listed = setting(node, "mixins").into_iter().flat_map(elements);
        mixins.extend(setting(node, "extends").into_iter().chain(listed).map(|n| self.value_of(n)));
        mixins.iter().rev().for_each(|&mixin| self.mix_in(component, mixin));
        others.into_iter().for_each(|value| self.add_members_of(component.instance, value));
        self.write_only_own_fields(component.instance, !mixins.is_empty());
    }

    /// Before any option is read, notes whose functions get `this`, and which names it will have.
    fn prepare_option(&mut self, entry: Entry<'t>, receiver: Receiver, instance: DefId) {
        if matches!(entry.name, "methods" | "computed" | "props") {
            for member in entries(entry.value) {
                let name = self.facts.name(member.name);
                self.members.declared.insert((instance, name, false));
            }
        }
        if entry.name == "data" {
            let literals = entry.function().map_or(vec![entry.value.bare()], returned_literals);
            self.components.data.extend(literals.into_iter().map(|node| (node.id(), instance)));
        }
        match entry.name {
            "methods" | "computed" | "watch" => self.lend_instance(entry.value, receiver, 3),
            _ => self.lend_instance(entry.value, receiver, 0),
        }
    }

    /// Gives `this` to a function, or to those in `{ save: debounce(function () {}) }`.
    fn lend_instance(&mut self, node: Node<'t>, receiver: Receiver, depth: u32) {
        let node = node.bare();
        if matches!(node.kind(), Kind::Function | Kind::Method) {
            self.members.receivers.insert(node.id(), receiver);
        } else if let Some(depth) = depth.checked_sub(1) {
            let values = entries(node).map(|entry| entry.value).chain(idioms::arguments(node));
            values.for_each(|value| self.lend_instance(value, receiver, depth));
        }
    }

    /// `others` gains the values whose members the instance has too.
    fn option(&mut self, entry: Entry<'t>, options: Options, others: &mut Vec<TermId>) {
        let Options { literal, component: Component { instance, props, .. } } = options;
        let is_literal = entry.value.bare().is(Kind::Object);
        if !entry.whole.is(Kind::Shorthand) {
            self.facts.local(entry.key.position());
        }
        match entry.name {
            "methods" | "computed" | "filters" if is_literal => {
                let holder = self.option_holder(entry, options, instance);
                self.inside(holder, |this| this.functions(entry, holder, others));
            }
            "props" | "inject" if is_literal || entry.value.bare().is(Kind::Array) => {
                let whole = if entry.name == "props" { props } else { instance };
                let holder = self.option_holder(entry, options, whole);
                self.runtime_props(entry.value, holder);
            }
            "setup" if entry.function().is_some() => {
                let signature = self.unnamed(DefKind::Function);
                self.accept_props(signature, options.component);
                let expected = Some(self.term(Term::Def(signature)));
                let setup =
                    self.option_function(entry, entry, literal, DefFlags::empty(), expected);
                others.push(self.facts.call(setup, &[]));
            }
            _ => {
                let shows_data = self.facts.def(literal).has_node();
                self.give_member(entry, literal, shows_data);
                self.after_option(entry, instance, others);
            }
        }
    }

    /// What an option means once it has been read like any member of a literal.
    fn after_option(&mut self, entry: Entry<'t>, instance: DefId, others: &mut Vec<TermId>) {
        let value = self.value_of(entry.value);
        match (entry.name, entry.function()) {
            ("components" | "directives", _) => {
                let asset =
                    if entry.name == "components" { Asset::Component } else { Asset::Directive };
                for registered in entries(entry.value) {
                    let value = match asset {
                        Asset::Component => self.loaded_component(registered.value),
                        Asset::Directive => self.value_of(registered.value),
                    };
                    self.alias_member(instance, &asset.key(registered.name), value);
                }
            }
            ("watch", _) => entries(entry.value).for_each(|one| self.watcher(one, instance)),
            ("data" | "asyncData", Some(function))
                if entry.name == "asyncData" || returned_literals(function).is_empty() =>
            {
                let result = self.facts.call(value, &[]);
                others.push(self.awaited(result));
            }
            ("methods" | "computed", _) => others.push(value),
            _ => {}
        }
    }

    /// `"cart.total": "refresh"` names two members in strings.
    fn watcher(&mut self, entry: Entry<'t>, instance: DefId) {
        let this = self.receiver_of(instance, false).value;
        let handler = setting(entry.value, "handler").unwrap_or(entry.value);
        let named = handler.literal().map(|name| (name, handler));
        for (path, at) in [(entry.name, entry.key)].into_iter().chain(named) {
            let (mut value, mut start) = (this, at.start() + usize::from(at.literal().is_some()));
            for name in path.split('.') {
                value = self.facts.member(value, name);
                self.facts.site(SiteKind::Value, value, self.within, self.tree.position(start));
                start += name.len() + 1;
            }
        }
    }

    /// What gets the members of an option: `whole` itself in a `.vue` file, else a part of it.
    fn option_holder(&mut self, entry: Entry<'t>, options: Options, whole: DefId) -> DefId {
        if self.facts.def(options.component.instance).has_node() {
            return whole;
        }
        let label =
            self.label(entry.name, entry.key, entry.whole).member_of(options.literal, false);
        let label = label.showing_data(self.facts.def(options.literal).has_node());
        let part = self.define_data(label, DefKind::Object, Some(entry.value));
        let term = self.term(Term::Def(part));
        self.add_members(whole, term);
        part
    }

    /// The members of `methods` or `computed`.
    fn functions(&mut self, option: Entry<'t>, holder: DefId, others: &mut Vec<TermId>) {
        for member in option.value.bare().children() {
            let Some(entry) = Entry::of(member) else {
                others
                    .extend(member.first().and_then(|spread| self.spread_members(spread, holder)));
                continue;
            };
            let accessors: Vec<_> =
                entries(entry.value).filter(|one| one.function().is_some()).collect();
            if option.name == "computed" && entry.function().is_some() {
                self.option_function(entry, entry, holder, DefFlags::GETTER, None);
            } else if option.name == "computed" && !accessors.is_empty() {
                for accessor in accessors {
                    let flags =
                        if accessor.name == "set" { DefFlags::SETTER } else { DefFlags::GETTER };
                    self.option_function(entry, accessor, holder, flags, None);
                }
            } else {
                self.give_member(entry, holder, true);
            }
        }
    }

    /// Gives the value of a spread, unless it is Pinia's `mapState(useCart, ["total"])` or its like.
    fn spread_members(&mut self, spread: Node<'t>, holder: DefId) -> Option<TermId> {
        let value = self.expression(spread);
        let callee = spread.first().filter(|_| spread.is(Kind::Call));
        let imported = callee.and_then(|callee| self.imported_as(self.value_of(callee)));
        let maps = imported.is_some_and(|(module, name)| module == "pinia" && name != "mapStores");
        let arguments: Vec<_> = idioms::arguments(spread).collect();
        let (true, &[store, names]) = (maps, &arguments[..]) else { return Some(value) };
        let store = self.facts.call(self.value_of(store), &[]);
        let renamed = entries(names).map(|entry| (entry.name, entry.value));
        for (name, original) in elements(names).map(|name| (name.word(), name)).chain(renamed) {
            let Some(text) = original.literal() else { continue };
            let member = self.facts.member(store, text);
            self.facts.site(
                SiteKind::Value,
                member,
                self.within,
                self.tree.position(original.start() + 1),
            );
            self.alias_member(holder, name, member);
        }
        None
    }

    /// Defines the function of `code` as the member that `named` names.
    fn option_function(
        &mut self,
        named: Entry<'t>,
        code: Entry<'t>,
        holder: DefId,
        flags: DefFlags,
        expected: Option<TermId>,
    ) -> TermId {
        let Some(function) = code.function() else { return TermId::UNKNOWN };
        let mut label = self.label(named.name, named.key, named.whole).member_of(holder, false);
        label.flags |= flags;
        self.leave_label(function, label);
        self.function_expression(function, expected)
    }

    pub(super) fn data_fields(&mut self, literal: Node<'t>, instance: DefId) {
        for member in literal.children() {
            let Some(entry) = Entry::of(member) else {
                member.children().for_each(|spread| self.effects(spread));
                continue;
            };
            if entry.function().is_some() {
                self.give_member(entry, instance, true);
                continue;
            }
            let label = self.label(entry.name, entry.key, member).member_of(instance, false);
            let field = self.define_data(label, DefKind::Field, Some(entry.value));
            self.register(field);
            let value = self.inside(field, |this| this.expression(entry.value));
            self.initialize_field(field, entry.value, value);
        }
    }

    /// Gives a component the members and props of a mixin, or of a class.
    pub(super) fn mix_in(&mut self, component: Component, mixin: TermId) {
        let (instance, plain) = (self.member(mixin, INSTANCE), self.typed(mixin));
        let members = self.first(instance, plain);
        self.add_members_of(component.instance, members);
        let props = self.props_of(mixin);
        self.add_members_of(component.accepted, props);
    }
}

fn returned_literals(function: Node<'_>) -> Vec<Node<'_>> {
    let body = function.field(Field::Body).into_iter();
    let returns = function.list(Field::Body).filter(|statement| statement.is(Kind::Return));
    let values = body.chain(returns.filter_map(Node::first)).map(Node::bare);
    values.filter(|value| value.is(Kind::Object)).collect()
}
