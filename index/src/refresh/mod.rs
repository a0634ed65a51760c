//! Brings a store up to date with the tree: scan, extract, link, resolve, commit.
//!
//! A build from nothing is an update of an empty catalog, and an overlay is an update that is written
//! to memory. So all three take one path and give one graph.

mod check;
mod exact;
mod extract;
mod files;
mod joins;
mod link;
mod preludes;
mod projects;
mod resolve;
mod settings;
mod tree;
mod words;

use std::path::Path;
use std::sync::Arc;
use std::time::{Instant, SystemTime, UNIX_EPOCH};

use ctxgraph_core::engine::FileEntry;
use rustc_hash::{FxHashMap, FxHashSet};

pub(crate) use check::PossibleChanges;
use extract::NewFacts;
use files::{GraphFile, StoredFile};
pub(crate) use link::StoredLinks;
pub(crate) use settings::Settings;
use tree::{Listing, Question};

use crate::reporter::Reporter;
use crate::scan::{is_ignored, may_be_script, program, scan, unread};
use crate::store::{Catalog, FileId, Key, Store, View, Writer, to_bytes};
use crate::workers::{Task, Workers};
use crate::{Answers, Error, Overlay, Report, Result, SkipReason, Skipped, home};

/// What an update works with.
#[derive(Clone, Copy)]
pub(crate) struct Job<'a> {
    pub root: &'a Path,
    pub settings: &'a Settings,
    pub workers: &'a Workers,
    pub reporter: &'a Reporter,
    /// Contents that are read in place of those on disk. Empty unless the update is made in memory.
    pub overlay: &'a Overlay,
    /// Whether a build from nothing should hand back the texts that it read.
    pub keep_texts: bool,
    /// New exact answers to merge into the graph.
    pub answers: Option<&'a Answers>,
}

/// The state after an update.
pub(crate) struct Refreshed {
    pub view: View,
    pub catalog: Catalog,
    pub report: Report,
    /// By path, if the job asked to keep them.
    pub texts: FxHashMap<String, String>,
}

impl Job<'_> {
    /// Fills a new store and makes it the sealed one. The caller holds the lock.
    pub fn build(&self, store: &Arc<Store>) -> Result<Refreshed> {
        let writer = Writer::new(None, store);
        Update::new(self, None, &Catalog::default(), &PossibleChanges::everything(), writer).run()
    }

    /// Updates the store that `view` reads. The caller holds the lock.
    pub fn update(
        &self,
        view: &View,
        before: &Catalog,
        possible: &PossibleChanges,
    ) -> Result<Refreshed> {
        Update::new(self, Some(view), before, possible, Writer::new(Some(view), &view.store)).run()
    }

    /// As [`Self::build`], but only what differs from the index of another checkout is worked out.
    /// Every file is read to tell. The caller holds the lock of the new store.
    pub fn build_from(
        &self,
        store: &Arc<Store>,
        view: &View,
        other: &Catalog,
    ) -> Result<Refreshed> {
        let (possible, writer) = (PossibleChanges::everything(), Writer::new(Some(view), store));
        Update { is_borrowed: true, ..Update::new(self, Some(view), other, &possible, writer) }
            .run()
    }

    /// Takes in the files of `added`, which are part of the job's overlay, and writes nothing to disk.
    pub fn update_in_memory(
        &self,
        view: &View,
        before: &Catalog,
        added: &Overlay,
    ) -> Result<Refreshed> {
        let possible = PossibleChanges::of_overlay(before, self.settings, added);
        Update::new(self, Some(view), before, &possible, Writer::in_memory(view)).run()
    }
}

/// One run of the pipeline. Each step adds its methods in a file of its own.
struct Update<'a> {
    job: &'a Job<'a>,
    /// The state before the update. `None` in a build from nothing.
    view: Option<&'a View>,
    before: &'a Catalog,
    /// That state is another checkout's.
    is_borrowed: bool,
    possible: &'a PossibleChanges,
    writer: Writer<'a>,
    /// Some blob changed, so a commit is needed even if the catalog is the same.
    wrote: bool,
    /// The new catalog, which the steps fill.
    catalog: Catalog,
    /// The facts of the files that this update extracted.
    facts: FxHashMap<FileId, NewFacts>,
    texts: FxHashMap<String, String>,
    /// Extracts a prelude that the store lacks.
    new_prelude: Option<Task>,
    report: Report,
}

impl<'a> Update<'a> {
    fn new(
        job: &'a Job<'a>,
        view: Option<&'a View>,
        before: &'a Catalog,
        possible: &'a PossibleChanges,
        writer: Writer<'a>,
    ) -> Self {
        let Catalog { generation, updated, build_time, last_id, .. } = *before;
        let settings = job.settings.digest;
        let catalog =
            Catalog { settings, generation, updated, build_time, last_id, ..Catalog::default() };
        let report = Report { full: view.is_none(), ..Report::default() };
        let (is_borrowed, wrote, facts, texts) = Default::default();
        Self {
            job,
            view,
            before,
            is_borrowed,
            possible,
            writer,
            wrote,
            catalog,
            facts,
            texts,
            new_prelude: None,
            report,
        }
    }

    fn run(mut self) -> Result<Refreshed> {
        let started = Instant::now();
        let settings = self.job.settings;
        if self.before.settings != settings.digest {
            settings.libraries.check(&settings.languages)?;
        }
        let listed_before = self.view.map_or(Ok(""), View::listing)?;
        let listed = self.list_files(listed_before)?;
        let listing = Listing::new(listed.as_deref().unwrap_or(listed_before));
        let mut changes = match self.view.and(listed.as_deref()) {
            Some(listed) if listed != listed_before => {
                listing.changes_from(&Listing::new(listed_before))
            }
            _ => Vec::new(),
        };
        changes.extend((self.catalog.links != self.before.links).then_some(Question::LINKS));

        self.restore_preludes()?;
        self.extract(&listing.paths)?;
        self.report.extracted = self.facts.len();
        self.filter_other_texts(&listing.paths)?;
        let members = self.members();
        let present: FxHashSet<FileId> = members.iter().map(|member| member.id).collect();
        let gone: Vec<_> =
            self.before.indexed().filter(|(_, f)| !present.contains(&f.id)).collect();
        self.report.removed = gone.len();
        let links = self.link(&members, &listing, &changes)?;
        self.resolve(&members, &links, &gone)?;
        self.keep_preludes()?;
        let facts: Vec<NewFacts> = members.into_iter().filter_map(|member| member.facts).collect();
        if !facts.is_empty() {
            self.job.workers.in_background(|| drop(facts))?;
        }
        self.commit(started)
    }

    /// Gives the new listing, or `None` if no file can have come or gone.
    fn list_files(&mut self, listed_before: &str) -> Result<Option<String>> {
        let Job { root, settings, overlay, .. } = *self.job;
        let has_overlay = overlay.paths().next().is_some();
        let mut files = if self.possible.listing {
            self.scan()?
        } else {
            self.catalog.watched.clone_from(&self.before.watched);
            self.catalog.skipped.clone_from(&self.before.skipped);
            self.catalog.links.clone_from(&self.before.links);
            self.catalog.scripts.clone_from(&self.before.scripts);
            self.catalog.unread.clone_from(&self.before.unread);
            if !has_overlay {
                return Ok(None);
            }
            Listing::new(listed_before).paths.into_iter().map(str::to_owned).collect()
        };
        if has_overlay {
            let is_listed = |path: &str| files.binary_search_by(|file| (**file).cmp(path)).is_ok();
            let present: Vec<String> = (overlay.paths())
                .filter(|&(path, exists)| {
                    exists && (is_listed(path) || !is_ignored(root, &settings.config, path))
                })
                .map(|(path, _)| path.to_owned())
                .collect();
            files.retain(|path| !overlay.covers(path));
            files.extend(present);
            files.sort_unstable();
            self.catalog.skipped.retain(|skipped| !overlay.covers(&skipped.path));
            for (path, _) in overlay.paths().filter(|(path, _)| may_be_script(path)) {
                let bytes = overlay.read(root, path, false, u64::MAX).1.unwrap_or_default();
                self.catalog.scripts.remove(path);
                self.catalog.scripts.extend(program(&bytes).map(|name| (path.to_owned(), name)));
            }
        }
        let is_read = |path: &str| settings.claim(path).is_some();
        self.catalog.unread = unread(&files, is_read, |path| settings.has_language(path));
        let listed = Listing::join(&files);
        self.wrote |= self.writer.put(Key::Listing, listed.as_bytes())?;
        Ok(Some(listed))
    }

    /// Walks the tree on disk, and gives every file that is not ignored.
    fn scan(&mut self) -> Result<Vec<String>> {
        let Job { root, settings, reporter, .. } = *self.job;
        let unclaimed = settings.unclaimed().join(", ");
        if self.possible.settings && !unclaimed.is_empty() {
            reporter.notify(format!("no language reads {unclaimed}: a plugin can add one"));
        }
        let scan = scan(root, &settings.config, &|path| settings.claim(path).is_some())?;
        (self.catalog.watched, self.catalog.skipped) = (scan.watched, scan.skipped);
        (self.catalog.links, self.catalog.scripts) = (scan.links, scan.scripts);
        if let Some(failure) = scan.git_failure.filter(|_| self.possible.settings) {
            reporter.notify(format!("{failure}: ignore rules leave out tracked files too"));
        }
        let is_refused = |it: &&Skipped| matches!(it.reason, SkipReason::LinkOutside(_));
        let refused = self.catalog.skipped.iter().filter(is_refused);
        let refused = refused.filter(|link| !self.before.skipped.contains(link));
        let notices = refused.map(|link| format!("skipped {}: {}", link.path, link.reason));
        self.tell(notices.collect(), "links that leave the repository");
        Ok(scan.files)
    }

    /// The files of the new graph, in the order of their paths.
    fn members(&mut self) -> Vec<GraphFile<'a>> {
        let mut members = Vec::with_capacity(self.catalog.files.len());
        for (record, file) in self.catalog.indexed() {
            let Some(claim) = self.job.settings.claim_in(&self.catalog, &record.path) else {
                continue;
            };
            let facts = self.facts.remove(&file.id);
            let was_there = self.view.filter(|_| file.id <= self.before.last_id);
            let old_extractor = || self.before.record(&record.path).map(|old| old.extractor);
            members.push(GraphFile {
                id: file.id,
                language: claim.language,
                entry: FileEntry {
                    path: record.path.clone(),
                    language: claim.language,
                    label: file.label.clone(),
                    scope: file.scope.clone(),
                    registered: file.registered.clone(),
                    size: file.size,
                    lines: file.lines,
                },
                old: was_there.map(|view| StoredFile { view, id: file.id }),
                has_same_extractor: facts.is_none() || old_extractor() == Some(record.extractor),
                facts,
            });
        }
        members
    }

    /// A blob as it was before this update; empty if there was none.
    fn stored(&self, key: Key) -> Result<&'a [u8]> {
        Ok(self.view.map_or(Ok(None), |view| view.get(key))?.unwrap_or_default())
    }

    fn commit(self, started: Instant) -> Result<Refreshed> {
        let Self { mut writer, mut catalog, report, texts, .. } = self;
        let graph_changed = report.full || self.is_borrowed || report.resolved + report.removed > 0;
        if graph_changed {
            catalog.generation = home::random();
            catalog.updated = SystemTime::now().duration_since(UNIX_EPOCH).unwrap_or_default();
        }
        if report.full {
            catalog.build_time = started.elapsed();
        }
        if writer.put(Key::Catalog, &to_bytes(&catalog))? || self.wrote {
            match writer.commit() {
                // Only stamps changed. The stored graph is still right, and merely slower to check.
                Err(Error::DiskFull { .. } | Error::Io { .. }) if !graph_changed => {}
                committed => committed?,
            }
        }
        Ok(Refreshed { view: writer.into_view(), catalog, report, texts })
    }
}
