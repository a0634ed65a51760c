//! Calls, and the struct literals that count as calls.

use ctxgraph_core::facts::{Argument, Call, Name, SiteKind, Space, Term, TermId};

use super::file::Extractor;
use super::functions::is_discarding;
use super::prelude;
use super::tree::{Field, Kind, Node, is_capitalised};
use crate::syntax::values;

impl<'a> Extractor<'a> {
    pub(super) fn call(&mut self, node: Node<'a>, expected: Option<TermId>) -> TermId {
        let Some((mut written, list)) = node.pair() else { return TermId::UNKNOWN };
        let mut type_args = Vec::new();
        if let Some(function) = written.first().filter(|_| written.is(Kind::Generic)) {
            type_args = self.type_arguments(written, SiteKind::Type);
            written = function;
        }
        let (callee, site) = self.callee(written);
        let mut call = Call::new(callee, Vec::new());
        let is_start = !written.is(Kind::Select) && node.parent().is(Kind::Select);
        let is_held =
            list.first().is_none() && written.is(Kind::Path) && node.parent().is(Kind::Let);
        call.context = expected.or_else(|| (is_start || is_held).then(|| self.unique_context()));
        call.type_args = type_args;
        // What is expected of an argument is known only through the call, which comes later.
        let mut waiting = Vec::new();
        for (index, argument) in (0..).zip(list.children()) {
            let binding = self.needs_context(argument).then(|| {
                let name = self
                    .facts
                    .name(written.last_name().or(written.second()).map_or("", Node::word));
                self.facts.binding(name)
            });
            waiting.extend(binding.map(|binding| (index, binding)));
            let context = binding.map(|binding| self.facts.term(Term::Binding(binding)));
            call.args.push(Argument::new(self.value_as(argument, context)));
        }
        let args: Vec<_> = call.args.iter().map(|argument| argument.value).collect();
        let term = values::call(&mut self.facts, call, site);
        for (index, binding) in waiting {
            let expected = self.facts.term(Term::Expected { call: term, index });
            self.facts.bind(binding, expected);
        }
        self.learn_from_call(written, &args);
        match *self.facts.get(callee) {
            Term::Member { of, name }
                if matches!(self.facts.text(name), "get" | "get_mut")
                    && list.first().is_some_and(|it| it.is(Kind::Range)) =>
            {
                let part = self.protocol(of, prelude::GOT_RANGE);
                self.first_of([part, term])
            }
            _ => term,
        }
    }

    /// Equal terms are one term, but each `Router::new()` makes a router of its own. So a call
    /// that may make a thing which is then added to gets a context that says nothing.
    pub(super) fn unique_context(&mut self) -> TermId {
        let name = self.context.within.map_or(Name::NONE, |def| self.facts.def(def).name);
        let binding = self.facts.binding(name);
        self.facts.term(Term::Binding(binding))
    }

    /// The term of what is called, and the index of its site.
    fn callee(&mut self, node: Node<'a>) -> (TermId, Option<usize>) {
        let (term, name) = match (node.kind(), node.pair()) {
            (Kind::Select, Some((receiver, name))) if name.is(Kind::Name) => {
                let receiver = self.value(receiver);
                (self.facts.member(receiver, name.word()), Some(name))
            }
            (Kind::Name, _) if let Some(local) = self.locals.find(node.word()) => {
                let (term, function) = (local.term, local.names);
                if function.is_none() {
                    self.layout.local(node.start());
                }
                (function.unwrap_or(term), function.map(|_| node))
            }
            (Kind::Name | Kind::Path, _) => self.path(node, Space::Value),
            _ => (self.value(node), None),
        };
        (term, name.map(|name| self.site(SiteKind::Call, term, name)))
    }

    /// Whether an argument has a part whose type only its place tells.
    fn needs_context(&mut self, argument: Node<'a>) -> bool {
        match argument.kind() {
            Kind::Closure => true,
            Kind::Assignment => is_discarding(argument),
            Kind::Reference => argument
                .last()
                .is_some_and(|inner| !inner.is(Kind::Reference) && self.needs_context(inner)),
            Kind::Name => self.locals.find(argument.word()).is_some_and(|local| {
                local.context.is_some()
                    || local.open.as_ref().is_some_and(|open| open.values.len() < 2)
            }),
            // `Box::new(|jar| …)`
            Kind::Call => {
                argument.second().and_then(Node::first).is_some_and(|it| it.is(Kind::Closure))
                    && argument.first().is_some_and(|callee| !callee.is(Kind::Select))
            }
            _ => false,
        }
    }

    /// `weigh(jar)` tells the parameters of the closure `weigh`, and `jars.push(jar)` the elements of `jars`.
    fn learn_from_call(&mut self, callee: Node<'a>, args: &[TermId]) {
        if callee.is(Kind::Name)
            && let Some(context) =
                self.locals.find(callee.word()).and_then(|local| local.context.take())
        {
            let types: Vec<_> =
                args.iter().map(|&arg| self.facts.term(Term::TypeOf(arg))).collect();
            let signature = self.signature(&types, TermId::UNKNOWN);
            self.facts.bind(context, signature);
        }
        let Some((receiver, method)) = callee.pair().filter(|_| callee.is(Kind::Select)) else {
            return;
        };
        let Some(hint) = prelude::hint_for(method.text()).filter(|_| receiver.is(Kind::Name))
        else {
            return;
        };
        let open = self.locals.find(receiver.word()).and_then(|local| local.open.as_ref());
        if let Some(&first) = open.and_then(|open| open.values.first()) {
            let filler = self.facts.member(first, hint);
            let filled = self.facts.call(filler, args);
            self.locals.hint(receiver.word(), filled);
        }
    }

    pub(super) fn struct_literal(&mut self, node: Node<'a>, expected: Option<TermId>) -> TermId {
        let Some(written) = node.field(Field::Name) else { return TermId::UNKNOWN };
        let (case, name) = self.path(written, Space::Value);
        // In a macro's own syntax, `lid { … }` is hardly a struct.
        let name = name.filter(|name| !self.context.in_call || is_capitalised(name.word()));
        let site = name.map(|name| self.site(SiteKind::Call, case, name));
        let mut call = Call::new(case, Vec::new());
        call.context = expected;
        let mut rest = None;
        for part in node.list(Field::Body) {
            let (name, given) = match part.kind() {
                Kind::Initializer => (part.field(Field::Name), part.field(Field::Value)),
                Kind::Shorthand => (part.last(), part.last()),
                _ => {
                    let whole = self.typed(case);
                    rest = part.first().map(|others| self.value_as(others, Some(whole)));
                    continue;
                }
            };
            let Some((name, given)) = name.zip(given) else { continue };
            let field = self.unpacked(TermId::UNKNOWN, case, name.word());
            if name.is(Kind::Name) {
                self.site(SiteKind::Value, field, name);
                self.layout.write(name.start());
            }
            // The `lid` of `Jar { lid }` is a variable, and also the field.
            let local =
                self.locals.find(given.word()).map(|local| local.term).filter(|_| given == name);
            local.into_iter().for_each(|_| self.locals.hint(name.word(), field));
            let value = local.unwrap_or_else(|| self.value_as(given, Some(field)));
            call.args.push(Argument::named(self.facts.name(name.word()), value));
        }
        let made = values::call(&mut self.facts, call, site);
        self.first_of([made].into_iter().chain(rest))
    }
}
