//! `view --tree`.

use anyhow::{Result, bail};

use super::Max;
use crate::session::Session;

pub fn run(_target: Option<&str>, _max: Max, _session: &Session) -> Result<()> {
    bail!("`view --tree` is not built yet")
}
