//! `setup`: configures and indexes a repository, and connects Claude Code to it.
//!
//! A second run changes nothing. What an earlier version wrote is upgraded, and what the user wrote
//! or edited stays as it is.

mod files;
mod mcp_json;
mod program;
mod questions;
mod settings;

use std::io::{self, IsTerminal};
use std::path::Path;

use anyhow::{Result, bail};
use ctxgraph_index::{BuildOptions, Config};
use serde::Serialize;

use self::files::Outcome;
use self::program::{NAME, Program};
use self::settings::{Settings, entries};
use super::build::Built;
use crate::output::{Answer, Text};
use crate::session::Session;

const COMMAND_PATH: &str = ".claude/commands/ctxgraph.md";
const COMMAND: &str = include_str!("setup/command.md");
/// What earlier releases wrote. When `command.md` changes after a release, its old text joins these.
const EARLIER_COMMANDS: &[&str] = &[include_str!("setup/earlier/command-0.1.0.md")];
const SERVERS_PATH: &str = ".mcp.json";

/// Configure and index this repository, and connect Claude Code to it
///
/// Writes .ctxgraph/config.toml, builds the index, writes the slash command
/// .claude/commands/ctxgraph.md and adds the server to .mcp.json. What you wrote in those files is
/// kept, and what an earlier version wrote is upgraded. It asks two questions, unless a flag is
/// given or there is no terminal.
#[derive(Debug, clap::Args)]
pub struct Args {
    /// Ask nothing
    #[arg(short, long)]
    yes: bool,

    /// Index only these extensions, such as .py,.ts
    #[arg(long, value_name = "LIST")]
    extensions: Option<Vec<String>>,

    /// Also leave out what these gitignore patterns match, such as tests/,examples/
    #[arg(long, value_name = "LIST")]
    exclude: Option<Vec<String>>,
}

#[derive(Serialize)]
struct Done {
    build: Built,
    files: Vec<Written>,
}

#[derive(Serialize)]
struct Written {
    path: &'static str,
    outcome: Outcome,
    #[serde(skip_serializing_if = "Option::is_none")]
    note: Option<String>,
}

pub fn run(args: &Args, session: &Session) -> Result<()> {
    let repository = session.repository()?;
    let root = repository.index.root();
    let config = Config::load(root)?;
    let settings = if args.asks(session) {
        questions::ask(&config, &repository.index.list_files()?)?
    } else {
        args.settings(&config)
    };
    let config = write_config(root, &settings)?;
    let report = repository.index.build(BuildOptions::new())?;
    let build = Built::new(&repository, &report, None)?;
    let done = Done { build, files: vec![config, write_command(root), write_server(root)] };
    session.print(&done)?;
    if let Some(failed) = done.files.iter().find(|file| file.outcome == Outcome::Skipped) {
        let why = failed.note.as_deref().unwrap_or_default();
        bail!("{} was left alone: {why}\nMend it and run `ctxgraph setup` again", failed.path);
    }
    Ok(())
}

impl Args {
    fn asks(&self, session: &Session) -> bool {
        let is_told =
            self.yes || session.json || self.extensions.is_some() || self.exclude.is_some();
        !is_told && io::stdin().is_terminal() && io::stderr().is_terminal()
    }

    fn settings(&self, config: &Config) -> Settings {
        let listed = |list: &Vec<String>| entries(list.iter().map(String::as_str));
        let with_earlier = |added: &Vec<String>| {
            let new = listed(added).into_iter().filter(|pattern| !config.exclude.contains(pattern));
            config.exclude.iter().cloned().chain(new).collect()
        };
        Settings {
            extensions: self.extensions.as_ref().map(listed).filter(|list| !list.is_empty()),
            exclude: self.exclude.as_ref().map(with_earlier),
        }
    }
}

fn write_config(root: &Path, settings: &Settings) -> Result<Written> {
    let existed = root.join(Config::PATH).exists();
    let changed = Config::edit(root, settings.extensions.as_deref(), settings.exclude.as_deref())?;
    let outcome = match (existed, changed) {
        (false, _) => Outcome::Created,
        (true, true) => Outcome::Updated,
        (true, false) => Outcome::Kept,
    };
    Ok(Written { path: Config::PATH, outcome, note: None })
}

fn write_command(root: &Path) -> Written {
    let mut note = None;
    let outcome = files::edit(root, COMMAND_PATH, |old| {
        // git and editors may have changed the line ends, or put a byte order mark in front.
        let is = |text: &str| {
            old.is_some_and(|old| old.trim_start_matches('\u{feff}').lines().eq(text.lines()))
        };
        if old.is_none() || EARLIER_COMMANDS.iter().any(|earlier| is(earlier)) {
            let newline = if old.is_some_and(|old| old.contains("\r\n")) { "\r\n" } else { "\n" };
            return Ok(Some(COMMAND.lines().flat_map(|line| [line, newline]).collect()));
        }
        if !is(COMMAND) {
            note = Some("it has been edited; delete it to get this version's".to_owned());
        }
        Ok(None)
    });
    Written::new(COMMAND_PATH, outcome, note)
}

fn write_server(root: &Path) -> Written {
    let mut notes = Vec::new();
    let outcome = files::edit(root, SERVERS_PATH, |old| {
        let program = Program::find()?;
        let command = program.command();
        let edit = mcp_json::with_server(old.unwrap_or_default(), &command)?;
        if let Some(old) = edit.replaced {
            notes.push(format!("it now starts {command}, in place of {old}"));
        }
        match edit.command.as_deref() {
            None => {}
            Some(NAME) if command == NAME => {}
            // The team shares this entry, so it stays as it is.
            Some(NAME) => notes.push(format!(
                "it starts `{NAME}` from PATH, and this one is not on PATH: install it there"
            )),
            Some(named) if named == command => {
                notes.push(format!(
                    "this ctxgraph is not on PATH, so it names {command}, which teammates lack"
                ));
                notes.extend(program.keep()?);
            }
            Some(named) => {
                notes.push(format!("it starts {named}; delete the entry to get this ctxgraph"));
            }
        }
        Ok(edit.text)
    });
    Written::new(SERVERS_PATH, outcome, (!notes.is_empty()).then(|| notes.join("; ")))
}

impl Written {
    fn new(path: &'static str, outcome: Result<Outcome>, note: Option<String>) -> Self {
        match outcome {
            Ok(outcome) => Self { path, outcome, note },
            Err(why) => Self { path, outcome: Outcome::Skipped, note: Some(format!("{why:#}")) },
        }
    }
}

impl Answer for Done {
    fn write(&self, text: &mut Text) {
        self.build.write(text);
        for Written { path, outcome, note } in &self.files {
            text.plain(format_args!("{:8}", outcome.as_str())).path(path);
            if let Some(note) = note {
                text.plain("  ").caution(format_args!("({note})"));
            }
            text.end();
        }
        if self.files.iter().all(|file| file.outcome != Outcome::Skipped) {
            text.line("Start Claude Code here, approve the `ctxgraph` server, and try /ctxgraph.");
        }
    }
}
