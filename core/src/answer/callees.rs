//! `callees`: the calls that a definition makes.

use std::collections::BTreeSet;

use rustc_hash::FxHashSet;
use serde::Serialize;

use super::codebase::Codebase;
use super::error::Result;
use super::find::Finder;
use super::list::List;
use super::question::Question;
use super::site::{Site, Tally};
use super::subject::Subject;
use crate::graph::{Node, UnknownCall};
use crate::query::{self, Role};

#[derive(Debug, Serialize)]
#[non_exhaustive]
pub struct Callees {
    #[serde(flatten)]
    pub subject: Subject,
    pub count: Tally,
    pub calls: List<Site>,
    pub unresolved: List<UnresolvedCallee>,
}

#[derive(Debug, Serialize)]
#[non_exhaustive]
pub struct UnresolvedCallee {
    pub name: String,
    pub path: String,
    pub line: u32,
}

pub fn callees(codebase: &dyn Codebase, question: &Question) -> Result<Callees> {
    let max = question.max;
    let found = Finder::new(codebase, question).node(Role::Caller)?;
    let calls = query::callees(codebase, &found.node, question.depth.unwrap_or(1))?;
    let unknown = unknown_calls(codebase, &found.node)?.into_iter();
    let unknown =
        unknown.map(|UnknownCall { name, path, line, .. }| UnresolvedCallee { name, path, line });
    Ok(Callees {
        subject: Subject::new(found, max),
        count: Tally::of(&calls),
        calls: List::new(calls, max),
        unresolved: List::aside(unknown, max),
    })
}

/// The calls of a node and its members whose targets are not known.
fn unknown_calls(codebase: &dyn Codebase, node: &Node) -> Result<Vec<UnknownCall>> {
    let members = query::members(codebase, node)?;
    let callers: FxHashSet<_> = members.iter().chain([node]).map(Node::key).collect();
    let paths: BTreeSet<_> = members.iter().chain([node]).map(|n| &n.path).collect();
    let mut calls: Vec<UnknownCall> = Vec::new();
    for path in paths {
        calls.extend(codebase.unknown_calls_in(path)?);
    }
    calls.retain(|call| callers.contains(&call.caller));
    Ok(calls)
}
