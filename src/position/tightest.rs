//! A search that always fills the tightest line: the row or column with the fewest open squares.
//!
//! Each step costs far more than one of the batched search in `bitmask`. But it meets a contradiction
//! wherever on the board that lies, so on a tight position it takes far fewer.

use super::Open;
use crate::board::{MAX_SIZE, bits};

/// After so many steps without a solution, it is worth narrowing a board to see if it can have one.
const STEPS_BEFORE_NARROWING: u64 = 500;
/// The same for the slower test of crowding.
const STEPS_BEFORE_TOLLS: u64 = 20_000;
/// A search for one solution that has taken so many steps solves the linear program, once.
const STEPS_BEFORE_PROGRAM: u64 = 100_000;
/// A search for one solution takes a side trip this often, of a quarter as many steps.
const STEPS_BETWEEN_TRIPS: u64 = 4096;

impl Open {
    /// The open squares of the tightest line, as rows and columns. They start from its square
    /// number `first`, and wrap around. Some row must be free.
    pub fn tightest_line(&self, first: u32) -> impl Iterator<Item = (usize, usize)> + use<> {
        let (mut fewest, mut tightest_row) = (u32::MAX, 0);
        // All the columns are counted at once: `digits[k]` has bit k of each one's count.
        let mut digits = [0; 6];
        for row in bits(self.free_rows) {
            let squares = self.rows[row].count_ones();
            if squares < fewest {
                (fewest, tightest_row) = (squares, row);
            }
            digits.iter_mut().fold(self.rows[row], |carry, digit| {
                *digit ^= carry;
                carry & !*digit
            });
        }
        // From the highest digit down, keep the columns that have a 0 there, if any do.
        let (mut columns, mut in_column) = (self.free_columns, 0);
        for digit in digits.into_iter().rev() {
            let lower = columns & !digit;
            in_column = 2 * in_column + u32::from(lower == 0);
            columns = if lower == 0 { columns } else { lower };
        }
        let (is_row, column) = (fewest <= in_column, columns.trailing_zeros() as usize);
        let squares = match is_row {
            true => self.rows[tightest_row],
            false => bits(self.free_rows)
                .map(|row| u32::from(self.has(row, column)) << row)
                .sum(),
        };
        let along =
            bits(squares.rotate_right(first)).map(move |at| (at + first as usize) % MAX_SIZE);
        along.map(move |at| {
            if is_row {
                (tightest_row, at)
            } else {
                (at, column)
            }
        })
    }

    /// Whether it is crowded. A short search comes first, since most boards have a solution at hand.
    /// A sample's estimate cannot stand in for that: on a crowded board the sample dies early.
    pub fn is_hopeless(&self) -> bool {
        let mut search = Search::default();
        let end = search.run(self, &mut |it| {
            it.solutions == 0 && it.steps < STEPS_BETWEEN_TRIPS
        });
        search.solutions == 0 && end.is_none() && self.is_crowded()
    }

    /// One solution, with a queen in every row.
    ///
    /// An unlucky early queen can leave a vast dead end to search. So now and then a short search
    /// in a random order starts afresh. Only the main search can show that there is no solution.
    pub fn completed(&self) -> Option<Self> {
        let (mut main, mut side_trip) = (Search::default(), Search::default());
        main.run(self, &mut |main| {
            if main.steps % STEPS_BETWEEN_TRIPS == STEPS_BETWEEN_TRIPS - 1 {
                let random = Some(fastrand::Rng::with_seed(main.steps));
                side_trip = Search {
                    random,
                    ..Search::default()
                };
                side_trip.run(self, &mut |trip| {
                    trip.solutions == 0 && trip.steps < STEPS_BETWEEN_TRIPS / 4
                });
            }
            main.solutions + side_trip.solutions == 0
                && !(main.steps == STEPS_BEFORE_PROGRAM && self.is_crowded())
        });
        main.latest.or(side_trip.latest)
    }
}

#[derive(Default)]
pub(crate) struct Search {
    /// The queens tried.
    pub steps: u64,
    pub solutions: u64,
    latest: Option<Open>,
    /// Picks the square of each line to try first. Without it they go in order.
    random: Option<fastrand::Rng>,
}

impl Search {
    /// Visits the solutions of `open`. Before each step it asks `goes_on`, and if that says no, it
    /// gives up with `None`.
    pub fn run(&mut self, open: &Open, goes_on: &mut impl FnMut(&Self) -> bool) -> Option<()> {
        if open.free_rows == 0 {
            self.solutions += 1;
            self.latest = Some(*open);
            return Some(());
        }
        let (first_step, earlier_solutions, mut barren) = (self.steps, self.solutions, 0);
        let first = self
            .random
            .as_mut()
            .map_or(0, |random| random.u32(..u32::BITS));
        for (row, column) in open.tightest_line(first) {
            // Twenty rows with nineteen columns between them would take years to search.
            if self.solutions == earlier_solutions {
                let before = std::mem::replace(&mut barren, self.steps - first_step);
                let has_just_passed = |steps| (before..barren).contains(&steps);
                if has_just_passed(STEPS_BEFORE_NARROWING) && open.narrowed().is_none()
                    || has_just_passed(STEPS_BEFORE_TOLLS) && open.is_plainly_crowded()
                {
                    break;
                }
            }
            goes_on(self).then_some(())?;
            self.steps += 1;
            self.run(&open.with_queen(row, column), goes_on)?;
        }
        Some(())
    }
}
