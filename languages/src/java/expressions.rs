//! Expressions. Each gives the term of its value, and records the names that it uses.

use ctxgraph_core::facts::{SiteKind, Term, TermId};
use tree_sitter::Node;

use super::file::{File, child_of_kind, children, dotted, field, fields};
use super::imports::package_length;
use crate::syntax;

impl<'a> File<'a> {
    pub(crate) fn expression(&mut self, node: Node<'a>) -> TermId {
        self.expecting(node, None)
    }

    /// `expected` is a value of the type that is wanted there, from which a lambda takes its own.
    pub(crate) fn expecting(&mut self, node: Node<'a>, expected: Option<TermId>) -> TermId {
        self.deeper(|file| file.read_expression(node, expected)).unwrap_or(TermId::UNKNOWN)
    }

    pub(crate) fn field_value(&mut self, node: Node<'a>, name: &str) -> TermId {
        field(node, name).map_or(TermId::UNKNOWN, |child| self.expression(child))
    }

    /// The object before the dot of a member, which may be `super` or `Type.super`.
    pub(crate) fn receiver(&mut self, node: Node<'a>, object: Node<'a>) -> TermId {
        let value = self.expression(object);
        if object.kind() == "super" || child_of_kind(node, "super").is_none() {
            return value;
        }
        // `Type.super` means an interface of this class, or else the bases of an outer class.
        let named = |class| self.facts.text(self.facts.def(class).name) == self.text(object);
        let is_outer = self.scopes.iter().filter_map(|scope| scope.class).any(named);
        let bases = Term::Super { owner: value, is_static: false };
        self.facts.term(if is_outer { bases } else { Term::Typed(value) })
    }

    fn read_expression(&mut self, node: Node<'a>, expected: Option<TermId>) -> TermId {
        match node.kind() {
            "identifier" => self.identifier(node),
            "this" => self.class().map_or(TermId::UNKNOWN, |class| self.this(class)),
            "super" => self.class().map_or(TermId::UNKNOWN, |class| {
                let owner = self.facts.term(Term::Def(class));
                self.facts.term(Term::Super { owner, is_static: false })
            }),
            "field_access" => self.field_access(node),
            "method_invocation" => self.invocation(node, expected),
            "object_creation_expression" => self.creation(node, expected),
            "lambda_expression" => self.lambda(node, expected),
            "method_reference" => self.method_reference(node, expected),
            "parenthesized_expression" => {
                children(node).pop().map_or(TermId::UNKNOWN, |it| self.expecting(it, expected))
            }
            "cast_expression" => {
                let ty = self.all_of(fields(node, "type")).unwrap_or(TermId::UNKNOWN);
                let value = self.typed(ty);
                field(node, "value").map(|inner| self.expecting(inner, Some(value)));
                value
            }
            "assignment_expression" => {
                let target = self.written_to(field(node, "left"));
                field(node, "right").map(|value| self.expecting(value, Some(target)));
                target
            }
            "update_expression" => self.written_to(children(node).pop()),
            "ternary_expression" => {
                self.field_value(node, "condition");
                let arms = ["consequence", "alternative"].map(|arm| field(node, arm));
                let values = arms.map(|arm| arm.map(|arm| self.expecting(arm, expected)));
                self.facts.union(values.into_iter().flatten())
            }
            "switch_expression" => self.in_block(|file| file.switch(node, expected)),
            "array_access" => {
                let of = self.field_value(node, "array");
                self.field_value(node, "index");
                self.facts.term(Term::Index { of, key: TermId::EXTERNAL })
            }
            "array_creation_expression" => self.array_creation(node),
            "instanceof_expression" => {
                self.field_value(node, "left");
                self.field_value(node, "pattern");
                field(node, "right")
                    .into_iter()
                    .for_each(|ty| self.pattern(ty, field(node, "name")));
                self.instance("$boolean", &[])
            }
            "binary_expression" => self.binary(node, expected),
            "unary_expression" => self.unary(node),
            "class_literal" => {
                let ty = children(node).pop().map(|ty| self.ty(ty, SiteKind::Type));
                self.instance("Class", ty.as_slice())
            }
            _ => self.literal(node).unwrap_or_else(|| {
                self.read_statement(node);
                TermId::UNKNOWN
            }),
        }
    }

    /// Reads what is assigned to. In `this.total = 0` and `totals[0] = 0` a field changes.
    fn written_to(&mut self, target: Option<Node<'a>>) -> TermId {
        let Some(mut target) = target else { return TermId::UNKNOWN };
        let before = self.facts.facts().sites.len();
        let value = self.expression(target);
        while let Some(array) = field(target, "array") {
            target = array;
        }
        let at = syntax::position(field(target, "field").unwrap_or(target));
        let sites = &self.facts.facts().sites[before..];
        if let Some(site) =
            sites.iter().position(|it| it.position == at && it.kind == SiteKind::Value)
        {
            self.facts.site_mut(before + site).writes = true;
        }
        value
    }

    fn identifier(&mut self, node: Node<'a>) -> TermId {
        let name = self.text(node);
        if let Some((local, true)) = self.declared_variable(name) {
            self.facts.local(syntax::position(node));
            return local;
        }
        let term = self.value_named(name);
        self.site(SiteKind::Value, term, node);
        term
    }

    fn field_access(&mut self, node: Node<'a>) -> TermId {
        let (Some(object), Some(name)) = (field(node, "object"), field(node, "field")) else {
            return TermId::UNKNOWN;
        };
        let parts = dotted(node);
        let path = self.texts(&parts);
        // `a.B` is a constant of an inherited field, and only else a class of the package `a`.
        let names_class = package_length(&path).is_some_and(|at| at >= 2 && at + 1 == path.len());
        let term = if names_class && self.declared_variable(path[0]).is_none() {
            self.package_region(&parts[..parts.len() - 1]);
            self.qualified(&path)
        } else {
            let of = self.receiver(node, object);
            if name.kind() == "this" {
                return self.facts.term(Term::This { owner: of, is_static: false });
            }
            let mut places = vec![self.select(of, self.text(name))];
            if path.len() == 2
                && package_length(&path) == Some(1)
                && self.declared_variable(path[0]).is_none()
            {
                places.push(self.qualified(&path));
            }
            self.first(places)
        };
        self.site(SiteKind::Value, term, name);
        term
    }

    fn array_creation(&mut self, node: Node<'a>) -> TermId {
        let mut ty = field(node, "type").map_or(TermId::UNKNOWN, |ty| self.ty(ty, SiteKind::Type));
        for dimensions in fields(node, "dimensions") {
            self.statement(dimensions);
            let sized = dimensions.kind() == "dimensions_expr";
            ty = if sized { self.array_of(ty) } else { self.with_dimensions(ty, Some(dimensions)) };
        }
        self.field_value(node, "value");
        self.typed(ty)
    }
}
