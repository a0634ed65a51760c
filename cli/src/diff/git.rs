//! Reads one commit's files out of git.
//!
//! A repository's own git configuration can name programs: external diffs, textconv, filters, a
//! file system monitor, hooks, transports. So only plumbing that reads objects is used, git never
//! looks at the working tree, and whatever is left is switched off.

use std::io::{self, BufRead, BufReader, Read, Write};
use std::path::Path;
use std::process::{Command, Stdio};

use anyhow::{Context, Result, anyhow, bail, ensure};

pub struct Git<'r> {
    root: &'r Path,
}

/// A regular file in a commit.
pub struct Blob {
    /// Relative to the root, which may lie below git's own.
    pub path: String,
    pub size: u64,
    id: String,
}

/// The part of a commit that lies below the root.
#[derive(Default)]
pub struct Listing {
    pub blobs: Vec<Blob>,
    /// Submodules and symlinks, whose contents the commit does not hold.
    pub opaque: Vec<String>,
}

impl<'r> Git<'r> {
    pub fn open(root: &'r Path) -> Result<Self> {
        let git = Self { root };
        git.output(&["rev-parse", "--git-dir"]).context("`--diff` needs a git repository")?;
        Ok(git)
    }

    /// The commit to compare with, or `None` if no revision is given and none has been made yet.
    pub fn base(&self, revision: Option<&str>) -> Result<Option<String>> {
        let Some(revision) = revision else { return Ok(self.commit("HEAD").ok()) };
        let range = revision.split_once("...").or_else(|| revision.split_once(".."));
        let Some((start, end)) = range else { return self.commit(revision).map(Some) };
        let head = self.commit("HEAD")?;
        ensure!(
            end.is_empty() || self.commit(end)? == head,
            "`{revision}` does not end at HEAD: the graph is of the working tree, so check out \
             `{end}` first"
        );
        let start = if start.is_empty() { head.clone() } else { self.commit(start)? };
        if !revision.contains("...") {
            return Ok(Some(start));
        }
        let base = self.line(&["merge-base", &start, &head]);
        base.map(Some).map_err(|_| anyhow!("the two sides of `{revision}` have no common commit"))
    }

    pub fn list(&self, commit: &str) -> Result<Listing> {
        let mut listing = Listing::default();
        for entry in self.output(&["ls-tree", "-r", "-z", "-l", commit])?.split(|&byte| byte == 0) {
            let entry = std::str::from_utf8(entry).ok().and_then(|entry| entry.split_once('\t'));
            let Some((fields, path)) = entry else { continue };
            match fields.split_whitespace().collect::<Vec<_>>()[..] {
                [mode, "blob", id, size] if mode.starts_with("100") => {
                    let size = size.parse().unwrap_or(0);
                    listing.blobs.push(Blob { path: path.to_owned(), size, id: id.to_owned() });
                }
                _ => listing.opaque.push(path.to_owned()),
            }
        }
        Ok(listing)
    }

    /// Gives the bytes of each blob in turn, as they are stored.
    pub fn read(&self, blobs: &[Blob], mut visit: impl FnMut(&Blob, Vec<u8>)) -> Result<()> {
        let mut command = self.command(&["cat-file", "--batch", "--buffer"]);
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null());
        let mut child = command.spawn().context("cannot run git")?;
        let pipes = child.stdin.take().zip(child.stdout.take());
        let (mut input, output) = pipes.context("cannot talk to git")?;
        let request: String = blobs.iter().flat_map(|blob| [&blob.id, "\n"]).collect();
        let outcome = std::thread::scope(|scope| {
            // Written from another thread, or both pipes would fill and each side wait.
            scope.spawn(move || input.write_all(request.as_bytes()));
            let mut output = BufReader::with_capacity(1 << 16, output);
            blobs.iter().try_for_each(|blob| {
                let bytes = next_object(&mut output)?.with_context(|| {
                    format!("git lacks the old text of {}; in a partial clone, fetch it", blob.path)
                })?;
                visit(blob, bytes);
                anyhow::Ok(())
            })
        });
        child.wait().context("cannot wait for git")?;
        outcome
    }

    fn commit(&self, revision: &str) -> Result<String> {
        let unknown = || anyhow!("`{revision}` is not a commit of this repository");
        if revision.starts_with('-') {
            return Err(unknown());
        }
        // Two steps, because a suffix would become part of a revision such as `:/text`.
        let verify = |name: &str| self.line(&["rev-parse", "--verify", "--quiet", name]);
        let id = verify(revision).ok().filter(|id| id.bytes().all(|b| b.is_ascii_hexdigit()));
        id.and_then(|id| verify(&format!("{id}^{{commit}}")).ok()).ok_or_else(unknown)
    }

    fn line(&self, args: &[&str]) -> Result<String> {
        Ok(String::from_utf8_lossy(&self.output(args)?).trim().to_owned())
    }

    fn output(&self, args: &[&str]) -> Result<Vec<u8>> {
        let output =
            self.command(args).stdin(Stdio::null()).output().map_err(|error| {
                match error.kind() {
                    io::ErrorKind::NotFound => anyhow!("git is not installed, or not on PATH"),
                    _ => anyhow!("cannot run git: {error}"),
                }
            })?;
        if !output.status.success() {
            let complaint = String::from_utf8_lossy(&output.stderr);
            bail!("{}", complaint.trim().trim_start_matches("fatal: "));
        }
        Ok(output.stdout)
    }

    fn command(&self, args: &[&str]) -> Command {
        let mut command = Command::new("git");
        command.arg("-C").arg(self.root).args(["--no-pager", "--no-optional-locks"]);
        command.args(["-c", "core.fsmonitor=", "-c", "core.hooksPath=/dev/null"]).args(args);
        // A partial clone fetches missing objects by itself. Older versions of git know only the
        // second setting, which allows no transport at all.
        command.env("GIT_NO_LAZY_FETCH", "1").env("GIT_ALLOW_PROTOCOL", "");
        command
    }
}

/// Reads `ID TYPE SIZE`, the contents and a line break. Gives `None` for a missing object.
fn next_object(output: &mut impl BufRead) -> io::Result<Option<Vec<u8>>> {
    let mut header = String::new();
    output.read_line(&mut header)?;
    let size = header.split_whitespace().nth(2).and_then(|size| size.parse::<u64>().ok());
    let Some(size) = size else { return Ok(None) };
    let mut bytes = Vec::new();
    output.take(size + 1).read_to_end(&mut bytes)?;
    Ok((bytes.pop().is_some() && bytes.len() as u64 == size).then_some(bytes))
}
