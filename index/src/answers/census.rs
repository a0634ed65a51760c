//! `info`: what the index holds, and what it had to leave out.

use std::collections::BTreeMap;
use std::time::{Duration, SystemTime};

use ctxgraph_core::answer::{List, Unread};
use ctxgraph_core::facts::Damage;
use ctxgraph_core::graph::{Confidence, EdgeKind, NodeKind};
use serde::Serialize;

use crate::{Info, Result, Snapshot};

#[derive(Debug, Serialize)]
#[non_exhaustive]
pub struct Census {
    pub root: String,
    pub files: usize,
    pub lines: u64,
    pub languages: BTreeMap<String, u64>,
    pub nodes: BTreeMap<NodeKind, u64>,
    pub edges: BTreeMap<EdgeKind, u64>,
    pub confidence: BTreeMap<Confidence, u64>,
    pub unresolved_calls: u64,
    /// When the graph last changed, in seconds since 1970.
    pub updated: u64,
    pub build_seconds: f64,
    pub index_bytes: u64,
    #[serde(flatten)]
    pub gaps: Gaps,
    #[serde(skip)]
    pub age: Duration,
}

/// The files that are not in the graph, or not whole.
#[derive(Debug, Serialize)]
#[non_exhaustive]
pub struct Gaps {
    pub skipped: List<SkippedFile>,
    pub damaged: List<DamagedFile>,
    pub unread: Vec<Unread>,
}

#[derive(Debug, Serialize)]
#[non_exhaustive]
pub struct SkippedFile {
    pub path: String,
    pub reason: String,
}

#[derive(Debug, Serialize)]
#[non_exhaustive]
pub struct DamagedFile {
    pub path: String,
    pub regions: Vec<Damage>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub cause: Option<String>,
}

impl Snapshot {
    /// What `info` prints. `max` bounds the lists of files.
    pub fn census(&self, max: usize) -> Result<Census> {
        let info = self.info()?;
        Ok(Census {
            root: self.root().display().to_string(),
            gaps: Gaps::new(&info, max),
            files: info.files,
            lines: info.lines,
            languages: info.languages,
            nodes: info.nodes,
            edges: info.edges,
            confidence: info.confidence,
            unresolved_calls: info.unknown_calls,
            updated: info
                .updated
                .duration_since(SystemTime::UNIX_EPOCH)
                .unwrap_or_default()
                .as_secs(),
            build_seconds: info.build_time.as_secs_f64(),
            index_bytes: info.bytes,
            age: info.updated.elapsed().unwrap_or_default(),
        })
    }
}

impl Gaps {
    pub fn new(info: &Info, max: usize) -> Self {
        let skipped = info.skipped.iter();
        let skipped =
            skipped.map(|s| SkippedFile { path: s.path.clone(), reason: s.reason.to_string() });
        let damaged = info.damaged.iter();
        let damaged = damaged.map(|d| DamagedFile {
            path: d.path.clone(),
            regions: d.regions.clone(),
            cause: d.cause.clone(),
        });
        Self {
            skipped: List::new(skipped, max),
            damaged: List::new(damaged, max),
            unread: info.unread.clone(),
        }
    }
}
