//! What is found in a file: boards of any size, as every form gives them, and notes.

use super::text::{Fault, Parsed};
use crate::board::{Board, MAX_SIZE};
use crate::solutions::{Flaw, Solution, check_queens};
use std::fmt;

/// What a [`Reader`](crate::Reader) made of a file.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Reading<T> {
    /// One for each board, in order. There is at least one, unless the reader was given a size.
    pub boards: Vec<T>,
    /// Each kind of note is given once, for the first place that calls for it.
    pub notes: Vec<Note>,
}

/// Something that may have been meant otherwise than it was read. It displays as one line.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Note {
    /// Text was skipped that could have been a board, or a part of one. This says where and why.
    Skipped(String),
    /// The board from this line on has no queen, and one blocked square in each row.
    /// [`Reader::check`](crate::Reader::check) takes those for queens.
    MarksLikeQueens(usize),
    /// The board from this line on has labels that do not put a1 at the bottom left.
    OtherLabels(usize),
    /// The file does not have the symbol that was given for a queen.
    NoQueen(char),
    /// A board has a row or a column where no queen can stand. This says how it was read.
    NoRoom(String),
}

impl fmt::Display for Note {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Skipped(why) => write!(formatter, "skipped what could have been a board: {why}"),
            Self::NoRoom(why) => write!(formatter, "{why}, so its count is 0"),
            Self::MarksLikeQueens(line) => {
                write!(
                    formatter,
                    "the board at line {line} has no queen, and one mark in each row"
                )
            }
            Self::NoQueen(symbol) => {
                write!(formatter, "it has no {symbol:?}, so no board has a queen")
            }
            Self::OtherLabels(line) => write!(
                formatter,
                "the board at line {line} is read as drawn, with a1 at the bottom left, whatever its labels say"
            ),
        }
    }
}

#[derive(Default)]
pub(super) struct Found<'a> {
    /// Where it stands in the file.
    pub at: &'a str,
    pub size: usize,
    /// Rows and columns, from 0.
    pub queens: Vec<(u32, u32)>,
    pub blocked: Vec<(u32, u32)>,
    pub is_picture: bool,
    /// Whether only the number of its queens gave its size.
    pub is_list: bool,
    /// What is wrong with it, wherever its other queens stand.
    pub flaw: Option<Flaw>,
}

impl<'a> Found<'a> {
    pub fn list(at: &'a str, queens: Vec<(u32, u32)>) -> Self {
        Self {
            at,
            size: queens.len(),
            queens,
            is_list: true,
            ..Self::default()
        }
    }

    /// Whether it has no queen, and one blocked square in each row.
    pub fn has_marks_like_queens(&self) -> bool {
        let rows = self.blocked.iter().map(|&(row, _)| row as usize);
        self.size > 0 && self.queens.is_empty() && rows.eq(0..self.size)
    }

    fn checked_queens(&self) -> &[(u32, u32)] {
        if self.has_marks_like_queens() {
            &self.blocked
        } else {
            &self.queens
        }
    }

    /// A list must have one queen in each row and column. Otherwise a number could stand for an
    /// empty row, or the board could be larger, and a count would rest on a guess.
    pub fn board(&self) -> Parsed<Board> {
        self.flaw
            .map_or(Ok(()), |flaw| Err(Fault::new(self.at, flaw.to_string())))?;
        let board = self.board_with(&self.queens, &self.blocked)?;
        if self.is_list && (board.free_columns() != 0 || board.free_rows().next().is_some()) {
            return Err(no_solution(self.at, "two queens in one row or column"));
        }
        Ok(board)
    }

    pub fn verdict(&self) -> Result<(), Flaw> {
        let queens = self.checked_queens().iter().copied();
        self.flaw
            .map_or_else(|| check_queens(self.size as u32, queens), Err)
    }

    pub fn solution(&self) -> Parsed<Result<Solution, Flaw>> {
        let solution = |()| Ok(self.board_with(self.checked_queens(), &[])?.solution());
        self.verdict().map_or_else(|flaw| Ok(Err(flaw)), solution)
    }

    fn board_with(&self, queens: &[(u32, u32)], blocked: &[(u32, u32)]) -> Parsed<Board> {
        let why = || format!("a board over {MAX_SIZE} wide can only be checked");
        let mut board = Board::new(self.size).map_err(|_| Fault::new(self.at, why()))?;
        queens
            .iter()
            .for_each(|&(row, column)| board.rows[row as usize].queens |= 1 << column);
        blocked
            .iter()
            .for_each(|&(row, column)| board.rows[row as usize].blocked |= 1 << column);
        Ok(board)
    }

    /// The same for all its turns and mirror images, since a list may count from any corner.
    pub fn fingerprint(&self) -> u64 {
        let image = |way: u8| {
            let last = (self.size as u32).wrapping_sub(1);
            let flip = |line, bit| {
                if way & bit == 0 {
                    line
                } else {
                    last.wrapping_sub(line)
                }
            };
            let hash = |&(row, column): &(u32, u32)| {
                let square = u64::from(flip(row, 1)) << 32 | u64::from(flip(column, 2));
                let transposed = square.rotate_left(if way & 4 == 0 { 0 } else { 32 });
                fastrand::Rng::with_seed(transposed).u64(..)
            };
            self.checked_queens()
                .iter()
                .map(hash)
                .fold(self.size as u64, u64::wrapping_add)
        };
        (0..8).map(image).fold(u64::MAX, u64::min)
    }
}

pub(super) fn no_solution(at: &str, flaw: &str) -> Fault {
    Fault::new(
        at,
        format!("this list of numbers has {flaw}, so it is no whole solution"),
    )
}
