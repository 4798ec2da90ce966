//! The order in which units are handed to workers.

use crate::ledger::Ledger;
use std::collections::VecDeque;
use std::ops::Range;

/// Hands out one unit of each part in turn, with the parts scattered over the plan. Any stretch of
/// a run is then a fair sample of the whole, which keeps the ETA honest.
pub(super) struct Schedule {
    parts: VecDeque<(usize, Range<u64>)>,
}

impl Schedule {
    pub fn new(ledger: &Ledger, parts: &[usize]) -> Self {
        /// 2^32 over the golden ratio: its multiples spread most evenly.
        const GOLDEN: u32 = 0x9e37_79b9;
        let missing = parts.iter().map(|&part| (part, ledger.missing_from(part)));
        let mut parts: Vec<_> = missing.filter(|(_, units)| !units.is_empty()).collect();
        parts.sort_unstable_by_key(|&(part, _)| (part as u32).wrapping_mul(GOLDEN));
        Self { parts: parts.into() }
    }

    pub fn units_left(&self) -> u64 {
        self.parts.iter().map(|(_, units)| units.end - units.start).sum()
    }
}

impl Iterator for Schedule {
    /// A part, and a unit in it.
    type Item = (usize, u64);

    fn next(&mut self) -> Option<(usize, u64)> {
        let (part, mut units) = self.parts.pop_front()?;
        let unit = units.next()?;
        if !units.is_empty() {
            self.parts.push_back((part, units));
        }
        Some((part, unit))
    }
}
