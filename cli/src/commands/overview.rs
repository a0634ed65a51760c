//! `overview`: every file with its summary and top-level symbols.
//!
//! A tree with more files than fit is folded. The room goes first to showing its folders, largest
//! first, and only what is left to the files in them.

use std::collections::{BTreeSet, BinaryHeap};

use anyhow::Result;
use ctxgraph_core::graph::{Graph, Node, NodeKey, NodeKind};
use ctxgraph_core::query::Place;
use serde::Serialize;

use super::{Max, symbols};
use crate::output::{Answer, Text, count};
use crate::parts::List;
use crate::session::{Session, View};

pub const MAX: usize = 100;

/// The stems of the files that speak for their folder.
const FOLDER_FILES: &[&str] = &["__init__", "index", "mod"];

/// List every file with its summary and top-level symbols
///
/// A tree with more files than --max is folded into folders.
#[derive(Debug, clap::Args)]
pub struct Args {
    /// The folder to list [default: the root]
    #[arg(value_name = "DIR")]
    folder: Option<String>,

    #[command(flatten)]
    max: Max,
}

#[derive(Debug, Serialize)]
#[serde(untagged)]
pub enum Overview {
    Folder(Listing),
    File(symbols::Symbols),
}

#[derive(Debug, Serialize)]
pub struct Listing {
    path: String,
    files: usize,
    /// The number of entries that are whole folders.
    folded: usize,
    entries: List<Entry>,
}

#[derive(Debug, Serialize)]
#[serde(tag = "kind", rename_all = "lowercase")]
enum Entry {
    File {
        path: String,
        summary: String,
        symbols: List<String>,
    },
    /// Unless it is `whole`, it stands only for the files directly in the folder.
    Folder {
        path: String,
        summary: String,
        files: usize,
        whole: bool,
    },
}

/// What takes one entry.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Part<'p> {
    path: &'p str,
    /// The sorted paths below it, or a file's own.
    files: &'p [String],
    /// It stands for its subfolders too.
    whole: bool,
}

pub fn run(args: &Args, session: &Session) -> Result<()> {
    session.print(&answer(&session.view()?, args.folder.as_deref(), args.max.or(MAX, session))?)
}

/// The path of a file gives its symbols.
pub fn answer(view: &View, path: Option<&str>, max: usize) -> Result<Overview> {
    let path = match path.filter(|path| !path.is_empty()).map(|p| view.place(p)).transpose()? {
        None => String::new(),
        Some(Place::Folder(path)) => path,
        Some(file) => {
            return Ok(Overview::File(symbols::of_place(view, file, max.max(symbols::MAX))?));
        }
    };
    let files = view.files_below(&path)?;
    let parts = fold(Part { path: &path, files: &files, whole: true }, max);
    let entries: Result<Vec<_>> =
        parts.iter().take(max).map(|part| part.entry(view, max)).collect();
    let entries = List { total: parts.len(), items: entries?, max };
    let folded = parts.iter().filter(|part| !part.is_file()).count();
    let path = if path.is_empty() { ".".to_owned() } else { path.clone() };
    Ok(Overview::Folder(Listing { path, files: files.len(), folded, entries }))
}

/// Covers a folder with at most `max` parts, unless it has more children than that.
fn fold(top: Part<'_>, max: usize) -> Vec<Part<'_>> {
    let (mut parts, folders): (Vec<_>, Vec<_>) = top.children().partition(Part::is_file);
    let mut closed: BinaryHeap<_> = folders.into_iter().map(|f| (f.files.len(), f)).collect();
    while let Some((_, folder)) = closed.pop() {
        let (files, folders): (Vec<_>, Vec<_>) = folder.children().partition(Part::is_file);
        let room = max.saturating_sub(parts.len() + closed.len()).max(1);
        if folders.is_empty() || folders.len() + files.len().min(1) > room {
            parts.push(folder);
            continue;
        }
        closed.extend(folders.into_iter().map(|folder| (folder.files.len(), folder)));
        parts.extend((!files.is_empty()).then_some(Part { whole: false, ..folder }));
    }
    // Files of some folders and not of others would mislead, so they open a level at a time.
    let level = |part: &Part| part.path.matches('/').count();
    let levels: BTreeSet<_> = parts.iter().filter(|part| !part.is_file()).map(level).collect();
    for next in levels {
        let opened = parts.iter().flat_map(|&part| match part.own_files() {
            Some(files) if level(&part) == next => files,
            _ => vec![part],
        });
        match opened.collect::<Vec<_>>() {
            opened if opened.len() <= max => parts = opened,
            _ => break,
        }
    }
    // A cut list should lose files rather than whole folders.
    let cut = parts.len() > max;
    parts.sort_by_key(|part| (cut && part.is_file(), part.path));
    parts
}

impl<'p> Part<'p> {
    fn is_file(&self) -> bool {
        matches!(self.files, [only] if only == self.path)
    }

    /// The files that a folder stands for, if all of them lie directly in it.
    fn own_files(self) -> Option<Vec<Self>> {
        if self.is_file() {
            return None;
        }
        let files: Vec<_> = self.children().filter(Part::is_file).collect();
        (!self.whole || files.len() == self.files.len()).then_some(files)
    }

    fn children(self) -> impl Iterator<Item = Part<'p>> {
        let start = if self.path.is_empty() { 0 } else { self.path.len() + 1 };
        let child = move |path: &'p str| {
            path[start..].find('/').map_or(path, |slash| &path[..start + slash])
        };
        let mut rest = self.files;
        std::iter::from_fn(move || {
            let path = child(rest.first()?);
            let length = rest.iter().take_while(|file| child(file) == path).count();
            Some(Part { path, files: rest.split_off(..length)?, whole: true })
        })
    }

    fn entry(&self, view: &View, max: usize) -> Result<Entry> {
        let path = self.path.to_owned();
        if !self.is_file() {
            let files = self.own_files().map_or(self.files.len(), |files| files.len());
            return Ok(Entry::Folder {
                path,
                summary: self.summary(view)?,
                files,
                whole: self.whole,
            });
        }
        let (file, mut top): (Vec<Node>, Vec<Node>) =
            view.graph.nodes_in(&path)?.into_iter().partition(|node| node.kind == NodeKind::File);
        top.retain(|node| node.name == node.qualified_name);
        top.sort_by_key(|node| (node.kind == NodeKind::Variable, node.name.starts_with('_')));
        let symbols = List::aside(top.into_iter().map(|node| node.name), max);
        let summary = file.into_iter().map(|file| file.summary).collect();
        Ok(Entry::File { path, summary, symbols })
    }

    fn summary(&self, view: &View) -> Result<String> {
        let speaks = |file: &&String| {
            let stem = file[self.path.len() + 1..].split_once('.').map(|(stem, _)| stem);
            stem.is_some_and(|stem| FOLDER_FILES.contains(&stem))
        };
        let files = self.files.iter().filter(speaks).map(|file| NodeKey::of_file(file));
        for key in [NodeKey::of_package(self.path)].into_iter().chain(files) {
            if let Some(node) = view.graph.node(key)?.filter(|node| !node.summary.is_empty()) {
                return Ok(node.summary);
            }
        }
        Ok(String::new())
    }
}

impl Answer for Overview {
    fn write(&self, text: &mut Text) {
        match self {
            Self::File(symbols) => symbols.write(text),
            Self::Folder(listing) => listing.write(text),
        }
    }
}

impl Listing {
    fn write(&self, text: &mut Text) {
        text.plain(count(self.files, "file"));
        if self.path != "." {
            text.plain(" in ").path(&self.path);
        }
        if self.folded > 0 {
            let folders = count(self.folded, "folder");
            text.plain(", ").caution(format_args!("with {folders} folded"));
            text.dim("; give a folder's path to open it");
        }
        text.end();
        for entry in &self.entries.items {
            let (Entry::File { path, summary, .. } | Entry::Folder { path, summary, .. }) = entry;
            text.path(path);
            if let Entry::Folder { files, whole, .. } = entry {
                text.path(if *whole { "/" } else { "/*" }).plain("  ").plain(count(*files, "file"));
            }
            if !summary.is_empty() {
                text.dim("  # ").dim(summary);
            }
            text.end();
            if let Entry::File { symbols, .. } = entry
                && !symbols.is_empty()
            {
                symbols.write_inline(text.plain("  "), |text, name| _ = text.plain(name));
                text.end();
            }
        }
        self.entries.write_cut(text, "entries");
    }
}
