//! Positions whose queens would all crowd onto too few diagonals, as when a quadrant is blocked.
//!
//! Put a toll on each column and each diagonal, and let a queen pay those of her three lines. A
//! solution takes no line twice, so its queens pay at most all the tolls together. If even the
//! cheapest open square of each row adds up to more than that, there is no solution.
//!
//! Such tolls exist just if not even fractional queens fit, and a linear program then finds them.
//! Any tolls give a sound test, so a quick guess comes first: spread a fraction of a queen over each
//! open square, and keep scaling each line until it holds one queen, or a diagonal at most one. The
//! more a line had to be scaled down, the higher its toll.

use super::Open;
use crate::board::{MAX_SIZE, bits};
use microlp::{ComparisonOp, LinearExpr, OptimizationDirection, Problem};
use std::array::from_fn;

const ROWS: usize = 0;
const COLUMNS: usize = 1;
/// Rounds of scaling between two tests, and the most tests.
const ROUNDS: usize = 10;
const TESTS: usize = 20;

/// Something for each row, each column, and each diagonal of the two directions.
type PerLine<T> = [[T; 2 * MAX_SIZE]; 4];

impl Open {
    /// Whether not even fractional queens fit, so that there is no solution.
    pub fn is_crowded(&self) -> bool {
        self.is_plainly_crowded()
            || self
                .best_tolls()
                .is_some_and(|tolls| self.cannot_pay(tolls))
    }

    /// The same by guessed tolls alone, which is far quicker but misses the close cases.
    pub fn is_plainly_crowded(&self) -> bool {
        let squares: Vec<_> = (0..self.size).flat_map(|row| self.lines_in(row)).collect();
        let mut scales: PerLine<f64> = [[1.0; 2 * MAX_SIZE]; 4];
        (0..TESTS).any(|_| {
            (0..4 * ROUNDS).for_each(|step| rescale(&mut scales, step % 4, &squares));
            self.cannot_pay(scales.map(|kind| kind.map(|scale| -scale.ln())))
        })
    }

    /// The four lines of each open square in a row.
    fn lines_in(&self, row: usize) -> impl Iterator<Item = [usize; 4]> {
        bits(self.rows[row]).map(move |column| [row, column, row + column, MAX_SIZE + row - column])
    }

    /// Fits as many fractional queens as it can. A line's toll is what more room in it would gain.
    fn best_tolls(&self) -> Option<PerLine<f64>> {
        let mut problem = Problem::new(OptimizationDirection::Maximize);
        let mut loads: PerLine<LinearExpr> = from_fn(|_| from_fn(|_| LinearExpr::empty()));
        for lines in (0..self.size).flat_map(|row| self.lines_in(row)) {
            let queen = problem.add_var(1.0, (0.0, f64::INFINITY));
            (0..4).for_each(|kind| loads[kind][lines[kind]].add(queen, 1.0));
        }
        let limits =
            loads.map(|kind| kind.map(|load| problem.add_constraint(load, ComparisonOp::Le, 1.0)));
        let solution = problem.solve().ok()?.into_solution().ok()?;
        Some(limits.map(|kind| kind.map(|limit| solution.dual(limit).unwrap_or(0.0))))
    }

    /// The proof itself. It is in whole numbers, so no rounding in the tolls can make it wrong.
    fn cannot_pay(&self, tolls: PerLine<f64>) -> bool {
        let mut tolls = tolls.map(|kind| kind.map(|toll| (toll.clamp(-1e6, 1e6) * 1e9) as i64));
        // A diagonal may stay empty, so its toll must not be negative.
        tolls[COLUMNS + 1..]
            .as_flattened_mut()
            .iter_mut()
            .for_each(|toll| *toll = 0.max(*toll));
        let price = |lines: [usize; 4]| {
            (COLUMNS..4)
                .map(|kind| tolls[kind][lines[kind]])
                .sum::<i64>()
        };
        let paid: Option<i64> = (0..self.size)
            .map(|row| self.lines_in(row).map(price).min())
            .sum();
        paid.is_none_or(|paid| paid > tolls[COLUMNS..].as_flattened().iter().sum())
    }
}

fn rescale(scales: &mut PerLine<f64>, kind: usize, squares: &[[usize; 4]]) {
    let mut queens = [0.0; 2 * MAX_SIZE];
    for lines in squares {
        queens[lines[kind]] += (0..4)
            .map(|kind| scales[kind][lines[kind]])
            .product::<f64>();
    }
    let most = if kind == ROWS || kind == COLUMNS {
        f64::MAX
    } else {
        1.0
    };
    for (scale, queens) in scales[kind]
        .iter_mut()
        .zip(queens)
        .filter(|&(_, queens)| queens > 0.0)
    {
        *scale = (*scale / queens).min(most);
    }
}
