//! Changes a store. Readers see all of a writer's changes or none. The caller holds the lock.

use std::path::Path;

use heed::RwTxn;

use super::postings::{Flips, flipped};
use super::{FileId, Key, Part, Store, failure, seal};
use crate::{Error, Result};

/// LMDB keeps a transaction in memory. A store that no one reads yet can be written in pieces.
const PIECE_BYTES: usize = 16 << 20;

pub(crate) struct Writer<'a> {
    store: &'a Store,
    /// Begun by the first write.
    txn: Option<RwTxn<'a>>,
    is_new: bool,
    unsaved_bytes: usize,
    flips: Flips,
}

impl<'a> Writer<'a> {
    /// `is_new` says that the store came from [`Store::create`].
    pub fn new(store: &'a Store, is_new: bool) -> Self {
        Self { store, txn: None, is_new, unsaved_bytes: 0, flips: Flips::default() }
    }

    /// Returns whether the blob differs from the one before.
    pub fn put(&mut self, key: Key, bytes: &[u8]) -> Result<bool> {
        if !self.is_new && self.get(key)? == Some(bytes) {
            return Ok(false);
        }
        let store = self.store;
        store.table.put(self.txn()?, &key.bytes(), bytes).map_err(store.write_failure())?;
        self.unsaved_bytes += bytes.len();
        if self.is_new && self.unsaved_bytes > PIECE_BYTES {
            self.save()?;
        }
        Ok(true)
    }

    /// Returns whether there was such a blob.
    pub fn delete(&mut self, key: Key) -> Result<bool> {
        let store = self.store;
        store.table.delete(self.txn()?, &key.bytes()).map_err(store.write_failure())
    }

    /// Also keeps the postings in step. It may be called once for each file.
    pub fn put_part(&mut self, file: FileId, bytes: Option<&[u8]>) -> Result<()> {
        let key = Key::Part(file);
        let postings = |bytes: Option<&[u8]>| {
            bytes.map_or(Ok(Vec::new()), |bytes| Part::new(bytes).map(|part| part.postings()))
        };
        let old = postings(self.get(key)?)?;
        self.flips.record(file, &old, &postings(bytes)?);
        match bytes {
            Some(bytes) => self.put(key, bytes).map(drop),
            None => self.delete(key).map(drop),
        }
    }

    /// Writes the postings of the parts so far.
    pub fn post(&mut self) -> Result<()> {
        for (bucket, flips) in std::mem::take(&mut self.flips).into_buckets() {
            let key = Key::Postings(bucket);
            let bytes = flipped(self.get(key)?.unwrap_or_default(), flips);
            if bytes.is_empty() { self.delete(key) } else { self.put(key, &bytes) }?;
        }
        Ok(())
    }

    /// On failure the index stays as it was.
    pub fn commit(mut self) -> Result<()> {
        self.post()?;
        let Store { id, folder, .. } = self.store;
        let index = folder.parent().unwrap_or(Path::new(""));
        if self.is_new {
            self.save()?;
            return seal::publish(index, *id);
        }
        // The new seal must not cover for what another program did to the file meanwhile.
        if seal::verify(index) != Ok(*id) {
            return Err(Error::Damaged("it changed during an update".to_owned()));
        }
        // A commit that fails has touched the file too, though no page that is in use.
        let saved = self.save();
        let sealed = seal::renew(index, *id);
        saved.and(sealed)
    }

    fn get(&mut self, key: Key) -> Result<Option<&[u8]>> {
        let store = self.store;
        store.table.get(self.txn()?, &key.bytes()).map_err(store.write_failure())
    }

    fn txn(&mut self) -> Result<&mut RwTxn<'a>> {
        let env = &self.store.env;
        let txn = match self.txn.take() {
            Some(txn) => txn,
            // A reader that was killed would keep its pages from ever being used again.
            None => env
                .clear_stale_readers()
                .and_then(|_| env.write_txn())
                .map_err(self.store.write_failure())?,
        };
        Ok(self.txn.insert(txn))
    }

    fn save(&mut self) -> Result<()> {
        self.unsaved_bytes = 0;
        self.txn.take().map_or(Ok(()), RwTxn::commit).map_err(self.store.write_failure())
    }
}

impl Store {
    fn write_failure(&self) -> impl FnOnce(heed::Error) -> Error {
        |cause| failure("write", &self.folder, cause)
    }
}
