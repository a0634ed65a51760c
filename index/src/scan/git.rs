//! What a scan takes from git: where a checkout keeps its own files, and which files it tracks.
//!
//! Git is run only when an ignore rule matches something, and then once for each checkout.

use std::cell::OnceCell;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use super::{Stamp, Status, Watched, read_file};
use crate::decode;
use crate::paths::folded;

const MAX_POINTER_BYTES: u64 = 1 << 16;

/// A repository, a linked worktree or a submodule.
pub(crate) struct Checkout {
    /// The folder that paths start from: its top, or the root if that lies below the top.
    folder: PathBuf,
    git_folder: PathBuf,
    tracked: OnceCell<Tracked>,
}

struct Tracked {
    /// Git's index file. While its stamp holds, so do the paths.
    watched: Watched,
    /// Each after its [`folded`] form, sorted; else why git did not list them.
    paths: Result<Vec<(String, String)>, String>,
}

impl Checkout {
    /// The nearest checkout at or above `folder`.
    pub fn around(folder: &Path) -> Option<Self> {
        let dot_git = folder.ancestors().map(|above| above.join(".git")).find(|it| it.exists())?;
        // In a worktree or a submodule, `.git` is a file that names the real folder.
        let git_folder = pointed_at(&dot_git, "gitdir:").unwrap_or(dot_git);
        Some(Self { folder: folder.to_owned(), git_folder, tracked: OnceCell::new() })
    }

    /// Whether it is a linked worktree: another checkout of a repository, and not a submodule.
    pub fn is_worktree(&self) -> bool {
        self.git_folder.parent().is_some_and(|above| above.ends_with("worktrees"))
    }

    /// Its `info/exclude`, which all worktrees of a repository share.
    pub fn exclude_file(&self) -> PathBuf {
        let common = pointed_at(&self.git_folder.join("commondir"), "");
        common.as_ref().unwrap_or(&self.git_folder).join("info/exclude")
    }

    /// Whether git tracks the file or submodule at `path`, or anything below it.
    pub fn tracks(&self, path: &str) -> bool {
        let Ok(paths) = &self.tracked.get_or_init(|| self.list()).paths else { return false };
        let from = |start: &str| &paths[paths.partition_point(|(other, _)| **other < *start)..];
        let (file, depth) = (folded(path), path.split('/').count());
        let folder = format!("{file}/");
        let at = from(&file).iter().take_while(|(other, _)| *other == file);
        let below = from(&folder).iter().take_while(|(other, _)| other.starts_with(&folder));
        // Where `Out/a.py` and `out/a.py` are one file, git may know it by either name.
        let identity =
            |path: &str| Status::at(&self.folder.join(path)).ok().map(|it| it.identity());
        at.chain(below).any(|(_, tracked)| {
            let end = tracked.match_indices('/').nth(depth - 1).map_or(tracked.len(), |it| it.0);
            let tracked = &tracked[..end];
            tracked == path || identity(tracked).is_some_and(|it| identity(path) == Some(it))
        })
    }

    /// What the answers of [`Self::tracks`] rest on, if it was asked.
    pub fn watched(&self) -> Option<Watched> {
        self.tracked.get().map(|tracked| tracked.watched.clone())
    }

    /// Why [`Self::tracks`] could only say no.
    pub fn failure(&self) -> Option<&str> {
        self.tracked.get()?.paths.as_ref().err().map(String::as_str)
    }

    fn list(&self) -> Tracked {
        let index = self.git_folder.join("index");
        let watched = Watched { stamp: Stamp::take(&index), path: index.display().to_string() };
        let paths = if index.is_file() { tracked_paths(&self.folder) } else { Ok(Vec::new()) };
        Tracked { watched, paths }
    }
}

/// The folder that a one-line file names, from where that file lies.
fn pointed_at(file: &Path, prefix: &str) -> Option<PathBuf> {
    let text = decode(read_file(file, false, MAX_POINTER_BYTES).1.ok()?)?;
    Some(file.parent()?.join(text.strip_prefix(prefix)?.trim()))
}

fn tracked_paths(folder: &Path) -> Result<Vec<(String, String)>, String> {
    let mut git = Command::new("git");
    // The checkout's own config could name a program to run as a monitor, or a remote to fetch from.
    git.arg("-C").arg(folder).args(["-c", "core.fsmonitor=", "ls-files", "-z"]);
    git.env("GIT_NO_LAZY_FETCH", "1").env("GIT_ALLOW_PROTOCOL", "");
    // In a hook these name the hook's own repository, whichever folder is asked about.
    for variable in ["GIT_DIR", "GIT_COMMON_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE"] {
        git.env_remove(variable);
    }
    let output =
        git.stdin(Stdio::null()).output().map_err(|why| format!("cannot run git: {why}"))?;
    if !output.status.success() {
        let complaint = String::from_utf8_lossy(&output.stderr);
        return Err(complaint.lines().next().unwrap_or("git failed").replace("fatal: ", "git: "));
    }
    let listed = String::from_utf8_lossy(&output.stdout);
    let paths = listed.split_terminator('\0').map(|path| (folded(path), path.to_owned()));
    let mut paths: Vec<_> = paths.collect();
    paths.sort_unstable();
    Ok(paths)
}

/// Rewrites a line of a `.gitignore` so that the `ignore` crate reads it as git does. To git,
/// `*.{js,ts}` has no alternatives, and `[[:digit:]]` is a digit.
pub(super) fn portable_pattern(line: &str) -> String {
    const CLASSES: [(&str, &str); 7] = [
        ("[:alnum:]", "a-zA-Z0-9"),
        ("[:alpha:]", "a-zA-Z"),
        ("[:digit:]", "0-9"),
        ("[:lower:]", "a-z"),
        ("[:space:]", " \t"),
        ("[:upper:]", "A-Z"),
        ("[:xdigit:]", "0-9a-fA-F"),
    ];
    let (mut pattern, mut is_escaped) = (String::with_capacity(line.len()), false);
    for c in line.chars() {
        if matches!(c, '{' | '}') && !is_escaped {
            pattern.push('\\');
        }
        pattern.push(c);
        is_escaped = c == '\\' && !is_escaped;
    }
    if !pattern.contains("[:") {
        return pattern;
    }
    CLASSES.iter().fold(pattern, |pattern, (class, range)| pattern.replace(class, range))
}
