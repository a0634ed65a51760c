//! The folder in which an index lives, and every way of writing to it.
//!
//! The folder may have come with a clone, so nothing in it is written through a symbolic link.

use std::fs::{self, File, OpenOptions, TryLockError};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::{env, process};

use xxhash_rust::xxh3::xxh3_64;

use crate::{Error, Result};

pub(crate) const FOLDER: &str = ".ctxgraph";

const GITIGNORE: &str = "\
# The index is derived data. The config, libraries and plugins are yours to commit.
/*
!/config.toml
!/libraries/
!/plugins/
";
/// Version 0.1 wrote this, which would hide a team's libraries from git.
const OLD_GITIGNORE: &str = "\
# The index is derived data. The config and the plugins are yours to commit.
/*
!/config.toml
!/plugins/
";

/// Makes sure that `root` has a real `.ctxgraph/` whose `.gitignore` hides the index, and returns it.
pub fn own_folder(root: &Path) -> Result<PathBuf> {
    let folder = root.join(FOLDER);
    prepare(&folder)?;
    Ok(folder)
}

/// `.ctxgraph/`, or what stands in for it when that cannot be written or locked.
#[derive(Clone, Debug)]
pub(crate) struct Home {
    pub folder: PathBuf,
}

impl Home {
    pub fn inside(root: &Path) -> Self {
        Self { folder: root.join(FOLDER) }
    }

    pub fn in_user_cache(root: &Path) -> Option<Self> {
        Some(Self { folder: UserFolder::Cache.entry("indexes", root)? })
    }

    /// Holds the seal, and a folder for each store.
    pub fn index_folder(&self) -> PathBuf {
        self.folder.join("index")
    }

    /// Becomes the only writer. Calls `waiting` first if there is another.
    pub fn lock(&self, waiting: impl FnOnce()) -> Result<Lock> {
        prepare(&self.folder)?;
        let lock = Lock::acquire_or(&self.folder.join("lock"), waiting)?;
        let index = self.index_folder();
        if !is_real_folder(&index) {
            remove(&index)?;
            fs::create_dir(&index).map_err(|cause| Error::io("create", &index, cause))?;
        }
        Ok(lock)
    }
}

/// A folder of the user's own, outside any repository.
#[derive(Clone, Copy)]
pub(crate) enum UserFolder {
    Cache,
    Data,
}

impl UserFolder {
    /// The path of what `ctxgraph/{kind}/` keeps for one repository. The XDG variables count on
    /// every system, as they do for plugins.
    pub fn entry(self, kind: &str, root: &Path) -> Option<PathBuf> {
        let (variable, usual) = match self {
            Self::Cache => ("XDG_CACHE_HOME", dirs::cache_dir()),
            Self::Data => ("XDG_DATA_HOME", dirs::data_local_dir()),
        };
        let chosen = env::var_os(variable).map(PathBuf::from).into_iter();
        let folder = chosen.chain(usual).find(|folder| folder.is_absolute())?;
        let name = format!("{:016x}", xxh3_64(root.as_os_str().as_encoded_bytes()));
        Some(folder.join("ctxgraph").join(kind).join(name))
    }
}

/// Excludes other threads and processes, those of other containers too. The system releases it when
/// its holder dies.
pub(crate) struct Lock(File);

impl Lock {
    pub fn acquire(path: &Path) -> Result<Self> {
        Self::acquire_or(path, || ())
    }

    fn acquire_or(path: &Path, waiting: impl FnOnce()) -> Result<Self> {
        let failed = |cause| Error::io("lock", path, cause);
        if fs::symlink_metadata(path).is_ok_and(|found| !found.is_file()) {
            remove(path)?;
        }
        let file = plain_file(false).write(true).create(true).open(path).map_err(failed)?;
        match file.try_lock() {
            Ok(()) => {}
            Err(TryLockError::Error(cause)) => return Err(failed(cause)),
            Err(TryLockError::WouldBlock) => {
                waiting();
                file.lock().map_err(failed)?;
            }
        }
        Ok(Self(file))
    }
}

impl Drop for Lock {
    fn drop(&mut self) {
        // Closing is not enough while a child that another thread has just forked shares the file.
        let _ = self.0.unlock();
    }
}

/// Options that never wait on a pipe, and follow a link at the end of the path only if asked.
pub(crate) fn plain_file(follow: bool) -> OpenOptions {
    let mut options = OpenOptions::new();
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::custom_flags(
        &mut options,
        libc::O_NONBLOCK | if follow { 0 } else { libc::O_NOFOLLOW },
    );
    // A folder is opened as on Unix, to be told from a file afterwards. Links are the caller's care.
    #[cfg(windows)]
    let _ = (
        follow,
        std::os::windows::fs::OpenOptionsExt::custom_flags(
            &mut options,
            windows_sys::Win32::Storage::FileSystem::FILE_FLAG_BACKUP_SEMANTICS,
        ),
    );
    options
}

/// Replaces a file as a whole or not at all.
pub(crate) fn replace(path: &Path, text: &str) -> Result<()> {
    write_whole(path, text.as_bytes()).map_err(|cause| Error::io("write", path, cause))
}

pub(crate) fn write_whole(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let folder = path.parent().ok_or(io::ErrorKind::InvalidInput)?;
    // The builder's own files are private to the user; this one gets the usual permissions.
    let mut draft = tempfile::Builder::new().make_in(folder, |path| File::create_new(path))?;
    draft.write_all(bytes)?;
    let mut draft = draft.into_temp_path();
    // On Windows, `persist` would fail while a reader has the old file open.
    fs::rename(&draft, path)?;
    draft.disable_cleanup(true);
    Ok(())
}

/// Removes whatever has this path; of a link, only the link.
pub(crate) fn remove(path: &Path) -> Result<()> {
    // To Windows, a link to a folder is a folder. `remove_dir_all` follows no link.
    let removed = if path.is_dir() { fs::remove_dir_all(path) } else { fs::remove_file(path) };
    match removed {
        Err(cause) if cause.kind() != io::ErrorKind::NotFound => {
            Err(Error::io("remove", path, cause))
        }
        _ => Ok(()),
    }
}

pub(crate) fn is_real_folder(path: &Path) -> bool {
    fs::symlink_metadata(path).is_ok_and(|found| found.is_dir())
}

pub(crate) fn random() -> u64 {
    use std::hash::{BuildHasher, RandomState};
    RandomState::new().hash_one(process::id())
}

fn prepare(folder: &Path) -> Result<()> {
    if fs::symlink_metadata(folder).is_ok_and(|found| !found.is_dir()) {
        let cause = io::Error::new(io::ErrorKind::PermissionDenied, "it is a symlink or a file");
        return Err(Error::io("write to", folder, cause));
    }
    fs::create_dir_all(folder).map_err(|cause| Error::io("create", folder, cause))?;
    let gitignore = folder.join(".gitignore");
    let is_outdated =
        |text: &str| text.lines().eq(OLD_GITIGNORE.lines()) && folder.join("libraries").exists();
    let usable = fs::symlink_metadata(&gitignore).is_ok_and(|found| found.is_file())
        && fs::read_to_string(&gitignore).is_ok_and(|text| !text.is_empty() && !is_outdated(&text));
    if usable { Ok(()) } else { replace(&gitignore, GITIGNORE) }
}
