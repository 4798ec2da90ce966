//! Choosing how to tally, from what the joins of the same blocks have seen. No sum and no step
//! depends on it.

use crate::engine::color_split::tuning::{
    HITS_WORTH_BULK, MOST_CREDIT, OVERFLOWS_WORTH_FOUR_BITS, SLABS_PER_OVERFLOW,
};

#[derive(Clone, Copy, Default)]
pub(super) struct Seen {
    /// The steps of the blocks that were tallied singly, and their hits.
    pub steps: u64,
    pub hits: u64,
    /// So many slabs are counted in four bits before two are tried again.
    debt: isize,
}

impl Seen {
    /// Whether a block that meets so many candidates of so many groups should have few enough hits.
    pub fn favors_singly(self, candidates: u64, groups: usize) -> bool {
        candidates * self.hits <= HITS_WORTH_BULK * groups as u64 * self.steps
    }

    /// Whether the next slab should have few counts above 3.
    pub fn favors_two_bits(self) -> bool {
        self.debt <= 0
    }

    /// Notes how that slab went.
    pub fn note_slab(&mut self, overflows: usize) {
        let owed = SLABS_PER_OVERFLOW * (overflows as isize - OVERFLOWS_WORTH_FOUR_BITS);
        self.debt = (self.debt + if self.favors_two_bits() { owed } else { -1 }).max(-MOST_CREDIT);
    }
}
