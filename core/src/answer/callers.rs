//! `callers`: the call sites of a definition, and what might be further ones.

use serde::Serialize;

use super::codebase::{Codebase, unread_if};
use super::error::Result;
use super::find::Finder;
use super::list::List;
use super::mentions::Mentions;
use super::question::Question;
use super::routes::{LooseRequest, open_requests};
use super::site::{Site, Tally};
use super::subject::Subject;
use super::symbol::Symbol;
use super::unread::Unread;
use super::unresolved::Unresolved;
use crate::graph::Direction;
use crate::query::routes::routes_of;
use crate::query::{self, Role};

#[derive(Debug, Serialize)]
#[non_exhaustive]
pub struct Callers {
    #[serde(flatten)]
    pub subject: Subject,
    /// Of all direct calls, whatever the filters hide.
    pub count: Tally,
    pub calls: List<Site>,
    /// Where it is taken as a value, so that other code may call it.
    pub values: List<Site>,
    pub unresolved: Unresolved,
    /// The routes that it handles.
    #[serde(skip_serializing_if = "List::is_empty")]
    pub routes: List<Symbol>,
    /// The requests that could not be worked out, and might reach it.
    #[serde(skip_serializing_if = "List::is_empty")]
    pub open_requests: List<LooseRequest>,
    /// Of a definition.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub mentions: Option<Mentions>,
    /// Of the files that were skipped or only partly parsed. Counted when no call is found.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub unread_files: Option<usize>,
    /// The source files that no language has read, if nothing was found.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub unread: Vec<Unread>,
}

pub fn callers(codebase: &dyn Codebase, question: &Question) -> Result<Callers> {
    let found = Finder::new(codebase, question).node(Role::Callee)?;
    let callers = query::callers(codebase, &found.node, question.depth.unwrap_or(1))?;
    let max = question.max;
    let sites =
        |links, question: &Question| List::of_sites(codebase, links, Direction::Incoming, question);
    let aside = question.aside();
    let mut routes = routes_of(codebase, &found.node)?;
    let open_requests = open_requests(codebase, &routes, question)?;
    routes.retain(|route| route.id != found.node.id);
    Ok(Callers {
        routes: List::aside(routes, max),
        open_requests,
        unread: unread_if(callers.calls.is_empty(), codebase),
        unread_files: callers.calls.is_empty().then(|| codebase.unread_files()).transpose()?,
        unresolved: Unresolved::new(codebase, callers.unknown, [found.node.path.as_str()], max),
        mentions: Mentions::of(codebase, &found.node, question)?,
        count: Tally::of(&callers.calls),
        calls: sites(callers.calls, &question.about(&found.node)),
        values: sites(callers.values, &aside),
        subject: Subject::new(found, max).with_twins(callers.twins),
    })
}
