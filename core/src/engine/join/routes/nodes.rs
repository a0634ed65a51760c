//! Makes the node of each route, and the edges to its handler and its middleware.

use rustc_hash::FxHashMap;

use super::applications::Applications;
use super::folders;
use super::path::{dotted, spelled, whole};
use super::procedures::Procedures;
use super::routers::Routers;
use super::served::Served;
use crate::engine::Project;
use crate::engine::join::Derived;
use crate::engine::outline::routes::{Endpoint, FileRoutes, Fragment, Part, Tie, Traits};
use crate::graph::{Confidence, Edge, EdgeKind, Node, NodeFlags, NodeKey, NodeKind};

/// Gives the routes in the order of their files and lines.
pub(super) fn routes(
    files: &[(usize, FileRoutes)],
    project: &Project<'_>,
    derived: &mut Derived,
) -> Vec<Served> {
    let is_test = |routes: &FileRoutes| routes.flags.contains(NodeFlags::IN_TESTS);
    let loaded = folders::ties(files, project);
    // A test may mount the application's routers anywhere, so what it says counts only for tests.
    let mut views = [false, true].map(|with_tests| {
        let seen = files.iter().filter(|(_, routes)| with_tests || !is_test(routes));
        let mut ties: Vec<(usize, &Tie)> =
            seen.flat_map(|(file, routes)| routes.ties.iter().map(|tie| (*file, tie))).collect();
        ties.extend(loaded.iter().map(|(file, tie)| (*file, tie)));
        (Routers::new(&ties), Applications::new(&ties, project))
    });
    let (mut served, mut procedures) = (Vec::new(), Procedures::default());
    procedures.choose_copies(files, project);
    for &(file, ref routes) in files {
        let in_tests = is_test(routes);
        let (routers, applications) = &mut views[usize::from(in_tests)];
        let mut named: FxHashMap<String, Vec<&Endpoint>> = FxHashMap::default();
        for endpoint in &routes.endpoints {
            if procedures.is_copy(endpoint, file) {
                continue;
            }
            if endpoint.traits.contains(Traits::NEEDS_ROUTER)
                && !routers.is_tied(endpoint.at.router)
            {
                continue;
            }
            let ways =
                routers.ways_to(&endpoint.at).into_iter().filter(|way| has_own_path(&way.path));
            for (fragments, top) in ways.flat_map(|way| applications.paths(way, endpoint, project))
            {
                let method = endpoint.method.clone();
                let path = if method == "RPC" {
                    dotted(&fragments)
                } else {
                    whole(&fragments, endpoint.traits)
                };
                let name = format!("{method} {}", spelled(&path));
                let namesakes = named.entry(name.clone()).or_default();
                if namesakes.last().is_some_and(|last| repeats(endpoint, last)) {
                    continue;
                }
                namesakes.push(endpoint);
                let mut node = node(name, namesakes.len(), endpoint, file, project);
                node.flags = routes.flags;
                let (key, application) = (node.key(), top.unwrap_or(file));
                derived.edges.extend(edges(&node, endpoint));
                procedures.add(&node, endpoint);
                derived.nodes.push(node);
                served.push(Served { key, file, method, path, application, in_tests });
            }
        }
    }
    derived.edges.extend(procedures.edges(files));
    derived.nodes.sort_unstable_by(|a, b| a.id.cmp(&b.id));
    served
}

/// A route whose own part of the path is not known at all has no name.
fn has_own_path(path: &[Fragment]) -> bool {
    let Some(own) = path.iter().rfind(|it| !it.parts.is_empty()) else { return true };
    let says_something = |part: &Part| matches!(part, Part::Text(text) if text != "/");
    own.literal().is_some() || own.parts.iter().any(says_something)
}

/// Whether two registrations of one name are one route, as those in the branches of an `if` are.
fn repeats(endpoint: &Endpoint, earlier: &Endpoint) -> bool {
    endpoint.handlers == earlier.handlers
        && (!endpoint.handlers.is_empty() || endpoint.position == earlier.position)
}

fn node(
    name: String,
    number: usize,
    endpoint: &Endpoint,
    file: usize,
    project: &Project<'_>,
) -> Node {
    let entry = project.entry(file);
    let suffix = if number > 1 { format!("~{number}") } else { String::new() };
    let id = format!("route:{}::{name}{suffix}", entry.path);
    let mut node = Node::new(id, NodeKind::Route, entry.path.clone(), name);
    (node.line, node.column) = (endpoint.position.line, endpoint.position.column);
    (node.start_line, node.end_line) = (node.line, endpoint.end_line.max(node.line));
    node.language.clone_from(&entry.label);
    node
}

fn edges(route: &Node, endpoint: &Endpoint) -> Vec<Edge> {
    let edge = |kind, &target: &NodeKey| {
        let mut edge = Edge::new(route.key(), kind, target, Confidence::Resolved);
        edge.add_use(endpoint.position, false);
        edge
    };
    let file = NodeKey::of_file(&route.path);
    let mut defines = Edge::new(file, EdgeKind::Defines, route.key(), Confidence::Resolved);
    defines.add_use(endpoint.position, false);
    let handles = endpoint.handlers.iter().map(|target| edge(EdgeKind::Handles, target));
    let uses = endpoint.middleware.iter().map(|target| edge(EdgeKind::References, target));
    handles.chain(uses).chain([defines]).collect()
}
