//! The `view` command.

use anyhow::{Result, bail};

use crate::commands::{Max, tree};
use crate::session::Session;

/// See the graph in a browser, or as a text tree
#[derive(Debug, clap::Args)]
pub struct Args {
    /// Open on this symbol, file or folder
    symbol: Option<String>,

    /// Print a text tree of folders, files, symbols and edges
    #[arg(long)]
    tree: bool,

    #[command(flatten)]
    max: Max,
}

pub fn run(args: &Args, session: &Session) -> Result<()> {
    if args.tree {
        return tree::run(args.symbol.as_deref(), args.max, session);
    }
    bail!("`view` is not built yet")
}
