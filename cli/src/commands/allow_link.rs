//! `allow-link`: lets symbolic links lead out of the repository.

use std::path::PathBuf;

use anyhow::Result;
use ctxgraph_index::{AllowedLinks, Config};
use serde::Serialize;

use crate::output::{Answer, Text};
use crate::session::Session;

/// Let a symlink lead out of the repository
///
/// A link that leaves the repository is followed only once you have allowed it, since it may have
/// come with a clone. What you allow is the place that it leads to now. That is kept in your own data
/// folder, and holds for this repository alone.
#[derive(Debug, clap::Args)]
pub struct Args {
    /// The links, as `info --skipped` shows them. Without any, lists what is allowed
    #[arg(value_name = "PATH")]
    links: Vec<PathBuf>,

    /// Take it back; PATH may be the link or its target
    #[arg(long, requires = "links")]
    revoke: bool,
}

#[derive(Debug, Serialize)]
struct Allowed {
    /// All that is allowed now.
    targets: Vec<String>,
    follow_symlinks: bool,
}

pub fn run(args: &Args, session: &Session) -> Result<()> {
    let root = session.root()?;
    let mut allowed = AllowedLinks::load(&root)?;
    for link in &args.links {
        let link = if link.is_symlink() || link.exists() { link.clone() } else { root.join(link) };
        if args.revoke { allowed.revoke(&link) } else { allowed.allow(&link) }?;
    }
    session.print(&Allowed {
        targets: allowed.targets().map(|target| target.display().to_string()).collect(),
        follow_symlinks: Config::load(&root).is_ok_and(|config| config.follow_symlinks),
    })
}

impl Answer for Allowed {
    fn write(&self, text: &mut Text) {
        if self.targets.is_empty() {
            text.line("No link may lead out of this repository");
            return;
        }
        text.line("Links of this repository may lead to");
        for target in &self.targets {
            text.plain("  ").path(target).end();
        }
        if !self.follow_symlinks {
            text.caution("To index them, set follow_symlinks = true in ").path(Config::PATH).end();
        }
    }
}
