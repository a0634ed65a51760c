//! What a language tells the core. Built-in languages and plugins implement the same trait.

use std::borrow::Cow;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::Policy;
use crate::facts::Facts;

/// Describes files and finds modules. Every method is a pure function of its arguments.
///
/// Paths are relative to the repository's root, with `/`. The root folder itself is `""`.
pub trait Language: Send + Sync {
    /// A short lower-case name, unique among the languages in use.
    fn name(&self) -> &str;

    /// Changes whenever the language could answer differently. Its files are then indexed again.
    fn version(&self) -> &str;

    /// The file extensions that it claims.
    fn extensions(&self) -> Vec<Extension>;

    /// How its members, subtypes and built-in types work.
    fn policy(&self) -> Policy;

    /// Declarations of its built-in and standard types, as source text for [`Self::extract`].
    fn prelude(&self) -> Vec<Prelude> {
        Vec::new()
    }

    /// Describes one file. `text` has no byte order mark and its lines end in `\n`.
    ///
    /// A syntax error is no failure: it is reported with [`FactsBuilder::damage`].
    ///
    /// [`FactsBuilder::damage`]: crate::facts::FactsBuilder::damage
    fn extract(&self, path: &str, text: &str) -> Result<Facts, LanguageError>;

    /// Finds the module that each request names: one answer for each request, in order.
    ///
    /// Requests come in batches so that a manifest need be parsed only once. An answer must not
    /// depend on the other requests of its batch.
    fn locate(
        &self,
        requests: &[ModuleRequest<'_>],
        tree: &dyn Tree,
    ) -> Result<Vec<Located>, LanguageError> {
        let _ = tree;
        Ok(vec![Located::External; requests.len()])
    }

    /// Names the package that each file is published in: one answer for each path, in order.
    fn packages(
        &self,
        paths: &[&str],
        tree: &dyn Tree,
    ) -> Result<Vec<Option<String>>, LanguageError> {
        let _ = tree;
        Ok(vec![None; paths.len()])
    }
}

/// The repository as a language may see it: every file that is not ignored, source or not.
pub trait Tree {
    /// Whether a file has this path.
    fn is_file(&self, path: &str) -> bool;

    /// Whether some file lies below this path.
    fn is_folder(&self, path: &str) -> bool;

    /// The paths of the files whose last component is `name`, sorted.
    fn files_named(&self, name: &str) -> Vec<String>;

    /// The text of a manifest, without a byte order mark and with lines that end in `\n`.
    fn read(&self, path: &str) -> Option<Arc<str>>;
}

/// A file extension, and the language name that the nodes of such files carry.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Extension {
    /// Lower case, without the dot.
    pub suffix: String,
    pub label: String,
}

impl Extension {
    pub fn new(suffix: impl Into<String>, label: impl Into<String>) -> Self {
        Self { suffix: suffix.into(), label: label.into() }
    }
}

/// One file of declarations that every repository can see. Its definitions get no nodes, and it
/// is extracted only when it is first needed.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Prelude {
    /// The name in [`Located::Prelude`]. The exports of the module `""` are visible everywhere.
    pub module: Cow<'static, str>,
    /// The path to extract it under.
    pub path: Cow<'static, str>,
    pub text: Cow<'static, str>,
}

impl Prelude {
    pub fn new(
        module: impl Into<Cow<'static, str>>,
        path: impl Into<Cow<'static, str>>,
        text: impl Into<Cow<'static, str>>,
    ) -> Self {
        Self { module: module.into(), path: path.into(), text: text.into() }
    }
}

/// A module specifier and the file in which it stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct ModuleRequest<'a> {
    pub from: &'a str,
    pub specifier: &'a str,
}

impl<'a> ModuleRequest<'a> {
    pub fn new(from: &'a str, specifier: &'a str) -> Self {
        Self { from, specifier }
    }
}

/// Where a module specifier leads.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Located {
    /// Outside the repository.
    External,
    /// Meant to be inside the repository, but not found.
    Missing,
    File(String),
    /// A module with submodules, which are found in `folders` by [`Policy::submodules`].
    Package {
        file: Option<String>,
        folders: Vec<String>,
    },
    /// All the files whose [`Place::scope`](crate::facts::Place::scope) is this. A scope that no
    /// file is in counts as external.
    Scope(String),
    /// The [`Prelude`] of this module name.
    Prelude(String),
}

/// Why a language could not answer.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{message}")]
#[non_exhaustive]
pub struct LanguageError {
    pub message: String,
    /// The cause may pass although the file stays the same, so the failure is not remembered.
    pub transient: bool,
}

impl LanguageError {
    pub fn new(message: impl Into<String>) -> Self {
        Self { message: message.into(), transient: false }
    }

    pub fn transient(message: impl Into<String>) -> Self {
        Self { message: message.into(), transient: true }
    }
}
