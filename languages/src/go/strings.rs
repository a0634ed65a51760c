//! Keeps what a function does with strings: what it returns, and what it assigns to its locals.

use ctxgraph_core::facts::{Term, TermId};

use super::file::Extractor;
use super::locals::Target;
use super::tree::{Kind, Node};
use crate::syntax::values;

/// A variable that may hold more strings than this is left as it is.
const MAX_ALTERNATIVES: usize = 8;

impl<'a> Extractor<'a> {
    /// A `return` whose first value is a string.
    pub(super) fn text_result(&mut self, statement: Node<'a>) {
        let mut results = statement.children().flat_map(Node::children);
        let first = results.next().map_or(TermId::UNKNOWN, |first| self.value(first));
        let mut others = results.peekable();
        // `return "", err` gives no string.
        let is_empty =
            matches!(*self.facts.get(first), Term::Text(it) if self.facts.text(it).is_empty());
        if !(is_empty && others.peek().is_some()) {
            self.returned.iter_mut().for_each(|returned| returned.push(first));
        }
        others.for_each(|other| self.evaluate(other));
    }

    /// `path += "/x"` or `path = other`. `None`, with nothing read, if `name` is no local string.
    pub(super) fn text_assignment(
        &mut self,
        name: Node<'a>,
        operator: &str,
        value: Node<'a>,
    ) -> Option<()> {
        let local = self.locals.find(name.text()).filter(|_| name.kind() == Kind::Name)?;
        let before = self.locals.term(local);
        (matches!(operator, "=" | "+=") && self.is_string(before)).then_some(())?;
        let mut value = self.value(value);
        if operator == "+=" {
            value = values::concat(&mut self.facts, [before, value]);
        }
        let facts = &mut self.facts;
        self.locals.rewrite(local, value, |[old, new]| match facts.get(old) {
            Term::Union(all) if all.len() >= MAX_ALTERNATIVES => old,
            Term::Union(all) => facts.union([&all[..], &[new]].concat()),
            _ => facts.union([old, new]),
        });
        self.locals.meet(name.text(), Some(local));
        self.locals.assign(local, Target::Unknown);
        Some(())
    }

    /// Whether the file alone shows that a value is a plain string.
    pub(super) fn is_string(&self, value: TermId) -> bool {
        let facts = &self.facts;
        let is_named = |term: TermId, wanted: &str| match *facts.get(term) {
            Term::Free(name) | Term::Member { name, .. } => facts.text(name) == wanted,
            _ => false,
        };
        match *facts.get(value) {
            Term::Def(def) => {
                let def = facts.def(def);
                def.declared.is_none() && def.value.is_some_and(|it| values::is_text(facts, it))
            }
            Term::Typed(of) => is_named(of, "string"),
            Term::Param { function, index } => {
                let declared =
                    facts.def(function).params.get(index as usize).and_then(|it| it.declared);
                declared.is_some_and(|declared| is_named(declared, "string"))
            }
            Term::Call(ref call) => is_named(call.callee, "Sprintf"),
            Term::Union(ref all) => all.iter().any(|&one| values::is_text(facts, one)),
            // A sum of which only the types tell whether it is a string has no text in it.
            _ => values::is_text(facts, value) || values::has_slash(facts, value),
        }
    }
}
