//! Compares what a user or an unlinked request writes with the names of routes.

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

/// How many of a route's segments a request has too, if what is not known of the request could make
/// it that route's.
pub(crate) fn might_reach(request: &UnlinkedRequest, route: &Node) -> Option<usize> {
    let (method, path) = route.name.split_once(' ')?;
    let takes = |wanted: &str| wanted == method || method == "ANY";
    (request.method.as_deref().map_or(method != "RPC", takes)).then_some(())?;
    let (has_head, url) = match (request.url.strip_prefix("{}"), request.url.strip_prefix("//")) {
        (Some(url), _) => (true, url),
        (_, Some(url)) => (false, url.find('/').map_or("", |slash| &url[slash..])),
        _ => (false, request.url.as_str()),
    };
    let (url, is_open) =
        url.strip_suffix("/{...}").map_or((url, url.is_empty()), |url| (url, true));
    let (own, given) = (segments(path), segments(url));
    let spare = own.len().checked_sub(given.len())?;
    let starts =
        (0..=spare).filter(|&start| (has_head || start == 0) && (is_open || start == spare));
    let shared = |start: usize| {
        let pairs = || own[start..].iter().zip(&given);
        let fit = pairs().all(|(own, text)| is_parameter(own) || has_texts_of(own, text));
        let shared = pairs().filter(|(own, text)| own == text).count();
        (fit && (shared > 0 || given.iter().all(|text| is_parameter(text)))).then_some(shared)
    };
    starts.filter_map(shared).max()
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
