//! Chains of member accesses, calls and constructions.

use ctxgraph_core::facts::{Argument, BindingId, Call, Name, SiteKind, Term, TermId};

use super::expressions::{Want, takes_context};
use super::{Extractor, idioms};
use crate::javascript::tree::{Field, Kind, Node};

impl<'t> Extractor<'t> {
    /// Reads `a.b().c[0]` from its head outward.
    pub(super) fn chain(&mut self, node: Node<'t>, want: Want) -> TermId {
        let base = self.chain.len();
        let mut head = node;
        while let Some(inner) = head.first().filter(|_| is_link(head)) {
            self.chain.push(head);
            head = inner;
        }
        let want_of = |this: &Self| match this.chain[base..].last().map(|outer| outer.kind()) {
            Some(Kind::Call) => Want::Callee(SiteKind::Call),
            Some(Kind::New) => Want::Callee(SiteKind::Construct),
            Some(_) => Want::Value(None),
            None => want,
        };
        let mut value = match idioms::specifier(head) {
            Some(specifier) => self.loaded(head, specifier, want_of(self)),
            None if head == node => TermId::UNKNOWN,
            None => self.read(head, want_of(self)),
        };
        self.values[head.id().index()] = value;
        while let Some(link) = self.pop_chain(base) {
            value = match link.kind() {
                Kind::Member | Kind::Subscript => self.access(link, value, want_of(self)),
                Kind::NonNull => value,
                _ => self.call(link, value, want_of(self)),
            };
            self.values[link.id().index()] = value;
        }
        value
    }

    /// `require("m")` or `import("m")`.
    fn loaded(&mut self, call: Node<'t>, specifier: Node<'t>, want: Want) -> TermId {
        let module = self.import_site(specifier);
        if call.first().is_some_and(|callee| callee.is(Kind::ImportKeyword)) {
            return self.container("Promise", &[module]);
        }
        self.commonjs.is_used = true;
        if let Want::Callee(kind) = want {
            self.site(kind, module, specifier);
        }
        module
    }

    pub(super) fn access(&mut self, node: Node<'t>, object: TermId, want: Want) -> TermId {
        let Some((of, name)) = node.access() else {
            let key = node.first().and_then(Node::next);
            return key.map_or(TermId::UNKNOWN, |key| self.subscript(object, key, want));
        };
        let term = match name.word() {
            "prototype" if !self.is_opaque(object) => return self.term(Term::Typed(object)),
            "constructor" if of.is(Kind::This) => self.term(Term::ClassOf(object)),
            "exports" if self.is_exports(node) => self.exports_object(),
            word if self.is_exports(of) => self.own_export(word),
            _ if self.is_opaque(object) && want.site() == SiteKind::Value => TermId::UNKNOWN,
            word if self.is_opaque(object) => self.facts.member(TermId::UNKNOWN, word),
            word => self.facts.member(object, word),
        };
        if term != TermId::UNKNOWN {
            self.site(want.site(), term, name);
        }
        match self.place(node, false).and_then(|place| self.known(place)) {
            Some(narrowed) => narrowed,
            None if self.is_opaque(object) => TermId::UNKNOWN,
            None => term,
        }
    }

    fn subscript(&mut self, object: TermId, key: Node<'t>, want: Want) -> TermId {
        let element = self.indexed(object, key);
        let Some(name) = self.constant_key(key).filter(|_| element != TermId::UNKNOWN) else {
            return element;
        };
        let member = self.facts.member(object, &name);
        self.site(want.site(), member, key);
        self.first(element, member)
    }

    fn call(&mut self, node: Node<'t>, callee: TermId, want: Want) -> TermId {
        if node.is(Kind::Call) && idioms::is_call_of(node, "Object", &["create"]) {
            return self.created_object(node);
        }
        self.label_arguments(node);
        // Constructing a parameter gives an instance of whatever class a caller passes.
        let known = !self.is_opaque(callee) || (node.is(Kind::New) && callee != TermId::UNKNOWN);
        let mut contexts: Vec<(BindingId, u32)> = Vec::new();
        let mut call = Call::new(callee, Vec::new());
        call.construct = node.is(Kind::New);
        call.type_args = self.type_arguments(node);
        let passed = idioms::wrapped(node)
            .filter(|_| idioms::is_bound(node))
            .or_else(|| idioms::interop(node));
        for (index, argument) in (0..).zip(idioms::arguments(node)) {
            let expected = match want {
                Want::Value(Some(expected)) if passed == Some(argument) => Some(expected),
                _ if known && takes_context(argument) => {
                    let binding = self.facts.binding(Name::NONE);
                    contexts.push((binding, index));
                    Some(self.term(Term::Binding(binding)))
                }
                _ => None,
            };
            call.args.push(match argument.first().filter(|_| argument.is(Kind::Spread)) {
                Some(spread) => Argument::spread(self.expression(spread)),
                None => Argument::new(self.expecting(argument, expected)),
            });
        }
        let template = node.field(Field::Arguments).filter(|list| !list.is(Kind::Arguments));
        template.into_iter().for_each(|template| self.effects(template));
        self.declaring_call(node);
        self.collect(node, &call.args);

        let needed = known && (want != Want::Effects || !contexts.is_empty());
        let result = if needed { self.term(Term::Call(Box::new(call))) } else { TermId::UNKNOWN };
        for (binding, index) in contexts {
            let expected = self.term(Term::Expected { call: result, index });
            self.facts.bind(binding, expected);
        }
        let value = passed.map_or(result, |passed| self.value_of(passed));
        if let (Want::Callee(kind), Some(arguments)) = (want, node.last()) {
            self.facts.site(kind, value, self.within, self.tree.position(arguments.end() - 1));
        }
        value
    }
}

fn is_link(node: Node<'_>) -> bool {
    match node.kind() {
        Kind::Member | Kind::Subscript | Kind::New => true,
        Kind::Call => idioms::specifier(node).is_none(),
        // In `f!()` the name must still learn that it is called.
        Kind::NonNull => !matches!(node.parent().kind(), Kind::Call | Kind::New),
        _ => false,
    }
}
