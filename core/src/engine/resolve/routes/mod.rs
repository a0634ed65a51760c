//! Finds what the home file adds to a server: its routes, and what it says about routers.
//!
//! A quick look at each call tells whether it matters: a library gives its callee a role, it hands a
//! router to the repository's own function, or it looks as if that function registered a route for
//! it. Only then a [`Tracer`] works out its values.

mod annotations;
mod assumed;
mod carriers;
mod declared;
mod handlers;
mod loops;
mod mounts;
mod operands;
mod registration;
mod services;
mod sources;
mod spots;
mod wrappers;

use rustc_hash::{FxHashMap, FxHashSet};

use self::sources::Sources;
use self::spots::Place;
use super::calls::Signatures;
use super::ty::{Ty, TyId};
use super::values::{Evaluator, Expr, FrameId};
use super::{DefRef, Resolver, UnitRef};
use crate::engine::outline::routes::{Endpoint, FileRoutes, RouterId, Tie};
use crate::engine::reads::{Sym, mix};
use crate::engine::roles::Roles;
use crate::engine::server_roles::RouterRole;
use crate::engine::unit::{Table, numbered, row};
use crate::facts::{Call, DefId, Position, Site, Term, TermId};
use crate::graph::NodeFlags;

/// How many terms one tracer follows.
const FUEL: u32 = 50_000;

/// What has been found in the home file, and what is worked out once for it.
#[derive(Default)]
struct Survey {
    endpoints: Vec<Endpoint>,
    ties: Vec<Tie>,
    /// By decorator. Equal decorators are one term.
    decorated: Table<TermId, DefId>,
    /// The calls of a method on each call's result.
    chained: Option<Table<TermId, TermId>>,
    /// The first argument of each call whose callee is a call.
    applied: Option<FxHashMap<TermId, TermId>>,
    /// The routers that calls give, so that a long chain is not walked again for each of its links.
    places: FxHashMap<TermId, Vec<Place>>,
    /// Parameters that are taken for routers on no better ground than the calls on them.
    doubtful: FxHashSet<RouterId>,
}

/// Works out one call of the home file.
struct Tracer<'t, 'a> {
    evaluator: Evaluator<'t, 'a>,
    survey: &'t mut Survey,
    /// Where the routes that it finds are registered.
    position: Position,
    decorated: Option<DefRef<'a>>,
    /// Each loop variable, with the element that it stands for at present.
    elements: Vec<(Expr<'a>, Expr<'a>)>,
    /// The terms that are being followed, outermost first.
    trail: Vec<Expr<'a>>,
    known: FxHashMap<Expr<'a>, Sources<'a>>,
    fuel: u32,
}

impl<'a> Resolver<'a> {
    pub(super) fn note_routes(&mut self, flags: NodeFlags, routes: &mut FileRoutes) {
        let facts = &self.home.0.facts;
        let mut survey = Survey::default();
        for (id, def) in numbered(facts) {
            def.decorators.iter().for_each(|&it| survey.decorated.entry(it).or_default().push(id));
        }
        let sites: Vec<&Site> = self.sites().iter().filter(|site| site.call.is_some()).collect();
        if self.dialect.libraries.servers().has_any() {
            let open = self.survey(&sites, &mut survey);
            self.survey_untyped(&open, &mut survey);
            self.survey_stores(&mut survey);
            self.survey_export(&mut survey);
        }
        self.survey_declared(&mut survey);
        self.survey_services(&sites, &mut survey);

        (routes.endpoints, routes.ties) = (survey.endpoints, survey.ties);
        routes.endpoints.sort_by_key(|endpoint| endpoint.position);
        routes.ties.sort_unstable();
        routes.ties.dedup();
        if !routes.endpoints.is_empty() || !routes.ties.is_empty() {
            routes.flags = flags;
        }
    }

    /// Gives back the sites that may matter if a parameter without a type holds a router.
    fn survey(&mut self, sites: &[&'a Site], survey: &mut Survey) -> Vec<&'a Site> {
        let home = self.home;
        let mut targets: FxHashMap<(TyId, bool), Signatures<'a>> = FxHashMap::default();
        let (mut open, mut serving) = (Vec::new(), FxHashMap::default());
        for &site in sites {
            let Some(term) = site.call else { continue };
            let Term::Call(call) = home.0.term(term) else { continue };
            self.memo.start_site();
            let callee = self.value_of(home, call.callee);
            let targets = &*targets
                .entry((callee, call.construct))
                .or_insert_with(|| self.targets(callee, call.construct));
            let expr = Expr::new(home, term, FrameId::NONE);
            let decorated = self.decorated_by(site, term, survey);
            let tracer = Tracer::at(site.position, decorated);
            let serves = targets
                .iter()
                .any(|(it, _)| it.roles().is_some_and(Roles::serves) || it.is_composed());
            if serves || self.chooses_method(home, call) {
                tracer(self, survey).for_each_element(expr, &mut |it| it.library_call(expr));
            } else if targets.iter().any(|(function, _)| !function.unit.is_prelude()) {
                let gives_router = self.gives_router(call, &mut serving);
                if gives_router {
                    tracer(self, survey).for_each_element(expr, &mut |it| it.pass_routers(expr));
                }
                if self.may_be_wrapper(call, targets, decorated.is_some() || gives_router) {
                    tracer(self, survey).for_each_element(expr, &mut |it| it.wrapper_call(expr, 0));
                }
                open.extend((!gives_router && self.gives_untyped_router(call)).then_some(site));
            } else if targets.is_empty() && self.has_server_name(call) {
                open.push(site);
            }
        }
        open
    }

    /// `server.router = api.Group("/v1")`, in a language whose fields have types and no values.
    fn survey_stores(&mut self, survey: &mut Survey) {
        let home = self.home;
        for term in &home.0.facts.terms {
            if let Term::Assigned { declared, value } = *term
                && let Term::TypeOf(place) = *home.term(declared)
            {
                self.memo.start_site();
                let given = self.value_of(home, value);
                if self.may_serve(given) {
                    let [place, value] =
                        [place, value].map(|it| Expr::new(home, it, FrameId::NONE));
                    Tracer::at(Position::default(), None)(self, survey).store(place, value);
                }
            }
        }
    }

    fn decorated_by(&mut self, site: &Site, call: TermId, survey: &Survey) -> Option<DefRef<'a>> {
        let (home, candidates) = (self.home, row(&survey.decorated, &call));
        let span = |id: &DefId| home.facts.defs[id.index()].span;
        let next = candidates.partition_point(|id| span(id).name < site.position);
        let id = candidates.get(next).filter(|id| span(id).start_line <= site.position.line);
        id.or(candidates.first().filter(|_| candidates.len() == 1)).map(|&id| self.def(home, id))
    }

    fn gives_router(&mut self, call: &Call, serving: &mut FxHashMap<TyId, bool>) -> bool {
        let home = self.home;
        call.args.iter().filter(|arg| !is_literal(home.term(arg.value))).any(|arg| {
            let given = self.value_of(home, arg.value);
            *serving.entry(given).or_insert_with(|| self.may_serve(given))
        })
    }

    /// `router[method](path, handler)`
    fn chooses_method(&mut self, unit: UnitRef<'a>, call: &Call) -> bool {
        let Term::Index { of, .. } = *unit.term(call.callee) else { return false };
        let holder = self.value_of(unit, of);
        self.router_class(holder).is_some()
    }

    /// Says which parameter a loader of folders would give its router to.
    fn survey_export(&mut self, survey: &mut Survey) {
        if survey.endpoints.is_empty() && survey.ties.is_empty() {
            return;
        }
        let home = self.home;
        let exported = home.0.exports(Sym::of("default")).map(|export| export.term);
        let exported = exported.chain(home.facts.module_value);
        let mut tracer = Tracer::at(Position::default(), None)(self, survey);
        for source in tracer.sources_of_all(exported.map(|it| Expr::new(home, it, FrameId::NONE))) {
            let holders =
                tracer.functions_in(source).into_iter().map(|it| RouterId::of_parameter(it, 0));
            tracer.survey.ties.extend(holders.map(|holder| Tie::Exports { holder }));
        }
    }

    /// The library's class of routers that a value is an instance of, and its role.
    fn router_class(&mut self, value: TyId) -> Option<(DefRef<'a>, &'a RouterRole)> {
        let own = |def: DefRef<'a>| Some((def, def.roles()?.router.as_ref()?));
        self.types.alternatives(value).into_iter().find_map(|one| {
            let bound = self.upper_bound(one);
            let class = match self.types.get(bound) {
                Ty::Instance(class, _) => class,
                Ty::Union(_) => return self.type_step(|this| this.router_class(bound))?,
                Ty::File(unit) => {
                    let value = self.value_of(unit, unit.facts.module_value?);
                    return self.type_step(|this| this.router_class(value))?;
                }
                _ => return None,
            };
            own(class).or_else(|| self.classes_above(class).into_iter().find_map(own))
        })
    }

    fn classes_above(&mut self, class: DefRef<'a>) -> Vec<DefRef<'a>> {
        self.ancestors(class).iter().filter_map(|above| self.def_of(above.ty)).collect()
    }
}

impl<'a> Tracer<'_, 'a> {
    fn at(
        position: Position,
        decorated: Option<DefRef<'a>>,
    ) -> impl for<'t> Fn(&'t mut Resolver<'a>, &'t mut Survey) -> Tracer<'t, 'a> {
        move |resolver, survey| {
            let (evaluator, elements, trail) = (Evaluator::new(resolver), Vec::new(), Vec::new());
            Tracer {
                evaluator,
                survey,
                position,
                decorated,
                elements,
                trail,
                known: FxHashMap::default(),
                fuel: FUEL,
            }
        }
    }

    fn resolver(&mut self) -> &mut Resolver<'a> {
        self.evaluator.resolver
    }

    /// Takes one step, unless the term is being followed already or the fuel is spent.
    fn follow<T: Default>(&mut self, expr: Expr<'a>, work: impl FnOnce(&mut Self) -> T) -> T {
        const MAX_DEPTH: usize = 400;
        if self.fuel == 0 || self.trail.len() > MAX_DEPTH || self.trail.contains(&expr) {
            return T::default();
        }
        self.fuel -= 1;
        self.trail.push(expr);
        let result = stacker::maybe_grow(128 << 10, 4 << 20, || work(self));
        self.trail.pop();
        result
    }
}

impl RouterId {
    /// That of a class, or of a field or variable as a holder.
    fn of(def: DefRef<'_>) -> Self {
        Self(mix(def.unit.origin.0, def.unit.names.identities()[def.id.index()]))
    }

    fn of_parameter(function: DefRef<'_>, index: u32) -> Self {
        Self::of(function).with(u64::from(index))
    }

    fn with(self, more: u64) -> Self {
        Self(mix(self.0, more))
    }
}

fn is_literal(term: &Term) -> bool {
    use Term::{Concat, External, Int, Nothing, Text, Unknown};
    matches!(term, Unknown | Nothing | External | Text(_) | Int(_) | Concat(_))
}
