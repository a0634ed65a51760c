//! The types of literals and of what operators give, which choose among overloads.
//!
//! The prelude's `$Operator` has an overload for each pair of operand types, so that the resolver
//! promotes and unboxes numbers as it does for any call.

use ctxgraph_core::facts::TermId;
use tree_sitter::Node;

use super::file::{File, field};
use crate::syntax::values;

impl<'a> File<'a> {
    /// `None` if the node is no literal.
    pub(crate) fn literal(&mut self, node: Node<'a>) -> Option<TermId> {
        let text = self.text(node);
        let ty = match node.kind() {
            "null_literal" => return Some(TermId::NOTHING),
            "string_literal" => {
                let contents = text.strip_prefix('"').and_then(|it| it.strip_suffix('"'));
                let contents = contents.filter(|it| !it.starts_with('"'));
                let term = contents.and_then(|it| values::text(&mut self.facts, it));
                return term.or_else(|| Some(self.instance("String", &[])));
            }
            "true" | "false" => "$boolean",
            "character_literal" => "$char",
            kind if kind.ends_with("integer_literal") && text.ends_with(['l', 'L']) => "$long",
            kind if kind.ends_with("integer_literal") => "$int",
            kind if kind.ends_with("point_literal") && text.ends_with(['f', 'F']) => "$float",
            kind if kind.ends_with("point_literal") => "$double",
            _ => return None,
        };
        Some(self.instance(ty, &[]))
    }

    pub(crate) fn unary(&mut self, node: Node<'a>) -> TermId {
        let operand = self.field_value(node, "operand");
        let operator = if self.operator(node) == "!" { "==" } else { "-" };
        self.operation(operator, [operand, operand], false)
    }

    /// A long chain leans left, and is read in a loop so that it is not too deep.
    pub(crate) fn binary(&mut self, mut node: Node<'a>, expected: Option<TermId>) -> TermId {
        let mut steps = Vec::new();
        while let (Some(left), "binary_expression") = (field(node, "left"), node.kind()) {
            steps.push(node);
            node = left;
        }
        let is_text = expected.is_some() && expected == Some(self.instance("String", &[]));
        let is_whole = node.kind() != "binary_expression";
        let mut value = if is_whole { self.expression(node) } else { TermId::UNKNOWN };
        for step in steps.into_iter().rev() {
            let right = self.field_value(step, "right");
            value = self.operation(self.operator(step), [value, right], is_text);
        }
        value
    }

    fn operator(&self, node: Node<'a>) -> &'a str {
        field(node, "operator").map_or("", |operator| self.text(operator))
    }

    fn operation(&mut self, operator: &str, [left, right]: [TermId; 2], is_text: bool) -> TermId {
        let has_text = values::is_text(&self.facts, left) || values::is_text(&self.facts, right);
        let (method, operands) = match operator {
            "+" if is_text || has_text => return values::concat(&mut self.facts, [left, right]),
            "+" => ("add", [left, right]),
            "-" | "*" | "/" | "%" | "&" | "|" | "^" => ("combine", [left, right]),
            "<<" | ">>" | ">>>" => ("combine", [left, left]),
            _ => return self.instance("$boolean", &[]),
        };
        let operators = self.facts.builtin("$Operator", &[]);
        self.result_of(operators, method, &operands)
    }
}
