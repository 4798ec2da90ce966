//! Whether some queens are a solution, and if not, why. The board reader and `nqueens check` call
//! this for boards of any size.

use crate::board::{Board, Square};
use std::fmt;

/// Why a board is no solution. Rows and columns count from 0, and from the top left.
///
/// It displays with the squares' names, if the board is small enough to have them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Flaw {
    /// Two queens attack each other.
    #[non_exhaustive]
    Clash {
        /// The size of the board.
        size: u32,
        /// The row and column of each queen.
        queens: [(u32, u32); 2],
        /// The same rows and columns, counted as the board's file counts them. They count from 1
        /// if the file has no numbers for them, or if there is no file.
        numbers: [(u32, u32); 2],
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
    /// The board does not have the size that a line like `N = 8` above it states.
    #[non_exhaustive]
    NotStatedSize {
        /// The size that it has.
        size: usize,
        /// The size that the line states.
        stated: usize,
    },
    /// The board is a lone `Q` below a larger picture, as when a program's output was cut off.
    CutShort,
}

impl fmt::Display for Flaw {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Clash {
                size,
                queens,
                numbers,
            } => {
                let [one, other] =
                    numbers.map(|(row, column)| format!("row {row}, column {column}"));
                let names = queens
                    .map(|(row, column)| Square::at(size as usize, row as usize, column as usize));
                match names {
                    [Some(one_name), Some(other_name)] => write!(
                        formatter,
                        "the queens on {one_name} and {other_name} attack each other \
                         ({one} and {other})"
                    ),
                    _ => write!(
                        formatter,
                        "the queens on ({one}) and ({other}) attack each other"
                    ),
                }
            }
            Self::EmptyRow { size, row } => {
                let number = row + 1;
                let rank = size - row;
                write!(
                    formatter,
                    "row {number} from the top (rank {rank}) has no queen"
                )
            }
            Self::OffBoard { row } => {
                let number = u64::from(row) + 1;
                write!(formatter, "the queen of row {number} is off the board")
            }
            Self::NoQueens => write!(formatter, "the list is empty, so the board has no queens"),
            Self::WrongSize { size, wanted } => {
                write!(formatter, "its size is {size}, not {wanted}")
            }
            Self::NotStatedSize { size, stated } => write!(
                formatter,
                "the board is {size} wide, but a line above it gives the size {stated}"
            ),
            Self::CutShort => write!(
                formatter,
                "a lone queen below a larger picture is a board cut short; \
                 if its size is 1, put `n = 1` above it"
            ),
        }
    }
}

impl std::error::Error for Flaw {}

/// A square of a board of any size. Both numbers count from 0, and from the top left.
#[derive(Clone, Copy)]
pub(crate) struct Coordinates {
    pub row: u32,
    pub column: u32,
}

impl Coordinates {
    /// `square` must be on the board of `size`.
    pub fn of(square: Square, size: usize) -> Self {
        let (row, column) = square.row_and_column(size);
        Self {
            row: row as u32,
            column: column as u32,
        }
    }

    /// The row, the column and the two diagonals through this square. All the lines of a board have
    /// different numbers, which are below `6 * size`.
    fn lines(self, size: usize) -> [usize; 4] {
        let row = self.row as usize;
        let column = self.column as usize;
        let rising = row + column;
        let falling = size + row - column;
        [row, size + column, 2 * size + rising, 4 * size + falling]
    }
}

/// Checks a board of any size, given as the column of each row's queen, from 0.
///
/// ```
/// assert!(n_queens::check_columns(&[1, 3, 0, 2]).is_ok());
/// let flaw = n_queens::check_columns(&[1, 3, 2, 0]).unwrap_err();
/// assert_eq!(
///     flaw.to_string(),
///     "the queens on d3 and c2 attack each other (row 2, column 4 and row 3, column 3)"
/// );
/// ```
///
/// # Errors
/// The first reason why it is no solution.
pub fn check_columns(columns: &[u32]) -> Result<(), Flaw> {
    let size = u32::try_from(columns.len()).unwrap_or(u32::MAX);
    let queens = (0..size)
        .zip(columns)
        .map(|(row, &column)| Coordinates { row, column });
    check_queens(size, queens)
}

impl Board {
    /// Checks that the placed queens are a whole solution.
    ///
    /// # Errors
    /// The first two queens that clash, or else the first row without a queen.
    pub fn check(&self) -> Result<(), Flaw> {
        let size = self.size();
        let queens: Vec<Coordinates> = self
            .queens()
            .map(|queen| Coordinates::of(queen, size))
            .collect();
        check_queens(size as u32, queens.into_iter())
    }
}

/// Checks `queens`, which may come in any order. Their rows must be on the board.
pub(crate) fn check_queens(
    size: u32,
    queens: impl Iterator<Item = Coordinates> + Clone,
) -> Result<(), Flaw> {
    let lines = |queen: Coordinates| queen.lines(size as usize);
    let mut is_taken = vec![false; 6 * size as usize];
    for queen in queens.clone() {
        if queen.column >= size {
            return Err(Flaw::OffBoard { row: queen.row });
        }
        for line in lines(queen) {
            if is_taken[line] {
                let earlier = queens.clone().find(|&other| lines(other).contains(&line));
                return Err(clash(size, earlier.expect("a queen took the line"), queen));
            }
            is_taken[line] = true;
        }
    }
    match (0..size).find(|&row| !is_taken[row as usize]) {
        Some(row) => Err(Flaw::EmptyRow { size, row }),
        None => Ok(()),
    }
}

fn clash(size: u32, one: Coordinates, other: Coordinates) -> Flaw {
    Flaw::Clash {
        size,
        queens: [one, other].map(|queen| (queen.row, queen.column)),
        numbers: [one, other].map(|queen| (queen.row + 1, queen.column + 1)),
    }
}
