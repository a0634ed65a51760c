//! The edges of a call site: which definitions it calls, and which it only names on the way.

use smallvec::SmallVec;

use super::outcome::Outcome;
use super::ty::{Ty, TyId};
use super::{DefRef, Resolver};
use crate::facts::{DefKind, Space, Term, TermId};
use crate::graph::{Confidence, EdgeKind};

impl<'a> Resolver<'a> {
    pub(super) fn call_outcome(&mut self, callee: TermId, construct: bool) -> Outcome<'a> {
        let named = self.denoted(self.home, callee, Space::Value);
        let meaning = Some(named.meaning());
        let mut outcome = Outcome { unknown: named.miss, meaning, ..Outcome::default() };
        // `def retry(action): action()` calls a local value.
        if named.through_parameter && named.defs.is_empty() && !self.follows_arguments() {
            return outcome;
        }
        // The value of overloads that are guesses only tells what they all return.
        if self.by_type() && named.defs.is_empty() {
            outcome.add_all(EdgeKind::Calls, &named);
            return outcome;
        }
        // `Celsius(21)` converts a value, and runs no code.
        let converts = self.dialect.policy.conversions && !construct;
        if converts && named.defs.iter().any(|&def| !is_data(def) && !def.get().kind.is_callable())
        {
            outcome.add_all(EdgeKind::References, &named);
            return outcome;
        }
        let value = self.value_of(self.home, callee);
        // `save.bind(this)` does not call `save`.
        if self.is_binder(self.home, callee, value) {
            return outcome;
        }

        let mut code: SmallVec<[DefRef<'a>; 2]> = SmallVec::new();
        let mut is_wrapper = false;
        for one in self.callables(value, construct) {
            outcome.defers |= self.may_defer(one);
            is_wrapper |=
                matches!(self.types.get(one), Ty::Function(def, _) if is_made_by_wrapper(def));
            code.extend(self.code_behind(one).into_iter().filter(|def| def.node().is_some()));
        }
        code.iter().for_each(|def| outcome.add(EdgeKind::Calls, def.node(), Confidence::Resolved));

        // The variable or field that holds the callee counts as called where it is the best name
        // for the code that runs:
        //
        //   const log = vendor.logger();  log()     calls `log`: the function is not known
        //   const warn = makeLogger();    warn()    calls `warn`, and the closure in `makeLogger`
        //   const store = save;           store()   calls `save`, and only references `store`
        //   const retry = twice(save);    retry()   calls `retry`, and `save` through the wrapper
        //   const Page = lazy(load);      Page()    calls `Page`, and the component that is loaded
        let holder_is_called =
            is_wrapper || code.iter().all(|&def| is_made_by_factory(def, &named.defs));
        // `const { onDone } = this; onDone()` calls a local copy, and only references the field.
        let is_local_copy = matches!(self.home.term(callee), Term::Binding(_));
        // `auth.logout()` calls the field of the context's type, as well as the provider's function.
        let has_function = named.defs.iter().any(|def| def.get().kind == DefKind::Function);
        let is_declaration = |def: DefRef<'a>| has_function && def.get().declared.is_some();
        for &def in &named.defs {
            let is_copied = is_local_copy && def.get().kind == DefKind::Field;
            let is_called = is_data(def)
                && !is_copied
                && (holder_is_called || is_declaration(def) || self.is_made_from_function(def));
            let kind =
                if is_called || self.by_type() { EdgeKind::Calls } else { EdgeKind::References };
            outcome.add(kind, def.node(), Confidence::Resolved);
        }
        for def in &named.guesses {
            outcome.add(EdgeKind::Calls, def.node(), Confidence::Guess);
        }
        outcome
    }

    /// Whether a variable holds what a call makes of a function: `lazy(load)`, `memo(Page)`.
    fn is_made_from_function(&mut self, holder: DefRef<'a>) -> bool {
        let value = holder.get().value.filter(|_| holder.get().kind == DefKind::Variable);
        let Some(Term::Call(call)) = value.map(|value| holder.unit.0.term(value)) else {
            return false;
        };
        call.args.first().is_some_and(|first| {
            let given = self.value_of(holder.unit, first.value);
            matches!(self.types.get(given), Ty::Function(..))
        })
    }

    /// The function or class that a callable is.
    fn code_behind(&mut self, callable: TyId) -> SmallVec<[DefRef<'a>; 1]> {
        match self.types.get(callable) {
            Ty::Function(def, _) | Ty::Class(def, _) => [def].into(),
            // `cls()` in a class method constructs that class, or a subclass.
            Ty::ClassOf(of) => {
                let bound = self.upper_bound(of);
                self.types.alternatives(bound).iter().filter_map(|&one| self.def_of(one)).collect()
            }
            // `super()` runs the nearest constructor. If there is none, it calls the base class.
            Ty::Super(class, _) => {
                let constructor = self.constructor(callable).map(|(def, _)| def);
                let ancestors = self.ancestors(class);
                let mut bases = ancestors.iter().map(|base| self.def_of(base.ty));
                let base =
                    bases.find(|base| base.is_none_or(|b| b.get().kind != DefKind::Interface));
                constructor.or(base.flatten()).into_iter().collect()
            }
            _ => SmallVec::new(),
        }
    }
}

fn is_data(def: DefRef<'_>) -> bool {
    matches!(def.get().kind, DefKind::Field | DefKind::Variable | DefKind::Object)
}

/// Whether `def` is the unnamed function that one of the repository's wrappers returns.
fn is_made_by_wrapper(def: DefRef<'_>) -> bool {
    let maker = def.get().parent.map(|id| &def.unit.facts.defs[id.index()]);
    def.node().is_none()
        && maker.is_some_and(|maker| maker.params.iter().any(|param| param.wrapped))
}

/// Whether `def` is a closure that has left the function that made it: none of its holders lies
/// in that function.
fn is_made_by_factory<'a>(def: DefRef<'a>, holders: &[DefRef<'a>]) -> bool {
    let defs = &def.unit.0.facts.defs;
    let Some(factory) = def.get().parent.filter(|id| defs[id.index()].kind.is_callable()) else {
        return false;
    };
    let is_inside = |holder: &DefRef<'a>| {
        let mut outward = std::iter::successors(holder.get().parent, |id| defs[id.index()].parent);
        holder.unit == def.unit && outward.any(|id| id == factory)
    };
    !holders.iter().any(is_inside)
}
