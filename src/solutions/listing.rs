//! Listing solutions one at a time, in order.

use super::Solution;
use crate::board::{Board, MAX_SIZE};
use crate::position::Open;
use std::iter::FusedIterator;

/// With more free rows than this, a dead end can take long to leave row by row. So the listing goes
/// on only where a search of the tightest lines has found a solution.
const MOST_UNSCOUTED_ROWS: u32 = 12;

/// The search as it stands at one row.
#[derive(Clone, Copy, Debug, Default)]
struct Level {
    free_columns: u32,
    rising: u32,
    falling: u32,
    untried: u32,
}

/// The solutions of a board, found as they are asked for. See [`Board::solutions`].
#[derive(Clone, Debug)]
pub struct Solutions {
    open: Open,
    /// The rows that are being tried, top first. Empty once the search is over.
    levels: Vec<Level>,
    /// The queens above this row are scouted.
    scouted_rows: usize,
    /// The solution that the last scouting found.
    ahead: Option<Solution>,
    current: Solution,
}

impl Board {
    /// The solutions, in order of their columns from the top row down.
    ///
    /// ```
    /// let mut solutions = n_queens::Board::new(4)?.solutions();
    /// assert_eq!(solutions.next().unwrap().to_string(), ".Q..\n...Q\nQ...\n..Q.\n");
    /// assert_eq!(solutions.next().unwrap().columns(), [2, 0, 3, 1]);
    /// assert_eq!(solutions.next(), None);
    /// # Ok::<(), n_queens::Error>(())
    /// ```
    pub fn solutions(&self) -> Solutions {
        let given = Open::of(self);
        let narrowed = given.narrowed();
        let top = narrowed.map(|open| Level {
            free_columns: self.all_columns(),
            untried: open.rows().first().copied().unwrap_or(0),
            ..Level::default()
        });
        let open = narrowed.unwrap_or(given);
        let is_scouted = |&row: &usize| (open.free_rows >> row).count_ones() > MOST_UNSCOUTED_ROWS;
        Solutions {
            open,
            levels: top.into_iter().collect(),
            scouted_rows: (0..self.size()).take_while(is_scouted).count(),
            ahead: None,
            current: Solution { size: self.size(), columns: [0; MAX_SIZE] },
        }
    }
}

impl Level {
    /// Whether each of `rows` has a square left, and each free column a row.
    fn can_go_on(self, rows: &[u32]) -> bool {
        let (mut reached, mut is_closed) = (0, false);
        for (distance, open) in rows.iter().enumerate() {
            let safe =
                open & self.free_columns & !(self.rising << distance | self.falling >> distance);
            reached |= safe;
            is_closed |= safe == 0;
        }
        !is_closed && reached == self.free_columns
    }
}

impl Solutions {
    /// Whether some solution starts with the current queens of the top `rows` rows.
    fn scout(&mut self, rows: usize) -> bool {
        let queens = &self.current.columns()[..rows];
        if !self.ahead.is_some_and(|ahead| ahead.columns().starts_with(queens)) {
            let place = |open: Open, (row, &column)| open.with_queen(row, usize::from(column));
            let open = queens.iter().enumerate().fold(self.open, place);
            self.ahead = open.completed().map(Solution::of);
        }
        self.ahead.is_some()
    }
}

impl Iterator for Solutions {
    type Item = Solution;

    fn next(&mut self) -> Option<Solution> {
        if self.open.size() == 0 {
            return self.levels.pop().map(|_| self.current);
        }
        loop {
            let row = self.levels.len().checked_sub(1)?;
            let level = &mut self.levels[row];
            if level.untried == 0 {
                self.levels.pop();
                continue;
            }
            let column = level.untried.trailing_zeros();
            let queen = 1 << column;
            level.untried ^= queen;
            self.current.columns[row] = column as u8;
            let rows_below = &self.open.rows()[row + 1..];
            let Some(open) = rows_below.first() else { return Some(self.current) };
            let free_columns = level.free_columns ^ queen;
            let (rising, falling) = ((level.rising | queen) << 1, (level.falling | queen) >> 1);
            let untried = open & free_columns & !(rising | falling);
            let below = Level { free_columns, rising, falling, untried };
            if untried != 0
                && below.can_go_on(rows_below)
                && (row >= self.scouted_rows || self.scout(row + 1))
            {
                self.levels.push(below);
            }
        }
    }
}

impl FusedIterator for Solutions {}
