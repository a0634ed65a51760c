//! Runs work on all cores while the calling thread, which owns the writer, takes the results.

use std::any::Any;
use std::cell::OnceCell;
use std::num::NonZero;
use std::panic::{self, AssertUnwindSafe};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, LazyLock, OnceLock, mpsc};
use std::time::{Duration, Instant};
use std::{env, mem, thread};

use rayon::{ThreadPool, ThreadPoolBuilder};

use crate::{Error, Result};

/// Parsers and extractors recurse. Only the pages that they touch cost memory.
const STACK_BYTES: usize = 64 << 20;

/// To wake the thread that takes the results costs as much as a small file does, so a worker gathers
/// its results for this long.
const GATHERING: Duration = Duration::from_millis(4);

/// How many threads may work at once: one for each core, or as many as `RAYON_NUM_THREADS` says.
fn most_threads() -> usize {
    // To count the cores reads several files.
    static CORES: LazyLock<Option<NonZero<usize>>> =
        LazyLock::new(|| thread::available_parallelism().ok());
    let chosen = env::var("RAYON_NUM_THREADS").ok().and_then(|count| count.parse().ok());
    chosen.or_else(|| *CORES).map_or(1, NonZero::get)
}

/// Runs `work` on up to `wanted` threads, for work that is too short to pay for a pool. This thread
/// is one of them, and is given `true`. Another may fail to start, so each must take what is left.
pub(crate) fn together<R: Send>(wanted: usize, work: impl Fn(bool) -> R + Sync) -> Vec<R> {
    let threads = if wanted > 1 { wanted.min(most_threads()) } else { 1 };
    thread::scope(|scope| {
        let start = |_| thread::Builder::new().spawn_scoped(scope, || work(false));
        let others: Vec<_> = (1..threads).flat_map(start).collect();
        let own = work(true);
        let joined = others.into_iter().map(|other| other.join());
        let others =
            joined.map(|result| result.unwrap_or_else(|cause| panic::resume_unwind(cause)));
        std::iter::once(own).chain(others).collect()
    })
}

/// The result for each item, in their order. It starts a thread for each `per_thread` of them.
pub(crate) fn map_together<T: Sync, R: Send>(
    items: &[T],
    per_thread: usize,
    work: impl Fn(&T) -> R + Sync,
) -> Vec<R> {
    let next = AtomicUsize::new(0);
    let shares = together(items.len() / per_thread, |_| {
        let places = std::iter::repeat_with(|| next.fetch_add(1, Ordering::Relaxed));
        places.map_while(|at| Some((at, work(items.get(at)?)))).collect::<Vec<_>>()
    });
    let mut all: Vec<(usize, R)> = shares.into_iter().flatten().collect();
    all.sort_by_key(|&(at, _)| at);
    all.into_iter().map(|(_, result)| result).collect()
}

/// A pool of threads, none of which starts until there is work.
#[derive(Default)]
pub(crate) struct Workers {
    pool: OnceCell<ThreadPool>,
}

impl Workers {
    pub fn threads(&self) -> Result<usize> {
        Ok(self.pool()?.current_num_threads())
    }

    /// Starts the items in order, and hands the results to `take` as they come. An error from `take`
    /// stops the rest.
    pub fn each<'a, T: Sync, R: Send>(
        &self,
        items: &'a [T],
        work: impl Fn(&'a T) -> R + Sync,
        mut take: impl FnMut(&'a T, R) -> Result<()>,
    ) -> Result<()> {
        if items.is_empty() {
            return Ok(());
        }
        let pool = self.pool()?;
        let (next, work) = (&AtomicUsize::new(0), &work);
        pool.in_place_scope(|scope| {
            let (sender, results) = mpsc::channel();
            for _ in 0..pool.current_num_threads().min(items.len()) {
                let sender = sender.clone();
                scope.spawn(move |_| {
                    let (mut done, mut since) = (Vec::new(), Instant::now());
                    while let Some(item) = items.get(next.fetch_add(1, Ordering::Relaxed)) {
                        done.push((item, work(item)));
                        if since.elapsed() >= GATHERING {
                            let Ok(()) = sender.send(mem::take(&mut done)) else { return };
                            since = Instant::now();
                        }
                    }
                    let _ = sender.send(done);
                });
            }
            drop(sender);
            results.into_iter().flatten().try_for_each(|(item, result)| take(item, result))
        })
    }

    /// Starts some work that no one has to wait for, such as freeing memory.
    pub fn in_background(&self, work: impl FnOnce() + Send + 'static) -> Result<Task> {
        let task = Task::default();
        let ended = Arc::clone(&task.ended);
        self.pool()?.spawn(move || {
            let _ = contain(work);
            let _ = ended.set(());
        });
        Ok(task)
    }

    fn pool(&self) -> Result<&ThreadPool> {
        if let Some(pool) = self.pool.get() {
            return Ok(pool);
        }
        let built =
            ThreadPoolBuilder::new().num_threads(most_threads()).stack_size(STACK_BYTES).build();
        let pool = built.map_err(|cause| Error::Threads(cause.to_string()))?;
        Ok(self.pool.get_or_init(|| pool))
    }
}

/// Work in the background. It goes on when this is dropped.
#[derive(Default)]
pub(crate) struct Task {
    ended: Arc<OnceLock<()>>,
}

impl Task {
    /// Until the work has ended, even by a panic.
    pub fn wait(self) {
        self.ended.wait();
    }
}

/// Turns a panic into its message, so that it costs one file and not the run.
pub(crate) fn contain<R>(work: impl FnOnce() -> R) -> Result<R, String> {
    let message = |payload: Box<dyn Any + Send>| match payload.downcast::<String>() {
        Ok(text) => *text,
        Err(other) => other.downcast_ref::<&str>().copied().unwrap_or("a panic").to_owned(),
    };
    panic::catch_unwind(AssertUnwindSafe(work)).map_err(message)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn results_keep_the_order_of_their_items_on_any_number_of_threads() {
        let items: Vec<usize> = (0..5_000).collect();
        let doubled: Vec<usize> = items.iter().map(|it| it * 2).collect();
        for per_thread in [1, 10_000] {
            assert_eq!(map_together(&items, per_thread, |it| it * 2), doubled);
        }
        assert!(map_together(&items[..0], 1, |it| it * 2).is_empty());
    }

    #[test]
    fn each_result_is_taken_once_whether_its_work_is_short_or_long() {
        let items: Vec<usize> = (0..500).collect();
        let work = |item: &usize| {
            if item % 100 == 50 {
                thread::sleep(GATHERING);
            }
            item * 2
        };
        let mut taken = Vec::new();
        let take = |&item: &usize, result| {
            taken.push((item, result));
            Ok(())
        };
        Workers::default().each(&items, work, take).unwrap();
        taken.sort_unstable();
        assert_eq!(taken, items.iter().map(|&it| (it, it * 2)).collect::<Vec<_>>());
    }
}
