//! The editor's folders and buffers, and the repository that each belongs to.

use std::collections::BTreeMap;
use std::path::{Component, Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};

use anyhow::Result;
use ctxgraph_index::editor::{Navigator, Unsaved};
use ctxgraph_index::{Spellings, find_root, real_path};
use lsp_server::RequestId;

use super::client::{Client, Level};
use super::convert::Converter;
use super::options::Options;
use super::progress::Reports;
use super::uri;
use crate::session::{Repository, Session};

pub(super) struct Workspace {
    pub options: Options,
    pub client: Arc<Client>,
    /// The request that is being answered.
    pub request: Option<RequestId>,
    session: Session,
    /// By root.
    served: BTreeMap<PathBuf, Served>,
    /// By URI.
    buffers: BTreeMap<String, Buffer>,
}

struct Served {
    repository: Repository,
    /// The root as the editor spells it, which may lead through a link.
    shown_root: PathBuf,
    unsaved: Unsaved,
}

struct Buffer {
    text: Arc<str>,
    place: Option<Place>,
}

/// A file of a served repository.
#[derive(Clone)]
pub(super) struct Place {
    pub root: PathBuf,
    pub path: String,
}

impl Workspace {
    pub fn new(options: Options, client: Arc<Client>, session: Session) -> Self {
        let (served, buffers) = Default::default();
        Self { options, client, request: None, session, served, buffers }
    }

    /// Serves the repositories of [`Options::folders`] and no others, and indexes the new ones.
    pub fn follow_folders(&mut self) {
        let mut before = std::mem::take(&mut self.served);
        for folder in self.options.folders.clone() {
            let served = find_root(&folder).map_err(Into::into).and_then(|root| {
                self.served.extend(before.remove_entry(&root));
                self.serve(root, &folder)
            });
            if let Err(error) = served {
                self.client.show(Level::Error, &format!("ctxgraph: {error:#}"));
            }
        }
        for uri in self.buffers.keys().cloned().collect::<Vec<_>>() {
            let place = self.look_for(&uri);
            self.buffers.entry(uri).and_modify(|buffer| buffer.place = place);
        }
    }

    pub fn set_text(&mut self, uri: &str, text: String) {
        let place = self.place(uri);
        self.buffers.insert(uri.to_owned(), Buffer { text: text.into(), place });
    }

    pub fn text(&self, uri: &str) -> Option<&str> {
        self.buffers.get(uri).map(|buffer| &*buffer.text)
    }

    pub fn close(&mut self, uri: &str) {
        self.buffers.remove(uri);
    }

    /// Lets go of the snapshots, which keep an index from using its space again.
    pub fn rest(&mut self) {
        self.served.values_mut().for_each(|served| served.unsaved = Unsaved::default());
    }

    pub fn roots(&self) -> Vec<PathBuf> {
        self.served.keys().cloned().collect()
    }

    pub fn place(&mut self, uri: &str) -> Option<Place> {
        self.buffers.get(uri).map(|it| it.place.clone()).unwrap_or_else(|| self.look_for(uri))
    }

    /// Answers from a repository as it is now, with the editor's buffers in place of its files.
    pub fn read<T>(
        &mut self,
        root: &Path,
        answer: impl FnOnce(&Converter) -> Result<T>,
    ) -> Result<T> {
        let Some(Served { repository, shown_root, unsaved }) = self.served.get_mut(root) else {
            anyhow::bail!("{} is in no folder of the workspace", root.display());
        };
        let (mut texts, mut uris) = (BTreeMap::new(), BTreeMap::new());
        for (uri, Buffer { text, place }) in &self.buffers {
            if let Some(place) = place.as_ref().filter(|place| place.root == root) {
                texts.insert(place.path.clone(), Arc::clone(text));
                uris.insert(&*place.path, &**uri);
            }
        }
        let snapshot = unsaved.over(repository.view()?.graph, &texts)?;
        // Only the answer is cancelled: the next request needs the index and the buffers too.
        let (client, request) = (Arc::clone(&self.client), self.request.clone());
        let snapshot =
            snapshot.until(move || request.as_ref().is_some_and(|id| !client.waits_for(id)));
        let navigator = Navigator::new(&snapshot).leaving(&self.options.leave);
        answer(&Converter { navigator, options: &self.options, shown_root, uris })
    }

    fn look_for(&mut self, uri: &str) -> Option<Place> {
        let file = uri::path(uri)?;
        // An editor that opened no folder is served the repository of each file, if it has one.
        if self.options.folders.is_empty() {
            let is_marked =
                |root: &PathBuf| [".git", ".ctxgraph"].iter().any(|it| root.join(it).exists());
            let root = find_root(file.parent()?).ok().filter(is_marked)?;
            if let Err(error) = self.serve(root, &file) {
                self.client.log(Level::Error, &format!("{error:#}"));
            }
        }
        // Past `..`, or with a link at its end, a path is known only to the file system.
        let is_plain = file.components().all(|part| part != Component::ParentDir);
        let plain = is_plain.then(|| self.place_of(&file)).flatten();
        plain.or_else(|| self.place_of(&real_path(&file).ok()?))
    }

    /// In the innermost repository that holds the file.
    fn place_of(&self, file: &Path) -> Option<Place> {
        file.ancestors().skip(1).find_map(|folder| {
            let root = real_path(folder).ok().filter(|real| self.served.contains_key(real))?;
            let parts = file.strip_prefix(folder).ok()?.iter().map(|part| part.to_str());
            let path = parts.collect::<Option<Vec<_>>>()?.join("/");
            let path = Spellings::new(&root).other_than(&path).unwrap_or(path);
            Some(Place { root, path })
        })
    }

    /// `named` is the editor's path of something in the repository.
    fn serve(&mut self, root: PathBuf, named: &Path) -> Result<()> {
        if self.served.contains_key(&root) {
            return Ok(());
        }
        let is_root = |folder: &&Path| real_path(folder).is_ok_and(|real| real == root);
        let shown_root = named.ancestors().find(is_root).unwrap_or(&root).to_owned();
        let name = root.to_string_lossy().into_owned();
        let reports = Arc::new(Mutex::new(Reports::new(Arc::clone(&self.client), name)));
        let (shared, client) = (Arc::clone(&reports), Arc::clone(&self.client));
        let takes_progress = self.options.takes_progress;
        let repository = self.session.repository_with(&root, |index| {
            index.notices(move |notice| client.log(Level::Warning, &notice.message)).progress(
                move |progress| {
                    if takes_progress {
                        shared.lock().unwrap_or_else(PoisonError::into_inner).show(progress);
                    }
                },
            )
        })?;
        // It is served even if this fails, since the next request may find its config mended.
        let built = repository.view().map(drop);
        reports.lock().unwrap_or_else(PoisonError::into_inner).is_first = false;
        self.served.insert(root, Served { repository, shown_root, unsaved: Unsaved::default() });
        built
    }
}
