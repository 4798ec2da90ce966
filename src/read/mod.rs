//! Reading boards from files as people save and paste them. `docs/board-files.md` has the rules.
//!
//! | Stage | Module | Job |
//! |---|---|---|
//! | Decode | `text` | From bytes to lines |
//! | Find the boards | `find` | Walks the lines, and skips what `prose` says is no board |
//! | | `findings` | Keeps the boards and the notes |
//! | Strip their frames | `picture` | A drawn board, less its `rules`, and the labels and walls of its `frame` |
//! | | `brackets` | Nested lists |
//! | Read the squares | `squares` | From symbols to a board |
//! | | `notation` | FEN, lists of numbers, and `.param` files |

mod brackets;
mod characters;
mod find;
mod findings;
mod frame;
mod notation;
mod picture;
mod prose;
mod rules;
mod squares;
#[cfg(test)]
mod tests;
mod text;

use crate::board::Board;
use crate::error::{Error, Result};
use crate::solutions::Flaw;
use findings::Found;
use squares::Symbols;
use std::fmt;
use std::io::Read;

const MAX_MEBIBYTES: u64 = 16;
/// Room for the columns of the largest board that `solve` gives, even in UTF-16.
const MAX_MEBIBYTES_TO_CHECK: u64 = 256;

impl Board {
    /// Reads the boards in a file: pictures of `.`, `Q` and `*` in any frame, nested lists, FEN,
    /// solutions as lists of numbers, or a CSPLib `.param` file. [`Reader`] also says what it skipped.
    ///
    /// ```
    /// use n_queens::{Board, Counter};
    ///
    /// let boards = Board::read(".Q..\n....\n....\n...*\n".as_bytes())?;
    /// assert_eq!(Counter::new(boards[0].clone()).run()?.solutions, 1);
    /// # Ok::<(), n_queens::Error>(())
    /// ```
    ///
    /// # Errors
    /// If there is no board, if there are over 16 MiB, or if anything is unclear. The message gives
    /// the line, the column and the cause.
    pub fn read(input: impl Read) -> Result<Vec<Self>> {
        Ok(Reader::new().read(input)?.boards)
    }
}

/// Reads board files, with notes on what a person should know.
///
/// ```
/// let text = "Found one:\n o @ o o\n o o o @\n @ o o o\n o o @ o\n";
/// let reader = n_queens::Reader::new().queen_symbol('@')?;
/// assert_eq!(reader.read(text.as_bytes())?.boards[0].queens().count(), 4);
/// assert_eq!(reader.check(text.as_bytes())?.boards, [Ok(())]);
/// # Ok::<(), n_queens::Error>(())
/// ```
#[derive(Clone, Copy, Debug, Default)]
#[must_use]
pub struct Reader {
    symbols: Symbols,
}

/// What a [`Reader`] made of a file.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Reading<T> {
    /// One for each board, in order. There is at least one.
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
    /// [`Reader::check`] takes those for queens.
    MarksLikeQueens(usize),
    /// The board from this line on has labels that do not put a1 at the bottom left.
    OtherLabels(usize),
    /// The file does not have the symbol that was given for a queen.
    NoQueen(char),
}

impl fmt::Display for Note {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Skipped(why) => write!(formatter, "skipped what could have been a board: {why}"),
            Self::MarksLikeQueens(line) => {
                write!(formatter, "the board at line {line} has no queen, and one mark in each row")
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

impl Reader {
    /// A reader of the usual symbols.
    pub fn new() -> Self {
        Self::default()
    }

    /// Takes `queen` for a queen, and every other square as empty.
    ///
    /// # Errors
    /// If it is a space, a separator, a quote or a part of frames.
    pub fn queen_symbol(self, queen: char) -> Result<Self> {
        match characters::is_layout(queen) {
            true => {
                Err(Error::invalid(format!("{queen:?} parts squares, so it cannot be a queen")))
            }
            false => Ok(Self { symbols: Symbols::Queen(queen) }),
        }
    }

    /// The boards in a file.
    ///
    /// # Errors
    /// As [`Board::read`].
    pub fn read(&self, input: impl Read) -> Result<Reading<Board>> {
        find::boards(&text::decode(input, MAX_MEBIBYTES)?, self.symbols, &|found| match found {
            Found::Board(board) => Ok(board),
            Found::Queens(queens) => queens.board(),
        })
    }

    /// Whether each board in a file is a solution. As a list of numbers, a board may have any size,
    /// and need not have one queen in each column. A board with no queen and one blocked square in
    /// each row is taken to have its queens on those.
    ///
    /// # Errors
    /// As [`Board::read`], except that a file may have 256 MiB.
    pub fn check(&self, input: impl Read) -> Result<Reading<std::result::Result<(), Flaw>>> {
        let text = text::decode(input, MAX_MEBIBYTES_TO_CHECK)?;
        find::boards(&text, self.symbols, &|found| match found {
            Found::Board(board) => Ok(squares::marks_as_queens(&board).unwrap_or(board).check()),
            Found::Queens(queens) => Ok(queens.check()),
        })
    }
}
