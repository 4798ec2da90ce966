//! A board: its size, its placed queens and its blocked squares.

mod read;
mod square;

pub use square::Square;

use crate::error::{Error, Result};

/// The largest board: a row must fit in a 32-bit lane.
pub const MAX_SIZE: usize = 32;

/// An n×n board to count on, with any placed queens and blocked squares.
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
    // One mask per row, top row first. Bit 0 is the leftmost column.
    queens: Vec<u32>,
    blocked: Vec<u32>,
}

impl Board {
    /// An empty board.
    ///
    /// # Errors
    /// If `size` is above [`MAX_SIZE`].
    pub fn new(size: usize) -> Result<Self> {
        if size > MAX_SIZE {
            return Err(Error::invalid(format!("size {size} is too large: use 0 to {MAX_SIZE}")));
        }
        Ok(Self { queens: vec![0; size], blocked: vec![0; size] })
    }

    /// The number of rows, and of columns.
    pub fn size(&self) -> usize {
        self.queens.len()
    }

    /// Whether no queen is placed and no square is blocked.
    pub fn is_empty(&self) -> bool {
        self.queens.iter().chain(&self.blocked).all(|&row| row == 0)
    }

    /// Puts a queen on `square`. Queens may attack each other: such a board has no solutions.
    ///
    /// # Errors
    /// If the square is off the board, or blocked.
    pub fn place(&mut self, square: Square) -> Result<()> {
        let (row, bit) = self.locate(square, &self.blocked)?;
        self.queens[row] |= bit;
        Ok(())
    }

    /// Forbids a queen on `square`. Queens still attack across it.
    ///
    /// # Errors
    /// If the square is off the board, or has a queen.
    pub fn block(&mut self, square: Square) -> Result<()> {
        let (row, bit) = self.locate(square, &self.queens)?;
        self.blocked[row] |= bit;
        Ok(())
    }

    /// Two placed queens that attack each other, if there are any.
    pub fn attacking_pair(&self) -> Option<[Square; 2]> {
        let mut pairs = self
            .queens()
            .enumerate()
            .flat_map(|(index, one)| self.queens().skip(index + 1).map(move |other| [one, other]));
        pairs.find(|[one, other]| {
            let (files, ranks) = (one.file.abs_diff(other.file), one.rank.abs_diff(other.rank));
            files == 0 || ranks == 0 || files == ranks
        })
    }

    /// The row and bit of a square that is on the board and not among `taken`.
    fn locate(&self, square: Square, taken: &[u32]) -> Result<(usize, u32)> {
        let size = self.size();
        if square.file.max(square.rank) >= size {
            let last = size.checked_sub(1).map(|last| self.square(0, last));
            let advice = last.map_or(String::new(), |last| format!(": use a1 to {last}"));
            return Err(Error::invalid(format!("{square} is off the {size}×{size} board{advice}")));
        }
        let (row, bit) = (size - 1 - square.rank, 1 << square.file);
        if taken[row] & bit != 0 {
            return Err(Error::invalid(format!(
                "{square} cannot both have a queen and be blocked"
            )));
        }
        Ok((row, bit))
    }

    fn square(&self, row: usize, column: usize) -> Square {
        Square { file: column, rank: self.size() - 1 - row }
    }

    fn squares<'a>(&'a self, rows: &'a [u32]) -> impl Iterator<Item = Square> + 'a {
        let in_row = move |(row, &mask)| bits(mask).map(move |column| self.square(row, column));
        rows.iter().enumerate().flat_map(in_row)
    }

    /// The placed queens, in reading order.
    pub(crate) fn queens(&self) -> impl Iterator<Item = Square> {
        self.squares(&self.queens)
    }

    /// The blocked squares, in reading order.
    pub(crate) fn blocked(&self) -> impl Iterator<Item = Square> {
        self.squares(&self.blocked)
    }

    /// A short name for the position. It is part of file names, so it must never change.
    pub(crate) fn fingerprint(&self) -> u32 {
        let names = |rows| self.squares(rows).map(|square| square.to_string()).collect::<Vec<_>>();
        let (queens, blocked) = (names(&self.queens).join(","), names(&self.blocked).join(","));
        crc32fast::hash(format!("{queens};{blocked}").as_bytes())
    }

    /// One bit for each column.
    pub(crate) fn all_columns(&self) -> u32 {
        low_bits(self.size())
    }

    /// The squares of `row` that a solution may use, going by that row alone.
    pub(crate) fn allowed(&self, row: usize) -> u32 {
        match self.queens[row].count_ones() {
            0 => self.all_columns() & !self.blocked[row],
            1 => self.queens[row],
            _ => 0,
        }
    }

    pub(crate) fn allows(&self, row: usize, column: usize) -> bool {
        self.allowed(row) >> column & 1 == 1
    }

    /// The squares of `row` that are allowed, and that no queen placed in another row attacks.
    pub(crate) fn open(&self, row: usize) -> u32 {
        let others = self.queens.iter().enumerate().filter(|&(other, _)| other != row);
        others.fold(self.allowed(row), |open, (other, &queens)| {
            let distance = other.abs_diff(row);
            open & !(queens | queens << distance | queens >> distance)
        })
    }

    /// The rows that still need a queen, top first.
    pub(crate) fn free_rows(&self) -> impl Iterator<Item = usize> {
        (0..self.size()).filter(|&row| self.queens[row] == 0)
    }

    /// The columns that still need a queen.
    pub(crate) fn free_columns(&self) -> u32 {
        self.queens.iter().fold(self.all_columns(), |free, queens| free & !queens)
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
