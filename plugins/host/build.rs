//! Lists the sources that a plugin needs to build, for `plugin new` to write out.

use std::fmt::Write;
use std::path::{Path, PathBuf};
use std::{env, fs, io};

/// Relative to the workspace. The engine and the built-in languages are behind features that a
/// plugin leaves off.
const SOURCES: &[&str] = &[
    "Cargo.toml",
    "LICENSE-APACHE",
    "LICENSE-MIT",
    "core/Cargo.toml",
    "core/build.rs",
    "core/src/facts",
    "core/src/language.rs",
    "core/src/lib.rs",
    "core/src/policy.rs",
    "languages/Cargo.toml",
    "languages/src/lib.rs",
    "languages/src/syntax",
    "plugins/sdk/Cargo.toml",
    "plugins/sdk/include",
    "plugins/sdk/src",
    "plugins/wit/0.2.0",
    "plugins/wit/types.rs",
];

fn main() -> io::Result<()> {
    let folder = |variable| PathBuf::from(env::var_os(variable).unwrap_or_default());
    let workspace = folder("CARGO_MANIFEST_DIR").join("../..");
    let mut table = String::new();
    for source in SOURCES {
        println!("cargo::rerun-if-changed=../../{source}");
        list(&workspace, source, &mut table)?;
    }
    fs::write(folder("OUT_DIR").join("sdk_sources.rs"), format!("&[{table}]"))
}

fn list(workspace: &Path, source: &str, table: &mut String) -> io::Result<()> {
    let path = workspace.join(source);
    if path.is_file() {
        let embed =
            format!("include_str!(concat!(env!(\"CARGO_MANIFEST_DIR\"), \"/../../{source}\"))");
        return writeln!(table, "({source:?}, {embed}),").map_err(io::Error::other);
    }
    let names = fs::read_dir(path)?.map(|entry| Ok(entry?.file_name()));
    let mut names = names.collect::<io::Result<Vec<_>>>()?;
    names.retain(|name| !name.as_encoded_bytes().starts_with(b"."));
    names.sort();
    names
        .iter()
        .try_for_each(|name| list(workspace, &format!("{source}/{}", name.display()), table))
}
