//! String literals, plain, formatted or written side by side.

use std::ops::Range;

use ctxgraph_core::facts::TermId;

use super::Extractor;
use super::expressions::Need;
use crate::python::tree::{Kind, Node};
use crate::syntax::values;

impl<'t> Extractor<'t> {
    pub(super) fn string(&mut self, node: Node<'t>, need: Need) -> Option<TermId> {
        let named = self.name_in_string(node);
        if need == Need::Effects {
            self.effects_within(node);
            return None;
        }
        if node.is_bytes() {
            return Some(self.instance("bytes", &[]));
        }
        if let Some(literal) = node.literal() {
            let text = self.text_term(literal);
            return Some(self.either(named.unwrap_or(TermId::UNKNOWN), text));
        }
        let parts = match node.contents().filter(|_| node.is(Kind::String)) {
            Some(contents) => self.formatted(node, contents),
            None => node.children().map(|part| self.value(part)).collect(),
        };
        Some(values::concat(&mut self.facts, parts))
    }

    /// The pieces of text and the values of `f"{base}/users"`.
    fn formatted(&mut self, node: Node<'t>, contents: Range<usize>) -> Vec<TermId> {
        let (mut parts, mut start) = (Vec::new(), contents.start);
        for field in node.children() {
            parts.extend(self.piece(start..field.start()));
            let mut inside = field.children();
            parts.push(inside.next().map_or(TermId::UNKNOWN, |value| self.value(value)));
            inside.for_each(|format| self.effects(format));
            start = field.end();
        }
        parts.extend(self.piece(start..contents.end));
        parts
    }

    fn piece(&mut self, range: Range<usize>) -> Option<TermId> {
        let piece = self.source.get(range).filter(|piece| !piece.is_empty())?;
        Some(match piece.contains(['{', '}']) {
            true => self.text_term(&piece.replace("{{", "{").replace("}}", "}")),
            false => self.text_term(piece),
        })
    }

    fn text_term(&mut self, contents: &str) -> TermId {
        values::text(&mut self.facts, contents).unwrap_or_else(|| self.instance("str", &[]))
    }
}
