//! Keeps down the memory that resolving a large tree takes.
//!
//! A project keeps the facts of every file that it has loaded, at several times the size of their
//! source. So much work is done in batches of neighbouring files, each with a project of its own.
//! A file's edges depend only on what it reads, so the batches change no result.

use std::cmp::Reverse;
use std::sync::Arc;

use ctxgraph_core::engine::{DetailsLoader, FileEntry, Loader, Project};

use super::Job;
use crate::Result;

/// A batch takes this share of [`Settings::room`](super::Settings::room). The rest is for the files
/// that it reads, and for all that the update has gathered so far.
const BATCHES_IN_ROOM: u64 = 6;

type Loaders<'a> = (&'a Loader<'a>, &'a DetailsLoader<'a>);

pub(super) struct Projects<'a> {
    job: &'a Job<'a>,
    files: &'a [FileEntry],
    load: Loaders<'a>,
    /// For all the work that needs no batches.
    pub shared: Project<'a>,
}

impl<'a> Projects<'a> {
    pub fn new(job: &'a Job<'a>, files: &'a [FileEntry], load: Loaders<'a>) -> Self {
        Self { job, files, load, shared: project(job, files, load) }
    }

    /// As [`Workers::each`](crate::workers::Workers::each), for items that concern one file each.
    pub fn each<T: Sync, R: Send>(
        &self,
        items: &[T],
        file: impl Fn(&T) -> usize,
        work: impl Fn(&Project<'_>, &T) -> R + Sync,
        mut take: impl FnMut(&T, R) -> Result<()>,
    ) -> Result<()> {
        let size = |item: &T| self.files[file(item)].size;
        let mut run = |project: &Project<'_>, batch: &mut [&T]| {
            // The largest go first, so that no worker is left with a large file at the end.
            batch.sort_by_key(|item| Reverse(size(item)));
            self.job.workers.each(batch, |item| work(project, item), |item, done| take(item, done))
        };
        let room = self.job.settings.room;
        let mut items: Vec<&T> = items.iter().collect();
        if items.iter().map(|item| size(item)).sum::<u64>() <= room {
            return run(&self.shared, &mut items);
        }
        items.sort_by_key(|item| file(item));
        let mut rest = &mut items[..];
        while !rest.is_empty() {
            let mut bytes = 0;
            let last = rest.iter().position(|item| {
                bytes += size(item);
                bytes >= room / BATCHES_IN_ROOM
            });
            let batch;
            (batch, rest) = rest.split_at_mut(last.map_or(rest.len(), |last| last + 1));
            run(&project(self.job, self.files, self.load), batch)?;
        }
        Ok(())
    }
}

fn project<'a>(
    job: &'a Job<'a>,
    files: &'a [FileEntry],
    (load, load_details): Loaders<'a>,
) -> Project<'a> {
    Project::new(&job.settings.languages, files, load)
        .with_details(load_details)
        .with_dialects(Arc::clone(&job.settings.dialects))
}
