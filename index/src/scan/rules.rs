//! Decides which paths belong to the repository.
//!
//! `exclude` outranks `include`, which outranks the defaults and the ignore files. Nothing outside
//! the root can leave a file out, so a tree gives the same files wherever it lies. Git's ignore files
//! count as they do for git: never for a tracked file, and not inside a submodule.

use std::path::Path;
use std::rc::Rc;

use ignore::gitignore::{Gitignore, GitignoreBuilder};

use super::git::{Checkout, portable_pattern};
use super::{Scan, Watched, defaults, read_file};
use crate::{Config, decode};

const MAX_RULE_BYTES: u64 = 4 << 20;

pub(super) struct Rules<'a> {
    root: &'a Path,
    exclude: Gitignore,
    include: Gitignore,
    /// The folders on the way to what `include` names.
    passages: Gitignore,
    /// The files that were read to decide.
    watched: Vec<Watched>,
    checkouts: Vec<Rc<Checkout>>,
}

/// How the entries of a folder are judged.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Standing {
    Plain,
    /// `include` names it or a folder above it.
    Included,
    /// Git ignores it, but tracks something in it.
    TrackedOnly,
    /// It is left out, but something in it may be included.
    Passage,
}

/// The rules in force in one folder.
pub(super) struct Folder {
    name: String,
    standing: Standing,
    /// The `.ignore` files, from the weakest. Each outranks all that git says.
    ignore_files: Vec<Rc<IgnoreFile>>,
    git: GitRules,
}

/// What the nearest checkout says.
#[derive(Clone, Default)]
struct GitRules {
    checkout: Option<Rc<Checkout>>,
    /// The length of the checkout's path, with the slash.
    prefix: usize,
    /// Its `info/exclude` and `.gitignore` files, from the weakest.
    ignore_files: Vec<Rc<IgnoreFile>>,
}

struct IgnoreFile {
    /// The length of its folder's path, with the slash.
    prefix: usize,
    patterns: Gitignore,
}

impl<'a> Rules<'a> {
    pub fn new(root: &'a Path, config: &Config) -> Self {
        Self {
            root,
            exclude: compile(&config.exclude),
            include: compile(&config.include),
            passages: compile(config.include.iter().flat_map(|pattern| passages_to(pattern))),
            watched: Vec::new(),
            checkouts: Vec::new(),
        }
    }

    /// `None` if the entry is left out.
    pub fn judge(&self, parent: &Folder, path: &str, is_folder: bool) -> Option<Standing> {
        let name = name_of(path);
        if defaults::is_private(name) || self.exclude.matched(path, is_folder).is_ignore() {
            return None;
        }
        let included = self.include.matched(path, is_folder);
        if included.is_ignore() {
            return Some(Standing::Included);
        }
        let standing = match parent.standing {
            _ if is_folder && defaults::is_tool_folder(name) => None,
            Standing::Passage => None,
            Standing::Included => (!included.is_whitelist()).then_some(Standing::Included),
            _ if defaults::is_generated(&parent.name, name) => None,
            Standing::Plain | Standing::TrackedOnly => parent.by_ignore_files(path, is_folder),
        };
        standing.or_else(|| self.passage(path).filter(|_| is_folder))
    }

    /// Whether `include` names the file or a folder above it.
    pub fn includes(&self, path: &str) -> bool {
        self.include.matched_path_or_any_parents(path, false).is_ignore()
    }

    pub fn enter_root(&mut self, has: &dyn Fn(&str) -> bool) -> Folder {
        let git = self.git_rules("", Checkout::around(self.root), has);
        let name = String::new();
        let folder = Folder { name, standing: Standing::Plain, ignore_files: Vec::new(), git };
        self.with_own_ignore_files(folder, "", has)
    }

    /// Looks into a folder that [`Self::judge`] let in. `None` if what it holds leaves it out after all.
    pub fn enter(
        &mut self,
        parent: &Folder,
        path: &str,
        mut standing: Standing,
        has: &dyn Fn(&str) -> bool,
    ) -> Option<Folder> {
        let own = has(".git").then(|| Checkout::around(&self.root.join(path))).flatten();
        let foreign = defaults::holds_dependencies(name_of(path), has)
            || own.as_ref().is_some_and(Checkout::is_worktree);
        if foreign && !self.include.matched(path, true).is_ignore() {
            standing = self.passage(path)?;
        }
        if own.is_some() && standing == Standing::TrackedOnly {
            standing = Standing::Plain;
        }
        let git = if own.is_some() { self.git_rules(path, own, has) } else { parent.git.clone() };
        let (name, ignore_files) = (name_of(path).to_owned(), parent.ignore_files.clone());
        Some(self.with_own_ignore_files(Folder { name, standing, ignore_files, git }, path, has))
    }

    /// Adds to a scan what its decisions rest on.
    pub fn finish(self, scan: &mut Scan) {
        scan.watched.extend(self.watched);
        scan.watched.extend(self.checkouts.iter().filter_map(|checkout| checkout.watched()));
        scan.git_failure = self.checkouts.iter().find_map(|it| it.failure()).map(str::to_owned);
    }

    fn git_rules(
        &mut self,
        folder: &str,
        checkout: Option<Checkout>,
        has: &dyn Fn(&str) -> bool,
    ) -> GitRules {
        let checkout = checkout.map(Rc::new);
        self.checkouts.extend(checkout.clone());
        let exclude = checkout.as_ref().filter(|_| has(".git")).map(|own| own.exclude_file());
        let exclude = exclude.and_then(|file| self.ignore_file(folder, &file.to_string_lossy()));
        GitRules { checkout, prefix: join(folder, "").len(), ignore_files: Vec::from_iter(exclude) }
    }

    fn with_own_ignore_files(
        &mut self,
        mut folder: Folder,
        path: &str,
        has: &dyn Fn(&str) -> bool,
    ) -> Folder {
        let Folder { standing, ignore_files, git, .. } = &mut folder;
        if matches!(standing, Standing::Plain | Standing::TrackedOnly) {
            for (name, files) in [(".gitignore", &mut git.ignore_files), (".ignore", ignore_files)]
            {
                files
                    .extend(has(name).then(|| self.ignore_file(path, &join(path, name))).flatten());
            }
        }
        folder
    }

    fn passage(&self, path: &str) -> Option<Standing> {
        self.passages.matched(path, true).is_ignore().then_some(Standing::Passage)
    }

    /// Reads the file at `path`, whose patterns start from `folder`.
    fn ignore_file(&mut self, folder: &str, path: &str) -> Option<Rc<IgnoreFile>> {
        self.watched.push(Watched::new(self.root, path.to_owned()));
        // Git does not follow an ignore file that is a link either.
        let text = decode(read_file(&self.root.join(path), false, MAX_RULE_BYTES).1.ok()?)?;
        let patterns = match name_of(path) {
            ".ignore" => compile(text.lines()),
            _ => compile(text.lines().map(portable_pattern)),
        };
        Some(Rc::new(IgnoreFile { prefix: join(folder, "").len(), patterns }))
    }
}

impl Folder {
    /// `None` if they leave the entry out.
    fn by_ignore_files(&self, path: &str, is_folder: bool) -> Option<Standing> {
        let is_ignored_by = |files: &[Rc<IgnoreFile>]| {
            let verdicts = files.iter().rev();
            let mut verdicts =
                verdicts.map(|it| it.patterns.matched(&path[it.prefix..], is_folder));
            verdicts.find(|verdict| !verdict.is_none()).map(|verdict| verdict.is_ignore())
        };
        if let Some(is_ignored) = is_ignored_by(&self.ignore_files) {
            return (!is_ignored).then_some(Standing::Plain);
        }
        let GitRules { checkout, prefix, ignore_files } = &self.git;
        if self.standing == Standing::Plain && is_ignored_by(ignore_files) != Some(true) {
            return Some(Standing::Plain);
        }
        checkout.as_ref()?.tracks(&path[*prefix..]).then_some(Standing::TrackedOnly)
    }
}

/// Whether `include` names the file or a folder above it.
pub(crate) fn is_included(config: &Config, path: &str) -> bool {
    compile(&config.include).matched_path_or_any_parents(path, false).is_ignore()
}

pub(super) fn join(folder: &str, name: &str) -> String {
    if folder.is_empty() { name.to_owned() } else { [folder, name].join("/") }
}

pub(crate) fn name_of(path: &str) -> &str {
    path.rsplit('/').next().unwrap_or(path)
}

/// Like git, it passes over a line that is no pattern.
fn compile(lines: impl IntoIterator<Item = impl AsRef<str>>) -> Gitignore {
    let mut builder = GitignoreBuilder::new(".");
    let mut any = false;
    for line in lines {
        any |= builder.add_line(None, line.as_ref()).is_ok();
    }
    any.then(|| builder.build().ok()).flatten().unwrap_or_else(Gitignore::empty)
}

/// `a/b/c` gives `/a` and `/a/b`. A pattern that spells out no folder opens none, or `*.d.ts` would
/// bring in all of `node_modules`.
fn passages_to(pattern: &str) -> Vec<String> {
    let pattern = pattern.trim_start_matches('/').trim_end_matches('/');
    let folders = pattern.match_indices('/').map(|(end, _)| &pattern[..end]);
    folders.filter(|&folder| folder != "**").map(|folder| format!("/{folder}")).collect()
}
