//! Tells, without reading it, that a file or folder is as it was.

use std::io::{self, Read};
use std::path::Path;
use std::time::{Duration, UNIX_EPOCH};

use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::xxh3_64;

use super::Status;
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

    pub fn of(status: &Status) -> Self {
        let Status { size, modified, changed, number, mode, .. } = *status;
        let [modified, changed] = [modified, changed.unwrap_or_default()].map(|it| it.as_nanos());
        let fields = [size, modified as u64, changed as u64, number, mode.into()];
        Self(xxh3_64(fields.map(u64::to_le_bytes).as_flattened()).max(2))
    }

    /// A stamp to remember content by. It must be taken before the content is read.
    pub fn take(path: &Path) -> Self {
        Status::at(path).map_or(Self::ABSENT, |status| Self::if_settled(&status))
    }

    pub fn holds(self, path: &Path) -> bool {
        self != Self::DOUBTFUL
            && self == Status::at(path).map_or(Self::ABSENT, |status| Self::of(&status))
    }

    /// Doubtful if a change could follow that would not show in it.
    pub fn if_settled(status: &Status) -> Self {
        // FAT does not even renew a folder's modification time when a file is added to it.
        let Some(changed) = status.changed.or(status.is_file.then_some(status.modified)) else {
            return Self::DOUBTFUL;
        };
        let tick = if changed.subsec_nanos() == 0 { COARSE_TICK } else { FINE_TICK };
        let settled = UNIX_EPOCH.elapsed().unwrap_or_default().saturating_sub(changed) > tick;
        if settled { Self::of(status) } else { Self::DOUBTFUL }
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
    // Windows has no way to open a file that refuses a link, and nothing but a link.
    if cfg!(windows) && !follow && path.is_symlink() {
        return (Stamp::DOUBTFUL, Err(ReadError::NotAFile));
    }
    let opened = plain_file(follow).read(true).open(path);
    let (status, file) = match opened.and_then(|file| Ok((Status::of(&file)?, file))) {
        Ok(opened) => opened,
        Err(cause) => {
            // New permissions show in the stamp. Other causes can pass unseen.
            let lasting = cause.kind() == io::ErrorKind::PermissionDenied;
            let stamp = if lasting { Stamp::take(path) } else { Stamp::DOUBTFUL };
            return (stamp, Err(ReadError::Io(cause)));
        }
    };
    let stamp = Stamp::if_settled(&status);
    if !status.is_file {
        return (stamp, Err(ReadError::NotAFile));
    }
    if status.size > limit {
        return (stamp, Err(ReadError::TooLarge(status.size)));
    }
    let mut bytes = Vec::with_capacity(status.size as usize + 1);
    match file.take(limit + 1).read_to_end(&mut bytes) {
        Ok(size) if size as u64 > limit => (stamp, Err(ReadError::TooLarge(size as u64))),
        Ok(_) => (stamp, Ok(bytes)),
        Err(cause) => (Stamp::DOUBTFUL, Err(ReadError::Io(cause))),
    }
}

#[cfg(test)]
mod tests {
    use std::fs;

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
        assert!(!stamp.holds(&path));
    }

    #[test]
    fn without_a_change_time_a_folder_is_always_listed_again() {
        let folder = Status { modified: Duration::from_secs(1), ..Status::default() };
        assert_eq!(Stamp::if_settled(&folder), Stamp::DOUBTFUL);
        assert_ne!(Stamp::if_settled(&Status { is_file: true, ..folder }), Stamp::DOUBTFUL);
    }
}
