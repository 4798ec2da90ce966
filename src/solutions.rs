//! Listing solutions one at a time, in order.

use crate::board::{Board, MAX_SIZE};
use std::fmt;
use std::iter::FusedIterator;

/// One queen in each row, with none attacking another.
///
/// It displays as a grid of `.` and `Q`, with a newline after each row.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Solution {
    size: usize,
    columns: [u8; MAX_SIZE],
}

impl Solution {
    /// The column of each row's queen, from 0, top row first.
    pub fn columns(&self) -> &[u8] {
        &self.columns[..self.size]
    }

    /// Whether this comes first, in listing order, among its rotations and reflections.
    pub fn is_canonical(&self) -> bool {
        let mut rows = [0; MAX_SIZE];
        self.columns().iter().zip(0..).for_each(|(&column, row)| rows[usize::from(column)] = row);
        let flip = |line: u8| self.size as u8 - 1 - line;
        let own = || self.columns().iter().copied();
        [self.columns(), &rows[..self.size]].iter().all(|lines| {
            let image = || lines.iter().copied();
            own().le(image())
                && own().le(image().rev())
                && own().le(image().map(flip))
                && own().le(image().rev().map(flip))
        })
    }
}

impl fmt::Display for Solution {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        const DOTS: &str = "................................";
        self.columns().iter().map(|&column| usize::from(column)).try_for_each(|column| {
            writeln!(formatter, "{}Q{}", &DOTS[..column], &DOTS[column + 1..self.size])
        })
    }
}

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
    /// Each row's squares that the position leaves open.
    open: Vec<u32>,
    /// The rows that are being tried, top first. Empty once the search is over.
    levels: Vec<Level>,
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
        let open: Vec<u32> = (0..self.size()).map(|row| self.open(row)).collect();
        let untried = open.first().copied().unwrap_or(0);
        let top = Level { free_columns: self.all_columns(), untried, ..Level::default() };
        Solutions {
            open,
            levels: vec![top],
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

impl Iterator for Solutions {
    type Item = Solution;

    fn next(&mut self) -> Option<Solution> {
        if self.open.is_empty() {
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
            let Some(open) = self.open.get(row + 1) else { return Some(self.current) };
            let free_columns = level.free_columns ^ queen;
            let (rising, falling) = ((level.rising | queen) << 1, (level.falling | queen) >> 1);
            let below = Level {
                free_columns,
                rising,
                falling,
                untried: open & free_columns & !(rising | falling),
            };
            if below.untried != 0 && below.can_go_on(&self.open[row + 1..]) {
                self.levels.push(below);
            }
        }
    }
}

impl FusedIterator for Solutions {}
