//! Functions and methods that have a body: their receiver, and what they return.

use ctxgraph_core::facts::{DefFlags, DefId, DefKind, Owner, Space, Term, TermId};

use super::definitions::{Label, doc_of};
use super::expressions::takes_context;
use super::{Extractor, idioms};
use crate::javascript::tree::{Field, Kind, Mark, Node, NodeId};
use crate::javascript::{jsdoc, protocol};

/// The function that is being read.
#[derive(Default)]
pub(super) struct Frame {
    pub(super) function: NodeId,
    pub(super) receiver: Receiver,
    /// A value of the type that it should return.
    pub(super) expected: Option<TermId>,
    pub(super) returned: Vec<TermId>,
    pub(super) yielded: Vec<TermId>,
}

/// What `this` is.
#[derive(Clone, Copy)]
pub(super) struct Receiver {
    pub(super) value: TermId,
    /// The class, function or object that assignments to its properties add to.
    pub(super) holder: Option<DefId>,
    pub(super) is_static: bool,
    /// The code runs while the receiver is constructed.
    pub(super) constructing: bool,
}

impl Default for Receiver {
    fn default() -> Self {
        Self { value: TermId::UNKNOWN, holder: None, is_static: false, constructing: false }
    }
}

impl<'t> Extractor<'t> {
    /// The overloads of a function, if any, then its implementation, if any.
    pub(super) fn function_declaration(&mut self, group: &[Node<'t>]) -> Option<DefId> {
        let lead = leader(group)?;
        let mut label = self.own_label(lead);
        label.reserved = self.def_at(label.at);
        if lead.field(Field::Name).is_none() {
            label.name = self.facts.name("default");
        }
        let def = self.define(label, DefKind::Function, lead.field(Field::Body));
        let term = self.term(Term::Def(def));
        if label.reserved.is_none() {
            self.bind_definition(label.at, term);
        }
        let receiver = self.own_receiver(lead, label, def);
        self.overloaded(def, group, receiver);
        Some(def)
    }

    pub(super) fn function_expression(
        &mut self,
        node: Node<'t>,
        expected: Option<TermId>,
    ) -> TermId {
        let label = self.take_label(node);
        let is_member = label.flags.contains(DefFlags::MEMBER);
        let of_named = label
            .parent
            .is_some_and(|parent| !self.facts.text(self.facts.def(parent).name).is_empty());
        let is_method = label.owner.is_some() || (is_member && of_named);
        let kind = if is_method { DefKind::Method } else { DefKind::Function };
        let def = self.define(label, kind, node.field(Field::Body));
        let term = self.term(Term::Def(def));
        if let Some(name) = node.field(Field::Name).filter(|_| node.is(Kind::Function)) {
            self.bind_definition(name, term);
        }
        let mut receiver = match label.parent.filter(|_| is_member) {
            _ if node.is(Kind::Arrow) || idioms::shares_this(node) => {
                Receiver { constructing: false, ..self.frame.receiver }
            }
            _ if self.members.receivers.contains_key(&node.id()) => {
                self.own_receiver(node, label, def)
            }
            Some(holder) if !self.is_constructor(node, label) => {
                self.receiver_of(holder, label.flags.contains(DefFlags::STATIC))
            }
            _ => self.own_receiver(node, label, def),
        };
        if let Some(context) =
            expected.filter(|_| receiver.value == TermId::UNKNOWN && !node.is(Kind::Arrow))
        {
            receiver.value = self.member(context, protocol::RECEIVER);
        }
        if let Some(context) = expected.filter(|_| is_member && self.is_option_of_package(node)) {
            let stated = self.member(context, protocol::RECEIVER);
            receiver.value = self.term(Term::Intersection([receiver.value, stated].into()));
        }
        self.facts.def_mut(def).context = expected;
        self.function(def, node, receiver);
        if let Some(context) = expected.filter(|_| label.typed) {
            // What the declared type of the function returns goes before what its body does.
            let (promised, inferred) = (self.facts.call(context, &[]), self.facts.def(def).value);
            self.facts.def_mut(def).value =
                Some(self.first(promised, inferred.unwrap_or(TermId::UNKNOWN)));
        }
        term
    }

    /// `open` in `defineStore("gate", { actions: { open() {…} } })`, where the package may give a
    /// `this` that has more than the literal does.
    fn is_option_of_package(&self, function: Node<'t>) -> bool {
        let outward = std::iter::successors(Some(function.parent()), |node| Some(node.parent()));
        let list = outward.take(6).find(|node| !matches!(node.kind(), Kind::Object | Kind::Pair));
        !function.is(Kind::Arrow)
            && list
                .is_some_and(|list| list.is(Kind::Arguments) && self.calls_package(list.parent()))
    }

    pub(super) fn receiver_of(&mut self, holder: DefId, is_static: bool) -> Receiver {
        let owner = self.term(Term::Def(holder));
        let is_object = self.facts.def(holder).kind == DefKind::Object;
        let value = if is_object { owner } else { self.term(Term::This { owner, is_static }) };
        Receiver { value, holder: Some(holder), is_static, constructing: false }
    }

    /// The receiver of a function that is no member of a definition in this file.
    fn own_receiver(&mut self, node: Node<'t>, label: Label<'t>, def: DefId) -> Receiver {
        if let Some(Owner { term: owner, .. }) = label.owner {
            let value = self.term(Term::This { owner, is_static: false });
            Receiver { value, ..Receiver::default() }
        } else if self.is_constructor(node, label) {
            Receiver { constructing: true, ..self.receiver_of(def, false) }
        } else {
            self.members.receivers.remove(&node.id()).unwrap_or_default()
        }
    }

    fn is_constructor(&self, node: Node<'t>, label: Label<'t>) -> bool {
        let symbol = self.scopes.declared_by(label.at).or_else(|| {
            label.at.is(Kind::Identifier).then(|| self.scopes.find(label.at, Space::Value))?
        });
        // A capitalised key of an object literal names a kind of node or message, not a class.
        let is_key = label.whole.is(Kind::Pair);
        !self.typescript
            && !node.is(Kind::Method)
            && (idioms::is_capitalized(self.facts.text(label.name)) && !is_key
                || symbol.is_some_and(|symbol| self.scopes.symbol(symbol).has_prototype)
                || doc_of(node).is_some_and(|doc| doc.has(Mark::Constructor)))
    }

    /// Reads the declarations of one function: `def` is that of their [`leader`].
    pub(super) fn overloaded(&mut self, def: DefId, group: &[Node<'t>], receiver: Receiver) {
        let Some(lead) = leader(group) else { return };
        self.function(def, lead, receiver);
        if group.len() == 1 {
            return;
        }
        let mut overloads = Vec::new();
        for &node in group.iter().filter(|node| node.field(Field::Body).is_none()) {
            let overload = self.inside(def, |this| this.unnamed(DefKind::Function));
            if let Some(name) = node.field(Field::Name) {
                self.facts.def_mut(overload).span.name = name.name_position();
            }
            if node == lead {
                let first = self.facts.def(def).clone();
                let copy = self.facts.def_mut(overload);
                (copy.type_params, copy.params, copy.declared) =
                    (first.type_params, first.params, first.declared);
            } else {
                self.function(overload, node, receiver);
            }
            overloads.push(overload);
        }
        self.facts.def_mut(def).overloads = overloads;
        if self.facts.def(def).has_node() && self.facts.def(def).summary.is_empty() {
            let doc = group.iter().find_map(|&node| doc_of(node));
            let summary = doc.map(|doc| jsdoc::summary(doc.text()));
            self.facts.def_mut(def).summary = summary.unwrap_or_default();
        }
    }

    /// Reads the signature and body of a function into its definition.
    pub(super) fn function(&mut self, def: DefId, node: Node<'t>, receiver: Receiver) {
        let frame = self.in_frame(node, receiver, |this| {
            this.inside(def, |this| {
                this.signature_of(def, node);
                let Some(body) = node.field(Field::Body) else { return };
                this.frame.expected = this.expected_result(def, node);
                if body.is(Kind::Block) {
                    this.block(body);
                } else {
                    let value = this.expecting(body, this.frame.expected);
                    this.frame.returned.push(value);
                }
            });
        });
        self.note_results(def, &frame.returned);
        if let (Some(declared), &[result]) = (self.facts.def(def).declared, &frame.returned[..]) {
            self.facts.def_mut(def).declared = Some(self.with_provided(declared, result));
        }
        if node.field(Field::Body).is_some() {
            self.facts.def_mut(def).value = Some(self.inferred_result(node, frame));
        }
    }

    /// Reads code that runs at another time than the code around it.
    pub(super) fn in_frame(
        &mut self,
        node: Node<'t>,
        receiver: Receiver,
        read: impl FnOnce(&mut Self),
    ) -> Frame {
        let frame = Frame { function: node.id(), receiver, ..Frame::default() };
        let outer = std::mem::replace(&mut self.frame, frame);
        let fork = self.flow.fork();
        read(self);
        self.flow.undo(fork);
        std::mem::replace(&mut self.frame, outer)
    }

    fn expected_result(&mut self, def: DefId, node: Node<'t>) -> Option<TermId> {
        let def = self.facts.def(def);
        let result = match (def.declared, def.context) {
            (Some(declared), _) => self.typed(declared),
            (None, Some(context)) if may_return_function(node) => self.facts.call(context, &[]),
            _ => return None,
        };
        Some(if node.has(Mark::Async) { self.awaited(result) } else { result })
    }

    fn inferred_result(&mut self, node: Node<'t>, frame: Frame) -> TermId {
        if node.has(Mark::Star) {
            let yielded = self.either(frame.yielded);
            let name = if node.has(Mark::Async) { "AsyncGenerator" } else { "Generator" };
            return self.container(name, &[yielded]);
        }
        let returned = self.either(frame.returned);
        if !node.has(Mark::Async) {
            return returned;
        }
        let settled = self.awaited(returned);
        self.container("Promise", &[settled])
    }

    pub(super) fn superclass(&mut self) -> TermId {
        let Receiver { holder: Some(holder), is_static, .. } = self.frame.receiver else {
            return TermId::UNKNOWN;
        };
        let owner = self.term(Term::Def(holder));
        self.term(Term::Super { owner, is_static })
    }
}

/// The declaration that stands for a group of overloads: the implementation, or else the first.
pub(super) fn leader<'t>(group: &[Node<'t>]) -> Option<Node<'t>> {
    group.last().filter(|last| last.field(Field::Body).is_some()).or(group.first()).copied()
}

fn may_return_function(function: Node<'_>) -> bool {
    let body = function.field(Field::Body);
    body.is_some_and(|body| body.is(Kind::Block) || takes_context(body))
}
