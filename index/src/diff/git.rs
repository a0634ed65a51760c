//! Asks git what a commit and its index hold.
//!
//! A repository's own git configuration can name programs: external diffs, textconv, filters, a
//! file system monitor, hooks, transports. So only plumbing that lists names or reads objects is
//! used, git never reads a file's contents from the working tree, and whatever is left is switched off.

use std::collections::BTreeMap;
use std::fs::Metadata;
use std::io::{self, BufRead, BufReader, Read, Write};
use std::path::PathBuf;
use std::process::{ChildStdout, Command, Stdio};
use std::time::{Duration, UNIX_EPOCH};

use crate::{Error, Result, real_path};

/// git sets these for its hooks, for the top of the working tree. In any other folder they mislead:
/// with `GIT_DIR` set, git takes the current folder for the top.
const LOCATION_VARIABLES: &[&str] =
    &["GIT_DIR", "GIT_WORK_TREE", "GIT_COMMON_DIR", "GIT_INDEX_FILE", "GIT_PREFIX"];

const DEEPEN: &str = "this clone is shallow, so deepen it with `git fetch --deepen=100` or \
                      `git fetch --unshallow`";

/// All paths are relative to `folder`, which may lie below the top of git's working tree.
pub(super) struct Git {
    folder: PathBuf,
    /// Only the environment says where the repository is, as with a bare one for dotfiles.
    uses_environment: bool,
}

/// What git holds at a path.
#[derive(PartialEq, Eq)]
pub(super) struct Object {
    pub kind: Kind,
    pub id: String,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Kind {
    File,
    Symlink,
    Submodule,
}

/// A path in git's index.
pub(super) struct Staged {
    pub object: Object,
    /// A sparse checkout leaves it out of the working tree.
    pub is_sparse: bool,
    /// The modification time and size that the file had when git last read it.
    seen: Option<(Duration, u32)>,
}

pub(super) enum Blob {
    Bytes(Vec<u8>),
    TooLarge {
        size: u64,
    },
    /// A partial clone has not fetched it.
    Missing,
}

/// How git converts a file on its way from the working tree to a commit.
pub(super) enum Conversion {
    /// The program of this filter rewrites it.
    Filter(String),
    /// `working-tree-encoding`: the commit holds UTF-8.
    Encoding,
    /// `ident`: the commit holds `$Id$` without its value.
    Ident,
}

impl Git {
    pub fn open(folder: PathBuf) -> Result<Self> {
        let mut git = Self { folder, uses_environment: false };
        if git.output(&["rev-parse", "--git-dir"]).is_err() {
            git.uses_environment = true;
            let needed = |cause| Error::Git(format!("`--diff` needs a git repository: {cause}"));
            git.output(&["rev-parse", "--git-dir"]).map_err(needed)?;
        }
        Ok(git)
    }

    /// The repository of a submodule, if it is checked out.
    pub fn submodule(&self, path: &str) -> Option<Self> {
        let folder = self.folder.join(path);
        // A link in the submodule's place could lead to any repository of the user's.
        let is_inside = real_path(&folder).is_ok_and(|real| real == folder);
        (is_inside && folder.join(".git").exists())
            .then_some(Self { folder, uses_environment: false })
    }

    /// The commit to compare with, or `None` if no revision is given and none has been made yet.
    pub fn base(&self, revision: Option<&str>) -> Result<Option<String>> {
        let Some(revision) = revision else { return Ok(self.commit("HEAD").ok()) };
        let range = revision.split_once("...").or_else(|| revision.split_once(".."));
        let Some((start, end)) = range else { return self.commit(revision).map(Some) };
        let head = self.commit("HEAD")?;
        if !end.is_empty() && self.commit(end)? != head {
            return Err(Error::Git(format!(
                "`{revision}` does not end at HEAD: the graph is of the working tree, so check out \
                 `{end}` first"
            )));
        }
        let start = if start.is_empty() { head.clone() } else { self.commit(start)? };
        if !revision.contains("...") {
            return Ok(Some(start));
        }
        let apart = |_| self.lacks(format!("the two sides of `{revision}` have no common commit"));
        self.line(&["merge-base", &start, &head]).map(Some).map_err(apart)
    }

    pub fn commit(&self, revision: &str) -> Result<String> {
        let unknown = || self.lacks(format!("`{revision}` is not a commit of this repository"));
        if revision.starts_with('-') {
            return Err(unknown());
        }
        // Two steps, because a suffix would become part of a revision such as `:/text`.
        let verify = |name: &str| self.line(&["rev-parse", "--verify", "--quiet", name]);
        let id = verify(revision).ok().filter(|id| id.bytes().all(|b| b.is_ascii_hexdigit()));
        id.and_then(|id| verify(&format!("{id}^{{commit}}")).ok()).ok_or_else(unknown)
    }

    pub fn tree(&self, commit: &str) -> Result<BTreeMap<String, Object>> {
        let output = self.output(&["ls-tree", "-r", "-z", commit])?;
        let entry = |record: &str| {
            let (fields, path) = record.split_once('\t')?;
            let [mode, _, id] = fields.split(' ').collect::<Vec<_>>()[..] else { return None };
            Some((path.to_owned(), Object::new(mode, id)))
        };
        Ok(output.split_terminator('\0').filter_map(entry).collect())
    }

    pub fn index(&self) -> Result<BTreeMap<String, Staged>> {
        // Each record is `TAG MODE ID STAGE\tPATH\0`, then indented lines such as `  mtime: 1:2`.
        let output = self.output(&["ls-files", "-z", "-t", "--stage", "--debug"])?;
        let (mut index, mut rest) = (BTreeMap::new(), output.as_str());
        while let Some((record, after)) = rest.split_once('\0') {
            let details = after.split_inclusive('\n').take_while(|line| line.starts_with(' '));
            let (details, after) = after.split_at(details.map(str::len).sum());
            rest = after;
            let Some((fields, path)) = record.split_once('\t') else { continue };
            let [tag, mode, id, _] = fields.split(' ').collect::<Vec<_>>()[..] else { continue };
            let (object, seen) = (Object::new(mode, id), last_seen(details));
            index.insert(path.to_owned(), Staged { object, is_sparse: tag == "S", seen });
        }
        Ok(index)
    }

    /// The files that git neither tracks nor ignores.
    pub fn untracked(&self) -> Result<Vec<String>> {
        let output = self.output(&["ls-files", "-z", "--others", "--exclude-standard"])?;
        let files = output.split_terminator('\0').filter(|path| !path.ends_with('/'));
        Ok(files.map(str::to_owned).collect())
    }

    /// Only the paths that have a conversion.
    pub fn conversions(&self, paths: &[&str]) -> Result<BTreeMap<String, Conversion>> {
        let args = ["check-attr", "-z", "--stdin", "ident", "working-tree-encoding", "filter"];
        let request = paths.iter().flat_map(|path| [path, "\0"]).collect();
        let output = self.converse(&args, request, io::read_to_string)?;
        let fields: Vec<&str> = output.split_terminator('\0').collect();
        let conversion = |&[path, attribute, value]: &[&str; 3]| {
            let conversion = match attribute {
                _ if matches!(value, "unspecified" | "unset") => return None,
                "filter" => Conversion::Filter(value.to_owned()),
                "ident" => Conversion::Ident,
                _ => Conversion::Encoding,
            };
            Some((path.to_owned(), conversion))
        };
        Ok(fields.as_chunks().0.iter().filter_map(conversion).collect())
    }

    /// Gives each blob in turn as it is stored, with its position in `ids`.
    pub fn read(&self, ids: &[&str], limit: u64, mut visit: impl FnMut(usize, Blob)) -> Result<()> {
        let request = ids.iter().flat_map(|id| [id, "\n"]).collect();
        self.converse(&["cat-file", "--batch", "--buffer"], request, |mut output| {
            (0..ids.len()).try_for_each(|at| next_blob(&mut output, limit).map(|it| visit(at, it)))
        })
    }

    /// An error about history, with the way out if the history was cut off.
    fn lacks(&self, message: String) -> Error {
        let is_shallow =
            self.line(&["rev-parse", "--is-shallow-repository"]).is_ok_and(|it| it == "true");
        Error::Git(if is_shallow { format!("{message}: {DEEPEN}") } else { message })
    }

    fn line(&self, args: &[&str]) -> Result<String> {
        Ok(self.output(args)?.trim().to_owned())
    }

    fn output(&self, args: &[&str]) -> Result<String> {
        let output = self.command(args).stdin(Stdio::null()).output().map_err(cannot_run)?;
        if !output.status.success() {
            let complaint = String::from_utf8_lossy(&output.stderr);
            return Err(Error::Git(complaint.trim().trim_start_matches("fatal: ").to_owned()));
        }
        Ok(String::from_utf8_lossy(&output.stdout).into_owned())
    }

    /// Runs a command that answers a request on its standard input.
    fn converse<T>(
        &self,
        args: &[&str],
        request: String,
        read: impl FnOnce(BufReader<ChildStdout>) -> io::Result<T>,
    ) -> Result<T> {
        let mut command = self.command(args);
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null());
        let mut child = command.spawn().map_err(cannot_run)?;
        let pipes = child.stdin.take().zip(child.stdout.take());
        let (mut input, output) = pipes.ok_or_else(|| Error::Git("cannot talk to git".into()))?;
        let answer = std::thread::scope(|scope| {
            // Written from another thread, or both pipes would fill and each side wait.
            scope.spawn(move || input.write_all(request.as_bytes()));
            read(BufReader::with_capacity(1 << 16, output))
        });
        child.wait().and(answer).map_err(cannot_run)
    }

    fn command(&self, args: &[&str]) -> Command {
        let mut command = Command::new("git");
        command.arg("-C").arg(&self.folder).args(["--no-pager", "--no-optional-locks"]);
        command.args(["-c", "core.fsmonitor=", "-c", "core.hooksPath=/dev/null"]).args(args);
        // A partial clone fetches missing objects by itself. Older versions of git know only the
        // second setting, which allows no transport at all.
        command.env("GIT_NO_LAZY_FETCH", "1").env("GIT_ALLOW_PROTOCOL", "");
        for name in LOCATION_VARIABLES.iter().filter(|_| !self.uses_environment) {
            command.env_remove(name);
        }
        command
    }
}

impl Object {
    fn new(mode: &str, id: &str) -> Self {
        let kind = match mode {
            "120000" => Kind::Symlink,
            "160000" => Kind::Submodule,
            _ => Kind::File,
        };
        Self { kind, id: id.to_owned() }
    }
}

impl Staged {
    /// Whether the file on disk is the one that git last read, by git's own test.
    pub fn matches(&self, file: &Metadata) -> bool {
        let modified = file.modified().ok().and_then(|time| time.duration_since(UNIX_EPOCH).ok());
        // git keeps the low 32 bits of a size.
        self.seen.is_some() && self.seen == modified.map(|time| (time, file.len() as u32))
    }
}

fn last_seen(details: &str) -> Option<(Duration, u32)> {
    let field = |name| details.split_whitespace().skip_while(|word| *word != name).nth(1);
    let (seconds, nanoseconds) = field("mtime:")?.split_once(':')?;
    let modified = Duration::new(seconds.parse::<u32>().ok()?.into(), nanoseconds.parse().ok()?);
    Some((modified, field("size:")?.parse().ok()?))
}

/// Reads `ID TYPE SIZE`, the contents and a line break.
fn next_blob(output: &mut impl BufRead, limit: u64) -> io::Result<Blob> {
    let mut header = String::new();
    output.read_line(&mut header)?;
    let size = header.split_whitespace().nth(2).and_then(|size| size.parse::<u64>().ok());
    let Some(size) = size else { return Ok(Blob::Missing) };
    let mut contents = output.take(size.saturating_add(1));
    if size > limit {
        return io::copy(&mut contents, &mut io::sink()).map(|_| Blob::TooLarge { size });
    }
    let mut bytes = Vec::new();
    contents.read_to_end(&mut bytes)?;
    let is_whole = bytes.pop().is_some() && bytes.len() as u64 == size;
    Ok(if is_whole { Blob::Bytes(bytes) } else { Blob::Missing })
}

fn cannot_run(cause: io::Error) -> Error {
    Error::Git(match cause.kind() {
        io::ErrorKind::NotFound => "git is not installed, or not on PATH".to_owned(),
        _ => format!("cannot run git: {cause}"),
    })
}
