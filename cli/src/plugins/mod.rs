//! The `plugin` command.

mod check;
pub mod load;
mod manage;
mod new;
mod term;
mod trial;

use std::path::PathBuf;

use anyhow::Result;

use crate::session::Session;

/// Add, trust, write and test language plugins
///
/// A plugin is one .wasm file in .ctxgraph/plugins/, which a team may commit. It runs in a sandbox,
/// and only after you have added or trusted it.
#[derive(Debug, clap::Args)]
pub struct Args {
    #[command(subcommand)]
    command: Command,
}

#[derive(Debug, clap::Subcommand)]
enum Command {
    /// Copy a plugin into .ctxgraph/plugins/ and trust it
    Add {
        /// The .wasm file. It replaces any plugin of the same name
        file: PathBuf,
    },
    /// Allow plugins that came with the repository to run
    ///
    /// Trust is in a file's hash. It is kept in your own data folder, and holds in every repository.
    Trust {
        /// Names or files, as `plugin list` shows them [default: all]
        #[arg(value_name = "PLUGIN")]
        names: Vec<String>,
        /// Take the trust back
        #[arg(long)]
        revoke: bool,
    },
    /// List the repository's plugins without running any, and the ready ones that it could add
    List,
    /// Delete a plugin from .ctxgraph/plugins/
    Remove {
        /// Its name or file, as `plugin list` shows it
        #[arg(value_name = "PLUGIN")]
        name: String,
    },
    New(new::Args),
    Check(check::Args),
}

pub fn run(args: &Args, session: &Session) -> Result<()> {
    match &args.command {
        Command::Add { file } => session.print(&manage::add(&session.root()?, file)?),
        Command::Trust { names, revoke } => {
            session.print(&manage::trust(&session.root()?, names, *revoke)?)
        }
        Command::List => session.print(&manage::list(&session.root()?)?),
        Command::Remove { name } => session.print(&manage::remove(&session.root()?, name)?),
        Command::New(args) => session.print(&new::create(args)?),
        Command::Check(args) => check::run(args, session),
    }
}
