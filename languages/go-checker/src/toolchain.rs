//! Builds the embedded checker with the user's Go toolchain, and runs it on the repository.
//!
//! The `go` command only ever runs in a temporary folder that holds nothing but the checker, so no
//! manifest or setting in the repository reaches it. The checker itself only reads files.

use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Output, Stdio};
use std::{env, fs};

use serde::Deserialize;
use tempfile::TempDir;

use crate::error::Error;

type Result<T> = std::result::Result<T, Error>;

macro_rules! sources {
    ($($name:literal),*) => { [$(($name, include_str!(concat!("../program/", $name)))),*] };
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

/// The checker's name in messages.
pub(crate) const CHECKER: &str = "Go's type checker";

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "UPPERCASE")]
struct Settings {
    goversion: String,
    goroot: String,
    gomodcache: String,
    gocache: String,
}

pub(crate) struct Toolchain {
    program: PathBuf,
    folder: TempDir,
    settings: Settings,
}

impl Toolchain {
    pub(crate) fn find() -> Result<Self> {
        // A relative entry would find a program that came with the repository.
        let path = env::var_os("PATH").unwrap_or_default();
        let folders = env::split_paths(&path).filter(|folder| folder.is_absolute());
        let mut programs =
            folders.map(|folder| folder.join("go").with_extension(env::consts::EXE_EXTENSION));
        let program = programs.find(|program| program.is_file()).ok_or(Error::NoGo)?;
        let folder = TempDir::with_prefix("ctxgraph-")
            .map_err(|cause| Error::TemporaryFolder { folder: env::temp_dir(), cause })?;
        let mut toolchain = Self { program, folder, settings: Settings::default() };
        toolchain.write("go.mod", "module checker\n")?;
        let mut ask =
            toolchain.go(&["env", "-json", "GOVERSION", "GOROOT", "GOMODCACHE", "GOCACHE"]);
        let printed = succeeded("`go env`", ask.output())?;
        toolchain.settings = serde_json::from_slice(&printed)
            .map_err(|cause| Error::Unreadable { program: "`go env`", cause })?;
        Ok(toolchain)
    }

    pub(crate) fn version(&self) -> &str {
        &self.settings.goversion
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
        let folder = self.folder.path();
        fs::write(folder.join(name), text)
            .map_err(|cause| Error::TemporaryFolder { folder: folder.into(), cause })
    }

    fn build_checker(&self) -> Result<PathBuf> {
        let Settings { goversion, gocache, .. } = &self.settings;
        let minor = minor_release(goversion).unwrap_or(0);
        if minor < OLDEST {
            return Err(Error::OldGo { version: goversion.clone() });
        }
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

    /// Gives the JSON that the checker prints.
    pub(crate) fn run_checker(&self, root: &Path, files: &[String]) -> Result<Vec<u8>> {
        let request = serde_json::json!({
            "root": root.to_str().ok_or(Error::RootNotUtf8)?,
            "goRoot": self.settings.goroot,
            "moduleCache": self.settings.gomodcache,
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
        succeeded(CHECKER, output)
    }
}

/// What a program printed, or else how it failed.
fn succeeded(program: &'static str, output: std::io::Result<Output>) -> Result<Vec<u8>> {
    let output = output.map_err(|cause| Error::NotStarted { program, cause })?;
    if output.status.success() {
        return Ok(output.stdout);
    }
    let stderr = String::from_utf8_lossy(&output.stderr);
    let complaint = stderr.lines().take(3).collect::<Vec<_>>().join(" ");
    Err(Error::Failed { program, status: output.status, complaint })
}

/// The 22 of `go1.22.5`, `go1.22rc1` or `devel go1.22-abc`.
fn minor_release(version: &str) -> Option<u32> {
    version.split_once("go1.")?.1.split(|c: char| !c.is_ascii_digit()).next()?.parse().ok()
}
