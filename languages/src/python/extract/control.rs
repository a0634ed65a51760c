//! Follows branches, loops, `try` and `with`, and joins the values that come out of them.

use ctxgraph_core::facts::{BindingId, SiteKind, Term, TermId};

use super::expressions::Need;
use super::flow::{Exit, Loop, Values};
use super::scopes::VarId;
use super::{Extractor, bound};
use crate::python::tree::{Kind, Node, Op};

/// Later clauses of a chain learn nothing more from failed tests, which keeps its cost linear.
pub(super) const MAX_CLAUSES: usize = 64;

/// A variable that a loop assigns: what it is at the top of each round, and before the first.
struct Carried {
    var: VarId,
    binding: BindingId,
    before: Option<TermId>,
}

impl<'t> Extractor<'t> {
    pub(super) fn if_statement(&mut self, node: Node<'t>) {
        let start = self.flow.mark();
        let mut exits = Vec::new();
        // The way through all the failed tests so far, and the values that it has changed.
        let mut onward = Exit { changes: Vec::new(), dead: self.flow.dead };
        let clauses = std::iter::once(node).chain(node.children().filter(|c| c.is(Kind::Elif)));
        for (index, clause) in clauses.enumerate() {
            let Some(condition) = clause.first() else { continue };
            self.resume(&onward);
            let test = self.test(condition, Need::Effects);
            let constant = self.constant(condition);
            let tested = self.flow.mark();
            if index < MAX_CLAUSES {
                self.flow.set_all(&test.fails);
                self.flow.dead |= constant == Some(true);
                onward = self.flow.since(start);
                self.flow.undo(tested);
            }
            self.flow.set_all(&test.holds);
            self.flow.dead |= constant == Some(false);
            let first_site = self.facts.facts().sites.len();
            self.suite(clause);
            if constant == Some(true) && condition.text().contains("TYPE_CHECKING") {
                self.mark_types_only(first_site);
            }
            exits.push(self.flow.leave(start));
        }
        self.resume(&onward);
        node.child(Kind::Else).into_iter().for_each(|clause| self.suite(clause));
        exits.push(self.flow.leave(start));
        self.join(&exits);
    }

    /// Marks the imports among the sites from this one on.
    fn mark_types_only(&mut self, first_site: usize) {
        for index in first_site..self.facts.facts().sites.len() {
            let site = self.facts.site_mut(index);
            site.types_only = site.kind == SiteKind::Import;
        }
    }

    pub(super) fn resume(&mut self, exit: &Exit) {
        self.flow.set_all(&exit.changes);
        self.flow.dead = exit.dead;
    }

    /// What a condition always is to a type checker.
    fn constant(&self, condition: Node<'t>) -> Option<bool> {
        let is_checking = |node: Node<'t>| {
            node.bare().last_name().is_some_and(|name| self.text(name) == "TYPE_CHECKING")
        };
        let operand = |node: Node<'t>| match node.kind() {
            Kind::True => Some(true),
            Kind::Number if self.text(node) == "1" => Some(true),
            Kind::Not => is_checking(node.first()?).then_some(false),
            _ => is_checking(node).then_some(true),
        };
        let (mut rest, op) = (condition.bare(), condition.bare().op());
        let decisive = Some(op == Op::Or);
        while let Some((left, right)) =
            rest.pair().filter(|_| rest.op() == op && matches!(op, Op::And | Op::Or))
        {
            if [left, right].map(|side| operand(side.bare())).contains(&decisive) {
                return decisive;
            }
            rest = left.bare();
        }
        operand(condition.bare())
    }

    pub(super) fn loop_statement(&mut self, node: Node<'t>) {
        let (Some((first, second)), Some(body)) = (node.pair(), node.child(Kind::Block)) else {
            return self.block(node);
        };
        let element = node.is(Kind::For).then(|| {
            let iterable = self.value(second);
            self.element(iterable, node.op())
        });
        let carried = self.carry(body);
        let head = self.flow.mark();
        let finished = if let Some(element) = element {
            self.assign(first, element, first);
            self.flow.since(head)
        } else {
            self.loop_test(first)
        };
        self.flow.loops.push(Loop { head, breaks: Vec::new(), continues: Vec::new() });
        self.block(body);
        let Some(Loop { mut breaks, mut continues, .. }) = self.flow.loops.pop() else { return };
        continues.push(self.flow.leave(head));
        self.close_loop(&carried, &continues);
        self.resume(&finished);
        node.child(Kind::Else).into_iter().for_each(|clause| self.suite(clause));
        breaks.push(self.flow.leave(head));
        self.join(&breaks);
    }

    /// Goes on where the condition of a `while` holds, and returns the way out where it fails.
    fn loop_test(&mut self, condition: Node<'t>) -> Exit {
        let head = self.flow.mark();
        let test = self.test(condition, Need::Effects);
        let tested = self.flow.mark();
        self.flow.set_all(&test.fails);
        self.flow.dead |= self.constant(condition) == Some(true);
        let finished = self.flow.since(head);
        self.flow.undo(tested);
        self.flow.set_all(&test.holds);
        finished
    }

    fn carry(&mut self, body: Node<'t>) -> Vec<Carried> {
        let mut assigned = Vec::new();
        bound::names(body, &mut |name, _| assigned.push(self.scopes.local(name)));
        assigned.sort_unstable();
        assigned.dedup();
        let carry = |var| {
            let before = self.flow.get(var).or(self.scopes.var(var).settled);
            let name = self.facts.name(self.scopes.var(var).name);
            let binding = self.facts.binding(name);
            let term = self.facts.term(Term::Binding(binding));
            self.flow.set(var, term);
            self.scopes.forget_attributes(var);
            Carried { var, binding, before }
        };
        assigned.into_iter().map(carry).collect()
    }

    fn close_loop(&mut self, carried: &[Carried], rounds: &[Exit]) {
        let live = rounds.iter().filter(|round| !round.dead);
        let mut changes: Values = live.flat_map(|round| &round.changes).copied().collect();
        changes.sort_unstable();
        for &Carried { var, binding, before } in carried {
            let own = &changes[changes.partition_point(|change| change.0 < var)..];
            let again = own.iter().take_while(|change| change.0 == var).map(|change| change.1);
            let head = self.flow.get(var);
            let merged = self.merge(again.chain(before));
            // A round that leaves the variable alone adds nothing, and would only make a cycle.
            let members = self.alternatives(merged);
            let value = self.facts.union(members.into_iter().filter(|&m| Some(m) != head));
            self.facts.bind(binding, value);
        }
    }

    pub(super) fn alternatives(&self, value: TermId) -> Vec<TermId> {
        match self.facts.get(value) {
            Term::Union(members) => members.to_vec(),
            _ => vec![value],
        }
    }

    pub(super) fn try_statement(&mut self, node: Node<'t>) {
        let start = self.flow.mark();
        self.suite(node);
        // An exception may come at any point of the body.
        let history = self.flow.history(start);
        node.child(Kind::Else).into_iter().for_each(|clause| self.suite(clause));
        let mut exits = vec![self.flow.leave(start)];
        let groups = history.chunk_by(|a, b| a.0 == b.0);
        let interrupted: Values =
            groups.map(|group| (group[0].0, self.merge(group.iter().map(|g| g.1)))).collect();
        for (index, handler) in node.children().filter(|c| c.is(Kind::Except)).enumerate() {
            if index < MAX_CLAUSES {
                self.flow.set_all(&interrupted);
            }
            self.handler(handler);
            exits.push(self.flow.leave(start));
        }
        self.join(&exits);
        if let Some(clause) = node.child(Kind::Finally) {
            let dead = std::mem::take(&mut self.flow.dead);
            self.suite(clause);
            self.flow.dead |= dead;
        }
    }

    fn handler(&mut self, clause: Node<'t>) {
        let mut parts = clause.children().filter(|part| !part.is(Kind::Block));
        let (caught, target) = match parts.next() {
            Some(both) if both.is(Kind::As) => (both.first(), both.children().nth(1)),
            caught => (caught, parts.next()),
        };
        match (caught, target) {
            (Some(caught), Some(target)) if clause.op() != Op::Comma => {
                let to = self.classes(caught);
                let narrowed = Term::Narrow { of: TermId::UNKNOWN, to, holds: true };
                // `except*` binds a group of what it names.
                let is_group = clause.op() == Op::Multiply;
                let error = if is_group { TermId::EXTERNAL } else { self.facts.term(narrowed) };
                self.assign(target, error, target);
            }
            _ => caught.into_iter().chain(target).chain(parts).for_each(|part| self.effects(part)),
        }
        self.suite(clause);
    }

    pub(super) fn with_statement(&mut self, node: Node<'t>) {
        let items = node.first().filter(|clause| !clause.is(Kind::Block));
        for item in items.into_iter().flat_map(Node::children).filter_map(Node::first) {
            match item.bare().pair().filter(|_| item.bare().is(Kind::As)) {
                Some((manager, target)) => {
                    let manager = self.value(manager);
                    let value = self.entered(manager, node.op());
                    self.assign(target, value, target);
                }
                None => self.effects(item),
            }
        }
        let was_dead = self.flow.dead;
        self.suite(node);
        // A manager that expects an exception goes on after the `raise`.
        let last = node.child(Kind::Block).and_then(|block| block.children().last());
        let swallows =
            |items| ["raises", "Raises", "suppress"].iter().any(|w| str::contains(items, w));
        if last.is_some_and(|last| last.is(Kind::Raise))
            && items.is_some_and(|items| swallows(self.text(items)))
        {
            self.flow.dead = was_dead;
        }
    }
}
