//! `implementations`: the relatives of a type or method.

use serde::Serialize;

use super::codebase::{Codebase, unread_if};
use super::error::Result;
use super::find::Finder;
use super::list::List;
use super::question::Question;
use super::site::{Site, Tally};
use super::subject::Subject;
use super::unread::Unread;
use crate::graph::NodeFlags;
use crate::query::{self, Link, Role};

#[derive(Debug, Serialize)]
#[non_exhaustive]
pub struct Implementations {
    #[serde(flatten)]
    pub subject: Subject,
    #[serde(skip)]
    pub count: Tally,
    pub implementations: List<Site>,
    pub implements: List<Site>,
    /// The source files that no language has read, if nothing was found.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub unread: Vec<Unread>,
}

pub fn implementations(codebase: &dyn Codebase, question: &Question) -> Result<Implementations> {
    let max = question.max;
    let found = Finder::new(codebase, question).node(Role::Relative)?;
    let mut relatives = query::implementations(codebase, &found.node)?;
    relatives.below.sort_by_key(|link| link.source.flags.contains(NodeFlags::IN_TESTS));
    let once = |link: &Link| {
        let mut link = link.clone();
        (link.lines, link.distance) = (Vec::new(), 1);
        link
    };
    let listed = question.unfolded();
    Ok(Implementations {
        unread: unread_if(relatives.below.is_empty(), codebase),
        subject: Subject::new(found, max),
        count: Tally::of(&relatives.below.iter().map(once).collect::<Vec<_>>()),
        implementations: List::select(relatives.below, &listed, |link| &link.source)
            .map(Site::from),
        implements: List::new(relatives.above, max),
    })
}
