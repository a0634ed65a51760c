//! `man`: the manual pages, made from the same text as `--help`.

use std::fs;
use std::path::PathBuf;

use anyhow::{Context, Result};

/// Write a man page for ctxgraph, and one for each command
#[derive(Debug, clap::Args)]
#[command(after_help = "Example: ctxgraph man ~/.local/share/man/man1")]
pub struct Args {
    /// The folder to write them in. It is made if it is missing
    folder: PathBuf,
}

pub fn run(args: &Args, command: clap::Command) -> Result<()> {
    fs::create_dir_all(&args.folder)
        .and_then(|()| clap_mangen::generate_to(command, &args.folder))
        .with_context(|| format!("cannot write in {}", args.folder.display()))
}
