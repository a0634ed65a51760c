//! What Angular's decorators say about a class: its template, what that can use, and how other
//! templates use the class.
//!
//! Each component, directive, pipe and module has a table of what importing it brings, by
//! [`Selector`]. A template's scope is the sum of the tables that its component imports.

use ctxgraph_core::facts::{DefId, SiteKind, Space, Term};
use rustc_hash::FxHashSet;

use super::super::definitions::key_text;
use super::super::{Extractor, idioms};
use super::angular_templates::{SCOPE, Selector, input_name, output_name};
use super::{elements, entries, setting};
use crate::javascript::markup::{Embedded, EmbeddedKind};
use crate::javascript::tree::{Field, Kind, Node};
use crate::syntax::path;

/// A hidden static member: the table of what importing the class brings.
const BRINGS: &str = "__brings";
/// The key of the modules whose declarations are listed in another file.
const UNLISTED: &str = "angular module";

fn declared_key(class: &str) -> String {
    format!("angular module of {class}")
}

impl<'t> Extractor<'t> {
    /// After a class has been read.
    pub(in super::super) fn angular_class(&mut self, node: Node<'t>, class: DefId) {
        let export = Some(node.parent()).filter(|parent| parent.is(Kind::Export));
        let calls: Vec<_> =
            decorators(node).chain(export.into_iter().flat_map(decorators)).collect();
        for call in calls {
            let settings = idioms::arguments(call).next().unwrap_or(call);
            match self.angular_function(call) {
                Some("Component") => {
                    let brings = self.directive(node, class, settings);
                    self.template_of(node, class, settings, brings);
                }
                Some("Directive") => _ = self.directive(node, class, settings),
                Some("Pipe") => {
                    let name = setting(settings, "name").and_then(Node::literal);
                    self.brings(class, name.map(Selector::Pipe));
                }
                Some("NgModule") => self.angular_module(class, settings),
                _ => {}
            }
        }
    }

    /// The function of Angular's that a call calls. `input.required` counts as `input`.
    fn angular_function(&self, call: Node<'t>) -> Option<&str> {
        let callee = call.first().filter(|_| call.is(Kind::Call))?;
        let plain = callee.access().filter(|(_, name)| name.word() == "required");
        let (module, name) = self.imported_as(self.value_of(plain.map_or(callee, |(of, _)| of)))?;
        module.starts_with("@angular/core").then_some(name)
    }

    /// Makes the table of a class, with these selectors for itself.
    fn brings<'a>(&mut self, class: DefId, own: impl IntoIterator<Item = Selector<'a>>) -> DefId {
        let (table, term) = (self.member_table(class), self.term(Term::Def(class)));
        own.into_iter().for_each(|selector| self.alias_member(table, &selector.key(), term));
        let value = self.instance_of_def(table);
        self.hidden_field(class, BRINGS, value);
        table
    }

    fn directive(&mut self, node: Node<'t>, class: DefId, settings: Node<'t>) -> DefId {
        self.components.classes.insert(node.start(), class);
        let text = |name| setting(settings, name).and_then(Node::literal).unwrap_or_default();
        let exported = text("exportAs").split(',').map(|name| Selector::Exported(name.trim()));
        let selectors = text("selector").split(',').filter_map(Selector::parse);
        let table = self.brings(class, selectors.chain(exported));
        self.announce_selector(class, text("selector"));

        let instance = self.instance_of_def(class);
        for (list, name_of) in
            [("inputs", input_name as fn(&str) -> String), ("outputs", output_name)]
        {
            for listed in setting(settings, list).into_iter().flat_map(elements) {
                // `"total: sum"`, or `{ name: "total", alias: "sum" }`.
                let at = setting(listed, "name").unwrap_or(listed);
                let (name, alias) = at.word().split_once(':').unwrap_or((at.word(), at.word()));
                let alias = setting(listed, "alias").map_or(alias, Node::word);
                let member = self.facts.member(instance, name.trim());
                self.facts.site(
                    SiteKind::Value,
                    member,
                    Some(class),
                    self.tree.position(at.start() + 1),
                );
                self.alias_member(class, &name_of(alias.trim()), member);
            }
        }
        node.list(Field::Body).for_each(|member| _ = self.bound_member(node, class, member));
        for binding in setting(settings, "host").into_iter().flat_map(entries) {
            match binding.name.as_bytes() {
                [b'[', ..] => self.embed(node, EmbeddedKind::Binding, binding.value),
                [b'(', ..] => self.embed(node, EmbeddedKind::Handler, binding.value),
                _ => {}
            }
        }
        table
    }

    /// `@Input("sum") total`, `total = input(0, { alias: "sum" })`, and the same for outputs.
    fn bound_member(&mut self, node: Node<'t>, class: DefId, member: Node<'t>) -> Option<()> {
        let name = key_text(member.field(Field::Name)?);
        let key = self.facts.name(name);
        let def = self.registered(class, key, false)?;
        let term = self.term(Term::Def(def));
        for call in decorators(member).chain(member.field(Field::Value)) {
            let is_decorator = call.parent().is(Kind::Decorator);
            let named = idioms::arguments(call).next().filter(|_| is_decorator);
            let alias = idioms::arguments(call).find_map(|options| setting(options, "alias"));
            let name = alias.or(named).and_then(Node::literal).unwrap_or(name);
            let names = match self.angular_function(call) {
                Some("Input" | "input") => vec![input_name(name)],
                Some("Output" | "output" | "outputFromObservable") => vec![output_name(name)],
                Some("model") => vec![input_name(name), output_name(&format!("{name}Change"))],
                Some("HostListener") => {
                    for argument in idioms::arguments(call).skip(1).flat_map(elements) {
                        self.embed(node, EmbeddedKind::Handler, argument);
                    }
                    continue;
                }
                _ => continue,
            };
            names.iter().for_each(|name| self.alias_member(class, name, term));
        }
        Some(())
    }

    fn embed(&mut self, class: Node<'t>, kind: EmbeddedKind, string: Node<'t>) {
        if matches!(string.kind(), Kind::String | Kind::Template) && string.text().len() > 2 {
            let bytes = string.start() + 1..string.end() - 1;
            if self.tree.text().get(bytes.clone()).is_some() {
                self.components.embedded.push(Embedded { owner: class.start(), kind, bytes });
            }
        }
    }

    fn template_of(&mut self, node: Node<'t>, class: DefId, settings: Node<'t>, own: DefId) {
        let (scope, own) = (self.member_table(class), self.term(Term::Def(own)));
        self.add_members(scope, own);
        if let Some(imports) = setting(settings, "imports") {
            self.bring_all(scope, imports);
        } else {
            let key = declared_key(self.facts.text(self.facts.def(class).name));
            let [listed, unlisted] = [&key, UNLISTED].map(|key| self.facts.registered_nearest(key));
            let module = self.first(listed, unlisted);
            self.add_members_of(scope, module);
        }
        let value = self.instance_of_def(scope);
        self.alias_member(class, SCOPE, value);

        if let Some(template) = setting(settings, "template") {
            self.embed(node, EmbeddedKind::Template, template);
        }
        let url = setting(settings, "templateUrl").filter(|url| url.literal().is_some());
        let file = url.and_then(|url| path::join(path::parent(self.source.path), url.word()));
        if let Some((url, file)) = url.zip(file) {
            let module = self.facts.module(&format!("./{}", url.word().trim_start_matches("./")));
            self.facts.site(SiteKind::Import, module, Some(class), url.position());
            let instance = self.instance_of_def(class);
            self.facts.register(&file, instance);
        }
    }

    fn angular_module(&mut self, class: DefId, settings: Node<'t>) {
        let table = self.brings(class, []);
        setting(settings, "exports").into_iter().for_each(|list| self.bring_all(table, list));
        let Some(declarations) = setting(settings, "declarations") else { return };
        let scope = self.member_table(class);
        self.bring_all(scope, declarations);
        setting(settings, "imports").into_iter().for_each(|list| self.bring_all(scope, list));
        let value = self.instance_of_def(scope);
        for declared in self.listed_classes(declarations) {
            let name = self.imported_as(self.value_of(declared)).map(|(_, name)| name);
            let name =
                name.filter(|&name| name != "default").or(declared.last_name().map(Node::word));
            let is_class =
                |name: &&str| idioms::is_capitalized(name) && name.contains(char::is_lowercase);
            let key = name.filter(is_class).filter(|_| !declared.parent().is(Kind::Spread));
            let key = key.map_or(UNLISTED.to_owned(), declared_key);
            self.register_for_app(&key, value);
        }
    }

    /// Adds to a table what each class in a list brings.
    fn bring_all(&mut self, table: DefId, list: Node<'t>) {
        for listed in self.listed_classes(list) {
            // It may be a list of classes from another file.
            let value = self.value_of(listed);
            let [one, each] = [value, self.element(value)].map(|class| self.member(class, BRINGS));
            let brought = self.first(one, each);
            self.add_members_of(table, brought);
        }
    }

    /// The `A`, `B` and `C` of `[A, ...[B], C.forRoot()]`, also through this file's constants.
    fn listed_classes(&self, list: Node<'t>) -> Vec<Node<'t>> {
        let (mut classes, mut pending, mut seen) = (Vec::new(), vec![list], FxHashSet::default());
        while let Some(node) = pending.pop().map(Node::bare) {
            if !seen.insert(node.id()) {
                continue;
            }
            match node.kind() {
                Kind::Array | Kind::Spread => pending.extend(node.children()),
                Kind::Call => {
                    let lazy = idioms::arguments(node).next().filter(|first| first.is(Kind::Arrow));
                    let configured = node.first().and_then(Node::access).map(|(of, _)| of);
                    pending.extend(configured.or(lazy.and_then(|lazy| lazy.field(Field::Body))));
                }
                _ => match self.constant_list(node) {
                    Some(list) => pending.push(list),
                    None => classes.push(node),
                },
            }
        }
        classes
    }

    fn constant_list(&self, name: Node<'t>) -> Option<Node<'t>> {
        let symbol = self.scopes.find(name, Space::Value)?;
        let declarator = self.tree.node(self.scopes.symbol(symbol).declaration).parent();
        declarator.field(Field::Value).filter(|value| value.bare().is(Kind::Array))
    }
}

fn decorators(node: Node<'_>) -> impl Iterator<Item = Node<'_>> {
    node.children().filter(|child| child.is(Kind::Decorator)).filter_map(Node::first)
}
