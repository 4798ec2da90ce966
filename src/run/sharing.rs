//! Sharing out units, and the tasks within them, as rayon jobs.
//!
//! A job opens a unit and spawns its tasks, which idle threads steal. Whoever finishes the last of
//! those that prepare spawns the others, and whoever finishes the very last records the unit and
//! opens the next. So a fixed number of units are open, and no job ever waits for another.

use super::progress::Meter;
use super::schedule::Schedule;
use super::{StopOnPanic, lock};
use crate::engine::{Plan, Stop, Subtotal, Tasks};
use crate::ledger::Ledger;
use crate::simd::Backend;
use rayon::Scope;
use std::sync::{Arc, Mutex};

/// What the jobs of one run share.
pub(super) struct Work<'a> {
    pub plan: &'a dyn Plan,
    pub backend: Backend,
    pub stop: Stop,
    pub schedule: Mutex<Schedule>,
    pub ledger: Mutex<&'a mut Ledger>,
    pub meter: Meter,
}

struct OpenUnit<'a> {
    part: usize,
    number: u64,
    tasks: Tasks<'a>,
    /// How many tasks are done, and their subtotal.
    done: Mutex<(usize, Subtotal)>,
}

impl Work<'_> {
    /// Counts everything on the current rayon pool.
    pub fn share_out(&self, open_units: usize) {
        rayon::scope(|scope| (0..open_units).for_each(|_| self.spawn_next_unit(scope)));
    }

    /// Counts everything on this thread.
    pub fn count_alone(&self) -> Option<()> {
        loop {
            let unit = self.open_next()?;
            for task in 0..unit.tasks.len() {
                self.count(&unit, task)?;
            }
        }
    }

    fn spawn_next_unit<'s>(&'s self, scope: &Scope<'s>) {
        scope.spawn(move |scope| {
            if let Some(unit) = self.open_next() {
                self.spawn_after(0, Arc::new(unit), scope);
            }
        });
    }

    /// Spawns what was waiting for `done` tasks of `unit` to be done.
    fn spawn_after<'s>(&'s self, done: usize, unit: Arc<OpenUnit<'s>>, scope: &Scope<'s>) {
        let (preparing, len) = (unit.tasks.preparing, unit.tasks.len());
        let ready = match done {
            _ if done == len => return self.spawn_next_unit(scope),
            _ if done == preparing => preparing..len,
            0 => 0..preparing,
            _ => return,
        };
        for task in ready {
            let unit = Arc::clone(&unit);
            scope.spawn(move |scope| {
                if let Some(done) = self.count(&unit, task) {
                    self.spawn_after(done, unit, scope);
                }
            });
        }
    }

    fn open_next(&self) -> Option<OpenUnit<'_>> {
        let _guard = StopOnPanic(&self.stop);
        self.stop.check()?;
        let (part, number) = lock(&self.schedule).next()?;
        let tasks = self.plan.open(number, self.backend, &self.stop)?;
        Some(OpenUnit {
            part,
            number,
            tasks,
            done: Mutex::default(),
        })
    }

    /// Counts a task, and returns how many of its unit's are now done.
    fn count(&self, unit: &OpenUnit, task: usize) -> Option<usize> {
        let _guard = StopOnPanic(&self.stop);
        self.stop.check()?;
        let found = unit.tasks.count(task)?;
        let (done, subtotal) = &mut *lock(&unit.done);
        *done += 1;
        *subtotal += found;
        let is_finished = *done == unit.tasks.len();
        if is_finished {
            lock(&self.ledger).record(unit.part, unit.number, *subtotal);
        }
        self.meter
            .add_task(unit.part, unit.tasks.len(), is_finished);
        Some(*done)
    }
}
