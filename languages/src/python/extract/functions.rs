//! Functions, methods and lambdas: their definitions now, and their bodies later.
//!
//! A decorator never hides a definition. The few that change how it is read are known by name.

use ctxgraph_core::facts::{Def, DefFlags, DefId, DefKind, Name, SiteKind, Term, TermId};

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

/// What its decorators and keywords say about a definition.
#[derive(Clone, Copy, Default)]
pub(super) struct Traits {
    pub(super) flags: DefFlags,
    pub(super) is_record: bool,
    receiver: Receiver,
    is_overload: bool,
    is_async: bool,
    is_fixture: bool,
    /// It is a generator that is turned into a context manager.
    is_manager: bool,
}

impl<'t> Extractor<'t> {
    /// `whole` is the function with its decorators.
    pub(super) fn function(&mut self, node: Node<'t>, whole: Node<'t>) -> Option<()> {
        let name = node.first().filter(|name| name.is(Kind::Identifier))?;
        let traits = Traits { is_async: node.op() == Op::Async, ..self.traits(whole) };
        let (mut def, traits) = self.new_function(name, whole, traits);
        def.signature = describe::header(node, self.source);
        def.summary =
            describe::docstring(node.child(Kind::Block).and_then(Node::first), self.source);
        let (visible, own) = self.define_overloaded(def, name, traits.is_overload);
        let around = self.scopes.at;
        self.inside(Some(visible), |this| {
            this.decorators(whole);
            let variables = this.type_parameters(node.child(Kind::TypeList), own);
            this.callable(node, own, traits, variables);
        });
        self.scopes.at = around;
        if traits.is_fixture {
            self.offer_fixture(self.text(name), visible);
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
                let def = Def::new(Name::NONE, DefKind::Function, self.within, Default::default());
                (def, Traits { receiver: Receiver::None, ..Traits::default() })
            }
        };
        let def = self.facts.define(def);
        self.callable(node, def, traits, Vec::new());
        bound.into_iter().for_each(|(name, _)| self.bind_definition(name, def));
        Some(self.facts.term(Term::Def(def)))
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
            if uses_fixtures && matches!(self.facts.get(value), Term::Param { .. }) {
                self.request_fixture(def, name);
            }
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

    /// What the decorators of a definition say about it.
    pub(super) fn traits(&mut self, whole: Node<'t>) -> Traits {
        let mut all = Traits::default();
        for decorator in decorators(whole) {
            let one = self.decorator_traits(decorator);
            all.flags |= one.flags;
            all.is_record |= one.is_record;
            all.is_overload |= one.is_overload;
            all.is_manager |= one.is_manager;
            all.is_fixture |= one.is_fixture;
            if one.receiver != Receiver::Instance {
                all.receiver = one.receiver;
            }
        }
        all
    }

    pub(super) fn decorator_traits(&mut self, decorator: Node<'t>) -> Traits {
        let (mut traits, named) = (Traits::default(), undecorated(decorator));
        let term = self.peek(named);
        let written = named.last_name().map_or("", |name| self.text(name));
        let (module, name) = self.origin(term).unwrap_or(("", written));
        match name {
            "staticmethod" | "abstractstaticmethod" => traits.receiver = Receiver::None,
            "setter" | "deleter" => traits.flags = DefFlags::SETTER,
            "getter" | "reify" | "declared_attr" => traits.flags = DefFlags::GETTER,
            "overload" => traits.is_overload = true,
            "contextmanager" | "asynccontextmanager" => traits.is_manager = true,
            "fixture" => traits.is_fixture = module.starts_with("pytest"),
            "dataclass" => traits.is_record = true,
            "define" | "frozen" | "mutable" => traits.is_record = module.starts_with("attr"),
            _ => {
                let name = name.to_ascii_lowercase().replace('_', "");
                if name.contains("classmethod") || name.contains("classproperty") {
                    traits.receiver = Receiver::Class;
                }
                let is_property = name.ends_with("property")
                    || ["lazy", "cached", "memoized"].iter().any(|start| {
                        matches!(name.strip_prefix(start), Some("attribute" | "attr"))
                    });
                traits.flags.set(DefFlags::GETTER, is_property);
            }
        }
        traits
    }

    /// Notes what the decorators refer to and call.
    pub(super) fn decorators(&mut self, whole: Node<'t>) {
        for decorator in decorators(whole) {
            let named = undecorated(decorator);
            let name = named.last_name();
            if matches!(name.map(|name| self.text(name)), Some("setter" | "deleter" | "getter")) {
                continue;
            }
            self.effects(decorator);
            if let Some(name) = name.filter(|_| decorator.is(Kind::Call)) {
                let factory = self.peek(named);
                self.site(SiteKind::Value, factory, name);
            }
        }
    }
}

fn decorators(whole: Node<'_>) -> impl Iterator<Item = Node<'_>> {
    whole.children().take_while(|child| child.is(Kind::Decorator)).filter_map(Node::first)
}

/// The name in `@name` or `@name(...)`.
fn undecorated(decorator: Node<'_>) -> Node<'_> {
    decorator.first().filter(|_| decorator.is(Kind::Call)).unwrap_or(decorator)
}

fn manager(traits: Traits) -> &'static str {
    if traits.is_async { "AsyncContextManager" } else { "ContextManager" }
}
