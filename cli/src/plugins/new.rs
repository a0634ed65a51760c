//! `plugin new`: writes a project that builds as it stands. It never overwrites a file.

use std::path::Path;
use std::{env, fs};

use anyhow::{Context, Result, bail};
use ctxgraph_plugin_host::scaffold::Project;
use serde::Serialize;

use crate::output::{self, Answer, Text};

/// Start a plugin: a Rust project in a new folder
#[derive(Debug, clap::Args)]
#[group(skip)]
pub struct Args {
    /// The name of the language, and of the folder
    name: String,
    /// Start from this tree-sitter grammar crate, which Cargo downloads [default: a toy language]
    #[arg(long, value_name = "CRATE[@VERSION]")]
    grammar: Option<String>,
    /// The file extensions that it claims [default: the grammar's, or NAME for the toy]
    #[arg(long, value_name = "LIST", value_delimiter = ',')]
    extensions: Vec<String>,
}

#[derive(Serialize)]
pub struct Created {
    folder: String,
    /// Relative to the folder, unless `CARGO_TARGET_DIR` says otherwise.
    artifact: String,
    /// With their dots.
    extensions: Vec<String>,
    #[serde(skip)]
    project: Project,
}

pub fn create(args: &Args) -> Result<Created> {
    let name = &args.name;
    let folder = Path::new(name);
    let bare = |suffix: &String| suffix.trim().trim_start_matches(['*', '.']).to_lowercase();
    let extensions: Vec<_> = args.extensions.iter().map(bare).collect();
    let project = Project::new(name, &extensions, args.grammar.as_deref());
    let project = project.map_err(anyhow::Error::msg)?;
    if fs::read_dir(folder).map_or(folder.exists(), |mut entries| entries.next().is_some()) {
        bail!("{name} exists already; choose another name, or another folder with -C");
    }
    for (path, text) in project.files() {
        let path = folder.join(path);
        fs::create_dir_all(path.parent().unwrap_or(folder))
            .and_then(|()| fs::write(&path, text))
            .with_context(|| format!("cannot write {}", path.display()))?;
    }
    project.grammar.iter().flat_map(|grammar| &grammar.cautions).for_each(output::warn);
    let target = env::var("CARGO_TARGET_DIR").unwrap_or_else(|_| "target".into());
    Ok(Created {
        folder: name.clone(),
        artifact: format!("{target}/{}", project.artifact()),
        extensions: project.extensions.iter().map(|suffix| format!(".{suffix}")).collect(),
        project,
    })
}

impl Answer for Created {
    fn write(&self, text: &mut Text) {
        let Self { folder, artifact, extensions, project } = self;
        let sample = project.sample();
        text.plain("created ")
            .path(folder)
            .plain(format_args!(" for {} files", extensions.join(" ")));
        text.plain("; the language is in ").path(format_args!("{folder}/src/")).end();
        if project.grammar.is_some() {
            text.line("The grammar is C, so `clang` and `llvm-ar` must be on the PATH.");
        }
        if project.sample_text().trim().is_empty() {
            text.plain("Put some code in ").path(format_args!("{folder}/{sample}")).line(".");
        }
        text.line("Then build it, and see what it finds:");
        text.line("  rustup target add wasm32-unknown-unknown");
        text.line(format_args!("  cd {folder}"));
        text.line("  cargo build --release");
        text.line(format_args!("  ctxgraph plugin check {artifact} {sample}"));
        text.line("Add it to the repository that you are in; for another, go there and give its full path:");
        text.line(format_args!("  ctxgraph plugin add {artifact}"));
    }
}
