//! The routes behind a definition: those that it handles, and those whose handler has no name.

use std::rc::Rc;
use std::sync::Arc;

use super::Result;
use super::link::Link;
use super::reader::Reader;
use crate::graph::{Direction, Edge, EdgeKind, Graph, Node, NodeFlags, NodeKind};

/// The node itself if it is a route, and otherwise the routes that it handles.
pub(crate) fn routes_of(graph: &dyn Graph, node: &Node) -> Result<Vec<Arc<Node>>> {
    if node.kind == NodeKind::Route {
        return Ok(vec![Arc::new(node.clone())]);
    }
    Reader::new(graph).neighbours(node.key(), Direction::Incoming, is_handles)
}

pub(crate) fn is_handles(edge: &Edge) -> bool {
    edge.kind == EdgeKind::Handles
}

impl Reader<'_> {
    /// Gives a route the uses that stand in its handler, where that is written in place and so has no
    /// node: `app.get("/users", () => load())`.
    pub(super) fn split_inline_handlers(&self, links: Vec<Link>) -> Result<Vec<Link>> {
        let mut split = Vec::with_capacity(links.len());
        for mut link in links {
            if !matches!(link.kind, EdgeKind::Calls | EdgeKind::References | EdgeKind::Requests)
                || link.source.kind == NodeKind::Route
                || link.source.flags.contains(NodeFlags::IN_TESTS)
            {
                split.push(link);
                continue;
            }
            let mut taken = Vec::new();
            for route in self.routes_in(&link.source.path)?.iter() {
                let holds = |line: u32| (route.start_line..=route.end_line).contains(&line);
                let is_inside = link.source.kind != NodeKind::File && holds(link.source.line);
                if is_inside
                    || !link.lines.iter().any(|&line| holds(line))
                    || self.edges(route.key(), Direction::Outgoing)?.iter().any(is_handles)
                {
                    continue;
                }
                let own = link.with_uses(link.uses().filter(|(at, _)| holds(at.line)));
                taken.extend_from_slice(&own.lines);
                split.push(Link { source: Arc::clone(route), ..own });
            }
            if !taken.is_empty() {
                link = link.with_uses(link.uses().filter(|(at, _)| !taken.contains(&at.line)));
            }
            split.extend((taken.is_empty() || !link.lines.is_empty()).then_some(link));
        }
        Ok(split)
    }

    fn routes_in(&self, path: &str) -> Result<Rc<[Arc<Node>]>> {
        if let Some(known) = self.routes.borrow().get(path) {
            return Ok(Rc::clone(known));
        }
        let routes: Rc<[_]> =
            self.graph.route_nodes(Some(path))?.into_iter().map(Arc::new).collect();
        self.routes.borrow_mut().insert(path.to_owned(), Rc::clone(&routes));
        Ok(routes)
    }
}
