//! Resolves, in memory, the working tree with some of its files put back as they were.
//!
//! The index knows nothing of a definition that is gone. Here it exists again, so whatever binds to
//! it is a use that the change left behind. Files are parsed only when the resolver asks for them.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use anyhow::Result;
use ctxgraph_core::engine::{self, FileEntry, FileGraph, Links, Project};
use ctxgraph_core::facts::Facts;
use ctxgraph_core::graph::Node;
use ctxgraph_core::{Language, Located, Tree};
use rayon::prelude::*;
use rustc_hash::FxHashMap;

use super::read_text;
use crate::session::View;

/// The languages of a repository, by the extensions that they claim.
pub struct Languages {
    all: Vec<Arc<dyn Language>>,
    claims: FxHashMap<String, (usize, String)>,
}

/// One text of a file, parsed.
pub struct Described {
    pub text: String,
    pub facts: Arc<Facts>,
    /// The file's node, then its definitions.
    pub nodes: Vec<Node>,
}

impl Languages {
    pub fn new(all: Vec<Arc<dyn Language>>) -> Self {
        let claims = all.iter().enumerate().flat_map(|(index, language)| {
            language.extensions().into_iter().map(move |e| (e.suffix, (index, e.label)))
        });
        Self { claims: claims.collect(), all }
    }

    pub fn claims(&self, path: &str) -> bool {
        self.entry(path, None).is_some()
    }

    /// Describes a text on its own, which is enough to name its definitions.
    pub fn describe(&self, path: &str, text: String) -> Option<Described> {
        let mut entry = self.entry(path, None)?;
        let facts = self.extract(&entry, &text)?;
        entry.scope.clone_from(&facts.place.scope);
        let links = Links { modules: vec![Located::External; facts.imports.len()], package: None };
        let load = |_| Some((Arc::clone(&facts), links.clone()));
        let nodes = Project::new(&self.all, &[entry], &load).resolve(0).nodes;
        Some(Described { text, facts, nodes })
    }

    fn entry(&self, path: &str, scope: Option<String>) -> Option<FileEntry> {
        let (language, label) = self.claims.get(&path.rsplit_once('.')?.1.to_lowercase())?.clone();
        Some(FileEntry { path: path.to_owned(), language, label, scope, size: 0, lines: 1 })
    }

    fn extract(&self, entry: &FileEntry, text: &str) -> Option<Arc<Facts>> {
        let facts = self.all[entry.language].extract(&entry.path, text).ok()?;
        facts.validate(u32::MAX).ok().map(|()| Arc::new(facts))
    }
}

/// Resolves the files whose text `chosen` accepts, the `restored` ones, and those that share a
/// scope with one of the latter.
pub fn resolve(
    view: &View,
    languages: &Languages,
    restored: &BTreeMap<&str, &Described>,
    chosen: impl Fn(&str) -> bool + Sync,
) -> Result<Vec<FileGraph>> {
    let root = view.graph.root();
    let mut scopes: BTreeMap<_, _> = view.graph.scopes()?.into_iter().collect();
    scopes.extend(
        restored.iter().map(|(path, old)| ((*path).to_owned(), old.facts.place.scope.clone())),
    );
    let near: BTreeSet<_> =
        restored.values().filter_map(|old| old.facts.place.scope.as_ref()).collect();
    let entries: Vec<_> =
        scopes.into_iter().filter_map(|(path, s)| languages.entry(&path, s)).collect();

    let mut paths = BTreeSet::from_iter(view.index.list_files()?);
    paths.extend(restored.keys().map(|path| (*path).to_owned()));
    let tree = Files { root, paths };
    let load = |file: usize| {
        let entry = &entries[file];
        let facts = match restored.get(entry.path.as_str()) {
            Some(old) => Arc::clone(&old.facts),
            None => languages.extract(entry, &read_text(root, &entry.path)?)?,
        };
        let request = [(entry.path.as_str(), engine::specifiers(&facts))];
        let links = engine::link(&*languages.all[entry.language], &request, &tree).ok()?.pop()?;
        Some((facts, links))
    };
    let wanted = |entry: &FileEntry| {
        restored.contains_key(entry.path.as_str())
            || entry.scope.as_ref().is_some_and(|scope| near.contains(scope))
            || read_text(root, &entry.path).is_some_and(|text| chosen(&text))
    };
    let project = Project::new(&languages.all, &entries, &load);
    let files = (0..entries.len()).into_par_iter().filter(|&file| wanted(&entries[file]));
    Ok(files.map(|file| project.resolve(file)).collect())
}

/// The files on disk, and the paths of the restored ones.
struct Files<'r> {
    root: &'r std::path::Path,
    paths: BTreeSet<String>,
}

impl Tree for Files<'_> {
    fn is_file(&self, path: &str) -> bool {
        self.paths.contains(path)
    }

    fn is_folder(&self, path: &str) -> bool {
        let prefix = if path.is_empty() { String::new() } else { format!("{path}/") };
        self.paths.range(prefix.clone()..).next().is_some_and(|first| first.starts_with(&prefix))
    }

    fn files_named(&self, name: &str) -> Vec<String> {
        self.paths.iter().filter(|path| path.rsplit('/').next() == Some(name)).cloned().collect()
    }

    fn read(&self, path: &str) -> Option<Arc<str>> {
        self.is_file(path).then(|| read_text(self.root, path))?.map(Arc::from)
    }
}
