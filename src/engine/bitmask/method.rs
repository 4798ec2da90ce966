//! The ways to search a position, and a sample that says which is cheapest.
//!
//! The sample is seeded, so every machine chooses alike. None of this changes a sum.

use super::search::{self, LOOK_AHEAD};
use crate::board::bits;
use crate::engine::{Stop, Subtotal};
use crate::position::{Open, Partial, Row, Search};
use crate::simd::Backend;

/// How many boards of each depth a sample keeps.
const SAMPLE_WIDTH: usize = 48;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Method {
    /// The batched search, from the top row down.
    Down,
    /// The same from the bottom row up.
    Up,
    /// One board at a time, always filling the row or column with the fewest open squares.
    Tightest,
}

impl Method {
    /// The free rows, in the order in which this method would rather have them filled.
    pub fn order(self, open: &Open) -> Vec<usize> {
        let mut rows: Vec<usize> = bits(open.free_rows).collect();
        match self {
            Self::Down => {}
            Self::Up => rows.reverse(),
            Self::Tightest => rows.sort_by_key(|&row| open.rows()[row].count_ones()),
        }
        rows
    }

    pub fn count(self, open: &Open, backend: Backend, stop: &Stop) -> Option<Subtotal> {
        if self != Self::Tightest {
            let rows = Row::all(open, &self.order(open));
            return search::complete(Partial::new(open), &rows, backend, stop);
        }
        let mut search = Search::default();
        search.run(open, &mut |_| stop.check().is_some())?;
        Some(Subtotal {
            sum: search.solutions.into(),
            steps: search.steps.into(),
        })
    }

    /// Counts by plain recursion, for an audit. In place of the tightest line it takes the tightest row.
    pub fn recount(self, open: &Open, stop: &Stop) -> Option<Subtotal> {
        let order = self.order(open);
        let (Self::Tightest, Some(&row)) = (self, order.first()) else {
            return search::complete_plainly(Partial::new(open), &Row::all(open, &order), stop);
        };
        stop.check()?;
        let mut all = Subtotal::default();
        for column in bits(open.rows()[row]) {
            all += self.recount(&open.with_queen(row, column), stop)?;
        }
        Some(all)
    }

    /// The boards that the next step can lead to.
    pub fn children(self, open: &Open) -> Vec<Open> {
        let squares: Vec<(usize, usize)> = match self {
            _ if open.free_rows == 0 => Vec::new(),
            Self::Tightest => open.tightest_line(0).collect(),
            Self::Down | Self::Up => {
                let row = self.order(open)[0];
                bits(open.rows()[row]).map(|column| (row, column)).collect()
            }
        };
        squares
            .into_iter()
            .map(|(row, column)| open.with_queen(row, column))
            .collect()
    }

    /// About how long a count takes on one thread. The time of a step was measured on AVX2.
    pub fn seconds(self, open: &Open) -> f64 {
        if self == Self::Tightest {
            return 90e-9 * steps(*open, |open, _, found| found.extend(self.children(open)));
        }
        let rows = Row::all(open, &self.order(open));
        1.1e-9
            * steps(Partial::new(open), |partial, depth, found| {
                let rows = &rows[depth..];
                let mut ahead = partial.look_ahead(rows.iter().copied()).take(LOOK_AHEAD);
                if let Some(&row) = rows.first().filter(|_| ahead.all(|open| open != 0)) {
                    found.extend(bits(partial.open(row)).map(|at| partial.with_queen(row, at)));
                }
            })
    }
}

/// About the size of a search tree. It goes down a level at a time, keeping a few boards of each
/// at random, and takes those to stand for the whole level.
fn steps<T>(root: T, add_children: impl Fn(&T, usize, &mut Vec<T>)) -> f64 {
    let mut random = fastrand::Rng::with_seed(0);
    let (mut sample, mut children) = (vec![root], Vec::new());
    let (mut level_size, mut steps, mut depth) = (1.0, 0.0, 0);
    while !sample.is_empty() {
        sample
            .iter()
            .for_each(|parent| add_children(parent, depth, &mut children));
        level_size *= children.len() as f64 / sample.len() as f64;
        steps += level_size;
        depth += 1;
        sample.clear();
        while sample.len() < SAMPLE_WIDTH && !children.is_empty() {
            // Drawn as a `u32`, since a `usize` would differ on a 32-bit machine.
            sample.push(children.swap_remove(random.u32(..children.len() as u32) as usize));
        }
        children.clear();
    }
    steps
}
