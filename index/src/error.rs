//! What can stop a refresh or a read. Trouble with one file is no error: it is [`Skipped`].
//!
//! [`Skipped`]: crate::Skipped

use std::io;
use std::path::{Path, PathBuf};

use ctxgraph_core::graph::StoreError;

const CANCELLED: &str = "the request was cancelled";

pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Each message names the thing, the cause and, where there is one, the way out.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    #[error("{file}:{line}: {message}")]
    Config { file: String, line: usize, message: String },

    /// A flag is wrong, or the languages are at odds.
    #[error("{0}")]
    Setting(String),

    #[error(
        "{} is {what}, not a repository: go into one, or create .ctxgraph/ here to index all of it",
        .path.display()
    )]
    NotARepository { path: PathBuf, what: &'static str },

    #[error("there is no usable index yet: run `ctxgraph build`")]
    NoIndex,

    #[error("the disk that holds {} is full: free some space and try again", .path.display())]
    DiskFull { path: PathBuf },

    #[error("cannot {action} {}: {cause}", .path.display())]
    Io { action: &'static str, path: PathBuf, cause: io::Error },

    /// The file is in the index, but its text cannot be had.
    #[error("cannot read {path}: {reason}")]
    Source { path: String, reason: String },

    #[error("cannot start threads: {0}")]
    Threads(String),

    /// A fault of ours. Nothing was written.
    #[error(
        "resolving {path} failed ({message}): please report this, and exclude the file for now"
    )]
    Crashed { path: String, message: String },

    /// A file of exact answers is damaged, or does not fit the repository.
    #[error("cannot use {}: {reason}", .file.display())]
    Answers { file: PathBuf, reason: String },

    /// The index holds something that cannot be read. A refresh that meets this builds it anew.
    #[error("the index is damaged ({0}): run `ctxgraph build --full`")]
    Damaged(String),

    /// git cannot be run, or does not have what a diff needs.
    #[error("{0}")]
    Git(String),

    /// See [`Snapshot::until`](crate::Snapshot::until).
    #[error("{CANCELLED}")]
    Cancelled,
}

impl Error {
    pub(crate) fn io(action: &'static str, path: &Path, cause: io::Error) -> Self {
        let path = path.to_owned();
        match cause.kind() {
            io::ErrorKind::StorageFull | io::ErrorKind::QuotaExceeded => Self::DiskFull { path },
            _ => Self::Io { action, path, cause },
        }
    }

    /// What cannot be done in one folder, if the same could succeed in another.
    pub(crate) fn obstacle(&self) -> Option<&'static str> {
        use io::ErrorKind::{NotFound, PermissionDenied, ReadOnlyFilesystem};
        let Self::Io { action, cause, .. } = self else { return None };
        match (*action, cause.kind()) {
            ("read", _) | (_, NotFound) => None,
            (_, PermissionDenied | ReadOnlyFilesystem) => Some("cannot write to"),
            // File systems without locks, such as some network shares, each fail in their own way.
            ("lock", _) => Some("cannot lock"),
            _ => None,
        }
    }
}

impl From<StoreError> for Error {
    fn from(error: StoreError) -> Self {
        if error.message == CANCELLED { Self::Cancelled } else { Self::Damaged(error.message) }
    }
}

impl From<Error> for StoreError {
    fn from(error: Error) -> Self {
        Self::new(error.to_string())
    }
}
