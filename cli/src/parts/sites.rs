//! Uses of one node by another, listed under the file in which they stand.

use ctxgraph_core::answer::{List, Site, Tally};
use ctxgraph_core::graph::{Confidence, EdgeKind};
use ctxgraph_core::query::Route;

use crate::output::{Text, count};

/// The fewest line numbers that a row shows, however small `--max` is.
const MIN_LINES: usize = 12;

impl Text {
    /// How a use reaches the subject, if it does not simply name it.
    pub fn route(&mut self, site: &Site) -> &mut Self {
        let name = &site.target.qualified_name;
        match site.route {
            Route::Direct => self,
            Route::Construction => self.dim(format_args!("   constructs {name}")),
            Route::Constructor => self.dim(format_args!("   calls {name}")),
            Route::Twin => self.caution(format_args!("   twin in {}", site.target.path)),
            Route::Request => self.dim(format_args!("   requests {name}")),
            Route::Package => self.dim("   imports its package"),
            Route::Outside => self.caution("   through a base from outside"),
            _ => self.caution(format_args!("   through {name}")),
        }
    }

    /// What is done to which target: `calls Mem.Put`.
    pub fn action(&mut self, site: &Site) -> &mut Self {
        if matches!(site.route, Route::Direct | Route::Twin) {
            self.plain("   ").dim(verb(site.kind)).plain(' ').plain(&site.target.qualified_name);
        }
        self.route(site)
    }

    /// Marks whatever is less sure than the rules of scopes and types: ` (guess)`, ` (flow)`.
    pub fn doubt(&mut self, confidence: Confidence) -> &mut Self {
        match confidence {
            Confidence::Exact | Confidence::Resolved => self,
            _ => self.plain(' ').caution(format_args!("({confidence})")),
        }
    }

    fn write_mark(&mut self, writes: bool) {
        if writes {
            self.plain(' ').name("(write)");
        }
    }

    /// `3 calls in 2 files, all exact`, without ending the line.
    pub fn tally(&mut self, tally: &Tally, noun: &str) -> &mut Self {
        let only_requests = noun == "call" && tally.requests > 0 && tally.requests == tally.sites;
        self.plain(count(tally.sites, if only_requests { "request" } else { noun }));
        if tally.sites > 0 {
            self.plain(" in ").plain(count(tally.files, "file"));
        }
        if tally.writes > 0 {
            self.plain(", ").plain(count(tally.writes, "write"));
        }
        if tally.requests > 0 && tally.requests < tally.sites {
            self.plain(", ").plain(count(tally.requests, "request"));
        }
        if tally.through > 0 {
            self.plain(format_args!(", {} through an interface or base", tally.through));
        }
        self.confidence(tally)
    }

    pub fn confidence(&mut self, tally: &Tally) -> &mut Self {
        match tally.exact {
            0 => &mut *self,
            exact if exact == tally.sites => self.plain(", all exact"),
            exact => self.plain(format_args!(", {exact} exact")),
        };
        if tally.flow > 0 {
            self.plain(", ").caution(format_args!("{} by flow", tally.flow));
        }
        if tally.guesses > 0 {
            self.plain(", ").caution(count(tally.guesses, "guess"));
        }
        self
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

/// Writes the sites under headings for the distance and the file. A site that has its source text
/// takes a row for each line, `line  details  text`, and any other one row, `lines  details`.
pub fn write_by_file(sites: &List<Site>, text: &mut Text, details: impl FnMut(&mut Text, &Site)) {
    write_by_file_at(0, sites, text, details);
}

/// The same, indented by some levels.
pub fn write_by_file_at(
    margin: usize,
    sites: &List<Site>,
    text: &mut Text,
    mut details: impl FnMut(&mut Text, &Site),
) {
    for level in sites.items.chunk_by(|a, b| a.distance == b.distance) {
        if level[0].distance > 1 {
            text.indent(margin).name(format_args!("at distance {}:", level[0].distance)).end();
        }
        for file in level.chunk_by(|a, b| a.path == b.path) {
            text.indent(margin).path(&file[0].path).end();
            for site in file {
                if site.texts.is_empty() {
                    write_lines(text.indent(margin + 1), site, ", ", sites.max);
                    details(text.plain("  "), site);
                    text.doubt(site.confidence).end();
                }
                let uses: Vec<_> = site.lines.iter().zip(&site.texts).zip(&site.writes).collect();
                for on_line in uses.chunk_by(|(a, _), (b, _)| a.0 == b.0) {
                    let ((line, source), _) = on_line[0];
                    details(text.indent(margin + 1).number(line).plain("  "), site);
                    text.write_mark(on_line.iter().any(|(_, writes)| **writes));
                    text.doubt(site.confidence).plain("   ").line(source);
                }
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
        text.write_mark(site.writes.get(index) == Some(&true));
    }
    if shown < lines.len() {
        text.plain(' ').caution(format_args!("... of {}", lines.len()));
    }
}
