//! Brings the text index to a snapshot's state, in one commit.

use std::io;
use std::path::Path;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};

use ctxgraph_core::graph::{Graph, NodeKey};
use rustc_hash::FxHashMap;
use tantivy::directory::error::OpenWriteError;
use tantivy::directory::{Directory, RamDirectory};
use tantivy::indexer::IndexWriterOptions;
use tantivy::merge_policy::LogMergePolicy;
use tantivy::{Index, IndexSettings, IndexWriter, SegmentMeta, TantivyError};

use super::directory::UnsyncedDirectory;
use super::document;
use super::reader::{self, TextIndex};
use super::segment::NewSegment;
use crate::snapshot::Texts;
use crate::workers::together;
use crate::{Error, Result, Snapshot, Stage, home};

/// A thread writes its segment when it has this [size](NewSegment::size).
const FULL_SEGMENT: usize = 3 << 20;
/// Each thread makes a segment of its own, which every later query pays for.
const FILES_PER_THREAD: usize = 100;
const MOST_THREADS: usize = 6;

pub(super) fn build(snapshot: &Snapshot, folder: &Path) -> Result<TextIndex> {
    let directory = UnsyncedDirectory::open(folder).map_err(|error| failure(folder, error))?;
    build_in(snapshot, directory)
}

pub(super) fn build_in_memory(snapshot: &Snapshot) -> Result<TextIndex> {
    build_in(snapshot, RamDirectory::create())
}

pub(super) fn update(snapshot: &Snapshot, old: TextIndex) -> Result<TextIndex> {
    let stamps = old.stamps().map_err(super::damaged)?;
    let index = old.index.clone();
    // Tantivy keeps the files of segments that are still open.
    drop(old);
    write(snapshot, index, stamps)
}

fn build_in(snapshot: &Snapshot, directory: impl Directory) -> Result<TextIndex> {
    let settings =
        IndexSettings { docstore_compress_dedicated_thread: false, ..Default::default() };
    let index = Index::create(directory, document::schema(), settings)
        .map_err(|error| failure(&snapshot.search_folder(), error))?;
    write(snapshot, index, FxHashMap::default())
}

/// `stale` starts as the stamps of all the files that the index holds.
fn write(
    snapshot: &Snapshot,
    index: Index,
    mut stale: FxHashMap<NodeKey, u64>,
) -> Result<TextIndex> {
    let failed = |error| failure(&snapshot.search_folder(), error);
    let mut wanted = snapshot.stamps()?;
    wanted.retain(|(path, stamp)| {
        let file = NodeKey::of_file(path);
        let is_current = stale.get(&file) == Some(stamp);
        if is_current {
            stale.remove(&file);
        }
        !is_current
    });

    let writer = open_writer(&index).map_err(failed)?;
    for (&file, &stamp) in &stale {
        writer.delete_term(document::version(file, stamp));
    }
    let (texts, (next, is_incomplete)) = (snapshot.texts()?, Default::default());
    let files = Files { snapshot, index: &index, texts, all: &wanted, next, is_incomplete };
    let written = files.write().and_then(|segments| {
        let is_complete = !files.is_incomplete.load(Ordering::Relaxed);
        let payload = reader::payload(is_complete.then_some(snapshot.generation()));
        commit(writer, segments, &payload).map_err(failed)
    });
    snapshot.show_progress(Stage::Done, wanted.len(), wanted.len());
    written?;
    let meta = index.load_metas().map_err(failed)?;
    TextIndex::read(index, meta).map_err(failed)
}

/// It only deletes, merges and commits, so its own threads are as few as can be.
fn open_writer(index: &Index) -> tantivy::Result<IndexWriter> {
    let options = IndexWriterOptions::builder().num_worker_threads(1).num_merge_threads(1).build();
    let writer = index.writer_with_options(options)?;
    let mut policy = LogMergePolicy::default();
    // Small segments merge among themselves, so that an edit never rewrites a large one.
    policy.set_min_layer_size(1000);
    policy.set_del_docs_ratio_before_merge(0.3);
    writer.set_merge_policy(Box::new(policy));
    Ok(writer)
}

/// The files to add, each with its stamp. Several threads take them in turn.
struct Files<'a> {
    snapshot: &'a Snapshot,
    index: &'a Index,
    texts: Texts,
    all: &'a [(String, u64)],
    next: AtomicUsize,
    /// The text of some file could not be read.
    is_incomplete: AtomicBool,
}

impl Files<'_> {
    fn write(&self) -> Result<Vec<SegmentMeta>> {
        let threads = (self.all.len() / FILES_PER_THREAD).min(MOST_THREADS);
        let shares = together(threads, |is_caller| self.write_share(is_caller));
        Ok(shares.into_iter().collect::<Result<Vec<_>>>()?.concat())
    }

    /// Takes files until none is left. One thread shows how many all have taken.
    fn write_share(&self, shows_progress: bool) -> Result<Vec<SegmentMeta>> {
        let write = |segment: NewSegment| {
            let written = segment.write(self.index.new_segment());
            written.map_err(|error| failure(&self.snapshot.search_folder(), error))
        };
        let (mut written, mut segment) = (Vec::new(), NewSegment::default());
        loop {
            let taken = self.next.fetch_add(1, Ordering::Relaxed);
            let Some((path, stamp)) = self.all.get(taken) else { break };
            let (text, stamp) =
                self.texts.get(path).map(|text| (text, *stamp)).unwrap_or_else(|| {
                    self.is_incomplete.store(true, Ordering::Relaxed);
                    // No file has this stamp, so the next search tries again.
                    (String::new(), home::random())
                });
            segment.add_file(&document::documents(&self.snapshot.nodes_in(path)?, &text), stamp);
            if segment.size() >= FULL_SEGMENT {
                written.extend(write(std::mem::take(&mut segment))?);
            }
            if shows_progress {
                self.snapshot.show_progress(Stage::Searching, taken + 1, self.all.len());
            }
        }
        written.extend(write(segment)?);
        Ok(written)
    }
}

fn commit(
    mut writer: IndexWriter,
    segments: Vec<SegmentMeta>,
    payload: &str,
) -> tantivy::Result<()> {
    segments.into_iter().try_for_each(|segment| writer.add_segment(segment))?;
    let mut commit = writer.prepare_commit()?;
    commit.set_payload(payload);
    commit.commit()?;
    writer.wait_merging_threads()
}

fn failure(folder: &Path, error: TantivyError) -> Error {
    let kind = match &error {
        TantivyError::IoError(cause)
        | TantivyError::OpenWriteError(OpenWriteError::IoError { io_error: cause, .. }) => {
            cause.kind()
        }
        _ => io::ErrorKind::Other,
    };
    Error::io("write", folder, io::Error::new(kind, error))
}
