//! The `mcp` command.

use anyhow::{Result, bail};

use crate::session::Session;

/// Serve the graph to coding agents over stdio
#[derive(Debug, clap::Args)]
pub struct Args {}

pub fn run(_args: &Args, _session: &Session) -> Result<()> {
    bail!("`mcp` is not built yet")
}
