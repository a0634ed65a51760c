//! Annotations, and what they tell about tests.
//!
//! On a class or a method an annotation is a decorator: a call of a hidden function that has the
//! annotation's elements as its parameters. So a library can give it a role, as to any function.

use ctxgraph_core::facts::{
    Argument, Call, Def, DefFlags, DefId, DefKind, Export, Param, ParamKind, SiteKind, Term, TermId,
};
use tree_sitter::Node;

use super::declare::{Class, Member, has_modifier};
use super::file::{File, child_of_kind, children, dotted, field};
use super::imports::package_length;
use crate::syntax::{self, values};

/// These only speak to the compiler or to a reader, so they are no sign that something calls what
/// they stand on.
const INERT: [&str; 12] = [
    "CanIgnoreReturnValue",
    "CheckForNull",
    "CheckReturnValue",
    "Deprecated",
    "FunctionalInterface",
    "NonNull",
    "Nonnull",
    "Nullable",
    "Override",
    "SafeVarargs",
    "SuppressWarnings",
    "VisibleForTesting",
];
/// Of JUnit and TestNG, besides any whose name ends in `Test`.
const TESTS: [&str; 3] = ["TestFactory", "TestTemplate", "Theory"];
/// The methods that serialisation and the garbage collector call.
const HOOKS: [&str; 6] =
    ["finalize", "readObject", "readObjectNoData", "readResolve", "writeObject", "writeReplace"];

impl<'a> File<'a> {
    /// Reads the annotations of a field, a parameter or a variable.
    pub(crate) fn annotations(&mut self, node: Node<'a>) {
        annotations_of(node).into_iter().for_each(|annotation| self.statement(annotation));
    }

    /// Reads those of a class or a method.
    pub(crate) fn decorate(&mut self, node: Node<'a>, def: DefId) {
        for annotation in annotations_of(node) {
            let (site, args) = self.annotation(annotation);
            let Some(callee) = self.annotation_function(annotation) else { continue };
            let call = values::call(&mut self.facts, Call::new(callee, args), site);
            self.facts.def_mut(def).decorators.push(call);
        }
    }

    /// Gives the site of its name, and its elements.
    pub(crate) fn annotation(&mut self, node: Node<'a>) -> (Option<usize>, Vec<Argument>) {
        let Some(name) = field(node, "name") else { return (None, Vec::new()) };
        let before = self.facts.facts().sites.len();
        let ty = self.ty(name, SiteKind::Type);
        let site = (before..self.facts.facts().sites.len()).next_back();
        let mut args = Vec::new();
        for given in field(node, "arguments").map(children).unwrap_or_default() {
            let key = field(given, "key");
            if let Some(key) = key {
                let none = self.tuple(&[]);
                let element = self.overload(ty, self.text(key), none);
                self.site(SiteKind::Value, element, key);
            }
            let value = key.and(field(given, "value")).unwrap_or(given);
            let name = self.facts.name(key.map_or("value", |key| self.text(key)));
            args.push(Argument::named(name, self.element_value(value)));
        }
        (site, args)
    }

    /// The annotation of a declaration whose name ends in `name`.
    pub(crate) fn annotation_named(&self, node: Node<'a>, name: &str) -> Option<Node<'a>> {
        annotations_of(node).into_iter().find(|&it| self.annotation_name(it) == name)
    }

    /// What is written for one element of an annotation.
    pub(crate) fn element(&self, annotation: Node<'a>, name: &str) -> Option<Node<'a>> {
        children(field(annotation, "arguments")?).into_iter().find_map(|it| {
            match field(it, "key") {
                Some(key) => field(it, "value").filter(|_| self.text(key) == name),
                None => (name == "value").then_some(it),
            }
        })
    }

    /// Exports the function that stands for an annotation type, as `@Name`.
    pub(crate) fn export_annotation(&mut self, class: &Class<'a>) -> DefId {
        let body = field(class.node, "body").unwrap_or(class.node);
        let name = self.facts.def(class.def).name;
        let mut def = Def::new(name, DefKind::Function, None, syntax::span(body, body));
        (def.flags, def.declared) = (DefFlags::HIDDEN, Some(TermId::NOTHING));
        for member in &class.members {
            if let Member::Method(_, element) = *member {
                let mut param = Param::new(self.facts.def(element).name, ParamKind::Keyword);
                (param.declared, param.default) = (Some(TermId::UNKNOWN), Some(TermId::NOTHING));
                def.params.push(param);
            }
        }
        let def = self.facts.define(def);
        let (name, term) =
            (self.facts.name(&format!("@{}", class.name)), self.facts.term(Term::Def(def)));
        self.facts.export(Export::new(name, term));
        def
    }

    /// Who calls a method although no code names it: a test runner, or Java itself.
    pub(crate) fn unseen_callers(&self, method: Node<'a>, class: Node<'a>, def: &Def) -> DefFlags {
        let name = self.facts.text(def.name);
        let takes_arguments = def.params.len() == 1 && def.flags.contains(DefFlags::STATIC);
        let is_main = name == "main" && (def.params.is_empty() || takes_arguments);
        if is_main && def.declared == Some(TermId::NOTHING) || HOOKS.contains(&name) {
            return DefFlags::IMPLICIT;
        }
        let names: Vec<_> =
            annotations_of(method).iter().map(|&it| self.annotation_name(it)).collect();
        let has = |test: fn(&str) -> bool| names.iter().any(|it| test(it));
        let in_tests = self.facts.facts().test;
        // JUnit 3 goes by names, and TestNG takes the public methods of a class that has `@Test`.
        let is_plain = in_tests && names.iter().all(|it| INERT.contains(it));
        let is_public = || has_modifier(method, "public") && def.declared == Some(TermId::NOTHING);
        if in_tests && has(|it| it.starts_with("Before") || it.starts_with("After"))
            || is_plain && matches!(name, "setUp" | "tearDown")
        {
            DefFlags::SETUP
        } else if has(|it| it.ends_with("Test") || TESTS.contains(&it))
            || is_plain
                && is_public()
                && (name.starts_with("test") && def.params.is_empty()
                    || self.annotation_named(class, "Test").is_some())
        {
            DefFlags::TEST
        } else {
            DefFlags::empty()
        }
    }

    fn element_value(&mut self, node: Node<'a>) -> TermId {
        if node.kind() != "element_value_array_initializer" {
            // A sum here may be a path, and its type matters to nothing.
            let text = self.instance("String", &[]);
            return self.expecting(node, Some(text));
        }
        let each = |it| self.deeper(|file| file.element_value(it)).unwrap_or(TermId::UNKNOWN);
        let elements: Vec<_> = children(node).into_iter().map(each).collect();
        self.tuple(&elements)
    }

    fn annotation_name(&self, annotation: Node<'a>) -> &'a str {
        field(annotation, "name")
            .and_then(|it| self.text(it).rsplit('.').next())
            .unwrap_or_default()
    }

    fn annotation_function(&mut self, annotation: Node<'a>) -> Option<TermId> {
        let path = self.texts(&dotted(field(annotation, "name")?));
        let name = *path.last()?;
        let package = match package_length(&path) {
            Some(length @ 1..) => Some(path[..length].join(".")),
            _ => self.imports.packages.get(name).cloned(),
        };
        if INERT.contains(&name) || package.as_ref().is_some_and(|it| it.starts_with("lombok")) {
            return None;
        }
        let name = format!("@{name}");
        Some(match package {
            Some(package) => self.in_package(&package, &name),
            None => self.facts.free(&name),
        })
    }
}

fn annotations_of(declaration: Node<'_>) -> Vec<Node<'_>> {
    child_of_kind(declaration, "modifiers").map(children).unwrap_or_default()
}
