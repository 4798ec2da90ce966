//! Which units are done, and what they add up to.
//!
//! A plan's units are cut into parts: runs of consecutive units, as equal as can be. The ledger
//! holds, for each part, how many of its first units are done and their subtotal. So its size is
//! bounded however many units there are.

use crate::engine::{Plan, Subtotal};
use std::collections::BTreeMap;
use std::ops::Range;

pub(crate) const MAX_PARTS: u64 = 1 << 16;

/// The finished first units of a part.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Record {
    pub done: u64,
    pub subtotal: Subtotal,
}

/// The work in a part, by [`Plan::cost`].
pub(crate) struct PartCost {
    pub per_unit: f64,
    pub done: f64,
    pub total: f64,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Ledger {
    units: u64,
    records: Vec<Record>,
    /// Units that finished before an earlier one of their part, and wait for it.
    early: BTreeMap<u64, Subtotal>,
}

impl Ledger {
    pub fn new(units: u64) -> Self {
        let records = vec![Record::default(); units.min(MAX_PARTS) as usize];
        Self {
            units,
            records,
            early: BTreeMap::new(),
        }
    }

    pub fn units(&self) -> u64 {
        self.units
    }

    pub fn records(&self) -> &[Record] {
        &self.records
    }

    pub fn all_parts(&self) -> Vec<usize> {
        (0..self.records.len()).collect()
    }

    /// The units of `part`. The first parts take one more each, if the division leaves some.
    pub fn units_of(&self, part: usize) -> Range<u64> {
        let parts = self.records.len() as u64;
        let start = |part: u64| part * (self.units / parts) + part.min(self.units % parts);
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

    pub fn units_left(&self, parts: &[usize]) -> u64 {
        parts
            .iter()
            .map(|&part| self.missing_from(part))
            .map(|units| units.end - units.start)
            .sum()
    }

    /// The middle unit stands for its neighbors.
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
        let costs = parts.iter().map(|&part| self.cost_of(part, plan));
        let (done, total) = costs.fold((0.0, 0.0), |(done, total), cost| {
            (done + cost.done, total + cost.total)
        });
        done / total
    }

    /// The steps of all that is recorded.
    pub fn steps(&self) -> u128 {
        self.records
            .iter()
            .map(|record| record.subtotal.steps)
            .sum()
    }

    /// Enters a saved record, unless the plan has no place for it.
    pub fn restore(&mut self, part: usize, record: Record) -> bool {
        let fits = part < self.records.len() && {
            let units = self.units_of(part);
            record.done <= units.end - units.start
        };
        if fits {
            self.records[part] = record;
        }
        fits
    }

    /// Enters a finished unit of `part`.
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
            self.missing_from(part).is_empty().then_some(())?;
            total += record.subtotal;
        }
        Some(total)
    }
}

/// A share in percent, to a tenth. It is never rounded up to 100.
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
            let end = (0..ledger.records.len()).fold(0, |next, part| {
                let range = ledger.units_of(part);
                assert!(range.start == next && range.end > next);
                range.end
            });
            assert_eq!(end, units);
        }
    }

    #[test]
    fn a_unit_that_finishes_early_waits_for_those_before_it() {
        let mut ledger = Ledger::new(3 * MAX_PARTS);
        let subtotal = |sum| Subtotal { sum, steps: 1 };
        ledger.record(0, 2, subtotal(100));
        ledger.record(1, 3, subtotal(7));
        ledger.record(0, 1, subtotal(10));
        assert_eq!(ledger.records[0], Record::default());
        ledger.record(0, 0, subtotal(1));
        assert_eq!(
            ledger.records[0],
            Record {
                done: 3,
                subtotal: Subtotal { sum: 111, steps: 3 }
            }
        );
        assert_eq!(
            ledger.records[1],
            Record {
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
