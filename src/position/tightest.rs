//! A backtracking search that always fills the tightest line: the row or column with the fewest open
//! squares. This is the "minimum remaining values" heuristic. Solving and listing use it, and so
//! does the `bitmask` engine on mostly blocked boards.
//!
//! Each step costs far more than one of the batched search in `bitmask`. But this search meets a
//! contradiction wherever on the board that lies, so on a tight position it takes far fewer steps.

use super::Open;
use super::relaxation::Effort;
use crate::board::{MAX_SIZE, bits};
use fastrand::Rng;

/// After so many steps below a board without a solution, the search narrows that board.
const STEPS_BEFORE_NARROWING: u64 = 500;
/// After so many, it makes a quick test of that board's linear relaxation, which is slower.
const STEPS_BEFORE_QUICK_TEST: u64 = 20_000;
/// A search for one solution that has taken so many steps makes the thorough test, once.
const STEPS_BEFORE_THOROUGH_TEST: u64 = 100_000;
/// A count makes the thorough test if a search of so many steps finds no solution.
const TRIAL_STEPS: u64 = 4096;
/// A search for one solution makes a randomized restart this often.
const STEPS_BETWEEN_RESTARTS: u64 = 4096;
/// A restart gives up after so many steps.
const RESTART_STEPS: u64 = 1024;

/// A row or a column, with the number of its open squares.
#[derive(Clone, Copy)]
struct CountedLine {
    index: usize,
    open_squares: u32,
}

/// The number of open squares in every column, bit-sliced so that all are counted at once:
/// element k has bit k of each column's count.
#[derive(Default)]
struct ColumnCounts([u32; 6]);

impl ColumnCounts {
    /// Adds 1 for each column in `squares`.
    #[inline]
    fn add(&mut self, squares: u32) {
        let mut carry = squares;
        for digit in &mut self.0 {
            *digit ^= carry;
            carry &= !*digit;
        }
    }

    /// The first of `columns` that has the least count.
    #[inline]
    fn least(&self, mut columns: u32) -> CountedLine {
        let mut open_squares = 0;
        // From the highest digit down, keep the columns that have a 0 there, if any do.
        for digit in self.0.into_iter().rev() {
            let with_zero = columns & !digit;
            open_squares = 2 * open_squares + u32::from(with_zero == 0);
            if with_zero != 0 {
                columns = with_zero;
            }
        }
        CountedLine {
            index: columns.trailing_zeros() as usize,
            open_squares,
        }
    }
}

impl Open {
    /// The open squares of the tightest line, each as a row and a column. They start from the line's
    /// square number `first`, and wrap around. Some row must be free.
    pub fn tightest_line(&self, first: u32) -> impl Iterator<Item = (usize, usize)> + use<> {
        let mut row = CountedLine {
            index: 0,
            open_squares: u32::MAX,
        };
        let mut column_counts = ColumnCounts::default();
        for index in bits(self.free_rows) {
            let open_squares = self.rows[index].count_ones();
            if open_squares < row.open_squares {
                row = CountedLine {
                    index,
                    open_squares,
                };
            }
            column_counts.add(self.rows[index]);
        }
        let column = column_counts.least(self.free_columns);

        let is_row = row.open_squares <= column.open_squares;
        let squares = if is_row {
            self.rows[row.index]
        } else {
            self.free_rows_open_in(column.index)
        };
        bits(squares.rotate_right(first)).map(move |bit| {
            let along = (bit + first as usize) % MAX_SIZE;
            if is_row {
                (row.index, along)
            } else {
                (along, column.index)
            }
        })
    }

    /// The mask of the free rows that have an open square in `column`.
    #[inline]
    fn free_rows_open_in(&self, column: usize) -> u32 {
        bits(self.free_rows)
            .map(|row| u32::from(self.has(row, column)) << row)
            .sum()
    }

    /// Whether a search would be long, and the linear relaxation shows that it would find nothing.
    ///
    /// A short search comes first, since most boards have a solution at hand. A sampled estimate
    /// cannot stand in for that search: on these boards the sample dies out early.
    pub fn is_futile_to_search(&self) -> bool {
        let mut trial = TightestSearch::default();
        let is_finished = trial.run_to_first_solution(self, TRIAL_STEPS).is_some();
        !is_finished && trial.solutions == 0 && self.is_relaxation_infeasible(Effort::Thorough)
    }

    /// One solution, with a queen in every row.
    ///
    /// An unlucky early queen can leave a vast dead end to search. So now and then a short search
    /// in a random order restarts from the top. Only the main search can show that there is no
    /// solution.
    pub fn completed(&self) -> Option<Self> {
        let mut from_restart = None;
        let mut main = TightestSearch::default();
        main.run(self, &mut |main| {
            if (main.steps + 1).is_multiple_of(STEPS_BETWEEN_RESTARTS) {
                from_restart = self.completed_by_restart(main.steps);
            }
            if main.solutions > 0 || from_restart.is_some() {
                return false;
            }
            let is_test_due = main.steps == STEPS_BEFORE_THOROUGH_TEST;
            !(is_test_due && self.is_relaxation_infeasible(Effort::Thorough))
        });
        main.latest_solution.or(from_restart)
    }

    /// One solution, if a short search in a random order finds any.
    fn completed_by_restart(&self, seed: u64) -> Option<Self> {
        let mut restart = TightestSearch {
            random: Some(Rng::with_seed(seed)),
            ..TightestSearch::default()
        };
        restart.run_to_first_solution(self, RESTART_STEPS);
        restart.latest_solution
    }

    /// Makes each test whose threshold the steps below this board have just passed, in going from
    /// `before` to `after`. Returns whether one of them shows that the board has no solution.
    #[inline]
    fn fails_a_due_test(&self, before: u64, after: u64) -> bool {
        let is_due = |threshold| (before..after).contains(&threshold);
        if is_due(STEPS_BEFORE_NARROWING) && self.narrowed().is_none() {
            return true;
        }
        is_due(STEPS_BEFORE_QUICK_TEST) && self.is_relaxation_infeasible(Effort::Quick)
    }
}

/// The state of one search.
#[derive(Default)]
pub(crate) struct TightestSearch {
    /// The number of queens tried.
    pub steps: u64,
    /// The number of solutions found.
    pub solutions: u64,
    latest_solution: Option<Open>,
    /// This picks the square of each line to try first. Without it the squares go in order.
    random: Option<Rng>,
}

impl TightestSearch {
    /// Visits the solutions of `open`. Before each step it asks `goes_on`, and if that says no, it
    /// gives up with `None`.
    pub fn run(&mut self, open: &Open, goes_on: &mut impl FnMut(&Self) -> bool) -> Option<()> {
        if open.free_rows == 0 {
            self.solutions += 1;
            self.latest_solution = Some(*open);
            return Some(());
        }
        let steps_at_start = self.steps;
        let solutions_at_start = self.solutions;
        let mut steps_at_last_look = 0;
        let first = match &mut self.random {
            Some(random) => random.u32(..u32::BITS),
            None => 0,
        };
        for (row, column) in open.tightest_line(first) {
            // Without these tests, twenty rows with nineteen columns would take years to search.
            if self.solutions == solutions_at_start {
                let steps_below = self.steps - steps_at_start;
                if open.fails_a_due_test(steps_at_last_look, steps_below) {
                    break;
                }
                steps_at_last_look = steps_below;
            }
            if !goes_on(self) {
                return None;
            }
            self.steps += 1;
            self.run(&open.with_queen(row, column), goes_on)?;
        }
        Some(())
    }

    /// As [`run`](Self::run), but it gives up once it has a solution, or after `most_steps`.
    fn run_to_first_solution(&mut self, open: &Open, most_steps: u64) -> Option<()> {
        self.run(open, &mut |search| {
            search.solutions == 0 && search.steps < most_steps
        })
    }
}
