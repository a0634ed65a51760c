//! Reads a library's table: which stubs it has, which modules they stand for, and their roles.
//!
//! ```toml
//! [[stub]]
//! file = "queue.d.ts"
//! modules = ["@acme/queue"]
//!
//! [stub.roles]
//! retrying = { wraps = "job" }
//! "Queue.add" = { calls = "options.run" }
//! ```

use std::collections::BTreeMap;

use serde::Deserialize;
use toml::Spanned;

use super::LibraryError;
use crate::LibraryFile;
use crate::engine::roles::Roles;
use crate::engine::server_roles::GeneratedNames;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Table {
    #[serde(default)]
    pub(super) stub: Vec<Entry>,
    #[serde(default)]
    pub(super) generated: GeneratedNames,
}

/// What a table says of one stub.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Entry {
    pub(super) file: Spanned<String>,
    #[serde(default)]
    pub(super) modules: Vec<String>,
    /// Its exports need no import.
    #[serde(default)]
    pub(super) global: bool,
    /// All its types have the role `closed`.
    #[serde(default)]
    pub(super) closed: bool,
    /// To its routers, `/users/` is not `/users`.
    #[serde(default)]
    pub(super) strict_slashes: bool,
    /// By the qualified name of a definition in the stub.
    #[serde(default)]
    pub(super) roles: BTreeMap<Spanned<String>, Roles>,
}

/// The qualified names that a key of `roles` stands for: `Router.get|post` is two.
pub(super) fn members(key: &str) -> impl Iterator<Item = String> {
    let (owner, names) = key.split_at(key.rfind('.').map_or(0, |dot| dot + 1));
    names.split('|').map(move |name| format!("{owner}{name}"))
}

pub(super) fn is_table(file: &LibraryFile) -> bool {
    file.path.ends_with(".toml")
}

pub(super) fn parse(table: &LibraryFile) -> Result<Table, LibraryError> {
    toml::from_str(&table.text).map_err(|error| {
        LibraryError::at(table, error.span().map_or(0, |span| span.start), error.message())
    })
}
