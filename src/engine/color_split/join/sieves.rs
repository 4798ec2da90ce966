//! Tallying singly: each hit is found, and adds one to its cell. Plainly:
//!
//! ```text
//! for each step's bitmap of hits:
//!     for each slot that is set in it:
//!         cell[the slot's owner][the candidate's group] += 1
//! ```
//!
//! Hits come at random, so a branch on one would often be mispredicted. In place of that, a handful
//! of bitmaps goes through three sieves: the bitmaps that have a hit, then their words that have
//! one, then those words' bits. The words of many blocks wait together, so that the loops are long.

use super::block::{Owners, WORDS};
use super::candidates::{GROUP_BITS, GROUP_SHIFT};
use super::cells::BatchCells;
use crate::engine::color_split::tuning::ENOUGH_WORDS;
use crate::simd::{LANE_NUMBERS, Lanes, Line, MAX_WIDTH, Vectorized};

/// The bitmaps in a handful: one for each bit of a `u64`.
pub(super) const HANDFUL: usize = 64;
/// The most blocks that an [`Origin`] can number.
pub(super) const MAX_BLOCKS: usize = (1 << GROUP_SHIFT) / WORDS;
/// Room for enough words, and for a handful in which every word has a hit.
const CAPACITY: usize = (ENOUGH_WORDS + HANDFUL * WORDS).next_power_of_two();

/// Where a bitmap is from. The top byte is the candidate's group, and the rest is the number of the
/// bitmap's first word among those of all blocks.
pub(super) type Origin = u32;

/// `group_word` has the group in its top byte.
#[inline(always)]
pub(super) fn origin(group_word: u32, block: usize) -> Origin {
    group_word & GROUP_BITS | (block * WORDS) as u32
}

/// Where hits go.
pub(super) struct HitTarget<'a, 'b> {
    /// The owners of all blocks.
    pub owners: &'a [Owners],
    pub cells: &'a mut BatchCells<'b>,
    /// A count of the hits.
    pub hits: &'a mut u64,
}

#[derive(bytemuck::Zeroable)]
pub(super) struct Sieves {
    /// The handful to sift next.
    pub bitmaps: [Line; HANDFUL],
    /// How many words wait.
    waiting: usize,
    words: [u32; CAPACITY + MAX_WIDTH],
    /// The origin of each word's bitmap, plus the word's index in that.
    word_origins: [u32; CAPACITY + MAX_WIDTH],
    /// For one hit of each word, its slot among those of all blocks.
    hit_slots: [u32; CAPACITY + MAX_WIDTH],
    /// For the same hit, the first byte of its listed group in the cells.
    hit_bytes: [u32; CAPACITY + MAX_WIDTH],
}

impl Sieves {
    /// Takes the hits of those `bitmaps` that have a bit in `with_hits`.
    #[inline(always)]
    pub fn sift<L: Lanes>(
        &mut self,
        lanes: L,
        mut with_hits: u64,
        origin_of: impl Fn(usize) -> Origin,
        target: &mut HitTarget,
    ) {
        let mut waiting = self.waiting;
        while with_hits != 0 {
            let bitmap = with_hits.trailing_zeros() as usize;
            with_hits &= with_hits - 1;
            waiting = self.find_words(lanes, bitmap, origin_of(bitmap), waiting);
        }
        self.waiting = waiting;
        while self.waiting >= ENOUGH_WORDS {
            self.add_lowest_hits(lanes, target);
        }
    }

    /// Appends a bitmap's words that have a hit to those `waiting`, and gives their new number.
    #[inline(always)]
    fn find_words<L: Lanes>(
        &mut self,
        lanes: L,
        bitmap: usize,
        origin: Origin,
        mut waiting: usize,
    ) -> usize {
        for at in (0..WORDS).step_by(L::WIDTH) {
            let hits = lanes.load(&self.bitmaps[bitmap].0[at..]);
            let origins = lanes.splat(origin) | lanes.load(&LANE_NUMBERS[at..]);
            let has_hit = lanes.overlap(hits, hits);
            // The remainder never changes the index, but shows the compiler that it is in bounds.
            let to = waiting % CAPACITY;
            lanes.pack(&mut self.words[to..], hits, has_hit);
            lanes.pack(&mut self.word_origins[to..], origins, has_hit);
            waiting += lanes.count(has_hit);
        }
        waiting
    }

    /// Adds the lowest hit of each waiting word to its cell. The words with more go on waiting.
    #[inline(always)]
    fn add_lowest_hits<L: Lanes>(&mut self, lanes: L, target: &mut HitTarget) {
        let words = self.waiting % CAPACITY;
        lanes.store(&mut self.words[words..], lanes.splat(0));
        let mut kept = 0;
        for at in (0..words).step_by(L::WIDTH) {
            let hits = lanes.load(&self.words[at..]);
            let origins = lanes.load(&self.word_origins[at..]);
            let first_slots = (origins & lanes.splat(!GROUP_BITS)) << lanes.splat(5);
            let slots = first_slots | lanes.trailing_zeros(hits);
            lanes.store(&mut self.hit_slots[at..], slots);
            let groups = origins >> lanes.splat(GROUP_SHIFT);
            lanes.store(
                &mut self.hit_bytes[at..],
                BatchCells::first_bytes(lanes, groups),
            );

            let others = hits & (hits - lanes.splat(1));
            let has_more = lanes.overlap(others, others);
            let to = kept % CAPACITY;
            lanes.pack(&mut self.words[to..], others, has_more);
            lanes.pack(&mut self.word_origins[to..], origins, has_more);
            kept += lanes.count(has_more);
        }
        self.waiting = kept;
        *target.hits += words as u64;

        // In a loop of their own, many of these cache misses overlap.
        let owners = target.owners.as_flattened();
        let hits = self.hit_slots[..words].iter().zip(&self.hit_bytes);
        let cell =
            |(&slot, &first_byte): (&u32, &u32)| first_byte as usize + owners[slot as usize].byte();
        target.cells.add_to_each(lanes.wide(), hits.map(cell), 1);
    }
}

/// Adds all the hits that still wait, at the end of a batch.
pub(super) struct EmptySieves<'a, 'b> {
    pub sieves: &'a mut Sieves,
    pub target: HitTarget<'a, 'b>,
}

impl Vectorized for EmptySieves<'_, '_> {
    type Output = ();

    #[inline(always)]
    fn run<L: Lanes>(mut self, lanes: L) {
        while self.sieves.waiting > 0 {
            self.sieves.add_lowest_hits(lanes, &mut self.target);
        }
    }
}
