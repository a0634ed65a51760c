//! Calls of the repository's own functions: those that are given a router, and those that register
//! a route for their caller.
//!
//! ```go
//! func (s *Server) get(path string, h Handler) { s.mux.Handle("GET /api"+path, h) }
//! s.get("/users", listUsers)    // the route `GET /api/users` is here
//! ```

use super::spots::any_method;
use super::{Tracer, is_literal};
use crate::engine::outline::routes::{Fragment, RouterId, Tie};
use crate::engine::resolve::calls::Signatures;
use crate::engine::resolve::overloads::{Arguments, Passed};
use crate::engine::resolve::ty::Ty;
use crate::engine::resolve::values::{Expr, FrameId};
use crate::engine::resolve::{DefRef, Resolver};
use crate::facts::{Call, DefFlags, DefKind, Space, Term, TermId};

/// How many of the repository's functions may lie between a call and the library.
const MAX_WRAPPERS: usize = 3;

impl<'a> Resolver<'a> {
    /// Whether a call of the home file is given a path, and something to serve there.
    pub(super) fn may_be_wrapper(
        &mut self,
        call: &Call,
        callees: &Signatures<'a>,
        has_subject: bool,
    ) -> bool {
        let is_written = call.args.iter().any(|arg| self.is_path(arg.value));
        let is_named = || call.args.len() > 1 && callees.iter().any(|(it, _)| takes_path(*it));
        let home = self.home;
        // A wrapper from a package hides that its result is a function.
        let is_wrapped = |this: &mut Self, term: TermId| {
            matches!(home.term(term), Term::Call(call) if !call.args.is_empty())
                && !this.value_of(home, term).is_known()
        };
        (is_written || is_named())
            && (has_subject
                || call.args.iter().any(|arg| {
                    self.may_answer(arg.value) || is_written && is_wrapped(self, arg.value)
                }))
    }

    /// Whether a term of the home file is written as `/users` or `GET /users` are.
    pub(super) fn is_path(&self, term: TermId) -> bool {
        let home = self.home;
        let is_path = |&term: &TermId| {
            let Term::Text(text) = *home.term(term) else { return false };
            let text = home.facts.names.get(text);
            text.trim_start_matches(|c: char| c.is_ascii_uppercase()).trim_start().starts_with('/')
        };
        let last = if let Term::First(terms) = home.term(term) { terms.last() } else { None };
        match home.term(last.copied().unwrap_or(term)) {
            Term::Concat(parts) => parts.iter().take(2).any(is_path),
            _ => is_path(last.unwrap_or(&term)),
        }
    }

    /// Whether a term of the home file is a function, a class or a router.
    pub(super) fn may_answer(&mut self, term: TermId) -> bool {
        if is_literal(self.home.term(term)) {
            return false;
        }
        let value = self.value_of(self.home, term);
        let mut callables = self.callables(value, false).into_iter();
        callables.any(|one| matches!(self.types.get(one), Ty::Function(..) | Ty::Class(..)))
            || self.may_serve(value)
    }
}

impl<'a> Tracer<'_, 'a> {
    /// `register(api.Group("/users"))`
    pub(super) fn pass_routers(&mut self, expr: Expr<'a>) {
        let Some(call) = expr.call() else { return };
        let args = Arguments::written(expr.unit, call);
        for function in self.evaluator.callees(expr).into_iter().map(|callee| callee.def) {
            let texts = self.note_texts(expr, function);
            for (at, &(_, passed)) in args.list.iter().enumerate() {
                let (Passed::Term(_, term), Some(index)) = (passed, args.param_for(function, at))
                else {
                    continue;
                };
                let value = self.resolver().value_of(expr.unit, term);
                if !self.resolver().may_serve(value) {
                    continue;
                }
                let holder = match self.is_declaration(function) {
                    true => any_method(function.name(), index as u32),
                    false => RouterId::of_parameter(function, index as u32),
                };
                self.hold(holder, expr.with(term), &texts);
            }
        }
    }

    /// Whether a method only stands for those of its subtypes.
    fn is_declaration(&mut self, method: DefRef<'a>) -> bool {
        let owner = self.resolver().owner_of(method);
        method.is(DefFlags::ABSTRACT) || owner.is_some_and(|it| it.get().kind == DefKind::Interface)
    }

    /// Notes the `/v1` of `register(router, "/v1")`. Gives the texts that have no alternatives.
    pub(super) fn note_texts(
        &mut self,
        expr: Expr<'a>,
        function: DefRef<'a>,
    ) -> Vec<(RouterId, Fragment)> {
        let mut single = Vec::new();
        let Some(call) = expr.call() else { return single };
        let args = Arguments::written(expr.unit, call);
        for (at, arg) in call.args.iter().enumerate() {
            let Some(index) = args.param_for(function, at) else { continue };
            let parameter = RouterId::of_parameter(function, index as u32);
            let given = self.resolver().value_of(expr.unit, arg.value);
            if self.resolver().may_serve(given) {
                continue;
            }
            let values = self.evaluator.evaluate(expr.with(arg.value));
            let mut texts = self.fragments(values, false);
            texts.retain(|text| !text.is_unknown() || text.has_argument());
            if let [text] = &texts[..] {
                single.push((parameter, text.clone()));
            }
            self.survey.ties.extend(texts.into_iter().map(|text| Tie::Gives { parameter, text }));
        }
        single
    }

    /// `server.router = router`
    pub(super) fn store(&mut self, place: Expr<'a>, value: Expr<'a>) {
        for def in self.resolver().denoted(place.unit, place.term, Space::Value).defs {
            self.hold(RouterId::of(def), value, &[]);
        }
    }

    fn hold(&mut self, holder: RouterId, value: Expr<'a>, texts: &[(RouterId, Fragment)]) {
        let sources = self.sources(value);
        let spots = self.places(&sources).into_iter().map(|place| place.spot);
        self.survey.ties.extend(spots.map(|spot| Tie::Holds {
            holder,
            spot,
            texts: texts.to_vec(),
        }));
    }

    /// Looks into a function for the routes that it leaves to its callers.
    pub(super) fn wrapper_call(&mut self, expr: Expr<'a>, depth: usize) {
        let Some(call) = expr.call().filter(|_| depth < MAX_WRAPPERS) else { return };
        for callee in
            self.evaluator.callees(expr).into_iter().filter(|it| !it.def.unit.is_prelude())
        {
            let function = callee.def;
            let frame =
                self.evaluator.enter(callee, Arguments::written(expr.unit, call), expr.frame);
            for site in self.resolver().calls_in(function) {
                let Some(inner) = site.call.map(|it| Expr::new(function.unit, it, frame)) else {
                    continue;
                };
                if self.fuel == 0 || !self.passes_on(inner, function) {
                    continue;
                }
                self.fuel -= 1;
                if self.is_open(Expr { frame: FrameId::NONE, ..inner }) {
                    self.for_each_element(inner, &mut |this| this.library_call(inner));
                } else {
                    self.wrapper_call(inner, depth + 1);
                }
            }
        }
    }

    /// Whether the arguments of a call are made from the parameters of a function.
    fn passes_on(&mut self, call: Expr<'a>, from: DefRef<'a>) -> bool {
        let args = call.call().into_iter().flat_map(|it| &it.args).map(|arg| call.with(arg.value));
        args.into_iter().any(|arg| {
            self.terms_in(arg).iter().any(|it| {
                matches!(*it.unit.term(it.term), Term::Param { function, .. } if function == from.id)
            })
        })
    }

    /// Whether the file of a call has left it to callers.
    fn is_open(&mut self, expr: Expr<'a>) -> bool {
        if expr.call().is_some_and(|call| self.resolver().chooses_method(expr.unit, call)) {
            return true;
        }
        let decorated = self.decorated.take();
        let is_open = self.invoked(expr).iter().any(|call| {
            let Some(roles) = call.function.roles() else { return false };
            roles.mount.iter().any(|role| self.is_open_mount(call, role))
                || roles
                    .route
                    .iter()
                    .any(|role| self.registration(call, role).is_some_and(|it| it.is_open()))
        });
        self.decorated = decorated;
        is_open
    }
}

/// Whether the name of one of a function's parameters suggests the path of a route.
pub(super) fn takes_path(function: DefRef<'_>) -> bool {
    const ENDINGS: [&str; 7] = ["path", "route", "pattern", "prefix", "url", "rule", "endpoint"];
    function.get().params.iter().any(|param| {
        let name = function.unit.facts.names.get(param.name).as_bytes();
        let end = |length: usize| &name[name.len().saturating_sub(length)..];
        ENDINGS.iter().any(|ending| end(ending.len()).eq_ignore_ascii_case(ending.as_bytes()))
    })
}
