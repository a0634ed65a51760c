//! What the index knows of the tree: enough to tell, by stamps alone, that nothing has changed.

use std::collections::{BTreeMap, BTreeSet};
use std::time::Duration;

use ctxgraph_core::answer::Unread;
use ctxgraph_core::engine::Join;
use ctxgraph_core::facts::Damage;
use serde::{Deserialize, Serialize};

use crate::exact::Watch;
use crate::scan::{Stamp, Watched};
use crate::{Damaged, SkipReason, Skipped};

/// Names a file's blobs for as long as it stays in the graph.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize,
)]
pub(crate) struct FileId(pub(super) u32);

impl FileId {
    /// Owns what a join gives, which belongs to no file. Files count up from 1, and joins down.
    pub fn of_join(join: Join) -> Self {
        Self(u32::MAX - join as u32)
    }

    pub fn next(self) -> Self {
        Self(self.0 + 1)
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Catalog {
    /// A digest of the config, the flags and the languages.
    pub settings: u64,
    /// Drawn anew by each commit that changes the graph. A count could come round again, if a power
    /// cut brought back an older seal.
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
    /// Each link that is not followed and stays in the repository, with its target.
    pub links: BTreeMap<String, String>,
    /// Each file that has a `#!` line and no extension, with its program.
    pub scripts: BTreeMap<String, String>,
    /// The files that are source because another names them as its template.
    pub templates: BTreeSet<String>,
    pub unread: Vec<Unread>,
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

    pub fn broken_manifests(&self) -> impl Iterator<Item = (&str, &Fault)> {
        let manifests = self.linkers.iter().flat_map(|linker| &linker.manifests);
        manifests.filter_map(|manifest| Some((manifest.path.as_str(), manifest.fault.as_ref()?)))
    }

    /// By path.
    pub fn damaged(&self) -> Vec<Damaged> {
        let sources =
            self.indexed().filter(|(_, it)| !it.damage.is_empty() || it.undecoded.is_some());
        let sources = sources.map(|(record, file)| Damaged {
            path: record.path.clone(),
            regions: file.damage.clone(),
            cause: file.undecoded.clone(),
        });
        let manifests = self.broken_manifests().map(|(path, Fault { line, message })| Damaged {
            path: path.to_owned(),
            regions: Vec::from_iter(line.map(|line| Damage { line, end_line: line })),
            cause: Some(message.clone()),
        });
        let mut damaged: Vec<Damaged> = sources.chain(manifests).collect();
        damaged.sort_by(|a, b| a.path.cmp(&b.path));
        damaged.dedup_by(|a, b| a.path == b.path);
        damaged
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
    /// The keys of its registrations.
    pub registered: Vec<String>,
    /// Of the decoded text, so that it does not depend on how the file was saved.
    pub size: u64,
    pub lines: u32,
    pub damage: Vec<Damage>,
    /// The label of the encoding that the file declares.
    pub encoding: Option<String>,
    /// Why some of its bytes did not decode.
    pub undecoded: Option<String>,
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
    pub fault: Option<Fault>,
}

/// Why a manifest could not be used.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Fault {
    /// That of a syntax error. `None` if the file could not be read at all.
    pub line: Option<u32>,
    pub message: String,
}
