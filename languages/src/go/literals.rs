//! Composite literals and function literals.
//!
//! A composite literal refers to its type and to the fields that its keys name. It calls nothing.

use ctxgraph_core::facts::{DefId, DefKind, SiteKind, Term, TermId};

use super::expressions::Meaning;
use super::file::Extractor;
use super::prelude;
use super::tree::{Field, Kind, Node};

/// What a key that is a plain name stands for.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Keys {
    Fields,
    Values,
    /// The literal's type is named, and may be a struct or a map.
    Either,
}

impl<'a> Extractor<'a> {
    pub(super) fn composite(&mut self, node: Node<'a>) -> TermId {
        let (Some(written), Some(elements)) = (node.first(), node.second()) else {
            return TermId::UNKNOWN;
        };
        let declared = self.type_of(written, SiteKind::Type);
        let value = self.facts.term(Term::Typed(declared));
        self.elements(elements, value, Some(written));
        value
    }

    pub(super) fn function_literal(&mut self, node: Node<'a>) -> TermId {
        let def = self.unnamed(node, DefKind::Function);
        self.function_body(node, def)
    }

    /// Makes the definition of a function literal that is bound directly to `name`.
    pub(super) fn name_function(&mut self, name: Node<'a>, literal: Node<'a>) -> DefId {
        let def = self.define(name, name, DefKind::Function);
        self.facts.def_mut(def).span.end_line = literal.end_line().max(name.position().line);
        self.sign(def, &format!("{} = ", name.text()), literal, literal.child(Field::Body));
        def
    }

    pub(super) fn function_body(&mut self, literal: Node<'a>, def: DefId) -> TermId {
        self.inside(def, |this| this.signature_and_body(literal, def));
        self.facts.term(Term::Def(def))
    }

    /// `value` is the literal that holds the elements, and `written` its type, if that is in sight.
    fn elements(&mut self, elements: Node<'a>, value: TermId, written: Option<Node<'a>>) {
        let (keys, element_type) = shape(written);
        for element in elements.children() {
            let mut inner = element;
            if let (Kind::Keyed, Some(key), Some(keyed)) =
                (element.kind(), element.first(), element.second())
            {
                self.key(key, value, keys);
                inner = keyed;
                if keyed.kind() == Kind::FunctionLiteral && self.names_function(key, keys) {
                    let def = self.name_function(key, keyed);
                    self.nested(TermId::UNKNOWN, |this| this.function_body(keyed, def));
                    continue;
                }
            }
            self.element(inner, value, prelude::ELEMENT, element_type);
        }
    }

    /// An element or a key, which may be a literal whose type is left out.
    fn element(&mut self, node: Node<'a>, of: TermId, field: &str, written: Option<Node<'a>>) {
        if node.kind() == Kind::Elements {
            let value = self.facts.member(of, field);
            self.nested((), |this| this.elements(node, value, written));
        } else if node.kind() != Kind::Constant {
            self.evaluate(node);
        }
    }

    fn key(&mut self, key: Node<'a>, of: TermId, keys: Keys) {
        if key.kind() != Kind::Name || keys == Keys::Values {
            return self.element(key, of, prelude::KEY, None);
        }
        let name = self.facts.name(key.text());
        let mut term = self.facts.term(Term::Select { of, name, arguments: None });
        if keys == Keys::Either {
            let other = self.lookup(key.text());
            if matches!(other.meaning, Meaning::Free | Meaning::Value) {
                term = self.facts.term(Term::First([term, other.term].into()));
            }
        }
        self.site(SiteKind::Value, term, key.position());
    }

    /// Outside any function, a literal under a field's name is all that its calls could start at.
    fn names_function(&self, key: Node<'a>, keys: Keys) -> bool {
        let in_variable = |def| self.facts.def(def).kind == DefKind::Variable;
        key.kind() == Kind::Name && keys != Keys::Values && self.within.is_some_and(in_variable)
    }
}

/// What the keys of a literal of this type are, and how the type of its elements is written.
fn shape(written: Option<Node<'_>>) -> (Keys, Option<Node<'_>>) {
    let Some(mut written) = written.map(Node::bare) else { return (Keys::Either, None) };
    if written.kind() == Kind::PointerType {
        written = written.first().unwrap_or(written);
    }
    match written.kind() {
        Kind::StructType => (Keys::Fields, None),
        Kind::SliceType | Kind::ArrayType | Kind::MapType => {
            (Keys::Values, written.children().last())
        }
        _ => (Keys::Either, None),
    }
}
