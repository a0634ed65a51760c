//! The graph on disk: one LMDB table of a few blobs for each file, and postings that lead to them.
//!
//! LMDB believes its file and crashes on a damaged one, so a store is opened only if its [`seal`]
//! holds. A build from nothing fills a new folder that no reader sees until it is sealed. An update
//! is one transaction.

mod catalog;
mod encode;
mod part;
mod postings;
mod rows;
mod seal;
mod view;
mod writer;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError, Weak};
use std::{fs, io};

use ctxgraph_core::engine::Join;
use heed::types::Bytes;
use heed::{CommitOrAbort, Database, Env, EnvOpenOptions, MdbError, WithoutTls};
use serde::{Deserialize, Serialize};

pub(crate) use catalog::{Catalog, Fault, FileId, Indexed, Linker, Manifest, Record};
pub(crate) use encode::encode_part;
pub(crate) use part::Part;
pub(crate) use postings::{Posting, differing};
pub(crate) use seal::Unusable;
pub(crate) use view::View;
pub(crate) use writer::Writer;

use crate::home::Home;
use crate::{Error, Result};

const DATA_FILE: &str = "data.mdb";
const READERS_FILE: &str = "lock.mdb";
const READERS_FILE_BYTES: usize = 64 << 10;
const MAX_READERS: u32 = 1000;

/// A map costs only address space. The smaller ones are for a process that is allowed little of it.
const MAP_BYTES: [u64; 4] = [256 << 30, 4 << 30, 1 << 30, 128 << 20];

/// What a blob holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Key {
    Catalog,
    /// The paths of all files that are not ignored, each ended by a NUL.
    Listing,
    /// What each language asked about the listing.
    Questions,
    /// What the exact answers rest on. Absent if there are none.
    Ledger,
    /// The word filters of the text files that are not in the graph.
    Texts,
    /// The word filter of a file that is.
    Words(FileId),
    /// Where its comments, strings and locals are.
    Layout(FileId),
    Facts(FileId),
    Links(FileId),
    Reads(FileId),
    JoinInput(Join, FileId),
    /// What a join keeps from one run to the next.
    JoinNotes(Join),
    Part(FileId),
    Postings(u32),
}

impl Key {
    fn bytes(self) -> [u8; 5] {
        let (table, number) = match self {
            Self::Catalog => (0, 0),
            Self::Listing => (0, 1),
            Self::Questions => (0, 2),
            Self::Ledger => (0, 3),
            Self::Texts => (0, 16),
            Self::Words(file) => (16, file.0),
            Self::Layout(file) => (17, file.0),
            Self::Facts(file) => (1, file.0),
            Self::Links(file) => (2, file.0),
            Self::Reads(file) => (3, file.0),
            Self::Part(file) => (5, file.0),
            Self::Postings(bucket) => (6, bucket),
            Self::JoinInput(join, file) => (128 + join as u8, file.0),
            Self::JoinNotes(join) => (127, join as u32),
        };
        let [a, b, c, d] = number.to_be_bytes();
        [table, a, b, c, d]
    }
}

/// One LMDB environment. It stays open only while in use, so an idle server maps no file that could
/// be truncated under it.
pub(crate) struct Store {
    /// Random, and the name of its folder.
    pub id: u64,
    pub folder: PathBuf,
    env: Env<WithoutTls>,
    table: Database<'static, Bytes, Bytes>,
}

/// LMDB forbids a process to open one environment twice.
static OPEN: Mutex<BTreeMap<PathBuf, Weak<Store>>> = Mutex::new(BTreeMap::new());

impl Store {
    /// The sealed store. Unless the caller holds the lock, a writer at work can make it seem unusable.
    pub fn current(home: &Home) -> Result<Result<Arc<Self>, Unusable>> {
        match seal::verify(&home.index_folder()) {
            Ok(id) => Self::open(home, id).map(Ok),
            Err(unusable) => Ok(Err(unusable)),
        }
    }

    /// An empty store that no one else knows of. The caller holds the lock.
    pub fn create(home: &Home) -> Result<Arc<Self>> {
        Self::sweep(home);
        let id = crate::home::random();
        let folder = seal::folder_of(&home.index_folder(), id);
        // LMDB would map this file with holes, and a write to a hole on a full disk is a signal.
        fs::create_dir(&folder)
            .and_then(|()| fs::write(folder.join(READERS_FILE), vec![0; READERS_FILE_BYTES]))
            .map_err(|cause| Error::io("create", &folder, cause))?;
        Self::open(home, id)
    }

    /// Removes every store but the sealed one. The caller holds the lock.
    pub fn sweep(home: &Home) {
        let index = home.index_folder();
        seal::sweep(&index, seal::verify(&index).ok());
    }

    pub fn view(self: &Arc<Self>) -> Result<View> {
        let begin = || self.env.clone().static_read_txn();
        let txn = match begin() {
            Err(heed::Error::Mdb(MdbError::ReadersFull)) => {
                self.env.clear_stale_readers().and_then(|_| begin())
            }
            begun => begun,
        };
        let txn = txn.map_err(|cause| failure("open", &self.folder, cause))?;
        Ok(View::new(txn, Arc::clone(self)))
    }

    fn open(home: &Home, id: u64) -> Result<Arc<Self>> {
        let folder = seal::folder_of(&home.index_folder(), id);
        let mut open = OPEN.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(store) = open.get(&folder).and_then(Weak::upgrade) {
            return Ok(store);
        }
        let opened = open_env(&folder).and_then(|env| Ok((open_table(&env)?, env)));
        let (table, env) = opened.map_err(|cause| failure("open", &folder, cause))?;
        let store = Arc::new(Self { id, folder: folder.clone(), env, table });
        open.retain(|_, store| store.strong_count() > 0);
        open.insert(folder, Arc::downgrade(&store));
        Ok(store)
    }
}

pub(crate) fn to_bytes(value: &(impl Serialize + ?Sized)) -> Vec<u8> {
    append(Vec::new(), value)
}

fn append(bytes: Vec<u8>, value: &(impl Serialize + ?Sized)) -> Vec<u8> {
    postcard::to_extend(value, bytes).expect("every stored sequence knows its length")
}

pub(crate) fn from_bytes<'a, T: Deserialize<'a>>(bytes: &'a [u8]) -> Result<T> {
    postcard::from_bytes(bytes).map_err(|cause| Error::Damaged(cause.to_string()))
}

fn open_env(folder: &Path) -> heed::Result<Env<WithoutTls>> {
    // The last user in this process may still be closing it.
    if let Some(closing) = heed::env_closing_event(fs::canonicalize(folder)?) {
        closing.wait();
    }
    let mut opened = Err(io::Error::from(io::ErrorKind::OutOfMemory).into());
    for size in MAP_BYTES.into_iter().filter_map(|size| usize::try_from(size).ok()) {
        let mut options = EnvOpenOptions::new().read_txn_without_tls();
        options.map_size(size).max_readers(MAX_READERS);
        // SAFETY: the file is new, or its seal shows that only LMDB has written to it.
        opened = unsafe { options.open(folder) };
        if !matches!(&opened, Err(heed::Error::Io(e)) if e.kind() == io::ErrorKind::OutOfMemory) {
            break;
        }
    }
    opened
}

fn open_table(env: &Env<WithoutTls>) -> heed::Result<Database<'static, Bytes, Bytes>> {
    let opened = env.open_databases_and_commit(env.read_txn()?, |opener, txn| {
        opener.open_database::<Bytes, Bytes>(txn, None).map(CommitOrAbort::<_, ()>::Commit)
    })?;
    opened.unwrap_commit().ok_or(heed::Error::Mdb(MdbError::NotFound))
}

fn failure(action: &'static str, folder: &Path, cause: heed::Error) -> Error {
    let other = |message: &str| Error::io(action, folder, io::Error::other(message.to_owned()));
    match cause {
        // This is how LMDB reports a write that was cut short.
        heed::Error::Io(cause) if action == "write" && cause.raw_os_error() == Some(libc::EIO) => {
            other("the disk took only part of the data: it is full, or it has a fault")
        }
        heed::Error::Io(cause) => Error::io(action, folder, cause),
        heed::Error::Mdb(MdbError::MapFull) => other("the index outgrew the address space"),
        heed::Error::Mdb(MdbError::ReadersFull) => other("it has too many readers at once"),
        cause => Error::Damaged(cause.to_string()),
    }
}
