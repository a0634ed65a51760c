//! The `context` command.

use anyhow::{Result, bail};

use crate::session::Session;

/// Gather what a task needs, within a token budget
#[derive(Debug, clap::Args)]
pub struct Args {}

pub fn run(_args: &Args, _session: &Session) -> Result<()> {
    bail!("`context` is not built yet")
}
