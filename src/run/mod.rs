//! The one runner: it spreads units over a rayon pool, and watches them from the caller's thread, so
//! that workers never wait for a display or a disk.
//!
//! | Module | Job |
//! |---|---|
//! | `threads`, `groups` | Say how many threads are wanted, and start them |
//! | `memory` | Reads how much memory this process may take |
//! | `capacity` | Fits the threads and the open units into that |
//! | `workers` | Holds the result, as a `WorkerPool` |
//! | `source`, `counting`, `schedule` | Supply the units, in order |
//! | `sharing`, `budget` | Share out their tasks, within the memory |
//! | `progress`, `estimate` | Say how far a count has come, and how long it would take |

mod budget;
mod capacity;
mod counting;
mod estimate;
#[cfg(any(windows, test))]
mod groups;
#[cfg(test)]
mod manual_tables;
mod memory;
mod progress;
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

use crate::engine::{Job, Plan, Stop, StopOnPanic, Subtotal};
use crate::error::{Error, ErrorKind, Hint, Result};
use crate::ledger::Ledger;
use crate::simd::Backend;
use capacity::Demand;
use counting::Counting;
use memory::MemoryLimits;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::{Duration, Instant};

/// How often the caller's thread looks at the workers, unless a checkpoint is saved more often.
pub(crate) const TICK: Duration = Duration::from_millis(100);

/// What every kind of run takes from the caller.
pub(crate) struct Runner<'a> {
    pub backend: Backend,
    /// The threads that were asked for. With `None`, the work and the CPUs decide.
    pub threads: Option<usize>,
    /// Whether the caller's thread has a checkpoint to keep up.
    pub saves: bool,
    /// How often the caller's thread looks at the workers.
    pub tick: Duration,
    pub cancel: Option<&'a AtomicBool>,
    pub on_progress: Option<&'a dyn Fn(Progress)>,
}

/// A whole plan that has been counted.
pub(crate) struct CountedPlan {
    pub total: Subtotal,
    pub threads: usize,
}

impl Runner<'_> {
    /// The workers for what `ledger` lacks of `parts`. They may be just the caller's thread.
    pub fn start_workers(
        &self,
        plan: &dyn Plan,
        ledger: &Ledger,
        parts: &[usize],
    ) -> Result<WorkerPool> {
        let demand = match plan.is_tiny() {
            true => demand_of_one_thread(plan, ledger),
            false => self.demand(plan, ledger, parts),
        };
        // The caller's thread would keep a plan's buffers after the count, and cannot watch itself.
        let can_work_alone = !self.is_watched() && plan.buffers().is_none();
        if plan.is_tiny() || (demand.wanted_threads == 1 && can_work_alone) {
            return Ok(WorkerPool::on_this_thread(&demand, plan.buffers()));
        }
        WorkerPool::start(&demand, plan.buffers())
    }

    /// As `start_workers`, but always on threads of their own, where they can be stopped.
    pub fn start_pool(
        &self,
        plan: &dyn Plan,
        ledger: &Ledger,
        parts: &[usize],
    ) -> Result<WorkerPool> {
        WorkerPool::start(&self.demand(plan, ledger, parts), plan.buffers())
    }

    fn is_watched(&self) -> bool {
        self.saves || self.cancel.is_some() || self.on_progress.is_some()
    }

    fn demand(&self, plan: &dyn Plan, ledger: &Ledger, parts: &[usize]) -> Demand {
        let units = parts.iter().flat_map(|&part| ledger.missing_from(part));
        Demand {
            wanted_threads: threads::wanted_for(self.threads, plan, units),
            ..demand_of_one_thread(plan, ledger)
        }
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
        let counting = Counting::new(plan, self.backend, ledger, parts);
        let stop = Stop::default();
        let work = || sharing::share_out(&counting, workers, &stop);
        self.supervise(workers, &stop, work, || {
            self.report(counting.progress(workers));
            on_tick(&|| counting.copy_of_ledger())
        })?;
        self.report(counting.progress(workers));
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
        let work = || sharing::share_out(source, workers, &stop);
        self.supervise(workers, &stop, work, || {
            self.report(progress());
            if deadline.is_some_and(|deadline| Instant::now() >= deadline) {
                stop.request();
            }
            Ok(())
        })
    }

    /// Counts a whole plan.
    pub fn run_all(&self, plan: &dyn Plan) -> Result<CountedPlan> {
        let mut ledger = Ledger::new(plan.units());
        let parts = ledger.all_parts();
        let workers = self.start_workers(plan, &ledger, &parts)?;
        self.run(plan, &workers, &mut ledger, &parts, |_| Ok(()))?;
        Ok(CountedPlan {
            total: ledger.total().expect("a run ends early only with an error"),
            threads: workers.thread_count(),
        })
    }

    fn report(&self, progress: Progress) {
        if let Some(on_progress) = self.on_progress {
            on_progress(progress);
        }
    }

    /// Runs `work` on the workers, and meanwhile calls `watch` at each tick. An error or a
    /// cancellation requests the `stop`.
    fn supervise(
        &self,
        workers: &WorkerPool,
        stop: &Stop,
        work: impl FnOnce() + Send,
        mut watch: impl FnMut() -> Result<()>,
    ) -> Result<()> {
        let mut look = || {
            if self.cancel.is_some_and(|flag| flag.load(Ordering::Relaxed)) {
                return Err(Error::new(ErrorKind::Cancelled, "stopped before the end"));
            }
            watch()
        };
        look()?;
        let Some(threads) = &workers.threads else {
            work();
            return workers.check_memory();
        };
        threads.pool.in_place_scope(|scope| {
            let _guard = StopOnPanic(stop);
            // Nothing is sent: the channel closes when the work drops its end.
            let (running, finished) = mpsc::channel::<()>();
            scope.spawn(move |_| {
                work();
                drop(running);
            });
            workers.start_all();
            while finished.recv_timeout(self.tick) == Err(RecvTimeoutError::Timeout) {
                look().inspect_err(|_| stop.request())?;
            }
            Ok(())
        })?;
        workers.check_memory()
    }
}

/// A hint at another plan version, if `job` lacks the memory even for one thread and that version
/// has it. It is advice only for a count that is free to choose its version.
pub(crate) fn hint_for_memory(job: &Job) -> Option<Hint> {
    if fits_in_memory(job.plan()) {
        return None;
    }
    let leaner = job.with_smaller_joins()?;
    fits_in_memory(leaner.plan()).then_some(Hint::PlanVersion(leaner.name.plan_version))
}

fn fits_in_memory(plan: &dyn Plan) -> bool {
    let demand = demand_of_one_thread(plan, &Ledger::new(plan.units()));
    let limits = MemoryLimits::read(demand.least().total_bytes);
    demand.within(&limits).is_some()
}

fn demand_of_one_thread(plan: &dyn Plan, ledger: &Ledger) -> Demand {
    Demand {
        need: plan.memory(),
        parts: ledger.records().len(),
        wanted_threads: 1,
    }
}
