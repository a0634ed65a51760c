//! The `plugin` command.

use std::path::Path;
use std::sync::Arc;

use anyhow::{Result, bail};
use ctxgraph_core::Language;

use crate::session::Session;

/// Manage language plugins
#[derive(Debug, clap::Args)]
pub struct Args {}

pub fn run(_args: &Args, _session: &Session) -> Result<()> {
    bail!("`plugin` is not built yet")
}

/// The plugins of the repository at `root`. It runs at every refresh, so it must cost next to nothing.
pub fn load(_root: &Path) -> Result<Vec<Arc<dyn Language>>, ctxgraph_core::LanguageError> {
    Ok(Vec::new())
}
