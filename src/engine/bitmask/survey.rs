//! A survey is a look at a board before it is counted: what is forced, and which way to search is
//! cheapest. The choice of engine reads its time, and the `bitmask` plan follows its choice.

use super::method::Method;
use super::split::oriented;
use crate::board::Board;
use crate::position::Open;

/// With at most this many free rows, any way is as quick as choosing one.
const FEW_ROWS: usize = 10;
/// A later way must promise this share of the best time so far, or less, since samples are rough.
const CLEAR_GAIN: f64 = 0.8;

/// A method, and the side of the board that it works from.
#[derive(Clone, Copy)]
pub(super) struct Strategy {
    pub method: Method,
    /// Whether the method runs on the transposed board, so that it goes by columns.
    pub by_columns: bool,
}

impl Strategy {
    /// The strategy for a board that gives no reason for another.
    const USUAL: Self = Self::along_rows(Method::Down);

    /// The strategies in order of preference. `Tightest` takes rows and columns alike, so it is here
    /// once.
    const ALL: [Self; 5] = [
        Self::USUAL,
        Self::along_rows(Method::Up),
        Self::along_columns(Method::Down),
        Self::along_columns(Method::Up),
        Self::along_rows(Method::Tightest),
    ];

    const fn along_rows(method: Method) -> Self {
        Self {
            method,
            by_columns: false,
        }
    }

    const fn along_columns(method: Method) -> Self {
        Self {
            method,
            by_columns: true,
        }
    }

    /// About how long a count takes on one thread. Only half of a symmetric position is searched.
    pub(super) fn seconds(self, open: Open) -> f64 {
        let open = oriented(open, self.by_columns);
        let seconds = self.method.seconds(&open);
        if open.is_symmetric() {
            seconds / 2.0
        } else {
            seconds
        }
    }
}

/// What a look at a board found.
#[derive(Clone, Copy)]
pub(crate) struct Survey {
    /// The narrowed position, or `None` if it was shown to have no solution.
    pub(super) open: Option<Open>,
    pub(super) strategy: Strategy,
    /// About the time of the count on one thread, or `None` for an empty board.
    pub seconds: Option<f64>,
}

impl Survey {
    pub fn of(board: &Board) -> Self {
        let given = Open::of(board);
        if board.is_empty() {
            return Self {
                open: Some(given),
                strategy: Strategy::USUAL,
                seconds: None,
            };
        }
        match given.narrowed() {
            Some(open) if open.free_row_count() > FEW_ROWS => Self::by_sampling(open),
            open => Self {
                open,
                strategy: Strategy::USUAL,
                seconds: Some(0.0),
            },
        }
    }

    /// Chooses the strategy for a narrowed position by a sample of each search.
    fn by_sampling(open: Open) -> Self {
        let mut strategy = Strategy::USUAL;
        let mut seconds = f64::INFINITY;
        for candidate in Strategy::ALL {
            let candidate_seconds = candidate.seconds(open);
            if candidate_seconds < seconds * CLEAR_GAIN {
                strategy = candidate;
                seconds = candidate_seconds;
            }
        }
        if open.is_futile_to_search() {
            return Self {
                open: None,
                strategy,
                seconds: Some(0.0),
            };
        }
        if strategy.method == Method::Tightest {
            // Its units must be cut along rows or along columns, so take the tighter kind.
            strategy.by_columns = row_sizes(&open.transposed()) < row_sizes(&open);
        }
        Self {
            open: Some(open),
            strategy,
            seconds: Some(seconds),
        }
    }
}

/// The numbers of open squares in the free rows, least first.
fn row_sizes(open: &Open) -> Vec<u32> {
    Method::Tightest
        .order(open)
        .iter()
        .map(|&row| open.rows()[row].count_ones())
        .collect()
}
