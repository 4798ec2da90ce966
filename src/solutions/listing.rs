//! Listing solutions one at a time, in order.

use super::Solution;
use crate::board::{Board, MAX_SIZE, low_bits};
use crate::position::{Open, Partial, Row};
use std::iter::FusedIterator;

/// With more free rows than this, a dead end can take long to leave row by row. So the listing goes
/// on only where a search of the tightest lines has found a solution.
const MOST_UNSCOUTED_ROWS: u32 = 12;

/// The search as it stands at one row.
#[derive(Clone, Copy, Debug)]
struct Level {
    partial: Partial,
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
    is_first_scouting: bool,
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
            // Rows with a placed queen are filled like the others, so their columns start out free.
            partial: Partial {
                free_columns: low_bits(self.size()),
                ..Partial::new(&open)
            },
            untried: open.rows().first().copied().unwrap_or(0),
        });
        let open = narrowed.unwrap_or(given);
        let is_scouted = |&row: &usize| (open.free_rows >> row).count_ones() > MOST_UNSCOUTED_ROWS;
        Solutions {
            open,
            levels: top.into_iter().collect(),
            scouted_rows: (0..self.size()).take_while(is_scouted).count(),
            ahead: None,
            is_first_scouting: true,
            current: Solution {
                size: self.size(),
                columns: [0; MAX_SIZE],
            },
        }
    }
}

fn row(allowed: u32) -> Row {
    Row { allowed, gap: 1 }
}

/// Whether each of the rows below has a square left, and each free column a row.
fn can_go_on(partial: Partial, below: &[u32]) -> bool {
    let ahead = partial.look_ahead(below.iter().copied().map(row));
    let (reached, is_closed) = ahead.fold((0, false), |(reached, is_closed), open| {
        (reached | open, is_closed | (open == 0))
    });
    !is_closed && reached == partial.free_columns
}

impl Solutions {
    /// Whether some solution starts with the current queens of the top `rows` rows.
    fn scout(&mut self, rows: usize) -> bool {
        let queens = &self.current.columns()[..rows];
        if !self
            .ahead
            .is_some_and(|ahead| ahead.columns().starts_with(queens))
        {
            let place = |open: Open, (row, &column)| open.with_queen(row, usize::from(column));
            let open = queens.iter().enumerate().fold(self.open, place);
            self.ahead = open.completed().map(Solution::of);
            // One proof for the whole board saves one for each square of the top row.
            if std::mem::take(&mut self.is_first_scouting)
                && self.ahead.is_none()
                && self.open.completed().is_none()
            {
                self.levels.clear();
            }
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
            let depth = self.levels.len().checked_sub(1)?;
            let level = &mut self.levels[depth];
            if level.untried == 0 {
                self.levels.pop();
                continue;
            }
            let column = level.untried.trailing_zeros() as usize;
            level.untried ^= 1 << column;
            self.current.columns[depth] = column as u8;
            let below = &self.open.rows()[depth + 1..];
            let Some(&next) = below.first() else {
                return Some(self.current);
            };
            let partial = level
                .partial
                .with_queen(row(self.open.rows()[depth]), column);
            let untried = partial.open(row(next));
            if untried != 0
                && can_go_on(partial, below)
                && (depth >= self.scouted_rows || self.scout(depth + 1))
            {
                self.levels.push(Level { partial, untried });
            }
        }
    }
}

impl FusedIterator for Solutions {}
