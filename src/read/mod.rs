//! Reading boards from files as people save and paste them. [`Reader`] is the way in, and
//! `docs/reference/board-formats.md` has the rules.
//!
//! A file passes through these stages. Each rule in them is a small function, whose comment shows
//! an input that needs it.
//!
//! | Stage | Files | Job |
//! |---|---|---|
//! | Text | `text`, `table` | From bytes to the text that a person sees, without table headers |
//! | Parameters | `parameters` | Parses a `.param` file, which needs no scan |
//! | Scan | `scanner` | Tries each line as a picture, and searches the rest for notations |
//! | Pictures on lines | `picture`, `frame`, `surroundings`, `labels` | Finds the rows, and what stands around them |
//! | Other pictures | `brackets`, `fen` | Finds the rows in nested lists and in FEN |
//! | Squares | `row`, `grid` | From rows to cells, and from those to a square board |
//! | Lists | `numbers`, `sequence`, `lists`, `list_board` | From numbers to columns, pairs or names, and to a board |
//! | Verdict | `findings`, `unclaimed`, `prose`, `square_mentions` | Judges the text that no board has claimed |
//!
//! All stages share `symbols` (what each character is, and where to add one), `span` (text with its
//! offset), `error`, `found` (a board of any size) and `mode` (counting or checking).

mod brackets;
mod error;
mod fen;
mod findings;
mod found;
mod frame;
mod grid;
mod labels;
mod list_board;
mod lists;
mod mode;
mod notes;
mod numbers;
mod parameters;
mod picture;
mod prose;
mod row;
mod scanner;
mod sequence;
mod span;
mod square_mentions;
mod surroundings;
mod symbols;
mod table;
#[cfg(test)]
mod tests;
mod text;
mod unclaimed;

pub use notes::{Note, Reading};

use crate::board::Board;
use crate::error::{Error, Result};
use crate::solutions::{Flaw, Solution};
use error::Parsed;
use findings::Findings;
use mode::BoardResult;
use span::Span;
use std::io::Read;
use symbols::Symbols;

/// What a check says of one board.
type Checked<T> = std::result::Result<T, Flaw>;

impl Board {
    /// Reads the boards in a file: pictures of `.`, `Q` and `*` in any frame, nested lists, FEN,
    /// solutions as lists of columns, or a CSPLib `.param` file. [`Reader`] also says what it skipped.
    ///
    /// # Errors
    /// If there is no board, if there are over 16 MiB, if text outside the boards names a square,
    /// or if anything is unclear. The message gives the line, the column and the cause.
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
    pub fn queen_symbol(mut self, queen: char) -> Result<Self> {
        self.symbols.queen = Some(queen);
        self.check_symbol(queen, "a queen")?;
        Ok(self)
    }

    /// Takes `open` for an empty square, and every other square that is no queen as blocked.
    ///
    /// # Errors
    /// As [`queen_symbol`](Self::queen_symbol), and if it is the queen's symbol.
    pub fn open_symbol(mut self, open: char) -> Result<Self> {
        self.symbols.open = Some(open);
        self.check_symbol(open, "an open square")?;
        Ok(self)
    }

    /// Asks for boards of this size. Another size is then a [`Flaw`], or an error for
    /// [`read`](Self::read), and a file may have no board.
    pub fn size(mut self, size: usize) -> Self {
        self.size = Some(size);
        self
    }

    /// The boards in a file.
    ///
    /// # Errors
    /// As [`Board::read`].
    pub fn read(&self, input: impl Read) -> Result<Reading<Board>> {
        self.read_results(input)
    }

    /// Whether each board in a file is a solution. A board may have any size. A list may also have
    /// pairs or square names, and need not have one queen in each column. A board with no queen and
    /// one blocked square in each row is taken to have its queens on those.
    ///
    /// # Errors
    /// If there is no board, if there are over 256 MiB, or if a board cannot be read. Also if all
    /// the boards are solutions, but some text that could be another cannot be read.
    pub fn check(&self, input: impl Read) -> Result<Reading<Checked<()>>> {
        self.read_results(input)
    }

    /// As [`check`](Self::check), but it keeps the solutions.
    ///
    /// # Errors
    /// As [`check`](Self::check), and if a solution is larger than [`MAX_SIZE`](crate::MAX_SIZE).
    pub fn solutions(&self, input: impl Read) -> Result<Reading<Checked<Solution>>> {
        self.read_results(input)
    }

    /// Checks a symbol that has just been named for `meaning`.
    fn check_symbol(&self, symbol: char, meaning: &str) -> Result<()> {
        if symbols::is_layout(symbol) {
            let problem = format!("{symbol:?} parts squares, so it cannot be {meaning}");
            return Err(Error::invalid(problem));
        }
        if self.symbols.queen == self.symbols.open {
            let problem = format!("{symbol:?} cannot be both a queen and open");
            return Err(Error::invalid(problem));
        }
        Ok(())
    }

    fn read_results<T: BoardResult>(&self, input: impl Read) -> Result<Reading<T>> {
        let text = text::load(input, T::MODE.max_mebibytes())?;
        let text = table::remove_headers(text);
        let file = Span::whole_file(&text);
        let reading = self.parse(file).map_err(|error| error.into_error(file))?;
        if reading.boards.is_empty() && self.size.is_none() {
            let problem = "it has no board: give rows like .Q.. or a list like 2 4 1 3";
            return Err(Error::invalid(problem));
        }
        Ok(reading)
    }

    fn parse<T: BoardResult>(&self, file: Span) -> Parsed<Reading<T>> {
        let mut findings = Findings::new(file, self.size);
        if parameters::is_parameter_file(file) {
            findings.enter(file, Ok(parameters::parse(file)?))?;
        } else {
            scanner::scan(file, self.symbols, &mut findings)?;
        }
        findings.finish()
    }
}
