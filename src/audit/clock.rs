//! Running work until a deadline. Late work is stopped, so no deadline rests on a prediction.

use crate::engine::{Plan, Stop, Subtotal, Tasks, lock};
use crate::error::{Error, ErrorKind, Result};
use crate::ledger::Ledger;
use crate::run::{Progress, Runner, WorkerPool};
use crate::simd::Backend;
use std::sync::Mutex;
use std::time::{Duration, Instant};

#[derive(Clone, Copy)]
pub(super) struct Clock<'a> {
    pub runner: &'a Runner<'a>,
    started: Instant,
    /// That of the whole audit.
    time: Option<Duration>,
    /// In seconds from the start. It is infinite if the audit has no time limit.
    deadline: f64,
}

impl<'a> Clock<'a> {
    pub fn start(runner: &'a Runner, started: Instant, time: Option<Duration>) -> Self {
        let deadline = time.map_or(f64::INFINITY, |time| time.as_secs_f64());
        Self {
            runner,
            started,
            time,
            deadline,
        }
    }

    pub fn seconds_left(&self) -> f64 {
        self.deadline - self.started.elapsed().as_secs_f64()
    }

    pub fn ending_in(self, seconds: f64) -> Self {
        Self {
            deadline: self.started.elapsed().as_secs_f64() + seconds,
            ..self
        }
    }

    /// A clock for this share of the time that is left.
    pub fn share(self, share: f64) -> Self {
        self.ending_in(share * self.seconds_left())
    }

    /// Equal shares. What one does not use goes to those after it.
    pub fn turns(self, count: usize) -> impl Iterator<Item = Self> {
        (1..=count)
            .rev()
            .map(move |waiting| self.share(1.0 / waiting as f64))
    }

    /// Reaching the deadline is no error, unlike the caller's cancellation.
    pub fn run(&self, workers: &WorkerPool, plan: &dyn Plan) -> Result<()> {
        let report = |step| {
            _ = self
                .runner
                .on_progress
                .map(|report| report(self.progress(step)))
        };
        let runner = Runner {
            on_progress: Some(&report),
            ..*self.runner
        };
        let on_time = || match self.seconds_left() > 0.0 {
            true => Ok(()),
            false => Err(Error::new(ErrorKind::Incomplete, "out of time")),
        };
        let mut done = Ledger::new(plan.units());
        let parts = done.all_parts();
        match runner.run(plan, workers, &mut done, &parts, |_| on_time()) {
            Err(error) if error.kind() == ErrorKind::Incomplete => Ok(()),
            ended => ended,
        }
    }

    /// By the time if that is limited, and else that of the step at hand.
    fn progress(&self, step: Progress) -> Progress {
        let elapsed = self.started.elapsed();
        let (fraction, remaining) = match self.time {
            Some(time) => (
                elapsed.div_duration_f64(time),
                Some(time.saturating_sub(elapsed)),
            ),
            None => (step.fraction, step.remaining),
        };
        Progress {
            fraction: fraction.min(1.0_f64.next_down()),
            elapsed,
            remaining,
            ..step
        }
    }

    /// Calls `work` with numbers below `times`, and gives the results of the calls that end in time.
    pub fn repeat<T: Send>(
        &self,
        workers: &WorkerPool,
        times: u64,
        work: impl Fn(u64, &Stop) -> Option<T> + Sync,
    ) -> Result<Vec<T>> {
        let results = Mutex::new(Vec::new());
        let work = |number, stop: &Stop| work(number, stop).map(|it| lock(&results).push(it));
        self.run(workers, &Repeated { times, work })?;
        Ok(std::mem::take(&mut lock(&results)))
    }
}

/// Any work as a plan, so that the runner shares it out, watches it and stops it.
struct Repeated<F> {
    times: u64,
    work: F,
}

impl<F: Fn(u64, &Stop) -> Option<()> + Send + Sync> Plan for Repeated<F> {
    fn units(&self) -> u64 {
        self.times
    }

    fn open<'a>(&'a self, unit: u64, _: Backend, stop: &'a Stop) -> Option<Tasks<'a>> {
        Some(Tasks::one(move || {
            (self.work)(unit, stop).map(|()| Subtotal::default())
        }))
    }
}
