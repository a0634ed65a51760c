//! Brings a store up to date with the tree: scan, extract, link, resolve, commit.
//!
//! A build from nothing is an update of an empty catalog, so both take one path and give one graph.

mod check;
mod exact;
mod extract;
mod link;
mod resolve;
mod settings;
mod tree;

use std::path::Path;
use std::sync::Arc;
use std::time::{Instant, SystemTime, UNIX_EPOCH};

use ctxgraph_core::engine::FileEntry;
use ctxgraph_core::facts::Facts;
use rustc_hash::{FxHashMap, FxHashSet};

pub(crate) use check::Doubts;
pub(crate) use settings::Settings;
use tree::Listing;

use crate::reporter::Reporter;
use crate::scan::scan;
use crate::store::{Catalog, FileId, Key, Store, View, Writer, to_bytes};
use crate::workers::Workers;
use crate::{Answers, Error, Report, Result};

/// What an update works with. The caller holds the lock.
#[derive(Clone, Copy)]
pub(crate) struct Job<'a> {
    pub root: &'a Path,
    pub settings: &'a Settings,
    pub workers: &'a Workers,
    pub reporter: &'a Reporter,
    /// Whether a build from nothing should hand back the texts that it read.
    pub keep_texts: bool,
    /// New exact answers to lay over the graph.
    pub answers: Option<&'a Answers>,
}

pub(crate) struct Outcome {
    pub catalog: Catalog,
    pub report: Report,
    pub texts: FxHashMap<String, String>,
}

impl Job<'_> {
    /// Fills a new store and makes it the sealed one.
    pub fn build(&self, store: &Store) -> Result<Outcome> {
        let writer = Writer::new(store, true);
        Update::new(self, None, &Catalog::default(), &Doubts::everything(), writer).run()
    }

    pub fn update(&self, view: &View, before: &Catalog, doubts: &Doubts) -> Result<Outcome> {
        Update::new(self, Some(view), before, doubts, Writer::new(&view.store, false)).run()
    }
}

struct Update<'a> {
    job: &'a Job<'a>,
    view: Option<&'a View>,
    before: &'a Catalog,
    doubts: &'a Doubts,
    writer: Writer<'a>,
    /// A blob changed that the catalog says nothing of.
    wrote: bool,
    catalog: Catalog,
    /// Of the files that were extracted.
    facts: FxHashMap<FileId, Arc<Facts>>,
    texts: FxHashMap<String, String>,
    report: Report,
}

/// A file that is in the graph after the update.
struct Member<'a> {
    id: FileId,
    language: usize,
    entry: FileEntry,
    /// If it was extracted.
    facts: Option<Arc<Facts>>,
    /// If it was in the graph before.
    old: Option<Stored<'a>>,
    has_same_extractor: bool,
}

/// A file's blobs in the map. Unlike a transaction, they can be shared among threads.
#[derive(Clone, Copy)]
struct Stored<'a> {
    facts: &'a [u8],
    links: &'a [u8],
}

impl<'a> Stored<'a> {
    fn of(view: &'a View, id: FileId) -> Result<Self> {
        Ok(Self { facts: view.require(Key::Facts(id))?, links: view.require(Key::Links(id))? })
    }
}

impl<'a> Update<'a> {
    fn new(
        job: &'a Job<'a>,
        view: Option<&'a View>,
        before: &'a Catalog,
        doubts: &'a Doubts,
        writer: Writer<'a>,
    ) -> Self {
        let Catalog { generation, updated, build_time, last_id, .. } = *before;
        let settings = job.settings.digest;
        let catalog =
            Catalog { settings, generation, updated, build_time, last_id, ..Catalog::default() };
        let report = Report { full: view.is_none(), ..Report::default() };
        let (facts, texts) = Default::default();
        Self { job, view, before, doubts, writer, wrote: false, catalog, facts, texts, report }
    }

    fn run(mut self) -> Result<Outcome> {
        let started = Instant::now();
        let listed_before = self.view.map_or(Ok(&[][..]), |view| view.require(Key::Listing))?;
        let listed_before =
            str::from_utf8(listed_before).map_err(|cause| Error::Damaged(cause.to_string()))?;
        let listed = self.survey()?;
        let listing = Listing::new(listed.as_deref().unwrap_or(listed_before));
        let changes = match self.view.and(listed.as_deref()) {
            Some(listed) if listed != listed_before => {
                listing.changes_from(&Listing::new(listed_before))
            }
            _ => Vec::new(),
        };

        self.extract(&listing.paths)?;
        self.report.extracted = self.facts.len();
        let members = self.members()?;
        let present: FxHashSet<FileId> = members.iter().map(|member| member.id).collect();
        let gone: Vec<_> =
            self.before.indexed().filter(|(_, f)| !present.contains(&f.id)).collect();
        self.report.removed = gone.len();
        let links = self.link(&members, &listing, &changes)?;
        self.resolve(&members, &links, &gone)?;
        self.commit(started)
    }

    /// Scans the tree if the listing is in doubt, and then gives the new one.
    fn survey(&mut self) -> Result<Option<String>> {
        if !self.doubts.listing {
            self.catalog.watched.clone_from(&self.before.watched);
            self.catalog.skipped.clone_from(&self.before.skipped);
            return Ok(None);
        }
        let Job { root, settings, reporter, .. } = *self.job;
        let unclaimed = settings.unclaimed().join(", ");
        if self.doubts.settings && !unclaimed.is_empty() {
            reporter.notify(format!("no language reads {unclaimed}: a plugin can add one"));
        }
        let scan = scan(root, &settings.config, &|path| settings.claim(path).is_some())?;
        (self.catalog.watched, self.catalog.skipped) = (scan.watched, scan.skipped);
        let listed = Listing::join(&scan.files);
        self.wrote |= self.writer.put(Key::Listing, listed.as_bytes())?;
        Ok(Some(listed))
    }

    /// In the order of their paths.
    fn members(&mut self) -> Result<Vec<Member<'a>>> {
        let mut members = Vec::with_capacity(self.catalog.files.len());
        for (record, file) in self.catalog.indexed() {
            let Some(claim) = self.job.settings.claim(&record.path) else { continue };
            let facts = self.facts.remove(&file.id);
            let was_there = self.view.filter(|_| file.id <= self.before.last_id);
            let old_extractor = || self.before.record(&record.path).map(|old| old.extractor);
            members.push(Member {
                id: file.id,
                language: claim.language,
                entry: FileEntry {
                    path: record.path.clone(),
                    language: claim.language,
                    label: file.label.clone(),
                    scope: file.scope.clone(),
                    size: file.size,
                    lines: file.lines,
                },
                old: was_there.map(|view| Stored::of(view, file.id)).transpose()?,
                has_same_extractor: facts.is_none() || old_extractor() == Some(record.extractor),
                facts,
            });
        }
        Ok(members)
    }

    fn commit(self, started: Instant) -> Result<Outcome> {
        let Self { mut writer, mut catalog, report, texts, .. } = self;
        let graph_changed = report.full || report.resolved + report.removed > 0;
        if graph_changed {
            catalog.generation += 1;
            catalog.updated = SystemTime::now().duration_since(UNIX_EPOCH).unwrap_or_default();
        }
        if report.full {
            catalog.build_time = started.elapsed();
        }
        if writer.put(Key::Catalog, &to_bytes(&catalog))? || self.wrote {
            match writer.commit() {
                // The stored graph is right as it is. Without the new stamps it is only slower to check.
                Err(Error::DiskFull { .. } | Error::Io { .. }) if !graph_changed => {}
                committed => committed?,
            }
        }
        Ok(Outcome { catalog, report, texts })
    }
}
