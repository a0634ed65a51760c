//! Proves that a layer is the very file that a writer left, with the same bytes.
//!
//! LMDB believes its file and crashes on a damaged one, so no layer is opened without this. The
//! origin rules out a copy or a clone. The checksum rules out truncation and noise, and a stamp
//! that still holds saves working it out.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Seek};
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::Xxh3;

use crate::scan::{Stamp, Status};

/// Summing a layer up to this size is quicker than waiting for the disk once. So it is not synced,
/// and is summed at every use: after a power cut its stamp would prove nothing.
const SMALL_BYTES: u64 = 1 << 20;

pub(super) const EXTENSION: &str = "mdb";

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Proof {
    /// Random, and the name of the file.
    pub id: u64,
    /// About the size of its blobs.
    pub weight: u64,
    pub size: u64,
    pub checksum: u64,
    origin: u64,
    stamp: Stamp,
}

pub(super) fn path_of(folder: &Path, id: u64) -> PathBuf {
    folder.join(format!("{id:016x}.{EXTENSION}"))
}

impl Proof {
    /// For a layer that has just been written and closed.
    pub fn of_new(folder: &Path, id: u64, weight: u64) -> io::Result<Self> {
        let path = path_of(folder, id);
        let file = File::options().read(true).write(true).open(&path)?;
        let checksum = checksum(&file)?;
        let is_small = file.metadata()?.len() <= SMALL_BYTES;
        if !is_small {
            file.sync_data()?;
            // With its time set back, even a write within this tick of the clock changes the stamp.
            let _ = file.set_modified(SystemTime::now() - Duration::from_secs(3));
        }
        // Windows may renew a file's times only when the last handle that wrote to it is closed.
        drop(file);
        let status = Status::at(&path)?;
        let stamp = if is_small { Stamp::DOUBTFUL } else { Stamp::of(&status) };
        Ok(Self { id, weight, size: status.size, checksum, origin: status.origin(), stamp })
    }

    /// The same proof with the file's present stamp, or `None` if it does not hold for this file.
    pub fn checked(&self, file: &File) -> io::Result<Option<Self>> {
        let status = Status::of(file)?;
        if !status.is_file || (status.size, status.origin()) != (self.size, self.origin) {
            return Ok(None);
        }
        if Stamp::of(&status) == self.stamp {
            return Ok(Some(*self));
        }
        let stamp = if self.size <= SMALL_BYTES { self.stamp } else { Stamp::if_settled(&status) };
        Ok((checksum(file)? == self.checksum).then_some(Self { stamp, ..*self }))
    }
}

fn checksum(mut file: &File) -> io::Result<u64> {
    file.rewind()?;
    let (mut reader, mut sum) = (BufReader::with_capacity(64 << 10, file), Xxh3::new());
    while let piece @ [_, ..] = reader.fill_buf()? {
        sum.update(piece);
        let length = piece.len();
        reader.consume(length);
    }
    Ok(sum.digest())
}
