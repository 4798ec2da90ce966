//! Counting saved parts again, by the engine or by a plain search. `Evidence` calls it once for each.

use super::budget::TimeBudget;
use super::sample::SavedPart;
use super::step::{StepMeter, StepRunner};
use crate::engine::{SelfChecks, Stop, Subtotal, Tasks, lock};
use crate::error::Result;
use crate::run::UnitSource;
use crate::simd::Backend;
use std::ops::Range;
use std::sync::Mutex;
use std::time::Instant;

/// After this share of its time the engine begins no more parts, unless it is on course to finish
/// them all. That leaves the rest of the time to the plain search.
const ENGINE_TIME_SHARE: f64 = 0.6;

/// The way in which a part is counted again.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Recounter {
    /// The engine finds a fault of a machine or a file, but would repeat a fault of its method.
    Engine,
    /// The plain search shares little with the engine, and is far slower.
    PlainSearch,
}

impl Recounter {
    /// Its name in a sentence of the record.
    pub fn name(self) -> &'static str {
        match self {
            Self::Engine => "the engine",
            Self::PlainSearch => "a plain search",
        }
    }
}

/// A part whose saved units were all counted again.
#[derive(Clone, Debug)]
pub(super) struct RecountedPart {
    pub saved: SavedPart,
    pub recounter: Recounter,
    pub found_sum: u128,
}

impl RecountedPart {
    /// Whether the recount gave the sum that the checkpoints claim.
    pub fn is_right(&self) -> bool {
        self.found_sum == self.saved.claimed_sum
    }
}

/// Recounts `parts` in their order, and gives those that end in time. It stops at the first part
/// whose sum differs from the claimed one.
pub(super) fn recount(
    parts: &[SavedPart],
    recounter: Recounter,
    plan: &dyn SelfChecks,
    steps: &StepRunner,
    budget: TimeBudget,
) -> Result<Vec<RecountedPart>> {
    let total_units = parts.iter().map(SavedPart::unit_count).sum();
    let total_cost = parts.iter().map(|part| part.cost).sum();
    let source = Recounting {
        parts,
        recounter,
        plan,
        backend: steps.backend(),
        started: Instant::now(),
        seconds_allowed: budget.seconds_left(),
        total_cost,
        queue: Mutex::default(),
        sums: Mutex::new(vec![RunningSum::default(); parts.len()]),
        meter: StepMeter::new(total_units, total_cost),
    };
    steps.run(budget, &source, &source.meter)?;

    let mut recounted = Vec::new();
    for (part, found) in parts.iter().zip(lock(&source.sums).iter()) {
        if found.units_done == part.unit_count() {
            recounted.push(RecountedPart {
                saved: part.clone(),
                recounter,
                found_sum: found.sum,
            });
        }
    }
    Ok(recounted)
}

/// The units of a recount, as a source for the workers. It hands out all the units of one part
/// before it begins the next, so that the deadline leaves few parts half done.
struct Recounting<'a> {
    parts: &'a [SavedPart],
    recounter: Recounter,
    plan: &'a dyn SelfChecks,
    backend: Backend,
    started: Instant,
    seconds_allowed: f64,
    total_cost: f64,
    queue: Mutex<RecountQueue>,
    /// The sum so far of each of the `parts`.
    sums: Mutex<Vec<RunningSum>>,
    meter: StepMeter,
}

/// How far the handing out of units has come.
#[derive(Default)]
struct RecountQueue {
    parts_begun: usize,
    cost_begun: f64,
    /// The units of the latest part that have not been handed out.
    waiting_units: Range<u64>,
}

#[derive(Clone, Copy, Default)]
struct RunningSum {
    units_done: u64,
    sum: u128,
}

#[derive(Clone, Copy)]
struct RecountUnit {
    /// The place of its part in [`Recounting::parts`].
    part_index: usize,
    /// Its number in the plan.
    number: u64,
}

impl Recounting<'_> {
    fn may_begin_another_part(&self, queue: &RecountQueue) -> bool {
        if self.recounter == Recounter::PlainSearch {
            return true;
        }
        let share_of_time = self.started.elapsed().as_secs_f64() / self.seconds_allowed;
        let share_of_work = queue.cost_begun / self.total_cost;
        let is_on_course = share_of_work > share_of_time;
        share_of_time < ENGINE_TIME_SHARE || is_on_course
    }
}

impl UnitSource for Recounting<'_> {
    type Unit = RecountUnit;

    fn next_unit(&self) -> Option<RecountUnit> {
        let mut queue = lock(&self.queue);
        if queue.waiting_units.is_empty() {
            let part = self.parts.get(queue.parts_begun)?;
            if !self.may_begin_another_part(&queue) {
                return None;
            }
            queue.parts_begun += 1;
            queue.cost_begun += part.cost;
            queue.waiting_units = part.units.clone();
        }
        Some(RecountUnit {
            part_index: queue.parts_begun - 1,
            number: queue.waiting_units.next()?,
        })
    }

    fn open<'a>(&'a self, unit: RecountUnit, stop: &'a Stop) -> Option<Tasks<'a>> {
        match self.recounter {
            Recounter::Engine => self.plan.open(unit.number, self.backend, stop),
            Recounter::PlainSearch => self.plan.recount(unit.number, stop),
        }
    }

    fn task_done(&self, unit: RecountUnit, task_count: usize) {
        let part = &self.parts[unit.part_index];
        let unit_cost = part.cost / part.unit_count() as f64;
        self.meter.add_cost(unit_cost / task_count as f64);
    }

    fn unit_done(&self, unit: RecountUnit, subtotal: Subtotal, stop: &Stop) {
        self.meter.add_unit();
        let part = &self.parts[unit.part_index];
        let found = &mut lock(&self.sums)[unit.part_index];
        found.units_done += 1;
        found.sum += subtotal.sum;
        let is_finished = found.units_done == part.unit_count();
        if is_finished && found.sum != part.claimed_sum {
            stop.request();
        }
    }
}
