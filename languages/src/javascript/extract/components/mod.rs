//! The components of Vue, Svelte and Angular: what their scripts declare, and what the names in
//! their templates mean. [`markup`](crate::javascript::markup) has turned the templates into code.
//!
//! A `.vue` or `.svelte` file defines a function named after the file. As in JSX, a tag calls it and
//! its first parameter has the props. It also acts as a class, whose members `this` sees.

mod angular;
mod angular_templates;
mod files;
mod slots;
mod svelte;
mod templates;
mod vue_app;
mod vue_literals;
mod vue_macros;
mod vue_options;
mod vue_parents;
mod vue_templates;

use ctxgraph_core::facts::{
    BaseKind, Call, Def, DefFlags, DefId, DefKind, Name, Param, ParamKind, Position, Span, Term,
    TermId,
};
use rustc_hash::FxHashMap;

pub(in crate::javascript) use files::extract;
pub(super) use svelte::declare_implicit_names;

use super::expressions::Want;
use super::literals::{Entry, elements, entries, setting};
use super::{Extractor, Source};
use crate::javascript::marks;
use crate::javascript::markup::{Bytes, Embedded, Framework};
use crate::javascript::tree::{Node, NodeId};
use crate::syntax::path;

/// A hidden member of a component: one of its instances.
const INSTANCE: &str = "__instance";

#[derive(Default)]
pub(super) struct Components {
    /// The component that a `.vue` or `.svelte` file defines.
    own: Option<Component>,
    /// The template that is being read.
    view: Option<templates::View>,
    /// The object literals that `data` returns, with the instance that they fill.
    data: FxHashMap<NodeId, DefId>,
    /// The template has a `<component :is>`.
    renders_by_value: bool,
    /// The values that each of the component's slots is given.
    slots: FxHashMap<String, DefId>,
    /// Angular's components and directives, by the byte at which they start.
    classes: FxHashMap<usize, DefId>,
    /// The template code in their decorators.
    pub(super) embedded: Vec<Embedded>,
}

/// The definitions that make up a component of Vue or Svelte.
#[derive(Clone, Copy)]
struct Component {
    /// Has the members that `this` and the template see.
    instance: DefId,
    /// Has the props that the component declares itself.
    props: DefId,
    /// Has those and the props of its mixins: all that a tag can pass.
    accepted: DefId,
    /// Has what the template's `ref` attributes name.
    refs: DefId,
}

impl Source<'_> {
    fn framework(&self) -> Option<Framework> {
        self.file.map(|file| file.framework)
    }

    /// The script that runs for each instance.
    fn setup(&self) -> Option<&Bytes> {
        self.file?.scripts.iter().find(|script| script.is_setup).map(|script| &script.code)
    }
}

impl<'t> Extractor<'t> {
    /// Before the statements of a component's file are read, defines the component.
    pub(super) fn begin_component(&mut self) -> Option<()> {
        let framework = self.source.framework().filter(|&one| one != Framework::Angular)?;
        let file = path::split(self.source.path).1;
        let name = file.rsplit_once('.').map_or(file, |(stem, _)| stem);
        let end_line = self.tree.position(self.source.length.saturating_sub(1)).line;
        let span = Span { name: Position { line: 1, column: 0 }, start_line: 1, end_line };
        let mut def = Def::new(self.facts.name(name), DefKind::Function, None, span);
        (def.signature, def.value) = (format!("{name}(props)"), Some(TermId::EXTERNAL));
        let def = self.add_def(def);
        let component = self.component_parts(def, def);
        self.accept_props(def, component);
        self.components.own = Some(component);
        let term = self.term(Term::Def(def));
        self.add_export("default", term, None);
        if framework == Framework::Svelte {
            self.reactive_variables();
        }
        Some(())
    }

    /// After the statements and the template have been read.
    pub(super) fn finish_component(&mut self) {
        self.register_as_parent();
        match (self.source.framework(), self.components.own) {
            (Some(Framework::Vue), Some(component)) => self.finish_vue_instance(component),
            (Some(Framework::Svelte), _) => _ = self.svelte_exports(),
            _ => {}
        }
    }

    /// Reads a call that a framework's compiler gives a meaning of its own.
    pub(super) fn compiled_call(&mut self, call: Node<'t>, want: Want) -> Option<TermId> {
        if call.start() > self.source.length {
            return self.template_call(call);
        }
        let component = self.components.own?;
        match self.source.framework()? {
            Framework::Vue => self.vue_macro(call, component),
            _ => self.props_rune(call, want, component),
        }
    }

    /// Makes the hidden parts of a component. `holder` is what its module exports.
    fn component_parts(&mut self, holder: DefId, instance: DefId) -> Component {
        let [props, accepted, refs] = [(); 3].map(|()| self.member_table(holder));
        for whole in [instance, accepted] {
            let part = self.term(Term::Def(props));
            self.add_members(whole, part);
        }
        let value = self.instance_of_def(instance);
        self.hidden_field(holder, INSTANCE, value);
        let named = self.instance_of_def(refs);
        self.alias_member(instance, "$refs", named);
        Component { instance, props, accepted, refs }
    }

    fn accept_props(&mut self, function: DefId, component: Component) {
        let mut props = Param::new(self.facts.name("props"), ParamKind::Plain);
        props.declared = Some(self.term(Term::Def(component.accepted)));
        self.facts.def_mut(function).params.push(props);
    }

    /// A record type without a node. Unlike in a class, an unknown base hides none of its members.
    fn member_table(&mut self, parent: DefId) -> DefId {
        self.add_def(Def::new(Name::NONE, DefKind::Interface, Some(parent), Span::default()))
    }

    fn instance_of_def(&mut self, def: DefId) -> TermId {
        let declared = self.term(Term::Def(def));
        self.term(Term::Typed(declared))
    }

    /// Gives `whole` the members of a type.
    fn add_members(&mut self, whole: DefId, declared: TermId) {
        self.add_base(whole, BaseKind::Includes, declared, self.tree.root());
    }

    /// Gives `whole` the members of a value.
    fn add_members_of(&mut self, whole: DefId, value: TermId) {
        let declared = self.type_of(value);
        self.add_members(whole, declared);
    }

    /// A member of the instances of `holder` that only stands for something else.
    fn alias_member(&mut self, holder: DefId, name: &str, value: TermId) {
        let field = self.hidden_field(holder, name, value);
        self.facts.def_mut(field).flags.remove(DefFlags::STATIC);
    }

    /// What a component takes as its first argument.
    fn props_of(&mut self, component: TermId) -> TermId {
        let call = self.facts.call(component, &[TermId::UNKNOWN]);
        self.term(Term::Expected { call, index: 0 })
    }

    fn constructed(&mut self, class: TermId) -> TermId {
        let mut call = Call::new(class, Vec::new());
        call.construct = true;
        self.term(Term::Call(Box::new(call)))
    }

    /// Calls a function of `__template` in the prelude.
    fn helper(&mut self, name: &str, value: TermId) -> TermId {
        if self.is_opaque(value) {
            return TermId::UNKNOWN;
        }
        let function = self.template_builtin(name);
        self.facts.call(function, &[value])
    }

    fn template_builtin(&mut self, name: &str) -> TermId {
        let all = self.facts.builtin(templates::NAMESPACE, &[]);
        self.facts.member(all, name)
    }

    /// Registers something for the application, unless this file only sets up a test.
    fn register_for_app(&mut self, key: &str, value: TermId) {
        if !marks::is_test(self.source.path) {
            self.facts.register(key, value);
        }
    }

    /// The module and the export that a value was imported from, as `("vue", "createApp")`. A
    /// default import has the name `default`.
    fn imported_as(&self, value: TermId) -> Option<(&str, &str)> {
        let (of, name) = match self.facts.get(value) {
            Term::First(choices) => return self.imported_as(*choices.first()?),
            &Term::Member { of, name } => (of, name),
            _ => return None,
        };
        let module = match *self.facts.get(of) {
            Term::Module(import) => {
                self.facts.text(self.facts.facts().imports[import.index()].specifier)
            }
            // `Vue.extend`, after `import Vue from "vue"`.
            Term::First(_) => self.imported_as(of)?.0,
            _ => return None,
        };
        Some((module, self.facts.text(name)))
    }
}
