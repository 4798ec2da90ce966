//! The `array` engine: a loop that keeps each row's column and tests a queen against all above it.

use crate::board::Board;
use crate::engine::{Stop, Subtotal};

/// Counts the solutions whose top row has its queen in column `first`.
pub(super) fn count_with_first_queen(board: &Board, first: usize, stop: &Stop) -> Option<Subtotal> {
    let n = board.size();
    let mut subtotal = Subtotal::default();
    let mut columns: Vec<usize> = Vec::with_capacity(n);
    let mut candidate = first;
    loop {
        let row = columns.len();
        if row == n || candidate == n {
            // The board is full, or the row is exhausted, so take the last queen back and move it on.
            stop.check()?;
            subtotal.sum += u128::from(row == n);
            candidate = columns.pop()? + 1;
        } else if board.allows(row, candidate) && is_safe(&columns, candidate) {
            subtotal.steps += 1;
            columns.push(candidate);
            candidate = 0;
        } else {
            candidate += 1;
        }
        if columns.is_empty() {
            return Some(subtotal);
        }
    }
}

/// Whether a queen in the next row and this column escapes all the earlier ones.
fn is_safe(columns: &[usize], column: usize) -> bool {
    let row = columns.len();
    let mut queens = columns.iter().enumerate();
    queens.all(|(above, &other)| other != column && other.abs_diff(column) != row - above)
}
