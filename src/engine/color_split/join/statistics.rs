//! Choosing how to tally, from what the earlier joins of the same blocks have found. No sum and no
//! step depends on it.

use crate::engine::color_split::tuning::{
    HITS_WORTH_BULK, MOST_CREDIT, MOSTLY_BULK, OVERFLOWS_WORTH_FOUR_BITS, SLABS_PER_OVERFLOW,
};

#[derive(Clone, Copy, Default)]
pub(super) struct HitStatistics {
    /// The steps that were tallied singly.
    pub single_steps: u64,
    /// The hits of those steps.
    pub single_hits: u64,
    /// The blocks on the routes that were taken.
    pub blocks: u64,
    /// How many of those were tallied in bulk.
    pub bulk_blocks: u64,
    /// This many slabs are counted in four bits before two are tried again. Below 0 it is credit.
    debt: isize,
}

impl HitStatistics {
    /// Whether a block that meets so many candidates of so many groups should have few enough hits.
    #[inline(always)]
    pub fn favor_singly(&self, candidates: usize, groups: usize) -> bool {
        !self.expect_more_hits(candidates, HITS_WORTH_BULK * groups as u64)
    }

    /// Whether so many candidates should have more than so many hits with a block.
    #[inline(always)]
    pub fn expect_more_hits(&self, candidates: usize, hits: u64) -> bool {
        candidates as u64 * self.single_hits > hits * self.single_steps
    }

    /// Whether enough blocks are tallied in bulk that their cells make most of the traffic to memory.
    pub fn are_dominated_by_bulk(&self) -> bool {
        self.bulk_blocks as f64 > MOSTLY_BULK * self.blocks as f64
    }

    /// Whether the next slab should have few counts above 3.
    pub fn favor_two_bits(&self) -> bool {
        self.debt <= 0
    }

    /// Notes how many counts of that slab overflowed.
    pub fn note_slab(&mut self, overflows: usize) {
        let owed = match self.favor_two_bits() {
            true => SLABS_PER_OVERFLOW * (overflows as isize - OVERFLOWS_WORTH_FOUR_BITS),
            false => -1,
        };
        self.debt = (self.debt + owed).max(-MOST_CREDIT);
    }
}
