//! The `setup` command.

use anyhow::{Result, bail};

use crate::session::Session;

/// Configure, build, and connect a coding agent
#[derive(Debug, clap::Args)]
pub struct Args {}

pub fn run(_args: &Args, _session: &Session) -> Result<()> {
    bail!("`setup` is not built yet")
}
