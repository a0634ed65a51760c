//! The command line. Each command's own flags, and its help, live in its module.

use clap::{Parser, Subcommand};

use crate::session::Global;
use crate::{ask, commands, lsp, mcp, viewer};

const AFTER_HELP: &str = "\
No set-up is needed: every command first brings the index up to date.

Examples:
  ctxgraph query \"lease expiry\"    Find where something is done
  ctxgraph callers Mem.Put         List the calls of a method
  ctxgraph impact --diff           See what the uncommitted changes may break

Exit status: 0 answered; 1 no such symbol or file, or an ambiguous name; 2 any other failure.";

/// Indexes a repository into a graph of its files, symbols and calls, and answers from it
#[derive(Debug, Parser)]
#[command(name = "ctxgraph", version, arg_required_else_help = true, after_help = AFTER_HELP)]
pub struct Cli {
    #[command(subcommand)]
    pub command: Command,

    #[command(flatten)]
    pub global: Global,
}

#[derive(Debug, Subcommand)]
pub enum Command {
    Setup(commands::setup::Args),
    Init(commands::init::Args),
    Build(commands::build::Args),
    Query(commands::query::Args),
    Context(commands::context::Args),
    Callers(commands::callers::Args),
    Callees(commands::callees::Args),
    Implementations(commands::implementations::Args),
    Impact(commands::impact::Args),
    Routes(commands::routes::Args),
    Deps(commands::deps::Args),
    Usedby(commands::usedby::Args),
    Path(commands::path::Args),
    Unused(commands::unused::Args),
    Cycles(commands::cycles::Args),
    Show(commands::show::Args),
    Symbols(commands::symbols::Args),
    Overview(commands::overview::Args),
    Graph(commands::graph::Args),
    View(viewer::Args),
    Export(commands::export::Args),
    Info(commands::info::Args),
    AllowLink(commands::allow_link::Args),
    Mcp(mcp::Args),
    Lsp(lsp::Args),
    #[cfg(feature = "plugins")]
    Plugin(crate::plugins::Args),
    Ask(ask::Args),
    Completions(commands::completions::Args),
    Man(commands::man::Args),
}
