//! `deps`: its flags and its text.

use anyhow::Result;
use ctxgraph_core::answer::{Deps, List, Section, Site};
use ctxgraph_core::graph::{Direction, EdgeKind, NodeKind};
use ctxgraph_core::query::Route;

use super::{Page, SYMBOL_HELP, depths, edge_kinds};
use crate::output::{Answer, Text};
use crate::parts::{label, write_by_file_at, write_lines};
use crate::session::Session;

pub const MAX: usize = 40;

/// The kinds of edge in the order in which they are shown, each with its two headings.
const HEADINGS: &[(EdgeKind, &str, &str)] = &[
    (EdgeKind::Imports, "imports", "imported by"),
    (EdgeKind::Defines, "defines", "defined in"),
    (EdgeKind::Extends, "extends", "extended by"),
    (EdgeKind::Implements, "implements", "implemented by"),
    (EdgeKind::Overrides, "overrides", "overridden by"),
    (EdgeKind::Handles, "handled by", "handles"),
    (EdgeKind::Calls, "calls", "called by"),
    (EdgeKind::Requests, "requests", "requested by"),
    (EdgeKind::Params, "takes", "taken by"),
    (EdgeKind::Returns, "returns", "returned by"),
    (EdgeKind::References, "references", "referenced by"),
];

/// Show all relationships of a file or symbol
///
/// What it imports, what imports it, what it defines, and its calls and other uses, out and in. A
/// file, folder or type stands for all that it holds. --max bounds each section.
#[derive(Debug, clap::Args)]
#[command(after_help = SYMBOL_HELP)]
pub struct Args {
    /// A file, a folder or a symbol
    #[arg(value_name = "PATH|SYMBOL")]
    target: String,

    /// Show only this kind of edge
    #[arg(long, value_name = "EDGE", value_parser = edge_kinds())]
    kind: Option<EdgeKind>,

    /// Go on from what is found, N steps in all
    #[arg(long, value_name = "N", default_value = "1", value_parser = depths)]
    depth: u32,

    #[command(flatten)]
    page: Page,
}

pub fn run(args: &Args, session: &Session) -> Result<()> {
    let view = session.view()?;
    let question = args.page.question(view, &args.target, MAX, session)?;
    session.print(&view.graph.deps(&question.kind(args.kind).depth(args.depth))?)
}

impl Answer for Deps {
    fn write(&self, text: &mut Text) {
        self.about.write(text);
        if self.outgoing.is_empty() && self.incoming.is_empty() {
            text.line("no edges");
        }
        for &(kind, out, into) in HEADINGS {
            let ways = [
                (&self.outgoing, Direction::Outgoing, out),
                (&self.incoming, Direction::Incoming, into),
            ];
            for (sections, direction, heading) in ways {
                if let Some(section) = sections.iter().find(|section| section.kind == kind) {
                    let is_quoted = section.edges.items.iter().any(|site| !site.texts.is_empty());
                    let List { total, hidden, .. } =
                        if is_quoted { &section.edges } else { &section.sites };
                    text.name(heading)
                        .line(format_args!(" ({})", total + hidden.tests + hidden.path));
                    if is_quoted {
                        write_quoted(section, direction, text);
                    } else {
                        write_section(section, direction, text);
                    }
                }
            }
        }
        text.unread(&self.unread);
        text.mentions(self.mentions.as_ref());
    }
}

/// A row for each line of source.
fn write_quoted(section: &Section, direction: Direction, text: &mut Text) {
    write_by_file_at(1, &section.edges, text, |text, site| match direction {
        Direction::Outgoing => _ = text.reference(&site.target),
        Direction::Incoming => _ = text.plain(label(&site.source)).route(site),
    });
    text.rest_of_page(&section.edges, "entries");
}

/// A line for each file, continued on further lines when it grows long.
fn write_section(section: &Section, direction: Direction, text: &mut Text) {
    let together = |a: &Site, b: &Site| {
        a.distance == b.distance && a.far_end(direction).path == b.far_end(direction).path
    };
    let mut distance = 1;
    for file in section.sites.items.chunk_by(together) {
        if std::mem::replace(&mut distance, file[0].distance) != file[0].distance {
            text.dim(format_args!("  at distance {distance}:")).end();
        }
        text.plain("  ").path(&file[0].far_end(direction).path);
        for (index, site) in file.iter().enumerate() {
            let far = site.far_end(direction);
            let whole_file = site.kind == EdgeKind::Imports || site.kind == EdgeKind::Defines;
            if far.is_definition() || direction == Direction::Incoming && !whole_file {
                text.separate(if index == 0 { " " } else { "," }, "    ").plain(label(far));
            }
            write_position(section, site, direction, text);
            text.doubt(site.confidence);
        }
        text.end();
    }
    text.rest_of_page(&section.sites, "entries");
}

/// Where a target is defined, or where a source uses the subject.
fn write_position(section: &Section, site: &Site, direction: Direction, text: &mut Text) {
    let far = site.far_end(direction);
    if direction == Direction::Incoming && site.kind != EdgeKind::Defines {
        write_lines(text.plain(':'), site, ",", section.sites.max);
    } else if far.is_definition() {
        text.plain(':').number(far.line);
    } else if far.kind == NodeKind::Package {
        text.dim(" (package)");
    }
    match site.route {
        Route::Through => text.caution(format_args!(" (through {})", site.target.qualified_name)),
        Route::Outside => text.caution(" (through a base from outside)"),
        Route::Twin => text.caution(" (twin)"),
        Route::Package => text.dim(" (its package)"),
        _ => text,
    };
}
