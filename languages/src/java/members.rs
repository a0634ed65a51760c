//! The second pass: reads the bases, signatures and code of a declared class.

use crate::syntax;
use ctxgraph_core::facts::{
    Base, BaseKind, Def, DefFlags, DefId, DefKind, Name, Param, ParamKind, SiteKind, Term, TermId,
};
use tree_sitter::Node;

use super::declare::{Class, Member};
use super::file::{File, child_of_kind, children, field};
use super::{CONSTRUCTOR, FUNCTIONAL};

impl<'a> File<'a> {
    pub(crate) fn read_class(&mut self, class: Class<'a>) {
        let Class { def, node, mut scope, members, .. } = class;
        self.inside(def, |file| {
            file.annotations(node);
            file.type_parameters(node, def);
            file.bases(node, def);
            scope.inherits = !file.facts.def(def).bases.is_empty();
            file.implicit_members(node, def, &members);
            file.scopes.push(scope);
            members.into_iter().for_each(|member| file.read_member(def, member));
            file.scopes.pop();
        });
    }

    /// Reads the body of `new Base() { … }`, or of an enum's constant.
    pub(crate) fn anonymous_class(&mut self, body: Node<'a>, base: TermId) {
        let class = self.declare_anonymous(body);
        let line = syntax::position(body).line;
        self.facts.def_mut(class.def).bases.push(Base::new(BaseKind::Extends, base, line));
        self.read_class(class);
    }

    /// Reads the annotations among a declaration's modifiers, and tells whether one marks a test.
    pub(crate) fn annotations(&mut self, node: Node<'a>) -> bool {
        let all = child_of_kind(node, "modifiers").map(children).unwrap_or_default();
        all.iter().for_each(|&annotation| self.statement(annotation));
        all.iter().filter_map(|&it| field(it, "name")).any(|name| self.text(name).ends_with("Test"))
    }

    /// Declares the parameters of a method or lambda, and brings them into scope.
    pub(crate) fn parameters(&mut self, written: Vec<Node<'a>>, function: DefId) {
        for node in written {
            let is_rest = node.kind() == "spread_parameter";
            let declarator = child_of_kind(node, "variable_declarator").unwrap_or(node);
            let bare = (node.kind() == "identifier").then_some(node);
            let Some(name) = field(declarator, "name").or(bare) else { continue };
            self.annotations(node);
            let rest_type = || children(node).into_iter().find(|it| it.kind() != "modifiers");
            let ty = if is_rest { rest_type() } else { field(node, "type") };
            let ty = ty.filter(|&ty| self.text(ty) != "var").map(|ty| self.ty(ty, SiteKind::Param));
            let kind = if is_rest { ParamKind::Rest } else { ParamKind::Plain };
            let mut param = Param::new(self.facts.name(self.text(name)), kind);
            param.declared = ty.map(|ty| self.with_dimensions(ty, field(declarator, "dimensions")));
            let index = self.facts.def(function).params.len() as u32;
            self.facts.def_mut(function).params.push(param);
            let held = param.declared.map(|ty| if is_rest { self.array_of(ty) } else { ty });
            let value = self.facts.term(held.map_or(Term::Param { function, index }, Term::Typed));
            self.bind_variable(self.text(name), value);
        }
    }

    fn bases(&mut self, node: Node<'a>, class: DefId) {
        for clause in children(node) {
            let kind = match clause.kind() {
                "superclass" | "extends_interfaces" => BaseKind::Extends,
                "super_interfaces" => BaseKind::Implements,
                _ => continue,
            };
            for written in children(child_of_kind(clause, "type_list").unwrap_or(clause)) {
                let term = self.headed_type(written, None, SiteKind::Type);
                let base = Base::new(kind, term, syntax::position(written).line);
                self.facts.def_mut(class).bases.push(base);
            }
        }
    }

    /// What Java gives a type without its being written.
    fn implicit_members(&mut self, node: Node<'a>, class: DefId, members: &[Member<'a>]) {
        let Def { kind, span, name, ref bases, .. } = *self.facts.def(class);
        let is_root = bases.iter().all(|base| base.kind != BaseKind::Extends);
        if is_root && self.facts.text(name) != "Object" {
            let root =
                self.facts.builtin(if kind == DefKind::Type { "Enum" } else { "Object" }, &[]);
            self.facts.def_mut(class).bases.push(Base::new(
                BaseKind::Includes,
                root,
                span.name.line,
            ));
        }
        if node.kind() == "enum_declaration" {
            let own = self.facts.term(Term::Def(class));
            let all = self.array_of(own);
            self.hidden_member(class, "values", DefKind::Method).declared = Some(all);
            let value_of = self.hidden_member(class, "valueOf", DefKind::Method);
            value_of.declared = Some(own);
            value_of.params.push(Param::new(Name::NONE, ParamKind::Plain));
        }
        let mut abstract_methods = members.iter().filter_map(|member| match member {
            Member::Methods(all, def) if all.iter().any(|&it| field(it, "body").is_none()) => {
                Some(*def)
            }
            _ => None,
        });
        if let (DefKind::Interface, Some(only), None) =
            (kind, abstract_methods.next(), abstract_methods.next())
        {
            let method = self.facts.term(Term::Def(only));
            self.hidden_member(class, FUNCTIONAL, DefKind::Field).value = Some(method);
        }
    }

    fn hidden_member(&mut self, class: DefId, name: &str, kind: DefKind) -> &mut Def {
        let def = Def::new(self.facts.name(name), kind, Some(class), self.facts.def(class).span);
        let def = self.facts.define(def.with_flags(DefFlags::HIDDEN | DefFlags::MEMBER));
        self.facts.def_mut(def)
    }

    fn read_member(&mut self, class: DefId, member: Member<'a>) {
        match member {
            Member::Class(nested) => self.read_class(*nested),
            Member::Fields(node, variables) => {
                for (declarator, def) in variables {
                    self.inside(def, |file| file.read_field(node, declarator, def));
                }
            }
            Member::Methods(overloads, def) => self.read_methods(class, &overloads, def),
            Member::Constant(node, def) => self.inside(def, |file| {
                let own = file.facts.term(Term::Def(class));
                file.facts.def_mut(def).declared = Some(own);
                file.call(own, field(node, "arguments"), true);
                field(node, "body").into_iter().for_each(|body| file.anonymous_class(body, own));
            }),
            Member::Component(node, defs) => {
                defs.into_iter()
                    .for_each(|def| self.inside(def, |it| it.read_field(node, node, def)));
            }
            Member::Initializer(block) => self.statement(block),
        }
    }

    fn read_field(&mut self, node: Node<'a>, declarator: Node<'a>, def: DefId) {
        self.annotations(node);
        let ty = field(node, "type").map_or(TermId::UNKNOWN, |ty| self.ty(ty, SiteKind::Type));
        let ty = self.with_dimensions(ty, field(declarator, "dimensions"));
        self.facts.def_mut(def).declared = Some(ty);
        if let Some(value) = field(declarator, "value") {
            let expected = self.typed(ty);
            self.expecting(value, Some(expected));
        }
    }

    /// The code of every overload lies in the one node. Each signature is a hidden definition.
    fn read_methods(&mut self, class: DefId, overloads: &[Node<'a>], node: DefId) {
        let Def { name, span, flags, .. } = *self.facts.def(node);
        let mut signatures = Vec::new();
        for &overload in overloads {
            let hidden =
                Def::new(name, DefKind::Method, Some(class), span).with_flags(DefFlags::HIDDEN);
            let signature = if overloads.len() == 1 { node } else { self.facts.define(hidden) };
            self.inside(node, |file| file.read_method(overload, node, signature));
            signatures.push(signature);
        }
        if flags.contains(DefFlags::CONSTRUCTOR) {
            self.hidden_member(class, CONSTRUCTOR, DefKind::Method).overloads = signatures.clone();
        }
        if overloads.len() > 1 {
            self.facts.def_mut(node).overloads = signatures;
        }
    }

    fn read_method(&mut self, written: Node<'a>, node: DefId, signature: DefId) {
        if self.annotations(written) {
            self.facts.def_mut(node).flags |= DefFlags::TEST;
        }
        self.type_parameters(written, signature);
        self.parameters(field(written, "parameters").map(children).unwrap_or_default(), signature);
        let result = field(written, "type").map(|ty| self.ty(ty, SiteKind::Return));
        let result = result.map(|ty| self.with_dimensions(ty, field(written, "dimensions")));
        self.facts.def_mut(signature).declared = result;
        for thrown in child_of_kind(written, "throws").map(children).unwrap_or_default() {
            self.ty(thrown, SiteKind::Type);
        }
        if let Some(body) = field(written, "body") {
            self.function_body(body, result);
        }
    }
}
