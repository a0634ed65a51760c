//! Displays and comprehensions, as instances of the prelude's containers.

use ctxgraph_core::facts::{Argument, Call, Term, TermId};

use super::Extractor;
use super::expressions::Need;
use super::scopes::ScopeKind;
use super::terms::is_blank;
use crate::python::tree::{Kind, Node, Op};
use crate::syntax::values;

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
        let has_texts = items.iter().any(|&item| values::is_text(&self.facts, item));
        let keeps = has_texts && items.len() <= MAX_ITEMS || self.is_table(&items);
        let written = keeps.then(|| Term::Tuple(items[..].into()));
        let element = self.common(items);
        let typed = self.instance(class, &[element]);
        written.map_or(typed, |written| values::with_contents(&mut self.facts, typed, written))
    }

    /// Whether the items of a list may be routes or routers: `[path("users/", users), …]`.
    fn is_table(&self, items: &[TermId]) -> bool {
        let takes_text =
            |call: &Call| call.args.iter().any(|it| values::may_be_text(&self.facts, it.value));
        items.iter().any(|&item| match self.facts.get(item) {
            Term::Call(call) => takes_text(call) || items.len() > MAX_ALTERNATIVES,
            Term::Member { .. } | Term::Tuple(_) => items.len() > MAX_ALTERNATIVES,
            _ => false,
        })
    }

    /// After `patterns += more` or `patterns.append(more)`, a module's list or a table has its old
    /// type, and both contents.
    pub(super) fn extend_list(&mut self, name: Node<'t>, before: TermId, more: TermId) {
        let has_contents = |list: TermId| match self.facts.get(list) {
            Term::First(both) => {
                matches!(both.last().map(|&it| self.facts.get(it)), Some(Term::Tuple(_)))
            }
            _ => false,
        };
        let is_made = matches!(self.facts.get(more), Term::Call(_) | Term::Member { .. });
        let is_kept = has_contents(more) && !is_blank(before)
            || is_made && self.scopes.current().kind == ScopeKind::Module;
        let is_list = !values::may_be_text(&self.facts, before)
            && !is_blank(before)
            && before != TermId::EXTERNAL;
        if name.is(Kind::Identifier) && is_kept && is_list && self.def_id(before).is_none() {
            let var = self.scopes.local(self.text(name));
            let value =
                values::with_contents(&mut self.facts, before, Term::Tuple([before, more].into()));
            self.write(var, value);
        }
    }

    fn item(&mut self, node: Node<'t>) -> TermId {
        if !self.is_starred(node) {
            return self.value(node);
        }
        let iterable = self.value(node.first().filter(|_| node.is(Kind::Splat)).unwrap_or(node));
        self.element(iterable, Op::Absent)
    }

    fn dictionary(&mut self, node: Node<'t>) -> TermId {
        let (mut keys, mut values, mut named) = (Vec::new(), Vec::new(), Vec::new());
        for entry in node.children() {
            let (key, value) = match (entry.pair(), entry.first()) {
                (Some((key, value)), _) => {
                    let entry = (self.widened(key), self.widened(value));
                    named.extend(key.literal().map(|name| (name, value.literal(), entry.1)));
                    entry
                }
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
        let typed = self.instance("dict", &arguments);
        self.with_paths(typed, &named)
    }

    /// A table of paths keeps its entries, as `dict(users="/users")` would. Each comes with its
    /// key, its text if it is a plain string, and its value.
    fn with_paths(&mut self, typed: TermId, entries: &[(&str, Option<&str>, TermId)]) -> TermId {
        let is_path = |&(_, text, value): &(&str, Option<&str>, TermId)| match text {
            Some(text) => text.starts_with('/'),
            None => values::has_slash(&self.facts, value),
        };
        // `{"get": "list"}` names the method that answers a request.
        let is_method = |entry: &(&str, Option<&str>, TermId)| {
            entry.1.is_some() && matches!(entry.0, "get" | "post" | "put" | "patch" | "delete")
        };
        if !entries.iter().any(|entry| is_path(entry) || is_method(entry)) {
            return typed;
        }
        let mut call = Call::new(self.facts.builtin("dict", &[]), Vec::new());
        for &(key, text, value) in entries {
            let value = text.and_then(|text| values::text(&mut self.facts, text)).unwrap_or(value);
            call.args.push(Argument::named(self.facts.name(key), value));
        }
        values::with_contents(&mut self.facts, typed, Term::Call(Box::new(call)))
    }

    /// A value, without the text of a string.
    fn widened(&mut self, node: Node<'t>) -> TermId {
        match node.literal() {
            Some(_) => {
                self.name_in_string(node);
                self.instance("str", &[])
            }
            None => self.value(node),
        }
    }

    /// Any one of the items of a container.
    fn common(&mut self, mut items: Vec<TermId>) -> TermId {
        for item in &mut items {
            if values::is_text(&self.facts, *item) {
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

    /// What the body of a comprehension adds: an item, with `*` its elements, and with `**` its keys
    /// and values.
    fn yielded(&mut self, body: Node<'t>, need: Need) -> Vec<TermId> {
        if self.is_starred(body) {
            return vec![self.item(body)];
        }
        let value = self.evaluate(body, need);
        match body.lead(None).filter(|&c| c == '*').count() {
            0 => vec![value],
            1 => vec![self.element(value, Op::Absent)],
            _ => {
                let values = self.facts.term(Term::Index { of: value, key: TermId::UNKNOWN });
                vec![self.element(value, Op::Absent), values]
            }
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
            None => self.yielded(body, need),
        };
        self.retract(saved);
        self.scopes.at = outer;
        let class = match node.kind() {
            _ if need == Need::Effects => return None,
            Kind::ListComprehension => "list",
            Kind::SetComprehension if parts.len() == 2 => "dict",
            Kind::SetComprehension => "set",
            Kind::DictionaryComprehension => "dict",
            _ if node.children().any(|clause| clause.op() == Op::Async) => "AsyncGenerator",
            _ => "Generator",
        };
        let typed = self.instance(class, &parts);
        Some(match parts[..] {
            [path] if values::has_slash(&self.facts, path) => {
                values::with_contents(&mut self.facts, typed, Term::Tuple([path].into()))
            }
            _ => typed,
        })
    }
}
