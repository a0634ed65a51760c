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

    /// The programs whose scripts it claims, where a file has no extension but a `#!` line. Each
    /// [`Extension::suffix`] is a program's name without its version, such as `python`.
    fn interpreters(&self) -> Vec<Extension> {
        Vec::new()
    }

    /// The extensions of files that it claims only while another of its files has a
    /// [`Registration`](crate::facts::Registration) of their path. Most `.html` files are no
    /// component's template.
    fn template_extensions(&self) -> Vec<Extension> {
        Vec::new()
    }

    /// How its members, subtypes and built-in types work.
    fn policy(&self) -> Policy;

    /// Declarations of its built-in and standard types, as source text for [`Self::extract`].
    fn prelude(&self) -> Vec<Prelude> {
        Vec::new()
    }

    /// The encoding that a file declares in `head`, its first 1,024 bytes, as a label of the WHATWG
    /// Encoding Standard. A byte order mark outranks it, and a file with neither is UTF-8.
    fn encoding(&self, head: &[u8]) -> Option<String> {
        let _ = head;
        None
    }

    /// Whether a file is a build's output, such as a bundle, and so no source. It is then skipped.
    fn is_built(&self, path: &str, text: &str) -> bool {
        let _ = (path, text);
        false
    }

    /// The packages that it knows: tables (`.toml`) and the stubs that they list, as a team's
    /// `.ctxgraph/libraries/` holds them. See `docs/libraries.md`.
    fn libraries(&self) -> Vec<LibraryFile> {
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
///
/// A path may lead through a symbolic link that stays inside the repository.
pub trait Tree {
    /// Whether a file has this path.
    fn is_file(&self, path: &str) -> bool;

    /// Whether some file lies below this path.
    fn is_folder(&self, path: &str) -> bool;

    /// The paths of the files whose last component is `name`, sorted.
    fn files_named(&self, name: &str) -> Vec<String>;

    /// The text of a manifest, without a byte order mark and with lines that end in `\n`.
    fn read(&self, path: &str) -> Option<Arc<str>>;

    /// The paths of the files at any depth below a folder, sorted.
    fn files_below(&self, folder: &str) -> Vec<String> {
        let _ = folder;
        Vec::new()
    }

    /// As [`Self::read`], but the file may be an ignored one, such as a generated configuration
    /// that another extends.
    fn read_ignored(&self, path: &str) -> Option<Arc<str>> {
        self.read(path)
    }

    /// The same place without symbolic links on the way. The paths in a [`Located`] need no such care.
    fn real_path(&self, path: &str) -> String {
        path.to_owned()
    }

    /// Tells the user that a manifest which was read does not parse, at a 1-based line.
    fn report(&self, path: &str, line: u32, message: &str) {
        let _ = (path, line, message);
    }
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

/// A table of libraries, or a stub that one lists.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct LibraryFile {
    /// Its name. A stub is extracted under it.
    pub path: Cow<'static, str>,
    pub text: Cow<'static, str>,
}

impl LibraryFile {
    pub fn new(path: impl Into<Cow<'static, str>>, text: impl Into<Cow<'static, str>>) -> Self {
        Self { path: path.into(), text: text.into() }
    }
}

/// A module specifier and the file in which it stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct ModuleRequest<'a> {
    pub from: &'a str,
    pub specifier: &'a str,
    /// The text of [`Import::context`](crate::facts::Import::context), or nothing.
    pub context: &'a str,
}

impl<'a> ModuleRequest<'a> {
    pub fn new(from: &'a str, specifier: &'a str) -> Self {
        Self { from, specifier, context: "" }
    }

    pub fn in_context(self, context: &'a str) -> Self {
        Self { context, ..self }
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
    /// Any of these files, such as one for each platform. An empty list is a module of nothing.
    Files(Vec<String>),
    /// Not in the repository, and no manifest declares it: perhaps a package, perhaps an alias that
    /// is not known. It counts as [`Self::Missing`] unless it is a known library.
    Undeclared,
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
