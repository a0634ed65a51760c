//! A temporary repository, written from one string, in which tests run the real binary.
//!
//! Each repository has its own home, configuration and cache folders, so a test can neither see
//! nor change the user's.

use std::collections::BTreeMap;
use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Output, Stdio};

use tempfile::TempDir;

/// Settings of the person who runs the tests that would change what the binary or git does.
const UNSET_PREFIXES: &[&str] =
    &["GIT_", "OPENAI_", "CTXGRAPH_", "CLAUDE_", "XDG_", "CLICOLOR", "NO_COLOR"];

/// A folder named `repo` that is deleted when this is dropped.
pub struct Repo {
    binary: PathBuf,
    root: PathBuf,
    home: PathBuf,
    variables: BTreeMap<&'static str, OsString>,
    _folder: TempDir,
}

impl Repo {
    /// Writes `files` (see [`Self::add`]) into a new folder, which an empty `.git` makes a root.
    pub fn new(binary: impl Into<PathBuf>, files: &str) -> Self {
        let folder = tempfile::tempdir().expect("a temporary folder");
        let real = folder.path().canonicalize().expect("the temporary folder's path");
        // Git takes no path with the prefix that Windows adds.
        let base = PathBuf::from(real.to_string_lossy().trim_start_matches(r"\\?\"));
        let (root, home) = (base.join("repo"), base.join("home"));
        for made in [&root.join(".git"), &home] {
            fs::create_dir_all(made).expect("a folder in the temporary folder");
        }
        let (binary, variables) = (binary.into(), BTreeMap::new());
        let repo = Self { binary, root, home, variables, _folder: folder };
        repo.add(files);
        repo
    }

    pub fn root(&self) -> &Path {
        &self.root
    }

    /// The home folder of every command that runs here. It lies outside the repository.
    pub fn home(&self) -> &Path {
        &self.home
    }

    pub fn path(&self, path: &str) -> PathBuf {
        self.root.join(path)
    }

    /// The `file:` URI of a path. Only spaces are escaped.
    pub fn uri(&self, path: &str) -> String {
        let path = self.path(path).to_string_lossy().replace('\\', "/").replace(' ', "%20");
        format!("file:///{}", path.trim_start_matches('/'))
    }

    /// Sets an environment variable for every later command.
    pub fn set_variable(&mut self, name: &'static str, value: impl Into<OsString>) {
        self.variables.insert(name, value.into());
    }

    /// Writes several files. A line `--- PATH` starts each, and its indentation is removed from the
    /// lines that follow.
    pub fn add(&self, files: &str) {
        let mut parts: Vec<(&str, usize, String)> = Vec::new();
        for line in files.trim_end().lines() {
            let bare = line.trim_start();
            let indent = line.len() - bare.len();
            match (bare.strip_prefix("--- "), parts.last_mut()) {
                (Some(path), _) => parts.push((path.trim(), indent, String::new())),
                (None, Some((_, margin, text))) => {
                    text.push_str(&line[indent.min(*margin)..]);
                    text.push('\n');
                }
                (None, None) => assert!(bare.is_empty(), "text before the first `--- PATH`"),
            }
        }
        for (path, _, text) in parts {
            self.write(path, text);
        }
    }

    /// Copies a folder's contents into the repository, less any index.
    pub fn copy_from(&self, folder: impl AsRef<Path>) {
        let folder = folder.as_ref();
        let walk = ignore::WalkBuilder::new(folder).hidden(false).require_git(false).build();
        for entry in walk.map(|entry| entry.expect("a readable folder")) {
            if entry.path().is_file() {
                let path = entry.path().strip_prefix(folder).expect("a path below the folder");
                self.write(&path.to_string_lossy(), fs::read(entry.path()).expect("a file"));
            }
        }
    }

    pub fn write(&self, path: &str, contents: impl AsRef<[u8]>) {
        let path = self.path(path);
        fs::create_dir_all(path.parent().expect("a parent")).expect("the file's folder");
        fs::write(&path, contents).unwrap_or_else(|error| panic!("{}: {error}", path.display()));
    }

    pub fn read(&self, path: &str) -> String {
        fs::read_to_string(self.path(path)).unwrap_or_else(|error| panic!("{path}: {error}"))
    }

    /// Replaces the first `old` in a file, which must hold it.
    #[track_caller]
    pub fn replace(&self, path: &str, old: &str, new: &str) {
        let text = self.read(path);
        assert!(text.contains(old), "{path} does not hold {old:?}");
        self.write(path, text.replacen(old, new, 1));
    }

    pub fn remove(&self, path: &str) {
        let full = self.path(path);
        let removed = if full.is_dir() { fs::remove_dir_all(full) } else { fs::remove_file(full) };
        removed.unwrap_or_else(|error| panic!("{path}: {error}"));
    }

    /// The binary with these arguments, ready to run in the root with stdin closed.
    pub fn command(&self, args: &[&str]) -> Command {
        self.isolated(&self.binary, args)
    }

    pub fn run(&self, args: &[&str]) -> Run {
        Run::of(&mut self.command(args))
    }

    /// The stdout of a command that must succeed.
    #[track_caller]
    pub fn ok(&self, args: &[&str]) -> String {
        self.run(args).exits(0).stdout
    }

    /// The stderr of a command that must end with this exit code.
    #[track_caller]
    pub fn fails(&self, code: i32, args: &[&str]) -> String {
        self.run(args).exits(code).stderr
    }

    /// What a command prints with `--json`. It must succeed.
    #[track_caller]
    pub fn json(&self, args: &[&str]) -> serde_json::Value {
        let text = self.ok(&[&["--json"], args].concat());
        serde_json::from_str(&text).unwrap_or_else(|error| panic!("{error} in:\n{text}"))
    }

    /// The whole graph as JSON Lines.
    #[track_caller]
    pub fn export(&self) -> String {
        self.ok(&["export", "--format", "jsonl"])
    }

    /// The stdout of a git command that must succeed.
    #[track_caller]
    pub fn git(&self, args: &[&str]) -> String {
        let identity = ["-c", "user.name=test", "-c", "user.email=test@example.com"];
        Run::of(&mut self.isolated(Path::new("git"), &[&identity, args].concat())).exits(0).stdout
    }

    fn isolated(&self, program: &Path, args: &[&str]) -> Command {
        let mut command = Command::new(program);
        for (name, _) in std::env::vars_os() {
            if UNSET_PREFIXES.iter().any(|prefix| name.to_string_lossy().starts_with(prefix)) {
                command.env_remove(name);
            }
        }
        command.args(args).current_dir(&self.root).stdin(Stdio::null());
        command.env("HOME", &self.home).env("USERPROFILE", &self.home);
        command.env("XDG_CACHE_HOME", self.home.join(".cache"));
        command.env("XDG_CONFIG_HOME", self.home.join(".config"));
        command.env("XDG_DATA_HOME", self.home.join(".local/share"));
        // Git for Windows comes with `core.autocrlf` set.
        command.env("GIT_CONFIG_NOSYSTEM", "1").envs(&self.variables);
        command
    }
}

/// How a command ended.
#[derive(Debug)]
pub struct Run {
    /// `None` if a signal ended it.
    pub code: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

impl Run {
    pub fn of(command: &mut Command) -> Self {
        command.output().unwrap_or_else(|error| panic!("{command:?}: {error}")).into()
    }

    /// Asserts the exit code.
    #[track_caller]
    pub fn exits(self, code: i32) -> Self {
        assert_eq!(self.code, Some(code), "stdout:\n{}\nstderr:\n{}", self.stdout, self.stderr);
        self
    }
}

impl From<Output> for Run {
    fn from(output: Output) -> Self {
        Self {
            code: output.status.code(),
            stdout: String::from_utf8_lossy(&output.stdout).into_owned(),
            stderr: String::from_utf8_lossy(&output.stderr).into_owned(),
        }
    }
}

/// Asserts that a text holds each of the parts, and shows the text if it does not.
#[track_caller]
pub fn assert_has(text: &str, parts: &[&str]) {
    for part in parts {
        assert!(text.contains(part), "{part:?} is missing from:\n{text}");
    }
}

/// Asserts that a text holds none of the parts.
#[track_caller]
pub fn assert_lacks(text: &str, parts: &[&str]) {
    for part in parts {
        assert!(!text.contains(part), "{part:?} should not be in:\n{text}");
    }
}
