//! Notes which routers lie below which, and what a call or a decorator sets for a router.

use super::Tracer;
use super::operands::Invoked;
use super::sources::{Origin, Source, Sources};
use super::spots::{Place, below, is_result, result_id};
use crate::engine::outline::routes::{Endpoint, Fragment, Part, RouterId, Settings, Spot, Tie};
use crate::engine::resolve::DefRef;
use crate::engine::resolve::values::{Expr, FrameId, Value};
use crate::engine::roles::Operand;
use crate::engine::server_roles::{MountRole, PathsRole, RouterRole};
use crate::facts::{DefKind, Term};

/// How deep tables of mounts, and objects of procedures, may nest.
const MAX_NESTING: usize = 8;

impl<'a> Tracer<'_, 'a> {
    /// The routers that a call adds to: the operand, else the receiver, else what is decorated.
    pub(super) fn targets(&mut self, call: &Invoked<'a>, on: Option<&'a Operand>) -> Vec<Place> {
        let sources = match on {
            Some(on)
                if is_result(on) && call.function.roles().is_some_and(|it| it.router.is_some()) =>
            {
                return vec![Place::root(self.new_router(call))];
            }
            Some(on) if is_result(on) => return vec![Place::root(result_id(call.expr))],
            Some(on) => self.operand_sources(call, on),
            None if call.function.get().kind == DefKind::Method
                || call.function.get().parent.is_some() =>
            {
                self.receiver(call.expr)
            }
            None => {
                let class =
                    self.decorated_class().map_or(RouterId::of(call.function), RouterId::of);
                return vec![Place::root(class)];
            }
        };
        let places = self.places(&sources);
        // A router that could not be followed still has its routes.
        let is_lost = places.is_empty() && on.is_none();
        if is_lost { vec![Place::root(result_id(call.expr))] } else { places }
    }

    pub(super) fn decorated_class(&mut self) -> Option<DefRef<'a>> {
        let decorated = self.decorated?;
        let is_class = matches!(decorated.get().kind, DefKind::Class | DefKind::Interface);
        if is_class { Some(decorated) } else { self.resolver().owner_of(decorated) }
    }

    /// The routers that a call mounts.
    pub(super) fn mounted(&mut self, call: &Invoked<'a>, role: &'a MountRole) -> Vec<Place> {
        if role.router.0.iter().any(is_result) {
            return vec![Place::root(self.new_router(call))];
        }
        let sources = self.all_sources(call, &role.router);
        let mut routers = self.routers(&sources);
        // Where no handler could stand, any parameter may hold a router.
        for source in
            sources.iter().filter(|_| call.function.roles().is_some_and(|it| it.route.is_none()))
        {
            if let (Origin::Parameter(function, index), None) = (source.origin, &role.on) {
                routers.push(Place::root(self.parameter(function, index)));
            }
        }
        routers
    }

    /// A class stands for the routes that decorators put on it.
    fn routers(&mut self, sources: &Sources<'a>) -> Vec<Place> {
        let places = self.places(sources).into_iter();
        let classes = sources.iter().filter_map(|source| match source.origin {
            Origin::Def(class, _) if class.get().kind == DefKind::Class => Some(class),
            _ => None,
        });
        let decorated = classes.filter(|class| !class.get().decorators.is_empty());
        let is_for_classes = self.decorated.is_some_and(|it| it.get().kind == DefKind::Class);
        places
            .chain(decorated.filter(|_| is_for_classes).map(RouterId::of).map(Place::root))
            .collect()
    }

    /// Whether a mount is left to the callers of the function around it, each of which gives it
    /// another prefix and another router.
    pub(super) fn is_open_mount(&mut self, call: &Invoked<'a>, role: &'a MountRole) -> bool {
        let is_given =
            |source: &Source<'a>| matches!(source.origin, Origin::Parameter(..) | Origin::Within);
        let prefixes = self.texts(call, &role.prefix);
        let routers: Vec<_> = self.all_sources(call, &role.router);
        prefixes.iter().any(Fragment::has_argument)
            && routers.last().is_some_and(is_given)
            && call.args.list.len() > 1
    }

    /// Returns whether the call surely mounts something.
    pub(super) fn mount(&mut self, call: &Invoked<'a>, role: &'a MountRole) -> bool {
        if let Some(each) = &role.each {
            let entries = self.operand_sources(call, each);
            self.mount_entries(&entries, &Spot::root(result_id(call.expr)), role, 0);
            return true;
        }
        let mut routers = self.mounted(call, role);
        let setups = self.all_sources(call, &role.setup);
        let setups: Vec<_> = setups.into_iter().flat_map(|it| self.functions_in(it)).collect();
        let folders = self.texts(call, &role.folder);
        let folders: Vec<_> =
            folders.iter().filter_map(|it| folder_of(&call.expr.unit.path, it)).collect();
        if routers.is_empty() && setups.is_empty() && folders.is_empty() {
            return false;
        }
        let places = self.targets(call, role.on.as_ref());
        routers.retain(|below| places.iter().all(|place| place.spot.router != below.spot.router));
        let mut prefixes = self.texts(call, &role.prefix);
        // What is not known may be no prefix at all, as in `app.use(guard, router)`.
        prefixes.retain(|prefix| !prefix.is_unknown() || prefix.has_argument());
        let taken = self.prefixes_taken_off(call, role);
        prefixes.retain(|prefix| !taken.iter().any(|it| same_path(it, prefix)));
        prefixes.iter_mut().for_each(|prefix| prefix.is_regex = role.regex);
        let replaces = role.replaces && prefixes.iter().any(|prefix| !prefix.is_unknown());
        for place in places {
            let base = if role.whole_path { Spot::root(place.spot.router) } else { place.spot };
            for on in below(&base, &prefixes) {
                let mounts = routers.iter().map(|it| Tie::Mount {
                    on: on.clone(),
                    router: it.spot.router,
                    replaces,
                });
                let holders = setups.iter().map(|&function| RouterId::of_parameter(function, 0));
                let holds = holders.map(|holder| Tie::Holds {
                    holder,
                    spot: on.clone(),
                    texts: Vec::new(),
                });
                let loads =
                    folders.iter().map(|it| Tie::Loads { folder: it.clone(), spot: on.clone() });
                self.survey.ties.extend(mounts.chain(holds).chain(loads));
            }
        }
        routers.iter().any(|router| router.is_sure) || !setups.is_empty()
    }

    /// `Mount("/api", StripPrefix("/api", mux))` has its prefix twice, and means it once.
    fn prefixes_taken_off(&mut self, call: &Invoked<'a>, role: &'a MountRole) -> Vec<Fragment> {
        let mut taken = Vec::new();
        for source in self.all_sources(call, &role.router).into_iter().filter(|_| role.on.is_none())
        {
            let Origin::Call(inner) = source.origin else { continue };
            for inner in self.invoked(inner) {
                let roles = inner.function.roles().filter(|roles| roles.router.is_none());
                let wrapper = roles.and_then(|roles| roles.mount.as_ref());
                if let Some(wrapper) = wrapper.filter(|it| it.on.as_ref().is_some_and(is_result)) {
                    taken.extend(self.texts(&inner, &wrapper.prefix));
                }
            }
        }
        taken
    }

    /// `[{ path: "admin", module: Admin, children: […] }]`
    fn mount_entries(
        &mut self,
        entries: &Sources<'a>,
        above: &Spot,
        role: &'a MountRole,
        depth: usize,
    ) {
        let last = |operand: &'a Operand| operand.members.last().map(String::as_str);
        let [prefix, router] = [&role.prefix, &role.router].map(|it| it.0.first().and_then(last));
        for &entry in entries.iter().filter(|_| depth < MAX_NESTING) {
            let Origin::Def(def, frame) = entry.origin else { continue };
            if def.get().kind == DefKind::Class {
                let router = RouterId::of(def);
                self.survey.ties.push(Tie::Mount { on: above.clone(), router, replaces: false });
                continue;
            }
            let object = [Value::Object(def, frame)];
            let prefixes = prefix.map(|name| self.evaluator.member_of_any(&object, name, frame));
            let prefixes = self.fragments(prefixes.unwrap_or_default(), false);
            let names = [router, role.children.as_deref()].into_iter().flatten();
            let inner: Vec<_> = names.flat_map(|name| self.member_of(entry, name)).collect();
            for spot in below(above, &prefixes) {
                self.mount_entries(&inner, &spot, role, depth + 1);
            }
        }
    }

    /// What a call with the role `router` does where it stands.
    pub(super) fn router(&mut self, call: &Invoked<'a>, role: &'a RouterRole) {
        if role.within.is_some() && self.decorated_method().is_some() {
            self.mount_result(call, role);
            return;
        }
        if let (Some(application), Some(class)) = (role.within.clone(), self.decorated_class()) {
            let router = RouterId::of(class);
            self.note_prefix(router, call, role);
            self.copy_classes(router, class);
            let versions = self.words(call, &role.version);
            return self.survey.ties.push(Tie::Within { router, application, versions });
        }
        for record in self.all_sources(call, &role.procedures) {
            self.procedures(record, &Spot::root(result_id(call.expr)), 0);
        }
        // `super().__init__(prefix="/users")`
        let Some(callee) = call.expr.call().map(|written| written.callee) else { return };
        let head =
            if let Term::Member { of, .. } = *call.expr.unit.term(callee) { of } else { callee };
        if role.of.0.is_empty() && matches!(call.expr.unit.term(head), Term::Super { .. }) {
            let own = self.sources(call.expr.with(head));
            self.places(&own)
                .into_iter()
                .for_each(|it| self.note_prefix(it.spot.router, call, role));
        }
    }

    fn procedures(&mut self, record: Source<'a>, above: &Spot, depth: usize) {
        let Origin::Def(object, frame) = record.origin else { return };
        if object.get().kind != DefKind::Object || depth > MAX_NESTING {
            return;
        }
        for base in &object.get().bases {
            for spread in self.sources(Expr::new(object.unit, base.term, frame)) {
                self.procedures(spread, above, depth + 1);
            }
        }
        for member in self.resolver().definitions_in(object) {
            let name = member.unit.0.facts.names.get(member.get().name);
            if name.is_empty() {
                continue;
            }
            let (at, sources) =
                (above.below(&[Fragment::text(name)]), self.definition(member, frame));
            let routers = self.routers(&sources);
            let is_record = |it: &Source<'a>| matches!(it.origin, Origin::Def(def, _) if def.get().kind == DefKind::Object);
            if sources.iter().any(is_record) {
                sources.into_iter().for_each(|inner| self.procedures(inner, &at, depth + 1));
            } else if !routers.is_empty() {
                let mounts = routers.into_iter().map(|it| Tie::Mount {
                    on: at.clone(),
                    router: it.spot.router,
                    replaces: false,
                });
                self.survey.ties.extend(mounts);
            } else if let Some(&source) =
                sources.iter().find(|it| matches!(it.origin, Origin::Call(_)))
            {
                let is_here = member.unit == self.resolver().home;
                let position = if is_here { member.get().span.name } else { self.position };
                let answer = self.answer(&[source], None);
                let handlers = answer.functions.iter().filter_map(|it| it.node()).collect();
                self.survey
                    .endpoints
                    .push(Endpoint { handlers, ..Endpoint::new(at, "RPC", position) });
            }
        }
    }

    /// What a call with the role `paths` sets.
    pub(super) fn set_paths(&mut self, call: &Invoked<'a>, role: &'a PathsRole) {
        let prefixes = self.texts(call, &role.prefix).into_iter().filter(|it| !it.is_unknown());
        let Some(name) = role.application.clone() else {
            for prefix in prefixes {
                for place in self.targets(call, None) {
                    self.survey
                        .ties
                        .push(Tie::Prefix { router: place.spot.router, prefix: prefix.clone() });
                }
            }
            return;
        };
        let mark = self.words(call, &role.version_mark).and_then(|marks| marks.into_iter().next());
        let mut except = self.texts(call, &role.except);
        except.retain(|path| path.literal().is_some());
        let settings = Settings {
            prefix: prefixes.into_iter().next(),
            except,
            versions: self.words(call, &role.version),
            version_mark: mark
                .or_else(|| role.default_mark.clone())
                .filter(|mark| !mark.is_empty()),
        };
        self.survey.ties.push(Tie::Application { name, settings });
    }

    /// The versions that its other decorators give to a function.
    pub(super) fn versions_of(&mut self, function: DefRef<'a>) -> Option<Vec<String>> {
        function.get().decorators.iter().find_map(|&decorator| {
            let calls = self.invoked(Expr::new(function.unit, decorator, FrameId::NONE));
            calls
                .iter()
                .find_map(|call| self.words(call, &call.function.roles()?.paths.as_ref()?.version))
        })
    }
}

/// The folder that `path.join(__dirname, "routes")` means in a file, with a slash at its end.
fn folder_of(file: &str, written: &Fragment) -> Option<String> {
    let Some(Part::Text(relative)) = written.parts.last() else { return None };
    let mut folders: Vec<&str> = file.split('/').collect();
    folders.pop();
    for part in relative.split('/').filter(|part| !matches!(*part, "" | ".")) {
        if part == ".." {
            folders.pop()?;
        } else {
            folders.push(part);
        }
    }
    Some(folders.iter().flat_map(|folder| [folder, "/"]).collect())
}

fn same_path(one: &Fragment, other: &Fragment) -> bool {
    one.literal()
        .zip(other.literal())
        .is_some_and(|(a, b)| a.trim_matches('/') == b.trim_matches('/'))
}
