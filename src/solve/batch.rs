//! Many puzzles on many threads, with the same answers in the same order as on one.

use std::collections::BTreeMap;
use std::num::NonZeroUsize;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Mutex, PoisonError, RwLock};
use std::time::{Duration, Instant};

use rayon::ThreadPoolBuilder;
use rayon::iter::{ParallelBridge, ParallelIterator};

/// A thread takes about this much work at once: enough to make its locks and its output cost
/// nothing, and little enough that no thread is left with a long tail.
const BATCH_TIME: Duration = Duration::from_micros(500);
const MAX_BATCH: usize = 64;

/// The threads are given this many batches at a time, so no more can wait behind a slow one.
const WINDOW: usize = 512;

/// Runs `work` on each item, on `jobs` threads, and gives the results to `emit` in the items'
/// order, a few at a time. Items are drawn only as they are needed. An error from `emit` ends it.
///
/// ```
/// use rush_hour::solve::batch::in_order;
///
/// let mut squares = Vec::new();
/// let emit = |results| Ok::<_, ()>(squares.extend(results));
/// in_order(1..5, 2.try_into().unwrap(), |n| n * n, emit).unwrap();
/// assert_eq!(squares, [1, 4, 9, 16]);
/// ```
pub fn in_order<T: Send, R: Send, E: Send>(
    items: impl Iterator<Item = T> + Send,
    jobs: NonZeroUsize,
    work: impl Fn(T) -> R + Sync,
    mut emit: impl FnMut(Vec<R>) -> Result<(), E> + Send,
) -> Result<(), E> {
    let (mut items, size) = (items.fuse(), AtomicUsize::new(1));
    let draw = || Some(Vec::from_iter(items.by_ref().take(size.load(Relaxed))));
    let mut batches = std::iter::from_fn(draw).take_while(|batch| !batch.is_empty()).peekable();
    let work = |batch: Vec<T>| {
        let (begun, count) = (Instant::now(), batch.len());
        let results: Vec<R> = batch.into_iter().map(&work).collect();
        let next = if begun.elapsed() < BATCH_TIME { 2 * count } else { count / 2 };
        size.store(next.clamp(1, MAX_BATCH), Relaxed);
        results
    };
    // One job needs no threads, and a system that grants too few still gets the work done.
    let pool = (jobs.get() > 1).then(|| ThreadPoolBuilder::new().num_threads(jobs.get()).build());
    let Some(Ok(pool)) = pool else { return batches.map(work).try_for_each(emit) };
    while batches.peek().is_some() {
        let queue = Mutex::new((0, BTreeMap::new(), &mut emit));
        let hand_in = |place: usize, results| {
            let (next, waiting, emit) = &mut *queue.lock().unwrap_or_else(PoisonError::into_inner);
            waiting.insert(place, results);
            while let Some(results) = waiting.remove(next) {
                // After an error `next` stays where it is, so nothing more is given out.
                emit(results)?;
                *next += 1;
            }
            Ok(())
        };
        let window = batches.by_ref().take(WINDOW).enumerate().par_bridge();
        pool.install(|| window.try_for_each(|(place, batch)| hand_in(place, work(batch))))?;
    }
    Ok(())
}

/// One limit on memory for searches that run at the same time.
///
/// Each gets an equal share at first. One that runs out starts again, alone, with all of it. So
/// the total stays within the limit, and no answer depends on how many threads there are.
#[derive(Debug)]
pub struct SharedMemory {
    bytes: usize,
    jobs: NonZeroUsize,
    turn: RwLock<()>,
}

impl SharedMemory {
    /// Shares `bytes` among `jobs` threads.
    pub fn new(bytes: usize, jobs: NonZeroUsize) -> Self {
        Self { bytes, jobs, turn: RwLock::new(()) }
    }

    /// Calls `search` with the bytes that it may use, and again with more if it `ran_out`.
    pub fn run<R: Send>(
        &self,
        search: impl Fn(usize) -> R + Sync,
        ran_out: impl Fn(&R) -> bool,
    ) -> R {
        if self.jobs.get() == 1 {
            return search(self.bytes);
        }
        {
            let _together = self.turn.read();
            let result = search(self.bytes / self.jobs);
            if !ran_out(&result) {
                return result;
            }
        }
        let _alone = self.turn.write();
        // An allocator holds on to what each thread has freed. A new thread takes over the last
        // one's store, so the big searches leave one store between them and not one for each job.
        std::thread::scope(|scope| {
            match std::thread::Builder::new().spawn_scoped(scope, || search(self.bytes)) {
                Ok(thread) => {
                    thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
                }
                Err(_) => search(self.bytes),
            }
        })
    }
}
