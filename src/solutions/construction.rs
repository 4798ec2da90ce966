//! One solution of an empty board of any size, without a search. `nqueens solve` uses it above
//! n = 32.

use crate::error::{Error, Result};

/// The largest board that [`solve`] takes.
pub const MAX_SOLVE_SIZE: usize = 10_000_000;

/// One solution of the empty n×n board: the column of each row's queen, from 0, top row first.
/// There is none for n = 2 and 3. For a position, see [`Board::solve`](crate::Board::solve).
///
/// ```
/// assert_eq!(n_queens::solve(4)?, Some(vec![1, 3, 0, 2]));
/// assert_eq!(n_queens::solve(3)?, None);
/// # Ok::<(), n_queens::Error>(())
/// ```
///
/// # Errors
/// If `n` is above [`MAX_SOLVE_SIZE`].
pub fn solve(n: usize) -> Result<Option<Vec<u32>>> {
    if n > MAX_SOLVE_SIZE {
        return Err(Error::invalid(format!(
            "size {n} is too large: use 0 to {MAX_SOLVE_SIZE}"
        )));
    }
    Ok((n != 2 && n != 3).then(|| staircases(n as u32)))
}

/// Queens go down in two staircases of knight's moves: over the odd columns, then the even ones.
/// If n leaves 2 or 3 when divided by 6, the two share a diagonal, and a few queens must move.
fn staircases(n: u32) -> Vec<u32> {
    let from = |first: u32| (first..n).step_by(2);
    match n % 6 {
        2 => from(1).chain([2, 0]).chain(from(6)).chain([4]).collect(),
        3 => from(3).chain([1]).chain(from(4)).chain([0, 2]).collect(),
        _ => from(1).chain(from(0)).collect(),
    }
}
