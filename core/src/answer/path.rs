//! `path`: how a call gets from one place to another, or where its trail is lost.

use rustc_hash::{FxHashMap, FxHashSet};
use serde::Serialize;

use super::codebase::{Codebase, unread_if};
use super::error::Result;
use super::excerpt::Excerpts;
use super::find::Finder;
use super::list::List;
use super::question::{Lines, Question};
use super::site::Site;
use super::symbol::Symbol;
use super::unread::Unread;
use crate::graph::{Node, NodeFlags, NodeKey, UnknownCall};
use crate::query::{self, Link, Role};

/// The number of chains can double with each step, so no answer lists more.
const MAX_CHAINS: usize = 1000;

#[derive(Debug, Serialize)]
#[non_exhaustive]
pub struct Paths {
    pub from: Symbol,
    pub to: Symbol,
    /// All are equally short.
    pub paths: List<Chain>,
    /// Only where there is no path.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub trail: Option<Trail>,
    /// The source files that no language has read, if nothing was found.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub unread: Vec<Unread>,
}

#[derive(Debug, Serialize)]
#[non_exhaustive]
pub struct Chain {
    /// Each starts where the one before has ended.
    pub steps: Vec<Site>,
}

/// How far a search came from each end.
#[derive(Debug, Serialize)]
#[non_exhaustive]
pub struct Trail {
    /// How many definitions the start reaches.
    pub reached: usize,
    /// How many calls in those could not be resolved.
    pub unresolved: usize,
    /// Those of them that have the name of the goal, or of something that leads to it.
    pub lost_at: List<LostCall>,
    /// Where the chains to the goal begin: what leads to it, and has no caller itself.
    pub origins: List<Symbol>,
    /// There is a path from the goal to the start.
    pub reversed: bool,
}

#[derive(Debug, Serialize)]
#[non_exhaustive]
pub struct LostCall {
    pub path: String,
    pub line: u32,
    pub text: String,
    /// What it would have to call.
    pub may_call: Symbol,
}

/// The question names the start, and `to` the goal.
pub fn path(codebase: &dyn Codebase, question: &Question, to: &str) -> Result<Paths> {
    let from = Finder::new(codebase, question).node(Role::Caller)?.node;
    let to = Finder::new(codebase, &Question::new(to).folder(&question.folder));
    let to = to.node(Role::Callee)?.node;
    let found = query::chains(codebase, &from, &to, question.max.min(MAX_CHAINS))?;
    let mut excerpts = Excerpts::new(codebase);
    let mut chain = |links: Vec<Link>| {
        let first_use = |link: Link| link.with_uses(link.uses().take(1));
        let mut steps = List::<Site>::new(links.into_iter().map(first_use), usize::MAX);
        if question.lines != Lines::Never {
            steps.quote(&mut excerpts);
        }
        Chain { steps: steps.items }
    };
    let chains = found.chains.into_iter().map(&mut chain).collect();
    let reached: Vec<&Node> = found.reached.iter().map(|node| &**node).collect();
    let trail = (found.total == 0).then(|| trail(codebase, &from, &to, &reached, question.max));
    Ok(Paths {
        paths: List::first_of(chains, found.total, question.max),
        trail: trail.transpose()?,
        unread: unread_if(found.total == 0, codebase),
        from: from.into(),
        to: to.into(),
    })
}

fn trail(
    codebase: &dyn Codebase,
    from: &Node,
    to: &Node,
    reached: &[&Node],
    max: usize,
) -> Result<Trail> {
    let mut calls = query::callers(codebase, to, u32::MAX)?.calls;
    calls.retain(|call| !call.source.flags.contains(NodeFlags::IN_TESTS));
    // What leads to the goal, nearest first.
    let mut leading: Vec<Symbol> = vec![to.clone().into()];
    leading.extend(query::members(codebase, to)?.into_iter().map(Symbol::from));
    leading.extend(calls.iter().map(|call| Symbol(call.source.clone())));
    let mut by_name = FxHashMap::default();
    for (nearness, symbol) in leading.iter().enumerate() {
        by_name.entry((&*symbol.name, codebase.language_of(&symbol.path))).or_insert(nearness);
    }

    let callers: FxHashSet<NodeKey> = reached.iter().map(|node| node.key()).collect();
    let (mut files, mut unresolved, mut lost) = (FxHashSet::default(), 0, Vec::new());
    for node in reached.iter().filter(|node| files.insert(&node.path)) {
        let unknown = codebase.unknown_calls_in(&node.path)?;
        for call in unknown.into_iter().filter(|call| callers.contains(&call.caller)) {
            unresolved += 1;
            let nearness = by_name.get(&(&*call.name, codebase.language_of(&call.path))).copied();
            lost.extend(nearness.map(|nearness| (nearness, call)));
        }
    }
    lost.sort_by_key(|(nearness, _)| *nearness);
    let mut excerpts = Excerpts::new(codebase);
    let lost_at = List::<(usize, _)>::aside(lost, max.max(10)).map(|(nearness, call)| {
        let UnknownCall { path, line, column, .. } = call;
        let text = excerpts.line(&path, line, column).unwrap_or_default();
        LostCall { path, line, text, may_call: leading[nearness].clone() }
    });

    let (mut origins, mut seen) = (Vec::new(), FxHashSet::default());
    for call in calls.iter().filter(|call| seen.insert(call.source.key())) {
        let above = query::callers(codebase, &call.source, 1)?.calls;
        let is_in_product = |call: &Link| !call.source.flags.contains(NodeFlags::IN_TESTS);
        if !call.source.kind.is_callable() || !above.iter().any(is_in_product) {
            origins.push(call.source.clone());
        }
    }
    Ok(Trail {
        reached: reached.len().saturating_sub(1),
        unresolved,
        lost_at,
        origins: List::aside(origins, max.max(5)),
        reversed: query::chains(codebase, to, from, 0)?.total > 0,
    })
}
