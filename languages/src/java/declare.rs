//! The first pass: gives each type and member its definition, and reads no code.

use ctxgraph_core::facts::{Def, DefFlags, DefId, DefKind, Name, Term};
use tree_sitter::Node;

use super::file::{File, child_of_kind, field, fields};
use super::implied::Implied;
use super::javadoc::summary;
use super::overloads::Parameter;
use super::scope::Scope;
use crate::syntax;

/// A class, interface, enum or record that has been declared but not yet read.
pub(crate) struct Class<'a> {
    pub(crate) def: DefId,
    pub(crate) name: &'a str,
    pub(crate) node: Node<'a>,
    pub(crate) scope: Scope<'a>,
    pub(crate) members: Vec<Member<'a>>,
    pub(crate) implied: Vec<Implied<'a>>,
    /// For an annotation type: the function that stands for it.
    pub(crate) function: Option<DefId>,
}

pub(crate) enum Member<'a> {
    Class(Box<Class<'a>>),
    /// A declaration, and the definition of each variable in it.
    Fields(Node<'a>, Vec<(Node<'a>, DefId)>),
    Method(Node<'a>, DefId),
    Constant(Node<'a>, DefId),
    /// A record's component, and its field.
    Component(Parameter<'a>, DefId),
    Initializer(Node<'a>),
}

pub(crate) fn is_type_declaration(node: Node<'_>) -> bool {
    kind_of(node).is_some()
}

fn kind_of(node: Node<'_>) -> Option<DefKind> {
    match node.kind() {
        "class_declaration" | "record_declaration" => Some(DefKind::Class),
        "interface_declaration" | "annotation_type_declaration" => Some(DefKind::Interface),
        "enum_declaration" => Some(DefKind::Type),
        _ => None,
    }
}

impl<'a> File<'a> {
    pub(crate) fn declare_class(
        &mut self,
        node: Node<'a>,
        doc: &str,
        parent: Option<DefId>,
    ) -> Option<Class<'a>> {
        let (name, body) = (field(node, "name")?, field(node, "body")?);
        let def = self.declare(node, name, kind_of(node)?, parent, doc);
        self.facts.def_mut(def).signature = self.signature(node, body.start_byte());
        let mut members = self.documented(body);
        if let Some(after_constants) = child_of_kind(body, "enum_body_declarations") {
            members.extend(self.documented(after_constants));
        }
        let mut class =
            self.deeper(|file| file.declare_body(def, file.text(name), node, members))?;
        if node.kind() == "record_declaration" {
            self.declare_components(&mut class);
        }
        self.lombok(&mut class);
        Some(class)
    }

    /// An anonymous class, or the one around the members that a file has outside any class.
    pub(crate) fn declare_unnamed(
        &mut self,
        body: Node<'a>,
        members: Vec<(Node<'a>, &'a str)>,
    ) -> Class<'a> {
        let def = Def::new(Name::NONE, DefKind::Class, self.within, syntax::span(body, body));
        let def = self.facts.define(def);
        self.declare_body(def, "", body, members)
    }

    fn declare_body(
        &mut self,
        def: DefId,
        name: &'a str,
        node: Node<'a>,
        members: Vec<(Node<'a>, &'a str)>,
    ) -> Class<'a> {
        let scope = Scope { class: Some(def), ..Scope::default() };
        let mut class = Class {
            def,
            name,
            node,
            scope,
            members: Vec::new(),
            implied: Vec::new(),
            function: None,
        };
        for (member, doc) in members {
            self.declare_member(&mut class, member, doc);
        }
        class
    }

    fn declare_member(&mut self, class: &mut Class<'a>, node: Node<'a>, doc: &str) -> Option<()> {
        let member = match node.kind() {
            "field_declaration" | "constant_declaration" | "local_variable_declaration" => {
                self.declare_fields(class, node, doc)
            }
            "method_declaration"
            | "constructor_declaration"
            | "compact_constructor_declaration"
            | "annotation_type_element_declaration" => self.declare_method(class, node, doc)?,
            "enum_constant" => {
                let name = field(node, "name")?;
                let def = self.declare_field(class, node, name, doc);
                self.facts.def_mut(def).signature = self.text(name).into();
                Member::Constant(node, def)
            }
            "block" | "static_initializer" => Member::Initializer(node),
            _ => {
                let nested = self.declare_class(node, doc, Some(class.def))?;
                self.facts.def_mut(nested.def).flags |= DefFlags::MEMBER | DefFlags::STATIC;
                class.scope.types.insert(nested.name, self.facts.term(Term::Def(nested.def)));
                Member::Class(Box::new(nested))
            }
        };
        class.members.push(member);
        Some(())
    }

    fn declare_fields(&mut self, class: &mut Class<'a>, node: Node<'a>, doc: &str) -> Member<'a> {
        let head = self.signature(node, field(node, "type").unwrap_or(node).end_byte());
        let mut variables = Vec::new();
        for declarator in fields(node, "declarator") {
            let Some(name) = field(declarator, "name") else { continue };
            let def = self.declare_field(class, node, name, doc);
            self.facts.def_mut(def).signature = format!("{head} {}", self.text(name));
            variables.push((declarator, def));
        }
        Member::Fields(node, variables)
    }

    pub(crate) fn declare_field(
        &mut self,
        class: &mut Class<'a>,
        node: Node<'a>,
        name: Node<'a>,
        doc: &str,
    ) -> DefId {
        let def = self.declare(node, name, DefKind::Field, Some(class.def), doc);
        self.facts.def_mut(def).flags |= DefFlags::MEMBER;
        class.scope.variables.insert(self.text(name), self.facts.term(Term::Def(def)));
        def
    }

    fn declare_method(
        &mut self,
        class: &Class<'a>,
        node: Node<'a>,
        doc: &str,
    ) -> Option<Member<'a>> {
        let name = field(node, "name")?;
        let id = self.declare(node, name, DefKind::Method, Some(class.def), doc);
        let body = field(node, "body");
        let signature = self.signature(node, body.map_or(node.end_byte(), |it| it.start_byte()));
        let is_in_interface = self.facts.def(class.def).kind == DefKind::Interface;
        let has_any = |keywords: &[&str]| keywords.iter().any(|it| has_modifier(node, it));
        let def = self.facts.def_mut(id);
        def.signature = signature;
        def.flags |= DefFlags::MEMBER;
        def.flags.set(DefFlags::CONSTRUCTOR, node.kind().contains("constructor"));
        if is_in_interface {
            def.flags.set(DefFlags::ABSTRACT, body.is_none() && !has_any(&["default", "static"]));
        } else {
            def.flags.set(DefFlags::PRIVATE, !has_any(&["public", "protected"]));
        }
        let (name, is_compact) = (def.name, node.kind() == "compact_constructor_declaration");
        let types = self.short_types(if is_compact { class.node } else { node });
        self.methods.add(class.def, name, id, types);
        Some(Member::Method(node, id))
    }

    fn declare(
        &mut self,
        node: Node<'a>,
        name: Node<'a>,
        kind: DefKind,
        parent: Option<DefId>,
        doc: &str,
    ) -> DefId {
        let span = syntax::span(node, name);
        let mut def = Def::new(self.facts.name(self.text(name)), kind, parent, span);
        def.summary = summary(doc);
        let Some(modifiers) = child_of_kind(node, "modifiers") else {
            return self.facts.define(def);
        };
        for modifier in modifiers.children(&mut modifiers.walk()) {
            def.flags |= match modifier.kind() {
                "static" => DefFlags::STATIC,
                "private" => DefFlags::FILE_PRIVATE,
                "abstract" => DefFlags::ABSTRACT,
                _ => DefFlags::empty(),
            };
        }
        self.facts.define(def)
    }
}

pub(crate) fn has_modifier(node: Node<'_>, keyword: &str) -> bool {
    child_of_kind(node, "modifiers").and_then(|all| child_of_kind(all, keyword)).is_some()
}
