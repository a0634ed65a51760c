//! Chains of member accesses, calls and constructions.

use ctxgraph_core::facts::{Argument, BindingId, Call, Name, Site, SiteKind, Term, TermId};

use super::expressions::{Want, takes_context};
use super::{Extractor, idioms};
use crate::javascript::tree::{Field, Kind, Node};
use crate::syntax::values;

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
                Kind::NonNull => last_operand(link).map_or(value, |operand| self.value_of(operand)),
                _ => self.call(link, value, want_of(self)),
            };
            self.values[link.id().index()] = value;
        }
        value
    }

    /// The index of the site that the callee of `call` has just made, if it made one.
    pub(super) fn callee_site(&self, call: Node<'t>) -> Option<usize> {
        let sites = &self.facts.facts().sites;
        let last = sites.last().filter(|site| site.call.is_none())?;
        let calls = matches!(last.kind, SiteKind::Call | SiteKind::Construct);
        (calls && last.position >= call.position()).then(|| sites.len() - 1)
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
            "prototype" if !self.is_opaque(object) => {
                // The mark tells it from other instances, which may be of a subclass.
                let (mark, of) = (self.facts.name("prototype"), self.term(Term::Typed(object)));
                return self.term(Term::Marked { mark, of });
            }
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
            self.computed_call(element, key, want);
            return element;
        };
        let member = self.facts.member(object, &name);
        self.site(want.site(), member, key);
        self.computed_call(element, key, want);
        self.first(element, member)
    }

    /// Each `Router()` or `new Hono()` makes a thing of its own, although they are written alike.
    fn own_result(&mut self, node: Node<'t>, result: TermId) -> TermId {
        let is_maker = |callee: Node<'t>| match callee.last_name() {
            _ if node.parent().is(Kind::Decorator) => false,
            Some(name) => callee.is(Kind::Identifier) || idioms::is_capitalized(name.text()),
            None => false,
        };
        match node.first().filter(|&it| is_maker(it) && idioms::arguments(node).next().is_none()) {
            Some(callee) => self.held.hold(&mut self.facts, callee.text(), result),
            None => result,
        }
    }

    /// `handlers[kind]()` has no name of its own, so its site is at the closing bracket.
    fn computed_call(&mut self, callee: TermId, key: Node<'t>, want: Want) {
        if let (Want::Callee(kind), true) = (want, callee != TermId::UNKNOWN) {
            self.facts.site(kind, callee, self.within, self.tree.position(key.parent().end() - 1));
        }
    }

    fn call(&mut self, node: Node<'t>, callee: TermId, want: Want) -> TermId {
        if let Some(value) = self.compiled_call(node, want) {
            return value;
        }
        let site = self.callee_site(node);
        if node.is(Kind::Call) && idioms::is_call_of(node, "Object", &["create"]) {
            let object = self.created_object(node);
            let args = idioms::arguments(node).map(|given| Argument::new(self.value_of(given)));
            let call = Call::new(callee, args.collect());
            values::call(&mut self.facts, call, site);
            return object;
        }
        self.label_arguments(node);
        // Constructing a parameter gives an instance of whatever class a caller passes.
        let known = !self.is_opaque(callee) || (node.is(Kind::New) && callee != TermId::UNKNOWN);
        let mut contexts: Vec<(BindingId, u32)> = Vec::new();
        let mut call = Call::new(callee, Vec::new());
        call.construct = node.is(Kind::New);
        call.type_args = self.type_arguments(node);
        let passed = idioms::wrapped(node)
            .filter(|&inner| idioms::is_bound(node) && idioms::definable(inner, "").is_some())
            .or_else(|| idioms::interop(node));
        for (index, argument) in (0..).zip(idioms::arguments(node)) {
            let expected = match want {
                Want::Value(Some(expected)) if passed == Some(argument) => Some(expected),
                _ if known && (takes_context(argument) || self.calls_package(argument)) => {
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
        // A tag is given the pieces of its template, which is as near as its text comes.
        call.args.extend(template.map(|template| Argument::new(self.expression(template))));
        self.declaring_call(node);
        self.vue_setup_call(node);
        self.collect(node, &call.args);

        let is_step = node.parent().is(Kind::Arguments) && self.calls_package(node);
        if let (Want::Value(expected), true) = (want, is_step || !contexts.is_empty()) {
            call.context = expected;
        }
        let needed = known && (want != Want::Effects || !contexts.is_empty());
        let call = values::call(&mut self.facts, call, site);
        // `router[method](path, handler)` names no callee, and is a call all the same.
        if site.is_none()
            && matches!(self.facts.get(callee), Term::Index { .. })
            && idioms::arguments(node).nth(1).is_some()
        {
            let mut unnamed =
                Site::new(SiteKind::Value, TermId::NOTHING, self.within, node.position());
            unnamed.call = Some(call);
            self.facts.add_site(unnamed);
        }
        let result = if needed { call } else { TermId::UNKNOWN };
        self.note_invocation(node);
        if known {
            self.offer_quotes(node, callee, call);
            self.offer_provider_call(node, callee, call);
        }
        for (binding, index) in contexts {
            let expected = self.term(Term::Expected { call: result, index });
            self.facts.bind(binding, expected);
        }
        let result = self.own_result(node, result);
        let value = passed.map_or(result, |passed| self.value_of(passed));
        let value =
            self.bundler_import(node).or_else(|| self.settled_together(node)).unwrap_or(value);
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

/// The grammar reads `due - clock!.now()` as `(due - clock)!.now()`. This gives its `clock`.
fn last_operand(non_null: Node<'_>) -> Option<Node<'_>> {
    let is_operation = |node: &Node<'_>| matches!(node.kind(), Kind::Binary | Kind::Unary);
    let mut node = non_null.first().filter(is_operation)?;
    while is_operation(&node) {
        node = node.last()?;
    }
    Some(node)
}
