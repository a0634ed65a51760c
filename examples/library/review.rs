//! Prints what `ctxgraph impact --diff --json` does, and fails if the changes broke something.
//!
//! ```sh
//! cargo run --example review -- path/to/repository main...
//! ```

use std::env;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use ctxgraph_core::answer::Question;
use ctxgraph_index::{Index, find_root};

fn main() -> Result<()> {
    let mut arguments = env::args().skip(1);
    let folder = arguments.next().context("usage: review FOLDER [REVISION]")?;
    let revision = arguments.next();

    let index = Index::builder(find_root(Path::new(&folder))?)
        .languages(ctxgraph_languages::all())
        .notices(|notice| eprintln!("{notice}"))
        .open()?;
    let impact = index.fresh()?.impact_of_diff(revision.as_deref(), &Question::new(""))?;
    println!("{}", serde_json::to_string_pretty(&impact)?);

    let broken = &impact.cause.broken;
    for site in &broken.items {
        let (source, target) = (&site.source.qualified_name, &site.target.qualified_name);
        eprintln!("{}: {source} {} {target}", site.path, site.kind);
    }
    ensure!(broken.total == 0, "the changes broke something");
    Ok(())
}
