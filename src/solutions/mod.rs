//! The solutions themselves: listing them, finding one, and checking one. `nqueens list`, `solve`
//! and `check` are built on these.

mod check;
mod construction;
mod listing;

pub(crate) use check::{Coordinates, check_queens};
pub use check::{Flaw, check_columns};
pub use construction::{MAX_SOLVE_SIZE, solve};
pub use listing::Solutions;

use crate::board::{Board, MAX_SIZE};
use crate::position::Open;
use std::fmt;

/// One queen in each row, with none attacking another.
///
/// It displays as a grid of `.` and `Q`, with a newline after each row.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Solution {
    size: usize,
    columns: [u8; MAX_SIZE],
}

impl Board {
    /// One solution, if there is any. It need not be the first of [`solutions`](Self::solutions),
    /// and can be found far sooner. The same board always gives the same one.
    ///
    /// ```
    /// let mut board = n_queens::Board::new(32)?;
    /// board.place("a32".parse()?)?;
    /// assert_eq!(board.solve().unwrap().columns()[0], 0);
    /// # Ok::<(), n_queens::Error>(())
    /// ```
    pub fn solve(&self) -> Option<Solution> {
        Open::of(self).narrowed()?.completed().map(Solution::of)
    }

    /// The placed queens, if they are a whole solution.
    pub(crate) fn solution(&self) -> Result<Solution, Flaw> {
        self.check()?;
        let mut solution = Solution::unfilled(self.size());
        for queen in self.queens() {
            let (row, column) = queen.row_and_column(self.size());
            solution.columns[row] = column as u8;
        }
        Ok(solution)
    }
}

impl Solution {
    /// The solution of a finished search, in which each row has only its queen's square open.
    fn of(open: Open) -> Self {
        let mut solution = Self::unfilled(open.size());
        for (column, row) in solution.columns.iter_mut().zip(open.rows()) {
            *column = row.trailing_zeros() as u8;
        }
        solution
    }

    /// A value whose columns are still to be set.
    fn unfilled(size: usize) -> Self {
        Self {
            size,
            columns: [0; MAX_SIZE],
        }
    }

    /// The column of each row's queen, from 0, top row first.
    pub fn columns(&self) -> &[u8] {
        &self.columns[..self.size]
    }

    /// Whether this comes first, in listing order, among its rotations and reflections.
    pub fn is_canonical(&self) -> bool {
        // The eight symmetries are the four flips of the solution, and those of its transpose.
        self.precedes_flips_of(self) && self.precedes_flips_of(&self.transposed())
    }

    /// The solution with its rows and columns swapped.
    fn transposed(&self) -> Self {
        let mut transposed = Self::unfilled(self.size);
        for (&column, row) in self.columns().iter().zip(0..) {
            transposed.columns[usize::from(column)] = row;
        }
        transposed
    }

    /// Whether this comes no later than `other` as it is, upside down, mirrored, or both.
    fn precedes_flips_of(&self, other: &Self) -> bool {
        let own = || self.columns().iter().copied();
        let image = || other.columns().iter().copied();
        let mirror = |column: u8| self.size as u8 - 1 - column;
        own().le(image())
            && own().le(image().rev())
            && own().le(image().map(mirror))
            && own().le(image().rev().map(mirror))
    }
}

impl fmt::Display for Solution {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        const DOTS: &str = "................................";
        for &column in self.columns() {
            let left = &DOTS[..usize::from(column)];
            let right = &DOTS[usize::from(column) + 1..self.size];
            writeln!(formatter, "{left}Q{right}")?;
        }
        Ok(())
    }
}
