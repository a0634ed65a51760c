//! `build --exact` and `build --scip`.

use anyhow::{Result, bail};
use serde::Serialize;

use crate::output::{Answer, Text};
use crate::session::Repository;

/// The flags that `build` takes for exact answers.
#[derive(Debug, clap::Args)]
#[group(id = "exact-answers")]
pub struct Args {
    /// Take calls and types from Go's type checker (needs `go`)
    #[arg(long)]
    exact: bool,

    /// Take calls and types from a SCIP index
    #[arg(long, value_name = "FILE")]
    scip: Option<std::path::PathBuf>,
}

/// What was checked. It ends the report of `build`, and is `exact` in its JSON.
#[derive(Debug, Serialize)]
pub struct Outcome {}

impl Answer for Outcome {
    fn write(&self, _text: &mut Text) {}
}

/// Runs after the ordinary build. Gives `None` if neither flag is set.
pub fn apply(args: &Args, _repository: &Repository) -> Result<Option<Outcome>> {
    if args.exact || args.scip.is_some() {
        bail!("exact answers are not built yet");
    }
    Ok(None)
}
