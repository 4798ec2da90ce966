//! One color's placements, counted by column set.

use super::block::WORDS;

/// A row for each column set of the listed half, and a slot in it for each of the sliced half.
#[derive(Default)]
pub(super) struct Tallies {
    pub cells: Vec<u32>,
    pub row_len: usize,
}

impl Tallies {
    pub fn reset(&mut self, rows: usize, slots: usize) {
        // An odd number of cache lines, so that a walk down a column uses the whole cache.
        self.row_len = (slots.div_ceil(WORDS) | 1) * WORDS;
        self.cells.clear();
        self.cells.resize(rows * self.row_len, 0);
    }

    pub fn row(&self, row: usize) -> &[u32] {
        &self.cells[row * self.row_len..][..self.row_len]
    }
}
