//! The order in which units are opened.

use crate::engine::Plan;
use crate::ledger::Ledger;
use std::cmp::Reverse;
use std::collections::VecDeque;
use std::ops::Range;

/// With at most this many parts, a long one at the end could leave threads idle.
const FEW: usize = 1024;

/// Hands out one unit of each part in turn, with the parts scattered over the plan. Any stretch of
/// a run is then a fair sample of the whole, which keeps the ETA honest. Where the parts are few,
/// the costliest go first.
pub(super) struct Schedule {
    parts: VecDeque<(usize, Range<u64>)>,
}

/// The `index`th of some points that lie evenly over all `u32`, however many are taken.
pub(super) fn scattered(index: usize) -> u32 {
    /// 2^32 over the golden ratio.
    const GOLDEN: u32 = 0x9e37_79b9;
    (index as u32).wrapping_mul(GOLDEN)
}

impl Schedule {
    pub fn new(plan: &dyn Plan, ledger: &Ledger, parts: &[usize]) -> Self {
        let missing = parts.iter().map(|&part| (part, ledger.missing_from(part)));
        let mut parts: Vec<_> = missing.filter(|(_, units)| !units.is_empty()).collect();
        parts.sort_unstable_by_key(|&(part, _)| scattered(part));
        if parts.len() <= FEW {
            // Floats above zero are in the order of their bits.
            parts.sort_by_cached_key(|(_, units)| Reverse(plan.cost(units.start).to_bits()));
        }
        Self {
            parts: parts.into(),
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
        let (part, mut units) = self.parts.pop_front()?;
        let number = units.next()?;
        if !units.is_empty() {
            self.parts.push_back((part, units));
        }
        Some(ScheduledUnit { part, number })
    }
}
