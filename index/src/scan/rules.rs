//! Decides which paths belong to the repository.
//!
//! `exclude` outranks `include`, which outranks the defaults and the ignore files. Nothing outside
//! the root has a say, so a tree gives the same files wherever it lies.

use std::path::Path;
use std::rc::Rc;

use ignore::Match;
use ignore::gitignore::{Gitignore, GitignoreBuilder};

use super::{Watched, defaults, read_file};
use crate::{Config, decode};

const MAX_RULE_BYTES: u64 = 4 << 20;

pub(super) struct Rules<'a> {
    root: &'a Path,
    exclude: Gitignore,
    include: Gitignore,
    /// The folders on the way to what `include` names.
    passages: Gitignore,
    /// The files that were read to decide.
    pub watched: Vec<Watched>,
}

/// How the entries of a folder are judged.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Standing {
    Plain,
    /// `include` names it or a folder above it.
    Included,
    /// It holds the output of a build.
    Output,
    /// It is left out, but something in it may be included.
    Passage,
}

/// The rules in force in one folder.
pub(super) struct Folder {
    name: String,
    standing: Standing,
    holds_package: bool,
    /// From the weakest.
    ignore_files: Vec<Rc<IgnoreFile>>,
}

struct IgnoreFile {
    /// The length of its folder's path, with the slash.
    prefix: usize,
    /// Any `.ignore` outranks every `.gitignore`.
    outranks: bool,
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
        let left_out = (is_folder && defaults::is_tool_folder(name))
            || match parent.standing {
                Standing::Passage => true,
                Standing::Included => included.is_whitelist(),
                Standing::Output if !is_folder && !defaults::is_never_output(name) => true,
                Standing::Plain | Standing::Output => {
                    defaults::is_generated(&parent.name, name) || parent.ignores(path, is_folder)
                }
            };
        if left_out {
            return if is_folder { self.passage(path) } else { None };
        }
        let is_output = is_folder && parent.holds_package && defaults::is_output_folder(name);
        Some(match parent.standing {
            Standing::Plain if is_output => Standing::Output,
            inherited => inherited,
        })
    }

    pub fn enter_root(&mut self, has: &dyn Fn(&str) -> bool) -> Folder {
        let mut ignore_files = Vec::new();
        if has(".git") {
            ignore_files.extend(self.ignore_file("", ".git/info/exclude"));
        }
        let folder = self.folder("", Standing::Plain, ignore_files, has);
        Folder { holds_package: true, ..folder }
    }

    /// Looks into a folder that [`Self::judge`] let in. `None` if what it holds leaves it out after all.
    pub fn enter(
        &mut self,
        parent: &Folder,
        path: &str,
        mut standing: Standing,
        has: &dyn Fn(&str) -> bool,
    ) -> Option<Folder> {
        let foreign = defaults::holds_dependencies(name_of(path), has)
            || (has(".git") && self.is_worktree(path));
        if foreign && !self.include.matched(path, true).is_ignore() {
            standing = self.passage(path)?;
        }
        Some(self.folder(path, standing, parent.ignore_files.clone(), has))
    }

    fn folder(
        &mut self,
        path: &str,
        standing: Standing,
        mut ignore_files: Vec<Rc<IgnoreFile>>,
        has: &dyn Fn(&str) -> bool,
    ) -> Folder {
        if matches!(standing, Standing::Plain | Standing::Output) {
            for name in [".gitignore", ".ignore"].into_iter().filter(|name| has(name)) {
                ignore_files.extend(self.ignore_file(path, name));
            }
            ignore_files.sort_by_key(|file| file.outranks);
        }
        let holds_package = defaults::holds_package(has);
        Folder { name: name_of(path).to_owned(), standing, holds_package, ignore_files }
    }

    fn passage(&self, path: &str) -> Option<Standing> {
        self.passages.matched(path, true).is_ignore().then_some(Standing::Passage)
    }

    fn is_worktree(&mut self, folder: &str) -> bool {
        let path = join(folder, ".git");
        self.root.join(&path).is_file()
            && self.read(path).is_some_and(|text| defaults::is_worktree(&text))
    }

    fn ignore_file(&mut self, folder: &str, name: &str) -> Option<Rc<IgnoreFile>> {
        let path = join(folder, name);
        let prefix = path.len() - name.len();
        let patterns = compile(self.read(path)?.lines());
        Some(Rc::new(IgnoreFile { prefix, outranks: name == ".ignore", patterns }))
    }

    fn read(&mut self, path: String) -> Option<String> {
        let full = self.root.join(&path);
        let watched = Watched::new(self.root, path);
        self.watched.push(watched);
        decode(read_file(&full, true, MAX_RULE_BYTES).1.ok()?)
    }
}

impl Folder {
    fn ignores(&self, path: &str, is_folder: bool) -> bool {
        let verdicts = self.ignore_files.iter().rev();
        verdicts
            .map(|file| file.patterns.matched(&path[file.prefix..], is_folder))
            .find(|verdict| !verdict.is_none())
            .is_some_and(|verdict| matches!(verdict, Match::Ignore(_)))
    }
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
