//! Why the type checker gave no answers.

use std::io;
use std::path::PathBuf;
use std::process::ExitStatus;

const INSTALL: &str =
    "install Go 1.18 or later from https://go.dev/dl/ or with your package manager";

/// Its text is the whole message.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    #[error("--exact needs the `go` command on PATH: {INSTALL}. The index is kept as it is")]
    NoGo,

    #[error("--exact cannot use this Go ({version}): {INSTALL}")]
    OldGo { version: String },

    #[error("the repository's path is not UTF-8")]
    RootNotUtf8,

    #[error("cannot write in the temporary folder {}: {cause}", folder.display())]
    TemporaryFolder { folder: PathBuf, cause: io::Error },

    #[error("{program} could not start: {cause}")]
    NotStarted { program: &'static str, cause: io::Error },

    #[error("{program} failed ({status}): {complaint}")]
    Failed { program: &'static str, status: ExitStatus, complaint: String },

    #[error("cannot read what {program} printed: {cause}")]
    Unreadable { program: &'static str, cause: serde_json::Error },
}
