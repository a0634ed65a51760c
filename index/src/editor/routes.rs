//! Routes, with their handlers and the requests that reach them.

use ctxgraph_core::answer::Symbol;
use ctxgraph_core::graph::{Direction, EdgeKind, Graph, NodeKind};

use super::{Definition, Navigator, Result, Span, is_guess, is_in_tests};

#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct ServedRoute {
    pub route: Symbol,
    /// The route itself, if its handler has no name.
    pub handler: Definition,
    /// By path and position.
    pub requests: Vec<Span>,
    /// How many of the requests are guesses.
    pub guesses: usize,
}

impl Navigator<'_> {
    /// The routes whose handlers lie in a file, in the order of the handlers.
    pub fn routes_served_in(&self, path: &str) -> Result<Vec<ServedRoute>> {
        let mut served = Vec::new();
        for node in self.snapshot.nodes_in(path)?.into_iter().map(Symbol::from) {
            if self.handlers(&node)?.is_empty() {
                for route in self.routes_of(&node)? {
                    served.push(self.served(route, node.clone())?);
                }
            }
        }
        Ok(served)
    }

    /// Every route with each of its handlers, by name. Those of tests come last.
    pub fn routes(&self) -> Result<Vec<(Symbol, Definition)>> {
        let mut routes: Vec<_> =
            self.snapshot.route_nodes(None)?.into_iter().map(Symbol::from).collect();
        routes.sort_by_cached_key(|route| {
            let (method, path) = route.name.split_once(' ').unwrap_or_default();
            (is_in_tests(route), path.to_owned(), method.to_owned(), route.id.clone())
        });
        let mut found = Vec::new();
        for route in routes {
            let mut handlers = self.handlers(&route)?;
            handlers.extend(handlers.is_empty().then(|| route.clone()));
            found.extend(handlers.into_iter().map(|it| (route.clone(), self.definition(it))));
        }
        Ok(found)
    }

    /// Empty for all but a route with a named handler.
    pub fn handlers(&self, route: &Symbol) -> Result<Vec<Symbol>> {
        if route.kind != NodeKind::Route {
            return Ok(Vec::new());
        }
        let links = self.links(route, Direction::Outgoing, EdgeKind::Handles)?;
        Ok(links.into_iter().map(|link| link.target.into()).collect())
    }

    /// A route itself, or the routes that a definition handles, by name.
    pub fn routes_of(&self, symbol: &Symbol) -> Result<Vec<Symbol>> {
        if symbol.kind == NodeKind::Route {
            return Ok(vec![symbol.clone()]);
        }
        let links = self.links(symbol, Direction::Incoming, EdgeKind::Handles)?;
        let mut routes: Vec<Symbol> = links.into_iter().map(|link| link.source.into()).collect();
        routes.sort_by(|a, b| a.name.cmp(&b.name));
        Ok(routes)
    }

    fn served(&self, route: Symbol, handler: Symbol) -> Result<ServedRoute> {
        let (mut requests, mut guesses) = (Vec::new(), 0);
        for link in self.links(&route, Direction::Incoming, EdgeKind::Requests)? {
            requests.extend(self.spans(&link));
            guesses += if is_guess(link.confidence) { link.lines.len() } else { 0 };
        }
        requests.sort_unstable();
        Ok(ServedRoute { route, handler: self.definition(handler), requests, guesses })
    }
}
