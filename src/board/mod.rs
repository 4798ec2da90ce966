//! [`Board`], the input of every count and search: a size, placed queens and blocked squares.
//! The helpers for masks of columns, which the whole library uses, are here too.

mod square;

pub use square::Square;

use crate::error::{Error, Result};
use smallvec::{SmallVec, smallvec};
use std::fmt::{self, Write};

/// The largest board: a row must fit in a 32-bit lane.
pub const MAX_SIZE: usize = 32;

/// An n×n board to count on, with any placed queens and blocked squares.
///
/// It displays as rows of `.`, `Q` and `*`, which [`Board::read`] and [`str::parse`] read back.
///
/// ```
/// use n_queens::{Board, Counter};
///
/// let mut board = Board::new(8)?;
/// board.place("b4".parse()?)?;
/// board.place("d5".parse()?)?;
/// assert_eq!(Counter::new(board).run()?.solutions, 2);
/// # Ok::<(), n_queens::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Board {
    /// The rows, top first. A file can hold millions of the tiniest boards, so those need no allocation.
    pub(crate) rows: SmallVec<[Marks; 2]>,
}

/// The queens and the blocked squares of one row. Bit 0 is the leftmost column.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Marks {
    pub queens: u32,
    pub blocked: u32,
}

impl Board {
    /// An empty board.
    ///
    /// # Errors
    /// If `size` is above [`MAX_SIZE`].
    pub fn new(size: usize) -> Result<Self> {
        if size > MAX_SIZE {
            return Err(Error::invalid(format!(
                "size {size} is too large: use 0 to {MAX_SIZE}"
            )));
        }
        Ok(Self {
            rows: smallvec![Marks::default(); size],
        })
    }

    /// The number of rows, and of columns.
    pub fn size(&self) -> usize {
        self.rows.len()
    }

    /// Whether no queen is placed and no square is blocked.
    pub fn is_empty(&self) -> bool {
        self.rows.iter().all(|&row| row == Marks::default())
    }

    /// The square in a row and a column. Both count from 0 and from the top left, as in
    /// [`Solution::columns`](crate::Solution::columns).
    ///
    /// ```
    /// let board = n_queens::Board::new(8)?;
    /// let square = board.square(4, 1)?;
    /// assert_eq!(square.to_string(), "b4");
    /// assert_eq!(board.row_and_column(square)?, (4, 1));
    /// # Ok::<(), n_queens::Error>(())
    /// ```
    ///
    /// # Errors
    /// If either is off the board.
    pub fn square(&self, row: usize, column: usize) -> Result<Square> {
        let size = self.size();
        Square::at(size, row, column).ok_or_else(|| {
            Error::invalid(format!(
                "row {row}, column {column} is off the {size}×{size} board: both count from 0"
            ))
        })
    }

    /// The row and the column of a square. This is the inverse of [`square`](Self::square).
    ///
    /// # Errors
    /// If the square is off the board.
    pub fn row_and_column(&self, square: Square) -> Result<(usize, usize)> {
        let size = self.size();
        if square.file.max(square.rank) >= size {
            let advice = match Square::at(size, 0, size.saturating_sub(1)) {
                Some(top_right) => format!(": use a1 to {top_right}"),
                None => String::new(),
            };
            return Err(Error::invalid(format!(
                "{square} is off the {size}×{size} board{advice}"
            )));
        }
        Ok(square.row_and_column(size))
    }

    /// Puts a queen on `square`. Queens may attack each other: such a board has no solutions.
    ///
    /// # Errors
    /// If the square is off the board, or blocked.
    pub fn place(&mut self, square: Square) -> Result<()> {
        let (row, column) = self.row_and_column(square)?;
        let marks = &mut self.rows[row];
        if marks.blocked >> column & 1 == 1 {
            return Err(both_queen_and_blocked(square));
        }
        marks.queens |= 1 << column;
        Ok(())
    }

    /// Forbids a queen on `square`. Queens still attack across it.
    ///
    /// # Errors
    /// If the square is off the board, or has a queen.
    pub fn block(&mut self, square: Square) -> Result<()> {
        let (row, column) = self.row_and_column(square)?;
        let marks = &mut self.rows[row];
        if marks.queens >> column & 1 == 1 {
            return Err(both_queen_and_blocked(square));
        }
        marks.blocked |= 1 << column;
        Ok(())
    }

    /// Two placed queens that attack each other, if there are any.
    pub fn attacking_pair(&self) -> Option<[Square; 2]> {
        for (index, one) in self.queens().enumerate() {
            let mut later = self.queens().skip(index + 1);
            if let Some(other) = later.find(|&other| one.shares_a_line_with(other)) {
                return Some([one, other]);
            }
        }
        None
    }

    /// The placed queens, row by row from the top left.
    pub fn queens(&self) -> impl Iterator<Item = Square> {
        self.squares(|row| row.queens)
    }

    /// The blocked squares, row by row from the top left.
    pub fn blocked(&self) -> impl Iterator<Item = Square> {
        self.squares(|row| row.blocked)
    }

    /// The squares that `mask` picks out of each row.
    fn squares(&self, mask: fn(&Marks) -> u32) -> impl Iterator<Item = Square> {
        let ranks = self.rows.iter().zip((0..self.size()).rev());
        ranks.flat_map(move |(row, rank)| bits(mask(row)).map(move |file| Square { file, rank }))
    }

    /// A short name for the position. It is part of file names, so it must never change.
    pub(crate) fn fingerprint(&self) -> u32 {
        let queens = comma_separated(self.queens());
        let blocked = comma_separated(self.blocked());
        crc32fast::hash(format!("{queens};{blocked}").as_bytes())
    }

    /// The squares of `row` that a solution may use, going by that row alone.
    pub(crate) fn allowed(&self, row: usize) -> u32 {
        let Marks { queens, blocked } = self.rows[row];
        match queens.count_ones() {
            0 => low_bits(self.size()) & !blocked,
            1 => queens,
            _ => 0,
        }
    }

    /// Whether a solution may use this square, going by its row alone.
    pub(crate) fn allows(&self, row: usize, column: usize) -> bool {
        self.allowed(row) >> column & 1 == 1
    }

    /// The rows that still need a queen, top first.
    pub(crate) fn free_rows(&self) -> impl Iterator<Item = usize> {
        (0..self.size()).filter(|&row| self.rows[row].queens == 0)
    }

    /// The columns that still need a queen.
    pub(crate) fn free_columns(&self) -> u32 {
        self.rows
            .iter()
            .fold(low_bits(self.size()), |free, row| free & !row.queens)
    }
}

fn both_queen_and_blocked(square: Square) -> Error {
    Error::invalid(format!("{square} cannot both have a queen and be blocked"))
}

fn comma_separated(squares: impl Iterator<Item = Square>) -> String {
    let names: Vec<String> = squares.map(|square| square.to_string()).collect();
    names.join(",")
}

impl fmt::Display for Board {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.rows.is_empty() {
            // The 0×0 board has no rows to draw, so it is written as a list of one empty board.
            return formatter.write_str("[[]]\n");
        }
        for Marks { queens, blocked } in &self.rows {
            for column in 0..self.size() {
                formatter.write_char(match (queens >> column & 1, blocked >> column & 1) {
                    (1, _) => 'Q',
                    (_, 1) => '*',
                    _ => '.',
                })?;
            }
            formatter.write_char('\n')?;
        }
        Ok(())
    }
}

/// A mask of the lowest `count` bits, up to all 32.
pub(crate) fn low_bits(count: usize) -> u32 {
    ((1_u64 << count) - 1) as u32
}

/// The lowest `width` bits of `mask` in reverse order.
pub(crate) fn mirror(mask: u32, width: usize) -> u32 {
    (u64::from(mask.reverse_bits()) >> (32 - width)) as u32
}

/// The positions of the set bits, lowest first.
pub(crate) fn bits(mut mask: u32) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let position = (mask != 0).then(|| mask.trailing_zeros() as usize);
        mask &= mask.wrapping_sub(1);
        position
    })
}
