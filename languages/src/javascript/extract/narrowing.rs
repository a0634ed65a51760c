//! What follows from a condition being true or false. The condition has been read already.

use ctxgraph_core::facts::{Space, Term, TermId};

use super::{Extractor, idioms};
use crate::javascript::tree::{Kind, Mark, Node};

/// A disjunction of more operands than this narrows nothing.
const MAX_ALTERNATIVES: usize = 16;
/// A longer condition, in bytes, is not looked at again through the constant that holds it.
const MAX_NAMED_CONDITION: usize = 300;

impl<'t> Extractor<'t> {
    pub(super) fn assume(&mut self, condition: Node<'t>, holds: bool) {
        self.nested(|this| this.assume_bare(condition.bare(), holds));
    }

    fn assume_bare(&mut self, test: Node<'t>, holds: bool) -> Option<()> {
        if test.is(Kind::Identifier) {
            return self.assume_named(test, holds);
        }
        let (left, right) = (test.first()?, test.last()?);
        match test.kind() {
            Kind::Unary if test.has(Mark::Not) => self.assume(left, !holds),
            Kind::Call => self.assume_guard(test, holds)?,
            Kind::Binary if test.has(Mark::And) || test.has(Mark::Or) => {
                let operands = operands(test);
                if test.has(Mark::And) == holds {
                    operands.into_iter().for_each(|operand| self.assume(operand, holds));
                } else {
                    self.assume_any(&operands, |this, operand| this.assume(operand, holds));
                }
            }
            Kind::Binary if test.has(Mark::InstanceOf) => {
                let to = self.value_of(right);
                self.narrow(left, |of| Term::Narrow { of, to, holds });
            }
            Kind::Binary if test.has(Mark::In) && !self.is_opaque(self.value_of(right)) => {
                let member = self.facts.name(left.literal()?);
                self.narrow(right, |of| Term::Having { of, member, equals: None, holds });
            }
            Kind::Binary if test.has(Mark::Equal) || test.has(Mark::Unequal) => {
                let constant_first = left.literal().is_some();
                let (subject, constant) =
                    if constant_first { (right, left) } else { (left, right) };
                self.assume_equal(subject, constant, test.has(Mark::Equal) == holds);
            }
            _ => {}
        }
        Some(())
    }

    /// `const isGroup = shape instanceof Group`, tested later. The names in such a condition are not
    /// followed in turn, which keeps the work linear.
    fn assume_named(&mut self, name: Node<'t>, holds: bool) -> Option<()> {
        let symbol =
            self.scopes.find(name, Space::Value).filter(|_| !self.flow.in_named_condition)?;
        let condition = self.tree.node(self.variable(symbol).condition?);
        (condition.text().len() <= MAX_NAMED_CONDITION).then_some(())?;
        self.flow.in_named_condition = true;
        self.assume(condition, holds);
        self.flow.in_named_condition = false;
        Some(())
    }

    /// Narrows to what holds if any one of these does.
    pub(super) fn assume_any(
        &mut self,
        options: &[Node<'t>],
        assume: impl Fn(&mut Self, Node<'t>) + Copy,
    ) {
        match options {
            _ if options.len() > MAX_ALTERNATIVES => {}
            [] => {}
            [only] => assume(self, *only),
            [first, others @ ..] => {
                let fork = self.flow.fork();
                assume(self, *first);
                let first = self.flow.rewind(fork);
                self.assume_any(others, assume);
                self.join(fork, first);
            }
        }
    }

    /// `subject === constant`, in a comparison or a `switch`.
    pub(super) fn assume_equal(
        &mut self,
        subject: Node<'t>,
        constant: Node<'t>,
        holds: bool,
    ) -> Option<()> {
        let subject = subject.bare();
        match subject.kind() {
            Kind::Primitive if subject.text() == "true" => self.assume(constant, holds),
            Kind::Call if constant.is(Kind::Primitive) => {
                self.assume(subject, holds == (constant.text() == "true"));
            }
            Kind::Unary if subject.has(Mark::TypeOf) => {
                let operand = subject.first()?;
                (constant.literal()? == "string" && !self.is_opaque(self.value_of(operand)))
                    .then_some(())?;
                let to = self.facts.builtin("String", &[]);
                self.narrow(operand, |of| Term::Narrow { of, to, holds });
            }
            _ => {
                let (object, name) = subject.access()?;
                let named = constant.literal().is_some() || constant.last_name().is_some();
                let equals =
                    Some(self.value_of(constant)).filter(|&value| named && !self.is_opaque(value));
                if equals.is_some() && !self.is_opaque(self.value_of(object)) {
                    let member = self.facts.name(name.word());
                    self.narrow(object, |of| Term::Having { of, member, equals, holds });
                }
            }
        }
        Some(())
    }

    /// `isShape(x)` may narrow its first argument, and `x.isShape()` its receiver.
    pub(super) fn assume_guard(&mut self, call: Node<'t>, holds: bool) -> Option<()> {
        let subject = idioms::arguments(call).next().or_else(|| Some(call.first()?.access()?.0))?;
        if idioms::is_call_of(call, "Array", &["isArray"]) {
            let to = self.facts.builtin("Array", &[]);
            return self.narrow(subject, |of| Term::Narrow { of, to, holds });
        }
        let test = Some(self.value_of(call)).filter(|&test| test != TermId::UNKNOWN)?;
        self.narrow(subject, |of| Term::Guard { of, test, holds })
    }

    fn narrow(&mut self, subject: Node<'t>, narrowed: impl FnOnce(TermId) -> Term) -> Option<()> {
        let place = self.place(subject, true)?;
        (!self.flow.in_named_condition || !self.flow.was_assigned(place)).then_some(())?;
        let of = self.known(place).unwrap_or(self.value_of(subject));
        let value = self.term(narrowed(of));
        self.narrow_place(place, value);
        Some(())
    }
}

/// The operands of `a && b && c`, or of any other run of one operator, in order.
pub(super) fn operands(mut node: Node<'_>) -> Vec<Node<'_>> {
    let operator = |node: Node<'_>| [Mark::And, Mark::Or, Mark::Nullish].map(|mark| node.has(mark));
    let wanted = operator(node);
    let mut operands = Vec::new();
    while node.is(Kind::Binary) && operator(node) == wanted {
        let Some(left) = node.first() else { break };
        operands.extend(left.next());
        node = left;
    }
    operands.push(node);
    operands.reverse();
    operands
}
