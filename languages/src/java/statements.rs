//! Statements: blocks and the locals that they declare.

use std::mem::{replace, take};

use ctxgraph_core::facts::{SiteKind, Term, TermId};
use tree_sitter::Node;

use super::declare::is_type_declaration;
use super::file::{File, child_of_kind, children, field, fields};
use crate::syntax;

impl<'a> File<'a> {
    /// Reads any code whose value is not needed.
    pub(crate) fn statement(&mut self, node: Node<'a>) {
        self.expression(node);
    }

    /// Reads the block of a method or lambda, and gives what its `return` statements give, if any
    /// gives a value.
    pub(crate) fn function_body(
        &mut self,
        body: Node<'a>,
        result: Option<TermId>,
    ) -> Option<TermId> {
        let outer = (replace(&mut self.result, result), take(&mut self.returned));
        self.statement(body);
        self.result = outer.0;
        let returned = replace(&mut self.returned, outer.1);
        (!returned.is_empty()).then(|| self.facts.union(returned))
    }

    /// Reads what is no expression.
    pub(crate) fn read_statement(&mut self, node: Node<'a>) {
        match node.kind() {
            "block" | "constructor_body" | "for_statement" | "catch_clause" => {
                self.in_block(|file| file.read_children(node));
            }
            "if_statement" | "while_statement" if !self.negates(field(node, "condition")) => {
                self.in_block(|file| file.read_children(node));
            }
            "try_with_resources_statement" => self.try_with_resources(node),
            "local_variable_declaration" => {
                self.annotations(node);
                fields(node, "declarator").into_iter().for_each(|one| self.local(node, one));
            }
            "resource" if field(node, "name").is_some() => self.local(node, node),
            "enhanced_for_statement" => self.in_block(|file| file.for_each(node)),
            "catch_formal_parameter" => self.catch_parameter(node),
            "type_pattern" | "record_pattern_component" => {
                if let [ty, name] = children(node)[..] {
                    self.pattern(ty, Some(name));
                }
            }
            "record_pattern" => {
                let mut parts = children(node).into_iter();
                parts.next().map(|record| self.ty(record, SiteKind::Type));
                parts.for_each(|part| self.statement(part));
            }
            "yield_statement" => {
                let value = children(node).pop().map(|value| self.expression(value));
                self.yielded.extend(value);
            }
            "return_statement" => {
                let expected = self.result.map(|result| self.typed(result));
                let value = children(node).pop().map(|value| self.expecting(value, expected));
                self.returned.extend(value);
            }
            "explicit_constructor_invocation" => self.constructor_call(node),
            "annotation" | "marker_annotation" => {
                self.annotation(node);
            }
            "labeled_statement" | "break_statement" | "continue_statement" => {
                let mut parts = children(node).into_iter();
                parts
                    .next()
                    .into_iter()
                    .for_each(|label| self.facts.local(syntax::position(label)));
                parts.for_each(|part| self.statement(part));
            }
            "type_identifier" | "scoped_type_identifier" | "generic_type" => {
                self.ty(node, SiteKind::Type);
            }
            _ if is_type_declaration(node) => self.local_class(node),
            _ => self.read_children(node),
        }
    }

    /// A variable that a pattern binds lasts to the end of the block, which covers `if (!(x
    /// instanceof T t)) return;`.
    pub(crate) fn pattern(&mut self, ty: Node<'a>, name: Option<Node<'a>>) {
        let value = self.declared_type(Some(ty)).map_or(TermId::UNKNOWN, |ty| self.typed(ty));
        name.into_iter().for_each(|name| self.bind_local(name, value));
    }

    /// Gives what the arms of a `switch` expression give.
    pub(crate) fn switch(&mut self, node: Node<'a>, expected: Option<TermId>) -> TermId {
        let subject = self.field_value(node, "condition");
        let outer = take(&mut self.yielded);
        for arm in field(node, "body").map(children).unwrap_or_default() {
            // What a `case X:` declares lasts into the cases after it.
            if arm.kind() == "switch_rule" {
                self.in_block(|file| file.arm(arm, subject, expected));
            } else {
                self.arm(arm, subject, expected);
            }
        }
        let values = replace(&mut self.yielded, outer);
        self.facts.union(values)
    }

    fn arm(&mut self, arm: Node<'a>, subject: TermId, expected: Option<TermId>) {
        for part in children(arm) {
            if part.kind() == "switch_label" {
                children(part).into_iter().for_each(|label| self.case_label(label, subject));
            } else if arm.kind() == "switch_rule" && part.kind() == "expression_statement" {
                let value = children(part).pop().map(|value| self.expecting(value, expected));
                self.yielded.extend(value);
            } else {
                self.statement(part);
            }
        }
    }

    /// Whether a condition has a `!(`, so that a pattern's variable may outlast its statement.
    fn negates(&self, condition: Option<Node<'a>>) -> bool {
        let text = condition.map_or("", |condition| self.text(condition));
        text.split('!').skip(1).any(|after| after.trim_start().starts_with('('))
    }

    fn case_label(&mut self, label: Node<'a>, subject: TermId) {
        if label.kind() != "identifier" {
            return self.statement(label);
        }
        let name = self.text(label);
        let places = vec![self.select(subject, name), self.value_named(name)];
        let constant = self.first(places);
        self.site(SiteKind::Value, constant, label);
    }

    fn read_children(&mut self, node: Node<'a>) {
        children(node).into_iter().for_each(|child| self.statement(child));
    }

    /// `None` for `var`.
    fn declared_type(&mut self, ty: Option<Node<'a>>) -> Option<TermId> {
        ty.filter(|&ty| !self.is_inferred(ty)).map(|ty| self.ty(ty, SiteKind::Type))
    }

    fn declared_value(&mut self, node: Node<'a>, declarator: Node<'a>) -> Option<TermId> {
        let ty = self.declared_type(field(node, "type"))?;
        let ty = self.with_dimensions(ty, field(declarator, "dimensions"));
        Some(self.typed(ty))
    }

    fn local(&mut self, node: Node<'a>, declarator: Node<'a>) {
        let declared = self.declared_value(node, declarator);
        let given = field(declarator, "value").map(|value| self.expecting(value, declared));
        self.declare_local(declarator, declared.or(given).unwrap_or(TermId::UNKNOWN));
    }

    fn declare_local(&mut self, declarator: Node<'a>, value: TermId) {
        if let Some(name) = field(declarator, "name") {
            self.bind_local(name, value);
        }
    }

    fn for_each(&mut self, node: Node<'a>) {
        let iterable = self.field_value(node, "value");
        let element = self.declared_value(node, node).unwrap_or_else(|| {
            ["iterator", "next"]
                .into_iter()
                .fold(iterable, |of, name| self.result_of(of, name, &[]))
        });
        self.declare_local(node, element);
        self.field_value(node, "body");
    }

    fn catch_parameter(&mut self, node: Node<'a>) {
        let caught = child_of_kind(node, "catch_type").map(children).unwrap_or_default();
        let types: Vec<_> = caught.into_iter().map(|ty| self.ty(ty, SiteKind::Type)).collect();
        let ty = self.facts.union(types);
        let value = self.typed(ty);
        self.declare_local(node, value);
    }

    /// The resources are out of scope again in the `catch` and `finally` clauses.
    fn try_with_resources(&mut self, node: Node<'a>) {
        let parts = children(node);
        let (opened, clauses) = parts.split_at(parts.len().min(2));
        self.in_block(|file| opened.iter().for_each(|&part| file.statement(part)));
        clauses.iter().for_each(|&clause| self.statement(clause));
    }

    fn local_class(&mut self, node: Node<'a>) {
        let Some(class) = self.declare_class(node, "", self.within) else { return };
        let term = self.facts.term(Term::Def(class.def));
        self.bind_type(class.name, term);
        self.read_class(class);
    }
}
