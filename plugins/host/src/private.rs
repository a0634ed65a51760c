//! Files that no other user can have written.
//!
//! On Unix that is checked by owner and mode. Elsewhere only what lies below the user's home folder
//! counts, since the system keeps others out of that.

use std::fs::{DirBuilder, File};
use std::io::{self, Read, Write};
use std::path::Path;

/// Writes a file whole or not at all, for this user alone.
pub(crate) fn write(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let folder = path.parent().ok_or(io::ErrorKind::InvalidInput)?;
    let mut builder = DirBuilder::new();
    #[cfg(unix)]
    std::os::unix::fs::DirBuilderExt::mode(&mut builder, 0o700);
    builder.recursive(true).create(folder)?;
    let mut file = tempfile::NamedTempFile::new_in(folder)?;
    file.write_all(bytes)?;
    file.persist(path)?;
    Ok(())
}

/// Reads a regular file, unless another user owns it or its folder, or may write to either.
pub(crate) fn read(path: &Path) -> Option<Vec<u8>> {
    let mut bytes = Vec::new();
    open(path)?.read_to_end(&mut bytes).ok()?;
    Some(bytes)
}

/// Whether a folder exists, and another user owns it or may write to it.
#[cfg(unix)]
pub(crate) fn is_shared(folder: &Path) -> bool {
    folder.metadata().is_ok_and(|folder| !is_private(&folder))
}

#[cfg(not(unix))]
pub(crate) fn is_shared(folder: &Path) -> bool {
    let home = std::env::home_dir().and_then(|home| home.canonicalize().ok());
    folder.canonicalize().is_ok_and(|folder| home.is_none_or(|home| !folder.starts_with(home)))
}

/// The checks are made on what was opened, so nothing can be swapped in after them.
#[cfg(unix)]
fn open(path: &Path) -> Option<File> {
    use rustix::fs::{CWD, Mode, OFlags, openat};
    // Without `NONBLOCK`, opening a FIFO would wait for a writer.
    let flags = OFlags::RDONLY | OFlags::CLOEXEC | OFlags::NONBLOCK;
    let folder = openat(CWD, path.parent()?, flags | OFlags::DIRECTORY, Mode::empty());
    let folder = File::from(folder.ok()?);
    let file = openat(&folder, path.file_name()?, flags | OFlags::NOFOLLOW, Mode::empty());
    let file = File::from(file.ok()?);
    let (of_folder, of_file) = (folder.metadata().ok()?, file.metadata().ok()?);
    (is_private(&of_folder) && is_private(&of_file) && of_file.is_file()).then_some(file)
}

#[cfg(not(unix))]
fn open(path: &Path) -> Option<File> {
    File::open(path).ok().filter(|_| !is_shared(path))
}

#[cfg(unix)]
fn is_private(metadata: &std::fs::Metadata) -> bool {
    use std::os::unix::fs::MetadataExt;
    const WRITABLE_BY_GROUP_OR_OTHERS: u32 = 0o022;
    metadata.uid() == rustix::process::geteuid().as_raw()
        && metadata.mode() & WRITABLE_BY_GROUP_OR_OTHERS == 0
}
