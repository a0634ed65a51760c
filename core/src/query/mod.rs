//! Questions about a [`Graph`](crate::graph::Graph): which node a name means, who calls it, what
//! breaks with it.
//!
//! Every answer is complete and comes in an order that depends only on the graph. A guess is
//! reported with its confidence, and no walk goes on from one.

mod calls;
mod chains;
mod dispatch;
mod family;
mod impact;
mod implementations;
mod link;
mod lookup;
mod overloads;
mod reader;
mod relations;
pub(crate) mod routes;
mod subgraph;
pub(crate) mod urls;
mod vname;
pub(crate) mod whole;

pub use calls::{Callers, callees, callers};
pub(crate) use chains::chains;
pub use impact::{Impact, impact, possible_tests};
pub use implementations::{Implementations, implementations};
pub use link::{Link, Route};
pub use lookup::{Found, Lookup, LookupError, Place, Role};
pub use relations::{Uses, members, relations, uses};
pub use subgraph::{Reach, Subgraph, subgraph};
pub use vname::vname;

type Result<T, E = crate::graph::StoreError> = std::result::Result<T, E>;

/// The folder of a path; `""` for the root.
fn folder_of(path: &str) -> &str {
    path.rsplit_once('/').map_or("", |(folder, _)| folder)
}
