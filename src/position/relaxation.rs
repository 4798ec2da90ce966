//! A proof that a position has no solution because not even fractions of queens fit: its linear
//! relaxation is infeasible. That happens when all the queens would crowd onto too few diagonals, as
//! when a quadrant is blocked. The searches of `tightest.rs` ask for the proof once they grow long.
//!
//! **The proof** is a Farkas certificate. Give each column and each diagonal a number, its dual
//! variable, and let a square cost the sum of those of its three lines. A solution takes every column
//! once and no diagonal twice, so its queens cost at most all the dual variables together. If even the
//! cheapest open squares of the rows cost more than that, there is no solution.
//!
//! **Finding the dual variables** is a least-squares problem. Put a fraction of a queen on each open
//! square. A line's excess is how far its queens add up to more than 1, and in a row or a column a
//! shortage counts too. Minimize the sum of the squared excesses, each over its line's number of open
//! squares. If the minimum is above 0, then the excesses there, divided likewise, are a certificate.
//! The minimum is found by accelerated projected gradient descent (FISTA: Beck and Teboulle, 2009).
//!
//! The descent only proposes dual variables. They are checked in whole numbers, so neither rounding
//! nor a descent that ends early can lose a solution.

use super::Open;
use crate::board::{MAX_SIZE, bits};

/// The lines are numbered: first the rows, then the columns, then the diagonals of each direction.
const FIRST_COLUMN: usize = MAX_SIZE;
const FIRST_DIAGONAL: usize = 2 * MAX_SIZE;
const FIRST_ANTIDIAGONAL: usize = 4 * MAX_SIZE;
const LINE_COUNT: usize = 6 * MAX_SIZE;

/// The rounds of descent between two checks of the dual variables.
const ROUNDS_PER_CHECK: usize = 10;
/// The length of a step against the gradient. A square is in four lines, so a longer one could diverge.
const STEP_LENGTH: f64 = 0.25;
/// The fractional queens fit if no line's excess is larger than this.
const TOLERANCE: f64 = 1e-6;
/// The largest dual variable is scaled to this, and then all are rounded to whole numbers.
const LARGEST_DUAL: f64 = 1e12;

/// A value for each line.
type PerLine<T> = [T; LINE_COUNT];

/// How long to look for a certificate.
#[derive(Clone, Copy)]
pub(super) enum Effort {
    /// A test that is cheap enough to repeat during a search. It misses the close cases.
    Quick,
    /// A test to make once. It mostly ends within a thousand rounds, with a certificate or with queens
    /// that fit. The closest cases take seconds, but their search could take years.
    Thorough,
}

impl Effort {
    fn most_rounds(self) -> usize {
        match self {
            Self::Quick => 300,
            Self::Thorough => 1_000_000,
        }
    }
}

/// The numbers of the row, the column and the two diagonals of a square.
fn lines_through(row: usize, column: usize) -> [usize; 4] {
    [
        row,
        FIRST_COLUMN + column,
        FIRST_DIAGONAL + MAX_SIZE + row - column,
        FIRST_ANTIDIAGONAL + row + column,
    ]
}

impl Open {
    /// Whether it can be shown that not even fractional queens fit, so that there is no solution.
    pub(super) fn is_relaxation_infeasible(&self, effort: Effort) -> bool {
        let mut descent = Descent::new(self);
        for round in 1..=effort.most_rounds() {
            let excesses = descent.excesses();
            let duals = descent.duals(&excesses);
            if round.is_multiple_of(ROUNDS_PER_CHECK) {
                if self.is_refuted_by(&to_whole_numbers(&duals)) {
                    return true;
                }
                if largest_magnitude(&excesses) < TOLERANCE {
                    return false;
                }
            }
            descent.step(&duals);
        }
        false
    }

    /// Whether `duals` are a Farkas certificate. The answer is sound whatever they are.
    pub(super) fn is_refuted_by(&self, duals: &PerLine<i64>) -> bool {
        // A diagonal may stay empty, so its dual variable must not be negative.
        let mut duals = *duals;
        for dual in &mut duals[FIRST_DIAGONAL..] {
            *dual = (*dual).max(0);
        }
        let of_columns: i64 = duals[FIRST_COLUMN..][..self.size].iter().sum();
        let of_diagonals: i64 = duals[FIRST_DIAGONAL..].iter().sum();

        let mut least_cost = 0;
        for (row, &squares) in self.rows().iter().enumerate() {
            let cost = |column| {
                let [_row, column, diagonal, antidiagonal] = lines_through(row, column);
                duals[column] + duals[diagonal] + duals[antidiagonal]
            };
            let Some(cheapest) = bits(squares).map(cost).min() else {
                return true;
            };
            least_cost += cheapest;
        }
        least_cost > of_columns + of_diagonals
    }
}

/// An open square, with its fraction of a queen.
struct FractionalQueen {
    lines: [usize; 4],
    /// The fraction that the last step arrived at.
    fraction: f64,
    /// That fraction, carried further by the momentum. The next step starts here.
    extrapolated: f64,
}

/// The state of the gradient descent.
struct Descent {
    queens: Vec<FractionalQueen>,
    /// The number of open squares in each line.
    lengths: PerLine<f64>,
    steps_taken: f64,
}

impl Descent {
    /// A descent that starts with nothing on any square.
    fn new(open: &Open) -> Self {
        let mut queens = Vec::new();
        let mut lengths = [0.0; LINE_COUNT];
        for (row, &squares) in open.rows().iter().enumerate() {
            for column in bits(squares) {
                let lines = lines_through(row, column);
                for line in lines {
                    lengths[line] += 1.0;
                }
                queens.push(FractionalQueen {
                    lines,
                    fraction: 0.0,
                    extrapolated: 0.0,
                });
            }
        }
        Self {
            queens,
            lengths,
            steps_taken: 0.0,
        }
    }

    /// The excess of each line. That of a line with no open square is 0.
    fn excesses(&self) -> PerLine<f64> {
        let mut excesses = self.lengths.map(|length| -length.min(1.0));
        for queen in &self.queens {
            for line in queen.lines {
                excesses[line] += queen.extrapolated;
            }
        }
        for excess in &mut excesses[FIRST_DIAGONAL..] {
            *excess = excess.max(0.0);
        }
        excesses
    }

    /// Each line's excess over its number of open squares.
    fn duals(&self, excesses: &PerLine<f64>) -> PerLine<f64> {
        std::array::from_fn(|line| excesses[line] / self.lengths[line].max(1.0))
    }

    /// Moves each fraction against its gradient, which is the sum of the dual variables of its lines.
    fn step(&mut self, duals: &PerLine<f64>) {
        let momentum = self.steps_taken / (self.steps_taken + 3.0);
        for queen in &mut self.queens {
            let gradient: f64 = queen.lines.iter().map(|&line| duals[line]).sum();
            let fraction = (queen.extrapolated - STEP_LENGTH * gradient).max(0.0);
            queen.extrapolated = fraction + momentum * (fraction - queen.fraction);
            queen.fraction = fraction;
        }
        self.steps_taken += 1.0;
    }
}

fn largest_magnitude(values: &PerLine<f64>) -> f64 {
    values.iter().map(|value| value.abs()).fold(0.0, f64::max)
}

/// Scales the dual variables and rounds them. A certificate stays one at any positive scale.
fn to_whole_numbers(duals: &PerLine<f64>) -> PerLine<i64> {
    let largest = largest_magnitude(duals).max(f64::MIN_POSITIVE);
    duals.map(|dual| (dual / largest * LARGEST_DUAL) as i64)
}
