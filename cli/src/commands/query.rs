//! The `query` command.

use anyhow::{Result, bail};

use crate::session::Session;

/// Search files and symbols by meaning or name
#[derive(Debug, clap::Args)]
pub struct Args {}

pub fn run(_args: &Args, _session: &Session) -> Result<()> {
    bail!("`query` is not built yet")
}
