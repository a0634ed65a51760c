//! Registers the calls that may provide a value, under the name of their key, so that a consumer in
//! any file can find them. A library's role decides whether they do.

use ctxgraph_core::facts::{Argument, Call, DefKind, Term, TermId};

use super::{Extractor, idioms};
use crate::javascript::tree::{Kind, Node};

impl<'t> Extractor<'t> {
    /// `<Theme.Provider value={dark}>` or `<Theme value={dark}>`, whose attribute has been read.
    pub(super) fn offer_provider_tag(&mut self, tag: Node<'t>, attribute: &str, value: Node<'t>) {
        let (component, value) = (self.value_of(tag), self.value_of(value));
        if self.is_opaque(value) || value == TermId::EXTERNAL || self.text_of(value).is_some() {
            return;
        }
        let argument = Argument::named(self.facts.name(attribute), value);
        let call = self.term(Term::Call(Box::new(Call::new(component, vec![argument]))));
        let holder = tag.access().map(|(holder, _)| holder);
        for key in holder.into_iter().chain([tag]) {
            self.offer_provider(key, call);
        }
    }

    /// `provide(CART, cart)`, `setContext("cart", cart)` or `app.provide(CART, cart)`.
    pub(super) fn offer_provider_call(&mut self, node: Node<'t>, callee: TermId, call: TermId) {
        let mut arguments = idioms::arguments(node);
        let (Some(key), Some(_), None) = (arguments.next(), arguments.next(), arguments.next())
        else {
            return;
        };
        let is_outside = match *self.facts.get(callee) {
            Term::Member { name, .. } if self.facts.text(name) == "provide" => true,
            // Nuxt needs no import. A test's own `it("name", …)` is left out.
            Term::Free(_) => !self.is_test,
            _ => self.is_from_package(callee),
        };
        if is_outside && node.is(Kind::Call) {
            self.offer_provider(key, call);
        }
    }

    /// After `export const ThemeProvider = Theme.Provider`, the tags of that name may provide for
    /// `Theme` too.
    pub(super) fn finish_providers(&mut self) {
        let mut renamed = Vec::new();
        for def in self.facts.facts().defs.iter().filter(|def| def.kind == DefKind::Variable) {
            let name = self.facts.text(def.name);
            if let Some(&Term::Member { of, name: member }) = def.value.map(|it| self.facts.get(it))
                && let Term::Def(key) = *self.facts.get(of)
                && self.facts.def(key).kind == DefKind::Variable
                && [name, self.facts.text(member)].into_iter().all(idioms::is_capitalized)
            {
                renamed.push([self.facts.text(self.facts.def(key).name), name].map(registry_key));
            }
        }
        for [key, name] in renamed {
            let tags = self.facts.registered(&name);
            self.facts.register(&key, tags);
        }
    }

    /// A stated type must not hide the functions that a consumer gets from its providers:
    /// `function useAuth(): Auth { return useContext(Session); }`. `stated` may be a type or a value.
    pub(super) fn with_provided(&mut self, stated: TermId, value: TermId) -> TermId {
        let call = match *self.facts.get(value) {
            Term::Binding(held) => self.facts.facts().bindings[held.index()].value,
            Term::Assigned { value, .. } => value,
            _ => value,
        };
        let Term::Call(consumer) = self.facts.get(call) else { return stated };
        let [key] = consumer.args[..] else { return stated };
        let is_key = match *self.facts.get(key.value) {
            Term::Def(def) => self.facts.def(def).kind == DefKind::Variable,
            Term::Member { of, .. } => matches!(self.facts.get(of), Term::Module(_)),
            Term::First(_) | Term::Text(_) => true,
            _ => false,
        };
        if !is_key || !self.is_from_package(consumer.callee) || stated == TermId::UNKNOWN {
            return stated;
        }
        let functions = self.container("__Functions", &[call]);
        self.facts.union([stated, functions])
    }

    /// A definition may go by another name here, so the name that it was imported by counts too.
    fn offer_provider(&mut self, key: Node<'t>, call: TermId) {
        let value = self.value_of(key);
        let written = match *self.facts.get(value) {
            Term::Text(text) => Some(self.facts.text(text)).filter(|text| !text.contains(' ')),
            Term::Def(_) | Term::Binding(_) => key.last_name().map(Node::word),
            Term::Member { name, .. } => Some(self.facts.text(name)),
            Term::First(_) => Some("default"),
            _ => None,
        };
        if let Some(name) = written.map(registry_key) {
            self.facts.register(&name, call);
        }
    }
}

fn registry_key(name: &str) -> String {
    format!("provides {name}")
}
