//! Composite literals and function literals.
//!
//! A composite literal refers to its type and to the fields that its keys name. It calls nothing.

use ctxgraph_core::facts::{Argument, Call, DefId, DefKind, Name, Site, SiteKind, Term, TermId};

use super::expressions::Meaning;
use super::file::Extractor;
use super::prelude;
use super::tree::{Field, Kind, Node};
use crate::syntax::values;

/// A longer list of strings is data, and not a list of methods or the parts of a path.
const MAX_STRINGS: usize = 8;
/// A path counts in a literal, and in the literals of a table.
const MAX_LEVELS: u32 = 2;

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
        self.elements(elements, value, Some(written))
    }

    pub(super) fn function_literal(&mut self, node: Node<'a>) -> TermId {
        let def = self.unnamed(node, DefKind::Function);
        self.function_body(node, def)
    }

    /// Makes the definition of a function literal that is bound directly to `name`.
    pub(super) fn name_function(&mut self, name: Node<'a>, literal: Node<'a>) -> DefId {
        let def = self.define(name, name, DefKind::Function);
        self.facts.def_mut(def).span.end_line = literal.end_line().max(name.position().line);
        self.sign(def, &format!("{} = ", name.text()), literal, literal.field(Field::Body));
        def
    }

    pub(super) fn function_body(&mut self, literal: Node<'a>, def: DefId) -> TermId {
        self.inside(def, |this| this.signature_and_body(literal, def));
        self.facts.term(Term::Def(def))
    }

    /// `value` is the literal that holds the elements, and `written` its type, if that is in sight.
    ///
    /// Gives `value`. A literal that holds a path, or a short list of strings, keeps its elements
    /// too: as a tuple, or as the arguments of a call of its type.
    fn elements(&mut self, elements: Node<'a>, value: TermId, written: Option<Node<'a>>) -> TermId {
        let (keys, element_type) = shape(written);
        let is_list =
            written.is_some_and(|it| matches!(it.kind(), Kind::SliceType | Kind::ArrayType));
        let is_few_strings = is_list
            && element_type.is_some_and(|it| it.text() == "string")
            && elements.children().nth(MAX_STRINGS).is_none();
        let keeps = is_few_strings || holds_path(elements, keys, MAX_LEVELS);
        let mut kept = Vec::new();
        for element in elements.children() {
            let (mut inner, mut name) = (element, Name::NONE);
            if let (Kind::Keyed, Some(key), Some(keyed)) =
                (element.kind(), element.first(), element.second())
            {
                self.key(key, value, keys);
                inner = keyed;
                if keeps {
                    name = self.facts.name(key.text().trim_matches('"'));
                }
                if keyed.kind() == Kind::FunctionLiteral && self.names_function(key, keys) {
                    let def = self.name_function(key, keyed);
                    self.nested(TermId::UNKNOWN, |this| this.function_body(keyed, def));
                    continue;
                }
            }
            let key = element.first().filter(|key| inner != element && key.kind() == Kind::Name);
            let field = key.filter(|_| {
                keys != Keys::Values && matches!(inner.kind(), Kind::Name | Kind::Call)
            });
            if (keeps || field.is_some()) && inner.kind() != Kind::Elements {
                let given = self.value(inner);
                kept.extend(keeps.then_some(Argument::named(name, given)));
                field.into_iter().for_each(|field| self.field_store(value, field, given));
            } else {
                let inner = self.element(inner, value, prelude::ELEMENT, element_type);
                kept.extend(keeps.then_some(Argument::named(name, inner)));
            }
        }
        // `Routes{{…}, {…}}` is a list, and `Route{"GET", "/", home}` a struct.
        let holds_literals =
            elements.children().all(|it| matches!(it.kind(), Kind::Elements | Kind::Composite));
        let contents = match kept.first() {
            None => return value,
            Some(first) if first.name == Name::NONE && (keys == Keys::Values || holds_literals) => {
                Term::Tuple(kept.iter().map(|element| element.value).collect())
            }
            Some(_) => {
                let class = self.facts.term(Term::ClassOf(value));
                Term::Call(Box::new(Call::new(class, kept)))
            }
        };
        values::with_contents(&mut self.facts, value, contents)
    }

    /// An element or a key, which may be a literal whose type is left out.
    fn element(
        &mut self,
        node: Node<'a>,
        of: TermId,
        field: &str,
        written: Option<Node<'a>>,
    ) -> TermId {
        if node.kind() == Kind::Elements {
            let value = self.facts.member(of, field);
            return self.nested(value, |this| this.elements(node, value, written));
        } else if !matches!(node.kind(), Kind::Constant | Kind::String) {
            self.evaluate(node);
        }
        TermId::UNKNOWN
    }

    fn key(&mut self, key: Node<'a>, of: TermId, keys: Keys) {
        if key.kind() != Kind::Name || keys == Keys::Values {
            self.element(key, of, prelude::KEY, None);
            return;
        }
        let name = self.facts.name(key.text());
        let field = self.facts.term(Term::Select { of, name, arguments: None });
        let mut written = Site::new(SiteKind::Value, field, self.within, key.position());
        written.writes = true;
        self.facts.add_site(written);
        // The key of a map is only read.
        if keys == Keys::Either {
            let other = self.lookup(key.text());
            if matches!(other.meaning, Meaning::Free | Meaning::Value) {
                let either = self.facts.term(Term::First([field, other.term].into()));
                self.site(SiteKind::Value, either, key.position());
            }
        }
    }

    /// Outside any function, a literal under a field's name is all that its calls could start at.
    fn names_function(&self, key: Node<'a>, keys: Keys) -> bool {
        let in_variable = |def| self.facts.def(def).kind == DefKind::Variable;
        key.kind() == Kind::Name && keys != Keys::Values && self.within.is_some_and(in_variable)
    }
}

/// Whether one of the first elements is written as `"/users"`, `base + "/users"` or `f("/users/%d", id)`.
fn holds_path(elements: Node<'_>, keys: Keys, levels: u32) -> bool {
    let is_path = |node: Node<'_>| node.kind() == Kind::String && node.text().starts_with("\"/");
    let first = elements.children().take(if keys == Keys::Values { 2 } else { MAX_STRINGS });
    first.map(|it| if it.kind() == Kind::Keyed { it.second().unwrap_or(it) } else { it }).any(
        |it| match it.kind() {
            Kind::Elements => levels > 1 && holds_path(it, Keys::Either, levels - 1),
            Kind::Composite => {
                levels > 1 && it.second().is_some_and(|it| holds_path(it, Keys::Either, levels - 1))
            }
            Kind::Binary => it.children().any(is_path),
            Kind::Call => it.children().last().and_then(Node::first).is_some_and(is_path),
            _ => is_path(it),
        },
    )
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
