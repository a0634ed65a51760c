//! Displays and comprehensions, as instances of the prelude's containers.

use ctxgraph_core::facts::{Term, TermId};

use super::Extractor;
use super::expressions::Need;
use super::scopes::ScopeKind;
use crate::python::tree::{Kind, Node, Op};

/// A longer tuple is a sequence.
const MAX_ITEMS: usize = 32;
/// A container of more different things is a table. Type checkers leave its entries unknown, and a
/// call of one would otherwise claim them all.
const MAX_ALTERNATIVES: usize = 8;

impl<'t> Extractor<'t> {
    pub(super) fn collection(&mut self, node: Node<'t>) -> TermId {
        if node.is(Kind::Dictionary) {
            return self.dictionary(node);
        }
        let items: Vec<_> = node.children().map(|item| self.item(item)).collect();
        let class = match node.kind() {
            Kind::List => "list",
            Kind::Set => "set",
            _ if items.len() > MAX_ITEMS || node.children().any(|i| self.is_starred(i)) => "tuple",
            _ if items.is_empty() => return self.instance("tuple", &[TermId::NOTHING]),
            _ => return self.facts.term(Term::Tuple(items.into())),
        };
        let element = self.common(items);
        self.instance(class, &[element])
    }

    fn item(&mut self, node: Node<'t>) -> TermId {
        if !self.is_starred(node) {
            return self.value(node);
        }
        let iterable = self.value(node.first().filter(|_| node.is(Kind::Splat)).unwrap_or(node));
        self.element(iterable, Op::Absent)
    }

    fn dictionary(&mut self, node: Node<'t>) -> TermId {
        let (mut keys, mut values) = (Vec::new(), Vec::new());
        for entry in node.children() {
            let (key, value) = match (entry.pair(), entry.first()) {
                (Some((key, value)), _) => (self.widened(key), self.widened(value)),
                (None, Some(other)) => {
                    let other = self.value(other);
                    let value = self.facts.term(Term::Index { of: other, key: TermId::UNKNOWN });
                    (self.element(other, Op::Absent), value)
                }
                (None, None) => continue,
            };
            keys.push(key);
            values.push(value);
        }
        let arguments = [self.common(keys), self.common(values)];
        self.instance("dict", &arguments)
    }

    /// A value, without the text of a string.
    fn widened(&mut self, node: Node<'t>) -> TermId {
        match node.literal(self.source) {
            Some(_) => self.instance("str", &[]),
            None => self.value(node),
        }
    }

    /// Any one of the items of a container.
    fn common(&mut self, mut items: Vec<TermId>) -> TermId {
        for item in &mut items {
            if matches!(self.facts.get(*item), Term::Text(_)) {
                *item = self.instance("str", &[]);
            }
        }
        items.sort_unstable();
        items.dedup();
        match *items {
            [] | [TermId::NOTHING] => TermId::UNKNOWN,
            _ if items.len() > MAX_ALTERNATIVES => TermId::UNKNOWN,
            _ => self.facts.union(items),
        }
    }

    pub(super) fn comprehension(&mut self, node: Node<'t>, need: Need) -> Option<TermId> {
        let body = node.first()?;
        let (outer, mut saved) = (self.scopes.at, Vec::new());
        for clause in node.children().skip(1) {
            match (clause.kind(), clause.pair()) {
                (Kind::ForClause, Some((target, iterable))) => {
                    let iterable = self.value(iterable);
                    // The first iterable belongs to the scope around, which may be a class.
                    if self.scopes.at == outer {
                        self.enter(ScopeKind::Comprehension, None);
                    }
                    let element = self.element(iterable, clause.op());
                    self.assign(target, element, target);
                }
                _ => {
                    let test = clause.first().map(|condition| self.test(condition, Need::Effects));
                    test.into_iter().for_each(|test| self.assume(&test.holds, &mut saved));
                }
            }
        }
        let parts = match body.pair().filter(|_| body.is(Kind::Pair)) {
            Some((key, value)) => vec![self.evaluate(key, need), self.evaluate(value, need)],
            None => vec![self.evaluate(body, need)],
        };
        self.retract(saved);
        self.scopes.at = outer;
        let class = match node.kind() {
            _ if need == Need::Effects => return None,
            Kind::ListComprehension => "list",
            Kind::SetComprehension => "set",
            Kind::DictionaryComprehension => "dict",
            _ if node.children().any(|clause| clause.op() == Op::Async) => "AsyncGenerator",
            _ => "Generator",
        };
        Some(self.instance(class, &parts))
    }
}
