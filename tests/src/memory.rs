//! Builds a graph from files in memory, with no index: the simplest use of the resolver.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::sync::Arc;

use ctxgraph_core::engine::{
    Dialects, FileEntry, Links, Project, check_libraries, link, specifiers,
};
use ctxgraph_core::facts::Facts;
use ctxgraph_core::graph::{Edge, Node, UnknownCall};
use ctxgraph_core::{Extension, Language, LibraryFile, Tree};

/// The text of each file of a repository, by path.
#[derive(Default)]
pub struct Files(pub BTreeMap<String, Arc<str>>);

impl Tree for Files {
    fn is_file(&self, path: &str) -> bool {
        self.0.contains_key(path)
    }

    fn is_folder(&self, path: &str) -> bool {
        let prefix = if path.is_empty() { String::new() } else { format!("{path}/") };
        self.0.range(prefix.clone()..).next().is_some_and(|(first, _)| first.starts_with(&prefix))
    }

    fn files_named(&self, name: &str) -> Vec<String> {
        self.0.keys().filter(|path| path.rsplit('/').next() == Some(name)).cloned().collect()
    }

    fn read(&self, path: &str) -> Option<Arc<str>> {
        self.0.get(path).cloned()
    }

    fn files_below(&self, folder: &str) -> Vec<String> {
        let prefix = if folder.is_empty() { String::new() } else { format!("{folder}/") };
        self.0.keys().filter(|path| path.starts_with(&prefix)).cloned().collect()
    }
}

/// The facts and links of every file that a language claims.
pub struct Extracted<'a> {
    languages: &'a [Arc<dyn Language>],
    entries: Vec<FileEntry>,
    described: Vec<(Arc<Facts>, Links)>,
    /// The files in `.ctxgraph/libraries/`.
    libraries: Vec<LibraryFile>,
    /// A line for each file that gave no valid facts.
    pub failures: Vec<String>,
}

#[derive(Default)]
pub struct Built {
    pub nodes: Vec<Node>,
    pub edges: Vec<Edge>,
    pub unknown: Vec<UnknownCall>,
}

impl<'a> Extracted<'a> {
    /// A later language takes over the extensions of an earlier one.
    pub fn new(languages: &'a [Arc<dyn Language>], files: &Files) -> Self {
        let claims = languages.iter().enumerate().flat_map(|(index, language)| {
            language.extensions().into_iter().map(move |e| (e.suffix, (index, e.label)))
        });
        let claims: HashMap<String, (usize, String)> = claims.collect();
        let (entries, described, libraries, failures) = Default::default();
        let mut all = Self { languages, entries, described, libraries, failures };
        for (path, text) in &files.0 {
            if let Some(name) = path.strip_prefix(".ctxgraph/libraries/") {
                all.libraries.push(LibraryFile::new(name.to_owned(), text.to_string()));
                continue;
            }
            let claim = path.rsplit_once('.').and_then(|(_, suffix)| claims.get(suffix));
            if let Some((language, label)) = claim
                && let Err(cause) = all.extract(path, text, *language, label)
            {
                all.failures.push(format!("{path}: {cause}"));
            }
        }
        for (language, key) in all.registered_keys() {
            let is_template = |e: &Extension| key.ends_with(&format!(".{}", e.suffix));
            let extension = languages[language].template_extensions().into_iter().find(is_template);
            if let Some((extension, text)) = extension.zip(files.0.get(&key))
                && let Err(cause) = all.extract(&key, text, language, &extension.label)
            {
                all.failures.push(format!("{key}: {cause}"));
            }
        }
        let readers: Vec<&dyn Language> = languages.iter().map(|language| &**language).collect();
        all.failures.extend(check_libraries(&readers, &all.libraries).err().map(|e| e.to_string()));
        (0..languages.len()).for_each(|language| all.link(language, files));
        all
    }

    pub fn build(&self) -> Built {
        self.with_project(|project| {
            let (graphs, joined) = project.resolve_all().expect("joins read what they wrote");
            let mut built = Built::default();
            for derived in joined {
                built.nodes.extend(derived.nodes);
                built.edges.extend(derived.edges);
            }
            built.edges.retain(|edge| !edge.ends_at_slot);
            for graph in graphs {
                built.edges.extend(graph.edges());
                built.nodes.extend(graph.nodes);
                built.unknown.extend(graph.unknown);
            }
            built
        })
    }

    /// The terms and values of the sites on a line.
    pub fn explain(&self, path: &str, line: u32) -> Option<String> {
        let file = self.entries.iter().position(|entry| entry.path == path)?;
        Some(self.with_project(|project| project.explain(file, line)))
    }

    fn registered_keys(&self) -> BTreeSet<(usize, String)> {
        let keys = |entry: &FileEntry| {
            let language = entry.language;
            entry.registered.clone().into_iter().map(move |key| (language, key))
        };
        self.entries.iter().flat_map(keys).collect()
    }

    fn with_project<T>(&self, work: impl FnOnce(&Project<'_>) -> T) -> T {
        let load = |file: usize| self.described.get(file).cloned();
        let dialects = Arc::new(Dialects::new(self.languages, &self.libraries));
        work(&Project::new(self.languages, &self.entries, &load).with_dialects(dialects))
    }

    fn extract(
        &mut self,
        path: &str,
        text: &str,
        language: usize,
        label: &str,
    ) -> Result<(), String> {
        let facts = self.languages[language].extract(path, text).map_err(|e| e.to_string())?;
        let lines = text.lines().count() as u32;
        facts.validate(lines).map_err(|error| error.to_string())?;
        self.entries.push(FileEntry {
            path: path.to_owned(),
            language,
            label: label.to_owned(),
            scope: facts.place.scope.clone(),
            registered: facts.registered_keys(),
            size: text.len() as u64,
            lines,
        });
        self.described.push((Arc::new(facts), Links::default()));
        Ok(())
    }

    fn link(&mut self, language: usize, files: &Files) {
        let own = || (0..self.entries.len()).filter(|&i| self.entries[i].language == language);
        let request = |i: usize| (&*self.entries[i].path, specifiers(&self.described[i].0));
        let requests: Vec<_> = own().map(request).collect();
        match link(&*self.languages[language], &requests, files) {
            Ok(links) => own().zip(links).for_each(|(i, links)| self.described[i].1 = links),
            Err(error) => self.failures.push(error.to_string()),
        }
    }
}
