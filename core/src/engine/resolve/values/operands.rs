//! The values of a role's operands, and the options that a library's object was made with.

use smallvec::smallvec;

use super::{Evaluator, Expr, FrameId, Value, Values, merge};
use crate::engine::reads::Sym;
use crate::engine::resolve::DefRef;
use crate::engine::resolve::overloads::{Arguments, Passed, Slot};
use crate::engine::roles::{Operand, Root};
use crate::facts::{DefFlags, Term};

impl<'a> Evaluator<'_, 'a> {
    /// An operand of the call that `frame` runs. A member that ends in `()` is called, and
    /// `url.()` calls `url` itself.
    pub(in crate::engine::resolve) fn operand(
        &mut self,
        frame: FrameId,
        operand: &'a Operand,
    ) -> Values<'a> {
        let Some(call) = self.frame(frame).call.clone() else { return smallvec![Value::UNKNOWN] };
        let mut values = match &operand.root {
            Root::Result => smallvec![Value::UNKNOWN],
            Root::Receiver => match (self.receiver_in(frame), call.args.source) {
                (Some(receiver), _) => smallvec![receiver],
                (None, Some((unit, written))) => match *unit.term(written.callee) {
                    Term::Member { of, .. } => self.evaluate(Expr::new(unit, of, call.caller)),
                    _ => smallvec![Value::Nothing],
                },
                _ => smallvec![Value::Nothing],
            },
            Root::Parameter(name) => self.named_argument(frame, name),
        };
        for member in &operand.members {
            let name = member.strip_suffix("()");
            if name != Some("") {
                // In `ajax(first)`, a `first` that is the URL has no options.
                for text in values.iter_mut().filter(|value| matches!(value, Value::Text(_))) {
                    *text = Value::Nothing;
                }
                values = self.member_of_any(&values, name.unwrap_or(member), frame);
            }
            if name.is_some() {
                values = self.results(&values);
            }
        }
        values
    }

    /// What the call that `frame` runs gives to the parameter of this name.
    fn named_argument(&mut self, frame: FrameId, name: &str) -> Values<'a> {
        let Some(call) = self.frame(frame).call.clone() else { return smallvec![Value::UNKNOWN] };
        let (name, function) = (Sym::of(name), call.function);
        match function.get().params.iter().position(|it| function.unit.sym(it.name) == name) {
            Some(at) => self.argument(&call, at, frame),
            None => smallvec![Value::Nothing],
        }
    }

    /// What some functions return for any arguments.
    fn results(&mut self, functions: &[Value<'a>]) -> Values<'a> {
        let mut all = Values::new();
        for function in functions {
            match *function {
                Value::Function(def, frame) => merge(&mut all, self.result(def, frame)),
                Value::Nothing | Value::Text(_) => merge(&mut all, [Value::Nothing]),
                _ => merge(&mut all, [Value::UNKNOWN]),
            }
        }
        all
    }

    /// What the call `made` gave for a field: `Client(base_url=…)`, `create({ baseURL: … })`, or
    /// else whatever the receiver of that call was given.
    pub(super) fn option(
        &mut self,
        made: Expr<'a>,
        name: &'a str,
        field: Option<DefRef<'a>>,
    ) -> Option<Values<'a>> {
        if let Some(given) = field.and_then(|field| self.field_of_literal(made, field)) {
            return Some(self.evaluate(given));
        }
        let Some(call) = made.call() else {
            return field.is_none().then(|| smallvec![Value::Nothing]);
        };
        let args = Arguments::written(made.unit, call);
        let callee = self.callees(made).first().copied();
        // The repository's own constructor says itself what becomes of its arguments.
        if callee.is_some_and(|callee| !callee.def.unit.is_prelude()) {
            return None;
        }
        let named = args.list.iter().find(|(slot, _)| *slot == Slot::Named(Sym::of(name)));
        if let Some(&(_, Passed::Term(unit, term))) = named {
            return Some(self.evaluate(Expr::new(unit, term, made.frame)));
        }
        let callee = callee.filter(|it| it.def.unit.is_stub() && field.is_none())?;
        let frame = self.enter(callee, args, made.frame);
        let mut all = self.named_argument(frame, name);
        let options = callee.def.roles().and_then(|roles| roles.options.as_ref());
        let receiver = self.receiver_in(frame).filter(|_| !callee.def.is(DefFlags::CONSTRUCTOR));
        let options = options.map(|options| self.operand(frame, options));
        for holders in options.into_iter().chain(receiver.map(|it| smallvec![it])) {
            if !all.contains(&Value::Nothing) {
                break;
            }
            all.retain(|value| *value != Value::Nothing);
            merge(&mut all, self.member_of_any(&holders, name, frame));
        }
        Some(all)
    }
}
