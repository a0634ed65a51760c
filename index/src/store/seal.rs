//! The one small file that says which layers are the index. It is replaced as a whole.
//!
//! Its first line is the format. Then come a checksum and the [`Seal`] itself.

use std::path::{Path, PathBuf};
use std::{fs, io};

use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::{xxh3_64, xxh3_64_with_seed};

use super::proof::{self, Proof};
use super::{from_bytes, to_bytes};
use crate::home::{self, is_real_folder};
use crate::scan::{ReadError, read_file};
use crate::{Error, Result};

const FILE: &str = "seal";
/// Each layer is over twice the size of the next, so there are few.
const MAX_BYTES: u64 = 16 << 10;

/// Why there is no store to read.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Unusable {
    Absent,
    OtherFormat,
    Damaged,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Seal {
    /// The id of the store.
    pub store: u64,
    /// The oldest first.
    pub layers: Vec<Proof>,
}

impl Seal {
    pub fn read(index: &Path) -> Result<Self, Unusable> {
        if !index.parent().is_some_and(is_real_folder) || !is_real_folder(index) {
            return Err(Unusable::Absent);
        }
        let bytes = match read_file(&index.join(FILE), false, MAX_BYTES).1 {
            Ok(bytes) => bytes,
            Err(ReadError::Io(cause)) if cause.kind() == io::ErrorKind::NotFound => {
                return Err(Unusable::Absent);
            }
            Err(_) => return Err(Unusable::Damaged),
        };
        let Some(rest) = bytes.strip_prefix(format().as_bytes()) else {
            let has_format = bytes.get(..16).is_some_and(|it| it.iter().all(u8::is_ascii_hexdigit));
            return Err(if has_format { Unusable::OtherFormat } else { Unusable::Damaged });
        };
        let whole = rest.split_first_chunk().filter(|(sum, it)| **sum == xxh3_64(it).to_le_bytes());
        whole.and_then(|(_, seal)| from_bytes(seal).ok()).ok_or(Unusable::Damaged)
    }

    /// The caller holds the lock.
    pub fn write(&self, index: &Path) -> Result<()> {
        let (path, seal) = (index.join(FILE), to_bytes(self));
        if is_real_folder(&path) {
            home::remove(&path)?;
        }
        let bytes = [format().as_bytes(), &xxh3_64(&seal).to_le_bytes(), &seal].concat();
        home::write_whole(&path, &bytes).map_err(|cause| Error::io("write", &path, cause))
    }
}

pub(super) fn folder_of(index: &Path, id: u64) -> PathBuf {
    index.join(format!("{id:016x}"))
}

/// Removes the stores and layers that a seal does not name. Windows neither deletes a file that a
/// reader maps nor renames its folder, so those are left whole for a later writer.
pub(super) fn sweep(index: &Path, seal: Option<&Seal>) {
    let entries = |folder: &Path| -> Vec<PathBuf> {
        fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path()).collect()
    };
    let store = seal.map(|seal| folder_of(index, seal.store)).filter(|it| is_real_folder(it));
    for path in
        entries(index).iter().filter(|it| !it.ends_with(FILE) && Some(*it) != store.as_ref())
    {
        // It goes in one step, so that a late reader never mistakes half of it for damage.
        let retired = path.with_extension("old");
        if retired == *path || fs::rename(path, &retired).is_ok() {
            let _ = home::remove(&retired);
        }
    }
    let Some((seal, store)) = seal.zip(store) else { return };
    for path in entries(&store) {
        let is_layer = path.extension().is_some_and(|it| it == proof::EXTENSION);
        if is_layer && !seal.layers.iter().any(|it| proof::path_of(&store, it.id) == path) {
            let _ = home::remove(&path);
        }
    }
}

/// LMDB's layout depends on the machine's words.
fn format() -> String {
    let machine = u64::from(usize::BITS) + u64::from(cfg!(target_endian = "big"));
    let sources = [ctxgraph_core::engine::FORMAT, env!("CTXGRAPH_SOURCE_HASH")];
    let hash = sources.iter().fold(machine, |seed, text| xxh3_64_with_seed(text.as_bytes(), seed));
    format!("{hash:016x}\n")
}
