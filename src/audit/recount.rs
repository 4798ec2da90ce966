//! Drawing saved parts, and counting them again.

use super::clock::Clock;
use crate::engine::{Plan, SelfChecks, Stop, Tasks, lock};
use crate::error::Result;
use crate::ledger::Ledger;
use crate::run::WorkerPool;
use crate::simd::Backend;
use std::collections::BTreeMap;
use std::sync::Mutex;
use std::time::Instant;

/// Each part weighs its sum and this share of the mean, so that one that was wrongly saved as 0 can
/// be drawn too.
const LEAST_WEIGHT: f64 = 1.0 / 16.0;
/// After this share of its time the engine makes way for the plain route, unless it can finish.
const ENGINE_SHARE: f64 = 0.6;

/// All the saved parts, each drawn with the odds of its share of their sum.
pub(super) fn draw(saved: &Ledger, seed: u64) -> Vec<usize> {
    let mut parts = saved.all_parts();
    parts.retain(|&part| saved.records()[part].done > 0);
    let sum = |part: usize| saved.records()[part].subtotal.sum as f64;
    let mean = parts.iter().copied().map(sum).sum::<f64>() / parts.len() as f64;
    let least = LEAST_WEIGHT * mean.max(1.0);
    // A race: each part arrives after a random wait, at the rate of its weight.
    let mut random = fastrand::Rng::with_seed(seed);
    let waits = parts
        .iter()
        .map(|&part| -(1.0 - random.f64()).ln() / (sum(part) + least));
    sorted_by(waits, &parts)
}

/// Lets a part that costs a tenth go ten times as early. So some part ends in a short audit, while
/// a long one is not spent on cheap parts alone.
pub(super) fn favoring_cheap(drawn: &[usize], saved: &Ledger, plan: &dyn Plan) -> Vec<usize> {
    let turn = |(&part, place)| f64::from(place) * saved.cost_of(part, plan).done;
    sorted_by(drawn.iter().zip(1_u32..).map(turn), drawn)
}

fn sorted_by(keys: impl Iterator<Item = f64>, parts: &[usize]) -> Vec<usize> {
    let mut keyed: Vec<(f64, &usize)> = keys.zip(parts).collect();
    keyed.sort_by(|one, other| one.0.total_cmp(&other.0));
    keyed.into_iter().map(|(_, &part)| part).collect()
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Recounter {
    /// It would repeat a fault of the method, but not one of a machine or a file.
    Engine,
    /// It shares little with the engine, and is far slower.
    Plain,
}

/// The sums of those `parts` that end in time. It stops at the first that differs from `saved`.
pub(super) fn recount(
    clock: Clock,
    workers: &WorkerPool,
    plan: &dyn SelfChecks,
    saved: &Ledger,
    recounter: Recounter,
    parts: &[usize],
) -> Result<Vec<(usize, u128)>> {
    let cost = |&part: &usize| saved.cost_of(part, plan).done;
    let (started, seconds) = (Instant::now(), clock.seconds_left());
    let (total_cost, mut cost_begun) = (parts.iter().map(cost).sum::<f64>(), 0.0);
    let may_begin = |part: &&usize| {
        let share_of_time = started.elapsed().as_secs_f64() / seconds;
        let can_finish = cost_begun / total_cost > share_of_time;
        cost_begun += cost(part);
        recounter == Recounter::Plain || share_of_time < ENGINE_SHARE || can_finish
    };
    let saved_units = |part| saved.units_of(part).start..saved.missing_from(part).start;
    let with_units = |&part| saved_units(part).map(move |unit| (part, unit));
    let queue = Mutex::new(parts.iter().take_while(may_begin).flat_map(with_units));
    let untouched = |&part: &usize| (part, Mutex::new((saved.records()[part].done, 0)));
    let found = parts.iter().map(untouched).collect();
    let recount = Recount {
        plan,
        saved,
        recounter,
        queue,
        found,
    };
    clock.run(workers, &recount)?;
    let finished = |(&part, found): (&usize, &Mutex<_>)| {
        let (left, sum) = *lock(found);
        (left == 0).then_some((part, sum))
    };
    Ok(recount.found.iter().filter_map(finished).collect())
}

/// Takes part after part, whichever unit the runner asks for, so that a deadline wastes little.
struct Recount<'a, Queue> {
    plan: &'a dyn SelfChecks,
    saved: &'a Ledger,
    recounter: Recounter,
    /// Each unit, after its part.
    queue: Mutex<Queue>,
    /// For each part, how many of its units are not open and tasks not done, and its sum so far.
    found: BTreeMap<usize, Mutex<(u64, u128)>>,
}

impl<Queue: Iterator<Item = (usize, u64)> + Send> Plan for Recount<'_, Queue> {
    fn units(&self) -> u64 {
        self.found
            .keys()
            .map(|&part| self.saved.records()[part].done)
            .sum()
    }

    fn open<'a>(&'a self, _: u64, backend: Backend, stop: &'a Stop) -> Option<Tasks<'a>> {
        let (part, unit) = lock(&self.queue).next()?;
        let tasks = match self.recounter {
            Recounter::Engine => self.plan.open(unit, backend, stop),
            Recounter::Plain => self.plan.recount(unit, stop),
        }?;
        let (len, preparing) = (tasks.len(), tasks.preparing);
        lock(&self.found[&part]).0 += len as u64 - 1;
        let count = move |task| {
            let subtotal = tasks.count(task)?;
            let (left, sum) = &mut *lock(&self.found[&part]);
            *left -= 1;
            *sum += subtotal.sum;
            if *left == 0 && *sum != self.saved.records()[part].subtotal.sum {
                stop.request();
            }
            Some(subtotal)
        };
        Some(Tasks::new(len, count).after_first(preparing))
    }
}
