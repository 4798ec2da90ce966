//! What every engine offers the runner: a board cut into units, and each unit into tasks.

use super::{MemoryNeed, Tasks};
use crate::buffer::BufferPool;
use crate::simd::Backend;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Instant;

/// An engine fills this many rows in less time than a pool takes to start.
pub(super) const TINY_ROWS: usize = 10;

/// Tells workers to give up their units.
#[derive(Default)]
pub(crate) struct Stop(AtomicBool);

impl Stop {
    pub fn request(&self) {
        self.0.store(true, Ordering::Relaxed);
    }

    /// Gives `None` once a stop is requested, for use with `?`.
    #[inline(always)]
    pub fn check(&self) -> Option<()> {
        (!self.0.load(Ordering::Relaxed)).then_some(())
    }
}

/// Stops all the workers if its own thread panics. rayon would wait for them to finish first.
pub(crate) struct StopOnPanic<'a>(pub &'a Stop);

impl Drop for StopOnPanic<'_> {
    fn drop(&mut self) {
        if std::thread::panicking() {
            self.0.request();
        }
    }
}

/// A board cut into numbered, independent units. It never depends on threads, CPU or kernel.
///
/// Whatever takes a [`Stop`] returns `None` if it was stopped, or ran out of memory.
pub(crate) trait Plan: Send + Sync {
    /// The number of units, which are numbered from 0.
    fn units(&self) -> u64;

    /// Cuts a unit into its tasks.
    fn open<'a>(&'a self, unit: u64, backend: Backend, stop: &'a Stop) -> Option<Tasks<'a>>;

    /// How many times too large the sum of all units is.
    fn scale(&self) -> u128 {
        1
    }

    /// Roughly how long `unit` takes, relative to the others. It is above 0.
    fn cost(&self, _unit: u64) -> f64 {
        1.0
    }

    /// Roughly the seconds that a cost of 1 takes on one thread, if the plan can tell.
    fn seconds_per_cost(&self) -> Option<f64> {
        None
    }

    /// How many threads `unit` has work for.
    fn useful_threads(&self, _unit: u64) -> usize {
        1
    }

    /// The memory that its largest units need.
    fn memory(&self) -> MemoryNeed {
        MemoryNeed::default()
    }

    /// The pool that its tasks take that memory from, if they need any to speak of.
    fn buffers(&self) -> Option<&BufferPool> {
        None
    }

    /// Whether all its work is surely over in a moment. It then runs on the caller's thread, where
    /// nothing can stop it.
    fn is_tiny(&self) -> bool {
        false
    }
}

/// A plan that is fit for long counts.
pub(crate) trait TunedPlan: Plan {
    /// Predicts the time of `unit` on one thread, from a small share of its work.
    fn time(&self, unit: u64, backend: Backend, stop: &Stop) -> Option<UnitTime>;
}

/// The seconds that a unit takes on one thread.
#[derive(Clone, Copy, Default)]
pub(crate) struct UnitTime {
    /// The time to open the unit, and to run the tasks that prepare it.
    pub opening: f64,
    /// The time to run all its other tasks.
    pub tasks: f64,
}

/// The result of `work`, and the seconds that it took.
pub(super) fn timed<T>(work: impl FnOnce() -> Option<T>) -> Option<(T, f64)> {
    let started = Instant::now();
    Some((work()?, started.elapsed().as_secs_f64()))
}

/// Locks a mutex, poisoned or not. rayon passes a worker's panic on to the caller already.
pub(crate) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
