//! Positions whose queens would all crowd onto too few diagonals, as when a quadrant is blocked.
//!
//! Put a toll on each column and each diagonal, and let a queen pay those of her three lines. A
//! solution takes no line twice, so its queens pay at most all the tolls together. If even the
//! cheapest open square of each row adds up to more than that, there is no solution.
//!
//! Any tolls give a sound test, so they can be found loosely: spread a fraction of a queen over each
//! open square, and keep scaling each line until it holds one queen, or a diagonal at most one. The
//! more a line had to be scaled down, the higher its toll.

use super::Open;
use crate::board::{MAX_SIZE, bits};

const ROWS: usize = 0;
const COLUMNS: usize = 1;
/// Rounds of scaling between two tests, and the most tests.
const ROUNDS: usize = 10;
const TESTS: usize = 20;

/// Something for each row, each column, and each diagonal of the two directions.
type PerLine<T> = [[T; 2 * MAX_SIZE]; 4];

impl Open {
    /// Whether tolls prove that there is no solution. It takes about a millisecond.
    pub fn is_crowded(&self) -> bool {
        let in_row = |row: usize| {
            let open = bits(self.rows[row]);
            open.map(move |column| [row, column, row + column, MAX_SIZE + row - column])
        };
        let squares: Vec<[usize; 4]> = (0..self.size).flat_map(in_row).collect();
        let mut scales: PerLine<f64> = [[1.0; 2 * MAX_SIZE]; 4];
        (0..TESTS).any(|_| {
            (0..4 * ROUNDS).for_each(|step| rescale(&mut scales, step % 4, &squares));
            // Whole numbers keep the test exact. A diagonal may stay empty, so its toll must not be
            // negative, and it is not: its scale is at most 1.
            let tolls =
                scales.map(|kind| kind.map(|scale| i64::from((-1024.0 * scale.ln()) as i32)));
            let price = |lines: [usize; 4]| (COLUMNS..4).map(|kind| tolls[kind][lines[kind]]).sum();
            let cheapest = |row| in_row(row).map(price).min().unwrap_or(i64::from(i32::MAX));
            (0..self.size).map(cheapest).sum::<i64>() > tolls[COLUMNS..].as_flattened().iter().sum()
        })
    }
}

fn rescale(scales: &mut PerLine<f64>, kind: usize, squares: &[[usize; 4]]) {
    let mut queens = [0.0; 2 * MAX_SIZE];
    for lines in squares {
        queens[lines[kind]] += (0..4).map(|kind| scales[kind][lines[kind]]).product::<f64>();
    }
    let most = if kind == ROWS || kind == COLUMNS { f64::MAX } else { 1.0 };
    for (scale, queens) in scales[kind].iter_mut().zip(queens).filter(|&(_, queens)| queens > 0.0) {
        *scale = (*scale / queens).min(most);
    }
}
