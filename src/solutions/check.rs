//! Whether some queens are a solution.

use crate::board::{Board, Square};
use std::fmt;

/// Why a board is no solution. Rows and columns count from 0, and from the top left.
///
/// It displays with the squares' names. A board too large for those has numbers from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Flaw {
    /// Two queens attack each other.
    #[non_exhaustive]
    Clash {
        /// The size of the board.
        size: u32,
        /// The row and column of each.
        queens: [(u32, u32); 2],
    },
    /// A row has no queen.
    #[non_exhaustive]
    EmptyRow {
        /// The size of the board.
        size: u32,
        /// The first such row.
        row: u32,
    },
    /// A list has a column that is not below its length.
    #[non_exhaustive]
    OffBoard {
        /// The first such row.
        row: u32,
    },
    /// A list is empty.
    NoQueens,
    /// The board does not have the size that was asked for.
    #[non_exhaustive]
    WrongSize {
        /// The size that it has.
        size: usize,
        /// The size that it should have.
        wanted: usize,
    },
}

impl fmt::Display for Flaw {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Clash { size, queens } => {
                let [one, other] = queens.map(|(row, column)| {
                    let square = Square::at(size as usize, row as usize, column as usize);
                    let numbers = || format!("(row {}, column {})", row + 1, column + 1);
                    square.map_or_else(numbers, |square| square.to_string())
                });
                write!(
                    formatter,
                    "the queens on {one} and {other} attack each other"
                )
            }
            Self::EmptyRow { size, row } => {
                write!(
                    formatter,
                    "row {} from the top (rank {}) has no queen",
                    row + 1,
                    size - row
                )
            }
            Self::OffBoard { row } => {
                write!(
                    formatter,
                    "the queen of row {} is off the board",
                    u64::from(row) + 1
                )
            }
            Self::NoQueens => write!(formatter, "the list is empty, so the board has no queens"),
            Self::WrongSize { size, wanted } => {
                write!(formatter, "its size is {size}, not {wanted}")
            }
        }
    }
}

impl std::error::Error for Flaw {}

/// Checks a board of any size, given as the column of each row's queen, from 0.
///
/// ```
/// assert!(n_queens::check_columns(&[1, 3, 0, 2]).is_ok());
/// let flaw = n_queens::check_columns(&[1, 3, 2, 0]).unwrap_err();
/// assert_eq!(flaw.to_string(), "the queens on d3 and c2 attack each other");
/// ```
///
/// # Errors
/// The first reason why it is no solution.
pub fn check_columns(columns: &[u32]) -> Result<(), Flaw> {
    let size = u32::try_from(columns.len()).unwrap_or(u32::MAX);
    check_queens(size, (0..size).zip(columns.iter().copied()))
}

impl Board {
    /// Checks that the placed queens are a whole solution.
    ///
    /// # Errors
    /// The first two queens that clash, or else the first row without a queen.
    pub fn check(&self) -> Result<(), Flaw> {
        let size = self.size();
        let queens = self.queens().map(|queen| queen.row_and_column(size));
        let queens: Vec<_> = queens
            .map(|(row, column)| (row as u32, column as u32))
            .collect();
        check_queens(size as u32, queens.into_iter())
    }
}

/// `queens` are rows and columns, in any order. The rows must be on the board.
pub(crate) fn check_queens(
    size: u32,
    queens: impl Iterator<Item = (u32, u32)> + Clone,
) -> Result<(), Flaw> {
    let n = size as usize;
    // The rows, the columns and the diagonals of each direction, all numbered in one run.
    let lines = |(row, column): (u32, u32)| {
        let (row, column) = (row as usize, column as usize);
        [row, n + column, 2 * n + row + column, 5 * n + row - column]
    };
    let mut is_taken = vec![false; 6 * n];
    for queen @ (row, column) in queens.clone() {
        if column >= size {
            return Err(Flaw::OffBoard { row });
        }
        for line in lines(queen) {
            if std::mem::replace(&mut is_taken[line], true) {
                let earlier = queens.clone().find(|&other| lines(other).contains(&line));
                let queens = [earlier.expect("a queen took the line"), queen];
                return Err(Flaw::Clash { size, queens });
            }
        }
    }
    let empty_row = (0..size).find(|&row| !is_taken[row as usize]);
    empty_row.map_or(Ok(()), |row| Err(Flaw::EmptyRow { size, row }))
}
