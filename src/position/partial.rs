//! A board filled row by row, as three masks. `docs/bitmask.md` has an example.

use super::Open;

/// A row that needs a queen.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Row {
    pub allowed: u32,
    /// The distance to the next such row. Rows with a placed queen are stepped over.
    pub gap: u32,
}

impl Row {
    /// `order` is the free rows from the top down, or from the bottom up.
    pub fn all(open: &Open, order: &[usize]) -> Vec<Self> {
        let gap = |at: usize| order.get(at + 1).map_or(0, |next| next.abs_diff(order[at])) as u32;
        (0..order.len())
            .map(|at| Self {
                allowed: open.rows()[order[at]],
                gap: gap(at),
            })
            .collect()
    }
}

/// What the queens above leave of the next row.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Partial {
    pub free_columns: u32,
    /// Squares attacked along diagonals that run toward higher columns.
    pub rising: u32,
    /// Squares attacked along diagonals that run toward lower columns.
    pub falling: u32,
}

impl Partial {
    pub fn new(open: &Open) -> Self {
        Self {
            free_columns: open.free_columns,
            rising: 0,
            falling: 0,
        }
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

    /// The open squares of each of `rows`, which are the next ones.
    pub fn look_ahead(mut self, rows: impl Iterator<Item = Row>) -> impl Iterator<Item = u32> {
        rows.map(move |row| {
            let open = self.open(row);
            (self.rising, self.falling) = (self.rising << row.gap, self.falling >> row.gap);
            open
        })
    }
}
