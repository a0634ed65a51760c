//! `overview`: every file with its summary and top-level symbols.
//!
//! A tree with more files than fit is folded. The room goes first to showing its folders, largest
//! first, and only what is left to the files in them.

use std::collections::{BTreeSet, BinaryHeap};

use serde::Serialize;

use super::codebase::{Codebase, files_below, unread_if};
use super::error::Result;
use super::find::Finder;
use super::list::List;
use super::orientation::Orientation;
use super::question::{Question, Tests};
use super::symbols::{self, Symbols};
use super::unread::Unread;
use crate::graph::{Node, NodeFlags, NodeKey, NodeKind};
use crate::query::Place;

/// A file's symbols are short, so they get this much room however small `max` is.
const LEAST_SYMBOLS: usize = 300;

/// The stems of the files that speak for their folder.
const FOLDER_FILES: &[&str] = &["__init__", "index", "lib.rs", "mod"];

#[derive(Debug, Serialize)]
#[serde(untagged)]
pub enum Overview {
    Folder(Listing),
    File(Symbols),
}

#[derive(Debug, Serialize)]
#[non_exhaustive]
pub struct Listing {
    /// On the first page of the root.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub orientation: Option<Box<Orientation>>,
    pub path: String,
    pub files: usize,
    /// The number of entries that are whole folders.
    pub folded: usize,
    pub entries: List<OverviewEntry>,
    /// The source files that no language has read, if nothing was found.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub unread: Vec<Unread>,
}

#[derive(Debug, Serialize)]
#[serde(tag = "kind", rename_all = "lowercase")]
pub enum OverviewEntry {
    #[non_exhaustive]
    File { path: String, summary: String, symbols: List<String> },
    /// Unless it is `whole`, it stands only for the files directly in the folder.
    #[non_exhaustive]
    Folder { path: String, summary: String, files: usize, whole: bool },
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

/// An empty target is the root, and a file gives its symbols.
pub fn overview(codebase: &dyn Codebase, question: &Question) -> Result<Overview> {
    let max = question.max;
    let place = (!question.target.is_empty()).then(|| Finder::new(codebase, question).place());
    let path = match place.transpose()? {
        None => String::new(),
        Some(Place::Folder(path)) => path,
        Some(file) => {
            let symbols = question.clone().max(max.max(LEAST_SYMBOLS));
            return Ok(Overview::File(symbols::of_place(codebase, file, &symbols)?));
        }
    };
    let mut files = files_below(codebase, &path)?;
    let all_files = files.len();
    if question.tests == Tests::Hide {
        files = without_tests(codebase, files)?;
    }
    let parts = fold(Part { path: &path, files: &files, whole: true }, max);
    let entries: Result<Vec<_>> = parts
        .iter()
        .skip(question.offset)
        .take(max)
        .map(|part| part.entry(codebase, max))
        .collect();
    let mut entries = List::first_of(entries?, parts.len(), max);
    entries.offset = question.offset.min(parts.len());
    entries.hidden.tests = all_files - files.len();
    let folded = parts.iter().filter(|part| !part.is_file()).count();
    let is_start = path.is_empty() && question.offset == 0 && all_files > 0;
    let orientation = is_start.then(|| Orientation::of(codebase).map(Box::new)).transpose()?;
    let path = if path.is_empty() { ".".to_owned() } else { path.clone() };
    let unread = unread_if(files.is_empty(), codebase);
    Ok(Overview::Folder(Listing { orientation, path, files: files.len(), folded, entries, unread }))
}

pub(super) fn speaks_for_its_folder(name: &str) -> bool {
    FOLDER_FILES.contains(&name)
        || name.split_once('.').is_some_and(|(stem, _)| FOLDER_FILES.contains(&stem))
}

fn without_tests(codebase: &dyn Codebase, files: Vec<String>) -> Result<Vec<String>> {
    let mut kept = Vec::new();
    for path in files {
        let file = codebase.node(NodeKey::of_file(&path))?;
        kept.extend(file.filter(|file| !file.flags.contains(NodeFlags::IN_TESTS)).map(|_| path));
    }
    Ok(kept)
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

    fn entry(&self, codebase: &dyn Codebase, max: usize) -> Result<OverviewEntry> {
        let path = self.path.to_owned();
        if !self.is_file() {
            let files = self.own_files().map_or(self.files.len(), |files| files.len());
            return Ok(OverviewEntry::Folder {
                path,
                summary: self.summary(codebase)?,
                files,
                whole: self.whole,
            });
        }
        let (file, mut top): (Vec<Node>, Vec<Node>) =
            codebase.nodes_in(&path)?.into_iter().partition(|node| node.kind == NodeKind::File);
        top.retain(|node| node.name == node.qualified_name);
        top.sort_by_key(|node| (node.kind == NodeKind::Variable, node.name.starts_with('_')));
        let symbols = List::aside(top.into_iter().map(|node| node.name), max);
        let summary = file.into_iter().map(|file| file.summary).collect();
        Ok(OverviewEntry::File { path, summary, symbols })
    }

    fn summary(&self, codebase: &dyn Codebase) -> Result<String> {
        let speaks = |file: &&String| speaks_for_its_folder(&file[self.path.len() + 1..]);
        let files = self.files.iter().filter(speaks).map(|file| NodeKey::of_file(file));
        for key in [NodeKey::of_package(self.path)].into_iter().chain(files) {
            if let Some(node) = codebase.node(key)?.filter(|node| !node.summary.is_empty()) {
                return Ok(node.summary);
            }
        }
        Ok(String::new())
    }
}
