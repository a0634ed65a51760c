//! Scores the documents for a text with tantivy's BM25: each definition, and each file as a whole.
//!
//! A term's rarity is always that in the bodies. Judged within names or paths alone, a word as
//! common as `error` would pass for rare.

use ctxgraph_core::graph::NodeKey;
use ctxgraph_core::rank::{FileMatch, Match};
use rustc_hash::FxHashMap;
use tantivy::fieldnorm::FieldNormReader;
use tantivy::query::Bm25Weight;
use tantivy::schema::Field;

use super::document::{BODY, NAME, PATH, SUMMARY};
use super::reader::TextIndex;
use super::terms::{self, QueryTerm};

/// The weights of a definition's fields.
const FIELDS: [(Field, f32); 3] = [(BODY, 1.0), (NAME, 2.0), (SUMMARY, 1.0)];
/// The weight of the path, for a definition and for a whole file.
const PATH_WEIGHT: f32 = 1.0;
const WHOLE_FILE_PATH_WEIGHT: f32 = 2.0;
/// What is left of a score as the share of the text that a definition matches nears zero.
const LEAST_COVERAGE: f32 = 0.1;
/// What a term's variant is worth beside the term.
const VARIANT_WEIGHT: f32 = 0.5;

/// How many words are given as the reason for a result.
const MOST_WORDS: usize = 3;

/// The files that hold any term of the text, and which words each holds.
pub(super) fn matches(index: &TextIndex, text: &str) -> tantivy::Result<(Vec<FileMatch>, Holders)> {
    let (mut scores, mut words) = (Scores::new(index)?, Vec::new());
    for term in terms::of(text) {
        scores.add(&term)?;
        let holds = |&file: &usize| scores.file_coverage.last[file] == scores.term;
        words.push((term.word, (0..index.files.len()).filter(holds).collect::<Vec<_>>()));
    }
    words.sort_by_key(|(_, files)| files.len());
    let numbers = index.files.iter().map(|file| index.key(file.start)).zip(0..).collect();
    Ok((scores.into_matches(), Holders { words, numbers }))
}

pub(super) struct Holders {
    /// Each word with the files that hold it, the rarest first.
    words: Vec<(String, Vec<usize>)>,
    numbers: FxHashMap<NodeKey, usize>,
}

impl Holders {
    /// The rarest words of the text that a file holds. A word that is part of another is left out.
    pub(super) fn words_in(&self, path: &str) -> Vec<String> {
        let Some(file) = self.numbers.get(&NodeKey::of_file(path)) else { return Vec::new() };
        let mut found: Vec<String> = Vec::new();
        for (word, _) in self.words.iter().filter(|(_, files)| files.binary_search(file).is_ok()) {
            if found.len() < MOST_WORDS && !found.iter().any(|longer| longer.contains(word)) {
                found.retain(|shorter| !word.contains(shorter));
                found.push(word.clone());
            }
        }
        found
    }
}

/// A document or a file, and how often it holds a term.
type Posting = (usize, u32);

/// The lengths of some documents, as BM25 needs them.
struct Lengths {
    norms: Vec<u8>,
    count: usize,
    average: f32,
}

impl Lengths {
    /// `counted` picks the documents that are not deleted.
    fn new(norms: Vec<u8>, counted: impl Iterator<Item = usize>) -> Self {
        let (count, total) = counted.fold((0, 0), |(count, total), at| {
            (count + 1, total + u64::from(FieldNormReader::id_to_fieldnorm(norms[at])))
        });
        Self { norms, count, average: total.max(1) as f32 / count.max(1) as f32 }
    }

    fn of(&self, at: usize) -> u32 {
        FieldNormReader::id_to_fieldnorm(self.norms[at])
    }

    /// For a term that this many of the documents hold.
    fn bm25(&self, holders: usize) -> Bm25Weight {
        let holders = holders.min(self.count) as u64;
        Bm25Weight::for_one_term_without_explain(holders, self.count as u64, self.average)
    }

    fn score(&self, postings: &[Posting], holders: usize, weight: f32, scores: &mut [f32]) {
        let bm25 = self.bm25(holders);
        for &(at, count) in postings {
            scores[at] += weight * bm25.score(self.norms[at], count);
        }
    }
}

/// How much of the text each of some documents matches, with each term weighed by its rarity.
struct Coverage {
    sums: Vec<f32>,
    /// The number of the last term that each matched, so that none counts twice.
    last: Vec<u16>,
}

impl Coverage {
    fn new(count: usize) -> Self {
        Self { sums: vec![0.0; count], last: vec![0; count] }
    }

    fn add(&mut self, at: usize, term: u16, rarity: f32) {
        if std::mem::replace(&mut self.last[at], term) != term {
            self.sums[at] += rarity;
        }
    }
}

struct Scores<'a> {
    index: &'a TextIndex,
    /// One for each of [`FIELDS`].
    lengths: Vec<Lengths>,
    file_lengths: Lengths,
    path_lengths: Lengths,
    documents: Vec<f32>,
    files: Vec<f32>,
    paths: Vec<f32>,
    /// Without what the path of the document's file covers.
    document_coverage: Coverage,
    path_coverage: Coverage,
    file_coverage: Coverage,
    /// The coverage of a document that holds every term that any does.
    full_coverage: f32,
    /// The number of the term that is being added, from 1.
    term: u16,
}

impl<'a> Scores<'a> {
    fn new(index: &'a TextIndex) -> tantivy::Result<Self> {
        let files = &index.files;
        let mut lengths = Vec::new();
        for (field, _) in FIELDS {
            lengths.push(Lengths::new(index.norms(field)?, files.iter().cloned().flatten()));
        }
        let file_norms = files.iter().map(|file| {
            let bodies = file.clone().map(|document| lengths[0].of(document));
            FieldNormReader::fieldnorm_to_id(bodies.fold(0, u32::saturating_add))
        });
        let paths = index.norms(PATH)?;
        let path_norms = files.iter().map(|file| paths[file.start]);
        Ok(Self {
            index,
            file_lengths: Lengths::new(file_norms.collect(), 0..files.len()),
            path_lengths: Lengths::new(path_norms.collect(), 0..files.len()),
            lengths,
            documents: vec![0.0; index.shapes.len()],
            files: vec![0.0; files.len()],
            paths: vec![0.0; files.len()],
            document_coverage: Coverage::new(index.shapes.len()),
            path_coverage: Coverage::new(files.len()),
            file_coverage: Coverage::new(files.len()),
            full_coverage: 0.0,
            term: 0,
        })
    }

    fn add(&mut self, term: &QueryTerm) -> tantivy::Result<()> {
        self.term += 1;
        let mut rarity = self.add_spelling(&term.text, term.weight)?;
        for variant in &term.variants {
            if let Some(own) = self.add_spelling(variant, term.weight * VARIANT_WEIGHT)? {
                rarity = Some(own.max(rarity.unwrap_or(0.0)));
                break;
            }
        }
        self.full_coverage += rarity.unwrap_or(0.0);
        Ok(())
    }

    /// Gives the spelling's rarity, if any file holds it.
    fn add_spelling(&mut self, spelling: &str, weight: f32) -> tantivy::Result<Option<f32>> {
        let bodies = self.index.postings(BODY, spelling)?;
        let files = self.by_file(&bodies);
        let paths = self.by_file(&self.index.postings(PATH, spelling)?);
        let holders = files.len().max(paths.len());
        let rarity = weight * self.file_lengths.bm25(holders).max_score();
        self.file_lengths.score(&files, holders, weight, &mut self.files);
        self.path_lengths.score(&paths, holders, weight, &mut self.paths);
        for &(file, _) in &paths {
            self.path_coverage.add(file, self.term, rarity);
        }
        for &(file, _) in files.iter().chain(&paths) {
            self.file_coverage.add(file, self.term, rarity);
        }

        for ((field, boost), lengths) in FIELDS.into_iter().zip(&self.lengths) {
            let own =
                if field == BODY { &bodies } else { &self.index.postings(field, spelling)? };
            lengths.score(own, bodies.len().max(own.len()), weight * boost, &mut self.documents);
            for &(document, _) in own {
                if self.path_coverage.last[self.index.file_of[document] as usize] != self.term {
                    self.document_coverage.add(document, self.term, rarity);
                }
            }
        }
        Ok((holders > 0).then_some(rarity))
    }

    fn by_file(&self, postings: &[Posting]) -> Vec<Posting> {
        let file = |posting: &Posting| self.index.file_of[posting.0] as usize;
        let runs = postings.chunk_by(|a, b| file(a) == file(b));
        runs.map(|run| (file(&run[0]), run.iter().map(|posting| posting.1).sum())).collect()
    }

    fn into_matches(self) -> Vec<FileMatch> {
        (0..self.files.len()).filter_map(|file| self.file_match(file)).collect()
    }

    fn file_match(&self, file: usize) -> Option<FileMatch> {
        let Self { index, .. } = self;
        let (documents, path) = (index.files[file].clone(), self.paths[file]);
        let own = documents.start;
        // Many of the words, each once, say more than one of them many times.
        let share = |covered: f32| LEAST_COVERAGE + covered / self.full_coverage.max(f32::EPSILON);
        let part = |at: usize| {
            let covered = self.document_coverage.sums[at] + self.path_coverage.sums[file];
            let score = (self.documents[at] + PATH_WEIGHT * path) * share(covered);
            Match::new(index.key(at), index.shapes[at].kind(), score)
        };
        let is_match = |&at: &usize| self.documents[at] > 0.0 || (at == own && path > 0.0);
        let parts: Vec<Match> = documents.filter(is_match).map(part).collect();
        let whole = (self.files[file] + WHOLE_FILE_PATH_WEIGHT * path)
            * share(self.file_coverage.sums[file]).sqrt();
        let (flags, words) = (index.shapes[own].flags(), self.file_lengths.of(file));
        (!parts.is_empty()).then(|| FileMatch::new(index.key(own), flags, words, whole, parts))
    }
}
