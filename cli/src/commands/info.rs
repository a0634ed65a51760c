//! `info`: its flags and its text.

use std::collections::BTreeMap;
use std::fmt::Display;
use std::time::Duration;

use anyhow::Result;
use ctxgraph_index::{Census, Gaps};
use serde::Serialize;

use super::Max;
use crate::output::{Answer, Text, count};
use crate::parts::{write_damaged, write_skipped};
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

#[derive(Serialize)]
struct Shown {
    #[serde(flatten)]
    census: Census,
    #[serde(skip)]
    lists_gaps: bool,
}

pub fn run(args: &Args, session: &Session) -> Result<()> {
    let census = session.view()?.graph.census(args.max.or(MAX, session))?;
    session.print(&Shown { census, lists_gaps: args.skipped })
}

impl Answer for Shown {
    fn write(&self, text: &mut Text) {
        let Self { census, lists_gaps } = self;
        text.dim("root        ").path(&census.root).end();
        write_counts(text.dim("files       "), &census.languages);
        text.dim("lines       ").line(census.lines);
        write_counts(text.dim("nodes       "), &census.nodes);
        write_counts(text.dim("edges       "), &census.edges);
        write_counts(text.dim("confidence  "), &census.confidence);
        text.dim("unresolved  ").line(count(census.unresolved_calls as usize, "call"));
        text.dim("index       ").line(format_args!(
            "{:.1} MB, built in {:.2} s, updated {}",
            census.index_bytes as f64 / 1e6,
            census.build_seconds,
            ago(census.age)
        ));
        let Gaps { skipped, damaged, unread, .. } = &census.gaps;
        text.dim("skipped     ").line(count(skipped.total, "file"));
        if *lists_gaps {
            skipped.items.iter().for_each(|file| write_skipped(file, text));
            text.rest(skipped, "files");
        }
        text.dim("damaged     ").line(count(damaged.total, "file"));
        if *lists_gaps {
            damaged.items.iter().for_each(|file| write_damaged(file, text, damaged.max));
            text.rest(damaged, "files");
        } else if !skipped.is_empty() || !damaged.is_empty() {
            text.dim("--skipped lists them").end();
        }
        text.unread(unread);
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
