//! `ctxgraph_core::query`, as released.

use ctxgraph_core::graph::{
    Confidence, Direction, Edge, EdgeKind, Graph, Node, StoreError, UnknownCall,
};
use ctxgraph_core::query::*;
use serde::Serialize;
use std::fmt::Debug;
use std::hash::Hash;
use std::sync::Arc;

open_structs! {
    Callers {
        calls: Vec<Link>, values: Vec<Link>, unknown: Vec<UnknownCall>, twins: Vec<Arc<Node>>
    }
    Found { node: Node, heir: Option<Node>, passed_over: Vec<Node> }
    Impact {
        implementations: Vec<Link>, contracts: Vec<Link>, users: Vec<Link>, tests: Vec<Link>,
        unknown: Vec<UnknownCall>, twins: Vec<Arc<Node>>
    }
    Implementations { below: Vec<Link>, above: Vec<Link> }
    Link {
        source: Arc<Node>, kind: EdgeKind, target: Arc<Node>, confidence: Confidence,
        lines: Vec<u32>, distance: u32, route: Route
    }
    Subgraph { nodes: Vec<(Node, f32)>, edges: Vec<Edge> }
    Uses { links: Vec<Link>, unknown: Vec<UnknownCall> }
}

open_enums! {
    LookupError {
        Unknown { text: String }, Ambiguous { text: String, candidates: Vec<Node> },
        Store(StoreError)
    }
    Role { Any, Callee, Caller, Relative, Change }
    Route { Direct, Construction, Constructor, Twin, Through, Package }
}

closed_enums! {
    Place { File(String), Folder(String) }
    Reach { Deps, Callers, Both }
}

implements! {
    Callers: Clone, Debug, Default, Send, Sync;
    Found: Clone, Debug, Send, Sync;
    Impact: Clone, Debug, Default, Send, Sync;
    Implementations: Clone, Debug, Default, Send, Sync;
    Link: Clone, Debug, Eq, Send, Sync;
    Lookup<'static>: Sized;
    LookupError: Clone, std::error::Error, Send, Sync, From<StoreError>;
    Place: Clone, Debug, Eq, Send, Sync;
    Reach: Copy, Debug, Default, Eq, Send, Sync;
    Role: Copy, Debug, Eq, Send, Sync;
    Route: Copy, Debug, Ord, Hash, Serialize, Send, Sync;
    Subgraph: Clone, Debug, Default, Send, Sync;
    Uses: Clone, Debug, Default, Send, Sync;
}

functions! {
    fn Link::new(source: Arc<Node>, edge: &Edge, target: Arc<Node>) -> Link;
    fn Link::far_end(it: &Link, direction: Direction) -> &Arc<Node>;
    fn Link::sites(it: &Link) -> usize;
    fn Lookup::place(it: &Lookup<'a>, text: &str) -> Result<Place, LookupError>;
    fn Lookup::readings(it: &Lookup<'a>, text: &str) -> Vec<String>;
    fn Lookup::suggest(it: &Lookup<'a>, text: &str, max: usize) -> Result<Vec<Node>, StoreError>;
    fn Lookup::new(graph: &'a dyn Graph) -> Lookup<'a>;
    fn Lookup::root(it: Lookup<'a>, root: &str) -> Lookup<'a>;
    fn Lookup::folder(it: Lookup<'a>, folder: &str) -> Lookup<'a>;
    fn Lookup::find(it: &Lookup<'a>, text: &str, role: Role) -> Result<Found, LookupError>;
    fn Lookup::spelling(it: &Lookup<'a>, node: &Node) -> Result<String, StoreError>;
    fn Reach::parse(text: &str) -> Option<Reach>;
    fn Reach::directions(it: Reach) -> &'static [Direction];
    fn callees(graph: &dyn Graph, node: &Node, depth: u32) -> Result<Vec<Link>, StoreError>;
    fn callers(graph: &dyn Graph, node: &Node, depth: u32) -> Result<Callers, StoreError>;
    fn impact(graph: &dyn Graph, changed: &[Node], broken: Vec<Link>) -> Result<Impact, StoreError>;
    fn implementations(graph: &dyn Graph, node: &Node) -> Result<Implementations, StoreError>;
    fn members(graph: &dyn Graph, node: &Node) -> Result<Vec<Node>, StoreError>;
    fn relations(
        graph: &dyn Graph, subjects: &[Node], direction: Direction, kind: Option<EdgeKind>,
        depth: u32
    ) -> Result<Vec<Link>, StoreError>;
    fn subgraph(
        graph: &dyn Graph, centre: &Node, reach: Reach, depth: u32
    ) -> Result<Subgraph, StoreError>;
    fn uses(graph: &dyn Graph, node: &Node, kind: Option<EdgeKind>) -> Result<Uses, StoreError>;
    fn vname(corpus: &str, node: &Node) -> String;
}
