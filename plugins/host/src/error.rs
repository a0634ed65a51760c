//! Why a plugin could not be opened, installed or removed.

use std::io;
use std::path::{Path, PathBuf};

pub(crate) type Result<T> = std::result::Result<T, Error>;

/// Its text is the whole message.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    #[error("cannot {action} {}: {cause}", path.display())]
    Io { action: &'static str, path: PathBuf, cause: io::Error },

    /// The file is no plugin that this version can run.
    #[error("cannot use {} as a plugin: {reason}", path.display())]
    Unusable { path: PathBuf, reason: String },

    #[error(
        "the plugins {first} and {second} both claim {what}; \
         take one out with `ctxgraph plugin remove`"
    )]
    Conflict { first: String, second: String, what: String },

    #[error("there is no home folder to keep trust in; set XDG_DATA_HOME and XDG_CACHE_HOME")]
    NoHome,

    #[error(
        "{} lies inside the repository, which could then vouch for its own plugins; \
         set XDG_DATA_HOME and XDG_CACHE_HOME to folders outside it",
        path.display()
    )]
    HomeInRepository { path: PathBuf },
}

impl Error {
    pub(crate) fn io(action: &'static str, path: &Path) -> impl FnOnce(io::Error) -> Self {
        move |cause| Self::Io { action, path: path.into(), cause }
    }

    pub(crate) fn unusable(path: &Path, reason: impl ToString) -> Self {
        Self::Unusable { path: path.into(), reason: reason.to_string() }
    }
}
