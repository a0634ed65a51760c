//! Interfaces, aliases, record types, enums and namespaces, and how their declarations merge.

use ctxgraph_core::facts::{Base, BaseKind, DefFlags, DefId, DefKind, Term, TermId};

use super::definitions::key_text;
use super::{Extractor, idioms};
use crate::javascript::protocol;
use crate::javascript::tree::{Field, Kind, Mark, Node};

impl<'t> Extractor<'t> {
    pub(super) fn interface(&mut self, node: Node<'t>) -> DefId {
        let label = self.own_label(node);
        let body = node.field(Field::Body);
        let def = self.define(label, DefKind::Interface, body);
        let (term, earlier) = (self.term(Term::Def(def)), self.earlier_def(label.at));
        if earlier.is_none() {
            self.bind_definition(label.at, term);
        }
        self.inside(def, |this| {
            this.type_parameters(def, node.field(Field::TypeParameters));
            for base in node.child(Kind::Extends).into_iter().flat_map(Node::children) {
                this.type_base(def, BaseKind::Extends, base);
            }
            body.into_iter().for_each(|body| this.body_members(def, body, true));
        });
        earlier.into_iter().for_each(|earlier| self.merge(earlier, def));
        self.vue_augmentation(node, def);
        def
    }

    /// Gives `whole` the members of another declaration of the same name.
    pub(super) fn merge(&mut self, whole: DefId, part: DefId) {
        let of = self.term(Term::Def(part));
        self.include(whole, of);
        // Its members are the type's own, so they go before inherited ones.
        self.facts.def_mut(whole).bases.rotate_right(1);
    }

    /// Gives `whole` the members of a type that has the same type parameters.
    pub(super) fn include(&mut self, whole: DefId, of: TermId) {
        let args = self.facts.def(whole).type_params.clone();
        let term =
            if args.is_empty() { of } else { self.term(Term::Apply { of, args: args.into() }) };
        self.add_base(whole, BaseKind::Includes, term, self.tree.root());
    }

    pub(super) fn add_base(&mut self, def: DefId, kind: BaseKind, term: TermId, at: Node<'t>) {
        let named = at.first().filter(|_| at.is(Kind::Generic)).unwrap_or(at);
        let name = named.last_name().unwrap_or(at).name_position();
        self.facts.def_mut(def).bases.push(Base::at(kind, term, name));
    }

    /// A base that is written as a type.
    pub(super) fn type_base(&mut self, def: DefId, kind: BaseKind, node: Node<'t>) {
        self.declaring =
            Some(if node.is(Kind::Generic) { node.first().unwrap_or(node) } else { node });
        let term = self.annotation(node);
        self.add_base(def, kind, term, node);
    }

    /// The aliases that JSDoc declares.
    pub(super) fn doc_aliases(&mut self) {
        for node in self.tree.declared_in_docs().filter(|node| node.is(Kind::Alias)) {
            self.alias(node);
            self.export_names(node);
        }
    }

    pub(super) fn alias(&mut self, node: Node<'t>) {
        let value = node.field(Field::Value);
        let generics = node.field(Field::TypeParameters);
        // `@typedef {import("m").T} T` is how JSDoc imports a type.
        let named =
            |value: Node<'t>| value.first().filter(|_| value.is(Kind::Generic)).unwrap_or(value);
        let imports = !self.typescript && value.map(named).is_some_and(idioms::is_import);
        let label = self.own_label(node).hidden(imports);
        if let Some(value) = value.filter(|_| imports && generics.is_none()) {
            let term = self.annotation(value);
            return self.bind_definition(label.at, term);
        }
        let in_doc =
            !self.typescript && node.parent().is(Kind::Program) && node.start() == label.at.start();
        let body = if in_doc { None } else { value.filter(|value| value.is(Kind::ObjectType)) };
        let def = self.define(label, DefKind::Alias, body);
        if in_doc && !imports {
            self.facts.def_mut(def).signature = format!("@typedef {}", label.at.text());
        }
        let term = self.term(Term::Def(def));
        self.bind_definition(label.at, term);
        self.inside(def, |this| {
            this.type_parameters(def, generics);
            let declared = value.map_or(TermId::UNKNOWN, |value| this.annotation(value));
            this.facts.def_mut(def).declared = Some(declared);
        });
    }

    /// `{ a: A; m(): B }`. Its members have nodes only where an alias names it.
    pub(super) fn record(&mut self, node: Node<'t>) -> TermId {
        if let Some(source) =
            node.first().filter(|only| only.next().is_none()).and_then(mapped_source)
        {
            return self.annotation(source);
        }
        let def = self.unnamed(DefKind::Interface);
        let outer = std::iter::successors(Some(node.parent()), |outer| Some(outer.parent()));
        let holder = outer.take(16).find(|outer| !outer.is(Kind::Intersection));
        let is_named = holder.is_some_and(|holder| holder.is(Kind::Alias));
        self.inside(def, |this| this.body_members(def, node, is_named));
        self.term(Term::Def(def))
    }

    pub(super) fn index_signature(&mut self, holder: DefId, node: Node<'t>) {
        let keys = node.child(Kind::Mapped).and_then(|mapped| mapped.field(Field::Type));
        keys.into_iter().for_each(|keys| _ = self.annotation(keys));
        let label =
            self.label(protocol::INDEX, node, node).member_of(holder, node.has(Mark::Static));
        let field = self.define(label.hidden(true), DefKind::Field, None);
        self.facts.def_mut(field).declared =
            node.field(Field::Type).map(|value| self.annotation(value));
    }

    pub(super) fn enumeration(&mut self, node: Node<'t>) {
        let label = self.own_label(node);
        let def =
            self.earlier_def(label.at).filter(|&def| self.facts.def(def).kind == DefKind::Type);
        let def = def.unwrap_or_else(|| self.define(label, DefKind::Type, node.field(Field::Body)));
        let term = self.term(Term::Def(def));
        self.bind_definition(label.at, term);
        for member in node.list(Field::Body) {
            let (name, value) =
                (member.field(Field::Name).unwrap_or(member), member.field(Field::Value));
            let member_label = self.label(key_text(name), name, member).member_of(def, true);
            let field = self.define_data(member_label, DefKind::Field, value);
            self.inside(field, |this| value.into_iter().for_each(|value| this.effects(value)));
            // A member is its own literal type, so that it can be a discriminant.
            let unique = || format!("{}.{}", label.at.text(), name.word());
            let text =
                self.facts.name(&value.and_then(Node::literal).map_or_else(unique, str::to_owned));
            self.facts.def_mut(field).value = Some(self.term(Term::Text(text)));
        }
    }

    /// A namespace adds to the namespace, class, function or enum of its name, if there is one.
    pub(super) fn namespace(&mut self, node: Node<'t>) {
        let mut names: Vec<_> =
            std::iter::successors(node.field(Field::Name), |name| name.first()).collect();
        let Some(outermost) = names.pop() else { return };
        let body = node.field(Field::Body);
        let mut def = self.earlier_def(outermost).unwrap_or_else(|| {
            let label = self.label(outermost.word(), outermost, node);
            self.define(label, DefKind::Object, body)
        });
        let term = self.term(Term::Def(def));
        self.bind_definition(outermost, term);
        for name in names.into_iter().rev().filter_map(Node::last) {
            let is_static = self.facts.def(def).kind != DefKind::Object;
            let label = self.label(name.text(), name, node).member_of(def, is_static);
            def = self.registered(def, label.name, is_static).unwrap_or_else(|| {
                let inner = self.define(label, DefKind::Object, body);
                self.register(inner);
                inner
            });
        }
        let Some(body) = body else { return };
        let outer = self.namespace.replace(def);
        self.inside(def, |this| this.block(body));
        if self.ambient {
            self.export_all(body);
        }
        self.namespace = outer;
    }

    /// Makes a definition inside a namespace a member of it.
    pub(super) fn adopt(&mut self, namespace: DefId, member: DefId) {
        let is_static = self.facts.def(namespace).kind != DefKind::Object;
        let flags = &mut self.facts.def_mut(member).flags;
        flags.insert(DefFlags::MEMBER);
        flags.set(DefFlags::STATIC, is_static);
    }

    /// `declare …`.
    pub(super) fn ambient(&mut self, node: Node<'t>) {
        let outer = std::mem::replace(&mut self.ambient, true);
        self.statements(node.children());
        self.ambient = outer;
    }
}

/// The `T` of `{ [K in keyof T]: T[K] }`, which keeps the members of `T`.
fn mapped_source(member: Node<'_>) -> Option<Node<'_>> {
    let key = member.child(Kind::Mapped)?.field(Field::Name)?;
    let value = member.field(Field::Type)?.first().filter(|value| value.is(Kind::Lookup))?;
    value.first().filter(|_| value.last().is_some_and(|index| index.text() == key.text()))
}
