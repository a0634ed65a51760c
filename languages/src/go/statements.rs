//! Statements: which local names are in scope, and with which types.
//!
//! A variable keeps the type of its declaration, so an assignment changes no term, except that
//! of a string or a router.

use ctxgraph_core::facts::{SiteKind, Term, TermId};

use super::file::Extractor;
use super::locals::{Role, Target};
use super::tree::{Field, Kind, Node};
use super::{prelude, routers};

/// What one name on the left of an assignment is given.
#[derive(Clone, Copy)]
struct Given {
    value: TermId,
    target: Target,
}

impl Given {
    fn plain(value: TermId) -> Self {
        Self { value, target: Target::Unknown }
    }
}

impl<'a> Extractor<'a> {
    pub(super) fn statement(&mut self, node: Node<'a>) {
        self.nested((), |this| match node.kind() {
            Kind::Block | Kind::Scoped => {
                this.locals.open();
                node.children().for_each(|child| this.statement(child));
                this.locals.close();
            }
            Kind::ForClause => node.children().for_each(|child| this.statement(child)),
            Kind::If => this.conditional(node),
            Kind::TypeSwitch => this.type_switch(node),
            Kind::ShortDeclaration | Kind::Assignment => {
                if let (Some(left), Some(right)) = (node.first(), node.second()) {
                    this.assignment(left, right, node.kind() == Kind::ShortDeclaration);
                }
            }
            Kind::Range | Kind::Receive => this.clause(node),
            Kind::Variables | Kind::Constants => this.local_values(node),
            Kind::Types => this.local_types(node),
            Kind::Evaluation if this.returned.is_some() && node.text().starts_with("return") => {
                this.text_result(node);
            }
            _ => this.evaluate(node),
        });
    }

    /// Declares a local variable that stands for no particular function.
    pub(super) fn variable(&mut self, name: &'a str, value: TermId) {
        self.locals.declare(name, value, Role::Variable(Target::Unknown));
    }

    /// Follows `else if` in a loop. Each branch sees what the conditions before it declared.
    fn conditional(&mut self, first: Node<'a>) {
        let mut blocks = 0;
        let mut next = Some(first);
        while let Some(branch) = next.take() {
            self.locals.open();
            blocks += 1;
            for part in branch.children() {
                if part.role() == Field::Alternative && part.kind() == Kind::If {
                    next = Some(part);
                } else {
                    self.statement(part);
                }
            }
        }
        (0..blocks).for_each(|_| self.locals.close());
    }

    fn type_switch(&mut self, node: Node<'a>) {
        let alias = node.field(Field::Left).and_then(Node::first).map(Node::text);
        let mut subject = TermId::UNKNOWN;
        self.locals.open();
        for part in node.children() {
            match (part.role(), part.kind()) {
                (Field::Left, _) => {}
                (Field::Value, _) => subject = self.expression(part, alias.is_some()),
                (_, Kind::TypeCase | Kind::Scoped) => self.type_case(part, alias, subject),
                _ => self.statement(part),
            }
        }
        self.locals.close();
    }

    fn type_case(&mut self, case: Node<'a>, alias: Option<&'a str>, subject: TermId) {
        let mut value = subject;
        let alone = case.all(Field::Type).nth(1).is_none();
        for written in case.all(Field::Type).filter(|written| written.text() != "nil") {
            let narrowed = self.type_of(written, SiteKind::Type);
            if alone && alias.is_some() {
                value = self.facts.term(Term::Typed(narrowed));
            }
        }
        self.locals.open();
        alias.into_iter().for_each(|name| self.variable(name, value));
        let body = case.children().filter(|child| child.role() != Field::Type);
        body.for_each(|statement| self.statement(statement));
        self.locals.close();
    }

    /// `k, v := range x`, or `v, ok := <-c` in a `select`.
    fn clause(&mut self, node: Node<'a>) {
        let Some(right) = node.field(Field::Value) else { return };
        let Some(left) = node.field(Field::Left) else { return self.evaluate(right) };
        let declares = left.text_until(right).contains(":=");
        let source = self.expression(right, declares);
        for (index, name) in left.children().enumerate() {
            let value = match (node.kind(), index) {
                _ if !declares || name.text() == "_" => TermId::UNKNOWN,
                (Kind::Range, 0) => self.facts.member(source, prelude::KEY),
                (Kind::Range, _) => self.facts.member(source, prelude::ELEMENT),
                (_, 0) => source,
                _ => TermId::NOTHING,
            };
            self.store(name, Given::plain(value), declares);
        }
    }

    fn assignment(&mut self, left: Node<'a>, right: Node<'a>, declares: bool) {
        // The common case needs no list. Otherwise no name is in scope before all values are read.
        if let (Some(name), None, Some(value)) = (left.first(), left.second(), right.first()) {
            if !declares && self.text_assignment(name, left.text_until(right), value).is_some() {
                return;
            }
            if !declares && self.router_assignment(name, left.text_until(right), value).is_some() {
                return;
            }
            let given = self.given(name, value, declares);
            return self.store(name, given, declares);
        }
        let values = self.all_given(left.children(), right, declares);
        left.children().zip(values).for_each(|(name, given)| self.store(name, given, declares));
    }

    fn store(&mut self, left: Node<'a>, given: Given, declares: bool) {
        let name = (left.kind() == Kind::Name).then(|| left.text());
        let existing = name.and_then(|name| match declares {
            true => self.locals.find_in_block(name),
            false => self.locals.find(name),
        });
        match (existing, name) {
            (Some(local), _) => {
                self.locals.meet(left.text(), Some(local));
                self.locals.assign(local, given.target);
            }
            (None, Some(name)) if declares => {
                self.locals.declare(name, given.value, Role::Variable(given.target));
            }
            _ => self.evaluate(left),
        }
    }

    fn all_given(
        &mut self,
        names: impl Iterator<Item = Node<'a>> + Clone,
        values: Node<'a>,
        declares: bool,
    ) -> Vec<Given> {
        let count = names.clone().count();
        let mut given: Vec<Given> = match (values.first(), values.second()) {
            (Some(only), None) if count > 1 && declares => {
                self.results(only, count).into_iter().map(Given::plain).collect()
            }
            (Some(only), None) if count > 1 => {
                self.evaluate(only);
                Vec::new()
            }
            _ => names.zip(values.children()).map(|(n, v)| self.given(n, v, declares)).collect(),
        };
        given.resize(count, Given::plain(TermId::UNKNOWN));
        given
    }

    fn given(&mut self, name: Node<'a>, node: Node<'a>, declares: bool) -> Given {
        let is_variable = name.kind() == Kind::Name && name.text() != "_";
        let is_unset = || {
            let role = self.locals.find(name.text()).map(|local| self.locals.role(local));
            role == Some(Role::Variable(Target::Unset))
        };
        if !is_variable || !(declares || is_unset()) {
            self.evaluate(node);
            return Given::plain(TermId::UNKNOWN);
        }
        if node.kind() == Kind::FunctionLiteral {
            let def = self.name_function(name, node);
            let value = self.function_body(node, def);
            return Given { value, target: Target::Only(value) };
        }
        let mut value = self.value(node);
        if node.is(Kind::Call) {
            value = self.held.hold(&mut self.facts, name.text(), value);
        }
        let is_named = match node.kind() {
            Kind::Name => self.locals.find(node.text()).is_none(),
            kind => kind == Kind::Selector,
        };
        Given { value, target: if is_named { Target::Only(value) } else { Target::Unknown } }
    }

    fn local_values(&mut self, group: Node<'a>) {
        // A constant with neither type nor value repeats the last one that has them.
        let mut given: Vec<Given> = Vec::new();
        for spec in group.children() {
            let values = spec.field(Field::Value);
            if let Some(values) = values {
                given = self.all_given(spec.names(), values, true);
            } else if group.kind() == Kind::Variables {
                let unset = Given { value: TermId::UNKNOWN, target: Target::Unset };
                given = spec.names().map(|_| unset).collect();
            }
            if let Some(written) = spec.field(Field::Type) {
                let declared = self.type_of(written, SiteKind::Type);
                let value = self.facts.term(Term::Typed(declared));
                for one in &mut given {
                    let is_kept =
                        routers::is_plumbing(written.text()) && one.value != TermId::UNKNOWN;
                    one.value = if is_kept { self.typed_value(value, one.value) } else { value };
                }
            }
            for (name, one) in spec.names().zip(&given) {
                self.locals.declare(name.text(), one.value, Role::Variable(one.target));
            }
        }
    }
}
