//! Asks Go's own type checker what the calls and types of a repository mean.
//!
//! The checker is the Go program in `program/`. It is embedded here, built with the user's
//! toolchain, and only reads files: nothing of the repository is run, and nothing is downloaded.

mod error;
mod toolchain;

use std::path::Path;

use serde::Deserialize;
use serde::de::DeserializeOwned;

pub use error::Error;
use toolchain::Toolchain;

/// What the type checker found.
#[derive(Debug, Deserialize)]
#[non_exhaustive]
pub struct Checked<A> {
    /// What each site means, in the form that `ctxgraph_index::Index::apply` takes.
    pub answers: A,
    /// The release of Go, such as `go1.22.5`.
    #[serde(skip)]
    pub version: String,
    pub packages: usize,
    /// The packages that have a type error.
    #[serde(rename = "faulty")]
    pub faulty_packages: usize,
    /// Empty if there is none.
    pub first_error: String,
    /// The import paths that are neither in the repository nor in the module cache.
    #[serde(rename = "missing")]
    pub missing_imports: Vec<String>,
}

/// Checks the Go `files`, whose paths are relative to `root`. It needs `go` on `PATH`.
pub fn check<A: DeserializeOwned>(root: &Path, files: &[String]) -> Result<Checked<A>, Error> {
    let toolchain = Toolchain::find()?;
    let printed = toolchain.run_checker(root, files)?;
    let checked = serde_json::from_slice(&printed)
        .map_err(|cause| Error::Unreadable { program: toolchain::CHECKER, cause })?;
    Ok(Checked { version: toolchain.version().to_owned(), ..checked })
}
