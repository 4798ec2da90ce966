//! What a file is read for. Each method of `Reader` chooses that by the type of its results.

use super::error::Parsed;
use super::found::FoundBoard;
use crate::board::Board;
use crate::solutions::{Flaw, Solution};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Mode {
    /// The boards are positions to count, list or complete.
    Count,
    /// The boards are claimed to be solutions.
    Check,
}

impl Mode {
    pub fn max_mebibytes(self) -> u64 {
        match self {
            Self::Count => 16,
            // This has room for the columns of the largest board that `solve` gives, even in UTF-16.
            Self::Check => 256,
        }
    }
}

/// What the caller keeps of each board. A file can have millions, so their squares are not all kept.
pub(super) trait BoardResult: Sized {
    const MODE: Mode;

    fn of(board: &FoundBoard) -> Parsed<Self>;

    /// Whether this result makes a check fail.
    fn is_flaw(&self) -> bool;
}

impl BoardResult for Board {
    const MODE: Mode = Mode::Count;

    fn of(board: &FoundBoard) -> Parsed<Self> {
        board.position()
    }

    fn is_flaw(&self) -> bool {
        false
    }
}

impl BoardResult for Result<(), Flaw> {
    const MODE: Mode = Mode::Check;

    fn of(board: &FoundBoard) -> Parsed<Self> {
        Ok(board.verdict())
    }

    fn is_flaw(&self) -> bool {
        self.is_err()
    }
}

impl BoardResult for Result<Solution, Flaw> {
    const MODE: Mode = Mode::Check;

    fn of(board: &FoundBoard) -> Parsed<Self> {
        board.solution()
    }

    fn is_flaw(&self) -> bool {
        self.is_err()
    }
}
