//! The routes behind a definition: those that it handles, and those whose handler has no name.

use std::collections::BTreeMap;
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

/// Finds the routes on a line without a look at all the others.
pub(super) struct RoutesOfFile {
    all: Vec<Arc<Node>>,
    /// Places in `all` by first line, each with the last line that it or an earlier one reaches.
    by_start: Vec<(usize, u32)>,
}

impl RoutesOfFile {
    fn new(routes: Vec<Node>) -> Self {
        let mut order: Vec<usize> = (0..routes.len()).collect();
        order.sort_by_key(|&index| routes[index].start_line);
        let mut reach = 0;
        let with_reach = |index: usize| {
            reach = routes[index].end_line.max(reach);
            (index, reach)
        };
        let by_start = order.into_iter().map(with_reach).collect();
        Self { all: routes.into_iter().map(Arc::new).collect(), by_start }
    }

    fn holding(&self, line: u32) -> impl Iterator<Item = usize> {
        let begun = self.by_start.partition_point(|&(index, _)| self.all[index].start_line <= line);
        let near = self.by_start[..begun].iter().rev().take_while(move |&&(_, end)| end >= line);
        near.map(|&(index, _)| index).filter(move |&index| holds(&self.all[index], line))
    }
}

fn holds(route: &Node, line: u32) -> bool {
    (route.start_line..=route.end_line).contains(&line)
}

impl Reader<'_> {
    /// Gives a route the uses that stand in its handler, where that is written in place and so has no
    /// node: `app.get("/users", () => load())`.
    pub(super) fn split_inline_handlers(&self, links: Vec<Link>) -> Result<Vec<Link>> {
        let mut split = Vec::with_capacity(links.len());
        for link in links {
            if !matches!(link.kind, EdgeKind::Calls | EdgeKind::References | EdgeKind::Requests)
                || link.source.kind == NodeKind::Route
                || link.source.flags.contains(NodeFlags::IN_TESTS)
            {
                split.push(link);
                continue;
            }
            let routes = self.routes_in(&link.source.path)?;
            let (mut taken, mut left) = (BTreeMap::<usize, Vec<_>>::new(), Vec::new());
            for (at, writes) in link.uses() {
                let takers = self.inline_handlers(&routes, &link.source, at.line)?;
                left.extend(takers.is_empty().then_some((at, writes)));
                for index in takers {
                    taken.entry(index).or_default().push((at, writes));
                }
            }
            if taken.is_empty() {
                split.push(link);
                continue;
            }
            for (index, uses) in taken {
                split.push(Link { source: Arc::clone(&routes.all[index]), ..link.with_uses(uses) });
            }
            split.extend((!left.is_empty()).then(|| link.with_uses(left)));
        }
        Ok(split)
    }

    /// The places of the routes whose handler is written in place, in `source` and around a line.
    fn inline_handlers(
        &self,
        routes: &RoutesOfFile,
        source: &Node,
        line: u32,
    ) -> Result<Vec<usize>> {
        let mut found = Vec::new();
        for index in routes.holding(line) {
            let route = &routes.all[index];
            let holds_source = source.kind != NodeKind::File && holds(route, source.line);
            if !holds_source
                && !self.edges(route.key(), Direction::Outgoing)?.iter().any(is_handles)
            {
                found.push(index);
            }
        }
        Ok(found)
    }

    fn routes_in(&self, path: &str) -> Result<Rc<RoutesOfFile>> {
        if let Some(known) = self.routes.borrow().get(path) {
            return Ok(Rc::clone(known));
        }
        let routes = Rc::new(RoutesOfFile::new(self.graph.route_nodes(Some(path))?));
        self.routes.borrow_mut().insert(path.to_owned(), Rc::clone(&routes));
        Ok(routes)
    }
}
