//! Applies the role `names`: a string argument stands for the module or definition that it names.

use std::borrow::Cow;

use super::outcome::Outcome;
use super::overloads::{Arguments, Passed};
use super::roles::Player;
use super::ty::{Ty, TyId, Tys};
use super::{DefRef, Resolver};
use crate::engine::reads::Sym;
use crate::facts::{Quote, Space, Term};
use crate::graph::{Confidence, EdgeKind};

impl<'a> Resolver<'a> {
    /// The arguments of a call with each name replaced by what it names, so that a stub can pass
    /// that on: `requireActual<M>(path: M): M`.
    pub(super) fn with_names<'b>(
        &mut self,
        function: DefRef<'a>,
        args: &'b Arguments<'a>,
    ) -> Cow<'b, Arguments<'a>> {
        let mut named = Cow::Borrowed(args);
        let Some((roles, (unit, call))) = function.roles().zip(args.source) else { return named };
        for (parameter, forms) in &roles.names {
            let forms: Vec<Sym> = forms.all().iter().map(|form| Sym::of(form)).collect();
            forms.iter().for_each(|&form| self.read(unit, form));
            for index in Self::arguments_for(function, parameter, args) {
                let fits = |quote: &&Quote| {
                    quote.argument as usize == index && forms.contains(&unit.sym(quote.form))
                };
                let quotes = unit.0.quotes_in(call).filter(fits);
                let values: Tys = quotes.map(|quote| self.value_of(unit, quote.term)).collect();
                let given = self.passed(args.list[index].1);
                if !values.is_empty() {
                    named.to_mut().list[index].1 = Passed::Value(self.types.union(&values));
                } else if self.is_string(given) {
                    named.to_mut().list[index].1 = Passed::Value(TyId::UNKNOWN);
                }
            }
        }
        named
    }

    /// A string that has no quote may name anything.
    fn is_string(&mut self, value: TyId) -> bool {
        let any_text = self.types.intern(Ty::Text(Sym::NONE));
        let string = self.widen(any_text);
        self.types.alternatives(value).into_iter().any(|one| self.widen(one) == string)
    }

    /// Where a string of the home file leads; nowhere unless its callee takes it for a name.
    pub(super) fn quote_outcome(&mut self, quote: &Quote) -> Outcome<'a> {
        let (home, mut outcome) = (self.home, Outcome::default());
        let Term::Call(call) = home.0.term(quote.call) else { return outcome };
        let (callee, args) = (self.value_of(home, call.callee), Arguments::written(home, call));
        for Player { function, roles } in self.players(callee, &args) {
            let Some(param) = args.param_for(function, quote.argument as usize) else { continue };
            let parameter = function.unit.0.facts.names.get(function.get().params[param].name);
            let form = home.facts.names.get(quote.form);
            let forms = roles.names.get(parameter).map_or(&[][..], |forms| forms.all());
            if !forms.iter().any(|taken| taken == form) {
                continue;
            }
            let value = self.value_of(home, quote.term);
            for one in self.types.alternatives(value) {
                if let Ty::File(module) | Ty::Package(Some(module), _) = self.types.get(one) {
                    outcome.add(EdgeKind::Imports, module.file, Confidence::Resolved);
                }
            }
            if roles.calls.as_ref().is_some_and(|run| run.parameter() == Some(parameter)) {
                for (_, def) in self.own_code(value) {
                    outcome.add(EdgeKind::Calls, def.node(), Confidence::Resolved);
                }
            }
            if !matches!(home.term(quote.term), Term::Module(_)) {
                let named = self.denoted(home, quote.term, Space::Value);
                outcome.add_all(EdgeKind::References, &named);
            }
        }
        outcome
    }
}
