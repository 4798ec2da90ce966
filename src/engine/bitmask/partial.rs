//! A board filled down to some row, and the textbook search from there.

use crate::board::{Board, bits};
use crate::engine::{Stop, Subtotal};

/// A row that needs a queen.
#[derive(Clone, Copy)]
pub(super) struct Row {
    pub allowed: u32,
    /// The distance down to the next such row. Rows with a placed queen are stepped over.
    pub gap: u32,
}

impl Row {
    pub fn all(board: &Board) -> Vec<Self> {
        let free: Vec<usize> = board.free_rows().collect();
        let gap = |index: usize| free.get(index + 1).map_or(0, |next| next - free[index]) as u32;
        (0..free.len())
            .map(|index| Self { allowed: board.open(free[index]), gap: gap(index) })
            .collect()
    }
}

/// What the queens above leave of the next row.
#[derive(Clone, Copy)]
pub(super) struct Partial {
    pub free_columns: u32,
    /// Squares attacked along diagonals that run toward higher columns.
    pub rising: u32,
    /// Squares attacked along diagonals that run toward lower columns.
    pub falling: u32,
}

impl Partial {
    pub fn new(board: &Board) -> Self {
        Self { free_columns: board.free_columns(), rising: 0, falling: 0 }
    }

    pub fn open(self, row: Row) -> u32 {
        row.allowed & self.free_columns & !(self.rising | self.falling)
    }

    pub fn with_queen(self, row: Row, column: usize) -> Self {
        let queen = 1 << column;
        Self {
            free_columns: self.free_columns ^ queen,
            rising: (self.rising | queen) << row.gap,
            falling: (self.falling | queen) >> row.gap,
        }
    }

    /// Counts the ways to fill `rows` by plain recursion, one board at a time.
    pub fn complete(self, rows: &[Row], stop: &Stop) -> Option<Subtotal> {
        let Some((&row, below)) = rows.split_first() else {
            return Some(Subtotal { sum: 1, steps: 0 });
        };
        stop.check()?;
        let mut subtotal = Subtotal::default();
        for column in bits(self.open(row)) {
            subtotal.steps += 1;
            subtotal += self.with_queen(row, column).complete(below, stop)?;
        }
        Some(subtotal)
    }
}
