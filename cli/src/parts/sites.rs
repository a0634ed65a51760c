//! Uses of one node by another, listed under the file in which they stand.

use ctxgraph_core::graph::{Confidence, Direction, EdgeKind};
use ctxgraph_core::query::{Link, Route};
use rustc_hash::FxHashSet;
use serde::Serialize;

use super::{List, Symbol};
use crate::output::{Text, count};

/// The fewest line numbers that a row shows, however small `--max` is.
const MIN_LINES: usize = 12;

#[derive(Debug, Serialize)]
pub struct Site {
    /// Of the source, and so of the lines.
    pub path: String,
    pub lines: Vec<u32>,
    pub kind: EdgeKind,
    pub confidence: Confidence,
    pub route: Route,
    pub distance: u32,
    pub source: Symbol,
    pub target: Symbol,
}

impl From<Link> for Site {
    fn from(link: Link) -> Self {
        let Link { source, kind, target, confidence, lines, distance, route, .. } = link;
        let (path, source, target) = (source.path.clone(), source.into(), target.into());
        Self { path, lines, kind, confidence, route, distance, source, target }
    }
}

impl Site {
    pub fn far_end(&self, direction: Direction) -> &Symbol {
        match direction {
            Direction::Outgoing => &self.target,
            Direction::Incoming => &self.source,
        }
    }

    /// How the use reaches the subject, if it does not simply name it.
    pub fn write_route(&self, text: &mut Text) {
        let name = &self.target.qualified_name;
        match self.route {
            Route::Direct => text,
            Route::Construction => text.dim(format_args!("   constructs {name}")),
            Route::Constructor => text.dim(format_args!("   calls {name}")),
            Route::Twin => text.caution(format_args!("   twin in {}", self.target.path)),
            Route::Package => text.dim("   imports its package"),
            _ => text.caution(format_args!("   through {name}")),
        };
    }

    /// What is done to which target: `calls Mem.Put`.
    pub fn write_action(&self, text: &mut Text) {
        match self.route {
            Route::Direct | Route::Twin => {
                let name = &self.target.qualified_name;
                text.plain("   ").dim(verb(self.kind)).plain(' ').plain(name);
                if self.route == Route::Twin {
                    self.write_route(text);
                }
            }
            _ => self.write_route(text),
        }
    }

    pub fn write_guess(&self, text: &mut Text) {
        if self.confidence == Confidence::Guess {
            text.plain(' ').caution("(guess)");
        }
    }
}

/// An edge kind as what its source does.
fn verb(kind: EdgeKind) -> &'static str {
    match kind {
        EdgeKind::Params => "takes",
        EdgeKind::References => "uses",
        other => other.as_str(),
    }
}

/// Writes a row for each site, `lines  details`, under headings for the distance and the file.
pub fn write_by_file(
    sites: &List<Site>,
    text: &mut Text,
    mut details: impl FnMut(&mut Text, &Site),
) {
    for level in sites.items.chunk_by(|a, b| a.distance == b.distance) {
        if level[0].distance > 1 {
            text.name(format_args!("at distance {}:", level[0].distance)).end();
        }
        for file in level.chunk_by(|a, b| a.path == b.path) {
            text.path(&file[0].path).end();
            for site in file {
                write_lines(text.plain("  "), site, ", ", sites.max);
                details(text.plain("  "), site);
                site.write_guess(text);
                text.end();
            }
        }
    }
}

/// The lines of a site. An edge that is written nowhere stands at its source.
pub fn write_lines(text: &mut Text, site: &Site, separator: &str, max: usize) {
    let own = [site.source.line];
    let lines = if site.lines.is_empty() { &own[..] } else { &site.lines };
    let shown = lines.len().min(max.max(MIN_LINES));
    for (index, line) in lines[..shown].iter().enumerate() {
        text.plain(if index == 0 { "" } else { separator }).number(line);
    }
    if shown < lines.len() {
        text.plain(' ').caution(format_args!("... of {}", lines.len()));
    }
}

/// How many uses there are, in how many files, and how sure they are.
#[derive(Clone, Copy, Debug, Default, Serialize)]
pub struct Tally {
    pub sites: usize,
    pub files: usize,
    pub exact: usize,
    pub guesses: usize,
    /// Those that go to an interface or base.
    pub through: usize,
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
            tally.through += sites_if(link.route == Route::Through);
            files.insert(&link.source.path);
        }
        Self { files: files.len(), ..tally }
    }

    /// `3 calls in 2 files, all exact`, without ending the line.
    pub fn write(&self, text: &mut Text, noun: &str) {
        text.plain(count(self.sites, noun));
        if self.sites > 0 {
            text.plain(" in ").plain(count(self.files, "file"));
        }
        if self.through > 0 {
            text.plain(format_args!(", {} through an interface or base", self.through));
        }
        self.write_confidence(text);
    }

    pub fn write_confidence(&self, text: &mut Text) {
        match self.exact {
            0 => &mut *text,
            exact if exact == self.sites => text.plain(", all exact"),
            exact => text.plain(format_args!(", {exact} exact")),
        };
        if self.guesses > 0 {
            text.plain(", ").caution(count(self.guesses, "guess"));
        }
    }
}
