//! `usedby`: the files that use a file, or the uses of a definition.

use rustc_hash::FxHashSet;
use serde::Serialize;

use super::codebase::{Codebase, unread_if};
use super::error::Result;
use super::excerpt::Excerpts;
use super::find::Finder;
use super::list::List;
use super::mentions::Mentions;
use super::question::{Lines, Question};
use super::routes::{LooseRequest, open_requests};
use super::site::{Site, Tally};
use super::subject::About;
use super::unread::Unread;
use super::unresolved::Unresolved;
use crate::graph::{Confidence, Direction, EdgeKind, NodeFlags, NodeKind};
use crate::query::routes::routes_of;
use crate::query::{self, Link, Route};

#[derive(Debug, Serialize)]
#[non_exhaustive]
pub struct UsedBy {
    #[serde(flatten)]
    pub about: About,
    #[serde(flatten)]
    pub users: Users,
    /// The requests that could not be worked out, and might reach it.
    #[serde(skip_serializing_if = "List::is_empty")]
    pub open_requests: List<LooseRequest>,
    /// Of a definition.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub mentions: Option<Mentions>,
    /// The source files that no language has read, if nothing was found.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub unread: Vec<Unread>,
}

#[derive(Debug, Serialize)]
#[serde(untagged)]
pub enum Users {
    #[non_exhaustive]
    OfDefinition { count: Tally, uses: List<Site>, unresolved: Unresolved },
    #[non_exhaustive]
    OfFiles { files: List<User> },
}

/// A file that imports the subject or uses something in it.
#[derive(Debug, Serialize)]
#[non_exhaustive]
pub struct User {
    pub path: String,
    /// The line of its first import of the subject, or else of its first use.
    pub line: u32,
    /// The source text of that line, if it was asked for.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub text: Option<String>,
    /// It imports the file itself, not only the package that holds it.
    pub imports: bool,
    pub uses: List<Used>,
}

#[derive(Debug, Serialize)]
#[non_exhaustive]
pub struct Used {
    pub id: String,
    pub name: String,
    pub confidence: Confidence,
}

pub fn usedby(codebase: &dyn Codebase, question: &Question) -> Result<UsedBy> {
    let Question { kind, max, .. } = *question;
    let (about, nodes) = About::new(codebase, Finder::new(codebase, question).target()?, max)?;
    let question = &nodes.first().map_or_else(|| question.clone(), |node| question.about(node));
    let users = match nodes.as_slice() {
        [node] if !matches!(node.kind, NodeKind::File | NodeKind::Package) => {
            let uses = query::uses(codebase, node, kind)?;
            Users::OfDefinition {
                count: Tally::of(&uses.links),
                uses: List::of_sites(codebase, uses.links, Direction::Incoming, question),
                unresolved: Unresolved::new(codebase, uses.unknown, [node.path.as_str()], max),
            }
        }
        _ => {
            let mut links = query::relations(codebase, &nodes, Direction::Incoming, kind, 1)?;
            links.retain(|link| kind.is_some() || link.kind != EdgeKind::Defines);
            Users::OfFiles { files: files(codebase, &links, question) }
        }
    };
    let is_empty = match &users {
        Users::OfDefinition { count, .. } => count.sites == 0,
        Users::OfFiles { files } => files.total == 0,
    };
    let routes = if let [node] = &nodes[..] { routes_of(codebase, node)? } else { Vec::new() };
    Ok(UsedBy {
        open_requests: open_requests(codebase, &routes, question)?,
        unread: unread_if(is_empty, codebase),
        about,
        users,
        mentions: Mentions::of_only(codebase, &nodes, question)?,
    })
}

/// Production code first, and in each part the files that only import its package last.
fn files(codebase: &dyn Codebase, links: &[Link], question: &Question) -> List<User> {
    let by_file = links.chunk_by(|a, b| a.source.path == b.source.path);
    let mut users: Vec<_> =
        by_file.map(|links| (&*links[0].source, User::new(links, question.max))).collect();
    users.sort_by_key(|(source, user)| {
        (source.flags.contains(NodeFlags::IN_TESTS), !user.imports && user.uses.is_empty())
    });
    let mut files = List::select(users, question, |(source, _)| source).map(|(_, user)| user);
    // A list of files is a survey, so it is quoted only on request.
    if question.lines == Lines::Always {
        let mut excerpts = Excerpts::new(codebase);
        for user in &mut files.items {
            user.text = excerpts.line(&user.path, user.line, 0);
        }
    }
    files
}

impl User {
    fn new(links: &[Link], max: usize) -> Self {
        let (imports, mut uses): (Vec<_>, Vec<_>) =
            links.iter().partition(|link| link.kind == EdgeKind::Imports);
        uses.sort_by_key(|link| link.confidence == Confidence::Guess);
        let mut seen = FxHashSet::default();
        let uses = uses.iter().filter(|link| seen.insert(&link.target.id)).map(|link| Used {
            id: link.target.id.clone(),
            name: link.target.qualified_name.clone(),
            confidence: link.confidence,
        });
        let first = imports.first().copied().unwrap_or(&links[0]);
        Self {
            path: first.source.path.clone(),
            line: first.lines.first().copied().unwrap_or(first.source.line),
            text: None,
            imports: imports.iter().any(|link| link.route == Route::Direct),
            uses: List::new(uses, (max / 30).max(5)),
        }
    }
}
