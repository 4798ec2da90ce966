//! Reasoning about a position: which squares are still open, and what follows from them.
//!
//! The engines and the listing of solutions start from an [`Open`]. `docs/internals/hard-positions.md`
//! explains the methods.
//!
//! | File | Job |
//! |---|---|
//! | `narrow.rs` | Constraint propagation, which closes squares that no solution can use |
//! | `matching.rs` | The "all different" filter that narrowing uses |
//! | `relaxation.rs` | A proof that not even fractional queens fit |
//! | `tightest.rs` | A search that always fills the row or column with the fewest open squares |
//! | `partial.rs` | The three masks of a search that goes row by row |

mod matching;
mod narrow;
mod partial;
mod relaxation;
#[cfg(test)]
pub(crate) mod tests;
mod tightest;

pub(crate) use partial::{FreeRow, Partial};
pub(crate) use tightest::TightestSearch;

use crate::board::{Board, MAX_SIZE, bits, low_bits, mirror};

/// The squares that may still get a queen. A row with a queen has her square alone.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Open {
    size: usize,
    /// One mask for each row, as in [`Board`]. The masks past `size` are 0.
    rows: [u32; MAX_SIZE],
    /// The rows that [`with_queen`](Self::with_queen) has yet to fill.
    pub free_rows: u32,
    /// The columns that it has yet to fill.
    pub free_columns: u32,
}

/// For a queen in each column, the squares that she attacks in each row, from 31 above to 31 below.
static ATTACKS: [[u32; 2 * MAX_SIZE - 1]; MAX_SIZE] = {
    let own_row = MAX_SIZE - 1;
    let mut attacks = [[u32::MAX; 2 * MAX_SIZE - 1]; MAX_SIZE];
    let mut column = 0;
    while column < MAX_SIZE {
        let queen = 1 << column;
        let mut distance = 1;
        while distance < MAX_SIZE {
            let attacked = queen | queen << distance | queen >> distance;
            attacks[column][own_row - distance] = attacked;
            attacks[column][own_row + distance] = attacked;
            distance += 1;
        }
        column += 1;
    }
    attacks
};

/// The squares of each row that a queen attacks. In her own row that is all of them.
#[inline]
fn attacks(row: usize, column: usize) -> &'static [u32] {
    &ATTACKS[column][MAX_SIZE - 1 - row..][..MAX_SIZE]
}

/// Describes a board whose blocked squares leave a row or a column no room for a queen.
///
/// The board reader puts this in a note, since such a board is often a misread one.
pub(crate) fn dead_end(board: &Board) -> Option<String> {
    let blocked = board.blocked().count();
    if blocked == 0 || board.attacking_pair().is_some() {
        return None;
    }
    let open = Open::of(board);
    let line = match open.first_closed_row() {
        Some(row) => format!("row {}", row + 1),
        None => format!("column {}", open.transposed().first_closed_row()? + 1),
    };
    let size = board.size();
    let queens = board.queens().count();
    let reason = match queens {
        0 => "blocked",
        _ => "blocked or attacked",
    };
    Some(format!(
        "{size}×{size}, with {blocked} blocked squares and {queens} with a queen; \
         its {line} is all {reason}"
    ))
}

impl Open {
    /// The squares that are neither blocked nor attacked by a placed queen.
    ///
    /// Units are numbered by these squares, so this rule must never change. A rule that closes more
    /// squares belongs in [`narrowed`](Self::narrowed).
    pub fn of(board: &Board) -> Self {
        let size = board.size();
        let mut rows = [0; MAX_SIZE];
        for (row, squares) in rows[..size].iter_mut().enumerate() {
            *squares = board.allowed(row);
        }
        for queen in board.queens() {
            let (row, column) = queen.row_and_column(size);
            for other in (0..size).filter(|&other| other != row) {
                rows[other] &= !attacks(row, column)[other];
            }
        }
        Self {
            size,
            rows,
            free_rows: board.free_rows().map(|row| 1 << row).sum(),
            free_columns: board.free_columns(),
        }
    }

    pub fn size(&self) -> usize {
        self.size
    }

    /// The open squares of each row, top first.
    pub fn rows(&self) -> &[u32] {
        &self.rows[..self.size]
    }

    /// The number of rows that still need a queen.
    pub fn free_row_count(&self) -> usize {
        self.free_rows.count_ones() as usize
    }

    /// Whether the square in `row` and `column` is open.
    pub fn has(&self, row: usize, column: usize) -> bool {
        self.rows[row] >> column & 1 == 1
    }

    /// Whether some row or column has no open square.
    pub fn has_closed_line(&self) -> bool {
        let open_columns = self.rows().iter().fold(0, |columns, row| columns | row);
        self.first_closed_row().is_some() || open_columns != low_bits(self.size)
    }

    fn first_closed_row(&self) -> Option<usize> {
        self.rows().iter().position(|&squares| squares == 0)
    }

    /// Whether the position is its own mirror image, left to right.
    pub fn is_symmetric(&self) -> bool {
        self.rows().iter().all(|&row| row == mirror(row, self.size))
    }

    /// What is left after a queen goes on an open square.
    #[inline]
    pub fn with_queen(mut self, row: usize, column: usize) -> Self {
        debug_assert!(self.has(row, column));
        for (squares, attacked) in self.rows.iter_mut().zip(attacks(row, column)) {
            *squares &= !attacked;
        }
        self.rows[row] = 1 << column;
        self.free_rows &= !(1 << row);
        self.free_columns &= !(1 << column);
        self
    }

    /// The same position with its rows as columns.
    pub fn transposed(&self) -> Self {
        let mut rows = [0; MAX_SIZE];
        for (row, &squares) in self.rows().iter().enumerate() {
            for column in bits(squares) {
                rows[column] |= 1 << row;
            }
        }
        Self {
            size: self.size,
            rows,
            free_rows: self.free_columns,
            free_columns: self.free_rows,
        }
    }
}
