//! The terms that every language makes in the same way: strings, and the results of calls.

use ctxgraph_core::facts::{Call, FactsBuilder, MAX_TEXT_BYTES, Term, TermId};
use rustc_hash::FxHashSet;

/// A longer concatenation keeps its earlier parts as one, so that a chain costs no more than its
/// length.
const MAX_PARTS: usize = 16;

/// The term of a string's contents, with escapes as they are written, unless they are too long.
pub(crate) fn text(facts: &mut FactsBuilder, contents: &str) -> Option<TermId> {
    let name = (contents.len() <= MAX_TEXT_BYTES).then(|| facts.name(contents))?;
    Some(facts.term(Term::Text(name)))
}

/// The string that `parts` make. A part that is a short concatenation itself gives its own parts.
pub(crate) fn concat(facts: &mut FactsBuilder, parts: impl IntoIterator<Item = TermId>) -> TermId {
    let mut all = Vec::new();
    for part in parts {
        match facts.get(concatenation(facts, part).unwrap_or(part)) {
            Term::Concat(inner) if inner.len() < MAX_PARTS => all.extend_from_slice(inner),
            _ => all.push(part),
        }
    }
    facts.term(Term::Concat(all.into()))
}

/// The value of `left + right` where only the types tell whether it joins strings: `otherwise` says
/// what type it has, and the concatenation what its text would be.
pub(crate) fn sum(facts: &mut FactsBuilder, otherwise: TermId, operands: [TermId; 2]) -> TermId {
    let joined = concat(facts, operands);
    facts.term(Term::First([otherwise, joined].into()))
}

/// The `otherwise` of a [`sum`].
pub(crate) fn type_of_sum(facts: &FactsBuilder, term: TermId) -> Option<TermId> {
    match facts.get(term) {
        Term::First(both) if concatenation(facts, term).is_some() => both.first().copied(),
        _ => None,
    }
}

/// Whether a term is a string literal or surely a concatenation.
pub(crate) fn is_text(facts: &FactsBuilder, term: TermId) -> bool {
    matches!(facts.get(term), Term::Text(_) | Term::Concat(_))
}

/// Whether a term is a string, or one of its alternatives is.
pub(crate) fn may_be_text(facts: &FactsBuilder, term: TermId) -> bool {
    let is_one = |term| is_text(facts, term) || concatenation(facts, term).is_some();
    match facts.get(term) {
        Term::Union(terms) | Term::First(terms) => terms.iter().any(|&term| is_one(term)),
        Term::Assigned { value, .. } => is_one(*value),
        _ => is_one(term),
    }
}

/// Whether a term is a string that has a slash, as a path or a URL does.
pub(crate) fn has_slash(facts: &FactsBuilder, term: TermId) -> bool {
    let is_one =
        |term| matches!(*facts.get(term), Term::Text(text) if facts.text(text).contains('/'));
    match facts.get(concatenation(facts, term).unwrap_or(term)) {
        Term::Concat(parts) => parts.iter().any(|&part| is_one(part)),
        _ => is_one(term),
    }
}

/// A container of the type `typed`, which keeps what is `written` in it for whoever follows strings.
pub(crate) fn with_contents(facts: &mut FactsBuilder, typed: TermId, written: Term) -> TermId {
    let written = facts.term(written);
    facts.term(Term::First([typed, written].into()))
}

/// The concatenation in a [`sum`].
fn concatenation(facts: &FactsBuilder, term: TermId) -> Option<TermId> {
    let Term::First(both) = facts.get(term) else { return None };
    let [otherwise, joined] = **both else { return None };
    (matches!(facts.get(joined), Term::Concat(_)) && !is_text(facts, otherwise)).then_some(joined)
}

/// Makes the term of a call, and gives it to the site of its callee, if that has one.
pub(crate) fn call(facts: &mut FactsBuilder, call: Call, site: Option<usize>) -> TermId {
    let term = facts.term(Term::Call(Box::new(call)));
    if let Some(site) = site {
        facts.site_mut(site).call = Some(term);
    }
    term
}

/// The calls whose results variables hold.
///
/// Equal terms are one term, but in `users = APIRouter(); admin = APIRouter()` there are two
/// routers. So the second call, and any later one, gets a context of its own, which says nothing.
#[derive(Default)]
pub(crate) struct HeldCalls(FxHashSet<TermId>);

impl HeldCalls {
    /// What the variable `name` holds once it is given `value`, straight from a call.
    pub(crate) fn hold(&mut self, facts: &mut FactsBuilder, name: &str, value: TermId) -> TermId {
        let Term::Call(call) = facts.get(value) else { return value };
        if call.context.is_some() || self.0.insert(value) {
            return value;
        }
        let (mut call, name) = (call.clone(), facts.name(name));
        let binding = facts.binding(name);
        call.context = Some(facts.term(Term::Binding(binding)));
        facts.term(Term::Call(call))
    }
}
