//! The units of a count, as a source for the workers: each comes from the schedule, and goes into
//! the ledger.

use super::WorkerPool;
use super::progress::{Meter, Progress};
use super::schedule::{Schedule, ScheduledUnit};
use super::source::UnitSource;
use crate::engine::{Plan, Stop, Subtotal, Tasks, lock};
use crate::ledger::Ledger;
use crate::simd::Backend;
use std::sync::Mutex;

pub(super) struct Counting<'a> {
    plan: &'a dyn Plan,
    backend: Backend,
    schedule: Mutex<Schedule>,
    meter: Meter,
    ledger: Mutex<&'a mut Ledger>,
}

impl<'a> Counting<'a> {
    /// A source of the units that `ledger` lacks of `parts`.
    pub fn new(
        plan: &'a dyn Plan,
        backend: Backend,
        ledger: &'a mut Ledger,
        parts: &[usize],
    ) -> Self {
        Self {
            plan,
            backend,
            schedule: Mutex::new(Schedule::new(plan, ledger, parts)),
            meter: Meter::new(plan, ledger, parts),
            ledger: Mutex::new(ledger),
        }
    }

    pub fn progress(&self, workers: &WorkerPool) -> Progress {
        self.meter.read(workers)
    }

    pub fn copy_of_ledger(&self) -> Ledger {
        lock(&self.ledger).clone()
    }
}

impl UnitSource for Counting<'_> {
    type Unit = ScheduledUnit;

    fn next_unit(&self) -> Option<ScheduledUnit> {
        lock(&self.schedule).next()
    }

    fn open<'a>(&'a self, unit: ScheduledUnit, stop: &'a Stop) -> Option<Tasks<'a>> {
        self.plan.open(unit.number, self.backend, stop)
    }

    fn task_done(&self, unit: ScheduledUnit, task_count: usize) {
        self.meter.add_task(unit.part, task_count);
    }

    fn unit_done(&self, unit: ScheduledUnit, subtotal: Subtotal, _: &Stop) {
        lock(&self.ledger).record(unit.part, unit.number, subtotal);
        self.meter.add_unit();
    }
}
