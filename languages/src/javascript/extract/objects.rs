//! Object literals.

use ctxgraph_core::facts::{BaseKind, DefFlags, DefId, DefKind, Term, TermId};

use super::definitions::{Label, accessor_flags, key_text};
use super::expressions::takes_context;
use super::literals::Entry;
use super::members::Holder;
use super::{Extractor, idioms};
use crate::javascript::tree::{Field, Kind, Node};

/// Where the members of a literal go.
#[derive(Clone, Copy)]
struct Literal {
    holder: Holder,
    /// A value of the type that is expected of the literal.
    expected: Option<TermId>,
    /// That type was declared, so it says more about a data member than the member's value does.
    typed: bool,
    shows_data: bool,
}

impl<'t> Extractor<'t> {
    pub(super) fn object(&mut self, node: Node<'t>, expected: Option<TermId>) -> TermId {
        if let Some(holder) = self.members.donated.remove(&node.id()) {
            self.literal_members(
                node,
                Literal { holder, expected: None, typed: false, shows_data: true },
            );
            return TermId::UNKNOWN;
        }
        if let Some(value) = self.vue_literal(node, expected.is_some()) {
            return value;
        }
        let label = self.take_label(node);
        let def = self.define_object(label, node, expected);
        // A key of an object inside another is too small a thing for a node.
        let shows_data = self.facts.def(def).has_node() && !label.flags.contains(DefFlags::MEMBER);
        let typed = label.typed && expected.is_some();
        let expected = expected.map(|expected| self.chosen_by_tags(expected, node));
        let holder = Holder::Local { def, is_static: false };
        self.inside(def, |this| {
            this.literal_members(node, Literal { holder, expected, typed, shows_data })
        });
        self.term(Term::Def(def))
    }

    /// Makes one member of a literal a member of `holder`.
    pub(super) fn give_member(&mut self, entry: Entry<'t>, holder: DefId, shows_data: bool) {
        let holder = Holder::Local { def: holder, is_static: false };
        let literal = Literal { holder, expected: None, typed: false, shows_data };
        self.literal_member(entry.whole, entry.key, entry.value, literal);
    }

    /// `Object.create(prototype)`.
    pub(super) fn created_object(&mut self, call: Node<'t>) -> TermId {
        let labelled = self.has_label(call);
        let values: Vec<_> =
            idioms::arguments(call).map(|argument| self.expression(argument)).collect();
        let prototype = values.first().copied().filter(|&prototype| prototype != TermId::NOTHING);
        if !labelled {
            return prototype.unwrap_or(TermId::UNKNOWN);
        }
        let label = self.take_label(call);
        let def = self.define_object(label, call, None);
        if let Some(prototype) = prototype {
            let base = self.type_of(prototype);
            self.add_base(def, BaseKind::Includes, base, call);
        }
        self.term(Term::Def(def))
    }

    fn define_object(
        &mut self,
        label: Label<'t>,
        node: Node<'t>,
        expected: Option<TermId>,
    ) -> DefId {
        let def = self.define_data(label, DefKind::Object, Some(node));
        let declared = expected.filter(|_| label.typed).map(|expected| self.type_of(expected));
        self.facts.def_mut(def).declared = declared;
        def
    }

    fn literal_members(&mut self, node: Node<'t>, literal: Literal) {
        let mut spreads = Vec::new();
        for member in node.children() {
            match (member.kind(), member.first()) {
                (Kind::Spread, Some(spread)) => {
                    let expected = literal.expected.filter(|_| takes_context(spread));
                    spreads.push((spread, self.expecting(spread, expected)));
                }
                (Kind::Shorthand, _) => self.literal_member(member, member, member, literal),
                (Kind::Method, _) => {
                    let key = member.field(Field::Name);
                    key.into_iter()
                        .for_each(|key| self.literal_member(member, key, member, literal));
                }
                (Kind::Pair, Some(key)) => {
                    let value = member.field(Field::Value);
                    value
                        .into_iter()
                        .for_each(|value| self.literal_member(member, key, value, literal));
                }
                _ => self.statement(member),
            }
        }
        let Holder::Local { def, .. } = literal.holder else { return };
        for (node, value) in spreads.into_iter().rev() {
            let base = self.type_of(value);
            self.add_base(def, BaseKind::Includes, base, node);
        }
    }

    fn literal_member(
        &mut self,
        member: Node<'t>,
        key: Node<'t>,
        value: Node<'t>,
        literal: Literal,
    ) {
        self.computed_key(Some(key));
        let name = key_text(key);
        literal.expected.into_iter().for_each(|whole| self.key_site(whole, name, key));
        let is_alias = member.is(Kind::Shorthand) || value.last_name().is_some();
        let is_shown = literal.shows_data && !is_alias;
        // Its node is not part of the names of the definitions inside its value.
        let only_holds = !is_shown && value.bare().is(Kind::Call) && self.binds_function(value);
        let mut label = self.label(name, key, member).showing_data(is_shown || only_holds);
        label = literal.holder.claim(label);
        label.flags |= accessor_flags(member);
        let wants_context = literal.typed || member.is(Kind::Method) || takes_context(value);
        let context =
            literal.expected.filter(|_| wants_context).map(|whole| self.member(whole, name));
        let annotation =
            member.doc().and_then(|doc| doc.field(Field::Type)).filter(|_| member.is(Kind::Pair));
        let declared = annotation
            .map(|annotation| self.annotated(annotation))
            .filter(|&d| d != TermId::UNKNOWN);
        let expected = declared.or(context);
        label.typed =
            declared.is_some() || (literal.typed && !value.bare().is_function() && value != member);

        if member.is(Kind::Method) {
            self.leave_label(member, label);
            let method = self.function_expression(member, expected);
            self.values[member.id().index()] = method;
            return self.def_at(member).into_iter().for_each(|def| self.register(def));
        }
        let defined = self.offer_label(value, label);
        let field = defined.is_none().then(|| self.define_data(label, DefKind::Field, Some(value)));
        let within =
            field.filter(|&field| !only_holds && self.facts.def(field).has_node()).or(self.within);
        let outer = std::mem::replace(&mut self.within, within);
        let given = self.expecting(value, expected);
        self.within = outer;
        if let Some(field) = field {
            let stated = expected.filter(|_| declared.is_some() || (literal.typed && !is_alias));
            self.facts.def_mut(field).value =
                Some(stated.map_or(given, |stated| self.first(stated, given)));
        }
        field.or_else(|| self.def_at(defined?)).into_iter().for_each(|def| self.register(def));
    }
}
