//! A board that is filled row by row, as three masks. The `bitmask` engine and the listing of
//! solutions search with it. `docs/internals/bitmask.md` has an example.

use super::Open;

/// A row that needs a queen.
#[derive(Clone, Copy, Debug)]
pub(crate) struct FreeRow {
    /// The squares that the position leaves open in this row.
    pub allowed: u32,
    /// The distance to the next free row. Rows with a placed queen are stepped over.
    pub gap: u32,
}

impl FreeRow {
    /// The rows that `order` names. It lists the free rows from the top down, or from the bottom up.
    pub fn all(open: &Open, order: &[usize]) -> Vec<Self> {
        let mut rows = Vec::with_capacity(order.len());
        for (index, &row) in order.iter().enumerate() {
            let next = order.get(index + 1).copied().unwrap_or(row);
            rows.push(Self {
                allowed: open.rows()[row],
                gap: next.abs_diff(row) as u32,
            });
        }
        rows
    }
}

/// What the queens so far leave of the next row.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Partial {
    /// The columns that have no queen yet.
    pub free_columns: u32,
    /// The squares attacked along diagonals that run toward higher columns.
    pub rising: u32,
    /// The squares attacked along diagonals that run toward lower columns.
    pub falling: u32,
}

impl Partial {
    /// The start of a search. The attacks of placed queens are in each row's `allowed` already.
    pub fn new(open: &Open) -> Self {
        Self {
            free_columns: open.free_columns,
            rising: 0,
            falling: 0,
        }
    }

    /// The open squares of `row`, which is the next one.
    pub fn open(self, row: FreeRow) -> u32 {
        row.allowed & self.free_columns & !(self.rising | self.falling)
    }

    /// What is left of the row after `row`, once `row` has a queen in `column`.
    pub fn with_queen(self, row: FreeRow, column: usize) -> Self {
        let queen = 1 << column;
        Self {
            free_columns: self.free_columns ^ queen,
            rising: (self.rising | queen) << row.gap,
            falling: (self.falling | queen) >> row.gap,
        }
    }

    /// The open squares of each of `rows`, which are the next ones.
    pub fn look_ahead(mut self, rows: impl Iterator<Item = FreeRow>) -> impl Iterator<Item = u32> {
        rows.map(move |row| {
            let open = self.open(row);
            self.rising <<= row.gap;
            self.falling >>= row.gap;
            open
        })
    }
}
