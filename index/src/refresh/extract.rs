//! Reads the source files that may have changed, and extracts those that did.
//!
//! Whatever goes wrong with a file, a panic of its extractor included, costs only that file.

use std::cmp::Reverse;
use std::path::Path;
use std::sync::Arc;
use std::{fs, io};

use ctxgraph_core::facts::Facts;
use ctxgraph_core::{Language, LanguageError};
use xxhash_rust::xxh3::xxh3_64;

use super::settings::Claim;
use super::{Job, Settings, Update};
use crate::decode::{count_lines, decode};
use crate::scan::{ReadError, Stamp, read_file};
use crate::store::{FileId, Indexed, Key, Record, to_bytes};
use crate::workers::contain;
use crate::{Result, SkipReason, Stage};

/// This many doubtful files are hashed on the spot, so that a false alarm starts no thread.
const FEW: usize = 32;

/// How many refused files one refresh names. `info --skipped` lists all.
const MAX_NOTICES: usize = 5;

struct Source<'a> {
    path: &'a str,
    claim: &'a Claim,
    old: Option<&'a Record>,
}

enum Finding {
    Gone,
    Same(Stamp),
    Skipped(Stamp, Option<u64>, SkipReason),
    Text(Stamp, u64, String),
}

/// A file's facts, with what else the worker could work out.
struct Extracted {
    facts: Facts,
    bytes: Vec<u8>,
    lines: u32,
}

impl<'a> Update<'a> {
    /// Fills the catalog's files, and keeps and stores the new facts.
    pub(super) fn extract(&mut self, paths: &[&str]) -> Result<()> {
        let Job { root, settings, workers, reporter, .. } = *self.job;
        let mut doubtful = self.keep_undoubted(paths);
        if doubtful.len() <= FEW {
            doubtful.retain(|source| match source.examine(root, settings) {
                Finding::Text(..) => true,
                finding => {
                    self.catalog.files.extend(source.record(finding));
                    false
                }
            });
        }
        let size = |path: &str| fs::metadata(root.join(path)).map_or(0, |found| found.len());
        doubtful.sort_by_cached_key(|source| Reverse(size(source.path)));

        let mut progress = reporter.stage(Stage::Extracting, doubtful.len());
        let mut refused = Vec::new();
        let work = |source: &Source| source.extract(root, settings);
        workers.each(&doubtful, work, |source, (finding, extracted)| {
            progress.advance();
            match (finding, extracted) {
                (Finding::Text(stamp, content, text), Some(extracted)) => {
                    return self.admit(source, stamp, content, text, extracted);
                }
                (finding, _) => {
                    if let Finding::Skipped(.., reason @ SkipReason::Refused { .. }) = &finding {
                        refused.push(format!("skipped {}: {reason}", source.path));
                    }
                    self.catalog.files.extend(source.record(finding));
                }
            }
            Ok(())
        })?;
        self.catalog.files.sort_unstable_by(|a, b| a.path.cmp(&b.path));
        self.tell(refused, "skipped: see `ctxgraph info --skipped`");
        Ok(())
    }

    /// Gives the first few of these notices, and the number of the rest.
    pub(super) fn tell(&self, mut notices: Vec<String>, rest: &str) {
        notices.sort_unstable();
        let more = notices.len().saturating_sub(MAX_NOTICES);
        notices.truncate(MAX_NOTICES);
        notices.extend((more > 0).then(|| format!("and {more} more {rest}")));
        notices.into_iter().for_each(|notice| self.job.reporter.notify(notice));
    }

    /// Returns the other source files.
    fn keep_undoubted<'p>(&mut self, paths: &[&'p str]) -> Vec<Source<'p>>
    where
        'a: 'p,
    {
        let mut doubtful = Vec::new();
        for &path in paths {
            let Some(claim) = self.job.settings.claim(path) else { continue };
            match self.before.record(path) {
                Some(old) if !self.doubts.cover(path) => self.catalog.files.push(old.clone()),
                old => doubtful.push(Source { path, claim, old }),
            }
        }
        doubtful
    }

    fn admit(
        &mut self,
        source: &Source,
        stamp: Stamp,
        content: u64,
        text: String,
        Extracted { facts, bytes, lines }: Extracted,
    ) -> Result<()> {
        let language = self.job.settings.languages[source.claim.language].name();
        let old = source.old.and_then(|old| old.outcome.as_ref().ok());
        // A file that another language takes over leaves the graph and comes back as a new one.
        let id = old.filter(|old| old.language == language).map_or_else(|| self.new_id(), |o| o.id);
        self.writer.put(Key::Facts(id), &bytes)?;
        let indexed = Indexed {
            id,
            language: language.to_owned(),
            label: source.claim.label.clone(),
            scope: facts.place.scope.clone(),
            size: text.len() as u64,
            lines,
            damage: facts.damage.clone(),
        };
        self.catalog.files.push(source.new_record(stamp, Some(content), Ok(indexed)));
        self.facts.insert(id, Arc::new(facts));
        if self.job.keep_texts && self.view.is_none() {
            self.texts.insert(source.path.to_owned(), text);
        }
        Ok(())
    }

    fn new_id(&mut self) -> FileId {
        self.catalog.last_id = self.catalog.last_id.next();
        self.catalog.last_id
    }
}

impl Source<'_> {
    fn examine(&self, root: &Path, settings: &Settings) -> Finding {
        let (follow, limit) = (settings.config.follow_symlinks, settings.config.max_bytes());
        let (stamp, read) = read_file(&root.join(self.path), follow, limit);
        let reason = match read {
            Ok(bytes) => return self.compare(stamp, bytes),
            Err(ReadError::Io(cause)) if cause.kind() == io::ErrorKind::NotFound => {
                return Finding::Gone;
            }
            Err(ReadError::Io(cause)) => SkipReason::unreadable(&cause),
            Err(ReadError::NotAFile) => SkipReason::NotAFile,
            Err(ReadError::TooLarge(size)) => SkipReason::TooLarge { size, limit },
        };
        Finding::Skipped(stamp, None, reason)
    }

    fn compare(&self, stamp: Stamp, bytes: Vec<u8>) -> Finding {
        let content = xxh3_64(&bytes);
        let now = (Some(content), self.claim.extractor);
        if self.old.is_some_and(|old| (old.content, old.extractor) == now) {
            return Finding::Same(stamp);
        }
        match decode(bytes) {
            Some(text) => Finding::Text(stamp, content, text),
            None => Finding::Skipped(stamp, Some(content), SkipReason::Binary),
        }
    }

    /// Gives facts exactly when it gives a text.
    fn extract(&self, root: &Path, settings: &Settings) -> (Finding, Option<Extracted>) {
        let finding = self.examine(root, settings);
        let Finding::Text(stamp, content, text) = &finding else { return (finding, None) };
        let language = &*settings.languages[self.claim.language];
        let error = match checked_facts(language, self.path, text) {
            Ok(extracted) => return (finding, Some(extracted)),
            Err(error) => error,
        };
        let (stamp, content) =
            if error.transient { (Stamp::DOUBTFUL, None) } else { (*stamp, Some(*content)) };
        let reason =
            SkipReason::Refused { language: language.name().into(), message: error.message };
        (Finding::Skipped(stamp, content, reason), None)
    }

    /// The record of a file that has no new facts.
    fn record(&self, finding: Finding) -> Option<Record> {
        match finding {
            Finding::Same(stamp) => self.old.map(|old| Record { stamp, ..old.clone() }),
            Finding::Skipped(stamp, content, why) => {
                Some(self.new_record(stamp, content, Err(why)))
            }
            Finding::Gone | Finding::Text(..) => None,
        }
    }

    fn new_record(
        &self,
        stamp: Stamp,
        content: Option<u64>,
        outcome: Result<Indexed, SkipReason>,
    ) -> Record {
        let extractor = self.claim.extractor;
        Record { path: self.path.to_owned(), stamp, content, extractor, outcome }
    }
}

fn checked_facts(
    language: &dyn Language,
    path: &str,
    text: &str,
) -> Result<Extracted, LanguageError> {
    let crashed = |panic| LanguageError::new(format!("the extractor crashed: {panic}"));
    let facts = contain(|| language.extract(path, text)).map_err(crashed)??;
    let lines = count_lines(text);
    facts.validate(lines).map_err(|fault| LanguageError::new(format!("invalid facts: {fault}")))?;
    Ok(Extracted { bytes: to_bytes(&facts), facts, lines })
}
