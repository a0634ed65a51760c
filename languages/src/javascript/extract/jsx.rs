//! JSX: rendering a component calls it, and each attribute sets a field of its props.

use ctxgraph_core::facts::{Argument, Call, DefId, DefKind, SiteKind, Term, TermId};

use super::Extractor;
use super::expressions::{Want, takes_context};
use crate::javascript::tree::{Field, Kind, Node};
use crate::syntax::values;

impl<'t> Extractor<'t> {
    /// A function between the tags is the prop `children`: `<Each rows={jars}>{(jar) => …}</Each>`.
    pub(super) fn jsx_element(&mut self, node: Node<'t>) -> TermId {
        let mut props = None;
        for child in node.children() {
            if Some(child) == node.first() && child.is(Kind::JsxTag) {
                props = self.jsx_tag(child, node.children().any(is_callback));
            } else if is_callback(child) {
                let expected = props.map(|props| self.facts.member(props, "children"));
                self.expecting(child, expected);
            } else {
                self.effects(child);
            }
        }
        TermId::EXTERNAL
    }

    /// Gives a value of the type of its props, if it is given any.
    pub(super) fn jsx_tag(&mut self, node: Node<'t>, wraps_callback: bool) -> Option<TermId> {
        let name = node.field(Field::Name).filter(|&name| is_component(name));
        let component = name.map(|name| self.read(name, Want::Callee(SiteKind::Call)));
        if let Some(component) = component {
            let (props, site) = (vec![Argument::new(TermId::UNKNOWN)], self.callee_site(node));
            values::call(&mut self.facts, Call::new(component, props), site);
        }
        let type_args = self.type_arguments(node);
        let has_callback =
            wraps_callback || node.children().filter_map(Node::last).any(is_callback);
        let has_props = wraps_callback
            || node
                .children()
                .any(|part| part.is(Kind::JsxAttribute) || part.is(Kind::JsxExpression));
        // In `<List rows={jars} render={(jar) => …} />` one attribute tells the type of another.
        let given = (component.is_some() && type_args.is_empty() && has_callback)
            .then(|| self.unnamed(DefKind::Object));
        let props =
            component.filter(|_| has_props).map(|it| self.expected_props(it, type_args, given));
        for attribute in node.children() {
            match (attribute.kind(), attribute.first(), attribute.last()) {
                (Kind::JsxAttribute, Some(key), Some(value)) => {
                    props.into_iter().for_each(|props| self.key_site(props, key.text(), key));
                    if takes_context(value) {
                        let expected = props.map(|props| self.facts.member(props, key.text()));
                        self.expecting(value, expected);
                    } else if value != key && (given.is_some() || key.text() == "value") {
                        self.expression(value);
                    } else if value != key {
                        self.effects(value);
                    }
                    if let Some(given) = given.filter(|_| may_hold_data(value)) {
                        self.hidden_field(given, key.text(), self.value_of(value));
                    }
                    if let Some(tag) = name.filter(|_| value != key && key.text() == "value") {
                        self.offer_provider_tag(tag, key.text(), value);
                    }
                }
                // `{...(isOpen && { lid })}`
                (Kind::JsxExpression, _, Some(spread)) => match spread.first() {
                    Some(value) if spread.is(Kind::Spread) && takes_context(value) => {
                        self.expecting(value, props);
                    }
                    _ => self.effects(spread),
                },
                _ => {}
            }
        }
        props
    }

    /// A value of the type that a component takes.
    fn expected_props(
        &mut self,
        component: TermId,
        type_args: Vec<TermId>,
        given: Option<DefId>,
    ) -> TermId {
        let given = given.map_or(TermId::UNKNOWN, |given| self.term(Term::Def(given)));
        let mut call = Call::new(component, vec![Argument::new(given)]);
        call.type_args = type_args;
        let call = self.term(Term::Call(Box::new(call)));
        self.term(Term::Expected { call, index: 0 })
    }
}

/// A tag in lower case is an element of the host, such as `div`.
fn is_component(name: Node<'_>) -> bool {
    let is_element = name.text().starts_with(|c: char| c.is_ascii_lowercase());
    name.is(Kind::Member) || (name.is(Kind::Identifier) && !is_element)
}

/// A function with a parameter, in braces.
fn is_callback(value: Node<'_>) -> bool {
    let value = value.is(Kind::JsxExpression).then(|| value.bare());
    value.filter(|value| value.is_function()).is_some_and(|function| {
        function.list(Field::Parameters).chain(function.field(Field::Parameter)).next().is_some()
    })
}

fn may_hold_data(value: Node<'_>) -> bool {
    value.is(Kind::JsxExpression)
        && matches!(
            value.bare().kind(),
            Kind::Identifier | Kind::Member | Kind::Call | Kind::Binary
        )
}
