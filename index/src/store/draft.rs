//! Writes a layer, which no reader knows of until it is sealed.

use std::fs::File;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use heed::{Env, EnvFlags, RoTxn, WithoutTls};

use super::layer::{self, Entry, Layer, Table, failure, map_size, open_file};
use super::proof::{Proof, path_of};
use crate::{Error, Result, home};

/// LMDB keeps a transaction in memory, so a layer is written in pieces of about this weight.
pub(super) const PIECE_WEIGHT: u64 = 2 << 20;

/// The map's room for LMDB's own pages.
const SPARE_BYTES: u64 = 4 << 20;

pub(super) struct Draft {
    id: u64,
    folder: PathBuf,
    pub weight: u64,
    /// Reads what has been written. It ends before each piece.
    reading: Option<RoTxn<'static, WithoutTls>>,
    env: Env<WithoutTls>,
    table: Table,
}

/// About the bytes that an entry takes.
pub(super) fn weight_of(entry: Entry) -> u64 {
    entry.map_or(0, <[u8]>::len) as u64 + 16
}

impl Draft {
    pub fn create(folder: &Path) -> Result<Self> {
        let id = home::random();
        let path = path_of(folder, id);
        // LMDB would keep the file from other users, who may share the checkout from a container.
        File::create_new(&path).map_err(|cause| Error::io("create", &path, cause))?;
        let opened = open_file(&path, EnvFlags::NO_SYNC, SPARE_BYTES);
        let (env, table) = opened.map_err(|cause| failure("write", &path, cause))?;
        Ok(Self { id, folder: folder.to_owned(), weight: 0, reading: None, env, table })
    }

    /// `None` if nothing has been written under this key.
    pub fn get(&self, key: &[u8]) -> Result<Option<Entry<'_>>> {
        let Some(txn) = &self.reading else { return Ok(None) };
        let found = self.table.get(txn, key).map_err(|cause| self.failure(cause))?;
        Ok(found.map(layer::entry))
    }

    /// Entries that are sorted by key fill the pages best.
    pub fn write(&mut self, mut entries: &[(&[u8], Entry)]) -> Result<()> {
        while !entries.is_empty() {
            let (mut count, mut weight) = (0, 0);
            while count < entries.len() && weight < PIECE_WEIGHT {
                weight += weight_of(entries[count].1);
                count += 1;
            }
            let piece;
            (piece, entries) = entries.split_at(count);
            self.write_piece(piece, weight).map_err(|cause| self.failure(cause))?;
        }
        Ok(())
    }

    /// Waits for the disk now, so that [`Self::finish`] has less to wait for.
    pub fn sync(&self) -> Result<()> {
        self.env.force_sync().map_err(|cause| self.failure(cause))
    }

    pub fn finish(self) -> Result<(Proof, Arc<Layer>)> {
        let Self { id, folder, weight, reading, env, .. } = self;
        drop((reading, env));
        Layer::open_new(&folder, id, weight)
    }

    fn write_piece(&mut self, piece: &[(&[u8], Entry)], weight: u64) -> heed::Result<()> {
        self.reading = None;
        // At worst every old page is copied, and every new one is a quarter full.
        let room = 2 * self.env.real_disk_size()? + 4 * weight + SPARE_BYTES;
        // SAFETY: no transaction is open.
        unsafe { self.env.resize(map_size(room)?) }?;
        let mut txn = self.env.write_txn()?;
        for &(key, entry) in piece {
            let size = entry.map_or(0, |blob| blob.len() + 1);
            self.table.put_reserved(&mut txn, key, size, |space| {
                entry.map_or(Ok(()), |blob| space.write_all(blob).and(space.write_all(&[1])))
            })?;
        }
        txn.commit()?;
        self.weight += weight;
        self.reading = Some(self.env.clone().static_read_txn()?);
        Ok(())
    }

    fn failure(&self, cause: heed::Error) -> Error {
        failure("write", &path_of(&self.folder, self.id), cause)
    }
}
