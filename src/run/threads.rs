//! How many workers to start, and their pool.

use crate::error::{Error, Result};
use rayon::{ThreadBuilder, ThreadPool, ThreadPoolBuilder};
use std::fmt::Display;
use std::sync::mpsc;
use std::{io, thread};

/// The most threads that a count accepts.
pub const MAX_THREADS: usize = 4096;

/// A pool has more threads than this only if each has a CPU. An idle rayon thread looks for work on
/// all the others, so the waste grows with the square of their number.
const HARMLESS: usize = 128;

/// The threads that a count uses unless told otherwise: `RAYON_NUM_THREADS` if it is set and not
/// 0, or else the CPUs that this process may run on, within any CPU quota.
///
/// # Errors
/// If `RAYON_NUM_THREADS` is not a number up to [`MAX_THREADS`].
pub fn default_threads() -> Result<usize> {
    Ok(chosen_threads(0)?.unwrap_or_else(|| wanted_threads(None)))
}

/// The threads that a caller or the environment has chosen, or `None` for every CPU. Asking the
/// system for those is left for later, since it takes longer than counting a tiny board.
pub(crate) fn chosen_threads(asked: usize) -> Result<Option<usize>> {
    if asked > MAX_THREADS {
        return Err(Error::invalid(format!(
            "{asked} threads are too many: use 0 to {MAX_THREADS}"
        )));
    }
    let setting = std::env::var_os("RAYON_NUM_THREADS").unwrap_or_default();
    let threads = match (asked, setting.to_string_lossy().trim()) {
        (1.., _) => asked,
        (_, "" | "0") => return Ok(None),
        (_, text) => text
            .parse()
            .ok()
            .filter(|n| (1..=MAX_THREADS).contains(n))
            .ok_or_else(|| {
                Error::invalid(format!(
                    "RAYON_NUM_THREADS is {text:?}: use 0 to {MAX_THREADS}"
                ))
            })?,
    };
    Ok(Some(threads))
}

/// As many of the chosen threads as are harmless.
pub(super) fn wanted_threads(chosen: Option<usize>) -> usize {
    match chosen {
        Some(threads @ ..=HARMLESS) => threads,
        Some(threads) => threads.min(usable_cpus().max(HARMLESS)),
        None => usable_cpus().min(MAX_THREADS),
    }
}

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

/// A pool of our own, since rayon's global one belongs to the application. It has fewer than `wanted`
/// threads if the system allows no more. rayon needs their number first, so they start before it.
pub(super) fn pool(wanted: usize) -> Result<ThreadPool> {
    let refused = |cause: &dyn Display| Error::system(format!("cannot start a thread: {cause}"));
    let mut started = Vec::new();
    while started.len() < wanted {
        let (sender, receiver) = mpsc::channel::<ThreadBuilder>();
        let work = move || as_worker(|| receiver.recv().map(ThreadBuilder::run).ok());
        match thread::Builder::new().spawn(work) {
            Ok(_) => started.push(sender),
            Err(cause) if started.is_empty() => return Err(refused(&cause).because(cause)),
            Err(_) => break,
        }
    }
    let hand_over = |worker: ThreadBuilder| {
        started[worker.index()]
            .send(worker)
            .map_err(|_| io::Error::other("it ended early"))
    };
    let builder = ThreadPoolBuilder::new().num_threads(started.len());
    builder
        .spawn_handler(hand_over)
        .build()
        .map_err(|cause| refused(&cause))
}
