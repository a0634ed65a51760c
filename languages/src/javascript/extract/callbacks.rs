//! What a function does with the functions that it is given: it wraps them, or hands them a value.

use ctxgraph_core::facts::{DefFlags, DefId, DefKind, SiteKind, Term, TermId};
use rustc_hash::{FxHashMap, FxHashSet};

use super::Extractor;
use crate::javascript::protocol;
use crate::javascript::tree::Node;

/// How many terms of a function's result are looked through.
const MAX_TERMS: usize = 16;

#[derive(Default)]
pub(super) struct Callbacks {
    /// The functions and classes that the function around them returns, bare or in a wrapper.
    returned: FxHashSet<DefId>,
    /// Each parameter that is run by `call` or `apply`, and the definition in which that happens.
    invoked: Vec<(TermId, Option<DefId>)>,
}

impl<'t> Extractor<'t> {
    /// Notes what a function that has just been read returns.
    pub(super) fn note_results(&mut self, function: DefId, results: &[TermId]) {
        if self.facts.def(function).params.is_empty() {
            return;
        }
        let mut queue: Vec<TermId> = results.iter().copied().take(MAX_TERMS).collect();
        for _ in 0..MAX_TERMS {
            let Some(term) = queue.pop() else { break };
            match *self.facts.get(term) {
                Term::Def(inner) if self.facts.def(inner).parent == Some(function) => {
                    if matches!(self.facts.def(inner).kind, DefKind::Function | DefKind::Class) {
                        self.callbacks.returned.insert(inner);
                    }
                }
                // `return memo(Inner)`, but not `return items.map((item) => change(item))`.
                Term::Call(ref call)
                    if self.is_from_package(call.callee) && call.args.len() == 1 =>
                {
                    queue.push(call.args[0].value);
                }
                _ => {}
            }
        }
    }

    /// `original.apply(this, args)`.
    pub(super) fn note_invocation(&mut self, call: Node<'t>) {
        if let Some((function, method)) = call.first().and_then(Node::access)
            && matches!(method.word(), "apply" | "call")
        {
            self.callbacks.invoked.push((self.value_of(function), self.within));
        }
    }

    pub(super) fn finish_callbacks(&mut self) {
        let Callbacks { returned, mut invoked } = std::mem::take(&mut self.callbacks);
        let mut passed: FxHashMap<DefId, Vec<TermId>> = FxHashMap::default();
        for site in self.facts.facts().sites.iter().filter(|site| site.kind == SiteKind::Call) {
            let Term::Param { function, index } = *self.facts.get(site.term) else { continue };
            invoked.push((site.term, site.within));
            if let Some(Term::Call(call)) = site.call.map(|call| self.facts.get(call))
                && let [argument] = call.args[..]
                && index == 1
                && self.may_be_fixture(function)
            {
                passed.entry(function).or_default().push(argument.value);
            }
        }
        for (callee, within) in invoked.into_iter().filter(|_| !returned.is_empty()) {
            let Term::Param { function, index } = *self.facts.get(callee) else { continue };
            let is_result = |def: DefId| {
                returned.contains(&def) && self.facts.def(def).parent == Some(function)
            };
            if within.is_some_and(|def| is_result(def) || self.around(def).any(is_result)) {
                self.facts.def_mut(function).params[index as usize].wrapped = true;
            }
        }
        let mut passed: Vec<_> = passed.into_iter().collect();
        passed.sort_unstable_by_key(|(function, _)| *function);
        for (function, values) in passed {
            let value = self.either(values);
            self.hidden_field(function, protocol::PASSES, value);
        }
    }

    /// A function in an object that a call is given: `extend({ page: async ({}, use) => … })`.
    fn may_be_fixture(&self, function: DefId) -> bool {
        let def = self.facts.def(function);
        let in_object = def.parent.is_some_and(|it| self.facts.def(it).kind == DefKind::Object);
        in_object && def.params.len() <= 3 && !def.flags.contains(DefFlags::STATIC)
    }
}
