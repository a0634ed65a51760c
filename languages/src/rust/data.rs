//! Structs and enums, with their fields and variants.

use ctxgraph_core::facts::{DefFlags, DefId, DefKind, Param, ParamKind, SiteKind, Term, TermId};

use super::MAKER;
use super::attributes::Attributes;
use super::file::{Context, Extractor};
use super::tree::{Field, Kind, Node};

impl<'a> Extractor<'a> {
    pub(super) fn structure(&mut self, node: Node<'a>, def: DefId) {
        let whole = self.own_type(def);
        self.derive(def, node);
        self.with(Context { self_type: Some(whole), ..self.context }, |this| {
            this.fields(node, def, whole);
        });
    }

    pub(super) fn enumeration(&mut self, node: Node<'a>, def: DefId) {
        let whole = self.own_type(def);
        self.derive(def, node);
        for variant in node.list(Field::Body).filter(|child| child.is(Kind::Variant)) {
            let Some(name) = variant.field(Field::Name) else { continue };
            let context = Attributes::of(variant).applied_to(self.context);
            self.with(Context { self_type: Some(whole), ..context }, |this| {
                let case = this.define(DefKind::Object, variant, name);
                let row = this.facts.def_mut(case);
                row.flags |= DefFlags::MEMBER | DefFlags::STATIC;
                row.declared = Some(whole);
                this.inside(case, |this| {
                    this.fields(variant, def, whole);
                    variant.field(Field::Value).map(|value| this.value(value));
                });
            });
        }
    }

    /// A type, with its own type parameters as its arguments.
    fn own_type(&mut self, def: DefId) -> TermId {
        let (of, args) = (self.def_term(def), self.facts.def(def).type_params.clone());
        if args.is_empty() { of } else { self.facts.term(Term::Apply { of, args: args.into() }) }
    }

    /// Gives the struct or variant that is being read its fields, and a function that takes them.
    fn fields(&mut self, node: Node<'a>, owner: DefId, whole: TermId) {
        let Some(body) = node.field(Field::Body) else { return };
        let mut params = Vec::new();
        for (index, field) in body.children().enumerate() {
            let (def, written) = match field.field(Field::Name) {
                _ if body.is(Kind::OrderedFields) => (
                    self.define_hidden(DefKind::Field, &index.to_string(), DefFlags::MEMBER),
                    Some(field),
                ),
                Some(name) => {
                    let context = Attributes::of(field).applied_to(self.context);
                    let def = self.with(context, |this| this.define(DefKind::Field, field, name));
                    (def, field.field(Field::Type))
                }
                None => continue,
            };
            let declared =
                self.inside(def, |this| written.map(|it| this.type_of(it, SiteKind::Type)));
            let row = self.facts.def_mut(def);
            row.flags |= DefFlags::MEMBER;
            row.declared = declared;
            params.push(Param::new(row.name, ParamKind::Plain));
            params.last_mut().into_iter().for_each(|param| param.declared = declared);
        }
        let type_params = self.facts.def(owner).type_params.clone();
        // A struct with named fields needs one only to infer its type arguments.
        if node.is(Kind::Variant) || body.is(Kind::OrderedFields) || !type_params.is_empty() {
            let maker = self.define_hidden(DefKind::Function, MAKER, DefFlags::MEMBER);
            let maker = self.facts.def_mut(maker);
            (maker.params, maker.type_params, maker.declared) = (params, type_params, Some(whole));
        }
    }
}
