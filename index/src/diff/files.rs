//! Finds the files that differ between a commit and the working tree, and their old contents.
//!
//! Every file counts, source or not, so that the answer can name those that it cannot judge.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::MAIN_SEPARATOR;

use xxhash_rust::xxh3::xxh3_64;

use super::gaps::Obstacle;
use super::git::{Blob, Conversion, Git, Kind, Object, Staged};
use crate::scan::ReadError;
use crate::{Error, Overlay, Result, SkipReason, Snapshot, Spellings, home};

/// However low the limit on source files is set, the old text of a manifest of this size is read.
const MIN_LIMIT: u64 = 5 << 20;

#[derive(Default)]
pub(super) struct Differences {
    /// Each path that was added, edited or deleted, unless it has an obstacle.
    pub files: BTreeMap<String, Difference>,
    /// The changed paths whose two sides cannot be had.
    pub obstacles: BTreeMap<String, Obstacle>,
    /// How many source files a sparse checkout leaves out.
    pub absent: usize,
}

#[derive(Default)]
pub(super) struct Difference {
    /// `None` for a new file.
    old: Option<Vec<u8>>,
    conversion: Option<Conversion>,
}

impl Differences {
    /// Without a revision it compares with HEAD.
    pub fn since(now: &Snapshot, revision: Option<&str>) -> Result<Self> {
        let git = Git::open(now.root().to_owned())?;
        let listed = now.listing()?;
        let spellings = Spellings::new(now.root());
        let mut search = Search { now, listed: &listed, spellings, found: Self::default() };
        search.repository(&git, "", git.base(revision)?.as_deref())?;
        Ok(search.found)
    }

    /// An overlay that puts the chosen files back as they were.
    pub fn undo(&self, chosen: impl Fn(&str) -> bool) -> Overlay {
        let mut overlay = Overlay::new();
        for (path, file) in self.files.iter().filter(|(path, _)| chosen(path)) {
            match (&file.old, &file.conversion) {
                (None, _) => overlay.remove(path),
                (Some(old), Some(Conversion::Encoding)) => {
                    overlay.set_text(path, &String::from_utf8_lossy(old))
                }
                (Some(old), _) => overlay.set_bytes(path, old.clone()),
            };
        }
        overlay
    }
}

impl Difference {
    /// The filter that rewrote the old text before git stored it.
    pub fn filter(&self) -> Option<&str> {
        match &self.conversion {
            Some(Conversion::Filter(name)) => Some(name),
            _ => None,
        }
    }
}

struct Search<'s> {
    now: &'s Snapshot,
    /// Every file that the scan found, sorted.
    listed: &'s [&'s str],
    spellings: Spellings<'s>,
    found: Differences,
}

/// A path of the commit whose blob must be read to tell whether it changed.
struct Candidate<'c> {
    /// From the root of its own repository, which may be a submodule.
    local: &'c str,
    path: String,
    object: &'c Object,
    exists: bool,
    /// git has not seen the file change since it held this very blob.
    is_untouched: bool,
}

impl Search<'_> {
    /// `prefix` is empty, or the path of a submodule and a slash.
    fn repository(&mut self, git: &Git, prefix: &str, commit: Option<&str>) -> Result<()> {
        let mut tree = commit.map(|commit| git.tree(commit)).transpose()?.unwrap_or_default();
        let mut index = git.index()?;
        // Where git tracks `Shop.py` and that opens `shop.py`, git sees no change, and neither do we.
        for local in index.keys().cloned().collect::<Vec<_>>() {
            let Some(spelled) = self.respelled(prefix, &local) else { continue };
            let (object, staged) = (tree.remove(&local), index.remove(&local));
            tree.extend(object.map(|object| (spelled.clone(), object)));
            index.extend(staged.map(|staged| (spelled.clone(), staged)));
        }
        // The submodules and links, whose contents the commit does not hold.
        let mut opaque = BTreeSet::new();
        let mut candidates = Vec::new();
        for (local, object) in &tree {
            let (path, staged) = (format!("{prefix}{local}"), index.get(local));
            let is_opaque = match object.kind {
                Kind::Submodule => self.submodule(git, local, &path, object, staged)?,
                Kind::Symlink => self.now.root().join(&path).is_symlink(),
                Kind::File => false,
            };
            opaque.extend(is_opaque.then_some(local.as_str()));
            if object.kind != Kind::Submodule {
                candidates.extend(self.candidate(local, path, object, staged)?);
            }
        }
        self.compare(git, &candidates)?;

        let mut untracked = git.untracked()?;
        // On macOS, git composes the accents in the names that it finds.
        for local in &mut untracked {
            *local = self.respelled(prefix, local).unwrap_or_else(|| std::mem::take(local));
        }
        let untracked = untracked.iter().map(String::as_str);
        let untracked = untracked.filter(|path| !path.split('/').any(|name| name == home::FOLDER));
        // git may ignore a source file that we index, by the user's global excludes.
        let sources = self.now.catalog().files.iter().filter_map(|it| it.path.strip_prefix(prefix));
        let is_new = |local: &&str| {
            let mut above = local.match_indices('/').map(|(end, _)| &local[..end]);
            !tree.contains_key(*local) && !above.any(|folder| opaque.contains(folder))
        };
        for local in index.keys().map(String::as_str).chain(untracked).chain(sources).filter(is_new)
        {
            let path = format!("{prefix}{local}");
            let on_disk = self.now.root().join(&path).symlink_metadata();
            match index.get(local) {
                Some(staged) if staged.object.kind == Kind::Submodule => match git.submodule(local)
                {
                    // Its source files are among the new ones.
                    Some(_) => {}
                    None => self.block(path, Obstacle::SubmoduleAbsent),
                },
                _ if on_disk.is_ok() => drop(self.found.files.insert(path, Difference::default())),
                Some(staged) if staged.is_sparse => self.sparse(path, true)?,
                _ => {}
            }
        }
        Ok(())
    }

    /// Compares a submodule with the commit that was recorded for it. Returns whether it still is one.
    fn submodule(
        &mut self,
        git: &Git,
        local: &str,
        path: &str,
        recorded: &Object,
        staged: Option<&Staged>,
    ) -> Result<bool> {
        let Some(inner) = git.submodule(local) else {
            if staged.is_none_or(|staged| staged.object != *recorded) {
                self.block(path.to_owned(), Obstacle::SubmoduleAbsent);
            }
            return Ok(staged.is_some());
        };
        match inner.commit(&recorded.id) {
            Ok(commit) => self.repository(&inner, &format!("{path}/"), Some(&commit))?,
            Err(_) => self.block(path.to_owned(), Obstacle::SubmoduleLacks(recorded.id.clone())),
        }
        Ok(true)
    }

    /// `None` if the path is settled without its blob.
    fn candidate<'c>(
        &mut self,
        local: &'c str,
        path: String,
        object: &'c Object,
        staged: Option<&Staged>,
    ) -> Result<Option<Candidate<'c>>> {
        let on_disk = self.now.root().join(&path).symlink_metadata().ok().filter(|it| !it.is_dir());
        // After `git mv Shop.py shop.py`, the old name may still open the file.
        let on_disk = on_disk.filter(|_| self.other_spelling(&path).is_none());
        let same = staged.filter(|staged| staged.object == *object);
        let is_untouched = same.zip(on_disk.as_ref()).is_some_and(|(it, file)| it.matches(file));
        let exists = on_disk.is_some();
        if !exists && staged.is_some_and(|staged| staged.is_sparse) {
            self.sparse(path, same.is_none())?;
        } else if exists && staged.is_none() && self.listed.binary_search(&&*path).is_err() {
            // Neither git nor the scan vouches for it. It may lie behind a link, so it is not read.
            self.block(path, Obstacle::Excluded);
        } else if !is_untouched || self.now.catalog().record(&path).is_some() {
            // A timestamp can miss an edit, so a source file is always compared by its bytes.
            return Ok(Some(Candidate { local, path, object, exists, is_untouched }));
        }
        Ok(None)
    }

    fn compare(&mut self, git: &Git, candidates: &[Candidate]) -> Result<()> {
        let settings = self.now.settings()?;
        let limit = settings.config.max_bytes().max(MIN_LIMIT);
        let ids: Vec<&str> = candidates.iter().map(|candidate| &*candidate.object.id).collect();
        let mut differing = Vec::new();
        git.read(&ids, limit, |at, blob| {
            if !self.is_same(&candidates[at], &blob, limit) {
                differing.push((&candidates[at], blob));
            }
        })?;
        if differing.is_empty() {
            return Ok(());
        }
        let paths: Vec<&str> = differing.iter().map(|(candidate, _)| candidate.local).collect();
        let mut conversions = git.conversions(&paths)?;
        for (Candidate { local, path, object, is_untouched, .. }, blob) in differing {
            let (path, conversion) = (path.clone(), conversions.remove(*local));
            match blob {
                // The bytes differ only because git converts them.
                _ if *is_untouched && conversion.is_some() => {}
                _ if object.kind == Kind::Symlink => self.block(path, Obstacle::Symlink),
                Blob::Bytes(old) => {
                    self.found.files.insert(path, Difference { old: Some(old), conversion });
                }
                _ if settings.claim(&path).is_none() => self.block(path, Obstacle::NoLanguage),
                Blob::TooLarge { size } => {
                    let limit = settings.config.max_bytes();
                    self.block(path, Obstacle::OldSkipped(SkipReason::TooLarge { size, limit }));
                }
                Blob::Missing => {
                    return Err(Error::Git(format!(
                        "git lacks the old text of {path}; in a partial clone, fetch it"
                    )));
                }
            }
        }
        Ok(())
    }

    /// Whether the working tree holds what the blob does, line ends apart.
    fn is_same(&self, candidate: &Candidate, blob: &Blob, limit: u64) -> bool {
        let Candidate { path, object, exists, is_untouched, .. } = candidate;
        let old = match blob {
            Blob::Bytes(old) if *exists => old,
            Blob::TooLarge { .. } => return *is_untouched,
            _ => return false,
        };
        if object.kind == Kind::Symlink {
            // Where there are no links, git writes a file that holds the target.
            if let Ok(target) = fs::read_link(self.now.root().join(path)) {
                let slashed = |&byte: &u8| if byte == MAIN_SEPARATOR as u8 { b'/' } else { byte };
                return target.as_os_str().as_encoded_bytes().iter().map(slashed).eq(old.clone());
            }
        }
        if self.now.catalog().record(path).is_some_and(|it| it.content == Some(xxh3_64(old))) {
            return true;
        }
        match self.now.overlay().read(self.now.root(), path, false, limit).1 {
            Ok(new) => lines(&new).eq(lines(old)),
            Err(ReadError::Io(_)) => *is_untouched,
            Err(_) => false,
        }
    }

    /// As [`Self::other_spelling`], for a path from the top of a submodule.
    fn respelled(&mut self, prefix: &str, local: &str) -> Option<String> {
        Some(self.other_spelling(&format!("{prefix}{local}"))?.strip_prefix(prefix)?.to_owned())
    }

    fn other_spelling(&mut self, path: &str) -> Option<String> {
        self.listed.binary_search(&path).err().and_then(|_| self.spellings.other_than(path))
    }

    fn sparse(&mut self, path: String, is_changed: bool) -> Result<()> {
        self.found.absent += usize::from(self.now.settings()?.claim(&path).is_some());
        if is_changed {
            self.block(path, Obstacle::Sparse);
        }
        Ok(())
    }

    fn block(&mut self, path: String, obstacle: Obstacle) {
        self.found.obstacles.insert(path, obstacle);
    }
}

fn lines(bytes: &[u8]) -> impl Iterator<Item = &[u8]> {
    bytes.split(|&byte| byte == b'\n').map(|line| line.strip_suffix(b"\r").unwrap_or(line))
}
