//! Sharing out units, and the tasks within them, as rayon jobs. Plainly, each open unit goes:
//!
//! ```text
//! open the unit
//! for the bundles that prepare, and then for those that count:
//!     for each bundle, in parallel:
//!         wait until the budget has room for it
//!         run its tasks, in parallel
//! record the unit, and open the next
//! ```
//!
//! No job ever blocks. The tasks of a bundle share it through an `Arc`, and so do the bundles of a
//! unit. Whoever lets go of one last takes the next step.

use super::WorkerPool;
use super::budget::Budget;
use super::source::UnitSource;
use crate::engine::{Bundle, Stop, StopOnPanic, Subtotal, Tasks, lock};
use rayon::Scope;
use std::iter::repeat_n;
use std::sync::{Arc, Mutex};

/// Runs all the units of `source`, unless it is stopped. If the workers have threads, it must be
/// called on one of those.
pub(super) fn share_out(source: &impl UnitSource, workers: &WorkerPool, stop: &Stop) {
    let sharing = Sharing {
        source,
        stop,
        budget: Mutex::new(Budget::new(workers.capacity.bundle_budget)),
    };
    if workers.has_threads() {
        rayon::scope(|scope| {
            for _ in 0..workers.capacity.open_units {
                sharing.spawn_next_unit(scope);
            }
        });
    } else {
        sharing.run_alone();
    }
}

/// What the jobs of one run share.
struct Sharing<'a, S: UnitSource> {
    source: &'a S,
    stop: &'a Stop,
    budget: Mutex<Budget<OpenBundle<'a, S>>>,
}

#[derive(Clone, Copy)]
enum Phase {
    Preparing,
    Counting,
}

struct OpenUnit<'a, S: UnitSource> {
    id: S::Unit,
    tasks: Tasks<'a>,
    phase: Phase,
    finished: Mutex<FinishedTasks>,
}

#[derive(Default)]
struct FinishedTasks {
    count: usize,
    subtotal: Subtotal,
}

struct OpenBundle<'a, S: UnitSource> {
    unit: Arc<OpenUnit<'a, S>>,
    bundle: Bundle,
}

impl<'a, S: UnitSource> Sharing<'a, S> {
    fn run_alone(&self) {
        while let Some(unit) = self.open_next() {
            for task in 0..unit.tasks.len() {
                self.run_task(&unit, task);
            }
            self.close(unit);
        }
    }

    fn spawn_next_unit<'s>(&'s self, scope: &Scope<'s>) {
        scope.spawn(move |scope| {
            if let Some(unit) = self.open_next() {
                self.start_phase(unit, scope);
            }
        });
    }

    fn start_phase<'s>(&'s self, unit: OpenUnit<'a, S>, scope: &Scope<'s>) {
        let bundles = match unit.phase {
            Phase::Preparing => unit.tasks.preparing.clone(),
            Phase::Counting => unit.tasks.counting.clone(),
        };
        if bundles.is_empty() {
            return self.end_phase(unit, scope);
        }
        for (unit, bundle) in repeat_n(Arc::new(unit), bundles.len()).zip(bundles) {
            // A bundle reserves only once a thread is free for it, so it holds nothing while idle.
            scope.spawn(move |scope| {
                let admitted =
                    lock(&self.budget).reserve(bundle.bytes, OpenBundle { unit, bundle });
                if let Some(bundle) = admitted {
                    self.start_bundle(bundle, scope);
                }
            });
        }
    }

    fn start_bundle<'s>(&'s self, open: OpenBundle<'a, S>, scope: &Scope<'s>) {
        let tasks = open.bundle.tasks.clone();
        for (open, task) in repeat_n(Arc::new(open), tasks.len()).zip(tasks) {
            scope.spawn(move |scope| {
                self.run_task(&open.unit, task);
                if let Some(ended) = Arc::into_inner(open) {
                    self.end_bundle(ended, scope);
                }
            });
        }
    }

    fn end_bundle<'s>(&'s self, ended: OpenBundle<'a, S>, scope: &Scope<'s>) {
        let admitted = lock(&self.budget).release(ended.bundle.bytes);
        for bundle in admitted {
            self.start_bundle(bundle, scope);
        }
        if let Some(unit) = Arc::into_inner(ended.unit) {
            self.end_phase(unit, scope);
        }
    }

    fn end_phase<'s>(&'s self, mut unit: OpenUnit<'a, S>, scope: &Scope<'s>) {
        match unit.phase {
            Phase::Preparing => {
                unit.phase = Phase::Counting;
                self.start_phase(unit, scope);
            }
            Phase::Counting => {
                self.close(unit);
                self.spawn_next_unit(scope);
            }
        }
    }

    fn open_next(&self) -> Option<OpenUnit<'a, S>> {
        let _guard = StopOnPanic(self.stop);
        self.stop.check()?;
        let id = self.source.next_unit()?;
        let Some(tasks) = self.source.open(id, self.stop) else {
            self.stop.request();
            return None;
        };
        Some(OpenUnit {
            id,
            tasks,
            phase: Phase::Preparing,
            finished: Mutex::default(),
        })
    }

    /// Runs a task, unless the run has stopped. A task that gives up stops all the others.
    fn run_task(&self, unit: &OpenUnit<S>, task: usize) {
        let _guard = StopOnPanic(self.stop);
        let Some(subtotal) = self.stop.check().and_then(|()| unit.tasks.count(task)) else {
            return self.stop.request();
        };
        let mut finished = lock(&unit.finished);
        finished.count += 1;
        finished.subtotal += subtotal;
        self.source.task_done(unit.id, unit.tasks.len());
    }

    /// Frees a unit's memory, and records the unit if all its tasks have finished.
    fn close(&self, unit: OpenUnit<S>) {
        let _guard = StopOnPanic(self.stop);
        let finished = lock(&unit.finished);
        if finished.count == unit.tasks.len() {
            self.source.unit_done(unit.id, finished.subtotal, self.stop);
        }
    }
}
