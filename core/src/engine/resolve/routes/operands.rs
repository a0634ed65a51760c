//! What a call gives for the operands of a role: texts, or sources.

use super::Tracer;
use super::sources::{Origin, Sources};
use crate::engine::outline::routes::{Fragment, Part, RouterId};
use crate::engine::reads::Sym;
use crate::engine::resolve::DefRef;
use crate::engine::resolve::Resolver;
use crate::engine::resolve::overloads::{Arguments, Passed, Slot};
use crate::engine::resolve::ty::Ty;
use crate::engine::resolve::values::{self, Callee, Expr, FrameId, Gap, Text, Value, Values};
use crate::engine::roles::{Operand, Root};
use crate::engine::server_roles::Operands;
use crate::facts::{ParamKind, Term};

/// A call of a library's function.
#[derive(Clone)]
pub(super) struct Invoked<'a> {
    pub(super) expr: Expr<'a>,
    pub(super) function: DefRef<'a>,
    pub(super) args: Arguments<'a>,
    frame: FrameId,
}

impl<'a> Tracer<'_, 'a> {
    /// Each function of a library that a call may run.
    pub(super) fn invoked(&mut self, expr: Expr<'a>) -> Vec<Invoked<'a>> {
        let Some(call) = expr.call() else { return Vec::new() };
        let (args, resolver) = (Arguments::written(expr.unit, call), self.resolver());
        // The type of the callee is at hand. Only where it says nothing is its value worked out.
        let callee = resolver.value_of(expr.unit, call.callee);
        if let Ty::Function(function, _) = resolver.types.get(callee)
            && function.is_composed()
        {
            return self.composed(expr, function, &args);
        }
        let is_named = !matches!(expr.unit.term(call.callee), Term::Index { .. });
        let players = resolver.players(callee, &args).into_iter().filter(|_| is_named);
        let mut callees: Vec<_> =
            players.map(|it| Callee { def: it.function, frame: FrameId::NONE }).collect();
        if callees.is_empty() {
            callees.extend(self.evaluator.callees(expr));
        }
        callees.retain(|callee| callee.def.roles().is_some());
        callees.into_iter().map(|it| self.invoke(expr, it, args.clone())).collect()
    }

    pub(super) fn invoke(
        &mut self,
        expr: Expr<'a>,
        callee: Callee<'a>,
        args: Arguments<'a>,
    ) -> Invoked<'a> {
        let frame = self.evaluator.enter(callee, args.clone(), expr.frame);
        Invoked { expr, function: callee.def, args, frame }
    }

    /// What is written for a parameter. A rest parameter takes what is spread too.
    pub(super) fn written(&self, call: &Invoked<'a>, parameter: &str) -> Vec<Expr<'a>> {
        let Invoked { function, args, expr, .. } = call;
        let mut taken = Resolver::arguments_for(*function, parameter, args);
        if is_rest(*function, parameter) {
            taken.extend((0..args.list.len()).filter(|&at| args.list[at].0 == Slot::Unplaced));
        }
        let terms = taken.into_iter().filter_map(|at| match args.list[at].1 {
            Passed::Term(_, term) => Some(expr.with(term)),
            Passed::Value(_) => None,
        });
        terms.collect()
    }

    pub(super) fn operand_sources(
        &mut self,
        call: &Invoked<'a>,
        operand: &'a Operand,
    ) -> Sources<'a> {
        let mut sources = match &operand.root {
            Root::Result => Origin::Call(call.expr).alone(),
            Root::Receiver => self.receiver(call.expr),
            Root::Parameter(parameter) => {
                let mut sources = self.sources_of_all(self.written(call, parameter));
                // `include("shop.urls")`
                let named = self.named_by(call, parameter);
                sources.extend(self.sources_of_all(named));
                sources
            }
        };
        for name in &operand.members {
            sources = sources.into_iter().flat_map(|holder| self.member_of(holder, name)).collect();
        }
        sources
    }

    /// What the strings of a parameter name, if it has the role `names`.
    fn named_by(&mut self, call: &Invoked<'a>, parameter: &str) -> Vec<Expr<'a>> {
        let forms = call.function.roles().and_then(|roles| roles.names.get(parameter));
        let (Some(forms), Some((unit, written))) = (forms, call.args.source) else {
            return Vec::new();
        };
        forms.all().iter().for_each(|form| self.resolver().read(unit, Sym::of(form)));
        let taken = Resolver::arguments_for(call.function, parameter, &call.args);
        let quotes = unit.0.quotes_in(written).filter(|quote| {
            let form = unit.facts.names.get(quote.form);
            taken.contains(&(quote.argument as usize)) && forms.all().iter().any(|it| it == form)
        });
        quotes.map(|quote| call.expr.with(quote.term)).collect()
    }

    pub(super) fn all_sources(
        &mut self,
        call: &Invoked<'a>,
        operands: &'a Operands,
    ) -> Sources<'a> {
        operands.0.iter().flat_map(|operand| self.operand_sources(call, operand)).collect()
    }

    /// The `app` of `app.get(…)`, also after `get = app.get`.
    pub(super) fn receiver(&mut self, call: Expr<'a>) -> Sources<'a> {
        let Some(callee) = call.call().map(|written| call.with(written.callee)) else {
            return Vec::new();
        };
        match *callee.unit.term(callee.term) {
            Term::Member { of, .. } | Term::Overload { of, .. } | Term::Index { of, .. } => {
                self.sources(callee.with(of))
            }
            _ => self.sources(callee),
        }
    }

    /// The texts of the first operand that has any, else of the first that may be a text. Empty if
    /// the call gives none.
    pub(super) fn texts(&mut self, call: &Invoked<'a>, operands: &'a Operands) -> Vec<Fragment> {
        let mut unknown = Vec::new();
        for operand in &operands.0 {
            let values = match operand.parameter().filter(|name| is_rest(call.function, name)) {
                Some(rest) if operand.members.is_empty() => {
                    let written = self.written(call, rest).into_iter();
                    written.map(|expr| self.evaluator.evaluate(expr)).collect()
                }
                _ => vec![self.evaluator.operand(call.frame, operand)],
            };
            let texts: Vec<_> =
                values.into_iter().flat_map(|it| self.fragments(it, true)).collect();
            if texts.iter().any(|text| !text.is_unknown()) {
                return texts.into_iter().filter(|text| !text.is_unknown()).collect();
            } else if unknown.is_empty() {
                unknown = texts;
            }
        }
        unknown
    }

    /// Those that are wholly known. `None` if there are none.
    pub(super) fn words(
        &mut self,
        call: &Invoked<'a>,
        operands: &'a Operands,
    ) -> Option<Vec<String>> {
        let texts = self.texts(call, operands);
        let words: Vec<_> = texts.iter().filter_map(|it| it.literal().map(str::to_owned)).collect();
        (!words.is_empty()).then_some(words)
    }

    /// Of alternatives such as `/<tenant>/login` and `/login`, which a setting chooses from, only
    /// the plain one counts.
    pub(super) fn fragments(
        &mut self,
        alternatives: Values<'a>,
        with_lists: bool,
    ) -> Vec<Fragment> {
        let own = alternatives.iter().filter(|it| matches!(it, Value::Text(_) | Value::Other(..)));
        let own: Vec<Fragment> = own.filter_map(Text::of).map(|text| fragment(&text)).collect();
        let extends = |longer: &Fragment, plain: &Fragment| {
            let head = longer.literal().zip(plain.literal()).and_then(|(a, b)| a.strip_suffix(b));
            plain.literal() != Some("") && head.is_some_and(|head| head.contains(['<', '{', ':']))
        };
        let plain = own.iter().filter(|longer| !own.iter().any(|plain| extends(longer, plain)));
        let mut fragments: Vec<Fragment> = plain.cloned().collect();
        for element in alternatives.iter().filter(|_| with_lists).flat_map(Value::elements) {
            let values = self.evaluator.evaluate(element);
            fragments.extend(self.fragments(values, false));
        }
        fragments
    }
}

fn fragment(text: &Text<'_>) -> Fragment {
    let mut fragment = Fragment::default();
    for part in text.parts() {
        fragment.push(match *part {
            values::Part::Written { text, .. } => Part::Text(text.to_owned()),
            values::Part::Hole(Gap::Parameter(function, index, name))
                if function.unit.facts.names.get(function.get().params[index as usize].name)
                    == name =>
            {
                Part::Argument(RouterId::of_parameter(function, index))
            }
            values::Part::Hole(_) => Part::Unknown,
        });
    }
    fragment
}

fn is_rest(function: DefRef<'_>, parameter: &str) -> bool {
    let mut params = function.get().params.iter();
    params
        .any(|it| it.kind == ParamKind::Rest && function.unit.facts.names.get(it.name) == parameter)
}
