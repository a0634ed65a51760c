//! Turns facts into a graph. This is the seam between the core and the index, not a stable API.
//!
//! 1. [`link`] finds the module behind each of a file's imports.
//! 2. [`Project::resolve`] gives one file's [`FileGraph`]. It is a pure function of the facts and
//!    links of the project, and lists what it read.
//! 3. Each [`Join`] makes, from the [`Outline`]s of all files, what no single file owns.
//! 4. [`Project::add_flow`] gives a file the edges that follow from the flow join's [`FlowTable`].
//!
//! After an edit, [`changed_keys`] tells which files step 2 must see again.

mod barrel;
mod blocks;
mod bodies;
mod change;
mod details;
mod dialect;
mod families;
mod fingerprints;
mod join;
mod library;
mod link;
mod listing;
mod mark;
mod naming;
mod nodes;
mod outline;
mod output;
mod project;
mod reads;
mod request_role;
mod resolve;
mod roles;
mod server_roles;
mod template;
mod text_role;
mod unit;
mod words;
mod work;

pub use change::changed_keys;
pub use details::Details;
pub use dialect::Dialects;
pub use join::{DamagedInput, Derived, Join, JoinContext, derive, unlinked_requests};
pub use library::{LibraryError, check_libraries};
pub use link::{Links, Specifier, link, specifiers};
pub use mark::{Mark, Meaning};
pub use nodes::keys as definition_keys;
pub use outline::Outline;
pub use outline::flow::FlowTable;
pub use output::{FileGraph, Use};
pub use project::{DetailsLoader, FileEntry, Loader, Project};
pub use reads::{ReadKey, Reads};
pub use work::steps_taken;

/// A hash of this crate's sources, so that an index never outlives the code that made it.
pub const FORMAT: &str = env!("CTXGRAPH_SOURCE_HASH");
