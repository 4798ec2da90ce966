//! The join for a color with few queens. So many pairs of halves fit that they are counted in bulk.
//!
//! Each half-word of a block holds placements of one column set, so a count of its bits is a tally.
//! A tally is at most the product of two groups. A group has at most `PICKED_ROWS`! = 40,320
//! placements here, and the square of that is below 2^32.

use super::block::{Block, Tables, WORDS};
use super::half::{PICKED_ROWS, Placements};
use super::join::Join;
use crate::simd::{Lanes, Vectorized};
use std::cmp::Reverse;

/// A byte of counts takes this many more eights before it could overflow.
const ADDS_PER_BYTE: usize = 31;

/// The column sets in a block: first those in the low half-words, then those in the high ones.
const BAND: usize = 2 * WORDS;

#[derive(Default)]
pub(super) struct Dense {
    blocks: Vec<Block>,
    /// For each block, the slot in the tallies of its first word.
    first_slots: Vec<usize>,
}

impl Dense {
    /// Slices `sliced`, and returns the column set in each slot of the tallies.
    pub fn new(sliced: &Placements) -> (Self, Vec<usize>) {
        // Groups of like length share a block, which leaves the fewest slots empty.
        let mut groups: Vec<_> = sliced.groups().enumerate().collect();
        groups.sort_by_key(|(_, group)| Reverse(group.len()));
        let mut dense = Self::default();
        for (band, groups) in groups.chunks(BAND).enumerate() {
            let first = dense.blocks.len();
            let blocks = first + groups[0].1.len().div_ceil(16);
            dense.blocks.resize_with(blocks, Block::default);
            dense.first_slots.resize(blocks, band * BAND);
            for (slot, (_, group)) in groups.iter().enumerate() {
                let first_bit = slot % WORDS * 32 + slot / WORDS * 16;
                for (place, index) in group.clone().enumerate() {
                    dense.blocks[first + place / 16].put(first_bit + place % 16, sliced, index);
                }
            }
        }
        (dense, groups.into_iter().map(|(set, _)| set).collect())
    }
}

pub(super) struct DenseJoin<'a>(pub &'a Dense, pub Join<'a>);

impl Vectorized for DenseJoin<'_> {
    /// The steps taken.
    type Output = Option<u64>;

    #[inline(always)]
    fn run<L: Lanes>(self, lanes: L) -> Option<u64> {
        assert!(self.1.half.rows.len() <= PICKED_ROWS);
        match Tables::needed(self.1.half) {
            1 => self.tally::<L, 1>(lanes),
            2 => self.tally::<L, 2>(lanes),
            3 => self.tally::<L, 3>(lanes),
            _ => self.tally::<L, 4>(lanes),
        }
    }
}

impl DenseJoin<'_> {
    #[inline(always)]
    fn tally<L: Lanes, const TABLES: usize>(self, lanes: L) -> Option<u64> {
        let Self(dense, Join { half, listed, tables, tallies, stop }) = self;
        for (block, &first_slot) in dense.blocks.iter().zip(&dense.first_slots) {
            stop.check()?;
            tables.fill(lanes, block, half);
            for (group, row) in listed.groups().zip(tallies.cells.chunks_mut(tallies.row_len)) {
                let cells = &mut row[first_slot..first_slot + BAND];
                for batch in listed.picks[group].chunks(ADDS_PER_BYTE) {
                    let mut counts = [lanes.splat(0); WORDS];
                    for &picks in batch {
                        for (vector, count) in counts[..WORDS / L::WIDTH].iter_mut().enumerate() {
                            let fits = tables.fits::<L, TABLES>(lanes, picks, vector * L::WIDTH);
                            *count = *count + lanes.ones_per_byte(fits);
                        }
                    }
                    for (vector, &count) in counts[..WORDS / L::WIDTH].iter().enumerate() {
                        add_half_words(lanes, count, &mut cells[vector * L::WIDTH..]);
                    }
                }
            }
        }
        Some((dense.blocks.len() * listed.range().len()) as u64)
    }
}

/// Adds up the two bytes of each half-word, and adds that to its column set's cell.
#[inline(always)]
fn add_half_words<L: Lanes>(lanes: L, bytes: L::Vector, cells: &mut [u32]) {
    let even = lanes.splat(0x00ff_00ff);
    let halves = (bytes & even) + (bytes >> lanes.splat(8) & even);
    let low = lanes.load(cells) + (halves & lanes.splat(0xffff));
    lanes.store(cells, low);
    let high = lanes.load(&cells[WORDS..]) + (halves >> lanes.splat(16));
    lanes.store(&mut cells[WORDS..], high);
}
