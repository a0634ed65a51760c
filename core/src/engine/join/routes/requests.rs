//! Links each request to the routes that it reaches, and notes those that reach none.

use std::collections::BTreeMap;

use rustc_hash::{FxHashMap, FxHashSet};

use super::labels::Labels;
use super::matching::{Fit, Shift, Table, takes_method};
use super::prefixes::{Client, Support, Votes};
use super::served::Served;
use crate::engine::join::contract::encode;
use crate::engine::join::{DamagedInput, Derived, JoinContext};
use crate::engine::outline::requests::{Evidence, Head, Request, RequestSite};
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
    fits: BTreeMap<Shift, Fit>,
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
        for &(file, ref outline) in files {
            let language = self.project.entry(file).language;
            let client = Client { file, language, in_tests: outline.requests.in_tests };
            for site in &outline.requests.sites {
                let filled = inherited.get(&site.anchor).map_or(&[][..], Vec::as_slice);
                let own =
                    site.requests.iter().filter(|it| filled.is_empty() || !it.address.awaits_field);
                for request in own.chain(filled.iter().copied()) {
                    let address = &request.address;
                    let known = request.methods.iter().map(|method| Some(method.as_str()));
                    for method in known.chain(request.methods.is_empty().then_some(None)) {
                        let admits = |route: &Served| self.admits(client, request, route);
                        let mut fits = match &address.head {
                            Head::Named(name) => {
                                let mut named = labels.routes(name).to_vec();
                                named.retain(|&it| {
                                    takes_method(&self.routes[it], method)
                                        && admits(&self.routes[it])
                                });
                                BTreeMap::from_iter(
                                    (!named.is_empty())
                                        .then(|| (Shift::None, Fit::of_named(named))),
                                )
                            }
                            Head::Foreign => BTreeMap::new(),
                            _ if address.is_open => BTreeMap::new(),
                            _ => table.fits(method, address, admits),
                        };
                        // A test client is given the application itself, with nothing before it.
                        let is_bare = request.is_local && address.head == Head::Root;
                        fits.retain(|shift, _| !is_bare || *shift == Shift::None);
                        attempts.push(Attempt { site, client, request, method, fits });
                    }
                }
            }
        }
        attempts
    }

    /// A test's own routes serve only the tests in and below its folder.
    fn admits(&self, client: Client, request: &Request, route: &Served) -> bool {
        let is_near =
            || self.shared_folders(client.file, route.file) == self.folders(route.file).count();
        (!request.is_local || self.project.entry(route.file).language == client.language)
            && (!route.in_tests || client.in_tests && is_near())
            && (route.method == "RPC") == (request.methods == ["RPC"])
    }

    fn targets(
        &self,
        attempt: &Attempt<'_>,
        fit: &Fit,
        support: Support,
        votes: &Votes<'_>,
    ) -> Vec<(usize, Confidence)> {
        let Attempt { client, request, .. } = *attempt;
        let mut chosen = fit.routes.clone();
        // A namespace is most often the name of the folder that holds its routes.
        if let Head::Named(name) = &request.address.head
            && let Some((namespaces, _)) = name.rsplit_once(':')
        {
            let is_namespace = |folder| namespaces.split(':').any(|it| it == folder);
            let is_inside = |route: usize| self.folders(self.routes[route].file).any(is_namespace);
            keep_best(&mut chosen, is_inside);
        }
        match &request.address.head {
            Head::Service(host) if !request.is_local => {
                keep_best(&mut chosen, |route| {
                    self.folders(self.routes[route].file).any(|it| it == host)
                });
            }
            // A server that has a base URL may well call another server.
            Head::Unknown if !client.in_tests => {}
            _ => keep_best(&mut chosen, |route| {
                let Served { file, application, .. } = self.routes[route];
                let shared = |other| self.shared_folders(client.file, other);
                (file == client.file, shared(file).max(shared(application)))
            }),
        }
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
            chosen.truncate(1);
        }
        // A page is there to call its server. A server's lone request is more likely for another's.
        let crosses = self.project.entry(first.file).language != client.language;
        let is_sure = chosen.len() == 1
            && votes.is_client(client, request)
            && (support == Support::Sure
                || support == Support::Alone && crosses && !client.in_tests);
        let confidence = if is_sure { Confidence::Resolved } else { Confidence::Guess };
        chosen.truncate(if chosen.len() > MAX_GUESSES { 0 } else { chosen.len() });
        chosen.into_iter().map(|route| (route, confidence)).collect()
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

    fn folders(&self, file: usize) -> impl Iterator<Item = &str> {
        let path = &self.project.entry(file).path;
        path.rsplit_once('/').into_iter().flat_map(|(folder, _)| folder.split('/'))
    }

    fn shared_folders(&self, one: usize, other: usize) -> usize {
        self.folders(one).zip(self.folders(other)).take_while(|(one, other)| one == other).count()
    }
}

fn keep_best<T: Ord>(routes: &mut Vec<usize>, rank: impl Fn(usize) -> T) {
    let best = routes.iter().map(|&route| rank(route)).max();
    routes.retain(|&route| Some(rank(route)) == best);
}
