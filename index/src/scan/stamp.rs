//! Tells, without reading it, that a file or folder is as it was.

use std::fs::{self, Metadata};
use std::io::{self, Read};
use std::path::Path;
use std::time::{Duration, SystemTime, UNIX_EPOCH};

use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::xxh3_64;

use crate::home::plain_file;

/// Two writes within one tick of the file system's clock get the same time. These are well above
/// the tick of a clock that shows fractions of a second, and of one that does not.
const FINE_TICK: Duration = Duration::from_millis(100);
const COARSE_TICK: Duration = Duration::from_secs(3);

/// A digest of size, modification time, change time, inode and mode.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Stamp(u64);

impl Stamp {
    /// Never holds, so the content decides.
    pub const DOUBTFUL: Self = Self(0);
    const ABSENT: Self = Self(1);

    pub fn of(metadata: &Metadata) -> Self {
        let fields = fields(metadata).map(u64::to_le_bytes);
        Self(xxh3_64(fields.as_flattened()).max(2))
    }

    /// A stamp to remember content by. It must be taken before the content is read.
    pub fn take(path: &Path) -> Self {
        fs::metadata(path).map_or(Self::ABSENT, |metadata| Self::if_settled(&metadata))
    }

    pub fn holds(self, path: &Path) -> bool {
        self != Self::DOUBTFUL
            && self == fs::metadata(path).map_or(Self::ABSENT, |metadata| Self::of(&metadata))
    }

    pub fn bits(self) -> u64 {
        self.0
    }

    fn if_settled(metadata: &Metadata) -> Self {
        let changed = changed_at(metadata);
        let tick = if changed.subsec_nanos() == 0 { COARSE_TICK } else { FINE_TICK };
        let settled = since_epoch(Ok(SystemTime::now())).saturating_sub(changed) > tick;
        if settled { Self::of(metadata) } else { Self::DOUBTFUL }
    }
}

#[derive(Debug)]
pub(crate) enum ReadError {
    Io(io::Error),
    NotAFile,
    TooLarge(u64),
}

/// Reads a regular file of at most `limit` bytes. The outcome is good for as long as the stamp holds.
pub(crate) fn read_file(
    path: &Path,
    follow: bool,
    limit: u64,
) -> (Stamp, Result<Vec<u8>, ReadError>) {
    let opened = plain_file(follow).read(true).open(path);
    let (metadata, file) = match opened.and_then(|file| Ok((file.metadata()?, file))) {
        Ok(opened) => opened,
        Err(cause) => {
            // New permissions show in the stamp. Other causes can pass unseen.
            let lasting = cause.kind() == io::ErrorKind::PermissionDenied;
            let stamp = if lasting { Stamp::take(path) } else { Stamp::DOUBTFUL };
            return (stamp, Err(ReadError::Io(cause)));
        }
    };
    let stamp = Stamp::if_settled(&metadata);
    if !metadata.is_file() {
        return (stamp, Err(ReadError::NotAFile));
    }
    if metadata.len() > limit {
        return (stamp, Err(ReadError::TooLarge(metadata.len())));
    }
    let mut bytes = Vec::with_capacity(metadata.len() as usize + 1);
    match file.take(limit + 1).read_to_end(&mut bytes) {
        Ok(size) if size as u64 > limit => (stamp, Err(ReadError::TooLarge(size as u64))),
        Ok(_) => (stamp, Ok(bytes)),
        Err(cause) => (Stamp::DOUBTFUL, Err(ReadError::Io(cause))),
    }
}

fn since_epoch(time: io::Result<SystemTime>) -> Duration {
    time.ok().and_then(|time| time.duration_since(UNIX_EPOCH).ok()).unwrap_or_default()
}

fn fields(metadata: &Metadata) -> [u64; 5] {
    let modified = since_epoch(metadata.modified()).as_nanos() as u64;
    let (inode, mode) = identity(metadata);
    [metadata.len(), modified, changed_at(metadata).as_nanos() as u64, inode, mode]
}

/// Unlike the modification time, no program can set this.
#[cfg(unix)]
fn changed_at(metadata: &Metadata) -> Duration {
    use std::os::unix::fs::MetadataExt;
    Duration::new(metadata.ctime().max(0) as u64, metadata.ctime_nsec() as u32)
}

#[cfg(unix)]
fn identity(metadata: &Metadata) -> (u64, u64) {
    use std::os::unix::fs::MetadataExt;
    (metadata.ino(), metadata.mode().into())
}

#[cfg(not(unix))]
fn changed_at(metadata: &Metadata) -> Duration {
    since_epoch(metadata.modified())
}

#[cfg(not(unix))]
fn identity(metadata: &Metadata) -> (u64, u64) {
    (since_epoch(metadata.created()).as_nanos() as u64, metadata.permissions().readonly().into())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_stamp_holds_only_for_a_settled_file_that_is_untouched() {
        let temp = tempfile::tempdir().unwrap();
        let path = temp.path().join("a");
        let absent = Stamp::take(&path);
        assert!(absent.holds(&path));
        fs::write(&path, "one").unwrap();
        assert!(!absent.holds(&path) && !Stamp::DOUBTFUL.holds(&path));

        while Stamp::take(&path) == Stamp::DOUBTFUL {
            std::thread::sleep(FINE_TICK);
        }
        let (stamp, modified) = (Stamp::take(&path), fs::metadata(&path).unwrap().modified());
        assert!(stamp.holds(&path));
        fs::write(&path, "two").unwrap();
        fs::File::options()
            .write(true)
            .open(&path)
            .unwrap()
            .set_modified(modified.unwrap())
            .unwrap();
        assert_eq!(stamp.holds(&path), cfg!(not(unix)));
    }
}
