//! `routes`: the routes with their handlers and requests, and the requests that reach none.

use std::cmp::Reverse;
use std::sync::Arc;

use rustc_hash::FxHashMap;
use serde::Serialize;

use super::codebase::{Codebase, unread_if};
use super::error::Result;
use super::excerpt::Excerpts;
use super::list::List;
use super::question::{Question, Tests};
use super::symbol::Symbol;
use super::unread::Unread;
use crate::graph::{Confidence, Direction, EdgeKind, Node, NodeFlags, StoreError, UnlinkedRequest};
use crate::query::urls::{Reachable, Url};

/// What `routes` lists.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum RouteListing {
    #[default]
    All,
    /// The routes that no request is known to reach.
    Unrequested,
    /// The requests that reach no route.
    Unmatched,
}

#[derive(Debug, Serialize)]
#[non_exhaustive]
pub struct Routes {
    pub listing: RouteListing,
    /// Empty where requests are listed.
    pub routes: List<ServedRoute>,
    /// The requests whose path is known, and is no route's. Only counted where routes are listed.
    pub unmatched: List<LooseRequest>,
    /// The requests that could not be worked out. Beside routes, those that might reach one of them.
    pub open: List<LooseRequest>,
    /// The source files that no language has read, if nothing was found.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub unread: Vec<Unread>,
}

#[derive(Debug, Serialize)]
#[non_exhaustive]
pub struct ServedRoute {
    #[serde(flatten)]
    pub symbol: Symbol,
    /// Empty if the handler is written in place, or is a library's.
    pub handlers: Vec<Symbol>,
    /// How many sites request it, guesses apart.
    pub requests: usize,
    /// Those of them that lie in tests.
    pub test_requests: usize,
    pub guesses: usize,
}

/// A request without an edge.
#[derive(Debug, Serialize)]
#[non_exhaustive]
pub struct LooseRequest {
    pub path: String,
    pub line: u32,
    /// In capitals, or `None` if it is not known.
    pub method: Option<String>,
    /// `{}` stands for a value that is not known, and `{...}` for any further segments.
    pub url: String,
    /// The function or file that makes it.
    pub source: Symbol,
    /// The source text of its line, if it was asked for.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub text: Option<String>,
}

/// The question's target is a text that a route, its handler or its file must hold, or a URL that
/// must fit it. It may be empty.
pub fn routes(
    codebase: &dyn Codebase,
    question: &Question,
    listing: RouteListing,
) -> Result<Routes> {
    let all = codebase.route_nodes(None)?;
    let text = question.target.trim().to_lowercase();
    let holds = |other: &str| other.to_lowercase().contains(&text);
    let fitting = Url::parse(&question.target).map(|url| url.best(&all)).unwrap_or_default();
    let mut served = Vec::new();
    for node in all.iter().filter(|_| listing != RouteListing::Unmatched) {
        let route = ServedRoute::new(codebase, node, question.tests)?;
        let is_meant = holds(&node.name)
            || holds(&node.path)
            || route.handlers.iter().any(|handler| holds(&handler.qualified_name))
            || fitting.iter().any(|fitting| fitting.id == node.id);
        if is_meant && (listing == RouteListing::All || route.requests == 0) {
            served.push(route);
        }
    }
    served.sort_by_key(|route| route.symbol.flags.contains(NodeFlags::IN_TESTS));

    // A hole may stand for a route's own text, so `/jobs/{}` is not dead beside `/jobs/start`.
    let reachable = Reachable::new(all.iter());
    let is_dead = |request: &UnlinkedRequest| {
        let has_hole = request.url.trim_start_matches("{}").contains("{}");
        request.is_unmatched && !(has_hole && reachable.shared_with(request).is_some())
    };
    let (mut dead, mut open): (Vec<_>, Vec<_>) =
        codebase.unlinked_requests()?.into_iter().partition(is_dead);
    let is_meant = |request: &UnlinkedRequest| holds(&request.url) || holds(&request.path);
    dead.retain(is_meant);
    let (unmatched, open) = if listing == RouteListing::Unmatched {
        open.retain(is_meant);
        (listed(codebase, dead, &question.unfolded())?, listed(codebase, open, &question.aside())?)
    } else {
        let routes: Vec<_> = served.iter().map(|route| Arc::clone(&route.symbol.0)).collect();
        let open = listed(codebase, possible(open, &routes), &question.aside())?;
        (listed(codebase, dead, &question.aside().max(0))?, open)
    };
    Ok(Routes {
        listing,
        unread: unread_if(all.is_empty(), codebase),
        routes: List::select(served, question, |route| &route.symbol),
        unmatched,
        open,
    })
}

/// The requests that could not be worked out and might reach one of these routes.
pub(super) fn open_requests(
    codebase: &dyn Codebase,
    routes: &[Arc<Node>],
    question: &Question,
) -> Result<List<LooseRequest>, StoreError> {
    let all = if routes.is_empty() { Vec::new() } else { codebase.unlinked_requests()? };
    listed(codebase, possible(all, routes), &question.aside())
}

/// Those that have the most in common with a route come first.
fn possible(requests: Vec<UnlinkedRequest>, routes: &[Arc<Node>]) -> Vec<UnlinkedRequest> {
    let (reachable, mut known) =
        (Reachable::new(routes.iter().map(|it| &**it)), FxHashMap::default());
    let mut shared = Vec::new();
    for request in &requests {
        let same = known.entry((&request.method, &request.url));
        shared.push(*same.or_insert_with(|| reachable.shared_with(request)));
    }
    let mut fitting: Vec<_> =
        shared.into_iter().zip(requests).filter_map(|(shared, it)| Some((shared?, it))).collect();
    fitting.sort_by_key(|(shared, _)| Reverse(*shared));
    fitting.into_iter().map(|(_, request)| request).collect()
}

fn listed(
    codebase: &dyn Codebase,
    requests: Vec<UnlinkedRequest>,
    question: &Question,
) -> Result<List<LooseRequest>, StoreError> {
    let mut all = Vec::new();
    for UnlinkedRequest { path, line, method, url, caller, .. } in requests {
        let Some(source) = codebase.node(caller)?.map(Symbol::from) else { continue };
        all.push(LooseRequest { path, line, method, url, source, text: None });
    }
    all.sort_by_key(|request| request.source.flags.contains(NodeFlags::IN_TESTS));
    let mut list = List::select(all, question, |request| &request.source);
    let mut excerpts = Excerpts::new(codebase);
    let is_quoted = question.lines.allows(list.items.len());
    for request in list.items.iter_mut().filter(|_| is_quoted) {
        request.text = excerpts.line(&request.path, request.line, 0);
    }
    Ok(list)
}

impl ServedRoute {
    /// Where tests are hidden, their requests do not count.
    fn new(codebase: &dyn Codebase, node: &Node, tests: Tests) -> Result<Self, StoreError> {
        let symbol = Symbol::from(node.clone());
        let mut route =
            Self { symbol, handlers: Vec::new(), requests: 0, test_requests: 0, guesses: 0 };
        for edge in codebase.edges(node.key(), Direction::Outgoing)? {
            if edge.kind == EdgeKind::Handles {
                route.handlers.extend(codebase.node(edge.target)?.map(Symbol::from));
            }
        }
        let edges = codebase.edges(node.key(), Direction::Incoming)?;
        for edge in edges.iter().filter(|edge| edge.kind == EdgeKind::Requests) {
            let source = codebase.node(edge.source)?;
            let in_tests = source.is_some_and(|it| it.flags.contains(NodeFlags::IN_TESTS));
            match edge.confidence {
                _ if in_tests && tests == Tests::Hide => {}
                Confidence::Guess => route.guesses += edge.lines.len(),
                _ => {
                    route.requests += edge.lines.len();
                    route.test_requests += if in_tests { edge.lines.len() } else { 0 };
                }
            }
        }
        Ok(route)
    }
}
