//! Turns a call of a library into routes.

use super::Tracer;
use super::handlers::Answer;
use super::operands::Invoked;
use super::sources::{Origin, Sources};
use super::spots::Place;
use crate::engine::outline::routes::{Endpoint, Fragment, Part, RouterId, Spot, Tie, Traits};
use crate::engine::resolve::ty::{Env, Ty};
use crate::engine::resolve::values::Expr;
use crate::engine::resolve::{DefRef, Hit};
use crate::engine::server_roles::RouteRole;
use crate::engine::unit::{Table, row};
use crate::facts::{DefKind, Term, TermId};
use crate::graph::NodeKey;

/// The methods of HTTP, as functions and as the members of a view are named after them.
const METHODS: [&str; 9] =
    ["get", "post", "put", "patch", "delete", "head", "options", "trace", "connect"];

/// One method that a call registers, with any more of a path that goes with it.
struct Action {
    method: String,
    path: Option<Fragment>,
    handlers: Vec<NodeKey>,
}

/// What a call with the role `route` is given.
pub(super) struct Registration<'a> {
    paths: Vec<Fragment>,
    answer: Answer<'a>,
    middleware: Vec<NodeKey>,
}

impl Registration<'_> {
    /// Whether it is left to the callers of the function around it, each of which gives it another
    /// path and another handler.
    pub(super) fn is_open(&self) -> bool {
        self.answer.is_given && self.paths.iter().any(|path| path.literal().is_none())
    }
}

impl<'a> Tracer<'_, 'a> {
    /// Of several functions that the call may run, the first that makes sense of it counts.
    pub(super) fn library_call(&mut self, expr: Expr<'a>) {
        for call in self.invoked(expr) {
            let Some(roles) = call.function.roles() else { continue };
            roles.router.iter().for_each(|role| self.router(&call, role));
            // A decorator that is a router on a class is a route only on a method.
            let is_for_classes = roles.router.as_ref().is_some_and(|role| role.within.is_some());
            if is_for_classes && self.decorated_method().is_none() {
                continue;
            }
            roles.paths.iter().for_each(|role| self.set_paths(&call, role));
            let is_done =
                roles.mount.iter().any(|it| self.is_open_mount(&call, it) || self.mount(&call, it));
            if is_done || roles.route.iter().any(|role| self.route(&call, role)) {
                return;
            }
        }
    }

    /// `None` if the call has no path or no handler, as `app.get("port")` has not.
    pub(super) fn registration(
        &mut self,
        call: &Invoked<'a>,
        role: &'a RouteRole,
    ) -> Option<Registration<'a>> {
        let mut paths = self.texts(call, &role.path);
        if role.path.0.is_empty() {
            paths = self.paths_of_method();
        }
        if paths.is_empty() {
            let required = role.path.0.iter().filter_map(|operand| operand.parameter());
            if self.decorated.is_none() && required.count() > 0 {
                return None;
            }
            let name = self
                .decorated
                .filter(|_| role.by_name)
                .map(|it| it.unit.facts.names.get(it.get().name).to_owned());
            paths.push(name.map(|name| Fragment::text(&name)).unwrap_or_default());
        }
        paths.iter_mut().for_each(|path| path.is_regex = role.regex);

        let mut given = self.handler_arguments(call, role);
        if role.handler.0.is_empty() && self.decorated.is_none() {
            given.extend(self.applied_to(call.expr));
        }
        let entry = role.entry.as_deref();
        let answer = match (given.pop(), self.decorated) {
            (Some(last), _) => self.answer(&last, entry),
            (None, Some(def)) if def.get().kind == DefKind::Class => {
                Answer { class: Some((def, None)), ..Answer::default() }
            }
            (None, Some(def)) => Answer { functions: vec![def], ..Answer::default() },
            // A wrapper that is itself a decorator returns this one.
            (None, None) => Answer { is_given: true, ..Answer::default() },
        };
        given.extend(self.all_sources(call, &role.middleware).into_iter().map(|it| vec![it]));
        let middleware = given.iter().flat_map(|sources| self.answer(sources, entry).functions);
        let mut middleware: Vec<NodeKey> = middleware.filter_map(DefRef::node).collect();
        middleware.sort_unstable();
        middleware.dedup();
        Some(Registration { paths, answer, middleware })
    }

    /// What may be a function among the operands `handler`, each with its alternatives.
    fn handler_arguments(&mut self, call: &Invoked<'a>, role: &'a RouteRole) -> Vec<Sources<'a>> {
        let mut given: Vec<Sources<'a>> = Vec::new();
        for operand in &role.handler.0 {
            let Some(parameter) = operand.parameter().filter(|_| operand.members.is_empty()) else {
                given.push(self.operand_sources(call, operand));
                continue;
            };
            for expr in self.written(call, parameter) {
                let sources = self.sources(expr);
                let is_list =
                    self.evaluator.evaluate(expr).iter().any(|it| !it.elements().is_empty());
                match is_list {
                    true => given.extend(sources.into_iter().map(|source| vec![source])),
                    false if sources.is_empty() && expr.term != TermId::NOTHING => {
                        given.push(Origin::Other(expr).alone());
                    }
                    false => given.push(sources),
                }
            }
        }
        let is_data = |origin: Origin<'a>| match origin {
            Origin::Other(expr) => matches!(expr.unit.term(expr.term), Term::Text(_)),
            Origin::Def(def, _) => def.get().kind == DefKind::Object,
            _ => false,
        };
        given.retain(|sources| !sources.iter().all(|source| is_data(source.origin)));
        given
    }

    /// Returns whether the call is a route.
    fn route(&mut self, call: &Invoked<'a>, role: &'a RouteRole) -> bool {
        let Some(found) = self.registration(call, role) else { return false };
        let has_handler = !found.answer.is_given || !self.handler_arguments(call, role).is_empty();
        if found.is_open() || !has_handler {
            return has_handler;
        }
        let mut traits = Traits::empty();
        traits.set(Traits::SUBTREE, role.subtree);
        traits.set(
            Traits::STRICT_SLASHES,
            call.function.unit.stub.as_ref().is_some_and(|it| it.strict_slashes),
        );
        let class = self.decorated_class().map(RouterId::of);
        let versions = self.decorated.and_then(|function| self.versions_of(function));
        let (home, position) = (self.resolver().home, self.position);
        let in_place =
            found.answer.functions.iter().filter(|it| it.unit == home && it.node().is_none());
        let in_place = in_place.map(|it| it.get().span).filter(|it| it.start_line >= position.line);
        let end_line = in_place.map(|span| span.end_line).max().unwrap_or(position.line);
        let (before, after) = (self.before(call, role), Fragment::text(&role.after));
        let later = self.later_methods(call.expr);

        for Place { spot, methods, .. } in self.targets(call, role.on.as_ref()) {
            let is_doubtful =
                class == Some(spot.router) || self.survey.doubtful.contains(&spot.router);
            traits.set(Traits::NEEDS_ROUTER, is_doubtful);
            let limited = later.clone().or_else(|| self.words(call, &role.methods)).or(methods);
            for path in &found.paths {
                let (written, path) = split_method(path);
                let at = spot.below(&[&before[..], &[path]].concat());
                if let (Some((class, _)), false) = (found.answer.class, role.actions.is_empty()) {
                    self.mount_class(class, &at);
                }
                let limited = written.map(|method| vec![method]).or_else(|| limited.clone());
                for Action { method, path, handlers } in
                    self.actions(call, role, &found.answer, limited)
                {
                    let more: Vec<_> = path
                        .into_iter()
                        .chain((!role.after.is_empty()).then(|| after.clone()))
                        .collect();
                    let (middleware, versions) = (found.middleware.clone(), versions.clone());
                    let at = at.below(&more);
                    let endpoint = Endpoint {
                        at,
                        method,
                        handlers,
                        middleware,
                        versions,
                        position,
                        end_line,
                        traits,
                        procedure: None,
                    };
                    self.survey.endpoints.push(endpoint);
                }
            }
        }
        true
    }

    /// The routes that decorators put on a class, and on its bases, lie below its own.
    fn mount_class(&mut self, class: DefRef<'a>, on: &Spot) {
        let classes = [class].into_iter().chain(self.resolver().classes_above(class));
        let routers = classes.filter(|class| !class.unit.is_prelude()).map(RouterId::of);
        let mounts = routers.map(|router| Tie::Mount { on: on.clone(), router, replaces: false });
        self.survey.ties.extend(mounts);
    }

    fn before(&mut self, call: &Invoked<'a>, role: &'a RouteRole) -> Vec<Fragment> {
        let is_true = |expr: &Expr<'a>| *expr.unit.term(expr.term) == Term::Int(1);
        let given =
            role.before.iter().filter(|(flag, _)| self.written(call, flag).iter().any(is_true));
        given.map(|(_, text)| Fragment::text(text)).collect()
    }

    fn actions(
        &mut self,
        call: &Invoked<'a>,
        role: &'a RouteRole,
        answer: &Answer<'a>,
        limited: Option<Vec<String>>,
    ) -> Vec<Action> {
        let limited =
            limited.map(|methods| methods.iter().map(|it| normal_method(it)).collect::<Vec<_>>());
        let name = call.function.unit.0.facts.names.get(call.function.get().name);
        let own = METHODS.iter().find(|method| method.eq_ignore_ascii_case(name)).copied();
        let mut handlers: Vec<NodeKey> =
            answer.functions.iter().filter_map(|it| it.node()).collect();
        if let Some((class, made)) = answer.class {
            let mut actions = self.actions_of_class(class, made, role);
            let allowed = limited.clone().or(own.map(|method| vec![normal_method(method)]));
            actions.retain(|action| allowed.as_ref().is_none_or(|it| it.contains(&action.method)));
            if !actions.is_empty() || !role.actions.is_empty() {
                return actions;
            }
            handlers.extend(class.node());
        }
        let usual = || vec![normal_method(role.method.as_deref().or(own).unwrap_or("ANY"))];
        let methods = limited.unwrap_or_else(usual).into_iter();
        methods.map(|method| Action { method, path: None, handlers: handlers.clone() }).collect()
    }

    /// A method that a library's base provides is answered by the class itself.
    fn actions_of_class(
        &mut self,
        class: DefRef<'a>,
        made: Option<Expr<'a>>,
        role: &'a RouteRole,
    ) -> Vec<Action> {
        let listed = role.actions.iter().map(|(member, route)| {
            let (method, path) = route.split_once(' ').unwrap_or((route, ""));
            (member.as_str(), method, Some(Fragment::text(path)))
        });
        let mut wanted: Vec<_> = listed.collect();
        if let Some(made) = made.filter(|_| wanted.is_empty()) {
            wanted.extend(
                self.named_actions(made).into_iter().map(|(member, method)| (member, method, None)),
            );
        }
        if wanted.is_empty() {
            wanted.extend(METHODS.map(|method| (method, method, None)));
        }
        let instance = self.resolver().types.intern(Ty::Instance(class, Env::EMPTY));
        let found = wanted.into_iter().filter_map(|(member, method, path)| {
            let def = match *self.lookup(instance, member).hits.first()? {
                Hit::Member(member) => member.def,
                Hit::Guess(def) => def,
                _ => return None,
            };
            let handlers = def.node().or(class.node()).into_iter().collect();
            Some(Action { method: normal_method(method), path, handlers })
        });
        found.collect()
    }

    /// The members, each with its method, that `Users.as_view({"get": "list"})` names.
    fn named_actions(&mut self, made: Expr<'a>) -> Vec<(&'a str, &'a str)> {
        let tables = made.call().and_then(|call| call.args.first()).map(|it| made.with(it.value));
        let tables = self.sources_of_all(tables).into_iter().filter_map(|it| match it.origin {
            Origin::Call(table) => Some((table.unit.0, table.call()?)),
            _ => None,
        });
        let entries = tables.flat_map(|(unit, table)| table.args.iter().map(move |it| (unit, it)));
        let actions = entries.filter_map(|(unit, entry)| match *unit.term(entry.value) {
            Term::Text(member) => {
                Some((unit.facts.names.get(member), unit.facts.names.get(entry.name)))
            }
            _ => None,
        });
        actions.filter(|(_, method)| METHODS.contains(method)).collect()
    }

    /// The `GET` of `HandleFunc("/", home).Name("home").Methods("GET")`.
    fn later_methods(&mut self, call: Expr<'a>) -> Option<Vec<String>> {
        let mut links = vec![call.term];
        while let Some(term) = links.pop() {
            for next in self.calls_on(call.with(term)) {
                let invoked = self.invoked(call.with(next));
                let role = invoked.first().and_then(|it| it.function.roles()?.router.as_ref());
                match role.zip(invoked.first()).and_then(|(role, it)| self.words(it, &role.methods))
                {
                    Some(methods) => return Some(methods),
                    None if role.is_some() => links.push(next),
                    None => {}
                }
            }
        }
        None
    }

    /// The `show` of `router.get("/")(show)`, which applies a decorator by hand.
    fn applied_to(&mut self, decorator: Expr<'a>) -> Option<Sources<'a>> {
        let home = Some(self.resolver().home).filter(|&home| home == decorator.unit)?;
        let applied = self.survey.applied.get_or_insert_with(|| {
            let calls = home.facts.terms.iter().filter_map(|term| match term {
                Term::Call(call) if matches!(home.term(call.callee), Term::Call(_)) => {
                    Some((call.callee, call.args.first()?.value))
                }
                _ => None,
            });
            calls.collect()
        });
        let subject = *applied.get(&decorator.term)?;
        Some(self.sources(decorator.with(subject)))
    }

    fn calls_on(&mut self, receiver: Expr<'a>) -> Vec<TermId> {
        let home = self.resolver().home;
        let chained = |terms: &mut dyn Iterator<Item = TermId>| {
            let mut table = Table::default();
            for term in terms {
                if let Term::Call(call) = receiver.unit.term(term)
                    && let Term::Member { of, .. } = *receiver.unit.term(call.callee)
                {
                    table.entry(of).or_default().push(term);
                }
            }
            table
        };
        if receiver.unit != home {
            let function = self.evaluator.function_of(receiver.frame);
            let sites = function.map(|it| self.resolver().calls_in(it)).unwrap_or_default();
            return row(&chained(&mut sites.iter().filter_map(|it| it.call)), &receiver.term)
                .to_vec();
        }
        let sites = self.evaluator.resolver.sites();
        let all = || chained(&mut sites.iter().filter_map(|site| site.call));
        row(self.survey.chained.get_or_insert_with(all), &receiver.term).to_vec()
    }
}

fn normal_method(method: &str) -> String {
    match method.to_ascii_uppercase() {
        any if matches!(&*any, "*" | "ALL" | "") => "ANY".to_owned(),
        method => method,
    }
}

/// `GET /users` has its method in its path.
fn split_method(path: &Fragment) -> (Option<String>, Fragment) {
    let mut path = path.clone();
    let Some(Part::Text(text)) = path.parts.first_mut() else { return (None, path) };
    let is_method = |word: &str| !word.is_empty() && word.bytes().all(|it| it.is_ascii_uppercase());
    let Some((method, rest)) = text.split_once(' ').filter(|(method, _)| is_method(method)) else {
        return (None, path);
    };
    let method = method.to_owned();
    *text = rest.trim_start().to_owned();
    path.parts.retain(|part| !matches!(part, Part::Text(text) if text.is_empty()));
    (Some(method), path)
}
