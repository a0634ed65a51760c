//! Turns expressions into terms, and notes a site for each name that they use.

use ctxgraph_core::facts::{SiteKind, Space, Term, TermId};

use super::Extractor;
use super::control::MAX_CLAUSES;
use super::scopes::{Meaning, VarId};
use super::terms::is_blank;
use crate::python::tree::{Kind, Node, Op};

/// Making no terms for the results that are thrown away keeps the facts small.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Need {
    Value,
    /// Only the sites and the assignments. The term that comes back means nothing.
    Effects,
}

impl<'t> Extractor<'t> {
    pub(super) fn value(&mut self, node: Node<'t>) -> TermId {
        self.evaluate(node, Need::Value)
    }

    pub(super) fn effects(&mut self, node: Node<'t>) {
        self.evaluate(node, Need::Effects);
    }

    pub(super) fn effects_within(&mut self, node: Node<'t>) {
        node.children().for_each(|child| self.effects(child));
    }

    pub(super) fn evaluate(&mut self, node: Node<'t>, need: Need) -> TermId {
        self.nested(|this| this.expression(node, need)).flatten().unwrap_or(TermId::UNKNOWN)
    }

    fn expression(&mut self, node: Node<'t>, need: Need) -> Option<TermId> {
        Some(match node.kind() {
            Kind::Identifier => self.read(node, Space::Value, SiteKind::Value).value,
            Kind::Attribute | Kind::Call | Kind::Subscript | Kind::Binary => self.chain(node, need),
            Kind::None => TermId::NOTHING,
            Kind::Number | Kind::True | Kind::False | Kind::Ellipsis => TermId::EXTERNAL,
            Kind::String | Kind::Strings => self.string(node, need)?,
            Kind::Parenthesized | Kind::Type => self.evaluate(node.first()?, need),
            Kind::Boolean | Kind::Not => self.test(node, need).value,
            Kind::Comparison => {
                self.effects_within(node);
                TermId::EXTERNAL
            }
            Kind::Conditional => self.conditional(node, need),
            Kind::Unary => self.unary(node, need)?,
            Kind::Await => {
                let value = self.evaluate(node.first()?, need);
                self.awaited(value)
            }
            Kind::Walrus => {
                let (name, value) = node.pair()?;
                let value = self.value(value);
                let var = self.scopes.outside_comprehensions(self.text(name));
                self.write(var, value);
                value
            }
            Kind::Yield => self.yield_expression(node)?,
            Kind::Lambda => self.lambda(node, None)?,
            Kind::Tuple | Kind::List | Kind::Set | Kind::Dictionary if need == Need::Value => {
                self.collection(node)
            }
            Kind::ListComprehension
            | Kind::SetComprehension
            | Kind::DictionaryComprehension
            | Kind::Generator => self.comprehension(node, need)?,
            Kind::Keyword => self.evaluate(node.children().nth(1)?, need),
            Kind::AsTarget => {
                self.assign(node, TermId::UNKNOWN, node);
                return None;
            }
            Kind::Dotted | Kind::Parameters => return None,
            _ => {
                self.effects_within(node);
                return None;
            }
        })
    }

    /// Looks a name up, with a site if it is no local variable.
    pub(super) fn read(&mut self, name: Node<'_>, space: Space, kind: SiteKind) -> Meaning {
        let meaning = self.lookup(self.text(name), space);
        if let Some(referent) = meaning.referent.filter(|&term| self.specifier(term).is_none()) {
            self.site(kind, referent, name);
        }
        meaning
    }

    pub(super) fn member(&mut self, of: TermId, name: &str) -> TermId {
        if name == "__class__" {
            return self.class_of(of);
        }
        self.imported_submodule(of, name).unwrap_or_else(|| self.facts.member(of, name))
    }

    /// Attributes, calls, subscripts and operators, which nest to the left without limit.
    fn chain(&mut self, node: Node<'t>, need: Need) -> TermId {
        let (base, mut head) = (self.spine.len(), node);
        // The grammar sometimes puts the star of `*a.b()` on the first name alone.
        while matches!(
            head.kind(),
            Kind::Attribute | Kind::Call | Kind::Subscript | Kind::Binary | Kind::Splat
        ) && let Some(inner) = head.first()
        {
            self.spine.extend((!head.is(Kind::Splat)).then_some(head));
            head = inner;
        }
        // A link's value matters if a member is taken further out, as `.title` or `["title"]`.
        let has_string = |link: &Node<'t>| link.pair().is_some_and(|(_, key)| key.is(Kind::String));
        let takes_member = |link: &Node<'t>| {
            link.is(Kind::Attribute) || link.is(Kind::Subscript) && has_string(link)
        };
        let outermost_member = self.spine[base..].iter().position(takes_member);
        let need_at = |index: usize| match outermost_member {
            Some(outermost) if index >= base + outermost => Need::Value,
            _ => need,
        };
        let is_called = |this: &Self| this.spine[base..].last().is_some_and(|l| l.is(Kind::Call));
        let (mut value, mut var) = match head.kind() {
            Kind::Identifier if is_called(self) => (self.called_name(head), None),
            Kind::Identifier => {
                let meaning = self.read(head, Space::Value, SiteKind::Value);
                (meaning.value, meaning.var)
            }
            _ if self.spine.len() == base => return TermId::UNKNOWN,
            _ if is_called(self) => (self.called_expression(head), None),
            _ => (self.evaluate(head, need_at(self.spine.len())), None),
        };
        while self.spine.len() > base
            && let Some(link) = self.spine.pop()
        {
            let need = if is_called(self) { Need::Value } else { need_at(self.spine.len()) };
            (value, var) = match link.kind() {
                Kind::Attribute => self.attribute(link, value, var, is_called(self)),
                Kind::Call => (self.call(link, value, need), None),
                Kind::Subscript if is_called(self) => (self.called_subscript(link, value), None),
                Kind::Subscript => (self.subscript(link, value, need), None),
                _ => (self.binary(link, value, need), None),
            };
            // Only `getattr` gives a member, and calling that is a call by name.
            if link.is(Kind::Call)
                && is_called(self)
                && (matches!(self.facts.get(value), Term::Member { .. })
                    || link.first().is_some_and(|callee| callee.text() == "getattr"))
            {
                self.site(SiteKind::Call, value, link);
            }
        }
        value
    }

    fn attribute(
        &mut self,
        node: Node<'t>,
        of: TermId,
        owner: Option<VarId>,
        is_called: bool,
    ) -> (TermId, Option<VarId>) {
        let Some(name) = node.last_name() else { return (TermId::UNKNOWN, None) };
        let member = self.member(of, self.text(name));
        if is_called {
            self.site(SiteKind::Call, member, name);
        } else if !is_blank(of) && matches!(self.facts.get(member), Term::Member { .. }) {
            self.site(SiteKind::Value, member, name);
        }
        let var = owner.and_then(|owner| self.scopes.attribute(owner, self.text(name)));
        (var.and_then(|var| self.flow.get(var)).unwrap_or(member), var)
    }

    pub(super) fn subscript(&mut self, node: Node<'t>, of: TermId, need: Need) -> TermId {
        node.pair().into_iter().for_each(|(_, key)| _ = self.string_key(of, key, false));
        let mut keys = node.children().skip(1);
        let (Some(key), None, Need::Value) = (keys.next(), keys.next(), need) else {
            node.children().skip(1).for_each(|key| self.effects(key));
            return self.index(of, TermId::UNKNOWN, need);
        };
        let key = match self.text(key) {
            _ if key.is(Kind::Slice) => {
                self.effects(key);
                return of;
            }
            text => match text.parse() {
                Ok(number) => self.facts.term(Term::Int(number)),
                Err(_) => self.value(key),
            },
        };
        self.index(of, key, need)
    }

    fn index(&mut self, of: TermId, key: TermId, need: Need) -> TermId {
        if is_blank(of) || need == Need::Effects {
            return TermId::UNKNOWN;
        }
        self.facts.term(Term::Index { of, key })
    }

    fn binary(&mut self, node: Node<'t>, left: TermId, need: Need) -> TermId {
        let Some((_, right)) = node.pair() else { return TermId::UNKNOWN };
        let right = self.evaluate(right, need);
        if need == Need::Value { self.operate(left, node.op(), right) } else { TermId::UNKNOWN }
    }

    fn unary(&mut self, node: Node<'t>, need: Need) -> Option<TermId> {
        let operand = self.evaluate(node.first()?, need);
        let method = match node.op() {
            _ if is_blank(operand) || need == Need::Effects => return Some(operand),
            Op::Invert => "__invert__",
            Op::Subtract => "__neg__",
            _ => "__pos__",
        };
        Some(self.send(operand, method, &[]))
    }

    /// `a if b else c if d else e`, which nests to the right without limit.
    fn conditional(&mut self, mut node: Node<'t>, need: Need) -> TermId {
        let (mut values, mut saved) = (Vec::new(), Vec::new());
        while node.is(Kind::Conditional) {
            let mut parts = node.children();
            let (Some(then), Some(condition), Some(otherwise)) =
                (parts.next(), parts.next(), parts.next())
            else {
                self.retract(saved);
                return TermId::UNKNOWN;
            };
            let test = self.test(condition, Need::Effects);
            values.push(self.assuming(&test.holds, |this| this.evaluate(then, need)));
            if values.len() < MAX_CLAUSES {
                self.assume(&test.fails, &mut saved);
            }
            node = otherwise;
        }
        values.push(self.evaluate(node, need));
        self.retract(saved);
        if need == Need::Value { self.merge(values) } else { TermId::UNKNOWN }
    }

    fn yield_expression(&mut self, node: Node<'t>) -> Option<TermId> {
        let mut value = node.first().map_or(TermId::NOTHING, |value| self.value(value));
        let delegate = value;
        if node.op() == Op::From {
            value = self.element(delegate, Op::Absent);
        }
        self.outcome.yields.push(value);
        if node.op() == Op::From {
            return Some(self.facts.member(delegate, super::functions::RESULT));
        }
        // What is sent into a generator is the second argument of its declared type.
        let Term::Apply { args, .. } = self.facts.get(self.outcome.declared?) else { return None };
        Some(self.typed(*args.get(1)?))
    }
}
