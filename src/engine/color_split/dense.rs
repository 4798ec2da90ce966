//! The join for a color with few queens. So many pairs of halves fit that they are counted in bulk.
//!
//! Each word of a block holds placements of one column set, so a count of its bits is a tally.
//! A tally is at most the product of two groups. A group has at most `PICKED_ROWS`! = 40,320
//! placements here, and the square of that is below 2^32.

use super::block::{Block, Tables, WORDS};
use super::half::{PICKED_ROWS, Placements};
use super::join::Join;
use crate::simd::{Lanes, Vectorized};
use std::cmp::Reverse;

/// A byte of counts takes this many more eights before it could overflow.
const ADDS_PER_BYTE: usize = 31;

#[derive(Default)]
pub(super) struct Dense {
    blocks: Vec<Block>,
    /// For each block, the slot in the tallies of its first word.
    first_slots: Vec<usize>,
}

impl Dense {
    /// Slices `sliced`, and returns each column set's slot in the tallies.
    pub fn slice(&mut self, sliced: &Placements) -> Vec<usize> {
        // Groups of like length share a block, which leaves the fewest slots empty.
        let mut groups: Vec<_> = sliced.groups().enumerate().collect();
        groups.sort_by_key(|(_, group)| Reverse(group.len()));
        let mut slots = vec![0; groups.len()];
        self.blocks.clear();
        self.first_slots.clear();
        for (band, groups) in groups.chunks(WORDS).enumerate() {
            let first = self.blocks.len();
            let blocks = first + groups[0].1.len().div_ceil(32);
            self.blocks.resize_with(blocks, Block::default);
            self.first_slots.resize(blocks, band * WORDS);
            for (word, (set, group)) in groups.iter().enumerate() {
                slots[*set] = band * WORDS + word;
                for (place, index) in group.clone().enumerate() {
                    self.blocks[first + place / 32].put(32 * word + place % 32, sliced, index);
                }
            }
        }
        slots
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
                let cells = &mut row[first_slot..first_slot + WORDS];
                for batch in listed.picks[group].chunks(ADDS_PER_BYTE) {
                    let mut counts = [lanes.splat(0); WORDS];
                    for &picks in batch {
                        for (vector, count) in counts[..WORDS / L::WIDTH].iter_mut().enumerate() {
                            let fits = tables.fits::<L, TABLES>(lanes, picks, vector * L::WIDTH);
                            *count = *count + lanes.ones_per_byte(fits);
                        }
                    }
                    for (cells, count) in cells.chunks_mut(L::WIDTH).zip(counts) {
                        let sum = lanes.load(cells) + sum_of_bytes(lanes, count);
                        lanes.store(cells, sum);
                    }
                }
            }
        }
        Some((dense.blocks.len() * listed.len()) as u64)
    }
}

#[inline(always)]
fn sum_of_bytes<L: Lanes>(lanes: L, bytes: L::Vector) -> L::Vector {
    let even = lanes.splat(0x00ff_00ff);
    let pairs = (bytes & even) + (bytes >> lanes.splat(8) & even);
    (pairs & lanes.splat(0xffff)) + (pairs >> lanes.splat(16))
}
