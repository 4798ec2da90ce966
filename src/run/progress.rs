//! How far a run has come.

use super::WorkerPool;
use crate::engine::{Plan, lock};
use crate::ledger::Ledger;
use std::sync::Mutex;
use std::time::{Duration, Instant};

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

impl Progress {
    pub(crate) fn at_start(workers: &WorkerPool) -> Self {
        Self {
            fraction: 0.0,
            elapsed: Duration::ZERO,
            remaining: None,
            units_left: 0,
            threads: workers.thread_count(),
            short_of_memory: workers.short_of_memory,
        }
    }
}

/// Turns finished tasks into a share of the work.
pub(super) struct Meter {
    started: Instant,
    /// The cost of a unit of each part, or 0 if the part is not this run's.
    unit_costs: Vec<f64>,
    total_cost: f64,
    cost_at_start: f64,
    reading: Mutex<MeterReading>,
}

#[derive(Clone, Copy)]
struct MeterReading {
    /// The cost of the tasks that this run has finished.
    cost_done: f64,
    units_left: u64,
}

impl Meter {
    pub fn new(plan: &dyn Plan, ledger: &Ledger, parts: &[usize]) -> Self {
        let mut meter = Self {
            started: Instant::now(),
            unit_costs: vec![0.0; ledger.records().len()],
            total_cost: 0.0,
            cost_at_start: 0.0,
            reading: Mutex::new(MeterReading {
                cost_done: 0.0,
                units_left: ledger.units_left(parts),
            }),
        };
        for &part in parts {
            let cost = ledger.cost_of(part, plan);
            meter.unit_costs[part] = cost.per_unit;
            meter.total_cost += cost.total;
            meter.cost_at_start += cost.done;
        }
        meter
    }

    /// Enters one task of a unit of `part`, which has `task_count` in all.
    pub fn add_task(&self, part: usize, task_count: usize) {
        lock(&self.reading).cost_done += self.unit_costs[part] / task_count as f64;
    }

    /// Enters the end of a unit.
    pub fn add_unit(&self) {
        lock(&self.reading).units_left -= 1;
    }

    pub fn read(&self, workers: &WorkerPool) -> Progress {
        let MeterReading {
            cost_done,
            units_left,
        } = *lock(&self.reading);
        let elapsed = self.started.elapsed();
        // Sums of floats drift, so only the units say when the run is done.
        let fraction = match units_left {
            0 => 1.0,
            _ => ((self.cost_at_start + cost_done) / self.total_cost).min(1.0_f64.next_down()),
        };
        let cost_left = (1.0 - fraction) * self.total_cost;
        let seconds_left = elapsed.as_secs_f64() * cost_left / cost_done;
        Progress {
            fraction,
            elapsed,
            remaining: Duration::try_from_secs_f64(seconds_left).ok(),
            units_left,
            ..Progress::at_start(workers)
        }
    }
}
