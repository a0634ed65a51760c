//! What the frames say about terms, for whoever follows those and not only their values.

use super::frames::Invocation;
use super::{Evaluator, Expr, FrameId};
use crate::engine::resolve::overloads::{Passed, Slot};
use crate::engine::resolve::{DefRef, UnitRef};
use crate::facts::{Call, DefKind, Name, ParamKind, Term};

impl<'a> Evaluator<'_, 'a> {
    /// What is written for a parameter; `None` if no call of its function is under way.
    pub(in crate::engine::resolve) fn given(
        &self,
        function: DefRef<'a>,
        index: u32,
        at: FrameId,
    ) -> Option<Vec<Expr<'a>>> {
        let Invocation { args, caller, .. } =
            self.invocations(at).find(|it| it.function == function)?;
        let param = function.get().params.get(index as usize)?;
        let takes = |&arg: &usize| match args.list[arg].0 {
            Slot::Unplaced => param.kind == ParamKind::Rest,
            _ => args.param_for(function, arg) == Some(index as usize),
        };
        let written = (0..args.list.len()).filter(takes).filter_map(|arg| match args.list[arg].1 {
            Passed::Term(unit, term) => Some(Expr::new(unit, term, *caller)),
            Passed::Value(_) => None,
        });
        let mut written: Vec<_> = written.collect();
        let default = param.default.filter(|_| written.is_empty());
        written.extend(default.map(|default| Expr::new(function.unit, default, at)));
        Some(written)
    }

    /// What a literal such as `Route{"GET", "/", home}` or `Route{Path: "/"}` gives to a field.
    pub(in crate::engine::resolve) fn field_of_literal(
        &mut self,
        literal: Expr<'a>,
        field: DefRef<'a>,
    ) -> Option<Expr<'a>> {
        let call =
            literal.call().filter(|it| matches!(literal.unit.term(it.callee), Term::ClassOf(_)))?;
        let given = if call.args.first()?.name == Name::NONE {
            let owner = self.resolver.owner_of(field)?;
            let fields = self.resolver.definitions_in(owner).into_iter();
            call.args.get(
                fields.filter(|it| it.get().kind == DefKind::Field).position(|it| it == field)?,
            )
        } else {
            call.args.iter().find(|arg| literal.unit.sym(arg.name) == field.name())
        };
        given.map(|arg| literal.with(arg.value))
    }

    /// The function that runs in a frame.
    pub(in crate::engine::resolve) fn function_of(&self, frame: FrameId) -> Option<DefRef<'a>> {
        self.invocations(frame).next().map(|call| call.function)
    }

    /// The calls that have led to a frame, the latest first.
    pub(in crate::engine::resolve) fn calls_under_way(
        &self,
        frame: FrameId,
    ) -> Vec<(UnitRef<'a>, &'a Call)> {
        self.leading_to(frame).filter_map(|call| call.args.source).collect()
    }

    pub(super) fn leading_to(&self, frame: FrameId) -> impl Iterator<Item = &Invocation<'a>> {
        let latest = |frame| self.invocations(frame).next();
        std::iter::successors(latest(frame), move |call| latest(call.caller))
    }

    pub(in crate::engine::resolve) fn depth(&self, frame: FrameId) -> u32 {
        self.frame(frame).depth
    }

    /// Starts afresh, with the value of each pair's second expression for its first.
    pub(in crate::engine::resolve) fn assume(&mut self, pairs: &[(Expr<'a>, Expr<'a>)]) {
        self.memo.clear();
        self.fuel = super::FUEL;
        for &(variable, element) in pairs {
            let values = self.evaluate(element);
            self.memo.insert(variable, values);
        }
    }

    fn invocations(&self, frame: FrameId) -> impl Iterator<Item = &Invocation<'a>> {
        self.outward(frame).filter_map(|frame| frame.call.as_ref())
    }
}
