//! Running one step of an audit on the workers, with progress, until its time is up. Late work is
//! stopped, so no deadline rests on a prediction. Every step that takes time runs through here.

use super::budget::TimeBudget;
use crate::engine::{Stop, Subtotal, Tasks, lock};
use crate::error::Result;
use crate::run::{Progress, Runner, UnitSource, WorkerPool};
use crate::simd::Backend;
use std::ops::Range;
use std::sync::Mutex;
use std::time::{Duration, Instant};

/// The runner and the workers that take the steps for one saved count.
pub(super) struct StepRunner<'a> {
    runner: &'a Runner<'a>,
    workers: WorkerPool,
}

impl<'a> StepRunner<'a> {
    pub fn new(runner: &'a Runner<'a>, workers: WorkerPool) -> Self {
        Self { runner, workers }
    }

    pub fn backend(&self) -> Backend {
        self.runner.backend
    }

    pub fn threads(&self) -> usize {
        self.workers.thread_count()
    }

    /// Runs the units of `source`, which keeps `meter` up to date. To run out of time is no error,
    /// unlike a cancellation or a lack of memory.
    pub fn run(
        &self,
        budget: TimeBudget,
        source: &impl UnitSource,
        meter: &StepMeter,
    ) -> Result<()> {
        let progress = || self.progress(budget, meter);
        self.runner
            .run_until(&self.workers, source, budget.deadline, progress)
    }

    /// Calls `work` with each number below `times`, on all the workers, and gives the results of
    /// the calls that end in time. A call that was stopped gives `None`.
    pub fn repeat<T: Send>(
        &self,
        budget: TimeBudget,
        times: u64,
        work: impl Fn(u64, &Stop) -> Option<T> + Sync,
    ) -> Result<Vec<T>> {
        let calls = RepeatedCalls {
            numbers: Mutex::new(0..times),
            work,
            results: Mutex::new(Vec::new()),
            meter: StepMeter::new(times, times as f64),
        };
        self.run(budget, &calls, &calls.meter)?;
        Ok(std::mem::take(&mut lock(&calls.results)))
    }

    /// The progress of the whole audit if that has a time limit, and otherwise that of this step.
    fn progress(&self, budget: TimeBudget, meter: &StepMeter) -> Progress {
        let mut progress = Progress::at_start(&self.workers);
        progress.elapsed = budget.audit_started.elapsed();
        progress.units_left = meter.units_left();
        match budget.audit_limit {
            Some(limit) => {
                progress.fraction = progress.elapsed.div_duration_f64(limit);
                progress.remaining = Some(limit.saturating_sub(progress.elapsed));
            }
            None => {
                progress.fraction = meter.share_done();
                progress.remaining = meter.time_left();
            }
        }
        // A fraction of 1 would tell the caller that the audit is over.
        progress.fraction = progress.fraction.min(1.0_f64.next_down());
        progress
    }
}

/// How far one step has come.
pub(super) struct StepMeter {
    started: Instant,
    total_cost: f64,
    cost_done: Mutex<f64>,
    units_left: Mutex<u64>,
}

impl StepMeter {
    /// A meter for `units` that cost `total_cost` in all, in any measure.
    pub fn new(units: u64, total_cost: f64) -> Self {
        Self {
            started: Instant::now(),
            total_cost,
            cost_done: Mutex::new(0.0),
            units_left: Mutex::new(units),
        }
    }

    pub fn add_cost(&self, cost: f64) {
        *lock(&self.cost_done) += cost;
    }

    pub fn add_unit(&self) {
        *lock(&self.units_left) -= 1;
    }

    fn units_left(&self) -> u64 {
        *lock(&self.units_left)
    }

    fn share_done(&self) -> f64 {
        if self.total_cost == 0.0 {
            return 1.0;
        }
        *lock(&self.cost_done) / self.total_cost
    }

    /// The time that the rest of the step takes at its pace so far, once it has a pace.
    fn time_left(&self) -> Option<Duration> {
        let done = self.share_done();
        let seconds = self.started.elapsed().as_secs_f64() * (1.0 - done) / done;
        Duration::try_from_secs_f64(seconds).ok()
    }
}

/// The calls of [`StepRunner::repeat`]. Each is a unit with one task.
struct RepeatedCalls<Work, T> {
    /// The numbers of the calls that have not begun.
    numbers: Mutex<Range<u64>>,
    work: Work,
    results: Mutex<Vec<T>>,
    meter: StepMeter,
}

impl<Work, T> UnitSource for RepeatedCalls<Work, T>
where
    Work: Fn(u64, &Stop) -> Option<T> + Sync,
    T: Send,
{
    type Unit = u64;

    fn next_unit(&self) -> Option<u64> {
        lock(&self.numbers).next()
    }

    fn open<'a>(&'a self, number: u64, stop: &'a Stop) -> Option<Tasks<'a>> {
        Some(Tasks::one(move || {
            let result = (self.work)(number, stop)?;
            lock(&self.results).push(result);
            Some(Subtotal::default())
        }))
    }

    fn unit_done(&self, _: u64, _: Subtotal, _: &Stop) {
        self.meter.add_cost(1.0);
        self.meter.add_unit();
    }
}
