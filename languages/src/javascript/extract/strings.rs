//! Strings: literals, templates, and `+`.

use std::ops::Range;

use ctxgraph_core::facts::{Space, TermId};

use super::Extractor;
use crate::javascript::tree::{Field, Kind, Mark, Node};
use crate::syntax::values;

impl<'t> Extractor<'t> {
    /// A string or a template.
    pub(super) fn text(&mut self, node: Node<'t>) -> TermId {
        if let Some(literal) = node.literal() {
            return self.text_term(literal);
        }
        let (mut parts, mut start) = (Vec::new(), node.start() + 1);
        for substitution in node.children() {
            parts.extend(self.piece(start..substitution.start()));
            parts.extend(substitution.children().map(|value| self.expression(value)));
            start = substitution.end();
        }
        parts.extend(self.piece(start..node.end().saturating_sub(1)));
        values::concat(&mut self.facts, parts)
    }

    /// `left + right`.
    pub(super) fn added(&mut self, left: TermId, right: TermId) -> TermId {
        let operands = [left, right];
        if operands.iter().any(|&operand| values::is_text(&self.facts, operand)) {
            values::concat(&mut self.facts, operands)
        } else if operands.contains(&TermId::EXTERNAL) {
            TermId::EXTERNAL
        } else {
            values::sum(&mut self.facts, TermId::EXTERNAL, operands)
        }
    }

    /// `url += "/x"`, where the variable is a local one. `None` if nothing was read.
    pub(super) fn appended(&mut self, node: Node<'t>) -> Option<TermId> {
        let (left, right) = node.field(Field::Left).zip(node.field(Field::Right))?;
        (node.has(Mark::Plus) && left.is(Kind::Identifier)).then_some(())?;
        let symbol = self.scopes.find(left, Space::Value)?;
        (!self.scopes.symbol(symbol).top_level).then_some(())?;
        let operands = [self.expression(left), self.expression(right)];
        if !operands.iter().any(|&operand| values::may_be_text(&self.facts, operand)) {
            return Some(TermId::EXTERNAL);
        }
        let longer = values::concat(&mut self.facts, operands);
        self.assign_variable(symbol, longer);
        Some(longer)
    }

    fn piece(&mut self, range: Range<usize>) -> Option<TermId> {
        let piece = self.tree.text().get(range).filter(|piece| !piece.is_empty())?;
        Some(self.text_term(piece))
    }

    fn text_term(&mut self, contents: &str) -> TermId {
        values::text(&mut self.facts, contents).unwrap_or_else(|| self.container("String", &[]))
    }
}
