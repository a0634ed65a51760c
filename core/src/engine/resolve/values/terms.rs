//! The value of each kind of term.

use smallvec::smallvec;

use super::{Evaluator, Expr, FrameId, Gap, Text, Value, Values, merge};
use crate::engine::resolve::ty::{Ty, TyId};
use crate::engine::resolve::{DefRef, Hit, Lookup};
use crate::facts::{DefKind, Space, Term, TermId};

impl<'a> Evaluator<'_, 'a> {
    /// An expression that depends on itself has no alternatives there, so after `url += "/"` in a
    /// loop, `url` is what it was before the loop.
    pub(in crate::engine::resolve) fn evaluate(&mut self, expr: Expr<'a>) -> Values<'a> {
        if let Some(known) = self.memo.get(&expr) {
            return known.clone();
        }
        let Some(fuel) = self.fuel.checked_sub(1) else { return smallvec![Value::UNKNOWN] };
        self.fuel = fuel;
        self.memo.insert(expr, Values::new());
        let mut values = stacker::maybe_grow(128 << 10, 4 << 20, || self.compute(expr));
        // The resolver knows more ways to a type than are followed here.
        if let [Value::Other(TyId::UNKNOWN, gap)] = values[..] {
            let ty = self.resolver.value_of(expr.unit, expr.term);
            values = self.of_type(ty, gap, expr.frame);
        }
        self.memo.insert(expr, values.clone());
        values
    }

    fn compute(&mut self, expr: Expr<'a>) -> Values<'a> {
        let Expr { unit, term, frame } = expr;
        match *unit.0.term(term) {
            Term::Nothing => smallvec![Value::Nothing],
            Term::Text(name) => {
                let text = Text::written(unit.0.facts.names.get(name), self.is_callers(frame));
                smallvec![Value::Text(text)]
            }
            Term::Concat(ref terms) => {
                self.concat_with(terms.len(), |this, at| this.evaluate(expr.with(terms[at])))
            }
            Term::Def(id) => {
                let def = self.resolver.def(unit, id);
                let frame = if def.get().parent.is_some() { frame } else { self.root_of(frame) };
                self.definition(def, frame)
            }
            Term::Binding(id) => {
                let value = self.resolver.binding(unit, id);
                self.evaluate(expr.with(value))
            }
            Term::Param { function, index } => {
                let function = self.resolver.def(unit, function);
                self.parameter(function, index, frame)
            }
            Term::This { .. } => self.receiver(expr),
            Term::Free(_)
            | Term::Builtin(_)
            | Term::Select { .. }
            | Term::Overload { .. }
            | Term::Path { .. } => {
                let found = self.resolver.lookup(unit, term, Space::Value).unwrap_or_default();
                self.of_lookup(&found, self.root_of(frame))
            }
            Term::Member { of, name } => {
                let holders = self.evaluate(expr.with(of));
                self.member_of_any(&holders, unit.0.facts.names.get(name), frame)
            }
            Term::Index { of, key } => self.index(expr.with(of), expr.with(key)),
            Term::Call(ref call) => self.call(expr, call),
            Term::Await(of) => {
                let mut all = Values::new();
                for value in self.evaluate(expr.with(of)) {
                    match value {
                        Value::Holder(_, inner) => merge(&mut all, self.evaluate(inner)),
                        Value::Other(_, gap) => merge(&mut all, [Value::Other(TyId::UNKNOWN, gap)]),
                        value => merge(&mut all, [value]),
                    }
                }
                all
            }
            Term::Typed(of) => self.typed(expr, of),
            Term::Narrow { of, .. } | Term::Guard { of, .. } | Term::Having { of, .. } => {
                self.narrowed(expr.with(of))
            }
            Term::Assigned { value: of, .. } => self.narrowed(expr.with(of)),
            Term::TypeOf(of) | Term::Apply { of, .. } | Term::Marked { of, .. } => {
                self.evaluate(expr.with(of))
            }
            Term::Tuple(ref terms) => {
                smallvec![Value::List(terms.iter().map(|&term| expr.with(term)).collect())]
            }
            Term::Union(ref terms) => self.union(expr, terms),
            Term::First(ref terms) | Term::Intersection(ref terms) => self.first(expr, terms),
            _ => smallvec![Value::UNKNOWN],
        }
    }

    /// What the name of a definition stands for.
    pub(super) fn definition(&mut self, def: DefRef<'a>, frame: FrameId) -> Values<'a> {
        let values = match (def.get().kind, def.get().value) {
            (DefKind::Object, _) => smallvec![Value::Object(def, frame)],
            (DefKind::Function | DefKind::Method, _) if self.resolver.is_getter(def) => {
                self.result(def, frame)
            }
            (DefKind::Function | DefKind::Method, _) => smallvec![Value::Function(def, frame)],
            // A library's own instance, such as `axios`, was given no options.
            (DefKind::Variable, None) if def.unit.is_stub() => {
                let ty = self.resolver.returns(def);
                let is_stubs = self.resolver.def_of(ty).is_some_and(|it| it.unit.is_stub());
                let made = Value::Made(ty, Expr::new(def.unit, TermId::NOTHING, frame));
                smallvec![if is_stubs { made } else { Value::UNKNOWN }]
            }
            (DefKind::Field | DefKind::Variable, Some(value)) => {
                self.evaluate(Expr::new(def.unit, value, frame))
            }
            _ => smallvec![Value::UNKNOWN],
        };
        // `client: Client = None` is filled in elsewhere.
        let is_blank = |value: &Value<'a>| matches!(value, Value::Nothing | Value::Other(..));
        if (def.get().declared.is_none() && def.get().value.is_some())
            || !values.iter().all(is_blank)
        {
            return values;
        }
        let ty = self.resolver.eval_def(def, Space::Value);
        self.of_type(ty, gap_of(&values), frame)
    }

    pub(super) fn of_lookup(&mut self, found: &Lookup<'a>, frame: FrameId) -> Values<'a> {
        let mut all = Values::new();
        for &hit in &found.hits {
            let values = match hit {
                Hit::Term(unit, term) => self.evaluate(Expr::new(unit, term, self.root_of(frame))),
                Hit::Member(member) => self.definition(member.def, frame),
                Hit::Value(ty) => self.of_type(ty, Gap::Unknown, frame),
                Hit::Guess(_) => smallvec![Value::UNKNOWN],
            };
            merge(&mut all, values);
        }
        if found.found() { all } else { smallvec![Value::UNKNOWN] }
    }

    /// All that a type tells of a value.
    pub(super) fn of_type(&mut self, ty: TyId, gap: Gap<'a>, frame: FrameId) -> Values<'a> {
        let mut all = Values::new();
        for one in self.resolver.types.alternatives(ty) {
            let value = match self.resolver.types.get(one) {
                Ty::Function(def, _) => Value::Function(def, frame),
                Ty::Instance(def, _) if def.get().kind == DefKind::Object => {
                    Value::Object(def, frame)
                }
                Ty::Text(_) | Ty::Int(_) => Value::Other(TyId::EXTERNAL, gap),
                _ => Value::Other(one, gap),
            };
            merge(&mut all, [value]);
        }
        if all.is_empty() { smallvec![Value::Other(TyId::UNKNOWN, gap)] } else { all }
    }

    /// Where only a type is known, the narrower one is left to the resolver.
    fn narrowed(&mut self, of: Expr<'a>) -> Values<'a> {
        let values = self.evaluate(of);
        if values.iter().any(says_something) || values.is_empty() {
            return values;
        }
        smallvec![Value::Other(TyId::UNKNOWN, gap_of(&values))]
    }

    /// An extractor writes `[a]`, or a promise of `a`, as a container of the type of `a`.
    fn typed(&mut self, expr: Expr<'a>, of: TermId) -> Values<'a> {
        let held = |term: TermId| match *expr.unit.term(term) {
            Term::TypeOf(value) => Some(expr.with(value)),
            _ => None,
        };
        let contents = match expr.unit.term(of) {
            Term::Apply { args, .. } if args.len() == 1 => held(args[0]),
            _ => None,
        };
        match (held(of), contents) {
            (Some(value), _) => self.evaluate(value),
            (_, Some(contents)) => {
                smallvec![Value::Holder(self.resolver.value_of(expr.unit, expr.term), contents)]
            }
            _ => smallvec![Value::UNKNOWN],
        }
    }

    /// The first that says more than its type. In a sum, that is the concatenation.
    fn first(&mut self, expr: Expr<'a>, terms: &[TermId]) -> Values<'a> {
        if let [_, joined] = *terms
            && matches!(expr.unit.term(joined), Term::Concat(_))
        {
            return self.evaluate(expr.with(joined));
        }
        let mut seen = Values::new();
        for &term in terms {
            let values = self.evaluate(expr.with(term));
            if values.iter().any(says_something) {
                return values;
            }
            seen.extend(values);
        }
        // A module without a default export is its own, and a container keeps its contents.
        let is_kept = |value: &&Value<'a>| match **value {
            Value::Other(ty, _) => {
                matches!(self.resolver.types.get(ty), Ty::File(unit) if unit.is_stub())
            }
            ref value => matches!(value, Value::Holder(..)),
        };
        match seen.iter().find(is_kept) {
            Some(kept) => smallvec![kept.clone()],
            None => smallvec![Value::Other(TyId::UNKNOWN, gap_of(&seen))],
        }
    }

    fn index(&mut self, of: Expr<'a>, key: Expr<'a>) -> Values<'a> {
        let position = match *key.unit.term(key.term) {
            Term::Int(at) => usize::try_from(at).ok(),
            _ => None,
        };
        let mut all = Values::new();
        for holder in self.evaluate(of) {
            let values = match (&holder, position) {
                (Value::List(list), Some(at)) if at < list.len() => self.evaluate(list[at]),
                (Value::List(_) | Value::Holder(..), _) => self.flattened(smallvec![holder]),
                // `parsed, err := url.Parse(text)`
                (Value::Text(_), Some(0)) => smallvec![holder],
                _ => {
                    let keys = self.evaluate(key);
                    self.named_members(&[holder], &keys, of.frame)
                }
            };
            merge(&mut all, values);
        }
        all
    }

    /// The values, with each list replaced by its elements.
    pub(in crate::engine::resolve) fn flattened(&mut self, values: Values<'a>) -> Values<'a> {
        let mut all = Values::new();
        for value in values {
            if matches!(value, Value::List(_) | Value::Holder(..)) {
                value.elements().into_iter().for_each(|one| all.extend(self.evaluate(one)));
            } else {
                all.push(value);
            }
        }
        all
    }
}

impl<'a> Value<'a> {
    pub(in crate::engine::resolve) fn elements(&self) -> Vec<Expr<'a>> {
        match *self {
            Self::List(ref list) => list.to_vec(),
            Self::Holder(_, contents) => match contents.unit.term(contents.term) {
                Term::Union(terms) => terms.iter().map(|&term| contents.with(term)).collect(),
                _ => vec![contents],
            },
            _ => Vec::new(),
        }
    }
}

fn says_something(value: &Value<'_>) -> bool {
    !matches!(value, Value::Other(..) | Value::Nothing | Value::Holder(..))
}

pub(super) fn gap_of<'a>(values: &[Value<'a>]) -> Gap<'a> {
    let gaps = values.iter().filter_map(|value| match *value {
        Value::Other(_, gap) if gap != Gap::Unknown => Some(gap),
        _ => None,
    });
    gaps.into_iter().next().unwrap_or(Gap::Unknown)
}
