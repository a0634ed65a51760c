//! Changes a store, or a view of it in memory. Readers see all of a writer's changes or none.

use std::path::Path;
use std::sync::Arc;

use heed::RwTxn;

use super::postings::{Flips, flipped};
use super::view::Layer;
use super::{FileId, Key, Part, Store, View, failure, seal};
use crate::{Error, Result};

/// LMDB keeps a transaction in memory. A store that no one reads yet can be written in pieces.
const PIECE_BYTES: usize = 16 << 20;

pub(crate) struct Writer<'a> {
    target: Target<'a>,
    flips: Flips,
}

enum Target<'a> {
    Disk(Transaction<'a>),
    Memory { base: &'a View, layer: Layer },
}

struct Transaction<'a> {
    store: &'a Arc<Store>,
    /// Begun by the first write.
    txn: Option<RwTxn<'a>>,
    is_new: bool,
    unsaved_bytes: usize,
}

impl<'a> Writer<'a> {
    /// The caller holds the lock. `is_new` says that the store came from [`Store::create`].
    pub fn new(store: &'a Arc<Store>, is_new: bool) -> Self {
        let transaction = Transaction { store, txn: None, is_new, unsaved_bytes: 0 };
        Self { target: Target::Disk(transaction), flips: Flips::default() }
    }

    /// Needs no lock, and never touches the store.
    pub fn in_memory(base: &'a View) -> Self {
        Self { target: Target::Memory { base, layer: Layer::default() }, flips: Flips::default() }
    }

    /// Returns whether the blob differs from the one before.
    pub fn put(&mut self, key: Key, bytes: &[u8]) -> Result<bool> {
        let is_new = matches!(self.target, Target::Disk(Transaction { is_new: true, .. }));
        if !is_new && self.get(key)? == Some(bytes) {
            return Ok(false);
        }
        match &mut self.target {
            Target::Disk(transaction) => transaction.put(key, bytes)?,
            Target::Memory { layer, .. } => drop(layer.insert(key, Some(bytes.into()))),
        }
        Ok(true)
    }

    /// Returns whether there was such a blob.
    pub fn delete(&mut self, key: Key) -> Result<bool> {
        match &mut self.target {
            Target::Disk(transaction) => transaction.delete(key),
            Target::Memory { base, layer } => match layer.insert(key, None) {
                Some(old) => Ok(old.is_some()),
                None => Ok(base.get(key)?.is_some()),
            },
        }
    }

    /// Also keeps the postings in step.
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

    /// Writes the postings of the parts so far. It must come between two parts for the same file.
    pub fn post(&mut self) -> Result<()> {
        for (bucket, flips) in std::mem::take(&mut self.flips).into_buckets() {
            let key = Key::Postings(bucket);
            let bytes = flipped(self.get(key)?.unwrap_or_default(), flips);
            if bytes.is_empty() { self.delete(key) } else { self.put(key, &bytes) }?;
        }
        Ok(())
    }

    /// On failure the index stays as it was.
    pub fn commit(&mut self) -> Result<()> {
        self.post()?;
        match &mut self.target {
            Target::Disk(transaction) => transaction.commit(),
            Target::Memory { .. } => Ok(()),
        }
    }

    /// The state that was committed.
    pub fn into_view(self) -> Result<View> {
        match self.target {
            Target::Disk(Transaction { store, txn, .. }) => {
                drop(txn);
                store.view()
            }
            Target::Memory { base, layer } => Ok(base.under(layer)),
        }
    }

    fn get(&mut self, key: Key) -> Result<Option<&[u8]>> {
        match &mut self.target {
            Target::Disk(transaction) => transaction.get(key),
            Target::Memory { base, layer } => match layer.get(&key) {
                Some(blob) => Ok(blob.as_deref()),
                None => base.get(key),
            },
        }
    }
}

impl<'a> Transaction<'a> {
    fn get(&mut self, key: Key) -> Result<Option<&[u8]>> {
        let store = self.store;
        store.table.get(self.txn()?, &key.bytes()).map_err(store.write_failure())
    }

    fn put(&mut self, key: Key, bytes: &[u8]) -> Result<()> {
        let store = self.store;
        store.table.put(self.txn()?, &key.bytes(), bytes).map_err(store.write_failure())?;
        self.unsaved_bytes += bytes.len();
        if self.is_new && self.unsaved_bytes > PIECE_BYTES { self.save() } else { Ok(()) }
    }

    fn delete(&mut self, key: Key) -> Result<bool> {
        let store = self.store;
        store.table.delete(self.txn()?, &key.bytes()).map_err(store.write_failure())
    }

    fn commit(&mut self) -> Result<()> {
        let Store { id, folder, .. } = &**self.store;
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
