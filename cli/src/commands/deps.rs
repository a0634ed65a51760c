//! `deps`: all the relationships of a file, folder or definition, by kind and direction.

use std::collections::BTreeSet;

use anyhow::Result;
use ctxgraph_core::graph::{Direction, EdgeKind, Graph, Node, NodeKey, NodeKind};
use ctxgraph_core::query::{self, Link, Route};
use rustc_hash::FxHashMap;
use serde::Serialize;

use super::{Max, SYMBOL_HELP, depths, edge_kinds};
use crate::output::{Answer, Text};
use crate::parts::{List, Site, Subject, label, write_lines};
use crate::session::{Session, View};
use crate::view::Target;

pub const MAX: usize = 40;

/// The kinds of edge in the order in which they are shown, each with its two headings.
const HEADINGS: &[(EdgeKind, &str, &str)] = &[
    (EdgeKind::Imports, "imports", "imported by"),
    (EdgeKind::Defines, "defines", "defined in"),
    (EdgeKind::Extends, "extends", "extended by"),
    (EdgeKind::Implements, "implements", "implemented by"),
    (EdgeKind::Overrides, "overrides", "overridden by"),
    (EdgeKind::Calls, "calls", "called by"),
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
    max: Max,
}

#[derive(Debug, Serialize)]
pub struct Deps {
    #[serde(flatten)]
    about: About,
    outgoing: Vec<Section>,
    incoming: Vec<Section>,
}

#[derive(Debug, Serialize)]
struct Section {
    kind: EdgeKind,
    #[serde(flatten)]
    edges: List<Site>,
    /// For the text, which names the far end of the edges once.
    #[serde(skip)]
    sites: List<Site>,
}

/// The subject of an answer that may be about a folder.
#[derive(Debug, Serialize)]
#[serde(untagged)]
pub enum About {
    Node(Box<Subject>),
    Folder { folder: String },
}

impl About {
    /// Also gives the nodes that the target stands for.
    pub fn new(view: &View, target: Target, max: usize) -> Result<(Self, Vec<Node>)> {
        let folder = match target {
            Target::Node(found) => {
                let node = found.node.clone();
                return Ok((Self::Node(Box::new(Subject::new(*found, max))), vec![node]));
            }
            Target::Folder(folder) => folder,
        };
        let mut nodes = Vec::new();
        let mut packages = BTreeSet::new();
        for path in view.files_below(&folder)? {
            nodes.extend(view.graph.node(NodeKey::of_file(&path))?);
            packages.insert(NodeKey::of_package(path.rsplit_once('/').map_or(".", |(up, _)| up)));
        }
        for package in packages {
            nodes.extend(view.graph.node(package)?);
        }
        Ok((Self::Folder { folder }, nodes))
    }

    pub fn write(&self, text: &mut Text) {
        match self {
            Self::Node(subject) => subject.write(text),
            Self::Folder { folder } => {
                let folder = if folder.is_empty() { "." } else { folder };
                text.dim("folder ").path(folder).end();
            }
        }
    }
}

pub fn run(args: &Args, session: &Session) -> Result<()> {
    let max = args.max.or(MAX, session);
    session.print(&answer(&session.view()?, &args.target, None, args.kind, args.depth, max)?)
}

/// Without a direction it goes both ways.
pub fn answer(
    view: &View,
    target: &str,
    direction: Option<Direction>,
    kind: Option<EdgeKind>,
    depth: u32,
    max: usize,
) -> Result<Deps> {
    let (about, nodes) = About::new(view, view.target(target)?, max)?;
    let sections = |way| -> Result<Vec<Section>> {
        if direction.is_some_and(|only| only != way) {
            return Ok(Vec::new());
        }
        let mut links = query::relations(&view.graph, &nodes, way, kind, depth)?;
        // The heading names a definition's file, and `symbols` is for all that a folder defines.
        let evident = |link: &Link| {
            nodes.len() != 1 || way == Direction::Incoming && link.source.kind == NodeKind::File
        };
        links.retain(|link| kind.is_some() || link.kind != EdgeKind::Defines || !evident(link));
        Ok(sections(links, way, max))
    };
    let (outgoing, incoming) = (sections(Direction::Outgoing)?, sections(Direction::Incoming)?);
    Ok(Deps { about, outgoing, incoming })
}

fn sections(links: Vec<Link>, direction: Direction, max: usize) -> Vec<Section> {
    let section = |&(kind, ..): &(EdgeKind, _, _)| {
        let mut links: Vec<_> = links.iter().filter(|link| link.kind == kind).cloned().collect();
        let edges = List::new(links.iter().cloned(), max);
        if direction == Direction::Outgoing {
            let key = |link: &Link| (link.distance, link.target.path.clone(), link.target.line);
            links.sort_by_cached_key(|link| (key(link), link.target.id.clone(), link.confidence));
            // What is used matters here, not which member uses it.
            links.dedup_by(|a, b| a.target.id == b.target.id);
        } else {
            links = by_user(links);
        }
        (!links.is_empty()).then(|| Section { kind, edges, sites: List::new(links, max) })
    };
    HEADINGS.iter().filter_map(section).collect()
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
            Some(first) => first.lines.extend(link.lines),
            None => joined.push(link),
        }
    }
    for link in &mut joined {
        link.lines.sort_unstable();
        link.lines.dedup();
    }
    joined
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
                    text.name(heading).line(format_args!(" ({})", section.sites.total));
                    section.write(direction, text);
                }
            }
        }
    }
}

impl Section {
    /// A line for each file, continued on further lines when it grows long.
    fn write(&self, direction: Direction, text: &mut Text) {
        let together = |a: &Site, b: &Site| {
            a.distance == b.distance && a.far_end(direction).path == b.far_end(direction).path
        };
        let mut distance = 1;
        for file in self.sites.items.chunk_by(together) {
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
                self.write_position(site, direction, text);
                site.write_guess(text);
            }
            text.end();
        }
        self.sites.write_cut(text, "entries");
    }

    /// Where a target is defined, or where a source uses the subject.
    fn write_position(&self, site: &Site, direction: Direction, text: &mut Text) {
        let far = site.far_end(direction);
        if direction == Direction::Incoming && site.kind != EdgeKind::Defines {
            write_lines(text.plain(':'), site, ",", self.sites.max);
        } else if far.is_definition() {
            text.plain(':').number(far.line);
        } else if far.kind == NodeKind::Package {
            text.dim(" (package)");
        }
        match site.route {
            Route::Through => {
                text.caution(format_args!(" (through {})", site.target.qualified_name))
            }
            Route::Twin => text.caution(" (twin)"),
            Route::Package => text.dim(" (its package)"),
            _ => text,
        };
    }
}
