//! Has the user's Cargo download a crate. Nothing of the crate is built or run.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs, io};

use serde::Deserialize;

#[derive(Deserialize)]
pub(super) struct Package {
    pub(super) name: String,
    pub(super) version: String,
    pub(super) license: Option<String>,
    manifest_path: PathBuf,
    dependencies: Vec<Dependency>,
    pub(super) targets: Vec<Target>,
}

#[derive(Deserialize)]
struct Dependency {
    name: String,
    /// `None` unless it is for tests or the build script.
    kind: Option<String>,
    optional: bool,
}

#[derive(Deserialize)]
pub(super) struct Target {
    pub(super) name: String,
    pub(super) kind: Vec<String>,
    pub(super) src_path: PathBuf,
}

pub(super) enum Failure {
    /// The registry has no such crate or version.
    Unknown(String),
    /// Cargo is missing, or cannot reach the registry.
    Unreachable(String),
}

pub(super) fn download(name: &str, version: &str) -> Result<Package, Failure> {
    #[derive(Deserialize)]
    struct Metadata {
        packages: Vec<Package>,
    }
    let unreachable = |error: io::Error| Failure::Unreachable(format!("cannot run cargo: {error}"));
    let folder = tempfile::tempdir().map_err(unreachable)?;
    let manifest = folder.path().join("Cargo.toml");
    let text = format!(
        "[package]\nname = \"ctxgraph-probe\"\nedition = \"2021\"\n[lib]\npath = \"lib.rs\"\n\
         [workspace]\n[dependencies]\n{name} = \"{version}\"\n"
    );
    fs::write(&manifest, text).map_err(unreachable)?;
    // Cargo obeys the configuration of the folder that it runs in, which may name programs. So it
    // runs in the user's home, and not in a repository.
    let output = Command::new("cargo")
        .args(["metadata", "--quiet", "--format-version=1", "--color=never"])
        .args(["--filter-platform=wasm32-unknown-unknown", "--manifest-path"])
        .arg(&manifest)
        .current_dir(
            env::home_dir().filter(|home| home.is_dir()).as_deref().unwrap_or(folder.path()),
        )
        .output()
        .map_err(unreachable)?;
    let metadata = serde_json::from_slice::<Metadata>(&output.stdout).ok();
    let found = metadata.and_then(|it| it.packages.into_iter().find(|it| it.name == name));
    found.ok_or_else(|| {
        let said = String::from_utf8_lossy(&output.stderr);
        let error = said.lines().find_map(|line| line.strip_prefix("error: "));
        let error = error.unwrap_or("cargo failed").to_owned();
        let is_unknown = error.starts_with("no matching") || error.starts_with("failed to select");
        if is_unknown && !said.contains("offline") {
            Failure::Unknown(error)
        } else {
            Failure::Unreachable(error)
        }
    })
}

impl Package {
    pub(super) fn folder(&self) -> &Path {
        self.manifest_path.parent().unwrap_or(&self.manifest_path)
    }

    /// Cargo links just one version of tree-sitter's runtime, and the SDK has chosen it.
    pub(super) fn needs_a_runtime(&self) -> bool {
        self.dependencies
            .iter()
            .any(|it| it.name == "tree-sitter" && it.kind.is_none() && !it.optional)
    }

    /// The paths of its files, from its folder and with `/`, sorted.
    pub(super) fn paths(&self) -> Vec<String> {
        let (mut paths, mut folders) = (Vec::new(), vec![String::new()]);
        while let Some(folder) = folders.pop() {
            for entry in fs::read_dir(self.folder().join(&folder)).into_iter().flatten().flatten() {
                let path = format!("{folder}{}", entry.file_name().display());
                match entry.file_type() {
                    Ok(kind) if kind.is_dir() => folders.push(path + "/"),
                    Ok(kind) if kind.is_file() => paths.push(path),
                    _ => {}
                }
            }
        }
        paths.sort();
        paths
    }

    /// The text of one of its files; empty if there is none.
    pub(super) fn read(&self, path: impl AsRef<Path>) -> String {
        String::from_utf8_lossy(&fs::read(self.folder().join(path)).unwrap_or_default()).into()
    }
}
