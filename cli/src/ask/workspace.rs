//! The part of the disk that the model may touch: the repository, less what is ignored or private.
//!
//! A path must be allowed both as it is written and where its symlinks lead. The index's settings
//! come with the repository, so they can only add to what git ignores.

use std::cell::RefCell;
use std::path::{Component, Path, PathBuf};

use anyhow::{Context, Result, bail};
use ctxgraph_index::Index;
use ignore::{IncrementalIgnore, WalkBuilder};

use crate::output::{Reader, Text};

const MOST_FILE_BYTES: u64 = 8 << 20;

pub(super) struct Workspace<'a> {
    index: &'a Index,
    /// With the user's global rules and those above the root, which the index does not read.
    git_rules: RefCell<Vec<IncrementalIgnore>>,
}

/// An allowed path without symlinks. It need not exist.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Place {
    /// From the root, which is `""`.
    pub(super) name: String,
    pub(super) full: PathBuf,
}

impl<'a> Workspace<'a> {
    pub(super) fn new(index: &'a Index) -> Self {
        let mut rules = WalkBuilder::new(index.root());
        rules.current_dir(index.root()).hidden(false).ignore(false);
        Self { index, git_rules: RefCell::new(rules.build_matchers()) }
    }

    pub(super) fn place(&self, path: &str) -> Result<Place> {
        let written = self.lexical(path)?;
        let place = self.followed(&written)?;
        for name in [&written, &place.name].into_iter().filter(|name| !name.is_empty()) {
            if self.is_withheld(name, place.full.is_dir()) || self.index.is_ignored(name)? {
                bail!("`{path}` is ignored or private, so it is off limits");
            }
        }
        Ok(place)
    }

    /// The allowed files at or below a place, sorted.
    pub(super) fn files(&self, below: &Place) -> Result<Vec<Place>> {
        if !below.full.exists() {
            bail!("there is no `{}`", below.name);
        }
        let mut names = self.index.list_files()?;
        names.retain(|name| Path::new(name).starts_with(&below.name));
        names.retain(|name| !self.is_withheld(name, false));
        names.sort();
        // What a symlink leads to is listed under its own name, if it is allowed.
        let own = |name: &String| self.followed(name).ok().filter(|place| place.name == *name);
        Ok(names.iter().filter_map(own).collect())
    }

    /// Refuses a text from the graph that names a file which is off limits. `include` and
    /// `follow_symlinks` can put such a file into the index.
    pub(super) fn vet(&self, text: &str) -> Result<()> {
        let is_in_a_path = |it: char| it.is_alphanumeric() || "/._-".contains(it);
        for name in self.index.list_files()? {
            let mut shown = Text::new(Reader::Tool);
            let shown = shown.plain(&name).as_str();
            let is_whole = |(at, _): (usize, &str)| !text[..at].ends_with(is_in_a_path);
            if text.match_indices(shown).any(is_whole) {
                self.place(&name)?;
            }
        }
        Ok(())
    }

    fn is_withheld(&self, name: &str, is_folder: bool) -> bool {
        let mut rules = self.git_rules.borrow_mut();
        is_private(name) || rules.iter_mut().any(|it| it.matched(name, is_folder).is_ignore())
    }

    /// Resolves `.` and `..` without the disk.
    fn lexical(&self, path: &str) -> Result<String> {
        let slashed = path.replace('\\', "/");
        let given = Path::new(&slashed);
        let mut parts = Vec::new();
        for component in given.strip_prefix(self.index.root()).unwrap_or(given).components() {
            match component {
                Component::Normal(part) => parts.push(part.to_string_lossy()),
                Component::CurDir => {}
                Component::ParentDir if parts.pop().is_some() => {}
                _ => bail!("`{path}` is outside the repository; paths are relative to its root"),
            }
        }
        Ok(parts.join("/"))
    }

    /// Follows the symlinks in the part of a path that exists.
    fn followed(&self, name: &str) -> Result<Place> {
        let root = self.index.root();
        let written = root.join(name);
        let existing = written.ancestors().find(|it| it.symlink_metadata().is_ok()).unwrap_or(root);
        let mut full = ctxgraph_index::real_path(existing)
            .with_context(|| format!("cannot follow `{name}`"))?;
        full.extend(written.strip_prefix(existing)?);
        let Ok(inner) = full.strip_prefix(root) else {
            bail!("`{name}` leads outside the repository");
        };
        let parts: Vec<_> = inner.iter().map(|part| part.to_string_lossy()).collect();
        Ok(Place { name: parts.join("/"), full })
    }
}

impl Place {
    /// The bytes of a regular file. `None` if nothing is there.
    pub(super) fn read(&self) -> Result<Option<Vec<u8>>> {
        let name = &self.name;
        let metadata = match self.full.symlink_metadata() {
            Err(error) if error.kind() == std::io::ErrorKind::NotFound => return Ok(None),
            found => found.with_context(|| format!("cannot read `{name}`"))?,
        };
        if !metadata.is_file() {
            bail!("`{name}` is {}", if metadata.is_dir() { "a folder" } else { "no regular file" });
        } else if metadata.len() > MOST_FILE_BYTES {
            bail!("`{name}` is larger than {} MB", MOST_FILE_BYTES >> 20);
        }
        std::fs::read(&self.full).map(Some).with_context(|| format!("cannot read `{name}`"))
    }

    pub(super) fn text(&self) -> Result<String> {
        let bytes = self.read()?.with_context(|| format!("there is no `{}`", self.name))?;
        ctxgraph_index::decode(bytes).with_context(|| format!("`{}` is not text", self.name))
    }
}

/// Off limits even if no rule ignores it, since the rules come with the repository. Some file
/// systems disregard case and final dots.
fn is_private(path: &str) -> bool {
    let is_template =
        |name: &str| ["example", "sample", "template"].iter().any(|it| name.ends_with(it));
    path.to_lowercase().split('/').map(|name| name.trim_end_matches(['.', ' '])).any(|name| {
        matches!(name, ".git" | ".hg" | ".svn" | ".jj" | ".ctxgraph" | ".env" | ".envrc")
            || (name.starts_with(".env.") && !is_template(name))
    })
}
