//! Gathers the sources that a plugin needs to build, for `plugin new` to write out.
//!
//! Each crate says where its own sources are, so this works alike in a checkout and among packages
//! from a registry.

use std::path::{Path, PathBuf};
use std::{env, fs, io};

/// Each crate's name less `ctxgraph-`, its folder in the copy, and what a plugin needs of it besides
/// its manifest. The engine and the built-in languages are behind features that a plugin leaves off.
const CRATES: [(&str, &str, &[&str]); 5] = [
    ("core", "core", &["build.rs", "src/facts", "src/language.rs", "src/lib.rs", "src/policy.rs"]),
    ("source-hash", "core/source-hash", &["src"]),
    ("languages", "languages", &["build.rs", "src/lib.rs", "src/syntax"]),
    ("plugin-sdk", "plugins/sdk", &["build.rs", "include", "src", "wasm"]),
    ("plugin-wit", "plugins/wit", &["0.2.0", "build.rs", "lib.rs", "types.rs"]),
];

/// Paths in the copy, and their texts.
type Files = Vec<(String, String)>;

fn main() -> io::Result<()> {
    let mut files = Files::new();
    for (name, copy, sources) in CRATES {
        let folder = folder_of(name)?;
        files.push((format!("{copy}/Cargo.toml"), manifest(&folder, copy)?));
        for source in sources {
            add(&folder.join(source), format!("{copy}/{source}"), &mut files)?;
        }
    }
    // Only in a checkout do the manifests inherit from a workspace. Cargo flattens those of packages.
    if files[0].1.contains("workspace = true") {
        let root = folder_of("core")?.join("..");
        files.push(("Cargo.toml".into(), workspace(&read(&root.join("Cargo.toml"))?)));
        for licence in ["LICENSE-APACHE", "LICENSE-MIT"] {
            add(&root.join(licence), licence.into(), &mut files)?;
        }
    }
    let out = PathBuf::from(env::var_os("OUT_DIR").unwrap_or_default());
    fs::write(out.join("sdk_sources.rs"), format!("&{files:?}"))
}

fn folder_of(name: &str) -> io::Result<PathBuf> {
    if name == "source-hash" {
        return Ok(ctxgraph_source_hash::FOLDER.into());
    }
    let variable = format!("DEP_CTXGRAPH_{}_FOLDER", name.to_uppercase().replace('-', "_"));
    env::var(variable).map(PathBuf::from).map_err(io::Error::other)
}

/// A package's manifest names our other crates by their versions alone, so it is given their paths.
fn manifest(folder: &Path, copy: &str) -> io::Result<String> {
    let up = "../".repeat(copy.split('/').count());
    let mut text = read(&folder.join("Cargo.toml"))?;
    for (name, other, _) in CRATES {
        let header = format!("dependencies.ctxgraph-{name}]\n");
        text = text.replace(&header, &format!("{header}path = \"{up}{other}\"\n"));
    }
    Ok(text)
}

/// What the crates inherit from our workspace, without its other members and its profiles.
fn workspace(manifest: &str) -> String {
    let members = CRATES.map(|(_, copy, _)| copy);
    let mut kept = format!("[workspace]\nresolver = \"3\"\nmembers = {members:?}\n\n");
    let mut inherited = false;
    for line in manifest.split_inclusive('\n') {
        if line.starts_with('[') {
            inherited = line.starts_with("[workspace.");
        }
        if inherited {
            kept += line;
        }
    }
    kept
}

fn add(path: &Path, copy: String, files: &mut Files) -> io::Result<()> {
    if path.is_file() {
        files.push((copy, read(path)?));
        return Ok(());
    }
    println!("cargo::rerun-if-changed={}", path.display());
    let names = fs::read_dir(path)?.map(|entry| Ok(entry?.file_name()));
    let mut names = names.collect::<io::Result<Vec<_>>>()?;
    names.retain(|name| !name.as_encoded_bytes().starts_with(b"."));
    names.sort();
    names
        .iter()
        .try_for_each(|name| add(&path.join(name), format!("{copy}/{}", name.display()), files))
}

fn read(path: &Path) -> io::Result<String> {
    println!("cargo::rerun-if-changed={}", path.display());
    fs::read_to_string(path)
}
