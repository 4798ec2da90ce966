//! A half: the queens of one color in the rows of one parity.

use super::numbering::lines::{MAX_LINES, Parity, Set};
use crate::board::bits;
use crate::position::Open;
use smallvec::SmallVec;
use std::ops::Range;

/// One color has at most this many diagonals in each direction.
pub(super) const DIAGONALS: usize = 32;

/// A value for each direction of diagonal, as seen with row 0 at the top.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, bytemuck::Zeroable)]
pub(super) struct Both<T> {
    pub rising: T,
    pub falling: T,
}

/// The diagonals that some queens of one color take, as masks.
pub(super) type Taken = Both<u32>;

/// The rows of a half. A queen's column is given by her pick: its bit in a set of columns.
#[derive(Clone)]
pub(super) struct Half {
    pub size: usize,
    /// The rows, with those that have the fewest open squares first. Ties go from the middle
    /// outward, since the middle rows clash most.
    pub rows: SmallVec<[usize; MAX_LINES]>,
    /// For each of `rows`, the picks whose squares are open.
    pub open_picks: SmallVec<[Set; MAX_LINES]>,
    pub column_parity: Parity,
}

impl Half {
    pub fn new(open: &Open, parity: Parity, rows: Set, column_parity: Parity) -> Self {
        let size = open.size();
        let squares = |row: usize| open.rows()[row] & 0x5555_5555 << column_parity as usize;
        let mut rows: SmallVec<_> = parity.lines(rows).collect();
        rows.sort_by_key(|&row| (squares(row).count_ones(), (2 * row + 1).abs_diff(size)));
        let picks = |&row| bits(squares(row)).map(|column| 1 << (column / 2)).sum();
        Self {
            size,
            open_picks: rows.iter().map(picks).collect(),
            rows,
            column_parity,
        }
    }

    /// The half with the same sets on lines of these parities, with the rows in the same order.
    /// Unless nothing changes, the board must be even and empty.
    pub fn slid(&self, row_parity: Parity, column_parity: Parity) -> Self {
        let rows = self
            .rows
            .iter()
            .map(|row| row_parity.line(row / 2))
            .collect();
        Self {
            rows,
            column_parity,
            ..self.clone()
        }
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
        Both {
            rising: 1 << rising,
            falling: 1 << falling,
        }
    }
}
