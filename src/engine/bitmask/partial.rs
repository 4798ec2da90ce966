//! A board filled down to some row, and the textbook search from there.

use crate::board::bits;
use crate::engine::{Stop, Subtotal};
use crate::position::Open;

/// A board is dropped if any of its next so many rows has no open square.
pub(super) const LOOK_AHEAD: usize = 3;

/// A row that needs a queen.
#[derive(Clone, Copy)]
pub(super) struct Row {
    pub allowed: u32,
    /// The distance to the next such row. Rows with a placed queen are stepped over.
    pub gap: u32,
}

impl Row {
    /// `order` is the free rows from the top down, or from the bottom up.
    pub fn all(open: &Open, order: &[usize]) -> Vec<Self> {
        let gap = |at: usize| order.get(at + 1).map_or(0, |next| next.abs_diff(order[at])) as u32;
        (0..order.len()).map(|at| Self { allowed: open.rows()[order[at]], gap: gap(at) }).collect()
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
    pub fn new(open: &Open) -> Self {
        Self { free_columns: open.free_columns, rising: 0, falling: 0 }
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

    /// The test that the batched search makes of each board, with `rows` to fill.
    pub fn looks_viable(mut self, rows: &[Row]) -> bool {
        rows.iter().take(LOOK_AHEAD).all(|&row| {
            let open = self.open(row);
            (self.rising, self.falling) = (self.rising << row.gap, self.falling >> row.gap);
            open != 0
        })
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
