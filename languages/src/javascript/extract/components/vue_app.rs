//! What a Vue application gives all its components: components, directives, mixins, properties
//! and `$root`. The file that sets them up registers them, and each component looks them up.

use ctxgraph_core::facts::{DefId, DefKind, Term, TermId};

use super::super::{Extractor, idioms};
use super::{Component, INSTANCE};
use crate::javascript::markup::pascal_case;
use crate::javascript::tree::{Field, Kind, Node};

/// The keys under which files register the root instance, and members for all instances.
const ROOT: &str = "vue root";
const SHARED_MEMBERS: &str = "vue members";

/// What is registered under a name, with a component or with the application.
#[derive(Clone, Copy)]
pub(super) enum Asset {
    Component,
    Directive,
}

impl Asset {
    /// Both the name of a hidden member of the instance, and the key of a registration.
    pub(super) fn key(self, name: &str) -> String {
        let kind = match self {
            Self::Component => "component",
            Self::Directive => "directive",
        };
        format!("vue {kind} {}", pascal_case(name))
    }
}

impl<'t> Extractor<'t> {
    /// What the component registers under a name, then what the application does.
    pub(super) fn registered_assets(
        &mut self,
        asset: Asset,
        name: &str,
        instance: TermId,
    ) -> [TermId; 2] {
        let key = asset.key(name);
        [self.facts.member(instance, &key), self.facts.registered_nearest(&key)]
    }

    pub(super) fn finish_vue_instance(&mut self, component: Component) {
        let root = self.facts.registered_nearest(ROOT);
        self.alias_member(component.instance, "$root", root);
        let parents = self.vue_parents();
        self.alias_member(component.instance, "$parent", parents);
        let props = self.instance_of_def(component.accepted);
        self.alias_member(component.instance, "$props", props);
        let shared = self.facts.registered(SHARED_MEMBERS);
        self.add_members_of(component.instance, shared);
    }

    /// After its arguments are read: what `createApp(App)` or `app.component("Icon", Icon)` sets up.
    pub(in super::super) fn vue_setup_call(&mut self, call: Node<'t>) -> Option<()> {
        let callee = call.first()?;
        let first = idioms::arguments(call).next()?;
        let is_of_app = || callee.first().is_some_and(is_app);
        let (key, value) = match (callee.last_name()?.word(), first.literal(), first.next()) {
            ("component", Some(name), Some(value)) if is_of_app() => {
                (Asset::Component.key(name), self.loaded_component(value))
            }
            ("directive", Some(name), Some(value)) if is_of_app() => {
                (Asset::Directive.key(name), self.value_of(value))
            }
            ("filter", Some(name), Some(value)) if is_of_app() => {
                (SHARED_MEMBERS.to_owned(), self.with_member(name, self.value_of(value)))
            }
            ("mixin", None, None) if is_of_app() => {
                (SHARED_MEMBERS.to_owned(), self.member(self.value_of(first), INSTANCE))
            }
            _ => {
                let imported = self.imported_as(self.value_of(callee))?;
                matches!(imported, ("vue", "createApp" | "createSSRApp" | "default"))
                    .then_some(())?;
                (ROOT.to_owned(), self.member(self.value_of(first), INSTANCE))
            }
        };
        self.register_for_app(&key, value);
        Some(())
    }

    /// `app.config.globalProperties.$http = value`, or `Vue.prototype.$http = value`.
    pub(in super::super) fn vue_property(&mut self, place: Node<'t>, value: TermId) -> Option<()> {
        let (object, name) = place.access()?;
        let (of, holder) = object.access()?;
        if holder.word() == "globalProperties" || (holder.word(), of.text()) == ("prototype", "Vue")
        {
            let members = self.with_member(name.word(), value);
            self.register_for_app(SHARED_MEMBERS, members);
        }
        Some(())
    }

    /// The interfaces that `declare module "vue"` adds to. Tools that import components
    /// automatically list them in `GlobalComponents`.
    pub(in super::super) fn vue_augmentation(&mut self, node: Node<'t>, def: DefId) -> Option<()> {
        let module = self.facts.text(self.facts.def(self.namespace?).name);
        matches!(module, "vue" | "@vue/runtime-core" | "vue/types/vue").then_some(())?;
        let members = self.instance_of_def(def);
        let asset = match node.field(Field::Name)?.text() {
            "GlobalComponents" => Asset::Component,
            "GlobalDirectives" => Asset::Directive,
            "ComponentCustomProperties" | "Vue" => {
                self.register_for_app(SHARED_MEMBERS, members);
                return None;
            }
            _ => return None,
        };
        for name in node.list(Field::Body).filter_map(|member| member.field(Field::Name)) {
            let member = self.facts.member(members, name.word());
            let (key, value) = match asset {
                // A tag means the component, not this line about it.
                Asset::Component => (name.word(), self.term(Term::TypeOf(member))),
                Asset::Directive => (name.word().strip_prefix('v').unwrap_or(name.word()), member),
            };
            self.register_for_app(&asset.key(key), value);
        }
        Some(())
    }

    /// The component that an expression gives, which may be `() => import("./Chart.vue")`.
    pub(super) fn loaded_component(&mut self, node: Node<'t>) -> TermId {
        let value = self.value_of(node);
        if !node.bare().is_function() {
            return value;
        }
        let promise = self.facts.call(value, &[]);
        let module = self.awaited(promise);
        let default = self.facts.member(module, "default");
        self.first(default, value)
    }

    /// An object with this one member.
    fn with_member(&mut self, name: &str, value: TermId) -> TermId {
        let object = self.unnamed(DefKind::Object);
        self.alias_member(object, name, value);
        self.term(Term::Def(object))
    }
}

/// A plugin is handed the application without a type, so its name has to tell: `app`, `Vue`,
/// `nuxtApp.vueApp`, or a chain such as `createApp(App).use(router)`.
pub(super) fn is_app(object: Node<'_>) -> bool {
    let name = object.last_name().map_or("", Node::word).to_ascii_lowercase();
    object.is(Kind::Call) || name.ends_with("app") || name.ends_with("vue")
}
