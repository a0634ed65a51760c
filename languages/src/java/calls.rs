//! Calls, constructions, lambdas and method references.

use ctxgraph_core::facts::{
    Argument, BindingId, Call, Def, DefKind, Name, Param, ParamKind, SiteKind, Span, Term, TermId,
};
use tree_sitter::Node;

use super::file::{File, child_of_kind, children, field};
use super::types::head_name;
use crate::syntax::{self, values};

/// The arguments of a call that is yet to be made.
struct Given {
    args: Vec<Argument>,
    /// What chooses the overload.
    tuple: TermId,
    /// A lambda's parameters follow from the call, whose term can only come after the lambda's. So
    /// each such argument has a binding for what the call expects at its index.
    contexts: Vec<(BindingId, u32)>,
}

impl<'a> File<'a> {
    pub(crate) fn invocation(&mut self, node: Node<'a>, expected: Option<TermId>) -> TermId {
        let Some(name) = field(node, "name") else { return TermId::UNKNOWN };
        let receiver = field(node, "object").map(|object| self.receiver(node, object));
        let given = self.arguments(field(node, "arguments"));
        let mut callee = match receiver {
            Some(of) => self.overload(of, self.text(name), given.tuple),
            None => self.method_named(self.text(name), given.tuple),
        };
        let site = self.site(SiteKind::Call, callee, name);
        if let Some(written) = field(node, "type_arguments") {
            let args =
                children(written).into_iter().map(|ty| self.ty(ty, SiteKind::Type)).collect();
            callee = self.facts.term(Term::Apply { of: callee, args });
        }
        self.call(callee, given, expected, site)
    }

    pub(crate) fn creation(&mut self, node: Node<'a>, expected: Option<TermId>) -> TermId {
        let Some(written) = field(node, "type") else { return TermId::UNKNOWN };
        let outer = node.child(0).filter(Node::is_named).map(|outer| self.expression(outer));
        let name = head_name(written);
        let class = match outer {
            Some(outer) => self.select(outer, self.text(name)),
            None => self.headed_type(written, None, SiteKind::Type),
        };
        let made = self.construct_for(class, field(node, "arguments"), name, expected);
        if let Some(body) = child_of_kind(node, "class_body") {
            return self.anonymous_class(body, class);
        }
        // Only in `new Box<>(jar)` do the arguments say more about the type than is written.
        let instance = self.typed(class);
        let infers =
            child_of_kind(written, "type_arguments").is_some_and(|it| children(it).is_empty());
        if infers { self.first(vec![made, instance]) } else { instance }
    }

    /// `this(…)` and `super(…)`.
    pub(crate) fn constructor_call(&mut self, node: Node<'a>) {
        let (Some(keyword), Some(class)) = (field(node, "constructor"), self.class()) else {
            return;
        };
        let constructed = match keyword.kind() {
            "this" => self.facts.term(Term::Def(class)),
            _ => self.superclass(class).unwrap_or_else(|| self.facts.builtin("Object", &[])),
        };
        self.field_value(node, "object");
        self.construct(constructed, field(node, "arguments"), keyword);
    }

    /// Calls the constructor of a class, with its site at `at`.
    pub(crate) fn construct(&mut self, class: TermId, arguments: Option<Node<'a>>, at: Node<'a>) {
        self.construct_for(class, arguments, at, None);
    }

    pub(crate) fn tuple(&mut self, terms: &[TermId]) -> TermId {
        self.facts.term(Term::Tuple(terms.into()))
    }

    /// What a method returns, where no call is written.
    pub(crate) fn result_of(&mut self, of: TermId, method: &str, values: &[TermId]) -> TermId {
        let arguments = self.tuple(values);
        let callee = self.overload(of, method, arguments);
        self.facts.call(callee, values)
    }

    pub(crate) fn lambda(&mut self, node: Node<'a>, expected: Option<TermId>) -> TermId {
        let Some(body) = field(node, "body") else { return TermId::UNKNOWN };
        let mut def =
            Def::new(Name::NONE, DefKind::Function, self.within, syntax::span(node, node));
        def.context = expected;
        let def = self.facts.define(def);
        let value = self.inside(def, |file| {
            file.parameters(node, def);
            if body.kind() == "block" {
                file.function_body(body, None)
            } else {
                Some(file.expression(body))
            }
        });
        // A block that returns nothing fits only where no result is wanted, unless it throws.
        let throws = || children(body).last().is_some_and(|it| it.kind() == "throw_statement");
        let def_mut = self.facts.def_mut(def);
        def_mut.declared = (value.is_none() && !throws()).then_some(TermId::NOTHING);
        def_mut.value = value.or(Some(TermId::NOTHING));
        self.facts.term(Term::Def(def))
    }

    pub(crate) fn method_reference(&mut self, node: Node<'a>, expected: Option<TermId>) -> TermId {
        let parts = children(node);
        let (Some(&holder), Some(name)) = (parts.first(), node.children(&mut node.walk()).last())
        else {
            return TermId::UNKNOWN;
        };
        let is_type = holder.kind().contains("type");
        let of = if is_type { self.ty(holder, SiteKind::Type) } else { self.expression(holder) };
        let text = if name.kind() == "new" { "" } else { self.text(name) };
        let method = self.overload(of, text, expected.unwrap_or(TermId::UNKNOWN));
        self.site(SiteKind::Value, method, name);
        method
    }

    fn construct_for(
        &mut self,
        class: TermId,
        arguments: Option<Node<'a>>,
        at: Node<'a>,
        expected: Option<TermId>,
    ) -> TermId {
        let given = self.arguments(arguments);
        let constructor = self.overload(class, "", given.tuple);
        let site = self.site(SiteKind::Construct, constructor, at);
        self.call(constructor, given, expected, site)
    }

    fn arguments(&mut self, list: Option<Node<'a>>) -> Given {
        let (mut args, mut choosing, mut contexts) = (Vec::new(), Vec::new(), Vec::new());
        for (node, index) in list.map(children).unwrap_or_default().into_iter().zip(0..) {
            let context = needs_context(node).then(|| self.facts.binding(Name::NONE));
            let expected = context.map(|context| self.facts.term(Term::Binding(context)));
            let value = self.expecting(node, expected);
            args.push(Argument::new(value));
            choosing.push(self.without_context(value));
            contexts.extend(context.map(|context| (context, index)));
        }
        Given { args, tuple: self.tuple(&choosing), contexts }
    }

    /// Which method `Jar::fill` means may depend on the overload that it is passed to. To choose
    /// that one, it is the only `fill`, or else any function.
    fn without_context(&mut self, value: TermId) -> TermId {
        let Term::Overload { of, name, .. } = *self.facts.get(value) else { return value };
        let only = self.facts.term(Term::Overload { of, name, arguments: TermId::UNKNOWN });
        let any = self.any_function.unwrap_or_else(|| {
            let mut def = Def::new(Name::NONE, DefKind::Function, None, Span::default());
            def.params.push(Param::new(Name::NONE, ParamKind::Rest));
            let def = self.facts.define(def);
            self.facts.term(Term::Def(def))
        });
        self.any_function = Some(any);
        self.first(vec![only, any])
    }

    fn call(
        &mut self,
        callee: TermId,
        given: Given,
        expected: Option<TermId>,
        site: usize,
    ) -> TermId {
        let mut call = Call::new(callee, given.args);
        call.context = expected.filter(|_| !given.contexts.is_empty());
        let call = values::call(&mut self.facts, call, Some(site));
        for (context, index) in given.contexts {
            let expected = self.facts.term(Term::Expected { call, index });
            self.facts.bind(context, expected);
        }
        call
    }
}

/// A function, or a call that is given one: in `jars.sort(comparing(jar -> jar.size()))` the type of
/// `jar` comes from `sort`.
fn needs_context(argument: Node<'_>) -> bool {
    let is_function =
        |node: &Node<'_>| matches!(node.kind(), "lambda_expression" | "method_reference");
    is_function(&argument)
        || field(argument, "arguments").is_some_and(|list| children(list).iter().any(is_function))
}
