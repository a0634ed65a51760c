//! Finds the other worktrees of a repository, from git's own files.
//!
//! A linked worktree counts only if it and the repository each name the other. So files that came
//! with an archive cannot make some other folder of the user's pass for a worktree.

use std::fs;
use std::path::{Path, PathBuf};

use crate::real_path;

/// The top folder of the checkout that holds a canonical path.
pub fn top_of(path: &Path) -> Option<&Path> {
    path.ancestors().find(|folder| folder.join(".git").exists())
}

/// The top folders of all worktrees of the repository that is checked out at `top`, the main one first.
pub fn all(top: &Path) -> Vec<PathBuf> {
    let Some(shared) = shared_folder(top) else { return Vec::new() };
    let entries = fs::read_dir(shared.join("worktrees")).into_iter().flatten().flatten();
    let links = entries.filter_map(|entry| named_in(&entry.path().join("gitdir"), ""));
    let links = links.chain([shared.clone()]).filter(|link| link.ends_with(".git"));
    let mut tops: Vec<_> = links.filter_map(|link| Some(link.parent()?.to_owned())).collect();
    tops.retain(|top| shared_folder(top).as_ref() == Some(&shared));
    tops.sort_by_cached_key(|top| (!shared.starts_with(top), top.clone()));
    tops
}

/// A root's place in each other worktree. If it is `/shop/api`, then in `/fix` that is `/fix/api`.
pub(crate) fn other_roots(root: &Path) -> impl Iterator<Item = PathBuf> {
    let in_each = top_of(root).into_iter().flat_map(move |own| {
        let below = root.strip_prefix(own).unwrap_or(Path::new(""));
        all(own).into_iter().map(move |top| top.join(below))
    });
    // A link in that worktree must not lead the root elsewhere.
    in_each.filter_map(move |it| real_path(&it).ok().filter(|real| *real == it && real != root))
}

/// The folder of git's that all worktrees of a repository share.
fn shared_folder(top: &Path) -> Option<PathBuf> {
    let link = top.join(".git");
    if link.symlink_metadata().ok()?.is_dir() {
        return Some(link);
    }
    let own = named_in(&link, "gitdir:")?;
    let Some(shared) = named_in(&own.join("commondir"), "") else {
        // A submodule, whose folder is `.git/modules/NAME`.
        return (!own.ends_with(".git")).then_some(own);
    };
    let is_mutual = named_in(&own.join("gitdir"), "")? == link;
    (is_mutual && own.parent()? == shared.join("worktrees")).then_some(shared)
}

/// The canonical form of the path that a file holds. A relative one starts at the file's folder.
fn named_in(file: &Path, prefix: &str) -> Option<PathBuf> {
    /// No path is longer.
    const MOST_BYTES: u64 = 1 << 16;

    file.symlink_metadata().ok().filter(|it| it.is_file() && it.len() <= MOST_BYTES)?;
    let text = fs::read_to_string(file).ok()?;
    real_path(file.parent()?.join(text.strip_prefix(prefix)?.trim())).ok()
}
