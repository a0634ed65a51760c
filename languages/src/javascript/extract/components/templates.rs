//! The names in a template, and the functions of `__template` that its markup was turned into.

use ctxgraph_core::facts::{Site, SiteKind, Space, Term, TermId};

use super::super::expressions::Want;
use super::super::functions::Receiver;
use super::super::{Extractor, idioms};
use super::INSTANCE;
use crate::javascript::markup::Framework;
use crate::javascript::scopes::SymbolId;
use crate::javascript::tree::{Field, Node};

pub(super) const NAMESPACE: &str = "__template";

/// A template that is being read.
#[derive(Clone, Copy)]
pub(super) struct View {
    pub(super) framework: Framework,
    /// The instance of the component that shows it.
    pub(super) instance: TermId,
}

impl<'t> Extractor<'t> {
    /// Reads a name that means something else in a component than it would in a module.
    pub(in super::super) fn component_name(
        &mut self,
        name: Node<'t>,
        symbol: Option<SymbolId>,
        site: Option<SiteKind>,
    ) -> Option<TermId> {
        let view = self.components.view;
        let framework = view.map(|view| view.framework).or(self.source.framework())?;
        if name.text() == NAMESPACE {
            return Some(self.facts.builtin(NAMESPACE, &[]));
        } else if framework == Framework::Svelte {
            return if symbol.is_none() { self.store_value(name) } else { None };
        } else if symbol.is_some_and(|symbol| !self.is_outside_view(symbol)) {
            return None;
        }
        let instance = view?.instance;
        if framework == Framework::Vue {
            return self.vue_name(name, symbol, site, instance);
        }
        Some(self.instance_member(instance, name, site))
    }

    /// Whether a template of Vue or Angular is being read, and the symbol is a script's. Assigning to
    /// its name then leaves the variable as it is: `open = true` changes what the ref `open` holds.
    pub(in super::super) fn is_outside_view(&self, symbol: SymbolId) -> bool {
        self.components.view.is_some_and(|view| view.framework != Framework::Svelte)
            && self.tree.node(self.scopes.symbol(symbol).declaration).start() <= self.source.length
    }

    pub(super) fn instance_member(
        &mut self,
        instance: TermId,
        name: Node<'t>,
        site: Option<SiteKind>,
    ) -> TermId {
        let member = self.facts.member(instance, name.text());
        site.into_iter().for_each(|kind| self.site(kind, member, name));
        member
    }

    /// Reads a call of one of the functions of `__template` that the prelude cannot declare.
    pub(super) fn template_call(&mut self, call: Node<'t>) -> Option<TermId> {
        let (_, function) = call.first()?.access().filter(|(of, _)| of.text() == NAMESPACE)?;
        let arguments: Vec<_> = idioms::arguments(call).collect();
        if let ("view", &[owner, body]) = (function.text(), &arguments[..]) {
            return self.view(owner.text().parse().ok()?, body);
        }
        Some(match (function.text(), &arguments[..]) {
            ("item", &[values]) => {
                let values = self.expression(values);
                self.item(values)
            }
            ("render", &[component]) => self.read(component, Want::Callee(SiteKind::Call)),
            ("itself", &[tag]) => {
                let component = self.term(Term::Def(self.components.own?.instance));
                self.site(SiteKind::Call, component, tag);
                component
            }
            ("instance", &[component]) => {
                let component = self.expression(component);
                self.member(component, INSTANCE)
            }
            ("prop", &[component, name, value]) => {
                let prop = self.passed_prop(component, name);
                self.expecting(value, prop)
            }
            ("offer", &[slot, name, value]) => {
                let value = self.expression(value);
                self.offer_to_slot(slot, name, value);
                value
            }
            ("slot", &[component, slot]) => {
                let component = self.expression(component);
                self.slot_values(component, slot)
            }
            (function, arguments) => match self.components.view? {
                View { framework: Framework::Angular, instance } => {
                    self.angular_call(function, arguments, instance)?
                }
                View { instance, .. } => self.vue_call(function, arguments, instance)?,
            },
        })
    }

    /// Reads a template as a part of the component that starts at the byte `owner`.
    fn view(&mut self, owner: usize, function: Node<'t>) -> Option<TermId> {
        let framework = self.source.framework().unwrap_or(Framework::Angular);
        let own = self.components.own.map(|component| component.instance);
        let def = own.or(self.components.classes.get(&owner).copied());
        let instance = match def {
            Some(def) => self.receiver_of(def, false).value,
            None => self.facts.registered(self.source.path),
        };
        let body = function.field(Field::Body)?;
        self.components.view = Some(View { framework, instance });
        let outer = std::mem::replace(&mut self.within, def);
        let receiver = Receiver { value: instance, ..Receiver::default() };
        self.in_frame(function, receiver, |this| this.block(body));
        (self.within, self.components.view) = (outer, None);
        Some(TermId::UNKNOWN)
    }

    /// What a loop in a template yields: an element, or the value of a record's key.
    fn item(&mut self, values: TermId) -> TermId {
        if self.is_opaque(values) {
            return TermId::UNKNOWN;
        }
        let iterated = self.element(values);
        let indexed = self.term(Term::Index { of: values, key: TermId::UNKNOWN });
        self.first(iterated, indexed)
    }

    /// Notes that an attribute sets a prop or an input, and gives that.
    fn passed_prop(&mut self, component: Node<'t>, name: Node<'t>) -> Option<TermId> {
        let component = Some(self.expression(component)).filter(|&one| one != TermId::NOTHING)?;
        let prop = if self.components.own.is_some() {
            let props = self.props_of(component);
            self.facts.member(props, name.word())
        } else {
            self.angular_input(component, name)
        };
        self.write_site(prop, name);
        Some(prop)
    }

    /// A site at which a value is set.
    pub(super) fn write_site(&mut self, term: TermId, name: Node<'t>) {
        let mut site = Site::new(SiteKind::Value, term, self.within, name.position());
        site.writes = true;
        self.facts.add_site(site);
    }

    /// The symbol that another spelling than its own would refer to where a node stands.
    pub(super) fn symbol_named(&self, at: Node<'t>, name: &str) -> Option<SymbolId> {
        self.scopes.find_spelled(at, name, Space::Value)
    }
}
