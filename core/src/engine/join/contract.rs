//! What every join is given, and what it gives back.

use serde::Serialize;

use crate::engine::{Project, ReadKey, Reads};
use crate::graph::{Edge, Node};

/// What a join may use besides its inputs.
pub struct JoinContext<'a> {
    pub project: &'a Project<'a>,
    /// Its [`Derived::notes`] from the last run; empty if it has not run.
    pub notes: &'a [u8],
    /// The keys that have changed since then, sorted. `None` if anything may have.
    pub changed: Option<&'a [ReadKey]>,
    pub for_each: &'a ForEach<'a>,
}

/// Calls a function for each of some files, on any threads: with a project to look at the file in,
/// and with the file's position in the list.
pub(super) type ForEach<'a> = dyn Fn(&[usize], &(dyn Fn(&Project<'_>, usize) + Sync)) + 'a;

/// What a join gives.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Derived {
    /// By id.
    pub nodes: Vec<Node>,
    /// Sorted.
    pub edges: Vec<Edge>,
    /// What it read from the project. It must run again when one of these changes.
    pub reads: Reads,
    /// What it wants to see again in its next run. They save work, and never change the result.
    pub notes: Vec<u8>,
    /// The keys of those of its answers that differ from the last run's. Their readers must be
    /// resolved again.
    pub changed: Vec<ReadKey>,
}

/// Stored bytes that no join can have written.
#[derive(Debug, thiserror::Error)]
#[error("what was stored for a join cannot be read: {0}")]
pub struct DamagedInput(#[from] postcard::Error);

pub(super) fn encode(value: &impl Serialize) -> Vec<u8> {
    postcard::to_stdvec(value).expect("plain data can always be written to memory")
}
