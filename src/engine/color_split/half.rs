//! A half: the queens of one color in the rows of one parity.

use super::lines::{Color, MAX_LINES, Parity, Set};
use std::ops::Range;

/// One color has at most this many diagonals in each direction.
pub(super) const DIAGONALS: usize = 32;

/// Something for each direction of diagonal, as seen with row 0 at the top.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Both<T> {
    pub rising: T,
    pub falling: T,
}

/// The diagonals that some queens of one color take, as masks.
pub(super) type Taken = Both<u32>;

impl Taken {
    /// Whether the two share no diagonal.
    pub fn fits(self, other: Self) -> bool {
        self.rising & other.rising | self.falling & other.falling == 0
    }
}

/// The rows of a half. A queen's column is given by her pick: its bit in a set of columns.
pub(super) struct Half {
    pub size: usize,
    /// From the middle of the board outward: the middle rows clash most.
    pub rows: Vec<usize>,
    pub column_parity: Parity,
}

impl Half {
    /// The half of `color` in the terms where white has `white_rows` of the rows of `parity`.
    pub fn new(size: usize, color: Color, parity: Parity, white_rows: Set) -> Self {
        let mut rows: Vec<usize> = parity.lines(color.share(size, parity, white_rows)).collect();
        rows.sort_by_key(|row| (2 * row + 1).abs_diff(size));
        Self { size, rows, column_parity: color.columns_in(parity) }
    }

    #[inline(always)]
    pub fn picks(&self) -> Range<usize> {
        0..self.column_parity.count(self.size).min(MAX_LINES)
    }

    /// The numbers of a square's diagonals among those of its color.
    #[inline(always)]
    pub fn diagonals(&self, row: usize, pick: usize) -> Both<usize> {
        let column = self.column_parity.line(pick);
        Both {
            rising: (row + column) / 2 % DIAGONALS,
            falling: (row + self.size - 1 - column) / 2 % DIAGONALS,
        }
    }

    /// A square's diagonals as masks.
    #[inline(always)]
    pub fn masks(&self, row: usize, pick: usize) -> Taken {
        let Both { rising, falling } = self.diagonals(row, pick);
        Both { rising: 1 << rising, falling: 1 << falling }
    }
}
