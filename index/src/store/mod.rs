//! The graph on disk: a few blobs for each file, and postings that lead to them.
//!
//! The blobs lie in a stack of [layers](layer), each an LMDB file that is written once. The [`seal`]
//! names the layers of the present state. A writer adds a layer and replaces the seal, so a reader
//! takes no lock, and a writer that is killed leaves the state before it whole.

mod catalog;
mod draft;
mod encode;
mod facts;
mod layer;
mod part;
mod postings;
mod proof;
mod rows;
mod seal;
mod view;
mod writer;

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use ctxgraph_core::engine::Join;
use serde::{Deserialize, Serialize};

pub(crate) use catalog::{Catalog, Fault, FileId, Indexed, Linker, Manifest, Record};
pub(crate) use encode::{Nodes, encode_part};
pub(crate) use facts::{EncodedFacts, encode_facts};
pub(crate) use part::Part;
pub(crate) use postings::{Posting, differing};
pub(crate) use seal::Unusable;
pub(crate) use view::View;
pub(crate) use writer::Writer;

use self::layer::Layer;
use self::proof::Proof;
use self::seal::Seal;
use crate::home::{self, Home};
use crate::{Error, Result};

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
    /// The facts of a language's prelude, by the language's position in the settings.
    Prelude(u32),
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
            Self::Prelude(language) => (7, language),
            Self::JoinInput(join, file) => (128 + join as u8, file.0),
            Self::JoinNotes(join) => (127, join as u32),
        };
        let [a, b, c, d] = number.to_be_bytes();
        [table, a, b, c, d]
    }
}

/// One sealed state of a graph. Its files are mapped only while it is in use, so an idle server has
/// none that could be truncated under it, or that Windows would refuse to delete.
pub(crate) struct Store {
    /// Random, and the name of its folder. Updates keep it, and a build from nothing draws another.
    pub id: u64,
    pub folder: PathBuf,
    /// The oldest first.
    layers: Vec<(Proof, Arc<Layer>)>,
    /// The seal as it was read, if some layer now has another stamp than that gives.
    outdated_seal: Option<Seal>,
}

impl Store {
    /// The sealed state.
    pub fn current(home: &Home) -> Result<Result<Arc<Self>, Unusable>> {
        let index = home.index_folder();
        let mut sealed = Seal::read(&index);
        loop {
            let seal = match &sealed {
                Ok(seal) => seal,
                Err(unusable) => return Ok(Err(*unusable)),
            };
            let opened = Self::open(&index, seal);
            // A writer may have replaced the seal meanwhile, and removed the layers that it named.
            let again = (!matches!(opened, Ok(Some(_)))).then(|| Seal::read(&index));
            match again.filter(|again| *again != sealed) {
                Some(again) => sealed = again,
                None => return Ok(opened?.map(Arc::new).ok_or(Unusable::Damaged)),
            }
        }
    }

    /// An empty store that no one else knows of. The caller holds the lock.
    pub fn create(home: &Home) -> Result<Arc<Self>> {
        Self::sweep(home);
        let id = home::random();
        let folder = seal::folder_of(&home.index_folder(), id);
        fs::create_dir(&folder).map_err(|cause| Error::io("create", &folder, cause))?;
        Ok(Arc::new(Self { id, folder, layers: Vec::new(), outdated_seal: None }))
    }

    /// Removes all that the seal does not name. The caller holds the lock.
    pub fn sweep(home: &Home) {
        let index = home.index_folder();
        seal::sweep(&index, Seal::read(&index).ok().as_ref());
    }

    /// That of the text index, which goes when the store does.
    pub fn search_folder(&self) -> PathBuf {
        self.folder.join("search")
    }

    /// Whether this user wrote all of it.
    pub fn is_own(&self) -> bool {
        self.layers.iter().all(|(_, layer)| layer.is_own())
    }

    /// Whether no writer has sealed another state since this one was opened.
    pub fn is_current(&self) -> bool {
        let opened = self.outdated_seal.clone().unwrap_or_else(|| self.seal());
        Seal::read(self.index_folder()) == Ok(opened)
    }

    /// After a `chmod -R`, say, this spares the next reader the checksums. It may fail unnoticed.
    pub fn renew_seal(&self, home: &Home) {
        if self.outdated_seal.is_some()
            && let Ok(_lock) = home.lock(|| ())
            && self.is_current()
        {
            let _ = self.seal().write(self.index_folder());
        }
    }

    /// `None` if a layer is not what the seal says.
    fn open(index: &Path, seal: &Seal) -> Result<Option<Self>> {
        let folder = seal::folder_of(index, seal.store);
        let mut store = Self { id: seal.store, folder, layers: Vec::new(), outdated_seal: None };
        if !home::is_real_folder(&store.folder) {
            return Ok(None);
        }
        for proof in &seal.layers {
            let Some(layer) = Layer::open_checked(&store.folder, proof)? else { return Ok(None) };
            store.layers.push(layer);
        }
        store.outdated_seal = (store.seal() != *seal).then(|| seal.clone());
        Ok(Some(store))
    }

    fn seal(&self) -> Seal {
        Seal { store: self.id, layers: self.layers.iter().map(|(proof, _)| *proof).collect() }
    }

    fn index_folder(&self) -> &Path {
        self.folder.parent().unwrap_or(&self.folder)
    }

    fn get(&self, key: Key) -> Result<Option<&[u8]>> {
        let mut newest_first = self.layers.iter().rev();
        let entry = newest_first.find_map(|(_, layer)| layer.get(&key.bytes()).transpose());
        Ok(entry.transpose()?.flatten())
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
