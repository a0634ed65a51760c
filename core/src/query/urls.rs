//! Compares what a user or an unlinked request writes with the names of routes.

use rustc_hash::FxHashMap;

use crate::graph::{Node, UnlinkedRequest};

/// `GET /api/users/{id}`, `/api/users/:id` or `http://localhost/api/users/42?full=1`.
pub(crate) struct Url<'t> {
    method: Option<&'t str>,
    segments: Vec<&'t str>,
}

impl<'t> Url<'t> {
    pub(crate) fn parse(text: &'t str) -> Option<Self> {
        let (method, url) = match text.trim().split_once(' ') {
            Some((method, url)) => (Some(method), url.trim_start()),
            None => (None, text.trim()),
        };
        let path = match url.split_once("://") {
            Some((_, rest)) => rest.find('/').map_or("", |slash| &rest[slash..]),
            None if url.starts_with('/') || method.is_some() && url.contains('/') => url,
            None => return None,
        };
        // The `?` of `{id?}` starts no query.
        let is_end = |&(at, _): &(usize, &str)| !path[at + 1..].starts_with('}');
        let end = path.match_indices(['?', '#']).find(is_end).map_or(path.len(), |(at, _)| at);
        let is_method = method.is_none_or(|it| it.bytes().all(|byte| byte.is_ascii_alphabetic()));
        is_method.then(|| Self { method, segments: segments(&path[..end]) })
    }

    /// The routes that it fits best.
    pub(crate) fn best<'n>(&self, routes: impl IntoIterator<Item = &'n Node>) -> Vec<&'n Node> {
        let fits: Vec<_> = routes.into_iter().filter_map(|it| Some((self.fit(it)?, it))).collect();
        let best = fits.iter().map(|(fit, _)| fit).max();
        fits.iter().filter(|(fit, _)| Some(fit) == best).map(|&(_, route)| route).collect()
    }

    /// A mark for each segment, and one for the method. Greater is better.
    fn fit(&self, route: &Node) -> Option<(Vec<u8>, bool)> {
        let (method, path) = route.name.split_once(' ')?;
        let is_its_method = self.method.is_none_or(|it| it.eq_ignore_ascii_case(method));
        (is_its_method || method == "ANY").then_some(())?;
        let (mut marks, mut given) = (Vec::new(), self.segments.iter());
        for own in segments(path) {
            // A catch-all beside nothing else would take every misspelt path.
            if own.ends_with("...}") {
                let is_named = given.len() == 1 && given.all(|text| is_parameter(text));
                return (is_named || marks.contains(&3)).then_some((marks, is_its_method));
            }
            marks.push(match given.next() {
                None if own.ends_with("?}") => continue,
                Some(&text) if text == own && !is_parameter(own) => 3,
                Some(text) if is_parameter(own) && is_parameter(text) => 2,
                Some(text) if is_parameter(own) && has_texts_of(text, own) => {
                    1 + u8::from(!own.ends_with('}'))
                }
                _ => return None,
            });
        }
        given.next().is_none().then_some((marks, is_its_method))
    }
}

/// The routes that unlinked requests might reach, by their segments.
pub(crate) struct Reachable<'n> {
    /// The method and the segments of each.
    routes: Vec<(&'n str, Vec<&'n str>)>,
    /// A parameter has no text.
    by_segment: FxHashMap<(Place, Option<&'n str>), Vec<usize>>,
}

/// Where a segment stands in its path.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Place {
    FromStart(usize),
    FromEnd(usize),
}

/// What is known of the path of a request.
struct Known<'r> {
    segments: Vec<&'r str>,
    /// More segments may stand before these.
    has_head: bool,
    /// More may follow.
    is_open: bool,
}

impl<'n> Reachable<'n> {
    pub(crate) fn new(routes: impl Iterator<Item = &'n Node>) -> Self {
        let named = routes.filter_map(|route| route.name.split_once(' '));
        let routes: Vec<_> = named.map(|(method, path)| (method, segments(path))).collect();
        let mut by_segment: FxHashMap<_, Vec<_>> = FxHashMap::default();
        for (route, (_, own)) in routes.iter().enumerate() {
            for (at, &segment) in own.iter().enumerate() {
                let text = (!is_parameter(segment)).then_some(segment);
                for place in [Place::FromStart(at), Place::FromEnd(own.len() - at)] {
                    by_segment.entry((place, text)).or_default().push(route);
                }
            }
        }
        Self { routes, by_segment }
    }

    /// The most segments that a request has in common with a route, if what is not known of the
    /// request could make it that route's.
    pub(crate) fn shared_with(&self, request: &'n UnlinkedRequest) -> Option<usize> {
        let known = Known::of(&request.url);
        let shared = |route: usize| {
            let (method, own) = &self.routes[route];
            let takes = |wanted: &str| wanted == *method || *method == "ANY";
            request.method.as_deref().map_or(*method != "RPC", takes).then_some(())?;
            known.shared_with(own)
        };
        // Any plain segment whose place is known rules out the routes that have another text there.
        let allowed_by = |(at, &text): (usize, &&'n str)| {
            let place = match known {
                _ if text.contains(['{', '}']) => return None,
                Known { is_open: false, .. } => Place::FromEnd(known.segments.len() - at),
                Known { has_head: false, .. } => Place::FromStart(at),
                _ => return None,
            };
            let routes = |text| self.by_segment.get(&(place, text)).map_or(&[][..], Vec::as_slice);
            Some([routes(Some(text)), routes(None)])
        };
        let all = known.segments.iter().enumerate().filter_map(allowed_by);
        match all.min_by_key(|[plain, others]| plain.len() + others.len()) {
            Some(few) => few.into_iter().flatten().filter_map(|&route| shared(route)).max(),
            None => (0..self.routes.len()).filter_map(shared).max(),
        }
    }
}

impl<'r> Known<'r> {
    fn of(url: &'r str) -> Self {
        let (has_head, url) = match (url.strip_prefix("{}"), url.strip_prefix("//")) {
            (Some(url), _) => (true, url),
            (_, Some(url)) => (false, url.find('/').map_or("", |slash| &url[slash..])),
            _ => (false, url),
        };
        let (url, is_open) =
            url.strip_suffix("/{...}").map_or((url, url.is_empty()), |url| (url, true));
        Self { segments: segments(url), has_head, is_open }
    }

    fn shared_with(&self, own: &[&str]) -> Option<usize> {
        let Self { segments: ref given, has_head, is_open } = *self;
        let spare = own.len().checked_sub(given.len())?;
        let starts =
            (0..=spare).filter(|&start| (has_head || start == 0) && (is_open || start == spare));
        let shared = |start: usize| {
            let pairs = || own[start..].iter().zip(given);
            let fit = pairs().all(|(own, text)| is_parameter(own) || has_texts_of(own, text));
            let shared = pairs().filter(|(own, text)| own == text).count();
            (fit && (shared > 0 || given.iter().all(|text| is_parameter(text)))).then_some(shared)
        };
        starts.filter_map(shared).max()
    }
}

fn segments(path: &str) -> Vec<&str> {
    path.split('/').filter(|segment| !segment.is_empty()).collect()
}

fn is_parameter(segment: &str) -> bool {
    segment.contains('{') || segment.starts_with([':', '<', '[', '*'])
}

/// Whether a text fits a pattern such as `{name}.json`.
fn has_texts_of(text: &str, pattern: &str) -> bool {
    let mut texts = pattern.split('{').map(|part| part.rsplit('}').next().unwrap_or_default());
    let Some(mut rest) = text.strip_prefix(texts.next().unwrap_or_default()) else { return false };
    let Some(last) = texts.next_back() else { return rest.is_empty() };
    for between in texts {
        let Some((_, after)) = rest.split_once(between) else { return false };
        rest = after;
    }
    rest.ends_with(last)
}
