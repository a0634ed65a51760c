//! Patterns: which part of a value each of their variables holds.

use ctxgraph_core::facts::{SiteKind, Space, Term, TermId};

use super::file::Extractor;
use super::locals::{Local, Open};
use super::prelude;
use super::tree::{Field, Kind, Node, is_capitalised};

impl<'a> Extractor<'a> {
    /// Declares the variables of a pattern that `value` is matched against.
    pub(super) fn pattern(&mut self, node: Node<'a>, value: TermId) {
        self.nested((), |this| match node.kind() {
            // `let (mut jars, mut lids) = (Vec::new(), Vec::new())`
            Kind::Name
                if node.parent().tokens().mutable && node.parent().parent().is(Kind::Tuple) =>
            {
                this.open_variable(node, vec![value]);
            }
            Kind::Name if !is_capitalised(node.word()) => {
                this.variable(node, value);
            }
            Kind::Name | Kind::Path | Kind::Generic => {
                this.case(Some(node));
            }
            Kind::Inner | Kind::Range => {
                node.children().for_each(|inner| this.pattern(inner, value))
            }
            // `whole @ Some(_)`, `A | B`
            Kind::Captured | Kind::Alternatives => {
                node.children().for_each(|one| this.pattern(one, value))
            }
            Kind::Tuple => this.tuple_pattern(node, value),
            Kind::Array => {
                let element = this.protocol(value, prelude::INDEXED);
                for part in node.children() {
                    let is_rest = part.is(Kind::Captured)
                        && part.last().is_some_and(|it| it.is(Kind::Others));
                    let held =
                        if is_rest { this.protocol(value, prelude::SLICED) } else { element };
                    this.pattern(part, held);
                }
            }
            Kind::CasePattern => {
                let case = this.case(node.field(Field::Type));
                let mut is_placed = true;
                for (index, part) in node.children().skip(1).enumerate() {
                    is_placed &= !part.is(Kind::Others);
                    let field = this.unpacked(value, case, &index.to_string());
                    this.pattern(part, if is_placed { field } else { TermId::UNKNOWN });
                }
            }
            Kind::StructPattern => this.struct_pattern(node, value),
            Kind::Macro | Kind::Block => {
                this.value(node);
            }
            _ => {}
        });
    }

    pub(super) fn variable(&mut self, name: Node<'a>, value: TermId) -> &mut Local<'a> {
        self.layout.local(name.start());
        self.locals.declare(name.word(), value)
    }

    /// A variable whose later uses may add to what these values tell of its type.
    pub(super) fn open_variable(&mut self, name: Node<'a>, values: Vec<TermId>) -> &mut Local<'a> {
        let word = self.facts.name(name.word());
        let binding = self.facts.binding(word);
        let term = self.facts.term(Term::Binding(binding));
        let local = self.variable(name, term);
        local.open = Some(Open { binding, values });
        local
    }

    pub(super) fn unpacked(&mut self, of: TermId, case: TermId, name: &str) -> TermId {
        let name = self.facts.name(name);
        self.facts.term(Term::Unpacked { of, case, name })
    }

    pub(super) fn selected(&mut self, of: TermId, name: &str) -> TermId {
        let name = self.facts.name(name);
        self.facts.term(Term::Select { of, name, arguments: None })
    }

    /// The struct, variant or constant that a pattern names.
    fn case(&mut self, path: Option<Node<'a>>) -> TermId {
        let Some(path) = path else { return TermId::UNKNOWN };
        let (term, name) = self.path(path, Space::Value);
        name.filter(|name| name.text() != "Self")
            .map(|name| self.site(SiteKind::Value, term, name));
        term
    }

    fn tuple_pattern(&mut self, node: Node<'a>, value: TermId) {
        if let Some(only) =
            node.first().filter(|it| it.next().is_none() && !node.text().ends_with(",)"))
        {
            return self.pattern(only, value);
        }
        let count = node.children().count() as i32;
        let mut from_end = false;
        for (index, part) in (0..).zip(node.children()) {
            from_end |= part.is(Kind::Others);
            let element = match from_end {
                true => self.facts.nth(value, index - count),
                false => self.selected(value, &index.to_string()),
            };
            self.pattern(part, element);
        }
    }

    fn struct_pattern(&mut self, node: Node<'a>, value: TermId) {
        let case = self.case(node.field(Field::Type));
        for part in node.children().filter(|part| part.is(Kind::FieldPattern)) {
            let Some(name) = part.field(Field::Name) else { continue };
            let field = self.unpacked(value, case, name.word());
            self.site(SiteKind::Value, field, name);
            match part.field(Field::Pattern) {
                Some(inner) => self.pattern(inner, field),
                None => {
                    self.locals.declare(name.word(), field);
                }
            }
        }
    }
}
