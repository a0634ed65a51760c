//! The calls that an answer could not see into, so that an empty answer can be trusted.

use rustc_hash::FxHashSet;
use serde::Serialize;

use super::codebase::Codebase;
use super::list::List;
use crate::graph::{UnknownCall, UnknownReason};

#[derive(Debug, Serialize)]
#[serde(transparent)]
#[non_exhaustive]
pub struct Unresolved {
    pub groups: Vec<UnresolvedGroup>,
}

/// The unresolved calls that share a name and a reason.
#[derive(Debug, Serialize)]
#[non_exhaustive]
pub struct UnresolvedGroup {
    pub name: String,
    pub reason: UnresolvedReason,
    #[serde(flatten)]
    pub calls: List<UnresolvedAt>,
}

#[derive(Debug, Serialize)]
#[non_exhaustive]
pub struct UnresolvedAt {
    pub path: String,
    pub line: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum UnresolvedReason {
    Receiver,
    Member,
    Import,
}

impl Unresolved {
    /// Keeps the calls that are written in the language of one of `paths`: no call crosses
    /// from one language to another.
    pub fn new<'p>(
        codebase: &dyn Codebase,
        mut calls: Vec<UnknownCall>,
        paths: impl IntoIterator<Item = &'p str>,
        max: usize,
    ) -> Self {
        if !calls.is_empty() {
            let wanted: FxHashSet<_> =
                paths.into_iter().map(|path| codebase.language_of(path)).collect();
            calls.retain(|call| wanted.contains(&codebase.language_of(&call.path)));
        }
        calls.sort_by(|a, b| (&a.name, a.reason).cmp(&(&b.name, b.reason)));
        let groups: Vec<_> =
            calls.chunk_by(|a, b| a.name == b.name && a.reason == b.reason).collect();
        let share = (max / groups.len().max(1)).max(max.min(3));
        Self {
            groups: groups.into_iter().map(|calls| UnresolvedGroup::new(calls, share)).collect(),
        }
    }
}

impl UnresolvedGroup {
    fn new(calls: &[UnknownCall], max: usize) -> Self {
        let reason = match calls[0].reason {
            UnknownReason::Member => UnresolvedReason::Member,
            UnknownReason::Import => UnresolvedReason::Import,
            _ => UnresolvedReason::Receiver,
        };
        let places =
            calls.iter().map(|call| UnresolvedAt { path: call.path.clone(), line: call.line });
        Self { name: calls[0].name.clone(), reason, calls: List::aside(places, max) }
    }
}
