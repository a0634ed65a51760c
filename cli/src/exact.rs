//! `build --exact` and `build --scip`: takes a compiler's answers in the place of inferred ones.

use std::path::PathBuf;

use anyhow::Result;
use ctxgraph_core::graph::{Confidence, EdgeKind, Graph};
use ctxgraph_index::Index;
use serde::Serialize;

use crate::output::{self, Answer, Text, count};
use crate::session::Repository;

/// The missing imports that the text names.
const MAX_MISSING: usize = 3;

/// The flags that `build` takes for exact answers.
#[derive(Debug, clap::Args)]
#[group(id = "exact-answers")]
pub struct Args {
    /// Take calls and types from Go's type checker (needs `go`; downloads and runs nothing)
    #[arg(long)]
    exact: bool,

    /// Take calls and types from a SCIP index of these sources; may be repeated
    #[arg(long, value_name = "FILE")]
    scip: Vec<PathBuf>,
}

/// What was checked. It ends the report of `build`, and is `exact` in its JSON.
#[derive(Debug, Default, Serialize)]
pub struct Outcome {
    #[serde(skip_serializing_if = "Option::is_none")]
    go: Option<GoCoverage>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    scip: Vec<Imported>,
    /// The call sites with an edge, in all languages.
    calls: usize,
    exact_calls: usize,
}

/// How much Go's type checker covered.
#[derive(Debug, Serialize)]
struct GoCoverage {
    version: String,
    files: usize,
    checked_files: usize,
    packages: usize,
    faulty_packages: usize,
    first_error: Option<String>,
    missing_imports: Vec<String>,
}

#[derive(Debug, Serialize)]
struct Imported {
    path: String,
    files: usize,
}

/// Runs after the ordinary build. Gives `None` if neither flag is set.
pub fn apply(args: &Args, repository: &Repository) -> Result<Option<Outcome>> {
    if !args.exact && args.scip.is_empty() {
        return Ok(None);
    }
    let index = &repository.index;
    let mut outcome = Outcome::default();
    for file in &args.scip {
        let files = index.apply_scip(file)?;
        outcome.scip.push(Imported { path: file.display().to_string(), files });
    }
    if args.exact {
        outcome.go = check_go(index)?;
        if outcome.go.is_none() {
            output::warn(
                "--exact checks Go, and no Go file is indexed; --scip serves other languages",
            );
        }
    }
    index.snapshot()?.each_edge(&mut |edge| {
        if edge.kind == EdgeKind::Calls {
            outcome.calls += edge.lines.len();
            outcome.exact_calls +=
                edge.lines.len() * usize::from(edge.confidence == Confidence::Exact);
        }
    })?;
    Ok(Some(outcome))
}

/// Gives `None` if there is no Go to check.
fn check_go(index: &Index) -> Result<Option<GoCoverage>> {
    let mut files = index.snapshot()?.files()?;
    files.retain(|path| path.ends_with(".go"));
    if files.is_empty() {
        return Ok(None);
    }
    let checked = ctxgraph_go_checker::check(index.root(), &files)?;
    Ok(Some(GoCoverage {
        checked_files: index.apply(&checked.answers)?,
        version: checked.version,
        files: files.len(),
        packages: checked.packages,
        faulty_packages: checked.faulty_packages,
        first_error: checked.first_error.lines().next().map(str::to_owned),
        missing_imports: checked.missing_imports,
    }))
}

impl Answer for Outcome {
    fn write(&self, text: &mut Text) {
        for Imported { path, files } in &self.scip {
            text.plain(format_args!("Took {} from ", count(*files, "file"))).path(path).end();
        }
        if let Some(checked) = &self.go {
            write_checked(checked, text);
        }
        text.line(format_args!("Exact: {} of {}", self.exact_calls, count(self.calls, "call")));
    }
}

fn write_checked(checked: &GoCoverage, text: &mut Text) {
    let GoCoverage { version, files, checked_files, packages, faulty_packages, .. } = checked;
    let (all, packages) = (count(*files, "Go file"), count(*packages, "package"));
    text.line(format_args!("Checked {checked_files} of {all} in {packages} with {version}"));
    if checked_files < files {
        text.dim("  the others have syntax errors, or are not in the build for linux/amd64").end();
    }
    if let Some(error) = &checked.first_error {
        let faulty = count(*faulty_packages, "package");
        text.caution(format_args!("  errors in {faulty}, where some edges stay inferred")).end();
        text.line(format_args!("    {error}"));
    }
    let missing = &checked.missing_imports;
    if !missing.is_empty() {
        let named = missing[..missing.len().min(MAX_MISSING)].join(", ");
        let more = if missing.len() > MAX_MISSING { ", …" } else { "" };
        text.caution(format_args!("  {} not found: ", count(missing.len(), "import")));
        text.line(format_args!("{named}{more}; `go mod download` fetches dependencies"));
    }
}
