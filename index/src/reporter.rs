//! Passes progress and notices to whoever opened the index.

use std::sync::atomic::{AtomicBool, Ordering};

use crate::{Notice, Progress, Stage};

type Show<T> = Option<Box<dyn Fn(T) + Send + Sync>>;

#[derive(Default)]
pub(crate) struct Reporter {
    pub progress: Show<Progress>,
    pub notices: Show<Notice>,
    /// A stage was shown, and [`Stage::Done`] was not.
    is_showing: AtomicBool,
}

impl Reporter {
    pub fn notify(&self, message: String) {
        if let Some(show) = &self.notices {
            show(Notice { message });
        }
    }

    pub fn show(&self, stage: Stage, done: usize, total: usize) {
        let was_showing = self.is_showing.swap(stage != Stage::Done, Ordering::Relaxed);
        if let Some(show) = self.progress.as_ref().filter(|_| was_showing || stage != Stage::Done) {
            show(Progress { stage, done, total });
        }
    }

    pub fn stage(&self, stage: Stage, total: usize) -> Counter<'_> {
        if total > 0 {
            self.show(stage, 0, total);
        }
        Counter { reporter: self, stage, done: 0, total }
    }
}

pub(crate) struct Counter<'a> {
    reporter: &'a Reporter,
    stage: Stage,
    done: usize,
    total: usize,
}

impl Counter<'_> {
    pub fn advance(&mut self) {
        self.done += 1;
        self.reporter.show(self.stage, self.done, self.total);
    }
}
