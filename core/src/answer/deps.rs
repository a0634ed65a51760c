//! `deps`: all the relationships of a file, folder or definition, by kind and direction.

use rustc_hash::FxHashMap;
use serde::Serialize;

use super::codebase::{Codebase, unread_if};
use super::error::Result;
use super::excerpt::Excerpts;
use super::find::Finder;
use super::list::List;
use super::mentions::Mentions;
use super::question::{Lines, Question};
use super::site::Site;
use super::subject::About;
use super::unread::Unread;
use crate::graph::{Direction, EdgeKind, NodeKind};
use crate::query::{self, Link, Route};

/// The kinds of edge in the order of their sections. Any other kind follows them.
const ORDER: &[EdgeKind] = &[
    EdgeKind::Imports,
    EdgeKind::Defines,
    EdgeKind::Extends,
    EdgeKind::Implements,
    EdgeKind::Overrides,
    EdgeKind::Handles,
    EdgeKind::Calls,
    EdgeKind::Requests,
    EdgeKind::Params,
    EdgeKind::Returns,
    EdgeKind::References,
];

#[derive(Debug, Serialize)]
#[non_exhaustive]
pub struct Deps {
    #[serde(flatten)]
    pub about: About,
    pub outgoing: Vec<Section>,
    pub incoming: Vec<Section>,
    /// Of a definition, unless only what it uses was asked for.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub mentions: Option<Mentions>,
    /// The source files that no language has read, if nothing was found.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub unread: Vec<Unread>,
}

#[derive(Debug, Serialize)]
#[non_exhaustive]
pub struct Section {
    pub kind: EdgeKind,
    #[serde(flatten)]
    pub edges: List<Site>,
    /// The same edges, joined so that each far end is named once.
    #[serde(skip)]
    pub sites: List<Site>,
}

/// Without a direction it goes both ways.
pub fn deps(codebase: &dyn Codebase, question: &Question) -> Result<Deps> {
    let Question { kind, max, .. } = *question;
    let (about, nodes) = About::new(codebase, Finder::new(codebase, question).target()?, max)?;
    let question = &nodes.first().map_or_else(|| question.clone(), |node| question.about(node));
    let sections = |way| -> Result<Vec<Section>> {
        if question.direction.is_some_and(|only| only != way) {
            return Ok(Vec::new());
        }
        let mut links = query::relations(codebase, &nodes, way, kind, question.depth.unwrap_or(1))?;
        // The heading names a definition's file, and `symbols` is for all that a folder defines.
        let evident = |link: &Link| {
            nodes.len() != 1 || way == Direction::Incoming && link.source.kind == NodeKind::File
        };
        links.retain(|link| kind.is_some() || link.kind != EdgeKind::Defines || !evident(link));
        Ok(sections(links, way, question))
    };
    let (outgoing, incoming) = (sections(Direction::Outgoing)?, sections(Direction::Incoming)?);
    let mentions = match question.direction {
        Some(Direction::Outgoing) => None,
        _ => Mentions::of_only(codebase, &nodes, question)?,
    };
    let is_unused = question.direction != Some(Direction::Outgoing)
        && incoming.iter().all(|it| it.kind == EdgeKind::Defines);
    let unread = unread_if(is_unused, codebase);
    let mut deps = Deps { about, outgoing, incoming, mentions, unread };
    deps.quote(codebase, question.lines);
    Ok(deps)
}

impl Deps {
    /// Unless all lines are asked for, only the uses of a definition are quoted. What it uses
    /// itself is in its source, and the edges of a file or folder are a survey.
    fn quote(&mut self, codebase: &dyn Codebase, lines: Lines) {
        let is_survey = !matches!(&self.about, About::Node(it) if it.symbol.is_definition());
        let outgoing = self.outgoing.iter_mut().filter(|_| lines == Lines::Always);
        let sections = outgoing.chain(&mut self.incoming);
        let uses: Vec<_> = sections.filter(|section| section.kind != EdgeKind::Defines).collect();
        let count = uses.iter().map(|section| section.edges.line_count()).sum();
        if lines.allows(if is_survey { usize::MAX } else { count }) {
            let mut excerpts = Excerpts::new(codebase);
            uses.into_iter().for_each(|section| section.edges.quote(&mut excerpts));
        }
    }
}

fn sections(links: Vec<Link>, direction: Direction, question: &Question) -> Vec<Section> {
    let section = |&kind: &EdgeKind| {
        let mut links: Vec<_> = links.iter().filter(|link| link.kind == kind).cloned().collect();
        let edges = List::unquoted(links.clone(), direction, question);
        if direction == Direction::Outgoing {
            let key = |link: &Link| (link.distance, link.target.path.clone(), link.target.line);
            links.sort_by_cached_key(|link| (key(link), link.target.id.clone(), link.confidence));
            // What is used matters here, not which member uses it.
            links.dedup_by(|a, b| a.target.id == b.target.id);
        } else {
            links = by_user(links);
        }
        (!links.is_empty()).then(|| Section {
            kind,
            edges,
            sites: List::unquoted(links, direction, question),
        })
    };
    let others = EdgeKind::ALL.iter().filter(|kind| !ORDER.contains(kind));
    ORDER.iter().chain(others).filter_map(section).collect()
}

/// Joins the links that differ only in which member of the subject they use.
fn by_user(links: Vec<Link>) -> Vec<Link> {
    let mut places = FxHashMap::default();
    let mut joined: Vec<Link> = Vec::new();
    for link in links {
        let through = (link.route == Route::Through).then(|| link.target.key());
        let key = (link.source.key(), link.distance, link.confidence, link.route, through);
        let place = *places.entry(key).or_insert(joined.len());
        match joined.get_mut(place) {
            Some(first) => {
                first.lines.extend(link.lines);
                first.columns.extend(link.columns);
                first.writes.extend(link.writes);
            }
            None => joined.push(link),
        }
    }
    for link in &mut joined {
        let mut uses: Vec<_> = link.uses().collect();
        uses.sort_by_key(|(at, _)| (at.line, at.column));
        uses.dedup_by_key(|(at, _)| at.line);
        *link = link.with_uses(uses);
    }
    joined
}
