//! Conditionals, loops, `switch` and `try`: which values reach the code after them.

use std::ops::Range;

use ctxgraph_core::facts::{BindingId, Term, TermId};

use super::variables::Binds;
use super::{Extractor, narrowing};
use crate::javascript::protocol;
use crate::javascript::scopes::{SymbolId, declares_its_variable};
use crate::javascript::tree::{Field, Kind, Mark, Node};

/// A variable that a region assigns, as the region found it.
struct Entry {
    symbol: SymbolId,
    value: TermId,
    /// How many values it had been given.
    given: usize,
}

impl<'t> Extractor<'t> {
    /// An `if` statement or a conditional expression, with all that are chained to it by `else`.
    pub(super) fn conditional(&mut self, first: Node<'t>, expected: Option<TermId>) -> TermId {
        let mut forks = Vec::new();
        let mut values = Vec::new();
        let mut branch = |this: &mut Self, node: Node<'t>| match first.kind() {
            Kind::If => this.statement(node),
            _ => values.push((node, this.expecting(node, expected))),
        };
        let mut next = Some(first);
        while let Some(node) = next.filter(|node| node.kind() == first.kind()) {
            let condition = node.field(Field::Condition);
            condition.into_iter().for_each(|condition| _ = self.expression(condition));
            let fork = self.flow.fork();
            condition.into_iter().for_each(|condition| self.assume(condition, true));
            node.field(Field::Consequence).into_iter().for_each(|then| branch(self, then));
            forks.push((fork, self.flow.rewind(fork)));
            condition.into_iter().for_each(|condition| self.assume(condition, false));
            let alternative = node.field(Field::Alternative);
            next = if node.is(Kind::If) { alternative.and_then(Node::first) } else { alternative };
        }
        next.into_iter().for_each(|otherwise| branch(self, otherwise));
        forks.into_iter().rev().for_each(|(fork, then)| self.join(fork, then));
        self.alternatives(values)
    }

    /// `a && b`, `a || b` or `a ?? b`, of any length.
    pub(super) fn logical(&mut self, node: Node<'t>, expected: Option<TermId>) -> TermId {
        let mut forks = Vec::new();
        let mut values: Vec<(Node<'t>, TermId)> = Vec::new();
        for operand in narrowing::operands(node) {
            if let Some(&(before, _)) = values.last() {
                let fork = self.flow.fork();
                forks.push((fork, self.flow.rewind(fork)));
                if !node.has(Mark::Nullish) {
                    self.assume(before, node.has(Mark::And));
                }
            }
            values.push((operand, self.expecting(operand, expected)));
        }
        forks.into_iter().rev().for_each(|(fork, skipped)| self.join(fork, skipped));
        let skipped = if node.has(Mark::And) { values.len() - 1 } else { 0 };
        self.alternatives(values.split_off(skipped))
    }

    /// Any one of these values. An empty literal beside others is only a default for them.
    fn alternatives(&mut self, mut values: Vec<(Node<'t>, TermId)>) -> TermId {
        let is_empty = |node: Node<'_>| {
            matches!(node.kind(), Kind::Object | Kind::Array) && node.first().is_none()
        };
        if !values.iter().all(|&(node, _)| is_empty(node)) {
            values.retain(|&(node, _)| !is_empty(node));
        }
        self.either(values.into_iter().map(|(_, value)| value))
    }

    pub(super) fn for_loop(&mut self, node: Node<'t>) {
        let initializer = node.field(Field::Initializer);
        initializer.into_iter().for_each(|initializer| self.statement(initializer));
        self.repeated(initializer.map_or(node.start(), Node::end)..node.end(), |this| {
            let condition = node.field(Field::Condition);
            let body = node.field(Field::Body);
            let tests_first =
                body.zip(condition).is_none_or(|(body, test)| test.start() < body.start());
            if let Some(condition) = condition.filter(|_| tests_first) {
                this.expression(condition);
                this.assume(condition, true);
            }
            let last = [node.field(Field::Increment), condition.filter(|_| !tests_first)];
            body.into_iter()
                .chain(last.into_iter().flatten())
                .for_each(|part| this.statement(part));
        });
    }

    pub(super) fn for_in(&mut self, node: Node<'t>) {
        let iterable =
            node.field(Field::Right).map_or(TermId::UNKNOWN, |right| self.expression(right));
        let value = match (node.has(Mark::Of), node.has(Mark::Await)) {
            (false, _) => self.container("String", &[]),
            (true, false) => self.element(iterable),
            (true, true) => self.awaited_element(iterable),
        };
        let binds =
            if declares_its_variable(node) { Binds::Declaration } else { Binds::Assignment };
        self.repeated(node.start()..node.end(), |this| {
            node.field(Field::Left).into_iter().for_each(|left| this.pattern(left, value, binds));
            node.field(Field::Body).into_iter().for_each(|body| this.statement(body));
        });
    }

    /// What a loop over this value yields.
    pub(super) fn element(&mut self, iterable: TermId) -> TermId {
        self.element_by(iterable, protocol::ITERATOR)
    }

    fn awaited_element(&mut self, iterable: TermId) -> TermId {
        let (plain, own) =
            (self.element(iterable), self.element_by(iterable, protocol::ASYNC_ITERATOR));
        // A built-in type answers "external" for a member that it lacks, so its iterator goes first.
        let element = self.first(plain, own);
        self.awaited(element)
    }

    fn element_by(&mut self, iterable: TermId, method: &str) -> TermId {
        if self.is_opaque(iterable) {
            return TermId::UNKNOWN;
        }
        let method = self.facts.member(iterable, method);
        let iterator = self.facts.call(method, &[]);
        self.facts.member(iterator, protocol::ELEMENT)
    }

    pub(super) fn switch(&mut self, node: Node<'t>) {
        let Some(subject) = node.field(Field::Value) else { return };
        self.expression(subject);
        let entries = self.entries(node.start()..node.end());
        let cases = || node.list(Field::Body);
        cases().for_each(|case| self.hoist(case));
        let labels: Vec<_> = cases().filter_map(|case| case.field(Field::Value)).collect();
        labels.iter().for_each(|&label| _ = self.expression(label));

        // The labels that lead to the next statements; `None` stands for `default`.
        let mut leading: Vec<Option<Node<'t>>> = Vec::new();
        for case in cases() {
            leading.push(case.field(Field::Value));
            if case.field(Field::Body).is_none() {
                continue;
            }
            let fork = self.flow.fork();
            match leading[..] {
                [None] => {
                    labels.iter().for_each(|&label| _ = self.assume_equal(subject, label, false))
                }
                _ => {
                    let options: Option<Vec<_>> = leading.iter().take(64).copied().collect();
                    let equal =
                        |this: &mut Self, label| _ = this.assume_equal(subject, label, true);
                    self.assume_any(&options.unwrap_or_default(), equal);
                }
            }
            self.statements(case.children().filter(|child| child.role() == Field::Body));
            let falls_through = !self.flow.dead;
            self.flow.undo(fork);
            if !falls_through {
                leading.clear();
            }
        }
        self.widen(&entries);
    }

    pub(super) fn try_statement(&mut self, node: Node<'t>) {
        let entries = self.entries(node.start()..node.end());
        let fork = self.flow.fork();
        node.field(Field::Body).into_iter().for_each(|body| self.statement(body));
        let tried = self.flow.rewind(fork);
        match node.child(Kind::Catch) {
            Some(handler) => {
                self.widen(&entries);
                let parameter = handler.field(Field::Parameter);
                parameter
                    .into_iter()
                    .for_each(|p| self.pattern(p, TermId::UNKNOWN, Binds::Declaration));
                handler.field(Field::Body).into_iter().for_each(|body| self.statement(body));
            }
            None => self.flow.dead = true,
        }
        self.join(fork, tried);
        node.last()
            .filter(|last| last.is(Kind::Other))
            .into_iter()
            .for_each(|last| self.statement(last));
    }

    /// A labelled statement, which a `break` may leave at any point.
    pub(super) fn labeled(&mut self, node: Node<'t>) {
        let entries = self.entries(node.start()..node.end());
        let fork = self.flow.fork();
        self.statements(node.children());
        self.flow.undo(fork);
        self.widen(&entries);
    }

    /// Reads code that runs any number of times. Each variable that it assigns starts as whatever
    /// it held before or is given inside.
    fn repeated(&mut self, range: Range<usize>, read: impl FnOnce(&mut Self)) {
        let entries = self.entries(range);
        let carry = |entry: &Entry| {
            let name = self.tree.node(self.scopes.symbol(entry.symbol).declaration).text();
            let name = self.facts.name(name);
            let binding = self.facts.binding(name);
            let value = self.term(Term::Binding(binding));
            self.flow.assign(self.flow.variable(entry.symbol), value, self.frame.function);
            binding
        };
        let carried: Vec<BindingId> = entries.iter().map(carry).collect();
        let fork = self.flow.fork();
        read(self);
        self.flow.undo(fork);
        for (entry, binding) in entries.iter().zip(carried) {
            let value = self.any_since(entry);
            self.facts.bind(binding, value);
        }
    }

    fn entries(&mut self, range: Range<usize>) -> Vec<Entry> {
        let mut entries = Vec::new();
        for symbol in self.scopes.written_in(range.clone()) {
            if self.tree.node(self.scopes.symbol(symbol).declaration).start() < range.start {
                let value =
                    self.known(self.flow.variable(symbol)).unwrap_or_else(|| self.general(symbol));
                entries.push(Entry { symbol, value, given: self.variable(symbol).values.len() });
            }
        }
        entries
    }

    fn any_since(&mut self, entry: &Entry) -> TermId {
        let mut values = self.variable(entry.symbol).values[entry.given..].to_vec();
        values.push(entry.value);
        self.either(values)
    }

    /// Lets each variable hold anything that it has held since its entry.
    fn widen(&mut self, entries: &[Entry]) {
        for entry in entries {
            let value = self.any_since(entry);
            self.flow.assign(self.flow.variable(entry.symbol), value, self.frame.function);
        }
    }
}
