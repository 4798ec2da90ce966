//! What every engine offers the runner: a board cut into units, and each unit into tasks.

use crate::simd::Backend;
use std::ops::AddAssign;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Instant;

/// An engine fills this many rows in less time than a pool takes to start.
pub(super) const TINY_ROWS: usize = 10;

/// What some units add up to. No sum reaches 2^128: there are only 32! < 2^118 ways to place 32
/// queens on different rows and columns, and no plan's scale is above 2^4.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Subtotal {
    /// Solutions, times the plan's scale.
    pub sum: u128,
    /// Work done. It depends on the plan alone, not on threads or kernel.
    pub steps: u128,
}

impl AddAssign for Subtotal {
    fn add_assign(&mut self, other: Self) {
        self.sum += other.sum;
        self.steps += other.steps;
    }
}

/// Tells workers to give up their units.
#[derive(Default)]
pub(crate) struct Stop(AtomicBool);

impl Stop {
    pub fn request(&self) {
        self.0.store(true, Ordering::Relaxed);
    }

    /// `None` once a stop is requested, for use with `?`.
    #[inline(always)]
    pub fn check(&self) -> Option<()> {
        (!self.0.load(Ordering::Relaxed)).then_some(())
    }
}

/// A board cut into numbered, independent units. It never depends on threads, CPU or kernel.
///
/// Whatever takes a [`Stop`] returns `None` if it was stopped.
pub(crate) trait Plan: Send + Sync {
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

    /// How many threads `unit` has work for.
    fn useful_threads(&self, _unit: u64) -> usize {
        1
    }

    fn memory(&self) -> Memory {
        Memory::default()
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

/// The work of an open unit, in pieces that any threads can take in any order.
pub(crate) struct Tasks<'a> {
    /// So many tasks at the start prepare for the others, which must wait for them all.
    pub preparing: usize,
    len: usize,
    count: Box<dyn Fn(usize) -> Option<Subtotal> + Send + Sync + 'a>,
}

impl<'a> Tasks<'a> {
    pub fn new(len: usize, count: impl Fn(usize) -> Option<Subtotal> + Send + Sync + 'a) -> Self {
        Self {
            preparing: 0,
            len,
            count: Box::new(count),
        }
    }

    pub fn after_first(self, preparing: usize) -> Self {
        Self { preparing, ..self }
    }

    /// For a unit that is not worth sharing.
    pub fn one(count: impl Fn() -> Option<Subtotal> + Send + Sync + 'a) -> Self {
        Self::new(1, move |_| count())
    }

    /// For a unit that is known to add nothing.
    pub fn none() -> Self {
        Self::one(|| Some(Subtotal::default()))
    }

    /// More than `preparing`.
    pub fn len(&self) -> usize {
        self.len
    }

    pub fn count(&self, task: usize) -> Option<Subtotal> {
        (self.count)(task)
    }

    /// Counts them all on this thread.
    #[cfg(test)]
    pub fn count_all(&self) -> Option<Subtotal> {
        let mut all = Subtotal::default();
        (0..self.len).try_for_each(|task| self.count(task).map(|found| all += found))?;
        Some(all)
    }
}

/// About the most bytes that a plan needs, where that is worth counting.
#[derive(Clone, Copy, Default)]
pub(crate) struct Memory {
    /// For each unit that is open.
    pub per_unit: u64,
    pub per_thread: u64,
    /// A plan version that needs less.
    pub leaner_version: Option<u64>,
}

impl Memory {
    pub fn max(self, other: Self) -> Self {
        Self {
            per_unit: self.per_unit.max(other.per_unit),
            per_thread: self.per_thread.max(other.per_thread),
            ..self
        }
    }
}

/// The seconds that a unit takes on one thread.
#[derive(Clone, Copy, Default)]
pub(crate) struct UnitTime {
    /// To open it, and for the tasks that prepare.
    pub opening: f64,
    /// For all the other tasks.
    pub tasks: f64,
}

/// The result of `work`, and the seconds that it took.
pub(super) fn timed<T>(work: impl FnOnce() -> Option<T>) -> Option<(T, f64)> {
    let started = Instant::now();
    Some((work()?, started.elapsed().as_secs_f64()))
}

/// rayon passes a worker's panic on to the caller, so poisoning has nothing to add.
pub(crate) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
