//! Reads a SCIP index as [`Answers`].
//!
//! An index seldom holds the text that it was made from, so each of its ranges is held against the
//! files as they are now, and an index that does not fit them is refused.

mod document;
mod lines;
mod symbols;

use std::fs;
use std::path::Path;
use std::time::SystemTime;

use ctxgraph_core::graph::{Direction, EdgeKind, Graph, NodeKey, NodeKind};
use percent_encoding::percent_decode_str;
use protobuf::Message;
use rustc_hash::FxHashMap;
use scip::types::Index as ScipIndex;

use super::answers::{Answers, File, Input, Unit, checksum};
use super::watch::content;
use crate::{Error, Index, Result, Snapshot};
use document::Document;
use symbols::Symbols;

/// Beside the sources, these may hold the settings that the indexer ran with.
const SETTINGS: [&str; 7] = ["json", "toml", "yaml", "yml", "cfg", "ini", "lock"];

pub(crate) fn read_scip(index: &Index, file: &Path) -> Result<Answers> {
    let refuse = |reason: String| Error::Answers { file: file.to_owned(), reason };
    let bytes = fs::read(file).map_err(|cause| Error::io("read", file, cause))?;
    let made = fs::metadata(file).and_then(|found| found.modified()).ok();
    let scip = parse(&bytes).map_err(refuse)?;
    drop(bytes);
    let graph = index.fresh()?;
    let folder = project_folder(&scip, file, &graph).map_err(refuse)?;

    let (mut documents, mut unindexed, mut misfits) = (Vec::new(), Vec::new(), Vec::new());
    for given in &scip.documents {
        let Some(path) = inside(&folder, &given.relative_path) else { continue };
        if graph.node(NodeKey::of_file(&path))?.is_some() {
            match Document::read(&graph, &path, given, made.unwrap_or(SystemTime::UNIX_EPOCH))? {
                Ok(document) => documents.push(document),
                Err(misfit) => misfits.push(misfit),
            }
        } else if graph.root().join(&path).exists() {
            unindexed.push(path);
        } else if !index.is_ignored(&path)? {
            misfits.push(format!("{path} does not exist"));
        }
    }
    let published = published_packages(&graph)?;
    let mut symbols = Symbols::new(&scip, &documents, &published);
    misfits.extend(documents.iter().filter_map(|document| symbols.misfit(document)));
    if let Some(first) = misfits.first() {
        return Err(refuse(format!(
            "it was made from other sources than these ({} of its {} files: {first}): run the indexer again",
            misfits.len(),
            scip.documents.len(),
        )));
    }

    let mut units = Units::new(&graph, &folder, unindexed);
    for document in &documents {
        let (sites, cited) = symbols.sites(document);
        units.add(document, File { path: document.path.clone(), sites }, &cited);
    }
    Ok(Answers {
        origin: format!("{} {folder}", scip.metadata.tool_info.name),
        partial: true,
        units: units.with_imports()?,
        definitions: symbols.into_definitions(),
        ..Answers::default()
    })
}

fn published_packages(graph: &Snapshot) -> Result<Vec<String>> {
    let mut names = Vec::new();
    for path in graph.files()? {
        names.extend(graph.node(NodeKey::of_file(&path))?.and_then(|file| file.package));
    }
    names.dedup();
    Ok(names)
}

fn parse(bytes: &[u8]) -> Result<ScipIndex, String> {
    let scip = ScipIndex::parse_from_bytes(bytes)
        .map_err(|cause| format!("it is damaged, or no SCIP index ({cause})"))?;
    if scip.metadata.is_none() {
        return Err("it is no SCIP index: it has no metadata".to_owned());
    }
    if scip.documents.is_empty() {
        return Err("it lists no files".to_owned());
    }
    Ok(scip)
}

/// The folder that the index's paths start at. It may have been made in another checkout.
fn project_folder(scip: &ScipIndex, file: &Path, graph: &Snapshot) -> Result<String, String> {
    let stated = percent_decode_str(&scip.metadata.project_root).decode_utf8_lossy();
    let stated = stated.trim_end_matches('/');
    let beside = crate::real_path(file).ok().and_then(|file| {
        Some(file.parent()?.strip_prefix(graph.root()).ok()?.to_str()?.replace('\\', "/"))
    });
    let tails = stated.match_indices('/').map(|(slash, _)| stated[slash + 1..].to_owned());
    let found = |folder: &String| {
        let paths = scip.documents.iter().filter_map(|one| inside(folder, &one.relative_path));
        paths.filter(|path| graph.catalog().record(path).is_some()).count()
    };
    let candidates = tails.chain(beside).chain([String::new()]);
    let best =
        candidates.map(|folder| (found(&folder), folder)).min_by_key(|one| usize::MAX - one.0);
    best.filter(|best| best.0 > 0).map(|best| best.1).ok_or_else(|| {
        let first = &scip.documents[0].relative_path;
        format!(
            "it was made from other sources: none of its files, such as {first}, is indexed here"
        )
    })
}

/// A document's path from the root, unless it leads out of the repository.
fn inside(folder: &str, relative: &str) -> Option<String> {
    if relative.starts_with('/') || folder.starts_with('/') {
        return None;
    }
    let mut parts = Vec::new();
    for part in folder.split('/').chain(relative.split(['/', '\\'])) {
        match part {
            "" | "." => {}
            ".." => _ = parts.pop()?,
            _ => parts.push(part),
        }
    }
    Some(parts.join("/")).filter(|path| crate::paths::stays_below(path))
}

/// A unit for each file. An index does not say what its compiler read, so a file is taken to rest
/// on the files that it cites or imports, and on the settings, which the first unit holds.
struct Units<'a> {
    graph: &'a Snapshot,
    units: Vec<Unit>,
    by_path: FxHashMap<String, usize>,
}

impl<'a> Units<'a> {
    fn new(graph: &'a Snapshot, folder: &str, unindexed: Vec<String>) -> Self {
        let beside = fs::read_dir(graph.root().join(folder)).into_iter().flatten().flatten();
        let is_setting = |name: &String| {
            !name.starts_with('.')
                && name.rsplit('.').next().is_some_and(|end| SETTINGS.contains(&end))
        };
        let names = beside.filter_map(|entry| entry.file_name().into_string().ok());
        let settings = names.filter(is_setting).filter_map(|name| inside(folder, &name));
        let manifests = graph.catalog().linkers.iter().flat_map(|linker| &linker.manifests);
        let manifests = manifests.map(|manifest| manifest.path.clone());
        let inputs =
            settings.chain(manifests).chain(unindexed).map(|path| input(graph, path)).collect();
        Self {
            graph,
            units: vec![Unit { inputs, ..Unit::default() }],
            by_path: FxHashMap::default(),
        }
    }

    fn add(&mut self, document: &Document, file: File, cited: &[&str]) {
        let depends: Vec<usize> = cited.iter().map(|path| self.of(path)).collect();
        let index = self.of(&document.path);
        let unit = &mut self.units[index];
        let path = document.path.clone();
        unit.inputs.push(Input { path, listing: None, checksum: Some(document.checksum) });
        unit.depends.extend(depends.into_iter().chain([0]));
        unit.files.push(file);
    }

    fn of(&mut self, path: &str) -> usize {
        if let Some(&index) = self.by_path.get(path) {
            return index;
        }
        self.by_path.insert(path.to_owned(), self.units.len());
        self.units
            .push(Unit { inputs: vec![input(self.graph, path.to_owned())], ..Unit::default() });
        self.units.len() - 1
    }

    fn with_imports(mut self) -> Result<Vec<Unit>> {
        let mut next = 1;
        while let Some(unit) = self.units.get(next) {
            for path in imported_files(self.graph, &unit.inputs[0].path)? {
                let imported = self.of(&path);
                self.units[next].depends.push(imported);
            }
            next += 1;
        }
        Ok(self.units)
    }
}

fn input(graph: &Snapshot, path: String) -> Input {
    let checksum = content(&graph.root().join(&path)).map(|bytes| checksum(&bytes));
    Input { path, listing: None, checksum }
}

fn imported_files(graph: &Snapshot, path: &str) -> Result<Vec<String>> {
    let ends = |key, kind| -> Result<Vec<NodeKey>> {
        let edges = graph.edges(key, Direction::Outgoing)?.into_iter();
        Ok(edges.filter(|edge| edge.kind == kind).map(|edge| edge.target).collect())
    };
    let (mut keys, mut files) = (ends(NodeKey::of_file(path), EdgeKind::Imports)?, Vec::new());
    while let Some(key) = keys.pop() {
        match graph.node(key)? {
            Some(node) if node.kind == NodeKind::Package => {
                keys.extend(ends(key, EdgeKind::Defines)?)
            }
            node => files.extend(node.map(|node| node.path)),
        }
    }
    Ok(files)
}
