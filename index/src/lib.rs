//! Scans a repository and keeps its graph fresh on disk.
//!
//! An [`Index`] is given the languages to use, and gives a [`Snapshot`] of the graph as the files are
//! now. It knows no particular language and no output format.
//!
//! ```no_run
//! use ctxgraph_core::answer::Question;
//! use ctxgraph_index::{Index, find_root};
//!
//! # fn main() -> Result<(), Box<dyn std::error::Error>> {
//! # let languages = Vec::new();
//! let index = Index::builder(find_root(".".as_ref())?).languages(languages).open()?;
//! for call in index.fresh()?.callers(&Question::new("User.save"))?.calls.items {
//!     println!("{}: {:?}", call.path, call.lines);
//! }
//! # Ok(())
//! # }
//! ```

mod answers;
mod config;
mod decode;
mod diff;
pub mod editor;
mod error;
mod exact;
mod home;
mod index;
mod libraries;
mod links;
mod mentions;
mod overlay;
mod paths;
mod refresh;
mod report;
mod reporter;
mod root;
mod runs;
mod scan;
mod search;
mod snapshot;
mod store;
mod workers;
#[doc(hidden)]
pub mod worktrees;

pub use answers::{Census, DamagedFile, Gaps, SkippedFile};
pub use config::{BuildOptions, Config};
pub use decode::decode;
pub use diff::{Change, ChangeStatus, LostConformance, NotAnalysed, Review, UnmetMember};
pub use error::{Error, Result};
#[doc(hidden)]
pub use exact::Answers;
pub use home::own_folder;
pub use index::{Index, IndexBuilder};
pub use links::AllowedLinks;
pub use overlay::Overlay;
#[doc(hidden)]
pub use paths::{Spellings, real_path};
pub use report::{Damaged, Info, Notice, Progress, Report, SkipReason, Skipped, Stage};
pub use root::find_root;
pub use snapshot::Snapshot;
