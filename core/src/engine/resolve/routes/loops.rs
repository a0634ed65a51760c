//! Works out a call in a loop over a table once for each entry, so that the parts of an entry stay
//! together: `for (const { path, router } of table) app.use(path, router)`.

use super::Tracer;
use crate::engine::resolve::values::{Expr, Value};
use crate::facts::{Part, Term};

/// How many terms of a call are searched for the variables of loops.
const MAX_TERMS: usize = 256;
/// How many loops may lie around a call.
const MAX_LOOPS: usize = 2;

impl<'a> Tracer<'_, 'a> {
    pub(super) fn for_each_element(&mut self, call: Expr<'a>, work: &mut dyn FnMut(&mut Self)) {
        let terms = if self.elements.len() < MAX_LOOPS { self.terms_in(call) } else { Vec::new() };
        let is_new = |term: &&Expr<'a>| self.elements.iter().all(|(variable, _)| variable != *term);
        let terms: Vec<_> = terms.iter().filter(is_new).copied().collect();
        // The variable of an outer loop lies deeper in the terms.
        let found = terms.into_iter().rev().find_map(|it| Some((it, self.elements_of(it)?)));
        let Some((variable, elements)) = found else { return work(self) };
        for element in elements {
            self.elements.push((variable, element));
            self.start_afresh();
            self.for_each_element(call, work);
            self.elements.pop();
        }
        self.start_afresh();
    }

    fn start_afresh(&mut self) {
        self.known.clear();
        self.evaluator.assume(&self.elements);
    }

    /// A term and those that it is made of, outermost first.
    pub(super) fn terms_in(&mut self, whole: Expr<'a>) -> Vec<Expr<'a>> {
        let (mut terms, mut next) = (vec![whole], 0);
        while let Some(&expr) = terms.get(next).filter(|_| terms.len() < MAX_TERMS) {
            next += 1;
            let mut parts = Vec::new();
            match expr.unit.term(expr.term) {
                // Its context is no part of what is written.
                Term::Call(call) => {
                    parts.extend(call.args.iter().map(|it| it.value).chain([call.callee]))
                }
                term => term.parts(|part| match part {
                    Part::Term(term) => parts.push(term),
                    Part::Binding(id) => parts.push(self.resolver().binding(expr.unit, id)),
                    _ => {}
                }),
            }
            for part in parts.into_iter().map(|part| expr.with(part)) {
                if !terms.contains(&part) {
                    terms.push(part);
                }
            }
        }
        terms
    }

    /// What a term may be, if it is the variable of a loop over a list that is written out.
    fn elements_of(&mut self, variable: Expr<'a>) -> Option<Vec<Expr<'a>>> {
        let unit = variable.unit;
        let receiver = |term| match unit.0.term(term) {
            Term::Call(call) if call.args.is_empty() => match *unit.term(call.callee) {
                Term::Member { of, .. } => Some(of),
                _ => None,
            },
            _ => None,
        };
        let list = match *unit.term(variable.term) {
            Term::Member { of, name } if unit.sym(name) == self.resolver().dialect.index => of,
            Term::Member { of, name } if unit.facts.names.get(name).starts_with("__") => {
                receiver(of)?
            }
            Term::Index { of, key } if !matches!(unit.term(key), Term::Int(_) | Term::Text(_)) => {
                of
            }
            // A loop asks for an iterator, and that for its next element.
            Term::Call(_) => receiver(receiver(variable.term)?)?,
            // `table.forEach((entry) => …)`
            Term::Param { function, index: 0 } => {
                let context = self.resolver().def(unit, function).get().context?;
                let context = match *unit.term(context) {
                    Term::Binding(id) => self.resolver().binding(unit, id),
                    _ => context,
                };
                let Term::Expected { call, .. } = *unit.term(context) else { return None };
                let Term::Member { of, .. } = *unit.term(variable.with(call).call()?.callee) else {
                    return None;
                };
                of
            }
            _ => return None,
        };
        let lists = self.evaluator.evaluate(variable.with(list));
        let elements: Vec<_> = lists.iter().flat_map(Value::elements).collect();
        (!elements.is_empty()).then_some(elements)
    }
}
