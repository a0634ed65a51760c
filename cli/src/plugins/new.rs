//! `plugin new`: writes a project that builds as it stands. It never overwrites a file.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result, bail};
use ctxgraph_plugin_host::scaffold::Project;
use serde::Serialize;

use crate::output::{Answer, Text};

/// Start a plugin: a Rust project in a new folder
#[derive(Debug, clap::Args)]
#[group(skip)]
pub struct Args {
    /// The name of the language, and of the folder
    name: String,
    /// Start from this tree-sitter grammar crate and its tags.scm [default: a toy language]
    #[arg(long, value_name = "CRATE[@VERSION]")]
    grammar: Option<String>,
    /// The file extensions that it claims [default: NAME]
    #[arg(long, value_name = "LIST", value_delimiter = ',')]
    extensions: Vec<String>,
}

#[derive(Serialize)]
pub struct Created {
    folder: String,
    /// Relative to the folder.
    artifact: String,
    #[serde(skip)]
    sample: String,
}

pub fn create(args: &Args) -> Result<Created> {
    let name = &args.name;
    let given =
        if args.extensions.is_empty() { std::slice::from_ref(name) } else { &args.extensions };
    let bare = |suffix: &String| suffix.trim().trim_start_matches(['*', '.']).to_lowercase();
    let extensions: Vec<_> = given.iter().map(bare).collect();
    let project = Project { name, extensions: &extensions, grammar: args.grammar.as_deref() };
    let files = project.files().map_err(anyhow::Error::msg)?;
    let folder = Path::new(name);
    if fs::read_dir(folder).map_or(folder.exists(), |mut entries| entries.next().is_some()) {
        bail!("{name} exists already; choose another name, or another folder with -C");
    }
    for (path, text) in files {
        let path = folder.join(path);
        fs::create_dir_all(path.parent().unwrap_or(folder))
            .and_then(|()| fs::write(&path, text))
            .with_context(|| format!("cannot write {}", path.display()))?;
    }
    Ok(Created { folder: name.clone(), artifact: project.artifact(), sample: project.sample() })
}

impl Answer for Created {
    fn write(&self, text: &mut Text) {
        let Self { folder, artifact, sample } = self;
        text.plain("created ").path(folder).plain("; the language is in ");
        text.path(format_args!("{folder}/src/lib.rs")).end();
        text.line("  rustup target add wasm32-unknown-unknown");
        text.line(format_args!("  cd {folder}"));
        text.line("  cargo build --release");
        text.line(format_args!("  ctxgraph plugin check {artifact} {sample}"));
    }
}
