//! What Svelte's compiler adds to a script: props, `$store` and `$:`.

use ctxgraph_core::facts::{Def, DefId, DefKind, SiteKind, Space, Term, TermId};

use super::super::definitions::declared_type;
use super::super::expressions::Want;
use super::super::statements::declaration;
use super::super::{Extractor, Source};
use super::Component;
use crate::javascript::markup::Framework;
use crate::javascript::scopes::{Scopes, bound_names, declared_names};
use crate::javascript::tree::{Field, Kind, Node, Tree};
use crate::syntax::path;

/// In Svelte, `$: total = price * count` declares `total`.
pub(in super::super) fn declare_implicit_names<'t>(
    source: Source<'_>,
    tree: &'t Tree<'t>,
    scopes: &mut Scopes<'t>,
) {
    if source.framework() == Some(Framework::Svelte) {
        reactive_names(tree).into_iter().for_each(|name| scopes.declare_assigned(name));
    }
}

/// The names that `$:` statements assign to.
fn reactive_names<'t>(tree: &'t Tree<'t>) -> Vec<Node<'t>> {
    let is_reactive = |node: &Node<'_>| node.is(Kind::Labeled) && node.text().starts_with("$:");
    let target = |statement: Node<'t>| {
        let expression = statement.last().filter(|body| body.is(Kind::ExpressionStatement))?;
        Some(expression.first()?.bare()).filter(|it| it.is(Kind::Assignment))?.field(Field::Left)
    };
    let mut names = Vec::new();
    for pattern in tree.root().children().filter(is_reactive).filter_map(target) {
        bound_names(pattern, &mut |name| names.push(name));
    }
    names.retain(|name| !name.text().starts_with('$'));
    names
}

impl<'t> Extractor<'t> {
    pub(super) fn reactive_variables(&mut self) {
        for name in reactive_names(self.tree) {
            if self.scopes.declared_by(name).is_some() {
                let whole = if name.parent().is(Kind::Assignment) { name.parent() } else { name };
                let label = self.label(name.text(), name, whole);
                let def = self.define_data(label, DefKind::Variable, whole.field(Field::Right));
                let term = self.term(Term::Def(def));
                self.bind_definition(name, term);
            }
        }
    }

    /// `$cart` is the current value of the store `cart`.
    pub(super) fn store_value(&mut self, name: Node<'t>) -> Option<TermId> {
        let store = name.text().strip_prefix('$')?;
        let symbol = self.symbol_named(name, store)?;
        // In `let state = $state()` it is a rune.
        let outer = name.parent();
        let is_called =
            outer.is(Kind::Call) || outer.parent().is(Kind::Call) && outer.is(Kind::Member);
        if is_called
            && matches!(store, "state" | "derived" | "effect" | "props" | "bindable" | "host")
        {
            return None;
        }
        let store = self.general(symbol);
        self.facts.site(SiteKind::Value, store, self.within, self.tree.position(name.start() + 1));
        Some(self.helper("latest", store))
    }

    /// `let { label, class: kind }: Props = $props()`.
    pub(super) fn props_rune(
        &mut self,
        call: Node<'t>,
        want: Want,
        of: Component,
    ) -> Option<TermId> {
        (call.first()?.text() == "$props").then_some(())?;
        if let Want::Value(Some(declared)) = want {
            self.add_members_of(of.props, declared);
        }
        // A type with a name has a node for each prop. Without one, the variables stand for them.
        let declarator = call.parent();
        if declared_type(declarator).is_none_or(|declared| declared.text().contains('{')) {
            for part in declarator.list(Field::Name).filter(|part| !part.is(Kind::Rest)) {
                let key = part.first().unwrap_or(part);
                bound_names(part, &mut |name| self.svelte_prop(key.word(), name, of));
            }
        }
        Some(TermId::UNKNOWN)
    }

    fn svelte_prop(&mut self, prop: &str, variable: Node<'t>, component: Component) {
        if let Some(symbol) = self.scopes.find(variable, Space::Value) {
            let value = self.general(symbol);
            self.alias_member(component.props, prop, value);
        }
    }

    /// What the instance's script exports are props, or members that `bind:this` reaches.
    pub(super) fn svelte_exports(&mut self) -> Option<()> {
        let (component, setup) = (self.components.own?, self.source.setup()?.clone());
        let is_export = |node: &Node<'_>| node.is(Kind::Export) && setup.contains(&node.start());
        for export in self.tree.root().children().filter(is_export) {
            if let Some(list) = export.child(Kind::Specifiers) {
                for (local, name) in list.children().filter_map(|one| one.first().zip(one.last())) {
                    self.svelte_prop(name.word(), local, component);
                }
            } else if export.field(Field::Declaration).is_some() {
                let mut prop = |name: Node<'t>| self.svelte_prop(name.text(), name, component);
                declared_names(declaration(export), &mut prop);
            }
        }
        Some(())
    }

    /// In SvelteKit, the prop `data` of a page is what the `load` functions beside it return.
    pub(in super::super) fn page_data(&mut self) -> Option<()> {
        (self.source.framework()? == Framework::Svelte).then_some(())?;
        let loaders: &[&str] = match path::split(self.source.path).1.split(['.', '@']).next()? {
            "+page" => &["./+page", "./+page.server", "./+layout", "./+layout.server"],
            "+layout" => &["./+layout", "./+layout.server"],
            _ => return None,
        };
        let is_data = |def: &Def| {
            (def.kind, def.parent) == (DefKind::Variable, None)
                && self.facts.text(def.name) == "data"
        };
        let index = self.facts.facts().defs.iter().position(is_data)?;
        let data = DefId::new(index as u32);
        let loaded = loaders.iter().map(|specifier| {
            let module = self.facts.module(specifier);
            let load = self.facts.member(module, "load");
            let result = self.facts.call(load, &[]);
            self.awaited(result)
        });
        let loaded = loaded.collect();
        let loaded = self.term(Term::Intersection(loaded));
        // Its declared type comes from `./$types`, which is generated.
        let def = self.facts.def_mut(data);
        let (declared, given) = (def.declared.take(), def.value);
        let stated = declared.map(|declared| self.typed(declared)).or(given);
        self.facts.def_mut(data).value =
            Some(self.first(loaded, stated.unwrap_or(TermId::UNKNOWN)));
        Some(())
    }
}
