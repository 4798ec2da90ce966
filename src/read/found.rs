//! A board of any size, as every form gives it, and what a caller can keep of it.

use super::text::{Fault, Parsed};
use crate::board::{Board, MAX_SIZE};
use crate::solutions::{Flaw, Solution, check_queens};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Origin {
    Picture,
    /// FEN or parameters.
    Position,
    /// Only the number of its queens gives its size.
    List,
}

pub(super) struct Found<'a> {
    /// Where it stands in the file.
    pub at: &'a str,
    pub size: usize,
    pub origin: Origin,
    /// Rows and columns, from 0.
    pub queens: Vec<(u32, u32)>,
    pub blocked: Vec<(u32, u32)>,
    /// What is wrong with it, wherever its queens stand.
    pub flaw: Option<Flaw>,
}

impl<'a> Found<'a> {
    pub fn new(at: &'a str, size: usize, origin: Origin) -> Self {
        Self { at, size, origin, queens: Vec::new(), blocked: Vec::new(), flaw: None }
    }

    pub fn empty_list(at: &'a str) -> Self {
        Self { flaw: Some(Flaw::NoQueens), ..Self::new(at, 0, Origin::List) }
    }

    /// Whether it has no queen, and one blocked square in each row.
    pub fn has_marks_like_queens(&self) -> bool {
        let rows = self.blocked.iter().map(|&(row, _)| row as usize);
        self.size > 0 && self.queens.is_empty() && rows.eq(0..self.size)
    }

    fn checked_queens(&self) -> &[(u32, u32)] {
        if self.has_marks_like_queens() { &self.blocked } else { &self.queens }
    }

    /// A list must have one queen in each row and column. Otherwise a number could stand for an
    /// empty row, or the board could be larger, and a count would rest on a guess.
    pub fn board(&self) -> Parsed<Board> {
        self.flaw.map_or(Ok(()), |flaw| Err(Fault::new(self.at, flaw.to_string())))?;
        let board = self.board_with(&self.queens, &self.blocked)?;
        if self.origin == Origin::List
            && (board.free_columns() != 0 || board.free_rows().next().is_some())
        {
            return Err(no_solution(self.at, "two queens in one row or column"));
        }
        Ok(board)
    }

    pub fn verdict(&self) -> Result<(), Flaw> {
        let queens = self.checked_queens().iter().copied();
        self.flaw.map_or_else(|| check_queens(self.size as u32, queens), Err)
    }

    pub fn solution(&self) -> Parsed<Result<Solution, Flaw>> {
        match self.verdict() {
            Ok(()) => Ok(self.board_with(self.checked_queens(), &[])?.solution()),
            Err(flaw) => Ok(Err(flaw)),
        }
    }

    fn board_with(&self, queens: &[(u32, u32)], blocked: &[(u32, u32)]) -> Parsed<Board> {
        let mut board = Board::new(self.size).map_err(|_| {
            let limit = format!("a board over {MAX_SIZE} wide can only be checked");
            Fault::new(self.at, format!("size {} is too large: {limit}", self.size))
        })?;
        queens.iter().for_each(|&(row, column)| board.rows[row as usize].queens |= 1 << column);
        blocked.iter().for_each(|&(row, column)| board.rows[row as usize].blocked |= 1 << column);
        Ok(board)
    }

    /// The same for all its turns and mirror images, since a list may count from any corner.
    pub fn fingerprint(&self) -> u64 {
        let image = |way: u8| {
            let flip = |line, bit| {
                if way & bit == 0 { line } else { (self.size as u32 - 1).wrapping_sub(line) }
            };
            let hash = |&(row, column): &(u32, u32)| {
                let square = u64::from(flip(row, 1)) << 32 | u64::from(flip(column, 2));
                let transposed = square.rotate_left(if way & 4 == 0 { 0 } else { 32 });
                fastrand::Rng::with_seed(transposed).u64(..)
            };
            self.checked_queens().iter().map(hash).fold(self.size as u64, u64::wrapping_add)
        };
        (0..8).map(image).fold(u64::MAX, u64::min)
    }
}

pub(super) fn no_solution(at: &str, flaw: &str) -> Fault {
    Fault::new(at, format!("this list of numbers has {flaw}, so it is no whole solution"))
}
