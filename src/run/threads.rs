//! How many threads a run wants, and starting them.

use crate::engine::{Plan, lock};
use crate::error::{Error, Result};
use rayon::{ThreadBuilder, ThreadPool, ThreadPoolBuilder};
use std::sync::Mutex;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::{io, thread};

/// The most threads that a count accepts.
pub const MAX_THREADS: usize = 4096;

/// A pool has more threads than this only if each has a CPU. An idle rayon thread looks for work on
/// all the others, so the waste grows with the square of their number.
const MOST_THREADS_WITHOUT_CPUS: usize = 128;

/// What one more thread adds to the wall time of a count: it has to be started, and its memory has
/// to be faulted in and freed again.
const SECONDS_PER_THREAD: f64 = 0.000_2;

/// The threads that a long count uses unless told otherwise: `RAYON_NUM_THREADS` if it is set and
/// not 0, or else the CPUs that this process may run on, within any CPU quota. A short count takes
/// only as many of those CPUs as make it faster.
///
/// # Errors
/// If `RAYON_NUM_THREADS` is not a number up to [`MAX_THREADS`].
pub fn default_threads() -> Result<usize> {
    Ok(chosen_threads(0)?.unwrap_or_else(all_cpus))
}

/// The threads that a caller or the environment has chosen, if either has. Asking the system for
/// its CPUs is left for later, since that takes longer than counting a tiny board.
pub(crate) fn chosen_threads(asked: usize) -> Result<Option<usize>> {
    match asked {
        0 => threads_from_environment(),
        1..=MAX_THREADS => Ok(Some(asked)),
        _ => Err(Error::invalid(format!(
            "{asked} threads are too many: use 0 to {MAX_THREADS}"
        ))),
    }
}

fn threads_from_environment() -> Result<Option<usize>> {
    let setting = std::env::var_os("RAYON_NUM_THREADS").unwrap_or_default();
    let setting = setting.to_string_lossy();
    let text = setting.trim();
    if text.is_empty() || text == "0" {
        return Ok(None);
    }
    match text.parse() {
        Ok(threads @ 1..=MAX_THREADS) => Ok(Some(threads)),
        _ => Err(Error::invalid(format!(
            "RAYON_NUM_THREADS is {text:?}: use 0 to {MAX_THREADS}"
        ))),
    }
}

/// The threads to count `units` with: those that were `chosen`, or else those that are worth their
/// start. It is never more than the units have tasks for.
pub(super) fn wanted_for(
    chosen: Option<usize>,
    plan: &dyn Plan,
    units: impl Iterator<Item = u64> + Clone,
) -> usize {
    let most = match chosen {
        Some(threads @ ..=MOST_THREADS_WITHOUT_CPUS) => threads,
        Some(threads) => threads.min(usable_cpus().max(MOST_THREADS_WITHOUT_CPUS)),
        None => all_cpus(),
    };
    let first_units = units.clone().take(most);
    let useful: usize = first_units.map(|unit| plan.useful_threads(unit)).sum();
    let threads = useful.clamp(1, most);
    // Guessing the work costs as much as one more thread would.
    if chosen.is_some() || threads <= 2 {
        return threads;
    }
    worth_starting(threads, plan, units)
}

/// How many of `cpus` threads end `units` soonest. On t threads, work of w seconds takes about
/// w / t + t × `SECONDS_PER_THREAD`, which is least where t is the root of w / `SECONDS_PER_THREAD`.
pub(super) fn worth_starting(
    cpus: usize,
    plan: &dyn Plan,
    units: impl Iterator<Item = u64>,
) -> usize {
    let Some(seconds_per_cost) = plan.seconds_per_cost() else {
        return cpus;
    };
    let best = |seconds: f64| (seconds / SECONDS_PER_THREAD).sqrt().ceil() as usize;
    let mut seconds = 0.0;
    for unit in units {
        seconds += plan.cost(unit) * seconds_per_cost;
        if best(seconds) >= cpus {
            return cpus;
        }
    }
    best(seconds).max(1)
}

fn all_cpus() -> usize {
    usable_cpus().min(MAX_THREADS)
}

/// The CPUs that this process may run on.
/// num_cpus misses a quota on a parent control group, which the standard library sees.
pub(crate) fn usable_cpus() -> usize {
    #[cfg(windows)]
    if let Some(cpus) = super::groups::windows::cpus() {
        return cpus;
    }
    let by_quota = thread::available_parallelism().map_or(usize::MAX, usize::from);
    num_cpus::get().min(by_quota)
}

/// Runs `work`, for callers that start a thread of their own for each CPU. On Windows with more than
/// 64 CPUs, it first moves this thread for good to a processor group that has room. A count does
/// that for its own threads.
pub fn as_worker<T>(work: impl FnOnce() -> T) -> T {
    #[cfg(windows)]
    let _seat = super::groups::windows::Seat::take();
    work()
}

/// A rayon pool of our own, since the global one belongs to the application.
///
/// Only its first thread starts with it, so that this one can work while the others start. If the
/// system refuses one of those, its place in the pool stays empty, and the others do its work.
pub(super) struct Threads {
    pub pool: ThreadPool,
    not_started: Mutex<Vec<ThreadBuilder>>,
    /// The threads that are running, or have yet to be tried.
    count: AtomicUsize,
}

impl Threads {
    pub fn start_first(wanted: usize) -> Result<Self> {
        let mut workers = Vec::new();
        let pool = ThreadPoolBuilder::new()
            .num_threads(wanted)
            .spawn_handler(|worker| {
                workers.push(worker);
                Ok(())
            })
            .build()
            .map_err(|cause| Error::system(format!("cannot start a thread: {cause}")))?;
        let count = AtomicUsize::new(workers.len());
        start(workers.remove(0)).map_err(|cause| {
            Error::system(format!("cannot start a thread: {cause}")).because(cause)
        })?;
        Ok(Self {
            pool,
            not_started: Mutex::new(workers),
            count,
        })
    }

    pub fn start_others(&self) {
        for worker in lock(&self.not_started).drain(..) {
            if start(worker).is_err() {
                self.count.fetch_sub(1, Ordering::Relaxed);
            }
        }
    }

    pub fn count(&self) -> usize {
        self.count.load(Ordering::Relaxed)
    }
}

fn start(worker: ThreadBuilder) -> io::Result<()> {
    thread::Builder::new().spawn(|| as_worker(|| worker.run()))?;
    Ok(())
}
