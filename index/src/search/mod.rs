//! Full-text search over files and definitions.
//!
//! The graph is the truth, and the text index follows it only when someone searches: it compares
//! its stamp of each file with the snapshot's and indexes the difference. One that is damaged is
//! made anew, and where nothing can be written it is kept in memory, as is that of an overlay.

mod copy;
mod directory;
mod document;
mod lexicon;
mod reader;
mod relevance;
mod segment;
mod terms;
mod words;
mod writer;

use std::fs;
use std::path::Path;
use std::sync::{Arc, Mutex, PoisonError};

use ctxgraph_core::rank::{self, Ranking, Request};

pub(crate) use self::copy::copy_text_index;
use self::reader::{Opened, TextIndex};
use crate::home::Lock;
use crate::{Error, Result, Snapshot};

/// The text index that this process last used, so that a server does not open it for each query.
#[derive(Default)]
pub(crate) struct Cache(Mutex<Option<Arc<TextIndex>>>);

impl Cache {
    /// Opens the text index in this folder if it is that of this generation. It writes nothing.
    pub(crate) fn open_ahead(&self, folder: &Path, generation: u64) {
        if let Ok(mut cached) = self.0.try_lock()
            && cached.is_none()
            && let Opened::Found(index) = TextIndex::open(folder)
            && index.is_current(generation)
        {
            *cached = Some(Arc::from(index));
        }
    }
}

impl Snapshot {
    /// The files and definitions that best match a text, and their neighbours in the graph.
    pub fn search(&self, request: &Request) -> Result<Ranking> {
        // The next search needs the text index too, so that work is not cancelled.
        let index = self.until(|| false).text_index()?;
        let (matches, holders) = relevance::matches(&index, request.text()).map_err(damaged)?;
        let mut ranking = rank::rank(self, matches, request)?;
        ranking.hits.iter_mut().for_each(|hit| hit.words = holders.words_in(&hit.node.path));
        Ok(ranking)
    }

    /// Brings the text index up to date now, so that the next search need not.
    pub fn prepare_search(&self) -> Result<()> {
        self.text_index().map(drop)
    }

    fn text_index(&self) -> Result<Arc<TextIndex>> {
        let mut cached = self.search_cache().0.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(index) = cached.take().filter(|index| index.is_current(self.generation())) {
            return Ok(cached.insert(index).clone());
        }
        let folder = self.search_folder();
        let index = match TextIndex::open(&folder) {
            _ if self.is_overlaid() => writer::build_in_memory(self)?,
            Opened::Found(index) if index.is_current(self.generation()) => *index,
            _ => match self.update_on_disk(&folder) {
                Err(error @ Error::DiskFull { .. }) => {
                    self.notify(format!("{error}; searching in memory meanwhile"));
                    writer::build_in_memory(self)?
                }
                // The folder is read-only, or was deleted while it was being written.
                Err(Error::Io { .. }) => writer::build_in_memory(self)?,
                other => other?,
            },
        };
        Ok(cached.insert(Arc::new(index)).clone())
    }

    fn update_on_disk(&self, folder: &Path) -> Result<TextIndex> {
        let _lock = Lock::acquire(&folder.with_extension("lock"))?;
        // Only under the lock does a missing file mean damage, and not another writer's clean-up.
        match TextIndex::open(folder) {
            Opened::Found(index) if index.is_current(self.generation()) => return Ok(*index),
            Opened::Found(index) => return writer::update(self, *index),
            Opened::Damaged => self.notify("the search index is damaged; building it anew".into()),
            Opened::Absent => {}
        }
        // Whatever cannot be removed makes the next step fail, with the reason.
        let _ = fs::remove_dir_all(folder).or_else(|_| fs::remove_file(folder));
        fs::create_dir(folder).map_err(|cause| Error::io("create", folder, cause))?;
        writer::build(self, folder)
    }
}

fn damaged(error: tantivy::TantivyError) -> Error {
    Error::Damaged(format!("search: {error}"))
}
