//! `completions`: a completion script for a shell.

use anyhow::Result;
use clap_complete::Shell;

use crate::output;

/// Print a completion script for a shell
#[derive(Debug, clap::Args)]
#[command(
    after_help = "Example: ctxgraph completions bash > ~/.local/share/bash-completion/completions/ctxgraph"
)]
pub struct Args {
    /// The shell to complete in
    shell: Shell,
}

pub fn run(args: &Args, mut command: clap::Command) -> Result<()> {
    // The generator panics on a failed write, so it must not meet a closed pipe.
    let mut script = Vec::new();
    clap_complete::generate(args.shell, &mut command, "ctxgraph", &mut script);
    output::stream(|out| out.write_all(&script))
}
