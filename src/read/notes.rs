//! What a [`Reader`](crate::Reader) returns: the boards of a file, and notes for a person.

use std::fmt;

/// What a [`Reader`](crate::Reader) made of a file.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Reading<T> {
    /// One result for each board, in order. There is at least one, unless the reader was given a size.
    pub boards: Vec<T>,
    /// Each kind of note is given once, for the first place that calls for it.
    pub notes: Vec<Note>,
}

/// Something that may have been meant otherwise than it was read. It displays as one line.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Note {
    /// Text was skipped that could have been a board, or a part of one. The string says where and why.
    Skipped(String),
    /// The board from this line on has no queen, and one blocked square in each row.
    /// [`Reader::check`](crate::Reader::check) takes those for queens.
    MarksLikeQueens(usize),
    /// The board from this line on has labels that do not put a1 at the bottom left.
    OtherLabels(usize),
    /// The file does not have the symbol that was given for a queen.
    NoQueen(char),
    /// A board has a row or a column where no queen can stand. The string says how it was read.
    NoRoom(String),
}

impl fmt::Display for Note {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Skipped(why) => write!(formatter, "skipped what could have been a board: {why}"),
            Self::NoRoom(why) => write!(formatter, "{why}, so its count is 0"),
            Self::MarksLikeQueens(line) => write!(
                formatter,
                "the board at line {line} has no queen, and one mark in each row"
            ),
            Self::NoQueen(symbol) => {
                write!(formatter, "it has no {symbol:?}, so no board has a queen")
            }
            Self::OtherLabels(line) => write!(
                formatter,
                "the board at line {line} is read as drawn, with a1 at the bottom left, \
                 whatever its labels say"
            ),
        }
    }
}
