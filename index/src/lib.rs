//! Scans a repository and keeps its graph fresh on disk.
//!
//! An [`Index`] is given the languages to use, and gives a [`Snapshot`] of the graph as the files are
//! now. It knows no particular language and no output format.
//!
//! ```no_run
//! use ctxgraph_core::graph::Graph;
//! use ctxgraph_index::{Index, find_root};
//!
//! # fn main() -> Result<(), Box<dyn std::error::Error>> {
//! # let languages = Vec::new();
//! let index = Index::builder(find_root(".".as_ref())?).languages(languages).open()?;
//! for node in index.fresh()?.named("save")? {
//!     println!("{}:{}", node.path, node.line);
//! }
//! # Ok(())
//! # }
//! ```

mod config;
mod decode;
mod error;
mod exact;
mod home;
mod index;
mod refresh;
mod report;
mod reporter;
mod root;
mod scan;
mod search;
mod snapshot;
mod store;
mod workers;

pub use config::{BuildOptions, Config};
pub use decode::decode;
pub use error::{Error, Result};
#[doc(hidden)]
pub use exact::Answers;
pub use home::own_folder;
pub use index::{Index, IndexBuilder};
pub use report::{Damaged, Info, Notice, Progress, Report, SkipReason, Skipped, Stage};
pub use root::find_root;
pub use snapshot::Snapshot;
