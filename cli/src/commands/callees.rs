//! `callees`: the calls that a definition makes.

use std::collections::BTreeSet;

use anyhow::Result;
use ctxgraph_core::graph::{Graph, Node, UnknownCall};
use ctxgraph_core::query::{self, Role};
use rustc_hash::FxHashSet;
use serde::Serialize;

use super::{Max, SYMBOL_HELP, depths};
use crate::output::{Answer, Text, count};
use crate::parts::{List, Site, Subject, Tally, label, write_by_file};
use crate::session::{Session, View};

pub const MAX: usize = 150;

/// List the calls that a function, class or file makes
///
/// Calls of code outside the repository are left out. Calls that could not be resolved are listed
/// last.
#[derive(Debug, clap::Args)]
#[command(after_help = SYMBOL_HELP)]
pub struct Args {
    /// What makes the calls
    symbol: String,

    /// Go on to what those call, N steps in all
    #[arg(long, value_name = "N", default_value = "1", value_parser = depths)]
    depth: u32,

    #[command(flatten)]
    max: Max,
}

#[derive(Debug, Serialize)]
pub struct Callees {
    #[serde(flatten)]
    subject: Subject,
    count: Tally,
    calls: List<Site>,
    unresolved: List<Unknown>,
}

#[derive(Debug, Serialize)]
struct Unknown {
    name: String,
    path: String,
    line: u32,
}

pub fn run(args: &Args, session: &Session) -> Result<()> {
    session.print(&answer(&session.view()?, &args.symbol, args.depth, args.max.or(MAX, session))?)
}

pub fn answer(view: &View, symbol: &str, depth: u32, max: usize) -> Result<Callees> {
    let found = view.find_as(symbol, Role::Caller)?;
    let calls = query::callees(&view.graph, &found.node, depth)?;
    let unknown = unknown_calls(view, &found.node)?.into_iter();
    let unknown = unknown.map(|UnknownCall { name, path, line, .. }| Unknown { name, path, line });
    Ok(Callees {
        subject: Subject::new(found, max),
        count: Tally::of(&calls),
        calls: List::new(calls, max),
        unresolved: List::aside(unknown, max),
    })
}

/// The calls of a node and its members whose targets are not known.
fn unknown_calls(view: &View, node: &Node) -> Result<Vec<UnknownCall>> {
    let members = query::members(&view.graph, node)?;
    let callers: FxHashSet<_> = members.iter().chain([node]).map(Node::key).collect();
    let paths: BTreeSet<_> = members.iter().chain([node]).map(|n| &n.path).collect();
    let mut calls: Vec<UnknownCall> = Vec::new();
    for path in paths {
        calls.extend(view.graph.unknown_calls_in(path)?);
    }
    calls.retain(|call| callers.contains(&call.caller));
    Ok(calls)
}

impl Answer for Callees {
    fn write(&self, text: &mut Text) {
        let symbol = &self.subject.symbol;
        self.subject.write(text);
        self.count.write_confidence(text.plain(count(self.count.sites, "call")));
        write_by_file(&self.calls, text.end(), |text, site| {
            site.target.write_reference(text);
            if site.source.id != symbol.id {
                text.dim(format_args!("   from {}", label(&site.source)));
            }
        });
        self.calls.write_cut(text, "callees");
        if !self.unresolved.is_empty() {
            let calls = count(self.unresolved.total, "other call");
            text.caution(format_args!("{calls} could not be resolved:")).plain(' ');
            self.unresolved.write_inline(text, |text, Unknown { name, path, line }| {
                text.plain(name).plain(' ');
                if *path == symbol.path {
                    text.number(line)
                } else {
                    text.place(path, *line)
                };
            });
            text.end();
        }
    }
}
