//! Placements sliced into bitmaps, so that one AND tests a queen against hundreds of them.

use super::half::{Half, PICKED_ROWS, Placements};
use crate::board::bits;
use crate::simd::{Lanes, MAX_WIDTH};

/// A block has the same size on every kernel, so all take the same steps.
pub(super) const WORDS: usize = MAX_WIDTH;
pub(super) const SLOTS: usize = 32 * WORDS;

/// One bit for each slot of a block.
#[derive(Clone, Copy, Default)]
#[repr(align(64))]
pub(super) struct Bitmap(pub [u32; WORDS]);

/// Up to `SLOTS` placements of one half.
#[derive(Clone, Default)]
pub(super) struct Block {
    filled: Bitmap,
    /// For each direction and diagonal, the placements that have a queen on it.
    taken: [[Bitmap; 32]; 2],
}

impl Block {
    pub fn put(&mut self, slot: usize, from: &Placements, index: usize) {
        let (word, bit) = (slot / 32 % WORDS, 1 << (slot % 32));
        self.filled.0[word] |= bit;
        for (taken, free) in self.taken.iter_mut().zip(&from.free) {
            for diagonal in bits(!free[index]) {
                taken[diagonal].0[word] |= bit;
            }
        }
    }

    /// The slots of `word` that share a diagonal with a placement of the other half.
    pub fn clashes(&self, word: usize, other: &Placements, index: usize) -> u32 {
        let directions = self.taken.iter().zip(&other.free);
        directions
            .flat_map(|(taken, free)| bits(!free[index]).map(|diagonal| taken[diagonal].0[word]))
            .fold(0, |all, slots| all | slots)
    }
}

/// The spare entries shift each table onto other cache sets than the one before.
const TABLE_LEN: usize = 256 + 5;

/// For each two rows of the other half, and each two picks in them, the slots of one block that
/// those queens leave in peace. A byte of a `picks` word indexes a table.
pub(super) struct Tables(Box<[[Bitmap; TABLE_LEN]; PICKED_ROWS / 2]>);

impl Default for Tables {
    fn default() -> Self {
        let tables = vec![[Bitmap::default(); TABLE_LEN]; PICKED_ROWS / 2];
        Self(tables.try_into().ok().expect("the lengths are equal"))
    }
}

impl Tables {
    /// How many tables the rows of `half` need.
    pub fn needed(half: &Half) -> usize {
        half.rows.len().clamp(1, PICKED_ROWS).div_ceil(2)
    }

    #[inline(always)]
    pub fn fill<L: Lanes>(&mut self, lanes: L, block: &Block, half: &Half) {
        // With no rows, the one empty placement fits every slot.
        self.0[0][0] = block.filled;
        let picks = half.picks().end.min(16);
        for (table, rows) in self.0.iter_mut().zip(half.rows.chunks(2)) {
            let mut singles = [[Bitmap::default(); 16]; 2];
            for (single, &row) in singles.iter_mut().zip(rows) {
                for (pick, safe) in single[..picks].iter_mut().enumerate() {
                    let [sum, difference] = half.diagonals(row, pick);
                    for at in (0..WORDS).step_by(L::WIDTH) {
                        let taken = lanes.load(&block.taken[0][sum].0[at..])
                            | lanes.load(&block.taken[1][difference].0[at..]);
                        let filled = lanes.load(&block.filled.0[at..]);
                        lanes.store(&mut safe.0[at..], lanes.without(filled, taken));
                    }
                }
            }
            if rows.len() == 1 {
                table[..16].copy_from_slice(&singles[0]);
                continue;
            }
            for second in 0..picks {
                for first in 0..picks {
                    for at in (0..WORDS).step_by(L::WIDTH) {
                        let safe = lanes.load(&singles[0][first].0[at..])
                            & lanes.load(&singles[1][second].0[at..]);
                        lanes.store(&mut table[16 * second + first].0[at..], safe);
                    }
                }
            }
        }
    }

    /// One vector of the slots that fit `picks`, from word `at` on.
    #[inline(always)]
    pub fn fits<L: Lanes, const TABLES: usize>(
        &self,
        lanes: L,
        picks: u32,
        at: usize,
    ) -> L::Vector {
        let mut fits = lanes.load(&self.entry(0, picks).0[at..]);
        for table in 1..TABLES {
            fits = fits & lanes.load(&self.entry(table, picks).0[at..]);
        }
        fits
    }

    /// One word of the slots that fit `picks`.
    #[inline(always)]
    pub fn fits_in_word<const TABLES: usize>(&self, picks: u32, word: usize) -> u32 {
        (0..TABLES).fold(u32::MAX, |fits, table| fits & self.entry(table, picks).0[word])
    }

    #[inline(always)]
    fn entry(&self, table: usize, picks: u32) -> &Bitmap {
        &self.0[table][(picks >> (8 * table) & 0xff) as usize]
    }
}
