//! The servers and clients of a service that a schema declares, as a `.proto` file does.
//!
//! What is generated from the schema is often not in the repository. So code is tied to a service by
//! the names that generators use, which a library lists: `OrdersClient`, `RegisterOrdersServer`. A
//! name counts only if a schema declares that service, with that method.

use rustc_hash::FxHashSet;

use super::sources::{Origin, Source};
use super::{Survey, Tracer};
use crate::engine::outline::routes::{RouterId, Tie};
use crate::engine::project::folders_of;
use crate::engine::reads::Sym;
use crate::engine::resolve::ty::{Env, Ty};
use crate::engine::resolve::values::{Expr, FrameId};
use crate::engine::resolve::{DefRef, Hit, Resolver, UnitRef};
use crate::engine::server_roles::GeneratedNames;
use crate::engine::unit::numbered;
use crate::facts::{DefFlags, DefKind, Position, Registration, Site, Term, TermId};
use crate::graph::NodeKey;

/// How many terms of a type or an argument are searched for names.
const MAX_NAMES: usize = 12;

impl<'a> Resolver<'a> {
    pub(super) fn survey_services(&mut self, sites: &[&'a Site], survey: &mut Survey) {
        let (home, generated) = (self.home, self.dialect.libraries.servers().generated());
        if generated.clients.is_empty() && generated.servers.is_empty()
            || home.facts.generated
            || !self.is_declared(&Registration::service_key(""))
        {
            return;
        }
        for (id, class) in numbered(&home.0.facts).filter(|(_, def)| def.kind == DefKind::Class) {
            let bases = class.bases.iter().map(|base| last_name(home, base.term));
            for service in bases.flat_map(|base| services_in(&generated.servers, base)) {
                let class = self.def(home, id);
                let instance = self.types.intern(Ty::Instance(class, Env::EMPTY));
                Tracer::at(Position::default(), None)(self, survey)
                    .serve(service, &Origin::Typed(instance).alone());
            }
        }
        for site in sites {
            let Some(call) = site.call.map(|call| Expr::new(home, call, FrameId::NONE)) else {
                continue;
            };
            let Some(written) = call.call() else { continue };
            let name = last_name(home, written.callee);
            let services = named_services(&generated.servers, call);
            if !services.is_empty() {
                let decorated = self.decorated_by(site, call.term, survey);
                let mut tracer = Tracer::at(site.position, decorated)(self, survey);
                services.into_iter().for_each(|service| tracer.registration_of(service, call));
            } else if self.is_declared(&Registration::procedure_key(name)) {
                let source = self.enclosing(site.within, DefKind::is_callable);
                Tracer::at(site.position, None)(self, survey)
                    .client_call(call, name, source, generated);
            }
        }
    }

    fn is_declared(&mut self, key: &str) -> bool {
        !self.declarers(Sym::of(key)).is_empty()
    }

    /// The files of any language that register a key.
    fn declarers(&mut self, key: Sym) -> Vec<usize> {
        let project = self.project;
        let languages = 0..project.language_count();
        self.reads.extend(languages.clone().map(|it| project.registry_origin(it).key(key)));
        languages.flat_map(|language| project.registrants(language, key)).copied().collect()
    }

    /// The methods of a service, each once. Of several services of one name, those count whose
    /// package, such as `shop.v1`, the home file's imports spell best, and then the nearest.
    fn procedures_of(&mut self, service: &str) -> Vec<DefRef<'a>> {
        let (project, home) = (self.project, self.home.0);
        let key = Sym::of(&Registration::service_key(service));
        let is_imported = |word: &&str| {
            let specifiers = home.facts.imports.iter().map(|it| home.facts.names.get(it.specifier));
            specifiers.flat_map(|specifier| specifier.split(['/', '.'])).any(|part| part == *word)
        };
        let mut ranked = Vec::new();
        for unit in self.declarers(key).into_iter().filter_map(|file| project.unit(file)) {
            let folders = folders_of(&unit.path).zip(folders_of(&home.path));
            let nearness = folders.take_while(|(one, other)| one == other).count();
            for &term in unit.0.registered(key) {
                let Term::Def(id) = *unit.term(term) else { continue };
                let procedure = self.def(unit, id);
                let package = whole_name(procedure).and_then(|name| name.rsplit_once('.'));
                let spelt = package
                    .map_or(0, |(package, _)| package.split('.').filter(is_imported).count());
                ranked.push(((spelt, nearness), procedure));
            }
        }
        let best = ranked.iter().map(|(rank, _)| *rank).max();
        let mut seen = FxHashSet::default();
        let chosen =
            ranked.into_iter().filter(|&(rank, it)| Some(rank) == best && seen.insert(id_of(it)));
        chosen.map(|(_, procedure)| procedure).collect()
    }
}

impl<'a> Tracer<'_, 'a> {
    /// `RegisterOrdersServer(server, &orders{})`, or `@GrpcMethod("Orders", "Place")`.
    fn registration_of(&mut self, service: &str, call: Expr<'a>) {
        let args: Vec<_> =
            call.call().iter().flat_map(|it| &it.args).map(|it| call.with(it.value)).collect();
        let Some(function) = self.decorated else {
            let servers = self.sources_of_all(args);
            return self.serve(service, &servers);
        };
        let own = function.unit.0.facts.names.get(function.get().name);
        let name = args.get(1).map_or(own, |it| last_name(it.unit, it.term));
        for procedure in self.resolver().procedures_of(service) {
            if let Some(handler) = function.node().filter(|_| is_named(procedure, name)) {
                self.survey.ties.push(Tie::Answers { procedure: id_of(procedure), handler });
            }
        }
    }

    /// Ties each method of a service to the member of that name.
    fn serve(&mut self, service: &str, servers: &[Source<'a>]) {
        for procedure in self.resolver().procedures_of(service) {
            let name = procedure.unit.0.facts.names.get(procedure.get().name);
            let lower = name.get(..1).map(|first| first.to_lowercase() + &name[1..]);
            for &server in servers {
                let spellings = [Some(name), lower.as_deref()].into_iter().flatten();
                let handlers = spellings.map(|it| self.implementations(server, Sym::of(it)));
                let procedure = id_of(procedure);
                let handlers: Vec<_> = handlers.flatten().collect();
                self.survey.ties.extend(
                    handlers.into_iter().map(|handler| Tie::Answers { procedure, handler }),
                );
            }
        }
    }

    fn implementations(&mut self, server: Source<'a>, name: Sym) -> Vec<NodeKey> {
        let resolver = self.resolver();
        let ty = match server.origin {
            Origin::Call(expr) | Origin::Other(expr) => resolver.value_of(expr.unit, expr.term),
            Origin::Def(def, _) => resolver.types.intern(Ty::Instance(def, Env::EMPTY)),
            Origin::Parameter(function, index) => resolver.param_value(function, index as usize),
            Origin::Holder(def) => resolver.returns(def),
            Origin::Typed(ty) => ty,
            Origin::Within => return Vec::new(),
        };
        let member = match resolver.members(ty, resolver.well_known(name)).hits.first() {
            Some(&Hit::Member(member)) => member.def,
            Some(&Hit::Guess(def)) => def,
            _ => return Vec::new(),
        };
        // The generated base answers every call with an error, and an interface answers none.
        let servers = &resolver.dialect.libraries.servers().generated().servers;
        let is_placeholder = resolver.owner_of(member).is_some_and(|owner| {
            let name = owner.unit.0.facts.names.get(owner.get().name);
            owner.get().kind == DefKind::Interface
                || owner.get().bases.is_empty() && services_in(servers, name).next().is_some()
        });
        let sources =
            if is_placeholder { Vec::new() } else { self.definition(member, FrameId::NONE) };
        self.answer(&sources, None).functions.into_iter().filter_map(DefRef::node).collect()
    }

    /// `orders.Place(…)`, where `orders` is made as a client of a service, or is declared to be one.
    fn client_call(
        &mut self,
        call: Expr<'a>,
        name: &str,
        source: NodeKey,
        generated: &GeneratedNames,
    ) {
        let clients = self.receiver(call);
        for service in clients
            .into_iter()
            .flat_map(|it| self.services_of(it, generated, 0))
            .collect::<Vec<_>>()
        {
            let mut procedures = self.resolver().procedures_of(service);
            procedures.retain(|&procedure| is_named(procedure, name));
            let (position, is_guess) = (self.position, procedures.len() > 1);
            let ids = procedures.into_iter().map(id_of);
            self.survey.ties.extend(ids.map(|procedure| Tie::Calls {
                procedure,
                source,
                position,
                is_guess,
            }));
        }
    }

    fn services_of(
        &mut self,
        client: Source<'a>,
        generated: &GeneratedNames,
        depth: usize,
    ) -> Vec<&'a str> {
        let declared = |unit: UnitRef<'a>, term: Option<TermId>| {
            term.map(|term| {
                named_services(&generated.clients, Expr::new(unit, term, FrameId::NONE))
            })
        };
        let mut services = match client.origin {
            Origin::Call(expr) | Origin::Other(expr) => named_services(&generated.clients, expr),
            Origin::Holder(def) => declared(def.unit, def.get().declared).unwrap_or_default(),
            Origin::Parameter(function, index) => {
                let param = function.get().params.get(index as usize);
                declared(function.unit, param.and_then(|it| it.declared)).unwrap_or_default()
            }
            Origin::Typed(ty) => {
                let class =
                    self.resolver().def_of(ty).filter(|it| it.get().kind == DefKind::Interface);
                let name = class.map_or("", |it| it.unit.0.facts.names.get(it.get().name));
                services_in(&generated.clients, name).collect()
            }
            Origin::Def(..) | Origin::Within => Vec::new(),
        };
        services.extend(
            client.via.and_then(|def| declared(def.unit, def.get().declared)).into_iter().flatten(),
        );
        // The repository's own function may give the client.
        if let (Origin::Call(expr), true, 0..4) = (client.origin, services.is_empty(), depth) {
            for function in self.evaluator.callees(expr).into_iter().map(|callee| callee.def) {
                self.resolver().read_body(function);
                services
                    .extend(declared(function.unit, function.get().declared).into_iter().flatten());
                let value =
                    function.get().value.map(|it| Expr::new(function.unit, it, FrameId::NONE));
                for inner in self.sources_of_all(value) {
                    services.extend(self.services_of(inner, generated, depth + 1));
                }
            }
        }
        services.dedup();
        services
    }
}

/// The services that a call or a type may name. A pattern without `{}` is the whole name, and the
/// service stands among the arguments: `createClient(Orders, transport)`, `Client<typeof Orders>`.
fn named_services<'a>(patterns: &[String], expr: Expr<'a>) -> Vec<&'a str> {
    let unit = expr.unit;
    let (head, args): (TermId, Vec<TermId>) = match *unit.0.term(expr.term) {
        Term::Call(ref call) => {
            (call.callee, call.args.iter().take(1).map(|it| it.value).collect())
        }
        Term::Apply { of, ref args } => (of, args.to_vec()),
        Term::Typed(of) | Term::Marked { of, .. } => {
            return named_services(patterns, expr.with(of));
        }
        Term::Tuple(ref all) | Term::Union(ref all) => {
            return all
                .iter()
                .take(2)
                .flat_map(|&it| services_in(patterns, last_name(unit, it)))
                .collect();
        }
        _ => (expr.term, Vec::new()),
    };
    let name = last_name(unit, head);
    let mut services: Vec<&str> = services_in(patterns, name).collect();
    if patterns.iter().any(|pattern| pattern == name) {
        // `shop.Orders.service`
        let holder = |&term: &TermId| match *unit.term(term) {
            Term::Member { of, .. } | Term::TypeOf(of) => Some(of),
            _ => None,
        };
        let chains = args.into_iter().flat_map(|arg| std::iter::successors(Some(arg), holder));
        services.extend(
            chains.take(MAX_NAMES).map(|term| last_name(unit, term)).filter(|it| !it.is_empty()),
        );
    }
    services
}

/// The `Orders` of `NewOrdersClient`, for each pattern such as `New{}Client` that fits.
fn services_in<'a>(patterns: &[String], name: &'a str) -> impl Iterator<Item = &'a str> {
    patterns.iter().filter_map(move |pattern| {
        let (before, after) = pattern.split_once("{}")?;
        name.strip_prefix(before)?.strip_suffix(after).filter(|service| !service.is_empty())
    })
}

fn last_name(unit: UnitRef<'_>, term: TermId) -> &str {
    let facts = &unit.0.facts;
    match *unit.term(term) {
        Term::Member { name, .. } | Term::Free(name) | Term::Text(name) => facts.names.get(name),
        Term::Def(id) => facts.names.get(facts.defs[id.index()].name),
        Term::Marked { of, .. } | Term::Apply { of, .. } if of < term => {
            if let Term::Member { name, .. } | Term::Free(name) = *unit.term(of) {
                facts.names.get(name)
            } else {
                ""
            }
        }
        _ => "",
    }
}

fn is_named(procedure: DefRef<'_>, name: &str) -> bool {
    procedure.unit.facts.names.get(procedure.get().name).eq_ignore_ascii_case(name)
}

/// `shop.v1.Orders/Place`, if a definition is the method of a service.
pub(super) fn whole_name(def: DefRef<'_>) -> Option<&str> {
    let is_declared = def.get().kind == DefKind::Function && def.is(DefFlags::HIDDEN);
    match *def.unit.term(def.get().value.filter(|_| is_declared)?) {
        Term::Text(name) => Some(def.unit.0.facts.names.get(name)),
        _ => None,
    }
}

pub(super) fn procedure_id(whole_name: &str) -> RouterId {
    RouterId(Sym::of(whole_name).0)
}

fn id_of(procedure: DefRef<'_>) -> RouterId {
    procedure_id(whole_name(procedure).unwrap_or_default())
}
