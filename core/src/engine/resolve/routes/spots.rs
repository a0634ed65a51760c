//! Tells which routers a value stands for, and where on them.
//!
//! A router is known by the call that makes it, so every file that reaches that call means the same
//! one. What is learnt on the way, such as the router's own prefix, is noted for the join.

use super::Tracer;
use super::operands::Invoked;
use super::sources::{Origin, Source};
use crate::engine::outline::routes::{Fragment, RouterId, Spot, Tie};
use crate::engine::reads::Sym;
use crate::engine::resolve::overloads::{Arguments, Slot};
use crate::engine::resolve::ty::{Env, Ty};
use crate::engine::resolve::values::{Callee, Expr, FrameId};
use crate::engine::resolve::{DefRef, UnitRef};
use crate::engine::roles::{Operand, Root};
use crate::engine::server_roles::RouterRole;
use crate::facts::{Call, DefFlags, DefKind, Space, Term};

/// How many places one value may stand for, where each prefix has alternatives.
const MAX_PLACES: usize = 4096;

/// A spot, with the methods that a call such as `Methods("GET")` has limited it to.
#[derive(Clone, PartialEq)]
pub(super) struct Place {
    pub(super) spot: Spot,
    pub(super) methods: Option<Vec<String>>,
    /// Otherwise it is a holder of any handler, which may turn out to be a router.
    pub(super) is_sure: bool,
}

impl Place {
    pub(super) fn root(router: RouterId) -> Self {
        Self { spot: Spot::root(router), methods: None, is_sure: true }
    }
}

impl<'a> Tracer<'_, 'a> {
    pub(super) fn places(&mut self, sources: &[Source<'a>]) -> Vec<Place> {
        let mut places: Vec<Place> = Vec::new();
        for source in sources {
            places.extend(self.places_of(*source));
            places.dedup();
        }
        places.truncate(MAX_PLACES);
        places
    }

    fn places_of(&mut self, source: Source<'a>) -> Vec<Place> {
        let (router, ty) = match source.origin {
            Origin::Call(call) => return self.remembered(call, source),
            Origin::Def(def, _) if def.get().kind.is_callable() => return self.of_decorated(def),
            Origin::Parameter(function, index) => {
                let ty = self.resolver().param_value(function, index as usize);
                (self.parameter(function, index), ty)
            }
            Origin::Holder(def) => (RouterId::of(def), self.resolver().eval_def(def, Space::Value)),
            Origin::Typed(ty) => match self.resolver().def_of(ty) {
                Some(class) if !class.unit.is_prelude() => (RouterId::of(class), ty),
                _ => return Vec::new(),
            },
            _ => return Vec::new(),
        };
        let carried = self.carried_by(ty);
        let is_sure = self.resolver().router_class(ty).is_some();
        let is_holder = !matches!(source.origin, Origin::Typed(_)) && self.resolver().may_serve(ty);
        match carried.is_empty() && (is_sure || is_holder) {
            true => vec![Place { is_sure, ..Place::root(router) }],
            false => carried,
        }
    }

    /// A function stands for its own routes if its decorators put them on no router: `#[get("/jars")]`.
    fn of_decorated(&mut self, function: DefRef<'a>) -> Vec<Place> {
        let mut places = Vec::new();
        for &decorator in &function.get().decorators {
            for call in self.invoked(Expr::new(function.unit, decorator, FrameId::NONE)) {
                let role = call.function.roles().and_then(|roles| roles.route.as_ref());
                let on = role.and_then(|role| role.on.as_ref()).filter(|on| is_result(on));
                places.extend(on.map(|on| self.targets(&call, Some(on))).unwrap_or_default());
            }
        }
        places
    }

    /// The holder that a parameter is.
    pub(super) fn parameter(&mut self, function: DefRef<'a>, index: u32) -> RouterId {
        let holder = RouterId::of_parameter(function, index);
        if function.get().kind == DefKind::Method && !function.is(DefFlags::CONSTRUCTOR) {
            self.survey
                .ties
                .push(Tie::Inherits { holder, calls: any_method(function.name(), index) });
        }
        holder
    }

    fn remembered(&mut self, call: Expr<'a>, source: Source<'a>) -> Vec<Place> {
        let is_plain = call == Expr::new(self.resolver().home, call.term, FrameId::NONE)
            && self.elements.is_empty()
            && source.subclass.is_none();
        if let Some(known) = self.survey.places.get(&call.term).filter(|_| is_plain) {
            return known.clone();
        }
        let places = self.follow(call, |this| this.places_of_call(call, source));
        if is_plain && !places.is_empty() {
            self.survey.places.insert(call.term, places.clone());
        }
        places
    }

    fn places_of_call(&mut self, expr: Expr<'a>, source: Source<'a>) -> Vec<Place> {
        let Some(written) = expr.call() else { return Vec::new() };
        for call in self.invoked(expr) {
            let Some(roles) = call.function.roles() else { continue };
            let is_result = |on: &Option<Operand>| on.as_ref().is_some_and(is_result);
            match (&roles.router, &roles.route, &roles.mount) {
                (Some(role), ..) if role.of.0.is_empty() => return self.made(&call, role, source),
                (Some(role), ..) => return self.part_of(&call, role),
                (_, Some(role), _) if is_result(&role.on) => {
                    return vec![Place::root(result_id(expr))];
                }
                (.., Some(role)) if is_result(&role.on) => {
                    let is_sure = self.mounted(&call, role).iter().map(|it| it.is_sure).max();
                    let place = |is_sure| Place { is_sure, ..Place::root(result_id(expr)) };
                    return Vec::from_iter(is_sure.map(place));
                }
                _ => {}
            }
        }
        let is_literal = matches!(expr.unit.term(written.callee), Term::ClassOf(_));
        if !is_literal && let Some(places) = self.made_by_subclass(expr, written, source) {
            return places;
        }
        let mut places = Vec::new();
        let callees = self.evaluator.callees(expr);
        let own = callees.iter().filter(|callee| !callee.def.unit.is_prelude());
        for &callee in own.clone() {
            places.extend(self.returned(expr, written, callee));
        }
        if places.is_empty() {
            let result = self.resolver().value_of(expr.unit, expr.term);
            places = self.carried_by(result);
        }
        // `router.use(log)` and `router.routes()` give the router, and `cors(router)` stands for it.
        if places.is_empty()
            && own.count() == 0
            && matches!(expr.unit.term(written.callee), Term::Member { .. })
        {
            let receiver = self.receiver(expr);
            places = self.places(&receiver);
        }
        // The sum of two lists has the routers of both.
        if places.is_empty()
            || callees.iter().all(|it| it.def.unit.is_prelude() && !it.def.unit.is_stub())
        {
            let args = self.sources_of_all(written.args.iter().map(|arg| expr.with(arg.value)));
            places.extend(self.places(&args));
        }
        places
    }

    fn returned(&mut self, expr: Expr<'a>, call: &'a Call, callee: Callee<'a>) -> Vec<Place> {
        let function = callee.def;
        let Some(value) = function.get().value.filter(|_| self.evaluator.depth(expr.frame) < 16)
        else {
            return Vec::new();
        };
        self.resolver().read_body(function);
        let frame = self.evaluator.enter(callee, Arguments::written(expr.unit, call), expr.frame);
        let sources = self.sources(Expr::new(function.unit, value, frame));
        let places = self.places(&sources);
        if !places.is_empty() {
            self.note_texts(expr, function);
        }
        places
    }

    /// A new router.
    fn made(&mut self, call: &Invoked<'a>, role: &'a RouterRole, source: Source<'a>) -> Vec<Place> {
        let mut router = self.new_router(call);
        // Each call of a function makes a router of its own, and so does each subclass.
        let calls = self.evaluator.calls_under_way(call.expr.frame).into_iter();
        let makers = calls.map(|(unit, call)| call_id(unit, call, true));
        for maker in makers.chain(source.subclass.map(RouterId::of)) {
            let model = router;
            router = model.with(maker.0);
            self.survey.ties.push(Tie::Copy { router, model });
        }
        self.note_prefix(router, call, role);
        vec![Place::root(router)]
    }

    /// Where a call ties its result to other routers, it must be known at the call itself, which
    /// does not tell equal calls apart. Their routers would be equal too.
    pub(super) fn new_router(&mut self, call: &Invoked<'a>) -> RouterId {
        let roles = call.function.roles();
        let mount = roles.and_then(|roles| roles.mount.as_ref());
        let ends = mount.into_iter().flat_map(|role| role.router.0.iter().chain(&role.on));
        let mut given = ends.filter_map(Operand::parameter);
        let is_tied = given.any(|parameter| !self.written(call, parameter).is_empty());
        let has_procedures =
            roles.and_then(|it| it.router.as_ref()).is_some_and(|it| !it.procedures.0.is_empty());
        match call.expr.call() {
            Some(written) if !is_tied && !has_procedures => call_id(call.expr.unit, written, true),
            _ => result_id(call.expr),
        }
    }

    pub(super) fn note_prefix(
        &mut self,
        router: RouterId,
        call: &Invoked<'a>,
        role: &'a RouterRole,
    ) {
        let prefixes = self.texts(call, &role.prefix).into_iter().filter(|it| !it.is_unknown());
        self.survey.ties.extend(prefixes.map(|prefix| Tie::Prefix { router, prefix }));
    }

    /// `api.Group("/users")`
    fn part_of(&mut self, call: &Invoked<'a>, role: &'a RouterRole) -> Vec<Place> {
        let whole = self.all_sources(call, &role.of);
        let mut places = self.places(&whole);
        if places.is_empty() {
            places.push(Place::root(result_id(call.expr)));
        }
        let (prefixes, methods) = (self.texts(call, &role.prefix), self.words(call, &role.methods));
        let mut parts = Vec::new();
        for place in places {
            let methods = methods.clone().or(place.methods);
            let spots = below(&place.spot, &prefixes).into_iter();
            parts.extend(spots.map(|spot| Place { spot, methods: methods.clone(), is_sure: true }));
        }
        parts
    }

    /// An instance of a class of routers whose constructor has no role. It has the routes that its
    /// class adds, and is taken to pass its keywords on to the library.
    fn made_by_subclass(
        &mut self,
        expr: Expr<'a>,
        call: &'a Call,
        source: Source<'a>,
    ) -> Option<Vec<Place>> {
        let resolver = self.resolver();
        let callee = resolver.value_of(expr.unit, call.callee);
        let classes = resolver.callables(callee, call.construct);
        classes.iter().find(|&&one| matches!(resolver.types.get(one), Ty::Class(..)))?;
        let instance = resolver.value_of(expr.unit, expr.term);
        let (base, role) = resolver.router_class(instance)?;
        let base_instance = resolver.types.intern(Ty::Instance(base, Env::EMPTY));
        let def = resolver.constructor(base_instance).map_or(base, |(constructor, _)| constructor);
        let mut args = Arguments::written(expr.unit, call);
        args.list.retain(|(slot, _)| matches!(slot, Slot::Named(_)));
        let call = self.invoke(expr, Callee { def, frame: FrameId::NONE }, args);
        let places = self.made(&call, role, source);
        let class = self.resolver().def_of(instance)?;
        places.iter().for_each(|place| self.copy_classes(place.spot.router, class));
        Some(places)
    }

    /// Gives a router the routes of a class of the repository and of its bases.
    pub(super) fn copy_classes(&mut self, router: RouterId, class: DefRef<'a>) {
        let classes = [class].into_iter().chain(self.resolver().classes_above(class));
        let models = classes.filter(|class| !class.unit.is_prelude()).map(RouterId::of);
        let copies =
            models.filter(|&model| model != router).map(|model| Tie::Copy { router, model });
        self.survey.ties.extend(copies);
    }
}

/// The spot with each of some prefixes, or as it is if there are none.
pub(super) fn below(spot: &Spot, prefixes: &[Fragment]) -> Vec<Spot> {
    let spots = prefixes.iter().map(|prefix| spot.below(std::slice::from_ref(prefix)));
    if prefixes.is_empty() { vec![spot.clone()] } else { spots.collect() }
}

pub(super) fn is_result(operand: &Operand) -> bool {
    matches!(operand.root, Root::Result)
}

/// The holder of what calls through an interface pass to a method of this name.
pub(super) fn any_method(name: Sym, index: u32) -> RouterId {
    RouterId(name.0).with(index.into())
}

/// The router that a call such as `path("users/", view)` is.
pub(super) fn result_id(expr: Expr<'_>) -> RouterId {
    expr.call().map_or(RouterId(0), |call| call_id(expr.unit, call, false))
}

/// Extractors tell equal calls apart by their contexts.
fn call_id(unit: UnitRef<'_>, call: &Call, with_context: bool) -> RouterId {
    let args = call.args.iter().map(|arg| arg.value);
    let terms = [call.callee].into_iter().chain(args).chain(call.context.filter(|_| with_context));
    terms.fold(RouterId(unit.origin.0), |id, term| id.with(unit.fingerprints().term(term)))
}
