//! A half: the queens of one color in the rows of one parity.

use super::lines::{Color, MAX_LINES, Parity, Set};
use super::ownership::squares_of;
use crate::board::bits;
use crate::position::Open;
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
    /// Those with the fewest open squares first, and else from the middle of the board outward,
    /// since the middle rows clash most.
    pub rows: Vec<usize>,
    /// For each of `rows`, the picks whose squares are open.
    pub open_picks: Vec<Set>,
    pub column_parity: Parity,
}

impl Half {
    /// The half of `color` in the terms where white has `white_rows` of the rows of `parity`.
    pub fn new(open: &Open, color: Color, parity: Parity, white_rows: Set) -> Self {
        let (size, column_parity) = (open.size(), color.columns_in(parity));
        let squares = |row| squares_of(color, open, row);
        let mut rows: Vec<usize> = parity.lines(color.share(size, parity, white_rows)).collect();
        rows.sort_by_key(|&row| (squares(row).count_ones(), (2 * row + 1).abs_diff(size)));
        let picks = |&row| bits(squares(row)).map(|column| 1 << (column / 2)).sum();
        Self { size, open_picks: rows.iter().map(picks).collect(), rows, column_parity }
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
