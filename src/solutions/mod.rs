//! The solutions themselves: listing them, finding one, and checking one.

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
        let mut solution = Solution {
            size: self.size(),
            columns: [0; MAX_SIZE],
        };
        for (row, column) in self.queens().map(|queen| queen.row_and_column(self.size())) {
            solution.columns[row] = column as u8;
        }
        Ok(solution)
    }
}

impl Solution {
    /// `open` has a queen in every row.
    fn of(open: Open) -> Self {
        let column = |row| {
            open.rows()
                .get(row)
                .map_or(0, |queen: &u32| queen.trailing_zeros() as u8)
        };
        Self {
            size: open.size(),
            columns: std::array::from_fn(column),
        }
    }

    /// The column of each row's queen, from 0, top row first.
    pub fn columns(&self) -> &[u8] {
        &self.columns[..self.size]
    }

    /// Whether this comes first, in listing order, among its rotations and reflections.
    pub fn is_canonical(&self) -> bool {
        let mut rows = [0; MAX_SIZE];
        self.columns()
            .iter()
            .zip(0..)
            .for_each(|(&column, row)| rows[usize::from(column)] = row);
        let flip = |line: u8| self.size as u8 - 1 - line;
        let own = || self.columns().iter().copied();
        [self.columns(), &rows[..self.size]].iter().all(|lines| {
            let image = || lines.iter().copied();
            own().le(image())
                && own().le(image().rev())
                && own().le(image().map(flip))
                && own().le(image().rev().map(flip))
        })
    }
}

impl fmt::Display for Solution {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        const DOTS: &str = "................................";
        self.columns()
            .iter()
            .map(|&column| usize::from(column))
            .try_for_each(|column| {
                writeln!(
                    formatter,
                    "{}Q{}",
                    &DOTS[..column],
                    &DOTS[column + 1..self.size]
                )
            })
    }
}
