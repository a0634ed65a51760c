//! Calls, constructions, lambdas and method references.

use crate::syntax;
use ctxgraph_core::facts::{Argument, BaseKind, Call, Def, DefKind, Name, SiteKind, Term, TermId};
use tree_sitter::Node;

use super::file::{File, child_of_kind, children, field};

impl<'a> File<'a> {
    pub(crate) fn invocation(&mut self, node: Node<'a>) -> TermId {
        let (Some(name), Some(arguments)) = (field(node, "name"), field(node, "arguments")) else {
            return TermId::UNKNOWN;
        };
        let count = children(arguments).len() as u32;
        let mut callee = match field(node, "object") {
            Some(object) => {
                let of = self.receiver(node, object);
                self.select(of, self.text(name), Some(count))
            }
            None => self.method_named(self.text(name), count),
        };
        self.site(SiteKind::Call, callee, name);
        if let Some(written) = field(node, "type_arguments") {
            let args =
                children(written).into_iter().map(|ty| self.ty(ty, SiteKind::Type)).collect();
            callee = self.facts.term(Term::Apply { of: callee, args });
        }
        self.call(callee, Some(arguments), false)
    }

    pub(crate) fn creation(&mut self, node: Node<'a>) -> TermId {
        let Some(written) = field(node, "type") else { return TermId::UNKNOWN };
        let outer = node.child(0).filter(Node::is_named).map(|outer| self.expression(outer));
        let class = match outer.filter(|_| written.kind() == "type_identifier") {
            Some(outer) => {
                let inner = self.select(outer, self.text(written), None);
                self.site(SiteKind::Construct, inner, written);
                inner
            }
            None => self.headed_type(written, Some(SiteKind::Construct), SiteKind::Type),
        };
        let made = self.call(class, field(node, "arguments"), true);
        if let Some(body) = child_of_kind(node, "class_body") {
            self.anonymous_class(body, class);
        }
        made
    }

    /// `this(…)` calls the constructor, and `super(…)` constructs the base class.
    pub(crate) fn constructor_call(&mut self, node: Node<'a>) {
        let (Some(keyword), Some(class)) = (field(node, "constructor"), self.class()) else {
            return;
        };
        let (named, constructed) = if keyword.kind() == "this" {
            (
                self.within.map(|own| self.facts.term(Term::Def(own))),
                self.facts.term(Term::Def(class)),
            )
        } else {
            let bases = &self.facts.def(class).bases;
            let base = bases.iter().find(|base| base.kind == BaseKind::Extends).map(|it| it.term);
            (base, base.unwrap_or(TermId::EXTERNAL))
        };
        named.into_iter().for_each(|term| self.site(SiteKind::Call, term, keyword));
        self.field_value(node, "object");
        self.call(constructed, field(node, "arguments"), true);
    }

    /// What a call returns.
    pub(crate) fn call(
        &mut self,
        callee: TermId,
        arguments: Option<Node<'a>>,
        construct: bool,
    ) -> TermId {
        let mut args = Vec::new();
        // A lambda's parameters follow from the call, whose term can only come after the lambda's.
        let mut contexts = Vec::new();
        for (node, index) in arguments.map(children).unwrap_or_default().into_iter().zip(0..) {
            let context =
                (node.kind() == "lambda_expression").then(|| self.facts.binding(Name::NONE));
            let expected = context.map(|context| self.facts.term(Term::Binding(context)));
            args.push(Argument::new(self.expecting(node, expected)));
            contexts.extend(context.map(|context| (context, index)));
        }
        let mut call = Call::new(callee, args);
        call.construct = construct;
        let call = self.facts.term(Term::Call(Box::new(call)));
        for (context, index) in contexts {
            let expected = self.facts.term(Term::Expected { call, index });
            self.facts.bind(context, expected);
        }
        call
    }

    pub(crate) fn lambda(&mut self, node: Node<'a>, expected: Option<TermId>) -> TermId {
        let (Some(parameters), Some(body)) = (field(node, "parameters"), field(node, "body"))
        else {
            return TermId::UNKNOWN;
        };
        let mut def =
            Def::new(Name::NONE, DefKind::Function, self.within, syntax::span(node, node));
        def.context = expected;
        let def = self.facts.define(def);
        let bare = parameters.kind() == "identifier";
        let value = self.inside(def, |file| {
            file.parameters(if bare { vec![parameters] } else { children(parameters) }, def);
            if body.kind() == "block" {
                file.function_body(body, None)
            } else {
                file.expression(body)
            }
        });
        self.facts.def_mut(def).value = Some(value);
        self.facts.term(Term::Def(def))
    }

    pub(crate) fn method_reference(&mut self, node: Node<'a>) -> TermId {
        let parts = children(node);
        let Some(&holder) = parts.first() else { return TermId::UNKNOWN };
        let is_type = holder.kind().contains("type");
        let of = if is_type { self.ty(holder, SiteKind::Type) } else { self.expression(holder) };
        // `Type::new` has no second name.
        let &[_, .., name] = &parts[..] else { return of };
        let method = self.facts.member(of, self.text(name));
        self.site(SiteKind::Value, method, name);
        method
    }
}
