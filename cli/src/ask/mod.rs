//! The `ask` command: a function-calling loop over a language model, with the graph as its tools.
//!
//! This is the only part of the program that uses the network, and no other part depends on it.
//! The endpoint and the key come from flags and the environment, never from a file.

mod agent;
mod endpoint;
mod files;
mod patch;
mod reply;
mod text;
mod toolbox;
mod workspace;

use std::io::{self, IsTerminal};

use anyhow::{Result, bail};

use crate::failure;
use crate::output::{self, ClosedPipe};
use crate::session::Session;
use agent::Agent;
use endpoint::Endpoint;
use text::read_line;
use toolbox::Toolbox;

/// Ask a coding agent that has the graph as its tools
///
/// Works with any OpenAI-compatible endpoint, and sends it the code that the model asks to see.
/// The key, if one is needed, is read from OPENAI_API_KEY.
#[derive(Debug, clap::Args)]
pub struct Args {
    /// What to ask; without it, holds a conversation
    question: Vec<String>,

    /// The endpoint, such as http://localhost:11434/v1
    #[arg(long, value_name = "URL", env = "OPENAI_BASE_URL", hide_env_values = true)]
    base_url: Option<String>,

    /// The model's name at that endpoint
    #[arg(long, value_name = "NAME", env = "OPENAI_MODEL")]
    model: Option<String>,

    /// Add a field to each request, such as reasoning_effort=none; VALUE is JSON or else text
    #[arg(long, value_name = "NAME=VALUE", value_parser = endpoint::field)]
    field: Vec<(String, serde_json::Value)>,

    /// Apply patches without asking
    #[arg(long, short)]
    yes: bool,

    /// The most requests to the model for one question
    #[arg(long, value_name = "N", default_value_t = 25)]
    #[arg(value_parser = clap::value_parser!(u16).range(1..))]
    max_turns: u16,
}

pub fn run(args: &Args, session: &Session) -> Result<()> {
    let key = std::env::var("OPENAI_API_KEY").ok();
    let endpoint = Endpoint::new(args.base_url.as_deref(), args.model.as_deref(), key.as_deref())?
        .with_fields(&args.field);
    let question = args.question.join(" ");
    if !args.question.is_empty() && question.trim().is_empty() {
        bail!("the question is empty; leave it out to hold a conversation");
    }
    // A query after a patch must see the patch, whatever `--no-refresh` says.
    let repository = Session { refresh: true, ..*session }.repository_at(&session.root()?)?;
    let mut agent = Agent::new(endpoint, Toolbox::new(&repository, args.yes), args.max_turns);
    let outcome = if question.is_empty() {
        converse(&mut agent, session)
    } else {
        agent.answer(&question).and_then(|answer| session.print(&answer))
    };
    agent.report_usage();
    outcome
}

/// One question a line. At a terminal a failure costs only its question.
fn converse(agent: &mut Agent, session: &Session) -> Result<()> {
    let is_terminal = io::stdin().is_terminal();
    if is_terminal {
        output::note("ask about this repository; `exit` or Ctrl-D ends the conversation");
    }
    while let Some(question) = read_line(if is_terminal { "> " } else { "" })? {
        match question.as_str() {
            "" => continue,
            "exit" | "quit" => break,
            _ => {}
        }
        match agent.answer(&question).and_then(|answer| session.print(&answer)) {
            Err(error) if is_terminal && !error.is::<ClosedPipe>() => drop(failure::report(&error)),
            outcome => outcome?,
        }
    }
    Ok(())
}
