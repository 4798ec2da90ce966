//! Choosing the parts that fit in the time that is left.

use crate::engine::Plan;
use crate::ledger::Ledger;

/// The units of a part that its cost is judged by. One would do on average, but the parts that seem
/// to fit would then be those whose one unit misleads.
const JUDGED_UNITS: u64 = 32;
/// After this many parts that are too long, any that fits would hold next to nothing.
const MOST_PASSED_OVER: usize = 64;

/// The saved work in a part.
pub(super) struct Load {
    part: usize,
    cost: f64,
    /// How many of the threads it could keep busy.
    threads: usize,
}

impl Load {
    pub fn of(part: usize, saved: &Ledger, plan: &dyn Plan, threads: usize) -> Self {
        let (first, units) = (saved.units_of(part).start, saved.records()[part].done);
        let judged = units.min(JUDGED_UNITS);
        let cost: f64 = (0..judged).map(|index| plan.cost(first + index * units / judged)).sum();
        let useful = units.saturating_mul(plan.useful_threads(first) as u64);
        let threads = useful.clamp(1, threads as u64) as usize;
        Self { part, cost: cost * units as f64 / judged as f64, threads }
    }
}

/// Takes the next parts that fit in `room`, which is a cost for each thread, and says what they need
/// of it. A batch aims at a quarter of the room, so that a wrong pace is soon put right.
pub(super) fn take_batch(
    waiting: &mut impl Iterator<Item = Load>,
    room: f64,
    threads: usize,
) -> (Vec<usize>, f64) {
    let (mut batch, mut passed_over) = (Vec::new(), 0);
    // What each thread gets if the batch is spread evenly, and what its longest part takes anyway.
    let (mut spread, mut longest) = (0.0, 0.0_f64);
    while spread < longest.max(room / 4.0) && passed_over < MOST_PASSED_OVER {
        let Some(load) = waiting.next() else { break };
        let alone = load.cost / load.threads as f64;
        if spread + alone > room {
            passed_over += 1;
            continue;
        }
        batch.push(load.part);
        spread += load.cost / threads as f64;
        longest = longest.max(alone);
    }
    (batch, longest.max(spread))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_batch_keeps_the_order_and_passes_over_what_is_too_long() {
        let loads = [(500.0, 4), (150.0, 1), (40.0, 4), (80.0, 4), (1.0, 1)].into_iter();
        let mut waiting =
            loads.enumerate().map(|(part, (cost, threads))| Load { part, cost, threads });
        assert_eq!(take_batch(&mut waiting, 100.0, 4), (vec![2, 3], 30.0));
        assert_eq!(take_batch(&mut waiting, 100.0, 4), (vec![4], 1.0));
        assert_eq!(take_batch(&mut waiting, 100.0, 4), (vec![], 0.0));
    }
}
