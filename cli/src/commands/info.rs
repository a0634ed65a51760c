//! `info`: what the index holds, and what it had to leave out.

use std::collections::BTreeMap;
use std::fmt::Display;
use std::time::{Duration, SystemTime};

use anyhow::Result;
use ctxgraph_core::facts::Damage;
use ctxgraph_core::graph::{Confidence, EdgeKind, NodeKind};
use serde::Serialize;

use super::Max;
use crate::output::{Answer, Text, count};
use crate::parts::List;
use crate::session::Session;

const MAX: usize = 100;

/// Count what the index holds, and list what it left out
#[derive(Debug, clap::Args)]
pub struct Args {
    /// List the skipped and damaged files, with the reasons
    #[arg(long)]
    skipped: bool,

    #[command(flatten)]
    max: Max,
}

#[derive(Debug, Serialize)]
struct Info {
    root: String,
    files: usize,
    lines: u64,
    languages: BTreeMap<String, u64>,
    nodes: BTreeMap<NodeKind, u64>,
    edges: BTreeMap<EdgeKind, u64>,
    confidence: BTreeMap<Confidence, u64>,
    unresolved_calls: u64,
    /// When the graph last changed, in seconds since 1970.
    updated: u64,
    build_seconds: f64,
    index_bytes: u64,
    #[serde(flatten)]
    gaps: Gaps,
    #[serde(skip)]
    age: Duration,
    #[serde(skip)]
    lists_gaps: bool,
}

/// The files that are not in the graph, or not whole.
#[derive(Debug, Serialize)]
pub struct Gaps {
    skipped: List<Skipped>,
    damaged: List<Damaged>,
}

#[derive(Debug, Serialize)]
struct Skipped {
    path: String,
    reason: String,
}

#[derive(Debug, Serialize)]
struct Damaged {
    path: String,
    regions: Vec<Damage>,
}

pub fn run(args: &Args, session: &Session) -> Result<()> {
    let view = session.view()?;
    let info = view.graph.info()?;
    session.print(&Info {
        root: view.graph.root().display().to_string(),
        gaps: Gaps::new(&info, args.max.or(MAX, session)),
        files: info.files,
        lines: info.lines,
        languages: info.languages,
        nodes: info.nodes,
        edges: info.edges,
        confidence: info.confidence,
        unresolved_calls: info.unknown_calls,
        updated: info.updated.duration_since(SystemTime::UNIX_EPOCH).unwrap_or_default().as_secs(),
        build_seconds: info.build_time.as_secs_f64(),
        index_bytes: info.bytes,
        age: info.updated.elapsed().unwrap_or_default(),
        lists_gaps: args.skipped,
    })
}

impl Answer for Info {
    fn write(&self, text: &mut Text) {
        text.dim("root        ").path(&self.root).end();
        write_counts(text.dim("files       "), &self.languages);
        text.dim("lines       ").line(self.lines);
        write_counts(text.dim("nodes       "), &self.nodes);
        write_counts(text.dim("edges       "), &self.edges);
        write_counts(text.dim("confidence  "), &self.confidence);
        text.dim("unresolved  ").line(count(self.unresolved_calls as usize, "call"));
        text.dim("index       ").line(format_args!(
            "{:.1} MB, built in {:.2} s, updated {}",
            self.index_bytes as f64 / 1e6,
            self.build_seconds,
            ago(self.age)
        ));
        let Gaps { skipped, damaged } = &self.gaps;
        text.dim("skipped     ").line(count(skipped.total, "file"));
        if self.lists_gaps {
            self.gaps.write_skipped(text);
        }
        text.dim("damaged     ").line(count(damaged.total, "file"));
        if self.lists_gaps {
            self.gaps.write_damaged(text);
        } else if !skipped.is_empty() || !damaged.is_empty() {
            text.dim("--skipped lists them").end();
        }
    }
}

impl Gaps {
    pub fn new(info: &ctxgraph_index::Info, max: usize) -> Self {
        let skipped = info.skipped.iter();
        let skipped =
            skipped.map(|s| Skipped { path: s.path.clone(), reason: s.reason.to_string() });
        let damaged = info.damaged.iter();
        let damaged = damaged.map(|d| Damaged { path: d.path.clone(), regions: d.regions.clone() });
        Self { skipped: List::new(skipped, max), damaged: List::new(damaged, max) }
    }

    /// The first few of each list, for the end of a build's report.
    pub fn write_brief(&self, text: &mut Text) {
        let Self { skipped, damaged } = self;
        if !skipped.is_empty() {
            text.caution(format_args!("Skipped {}", count(skipped.total, "file"))).end();
            skipped.items.iter().for_each(|file| file.write(text));
        }
        if !damaged.is_empty() {
            text.caution(format_args!("Indexed {} in part", count(damaged.total, "file"))).end();
            damaged.items.iter().for_each(|file| file.write(text, damaged.max));
        }
        if skipped.items.len() < skipped.total || damaged.items.len() < damaged.total {
            text.dim("... `ctxgraph info --skipped` lists the rest").end();
        }
    }

    fn write_skipped(&self, text: &mut Text) {
        self.skipped.items.iter().for_each(|file| file.write(text));
        self.skipped.write_cut(text, "files");
    }

    fn write_damaged(&self, text: &mut Text) {
        self.damaged.items.iter().for_each(|file| file.write(text, self.damaged.max));
        self.damaged.write_cut(text, "files");
    }
}

impl Skipped {
    fn write(&self, text: &mut Text) {
        text.plain("  ").path(&self.path).plain("  ").line(&self.reason);
    }
}

impl Damaged {
    fn write(&self, text: &mut Text, max: usize) {
        text.plain("  ").path(&self.path).plain("  syntax error at ");
        List::<&Damage>::aside(&self.regions, max).write_inline(text, |text, region| {
            text.number(region.line);
            if region.end_line > region.line {
                text.plain('-').number(region.end_line);
            }
        });
        text.end();
    }
}

/// `12: 7 go, 5 python`.
fn write_counts(text: &mut Text, counts: &BTreeMap<impl Display, u64>) {
    text.plain(counts.values().sum::<u64>());
    for (index, (name, count)) in counts.iter().filter(|(_, count)| **count > 0).enumerate() {
        text.separate(if index == 0 { ":" } else { "," }, "            ");
        text.plain(format_args!("{count} {name}"));
    }
    text.end();
}

fn ago(age: Duration) -> String {
    let units = [(86_400, "day"), (3_600, "hour"), (60, "minute")];
    match units.into_iter().find(|(seconds, _)| age.as_secs() >= *seconds) {
        Some((seconds, unit)) => format!("{} ago", count((age.as_secs() / seconds) as usize, unit)),
        None => "just now".to_owned(),
    }
}
