//! Gathers documents, and writes them as one of tantivy's segments.
//!
//! Tantivy's own indexer looks up the spelling of every word that it is given. Here a term is a
//! number from the start, and tantivy gets the finished lists.

use tantivy::columnar::{ColumnType, ColumnarWriter};
use tantivy::directory::TerminatingWrite;
use tantivy::fieldnorm::{FieldNormReader, FieldNormsSerializer};
use tantivy::index::SegmentComponent;
use tantivy::postings::InvertedIndexSerializer;
use tantivy::schema::Field;
use tantivy::store::StoreWriter;
use tantivy::{DocId, Segment, SegmentMeta, TantivyDocument, Term};

use super::document::{
    self, COLUMNS, Document, KEY_COLUMN, SHAPE_COLUMN, STAMP_COLUMN, TEXT_FIELDS, VERSION,
};
use super::lexicon::{Lexicon, TermId};

#[derive(Default)]
pub(super) struct NewSegment {
    lexicon: Lexicon,
    /// One for each of [`TEXT_FIELDS`].
    fields: [Counts; TEXT_FIELDS.len()],
    columns: ColumnarWriter,
    /// The term that deletes each file, with the file's documents.
    versions: Vec<(Term, std::ops::Range<DocId>)>,
    documents: DocId,
}

/// How often each document has each term in one field.
#[derive(Default)]
struct Counts {
    /// Those of the first document, then those of the second, and so on.
    counts: Vec<(TermId, u32)>,
    /// For each document, where its counts end.
    ends: Vec<usize>,
    /// For each term, one more than the place of its latest count.
    latest: Vec<u32>,
    /// For each document, the number of its terms, in tantivy's one-byte code.
    norms: Vec<u8>,
    total: u64,
}

impl NewSegment {
    /// The file's own document comes first.
    pub(super) fn add_file(&mut self, documents: &[Document<'_>], stamp: u64) {
        let (Some(file), first) = (documents.first(), self.documents) else { return };
        self.columns.record_numerical(first, STAMP_COLUMN, stamp);
        for document in documents {
            self.columns.record_numerical(self.documents, KEY_COLUMN, document.key.bits());
            self.columns.record_numerical(self.documents, SHAPE_COLUMN, document.shape.0);
            for (counts, field) in self.fields.iter_mut().zip(TEXT_FIELDS) {
                counts.add_document(&mut self.lexicon, document.texts(field));
            }
            self.documents += 1;
        }
        self.versions.push((document::version(file.key, stamp), first..self.documents));
    }

    /// How many counts it holds. Each takes 16 bytes while it is written.
    pub(super) fn size(&self) -> usize {
        self.fields.iter().map(|field| field.counts.len()).sum()
    }

    /// Gives `None`, and writes nothing, if it has no documents.
    pub(super) fn write(mut self, segment: Segment) -> tantivy::Result<Option<SegmentMeta>> {
        if self.documents == 0 {
            return Ok(None);
        }
        self.write_terms(&segment)?;
        self.write_norms(&segment)?;
        self.write_columns(&segment)?;
        self.write_store(&segment)?;
        let meta = segment.with_max_doc(self.documents).meta().clone();
        meta.untrack_temp_docstore();
        Ok(Some(meta))
    }

    fn write_terms(&mut self, segment: &Segment) -> tantivy::Result<()> {
        let (mut output, terms) = (InvertedIndexSerializer::open(segment)?, self.lexicon.sorted());
        for (counts, field) in self.fields.iter().zip(TEXT_FIELDS) {
            counts.write(field, &terms, &mut output)?;
        }
        let mut versions = output.new_field(VERSION, self.documents.into(), None)?;
        self.versions.sort_unstable_by(|a, b| a.0.cmp(&b.0));
        for (term, documents) in &self.versions {
            versions.new_term_without_freq(term.serialized_value_bytes())?;
            documents.clone().for_each(|document| versions.write_doc(document, 0, &[]));
            versions.close_term()?;
        }
        versions.close()?;
        Ok(output.close()?)
    }

    fn write_norms(&self, segment: &Segment) -> tantivy::Result<()> {
        let file = segment.open_write(SegmentComponent::FieldNorms)?;
        let mut output = FieldNormsSerializer::from_write(file)?;
        for (counts, field) in self.fields.iter().zip(TEXT_FIELDS) {
            output.serialize_field(field, &counts.norms)?;
        }
        Ok(output.close()?)
    }

    fn write_columns(&mut self, segment: &Segment) -> tantivy::Result<()> {
        for name in COLUMNS {
            self.columns.record_column_type(name, ColumnType::U64, false);
        }
        let mut file = segment.open_write(SegmentComponent::FastFields)?;
        self.columns.serialize(self.documents, None, &mut file)?;
        Ok(file.terminate()?)
    }

    /// No field is stored, but a segment must have an entry for each document.
    fn write_store(&self, segment: &Segment) -> tantivy::Result<()> {
        let (file, schema) = (segment.open_write(SegmentComponent::Store)?, segment.schema());
        let settings = segment.index().settings();
        let mut output = StoreWriter::new(
            file,
            settings.docstore_compression,
            settings.docstore_blocksize,
            false,
        )?;
        let empty = TantivyDocument::new();
        (0..self.documents).try_for_each(|_| output.store(&empty, &schema))?;
        Ok(output.close()?)
    }
}

impl Counts {
    fn add_document<'a>(&mut self, lexicon: &mut Lexicon, texts: impl Iterator<Item = &'a str>) {
        let (start, mut length) = (self.counts.len(), 0);
        let mut count = |term: TermId| {
            length += 1;
            if self.latest.len() <= term as usize {
                self.latest.resize(term as usize + 1, 0);
            }
            let latest = &mut self.latest[term as usize];
            if *latest as usize > start {
                self.counts[*latest as usize - 1].1 += 1;
            } else {
                self.counts.push((term, 1));
                *latest = self.counts.len() as u32;
            }
        };
        texts.for_each(|text| lexicon.analyse(text, &mut count));
        self.ends.push(self.counts.len());
        self.norms.push(FieldNormReader::fieldnorm_to_id(length));
        self.total += u64::from(length);
    }

    /// `terms` are sorted by their spellings.
    fn write(
        &self,
        field: Field,
        terms: &[(&str, TermId)],
        output: &mut InvertedIndexSerializer,
    ) -> tantivy::Result<()> {
        let (starts, holders) = self.by_term(terms.len());
        // Only tantivy's own searches use the lengths here, to skip blocks. Ours read every block.
        let mut output = output.new_field(field, self.total, None)?;
        for &(spelling, term) in terms {
            let holders = &holders[starts[term as usize]..starts[term as usize + 1]];
            if !holders.is_empty() {
                output.new_term(spelling.as_bytes(), holders.len() as u32, true)?;
                holders
                    .iter()
                    .for_each(|&(document, count)| output.write_doc(document, count, &[]));
                output.close_term()?;
            }
        }
        Ok(output.close()?)
    }

    /// The counts with their documents, by term and then by document; and where each term's start.
    fn by_term(&self, terms: usize) -> (Vec<usize>, Vec<(DocId, u32)>) {
        let mut starts = vec![0; terms + 1];
        self.counts.iter().for_each(|&(term, _)| starts[term as usize + 1] += 1);
        (0..terms).for_each(|term| starts[term + 1] += starts[term]);
        let (mut next, mut holders) = (starts.clone(), vec![(0, 0); self.counts.len()]);
        let mut start = 0;
        for (&end, document) in self.ends.iter().zip(0..) {
            for &(term, count) in &self.counts[std::mem::replace(&mut start, end)..end] {
                holders[next[term as usize]] = (document, count);
                next[term as usize] += 1;
            }
        }
        (starts, holders)
    }
}
