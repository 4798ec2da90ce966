//! Reading boards from files as people save and paste them. `docs/board-files.md` has the rules.
//!
//! | Stage | Modules | Job |
//! |---|---|---|
//! | Text | `text`, `table`, `symbols` | From bytes to lines, and what each character is |
//! | Walk | `walk` | Tries each form on each line |
//! | Pictures | `picture`, `frame`, `brackets`, `fen` | Each finds the rows of a board |
//! | | `grid` | From those to its squares |
//! | Numbers | `numbers`, `runs`, `lists`, `parameters` | Columns, pairs, names and `.param` files |
//! | Account | `ledger`, `prose` | Judges all the text that no form has claimed |
//! | Result | `found` | A board, and all the boards and notes |

mod brackets;
mod fen;
mod found;
mod frame;
mod grid;
mod ledger;
mod lists;
mod numbers;
mod parameters;
mod picture;
mod prose;
mod runs;
mod symbols;
mod table;
#[cfg(test)]
mod tests;
mod text;
mod walk;

pub use found::{Note, Reading};

use crate::board::Board;
use crate::error::{Error, Result};
use crate::solutions::{Flaw, Solution};
use ledger::{Ledger, Purpose};
use std::io::Read;
use symbols::Symbols;

type Judged<T> = std::result::Result<T, Flaw>;

const READ_MEBIBYTES: u64 = 16;
/// Room for the columns of the largest board that `solve` gives, even in UTF-16.
const CHECK_MEBIBYTES: u64 = 256;

impl Board {
    /// Reads the boards in a file: pictures of `.`, `Q` and `*` in any frame, nested lists, FEN,
    /// solutions as lists of numbers, or a CSPLib `.param` file. [`Reader`] also says what it skipped.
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
    size: Option<usize>,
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
        self.with(
            Symbols {
                queen: Some(queen),
                ..self.symbols
            },
            queen,
            "a queen",
        )
    }

    /// Takes `open` for an empty square, and every other square that is no queen as blocked.
    ///
    /// # Errors
    /// As [`queen_symbol`](Self::queen_symbol), and if it is the queen's symbol.
    pub fn open_symbol(self, open: char) -> Result<Self> {
        self.with(
            Symbols {
                open: Some(open),
                ..self.symbols
            },
            open,
            "an open square",
        )
    }

    /// Asks for boards of this size. Another size is then a [`Flaw`], or an error for
    /// [`read`](Self::read), and a file may have no board.
    pub fn size(self, size: usize) -> Self {
        Self {
            size: Some(size),
            ..self
        }
    }

    fn with(self, symbols: Symbols, new: char, what: &str) -> Result<Self> {
        let problem = match symbols {
            _ if symbols::is_layout(new) => format!("parts squares, so it cannot be {what}"),
            Symbols { queen, open } if queen == open => "cannot be both a queen and open".into(),
            _ => return Ok(Self { symbols, ..self }),
        };
        Err(Error::invalid(format!("{new:?} {problem}")))
    }

    /// The boards in a file.
    ///
    /// # Errors
    /// As [`Board::read`].
    pub fn read(&self, input: impl Read) -> Result<Reading<Board>> {
        self.account(input, READ_MEBIBYTES, (|found| found.board(), None))
    }

    /// Whether each board in a file is a solution. A board may have any size, and a list need not
    /// have one queen in each column. A board with no queen and one blocked square in each row is
    /// taken to have its queens on those.
    ///
    /// # Errors
    /// As [`Board::read`], except that a file may have 256 MiB. Also if all its boards are solutions
    /// but some text that could be another cannot be read.
    pub fn check(&self, input: impl Read) -> Result<Reading<Judged<()>>> {
        self.account(
            input,
            CHECK_MEBIBYTES,
            (|found| Ok(found.verdict()), Some(|it| it.is_ok())),
        )
    }

    /// As [`check`](Self::check), but it keeps the solutions.
    ///
    /// # Errors
    /// As [`check`](Self::check), and if a solution is larger than [`MAX_SIZE`](crate::MAX_SIZE).
    pub fn solutions(&self, input: impl Read) -> Result<Reading<Judged<Solution>>> {
        self.account(
            input,
            CHECK_MEBIBYTES,
            (|found| found.solution(), Some(|it| it.is_ok())),
        )
    }

    fn account<T>(&self, input: impl Read, most: u64, purpose: Purpose<T>) -> Result<Reading<T>> {
        let file = table::unframe(text::load(input, most)?);
        let mut ledger = Ledger::new(&file, self.size, purpose);
        let reading = walk::walk(self.symbols, &mut ledger).and_then(|()| ledger.close());
        let reading = reading.map_err(|fault| fault.error(&file))?;
        let why = || Error::invalid("it has no board: give rows like .Q.. or a list like 2 4 1 3");
        Some(reading)
            .filter(|it| !it.boards.is_empty() || self.size.is_some())
            .ok_or_else(why)
    }
}
