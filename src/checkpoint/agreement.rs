//! Comparing the records that several files have of the same part. `merge` enters each one here.

use crate::ledger::PartRecord;
use std::collections::BTreeMap;

/// One file's claim about a part: its first `done` units add up to `sum`.
#[derive(Clone, Copy)]
pub(super) struct PartClaim {
    pub done: u64,
    pub sum: u128,
    /// The file, by its place among those that were read.
    pub file: usize,
}

impl PartClaim {
    pub fn new(record: PartRecord, file: usize) -> Self {
        Self {
            done: record.done,
            sum: record.subtotal.sum,
            file,
        }
    }

    /// Whether both claims cannot be true. More units never add up to less.
    fn contradicts(&self, other: &Self) -> bool {
        let is_too_low = self.done >= other.done && self.sum < other.sum;
        let is_too_high = self.done <= other.done && self.sum > other.sum;
        is_too_low || is_too_high
    }
}

/// The claims that agree so far. A part keeps one for every length that some file has, and not only
/// the longest, so that the order of the files hides no conflict.
#[derive(Default)]
pub(super) struct AgreedClaims {
    by_part: BTreeMap<usize, Vec<PartClaim>>,
}

impl AgreedClaims {
    /// Enters a claim about `part`, or gives an earlier claim that it contradicts.
    pub fn add(&mut self, part: usize, claim: PartClaim) -> Result<(), PartClaim> {
        let claims = self.by_part.entry(part).or_default();
        if let Some(&earlier) = claims.iter().find(|earlier| claim.contradicts(earlier)) {
            return Err(earlier);
        }
        if claims.iter().all(|earlier| earlier.done != claim.done) {
            claims.push(claim);
        }
        Ok(())
    }

    /// The claim about `part` that covers the most units, if there is any.
    pub fn longest(&self, part: usize) -> Option<&PartClaim> {
        let claims = self.by_part.get(&part)?;
        claims.iter().max_by_key(|claim| claim.done)
    }
}
