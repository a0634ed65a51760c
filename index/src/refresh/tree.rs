//! The repository as languages see it, with a record of all that they ask, misses included.

use std::cell::RefCell;
use std::path::Path;
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use ctxgraph_core::Tree;
use rustc_hash::{FxHashMap, FxHashSet};
use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::{xxh3_64, xxh3_64_with_seed};

use crate::scan::{Stamp, name_of, read_file};
use crate::store::{Manifest, differing};
use crate::{Config, decode};

/// However low the limit on source files is set, a manifest of this size is read.
const MANIFEST_BYTES: u64 = 5 << 20;

/// The hash of something that a language asked about the listing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub(super) struct Question(u32);

impl Question {
    fn file(path: &str) -> Self {
        Self(xxh3_64_with_seed(path.as_bytes(), 1) as u32)
    }

    fn folder(path: &str) -> Self {
        Self(xxh3_64_with_seed(path.as_bytes(), 2) as u32)
    }

    fn named(name: &str) -> Self {
        Self(xxh3_64_with_seed(name.as_bytes(), 3) as u32)
    }
}

/// Every file that is not ignored.
pub(super) struct Listing<'a> {
    /// Sorted.
    pub paths: Vec<&'a str>,
    /// The positions of the paths, ordered by their last component.
    by_name: OnceLock<Vec<usize>>,
}

impl<'a> Listing<'a> {
    pub fn join(paths: &[String]) -> String {
        paths.iter().flat_map(|path| [path, "\0"]).collect()
    }

    pub fn new(joined: &'a str) -> Self {
        Self { paths: joined.split_terminator('\0').collect(), by_name: OnceLock::new() }
    }

    /// The questions that the other listing answers differently.
    pub fn changes_from(&self, other: &Listing) -> Vec<Question> {
        let mut questions = Vec::new();
        for path in differing(&self.paths, &other.paths) {
            questions.extend([Question::file(path), Question::named(name_of(path))]);
            let folders = path.match_indices('/').map(|(end, _)| &path[..end]);
            let changed =
                folders.filter(|folder| self.is_folder(folder) != other.is_folder(folder));
            questions.extend(changed.map(Question::folder));
        }
        questions
    }

    fn is_file(&self, path: &str) -> bool {
        self.paths.binary_search(&path).is_ok()
    }

    fn is_folder(&self, path: &str) -> bool {
        let prefix = format!("{path}/");
        let first = self.paths.get(self.paths.partition_point(|other| **other < *prefix));
        path.is_empty() || first.is_some_and(|first| first.starts_with(&prefix))
    }

    fn named(&self, name: &str) -> Vec<String> {
        let name_at = |index: &usize| name_of(self.paths[*index]);
        let by_name = self.by_name.get_or_init(|| {
            let mut by_name: Vec<usize> = (0..self.paths.len()).collect();
            by_name.sort_by_cached_key(name_at);
            by_name
        });
        let from = &by_name[by_name.partition_point(|index| name_at(index) < name)..];
        let named = from.iter().take_while(|index| name_at(index) == name);
        named.map(|&index| self.paths[index].to_owned()).collect()
    }
}

type Read = (Manifest, Option<Arc<str>>);

/// Reads each manifest once, so that all of one refresh sees the same text.
pub(super) struct Manifests<'a> {
    root: &'a Path,
    config: &'a Config,
    listing: &'a Listing<'a>,
    read: Mutex<FxHashMap<String, Read>>,
}

impl<'a> Manifests<'a> {
    pub fn new(root: &'a Path, config: &'a Config, listing: &'a Listing<'a>) -> Self {
        Self { root, config, listing, read: Mutex::default() }
    }

    pub fn get(&self, path: &str) -> Read {
        let mut read = self.read.lock().unwrap_or_else(PoisonError::into_inner);
        read.entry(path.to_owned()).or_insert_with(|| self.load(path)).clone()
    }

    fn load(&self, path: &str) -> Read {
        let (mut stamp, mut text) = (Stamp::DOUBTFUL, None);
        if self.listing.is_file(path) {
            let limit = self.config.max_bytes().max(MANIFEST_BYTES);
            let read = read_file(&self.root.join(path), self.config.follow_symlinks, limit);
            (stamp, text) = (read.0, read.1.ok().and_then(decode).map(Arc::<str>::from));
        }
        let content = text.as_ref().map(|text| xxh3_64(text.as_bytes()));
        (Manifest { path: path.to_owned(), stamp, content }, text)
    }
}

/// What the answers to one batch rest on.
#[derive(Default)]
pub(super) struct Asked {
    pub questions: FxHashSet<Question>,
    pub manifests: FxHashSet<String>,
}

pub(super) struct RecordingTree<'a> {
    manifests: &'a Manifests<'a>,
    pub asked: RefCell<Asked>,
}

impl<'a> RecordingTree<'a> {
    pub fn new(manifests: &'a Manifests<'a>) -> Self {
        Self { manifests, asked: RefCell::default() }
    }

    fn ask(&self, question: Question) -> &Listing<'a> {
        self.asked.borrow_mut().questions.insert(question);
        self.manifests.listing
    }
}

impl Tree for RecordingTree<'_> {
    fn is_file(&self, path: &str) -> bool {
        self.ask(Question::file(path)).is_file(path)
    }

    fn is_folder(&self, path: &str) -> bool {
        self.ask(Question::folder(path)).is_folder(path)
    }

    fn files_named(&self, name: &str) -> Vec<String> {
        self.ask(Question::named(name)).named(name)
    }

    fn read(&self, path: &str) -> Option<Arc<str>> {
        if !self.is_file(path) {
            return None;
        }
        self.asked.borrow_mut().manifests.insert(path.to_owned());
        self.manifests.get(path).1
    }
}
