//! How far a run has come.

use super::{WorkerPool, lock};
use crate::engine::Plan;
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
    pub(crate) fn at_start(
        &WorkerPool {
            threads,
            short_of_memory,
            ..
        }: &WorkerPool,
    ) -> Self {
        let elapsed = Duration::ZERO;
        Self {
            fraction: 0.0,
            elapsed,
            remaining: None,
            units_left: 0,
            threads,
            short_of_memory,
        }
    }
}

/// Turns finished tasks into a share of the work.
pub(super) struct Meter {
    started: Instant,
    at_start: Progress,
    /// The cost of a unit of each part, or 0 if the part is not this run's.
    unit_costs: Vec<f64>,
    total_cost: f64,
    cost_at_start: f64,
    /// The cost of this run's finished tasks, and the units that are left.
    state: Mutex<(f64, u64)>,
}

impl Meter {
    pub fn new(plan: &dyn Plan, ledger: &Ledger, parts: &[usize], workers: &WorkerPool) -> Self {
        let (started, mut unit_costs) = (Instant::now(), vec![0.0; ledger.records().len()]);
        let (mut total_cost, mut cost_at_start) = (0.0, 0.0);
        for &part in parts {
            let cost = ledger.cost_of(part, plan);
            unit_costs[part] = cost.per_unit;
            total_cost += cost.total;
            cost_at_start += cost.done;
        }
        let state = Mutex::new((0.0, ledger.units_left(parts)));
        let at_start = Progress::at_start(workers);
        Self {
            started,
            at_start,
            unit_costs,
            total_cost,
            cost_at_start,
            state,
        }
    }

    /// Enters one of the `tasks` of a unit of `part`.
    pub fn add_task(&self, part: usize, tasks: usize) {
        lock(&self.state).0 += self.unit_costs[part] / tasks as f64;
    }

    pub fn add_unit(&self) {
        lock(&self.state).1 -= 1;
    }

    pub fn read(&self) -> Progress {
        let ((cost, units_left), elapsed) = (*lock(&self.state), self.started.elapsed());
        // Sums of floats drift, so only the units say when it is done.
        let fraction = match units_left {
            0 => 1.0,
            _ => ((self.cost_at_start + cost) / self.total_cost).min(1.0_f64.next_down()),
        };
        let seconds_left = elapsed.as_secs_f64() * (1.0 - fraction) * self.total_cost / cost;
        let remaining = Duration::try_from_secs_f64(seconds_left).ok();
        Progress {
            fraction,
            elapsed,
            remaining,
            units_left,
            ..self.at_start
        }
    }
}
