//! The first pass: gives each type and member its definition, and reads no code.

use std::collections::HashMap;

use crate::syntax;
use ctxgraph_core::facts::{Def, DefFlags, DefId, DefKind, Name, Term};
use tree_sitter::Node;

use super::file::{File, child_of_kind, children, field, fields};
use super::javadoc::summary;
use super::scope::Scope;

/// A class, interface, enum or record that has been declared but not yet read.
pub(crate) struct Class<'a> {
    pub(crate) def: DefId,
    pub(crate) name: &'a str,
    pub(crate) node: Node<'a>,
    pub(crate) scope: Scope<'a>,
    pub(crate) members: Vec<Member<'a>>,
    /// For each method's name, its place in `members`.
    methods: HashMap<&'a str, usize>,
}

pub(crate) enum Member<'a> {
    Class(Box<Class<'a>>),
    /// A declaration, and the definition of each variable in it.
    Fields(Node<'a>, Vec<(Node<'a>, DefId)>),
    /// The overloads of one name.
    Methods(Vec<Node<'a>>, DefId),
    Constant(Node<'a>, DefId),
    /// A record's component: its field, and its accessor if that is implicit.
    Component(Node<'a>, Vec<DefId>),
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
        self.deeper(|file| file.declare_body(def, file.text(name), node, body))
    }

    pub(crate) fn declare_anonymous(&mut self, body: Node<'a>) -> Class<'a> {
        let def = Def::new(Name::NONE, DefKind::Class, self.within, syntax::span(body, body));
        let def = self.facts.define(def);
        self.declare_body(def, "", body, body)
    }

    fn declare_body(
        &mut self,
        def: DefId,
        name: &'a str,
        node: Node<'a>,
        body: Node<'a>,
    ) -> Class<'a> {
        let scope = Scope { class: Some(def), ..Scope::default() };
        let mut class =
            Class { def, name, node, scope, members: Vec::new(), methods: HashMap::new() };
        let after_constants = child_of_kind(body, "enum_body_declarations");
        for holder in [body].into_iter().chain(after_constants) {
            for (member, doc) in self.documented(holder) {
                self.declare_member(&mut class, member, doc);
            }
        }
        for component in field(node, "parameters").map(children).unwrap_or_default() {
            self.declare_component(&mut class, component);
        }
        class
    }

    fn declare_member(&mut self, class: &mut Class<'a>, node: Node<'a>, doc: &str) -> Option<()> {
        let member = match node.kind() {
            "field_declaration" | "constant_declaration" => self.declare_fields(class, node, doc),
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

    fn declare_field(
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

    /// Gives a new member only for the first method of its name.
    fn declare_method(
        &mut self,
        class: &mut Class<'a>,
        node: Node<'a>,
        doc: &str,
    ) -> Option<Member<'a>> {
        let name = field(node, "name")?;
        let last = class.members.len();
        let at = *class.methods.entry(self.text(name)).or_insert(last);
        if let Some(Member::Methods(overloads, def)) = class.members.get_mut(at) {
            overloads.push(node);
            // Overloads that stand together are shown together.
            if at + 1 == last {
                self.facts.def_mut(*def).span.end_line = syntax::span(node, name).end_line;
            }
            return None;
        }
        let id = self.declare(node, name, DefKind::Method, Some(class.def), doc);
        let end = field(node, "body").map_or(node.end_byte(), |body| body.start_byte());
        let signature = self.signature(node, end);
        let def = self.facts.def_mut(id);
        def.signature = signature;
        def.flags |= DefFlags::MEMBER;
        def.flags.set(DefFlags::CONSTRUCTOR, node.kind().contains("constructor"));
        class.scope.methods.insert(self.text(name));
        Some(Member::Methods(vec![node], id))
    }

    fn declare_component(&mut self, class: &mut Class<'a>, node: Node<'a>) {
        let Some(name) = field(node, "name") else { return };
        let mut defs = vec![self.declare_field(class, node, name, "")];
        if class.scope.methods.insert(self.text(name)) {
            defs.push(self.declare(node, name, DefKind::Method, Some(class.def), ""));
        }
        for &def in &defs {
            self.facts.def_mut(def).signature = self.signature(node, node.end_byte());
            self.facts.def_mut(def).flags |= DefFlags::MEMBER;
        }
        class.members.push(Member::Component(node, defs));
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
        def.flags.set(DefFlags::STATIC, has_modifier(node, "static"));
        self.facts.define(def)
    }
}

pub(crate) fn has_modifier(node: Node<'_>, keyword: &str) -> bool {
    child_of_kind(node, "modifiers").and_then(|all| child_of_kind(all, keyword)).is_some()
}
