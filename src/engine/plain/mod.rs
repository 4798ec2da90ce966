//! The plain engines, which are slow and easy to check by eye. A `Job` builds their plan only when
//! the caller names one.

mod array;
mod sets;

use super::{Plan, Stop, Subtotal, TINY_ROWS, Tasks};
use crate::board::Board;
use crate::simd::Backend;

/// The plan of either plain engine. Its units are the columns of the top row's queen.
pub(super) struct Plain {
    board: Board,
    count_with_first_queen: fn(&Board, usize, &Stop) -> Option<Subtotal>,
}

impl Plain {
    pub fn array(board: &Board) -> Self {
        Self {
            board: board.clone(),
            count_with_first_queen: array::count_with_first_queen,
        }
    }

    pub fn sets(board: &Board) -> Self {
        Self {
            board: board.clone(),
            count_with_first_queen: sets::count_with_first_queen,
        }
    }
}

impl Plan for Plain {
    fn units(&self) -> u64 {
        self.board.size().max(1) as u64
    }

    fn open<'a>(&'a self, column: u64, _: Backend, stop: &'a Stop) -> Option<Tasks<'a>> {
        Some(Tasks::one(move || match self.board.size() {
            // The 0×0 board has no top row, and one way to place no queens.
            0 => Some(Subtotal { sum: 1, steps: 0 }),
            _ => (self.count_with_first_queen)(&self.board, column as usize, stop),
        }))
    }

    /// Placed queens make a count no shorter: these engines meet them only on reaching their rows.
    fn is_tiny(&self) -> bool {
        self.board.size() <= TINY_ROWS
    }
}
