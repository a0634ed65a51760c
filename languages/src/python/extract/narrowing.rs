//! Works out what a condition tells about the variables in it, when it holds and when it fails.

use ctxgraph_core::facts::{Space, Term, TermId};

use super::Extractor;
use super::control::MAX_CLAUSES;
use super::expressions::Need;
use super::flow::Values;
use super::scopes::VarId;
use crate::python::tree::{Kind, Node, Op};

/// The most attributes in a path, such as `self.a.b`, that can be narrowed.
const MAX_PATH: usize = 6;

pub(super) struct Test {
    pub(super) value: TermId,
    pub(super) holds: Values,
    pub(super) fails: Values,
}

impl Test {
    fn silent(value: TermId) -> Self {
        Self { value, holds: Vec::new(), fails: Vec::new() }
    }

    fn negated_if(self, negated: bool) -> Self {
        if negated { Self { holds: self.fails, fails: self.holds, ..self } } else { self }
    }
}

impl<'t> Extractor<'t> {
    pub(super) fn test(&mut self, node: Node<'t>, need: Need) -> Test {
        let node = node.bare();
        let test = self.nested(|this| match node.kind() {
            Kind::Not => {
                let inner = this.test(node.first()?, Need::Effects);
                Some(Test { value: TermId::EXTERNAL, ..inner }.negated_if(true))
            }
            Kind::Boolean => Some(this.connectives(node, need)),
            Kind::Comparison => {
                this.effects_within(node);
                let test = this.comparison(node).unwrap_or(Test::silent(TermId::EXTERNAL));
                Some(test.negated_if(node.op() == Op::Different))
            }
            Kind::Call => Some(this.predicate(node, need)),
            _ => Some(Test::silent(this.evaluate(node, need))),
        });
        test.flatten().unwrap_or(Test::silent(TermId::UNKNOWN))
    }

    /// Runs `walk` with narrowed values. What it assigns itself stays.
    pub(super) fn assuming<T>(
        &mut self,
        narrowed: &Values,
        walk: impl FnOnce(&mut Self) -> T,
    ) -> T {
        let mut saved = Vec::new();
        self.assume(narrowed, &mut saved);
        let result = walk(self);
        self.retract(saved);
        result
    }

    pub(super) fn assume(&mut self, narrowed: &Values, saved: &mut Vec<Assumption>) {
        for &(var, value) in narrowed {
            saved.push(Assumption { var, before: self.flow.get(var), value });
            self.flow.set(var, value);
        }
    }

    pub(super) fn retract(&mut self, saved: Vec<Assumption>) {
        for Assumption { var, before, value } in saved.into_iter().rev() {
            if self.flow.get(var) == Some(value) {
                self.flow.replace(var, before);
            }
        }
    }

    /// A run of `and`, or of `or`.
    fn connectives(&mut self, node: Node<'t>, need: Need) -> Test {
        let is_or = node.op() == Op::Or;
        let (mut operands, mut left) = (Vec::new(), node);
        while left.is(Kind::Boolean) && left.op() == node.op() {
            let Some((further, right)) = left.pair() else { return Test::silent(TermId::UNKNOWN) };
            operands.push(right);
            left = further;
        }
        operands.push(left);
        let (mut values, mut saved) = (Vec::new(), Vec::new());
        // What is known if every operand ran, and what if one of them decided the matter.
        let (mut through, mut decided) = (Values::new(), None::<Values>);
        for (index, &operand) in operands.iter().enumerate().rev() {
            // An operand that makes `and` stop is false, and so hardly an object that is used.
            let counts = is_or || index == 0;
            let test = self.test(operand, if counts { need } else { Need::Effects });
            let test = test.negated_if(is_or);
            values.extend(counts.then_some(test.value));
            if through.len() < MAX_CLAUSES {
                self.assume(&test.holds, &mut saved);
                through.extend(test.holds);
            }
            decided = Some(match decided {
                Some(earlier) => self.in_either(&earlier, &test.fails),
                None => test.fails,
            });
        }
        self.retract(saved);
        let value = if need == Need::Value { self.merge(values) } else { TermId::UNKNOWN };
        Test { value, holds: through, fails: decided.unwrap_or_default() }.negated_if(is_or)
    }

    fn in_either(&mut self, one: &Values, other: &Values) -> Values {
        let last = |values: &Values, var| values.iter().rfind(|v| v.0 == var).map(|v| v.1);
        let both =
            |&(var, _): &(VarId, _)| Some((var, self.merge([last(one, var)?, last(other, var)?])));
        one.iter().filter_map(both).collect()
    }

    /// A call whose first argument may be what it tests.
    fn predicate(&mut self, call: Node<'t>, need: Need) -> Test {
        let arguments = call.child(Kind::Arguments);
        let subject = arguments.and_then(Node::first).filter(|&first| is_path(first));
        let (Some(subject), Some(callee)) = (subject, call.first()) else {
            return Test::silent(self.evaluate(call, need));
        };
        let function = self.peek(callee);
        let second = arguments.and_then(|arguments| arguments.children().nth(1));
        let test = match (self.standard_name(function), second) {
            (name @ ("isinstance" | "issubclass"), Some(classes)) => {
                let of_class = name == "issubclass";
                self.effects(subject);
                let mut to = self.classes(classes);
                if of_class {
                    let classes = self.tuple_members(to).into_iter();
                    let classes: Vec<_> =
                        classes.map(|c| self.facts.term(Term::ClassOf(c))).collect();
                    to = self.facts.union(classes);
                }
                self.narrow(subject, |of, holds| Term::Narrow { of, to, holds })
            }
            ("hasattr", Some(member)) => {
                self.effects(call);
                let member = member.literal().map(|name| self.facts.name(name));
                let having = |member, of, holds| Term::Having { of, member, equals: None, holds };
                member
                    .and_then(|member| self.narrow(subject, |of, holds| having(member, of, holds)))
            }
            ("", _) => {
                let test = self.value(call);
                let guard = self.narrow(subject, |of, holds| Term::Guard { of, test, holds });
                return Test { value: test, ..guard.unwrap_or(Test::silent(test)) };
            }
            _ => return Test::silent(self.evaluate(call, need)),
        };
        test.unwrap_or(Test::silent(TermId::EXTERNAL))
    }

    /// `type(x) is C`, `x.__class__ is C` or `x.kind == "tag"`, as if the operator were `==`.
    fn comparison(&mut self, node: Node<'t>) -> Option<Test> {
        let (left, right) = node.pair().filter(|_| node.children().count() == 2)?;
        let (first, second) =
            left.pair().filter(|_| matches!(node.op(), Op::Same | Op::Different))?;
        let subject = match left.kind() {
            Kind::Call if self.text(first) == "type" => second.first()?,
            Kind::Attribute if self.text(second) == "__class__" => first,
            Kind::Attribute => {
                let tag = self.facts.name(right.literal()?);
                let equals = Some(self.facts.term(Term::Text(tag)));
                let member = self.facts.name(self.text(second));
                return self.narrow(first, |of, holds| Term::Having { of, member, equals, holds });
            }
            _ => return None,
        };
        let to = Some(self.peek(right)).filter(|&class| class != TermId::UNKNOWN)?;
        let test = self.narrow(subject, |of, holds| Term::Narrow { of, to, holds })?;
        // An instance of a subclass fails the test too.
        Some(Test { fails: Vec::new(), ..test })
    }

    fn narrow(&mut self, subject: Node<'t>, term: impl Fn(TermId, bool) -> Term) -> Option<Test> {
        let (var, of) = self.path(subject)?;
        let [holds, fails] = [true, false].map(|way| vec![(var, self.facts.term(term(of, way)))]);
        Some(Test { value: TermId::EXTERNAL, holds, fails })
    }

    /// The variable that a name or a path of attributes is, and its value.
    pub(super) fn path(&mut self, node: Node<'t>) -> Option<(VarId, TermId)> {
        let node = Some(node.bare()).filter(|&node| is_path(node))?;
        match node.kind() {
            Kind::Walrus => self.path(node.first()?),
            Kind::Attribute => {
                let (object, name) = node.pair()?;
                let (owner, of) = self.path(object)?;
                let plain = self.member(of, self.text(name));
                let var = self.scopes.track_attribute(owner, self.text(name), plain);
                Some((var, self.flow.get(var).unwrap_or(plain)))
            }
            _ => {
                let meaning = self.lookup(self.text(node), Space::Value);
                Some((meaning.var?, meaning.value))
            }
        }
    }

    /// The value of a name or a dotted name, without a site. Anything else is unknown.
    pub(super) fn peek(&mut self, node: Node<'_>) -> TermId {
        if !is_path(node) {
            return TermId::UNKNOWN;
        }
        match (node.kind(), node.pair()) {
            (Kind::Identifier, _) => self.lookup(self.text(node), Space::Value).value,
            (Kind::Attribute, Some((object, name))) => {
                let of = self.peek(object);
                self.member(of, self.text(name))
            }
            _ => TermId::UNKNOWN,
        }
    }

    /// The class or classes that `isinstance` or `except` names, to be read as a type.
    pub(super) fn classes(&mut self, node: Node<'t>) -> TermId {
        let mut classes = Vec::new();
        node.visit(|part| {
            let holds_more = matches!(part.kind(), Kind::Tuple | Kind::Parenthesized)
                || part.is(Kind::Binary) && part.op() == Op::BitOr;
            if !holds_more {
                classes.push(self.value(part));
            }
            holds_more
        });
        match *classes {
            [only] => only,
            _ => self.facts.term(Term::Tuple(classes.into())),
        }
    }

    fn tuple_members(&self, term: TermId) -> Vec<TermId> {
        match self.facts.get(term) {
            Term::Tuple(members) => members.to_vec(),
            _ => vec![term],
        }
    }
}

/// A narrowing that is in force for part of an expression.
pub(super) struct Assumption {
    var: VarId,
    before: Option<TermId>,
    value: TermId,
}

fn is_path(node: Node<'_>) -> bool {
    let mut links = std::iter::successors(Some(node.bare()), |link| Some(link.first()?.bare()));
    let root = links.by_ref().take(MAX_PATH).find(|link| !link.is(Kind::Attribute));
    root.is_some_and(|root| matches!(root.kind(), Kind::Identifier | Kind::Walrus))
}
