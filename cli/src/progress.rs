//! The progress bar. It appears only on a terminal, and only once a build has proved long.

use std::io::{self, IsTerminal};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use ctxgraph_index::{Notice, Progress, Stage};
use indicatif::{ProgressBar, ProgressStyle};

use crate::output;

const DELAY: Duration = Duration::from_millis(200);
const TEMPLATE: &str = "{msg:>10} [{bar:30}] {pos}/{len}";

#[derive(Default)]
pub struct Bar {
    started: Option<Instant>,
    drawn: Option<ProgressBar>,
}

impl Bar {
    /// The callbacks for progress and for notices. A notice is never drawn over.
    pub fn with_notices() -> (impl Fn(Progress) + Send + Sync, impl Fn(&Notice) + Send + Sync) {
        let bar = io::stderr().is_terminal().then(|| Arc::new(Mutex::new(Self::default())));
        let shared = bar.clone();
        let progress = move |progress| {
            if let Some(bar) = &bar {
                lock(bar).show(progress);
            }
        };
        let notices =
            move |notice: &Notice| match shared.as_ref().and_then(|bar| lock(bar).drawn.clone()) {
                Some(drawn) => drawn.suspend(|| output::warn(notice)),
                None => output::warn(notice),
            };
        (progress, notices)
    }

    fn show(&mut self, progress: Progress) {
        if progress.stage == Stage::Done {
            self.started = None;
            if let Some(drawn) = self.drawn.take() {
                drawn.finish_and_clear();
            }
        } else if progress.stage == Stage::Waiting {
            output::note("waiting for another ctxgraph, which is writing the index");
        } else if self.started.get_or_insert_with(Instant::now).elapsed() >= DELAY {
            let drawn = self.drawn.get_or_insert_with(new_bar);
            drawn.set_message(label(progress.stage));
            drawn.set_length(progress.total as u64);
            drawn.set_position(progress.done as u64);
        }
    }
}

fn label(stage: Stage) -> &'static str {
    match stage {
        Stage::Extracting => "Parsing",
        Stage::Resolving => "Resolving",
        _ => "Indexing",
    }
}

fn new_bar() -> ProgressBar {
    let style = ProgressStyle::with_template(TEMPLATE).unwrap_or(ProgressStyle::default_bar());
    ProgressBar::no_length().with_style(style.progress_chars("=> "))
}

fn lock(bar: &Mutex<Bar>) -> MutexGuard<'_, Bar> {
    bar.lock().unwrap_or_else(PoisonError::into_inner)
}
