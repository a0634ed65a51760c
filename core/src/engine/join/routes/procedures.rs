//! Links the methods that a schema declares to the code that answers and calls them.

use std::collections::{BTreeMap, BTreeSet};

use rustc_hash::FxHashMap;

use crate::engine::Project;
use crate::engine::outline::routes::{Endpoint, FileRoutes, RouterId, Tie};
use crate::facts::Position;
use crate::graph::{Confidence, Edge, EdgeKind, Node, NodeFlags, NodeKey};

#[derive(Default)]
pub(super) struct Procedures {
    /// The file that counts as declaring each method, with the depth of its folder.
    homes: FxHashMap<RouterId, (usize, usize)>,
    /// Besides its `RPC`, a method may have routes of HTTP.
    routes: FxHashMap<RouterId, Vec<Route>>,
}

struct Route {
    key: NodeKey,
    position: Position,
    is_rpc: bool,
}

impl Procedures {
    /// Services often keep copies of one schema. The outermost counts, so that all meet there.
    pub(super) fn choose_copies(&mut self, files: &[(usize, FileRoutes)], project: &Project<'_>) {
        for &(file, ref routes) in files {
            let place = (project.entry(file).path.matches('/').count(), file);
            for procedure in routes.endpoints.iter().filter_map(|endpoint| endpoint.procedure) {
                let home = self.homes.entry(procedure).or_insert(place);
                *home = place.min(*home);
            }
        }
    }

    pub(super) fn is_copy(&self, endpoint: &Endpoint, file: usize) -> bool {
        endpoint.procedure.and_then(|it| self.homes.get(&it)).is_some_and(|home| home.1 != file)
    }

    pub(super) fn add(&mut self, node: &Node, endpoint: &Endpoint) {
        if let Some(procedure) = endpoint.procedure {
            let route = Route {
                key: node.key(),
                position: endpoint.position,
                is_rpc: endpoint.method == "RPC",
            };
            self.routes.entry(procedure).or_default().push(route);
        }
    }

    pub(super) fn edges(&self, files: &[(usize, FileRoutes)]) -> Vec<Edge> {
        let mut uses: BTreeMap<_, BTreeSet<Position>> = BTreeMap::new();
        let routes_of = |procedure| self.routes.get(&procedure).into_iter().flatten();
        for (_, file) in files {
            for tie in &file.ties {
                match *tie {
                    // A test's stand-in for a server handles nothing.
                    Tie::Answers { procedure, handler }
                        if !file.flags.contains(NodeFlags::IN_TESTS) =>
                    {
                        for route in routes_of(procedure) {
                            let ends =
                                (route.key, EdgeKind::Handles, handler, Confidence::Resolved);
                            uses.entry(ends).or_default().insert(route.position);
                        }
                    }
                    Tie::Calls { procedure, source, position, is_guess } => {
                        let confidence =
                            if is_guess { Confidence::Guess } else { Confidence::Resolved };
                        for route in routes_of(procedure).filter(|route| route.is_rpc) {
                            let ends = (source, EdgeKind::Requests, route.key, confidence);
                            uses.entry(ends).or_default().insert(position);
                        }
                    }
                    _ => {}
                }
            }
        }
        let edges = uses.into_iter().map(|((source, kind, target, confidence), positions)| {
            let mut edge = Edge::new(source, kind, target, confidence);
            positions.into_iter().for_each(|position| edge.add_use(position, false));
            edge
        });
        edges.collect()
    }
}
