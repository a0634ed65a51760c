//! Walks the tree in a fixed order, without recursion and without opening any file that has an extension.

use std::collections::{BTreeSet, HashSet};
use std::ffi::OsString;
use std::fs::{self, FileType};
use std::io;
use std::path::{MAIN_SEPARATOR, Path, PathBuf};
use std::rc::Rc;

use super::rules::{Folder, Rules, Standing, join};
use super::{Scan, Stamp, Watched, output, script};
use crate::workers::map_together;
use crate::{AllowedLinks, Config, Error, Result, SkipReason, Skipped, real_path};

/// Starting a thread costs about as much as listing ten folders.
const FOLDERS_PER_THREAD: usize = 30;

/// `is_source` tells which odd entries are worth reporting.
pub(crate) fn scan(root: &Path, config: &Config, is_source: &dyn Fn(&str) -> bool) -> Result<Scan> {
    let mut walk = Walk {
        root,
        follow: config.follow_symlinks,
        allowed_links: &config.allowed_links,
        is_source,
        rules: Rules::new(root, config),
        scan: Scan::default(),
        pending: Vec::new(),
        followed: HashSet::new(),
        unfollowed: Vec::new(),
    };
    let entries = walk.watch("", list(root)).map_err(|cause| Error::io("read", root, cause))?;
    let folder = walk.rules.enter_root(&|name| holds(&entries, name));
    walk.visit("", folder, entries);
    while !walk.pending.is_empty() {
        // Of two links to one folder, the first that is met wins. So they are met in one order, depth first.
        let first = if walk.follow { walk.pending.len() - 1 } else { 0 };
        let folders = walk.pending.split_off(first);
        let paths: Vec<&str> = folders.iter().map(|(_, path, _)| path.as_str()).collect();
        let listed = map_together(&paths, FOLDERS_PER_THREAD, |path| list(&root.join(path)));
        for ((parent, path, standing), listed) in folders.into_iter().zip(listed) {
            walk.descend(&parent, path, standing, listed);
        }
    }
    let mut scan = walk.scan;
    scan.files.sort_unstable();
    drop_output(&mut scan, &walk.rules);
    keep_inner_links(&mut scan, root, walk.unfollowed, is_source);
    find_scripts(&mut scan, root, config);
    walk.rules.finish(&mut scan);
    Ok(scan)
}

fn drop_output(scan: &mut Scan, rules: &Rules) {
    let candidates: BTreeSet<&str> =
        scan.files.iter().flat_map(|f| output::candidates(f)).collect();
    let outputs = candidates.into_iter().filter(|folder| output::is_output(folder, &scan.files));
    let outputs: BTreeSet<String> = outputs.map(str::to_owned).collect();
    let is_kept = |path: &str| {
        !output::candidates(path).any(|folder| outputs.contains(folder))
            || output::is_hand_written(path)
            || rules.includes(path)
    };
    scan.files.retain(|path| is_kept(path));
    scan.skipped.retain(|skipped| is_kept(&skipped.path));
    scan.outputs = outputs;
}

/// A link to something that is listed loses nothing: imports go through it to the real files.
fn keep_inner_links(
    scan: &mut Scan,
    root: &Path,
    links: Vec<String>,
    is_source: &dyn Fn(&str) -> bool,
) {
    let with_target = |link: String| {
        let real = real_path(root.join(&link)).ok()?;
        let target = real.strip_prefix(root).ok()?.to_str()?.replace(MAIN_SEPARATOR, "/");
        let is_file = scan.files.binary_search(&target).is_ok();
        let is_listed = (is_file && (is_source(&target) || !is_source(&link)))
            || output::below(&target, &scan.files).next().is_some();
        is_listed.then_some((link, target))
    };
    scan.links = links.into_iter().filter_map(with_target).collect();
    scan.skipped
        .retain(|it| it.reason != SkipReason::Symlink || !scan.links.contains_key(&it.path));
}

fn find_scripts(scan: &mut Scan, root: &Path, config: &Config) {
    for path in scan.files.iter().filter(|path| script::may_be_script(path)) {
        // Any of them may gain or lose its `#!` line.
        scan.watched.push(Watched::new(root, path.clone()));
        let program = script::program_of_file(&root.join(path), config.follow_symlinks);
        scan.scripts.extend(program.map(|program| (path.clone(), program)));
    }
}

type Entries = Vec<(OsString, FileType)>;

struct Walk<'a> {
    root: &'a Path,
    follow: bool,
    allowed_links: &'a AllowedLinks,
    is_source: &'a dyn Fn(&str) -> bool,
    rules: Rules<'a>,
    scan: Scan,
    pending: Vec<(Rc<Folder>, String, Standing)>,
    /// The folders that a link has led to. Entering each once keeps a web of links linear.
    followed: HashSet<PathBuf>,
    unfollowed: Vec<String>,
}

/// The entries of a folder, sorted. They are good for as long as the stamp holds.
type Listed = (Stamp, io::Result<Entries>);

fn list(folder: &Path) -> Listed {
    let stamp = Stamp::take(folder);
    let listed = fs::read_dir(folder).and_then(|entries| {
        let typed = entries.map(|entry| entry.map(|e| Some((e.file_name(), e.file_type().ok()?))));
        let mut entries = typed.filter_map(Result::transpose).collect::<io::Result<Entries>>()?;
        entries.sort_unstable_by(|a, b| a.0.cmp(&b.0));
        Ok(entries)
    });
    let lasting = listed.as_ref().err().is_none_or(|e| e.kind() == io::ErrorKind::PermissionDenied);
    (if lasting { stamp } else { Stamp::DOUBTFUL }, listed)
}

impl Walk<'_> {
    fn watch(&mut self, path: &str, (stamp, entries): Listed) -> io::Result<Entries> {
        self.scan.watched.push(Watched { path: path.to_owned(), stamp });
        entries
    }

    fn descend(&mut self, parent: &Folder, path: String, standing: Standing, listed: Listed) {
        match self.watch(&path, listed) {
            Ok(entries) => {
                let has = |name: &str| holds(&entries, name);
                if let Some(folder) = self.rules.enter(parent, &path, standing, &has) {
                    self.visit(&path, folder, entries);
                }
            }
            Err(cause) if cause.kind() == io::ErrorKind::NotFound => {}
            Err(cause) => self.skip(path, SkipReason::unreadable(&cause)),
        }
    }

    fn visit(&mut self, folder_path: &str, folder: Folder, entries: Entries) {
        let folder = Rc::new(folder);
        for (name, kind) in entries {
            let path = join(folder_path, &name.to_string_lossy());
            let target = kind.is_symlink().then(|| fs::metadata(self.root.join(&path)));
            let kind = target.iter().flatten().next().map_or(kind, fs::Metadata::file_type);
            if target.is_some() && self.follow {
                self.scan.watched.push(Watched::new(self.root, path.clone()));
            }
            let Some(standing) = self.rules.judge(&folder, &path, kind.is_dir()) else { continue };
            let obstacle = match &target {
                _ if name.to_str().is_none() => Some(SkipReason::BadName),
                Some(target) => self.obstacle_of_link(folder_path, &path, target),
                None => None,
            };
            let obstacle = obstacle
                .or_else(|| (!kind.is_dir() && !kind.is_file()).then_some(SkipReason::NotAFile));
            match obstacle {
                None if kind.is_dir() => self.pending.push((Rc::clone(&folder), path, standing)),
                None => self.scan.files.push(path),
                Some(reason) => {
                    if matches!(reason, SkipReason::Symlink | SkipReason::SymlinkLoop) {
                        self.unfollowed.push(path.clone());
                    }
                    let is_always_told =
                        matches!(reason, SkipReason::SymlinkLoop | SkipReason::LinkOutside(_));
                    if kind.is_dir() || is_always_told || (self.is_source)(&path) {
                        self.skip(path, reason);
                    }
                }
            }
        }
    }

    fn obstacle_of_link(
        &mut self,
        folder: &str,
        path: &str,
        target: &io::Result<fs::Metadata>,
    ) -> Option<SkipReason> {
        match target {
            Err(cause) if is_loop(cause) => Some(SkipReason::SymlinkLoop),
            Ok(target) if target.is_dir() => {
                let real = |path: &str| real_path(self.root.join(path)).unwrap_or_default();
                let target = real(path);
                if real(folder).starts_with(&target) || self.root.starts_with(&target) {
                    Some(SkipReason::SymlinkLoop)
                } else if !self.follow {
                    Some(SkipReason::Symlink)
                } else {
                    let refusal = self.refusal(path);
                    refusal.or_else(|| {
                        (!self.followed.insert(target)).then_some(SkipReason::SymlinkLoop)
                    })
                }
            }
            _ if !self.follow => Some(SkipReason::Symlink),
            Err(cause) => Some(SkipReason::unreadable(cause)),
            Ok(_) => self.refusal(path),
        }
    }

    /// Whoever reads a file reads only what is listed, so this one check guards them all.
    fn refusal(&self, link: &str) -> Option<SkipReason> {
        match self.allowed_links.forbidden_target(&self.root.join(link)) {
            Ok(target) => Some(SkipReason::LinkOutside(target?.display().to_string())),
            Err(cause) => Some(SkipReason::unreadable(&cause)),
        }
    }

    fn skip(&mut self, path: String, reason: SkipReason) {
        self.scan.skipped.push(Skipped { path, reason });
    }
}

fn holds(entries: &Entries, name: &str) -> bool {
    entries.binary_search_by(|(entry, _)| entry.as_os_str().cmp(name.as_ref())).is_ok()
}

fn is_loop(cause: &io::Error) -> bool {
    const ERROR_CANT_RESOLVE_FILENAME: i32 = 1921;
    let code = if cfg!(windows) { ERROR_CANT_RESOLVE_FILENAME } else { libc::ELOOP };
    cause.raw_os_error() == Some(code)
}
