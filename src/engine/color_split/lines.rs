//! Colors, parities, and sets of lines. A line is a row or a column, numbered from 0.

use crate::board::{bits, low_bits};

/// A square is white if its row and its column have the same parity.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Color {
    White,
    Black,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Parity {
    Even,
    Odd,
}

/// Some lines of one parity. Bit i is line 2i in an even set, and line 2i + 1 in an odd set.
pub(super) type Set = u32;

/// The most lines of one parity.
pub(super) const MAX_LINES: usize = 16;

impl Color {
    /// The parity of this color's columns in rows of the given parity.
    pub fn columns_in(self, rows: Parity) -> Parity {
        match (self, rows) {
            (Self::White, same) => same,
            (Self::Black, Parity::Even) => Parity::Odd,
            (Self::Black, Parity::Odd) => Parity::Even,
        }
    }

    /// The columns in which a row has this color, as a mask.
    pub fn columns_of(self, row: usize) -> u32 {
        0x5555_5555 << ((row + self as usize) % 2)
    }

    /// This color's set, given white's: black has the lines that white leaves.
    pub fn share(self, size: usize, parity: Parity, white: Set) -> Set {
        match self {
            Self::White => white,
            Self::Black => white ^ low_bits(parity.count(size)),
        }
    }

    /// This color's number of queens, given white's.
    pub fn queens(self, size: usize, white: usize) -> usize {
        match self {
            Self::White => white,
            Self::Black => size - white,
        }
    }

    /// The color with more queens, or white if they are level.
    pub fn heavy(size: usize, white: usize) -> Self {
        if 2 * white >= size { Self::White } else { Self::Black }
    }
}

impl Parity {
    /// How many lines of a board have this parity.
    pub fn count(self, size: usize) -> usize {
        (size + 1 - self as usize) / 2
    }

    /// The line that a bit of a set stands for.
    #[inline(always)]
    pub fn line(self, bit: usize) -> usize {
        2 * bit + self as usize
    }

    pub fn lines(self, set: Set) -> impl Iterator<Item = usize> {
        bits(set).map(move |bit| self.line(bit))
    }

    /// Every set of `len` lines, in order of their masks.
    pub fn sets(self, size: usize, len: usize) -> Vec<Set> {
        (0..=low_bits(self.count(size))).filter(|set| set.count_ones() as usize == len).collect()
    }
}

/// The terms with any mix of these sets, which are white's. A unit counts one of these.
#[derive(Clone, Debug, Default)]
pub(super) struct Terms {
    pub even_rows: Vec<Set>,
    pub odd_rows: Vec<Set>,
    pub even_columns: Vec<Set>,
    pub odd_columns: Vec<Set>,
}

impl Terms {
    pub fn is_empty(&self) -> bool {
        [&self.even_rows, &self.odd_rows, &self.even_columns, &self.odd_columns]
            .iter()
            .any(|sets| sets.is_empty())
    }

    /// The number of white queens, which is the same in all the terms. There must be some.
    pub fn white_queens(&self) -> usize {
        (self.even_rows[0].count_ones() + self.odd_rows[0].count_ones()) as usize
    }

    pub fn columns(&self, parity: Parity) -> &[Set] {
        match parity {
            Parity::Even => &self.even_columns,
            Parity::Odd => &self.odd_columns,
        }
    }
}
