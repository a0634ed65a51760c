//! Calls: their sites, their arguments, and the built-in functions that are really syntax.

use ctxgraph_core::facts::{Argument, BaseKind, Call, DefId, Name, SiteKind, Space, Term, TermId};

use super::Extractor;
use super::aliases::is_class_name;
use super::annotations::type_arguments;
use super::expressions::Need;
use super::keys::may_have_keys;
use super::scopes::ScopeKind;
use crate::python::tree::{Kind, Node};
use crate::syntax::values;

impl<'t> Extractor<'t> {
    /// Notes the call of a plain name, and returns the callee.
    pub(super) fn called_name(&mut self, name: Node<'t>) -> TermId {
        let meaning = self.lookup(self.text(name), Space::Value);
        let Some(var) = meaning.var else {
            meaning.referent.into_iter().for_each(|free| self.site(SiteKind::Call, free, name));
            return meaning.value;
        };
        let variable = self.scopes.var(var);
        let is_local = !variable.is_named && variable.scope != ScopeKind::Module;
        let callee = match *self.facts.get(meaning.value) {
            Term::Def(_) | Term::Param { .. } | Term::This { .. } => meaning.value,
            _ if !is_local => meaning.referent.unwrap_or(meaning.value),
            // The binding gives the call the variable's name, not that of whatever was assigned.
            _ => {
                let name = self.facts.name(self.text(name));
                let binding = self.facts.binding(name);
                self.facts.bind(binding, meaning.value);
                self.facts.term(Term::Binding(binding))
            }
        };
        self.site(SiteKind::Call, callee, name);
        meaning.value
    }

    /// Notes the call of something like `(self.given or Default)`, and returns the callee.
    pub(super) fn called_expression(&mut self, node: Node<'t>) -> TermId {
        let callee = self.value(node);
        if callee != TermId::UNKNOWN {
            self.site(SiteKind::Call, callee, node.bare().last_name().unwrap_or(node));
        }
        callee
    }

    /// Notes a call like `Box[int]()` or `handlers[key]()`, and returns the callee.
    pub(super) fn called_subscript(&mut self, node: Node<'t>, of: TermId) -> TermId {
        let name = node.first().and_then(Node::last_name);
        let is_generic = name.is_some_and(|name| is_class_name(self.text(name)))
            || !self.standard_name(of).is_empty();
        let callee = if is_generic {
            let args = type_arguments(node).map(|a| self.annotation(a, SiteKind::Type)).collect();
            self.facts.term(Term::Apply { of, args })
        } else {
            self.subscript(node, of, Need::Value)
        };
        if let Some(name) = name.filter(|_| callee != TermId::UNKNOWN) {
            self.site(SiteKind::Call, callee, name);
        }
        callee
    }

    pub(super) fn call(&mut self, node: Node<'t>, callee: TermId, need: Need) -> TermId {
        let site = self.callee_site.take();
        let Some((_, arguments)) = node.pair() else { return TermId::UNKNOWN };
        // `router.get("/")(show)` has no site of its own, and its argument is a handler.
        let applies_path = matches!(self.facts.get(callee), Term::Call(inner)
            if inner.args.first().is_some_and(|first| values::has_slash(&self.facts, first.value)));
        let need = if site.is_some() || applies_path { Need::Value } else { need };
        if arguments.is(Kind::Generator) {
            let args = vec![Argument::new(self.evaluate(arguments, need))];
            return values::call(&mut self.facts, Call::new(callee, args), site);
        }
        if let Some(value) = self.special_call(callee, arguments) {
            let args = arguments.children().map(|_| Argument::new(TermId::UNKNOWN)).collect();
            values::call(&mut self.facts, Call::new(callee, args), site);
            return value;
        }
        if need == Need::Effects && !arguments.children().any(|a| given(a).is(Kind::Lambda)) {
            self.effects_within(arguments);
            return TermId::UNKNOWN;
        }
        let args: Vec<_> = arguments.children().map(|argument| self.argument(argument)).collect();
        let lambdas: Vec<_> = (arguments.children().zip(&args).zip(0..))
            .filter(|((argument, _), _)| given(*argument).is(Kind::Lambda))
            .filter_map(|((_, arg), index)| Some((self.def_id(arg.value)?, index)))
            .collect();
        let mut call = Call::new(callee, args);
        call.context = self.distinction(arguments);
        let call = values::call(&mut self.facts, call, site);
        self.list_addition(node, call);
        self.argument_keys(call, callee, arguments);
        self.quote_arguments(call, arguments);
        for (lambda, index) in lambdas {
            let context = self.facts.term(Term::Expected { call, index });
            self.facts.def_mut(lambda).context = Some(context);
        }
        // Each `Flask()` makes a thing of its own, although they are written alike.
        let is_plain = arguments.first().is_none() && !node.parent().is(Kind::Decorator);
        let is_imported = matches!(self.facts.get(callee), Term::Member { .. });
        let name = Some(self.callee_name(callee)).filter(|_| is_plain && is_imported);
        match name.filter(|name| is_class_name(name)).map(str::to_owned) {
            Some(name) => self.held.hold(&mut self.facts, &name, call),
            None => call,
        }
    }

    /// `patterns.append(more)`, among the statements of the module that has made the list.
    fn list_addition(&mut self, node: Node<'t>, call: TermId) -> Option<()> {
        (self.scopes.current().kind == ScopeKind::Module).then_some(())?;
        let (list, method) = node.first().filter(|it| it.is(Kind::Attribute))?.pair()?;
        matches!(method.text(), "append" | "extend" | "insert").then_some(())?;
        let Term::Call(call) = self.facts.get(call) else { return None };
        let Term::Member { of, .. } = *self.facts.get(call.callee) else { return None };
        let more = call.args.last()?.value;
        if !matches!(self.facts.get(of), Term::Member { .. } | Term::Free(_)) {
            self.extend_list(list, of, more);
        }
        Some(())
    }

    fn argument(&mut self, node: Node<'t>) -> Argument {
        if self.is_starred(node) {
            let is_splat = matches!(node.kind(), Kind::Splat | Kind::DoubleSplat);
            return Argument::spread(self.value(node.first().filter(|_| is_splat).unwrap_or(node)));
        }
        let keyword = node.first().filter(|_| node.is(Kind::Keyword));
        let name = keyword.map_or(Name::NONE, |keyword| self.facts.name(self.text(keyword)));
        // A role may ask whether a flag is set.
        let is_set = keyword.is_some() && given(node).is(Kind::True);
        Argument::named(name, if is_set { self.facts.term(Term::Int(1)) } else { self.value(node) })
    }

    pub(super) fn is_starred(&self, node: Node<'t>) -> bool {
        self.source.as_bytes().get(node.start()) == Some(&b'*')
    }

    /// The result of a call that no signature can describe. It reads the arguments if there is one.
    fn special_call(&mut self, callee: TermId, list: Node<'t>) -> Option<TermId> {
        let mut arguments = list.children();
        let (first, second, third) = (arguments.next(), arguments.next(), arguments.next());
        if matches!(*self.facts.get(callee), Term::Member { name, .. } if self.facts.text(name) == "__new__")
        {
            let class = self.value(first?);
            list.children().skip(1).for_each(|argument| self.effects(argument));
            return Some(match *self.facts.get(class) {
                Term::This { owner, .. } => self.facts.term(Term::This { owner, is_static: false }),
                _ => self.typed(class),
            });
        }
        match (self.standard_name(callee), first, second) {
            ("super", ..) => Some(self.super_call(first, second)),
            ("type", Some(object), None) => {
                let object = self.value(object);
                Some(self.class_of(object))
            }
            ("cast", Some(to), Some(value)) if third.is_none() && !to.is(Kind::Keyword) => {
                let to = self.annotation(to, SiteKind::Type);
                self.effects(value);
                Some(self.typed(to))
            }
            ("getattr", Some(object), Some(name)) => {
                let text = name.literal()?;
                let object = self.value(object);
                let member = self.member(object, text);
                self.site(SiteKind::Value, member, name);
                let default = third.map(|default| self.value(default));
                Some(self.facts.union([member].into_iter().chain(default)))
            }
            _ => None,
        }
    }

    fn super_call(&mut self, class: Option<Node<'t>>, receiver: Option<Node<'t>>) -> TermId {
        let scope = *self.scopes.current();
        let named = class.map(|class| self.value(class));
        receiver.into_iter().for_each(|receiver| self.effects(receiver));
        if let Some(later) =
            named.zip(scope.class).and_then(|(mixin, class)| self.bases_after(class, mixin))
        {
            return later;
        }
        let owner = named.or_else(|| scope.class.map(|class| self.facts.term(Term::Def(class))));
        let is_static = scope.is_static;
        owner.map_or(TermId::UNKNOWN, |owner| self.facts.term(Term::Super { owner, is_static }))
    }

    /// What `super(Mixin, self)` reaches in a class that has the plain `mixin` among its bases.
    fn bases_after(&mut self, class: DefId, mixin: TermId) -> Option<TermId> {
        self.def_of(mixin).filter(|mixin| mixin.bases.is_empty())?;
        let bases =
            self.facts.def(class).bases.iter().filter(|base| base.kind == BaseKind::Extends);
        let later: Box<[_]> =
            bases.map(|base| base.term).skip_while(|&base| base != mixin).skip(1).collect();
        let later = (!later.is_empty()).then(|| self.facts.term(Term::Intersection(later)))?;
        Some(self.typed(later))
    }

    /// Tells a lambda, or the keys of a dictionary, which type is declared for its place.
    pub(super) fn expect(&mut self, node: Option<Node<'t>>, value: TermId, declared: TermId) {
        if let Some(lambda) = self.def_id(value)
            && node.is_some_and(|node| node.bare().is(Kind::Lambda))
        {
            self.facts.def_mut(lambda).context = Some(self.typed(declared));
        } else if let Some(node) = node.filter(|&node| may_have_keys(node)) {
            let expected = self.typed(declared);
            self.display_keys(node, expected);
        }
    }
}

/// The expression of an argument, without its keyword.
pub(super) fn given(argument: Node<'_>) -> Node<'_> {
    let value = argument.pair().filter(|_| argument.is(Kind::Keyword));
    value.map_or(argument, |(_, value)| value).bare()
}
