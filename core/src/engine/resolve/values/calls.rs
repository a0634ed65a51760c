//! What a call runs, and what it gives.

use smallvec::{SmallVec, smallvec};

use super::members::MAX_DEPTH;
use super::{Evaluator, Expr, FrameId, Gap, Value, Values, merge};
use crate::engine::reads::Sym;
use crate::engine::resolve::names::Wanted;
use crate::engine::resolve::overloads::Arguments;
use crate::engine::resolve::ty::{Env, Ty, TyId};
use crate::engine::resolve::{DefRef, Hit};
use crate::facts::{Call, DefFlags, Name, Space, Term};

/// The type, in a global stub, whose methods are those of strings and lists that make strings.
const TEXT_METHODS: &str = "__Text";

/// How often a function may be under way at once. Every branch is taken, so no recursion would end.
const MAX_RECURSION: usize = 2;

/// A function, with the frame that it closes over.
#[derive(Clone, Copy, PartialEq)]
pub(in crate::engine::resolve) struct Callee<'a> {
    pub(in crate::engine::resolve) def: DefRef<'a>,
    pub(in crate::engine::resolve) frame: FrameId,
}

impl<'a> Expr<'a> {
    pub(in crate::engine::resolve) fn call(self) -> Option<&'a Call> {
        if let Term::Call(call) = self.unit.0.term(self.term) { Some(call) } else { None }
    }
}

impl<'a> Evaluator<'_, 'a> {
    pub(super) fn call(&mut self, expr: Expr<'a>, call: &'a Call) -> Values<'a> {
        let args = Arguments::written(expr.unit, call);
        if let Some(values) = self.text_method(expr, call, &args) {
            return values;
        }
        let mut all = Values::new();
        for value in self.evaluate(expr.with(call.callee)) {
            let class = match value {
                Value::Other(ty, _) => {
                    matches!(self.resolver.types.get(ty), Ty::Class(..)).then_some(ty)
                }
                _ => None,
            };
            let callees = self.runs(&value, &args, expr.frame);
            let makes_text =
                |it: &Callee<'a>| it.def.roles().is_some_and(|roles| roles.text.is_some());
            if let Some(class) = class.filter(|_| !callees.iter().any(makes_text)) {
                // `Method("GET")` is still that text.
                if let ([only], true) = (&call.args[..], self.resolver.dialect.policy.conversions)
                    && only.name == Name::NONE
                    && let converted @ [Value::Text(_), ..] =
                        &self.evaluate(expr.with(only.value))[..]
                {
                    merge(&mut all, converted.iter().cloned());
                    continue;
                }
                let made = self.resolver.invoke(class, &args);
                merge(&mut all, [Value::Made(made, expr)]);
                continue;
            }
            if callees.is_empty() && value != Value::Nothing {
                merge(&mut all, [Value::UNKNOWN]);
            }
            for callee in callees {
                let values = self.run(callee, expr, args.clone());
                merge(&mut all, values);
            }
        }
        let is_unknown = |value: &Value<'a>| matches!(value, Value::Other(..));
        if self.drops_queries
            && all.iter().all(is_unknown)
            && let Some(reshaped) = self.reshaped_path(expr, call)
        {
            return reshaped;
        }
        if all.is_empty() { smallvec![Value::UNKNOWN] } else { all }
    }

    fn run(&mut self, callee: Callee<'a>, expr: Expr<'a>, args: Arguments<'a>) -> Values<'a> {
        let roles = callee.def.roles();
        let frame = self.enter(callee, args, expr.frame);
        if let Some(role) = roles.and_then(|roles| roles.text.as_ref()) {
            return self.made_text(role, frame);
        }
        if let Some(wrapped) = roles.and_then(|roles| roles.wraps.as_ref()) {
            return self.operand(frame, wrapped);
        }
        if !callee.def.unit.is_prelude() {
            return self.result(callee.def, frame);
        }
        let mut ty = self.resolver.value_of(expr.unit, expr.term);
        if !ty.is_known() {
            ty = self.resolver.returns(callee.def);
        }
        let mut values = self.of_type(ty, Gap::Unknown, expr.frame);
        for value in values.iter_mut().filter(|_| callee.def.unit.is_stub()) {
            if let Value::Other(ty, _) = *value
                && self.resolver.def_of(ty).is_some_and(|def| def.unit.is_stub())
            {
                *value = Value::Made(ty, expr);
            }
        }
        values
    }

    /// What a function of the repository returns in a frame.
    pub(super) fn result(&mut self, function: DefRef<'a>, frame: FrameId) -> Values<'a> {
        self.resolver.read_body(function);
        let runs = self.leading_to(frame).filter(|call| call.function == function).count();
        let goes_on = self.frame(frame).depth <= MAX_DEPTH && runs <= MAX_RECURSION;
        let value = function.get().value.filter(|_| goes_on);
        let Some(value) = value else { return smallvec![Value::UNKNOWN] };
        let values = self.evaluate(Expr::new(function.unit, value, frame));
        match values[..] {
            [Value::Other(_, gap)] if function.get().declared.is_some() => {
                smallvec![Value::Other(TyId::UNKNOWN, gap)]
            }
            _ => values,
        }
    }

    /// The functions that a call may run. For a class that is its constructor.
    pub(in crate::engine::resolve) fn callees(
        &mut self,
        expr: Expr<'a>,
    ) -> SmallVec<[Callee<'a>; 1]> {
        let mut all = SmallVec::new();
        let Some(call) = expr.call() else { return all };
        let args = Arguments::written(expr.unit, call);
        for value in self.evaluate(expr.with(call.callee)) {
            all.extend(self.runs(&value, &args, expr.frame));
        }
        all
    }

    pub(super) fn runs(
        &mut self,
        value: &Value<'a>,
        args: &Arguments<'a>,
        from: FrameId,
    ) -> SmallVec<[Callee<'a>; 1]> {
        let mut found: SmallVec<[Callee<'a>; 1]> = match *value {
            Value::Function(def, frame) => smallvec![Callee { def, frame }],
            Value::Made(ty, _) | Value::Other(ty, _) => {
                let targets = self.resolver.targets(ty, args.construct);
                let bound = targets.into_iter().map(|(def, _)| {
                    let is_new = def.is(DefFlags::CONSTRUCTOR);
                    let frame =
                        if is_new { self.root_of(from) } else { self.bind(value.clone(), from) };
                    Callee { def, frame }
                });
                bound.collect()
            }
            _ => SmallVec::new(),
        };
        // The overloads of the repository's own functions have no bodies.
        for callee in found.iter_mut().filter(|callee| callee.def.unit.is_prelude()) {
            callee.def = self.resolver.choose(callee.def, Env::EMPTY, args);
        }
        found
    }

    pub(super) fn method_of_texts(&mut self, name: Sym) -> Option<DefRef<'a>> {
        let wanted = self.resolver.well_known(Sym::of(TEXT_METHODS));
        let methods = self.resolver.library_global(Wanted { space: Space::Type, ..wanted })?;
        let methods = self.resolver.eval_lookup(&methods, Space::Type);
        let method = self.resolver.special(methods, name)?;
        let method = self.resolver.eval_member(method, Space::Value);
        self.resolver.signatures(method).first().map(|&(def, _)| def)
    }

    /// `path.trim()` or `"/users/{}".format(id)`, unless the receiver has a method of its own.
    fn text_method(
        &mut self,
        expr: Expr<'a>,
        call: &Call,
        args: &Arguments<'a>,
    ) -> Option<Values<'a>> {
        let Term::Member { of, name } = *expr.unit.term(call.callee) else { return None };
        let def = self.method_of_texts(expr.unit.sym(name))?;
        let role = def.roles()?.text.as_ref()?;
        let mut all = Values::new();
        for receiver in self.evaluate(expr.with(of)) {
            match receiver {
                Value::Object(..) | Value::Function(..) => return None,
                Value::Made(ty, _) | Value::Other(ty, _) => {
                    let wanted = self.resolver.well_known(expr.unit.sym(name));
                    let own = self.resolver.members(ty, wanted);
                    let is_own = own.member().is_some_and(|own| !own.def.unit.is_prelude());
                    if is_own || matches!(own.hits.first(), Some(Hit::Term(..))) {
                        return None;
                    }
                }
                _ => {}
            }
            let frame = self.bind(receiver, expr.frame);
            let frame = self.enter(Callee { def, frame }, args.clone(), expr.frame);
            merge(&mut all, self.made_text(role, frame));
        }
        Some(all)
    }
}
