//! One module for each command: its `Args`, its answer, and `run`.

pub mod build;
pub mod context;
pub mod query;
pub mod setup;
pub mod tree;

use crate::session::Session;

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
