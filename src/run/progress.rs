//! How far a run has come.

use crate::engine::Plan;
use crate::ledger::Ledger;
use std::time::Duration;

/// The state of a running count, as [`Counter::on_progress`](crate::Counter::on_progress) gets it.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Progress {
    /// The share of the work that is done, from 0 to 1.
    pub fraction: f64,
    /// The time since this run began.
    pub elapsed: Duration,
    /// The time still needed at this run's pace, once it has one.
    pub remaining: Option<Duration>,
    /// The pieces of work that are not finished. They differ in size.
    pub units_left: u64,
    /// The threads at work.
    pub threads: usize,
    /// Whether memory allowed fewer threads than were asked for.
    pub short_of_memory: bool,
}

/// The share of the work in `parts` that is done.
pub(crate) fn share_done(plan: &dyn Plan, ledger: &Ledger, parts: &[usize]) -> f64 {
    let meter = Meter::new(plan, ledger, parts);
    meter.fraction(meter.at_start)
}

/// Turns finished units into a share of the work.
pub(super) struct Meter {
    /// Each part of the run, with the weight of its units.
    weights: Vec<(usize, f64)>,
    pub total: f64,
    at_start: f64,
}

impl Meter {
    pub fn new(plan: &dyn Plan, ledger: &Ledger, parts: &[usize]) -> Self {
        let mut meter = Self { weights: Vec::new(), total: 0.0, at_start: 0.0 };
        for &part in parts {
            let units = ledger.units_of(part);
            let weight = plan.weight(units.start.midpoint(units.end));
            meter.weights.push((part, weight));
            meter.total += weight * (units.end - units.start) as f64;
        }
        meter.at_start = meter.work_done(ledger);
        meter
    }

    fn work_done(&self, ledger: &Ledger) -> f64 {
        self.weights.iter().map(|&(part, weight)| weight * ledger.records()[part].done as f64).sum()
    }

    fn fraction(&self, done: f64) -> f64 {
        if self.total > 0.0 { done / self.total } else { 1.0 }
    }

    pub fn read(
        &self,
        ledger: &Ledger,
        elapsed: Duration,
        threads: usize,
        short_of_memory: bool,
    ) -> Progress {
        let done = self.work_done(ledger);
        let seconds_left = elapsed.as_secs_f64() * (self.total - done) / (done - self.at_start);
        Progress {
            fraction: self.fraction(done),
            elapsed,
            units_left: self.weights.iter().map(|&(part, _)| ledger.units_left(&[part])).sum(),
            remaining: Duration::try_from_secs_f64(seconds_left).ok(),
            threads,
            short_of_memory,
        }
    }
}
