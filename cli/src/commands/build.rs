//! `build`: brings the index up to date and says what it holds.

use anyhow::Result;
use ctxgraph_index::BuildOptions;
use serde::Serialize;

use crate::exact;
use crate::output::{Answer, Text, count};
use crate::session::Session;

/// Build or update the index
#[derive(Debug, clap::Args)]
pub struct Args {
    /// Index only these extensions, such as .py,.ts
    #[arg(long, value_name = "LIST", value_delimiter = ',')]
    extensions: Vec<String>,

    /// Leave out what this gitignore pattern matches; may be repeated
    #[arg(long, value_name = "PATTERN")]
    exclude: Vec<String>,

    /// Discard the index and start from nothing
    #[arg(long)]
    full: bool,

    #[command(flatten)]
    exact: exact::Args,
}

#[derive(Serialize)]
pub struct Built {
    full: bool,
    extracted: usize,
    resolved: usize,
    removed: usize,
    #[serde(skip_serializing_if = "Option::is_none")]
    exact: Option<exact::Outcome>,
}

pub fn run(args: &Args, session: &Session) -> Result<()> {
    let repository = session.repository()?;
    let mut options = BuildOptions::new().full(args.full).exclude(&args.exclude);
    if !args.extensions.is_empty() {
        options = options.extensions(&args.extensions);
    }
    let report = repository.index.build(options)?;
    let exact = exact::apply(&args.exact, &repository)?;
    session.print(&Built::new(&repository, &report, exact)?)
}

impl Built {
    pub fn new(
        _repository: &crate::session::Repository,
        report: &ctxgraph_index::Report,
        exact: Option<exact::Outcome>,
    ) -> Result<Self> {
        let ctxgraph_index::Report { full, extracted, resolved, removed, .. } = *report;
        Ok(Self { full, extracted, resolved, removed, exact })
    }
}

impl Answer for Built {
    fn write(&self, text: &mut Text) {
        text.line(format_args!("Indexed {}", count(self.extracted, "file")));
        if let Some(exact) = &self.exact {
            exact.write(text);
        }
    }
}
