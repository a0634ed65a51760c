//! Reads one state of a store: a commit, with the blobs of an overlay on top if there is one.

use std::collections::BTreeSet;
use std::sync::Arc;

use ctxgraph_core::graph::NodeKey;
use rustc_hash::FxHashMap;

use super::{Catalog, FileId, Key, Part, Posting, Store, from_bytes, postings};
use crate::{Error, Result};

/// Blobs in memory that hide the stored ones. `None` hides a blob and puts nothing in its place.
pub(super) type Unsaved = FxHashMap<Key, Option<Arc<[u8]>>>;

/// Says whether the reader has lost interest.
pub(crate) type IsCancelled = Arc<dyn Fn() -> bool + Send + Sync>;

#[derive(Clone)]
pub(crate) struct View {
    overlay: Option<Unsaved>,
    pub store: Arc<Store>,
    /// Asked before each read.
    pub is_cancelled: Option<IsCancelled>,
}

impl View {
    pub fn new(store: Arc<Store>) -> Self {
        Self { overlay: None, store, is_cancelled: None }
    }

    /// The same state, but for the blobs of `top`.
    pub(super) fn under(mut self, top: Unsaved) -> Self {
        self.overlay.get_or_insert_default().extend(top);
        self
    }

    /// Whether some of its blobs exist only in memory.
    pub fn is_overlaid(&self) -> bool {
        self.overlay.is_some()
    }

    /// The owners of the parts that differ from the stored ones.
    pub fn overlaid_parts(&self) -> BTreeSet<FileId> {
        let part = |(key, blob): (&Key, &Option<_>)| match key {
            Key::Part(file) if blob.is_some() => Some(*file),
            _ => None,
        };
        self.overlay.iter().flatten().filter_map(part).collect()
    }

    pub fn check_cancelled(&self) -> Result<()> {
        let is_cancelled = self.is_cancelled.as_ref().is_some_and(|ask| ask());
        if is_cancelled { Err(Error::Cancelled) } else { Ok(()) }
    }

    pub fn get(&self, key: Key) -> Result<Option<&[u8]>> {
        self.check_cancelled()?;
        match self.overlay.as_ref().and_then(|overlay| overlay.get(&key)) {
            Some(blob) => Ok(blob.as_deref()),
            None => self.store.get(key),
        }
    }

    pub fn require(&self, key: Key) -> Result<&[u8]> {
        self.get(key)?.ok_or_else(|| Error::Damaged(format!("{key:?} is missing")))
    }

    pub fn catalog(&self) -> Result<Catalog> {
        from_bytes(self.require(Key::Catalog)?)
    }

    /// The paths of all files that are not ignored, each ended by a NUL.
    pub fn listing(&self) -> Result<&str> {
        str::from_utf8(self.require(Key::Listing)?)
            .map_err(|cause| Error::Damaged(cause.to_string()))
    }

    pub fn part(&self, file: FileId) -> Result<Part<'_>> {
        Part::new(self.require(Key::Part(file))?)
    }

    /// The parts that may hold what is posted. Each must be asked.
    pub fn parts_with(&self, postings: &[Posting]) -> Result<Vec<Part<'_>>> {
        let mut files = Vec::new();
        for &posting in postings {
            files.extend(self.files_with(posting)?);
        }
        files.sort_unstable();
        files.dedup();
        files.into_iter().map(|file| self.part(file)).collect()
    }

    /// Visits each key with each part that may hold its node or edges from it. A part is opened once.
    pub fn each_home(
        &self,
        keys: &[NodeKey],
        mut visit: impl FnMut(&Part<'_>, NodeKey) -> Result<()>,
    ) -> Result<()> {
        // In this order, each lookup lands near the last.
        let (mut keys, mut homes) = (keys.to_vec(), Vec::new());
        keys.sort_unstable_by_key(|&key| Posting::home(key));
        for key in keys {
            homes.extend(self.files_with(Posting::home(key))?.map(|file| (file, key)));
        }
        homes.sort_unstable();
        for same in homes.chunk_by(|a, b| a.0 == b.0) {
            let part = self.part(same[0].0)?;
            same.iter().try_for_each(|&(_, key)| visit(&part, key))?;
        }
        Ok(())
    }

    fn files_with(&self, posting: Posting) -> Result<impl Iterator<Item = FileId>> {
        let bucket = self.get(Key::Postings(posting.bucket()))?;
        Ok(postings::files_in(bucket.unwrap_or_default(), posting))
    }

    /// Differs between any two commits.
    pub fn revision(&self) -> u64 {
        self.store.layers.last().map_or(self.store.id, |(proof, _)| proof.id)
    }
}
