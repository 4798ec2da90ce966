//! An audit that ends on time. It goes through four steps, and each has a deadline:
//!
//! 1. The test of the weights.
//! 2. Whole parts by the plain route, in the order of the draw. Those that would not fit are passed over.
//! 3. The same by the engine, for the parts that are left.
//! 4. Random tallies against a plain search.
//!
//! Time that a step does not need goes to the later ones. Predictions only choose the work: the
//! deadlines hold however wrong they are.

use super::Check;
use super::batch::{Load, take_batch};
use super::recount::{Recounts, Route};
use crate::engine::{Plan, Probe, Stop, Subtotal, Tasks, TunedPlan};
use crate::error::{Error, ErrorKind, Result};
use crate::ledger::Ledger;
use crate::run::{Crew, Progress, Runner};
use crate::simd::Backend;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::{Duration, Instant};

/// The deadlines of the first three steps, as shares of the whole time.
const WEIGHTS_BY: f64 = 0.3;
const PLAIN_BY: f64 = 0.5;
const ENGINE_BY: f64 = 0.8;
/// How many times slower the plain route is taken to be, until it has been timed.
const PLAIN_SLOWDOWN: f64 = 50.0;
/// Work is begun only if it would still fit when it took this many times as long.
const MARGIN: f64 = 1.3;
/// Enough tallies for an audit that has recounted all that it drew, and so can end early.
const FEW_TALLIES: u64 = 64;

/// What the tests of the engine's method found, and which of them the time did not allow.
#[derive(Default)]
pub(super) struct Method {
    pub checks: Vec<Check>,
    pub gaps: Vec<&'static str>,
}

/// Spends `time` on the method, and on `parts`, of which there must be one or more.
pub(super) fn audit(
    runner: &Runner,
    time: Duration,
    recounts: &mut Recounts,
    parts: Vec<usize>,
    seed: u64,
) -> Result<Method> {
    let started = Instant::now();
    // The steps would each run from 0 to 1.
    let by_the_clock = |progress| {
        let elapsed = started.elapsed();
        let fraction = elapsed.div_duration_f64(time).min(1.0_f64.next_down());
        let remaining = Some(time.saturating_sub(elapsed));
        let progress = Progress { fraction, elapsed, remaining, ..progress };
        runner.on_progress.inspect(|report| report(progress));
    };
    let runner = Runner { on_progress: Some(&by_the_clock), ..*runner };
    let crew = recounts.crew(&runner, &recounts.saved.ledger().all_parts())?;
    let clock = Clock { runner, crew, started, seconds: time.as_secs_f64() };
    let (plan, mut method) = (recounts.plan, Method::default());
    method.test_weights(&clock, plan)?;
    if let Some(pace) = clock.pace(recounts, &parts)? {
        clock.recount(recounts, &parts, Route::Plain, pace * PLAIN_SLOWDOWN, PLAIN_BY)?;
        clock.recount(recounts, &parts, Route::Engine, pace, ENGINE_BY)?;
    }
    let is_decided = parts.iter().all(|&part| recounts.has(part)) || !recounts.all_agree();
    let tallies = if is_decided { FEW_TALLIES } else { u32::MAX.into() };
    method.test_tallies(&clock, plan, tallies, seed)?;
    Ok(method)
}

impl Method {
    fn test_weights(&mut self, clock: &Clock, plan: &dyn TunedPlan) -> Result<()> {
        match clock.once(WEIGHTS_BY, |stop| plan.check_weights(stop))? {
            Some(probe) => self.enter("test of the weights".into(), probe),
            None => self.gaps.push("The weights were not tested: the time was too short."),
        }
        Ok(())
    }

    fn test_tallies(
        &mut self,
        clock: &Clock,
        plan: &dyn TunedPlan,
        most: u64,
        seed: u64,
    ) -> Result<()> {
        let (agreed, other, backend) = (AtomicU64::new(0), OnceLock::new(), clock.runner.backend);
        let first_seed = fastrand::Rng::with_seed(seed).u64(..);
        clock.repeat(1.0, most, |number, stop| {
            match plan.check_tally(first_seed.wrapping_add(number), backend, stop)? {
                Probe::Agreed => _ = agreed.fetch_add(1, Ordering::Relaxed),
                probe => {
                    other.get_or_init(|| probe);
                    stop.request();
                }
            }
            Some(())
        })?;
        let agreed = agreed.into_inner();
        let name = |tallies| format!("random tallies, against a plain search: {tallies}");
        match other.into_inner() {
            Some(differed @ Probe::Differed(_)) => self.enter(name(agreed + 1), differed),
            _ if agreed > 0 => self.enter(name(agreed), Probe::Agreed),
            Some(_) => {}
            None => self.gaps.push("No tally was tested: the time was too short."),
        }
        Ok(())
    }

    fn enter(&mut self, name: String, probe: Probe) {
        match probe {
            Probe::Agreed => self.checks.push(Check::new(name, Ok(()))),
            Probe::Differed(how) => self.checks.push(Check::new(name, Err(Error::mismatch(how)))),
            Probe::NotApplicable => {}
        }
    }
}

/// Runs work until a deadline, which is a share of `seconds`.
struct Clock<'a> {
    runner: Runner<'a>,
    crew: Crew,
    started: Instant,
    seconds: f64,
}

impl Clock<'_> {
    fn seconds_left(&self, deadline: f64) -> f64 {
        deadline * self.seconds - self.started.elapsed().as_secs_f64()
    }

    /// Reaching the deadline is no error, unlike the caller's cancellation.
    fn run(
        &self,
        deadline: f64,
        plan: &dyn Plan,
        done: &mut Ledger,
        parts: &[usize],
    ) -> Result<()> {
        let on_time = || match self.seconds_left(deadline) > 0.0 {
            true => Ok(()),
            false => Err(Error::new(ErrorKind::Incomplete, "out of time")),
        };
        match self.runner.run(plan, &self.crew, done, parts, |_| on_time()) {
            Err(error) if error.kind() == ErrorKind::Incomplete => Ok(()),
            ended => ended,
        }
    }

    /// Calls `work` with numbers below `times`, on the crew's threads.
    fn repeat(
        &self,
        deadline: f64,
        times: u64,
        work: impl Fn(u64, &Stop) -> Option<()> + Send + Sync,
    ) -> Result<()> {
        let mut done = Ledger::new(times);
        let parts = done.all_parts();
        self.run(deadline, &Repeated { times, work }, &mut done, &parts)
    }

    /// The result of `work`, if it ends in time.
    fn once<T: Send + Sync>(
        &self,
        deadline: f64,
        work: impl Fn(&Stop) -> Option<T> + Send + Sync,
    ) -> Result<Option<T>> {
        let result = OnceLock::new();
        self.repeat(deadline, 1, |_, stop| result.set(work(stop)?).ok())?;
        Ok(result.into_inner())
    }

    /// The engine's seconds on one thread for each unit of cost, if there is time to find out. It
    /// times a costly unit, since a cheap one may be over before it has begun.
    fn pace(&self, recounts: &Recounts, parts: &[usize]) -> Result<Option<f64>> {
        let (plan, backend) = (recounts.plan, self.runner.backend);
        let units = parts.iter().take(16).map(|&part| recounts.saved.ledger().units_of(part).start);
        let unit = units.max_by(|&one, &other| plan.cost(one).total_cmp(&plan.cost(other)));
        let unit = unit.expect("there are parts");
        let time = self.once(ENGINE_BY, |stop| plan.time(unit, backend, stop))?;
        Ok(time.map(|time| (time.opening + time.tasks) / plan.cost(unit)))
    }

    /// Recounts batches of `parts` while any fit, and learns the `pace` from each batch.
    fn recount(
        &self,
        recounts: &mut Recounts,
        parts: &[usize],
        route: Route,
        mut pace: f64,
        deadline: f64,
    ) -> Result<()> {
        let (saved, plan, threads) = (recounts.saved.ledger(), recounts.plan, self.crew.threads);
        let waiting: Vec<usize> =
            parts.iter().copied().filter(|&part| !recounts.has(part)).collect();
        let mut waiting = waiting.into_iter().map(|part| Load::of(part, saved, plan, threads));
        let (began, mut cost_so_far) = (Instant::now(), 0.0);
        // In the last moments only parts that hold next to nothing would fit.
        while self.seconds_left(deadline) > self.seconds / 20.0 && recounts.all_agree() {
            let room = self.seconds_left(deadline) / MARGIN / pace;
            let (batch, cost) = take_batch(&mut waiting, room, threads);
            if batch.is_empty() {
                break;
            }
            recounts.add(route, &batch, |plan, done| self.run(deadline, plan, done, &batch))?;
            cost_so_far += cost;
            pace = began.elapsed().as_secs_f64() / cost_so_far;
        }
        Ok(())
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
        Some(Tasks::one(move || (self.work)(unit, stop).map(|()| Subtotal::default())))
    }
}
