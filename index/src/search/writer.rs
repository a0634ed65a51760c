//! Brings the text index to a snapshot's state, in one commit.

use std::io;
use std::path::Path;

use ctxgraph_core::graph::{Graph, NodeKey};
use rustc_hash::FxHashMap;
use tantivy::directory::error::OpenWriteError;
use tantivy::directory::{Directory, RamDirectory};
use tantivy::indexer::{IndexWriterOptions, UserOperation};
use tantivy::merge_policy::LogMergePolicy;
use tantivy::{Index, IndexSettings, IndexWriter, TantivyError, Term};

use super::directory::UnsyncedDirectory;
use super::document::{self, FILE, TOKENIZER};
use super::reader::{self, TextIndex};
use super::words::CodeTokenizer;
use crate::{Error, Result, Snapshot, Stage};

/// A thread that has gathered this much writes a segment.
const BYTES_PER_THREAD: usize = 32 << 20;
/// Each thread makes a segment of its own, which every later query pays for.
const FILES_PER_THREAD: usize = 100;
const MOST_THREADS: usize = 6;
/// Marks a file whose text could not be read, so that the next search tries again.
const NO_STAMP: u64 = 0;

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

    let writer = open_writer(&index, wanted.len()).map_err(failed)?;
    for file in stale.keys() {
        writer.delete_term(Term::from_field_u64(FILE, file.bits()));
    }
    let written = add_files(snapshot, &writer, &wanted).and_then(|is_complete| {
        let payload = reader::payload(is_complete.then_some(snapshot.generation()));
        commit(writer, &payload).map_err(failed)
    });
    snapshot.show_progress(Stage::Done, wanted.len(), wanted.len());
    written?;
    let meta = index.load_metas().map_err(failed)?;
    TextIndex::read(index, meta).map_err(failed)
}

fn open_writer(index: &Index, files: usize) -> tantivy::Result<IndexWriter> {
    index.tokenizers().register(TOKENIZER, CodeTokenizer::default());
    let options = IndexWriterOptions::builder()
        .num_worker_threads((files / FILES_PER_THREAD).clamp(1, threads()))
        .memory_budget_per_thread(BYTES_PER_THREAD)
        .num_merge_threads(1)
        .build();
    let writer = index.writer_with_options(options)?;
    let mut policy = LogMergePolicy::default();
    // Small segments merge among themselves, so that an edit never rewrites a large one.
    policy.set_min_layer_size(1000);
    policy.set_del_docs_ratio_before_merge(0.3);
    writer.set_merge_policy(Box::new(policy));
    Ok(writer)
}

fn threads() -> usize {
    std::thread::available_parallelism().map_or(1, usize::from).min(MOST_THREADS)
}

/// Says whether the text of every file could be read.
fn add_files(snapshot: &Snapshot, writer: &IndexWriter, files: &[(String, u64)]) -> Result<bool> {
    let texts = snapshot.texts()?;
    let mut is_complete = true;
    for (done, (path, stamp)) in files.iter().enumerate() {
        let nodes = snapshot.nodes_in(path)?;
        let documents = match texts.get(path) {
            Some(text) => document::documents(&nodes, &text, *stamp),
            None => {
                is_complete = false;
                document::documents(&nodes, "", NO_STAMP)
            }
        };
        // One batch stays together and in order, in its segment and through merges.
        writer
            .run(documents.into_iter().map(UserOperation::Add))
            .map_err(|error| failure(&snapshot.search_folder(), error))?;
        snapshot.show_progress(Stage::Searching, done + 1, files.len());
    }
    Ok(is_complete)
}

fn commit(mut writer: IndexWriter, payload: &str) -> tantivy::Result<()> {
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
