//! Sharing out units, and the tasks within them, as rayon jobs.
//!
//! A job opens a unit and spawns its tasks, which idle threads steal. Whoever finishes the last of
//! those that prepare spawns the others, and whoever finishes the very last records the unit and
//! opens the next. So a fixed number of units are open, and no job ever waits for another.

use super::source::UnitSource;
use super::{StopOnPanic, WorkerPool, lock};
use crate::engine::{Stop, Subtotal, Tasks};
use rayon::Scope;
use std::sync::{Arc, Mutex};

/// What the jobs of one run share.
pub(super) struct Sharing<'a, S> {
    source: &'a S,
    stop: &'a Stop,
}

struct OpenUnit<'a, S: UnitSource> {
    id: S::Unit,
    tasks: Tasks<'a>,
    /// How many tasks are done, and their subtotal.
    done: Mutex<(usize, Subtotal)>,
}

impl<'a, S: UnitSource> Sharing<'a, S> {
    pub fn new(source: &'a S, stop: &'a Stop) -> Self {
        Self { source, stop }
    }

    pub fn run_on(&self, workers: &WorkerPool) {
        match workers.pool {
            Some(_) => rayon::scope(|scope| {
                (0..workers.open_units).for_each(|_| self.spawn_next_unit(scope))
            }),
            None => _ = self.count_alone(),
        }
    }

    /// Counts everything on this thread.
    fn count_alone(&self) -> Option<()> {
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
    fn spawn_after<'s>(&'s self, done: usize, unit: Arc<OpenUnit<'s, S>>, scope: &Scope<'s>) {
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

    fn open_next(&self) -> Option<OpenUnit<'_, S>> {
        let _guard = StopOnPanic(self.stop);
        self.stop.check()?;
        let id = self.source.next_unit()?;
        let tasks = self.source.open(id, self.stop)?;
        Some(OpenUnit {
            id,
            tasks,
            done: Mutex::default(),
        })
    }

    /// Counts a task, and returns how many of its unit's are now done.
    fn count(&self, unit: &OpenUnit<S>, task: usize) -> Option<usize> {
        let _guard = StopOnPanic(self.stop);
        self.stop.check()?;
        let found = unit.tasks.count(task)?;
        let (done, subtotal) = &mut *lock(&unit.done);
        *done += 1;
        *subtotal += found;
        self.source.task_done(unit.id, unit.tasks.len());
        if *done == unit.tasks.len() {
            self.source.unit_done(unit.id, *subtotal, self.stop);
        }
        Some(*done)
    }
}
