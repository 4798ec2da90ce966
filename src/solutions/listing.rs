//! Listing solutions one at a time, in order, for [`Board::solutions`].
//!
//! The plain algorithm is backtracking from the top row down, with an explicit stack so that it can
//! pause at each solution. Two kinds of pruning keep it out of dead ends:
//!
//! - Forward checking drops a queen if a row below, or a free column, has no square left.
//! - Near the top, where a dead end can take very long to leave row by row, a queen is kept only if the
//!   search behind [`Board::solve`] finds a *witness*: some solution that starts with the queens so far.

use super::Solution;
use crate::board::{Board, low_bits};
use crate::position::{FreeRow, Open, Partial};
use std::iter::FusedIterator;

/// A queen needs a witness if its row and those below have more free rows than this.
const MAX_ROWS_WITHOUT_WITNESS: u32 = 12;

/// The search as it stands at one row.
#[derive(Clone, Copy, Debug)]
struct ListingLevel {
    partial: Partial,
    /// The columns that are still to be tried in this row.
    untried: u32,
}

/// The solutions of a board, found as they are asked for. See [`Board::solutions`].
#[derive(Clone, Debug)]
pub struct Solutions {
    open: Open,
    /// The rows that are being tried, top first. The stack is empty once the search is over.
    levels: Vec<ListingLevel>,
    /// The number of top rows whose queens need a witness.
    witnessed_rows: usize,
    /// The latest witness. It serves for as long as the queens agree with it.
    witness: Option<Solution>,
    has_sought_witness: bool,
    /// The queens of the rows in `levels`.
    current: Solution,
}

impl Board {
    /// The solutions, in order of their columns from the top row down.
    ///
    /// ```
    /// let mut solutions = n_queens::Board::new(4)?.solutions();
    /// assert_eq!(solutions.next().unwrap().to_string(), ".Q..\n...Q\nQ...\n..Q.\n");
    /// assert_eq!(solutions.next().unwrap().columns(), [2, 0, 3, 1]);
    /// assert_eq!(solutions.next(), None);
    /// # Ok::<(), n_queens::Error>(())
    /// ```
    pub fn solutions(&self) -> Solutions {
        let given = Open::of(self);
        // Narrowing fails if it proves that there is no solution.
        let narrowed = given.narrowed();
        let open = narrowed.unwrap_or(given);
        let needs_witness =
            |&row: &usize| (open.free_rows >> row).count_ones() > MAX_ROWS_WITHOUT_WITNESS;
        Solutions {
            open,
            levels: narrowed.iter().map(ListingLevel::top).collect(),
            witnessed_rows: (0..self.size()).take_while(needs_witness).count(),
            witness: None,
            has_sought_witness: false,
            current: Solution::unfilled(self.size()),
        }
    }
}

impl ListingLevel {
    fn top(open: &Open) -> Self {
        Self {
            // Rows with a placed queen are filled like the others, so their columns start out free.
            partial: Partial {
                free_columns: low_bits(open.size()),
                ..Partial::new(open)
            },
            untried: open.rows().first().copied().unwrap_or(0),
        }
    }
}

/// A row with these open squares. The listing steps over no row, so the next is always 1 away.
fn row_with(allowed: u32) -> FreeRow {
    FreeRow { allowed, gap: 1 }
}

/// Whether each of the rows `below` has a square left, and each free column a row.
fn passes_forward_check(partial: Partial, below: &[u32]) -> bool {
    let mut reached_columns = 0;
    let mut has_closed_row = false;
    for open in partial.look_ahead(below.iter().copied().map(row_with)) {
        reached_columns |= open;
        has_closed_row |= open == 0;
    }
    !has_closed_row && reached_columns == partial.free_columns
}

impl Solutions {
    /// Whether some solution starts with the current queens of the top `rows` rows.
    fn has_witness(&mut self, rows: usize) -> bool {
        let queens = &self.current.columns()[..rows];
        let agrees = |witness: Solution| witness.columns().starts_with(queens);
        if self.witness.is_some_and(agrees) {
            return true;
        }
        let mut open = self.open;
        for (row, &column) in queens.iter().enumerate() {
            open = open.with_queen(row, usize::from(column));
        }
        self.witness = open.completed().map(Solution::of);
        // If the first try fails, one proof for the whole board may save one for each square of the
        // top row.
        let has_first_try_failed = !self.has_sought_witness && self.witness.is_none();
        if has_first_try_failed && self.open.completed().is_none() {
            self.levels.clear();
        }
        self.has_sought_witness = true;
        self.witness.is_some()
    }
}

impl Iterator for Solutions {
    type Item = Solution;

    fn next(&mut self) -> Option<Solution> {
        if self.open.size() == 0 {
            // The 0×0 board has one solution, with no queens.
            return self.levels.pop().map(|_| self.current);
        }
        loop {
            let depth = self.levels.len().checked_sub(1)?;
            let level = &mut self.levels[depth];
            if level.untried == 0 {
                self.levels.pop();
                continue;
            }
            let column = level.untried.trailing_zeros() as usize;
            level.untried ^= 1 << column;
            self.current.columns[depth] = column as u8;
            let below = &self.open.rows()[depth + 1..];
            let Some(&next) = below.first() else {
                return Some(self.current);
            };
            let partial = level
                .partial
                .with_queen(row_with(self.open.rows()[depth]), column);
            let untried = partial.open(row_with(next));
            if untried != 0
                && passes_forward_check(partial, below)
                && (depth >= self.witnessed_rows || self.has_witness(depth + 1))
            {
                self.levels.push(ListingLevel { partial, untried });
            }
        }
    }
}

impl FusedIterator for Solutions {}
