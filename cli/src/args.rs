//! The command line. Each command's own flags, and its help, live in its module.

use std::path::PathBuf;

use clap::{Parser, Subcommand};

use crate::{ask, commands, export, mcp, viewer};

/// Indexes a repository into a graph of its files, symbols and calls, and answers from it
#[derive(Debug, Parser)]
#[command(name = "ctxgraph", version, arg_required_else_help = true)]
pub struct Cli {
    #[command(subcommand)]
    pub command: Command,

    #[command(flatten)]
    pub global: Global,
}

#[derive(Debug, clap::Args)]
#[command(next_help_heading = "Global options")]
pub struct Global {
    /// Start in DIR instead of the current folder
    #[arg(short = 'C', value_name = "DIR", global = true)]
    pub directory: Option<PathBuf>,

    /// Print one JSON object instead of text
    #[arg(long, global = true)]
    pub json: bool,

    /// Answer from the index as it is, without checking for changed files
    #[arg(long, global = true)]
    pub no_refresh: bool,
}

#[derive(Debug, Subcommand)]
pub enum Command {
    Setup(commands::setup::Args),
    Build(commands::build::Args),
    Query(commands::query::Args),
    Context(commands::context::Args),
    View(viewer::Args),
    Export(export::Args),
    Mcp(mcp::Args),
    #[cfg(feature = "plugins")]
    Plugin(crate::plugins::Args),
    Ask(ask::Args),
}
