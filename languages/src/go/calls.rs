//! Calls and conversions, which the grammar cannot tell apart.

use ctxgraph_core::facts::{Argument, Call, SiteKind, Term, TermId};

use super::expressions::{Meaning, Operand};
use super::file::Extractor;
use super::prelude;
use super::tree::{Kind, Node};
use super::types::subscripts;
use crate::syntax::values;

impl<'a> Extractor<'a> {
    pub(super) fn call(
        &mut self,
        mut callee: Operand<'a>,
        node: Node<'a>,
        inner: Node<'a>,
    ) -> Operand<'a> {
        let mut type_args = Vec::new();
        if matches!(inner.kind(), Kind::Index | Kind::GenericType) && callee.may_be_generic() {
            type_args.extend(subscripts(inner).map(|arg| self.value(arg)));
        } else if node.second().is_some_and(|list| list.kind() == Kind::TypeArguments) {
            let brackets = node.second().into_iter().flat_map(Node::children);
            let is_generic =
                callee.may_be_generic() || self.may_instantiate(callee, brackets.clone(), true);
            type_args.extend(brackets.map(|arg| self.value(arg)));
            callee = self.subscripted(callee, is_generic);
        }
        let site = self.facts.facts().sites.len();
        self.cite(callee, true);
        let site = Some(site).filter(|&site| site < self.facts.facts().sites.len());
        let Some(last) = node.children().skip(1).last() else {
            return Operand::value(TermId::UNKNOWN);
        };
        // A conversion has one operand in place of a list.
        let listed = last.kind() == Kind::List;
        let arguments = if listed { last } else { node }.children().skip(usize::from(!listed));
        let builtin = callee.name.filter(|_| callee.meaning == Meaning::Free);
        let builtin = builtin.map_or("", |(_, name)| name.text());
        let mut call = Call::new(callee.term, Vec::new());
        call.type_args = type_args;
        for argument in arguments {
            let makes = matches!(builtin, "make" | "new") && call.args.is_empty();
            call.args.push(match makes && self.may_be_type(argument) {
                true => {
                    let made = self.type_of(argument, SiteKind::Type);
                    Argument::new(self.facts.term(Term::Typed(made)))
                }
                false => self.argument(argument),
            });
        }
        let first = call.args.first().map(|first| first.value);
        let call = values::call(&mut self.facts, call, site);
        if let (Meaning::Local(_), Some((_, name))) = (callee.meaning, callee.name) {
            self.locals.note_call(name.position(), call);
        }
        // Each `mux.NewRouter()` makes a thing of its own, although they are written alike.
        let maker = callee.name.map(|(_, name)| name.text()).filter(|it| it.starts_with("New"));
        let maker = maker.filter(|_| first.is_none());
        let call = maker.map_or(call, |name| self.held.hold(&mut self.facts, name, call));
        // No declaration could describe the results of these built-in functions.
        Operand::value(match (builtin, first, callee.meaning) {
            ("append" | "make" | "new", Some(first), _) => first,
            ("len" | "cap", Some(_), _) => TermId::NOTHING,
            (.., Meaning::TypeLiteral | Meaning::TypeParameter) => {
                self.facts.term(Term::Typed(callee.term))
            }
            _ => call,
        })
    }

    /// The callee of what the grammar took for a call with type arguments.
    fn subscripted(&mut self, callee: Operand<'a>, is_generic: bool) -> Operand<'a> {
        if is_generic {
            let term = self.facts.term(Term::Index { of: callee.term, key: TermId::EXTERNAL });
            return Operand { term, meaning: Meaning::Generic, name: callee.name };
        }
        let of = self.used(callee);
        Operand::value(self.facts.member(of, prelude::ELEMENT))
    }

    fn argument(&mut self, node: Node<'a>) -> Argument {
        let value = self.value(node);
        match node.kind() {
            Kind::Spread => Argument::new(self.facts.member(value, prelude::ELEMENT)),
            _ => Argument::new(value),
        }
    }
}
