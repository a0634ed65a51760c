//! `build`: brings the index up to date and says what it holds.

use std::collections::BTreeMap;

use anyhow::Result;
use ctxgraph_index::{BuildOptions, Gaps, Report};
use serde::Serialize;

use crate::exact;
use crate::output::{Answer, Text, count};
use crate::session::{Repository, Session};

/// The skipped and the damaged files that a report names.
const MAX_GAPS: usize = 5;

/// Build or update the index
///
/// Every other command does so by itself. The extensions and excludes that are given here hold for
/// later refreshes too, until the next build.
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
    seconds: f64,
    files: usize,
    languages: BTreeMap<String, u64>,
    nodes: u64,
    edges: u64,
    #[serde(flatten)]
    gaps: Gaps,
    #[serde(skip_serializing_if = "Option::is_none")]
    exact: Option<exact::Outcome>,
}

pub fn run(args: &Args, session: &Session) -> Result<()> {
    let repository = session.repository()?;
    let patterns = args.exclude.iter().flat_map(|list| split_patterns(list));
    let mut options = BuildOptions::new().full(args.full).exclude(patterns);
    if !args.extensions.is_empty() {
        options = options.extensions(&args.extensions);
    }
    let report = repository.index.build(options)?;
    let exact = exact::apply(&args.exact, &repository)?;
    session.print(&Built::new(&repository, &report, exact)?)
}

/// `tests/,docs/` is two patterns, as for `setup`, but a comma in brackets or braces is a glob's own.
fn split_patterns(list: &str) -> Vec<&str> {
    if list.contains(['{', '[', '\\']) {
        return vec![list];
    }
    list.split(',').map(str::trim).filter(|pattern| !pattern.is_empty()).collect()
}

impl Built {
    pub fn new(
        repository: &Repository,
        report: &Report,
        exact: Option<exact::Outcome>,
    ) -> Result<Self> {
        let Report { full, extracted, resolved, removed, elapsed, .. } = *report;
        let snapshot = repository.index.snapshot()?;
        snapshot.prepare_search()?;
        let info = snapshot.info()?;
        Ok(Self {
            full,
            extracted,
            resolved,
            removed,
            seconds: elapsed.as_secs_f64(),
            files: info.files,
            nodes: info.nodes.values().sum(),
            edges: info.edges.values().sum(),
            gaps: Gaps::new(&info, MAX_GAPS),
            languages: info.languages,
            exact,
        })
    }
}

impl Answer for Built {
    fn write(&self, text: &mut Text) {
        let Self { extracted, resolved, removed, seconds, .. } = *self;
        let files = count(self.files, "file");
        if self.full {
            text.plain(format_args!("Indexed {files} in {seconds:.2} s"));
        } else if extracted + resolved + removed == 0 {
            text.plain(format_args!("Up to date: {files}"));
        } else {
            let work = format!("{extracted} parsed, {resolved} resolved, {removed} removed");
            text.plain(format_args!("Updated in {seconds:.2} s ({work}): {files}"));
        }
        let languages: Vec<_> =
            self.languages.iter().map(|(name, n)| format!("{n} {name}")).collect();
        if languages.is_empty() {
            text.end().caution("No source file was found; check the extensions and excludes").end();
        } else {
            let (nodes, edges) =
                (count(self.nodes as usize, "node"), count(self.edges as usize, "edge"));
            text.end().line(format_args!("  {}; {nodes}, {edges}", languages.join(", ")));
        }
        self.gaps.write(text);
        if let Some(exact) = &self.exact {
            exact.write(text);
        }
    }
}
