//! Which terms of the color split are counted, and how many others each stands for.
//!
//! A set of lines is a mask. Bit i of an even set is line 2i, and of an odd set line 2i + 1. A term
//! is four sets: the even and odd rows, and the even and odd columns, of the white queens. Turning
//! or flipping the board permutes the terms, so only those whose even rows rank lowest are counted.

use crate::board::{low_bits, mirror};

/// Weights are this many times too large, so that a term shared among up to four stays whole.
pub(super) const SCALE: u32 = 12;

#[derive(Clone, Copy)]
pub(super) struct Symmetry {
    pub size: usize,
}

impl Symmetry {
    pub fn even_lines(self) -> usize {
        self.size.div_ceil(2)
    }

    pub fn odd_lines(self) -> usize {
        self.size / 2
    }

    /// The least form of an even set under the board's symmetries.
    pub fn even_rank(self, set: u32) -> u32 {
        match self.size % 2 {
            // A flip swaps the colors, and so a set with its complement.
            0 => set.min(set ^ low_bits(self.even_lines())),
            _ => set.min(mirror(set, self.even_lines())),
        }
    }

    /// The same for an odd set. On an odd board no symmetry makes it an even set, so it ranks last.
    pub fn odd_rank(self, set: u32) -> u32 {
        match self.size % 2 {
            0 => self.even_rank(mirror(set, self.odd_lines())),
            _ => u32::MAX,
        }
    }

    /// The even sets of `count` lines that a counted term can have, by rank.
    pub fn even_sets(self, count: usize) -> Vec<u32> {
        let mut sets = subsets(self.even_lines(), count);
        sets.retain(|&set| self.size.is_multiple_of(2) || self.even_rank(set) == set);
        sets.sort_by_key(|&set| self.even_rank(set));
        sets
    }

    /// The odd sets of `count` lines, by rank.
    pub fn odd_sets(self, count: usize) -> Vec<u32> {
        let mut sets = subsets(self.odd_lines(), count);
        sets.sort_by_key(|&set| self.odd_rank(set));
        sets
    }

    /// `SCALE` times the terms that a counted term stands for. `odd_ties` is how many of its two
    /// odd sets rank level with its even rows.
    pub fn weight(self, even_rows: u32, even_columns: u32, odd_ties: u32) -> u32 {
        let tied = self.even_rank(even_columns) == even_rows;
        let lopsided = |set| u32::from(mirror(set, self.even_lines()) != set);
        match self.size {
            0 => SCALE,
            size if size % 2 == 0 => 8 * SCALE / (1 + u32::from(tied) + odd_ties),
            _ => SCALE << (lopsided(even_rows) + lopsided(even_columns) + u32::from(!tied)),
        }
    }
}

fn subsets(lines: usize, count: usize) -> Vec<u32> {
    (0..=low_bits(lines)).filter(|set| set.count_ones() as usize == count).collect()
}
