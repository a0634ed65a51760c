//! Expressions as terms, with a site for each name in them.

use ctxgraph_core::facts::{SiteKind, Space, Term, TermId};

use super::file::Extractor;
use super::functions::is_discarding;
use super::macros::tokens::unquoted;
use super::prelude;
use super::tree::{Field, Kind, Node, is_capitalised};
use crate::syntax::values;

/// How many branches that give strings are kept apart.
const MAX_TEXTS: usize = 8;
const SUFFIXES: [&str; 14] = [
    "u8", "u16", "u32", "u64", "u128", "usize", "i8", "i16", "i32", "i64", "i128", "isize", "f32",
    "f64",
];

impl<'a> Extractor<'a> {
    pub(super) fn value(&mut self, node: Node<'a>) -> TermId {
        self.value_as(node, None)
    }

    /// `expected` is a value of the type that the expression must have, if its place tells that.
    pub(super) fn value_as(&mut self, node: Node<'a>, expected: Option<TermId>) -> TermId {
        self.nested(TermId::UNKNOWN, |this| match node.kind() {
            Kind::Name => this.name_value(node, expected),
            Kind::Call => this.call(node, expected),
            Kind::Select => this.select(node),
            Kind::Block => this.statements(node, expected),
            Kind::Closure => this.closure(node, expected),
            Kind::Assignment if is_discarding(node) => this.operand(node.first(), expected),
            Kind::Macro => this.macro_call(node, expected),
            Kind::Literal => this.struct_literal(node, expected),
            Kind::Inner | Kind::Reference => this.operand(node.last(), expected),
            Kind::If | Kind::Match => this.branches(node, expected),
            Kind::Loop | Kind::While | Kind::For => this.repeated(node),
            _ => this.other_value(node, expected),
        })
    }

    fn operand(&mut self, node: Option<Node<'a>>, expected: Option<TermId>) -> TermId {
        node.map_or(TermId::UNKNOWN, |node| self.value_as(node, expected))
    }

    /// Any one of several values, which have one type. Strings stay apart, for whoever follows them.
    pub(super) fn either(&mut self, mut all: Vec<TermId>) -> TermId {
        all.retain(|&value| value != TermId::NOTHING);
        let are_texts = all.iter().all(|&value| values::may_be_text(&self.facts, value));
        if are_texts && all.len() <= MAX_TEXTS { self.facts.union(all) } else { self.first_of(all) }
    }

    fn name_value(&mut self, node: Node<'a>, expected: Option<TermId>) -> TermId {
        let name = node.word();
        if let Some(term) = self.locals.find(name).map(|local| local.term) {
            if let Some(expected) = expected {
                let closure = self.locals.find(name).and_then(|local| local.context.take());
                closure.into_iter().for_each(|context| self.facts.bind(context, expected));
                self.locals.hint(name, expected);
            }
            self.layout.local(node.start());
            return term;
        }
        // A macro may bind such a name, or take it for a mere word.
        let is_doubtful = self.context.in_call && !is_capitalised(name);
        if is_doubtful && self.context.is_loose || name == "self" {
            return TermId::UNKNOWN;
        }
        let term = self.path_value(node);
        if is_doubtful && self.entry(name, Space::Value).is_none() { TermId::UNKNOWN } else { term }
    }

    fn path_value(&mut self, node: Node<'a>) -> TermId {
        let (term, name) = self.path(node, Space::Value);
        name.map(|name| self.site(SiteKind::Value, term, name));
        term
    }

    fn select(&mut self, node: Node<'a>) -> TermId {
        let Some((of, name)) = node.pair() else { return TermId::UNKNOWN };
        let of = self.value(of);
        let field = self.selected(of, name.word());
        if name.is(Kind::Name) {
            self.site(SiteKind::Value, field, name);
        }
        field
    }

    fn branches(&mut self, node: Node<'a>, expected: Option<TermId>) -> TermId {
        let mut all = Vec::new();
        if node.is(Kind::Match) {
            let subject = self.operand(node.field(Field::Value), None);
            for arm in node.children().filter(|child| child.is(Kind::Arm)) {
                all.push(self.with_locals(|this| {
                    for part in arm.list(Field::Pattern) {
                        match part.role() {
                            Field::Condition => _ = this.value(part),
                            _ => this.pattern(part, subject),
                        }
                    }
                    this.operand(arm.field(Field::Value), expected)
                }));
            }
            return self.either(all);
        }
        // A long chain of `else if` is no deep nesting.
        let mut next = Some(node);
        while let Some(branch) = next.filter(|branch| branch.is(Kind::If)) {
            all.push(self.with_locals(|this| {
                this.operand(branch.field(Field::Condition), None);
                this.operand(branch.field(Field::Body), expected)
            }));
            next = branch.field(Field::Body).and_then(Node::next);
        }
        all.push(match next {
            Some(last) => self.value_as(last, expected),
            None => self.unit(),
        });
        self.either(all)
    }

    fn repeated(&mut self, node: Node<'a>) -> TermId {
        let outer = std::mem::take(&mut self.broken);
        self.with_locals(|this| {
            node.field(Field::Condition).map(|condition| this.value(condition));
            if let Some((pattern, source)) =
                node.field(Field::Pattern).zip(node.field(Field::Value))
            {
                let source = this.value(source);
                let item = this.protocol(source, prelude::ITEM);
                this.pattern(pattern, item);
            }
            this.operand(node.field(Field::Body), None);
        });
        let results = std::mem::replace(&mut self.broken, outer);
        if node.is(Kind::Loop) && !results.is_empty() { self.either(results) } else { self.unit() }
    }

    fn other_value(&mut self, node: Node<'a>, expected: Option<TermId>) -> TermId {
        match node.kind() {
            Kind::Path => self.path_value(node),
            Kind::Generic if node.first().is_some_and(|of| !of.is(Kind::Select)) => {
                self.path_value(node)
            }
            Kind::Text => self.text(node),
            Kind::Character if node.text().starts_with('b') => self.builtin_value("u8", &[]),
            Kind::Character => self.builtin_value("char", &[]),
            Kind::Boolean => self.builtin_value("bool", &[]),
            Kind::Number => {
                let is_hex = node.text().starts_with("0x");
                let has = |suffix: &&str| {
                    node.text().ends_with(suffix) && !(is_hex && suffix.starts_with('f'))
                };
                let suffix = SUFFIXES.into_iter().find(has);
                suffix.map_or(TermId::EXTERNAL, |suffix| self.builtin_value(suffix, &[]))
            }
            Kind::Tuple => {
                let mut elements = Vec::new();
                for (index, element) in node.children().enumerate() {
                    let expected = expected.map(|whole| self.selected(whole, &index.to_string()));
                    elements.push(self.value_as(element, expected));
                }
                self.facts.term(Term::Tuple(elements.into()))
            }
            Kind::Array => {
                let element = self.element(node, expected);
                self.builtin_value(prelude::ARRAY, &[element])
            }
            Kind::Range => self.range(node),
            Kind::Index => {
                let (of, _) = (self.operand(node.first(), None), self.operand(node.second(), None));
                let is_range = node.second().is_some_and(|key| key.is(Kind::Range));
                self.protocol(of, if is_range { prelude::SLICED } else { prelude::INDEXED })
            }
            Kind::Try => {
                let expected = expected.map(|inner| self.builtin_value("Result", &[inner]));
                let of = self.operand(node.first(), expected);
                self.protocol(of, prelude::UNWRAPPED)
            }
            Kind::Await => {
                let of = self.operand(node.first(), expected);
                let output = self.protocol(of, prelude::OUTPUT);
                self.first_of([output, of])
            }
            Kind::Deferred => self.returning(None, |this| this.operand(node.last(), None)),
            Kind::Cast => {
                self.operand(node.field(Field::Value), None);
                let ty = node
                    .field(Field::Type)
                    .map_or(TermId::UNKNOWN, |it| self.type_of(it, SiteKind::Type));
                self.typed(ty)
            }
            Kind::Binary => self.binary(node),
            _ => self.effect(node),
        }
    }

    /// What is there for its effect, and not for a value.
    fn effect(&mut self, node: Node<'a>) -> TermId {
        match node.kind() {
            Kind::Let => self.declaration(node),
            Kind::LetCondition => {
                let value = self.operand(node.field(Field::Value), None);
                node.field(Field::Pattern).into_iter().for_each(|it| self.pattern(it, value));
            }
            Kind::Assignment | Kind::Update => self.assignment(node),
            Kind::Return => {
                let value = node.first().map(|value| self.value_as(value, self.context.result));
                self.returned.extend(value);
                return TermId::NOTHING;
            }
            Kind::Break | Kind::Jump => {
                let value = node.first().map(|value| self.value(value));
                self.broken.extend(value);
                return TermId::NOTHING;
            }
            Kind::Conditions => node.children().for_each(|condition| _ = self.value(condition)),
            _ => return TermId::UNKNOWN,
        }
        self.unit()
    }

    fn assignment(&mut self, node: Node<'a>) {
        let Some((mut target, source)) = node.pair() else { return };
        while let Some(inner) = target.first().filter(|_| target.is(Kind::Inner)) {
            target = inner;
        }
        // `select! { jar = shelf.next() => … }` declares `jar`, and `info!(size = 3)` names nothing.
        let is_argument = node.parent().is(Kind::Array) && node.parent().parent().is(Kind::Macro);
        if node.is(Kind::Assignment)
            && (self.context.is_loose && node.parent().is(Kind::Macro) || is_argument)
        {
            self.value(source);
            target.visit(|part| {
                if part.is(Kind::Name) && !is_capitalised(part.word()) && !is_argument {
                    self.locals.declare(part.word(), TermId::UNKNOWN);
                }
                true
            });
            return;
        }
        let held = self.value(target);
        let written = if target.is(Kind::Select) { target.second() } else { target.last_name() };
        written.into_iter().for_each(|name| self.layout.write(name.start()));
        let is_plain = node.is(Kind::Assignment);
        let value =
            self.value_as(source, Some(held).filter(|_| is_plain && !target.is(Kind::Name)));
        if is_plain && target.is(Kind::Name) {
            self.locals.hint(target.word(), value);
        }
    }

    /// An operator is taken to give the type of its operands.
    fn binary(&mut self, node: Node<'a>) -> TermId {
        let [left, right] = [node.first(), node.second()].map(|side| self.operand(side, None));
        if node.tokens().compares {
            self.builtin_value("bool", &[])
        } else if values::may_be_text(&self.facts, right) || values::may_be_text(&self.facts, left)
        {
            self.string([left, right])
        } else if left == TermId::EXTERNAL {
            right
        } else {
            left
        }
    }

    fn text(&mut self, node: Node<'a>) -> TermId {
        if node.text().starts_with('b') {
            let byte = self.builtin_value("u8", &[]);
            return self.builtin_value(prelude::ARRAY, &[byte]);
        }
        let text = unquoted(node.text()).and_then(|text| values::text(&mut self.facts, text));
        text.unwrap_or_else(|| self.builtin_value("str", &[]))
    }

    /// A `String` that is made of these parts.
    pub(super) fn string(&mut self, parts: impl IntoIterator<Item = TermId>) -> TermId {
        let both = [self.builtin_value("String", &[]), values::concat(&mut self.facts, parts)];
        self.facts.term(Term::First(both.into()))
    }

    /// Reads the elements of `[a, b]` or `[a; n]`, and gives any one of them.
    pub(super) fn element(&mut self, array: Node<'a>, expected: Option<TermId>) -> TermId {
        let expected = expected.map(|whole| self.protocol(whole, prelude::ITEM));
        let mut elements = Vec::new();
        for child in array.children() {
            match child.role() {
                Field::Length => _ = self.value(child),
                _ => elements.push(self.value_as(child, expected)),
            }
        }
        if elements.is_empty() { TermId::UNKNOWN } else { self.first_of(elements) }
    }

    fn range(&mut self, node: Node<'a>) -> TermId {
        let ends: Vec<_> = node.children().map(|end| self.value(end)).collect();
        let name = match (ends.len(), node.tokens().has_start, node.tokens().inclusive) {
            (0, ..) => return self.builtin_value("RangeFull", &[]),
            (1, true, _) => "RangeFrom",
            (1, false, _) => "RangeTo",
            (_, _, true) => "RangeInclusive",
            _ => "Range",
        };
        let element = self.first_of(ends);
        self.builtin_value(name, &[element])
    }
}
