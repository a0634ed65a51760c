//! One state of the graph. It stays the same whatever is written meanwhile.

mod stored;

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};
use std::time::UNIX_EPOCH;

use ctxgraph_core::answer::Unread;
use ctxgraph_core::engine::{self, Join};
use ctxgraph_core::graph::{
    Direction, Edge, EdgeKind, EdgeTest, Graph, Node, NodeKey, StoreError, UnknownCall,
    UnlinkedRequest,
};
use rustc_hash::FxHashMap;
use xxhash_rust::xxh3::xxh3_64;

use crate::decode::decode_declared;
use crate::home::Home;
use crate::index::Shared;
use crate::refresh::{Job, Refreshed, Settings};
use crate::scan::ReadError;
use crate::store::{Catalog, FileId, Key, Part, Posting, Record, View};
use crate::workers::Workers;
use crate::{Damaged, Error, Info, Overlay, Result, Skipped, Stage, search};

/// The most that any config lets a source file have.
const MAX_SOURCE_BYTES: u64 = 1 << 30;

/// A [`Graph`] to query. Take one for each request: while it lives, the space of whatever has changed
/// since cannot be used again.
pub struct Snapshot {
    shared: Arc<Shared>,
    home: Home,
    /// Loaded when they are first needed.
    settings: OnceLock<Arc<Settings>>,
    view: View,
    catalog: Arc<Catalog>,
    texts: Arc<FxHashMap<String, String>>,
    /// Empty unless it came from [`Self::with_overlay`].
    overlay: Arc<Overlay>,
    /// An overlay's text index, which no other snapshot may use.
    own_search: Arc<search::Cache>,
}

impl Snapshot {
    pub(crate) fn new(shared: Arc<Shared>, home: Home, view: View, catalog: Catalog) -> Self {
        let (settings, texts, overlay, own_search) = Default::default();
        let catalog = Arc::new(catalog);
        Self { shared, home, settings, view, catalog, texts, overlay, own_search }
    }

    /// The graph as it would be if the overlay's files were on disk. All other files stay as this
    /// snapshot has them.
    ///
    /// It costs what saving those files would cost a refresh, but takes no lock and writes nothing.
    /// The result is a snapshot like any other, and can take a further overlay.
    pub fn with_overlay(&self, added: &Overlay) -> Result<Self> {
        let Shared { root, reporter, .. } = &*self.shared;
        let (settings, overlay) = (self.settings()?, self.overlay.under(added));
        let job = Job {
            root,
            settings,
            workers: &Workers::default(),
            reporter,
            overlay: &overlay,
            keep_texts: false,
            answers: None,
        };
        let refreshed = job.update_in_memory(&self.view, &self.catalog, added);
        reporter.show(Stage::Done, 0, 0);
        let Refreshed { view, catalog, .. } = refreshed?;
        let plain = Self::new(Arc::clone(&self.shared), self.home.clone(), view, catalog);
        Ok(Self { settings: self.settings.clone(), overlay: Arc::new(overlay), ..plain })
    }

    /// The same snapshot, for an answer that may cease to be wanted. `is_cancelled` is asked before
    /// each read of the index, and once it says yes the answer fails.
    pub fn until(&self, is_cancelled: impl Fn() -> bool + Send + Sync + 'static) -> Self {
        let mut view = self.view.clone();
        view.is_cancelled = Some(Arc::new(is_cancelled));
        Self {
            shared: Arc::clone(&self.shared),
            home: self.home.clone(),
            settings: self.settings.clone(),
            view,
            catalog: Arc::clone(&self.catalog),
            texts: Arc::clone(&self.texts),
            overlay: Arc::clone(&self.overlay),
            own_search: Arc::clone(&self.own_search),
        }
    }

    pub(crate) fn settings(&self) -> Result<&Settings> {
        if let Some(settings) = self.settings.get() {
            return Ok(settings);
        }
        let settings = self.shared.settings(&self.home)?;
        Ok(self.settings.get_or_init(|| Arc::new(settings)))
    }

    pub(crate) fn is_overlaid(&self) -> bool {
        self.view.is_overlaid()
    }

    pub(crate) fn with_texts(self, texts: FxHashMap<String, String>) -> Self {
        Self { texts: Arc::new(texts), ..self }
    }

    pub(crate) fn view(&self) -> &View {
        &self.view
    }

    pub(crate) fn catalog(&self) -> &Catalog {
        &self.catalog
    }

    pub fn root(&self) -> &Path {
        &self.shared.root
    }

    pub fn info(&self) -> Result<Info> {
        let mut info = Info {
            files: 0,
            lines: 0,
            nodes: BTreeMap::new(),
            edges: BTreeMap::new(),
            confidence: BTreeMap::new(),
            languages: BTreeMap::new(),
            unknown_calls: 0,
            updated: UNIX_EPOCH + self.catalog.updated,
            build_time: self.catalog.build_time,
            bytes: bytes_below(&self.view.store.folder),
            skipped: self.skipped()?,
            damaged: self.damaged()?,
            unread: self.unread().to_vec(),
        };
        for (_, file) in self.catalog.indexed() {
            info.files += 1;
            info.lines += u64::from(file.lines);
            *info.languages.entry(file.label.clone()).or_default() += 1;
        }
        for part in self.parts() {
            let counts = part?.counts()?;
            for (kind, count) in counts.nodes {
                *info.nodes.entry(kind).or_default() += count;
            }
            for ((kind, confidence), count) in counts.edges {
                *info.edges.entry(kind).or_default() += count;
                *info.confidence.entry(confidence).or_default() += count;
            }
            info.unknown_calls += counts.unknown_calls;
        }
        Ok(info)
    }

    /// By path.
    pub fn skipped(&self) -> Result<Vec<Skipped>> {
        let files = self.catalog.files.iter().filter_map(|record| {
            let reason = record.outcome.as_ref().err()?.clone();
            Some(Skipped { path: record.path.clone(), reason })
        });
        let mut skipped: Vec<Skipped> = files.chain(self.catalog.skipped.iter().cloned()).collect();
        skipped.sort_by(|a, b| a.path.cmp(&b.path));
        Ok(skipped)
    }

    /// By path.
    pub fn damaged(&self) -> Result<Vec<Damaged>> {
        Ok(self.catalog.damaged())
    }

    /// The commonest extension first.
    pub fn unread(&self) -> &[Unread] {
        &self.catalog.unread
    }

    /// The text that the lines of a file's nodes refer to, or `None` if the file is not in the graph.
    /// It is an error if the file has changed since.
    pub fn source(&self, path: &str) -> Result<Option<String>> {
        self.texts()?.read(path).map_err(|reason| Error::Source { path: path.to_owned(), reason })
    }

    /// Each indexed file, with the scope that it shares with others.
    #[doc(hidden)]
    pub fn scopes(&self) -> Result<Vec<(String, Option<String>)>> {
        Ok(self.catalog.indexed().map(|(r, file)| (r.path.clone(), file.scope.clone())).collect())
    }

    fn edges_where(
        &self,
        key: NodeKey,
        direction: Direction,
        keep: fn(&Edge) -> bool,
    ) -> Result<Vec<Edge>> {
        let mut edges = Vec::new();
        for part in self.parts_with_edges(key, direction)? {
            edges.extend(part.edges_of(key, direction)?);
        }
        edges.retain(keep);
        edges.sort_unstable();
        Ok(edges)
    }

    fn parts_with_edges(&self, key: NodeKey, direction: Direction) -> Result<Vec<Part<'_>>> {
        let postings = [Posting::home(key), Posting::target(key)];
        self.view.parts_with(if direction == Direction::Outgoing {
            &postings[..1]
        } else {
            &postings
        })
    }

    fn part_of(&self, path: &str) -> Result<Option<Part<'_>>> {
        let file = self.catalog.record(path).and_then(|record| record.outcome.as_ref().ok());
        file.map(|file| self.view.part(file.id)).transpose()
    }

    /// Those of the files by path, then the derived one.
    fn parts(&self) -> impl Iterator<Item = Result<Part<'_>>> {
        let files = self.catalog.indexed().map(|(_, file)| file.id);
        files.chain(Join::ALL.map(FileId::of_join)).map(|id| self.view.part(id))
    }
}

/// What search builds on.
impl Snapshot {
    /// A number that differs after each change of the graph.
    pub(crate) fn generation(&self) -> u64 {
        self.catalog.generation
    }

    /// Each indexed file, with a hash of its text, its extractor and the ids of its routes, which a
    /// prefix in another file changes.
    pub(crate) fn stamps(&self) -> Result<Vec<(String, u64)>> {
        let joined = self.view.part(FileId::of_join(Join::Routes))?;
        let stamp = |(record, _): (&Record, _)| {
            let own = record.content.unwrap_or(0) ^ record.extractor;
            let routes = route_keys(&joined, &record.path)?;
            Ok((record.path.clone(), routes.fold(own, |stamp, route| stamp ^ route.bits())))
        };
        self.catalog.indexed().map(stamp).collect()
    }

    pub(crate) fn texts(&self) -> Result<Texts> {
        let (shared, catalog) = (Arc::clone(&self.shared), Arc::clone(&self.catalog));
        Ok(Texts {
            shared,
            catalog,
            kept: Arc::clone(&self.texts),
            overlay: Arc::clone(&self.overlay),
        })
    }

    pub(crate) fn search_folder(&self) -> PathBuf {
        self.view.store.search_folder()
    }

    pub(crate) fn search_cache(&self) -> &search::Cache {
        if self.is_overlaid() { &self.own_search } else { &self.shared.search }
    }

    pub(crate) fn notify(&self, message: String) {
        self.shared.reporter.notify(message);
    }

    pub(crate) fn show_progress(&self, stage: Stage, done: usize, total: usize) {
        self.shared.reporter.show(stage, done, total);
    }
}

/// The texts of a snapshot's files, for any thread.
pub(crate) struct Texts {
    shared: Arc<Shared>,
    catalog: Arc<Catalog>,
    /// What a build from nothing has just read.
    kept: Arc<FxHashMap<String, String>>,
    overlay: Arc<Overlay>,
}

impl Texts {
    /// `None` unless the file is in the graph and is still what it was.
    pub fn get(&self, path: &str) -> Option<String> {
        self.read(path).ok().flatten()
    }

    fn read(&self, path: &str) -> Result<Option<String>, String> {
        if let Some(text) = self.kept.get(path) {
            return Ok(Some(text.clone()));
        }
        let Some(Record { content, outcome: Ok(file), .. }) = self.catalog.record(path) else {
            return Ok(None);
        };
        // The hash also keeps a link that took the file's place from showing another file.
        match self.overlay.read(&self.shared.root, path, true, MAX_SOURCE_BYTES).1 {
            Ok(bytes) if Some(xxh3_64(&bytes)) == *content => {
                Ok(decode_declared(&bytes, file.encoding.as_deref()).map(|decoded| decoded.text))
            }
            Err(ReadError::Io(cause)) => Err(cause.to_string()),
            _ => Err("it has changed since it was indexed".to_owned()),
        }
    }
}

impl Graph for Snapshot {
    fn node(&self, key: NodeKey) -> Result<Option<Node>, StoreError> {
        let parts = self.view.parts_with(&[Posting::home(key)])?;
        Ok(parts.iter().find_map(|part| part.node(key).transpose()).transpose()?)
    }

    fn edges(&self, key: NodeKey, direction: Direction) -> Result<Vec<Edge>, StoreError> {
        Ok(self.edges_where(key, direction, |edge| !edge.ends_at_slot)?)
    }

    fn slot_edges(&self, key: NodeKey, direction: Direction) -> Result<Vec<Edge>, StoreError> {
        Ok(self.edges_where(key, direction, |edge| edge.ends_at_slot)?)
    }

    fn degree(
        &self,
        key: NodeKey,
        direction: Direction,
        test: EdgeTest,
    ) -> Result<usize, StoreError> {
        let mut count = 0;
        for part in self.parts_with_edges(key, direction)? {
            part.each_far_end(key, direction, test, |_| count += 1)?;
        }
        Ok(count)
    }

    fn files_reached(&self, from: &[NodeKey], test: EdgeTest) -> Result<Vec<NodeKey>, StoreError> {
        let (mut targets, mut files) = (Vec::new(), Vec::new());
        self.view.each_home(from, |part, key| {
            part.each_far_end(key, Direction::Outgoing, test, |target| targets.push(target))
        })?;
        targets.sort_unstable();
        targets.dedup();
        self.view.each_home(&targets, |part, key| part.file_of(key).map(|it| files.extend(it)))?;
        Ok(files)
    }

    fn named(&self, name: &str) -> Result<Vec<Node>, StoreError> {
        let parts = self.view.parts_with(&[Posting::name(name)])?;
        let mut nodes =
            parts.iter().flat_map(|part| part.named(name)).collect::<Result<Vec<_>>>()?;
        nodes.retain(|node| node.name == name);
        nodes.sort_unstable_by(|a, b| (&a.path, a.line, &a.id).cmp(&(&b.path, b.line, &b.id)));
        Ok(nodes)
    }

    fn files(&self) -> Result<Vec<String>, StoreError> {
        Ok(self.catalog.indexed().map(|(record, _)| record.path.clone()).collect())
    }

    fn nodes_in(&self, path: &str) -> Result<Vec<Node>, StoreError> {
        let Some(part) = self.part_of(path)? else { return Ok(Vec::new()) };
        let mut nodes = part.nodes().collect::<Result<Vec<_>>>()?;
        let routes = routes_in(&self.view.part(FileId::of_join(Join::Routes))?, path)?;
        if !routes.is_empty() {
            nodes.extend(routes);
            nodes[1..].sort_by_key(|node| node.line);
        }
        Ok(nodes)
    }

    fn keys_in(&self, path: &str) -> Result<Vec<NodeKey>, StoreError> {
        let joined = self.view.part(FileId::of_join(Join::Routes))?;
        Ok(match (self.part_of(path)?, route_keys(&joined, path)?.next()) {
            (Some(part), None) => part.keys(),
            _ => self.nodes_in(path)?.iter().map(Node::key).collect(),
        })
    }

    fn route_nodes(&self, path: Option<&str>) -> Result<Vec<Node>, StoreError> {
        let joined = self.view.part(FileId::of_join(Join::Routes))?;
        let mut routes = match path {
            Some(path) => routes_in(&joined, path)?,
            None => joined.nodes().collect::<Result<_>>()?,
        };
        routes.sort_by(|a, b| (&a.path, a.line, &a.id).cmp(&(&b.path, b.line, &b.id)));
        Ok(routes)
    }

    fn unlinked_requests(&self) -> Result<Vec<UnlinkedRequest>, StoreError> {
        let notes = self.view.get(Key::JoinNotes(Join::Routes))?.unwrap_or_default();
        engine::unlinked_requests(notes).map_err(|error| StoreError::new(error.to_string()))
    }

    fn unknown_calls(&self, name: &str) -> Result<Vec<UnknownCall>, StoreError> {
        let parts = self.view.parts_with(&[Posting::unknown_call(name)])?;
        let calls = parts.iter().flat_map(|part| part.unknown_calls(name));
        let mut calls = calls.collect::<Result<Vec<_>>>()?;
        calls.sort_unstable();
        Ok(calls)
    }

    fn unknown_calls_in(&self, path: &str) -> Result<Vec<UnknownCall>, StoreError> {
        let Some(part) = self.part_of(path)? else { return Ok(Vec::new()) };
        let mut calls = part.all_unknown_calls().collect::<Result<Vec<_>>>()?;
        calls.sort_unstable();
        Ok(calls)
    }

    fn each_node(&self, visit: &mut dyn FnMut(Node)) -> Result<(), StoreError> {
        Ok(self
            .parts()
            .try_for_each(|part| part?.nodes().try_for_each(|node| node.map(&mut *visit)))?)
    }

    fn each_edge(&self, visit: &mut dyn FnMut(Edge)) -> Result<(), StoreError> {
        Ok(self
            .parts()
            .try_for_each(|part| part?.edges().try_for_each(|edge| edge.map(&mut *visit)))?)
    }
}

/// The routes that a file registers. They lie in the part of their join.
fn route_keys(joined: &Part<'_>, path: &str) -> Result<impl Iterator<Item = NodeKey> + use<>> {
    let edges = joined.edges_of(NodeKey::of_file(path), Direction::Outgoing)?;
    Ok(edges.into_iter().filter(|edge| edge.kind == EdgeKind::Defines).map(|edge| edge.target))
}

fn routes_in(joined: &Part<'_>, path: &str) -> Result<Vec<Node>> {
    let routes = route_keys(joined, path)?.filter_map(|key| joined.node(key).transpose());
    let mut routes = routes.collect::<Result<Vec<_>>>()?;
    routes.sort_unstable_by(|a, b| a.id.cmp(&b.id));
    Ok(routes)
}

fn bytes_below(folder: &Path) -> u64 {
    let size = |entry: fs::DirEntry| match entry.metadata() {
        Ok(found) if found.is_dir() => bytes_below(&entry.path()),
        found => found.map_or(0, |found| found.len()),
    };
    fs::read_dir(folder).into_iter().flatten().flatten().map(size).sum()
}
