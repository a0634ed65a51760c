//! JSX: rendering a component calls it, and its props are the contexts of their values.

use ctxgraph_core::facts::{SiteKind, Term, TermId};

use super::Extractor;
use super::expressions::{Want, takes_context};
use crate::javascript::tree::{Field, Kind, Node};

impl<'t> Extractor<'t> {
    pub(super) fn jsx_tag(&mut self, node: Node<'t>) -> TermId {
        let name = node.field(Field::Name).filter(|&name| is_component(name));
        let component = name.map(|name| self.read(name, Want::Callee(SiteKind::Call)));
        self.type_arguments(node);
        for attribute in node.children() {
            match (attribute.kind(), attribute.first(), attribute.last()) {
                (Kind::JsxAttribute, Some(key), Some(value)) if takes_context(value) => {
                    let expected = component.map(|component| self.prop(component, key.text()));
                    self.expecting(value, expected);
                }
                (Kind::JsxAttribute | Kind::JsxExpression, _, Some(value)) => self.effects(value),
                _ => {}
            }
        }
        TermId::EXTERNAL
    }

    fn prop(&mut self, component: TermId, name: &str) -> TermId {
        let call = self.facts.call(component, &[TermId::UNKNOWN]);
        let props = self.term(Term::Expected { call, index: 0 });
        self.facts.member(props, name)
    }
}

/// A tag in lower case is an element of the host, such as `div`.
fn is_component(name: Node<'_>) -> bool {
    let is_element = name.text().starts_with(|c: char| c.is_ascii_lowercase());
    name.is(Kind::Member) || (name.is(Kind::Identifier) && !is_element)
}
