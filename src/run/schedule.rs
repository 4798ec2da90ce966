//! The order in which units are opened.

use crate::engine::Plan;
use crate::ledger::Ledger;
use std::cmp::Reverse;
use std::collections::VecDeque;
use std::ops::Range;

/// With at most this many parts, a long one at the end could leave threads idle.
const FEW_PARTS: usize = 1024;

/// Hands out one unit of each part in turn, with the parts scattered over the plan. Any stretch of
/// a run is then a fair sample of the whole, which keeps the ETA honest. Where the parts are few,
/// the costliest go first.
pub(super) struct Schedule {
    parts: VecDeque<PendingPart>,
}

/// A part of the ledger, and its units that are yet to be handed out.
struct PendingPart {
    part: usize,
    units: Range<u64>,
}

/// The `index`th of some points that lie evenly over all `u32`, however many are taken.
/// This is Fibonacci hashing.
pub(super) fn scattered(index: usize) -> u32 {
    /// 2^32 over the golden ratio.
    const GOLDEN: u32 = 0x9e37_79b9;
    (index as u32).wrapping_mul(GOLDEN)
}

impl Schedule {
    pub fn new(plan: &dyn Plan, ledger: &Ledger, parts: &[usize]) -> Self {
        let mut pending = Vec::new();
        for &part in parts {
            let units = ledger.missing_from(part);
            if !units.is_empty() {
                pending.push(PendingPart { part, units });
            }
        }
        pending.sort_unstable_by_key(|each| scattered(each.part));
        if pending.len() <= FEW_PARTS {
            // Floats above zero are in the order of their bits.
            pending.sort_by_cached_key(|each| Reverse(plan.cost(each.units.start).to_bits()));
        }
        Self {
            parts: pending.into(),
        }
    }
}

/// A unit, and the part of the ledger that it belongs to.
#[derive(Clone, Copy)]
pub(super) struct ScheduledUnit {
    pub part: usize,
    pub number: u64,
}

impl Iterator for Schedule {
    type Item = ScheduledUnit;

    fn next(&mut self) -> Option<ScheduledUnit> {
        let PendingPart { part, mut units } = self.parts.pop_front()?;
        let number = units.next()?;
        if !units.is_empty() {
            self.parts.push_back(PendingPart { part, units });
        }
        Some(ScheduledUnit { part, number })
    }
}
