//! One module for each command: its `Args`, its answer, and `run`.

pub mod build;
pub mod callees;
pub mod callers;
pub mod completions;
pub mod context;
pub mod deps;
pub mod graph;
pub mod impact;
pub mod implementations;
pub mod info;
pub mod init;
pub mod overview;
pub mod query;
pub mod setup;
pub mod show;
pub mod symbols;
pub mod tree;
pub mod usedby;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use ctxgraph_core::graph::EdgeKind;

use crate::session::Session;

/// Ends the help of each command that takes a SYMBOL.
const SYMBOL_HELP: &str = "\
A SYMBOL is Put, Mem.Put, store.Mem.Put, store/mem.go::Mem.Put, store/mem.go:42, a node id or a
VName. An inherited member is found under the inheriting type too.";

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

fn edge_kinds() -> impl TypedValueParser<Value = EdgeKind> {
    let names = PossibleValuesParser::new(EdgeKind::ALL.iter().map(|kind| kind.as_str()));
    names.try_map(|name| EdgeKind::parse(&name).ok_or("not an edge kind"))
}

fn depths(text: &str) -> Result<u32, &'static str> {
    text.parse().ok().filter(|&depth| depth > 0).ok_or("expected a whole number from 1")
}
