//! Routes on a parameter that has no type: `module.exports = (app) => { app.get("/", home) }`.
//!
//! Such a parameter is taken for a router if a library lists its name, or if it is given a path and
//! a function. In the second case its routes count only if the join finds a caller that passes a
//! router. A second resolver looks at these calls again, so that nothing else sees the assumption.

use super::{Survey, is_literal};
use crate::engine::outline::routes::RouterId;
use crate::engine::reads::Sym;
use crate::engine::resolve::ty::{Env, Ty, Tys};
use crate::engine::resolve::{DefRef, Resolver};
use crate::engine::unit::Ref;
use crate::facts::{Call, DefId, Site, Term, TermId};

/// How many links of a chain are searched for the parameter that it starts at.
const MAX_LINKS: usize = 64;

type Parameter<'a> = (DefRef<'a>, u32);

impl<'a> Resolver<'a> {
    pub(super) fn survey_untyped(&mut self, sites: &[&'a Site], survey: &mut Survey) {
        let home = self.home;
        let mut suspects: Vec<Parameter<'a>> = Vec::new();
        for site in sites {
            let Some(Term::Call(call)) = site.call.map(|call| home.0.term(call)) else { continue };
            self.memo.start_site();
            let is_decorator = site.call.is_some_and(|call| survey.decorated.contains_key(&call));
            let mut found: Vec<_> = self.head_of(call.callee).into_iter().collect();
            found.retain(|&it| self.has_router_name(it) || self.takes_handler(call, is_decorator));
            found.extend(self.untyped_routers(call));
            found.retain(|suspect| !suspects.contains(suspect));
            suspects.extend(found);
        }
        if suspects.is_empty() {
            return;
        }
        let mut assuming = Resolver::new(self.project, home, self.types.arena);
        for (function, index) in suspects {
            let name = self.has_router_name((function, index)).then(|| name_of((function, index)));
            survey.doubtful.extend(name.is_none().then(|| RouterId::of_parameter(function, index)));
            let classes = self.dialect.libraries.servers().classes(name);
            let classes: Tys = classes.filter_map(|it| assuming.stub_instance(it)).collect();
            let held = assuming.types.union(&classes);
            assuming.assume(function, index, held);
        }
        assuming.survey(sites, survey);
        self.reads.extend(assuming.reads);
    }

    pub(super) fn has_server_name(&self, call: &Call) -> bool {
        matches!(*self.home.term(call.callee), Term::Member { name, .. }
            if self.dialect.libraries.servers().has_member(self.home.sym(name)))
    }

    pub(super) fn gives_untyped_router(&mut self, call: &Call) -> bool {
        !self.untyped_routers(call).is_empty()
    }

    /// The arguments that are parameters with the name of a router.
    fn untyped_routers(&mut self, call: &Call) -> Vec<Parameter<'a>> {
        let home = self.home;
        let args = call.args.iter().filter(|arg| !is_literal(home.term(arg.value)));
        let mut found: Vec<_> = args.filter_map(|arg| self.untyped(arg.value)).collect();
        found.retain(|&parameter| self.has_router_name(parameter));
        found
    }

    /// The `app` of `app.route("/").get`.
    fn head_of(&mut self, callee: TermId) -> Option<Parameter<'a>> {
        let home = self.home.0;
        let inner = |&term: &TermId| match *home.term(term) {
            Term::Member { of, .. } => Some(of),
            Term::Call(ref call) => Some(call.callee),
            _ => None,
        };
        std::iter::successors(inner(&callee), inner).take(MAX_LINKS).find_map(|it| self.untyped(it))
    }

    fn untyped(&mut self, term: TermId) -> Option<Parameter<'a>> {
        let value = self.value_of(self.home, term);
        self.types.alternatives(value).into_iter().find_map(|one| match self.types.get(one) {
            Ty::Argument(function, index) => Some((function, index)),
            _ => None,
        })
    }

    fn has_router_name(&self, parameter: Parameter<'a>) -> bool {
        self.dialect.libraries.servers().classes(Some(name_of(parameter))).next().is_some()
    }

    fn takes_handler(&mut self, call: &Call, is_decorator: bool) -> bool {
        let [first, others @ ..] = &call.args[..] else { return false };
        self.is_path(first.value)
            && (is_decorator || others.iter().any(|it| self.may_answer(it.value)))
    }

    fn stub_instance(&mut self, (stub, class): (usize, Sym)) -> Option<super::TyId> {
        let Ref(unit) = self.project.stub(self.home.language, stub)?;
        let is_type = |id: &&DefId| !unit.facts.defs[id.index()].kind.is_callable();
        let &id = unit.definitions(class).iter().find(is_type)?;
        let class = self.def(Ref(unit), id);
        Some(self.types.intern(Ty::Instance(class, Env::EMPTY)))
    }
}

fn name_of((function, index): Parameter<'_>) -> Sym {
    function.get().params.get(index as usize).map_or(Sym::NONE, |it| function.unit.sym(it.name))
}
