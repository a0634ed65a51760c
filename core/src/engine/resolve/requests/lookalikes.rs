//! Calls that look like requests, where no client is found behind them.
//!
//! In generated code the look is enough, since a generator's runtime is made to be general and is
//! hard to follow. Anywhere else it is weaker [`Evidence`].
//!
//! ```js
//! client.get("/users")                                // nothing is known of `client`
//! client.post({ url: "/users/{id}" })
//! this.request({ path: "/users", method: "GET" })
//! ```

use super::clients::methods_among;
use super::hints::is_pathlike;
use super::wrappers::PATH_MEMBERS;
use super::{add, address};
use crate::engine::outline::requests::{Evidence, Request};
use crate::engine::resolve::DefRef;
use crate::engine::resolve::ty::Ty;
use crate::engine::resolve::values::{Callee, Evaluator, Expr, Part, Text, Value, Values};
use crate::engine::words;
use crate::facts::{DefKind, Name, Term};

impl<'a> Evaluator<'_, 'a> {
    pub(super) fn lookalike(
        &mut self,
        call: Expr<'a>,
        callees: &[Callee<'a>],
        is_wrapped: bool,
        found: &mut Vec<Request>,
    ) {
        let Some(written) = call.call() else { return };
        let names = &call.unit.0.facts.names;
        let called = match *call.unit.term(written.callee) {
            Term::Member { name, .. } => words::method(names.get(name).trim_start_matches('$')),
            _ => None,
        };
        let is_generated = call.unit.facts.generated;
        let is_opaque = callees.iter().all(|callee| self.is_only_declared(*callee));
        let has_more = called.is_some() && is_opaque || is_generated;
        if callees.iter().any(|callee| callee.def.unit.is_prelude()) || !has_more && is_wrapped {
            return;
        }

        let (mut urls, mut methods) = (Values::new(), Vec::new());
        for (at, arg) in written.args.iter().enumerate() {
            // Without such a name, only an object can hold a request.
            if !has_more && self.is_plain_data(call.with(arg.value)) {
                continue;
            }
            let mut values = self.evaluate(call.with(arg.value));
            let is_code = |value: &Value<'a>| matches!(value, Value::Function(..));
            // A function beside a path is a handler.
            if values.iter().any(is_code) && !is_generated {
                return;
            }
            let is_url = match arg.name {
                Name::NONE => at == 0 || is_generated,
                name => words::names_path(names.get(name)),
            };
            urls.extend(values.iter().filter(|_| is_url && has_more).cloned());
            methods.extend(methods_among(&values).into_iter().filter(|_| is_generated));
            values.retain(|value| matches!(value, Value::Object(..)));
            if values.is_empty() {
                continue;
            }
            if self.member_of_any(&values, "handler", call.frame).iter().any(is_code) {
                return;
            }
            methods.extend(methods_among(&self.member_of_any(&values, "method", call.frame)));
            for name in PATH_MEMBERS {
                urls.extend(self.member_of_any(&values, name, call.frame));
            }
        }
        if let Some(called) = called {
            methods = vec![called.to_ascii_uppercase()];
        }
        if methods.is_empty() {
            return;
        }
        let evidence = match is_generated {
            true => Evidence::Role,
            false if called.is_some() && self.is_named_as_client(call, callees) => Evidence::Name,
            false => Evidence::Look,
        };
        // A package's own type, such as a table of headers, is no client by its look alone.
        let callee = self.resolver.value_of(call.unit, written.callee);
        if evidence == Evidence::Look && matches!(self.resolver.types.get(callee), Ty::External(_))
        {
            return;
        }
        let is_url = |url: &Text<'a>| {
            is_rooted(url) || evidence == Evidence::Name && url.texts().any(is_pathlike)
        };
        for url in &urls {
            let Value::Text(url) = url else { continue };
            if let Some(address) = address::read(url, is_wrapped, false).filter(|_| is_url(url)) {
                let methods = methods.clone();
                add(found, Request { methods, address, is_local: false, evidence });
            }
        }
    }

    /// Whether its type tells that an expression is neither an object literal nor a function.
    fn is_plain_data(&mut self, expr: Expr<'a>) -> bool {
        let resolver = &mut *self.resolver;
        let ty = resolver.value_of(expr.unit, expr.term);
        resolver.types.alternatives(ty).iter().all(|&one| match resolver.types.get(one) {
            Ty::Instance(def, _) => {
                def.unit.is_prelude() && def.name() == resolver.dialect.text_type
            }
            other => matches!(other, Ty::Text(_) | Ty::Int(_)),
        }) && ty.is_known()
    }

    /// `api.get(…)`, or a `get` whose first parameter is `url`.
    fn is_named_as_client(&mut self, call: Expr<'a>, callees: &[Callee<'a>]) -> bool {
        let takes_url = |callee: &Callee<'a>| {
            let first = callee.def.get().params.first();
            first.is_some_and(|it| {
                callee.def.unit.facts.names.get(it.name).eq_ignore_ascii_case("url")
            })
        };
        let (unit, Some(written)) = (call.unit, call.call()) else { return false };
        let Term::Member { of, .. } = *unit.term(written.callee) else { return false };
        let mut is_first = true;
        callees.iter().any(takes_url)
            || self.resolver.has_term(unit, [of], |this, term| {
                let name = match *unit.term(term) {
                    Term::Member { name, .. } | Term::Free(name) => name,
                    Term::Def(def) => this.def(unit, def).get().name,
                    Term::Param { function, index } => {
                        let params = &this.def(unit, function).get().params;
                        params.get(index as usize).map_or(Name::NONE, |param| param.name)
                    }
                    _ => return false,
                };
                // Only the nearest name counts: `cache` in `client.cache.get(…)`.
                let name = unit.facts.names.get(name);
                !name.starts_with("__")
                    && std::mem::take(&mut is_first)
                    && words::names_client(name, this.dialect.libraries.clients())
            })
    }

    /// `new URL("/users/{id}", DUMMY_BASE)` in a generated function that also writes `{ method: "GET" }`,
    /// and hands both to its runtime.
    pub(super) fn prepared_request(&mut self, call: Expr<'a>, within: DefRef<'a>) -> Vec<Request> {
        let Some(first) = call.call().and_then(|call| call.args.first()) else { return Vec::new() };
        let mut literals = self.resolver.definitions_in(within);
        literals.retain(|def| def.get().kind == DefKind::Object);
        let literals: Vec<_> =
            literals.into_iter().map(|def| Value::Object(def, call.frame)).collect();
        let methods = methods_among(&self.member_of_any(&literals, "method", call.frame));
        let urls = self.evaluate(call.with(first.value));
        let urls =
            urls.iter().filter_map(Text::of).filter(|url| methods.len() == 1 && is_rooted(url));
        let base = Text::of(&Value::UNKNOWN).unwrap_or_default();
        let addresses = urls.filter_map(|url| address::read(&base.then(&url), false, false));
        let request = |address| Request {
            methods: methods.clone(),
            address,
            is_local: false,
            evidence: Evidence::Role,
        };
        addresses.map(request).collect()
    }

    /// Whether a function is a method of an interface, or a function type.
    fn is_only_declared(&mut self, callee: Callee<'a>) -> bool {
        let owner = self.resolver.owner_of(callee.def);
        let is_type = callee.def.get().name == Name::NONE && callee.def.get().value.is_none();
        is_type || owner.is_some_and(|owner| owner.get().kind == DefKind::Interface)
    }
}

/// `/users`, `${base}/users` or `http://localhost/users`.
fn is_rooted(url: &Text<'_>) -> bool {
    let first = url.parts().iter().find(|part| !matches!(part, Part::Hole(_)));
    url.has_scheme() || matches!(first, Some(Part::Written { text, .. }) if text.starts_with('/'))
}
