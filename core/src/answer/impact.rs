//! `impact`: what may break if something changes.

use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};
use serde::Serialize;

use super::codebase::{Codebase, unread_if};
use super::error::Result;
use super::find::Finder;
use super::list::{Hidden, List};
use super::mentions::Mentions;
use super::question::{Question, aside_max};
use super::routes::{LooseRequest, open_requests};
use super::site::{Site, Tally};
use super::subject::Subject;
use super::symbol::Symbol;
use super::unread::Unread;
use super::unresolved::Unresolved;
use crate::graph::{Confidence, Direction, EdgeKind, Node, NodeKind, StoreError};
use crate::query::{self, Link, Role};

/// Further off, nearly everything uses everything. Tests are followed to any distance.
pub const IMPACT_DEPTH: u32 = 3;

/// `C` says what changes: a symbol, or the definitions of a diff.
#[derive(Debug, Serialize)]
#[non_exhaustive]
pub struct Impact<C> {
    #[serde(flatten)]
    pub cause: C,
    pub implementations: List<Site>,
    pub implements: List<Site>,
    pub count: Tally,
    /// How many users there are at each distance, from 1.
    pub users_by_distance: Vec<usize>,
    pub users: List<Site>,
    /// The number of tests in all files.
    pub test_count: usize,
    pub direct_test_count: usize,
    pub tests: List<TestFile>,
    pub possible_test_count: usize,
    /// Further tests, which get there only by way of an unresolved or an implicit call.
    pub possible_tests: List<TestFile>,
    pub unresolved: Unresolved,
    /// The requests that could not be worked out, and might reach a route that is affected.
    #[serde(skip_serializing_if = "List::is_empty")]
    pub open_requests: List<LooseRequest>,
    /// Of a definition.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub mentions: Option<Mentions>,
    #[serde(skip)]
    pub depth: u32,
    /// The source files that no language has read, if nothing was found.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub unread: Vec<Unread>,
}

/// The tests of one file, nearest first.
#[derive(Debug, Serialize)]
#[non_exhaustive]
pub struct TestFile {
    pub path: String,
    #[serde(flatten)]
    pub tests: List<Test>,
}

#[derive(Debug, Serialize)]
#[non_exhaustive]
pub struct Test {
    #[serde(flatten)]
    pub symbol: Symbol,
    pub distance: u32,
    pub confidence: Confidence,
    /// Where it takes its first step towards the change.
    pub lines: Vec<u32>,
}

pub fn impact(codebase: &dyn Codebase, question: &Question) -> Result<Impact<Subject>> {
    let found = Finder::new(codebase, question).node(Role::Change)?;
    let mut changed = vec![found.node.clone()];
    changed.extend(query::members(codebase, &found.node)?);
    let mut impact = query::impact(codebase, &changed, Vec::new())?;
    let mut twins = std::mem::take(&mut impact.twins);
    twins.retain(|twin| twin.qualified_name == found.node.qualified_name);
    let mentions = Mentions::of(codebase, &found.node, question)?;
    let subject = Subject::new(found, question.max).with_twins(twins);
    Ok(Impact { mentions, ..Impact::new(codebase, subject, &changed, impact, &[], question)? })
}

impl<C> Impact<C> {
    /// `impact` is that of the `changed` nodes. The uses that `cause` has `told` are not repeated.
    #[doc(hidden)]
    pub fn new(
        codebase: &dyn Codebase,
        cause: C,
        changed: &[Node],
        mut impact: query::Impact,
        told: &[Link],
        question: &Question,
    ) -> Result<Self, StoreError> {
        let can_call = |from: &str, to: &str| {
            codebase.language_of(to).is_none_or(|it| codebase.language_of(from) == Some(it))
        };
        let possible = query::possible_tests(codebase, changed, &impact, &can_call)?;
        let sources = impact.users.iter().map(|link| &*link.source);
        let mut routes: Vec<_> =
            changed.iter().chain(sources).filter(|it| it.kind == NodeKind::Route).collect();
        routes.dedup_by_key(|route| route.key());
        let routes: Vec<_> = routes.into_iter().cloned().map(Arc::new).collect();
        let open_requests = open_requests(codebase, &routes, question)?;
        let ends = |link: &Link| (link.source.key(), link.target.key());
        let told: FxHashSet<_> = told.iter().map(ends).collect();
        impact.users.retain(|link| !told.contains(&ends(link)));
        drop_own_exports(codebase, &mut impact.users)?;

        let (depth, max) = (question.depth.unwrap_or(IMPACT_DEPTH), question.max);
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
        let direct_test_count = impact.tests.iter().filter(|link| link.distance == 1).count();
        let paths = changed.iter().map(|node| node.path.as_str());
        Ok(Self {
            unread: unread_if(impact.users.is_empty(), codebase),
            cause,
            implementations: List::new(impact.implementations, max),
            implements: List::aside(impact.contracts, max),
            count: Tally::of(&impact.users),
            users_by_distance,
            users: List::of_sites(codebase, impact.users, Direction::Incoming, question),
            test_count: impact.tests.len(),
            direct_test_count,
            tests: by_file(impact.tests, question, (max / 4).max(max.min(10))),
            possible_test_count: possible.len(),
            possible_tests: by_file(possible, question, aside_max(max)),
            unresolved: Unresolved::new(codebase, impact.unknown, paths, max),
            open_requests,
            mentions: None,
            depth,
        })
    }
}

/// `export default Cart` does not make a file a user of its own `Cart`.
fn drop_own_exports(codebase: &dyn Codebase, users: &mut Vec<Link>) -> Result<(), StoreError> {
    let mut sites = FxHashMap::default();
    let mut kept = Vec::with_capacity(users.len());
    for link in users.drain(..) {
        let Link { source, target, .. } = &link;
        if source.kind != NodeKind::File
            || source.path != target.path
            || link.kind != EdgeKind::References
        {
            kept.push(link);
            continue;
        }
        if !sites.contains_key(&source.path) {
            sites.insert(
                source.path.clone(),
                FxHashSet::from_iter(codebase.export_sites(&source.path)?),
            );
        }
        let rest = link.with_uses(link.uses().filter(|(at, _)| !sites[&source.path].contains(at)));
        kept.extend(Some(rest).filter(|rest| !rest.lines.is_empty()));
    }
    *users = kept;
    Ok(())
}

/// Groups tests, which come nearest first, and keeps that order among the files.
fn by_file(mut links: Vec<Link>, question: &Question, max_files: usize) -> List<TestFile> {
    let hidden = Hidden::filter(&mut links, question, |link| &link.source);
    let mut places = FxHashMap::default();
    let mut files: Vec<(String, Vec<Test>)> = Vec::new();
    for Link { source, distance, confidence, lines, .. } in links {
        let place = *places.entry(source.path.clone()).or_insert(files.len());
        if place == files.len() {
            files.push((source.path.clone(), Vec::new()));
        }
        files[place].1.push(Test { symbol: source.into(), distance, confidence, lines });
    }
    let file =
        |(path, tests)| TestFile { path, tests: List::new(tests, (question.max / 30).max(3)) };
    List { hidden, ..List::new(files.into_iter().map(file), max_files) }
}
