//! The `ctxgraph` binary: parses the arguments, runs one command and chooses the exit code.

mod allocator;
mod args;
mod ask;
mod commands;
mod exact;
mod failure;
mod lsp;
mod mcp;
mod output;
mod parts;
#[cfg(feature = "plugins")]
mod plugins;
mod progress;
mod session;
mod tools;
mod viewer;

use std::process::ExitCode;

use anyhow::Result;
use clap::{CommandFactory, Parser};

use args::{Cli, Command};
use session::Session;

fn main() -> ExitCode {
    // SAFETY: this is the program's first step.
    unsafe { allocator::share_with_parsers() };
    match run(&Cli::parse()) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => failure::report(&error),
    }
}

fn run(cli: &Cli) -> Result<()> {
    let session = &Session::start(&cli.global)?;
    match &cli.command {
        Command::Setup(args) => commands::setup::run(args, session),
        Command::Init(args) => commands::init::run(args, session),
        Command::Build(args) => commands::build::run(args, session),
        Command::Query(args) => commands::query::run(args, session),
        Command::Context(args) => commands::context::run(args, session),
        Command::Callers(args) => commands::callers::run(args, session),
        Command::Callees(args) => commands::callees::run(args, session),
        Command::Implementations(args) => commands::implementations::run(args, session),
        Command::Impact(args) => commands::impact::run(args, session),
        Command::Routes(args) => commands::routes::run(args, session),
        Command::Deps(args) => commands::deps::run(args, session),
        Command::Usedby(args) => commands::usedby::run(args, session),
        Command::Path(args) => commands::path::run(args, session),
        Command::Unused(args) => commands::unused::run(args, session),
        Command::Cycles(args) => commands::cycles::run(args, session),
        Command::Show(args) => commands::show::run(args, session),
        Command::Symbols(args) => commands::symbols::run(args, session),
        Command::Overview(args) => commands::overview::run(args, session),
        Command::Graph(args) => commands::graph::run(args, session),
        Command::View(args) => viewer::run(args, session),
        Command::Export(args) => commands::export::run(args, session),
        Command::Info(args) => commands::info::run(args, session),
        Command::AllowLink(args) => commands::allow_link::run(args, session),
        Command::Mcp(args) => mcp::run(args, session),
        Command::Lsp(args) => lsp::run(args, session),
        #[cfg(feature = "plugins")]
        Command::Plugin(args) => plugins::run(args, session),
        Command::Ask(args) => ask::run(args, session),
        Command::Completions(args) => commands::completions::run(args, Cli::command()),
        Command::Man(args) => commands::man::run(args, Cli::command()),
    }
}
