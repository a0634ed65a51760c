//! One module for each command: its `Args`, `run`, and the text of its answer.

pub mod allow_link;
pub mod build;
pub mod callees;
pub mod callers;
pub mod completions;
pub mod context;
pub mod cycles;
pub mod deps;
pub mod export;
pub mod graph;
pub mod impact;
pub mod implementations;
pub mod info;
pub mod init;
pub mod man;
pub mod overview;
pub mod path;
pub mod query;
pub mod routes;
pub mod setup;
pub mod show;
pub mod symbols;
pub mod tree;
pub mod unused;
pub mod usedby;

use anyhow::Result;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use ctxgraph_core::answer::{Lines, Question, Tests};
use ctxgraph_core::graph::EdgeKind;

use crate::session::{Session, View};

/// Ends the help of each command that takes a SYMBOL.
const SYMBOL_HELP: &str = "\
A SYMBOL is Put, Mem.Put, store.Mem.Put, store/mem.go::Mem.Put, store/mem.go:42, a node id or a
VName. An inherited member is found under the inheriting type too. A route is 'GET /users/{id}',
/users/:id, or a URL that fits it.";

/// The `--max` flag.
#[derive(Clone, Copy, Debug, Default, clap::Args)]
pub struct Max {
    /// List at most N entries; 0 lists all
    #[arg(long, value_name = "N")]
    max: Option<usize>,
}

impl Max {
    /// Text is bounded by default. JSON is for scripts, so only the flag cuts it.
    pub fn or(self, default: usize, session: &Session) -> usize {
        match self.max {
            Some(0) => usize::MAX,
            Some(max) => max,
            None if session.json => usize::MAX,
            None => default,
        }
    }
}

/// The flags that filter and page a list of sites.
#[derive(Clone, Debug, clap::Args)]
pub struct Page {
    #[command(flatten)]
    max: Max,

    /// Pass over the first N entries
    #[arg(long, value_name = "N", default_value_t = 0, hide_default_value = true)]
    offset: usize,

    /// List only what lies in the files or folders that GLOB matches, such as 'api/**'
    #[arg(long, value_name = "GLOB")]
    path: Option<String>,

    /// List what lies in tests, however much it is
    #[arg(long, overrides_with = "no_tests")]
    tests: bool,

    /// Leave out what lies in tests
    #[arg(long)]
    no_tests: bool,

    /// Show the source text at every site [default: where the list is short]
    #[arg(long, overrides_with = "no_lines")]
    lines: bool,

    /// Show no source text
    #[arg(long)]
    no_lines: bool,
}

impl Page {
    /// Text is brief by default. JSON is for scripts, so only a flag takes anything from it.
    fn question(
        &self,
        view: &View,
        target: &str,
        max: usize,
        session: &Session,
    ) -> Result<Question> {
        let tests = match self {
            Self { no_tests: true, .. } => Tests::Hide,
            _ if self.tests || session.json || self.max.max.is_some() => Tests::List,
            _ => Tests::FoldMany,
        };
        let lines = match self {
            Self { no_lines: true, .. } => Lines::Never,
            _ if self.lines || session.json => Lines::Always,
            _ => Lines::IfFew,
        };
        let question = view.question(target).max(self.max.or(max, session)).offset(self.offset);
        let glob = self.path.as_deref().map(|glob| view.glob_from_root(glob));
        Ok(question.tests(tests).lines(lines).path(&glob.unwrap_or_default())?)
    }
}

fn edge_kinds() -> impl TypedValueParser<Value = EdgeKind> {
    let names = PossibleValuesParser::new(EdgeKind::ALL.iter().map(|kind| kind.as_str()));
    names.try_map(|name| EdgeKind::parse(&name).ok_or("not an edge kind"))
}

fn depths(text: &str) -> Result<u32, &'static str> {
    text.parse().ok().filter(|&depth| depth > 0).ok_or("expected a whole number from 1")
}
