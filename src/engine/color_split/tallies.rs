//! One color's placements counted by column set, and the product of the two colors' counts.

use super::block::WORDS;

/// A row for each column set of the listed half, and a slot in it for each of the sliced half.
#[derive(Default)]
pub(super) struct Tallies {
    pub cells: Vec<u32>,
    pub row_len: usize,
}

/// Slots that `products` takes at once. They share each row's cache line and bounds check.
pub(super) const ABREAST: usize = 4;

impl Tallies {
    pub fn reset(&mut self, rows: usize, slots: usize) {
        // An odd number of cache lines, so that a walk down a column uses the whole cache.
        self.row_len = (slots.div_ceil(2 * WORDS) * 2 + 1) * WORDS;
        self.cells.clear();
        self.cells.resize(rows * self.row_len, 0);
    }

    pub fn row(&self, row: usize) -> &[u32] {
        &self.cells[row * self.row_len..][..self.row_len]
    }

    /// For `ABREAST` slots from `first` on, the sum down `rows` of each tally times its factor.
    /// A product of two `u32` fits in a `u64`, and each add is checked.
    #[inline(never)]
    pub fn products(
        &self,
        first: usize,
        rows: &[usize],
        factors: [&[u32]; ABREAST],
    ) -> [u64; ABREAST] {
        let factors = factors.map(|factors| &factors[..rows.len()]);
        let mut sums = [0_u64; ABREAST];
        for (place, row) in rows.iter().enumerate() {
            let tallies = &self.cells[row * self.row_len + first..][..ABREAST];
            for slot in 0..ABREAST {
                let product = u64::from(tallies[slot]) * u64::from(factors[slot][place]);
                sums[slot] = sums[slot].checked_add(product).expect("a slot stays below 2^64");
            }
        }
        sums
    }
}
