//! The one runner: it spreads a plan's units over a rayon pool, and watches them from the caller's
//! thread, so that workers never wait for a display or a disk.

mod counting;
mod estimate;
#[cfg(any(windows, test))]
mod groups;
mod memory;
mod progress;
mod ranks;
mod schedule;
mod sharing;
mod source;
#[cfg(test)]
mod tests;
mod threads;
mod workers;

pub use progress::Progress;
pub(crate) use source::UnitSource;
pub use threads::{MAX_THREADS, as_worker, default_threads};
pub(crate) use threads::{chosen_threads, usable_cpus};
pub(crate) use workers::WorkerPool;

use crate::engine::{Plan, Stop, Subtotal, lock};
use crate::error::{Error, ErrorKind, Result};
use crate::ledger::Ledger;
use crate::simd::Backend;
use counting::Counting;
use sharing::Sharing;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::{Duration, Instant};

pub(crate) const TICK: Duration = Duration::from_millis(100);

/// What every kind of run takes from the caller.
pub(crate) struct Runner<'a> {
    pub backend: Backend,
    /// `None` means every CPU.
    pub threads: Option<usize>,
    /// Whether the caller's thread has a checkpoint to keep up.
    pub saves: bool,
    /// How often the caller's thread looks at the workers.
    pub tick: Duration,
    pub cancel: Option<&'a AtomicBool>,
    pub on_progress: Option<&'a dyn Fn(Progress)>,
}

impl Runner<'_> {
    /// Starts the threads for what `ledger` lacks of `parts`.
    pub fn start_workers(
        &self,
        plan: &dyn Plan,
        ledger: &Ledger,
        parts: &[usize],
    ) -> Result<WorkerPool> {
        // One thread that nobody watches needs no pool, unless it would keep much memory afterwards.
        let is_watched = self.saves || self.cancel.is_some() || self.on_progress.is_some();
        let is_alone = || threads::wanted_threads(self.threads) == 1;
        if plan.is_tiny() || (!is_watched && is_alone() && plan.memory().per_thread == 0) {
            return Ok(WorkerPool::ALONE);
        }
        self.start_pool(plan, ledger, parts)
    }

    /// As `workers`, but always in a pool, where the workers can be stopped.
    pub fn start_pool(
        &self,
        plan: &dyn Plan,
        ledger: &Ledger,
        parts: &[usize],
    ) -> Result<WorkerPool> {
        let threads = threads::wanted_threads(self.threads);
        let units = parts
            .iter()
            .flat_map(|&part| ledger.missing_from(part))
            .take(threads);
        let useful: usize = units.map(|unit| plan.useful_threads(unit)).sum();
        WorkerPool::start(useful.clamp(1, threads), plan.memory())
    }

    /// Counts what `ledger` lacks of `parts`. At each tick, `on_tick` gets a way to copy the
    /// ledger, and may end the run with an error.
    pub fn run(
        &self,
        plan: &dyn Plan,
        workers: &WorkerPool,
        ledger: &mut Ledger,
        parts: &[usize],
        mut on_tick: impl FnMut(&dyn Fn() -> Ledger) -> Result<()>,
    ) -> Result<()> {
        let counting = Counting::new(plan, self.backend, workers, ledger, parts);
        let stop = Stop::default();
        let work = || Sharing::new(&counting, &stop).run_on(workers);
        self.supervise(workers, &stop, work, || {
            self.report(counting.progress());
            on_tick(&|| counting.copy_of_ledger())
        })?;
        self.report(counting.progress());
        Ok(())
    }

    /// Runs the units of any `source`, until it has no more or the `deadline` has passed. The tasks
    /// that are then under way are stopped, which is no error. At each tick it reports `progress`.
    ///
    /// The `workers` must be from [`start_pool`](Self::start_pool), or nothing can stop them.
    pub fn run_until(
        &self,
        workers: &WorkerPool,
        source: &impl UnitSource,
        deadline: Option<Instant>,
        progress: impl Fn() -> Progress,
    ) -> Result<()> {
        let stop = Stop::default();
        let work = || Sharing::new(source, &stop).run_on(workers);
        self.supervise(workers, &stop, work, || {
            self.report(progress());
            if deadline.is_some_and(|deadline| Instant::now() >= deadline) {
                stop.request();
            }
            Ok(())
        })
    }

    fn report(&self, progress: Progress) {
        if let Some(on_progress) = self.on_progress {
            on_progress(progress);
        }
    }

    /// Counts a whole plan, and returns its total and the threads used.
    pub fn run_all(&self, plan: &dyn Plan) -> Result<(Subtotal, usize)> {
        let mut ledger = Ledger::new(plan.units());
        let parts = ledger.all_parts();
        let workers = self.start_workers(plan, &ledger, &parts)?;
        self.run(plan, &workers, &mut ledger, &parts, |_| Ok(()))?;
        Ok((
            ledger.total().expect("a run ends early only with an error"),
            workers.threads,
        ))
    }

    /// Runs `work` in the workers's pool, if it has one. Meanwhile it calls `watch`
    /// at each tick. An error or a cancellation requests the `stop`.
    fn supervise(
        &self,
        workers: &WorkerPool,
        stop: &Stop,
        work: impl FnOnce() + Send,
        mut watch: impl FnMut() -> Result<()>,
    ) -> Result<()> {
        let mut look = || match self.cancel.is_some_and(|flag| flag.load(Ordering::Relaxed)) {
            true => Err(Error::new(ErrorKind::Cancelled, "stopped before the end")),
            false => watch(),
        };
        look()?;
        let Some(pool) = &workers.pool else {
            work();
            return Ok(());
        };
        pool.in_place_scope(|scope| {
            let _guard = StopOnPanic(stop);
            // Nothing is sent: the channel closes when the work drops its end.
            let (running, finished) = mpsc::channel::<()>();
            scope.spawn(move |_| {
                work();
                drop(running);
            });
            while finished.recv_timeout(self.tick) == Err(RecvTimeoutError::Timeout) {
                look().inspect_err(|_| stop.request())?;
            }
            Ok(())
        })
    }
}

/// Stops all the workers if its own thread panics. rayon would wait for them to finish first.
struct StopOnPanic<'a>(&'a Stop);

impl Drop for StopOnPanic<'_> {
    fn drop(&mut self) {
        if std::thread::panicking() {
            self.0.request();
        }
    }
}
