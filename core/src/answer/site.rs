//! Uses of one node by another.

use rustc_hash::FxHashSet;
use serde::Serialize;

use super::codebase::Codebase;
use super::excerpt::Excerpts;
use super::list::{List, is_zero};
use super::question::{Lines, Question};
use super::symbol::Symbol;
use crate::graph::{Confidence, Direction, EdgeKind, NodeFlags};
use crate::query::{Link, Route};

/// The most lines that a list quotes unless it is asked to.
const FEW_LINES: usize = 50;

/// The uses of one kind and confidence from one node to another.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Site {
    /// Of the source, and so of the lines.
    pub path: String,
    pub lines: Vec<u32>,
    /// For each of `lines`, the column of the name: in bytes, from 1.
    pub columns: Vec<u32>,
    /// For each of `lines`, whether the target is written there, and not just read.
    pub writes: Vec<bool>,
    /// The source text of each line, if it was asked for.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub texts: Vec<String>,
    pub kind: EdgeKind,
    pub confidence: Confidence,
    pub route: Route,
    pub distance: u32,
    pub source: Symbol,
    pub target: Symbol,
}

impl From<Link> for Site {
    fn from(link: Link) -> Self {
        let (columns, writes) = link.uses().map(|(at, writes)| (at.column + 1, writes)).unzip();
        let Link { source, kind, target, confidence, lines, distance, route, .. } = link;
        let (path, source, target) = (source.path.clone(), source.into(), target.into());
        Self {
            path,
            lines,
            columns,
            writes,
            texts: Vec::new(),
            kind,
            confidence,
            route,
            distance,
            source,
            target,
        }
    }
}

impl Site {
    pub fn far_end(&self, direction: Direction) -> &Symbol {
        match direction {
            Direction::Outgoing => &self.target,
            Direction::Incoming => &self.source,
        }
    }
}

impl List<Site> {
    /// The page of `links` that a question asks for, with their source text. At each distance,
    /// production code comes before tests. The filters go by the far end of each link.
    pub fn of_sites(
        codebase: &dyn Codebase,
        links: Vec<Link>,
        direction: Direction,
        question: &Question,
    ) -> Self {
        let mut sites = Self::unquoted(links, direction, question);
        if question.lines.allows(sites.line_count()) {
            sites.quote(&mut Excerpts::new(codebase));
        } else {
            sites.is_too_long_to_quote = question.lines == Lines::IfFew;
        }
        sites
    }

    pub(super) fn unquoted(
        mut links: Vec<Link>,
        direction: Direction,
        question: &Question,
    ) -> Self {
        links.sort_by_key(|link| {
            (link.distance, link.far_end(direction).flags.contains(NodeFlags::IN_TESTS))
        });
        List::select(links, question, |link| link.far_end(direction)).map(Site::from)
    }

    pub(super) fn line_count(&self) -> usize {
        self.items.iter().map(|site| site.lines.len()).sum()
    }

    /// Gives each site the text of its lines.
    pub fn quote(&mut self, excerpts: &mut Excerpts) {
        for site in &mut self.items {
            let texts =
                site.lines.iter().zip(&site.columns).map(|(&line, column)| {
                    excerpts.line(&site.path, line, column.saturating_sub(1))
                });
            site.texts = texts.collect::<Option<_>>().unwrap_or_default();
        }
    }
}

impl Lines {
    /// Whether a list with this many lines is quoted.
    pub fn allows(self, lines: usize) -> bool {
        self == Self::Always || self == Self::IfFew && lines <= FEW_LINES
    }
}

/// How many uses there are, in how many files, and how sure they are.
#[derive(Clone, Copy, Debug, Default, Serialize)]
#[non_exhaustive]
pub struct Tally {
    pub sites: usize,
    pub files: usize,
    pub exact: usize,
    pub guesses: usize,
    /// Those whose receiver has its type from what callers pass.
    pub flow: usize,
    /// Those that go to an interface or base.
    pub through: usize,
    /// Those that write what they use.
    pub writes: usize,
    /// Those that are requests for a route.
    #[serde(skip_serializing_if = "is_zero")]
    pub requests: usize,
}

impl Tally {
    /// Counts the links at distance 1.
    pub fn of(links: &[Link]) -> Self {
        let mut tally = Self::default();
        let mut files = FxHashSet::default();
        for link in links.iter().filter(|link| link.distance == 1) {
            let sites_if = |condition| if condition { link.sites() } else { 0 };
            tally.sites += link.sites();
            tally.exact += sites_if(link.confidence == Confidence::Exact);
            tally.guesses += sites_if(link.confidence == Confidence::Guess);
            tally.flow += sites_if(link.confidence == Confidence::Flow);
            tally.requests += sites_if(link.kind == EdgeKind::Requests);
            tally.through += sites_if(link.route.is_indirect());
            tally.writes += link.uses().filter(|(_, writes)| *writes).count();
            files.insert(&link.source.path);
        }
        Self { files: files.len(), ..tally }
    }
}
