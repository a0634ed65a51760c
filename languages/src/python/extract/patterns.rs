//! Follows a `match` statement: its patterns narrow the subject and bind its parts.

use ctxgraph_core::facts::{SiteKind, Space, Term, TermId};

use super::Extractor;
use super::expressions::Need;
use crate::python::tree::{Kind, Node, Op};

impl<'t> Extractor<'t> {
    pub(super) fn match_statement(&mut self, node: Node<'t>) {
        let subjects: Vec<_> = node.children().filter(|part| !part.is(Kind::Block)).collect();
        let values: Vec<_> = subjects.iter().map(|&subject| self.value(subject)).collect();
        let (subject, var) = match (&*values, &*subjects) {
            (&[value], &[only]) => (value, self.path(only).map(|(var, _)| var)),
            _ => (self.facts.term(Term::Tuple(values.into())), None),
        };
        let start = self.flow.mark();
        let (mut exits, mut exhaustive) = (Vec::new(), false);
        for case in node.child(Kind::Block).into_iter().flat_map(Node::children) {
            let matched = match case.first() {
                Some(_) if case.op() == Op::Comma => self.sequence_pattern(case, subject),
                Some(pattern) => self.pattern(pattern, subject),
                None => continue,
            };
            if let Some(var) = var.filter(|_| matched != subject) {
                self.flow.set(var, matched);
            }
            match case.child(Kind::IfClause).and_then(Node::first) {
                Some(guard) => {
                    let test = self.test(guard, Need::Effects);
                    self.flow.set_all(&test.holds);
                }
                None => exhaustive |= case.first().is_some_and(|only| self.text(only) == "_"),
            }
            self.suite(case);
            exits.push(self.flow.leave(start));
        }
        if !exhaustive {
            exits.push(self.flow.since(start));
        }
        self.join(&exits);
    }

    /// Binds the names in a pattern, and returns what the subject is if it matches.
    fn pattern(&mut self, node: Node<'t>, subject: TermId) -> TermId {
        self.nested(|this| this.nested_pattern(node, subject)).flatten().unwrap_or(subject)
    }

    fn nested_pattern(&mut self, node: Node<'t>, subject: TermId) -> Option<TermId> {
        match node.kind() {
            Kind::CasePattern => return Some(self.pattern(node.first()?, subject)),
            Kind::ClassPattern => return self.class_pattern(node, subject),
            Kind::Tuple if node.op() != Op::Comma => {
                return Some(self.pattern(node.first()?, subject));
            }
            Kind::Tuple | Kind::List => return Some(self.sequence_pattern(node, subject)),
            Kind::UnionPattern => {
                let choices: Vec<_> = node.children().map(|c| self.pattern(c, subject)).collect();
                return Some(self.facts.union(choices));
            }
            Kind::As => {
                let (pattern, name) = node.pair()?;
                let matched = self.pattern(pattern, subject);
                self.assign(name, matched, name);
                return Some(matched);
            }
            Kind::Dotted if node.pair().is_some() => _ = self.dotted(node),
            Kind::Dotted => self.assign(node.first()?, subject, node),
            Kind::SplatPattern => self.assign(node.first()?, TermId::UNKNOWN, node),
            Kind::Other => {
                let key = TermId::UNKNOWN;
                let value = self.facts.term(Term::Index { of: subject, key });
                node.children().for_each(|part| _ = self.pattern(part, value));
            }
            _ => {}
        }
        None
    }

    fn sequence_pattern(&mut self, node: Node<'t>, subject: TermId) -> TermId {
        let mut after_splat = false;
        for (index, item) in node.children().filter(|c| c.is(Kind::CasePattern)).enumerate() {
            after_splat |= item.child(Kind::SplatPattern).is_some();
            let value = match after_splat {
                true => self.element(subject, Op::Absent),
                false => self.facts.nth(subject, index as i32),
            };
            self.pattern(item, value);
        }
        subject
    }

    fn class_pattern(&mut self, node: Node<'t>, subject: TermId) -> Option<TermId> {
        let to = self.dotted(node.first()?)?;
        let matched = self.facts.term(Term::Narrow { of: subject, to, holds: true });
        for (index, argument) in node.children().skip(1).filter_map(Node::first).enumerate() {
            // The grammar reads `key=C() as name` as `(key=C()) as name`.
            let (argument, alias) = match argument.pair().filter(|_| argument.is(Kind::As)) {
                Some((inner, alias)) => (inner.first().unwrap_or(inner), Some(alias)),
                None => (argument, None),
            };
            let (pattern, value) = match argument.first() {
                Some(key) if argument.is(Kind::KeywordPattern) => {
                    let member = self.facts.member(matched, self.text(key));
                    self.site(SiteKind::Value, member, key);
                    (argument.children().nth(1), member)
                }
                _ => (Some(argument), self.positional_part(to, matched, index)),
            };
            let value = pattern.map_or(value, |pattern| self.pattern(pattern, value));
            alias.into_iter().for_each(|name| self.assign(name, value, name));
        }
        Some(matched)
    }

    /// A built-in class matches as a whole; any other lists its parts in `__match_args__`.
    fn positional_part(&mut self, class: TermId, matched: TermId, index: usize) -> TermId {
        if !self.standard_name(class).is_empty() {
            return matched;
        }
        let parts = self.facts.member(matched, super::classes::PARTS);
        self.facts.nth(parts, index as i32)
    }

    fn dotted(&mut self, node: Node<'t>) -> Option<TermId> {
        let mut names = node.children();
        let mut value = self.read(names.next()?, Space::Value, SiteKind::Value).value;
        for name in names {
            value = self.member(value, self.text(name));
            self.site(SiteKind::Value, value, name);
        }
        Some(value)
    }
}
