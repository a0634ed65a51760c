//! Turns facts into a graph. This is the seam between the core and the index, not a stable API.
//!
//! 1. [`link`] finds the module behind each of a file's imports.
//! 2. [`Project::resolve`] gives one file's [`FileGraph`]. It is a pure function of the facts and
//!    links of the project, and lists what it read.
//! 3. [`derive`] joins the [`Outline`]s of all files into packages and structural edges.
//!
//! After an edit, [`changed_keys`] tells which files step 2 must see again.
mod change;
mod derive;
mod link;
mod nodes;
mod outline;
mod output;
mod project;
mod reads;
mod resolve;
mod unit;

pub use change::changed_keys;
pub use derive::{Derived, derive};
pub use link::{Links, link, specifiers};
pub use nodes::keys as definition_keys;
pub use outline::Outline;
pub use output::{FileGraph, Use};
pub use project::{FileEntry, Loader, Project};
pub use reads::{ReadKey, Reads};

/// A hash of this crate's sources, so that an index never outlives the code that made it.
pub const FORMAT: &str = env!("CTXGRAPH_SOURCE_HASH");
