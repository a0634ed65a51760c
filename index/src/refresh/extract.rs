//! Reads the source files that may have changed, and extracts those that did.
//!
//! Whatever goes wrong with a file, a panic of its extractor included, costs only that file.

use std::cmp::Reverse;
use std::path::Path;
use std::sync::Arc;
use std::{fs, io};

use ctxgraph_core::engine::{self, Specifier};
use ctxgraph_core::facts::{Damage, Facts};
use ctxgraph_core::{Language, LanguageError};
use xxhash_rust::xxh3::xxh3_64;

use super::check::STAMPS_PER_THREAD;
use super::settings::Claim;
use super::{Job, Settings, Update};
use crate::decode::{Decoded, count_lines, decode_source};
use crate::mentions::{Layout, word_filter};
use crate::scan::{ReadError, Stamp, is_included};
use crate::store::{FileId, Indexed, Key, Record, encode_facts, from_bytes, to_bytes};
use crate::workers::{contain, map_together};
use crate::{Overlay, Result, SkipReason, Stage};

/// Up to this many candidates are hashed on this thread first, so that `touch` starts no workers.
const FEW_FILES: usize = 32;

/// How many refused files one refresh names. `info --skipped` lists all.
const MAX_NOTICES: usize = 5;

/// A source file that is new, or may have changed.
struct Candidate<'a> {
    path: &'a str,
    claim: &'a Claim,
    old: Option<&'a Record>,
    /// On disk. It only plans the work.
    size: u64,
}

/// What reading a candidate showed. `content` is as in [`Record::content`].
enum FileState {
    Gone,
    /// Its bytes and its extractor are those of its old record.
    Unchanged {
        stamp: Stamp,
    },
    Skipped {
        stamp: Stamp,
        content: Option<u64>,
        reason: SkipReason,
    },
    /// It is new or edited, and must be extracted.
    Changed {
        stamp: Stamp,
        content: u64,
        text: Decoded,
    },
}

/// A file's facts. The worker also encodes them and counts the lines, to spare the writing thread.
struct Extracted {
    facts: NewFacts,
    bytes: Vec<u8>,
    layout: Vec<u8>,
    words: Vec<u8>,
    lines: u32,
    scope: Option<String>,
    registered: Vec<String>,
    damage: Vec<Damage>,
}

/// The facts that this update has extracted from a file.
pub(super) enum NewFacts {
    Held(Arc<Facts>),
    /// They take a fraction of the memory, and are decoded for each batch that needs them.
    Encoded {
        facts: Vec<u8>,
        specifiers: Vec<u8>,
    },
}

impl NewFacts {
    pub fn specifiers(&self) -> Result<Vec<Specifier<'_>>> {
        match self {
            Self::Held(facts) => Ok(engine::specifiers(facts)),
            Self::Encoded { specifiers, .. } => from_bytes(specifiers),
        }
    }
}

impl<'a> Update<'a> {
    /// Fills the catalog's files, and keeps and stores the new facts.
    pub(super) fn extract(&mut self, paths: &[&str]) -> Result<()> {
        self.extract_sources(paths)?;
        // Only the facts of the other files tell which files are templates.
        let mut templates = self.named_templates(paths);
        templates.sort_unstable();
        templates.dedup();
        self.catalog.templates = templates.iter().map(|&path| path.to_owned()).collect();
        if templates.is_empty() { Ok(()) } else { self.extract_sources(&templates) }
    }

    /// Those of the sorted `paths` that a file of their own language registers.
    fn named_templates<'p>(&self, paths: &[&'p str]) -> Vec<&'p str> {
        let settings = self.job.settings;
        let keys = self.catalog.indexed().flat_map(|(_, file)| {
            file.registered.iter().filter(|key| {
                let claim = settings.template_claim(key);
                claim
                    .is_some_and(|claim| settings.languages[claim.language].name() == file.language)
            })
        });
        keys.filter_map(|key| Some(paths[paths.binary_search(&key.as_str()).ok()?])).collect()
    }

    fn extract_sources(&mut self, paths: &[&str]) -> Result<()> {
        let Job { root, settings, overlay, workers, reporter, .. } = *self.job;
        let mut candidates = self.keep_unchanged(paths);
        if candidates.len() <= FEW_FILES {
            candidates.retain(|candidate| match candidate.examine(root, overlay, settings) {
                FileState::Changed { .. } => true,
                state => {
                    self.catalog.files.extend(candidate.record(state));
                    false
                }
            });
        }
        // The largest go first, so that no worker is left with a large file at the end.
        let size = |it: &Candidate| fs::metadata(root.join(it.path)).map_or(0, |found| found.len());
        let sizes = map_together(&candidates, STAMPS_PER_THREAD, size);
        candidates.iter_mut().zip(sizes).for_each(|(candidate, size)| candidate.size = size);
        candidates.sort_by_key(|candidate| Reverse(candidate.size));
        let holds = candidates.iter().map(|candidate| candidate.size).sum::<u64>() <= settings.room;

        if let Some(largest) = candidates.first() {
            self.prepare_language(largest.claim.language)?;
        }

        let mut progress = reporter.stage(Stage::Extracting, candidates.len());
        let mut refused = Vec::new();
        let work = |candidate: &Candidate| candidate.extract(root, overlay, settings, holds);
        workers.each(&candidates, work, |candidate, (state, extracted)| {
            progress.advance();
            match (state, extracted) {
                (FileState::Changed { stamp, content, text }, Some(extracted)) => {
                    return self.admit(candidate, stamp, content, text, extracted);
                }
                (state, _) => {
                    if let FileState::Skipped {
                        reason: reason @ SkipReason::Refused { .. }, ..
                    } = &state
                    {
                        refused.push(format!("skipped {}: {reason}", candidate.path));
                    }
                    self.catalog.files.extend(candidate.record(state));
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

    /// Copies the records of the files that cannot have changed, and returns the other source files.
    fn keep_unchanged<'p>(&mut self, paths: &[&'p str]) -> Vec<Candidate<'p>>
    where
        'a: 'p,
    {
        let mut candidates = Vec::new();
        for &path in paths {
            let Some(claim) = self.job.settings.claim_in(&self.catalog, path) else { continue };
            match self.before.record(path) {
                Some(old) if !self.possible.includes(path) => self.catalog.files.push(old.clone()),
                old => candidates.push(Candidate { path, claim, old, size: 0 }),
            }
        }
        candidates
    }

    /// Stores the facts of a file, and enters it in the catalog.
    fn admit(
        &mut self,
        candidate: &Candidate,
        stamp: Stamp,
        content: u64,
        Decoded { text, encoding, fault }: Decoded,
        extracted: Extracted,
    ) -> Result<()> {
        let Extracted { facts, bytes, layout, words, lines, scope, registered, damage } = extracted;
        let language = self.job.settings.languages[candidate.claim.language].name();
        let old = candidate.old.and_then(|old| old.outcome.as_ref().ok());
        // A file that another language takes over leaves the graph and comes back as a new one.
        let id = old.filter(|old| old.language == language).map_or_else(|| self.new_id(), |o| o.id);
        self.writer.put(Key::Facts(id), &bytes)?;
        self.writer.put(Key::Layout(id), &layout)?;
        self.writer.put(Key::Words(id), &words)?;
        let indexed = Indexed {
            id,
            language: language.to_owned(),
            label: candidate.claim.label.clone(),
            scope,
            registered,
            size: text.len() as u64,
            lines,
            damage,
            encoding,
            undecoded: fault,
        };
        self.catalog.files.push(candidate.new_record(stamp, Some(content), Ok(indexed)));
        if self.job.keep_texts && self.view.is_none() && matches!(facts, NewFacts::Held(_)) {
            self.texts.insert(candidate.path.to_owned(), text);
        }
        self.facts.insert(id, facts);
        Ok(())
    }

    fn new_id(&mut self) -> FileId {
        self.catalog.last_id = self.catalog.last_id.next();
        self.catalog.last_id
    }
}

impl Candidate<'_> {
    fn examine(&self, root: &Path, overlay: &Overlay, settings: &Settings) -> FileState {
        let (follow, limit) = (settings.config.follow_symlinks, settings.config.max_bytes());
        let (stamp, read) = overlay.read(root, self.path, follow, limit);
        let reason = match read {
            Ok(bytes) => return self.compare(stamp, &bytes, settings),
            Err(ReadError::Io(cause)) if cause.kind() == io::ErrorKind::NotFound => {
                return FileState::Gone;
            }
            Err(ReadError::Io(cause)) => SkipReason::unreadable(&cause),
            Err(ReadError::NotAFile) => SkipReason::NotAFile,
            Err(ReadError::TooLarge(size)) => SkipReason::TooLarge { size, limit },
        };
        FileState::Skipped { stamp, content: None, reason }
    }

    fn compare(&self, stamp: Stamp, bytes: &[u8], settings: &Settings) -> FileState {
        let content = xxh3_64(bytes);
        let now = (Some(content), self.claim.extractor);
        if self.old.is_some_and(|old| (old.content, old.extractor) == now) {
            return FileState::Unchanged { stamp };
        }
        match decode_source(bytes, &*settings.languages[self.claim.language]) {
            Some(text) => FileState::Changed { stamp, content, text },
            None => {
                FileState::Skipped { stamp, content: Some(content), reason: SkipReason::Binary }
            }
        }
    }

    /// Gives facts exactly when the state is [`FileState::Changed`].
    fn extract(
        &self,
        root: &Path,
        overlay: &Overlay,
        settings: &Settings,
        holds: bool,
    ) -> (FileState, Option<Extracted>) {
        let state = self.examine(root, overlay, settings);
        let FileState::Changed { stamp, content, text } = &state else { return (state, None) };
        let language = &*settings.languages[self.claim.language];
        let is_built = contain(|| language.is_built(self.path, &text.text)).unwrap_or(false);
        if is_built && !is_included(&settings.config, self.path) {
            let (stamp, content) = (*stamp, Some(*content));
            return (FileState::Skipped { stamp, content, reason: SkipReason::Built }, None);
        }
        let error = match checked_facts(language, self.path, &text.text, holds) {
            Ok(extracted) => return (state, Some(extracted)),
            Err(error) => error,
        };
        // After a passing failure, such as a timeout, the next refresh must try the same bytes again.
        let (stamp, content) =
            if error.transient { (Stamp::DOUBTFUL, None) } else { (*stamp, Some(*content)) };
        let reason =
            SkipReason::Refused { language: language.name().into(), message: error.message };
        (FileState::Skipped { stamp, content, reason }, None)
    }

    /// The record of a file that has no new facts.
    fn record(&self, state: FileState) -> Option<Record> {
        match state {
            FileState::Unchanged { stamp } => self.old.map(|old| Record { stamp, ..old.clone() }),
            FileState::Skipped { stamp, content, reason } => {
                Some(self.new_record(stamp, content, Err(reason)))
            }
            FileState::Gone | FileState::Changed { .. } => None,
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
    holds: bool,
) -> Result<Extracted, LanguageError> {
    let crashed = |panic| LanguageError::new(format!("the extractor crashed: {panic}"));
    let mut facts = contain(|| language.extract(path, text)).map_err(crashed)??;
    let lines = count_lines(text);
    facts.validate(lines).map_err(|fault| LanguageError::new(format!("invalid facts: {fault}")))?;
    let layout = to_bytes(&Layout::take_from(&mut facts));
    let (bytes, words) = (encode_facts(&mut facts), word_filter(text));
    let (scope, damage) = (facts.place.scope.clone(), facts.damage.clone());
    let registered = facts.registered_keys();
    let facts = if holds {
        NewFacts::Held(Arc::new(facts))
    } else {
        NewFacts::Encoded {
            facts: bytes.clone(),
            specifiers: to_bytes(&engine::specifiers(&facts)),
        }
    };
    Ok(Extracted { facts, bytes, layout, words, lines, scope, registered, damage })
}
