//! Plugins, through the two that are committed: `tiny` works, and `faulty` fails as it is told to.

mod authoring;
#[cfg(feature = "java")]
mod built_in;
#[cfg(unix)]
mod cache;
mod grammars;
mod installing;
mod parity;
mod ready;
mod released;
mod sandbox;
mod trust;

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use ctxgraph_tests::repo::Repo;

const TINY: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../examples/plugins/tiny/tiny.wasm");
const FAULTY: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../examples/plugins/faulty/faulty.wasm");

const PROJECT: &str = "
    --- main.tiny
    use lib/text

    # Greets whoever is there.
    def greet
      call shout
    --- lib/text.tiny
    def shout
    --- lib/decoy.tiny
    def shout
    --- tool.py
    def helper(): ...
";

/// A repository whose user has both plugins in the cache, which saves each test from compiling.
fn warm(files: &str) -> Repo {
    static COMPILED: LazyLock<Vec<(PathBuf, Vec<u8>)>> = LazyLock::new(|| {
        let repo = crate::repo("");
        repo.ok(&["plugin", "add", TINY]);
        repo.ok(&["plugin", "add", FAULTY]);
        let read = |path: PathBuf| (path.file_name().unwrap().into(), fs::read(path).unwrap());
        compiled(&repo).into_iter().map(read).collect()
    });
    let repo = crate::repo(files);
    fs::create_dir_all(cache(&repo)).unwrap();
    set_mode(&cache(&repo), 0o700);
    for (name, bytes) in COMPILED.iter() {
        fs::write(cache(&repo).join(name), bytes).unwrap();
        set_mode(&cache(&repo).join(name), 0o600);
    }
    repo
}

#[cfg(unix)]
fn set_mode(path: &Path, mode: u32) {
    fs::set_permissions(path, std::os::unix::fs::PermissionsExt::from_mode(mode)).unwrap();
}

#[cfg(not(unix))]
fn set_mode(_: &Path, _: u32) {}

fn with_plugin(plugin: &str, files: &str) -> Repo {
    let repo = warm(files);
    repo.ok(&["plugin", "add", plugin]);
    repo
}

fn cache(repo: &Repo) -> PathBuf {
    repo.home().join(".cache/ctxgraph/plugins/compiled")
}

/// The native code in the user's cache.
fn compiled(repo: &Repo) -> Vec<PathBuf> {
    fs::read_dir(cache(repo)).into_iter().flatten().map(|entry| entry.unwrap().path()).collect()
}

/// A plugin with each `old` overwritten by `new`, which has the same length.
fn patched(plugin: &str, old: &str, new: &str) -> Vec<u8> {
    let mut bytes = fs::read(plugin).unwrap();
    let places = (0..bytes.len()).filter(|&at| bytes[at..].starts_with(old.as_bytes()));
    let places: Vec<_> = places.collect();
    assert!(!places.is_empty(), "{old} is not in {plugin}");
    for at in places {
        bytes[at..at + old.len()].copy_from_slice(new.as_bytes());
    }
    bytes
}

/// The same plugin under another hash: an empty custom section is added.
fn rebuilt(plugin: &str) -> Vec<u8> {
    [fs::read(plugin).unwrap(), vec![0, 2, 1, b'x']].concat()
}
