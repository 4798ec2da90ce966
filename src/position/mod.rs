//! Reasoning about a position: which squares are still open, and what follows from them.
//! `docs/hard-positions.md` explains the methods.

mod crowding;
mod matching;
mod narrow;
mod partial;
#[cfg(test)]
pub(crate) mod tests;
mod tightest;

pub(crate) use partial::{Partial, Row};
pub(crate) use tightest::Search;

use crate::board::{Board, MAX_SIZE, bits, low_bits, mirror};

/// The squares that may still get a queen. A row with a queen has her square alone.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Open {
    size: usize,
    /// One mask for each row, as in [`Board`]. Those past `size` are 0.
    rows: [u32; MAX_SIZE],
    /// The rows and the columns that [`with_queen`](Self::with_queen) has yet to fill.
    pub free_rows: u32,
    pub free_columns: u32,
}

/// For a queen in each column, the squares that she attacks in each row, from 31 above to 31 below.
static ATTACKS: [[u32; 2 * MAX_SIZE - 1]; MAX_SIZE] = {
    let mut attacks = [[u32::MAX; 2 * MAX_SIZE - 1]; MAX_SIZE];
    let mut entry = 0;
    while entry < MAX_SIZE * (MAX_SIZE - 1) {
        let (column, distance) = (entry % MAX_SIZE, entry / MAX_SIZE + 1);
        let queen = 1 << column;
        let attacked = queen | queen << distance | queen >> distance;
        attacks[column][MAX_SIZE - 1 - distance] = attacked;
        attacks[column][MAX_SIZE - 1 + distance] = attacked;
        entry += 1;
    }
    attacks
};

/// The squares of each row that a queen attacks. In her own row that is all of them.
#[inline]
fn attacks(row: usize, column: usize) -> &'static [u32] {
    &ATTACKS[column][MAX_SIZE - 1 - row..][..MAX_SIZE]
}

/// How a board stands, if blocked squares leave a row or a column of it no room for a queen.
pub(crate) fn dead_end(board: &Board) -> Option<String> {
    let (size, blocked) = (board.size(), board.blocked().count());
    let open = (blocked > 0 && board.attacking_pair().is_none()).then(|| Open::of(board))?;
    let closed = |open: Open| Some(open.rows().iter().position(|&row| row == 0)? + 1);
    let row = closed(open).map(|number| ("row", number));
    let (kind, number) = row.or_else(|| Some(("column", closed(open.transposed())?)))?;
    let queens = board.queens().count();
    let how = if queens == 0 {
        "blocked"
    } else {
        "blocked or attacked"
    };
    Some(format!(
        "{size}×{size}, with {blocked} blocked squares and {queens} with a queen; \
         its {kind} {number} is all {how}"
    ))
}

impl Open {
    /// The squares that are neither blocked nor attacked by a placed queen. Units are numbered by
    /// these, so no cleverness may be added here: that belongs in [`narrowed`](Self::narrowed).
    pub fn of(board: &Board) -> Self {
        let mut rows = [0; MAX_SIZE];
        (0..board.size()).for_each(|row| rows[row] = board.allowed(row));
        for (row, column) in board
            .queens()
            .map(|queen| queen.row_and_column(board.size()))
        {
            for other in (0..board.size()).filter(|&other| other != row) {
                rows[other] &= !attacks(row, column)[other];
            }
        }
        let free_rows = board.free_rows().map(|row| 1 << row).sum();
        Self {
            size: board.size(),
            rows,
            free_rows,
            free_columns: board.free_columns(),
        }
    }

    pub fn size(&self) -> usize {
        self.size
    }

    pub fn rows(&self) -> &[u32] {
        &self.rows[..self.size]
    }

    pub fn has(&self, row: usize, column: usize) -> bool {
        self.rows[row] >> column & 1 == 1
    }

    /// Whether some row or column has no open square.
    pub fn has_closed_line(&self) -> bool {
        let reached = self.rows().iter().fold(0, |reached, row| reached | row);
        self.rows().contains(&0) || reached != low_bits(self.size)
    }

    /// Whether it is its own mirror image, left to right.
    pub fn is_symmetric(&self) -> bool {
        self.rows().iter().all(|&row| row == mirror(row, self.size))
    }

    /// What is left after a queen goes on an open square.
    #[inline]
    pub fn with_queen(mut self, row: usize, column: usize) -> Self {
        debug_assert!(self.has(row, column));
        self.rows
            .iter_mut()
            .zip(attacks(row, column))
            .for_each(|(open, hit)| *open &= !hit);
        self.rows[row] = 1 << column;
        self.free_rows &= !(1 << row);
        self.free_columns &= !(1 << column);
        self
    }

    /// The same position with its rows as columns.
    pub fn transposed(&self) -> Self {
        let mut rows = [0; MAX_SIZE];
        for (row, &open) in self.rows().iter().enumerate() {
            bits(open).for_each(|column| rows[column] |= 1 << row);
        }
        Self {
            rows,
            free_rows: self.free_columns,
            free_columns: self.free_rows,
            ..*self
        }
    }
}
