//! Many puzzles on many threads, with the same answers in the same order as on one.

use std::collections::BTreeMap;
use std::num::NonZeroUsize;
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError, RwLock};
use std::time::{Duration, Instant};

/// A thread takes about this much work at once: enough to make its locks cost nothing, and
/// little enough that no thread is left with a long tail.
const BATCH_TIME: Duration = Duration::from_micros(500);
const MAX_BATCH: usize = 256;

/// How many batches, for each thread, may wait to be given out behind a slow one.
const MAX_AHEAD: usize = 32;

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
pub fn in_order<T, R: Send, E: Send>(
    items: impl Iterator<Item = T> + Send,
    jobs: NonZeroUsize,
    work: impl Fn(T) -> R + Sync,
    emit: impl FnMut(Vec<R>) -> Result<(), E> + Send,
) -> Result<(), E> {
    let source = Mutex::new((items.fuse(), 0));
    let order = Order { emit, next: 0, waiting: BTreeMap::new(), result: Ok(()) };
    let sink = Sink { order: Mutex::new(order), moved: Condvar::new() };
    let worker = || {
        let mut size = 1;
        loop {
            let (batch, place): (Vec<T>, usize) = {
                let (items, drawn) = &mut *lock(&source);
                *drawn += 1;
                (items.take(size).collect(), *drawn - 1)
            };
            if batch.is_empty() {
                break;
            }
            let (ticket, begun) = (Ticket { sink: &sink, place }, Instant::now());
            let results = batch.into_iter().map(&work).collect();
            let quick = begun.elapsed() < BATCH_TIME;
            size = if quick { 2 * size } else { size / 2 }.clamp(1, MAX_BATCH);
            if !ticket.hand_in(results, MAX_AHEAD * jobs.get()) {
                break;
            }
        }
    };
    std::thread::scope(|scope| {
        // If the system grants fewer threads, those do all the work.
        let spawn = |_| std::thread::Builder::new().spawn_scoped(scope, worker).ok();
        (1..jobs.get()).map_while(spawn).for_each(drop);
        worker();
    });
    sink.order.into_inner().unwrap_or_else(PoisonError::into_inner).result
}

/// A panic in one thread is passed on when the threads are joined, so the others may finish.
fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

struct Sink<F, R, E> {
    order: Mutex<Order<F, R, E>>,
    moved: Condvar,
}

struct Order<F, R, E> {
    emit: F,
    /// The place of the batch to give out next, or [`ENDED`].
    next: usize,
    waiting: BTreeMap<usize, Vec<R>>,
    result: Result<(), E>,
}

const ENDED: usize = usize::MAX;

/// A batch's place in the order.
struct Ticket<'a, F, R, E> {
    sink: &'a Sink<F, R, E>,
    place: usize,
}

impl<F: FnMut(Vec<R>) -> Result<(), E>, R, E> Ticket<'_, F, R, E> {
    /// Gives out every batch whose turn has come, and says whether to go on.
    fn hand_in(self, results: Vec<R>, ahead: usize) -> bool {
        let mut guard = lock(&self.sink.order);
        let order = &mut *guard;
        order.waiting.insert(self.place, results);
        while let Some(results) = order.waiting.remove(&order.next) {
            order.result = (order.emit)(results);
            order.next = if order.result.is_ok() { order.next + 1 } else { ENDED };
        }
        self.sink.moved.notify_all();
        let too_far = |order: &mut Order<F, R, E>| self.place.saturating_sub(order.next) > ahead;
        self.sink.moved.wait_while(guard, too_far).is_ok_and(|order| order.next != ENDED)
    }
}

/// A batch that panics never comes, so nobody must be left waiting for it.
impl<F, R, E> Drop for Ticket<'_, F, R, E> {
    fn drop(&mut self) {
        if std::thread::panicking() {
            lock(&self.sink.order).next = ENDED;
            self.sink.moved.notify_all();
        }
    }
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
