//! `init`: writes the default configuration.

use anyhow::Result;
use ctxgraph_index::Config;
use serde::Serialize;

use crate::output::{Answer, Text};
use crate::session::Session;

/// Write a commented default .ctxgraph/config.toml
///
/// An existing file is kept. No other command needs this one.
#[derive(Debug, clap::Args)]
pub struct Args {}

#[derive(Debug, Serialize)]
struct Initialised {
    root: String,
    path: &'static str,
    created: bool,
}

pub fn run(_: &Args, session: &Session) -> Result<()> {
    let root = session.root()?;
    let created = Config::init(&root)?;
    session.print(&Initialised { root: root.display().to_string(), path: Config::PATH, created })
}

impl Answer for Initialised {
    fn write(&self, text: &mut Text) {
        text.plain(if self.created { "Wrote " } else { "Kept the existing " });
        text.path(self.path).plain(" in ").line(&self.root);
    }
}
