//! Decorators. None hides a definition, and `decorators.toml` lists those that change how it is read.

use std::sync::LazyLock;

use ctxgraph_core::facts::{DefFlags, DefId, SiteKind, Term, TermId};
use rustc_hash::FxHashMap;
use serde::Deserialize;

use super::Extractor;
use super::parameters::Receiver;
use crate::python::tree::{Kind, Node};

/// What its decorators and keywords say about a definition.
#[derive(Clone, Copy, Default)]
pub(super) struct Traits {
    pub(super) flags: DefFlags,
    pub(super) is_record: bool,
    pub(super) receiver: Receiver,
    pub(super) is_overload: bool,
    pub(super) is_async: bool,
    pub(super) is_fixture: bool,
    /// It is a generator that is turned into a context manager.
    pub(super) is_manager: bool,
}

/// What a decorator makes of a definition.
#[derive(Clone, Copy, PartialEq, Deserialize)]
#[serde(rename_all = "kebab-case")]
enum Effect {
    StaticMethod,
    ClassMethod,
    Getter,
    Setter,
    Overload,
    ContextManager,
    Record,
    Fixture,
    Registered,
}

static EFFECTS: LazyLock<FxHashMap<String, Effect>> = LazyLock::new(|| {
    toml::from_str(include_str!("decorators.toml")).expect("the table is checked by a test")
});

impl<'t> Extractor<'t> {
    /// What the decorators of a definition say about it.
    pub(super) fn traits(&mut self, whole: Node<'t>) -> Traits {
        let (mut traits, mut all_known) = (Traits::default(), true);
        for decorator in decorators(whole) {
            match self.effect(decorator) {
                Some(effect) => traits.add(effect),
                None => all_known = false,
            }
        }
        // `@validator("age") def check(cls, age)`: only the name tells what the receiver is.
        let receiver = whole.last().and_then(|function| function.child(Kind::Parameters)?.first());
        let is_plain = traits.flags.is_empty() && traits.receiver == Receiver::Instance;
        if !all_known && is_plain && receiver.is_some_and(|name| name.text() == "cls") {
            traits.receiver = Receiver::Class;
        }
        traits
    }

    /// Applies `size = property(size)` to the function, as if it were a decorator.
    pub(super) fn decorate_later(&mut self, function: DefId, wrapper: Node<'t>) {
        let mut traits = Traits::default();
        self.effect(wrapper).into_iter().for_each(|effect| traits.add(effect));
        let decorator = wrapper.last_name().map(|_| self.peek(wrapper));
        let def = self.facts.def_mut(function);
        def.flags |= traits.flags;
        def.decorators.splice(0..0, decorator);
    }

    /// Gives a definition its decorators, and notes what they refer to and call.
    pub(super) fn decorators(&mut self, whole: Node<'t>, def: DefId) {
        for decorator in decorators(whole) {
            // `@size.setter` is part of `size`, and no use of it.
            let effect = self.attribute_effect(decorator);
            if effect.is_some_and(|effect| effect != Effect::Registered) {
                decorator.first().into_iter().for_each(|property| self.effects(property));
                continue;
            }
            let value = self.value(decorator);
            self.facts.def_mut(def).decorators.push(value);
            let named = undecorated(decorator);
            let key = match named.last_name().filter(|_| effect.is_some()) {
                Some(name) => Some(format!("decorated {}", name.text())),
                None => self.given_name(value).map(named_key),
            };
            if let Some(key) = key {
                let own = self.facts.term(Term::Def(def));
                self.facts.register(&key, own);
            }
            if let Some(name) = named.last_name().filter(|_| decorator.is(Kind::Call)) {
                let factory = self.peek(named);
                self.site(SiteKind::Value, factory, name);
            }
        }
    }

    /// The `mail.send` of the decorator `@task(name="mail.send")`.
    pub(super) fn given_name(&self, decorator: TermId) -> Option<&str> {
        match *self.facts.get(self.keyword(self.call_in(decorator)?, "name")?) {
            Term::Text(name) => Some(self.facts.text(name)),
            _ => None,
        }
    }

    fn effect(&mut self, decorator: Node<'t>) -> Option<Effect> {
        if let Some(effect) = self.attribute_effect(decorator) {
            return Some(effect);
        }
        let named = undecorated(decorator);
        let term = self.peek(named);
        // The stub that declares `property` uses it too.
        let written = self.is_stub.then(|| ("", named.text()));
        let (module, name) = self.origin(term).or(written)?;
        let module = if module.is_empty() { "builtins" } else { module };
        let effect =
            [module, "*"].iter().find_map(|from| EFFECTS.get(&format!("{from}.{name}")))?;
        // Numba's `@overload(len)` is another thing.
        (*effect != Effect::Overload || !decorator.is(Kind::Call)).then_some(*effect)
    }

    fn attribute_effect(&self, decorator: Node<'t>) -> Option<Effect> {
        let name = decorator.last_name().filter(|_| decorator.is(Kind::Attribute))?;
        EFFECTS.get(&format!(".{}", name.text())).copied()
    }

    /// Marks the class around a `__get__` that calls what it holds, as that of a property does:
    /// `return self.function(instance)`. One that only binds it, as a method's does, is not marked.
    pub(super) fn mark_property_class(&mut self, getter: Node<'t>) -> Option<()> {
        let class = self.scopes.current().class?;
        let parameters = getter.child(Kind::Parameters)?.children();
        let names: Vec<_> = parameters.map(|it| it.first().unwrap_or(it).text()).collect();
        let (this, given) = names.split_first()?;
        let calls_held = |call: Node<'t>| {
            let (callee, arguments) = call.pair().filter(|_| call.is(Kind::Call))?;
            let (holder, _) = callee.pair().filter(|_| callee.is(Kind::Attribute))?;
            let only = arguments.first().filter(|_| arguments.second().is_none())?;
            (holder.text() == *this && given.contains(&only.text())).then_some(())
        };
        let mut is_property = false;
        getter.last()?.visit(|node| {
            is_property |= calls_held(node).is_some();
            !matches!(node.kind(), Kind::Function | Kind::Lambda)
        });
        self.facts.def_mut(class).flags.set(DefFlags::GETTER, is_property);
        Some(())
    }
}

impl Traits {
    fn add(&mut self, effect: Effect) {
        match effect {
            Effect::StaticMethod => self.receiver = Receiver::None,
            Effect::ClassMethod => self.receiver = Receiver::Class,
            Effect::Getter => self.flags |= DefFlags::GETTER,
            Effect::Setter => self.flags |= DefFlags::SETTER,
            Effect::Overload => self.is_overload = true,
            Effect::ContextManager => self.is_manager = true,
            Effect::Record => self.is_record = true,
            Effect::Fixture => self.is_fixture = true,
            Effect::Registered => {}
        }
    }
}

/// The key under which a definition is found by the name that its decorator gives it.
pub(super) fn named_key(name: &str) -> String {
    format!("named {name}")
}

fn decorators(whole: Node<'_>) -> impl Iterator<Item = Node<'_>> {
    whole.children().take_while(|child| child.is(Kind::Decorator)).filter_map(Node::first)
}

/// The name in `@name` or `@name(...)`.
fn undecorated(decorator: Node<'_>) -> Node<'_> {
    decorator.first().filter(|_| decorator.is(Kind::Call)).unwrap_or(decorator)
}
