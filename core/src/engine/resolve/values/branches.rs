//! Which alternatives of a union count.
//!
//! The facts keep no conditions. But those that shape a URL mostly test a parameter, and the
//! alternatives themselves show which.

use smallvec::SmallVec;

use super::{Evaluator, Expr, Gap, Value, Values, merge};
use crate::facts::{Term, TermId};

/// Among more alternatives than this, none is ruled out.
const MAX_BRANCHES: usize = 12;

impl<'a> Evaluator<'_, 'a> {
    /// `method || "GET"` is a union too. A plain literal beside a parameter that was given a text
    /// is taken to be its default, and does not count.
    pub(super) fn union(&mut self, expr: Expr<'a>, terms: &[TermId]) -> Values<'a> {
        let terms = self.taken(expr, terms);
        let is_literal = |term: TermId| matches!(expr.unit.term(term), Term::Text(_));
        let (mut all, mut is_given) = (Values::new(), false);
        for &term in terms.iter().filter(|&&term| !is_literal(term)) {
            let values = self.evaluate(expr.with(term));
            is_given |= is_of_parameter(expr.with(term))
                && values.iter().any(|value| matches!(value, Value::Text(_)))
                && !values.contains(&Value::Nothing);
            merge(&mut all, values);
        }
        for &term in terms.iter().filter(|&&term| is_literal(term) && !is_given) {
            merge(&mut all, self.evaluate(expr.with(term)));
        }
        // A union never lists null, so a part that is null was passed over for another.
        if all.iter().any(|value| *value != Value::Nothing) {
            all.retain(|value| *value != Value::Nothing);
        }
        all
    }

    /// Rules out the branches that an optional parameter speaks against:
    ///
    /// ```js
    /// const url = (id = null) => (id ? `/boats/${id}` : "/boats");
    /// url();      // only the second
    /// url(7);     // only the first
    /// ```
    fn taken(&mut self, expr: Expr<'a>, terms: &[TermId]) -> SmallVec<[TermId; 4]> {
        let (unit, mut taken) = (expr.unit, SmallVec::from_slice(terms));
        let spliced = |term: TermId| -> SmallVec<[TermId; 2]> {
            let term =
                if let Term::Assigned { value, .. } = *unit.term(term) { value } else { term };
            let Term::Concat(parts) = unit.term(term) else { return SmallVec::new() };
            parts.iter().filter_map(|&part| parameter_in(expr.with(part))).collect()
        };
        let few = terms.iter().filter(|_| terms.len() <= MAX_BRANCHES);
        for param in few.flat_map(|&term| spliced(term)) {
            let Term::Param { function, index } = *unit.term(param) else { continue };
            let params = &self.resolver.def(unit, function).get().params;
            if params.get(index as usize).is_none_or(|it| it.default.is_none()) {
                continue;
            }
            let values = self.evaluate(expr.with(param));
            let is_null = |value: &Value<'a>| match value {
                Value::Text(text) => text.parts().is_empty(),
                _ => *value == Value::Nothing,
            };
            let may_be_null = |value: &Value<'a>| match *value {
                Value::Other(_, Gap::Parameter(of, at, _)) => {
                    of.get().params[at as usize].default.is_some()
                }
                _ => is_null(value),
            };
            let mut left = taken.clone();
            if values.iter().all(is_null) {
                left.retain(|term| !spliced(*term).contains(&param));
            } else if !values.iter().any(may_be_null) {
                left.retain(|term| self.resolver.has_term(unit, [*term], |_, it| it == param));
            }
            if !left.is_empty() {
                taken = left;
            }
        }
        taken
    }
}

/// The parameter that a term is, whatever was learnt about its type.
fn parameter_in(expr: Expr<'_>) -> Option<TermId> {
    let mut term = expr.term;
    loop {
        term = match *expr.unit.term(term) {
            Term::Param { .. } => return Some(term),
            Term::Narrow { of, .. } | Term::Having { of, .. } | Term::Guard { of, .. } => of,
            _ => return None,
        };
    }
}

/// `method`, or `options.method`.
fn is_of_parameter(expr: Expr<'_>) -> bool {
    let mut term = expr.term;
    loop {
        term = match *expr.unit.term(term) {
            Term::Param { .. } => return true,
            Term::Member { of, .. }
            | Term::Narrow { of, .. }
            | Term::Having { of, .. }
            | Term::Assigned { value: of, .. } => of,
            _ => return false,
        };
    }
}
