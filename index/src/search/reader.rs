//! One committed state of the text index, checked and ready to be read.
//!
//! Documents are numbered across all segments, and every count leaves out the deleted ones. So a
//! score depends on the files as they are, not on the edits that led there.

use std::path::{Path, PathBuf};

use ctxgraph_core::graph::{NodeKey, NodeKind};
use rustc_hash::FxHashMap;
use tantivy::columnar::Column;
use tantivy::directory::error::OpenReadError;
use tantivy::directory::{Directory, FileSlice};
use tantivy::fieldnorm::FieldNormReader;
use tantivy::schema::{Field, IndexRecordOption};
use tantivy::{Index, IndexMeta, SegmentReader, TantivyError, Term};

use super::directory::UnsyncedDirectory;
use super::document::{self, KEY_COLUMN, SHAPE_COLUMN, STAMP_COLUMN, Shape};

/// Tantivy replaces it with each commit.
pub(super) const COMMIT_FILE: &str = "meta.json";

/// Changes whenever the same file would give other documents or terms.
const FORMAT: u32 = 2;

pub(super) enum Opened {
    Found(Box<TextIndex>),
    /// There is none, or none for this version of the program.
    Absent,
    Damaged,
}

pub(super) struct TextIndex {
    pub(super) index: Index,
    payload: String,
    segments: Vec<Segment>,
    pub(super) shapes: Vec<Shape>,
    /// For each document, its file's position in `files`; meaningless for a deleted one.
    pub(super) file_of: Vec<u32>,
    /// The documents of each file that is not deleted. The first is the file's own.
    pub(super) files: Vec<std::ops::Range<usize>>,
}

struct Segment {
    reader: SegmentReader,
    /// The number of its first document.
    base: usize,
    keys: Column<u64>,
}

/// What a commit says of itself. Without a generation, some file's text could not be read.
pub(super) fn payload(generation: Option<u64>) -> String {
    let generation = generation.map(|it| it.to_string()).unwrap_or_default();
    format!("{FORMAT}:{generation}")
}

impl TextIndex {
    pub(super) fn open(folder: &Path) -> Opened {
        if !folder.join(COMMIT_FILE).exists() {
            return Opened::Absent;
        }
        let open = || {
            let index = Index::open(UnsyncedDirectory::open(folder)?)?;
            let meta = index.load_metas()?;
            if !meta.payload.as_ref().is_some_and(|own| own.starts_with(&payload(None))) {
                return Ok(Opened::Absent);
            }
            // While a file is open, the check and the readers share its map.
            let files = open_files(&index, &meta)?;
            if !is_intact(&index, &meta, &files)? {
                return Ok(Opened::Damaged);
            }
            Ok::<_, TantivyError>(Opened::Found(Box::new(Self::read(index, meta)?)))
        };
        match open().unwrap_or(Opened::Damaged) {
            // A full build has retired this store meanwhile.
            Opened::Damaged if !folder.exists() => Opened::Absent,
            opened => opened,
        }
    }

    pub(super) fn read(index: Index, meta: IndexMeta) -> tantivy::Result<Self> {
        let (mut segments, mut shapes) = (Vec::new(), Vec::new());
        let (mut file_of, mut files) = (Vec::new(), Vec::new());
        for segment in meta.segments {
            let reader = SegmentReader::open(&index.segment(segment))?;
            let base = shapes.len();
            let mut values = vec![0; reader.max_doc() as usize];
            reader.fast_fields().u64(SHAPE_COLUMN)?.values.get_range(0, &mut values);
            shapes.extend(values.into_iter().map(Shape));
            for file in shapes[base..].chunk_by(|_, next| next.kind() != NodeKind::File) {
                let start = file_of.len();
                file_of.resize(start + file.len(), files.len() as u32);
                if !reader.is_deleted((start - base) as u32) {
                    files.push(start..file_of.len());
                }
            }
            let keys = reader.fast_fields().u64(KEY_COLUMN)?;
            segments.push(Segment { reader, base, keys });
        }
        let payload = meta.payload.unwrap_or_default();
        Ok(Self { index, payload, segments, shapes, file_of, files })
    }

    pub(super) fn is_current(&self, generation: u64) -> bool {
        self.payload == payload(Some(generation))
    }

    pub(super) fn key(&self, document: usize) -> NodeKey {
        let segment = self.segment_of(document);
        NodeKey::from_bits(segment.keys.values.get_val((document - segment.base) as u32))
    }

    /// The stamp under which each file was indexed.
    pub(super) fn stamps(&self) -> tantivy::Result<FxHashMap<NodeKey, u64>> {
        let mut stamps = FxHashMap::default();
        for Segment { reader, keys, .. } in &self.segments {
            let column = reader.fast_fields().u64(STAMP_COLUMN)?;
            stamps.extend(reader.doc_ids_alive().filter_map(|document| {
                Some((NodeKey::from_bits(keys.first(document)?), column.first(document)?))
            }));
        }
        Ok(stamps)
    }

    /// The length of a field in each document, in tantivy's one-byte code.
    pub(super) fn norms(&self, field: Field) -> tantivy::Result<Vec<u8>> {
        let mut norms = Vec::with_capacity(self.shapes.len());
        for Segment { reader, .. } in &self.segments {
            let own: FieldNormReader = reader.get_fieldnorms_reader(field)?;
            norms.extend((0..reader.max_doc()).map(|document| own.fieldnorm_id(document)));
        }
        Ok(norms)
    }

    /// The documents whose field holds a term, in order, and how often it does.
    pub(super) fn postings(&self, field: Field, term: &str) -> tantivy::Result<Vec<(usize, u32)>> {
        let term = Term::from_field_text(field, term);
        let mut found = Vec::new();
        for Segment { reader, base, .. } in &self.segments {
            let terms = reader.inverted_index(field)?;
            let Some(mut block) = terms.read_block_postings(&term, IndexRecordOption::WithFreqs)?
            else {
                continue;
            };
            while !block.docs().is_empty() {
                let postings = block.docs().iter().zip(block.freqs());
                let alive = postings.filter(|&(&document, _)| !reader.is_deleted(document));
                found.extend(alive.map(|(&document, &count)| (base + document as usize, count)));
                block.advance();
            }
        }
        Ok(found)
    }

    fn segment_of(&self, document: usize) -> &Segment {
        &self.segments[self.segments.partition_point(|segment| segment.base <= document) - 1]
    }
}

fn open_files(index: &Index, meta: &IndexMeta) -> tantivy::Result<Vec<(PathBuf, FileSlice)>> {
    let open = |path: PathBuf| match index.directory().open_read(&path) {
        // The list names files that a segment may lack; opening it finds those that it may not.
        Err(OpenReadError::FileDoesNotExist(_)) => None,
        opened => Some(opened.map(|file| (path, file))),
    };
    Ok(meta.list_segment_files().into_iter().filter_map(open).collect::<Result<_, _>>()?)
}

/// Tantivy trusts its files and may panic on noise, and checking them costs under a millisecond.
fn is_intact(
    index: &Index,
    meta: &IndexMeta,
    files: &[(PathBuf, FileSlice)],
) -> tantivy::Result<bool> {
    for (path, _) in files {
        if !index.directory().validate_checksum(path)? {
            return Ok(false);
        }
    }
    Ok(meta.schema == document::schema())
}
