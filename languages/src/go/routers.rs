//! Keeps where routers and handlers go: into parameters, results, variables and fields.
//!
//! To keep every value would double the terms of a file. So a parameter, a result or a variable
//! keeps its value only if the name of its type suggests a router or a handler.

use ctxgraph_core::facts::{Term, TermId};

use super::file::Extractor;
use super::locals::Target;
use super::tree::{Kind, Node};

/// The endings of the names of such types.
const ENDINGS: [&str; 10] =
    ["App", "Echo", "Engine", "Group", "Handle", "Mux", "Party", "Route", "Router", "Routes"];

/// Whether a type, as it is written, may be that of a router or a handler.
pub(super) fn is_plumbing(written: &str) -> bool {
    let is_function = written.starts_with("func(");
    is_function
        && (written.contains("Request") || written.contains("Context") || written.contains("Ctx"))
        || !written.contains(['[', '('])
            && (written.contains("andler") || ENDINGS.iter().any(|it| written.ends_with(it)))
}

impl<'a> Extractor<'a> {
    /// `server.api = router.Group("/api")` or `router = router.Group("/api")`. `None`, with nothing
    /// read, for an assignment that cannot be of a router.
    pub(super) fn router_assignment(
        &mut self,
        left: Node<'a>,
        operator: &str,
        right: Node<'a>,
    ) -> Option<()> {
        (operator == "=" && matches!(right.kind(), Kind::Call | Kind::Name)).then_some(())?;
        let local = self.locals.find(left.text()).filter(|_| left.kind() == Kind::Name);
        let Some(local) = local else {
            matches!(left.kind(), Kind::Name | Kind::Selector).then_some(())?;
            let (value, place) = (self.value(right), self.value(left));
            self.note_store(place, value);
            return Some(());
        };
        let before = self.locals.term(local);
        (right.kind() == Kind::Call && self.holds_router(before)).then_some(())?;
        let value = self.value(right);
        let typed = match *self.facts.get(before) {
            Term::First(ref both) => both[0],
            Term::Param { function, index } => {
                let declared = self.facts.def(function).params[index as usize].declared;
                self.facts.term(Term::Typed(declared.unwrap_or(TermId::UNKNOWN)))
            }
            _ => before,
        };
        let value = self.typed_value(typed, value);
        let is_unset = before == typed;
        // In a branch, the old value counts: that is how an optional prefix is added.
        self.locals.rewrite(local, value, |[old, new]| if is_unset { new } else { old });
        self.locals.meet(left.text(), Some(local));
        self.locals.assign(local, Target::Unknown);
        Some(())
    }

    /// `Server{router: value}`
    pub(super) fn field_store(&mut self, of: TermId, field: Node<'a>, value: TermId) {
        if self.may_be_router(value) {
            let name = self.facts.name(field.text());
            let place = self.facts.term(Term::Select { of, name, arguments: None });
            self.note_store(place, value);
        }
    }

    /// A value of the type that `typed` has.
    pub(super) fn typed_value(&mut self, typed: TermId, value: TermId) -> TermId {
        self.facts.term(Term::First([typed, value].into()))
    }

    /// No site has this term. It only says that the place is given the value.
    fn note_store(&mut self, place: TermId, value: TermId) {
        if place != TermId::UNKNOWN && self.may_be_router(value) {
            let declared = self.facts.term(Term::TypeOf(place));
            self.facts.term(Term::Assigned { declared, value });
        }
    }

    fn may_be_router(&self, value: TermId) -> bool {
        matches!(self.facts.get(value), Term::Call(_)) || self.holds_router(value)
    }

    /// Whether a variable is declared with such a type.
    fn holds_router(&self, value: TermId) -> bool {
        let mut declared = match *self.facts.get(value) {
            Term::First(ref both) => return both.first().is_some_and(|&it| self.holds_router(it)),
            Term::Typed(of) => Some(of),
            Term::Param { function, index } => {
                self.facts.def(function).params.get(index as usize).and_then(|it| it.declared)
            }
            _ => None,
        };
        while let Some(&Term::Marked { of, .. }) = declared.map(|it| self.facts.get(it)) {
            declared = Some(of);
        }
        matches!(declared.map(|it| self.facts.get(it)), Some(&Term::Member { name, .. })
            if is_plumbing(self.facts.text(name)))
    }
}
