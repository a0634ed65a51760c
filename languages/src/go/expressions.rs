//! Expressions as terms, with a site for each name that they use.
//!
//! The grammar cannot tell `f[T](x)` from `table[i](x)`, nor a conversion from a call, so types
//! and expressions are read by the same rules here. A chain such as `a.b().c + d` is followed
//! from its innermost operand outward in a loop, whatever its length.

use ctxgraph_core::facts::{Argument, Call, SiteKind, Term, TermId};

use super::file::{Extractor, TopLevel};
use super::locals::{LocalId, LocalUse, Role, Target};
use super::prelude;
use super::tree::{Kind, Node};
use super::types::subscripts;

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
    name: Option<(TermId, Node<'a>)>,
}

impl Operand<'_> {
    fn new(term: TermId, meaning: Meaning) -> Self {
        Self { term, meaning, name: None }
    }

    fn value(term: TermId) -> Self {
        Self::new(term, Meaning::Value)
    }

    fn may_be_generic(self) -> bool {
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
            node = inner.parent_of_first();
            let wanted = wanted || node != whole;
            operand = match node.kind() {
                Kind::Selector => self.select(operand, node),
                Kind::Call => self.call(operand, node, inner, wanted),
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

    fn used(&mut self, operand: Operand<'a>) -> TermId {
        self.cite(operand, false);
        operand.term
    }

    fn cite(&mut self, operand: Operand<'a>, called: bool) {
        let Some((term, name)) = operand.name else { return };
        let position = name.position();
        match operand.meaning {
            Meaning::Local(local) => {
                self.locals.note(LocalUse { local, called, within: self.within, position });
            }
            Meaning::Package | Meaning::TypeParameter => {}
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
        let meaning = if qualified { Meaning::Generic } else { Meaning::Value };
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
                let mut operands = match self.facts.get(left) {
                    Term::Union(terms) => terms.to_vec(),
                    _ => vec![left],
                };
                operands.push(self.value(right));
                operands.truncate(MAX_OPERANDS);
                return Operand::value(self.facts.union(operands));
            }
            _ => TermId::UNKNOWN,
        };
        self.evaluate(right);
        Operand::value(result)
    }

    fn index(
        &mut self,
        operand: Operand<'a>,
        node: Node<'a>,
        whole: Node<'a>,
        wanted: bool,
    ) -> Operand<'a> {
        if !self.may_instantiate(operand, node) {
            let of = self.used(operand);
            subscripts(node).for_each(|key| self.evaluate(key));
            let element = wanted.then(|| self.facts.member(of, prelude::ELEMENT));
            return Operand::value(element.unwrap_or(TermId::UNKNOWN));
        }
        // A call that follows reads the subscripts itself, as its type arguments.
        if node == whole || node.parent_of_first().kind() != Kind::Call {
            subscripts(node).for_each(|key| self.evaluate(key));
        }
        let term = self.facts.term(Term::Index { of: operand.term, key: TermId::EXTERNAL });
        Operand { term, meaning: Meaning::Generic, name: operand.name }
    }

    fn may_instantiate(&self, operand: Operand<'a>, node: Node<'a>) -> bool {
        let unindexed = operand.name.is_some_and(|(named, _)| named == operand.term);
        operand.may_be_generic() && unindexed && subscripts(node).all(|key| self.may_be_type(key))
    }

    fn may_be_type(&self, node: Node<'a>) -> bool {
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
            Kind::Constant | Kind::Binary | Kind::Call | Kind::Selector => false,
            _ => true,
        }
    }

    fn call(
        &mut self,
        mut callee: Operand<'a>,
        node: Node<'a>,
        inner: Node<'a>,
        wanted: bool,
    ) -> Operand<'a> {
        let mut type_args = Vec::new();
        if matches!(inner.kind(), Kind::Index | Kind::GenericType) && callee.may_be_generic() {
            type_args.extend(subscripts(inner).map(|arg| self.value(arg)));
        } else if node.second().is_some_and(|list| list.kind() == Kind::TypeArguments) {
            let brackets = node.second().into_iter().flat_map(Node::children);
            type_args.extend(brackets.map(|arg| self.value(arg)));
            callee = self.subscripted(callee);
        }
        self.cite(callee, true);
        let Some(last) = node.children().skip(1).last() else {
            return Operand::value(TermId::UNKNOWN);
        };
        // A conversion has one operand in place of a list.
        let listed = last.kind() == Kind::List;
        let arguments = if listed { last } else { node }.children().skip(usize::from(!listed));
        if let Some(result) = self.builtin_call(callee, arguments.clone(), wanted) {
            return Operand::value(result);
        }
        // Arguments matter only to the type parameters of a generic function.
        let mut args = Vec::new();
        for argument in arguments {
            let value = self.expression(argument, wanted && callee.may_be_generic());
            if wanted && callee.may_be_generic() {
                args.push(self.argument(argument, value));
            }
        }
        Operand::value(match callee.meaning {
            _ if !wanted => TermId::UNKNOWN,
            Meaning::TypeLiteral | Meaning::TypeParameter => {
                self.facts.term(Term::Typed(callee.term))
            }
            _ => {
                let mut call = Call::new(callee.term, args);
                call.type_args = type_args;
                self.facts.term(Term::Call(Box::new(call)))
            }
        })
    }

    /// The callee of what the grammar took for a call with type arguments.
    fn subscripted(&mut self, callee: Operand<'a>) -> Operand<'a> {
        if callee.may_be_generic() {
            let term = self.facts.term(Term::Index { of: callee.term, key: TermId::EXTERNAL });
            return Operand { term, meaning: Meaning::Generic, name: callee.name };
        }
        let of = self.used(callee);
        Operand::value(self.facts.member(of, prelude::ELEMENT))
    }

    fn argument(&mut self, node: Node<'a>, value: TermId) -> Argument {
        match node.kind() {
            Kind::Spread => Argument::new(self.facts.member(value, prelude::ELEMENT)),
            _ => Argument::new(value),
        }
    }

    /// The built-in functions whose result no declaration could describe.
    fn builtin_call(
        &mut self,
        callee: Operand<'a>,
        mut arguments: impl Iterator<Item = Node<'a>>,
        wanted: bool,
    ) -> Option<TermId> {
        let (_, name) = callee.name.filter(|_| callee.meaning == Meaning::Free)?;
        let first = arguments.next()?;
        let result = match name.text() {
            "append" => self.expression(first, wanted),
            "make" | "new" if self.may_be_type(first) => {
                let made = self.type_of(first, SiteKind::Type);
                self.facts.term(Term::Typed(made))
            }
            "new" => self.value(first),
            "len" | "cap" => {
                self.evaluate(first);
                TermId::NOTHING
            }
            _ => return None,
        };
        arguments.for_each(|argument| self.evaluate(argument));
        Some(result)
    }
}

fn continues_chain(kind: Kind) -> bool {
    use Kind::*;
    matches!(kind, Selector | Call | Index | GenericType | Slice | Assertion | Binary)
        || matches!(kind, Parenthesized | Spread | TypeUnion)
}
