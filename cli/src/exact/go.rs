//! Builds the embedded checker with the user's Go toolchain, and runs it on the repository.
//!
//! The `go` command only ever runs in a temporary folder that holds nothing but the checker, so no
//! manifest or setting in the repository reaches it. The checker itself only reads files.

use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Output, Stdio};
use std::{env, fs};

use anyhow::{Context, Result, anyhow, ensure};
use ctxgraph_core::graph::Graph;
use ctxgraph_index::{Answers, Index};
use serde::{Deserialize, Serialize};
use tempfile::TempDir;

macro_rules! sources {
    ($($name:literal),*) => { [$(($name, include_str!(concat!("checker/", $name)))),*] };
}

const SOURCES: &[(&str, &str)] = &sources![
    "answers.go",
    "implements.go",
    "load.go",
    "main.go",
    "manifest.go",
    "modules.go",
    "sites.go",
    "sources.go"
];

/// The oldest minor release of Go 1 that builds the checker.
const OLDEST: u32 = 18;
const INSTALL: &str =
    "install Go 1.18 or later from https://go.dev/dl/ or with your package manager";

/// How much the type checker covered.
#[derive(Debug, Serialize)]
pub(super) struct Checked {
    pub version: String,
    pub files: usize,
    pub checked_files: usize,
    pub packages: usize,
    pub faulty_packages: usize,
    pub first_error: Option<String>,
    pub missing_imports: Vec<String>,
}

#[derive(Deserialize)]
struct Reply {
    answers: Answers,
    packages: usize,
    faulty: usize,
    first_error: String,
    missing: Vec<String>,
}

/// Gives `None` if there is no Go to check.
pub(super) fn check(index: &Index) -> Result<Option<Checked>> {
    let mut files = index.snapshot()?.files()?;
    files.retain(|path| path.ends_with(".go"));
    if files.is_empty() {
        return Ok(None);
    }
    let toolchain = Toolchain::find()?;
    let reply = toolchain.run_checker(index.root(), &files)?;
    Ok(Some(Checked {
        checked_files: index.apply(&reply.answers)?,
        version: toolchain.settings.goversion,
        files: files.len(),
        packages: reply.packages,
        faulty_packages: reply.faulty,
        first_error: reply.first_error.lines().next().map(str::to_owned),
        missing_imports: reply.missing,
    }))
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "UPPERCASE")]
struct Settings {
    goversion: String,
    goroot: String,
    gomodcache: String,
    gocache: String,
}

struct Toolchain {
    program: PathBuf,
    folder: TempDir,
    settings: Settings,
}

impl Toolchain {
    fn find() -> Result<Self> {
        // A relative entry would find a program that came with the repository.
        let path = env::var_os("PATH").unwrap_or_default();
        let folders = env::split_paths(&path).filter(|folder| folder.is_absolute());
        let mut programs =
            folders.map(|folder| folder.join("go").with_extension(env::consts::EXE_EXTENSION));
        let program = programs.find(|program| program.is_file()).ok_or_else(|| {
            anyhow!("--exact needs the `go` command on PATH: {INSTALL}. The index is kept as it is")
        })?;
        let folder =
            TempDir::with_prefix("ctxgraph-").context("cannot create a temporary folder")?;
        let mut toolchain = Self { program, folder, settings: Settings::default() };
        toolchain.write("go.mod", "module checker\n")?;
        let mut ask =
            toolchain.go(&["env", "-json", "GOVERSION", "GOROOT", "GOMODCACHE", "GOCACHE"]);
        let printed = succeeded("`go env`", ask.output())?;
        toolchain.settings =
            serde_json::from_slice(&printed).context("cannot read what `go env` printed")?;
        Ok(toolchain)
    }

    fn go(&self, args: &[&str]) -> Command {
        let mut command = Command::new(&self.program);
        command.args(args).current_dir(&self.folder).stdin(Stdio::null());
        command.envs([("GOTOOLCHAIN", "local"), ("GOPROXY", "off"), ("GOWORK", "off")]);
        command.envs([("GO111MODULE", "on"), ("CGO_ENABLED", "0"), ("GOFLAGS", "-mod=readonly")]);
        for name in ["GOOS", "GOARCH", "GOCACHEPROG", "GODEBUG"] {
            command.env_remove(name);
        }
        command
    }

    fn write(&self, name: &str, text: &str) -> Result<()> {
        let path = self.folder.path().join(name);
        fs::write(&path, text).with_context(|| format!("cannot write {}", path.display()))
    }

    fn build_checker(&self) -> Result<PathBuf> {
        let Settings { goversion, gocache, .. } = &self.settings;
        let minor = minor_release(goversion).unwrap_or(0);
        ensure!(minor >= OLDEST, "--exact cannot use this Go ({goversion}): {INSTALL}");
        // The release in the manifest decides which of Go's features go/types turns on.
        self.write("go.mod", &format!("module checker\n\ngo 1.{minor}\n"))?;
        SOURCES.iter().try_for_each(|(name, text)| self.write(name, text))?;
        let checker = self.folder.path().join("checker").with_extension(env::consts::EXE_EXTENSION);
        let mut build = self.go(&["build", "-trimpath", "-buildvcs=false", "-o"]);
        let cache = Some(PathBuf::from(gocache)).filter(|cache| cache.is_absolute());
        let cache = cache.unwrap_or_else(|| self.folder.path().join("cache"));
        build.arg(&checker).env("GOENV", "off").env("GOCACHE", cache);
        succeeded("building the checker with `go build`", build.output())?;
        Ok(checker)
    }

    fn run_checker(&self, root: &Path, files: &[String]) -> Result<Reply> {
        let real = |path: &str| fs::canonicalize(path).unwrap_or_else(|_| path.into());
        let request = serde_json::json!({
            "root": root.to_str().context("the repository's path is not UTF-8")?,
            "goRoot": real(&self.settings.goroot).to_string_lossy(),
            "moduleCache": real(&self.settings.gomodcache).to_string_lossy(),
            "files": files,
        });
        let mut command = Command::new(self.build_checker()?);
        command.current_dir(&self.folder).env_remove("GODEBUG");
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let output = command.spawn().and_then(|mut checker| {
            // It reads the whole request before it writes. If it died, its exit tells why.
            let request = request.to_string();
            let _ = checker.stdin.take().map(|mut input| input.write_all(request.as_bytes()));
            checker.wait_with_output()
        });
        let printed = succeeded("Go's type checker", output)?;
        serde_json::from_slice(&printed).context("cannot read the answers of Go's type checker")
    }
}

/// What a program printed, or else how it failed.
fn succeeded(what: &str, output: std::io::Result<Output>) -> Result<Vec<u8>> {
    let output = output.with_context(|| format!("{what} could not start"))?;
    let complaint = String::from_utf8_lossy(&output.stderr);
    let complaint: Vec<&str> = complaint.lines().take(3).collect();
    ensure!(output.status.success(), "{what} failed ({}): {}", output.status, complaint.join(" "));
    Ok(output.stdout)
}

/// The 22 of `go1.22.5`, `go1.22rc1` or `devel go1.22-abc`.
fn minor_release(version: &str) -> Option<u32> {
    version.split_once("go1.")?.1.split(|c: char| !c.is_ascii_digit()).next()?.parse().ok()
}
