//! Links each request to the routes that it reaches, and notes those that reach none.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::rc::Rc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::labels::Labels;
use super::matching::{Fit, Shift, Table, takes_method};
use super::places::{Places, outward};
use super::prefixes::{Client, Support, Votes};
use super::served::Served;
use crate::engine::join::contract::encode;
use crate::engine::join::{DamagedInput, Derived, JoinContext};
use crate::engine::outline::requests::{Address, Evidence, Head, Request, RequestSite};
use crate::engine::outline::routes::FileRoutes;
use crate::engine::{FileGraph, Project, Use};
use crate::graph::{Confidence, EdgeKind, UnlinkedRequest};

/// A request that may mean more routes than this is left open.
const MAX_GUESSES: usize = 6;

/// One method and one address that a site may request.
struct Attempt<'r> {
    site: &'r RequestSite,
    client: Client,
    request: &'r Request,
    method: Option<&'r str>,
    fits: Rc<BTreeMap<Shift, Fit>>,
}

/// All that decides which routes fit. Attempts that agree in it share their fits.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Wanted<'r> {
    goal: Goal<'r>,
    is_local: bool,
    is_rpc: bool,
    method: Option<&'r str>,
    language: usize,
    /// For a test, the nearest folder above it in which tests have routes of their own.
    test_folder: Option<&'r str>,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Goal<'r> {
    Label(&'r str),
    Address(&'r Address),
}

pub(super) fn link(
    routes: &[Served],
    files: &[(usize, FileRoutes)],
    context: &JoinContext<'_>,
    derived: &mut Derived,
) {
    let linker = Linker { routes, project: context.project };
    let attempts = linker.attempts(files, &Labels::new(routes, &derived.nodes, files));
    let mut votes = Votes::default();
    for attempt in attempts.iter().filter(|attempt| attempt.request.evidence != Evidence::Look) {
        votes.add(attempt.client, attempt.request, &attempt.fits);
    }
    let (mut uses, mut loose, mut callers) = (Vec::new(), Vec::new(), FxHashSet::default());
    for of_site in attempts.chunk_by(|a, b| std::ptr::eq(a.site, b.site)) {
        let RequestSite { source, position, .. } = *of_site[0].site;
        let mut reached: Vec<(usize, Confidence)> = Vec::new();
        let mut fits_any = false;
        for attempt in of_site {
            for (fit, support) in
                votes.choose(attempt.client, &attempt.request.address, &attempt.fits)
            {
                // `user("me")` leaves the request to `user`.
                let is_own =
                    fit.has_own_text || attempt.request.address.segments.iter().all(|it| it.is_own);
                let targets =
                    if is_own { linker.targets(attempt, fit, support, &votes) } else { Vec::new() };
                fits_any |= !is_own || !targets.is_empty();
                reached.extend(targets);
            }
        }
        reached.sort_unstable();
        reached.dedup_by_key(|(route, _)| *route);
        for (route, confidence) in reached {
            uses.push(Use::new(
                source,
                EdgeKind::Requests,
                routes[route].key,
                confidence,
                position,
            ));
        }
        if fits_any {
            callers.insert(of_site[0].client.file);
        } else {
            loose.push(of_site);
        }
    }
    let plainest = |of_site: &[Attempt<'_>]| {
        let calls_routes = callers.contains(&of_site[0].client.file);
        let all = of_site.iter().filter_map(|it| linker.unlinked(it, calls_routes, &votes));
        all.min_by_key(|request| (request.is_unmatched, request.url.len()))
    };
    let mut unlinked: Vec<_> = loose.into_iter().filter_map(plainest).collect();
    derived.edges.extend(FileGraph { uses, ..FileGraph::default() }.edges());
    unlinked.sort_unstable();
    unlinked.dedup();
    if !unlinked.is_empty() {
        derived.notes = encode(&unlinked);
    }
}

/// The requests without an edge, by path and line, from the notes of [`Join::Routes`](crate::engine::Join).
pub fn unlinked_requests(notes: &[u8]) -> Result<Vec<UnlinkedRequest>, DamagedInput> {
    Ok(if notes.is_empty() { Vec::new() } else { postcard::from_bytes(notes)? })
}

struct Linker<'l> {
    routes: &'l [Served],
    project: &'l Project<'l>,
}

impl Linker<'_> {
    /// Those of one site follow each other.
    fn attempts<'r>(
        &self,
        files: &'r [(usize, FileRoutes)],
        labels: &Labels<'_>,
    ) -> Vec<Attempt<'r>> {
        let mut inherited: FxHashMap<u64, Vec<&Request>> = FxHashMap::default();
        let mut seen = FxHashSet::default();
        for (anchor, request) in files.iter().flat_map(|(_, file)| &file.requests.inherited) {
            if seen.insert((anchor, request)) {
                inherited.entry(*anchor).or_default().push(request);
            }
        }
        let (table, mut attempts) = (Table::new(self.routes), Vec::new());
        let in_tests = self.routes.iter().filter(|route| route.in_tests);
        let test_folders: FxHashSet<&str> = in_tests.map(|route| self.folder(route.file)).collect();
        let mut known = FxHashMap::default();
        for &(file, ref outline) in files {
            let language = self.project.entry(file).language;
            let client = Client { file, language, in_tests: outline.requests.in_tests };
            let test_folder = outward(&self.project.entry(file).path)
                .find(|folder| client.in_tests && test_folders.contains(folder));
            for site in &outline.requests.sites {
                let filled = inherited.get(&site.anchor).map_or(&[][..], Vec::as_slice);
                let own =
                    site.requests.iter().filter(|it| filled.is_empty() || !it.address.awaits_field);
                for request in own.chain(filled.iter().copied()) {
                    let goal = match &request.address.head {
                        Head::Named(name) => Goal::Label(labels.label(name)),
                        _ => Goal::Address(&request.address),
                    };
                    let (is_local, is_rpc) = (request.is_local, request.methods == ["RPC"]);
                    let methods = request.methods.iter().map(|method| Some(method.as_str()));
                    for method in methods.chain(request.methods.is_empty().then_some(None)) {
                        let wanted =
                            Wanted { goal, is_local, is_rpc, method, language, test_folder };
                        let find = || Rc::new(self.fits(wanted, &table, labels));
                        let fits = Rc::clone(known.entry(wanted).or_insert_with(find));
                        attempts.push(Attempt { site, client, request, method, fits });
                    }
                }
            }
        }
        attempts
    }

    fn fits(
        &self,
        wanted: Wanted<'_>,
        table: &Table<'_>,
        labels: &Labels<'_>,
    ) -> BTreeMap<Shift, Fit> {
        let Wanted { goal, is_local, method, .. } = wanted;
        let admits = |route: &Served| self.admits(wanted, route);
        let address = match goal {
            Goal::Label(label) => {
                let mut named = labels.routes(label).to_vec();
                named.retain(|&it| {
                    takes_method(&self.routes[it], method) && admits(&self.routes[it])
                });
                let fit = (!named.is_empty()).then(|| (Shift::None, Fit::of_named(named)));
                return BTreeMap::from_iter(fit);
            }
            Goal::Address(it) if it.is_open || it.head == Head::Foreign => return BTreeMap::new(),
            Goal::Address(address) => address,
        };
        let mut fits = table.fits(method, address, admits);
        // A test client is given the application itself, with nothing before it.
        let is_bare = is_local && address.head == Head::Root;
        fits.retain(|shift, _| !is_bare || *shift == Shift::None);
        fits
    }

    /// A test's own routes serve only the tests in and below its folder.
    fn admits(&self, wanted: Wanted<'_>, route: &Served) -> bool {
        let Wanted { is_local, is_rpc, language, test_folder, .. } = wanted;
        let is_near = |folder: &str| {
            let own = self.folder(route.file);
            folder == own || outward(folder).any(|above| above == own)
        };
        (!is_local || self.project.entry(route.file).language == language)
            && (!route.in_tests || test_folder.is_some_and(is_near))
            && (route.method == "RPC") == is_rpc
    }

    /// Those of the routes that fit which the request is most likely for.
    fn likeliest<'f>(&self, attempt: &Attempt<'_>, fit: &'f Fit) -> Cow<'f, [usize]> {
        let Attempt { client, request, .. } = *attempt;
        if fit.routes.len() == 1 {
            return Cow::Borrowed(&fit.routes);
        }
        let places_of = |chosen: &[usize]| Places::new(chosen, self.routes, self.project);
        let places = fit.places.get_or_init(|| places_of(&fit.routes));
        // A namespace is most often the name of the folder that holds its routes.
        if let Head::Named(name) = &request.address.head {
            let inside = name.rsplit(':').skip(1).filter_map(|namespace| places.inside(namespace));
            let mut inside: Vec<usize> = inside.flatten().copied().collect();
            inside.sort_unstable();
            inside.dedup();
            if !inside.is_empty() {
                return Cow::Owned(places_of(&inside).nearest(client.file, self.project).to_vec());
            }
        }
        Cow::Borrowed(match &request.address.head {
            Head::Service(host) if !request.is_local => places.inside(host).unwrap_or(&fit.routes),
            // A server that has a base URL may well call another server.
            Head::Unknown if !client.in_tests => &fit.routes,
            _ => places.nearest(client.file, self.project),
        })
    }

    fn targets(
        &self,
        attempt: &Attempt<'_>,
        fit: &Fit,
        support: Support,
        votes: &Votes<'_>,
    ) -> Vec<(usize, Confidence)> {
        let Attempt { client, request, .. } = *attempt;
        let likeliest = self.likeliest(attempt, fit);
        let mut chosen = &*likeliest;
        let Some(first) = chosen.first().map(|&first| &self.routes[first]) else {
            return Vec::new();
        };
        // One application that registers a path twice serves it once.
        let is_repeat = |&other: &usize| {
            let other = &self.routes[other];
            (other.application, &other.method, &other.path)
                == (first.application, &first.method, &first.path)
        };
        if chosen.iter().all(is_repeat) {
            chosen = &chosen[..1];
        }
        // A page is there to call its server. A server's lone request is more likely for another's.
        let crosses = self.project.entry(first.file).language != client.language;
        let is_sure = chosen.len() == 1
            && votes.is_client(client, request)
            && (support == Support::Sure
                || support == Support::Alone && crosses && !client.in_tests);
        let confidence = if is_sure { Confidence::Resolved } else { Confidence::Guess };
        let kept = if chosen.len() > MAX_GUESSES { &[] } else { chosen };
        kept.iter().map(|&route| (route, confidence)).collect()
    }

    /// With a head that is not known, a request may be for anybody's server, unless its file
    /// `calls_routes` of this repository too.
    fn unlinked(
        &self,
        attempt: &Attempt<'_>,
        calls_routes: bool,
        votes: &Votes<'_>,
    ) -> Option<UnlinkedRequest> {
        let Attempt { site, request, .. } = *attempt;
        let address = &request.address;
        if request.evidence == Evidence::Look || address.head == Head::Foreign {
            return None;
        }
        let has_text = address.segments.iter().any(|segment| segment.text.literal().is_some());
        let is_vague = address.is_open
            || matches!(address.head, Head::Named(_))
            || address.awaits_field && !has_text
            || address.head == Head::Unknown && !(has_text && (calls_routes || request.is_local));
        let is_ambiguous = attempt.fits.get(&Shift::None).is_some_and(|fit| fit.has_text);
        Some(UnlinkedRequest {
            path: self.project.entry(attempt.client.file).path.clone(),
            line: site.position.line,
            column: site.position.column,
            method: attempt.method.map(str::to_owned),
            url: match attempt.method {
                Some("RPC") => address.to_string().trim_start_matches('/').to_owned(),
                _ => address.to_string(),
            },
            is_unmatched: !is_vague && !is_ambiguous && votes.is_client(attempt.client, request),
            caller: site.source,
        })
    }

    fn folder(&self, file: usize) -> &str {
        self.project.entry(file).path.rsplit_once('/').map_or("", |(folder, _)| folder)
    }
}
