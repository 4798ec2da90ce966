//! Which saved parts an audit recounts, and in what order. `Evidence` draws them once, at its start.

use crate::engine::Plan;
use crate::ledger::Ledger;
use std::ops::Range;

/// A part of which the checkpoints hold at least one unit.
#[derive(Clone, Debug)]
pub(super) struct SavedPart {
    pub number: usize,
    /// The units that are saved as done.
    pub units: Range<u64>,
    /// What the checkpoints claim that those units add up to.
    pub claimed_sum: u128,
    /// The work in those units, by [`Plan::cost`]. No sum, time or step in a file affects it.
    pub cost: f64,
}

impl SavedPart {
    pub fn unit_count(&self) -> u64 {
        self.units.end - self.units.start
    }
}

/// The saved parts of `ledger`, in rising order.
pub(super) fn saved_parts(ledger: &Ledger, plan: &dyn Plan) -> Vec<SavedPart> {
    let mut parts = Vec::new();
    for (number, record) in ledger.records().iter().enumerate() {
        if record.done == 0 {
            continue;
        }
        let first_unit = ledger.units_of(number).start;
        parts.push(SavedPart {
            number,
            units: first_unit..first_unit + record.done,
            claimed_sum: record.subtotal.sum,
            cost: ledger.cost_of(number, plan).done,
        });
    }
    parts
}

/// All the `parts` in a random order, as a weighted sample without replacement.
///
/// A part's odds are the mean of its share of the work and its share of the claimed sum. The first
/// finds a part that is saved too low, even as 0, and no file can lower it. The second finds a part
/// that is saved too high, and favors parts that hold solutions, of which an audit needs one.
pub(super) fn draw(parts: &[SavedPart], seed: u64) -> Vec<SavedPart> {
    let total_cost: f64 = parts.iter().map(|part| part.cost).sum();
    let total_sum: u128 = parts.iter().map(|part| part.claimed_sum).sum();
    let mut random = fastrand::Rng::with_seed(seed);
    // Each part waits an exponential time whose rate is its odds, and they are taken as they arrive.
    sorted_by_key(parts, |part| {
        let work_share = part.cost / total_cost;
        let sum_share = part.claimed_sum as f64 / total_sum.max(1) as f64;
        let wait = -(1.0 - random.f64()).ln();
        wait / (work_share + sum_share)
    })
}

/// Reorders `drawn` so that a part that costs a tenth goes ten times as early. So some part ends in
/// a short audit, while a long one is not spent on cheap parts alone.
pub(super) fn favoring_cheap(drawn: &[SavedPart]) -> Vec<SavedPart> {
    let mut place = 0.0;
    sorted_by_key(drawn, |part| {
        place += 1.0;
        place * part.cost
    })
}

/// Sorts `parts` by `key`, which is called once for each, in their given order.
fn sorted_by_key(parts: &[SavedPart], key: impl FnMut(&SavedPart) -> f64) -> Vec<SavedPart> {
    let keys: Vec<f64> = parts.iter().map(key).collect();
    let mut order: Vec<usize> = (0..parts.len()).collect();
    order.sort_by(|&one, &other| keys[one].total_cmp(&keys[other]));
    order
        .into_iter()
        .map(|index| parts[index].clone())
        .collect()
}
