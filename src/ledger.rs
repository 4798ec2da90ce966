//! Which units of a count are done, and what they add up to. The runner fills a ledger, a checkpoint
//! is one on disk, and an audit reads it.
//!
//! A plan's units are cut into parts: runs of consecutive units, as equal as can be. The ledger
//! holds, for each part, how many of its first units are done and their subtotal. So its size is
//! bounded however many units there are.

use crate::engine::{Plan, Subtotal};
use std::collections::BTreeMap;
use std::ops::Range;

/// A plan with more units than this has several in each part.
pub(crate) const MAX_PARTS: u64 = 1 << 16;

/// The finished first units of a part.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct PartRecord {
    /// How many of the part's units are done, counting from its first.
    pub done: u64,
    /// What those units add up to.
    pub subtotal: Subtotal,
}

/// The work in a part, by [`Plan::cost`].
pub(crate) struct PartCost {
    pub per_unit: f64,
    /// The work in the units that are recorded.
    pub done: f64,
    /// The work in all the part's units.
    pub total: f64,
}

/// The finished units of one plan.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Ledger {
    /// How many units the plan has.
    units: u64,
    /// One record for each part.
    records: Vec<PartRecord>,
    /// Units that finished before an earlier one of their part, and wait for it.
    early: BTreeMap<u64, Subtotal>,
}

impl Ledger {
    /// A ledger for a plan of so many `units`, with none done.
    pub fn new(units: u64) -> Self {
        let records = vec![PartRecord::default(); units.min(MAX_PARTS) as usize];
        Self {
            units,
            records,
            early: BTreeMap::new(),
        }
    }

    pub fn units(&self) -> u64 {
        self.units
    }

    pub fn records(&self) -> &[PartRecord] {
        &self.records
    }

    /// The numbers of all parts, in rising order.
    pub fn all_parts(&self) -> Vec<usize> {
        (0..self.records.len()).collect()
    }

    /// The units of `part`. The first parts take one more each, if the division leaves some.
    pub fn units_of(&self, part: usize) -> Range<u64> {
        let parts = self.records.len() as u64;
        let units_each = self.units / parts;
        let longer_parts = self.units % parts;
        let start = |part: u64| part * units_each + part.min(longer_parts);
        start(part as u64)..start(part as u64 + 1)
    }

    /// The units of `part` that are not recorded yet.
    pub fn missing_from(&self, part: usize) -> Range<u64> {
        let units = self.units_of(part);
        units.start + self.records[part].done..units.end
    }

    /// How many units are recorded, in all parts.
    pub fn units_done(&self) -> u64 {
        self.records.iter().map(|record| record.done).sum()
    }

    /// How many units of `parts` are not recorded yet.
    pub fn units_left(&self, parts: &[usize]) -> u64 {
        parts
            .iter()
            .map(|&part| self.missing_from(part))
            .map(|units| units.end - units.start)
            .sum()
    }

    /// The work in `part`. Its middle unit stands for the others, since a part can have millions.
    pub fn cost_of(&self, part: usize, plan: &dyn Plan) -> PartCost {
        let Range { start, end } = self.units_of(part);
        let per_unit = plan.cost(start.midpoint(end));
        let done = per_unit * self.records[part].done as f64;
        PartCost {
            per_unit,
            done,
            total: per_unit * (end - start) as f64,
        }
    }

    /// How much of the work in `parts` is recorded, from 0 to 1.
    pub fn share_done(&self, plan: &dyn Plan, parts: &[usize]) -> f64 {
        let mut done = 0.0;
        let mut total = 0.0;
        for &part in parts {
            let cost = self.cost_of(part, plan);
            done += cost.done;
            total += cost.total;
        }
        done / total
    }

    /// The steps of all that is recorded.
    pub fn steps(&self) -> u128 {
        self.records
            .iter()
            .map(|record| record.subtotal.steps)
            .sum()
    }

    /// Enters a saved record, and returns whether the plan has a place for it.
    pub fn restore(&mut self, part: usize, record: PartRecord) -> bool {
        if part >= self.records.len() {
            return false;
        }
        let units = self.units_of(part);
        if record.done > units.end - units.start {
            return false;
        }
        self.records[part] = record;
        true
    }

    /// Enters a finished unit of `part`. It joins the part's record once all before it have.
    pub fn record(&mut self, part: usize, unit: u64, subtotal: Subtotal) {
        self.early.insert(unit, subtotal);
        for next in self.missing_from(part) {
            let Some(subtotal) = self.early.remove(&next) else {
                break;
            };
            self.records[part].done += 1;
            self.records[part].subtotal += subtotal;
        }
    }

    /// The sum of all units, or `None` while any is missing.
    pub fn total(&self) -> Option<Subtotal> {
        let mut total = Subtotal::default();
        for (part, record) in self.records.iter().enumerate() {
            if !self.missing_from(part).is_empty() {
                return None;
            }
            total += record.subtotal;
        }
        Some(total)
    }
}

/// A share in percent, rounded down to a tenth. It is never 100, which would read as finished.
pub(crate) fn percent_of_unfinished(share: f64) -> f64 {
    (1000.0 * share).floor().min(999.0) / 10.0
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn parts_cover_every_unit_once() {
        for units in [
            1,
            7,
            MAX_PARTS - 1,
            MAX_PARTS,
            MAX_PARTS + 1,
            3 * MAX_PARTS + 5,
            u64::MAX,
        ] {
            let ledger = Ledger::new(units);
            let mut next_unit = 0;
            for part in ledger.all_parts() {
                let range = ledger.units_of(part);
                assert_eq!(range.start, next_unit);
                assert!(!range.is_empty());
                next_unit = range.end;
            }
            assert_eq!(next_unit, units);
        }
    }

    #[test]
    fn a_unit_that_finishes_early_waits_for_those_before_it() {
        let mut ledger = Ledger::new(3 * MAX_PARTS);
        let subtotal = |sum| Subtotal { sum, steps: 1 };
        ledger.record(0, 2, subtotal(100));
        ledger.record(1, 3, subtotal(7));
        ledger.record(0, 1, subtotal(10));
        assert_eq!(ledger.records[0], PartRecord::default());
        ledger.record(0, 0, subtotal(1));
        assert_eq!(
            ledger.records[0],
            PartRecord {
                done: 3,
                subtotal: Subtotal { sum: 111, steps: 3 }
            }
        );
        assert_eq!(
            ledger.records[1],
            PartRecord {
                done: 1,
                subtotal: subtotal(7)
            }
        );
    }

    #[test]
    fn the_total_waits_for_every_unit_and_is_exact_past_u64() {
        let mut ledger = Ledger::new(3);
        for unit in 0..3 {
            assert_eq!(ledger.total(), None);
            ledger.record(
                unit,
                unit as u64,
                Subtotal {
                    sum: u64::MAX.into(),
                    steps: 0,
                },
            );
        }
        assert_eq!(ledger.total().unwrap().sum, 55_340_232_221_128_654_845);
    }
}
