//! Proves that a store is as its last writer left it.
//!
//! The seal names the format, the store, and the stamp of the store's file. Any other write to that
//! file changes the stamp, and a copy or a clone cannot have it. So one `stat` rules out truncation,
//! noise, an interrupted commit and an index from elsewhere.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

use xxhash_rust::xxh3::xxh3_64_with_seed;

use super::{DATA_FILE, READERS_FILE, READERS_FILE_BYTES};
use crate::home::{self, is_real_folder, plain_file};
use crate::scan::{ReadError, Stamp, read_file};
use crate::{Error, Result};

const FILE: &str = "seal";

/// Why there is no store to read.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Unusable {
    Absent,
    OtherFormat,
    Damaged,
}

pub(super) fn folder_of(index: &Path, id: u64) -> PathBuf {
    index.join(format!("{id:016x}"))
}

/// Gives the id of the sealed store.
pub(super) fn verify(index: &Path) -> Result<u64, Unusable> {
    if !index.parent().is_some_and(is_real_folder) || !is_real_folder(index) {
        return Err(Unusable::Absent);
    }
    let bytes = match read_file(&index.join(FILE), false, 256).1 {
        Ok(bytes) => bytes,
        Err(ReadError::Io(cause)) if cause.kind() == io::ErrorKind::NotFound => {
            return Err(Unusable::Absent);
        }
        Err(_) => return Err(Unusable::Damaged),
    };
    let text = String::from_utf8_lossy(&bytes);
    let mut numbers = text.split_whitespace().map(|word| u64::from_str_radix(word, 16).ok());
    let mut next = || numbers.next().flatten().ok_or(Unusable::Damaged);
    if next()? != format() {
        return Err(Unusable::OtherFormat);
    }
    let (id, sealed) = (next()?, next()?);
    let folder = folder_of(index, id);
    let file = |name| fs::symlink_metadata(folder.join(name)).ok().filter(fs::Metadata::is_file);
    let whole = is_real_folder(&folder)
        && file(DATA_FILE).is_some_and(|data| Stamp::of(&data).bits() == sealed)
        && file(READERS_FILE).is_some_and(|readers| readers.len() == READERS_FILE_BYTES as u64);
    if whole { Ok(id) } else { Err(Unusable::Damaged) }
}

/// Makes a new store the sealed one.
pub(super) fn publish(index: &Path, id: u64) -> Result<()> {
    let path = index.join(FILE);
    if is_real_folder(&path) {
        home::remove(&path)?;
    }
    home::replace(&path, &text(index, id)?)
}

/// Seals the same store again. It writes in place, which a full disk still allows.
pub(super) fn renew(index: &Path, id: u64) -> Result<()> {
    let (path, text) = (index.join(FILE), text(index, id)?);
    let file = plain_file(false).write(true).open(&path);
    file.and_then(|mut file| file.write_all(text.as_bytes()))
        .map_err(|cause| Error::io("write", &path, cause))
}

/// Removes all but the seal and one store. What cannot be removed now is tried again next time.
pub(super) fn sweep(index: &Path, keep: Option<u64>) {
    let keep = keep.map(|id| folder_of(index, id));
    for entry in fs::read_dir(index).into_iter().flatten().flatten() {
        if entry.file_name() != FILE && Some(entry.path()) != keep {
            // It goes in one step, so that a late reader never mistakes half of it for damage.
            let retired = entry.path().with_extension("old");
            let _ = fs::rename(entry.path(), &retired);
            let _ = home::remove(&retired).and_then(|()| home::remove(&entry.path()));
        }
    }
}

fn text(index: &Path, id: u64) -> Result<String> {
    let path = folder_of(index, id).join(DATA_FILE);
    let metadata = File::open(&path).and_then(|file| {
        // With its time set back, even a write within this tick of the clock changes the stamp.
        let _ = file.set_modified(SystemTime::now() - Duration::from_secs(3));
        file.metadata()
    });
    let stamp = Stamp::of(&metadata.map_err(|cause| Error::io("seal", &path, cause))?);
    Ok(format!("{:016x} {id:016x} {:016x}\n", format(), stamp.bits()))
}

/// LMDB's layout depends on the machine's words.
fn format() -> u64 {
    let machine = u64::from(usize::BITS) + u64::from(cfg!(target_endian = "big"));
    let sources = [ctxgraph_core::engine::FORMAT, env!("CTXGRAPH_SOURCE_HASH")];
    sources.iter().fold(machine, |seed, text| xxh3_64_with_seed(text.as_bytes(), seed))
}
