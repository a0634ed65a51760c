//! What the file system says of a file or folder, in the same terms on every system.

use std::fs::File;
use std::io;
use std::path::Path;
use std::time::Duration;

use xxhash_rust::xxh3::xxh3_64;

/// Times count from the Unix epoch.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Status {
    pub is_file: bool,
    pub size: u64,
    pub modified: Duration,
    /// When its contents, name or permissions last changed. Programs that set the modification time
    /// back, as `cp -p` does, leave this one. FAT under Windows keeps none.
    pub changed: Option<Duration>,
    /// When it was made, if the file system keeps that.
    pub born: Option<Duration>,
    /// Its inode, or its file index on Windows.
    pub number: u64,
    /// Its permissions, or its attributes on Windows.
    pub mode: u32,
    /// The id of its owner. Windows has none to give this cheaply.
    pub owner: Option<u32>,
}

impl Status {
    /// It follows links.
    pub fn at(path: &Path) -> io::Result<Self> {
        system::at(path)
    }

    pub fn of(file: &File) -> io::Result<Self> {
        system::of(file)
    }

    /// Tells this very file or folder from every copy of it. It outlasts `mv` and `chmod`.
    pub fn identity(&self) -> u64 {
        let born = self.born.unwrap_or_default().as_nanos() as u64;
        xxh3_64([self.number, born].map(u64::to_le_bytes).as_flattened())
    }

    /// An identity that whoever packs a repository cannot foresee. An inode alone can be guessed, so
    /// without a birth time the change time counts, and then `chmod` does alter it.
    pub fn origin(&self) -> u64 {
        Self { born: self.born.or(self.changed), ..*self }.identity()
    }

    /// Whether this user owns it, and not everyone may write to it. On Windows that is left to the
    /// folder's access rules.
    pub fn is_own(&self) -> bool {
        const WRITABLE_BY_ALL: u32 = 0o002;
        self.owner == system::user() && (self.owner.is_none() || self.mode & WRITABLE_BY_ALL == 0)
    }
}

#[cfg(unix)]
mod system {
    use std::fs::Metadata;
    use std::os::unix::fs::MetadataExt;
    use std::time::UNIX_EPOCH;

    use super::{Duration, File, Path, Status, io};

    pub fn at(path: &Path) -> io::Result<Status> {
        path.metadata().map(status)
    }

    pub fn of(file: &File) -> io::Result<Status> {
        file.metadata().map(status)
    }

    pub fn user() -> Option<u32> {
        // SAFETY: the call takes nothing and cannot fail.
        Some(unsafe { libc::geteuid() })
    }

    fn status(found: Metadata) -> Status {
        let time = |seconds: i64, nanos: i64| Duration::new(seconds.max(0) as u64, nanos as u32);
        let born = found.created().ok().and_then(|born| born.duration_since(UNIX_EPOCH).ok());
        Status {
            is_file: found.is_file(),
            size: found.len(),
            modified: time(found.mtime(), found.mtime_nsec()),
            changed: Some(time(found.ctime(), found.ctime_nsec())),
            born: born.filter(|born| !born.is_zero()),
            number: found.ino(),
            mode: found.mode(),
            owner: Some(found.uid()),
        }
    }
}

/// The standard library has neither the change time nor the file index here.
#[cfg(windows)]
mod system {
    use std::os::windows::fs::OpenOptionsExt;
    use std::os::windows::io::AsRawHandle;

    use windows_sys::Win32::Storage::FileSystem::{
        BY_HANDLE_FILE_INFORMATION, FILE_ATTRIBUTE_DIRECTORY, FILE_BASIC_INFO,
        FILE_FLAG_BACKUP_SEMANTICS, FILE_READ_ATTRIBUTES, FileBasicInfo,
        GetFileInformationByHandle, GetFileInformationByHandleEx,
    };

    use super::{Duration, File, Path, Status, io, since_1601};

    pub fn at(path: &Path) -> io::Result<Status> {
        let mut options = File::options();
        // Without the flag, a folder cannot be opened.
        options.access_mode(FILE_READ_ATTRIBUTES).custom_flags(FILE_FLAG_BACKUP_SEMANTICS);
        of(&options.open(path)?)
    }

    pub fn of(file: &File) -> io::Result<Status> {
        let (mut found, mut times) =
            (BY_HANDLE_FILE_INFORMATION::default(), FILE_BASIC_INFO::default());
        let (handle, size) = (file.as_raw_handle(), size_of_val(&times) as u32);
        // SAFETY: the handle is open, and each call gets a structure of the type that it fills.
        let is_filled = unsafe {
            GetFileInformationByHandle(handle, &mut found) != 0
                && GetFileInformationByHandleEx(
                    handle,
                    FileBasicInfo,
                    (&raw mut times).cast(),
                    size,
                ) != 0
        };
        if !is_filled {
            return Err(io::Error::last_os_error());
        }
        let whole = |high: u32, low: u32| u64::from(high) << 32 | u64::from(low);
        Ok(Status {
            is_file: found.dwFileAttributes & FILE_ATTRIBUTE_DIRECTORY == 0,
            size: whole(found.nFileSizeHigh, found.nFileSizeLow),
            modified: since_1601(times.LastWriteTime).unwrap_or(Duration::ZERO),
            changed: since_1601(times.ChangeTime),
            born: since_1601(times.CreationTime),
            number: whole(found.nFileIndexHigh, found.nFileIndexLow),
            mode: found.dwFileAttributes,
            owner: None,
        })
    }

    pub fn user() -> Option<u32> {
        None
    }
}

/// Windows counts in steps of 100 ns from the year 1601, and gives 0 for a time that is not kept.
#[cfg(any(windows, test))]
fn since_1601(steps: i64) -> Option<Duration> {
    const STEPS_UNTIL_1970: i64 = 116_444_736_000_000_000;
    let steps = u64::try_from(steps.checked_sub(STEPS_UNTIL_1970)?).ok()?;
    Some(Duration::new(steps / 10_000_000, (steps % 10_000_000) as u32 * 100))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_time_of_windows_counts_from_the_unix_epoch() {
        assert_eq!(since_1601(116_444_736_015_000_001), Some(Duration::new(1, 500_000_100)));
        assert_eq!(since_1601(0), None);
    }

    #[test]
    fn an_origin_outlasts_chmod_only_with_a_birth_time() {
        let time = |seconds| Some(Duration::from_secs(seconds));
        let made = Status { number: 7, born: time(1), changed: time(1), ..Status::default() };
        let later = Status { changed: time(2), mode: 0o444, ..made };
        assert_eq!(made.origin(), later.origin());
        assert_ne!(made.origin(), Status { number: 8, ..made }.origin());
        assert_ne!(made.origin(), Status { born: time(2), ..made }.origin());
        assert_ne!(Status { born: None, ..made }.origin(), Status { born: None, ..later }.origin());
    }
}
