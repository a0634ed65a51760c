//! The `ask` command.

use anyhow::{Result, bail};

use crate::session::Session;

/// Ask a coding agent that has the graph as its tools
#[derive(Debug, clap::Args)]
pub struct Args {}

pub fn run(_args: &Args, _session: &Session) -> Result<()> {
    bail!("`ask` is not built yet")
}
