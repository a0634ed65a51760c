//! Classes, and the members of classes, interfaces and record types.

use ctxgraph_core::facts::{BaseKind, DefFlags, DefId, DefKind, SiteKind, Term, TermId};
use rustc_hash::FxHashMap;

use super::definitions::{accessor_flags, declared_type, doc_of, key_text};
use super::functions::{Receiver, leader};
use super::{Extractor, idioms};
use crate::javascript::protocol;
use crate::javascript::tree::{Field, Kind, Mark, Node};

impl<'t> Extractor<'t> {
    pub(super) fn class(&mut self, node: Node<'t>) -> TermId {
        let label = self.take_label(node);
        let (body, doc) = (node.field(Field::Body), doc_of(node));
        let def = self.define(label, DefKind::Class, body);
        let term = self.term(Term::Def(def));
        let name = node.field(Field::Name);
        let earlier = name.and_then(|name| self.earlier_def(name));
        name.into_iter().for_each(|name| self.bind_definition(name, term));
        self.decorators(node, def);
        if node.parent().is(Kind::Export) {
            self.decorators(node.parent(), def);
        }
        self.inside(def, |this| {
            let generics = node.field(Field::TypeParameters);
            this.type_parameters(def, generics.or_else(|| doc?.field(Field::TypeParameters)));
            this.heritage(def, node, doc);
            if let Some(earlier) =
                earlier.filter(|&other| this.facts.def(other).kind == DefKind::Interface)
            {
                this.merge(def, earlier);
            }
            body.into_iter().for_each(|body| this.body_members(def, body, true));
        });
        self.angular_class(node, def);
        term
    }

    fn heritage(&mut self, class: DefId, node: Node<'t>, doc: Option<Node<'t>>) {
        for clause in node.child(Kind::Heritage).into_iter().flat_map(Node::children) {
            if clause.is(Kind::Implements) {
                clause
                    .children()
                    .for_each(|base| self.type_base(class, BaseKind::Implements, base));
                continue;
            }
            let base = clause.first().filter(|_| clause.is(Kind::Extends)).unwrap_or(clause);
            self.declaring = Some(base);
            let of = self.expression(base);
            let documented = doc.and_then(|doc| doc.field(Field::Extends));
            let args = self.type_arguments(documented.unwrap_or(clause));
            let plain = args.is_empty() || base.is(Kind::Call) && !clause.is(Kind::Extends);
            let term = if plain { of } else { self.term(Term::Apply { of, args: args.into() }) };
            self.add_base(class, BaseKind::Extends, term, base);
            self.mixed_in(class, base);
        }
        let tags = doc.into_iter().flat_map(Node::children);
        for base in tags.filter(|tag| tag.role() == Field::Implements) {
            self.type_base(class, BaseKind::Implements, base);
        }
    }

    /// In `extends Outer(Inner(Base))`, each mixin adds to the class that it is given.
    fn mixed_in(&mut self, class: DefId, mut base: Node<'t>) {
        while base.is(Kind::Call) {
            let Some(argument) = idioms::arguments(base).next() else { break };
            let is_class =
                argument.last_name().is_some_and(|name| idioms::is_capitalized(name.word()));
            if is_class || argument.is(Kind::Call) {
                let kind = if is_class { BaseKind::Extends } else { BaseKind::Includes };
                self.add_base(class, kind, self.value_of(argument), argument);
            }
            base = argument;
        }
    }

    /// Reads the decorators among a node's children. They run outside the definition, which refers
    /// to them.
    pub(super) fn decorators(&mut self, node: Node<'t>, def: DefId) {
        let decorators = node.children().take_while(|child| child.is(Kind::Decorator));
        for decorator in decorators.filter_map(Node::first) {
            let value = self.decorator(decorator, def);
            // The decorators of a parameter say nothing about its function.
            if !node.is(Kind::Parameter) {
                self.facts.def_mut(def).decorators.push(value);
            }
        }
    }

    fn decorator(&mut self, decorator: Node<'t>, def: DefId) -> TermId {
        let Some(callee) = decorator.first().filter(|_| decorator.is(Kind::Call)) else {
            return self.inside(def, |this| this.expression(decorator));
        };
        let is_function = self.facts.def(def).kind.is_callable();
        let within = if is_function { self.facts.def(def).parent } else { Some(def) };
        let outer = std::mem::replace(&mut self.within, within);
        let value = self.expression(decorator);
        self.within = Some(def);
        if let Some(name) = callee.last_name() {
            self.site(SiteKind::Value, self.value_of(callee), name);
        }
        self.within = outer;
        value
    }

    /// Without `visible`, the members get no nodes.
    pub(super) fn body_members(&mut self, holder: DefId, body: Node<'t>, visible: bool) {
        let mut groups: Vec<Vec<Node<'t>>> = Vec::new();
        let mut open: FxHashMap<(&str, bool), usize> = FxHashMap::default();
        for member in body.children() {
            let key = (member_name(member), member.has(Mark::Static));
            let name = self.label(key.0, member, member).name;
            self.members.declared.insert((holder, name, key.1));
            let overloadable = is_method(member) && accessor_flags(member).is_empty();
            let index = open.get(&key).copied().filter(|_| overloadable).unwrap_or(groups.len());
            groups.resize_with(groups.len().max(index + 1), Vec::new);
            groups[index].push(member);
            if overloadable && !member.is(Kind::Method) {
                open.insert(key, index);
            } else if overloadable {
                open.remove(&key);
            }
        }
        for group in groups {
            let Some(member) = leader(&group) else { continue };
            let is_static = member.has(Mark::Static) || member.is(Kind::StaticBlock);
            let receiver = self.receiver_of(holder, is_static);
            match member.kind() {
                Kind::Property | Kind::PropertySignature => {
                    self.property(holder, member, receiver, visible)
                }
                Kind::IndexSignature => self.index_signature(holder, member),
                Kind::StaticBlock => _ = self.in_frame(member, receiver, |this| this.block(member)),
                _ if is_method(member) => self.method(holder, &group, receiver, visible),
                _ => self.statement(member),
            }
        }
    }

    fn method(&mut self, holder: DefId, group: &[Node<'t>], mut receiver: Receiver, visible: bool) {
        let Some(node) = leader(group) else { return };
        let key = node.field(Field::Name).filter(|_| !node.is(Kind::ConstructSignature));
        self.computed_key(key);
        let name = member_name(node);
        let mut label =
            self.label(name, key.unwrap_or(node), node).member_of(holder, receiver.is_static);
        label = label.hidden(!visible || key.is_none());
        receiver.constructing = name == protocol::CONSTRUCTOR && !receiver.is_static;
        label.flags |= accessor_flags(node);
        label.flags.set(DefFlags::CONSTRUCTOR, receiver.constructing);
        let def = self.define(label, DefKind::Method, node.field(Field::Body));
        self.register(def);
        self.decorators(node, def);
        self.overloaded(def, group, receiver);
    }

    fn property(&mut self, holder: DefId, node: Node<'t>, receiver: Receiver, visible: bool) {
        let (annotation, value) = (declared_type(node), node.field(Field::Value));
        self.computed_key(node.field(Field::Name));
        let mut label = self.own_label(node).member_of(holder, receiver.is_static).hidden(!visible);
        label.typed = annotation.is_some();
        let definable = value.filter(|&value| self.is_definable_member(value, label));
        let defined = definable.and_then(|value| self.offer_label(value, label));
        let field = defined.is_none().then(|| self.define_data(label, DefKind::Field, value));
        self.in_frame(node, Receiver { constructing: true, ..receiver }, |this| {
            this.inside(field.unwrap_or(holder), |this| {
                let declared = annotation.map(|annotation| this.annotation(annotation));
                let declared = declared.filter(|&declared| this.is_informative(declared));
                let expected = declared.map(|declared| this.typed(declared));
                let given = value.map(|value| (value, this.expecting(value, expected)));
                if let Some(field) = field {
                    this.facts.def_mut(field).declared = declared;
                    this.register(field);
                    given
                        .into_iter()
                        .for_each(|(node, value)| this.initialize_field(field, node, value));
                }
            });
        });
        if let Some(def) = field.or_else(|| self.def_at(defined?)) {
            self.register(def);
            self.decorators(node, def);
        }
    }

    pub(super) fn computed_key(&mut self, key: Option<Node<'t>>) {
        let inner = key.filter(|key| key.is(Kind::Computed)).and_then(Node::first);
        inner.into_iter().for_each(|inner| self.effects(inner));
    }
}

fn is_method(member: Node<'_>) -> bool {
    use Kind::{CallSignature, ConstructSignature, Method, MethodSignature};
    matches!(member.kind(), Method | MethodSignature | CallSignature | ConstructSignature)
}

fn member_name(member: Node<'_>) -> &str {
    match member.kind() {
        Kind::CallSignature => protocol::CALL,
        Kind::ConstructSignature => protocol::CONSTRUCT,
        Kind::IndexSignature => protocol::INDEX,
        _ => member.field(Field::Name).map_or("", key_text),
    }
}
