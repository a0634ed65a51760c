//! What the index knows of the tree: enough to tell, by stamps alone, that nothing has changed.

use std::time::Duration;

use ctxgraph_core::facts::Damage;
use serde::{Deserialize, Serialize};

use crate::exact::Watch;
use crate::scan::{Stamp, Watched};
use crate::{SkipReason, Skipped};

/// Names a file's blobs for as long as it stays in the graph.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize,
)]
pub(crate) struct FileId(pub(super) u32);

impl FileId {
    /// Owns the packages and structural edges, which belong to no file.
    pub const DERIVED: Self = Self(0);

    pub fn next(self) -> Self {
        Self(self.0 + 1)
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Catalog {
    /// A digest of the config, the flags and the languages.
    pub settings: u64,
    /// Counts the commits that changed the graph.
    pub generation: u64,
    /// Since the Unix epoch.
    pub updated: Duration,
    pub build_time: Duration,
    pub last_id: FileId,
    /// The source files, by path.
    pub files: Vec<Record>,
    pub watched: Vec<Watched>,
    /// What the scan could not list or follow.
    pub skipped: Vec<Skipped>,
    pub linkers: Vec<Linker>,
    /// What exact answers rest on, besides the source files.
    pub exact: Vec<Watch>,
}

impl Catalog {
    pub fn record(&self, path: &str) -> Option<&Record> {
        let found = self.files.binary_search_by(|record| record.path.as_str().cmp(path));
        found.ok().map(|index| &self.files[index])
    }

    pub fn indexed(&self) -> impl Iterator<Item = (&Record, &Indexed)> {
        self.files.iter().filter_map(|record| Some((record, record.outcome.as_ref().ok()?)))
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Record {
    pub path: String,
    pub stamp: Stamp,
    /// A hash of the bytes that gave the outcome. `None` if the same bytes may give another.
    pub content: Option<u64>,
    /// A digest of the language, its version and the label.
    pub extractor: u64,
    pub outcome: Result<Indexed, SkipReason>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Indexed {
    pub id: FileId,
    pub language: String,
    pub label: String,
    pub scope: Option<String>,
    /// Of the decoded text, so that it does not depend on how the file was saved.
    pub size: u64,
    pub lines: u32,
    pub damage: Vec<Damage>,
}

/// What one language's links rest on, besides the listing.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Linker {
    pub language: String,
    /// By path.
    pub manifests: Vec<Manifest>,
    /// It failed for a cause that may pass.
    pub retry: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Manifest {
    pub path: String,
    pub stamp: Stamp,
    /// A hash of its text, if it had one.
    pub content: Option<u64>,
}
