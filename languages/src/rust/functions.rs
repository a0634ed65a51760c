//! Functions and closures, and the statements in their bodies.

use ctxgraph_core::facts::{
    BindingId, DefFlags, DefId, DefKind, Name, Param, ParamKind, SiteKind, Term, TermId,
};

use super::attributes::Attributes;
use super::file::{Context, Extractor};
use super::locals::Open;
use super::scopes::Scope;
use super::traits::is_receiver;
use super::tree::{Field, Kind, Node};

impl<'a> Extractor<'a> {
    pub(super) fn function(&mut self, node: Node<'a>, def: DefId) {
        self.decorate(def, node);
        let declared = match node.field(Field::Result) {
            Some(result) => self.type_of(result, SiteKind::Return),
            None => self.unit(),
        };
        self.facts.def_mut(def).declared = Some(declared);
        let result = node.field(Field::Result).map(|_| self.typed(declared));
        let value = self.code(node, def, result);
        self.facts.def_mut(def).value = value.filter(|_| result.is_some());
    }

    /// `context` is a value of the type that is expected where the closure stands.
    pub(super) fn closure(&mut self, node: Node<'a>, context: Option<TermId>) -> TermId {
        let def = self.define_hidden(DefKind::Function, "", DefFlags::empty());
        let line = node.position().line;
        let span = &mut self.facts.def_mut(def).span;
        (span.name, span.start_line, span.end_line) =
            (node.position(), line, node.end_line().max(line));
        self.inside(def, |this| {
            let written = node.field(Field::Result);
            let declared = written.map(|result| this.type_of(result, SiteKind::Type));
            let result = declared.map(|declared| this.typed(declared));
            let value = this.code(node, def, result);
            let is_partial = written.is_some_and(has_blanks);
            let value = if is_partial {
                Some(this.first_of(result.into_iter().chain(value)))
            } else {
                value
            };
            let row = this.facts.def_mut(def);
            (row.declared, row.value, row.context) =
                (declared.filter(|_| !is_partial), value, context);
        });
        self.def_term(def)
    }

    /// Reads the parameters and the body, and gives what the body returns.
    fn code(&mut self, node: Node<'a>, def: DefId, result: Option<TermId>) -> Option<TermId> {
        self.with_locals(|this| {
            node.list(Field::Parameters).for_each(|parameter| this.parameter(parameter, def));
            let mut body = node.field(Field::Body)?;
            if is_discarding(node.parent()) {
                body = node.next().unwrap_or(body);
            }
            Some(this.returning(result, |this| this.value_as(body, result)))
        })
    }

    /// Reads code that `return` leaves, and gives all that it may give.
    pub(super) fn returning(
        &mut self,
        result: Option<TermId>,
        read: impl FnOnce(&mut Self) -> TermId,
    ) -> TermId {
        let outer = std::mem::take(&mut self.returned);
        let last = self.with(Context { result, ..self.context }, read);
        let earlier = std::mem::replace(&mut self.returned, outer);
        self.either(std::iter::once(last).chain(earlier).collect())
    }

    fn parameter(&mut self, node: Node<'a>, function: DefId) {
        let is_closure = node.parent().parent().is(Kind::Closure);
        let (pattern, written) = match node.kind() {
            Kind::Parameter => (node.field(Field::Pattern), node.field(Field::Type)),
            Kind::SelfParameter => (None, None),
            _ if is_closure => (Some(node), None),
            _ => (None, Some(node)),
        };
        let declared = written.map(|written| self.type_of(written, SiteKind::Param));
        if is_receiver(node) {
            let ty = declared.or(self.context.self_type).unwrap_or(TermId::UNKNOWN);
            let value = self.typed(ty);
            self.locals.declare("self", value);
            return;
        }
        let name =
            pattern.and_then(variable_of).map_or(Name::NONE, |name| self.facts.name(name.word()));
        let is_partial = is_closure && written.is_some_and(has_blanks);
        let mut param = Param::new(name, ParamKind::Plain);
        param.declared = declared.filter(|_| !is_partial);
        let params = &mut self.facts.def_mut(function).params;
        let index = params.len() as u32;
        params.push(param);
        let given = self.facts.term(Term::Param { function, index });
        let stated = declared.filter(|_| is_partial).map(|declared| self.typed(declared));
        let value = self.first_of(stated.into_iter().chain([given]));
        pattern.into_iter().for_each(|pattern| self.pattern(pattern, value));
    }

    /// The variables that `read` declares end with it.
    pub(super) fn with_locals<T>(&mut self, read: impl FnOnce(&mut Self) -> T) -> T {
        let count = self.locals.count();
        let result = read(self);
        while let Some(local) = self.locals.pop_above(count) {
            if let Some(Open { binding, values }) = local.open {
                let value = self.either(values);
                self.facts.bind(binding, value);
            }
        }
        result
    }

    pub(super) fn statements(&mut self, block: Node<'a>, expected: Option<TermId>) -> TermId {
        self.in_scope(Scope::default(), |this| {
            let declared = this.declare_all(block);
            this.describe_all(declared);
            this.with_locals(|this| {
                let mut value = None;
                for node in block.children().filter(|node| !node.kind().is_item()) {
                    let is_last = node.next().is_none() && node.role() != Field::Statement;
                    let context = Attributes::of(node).applied_to(this.context);
                    let given = this
                        .with(context, |this| this.value_as(node, expected.filter(|_| is_last)));
                    // After a `return` or a `panic!` the block has no value at all.
                    value = (is_last || given == TermId::NOTHING).then_some(given);
                }
                value.unwrap_or_else(|| this.unit())
            })
        })
    }

    /// Code that stands among items, in a macro call.
    pub(super) fn statement(&mut self, node: Node<'a>) {
        self.with_locals(|this| this.value(node));
    }

    pub(super) fn declaration(&mut self, node: Node<'a>) {
        let (pattern, written, given) =
            (node.field(Field::Pattern), node.field(Field::Type), node.field(Field::Value));
        let declared = written.map(|written| self.type_of(written, SiteKind::Type));
        let stated = declared.map(|declared| self.typed(declared));
        let variable = pattern.and_then(variable_of);
        let name = self.facts.name(variable.map_or("", Node::word));
        let is_closure = given.is_some_and(|it| it.is(Kind::Closure)) && stated.is_none();
        let context: Option<BindingId> = is_closure.then(|| self.facts.binding(name));
        let expected = stated.or(context.map(|context| self.facts.term(Term::Binding(context))));
        let value = given.map(|given| self.value_as(given, expected));
        node.field(Field::Alternative).map(|otherwise| self.value(otherwise));
        let is_bare = given.is_some_and(takes_nothing);
        let values: Vec<_> = stated.into_iter().chain(value).collect();
        let is_stated = written.is_some_and(|written| !has_blanks(written));
        let is_open = !is_stated && (given.is_none() || is_bare || node.tokens().mutable);
        match variable {
            Some(variable) if is_open => self.open_variable(variable, values).context = context,
            Some(variable) => {
                let is_path = given.is_some_and(|it| {
                    it.is(Kind::Path) || it.is(Kind::Name) && self.locals.find(it.word()).is_none()
                });
                let term = if values.is_empty() { TermId::UNKNOWN } else { self.first_of(values) };
                let local = self.variable(variable, term);
                (local.names, local.context) = (value.filter(|_| is_path), context);
            }
            None => {
                let term = if values.is_empty() { TermId::UNKNOWN } else { self.first_of(values) };
                pattern.into_iter().for_each(|pattern| self.pattern(pattern, term));
            }
        }
    }
}

/// `|jar| _ = jar.open()`, which the grammar takes for an assignment to a closure.
pub(super) fn is_discarding(node: Node<'_>) -> bool {
    node.is(Kind::Assignment) && node.first().is_some_and(|left| left.is(Kind::Closure))
}

/// The name of a pattern that is just one variable.
fn variable_of(pattern: Node<'_>) -> Option<Node<'_>> {
    let name = if pattern.is(Kind::Inner) { pattern.first()? } else { pattern };
    name.is(Kind::Name).then_some(name)
}

/// Whether a type leaves a part to inference: `Vec<_>`.
fn has_blanks(written: Node<'_>) -> bool {
    let mut found = false;
    written.visit(|node| {
        found |= node.is(Kind::Blank);
        !found
    });
    found
}

/// `Vec::new()`, `Default::default()`: nothing here tells the type arguments.
fn takes_nothing(value: Node<'_>) -> bool {
    let is_bare =
        |(callee, list): (Node<'_>, Node<'_>)| callee.is(Kind::Path) && list.first().is_none();
    value.is(Kind::Call) && value.pair().is_some_and(is_bare)
}
