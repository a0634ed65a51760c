//! Functions, methods and lambdas: their definitions now, and their bodies later.

use ctxgraph_core::facts::{Def, DefFlags, DefId, DefKind, Name, Term, TermId};

use super::decorators::Traits;
use super::parameters::{Local, Receiver};
use super::scopes::{Capture, ScopeId, ScopeKind};
use super::{Extractor, bound, describe};
use crate::python::tree::{Kind, Node, Op};

/// The field, declared by the prelude, that holds what a generator returns.
pub(super) const RESULT: &str = "__result__";

/// The body of a function, which waits for the scopes around it to be complete.
pub(super) struct Body<'t> {
    def: DefId,
    node: Node<'t>,
    around: ScopeId,
    locals: Vec<Local<'t>>,
    captures: Vec<Capture>,
    traits: Traits,
    /// The result as it is annotated, before any wrapping.
    declared: Option<TermId>,
}

/// What the body that is being followed gives back.
#[derive(Default)]
pub(super) struct Outcome {
    pub(super) declared: Option<TermId>,
    pub(super) returns: Vec<TermId>,
    pub(super) yields: Vec<TermId>,
}

impl<'t> Extractor<'t> {
    /// `whole` is the function with its decorators.
    pub(super) fn function(&mut self, node: Node<'t>, whole: Node<'t>) -> Option<()> {
        let name = node.first().filter(|name| name.is(Kind::Identifier))?;
        let traits = Traits { is_async: node.op() == Op::Async, ..self.traits(whole) };
        let (mut def, traits) = self.new_function(name, whole, traits);
        def.signature = describe::header(node, self.source);
        def.summary = describe::docstring(node.child(Kind::Block).and_then(Node::first));
        let (visible, own) = self.define_overloaded(def, name, traits.is_overload);
        let around = self.scopes.at;
        self.inside(Some(visible), |this| {
            this.decorators(whole, visible);
            let variables = this.type_parameters(node.child(Kind::TypeList), own);
            this.callable(node, own, traits, variables);
        });
        self.scopes.at = around;
        if traits.is_fixture {
            self.offer_fixture(visible);
        }
        if self.in_class() && name.text() == "__get__" {
            self.mark_property_class(node);
        }
        if node.child(Kind::Type).is_some_and(|result| self.text(result).ends_with("NoReturn")) {
            self.interface.never_return.insert(self.text(name));
        }
        if !traits.flags.contains(DefFlags::SETTER) {
            self.bind_definition(name, visible);
        }
        Some(())
    }

    /// `bound` is the name that the lambda is assigned to, and the assignment.
    pub(super) fn lambda(
        &mut self,
        node: Node<'t>,
        bound: Option<(Node<'t>, Node<'t>)>,
    ) -> Option<TermId> {
        let (def, traits) = match bound {
            Some((name, whole)) => {
                let (mut def, traits) = self.new_function(name, whole, Traits::default());
                describe::variable(&mut def, whole, self.source);
                (def, traits)
            }
            None => {
                let mut def =
                    Def::new(Name::NONE, DefKind::Function, self.within, Default::default());
                def.holder = self.holder_of(node);
                (def, Traits { receiver: Receiver::None, ..Traits::default() })
            }
        };
        let def = self.facts.define(def);
        self.callable(node, def, traits, Vec::new());
        bound.into_iter().for_each(|(name, _)| self.bind_definition(name, def));
        Some(self.facts.term(Term::Def(def)))
    }

    /// The variable or field that a lambda is bound to through wrappers: `load` in
    /// `load = retry(cached(lambda: ...))`. A keyword's lambda is an option, as `key=` is.
    fn holder_of(&mut self, lambda: Node<'t>) -> Option<DefId> {
        let is_data =
            |def: &DefId| matches!(self.facts.def(*def).kind, DefKind::Variable | DefKind::Field);
        let holder = self.within.filter(is_data)?;
        let mut wrapped = lambda;
        while wrapped.parent().is(Kind::Arguments) {
            wrapped = wrapped.parent().parent();
            let wrapper = wrapped.first().filter(|callee| callee.is(Kind::Identifier));
            // `list(map(lambda: ..., rows))` runs it at once.
            let wrapper = wrapper.map_or(TermId::UNKNOWN, |name| self.peek(name));
            if !matches!(
                self.standard_name(wrapper),
                "" | "property" | "classmethod" | "staticmethod"
            ) {
                return None;
            }
        }
        wrapped.parent().is(Kind::Assignment).then_some(holder)
    }

    fn new_function(
        &mut self,
        name: Node<'t>,
        whole: Node<'t>,
        mut traits: Traits,
    ) -> (Def, Traits) {
        let text = self.text(name);
        let is_method = self.in_class();
        let kind = if is_method { DefKind::Method } else { DefKind::Function };
        let mut def = self.new_def(kind, name, whole);
        def.flags
            .set(DefFlags::TEST, self.is_test && self.caller.is_none() && text.starts_with("test"));
        if !is_method {
            return (def, Traits { receiver: Receiver::None, flags: DefFlags::empty(), ..traits });
        }
        if matches!(text, "__new__" | "__init_subclass__" | "__class_getitem__") {
            traits.receiver = Receiver::Class;
        }
        def.flags |= traits.flags | DefFlags::MEMBER;
        def.flags.set(DefFlags::STATIC, traits.receiver != Receiver::Instance);
        def.flags.set(DefFlags::CONSTRUCTOR, matches!(text, "__init__" | "__new__"));
        def.flags.set(DefFlags::PRIVATE, text.starts_with("__") && !text.ends_with("__"));
        (def, traits)
    }

    /// Returns the definition that has the node, and the one that gets this signature and body.
    /// Overloads share one node, which moves to the implementation if one follows.
    fn define_overloaded(&mut self, def: Def, name: Node<'t>, is_overload: bool) -> (DefId, DefId) {
        let key = (self.scopes.at, self.text(name));
        if !is_overload {
            let Some(head) = self.interface.overloaded.remove(&key) else {
                let def = self.facts.define(def);
                return (def, def);
            };
            let first = std::mem::replace(self.facts.def_mut(head), def);
            let def = self.facts.def_mut(head);
            def.overloads = first.overloads;
            if def.summary.is_empty() {
                def.summary = first.summary;
            }
            return (head, head);
        }
        let heads = &mut self.interface.overloaded;
        let head = *heads.entry(key).or_insert_with(|| self.facts.define(def.clone()));
        let mut hidden = def.with_flags(DefFlags::HIDDEN);
        hidden.flags.remove(DefFlags::MEMBER);
        (hidden.signature, hidden.summary) = Default::default();
        let hidden = self.facts.define(hidden);
        self.facts.def_mut(head).overloads.push(hidden);
        (head, hidden)
    }

    /// Binds the name of a function, a class or an alias in the current scope.
    pub(super) fn bind_definition(&mut self, name: Node<'t>, def: DefId) {
        let term = self.facts.term(Term::Def(def));
        self.write_named(self.text(name), term);
        if let Some(class) = self.scopes.current().class.filter(|_| self.in_class()) {
            self.members.insert((class, self.text(name)), def);
        }
    }

    /// Reads the signature, and leaves the body for later.
    fn callable(&mut self, node: Node<'t>, def: DefId, traits: Traits, variables: Vec<TermId>) {
        let locals = self.signature(node, def, traits.receiver, variables);
        let Some(body) = node.children().last() else { return };
        let declared = self.facts.def(def).declared;
        if let Some(declared) = declared {
            let wrapped = match self.facts.get(declared) {
                Term::Apply { args, .. } if traits.is_manager && !args.is_empty() => {
                    let entered = args[0];
                    self.facts.builtin(manager(traits), &[entered])
                }
                _ if traits.is_async && !bound::yields(body) => {
                    self.facts.builtin("Awaitable", &[declared])
                }
                _ => declared,
            };
            self.facts.def_mut(def).declared = Some(wrapped);
        }
        if !self.is_stub {
            let (around, captures) = (self.scopes.at, self.captures(body));
            let body = Body { def, node: body, around, locals, captures, traits, declared };
            self.waiting.push_back(body);
        }
    }

    pub(super) fn body(&mut self, body: Body<'t>) {
        let Body { def, node, traits, declared, .. } = body;
        self.scopes.at = body.around;
        self.enter(ScopeKind::Function, Some(def));
        if traits.receiver != Receiver::None {
            self.scopes.current_mut().is_static = traits.receiver == Receiver::Class;
        }
        (self.within, self.caller) = (Some(def), Some(def));
        for (var, value, writes) in body.captures {
            if self.scopes.var(var).writes == writes {
                self.flow.set(var, value);
            }
        }
        let uses_fixtures = traits.is_fixture || self.facts.def(def).flags.contains(DefFlags::TEST);
        for Local { name, value, declared } in body.locals {
            let value = if uses_fixtures { self.request_fixture(def, name, value) } else { value };
            let var = self.scopes.local(self.text(name));
            self.write(var, value);
            self.scopes.var_mut(var).declared = declared;
        }
        self.declare_bound(node);
        self.outcome = Outcome { declared, ..Outcome::default() };
        if node.is(Kind::Block) {
            self.block(node);
        } else {
            let value = self.value(node);
            self.outcome.returns.push(value);
        }
        if declared.is_none() {
            self.facts.def_mut(def).value = Some(self.inferred_result(traits));
        } else if self.outcome.yields.is_empty() && !self.outcome.returns.is_empty() {
            let returns = std::mem::take(&mut self.outcome.returns);
            self.facts.def_mut(def).value = Some(self.merge(returns));
        }
    }

    fn inferred_result(&mut self, traits: Traits) -> TermId {
        let Outcome { returns, yields, .. } = std::mem::take(&mut self.outcome);
        // A body that returns nothing may well be a placeholder for an override that does.
        let result = match self.merge(returns) {
            TermId::NOTHING => TermId::UNKNOWN,
            result => result,
        };
        if yields.is_empty() {
            return if traits.is_async { self.instance("Awaitable", &[result]) } else { result };
        }
        let yielded = self.merge(yields);
        match traits {
            Traits { is_manager: true, .. } => self.instance(manager(traits), &[yielded]),
            Traits { is_async: true, .. } => self.instance("AsyncGenerator", &[yielded]),
            _ => self.instance("Generator", &[yielded, TermId::UNKNOWN, result]),
        }
    }
}

fn manager(traits: Traits) -> &'static str {
    if traits.is_async { "AsyncContextManager" } else { "ContextManager" }
}
