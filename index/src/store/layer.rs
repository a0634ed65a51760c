//! Reads a layer: one LMDB file of blobs, which never changes once it is sealed.
//!
//! So LMDB's own locks are switched off. They tell readers apart by process id, which two containers
//! can share, and on macOS they are System V semaphores, which a sandbox may deny.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io::{self, Seek};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError, Weak};

use heed::types::Bytes;
use heed::{CommitOrAbort, Database, Env, EnvFlags, EnvOpenOptions, MdbError, RoTxn, WithoutTls};

use super::proof::{Proof, path_of};
use crate::home::{self, plain_file};
use crate::scan::Status;
use crate::{Error, Result};

/// What a layer holds under a key: a blob, or `None`, which hides the blob of an older layer. It is
/// stored as the blob and one more byte, or as nothing.
pub(super) type Entry<'a> = Option<&'a [u8]>;

pub(super) type Table = Database<'static, Bytes, Bytes>;

pub(super) struct Layer {
    path: PathBuf,
    /// It stays readable when a writer has removed the path.
    file: Mutex<File>,
    txn: Mutex<RoTxn<'static, WithoutTls>>,
    table: Table,
}

// LMDB needs this library, and its crate asks for it only when it is built on Windows itself.
#[cfg(windows)]
#[link(name = "advapi32")]
unsafe extern "system" {}

/// By id, since heed lets a process open a file only once.
static OPEN: Mutex<BTreeMap<u64, Weak<Layer>>> = Mutex::new(BTreeMap::new());

impl Layer {
    /// `None` if the file is gone or the proof does not hold. Gives the proof as it is now.
    pub fn open_checked(folder: &Path, proof: &Proof) -> Result<Option<(Proof, Arc<Self>)>> {
        let path = path_of(folder, proof.id);
        let open = || {
            if !fs::symlink_metadata(&path)?.is_file() {
                return Ok(None);
            }
            let file = plain_file(false).read(true).open(&path)?;
            let Some(proof) = proof.checked(&file)? else { return Ok(None) };
            Ok(Some((proof, Self::open(&path, file, &proof)?)))
        };
        match open() {
            Err(heed::Error::Io(cause)) if cause.kind() == io::ErrorKind::NotFound => Ok(None),
            opened => opened.map_err(|cause| failure("open", &path, cause)),
        }
    }

    /// Proves and opens a layer that this process has just written and closed.
    pub fn open_new(folder: &Path, id: u64, weight: u64) -> Result<(Proof, Arc<Self>)> {
        let path = path_of(folder, id);
        let proof = Proof::of_new(folder, id, weight);
        let proof = proof.map_err(|cause| Error::io("write", &path, cause))?;
        let layer = File::open(&path).map_err(heed::Error::Io);
        let layer = layer.and_then(|file| Self::open(&path, file, &proof));
        Ok((proof, layer.map_err(|cause| failure("open", &path, cause))?))
    }

    /// `None` if the layer says nothing about this key.
    pub fn get(&self, key: &[u8]) -> Result<Option<Entry<'_>>> {
        let txn = locked(&self.txn);
        let found = self.table.get(&txn, key).map_err(|cause| self.failure(cause))?;
        // SAFETY: the bytes come from this layer's transaction.
        Ok(found.map(|value| entry(unsafe { self.mapped(value) })))
    }

    /// Sorted by key.
    pub fn entries(&self) -> Result<Vec<(&[u8], Entry<'_>)>> {
        let txn = locked(&self.txn);
        // SAFETY: the bytes come from this layer's transaction.
        let kept = |(key, value)| unsafe { (self.mapped(key), entry(self.mapped(value))) };
        let all = self.table.iter(&txn).and_then(|rows| rows.map(|row| row.map(kept)).collect());
        all.map_err(|cause| self.failure(cause))
    }

    pub fn is_own(&self) -> bool {
        Status::of(&locked(&self.file)).is_ok_and(|status| status.is_own())
    }

    /// Fails if another program has written to the file since it was opened.
    pub fn check_again(&self, proof: &Proof) -> Result<()> {
        let checked = proof.checked(&locked(&self.file));
        checked.map_err(|cause| Error::io("read", &self.path, cause))?.map(drop).ok_or_else(changed)
    }

    /// Makes a layer of another store that holds the same.
    pub fn copy_to(&self, folder: &Path, proof: &Proof) -> Result<(Proof, Arc<Self>)> {
        let id = home::random();
        let (path, mut source) = (path_of(folder, id), locked(&self.file));
        let copied = File::create_new(&path).and_then(|mut copy| {
            source.rewind()?;
            io::copy(&mut *source, &mut copy)
        });
        copied.map_err(|cause| Error::io("write", &path, cause))?;
        let copy = Self::open_new(folder, id, proof.weight)?;
        if copy.0.checksum == proof.checksum { Ok(copy) } else { Err(changed()) }
    }

    fn open(path: &Path, file: File, proof: &Proof) -> heed::Result<Arc<Self>> {
        let mut open = locked(&OPEN);
        if let Some(layer) = open.get(&proof.id).and_then(Weak::upgrade) {
            return Ok(layer);
        }
        let (env, table) = loop {
            match open_file(path, EnvFlags::READ_ONLY, proof.size) {
                // Its last user in this process is still closing it.
                Err(heed::Error::EnvAlreadyOpened) => std::thread::yield_now(),
                opened => break opened?,
            }
        };
        let txn = Mutex::new(env.static_read_txn()?);
        let layer = Arc::new(Self { path: path.to_owned(), file: Mutex::new(file), txn, table });
        open.retain(|_, layer| layer.strong_count() > 0);
        open.insert(proof.id, Arc::downgrade(&layer));
        Ok(layer)
    }

    /// # Safety
    ///
    /// The bytes must come from this layer's transaction. Those lie in the map until the layer is
    /// dropped: the lock guards only the lookup.
    unsafe fn mapped(&self, bytes: &[u8]) -> &[u8] {
        unsafe { &*std::ptr::from_ref(bytes) }
    }

    fn failure(&self, cause: heed::Error) -> Error {
        failure("read", &self.path, cause)
    }
}

pub(super) fn entry(value: &[u8]) -> Entry<'_> {
    value.split_last().map(|(_, blob)| blob)
}

/// Maps about `bytes` of a file that is new, or whose proof holds.
pub(super) fn open_file(
    path: &Path,
    flags: EnvFlags,
    bytes: u64,
) -> heed::Result<(Env<WithoutTls>, Table)> {
    let mut options = EnvOpenOptions::new().read_txn_without_tls();
    options.map_size(map_size(bytes)?);
    // SAFETY: only LMDB has written to the file. No one else knows of it while it is written, and
    // no one writes to it afterwards, so there is nothing to lock.
    let env =
        unsafe { options.flags(flags | EnvFlags::NO_LOCK | EnvFlags::NO_SUB_DIR).open(path) }?;
    let opened = env.open_databases_and_commit(env.read_txn()?, |opener, txn| {
        opener.open_database::<Bytes, Bytes>(txn, None).map(CommitOrAbort::<_, ()>::Commit)
    })?;
    let table = opened.unwrap_commit().ok_or(heed::Error::Mdb(MdbError::NotFound))?;
    Ok((env, table))
}

/// A whole number of pages on any system.
pub(super) fn map_size(bytes: u64) -> io::Result<usize> {
    usize::try_from(bytes.next_multiple_of(1 << 20)).map_err(|_| io::ErrorKind::OutOfMemory.into())
}

pub(super) fn failure(action: &'static str, path: &Path, cause: heed::Error) -> Error {
    let other = |message: &str| Error::io(action, path, io::Error::other(message.to_owned()));
    match cause {
        heed::Error::Io(cause) if action == "write" && is_cut_short(cfg!(windows), &cause) => {
            other("the disk took only part of the data: it is full, or it has a fault")
        }
        heed::Error::Io(cause) => Error::io(action, path, cause),
        heed::Error::Mdb(MdbError::MapFull) => other("the index outgrew its map"),
        cause => Error::Damaged(cause.to_string()),
    }
}

/// LMDB reports a write that was cut short as `EIO`. On Windows, that number means "access denied".
fn is_cut_short(is_windows: bool, cause: &io::Error) -> bool {
    !is_windows && cause.raw_os_error() == Some(libc::EIO)
}

fn changed() -> Error {
    Error::Damaged("it changed during an update".to_owned())
}

fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn error_5_is_no_full_disk_on_windows() {
        let cause = io::Error::from_raw_os_error(5);
        assert!(is_cut_short(false, &cause) && !is_cut_short(true, &cause));
    }
}
