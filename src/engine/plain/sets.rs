//! The `sets` engine: a recursion over rows, with a set for each kind of line that a queen takes.

use crate::board::Board;
use crate::engine::{Stop, Subtotal};
use std::collections::BTreeSet;

/// The columns and the diagonals that have a queen, and what has been counted so far.
#[derive(Default)]
struct SetsSearch {
    columns: BTreeSet<usize>,
    sums: BTreeSet<usize>,
    differences: BTreeSet<isize>,
    subtotal: Subtotal,
}

/// Counts the solutions whose top row has its queen in column `first`.
pub(super) fn count_with_first_queen(board: &Board, first: usize, stop: &Stop) -> Option<Subtotal> {
    let mut search = SetsSearch::default();
    search.try_queen(board, 0, first, stop)?;
    Some(search.subtotal)
}

impl SetsSearch {
    /// Puts a queen on a square if she is safe there, and counts the ways to fill the rows below.
    fn try_queen(&mut self, board: &Board, row: usize, column: usize, stop: &Stop) -> Option<()> {
        let sum = row + column;
        let difference = row as isize - column as isize;
        if !board.allows(row, column)
            || self.columns.contains(&column)
            || self.sums.contains(&sum)
            || self.differences.contains(&difference)
        {
            return stop.check();
        }
        self.subtotal.steps += 1;
        if row + 1 == board.size() {
            self.subtotal.sum += 1;
            return Some(());
        }
        self.columns.insert(column);
        self.sums.insert(sum);
        self.differences.insert(difference);
        for next in 0..board.size() {
            self.try_queen(board, row + 1, next, stop)?;
        }
        self.columns.remove(&column);
        self.sums.remove(&sum);
        self.differences.remove(&difference);
        Some(())
    }
}
