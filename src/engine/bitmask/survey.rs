//! A look at a board before it is counted: what is forced, and which way is cheapest.

use super::method::Method;
use crate::board::Board;
use crate::position::Open;

/// With at most this many free rows, any way is as quick as choosing one.
const FEW_ROWS: u32 = 10;
/// Another way must promise this share of the time or less. Samples are rough.
const CLEAR_GAIN: f64 = 0.8;

#[derive(Clone, Copy)]
pub(crate) struct Survey {
    /// The narrowed position, or `None` if it was shown to have no solution.
    pub(super) open: Option<Open>,
    /// Whether the method is for the transposed board, so that it goes by columns.
    pub(super) by_columns: bool,
    pub(super) method: Method,
    /// About the time of the count on one thread, or `None` for an empty board.
    pub seconds: Option<f64>,
}

impl Survey {
    pub fn of(board: &Board) -> Self {
        let given = Open::of(board);
        let mut best = Self {
            open: Some(given),
            by_columns: false,
            method: Method::Down,
            seconds: None,
        };
        if board.is_empty() {
            return best;
        }
        best = Self {
            open: given.narrowed(),
            seconds: Some(0.0),
            ..best
        };
        let Some(open) = best
            .open
            .filter(|open| open.free_rows.count_ones() > FEW_ROWS)
        else {
            return best;
        };
        let ways = [
            (false, Method::Down),
            (false, Method::Up),
            (true, Method::Down),
            (true, Method::Up),
            (false, Method::Tightest),
        ];
        let mut to_beat = f64::INFINITY;
        for (by_columns, method) in ways {
            let open = if by_columns { open.transposed() } else { open };
            let seconds = method.seconds(&open) / if open.is_symmetric() { 2.0 } else { 1.0 };
            if seconds < to_beat {
                best = Self {
                    by_columns,
                    method,
                    seconds: Some(seconds),
                    ..best
                };
                to_beat = seconds * CLEAR_GAIN;
            }
        }
        if open.is_hopeless() {
            return Self {
                open: None,
                seconds: Some(0.0),
                ..best
            };
        }
        if best.method == Method::Tightest {
            // It takes rows and columns alike, but its units are cut along one or the other.
            best.by_columns = fewest_squares(&open.transposed()) < fewest_squares(&open);
        }
        best
    }
}

/// The numbers of open squares in the free rows, least first.
fn fewest_squares(open: &Open) -> Vec<u32> {
    Method::Tightest
        .order(open)
        .iter()
        .map(|&row| open.rows()[row].count_ones())
        .collect()
}
