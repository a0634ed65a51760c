//! Expressions as terms, with a site for each name that they use.
//!
//! The grammar cannot tell `f[T](x)` from `table[i](x)`, nor a conversion from a call, so types
//! and expressions are read by the same rules here. A chain such as `a.b().c + d` is followed
//! from its innermost operand outward in a loop, whatever its length.

use ctxgraph_core::facts::{SiteKind, Term, TermId};

use super::file::{Extractor, TopLevel};
use super::locals::{LocalId, LocalUse, Role, Target};
use super::prelude;
use super::tree::{Kind, Node};
use super::types::subscripts;
use crate::syntax::values;

/// An operation has the type of its typed operands. A few of them are enough to find it.
const MAX_OPERANDS: usize = 4;

/// What the file alone tells about an operand.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Meaning {
    Value,
    Local(LocalId),
    Package,
    /// A name that the file does not define.
    Free,
    /// A field, or a method that may be generic.
    Member,
    /// Perhaps a generic function or type.
    Generic,
    TypeLiteral,
    TypeParameter,
}

#[derive(Clone, Copy)]
pub(super) struct Operand<'a> {
    pub(super) term: TermId,
    pub(super) meaning: Meaning,
    /// The last name in it. Whether that is called or only used depends on what follows.
    pub(super) name: Option<(TermId, Node<'a>)>,
}

impl Operand<'_> {
    fn new(term: TermId, meaning: Meaning) -> Self {
        Self { term, meaning, name: None }
    }

    pub(super) fn value(term: TermId) -> Self {
        Self::new(term, Meaning::Value)
    }

    pub(super) fn may_be_generic(self) -> bool {
        matches!(self.meaning, Meaning::Free | Meaning::Generic)
    }
}

impl<'a> Extractor<'a> {
    pub(super) fn value(&mut self, node: Node<'a>) -> TermId {
        self.expression(node, true)
    }

    /// Records the sites of an expression whose value is not needed.
    pub(super) fn evaluate(&mut self, node: Node<'a>) {
        self.expression(node, false);
    }

    /// The values that one expression gives to several names.
    pub(super) fn results(&mut self, node: Node<'a>, count: usize) -> Vec<TermId> {
        let value = self.value(node);
        let is_call = node.bare().kind() == Kind::Call;
        let result = |index| match index {
            _ if is_call => self.facts.nth(value, index as i32),
            0 => value,
            _ => TermId::NOTHING,
        };
        (0..count).map(result).collect()
    }

    pub(super) fn lookup(&mut self, name: &str) -> Operand<'a> {
        let Some(local) = self.locals.find(name) else { return self.package_level(name) };
        let meaning = match self.locals.role(local) {
            Role::Variable(_) => Meaning::Local(local),
            Role::Type => Meaning::Generic,
            Role::TypeParameter => Meaning::TypeParameter,
        };
        Operand::new(self.locals.term(local), meaning)
    }

    pub(super) fn package_level(&mut self, name: &str) -> Operand<'a> {
        match self.top_level.get(name) {
            Some(&TopLevel::Package(term)) => Operand::new(term, Meaning::Package),
            Some(&TopLevel::Def { def, generic }) => {
                let meaning = if generic { Meaning::Generic } else { Meaning::Value };
                Operand::new(self.facts.term(Term::Def(def)), meaning)
            }
            None if name == "_" => Operand::value(TermId::UNKNOWN),
            None => Operand::new(self.facts.free(name), Meaning::Free),
        }
    }

    /// Without `wanted`, the term may be unknown: most values are never asked for a member.
    pub(super) fn expression(&mut self, node: Node<'a>, wanted: bool) -> TermId {
        let operand = self.operand(node, wanted);
        self.used(operand)
    }

    fn operand(&mut self, node: Node<'a>, wanted: bool) -> Operand<'a> {
        self.nested(Operand::value(TermId::UNKNOWN), |this| this.chain(node, wanted))
    }

    fn chain(&mut self, whole: Node<'a>, wanted: bool) -> Operand<'a> {
        let mut node = whole;
        while let Some(inner) = node.first().filter(|_| continues_chain(node.kind())) {
            node = inner;
        }
        let mut operand = self.primary(node, wanted || node != whole);
        while node != whole {
            let inner = node;
            node = inner.parent();
            let wanted = wanted || node != whole;
            operand = match node.kind() {
                Kind::Selector => self.select(operand, node),
                Kind::Call => self.call(operand, node, inner),
                Kind::Index | Kind::GenericType => self.index(operand, node, whole, wanted),
                Kind::Binary => self.binary(operand, node, inner, wanted),
                Kind::Assertion => self.assertion(operand, node),
                Kind::Slice => {
                    let sliced = self.used(operand);
                    node.children().skip(1).for_each(|bound| self.evaluate(bound));
                    Operand::value(sliced)
                }
                _ => operand,
            };
        }
        operand
    }

    fn primary(&mut self, node: Node<'a>, wanted: bool) -> Operand<'a> {
        match node.kind() {
            Kind::Name => {
                let found = self.lookup(node.text());
                Operand { name: Some((found.term, node)), ..found }
            }
            // An untyped constant takes the type of whatever it meets.
            Kind::Constant => Operand::value(TermId::NOTHING),
            Kind::String => {
                let contents = node.text().get(1..node.text().len().saturating_sub(1));
                let text =
                    contents.filter(|_| wanted).and_then(|s| values::text(&mut self.facts, s));
                Operand::value(text.unwrap_or(TermId::EXTERNAL))
            }
            Kind::Unary | Kind::PointerType => self.unary(node, wanted),
            Kind::Composite => Operand::value(self.composite(node)),
            Kind::FunctionLiteral => Operand::value(self.function_literal(node)),
            Kind::ArrayType
            | Kind::SliceType
            | Kind::MapType
            | Kind::ChannelType
            | Kind::FunctionType
            | Kind::StructType
            | Kind::InterfaceType => {
                Operand::new(self.type_of(node, SiteKind::Type), Meaning::TypeLiteral)
            }
            _ => {
                node.children().for_each(|child| self.evaluate(child));
                Operand::value(TermId::UNKNOWN)
            }
        }
    }

    pub(super) fn used(&mut self, operand: Operand<'a>) -> TermId {
        self.cite(operand, false);
        operand.term
    }

    pub(super) fn cite(&mut self, operand: Operand<'a>, called: bool) {
        let Some((term, name)) = operand.name else { return };
        let position = name.position();
        match operand.meaning {
            Meaning::Local(local) => {
                self.locals.meet(name.text(), Some(local));
                let within = self.within;
                self.locals.note(LocalUse { local, called, call: None, within, position });
            }
            Meaning::Package | Meaning::TypeParameter => self.locals.meet(name.text(), None),
            _ if called => self.site(SiteKind::Call, term, position),
            _ if term == TermId::UNKNOWN => {}
            _ => self.site(SiteKind::Value, term, position),
        }
    }

    fn select(&mut self, operand: Operand<'a>, node: Node<'a>) -> Operand<'a> {
        let of = self.used(operand);
        let Some(name) = node.second().filter(|name| name.kind() == Kind::Name) else {
            return Operand::value(TermId::UNKNOWN);
        };
        // A free name may be a package whose name is not the end of its path.
        let qualified = matches!(operand.meaning, Meaning::Package | Meaning::Free);
        let meaning = if qualified { Meaning::Generic } else { Meaning::Member };
        let term = self.facts.member(of, name.text());
        Operand { term, meaning, name: Some((term, name)) }
    }

    fn assertion(&mut self, operand: Operand<'a>, node: Node<'a>) -> Operand<'a> {
        self.used(operand);
        let asserted = node.second().map_or(TermId::UNKNOWN, |t| self.type_of(t, SiteKind::Type));
        Operand::value(self.facts.term(Term::Typed(asserted)))
    }

    fn unary(&mut self, node: Node<'a>, wanted: bool) -> Operand<'a> {
        let Some(inner) = node.first() else { return Operand::value(TermId::UNKNOWN) };
        let operand = self.operand(inner, wanted);
        let value = self.used(operand);
        if let (Meaning::Local(local), true) = (operand.meaning, node.text().starts_with('&')) {
            self.locals.assign(local, Target::Unknown);
        }
        match node.text().as_bytes().first() {
            Some(b'<') if wanted => Operand::value(self.facts.member(value, prelude::ELEMENT)),
            Some(b'*') if operand.meaning == Meaning::TypeLiteral => operand,
            // A pointer has the members of what it points to.
            _ => Operand::value(value),
        }
    }

    fn binary(
        &mut self,
        left: Operand<'a>,
        node: Node<'a>,
        inner: Node<'a>,
        wanted: bool,
    ) -> Operand<'a> {
        let left = self.used(left);
        let Some(right) = node.second() else { return Operand::value(left) };
        let operator = inner.text_until(right).as_bytes();
        let result = match operator {
            [b'<', b'<', ..] | [b'>', b'>', ..] => left,
            [b'=' | b'!' | b'<' | b'>', ..] => TermId::NOTHING,
            _ if wanted => {
                let operands = [left, self.value(right)];
                return Operand::value(self.arithmetic(operands, operator.starts_with(b"+")));
            }
            _ => TermId::UNKNOWN,
        };
        self.evaluate(right);
        Operand::value(result)
    }

    /// The result has the type of the operands that have one, which a string literal has not.
    fn arithmetic(&mut self, operands: [TermId; 2], adds: bool) -> TermId {
        let mut typed = Vec::new();
        for operand in operands {
            let operand = values::type_of_sum(&self.facts, operand).unwrap_or(operand);
            match self.facts.get(operand) {
                Term::Union(terms) => typed.extend_from_slice(terms),
                Term::Text(_) | Term::Concat(_) => {}
                _ => typed.push(operand),
            }
        }
        typed.truncate(MAX_OPERANDS);
        match self.facts.union(typed) {
            // `count + 1` joins no strings.
            typed if !adds || operands.contains(&TermId::NOTHING) => typed,
            TermId::NOTHING => values::concat(&mut self.facts, operands),
            typed => values::sum(&mut self.facts, typed, operands),
        }
    }

    fn index(
        &mut self,
        operand: Operand<'a>,
        node: Node<'a>,
        whole: Node<'a>,
        wanted: bool,
    ) -> Operand<'a> {
        let is_called = node != whole && node.parent().kind() == Kind::Call;
        if !self.may_instantiate(operand, subscripts(node), is_called) {
            let of = self.used(operand);
            subscripts(node).for_each(|key| self.evaluate(key));
            let element = wanted.then(|| self.facts.member(of, prelude::ELEMENT));
            return Operand::value(element.unwrap_or(TermId::UNKNOWN));
        }
        // A call that follows reads the subscripts itself, as its type arguments.
        if !is_called {
            subscripts(node).for_each(|key| self.evaluate(key));
        }
        let term = self.facts.term(Term::Index { of: operand.term, key: TermId::EXTERNAL });
        Operand { term, meaning: Meaning::Generic, name: operand.name }
    }

    /// Whether `keys` may be type arguments. For a member that counts only where it is called.
    pub(super) fn may_instantiate(
        &self,
        operand: Operand<'a>,
        mut keys: impl Iterator<Item = Node<'a>>,
        is_called: bool,
    ) -> bool {
        let unindexed = operand.name.is_some_and(|(named, _)| named == operand.term);
        let is_generic =
            operand.may_be_generic() || (operand.meaning == Meaning::Member && is_called);
        is_generic && unindexed && keys.all(|key| self.may_be_type(key))
    }

    pub(super) fn may_be_type(&self, node: Node<'a>) -> bool {
        let mut node = node.bare();
        if node.kind() == Kind::Selector {
            node = node.first().unwrap_or(node);
        }
        match node.kind() {
            Kind::Name => {
                let role = self.locals.find(node.text()).map(|local| self.locals.role(local));
                !matches!(role, Some(Role::Variable(_)))
            }
            Kind::Unary => node.text().starts_with('*'),
            Kind::Constant | Kind::String | Kind::Binary | Kind::Call | Kind::Selector => false,
            _ => true,
        }
    }
}

fn continues_chain(kind: Kind) -> bool {
    use Kind::*;
    matches!(kind, Selector | Call | Index | GenericType | Slice | Assertion | Binary)
        || matches!(kind, Parenthesized | Spread | TypeUnion)
}
