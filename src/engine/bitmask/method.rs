//! The ways to search a position, and an estimate of the time that each takes.
//!
//! The survey picks the cheapest, and the plan then runs it on each unit. The estimate is seeded, so
//! every machine chooses alike. No choice changes a sum.

use super::search::{self, LOOK_AHEAD};
use crate::board::bits;
use crate::engine::{Stop, Subtotal};
use crate::position::{FreeRow, Open, Partial, TightestSearch};
use crate::simd::Backend;

/// The number of boards of each depth that a sample keeps.
const SAMPLE_WIDTH: usize = 48;
/// The time of a step of the batched search, as measured on AVX2.
const BATCHED_STEP_SECONDS: f64 = 1.1e-9;
/// The time of a step of the search of the tightest lines, on the same machine.
const TIGHTEST_STEP_SECONDS: f64 = 90e-9;

/// A way to search.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Method {
    /// The batched search, from the top row down.
    Down,
    /// The batched search, from the bottom row up.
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

    /// Counts the solutions of `open`, or returns `None` if it is told to stop.
    pub fn count(self, open: &Open, backend: Backend, stop: &Stop) -> Option<Subtotal> {
        match self {
            Self::Down | Self::Up => {
                let rows = FreeRow::all(open, &self.order(open));
                search::complete(Partial::new(open), &rows, backend, stop)
            }
            Self::Tightest => {
                let mut search = TightestSearch::default();
                search.run(open, &mut |_| stop.check().is_some())?;
                Some(Subtotal {
                    sum: search.solutions.into(),
                    steps: search.steps.into(),
                })
            }
        }
    }

    /// Counts by plain recursion, for an audit. In place of the tightest line it takes the tightest
    /// row.
    pub fn recount(self, open: &Open, stop: &Stop) -> Option<Subtotal> {
        let order = self.order(open);
        if self != Self::Tightest || order.is_empty() {
            let rows = FreeRow::all(open, &order);
            return search::complete_plainly(Partial::new(open), &rows, stop);
        }
        stop.check()?;
        let row = order[0];
        let mut subtotal = Subtotal::default();
        for column in bits(open.rows()[row]) {
            subtotal += self.recount(&open.with_queen(row, column), stop)?;
        }
        Some(subtotal)
    }

    /// The boards that the next step can lead to.
    pub fn children(self, open: &Open) -> Vec<Open> {
        if open.free_rows == 0 {
            return Vec::new();
        }
        match self {
            Self::Down | Self::Up => {
                let row = self.order(open)[0];
                bits(open.rows()[row])
                    .map(|column| open.with_queen(row, column))
                    .collect()
            }
            Self::Tightest => open
                .tightest_line(0)
                .map(|(row, column)| open.with_queen(row, column))
                .collect(),
        }
    }

    /// About how long a count takes on one thread.
    pub fn seconds(self, open: &Open) -> f64 {
        match self {
            Self::Down | Self::Up => {
                let rows = FreeRow::all(open, &self.order(open));
                let steps = estimate_steps(Partial::new(open), |&partial, depth, children| {
                    add_batched_children(partial, &rows[depth..], children);
                });
                BATCHED_STEP_SECONDS * steps
            }
            Self::Tightest => {
                let steps = estimate_steps(*open, |parent, _, children| {
                    children.extend(self.children(parent));
                });
                TIGHTEST_STEP_SECONDS * steps
            }
        }
    }
}

/// Adds the boards that the batched search makes from `partial`, which has `rows` left to fill.
/// It makes none if its look-ahead finds a closed row.
fn add_batched_children(partial: Partial, rows: &[FreeRow], children: &mut Vec<Partial>) {
    let Some(&row) = rows.first() else {
        return;
    };
    let mut ahead = partial.look_ahead(rows.iter().copied()).take(LOOK_AHEAD);
    if ahead.all(|squares| squares != 0) {
        children.extend(bits(partial.open(row)).map(|column| partial.with_queen(row, column)));
    }
}

/// Estimates the size of a search tree. It goes down a level at a time, keeps a few boards of each
/// level at random, and takes those to stand for the whole level.
///
/// `add_children` gets a board and its depth, and adds the board's children to a list.
fn estimate_steps<T>(root: T, add_children: impl Fn(&T, usize, &mut Vec<T>)) -> f64 {
    let mut random = fastrand::Rng::with_seed(0);
    let mut sample = vec![root];
    let mut children = Vec::new();
    let mut level_size = 1.0;
    let mut steps = 0.0;
    let mut depth = 0;
    while !sample.is_empty() {
        for parent in &sample {
            add_children(parent, depth, &mut children);
        }
        level_size *= children.len() as f64 / sample.len() as f64;
        steps += level_size;
        depth += 1;

        sample.clear();
        while sample.len() < SAMPLE_WIDTH && !children.is_empty() {
            // The index is drawn as a `u32`, since a `usize` would differ on a 32-bit machine.
            let index = random.u32(..children.len() as u32);
            sample.push(children.swap_remove(index as usize));
        }
        children.clear();
    }
    steps
}
