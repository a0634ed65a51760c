//! The words of HTTP by which code hints at a request. They only say where a closer look is worth
//! its cost, and how to read a hole.

const METHODS: [&str; 7] = ["get", "post", "put", "patch", "delete", "head", "options"];

/// The HTTP method that a word is, in small letters.
pub(crate) fn method(word: &str) -> Option<&'static str> {
    METHODS.into_iter().find(|method| method.eq_ignore_ascii_case(word))
}

/// `get`, `_request`, `fetchJson` or `apiCall`.
pub(crate) fn may_send(function: &str) -> bool {
    let name = function.trim_start_matches(['_', '$', '#']);
    method(name).is_some() || has_any(name, &["request", "fetch", "ajax", "api", "http"])
}

/// `url`, `basePath` or `USERS_ENDPOINT`.
pub(crate) fn names_path(name: &str) -> bool {
    // Too many words have a `uri` in them.
    let end = name.len().checked_sub(3).and_then(|start| name.get(start..)).unwrap_or_default();
    has_any(name, &["url", "path", "endpoint", "route", "resource", "href"])
        || has_any(end, &["uri"])
}

/// `query`, `qs` or `searchParams`.
pub(crate) fn names_query(name: &str) -> bool {
    has_any(name, &["query", "qs", "search", "param", "filter", "suffix"])
}

/// `urlJoin` or `joinURL`.
pub(crate) fn joins_paths(function: &str) -> bool {
    has_any(function, &["join"]) && names_path(function)
}

/// `withQuery`, `generatePath` or `replace`, whose result has the path that it is given first.
pub(crate) fn reshapes_path(function: &str) -> bool {
    let makes =
        has_any(function, &["build", "generate", "format", "make", "create", "with", "resolve"]);
    function == "replace" || makes && has_any(function, &["url", "path", "route", "query"])
}

/// `client`, `$http`, `userApi` or a name with one of the `libraries` in it, but not `httpMock`.
pub(crate) fn names_client(name: &str, libraries: &[String]) -> bool {
    let names_library = || libraries.iter().any(|library| has(name, library));
    (has_any(name, &["client", "api", "http", "request", "agent"]) || names_library())
        && !has_any(name, &["mock", "stub", "fake", "cache", "router"])
}

/// The words are in small letters.
#[inline(always)]
fn has_any(name: &str, words: &[&str]) -> bool {
    // Most names lack some letter of a word. Inlined, a word's letters are a constant.
    let letters = |text: &str| text.bytes().fold(0u32, |set, letter| set | 1 << (letter & 31));
    let lacking = !letters(name);
    words.iter().any(|word| letters(word) & lacking == 0 && has(name, word))
}

fn has(name: &str, word: &str) -> bool {
    name.as_bytes().windows(word.len()).any(|part| part.eq_ignore_ascii_case(word.as_bytes()))
}

/// Whether a text may be a part of a path. A query may hold anything.
pub(crate) fn fits_path(text: &str) -> bool {
    let path = text.split(['?', '#']).next().unwrap_or_default();
    !path.contains(|c: char| c.is_whitespace() || matches!(c, '<' | '"' | '\\'))
}
