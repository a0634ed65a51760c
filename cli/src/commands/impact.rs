//! `impact`: what may break if a symbol changes, or because of the changes since a revision.

use anyhow::Result;
use ctxgraph_core::graph::{Confidence, Direction, EdgeKind, NodeKind};
use ctxgraph_core::query::{self, Link, Role, Route};
use rustc_hash::FxHashSet;
use serde::Serialize;

use super::implementations::write_relatives;
use super::{Max, SYMBOL_HELP, depths};
use crate::diff::{self, Changes};
use crate::output::{Answer, Text, count};
use crate::parts::{List, Site, Subject, Symbol, Tally, Unresolved, label, write_by_file};
use crate::session::{Session, View};

pub const MAX: usize = 100;

/// Further off, nearly everything uses everything. Tests are followed to any distance.
const DEPTH: u32 = 3;

/// Show what may break if a symbol changes, or because of uncommitted changes
///
/// Lists its implementations, its users by distance, and the tests that reach it at any distance.
#[derive(Debug, clap::Args)]
#[command(after_help = SYMBOL_HELP, group(clap::ArgGroup::new("change").required(true)))]
#[command(
    override_usage = "ctxgraph impact [OPTIONS] <SYMBOL>\n       ctxgraph impact [OPTIONS] --diff [REV]"
)]
pub struct Args {
    /// What is to change; a type or file stands for all that it holds
    #[arg(group = "change")]
    symbol: Option<String>,

    /// Take the changes of the working tree since REV [default: HEAD]; `main...` is since the branch point
    #[arg(long, value_name = "REV", group = "change")]
    diff: Option<Option<String>>,

    /// List users up to this distance
    #[arg(long, value_name = "N", default_value_t = DEPTH, value_parser = depths)]
    depth: u32,

    #[command(flatten)]
    max: Max,
}

#[derive(Debug, Serialize)]
pub struct Impact {
    #[serde(flatten)]
    cause: Cause,
    implementations: List<Site>,
    implements: List<Site>,
    count: Tally,
    /// How many users there are at each distance, from 1.
    users_by_distance: Vec<usize>,
    users: List<Site>,
    /// The number of tests in all files.
    test_count: usize,
    direct_test_count: usize,
    tests: List<TestFile>,
    unresolved: Unresolved,
    #[serde(skip)]
    depth: u32,
}

#[derive(Debug, Serialize)]
#[serde(untagged)]
enum Cause {
    Symbol(Box<Subject>),
    Diff(diff::Summary),
}

/// The tests of one file, nearest first.
#[derive(Debug, Serialize)]
struct TestFile {
    path: String,
    #[serde(flatten)]
    tests: List<Test>,
}

#[derive(Debug, Serialize)]
struct Test {
    #[serde(flatten)]
    symbol: Symbol,
    distance: u32,
    confidence: Confidence,
    /// Where it takes its first step towards the change.
    lines: Vec<u32>,
}

pub fn run(args: &Args, session: &Session) -> Result<()> {
    let (view, max) = (session.view()?, args.max.or(MAX, session));
    session.print(&match &args.symbol {
        Some(symbol) => of_symbol(&view, symbol, args.depth, max)?,
        None => since(&view, args.diff.as_ref().and_then(Option::as_deref), args.depth, max)?,
    })
}

pub fn answer(view: &View, symbol: &str, max: usize) -> Result<Impact> {
    of_symbol(view, symbol, DEPTH, max)
}

pub fn of_diff(view: &View, revision: Option<&str>, max: usize) -> Result<Impact> {
    since(view, revision, DEPTH, max)
}

fn of_symbol(view: &View, symbol: &str, depth: u32, max: usize) -> Result<Impact> {
    let found = view.find_as(symbol, Role::Change)?;
    let mut changed = vec![found.node.clone()];
    changed.extend(query::members(&view.graph, &found.node)?);
    let mut impact = query::impact(&view.graph, &changed, Vec::new())?;
    let mut twins = std::mem::take(&mut impact.twins);
    twins.retain(|twin| twin.qualified_name == found.node.qualified_name);
    let subject = Subject::new(found, max).with_twins(twins);
    let paths = changed.iter().map(|node| node.path.as_str());
    Ok(Impact::new(Cause::Symbol(Box::new(subject)), impact, paths, depth, max))
}

fn since(view: &View, revision: Option<&str>, depth: u32, max: usize) -> Result<Impact> {
    let Changes { summary, changed, broken } = diff::since(view, revision, max)?;
    let gone = broken.iter().filter(|link| link.route == Route::Direct);
    let gone: FxHashSet<_> = gone.map(|link| (link.source.key(), link.target.key())).collect();
    let mut impact = query::impact(&view.graph, &changed, broken)?;
    // The summary lists these.
    impact.users.retain(|link| !gone.contains(&(link.source.key(), link.target.key())));
    let paths = changed.iter().map(|node| node.path.as_str());
    Ok(Impact::new(Cause::Diff(summary), impact, paths, depth, max))
}

impl Impact {
    fn new<'p>(
        cause: Cause,
        mut impact: query::Impact,
        paths: impl Iterator<Item = &'p str>,
        depth: u32,
        max: usize,
    ) -> Self {
        // One reason is enough for each user that does not name the change itself.
        let mut seen = FxHashSet::default();
        let mut users_by_distance = Vec::new();
        impact.users.retain(|link| {
            let first = seen.insert(link.source.key());
            users_by_distance.resize(link.distance as usize, 0);
            users_by_distance[link.distance as usize - 1] += usize::from(first);
            (first || link.distance == 1) && link.distance <= depth
        });
        let mut seen = FxHashSet::default();
        impact.tests.retain(|link| seen.insert(link.source.key()));
        Self {
            cause,
            implementations: List::new(impact.implementations, max),
            implements: List::aside(impact.contracts, max),
            count: Tally::of(&impact.users),
            users_by_distance,
            users: List::new(impact.users, max),
            test_count: impact.tests.len(),
            direct_test_count: impact.tests.iter().filter(|link| link.distance == 1).count(),
            tests: List::new(by_file(impact.tests, max), (max / 4).max(max.min(10))),
            unresolved: Unresolved::new(impact.unknown, paths, max),
            depth,
        }
    }

    fn write_users(&self, text: &mut Text) {
        let listed = self.users_by_distance.len().min(self.depth as usize);
        let (near, far) = self.users_by_distance.split_at(listed);
        text.name(count(near.first().copied().unwrap_or(0), "direct user"));
        self.count.write_confidence(text);
        for (distance, users) in (1..).zip(near).skip(1).filter(|(_, users)| **users > 0) {
            text.plain(format_args!(", {users} at distance {distance}"));
        }
        if !far.is_empty() {
            text.plain(format_args!(", {} further off and not listed", far.iter().sum::<usize>()));
        }
        write_by_file(&self.users, text.end(), |text, site| {
            text.plain(label(&site.source));
            let of_subject =
                matches!(&self.cause, Cause::Symbol(s) if s.symbol.id == site.target.id);
            if !of_subject || site.kind != EdgeKind::Calls {
                site.write_action(text);
            }
        });
        self.users.write_cut(text, "uses");
    }

    fn write_tests(&self, text: &mut Text) {
        text.name(count(self.test_count, "test"));
        if self.test_count > 0 {
            text.plain(" in ").plain(count(self.tests.total, "file"));
        }
        if self.direct_test_count > 0 {
            text.plain(format_args!(", {} direct", self.direct_test_count));
        }
        if self.test_count > 1 {
            text.dim("; nearest first");
        }
        text.end();
        for TestFile { path, tests } in &self.tests.items {
            text.plain("  ").path(path).plain("  ");
            tests.write_inline(text, |text, test| {
                let top_level = test.symbol.kind == NodeKind::File;
                let line = test.lines.first().filter(|_| top_level).unwrap_or(&test.symbol.line);
                text.plain(label(&test.symbol)).plain(':').number(line);
                if test.confidence == Confidence::Guess {
                    text.plain(' ').caution("(guess)");
                }
            });
            text.end();
        }
        self.tests.write_cut(text, "files of tests");
    }
}

/// Groups tests, which come nearest first, and keeps that order among the files.
fn by_file(links: Vec<Link>, max: usize) -> Vec<TestFile> {
    let mut places = rustc_hash::FxHashMap::default();
    let mut files: Vec<(String, Vec<Test>)> = Vec::new();
    for Link { source, distance, confidence, lines, .. } in links {
        let place = *places.entry(source.path.clone()).or_insert(files.len());
        if place == files.len() {
            files.push((source.path.clone(), Vec::new()));
        }
        files[place].1.push(Test { symbol: source.into(), distance, confidence, lines });
    }
    let file = |(path, tests)| TestFile { path, tests: List::new(tests, (max / 30).max(3)) };
    files.into_iter().map(file).collect()
}

impl Answer for Impact {
    fn write(&self, text: &mut Text) {
        match &self.cause {
            Cause::Symbol(subject) => subject.write(text),
            Cause::Diff(summary) => {
                summary.write(text);
                if summary.is_empty() {
                    return;
                }
            }
        }
        if !self.implementations.is_empty() {
            text.name(count(self.implementations.total, "implementation")).end();
            write_relatives(&self.implementations, Direction::Incoming, text);
        }
        if !self.implements.is_empty() {
            text.name("must keep agreeing with").end();
            write_relatives(&self.implements, Direction::Outgoing, text);
        }
        self.write_users(text);
        self.write_tests(text);
        self.unresolved.write(text);
    }
}
