//! The repository as languages see it, with a record of all that they ask, misses included.

use std::borrow::Cow;
use std::cell::RefCell;
use std::collections::BTreeMap;
use std::io::ErrorKind::NotFound;
use std::path::{Component, Path};
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use ctxgraph_core::Tree;
use rustc_hash::{FxHashMap, FxHashSet};
use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::{xxh3_64, xxh3_64_with_seed};

use super::Job;
use crate::scan::{ReadError, Stamp, is_private, name_of};
use crate::store::{Fault, Manifest, differing};
use crate::{Config, Overlay, SkipReason, decode, real_path};

/// However low the limit on source files is set, a manifest of this size is read.
const MANIFEST_BYTES: u64 = 5 << 20;

/// How much is kept of what a language says about a manifest.
const MAX_MESSAGE_CHARS: usize = 200;

/// The hash of something that a language asked about the listing, such as "is `src/util.ts` a file?".
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub(super) struct Question(u32);

impl Question {
    /// Where the symbolic links lead. Every other answer rests on that.
    pub const LINKS: Self = Self(0);

    fn below(folder: &str) -> Self {
        Self(xxh3_64_with_seed(folder.as_bytes(), 4) as u32)
    }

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
    /// The stored form, which [`Self::new`] reads.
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
            questions.extend(folders.clone().chain([""]).map(Question::below));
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

    fn below(&self, folder: &str) -> Vec<String> {
        let prefix = if folder.is_empty() { String::new() } else { format!("{folder}/") };
        let from = &self.paths[self.paths.partition_point(|other| **other < *prefix)..];
        let below = from.iter().take_while(|path| path.starts_with(&prefix));
        below.map(|&path| path.to_owned()).collect()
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

/// A manifest's record, and its text if it could be read.
type Read = (Manifest, Option<Arc<str>>);

/// Reads each manifest once, so that all of one refresh sees the same text.
pub(super) struct Manifests<'a> {
    root: &'a Path,
    config: &'a Config,
    overlay: &'a Overlay,
    listing: &'a Listing<'a>,
    /// As in [`Catalog::links`](crate::store::Catalog::links).
    links: BTreeMap<String, String>,
    read: Mutex<FxHashMap<String, Read>>,
}

impl<'a> Manifests<'a> {
    pub fn new(job: &Job<'a>, listing: &'a Listing<'a>, links: BTreeMap<String, String>) -> Self {
        let Job { root, settings, overlay, .. } = *job;
        Self { root, config: &settings.config, overlay, listing, links, read: Mutex::default() }
    }

    pub fn get(&self, path: &str) -> Read {
        let mut read = self.read.lock().unwrap_or_else(PoisonError::into_inner);
        read.entry(path.to_owned()).or_insert_with(|| self.load(path)).clone()
    }

    fn load(&self, path: &str) -> Read {
        let limit = self.config.max_bytes().max(MANIFEST_BYTES);
        let full = self.root.join(path);
        // The scan has vetted the links on the way to a listed file. An ignored one must have none.
        let is_plain = || self.overlay.covers(path) || real_path(&full).is_ok_and(|it| it == full);
        let stamp = Stamp::take(&full);
        let (stamp, text) = if self.listing.is_file(path) || is_plain() {
            let (stamp, read) =
                self.overlay.read(self.root, path, self.config.follow_symlinks, limit);
            let text = match read {
                Ok(bytes) => decode(bytes).ok_or(Some(SkipReason::Binary)),
                Err(ReadError::Io(cause)) if cause.kind() == NotFound => Err(None),
                Err(ReadError::Io(cause)) => Err(Some(SkipReason::unreadable(&cause))),
                Err(ReadError::TooLarge(size)) => Err(Some(SkipReason::TooLarge { size, limit })),
                Err(ReadError::NotAFile) => Err(None),
            };
            (stamp, text)
        } else {
            (stamp, Err(None))
        };
        let reason = text.as_ref().err().and_then(Option::as_ref);
        let fault = reason.map(|reason| Fault { line: None, message: reason.to_string() });
        let text = text.ok().map(Arc::<str>::from);
        let content = text.as_ref().map(|text| xxh3_64(text.as_bytes()));
        (Manifest { path: path.to_owned(), stamp, content, fault }, text)
    }

    /// With a link `site/common` to `common`, the path `site/common/a.ts` gives `common/a.ts`.
    fn real_path<'p>(&self, path: &'p str) -> Cow<'p, str> {
        if self.links.is_empty() {
            return Cow::Borrowed(path);
        }
        let mut real = String::with_capacity(path.len());
        for name in path.split('/') {
            real.extend([if real.is_empty() { "" } else { "/" }, name]);
            if let Some(target) = self.links.get(&real) {
                real.clone_from(target);
            }
        }
        Cow::Owned(real)
    }
}

/// All that a language read of the tree while it linked one batch.
#[derive(Default)]
pub(super) struct TreeReads {
    pub questions: FxHashSet<Question>,
    /// Each with the first fault that the language found in it.
    pub manifests: FxHashMap<String, Option<Fault>>,
}

pub(super) struct RecordingTree<'a> {
    manifests: &'a Manifests<'a>,
    pub asked: RefCell<TreeReads>,
}

impl<'a> RecordingTree<'a> {
    pub fn new(manifests: &'a Manifests<'a>) -> Self {
        let questions = FxHashSet::from_iter([Question::LINKS]);
        Self { manifests, asked: RefCell::new(TreeReads { questions, ..TreeReads::default() }) }
    }

    fn read_manifest(&self, path: &str) -> Option<Arc<str>> {
        let path = self.manifests.real_path(path);
        self.asked.borrow_mut().manifests.entry(path.to_string()).or_default();
        self.manifests.get(&path).1
    }

    fn ask(&self, question: Question) -> &Listing<'a> {
        self.asked.borrow_mut().questions.insert(question);
        self.manifests.listing
    }
}

impl Tree for RecordingTree<'_> {
    fn is_file(&self, path: &str) -> bool {
        let path = self.manifests.real_path(path);
        self.ask(Question::file(&path)).is_file(&path)
    }

    fn is_folder(&self, path: &str) -> bool {
        let path = self.manifests.real_path(path);
        self.ask(Question::folder(&path)).is_folder(&path)
    }

    fn files_named(&self, name: &str) -> Vec<String> {
        self.ask(Question::named(name)).named(name)
    }

    fn read(&self, path: &str) -> Option<Arc<str>> {
        self.is_file(path).then(|| self.read_manifest(path))?
    }

    fn files_below(&self, folder: &str) -> Vec<String> {
        let folder = self.manifests.real_path(folder);
        self.ask(Question::below(&folder)).below(&folder)
    }

    fn read_ignored(&self, path: &str) -> Option<Arc<str>> {
        let is_plain = |part: Component| match part {
            Component::Normal(name) => !is_private(&name.to_string_lossy()),
            _ => false,
        };
        let may_read = self.is_file(path) || Path::new(path).components().all(is_plain);
        may_read.then(|| self.read_manifest(path))?
    }

    fn real_path(&self, path: &str) -> String {
        self.manifests.real_path(path).into_owned()
    }

    fn report(&self, path: &str, line: u32, message: &str) {
        let path = self.manifests.real_path(path);
        if let Some(fault) = self.asked.borrow_mut().manifests.get_mut(&*path) {
            let message = message.lines().next().unwrap_or_default();
            let message = message.chars().take(MAX_MESSAGE_CHARS).collect();
            fault.get_or_insert(Fault { line: Some(line.max(1)), message });
        }
    }
}
