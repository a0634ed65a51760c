//! Expressions: the term for each one's value, and the sites in it.

use ctxgraph_core::facts::{SiteKind, Space, Term, TermId};

use super::{Extractor, idioms};
use crate::javascript::tree::{Kind, Mark, Node};
use crate::syntax::values;

/// A longer array literal is no tuple.
const MAX_TUPLE: usize = 8;
/// How many elements of an array literal make its type.
const MAX_ELEMENTS: usize = 32;

/// What the code around an expression wants of it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Want {
    /// Only its effects: its value is thrown away.
    Effects,
    /// Its value, with a value of the type that is expected of it.
    Value(Option<TermId>),
    /// To call it, with a site of this kind.
    Callee(SiteKind),
}

impl Want {
    pub(super) fn site(self) -> SiteKind {
        if let Self::Callee(kind) = self { kind } else { SiteKind::Value }
    }
}

impl<'t> Extractor<'t> {
    pub(super) fn expression(&mut self, node: Node<'t>) -> TermId {
        self.read(node, Want::Value(None))
    }

    pub(super) fn expecting(&mut self, node: Node<'t>, expected: Option<TermId>) -> TermId {
        self.read(node, Want::Value(expected.filter(|&expected| expected != TermId::UNKNOWN)))
    }

    pub(super) fn effects(&mut self, node: Node<'t>) {
        self.read(node, Want::Effects);
    }

    pub(super) fn read(&mut self, node: Node<'t>, want: Want) -> TermId {
        let value = self.nested(|this| this.evaluate(node, want)).unwrap_or(TermId::UNKNOWN);
        self.values[node.id().index()] = value;
        value
    }

    fn evaluate(&mut self, node: Node<'t>, want: Want) -> TermId {
        let expected = if let Want::Value(expected) = want { expected } else { None };
        let value = match node.kind() {
            Kind::Identifier | Kind::Shorthand => return self.identifier(node, Some(want.site())),
            Kind::Member | Kind::Subscript | Kind::Call | Kind::New => {
                return self.chain(node, want);
            }
            Kind::Parenthesized
            | Kind::NonNull
            | Kind::As
            | Kind::Satisfies
            | Kind::Assertion
            | Kind::Instantiation
            | Kind::JsxExpression => return self.asserted(node, want),
            Kind::Sequence => return self.sequence(node, want),
            Kind::This => {
                let narrowed = self.place(node, false).and_then(|place| self.known(place));
                narrowed.unwrap_or(self.frame.receiver.value)
            }
            Kind::Super => self.superclass(),
            Kind::Nothing => TermId::NOTHING,
            Kind::Primitive | Kind::Number => TermId::EXTERNAL,
            Kind::String | Kind::Template if want == Want::Effects => self.opaque_parts(node),
            Kind::String | Kind::Template => self.text(node),
            Kind::Function | Kind::Arrow => self.function_expression(node, expected),
            Kind::Class => self.class(node),
            Kind::Object => self.object(node, expected),
            Kind::Array => self.array(node, expected),
            Kind::Assignment | Kind::Augmented => self.assignment(node, expected),
            Kind::Ternary => self.conditional(node, expected),
            Kind::Binary if node.is_logical() => self.logical(node, expected),
            Kind::Binary => self.operation(node, want),
            Kind::Unary => {
                node.children().for_each(|operand| _ = self.expression(operand));
                if node.has(Mark::Void) { TermId::NOTHING } else { TermId::EXTERNAL }
            }
            Kind::Await => {
                let expected = expected.filter(|_| takes_context(node));
                let expected = expected.map(|value| self.container("Promise", &[value]));
                let promise =
                    node.first().map_or(TermId::UNKNOWN, |inner| self.expecting(inner, expected));
                self.awaited(promise)
            }
            Kind::Yield => self.yielded(node),
            Kind::JsxElement => self.jsx_element(node),
            Kind::JsxTag => {
                self.jsx_tag(node, false);
                TermId::EXTERNAL
            }
            Kind::Namespace => {
                self.namespace(node);
                TermId::UNKNOWN
            }
            _ => self.opaque_parts(node),
        };
        if let Want::Callee(kind) = want {
            self.site(kind, value, node);
        }
        value
    }

    /// Reads the parts of something whose own value is not known.
    fn opaque_parts(&mut self, node: Node<'t>) -> TermId {
        self.statements(node.children());
        TermId::UNKNOWN
    }

    pub(super) fn awaited(&mut self, value: TermId) -> TermId {
        let plain = self.is_opaque(value) || value == TermId::NOTHING || value == TermId::EXTERNAL;
        if plain { value } else { self.term(Term::Await(value)) }
    }

    fn yielded(&mut self, node: Node<'t>) -> TermId {
        if let Some(operand) = node.first() {
            let value = self.expression(operand);
            let value = if node.has(Mark::Star) { self.element(value) } else { value };
            self.frame.yielded.push(value);
        }
        TermId::UNKNOWN
    }

    fn sequence(&mut self, node: Node<'t>, want: Want) -> TermId {
        let read = |part: Node<'t>| {
            self.read(part, if part.next().is_none() { want } else { Want::Effects })
        };
        node.children().map(read).last().unwrap_or(TermId::UNKNOWN)
    }

    /// An expression in parentheses, a cast or another assertion.
    fn asserted(&mut self, node: Node<'t>, want: Want) -> TermId {
        let Some(inner) = node.inner() else { return TermId::UNKNOWN };
        let cast = idioms::cast_type(node);
        let stated = cast.or_else(|| inner.next().filter(|_| node.is(Kind::Satisfies)));
        let Some(stated) = stated.map(|stated| self.annotated(stated)) else {
            let value = self.read(inner, want);
            let args = self.type_arguments(node);
            return if args.is_empty() {
                value
            } else {
                self.term(Term::Apply { of: value, args: args.into() })
            };
        };
        let value = match want {
            Want::Callee(_) => self.read(inner, want),
            _ => self.expecting(inner, Some(stated)),
        };
        // A cast to `any` changes what the compiler allows, not what the value is.
        if cast.is_none() || stated == TermId::UNKNOWN {
            return value;
        }
        let stated = self.with_provided(stated, value);
        // The type is the stated one, but the value is still the literal or the argument.
        let is_plain =
            matches!(self.facts.get(value), Term::Param { .. } | Term::Text(_) | Term::Concat(_));
        let is_kept =
            (is_plain || inner.bare().is(Kind::Object)) && !matches!(want, Want::Callee(_));
        if is_kept { self.first(stated, value) } else { stated }
    }

    /// Arithmetic or a comparison, of any length.
    fn operation(&mut self, node: Node<'t>, want: Want) -> TermId {
        let base = self.chain.len();
        let mut left = node;
        while left.is(Kind::Binary) && !left.is_logical() {
            let Some(first) = left.first() else { break };
            self.chain.extend(first.next());
            left = first;
        }
        if left != node {
            self.chain.push(left);
        }
        // Only what a condition compares is looked at again.
        let compares =
            [Mark::Equal, Mark::Unequal, Mark::InstanceOf, Mark::In].iter().any(|&m| node.has(m));
        let adds = node.has(Mark::Plus) && want != Want::Effects;
        let is_receiver = node.parent().is(Kind::NonNull);
        let want = if compares || adds || is_receiver { Want::Value(None) } else { Want::Effects };
        let mut result = None;
        while let Some(operand) = self.pop_chain(base) {
            let value = self.read(operand, want);
            result = Some(match result {
                None if adds => value,
                Some(left) if adds && operand.parent().has(Mark::Plus) => self.added(left, value),
                _ => TermId::EXTERNAL,
            });
        }
        result.unwrap_or(TermId::EXTERNAL)
    }

    pub(super) fn pop_chain(&mut self, base: usize) -> Option<Node<'t>> {
        if self.chain.len() > base { self.chain.pop() } else { None }
    }

    fn array(&mut self, node: Node<'t>, expected: Option<TermId>) -> TermId {
        let mut elements = Vec::new();
        let (mut is_tuple, mut is_table) = (true, true);
        for (index, child) in (0..).zip(node.children()) {
            let spread = child.first().filter(|_| child.is(Kind::Spread));
            let value = if let Some(spread) = spread {
                let iterable = self.expecting(spread, expected.filter(|_| takes_context(spread)));
                self.element(iterable)
            } else {
                let expected = expected.filter(|_| takes_context(child));
                let expected =
                    expected.map(|array| self.facts.nth(array, index.min(MAX_TUPLE as i32)));
                self.expecting(child, expected)
            };
            is_tuple &= spread.is_none();
            is_table &= spread.is_some() || child.is(Kind::Object);
            elements.extend(Some(value).filter(|_| is_table || elements.len() < MAX_ELEMENTS));
        }
        if is_tuple && (2..=MAX_TUPLE).contains(&elements.len()) {
            return self.term(Term::Tuple(elements.into()));
        }
        let element = self.either(elements.iter().copied().take(MAX_ELEMENTS));
        let array = self.container("Array", &[element]);
        // A long table of objects keeps them all, since each may be a route.
        match is_table && elements.len() > MAX_TUPLE {
            true => values::with_contents(&mut self.facts, array, Term::Tuple(elements.into())),
            false => array,
        }
    }

    /// The name of the member that a constant such as `Symbol.iterator` or `kState` is the key of.
    pub(super) fn constant_key(&self, key: Node<'t>) -> Option<String> {
        let root = key.access().map_or(key, |(object, _)| object);
        let is_constant =
            match self.scopes.find(root, Space::Value).map(|id| self.scopes.symbol(id)) {
                Some(symbol) => root.is(Kind::Identifier) && symbol.top_level && !symbol.reassigned,
                None => root.text() == "Symbol",
            };
        is_constant.then(|| format!("[{}]", key.text()))
    }

    /// `object[key]`, for a key that is not a plain string.
    pub(super) fn indexed(&mut self, of: TermId, key: Node<'t>) -> TermId {
        let number = key.text().parse().ok().filter(|_| key.is(Kind::Number));
        let key_value = self.expression(key);
        if self.is_opaque(of) {
            return TermId::UNKNOWN;
        }
        let key = number.map_or(key_value, |number| self.term(Term::Int(number)));
        self.term(Term::Index { of, key })
    }
}

/// Whether the type that is expected of an expression matters: it may hold a function, whose
/// parameters get their types from it, or a literal, whose keys are its fields.
pub(super) fn takes_context(node: Node<'_>) -> bool {
    let node = node.bare();
    let node = node.first().filter(|_| node.is(Kind::Await)).map_or(node, Node::bare);
    // One level is looked at, so that a long chain is not walked again for each of its links.
    let may_take = |part: Node<'_>| {
        let part = part.bare();
        is_contextual(part)
            || matches!(part.kind(), Kind::Ternary | Kind::Call)
            || part.is_logical()
    };
    match node.kind() {
        Kind::Ternary => node.children().skip(1).any(may_take),
        Kind::Binary => node.is_logical() && node.children().any(may_take),
        Kind::Call => idioms::arguments(node).any(may_take),
        _ => is_contextual(node),
    }
}

fn is_contextual(node: Node<'_>) -> bool {
    match node.kind() {
        Kind::Function | Kind::Arrow => true,
        Kind::Object | Kind::Array => node.first().is_some(),
        _ => false,
    }
}
