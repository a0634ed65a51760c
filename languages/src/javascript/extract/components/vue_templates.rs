//! What the names, tags and directives of a Vue template stand for.

use ctxgraph_core::facts::{SiteKind, Term, TermId};

use super::super::Extractor;
use super::INSTANCE;
use super::vue_app::Asset;
use super::vue_macros::EMITS;
use crate::javascript::markup::{camel_case, pascal_case};
use crate::javascript::scopes::SymbolId;
use crate::javascript::tree::Node;

/// The only globals that a template sees.
const GLOBALS: &str = "Array BigInt Boolean Date Error Infinity Intl JSON Map Math NaN Number Object \
    RegExp Set String Symbol console decodeURI decodeURIComponent encodeURI encodeURIComponent \
    isFinite isNaN parseFloat parseInt require";

impl<'t> Extractor<'t> {
    /// A name is one of `<script setup>`, else a member of the instance. A ref stands for its value.
    pub(super) fn vue_name(
        &mut self,
        name: Node<'t>,
        symbol: Option<SymbolId>,
        site: Option<SiteKind>,
        instance: TermId,
    ) -> Option<TermId> {
        let value = match symbol.filter(|_| self.source.setup().is_some()) {
            Some(symbol) => self.use_symbol(name, symbol, site),
            None if GLOBALS.split(' ').any(|global| global == name.text()) => return None,
            None => self.instance_member(instance, name, site),
        };
        Some(self.helper("unref", value))
    }

    pub(super) fn vue_call(
        &mut self,
        function: &str,
        arguments: &[Node<'t>],
        instance: TermId,
    ) -> Option<TermId> {
        Some(match (function, arguments) {
            ("component", &[tag]) => {
                let component = self.vue_component(tag, instance);
                self.site(SiteKind::Call, component, tag);
                component
            }
            ("dynamic", &[component]) => {
                self.components.renders_by_value = true;
                self.expression(component)
            }
            ("directive", &[name]) => {
                let variable = format!("v{}", pascal_case(name.word()));
                let directive = self.setup_binding(name, &variable).unwrap_or_else(|| {
                    let choices = self.registered_assets(Asset::Directive, name.word(), instance);
                    self.term(Term::First(choices.into()))
                });
                self.site(SiteKind::Value, directive, name);
                directive
            }
            ("event", &[component, name]) => {
                let component = self.expression(component);
                let emits = self.member(component, EMITS);
                let spellings = [name.word().to_owned(), camel_case(name.word())];
                let [written, camel] = spellings.map(|event| self.member(emits, &event));
                let event = self.term(Term::First([written, camel, TermId::EXTERNAL].into()));
                self.site(SiteKind::Value, event, name);
                self.facts.nth(event, 0)
            }
            ("ref", &[component, name]) => self.template_ref(component, name)?,
            _ => return None,
        })
    }

    /// `<job-card>` and `<JobCard>` are the same component.
    fn vue_component(&mut self, tag: Node<'t>, instance: TermId) -> TermId {
        let name = pascal_case(tag.word());
        let bound = [&name, &camel_case(tag.word())].map(|name| self.setup_binding(tag, name));
        if let Some(component) = bound.into_iter().flatten().next() {
            return component;
        }
        // If no choice is found, the first gives the call that is not resolved its name.
        let mut choices = vec![self.facts.member(TermId::UNKNOWN, &name)];
        choices.extend(self.registered_assets(Asset::Component, &name, instance));
        let own = self.components.own.map(|component| component.instance);
        if let Some(own) =
            own.filter(|&own| pascal_case(self.facts.text(self.facts.def(own).name)) == name)
        {
            choices.insert(2, self.term(Term::Def(own)));
        }
        let by_folder = self.facts.module(&format!("<component>{name}"));
        choices.push(self.facts.member(by_folder, "default"));
        self.term(Term::First(choices.into()))
    }

    fn setup_binding(&mut self, at: Node<'t>, name: &str) -> Option<TermId> {
        self.source.setup()?;
        let symbol = self.symbol_named(at, name).filter(|&symbol| self.is_outside_view(symbol))?;
        Some(self.general(symbol))
    }

    /// `ref="dialog"` fills `this.$refs.dialog`, and the variable `dialog` of `<script setup>`.
    fn template_ref(&mut self, component: Node<'t>, name: Node<'t>) -> Option<TermId> {
        let instance = match self.expression(component) {
            TermId::NOTHING => self.template_builtin("foreign"),
            component => self.member(component, INSTANCE),
        };
        self.alias_member(self.components.own?.refs, name.word(), instance);
        match self.setup_binding(name, name.word()).zip(self.symbol_named(name, name.word())) {
            Some((variable, symbol)) => {
                self.write_site(variable, name);
                let filled = self.helper("ref", instance);
                self.variable(symbol).values.push(filled);
            }
            None => self.facts.local(name.position()),
        }
        Some(instance)
    }
}
