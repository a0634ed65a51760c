//! Reads one state of a store: a commit, with the blobs of an overlay on top if there is one.

use std::collections::BTreeSet;
use std::sync::{Arc, Mutex, PoisonError};

use heed::{RoTxn, WithoutTls};
use rustc_hash::FxHashMap;

use super::{Catalog, FileId, Key, Part, Posting, Store, failure, from_bytes, postings};
use crate::{Error, Result};

/// Blobs in memory that hide the stored ones. `None` hides a blob and puts nothing in its place.
pub(super) type Layer = FxHashMap<Key, Option<Arc<[u8]>>>;

pub(crate) struct View {
    /// Shared with the views that are laid over this one.
    txn: Arc<Mutex<RoTxn<'static, WithoutTls>>>,
    layer: Option<Layer>,
    pub store: Arc<Store>,
}

impl View {
    pub(super) fn new(txn: RoTxn<'static, WithoutTls>, store: Arc<Store>) -> Self {
        Self { txn: Arc::new(Mutex::new(txn)), layer: None, store }
    }

    /// The same state, but for the blobs of `top`.
    pub(super) fn under(&self, top: Layer) -> Self {
        let mut layer = self.layer.clone().unwrap_or_default();
        layer.extend(top);
        Self { txn: Arc::clone(&self.txn), layer: Some(layer), store: Arc::clone(&self.store) }
    }

    /// Whether some of its blobs exist only in memory.
    pub fn is_overlaid(&self) -> bool {
        self.layer.is_some()
    }

    /// The owners of the parts that differ from the stored ones.
    pub fn overlaid_parts(&self) -> BTreeSet<FileId> {
        let part = |(key, blob): (&Key, &Option<_>)| match key {
            Key::Part(file) if blob.is_some() => Some(*file),
            _ => None,
        };
        self.layer.iter().flatten().filter_map(part).collect()
    }

    pub fn get(&self, key: Key) -> Result<Option<&[u8]>> {
        if let Some(blob) = self.layer.as_ref().and_then(|layer| layer.get(&key)) {
            return Ok(blob.as_deref());
        }
        let txn = self.txn.lock().unwrap_or_else(PoisonError::into_inner);
        let found = self.store.table.get(&txn, &key.bytes());
        let found = found.map_err(|cause| failure("read", &self.store.folder, cause))?;
        // SAFETY: the bytes lie in LMDB's map and stay as they are until the read transaction ends,
        // which is not before `self` is dropped. The lock guards only the lookup.
        Ok(found.map(|bytes| unsafe { &*std::ptr::from_ref(bytes) }))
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
            let bucket = self.get(Key::Postings(posting.bucket()))?;
            files.extend(postings::files_in(bucket.unwrap_or_default(), posting));
        }
        files.sort_unstable();
        files.dedup();
        files.into_iter().map(|file| self.part(file)).collect()
    }

    /// Differs between any two commits.
    pub fn revision(&self) -> (u64, usize) {
        (self.store.id, self.txn.lock().unwrap_or_else(PoisonError::into_inner).id())
    }
}
