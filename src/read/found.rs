//! A board of any size, as each form of the reader gives it. `findings` turns it into what the
//! caller asked for: a [`Board`], a verdict or a [`Solution`].

use super::error::{ParseError, Parsed};
use super::span::Span;
use crate::board::{Board, MAX_SIZE};
use crate::solutions::{Coordinates, Flaw, Solution, check_queens};

/// How a board was written.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum BoardForm {
    /// Every square is drawn, on lines or in nested lists.
    Picture,
    Fen,
    /// Only the queens are listed, so only their number gives the size.
    List,
    Parameters,
}

/// How a file numbers its rows from the top, or its columns from the left.
#[derive(Clone, Copy)]
pub(super) enum AxisNumbering {
    UpFrom(u32),
    DownFrom(u32),
}

impl AxisNumbering {
    /// The file's number for the row or column with this index.
    fn number(self, index: u32) -> u32 {
        match self {
            Self::UpFrom(first) => first + index,
            Self::DownFrom(first) => first.saturating_sub(index),
        }
    }

    /// The index, from 0, of the row or column with this number. A number before the first wraps
    /// around to an index that is off the board.
    pub fn index(self, number: u32) -> u32 {
        match self {
            Self::UpFrom(first) => number.wrapping_sub(first),
            Self::DownFrom(first) => first.wrapping_sub(number),
        }
    }
}

pub(super) struct FoundBoard<'a> {
    /// Where the board stands in the file.
    pub span: Span<'a>,
    pub form: BoardForm,
    pub size: usize,
    pub queens: Vec<Coordinates>,
    pub blocked: Vec<Coordinates>,
    pub row_numbering: AxisNumbering,
    pub column_numbering: AxisNumbering,
    /// What is wrong with the board, wherever its queens stand.
    pub flaw: Option<Flaw>,
}

impl<'a> FoundBoard<'a> {
    /// An empty board whose rows and columns count from 1.
    pub fn new(span: Span<'a>, form: BoardForm, size: usize) -> Self {
        Self {
            span,
            form,
            size,
            queens: Vec::new(),
            blocked: Vec::new(),
            row_numbering: AxisNumbering::UpFrom(1),
            column_numbering: AxisNumbering::UpFrom(1),
            flaw: None,
        }
    }

    /// Whether it has no queen, and one blocked square in each row. Many programs draw a queen as `*`.
    pub fn has_marks_like_queens(&self) -> bool {
        let marked_rows = self.blocked.iter().map(|square| square.row as usize);
        self.size > 0 && self.queens.is_empty() && marked_rows.eq(0..self.size)
    }

    fn queens_to_check(&self) -> &[Coordinates] {
        if self.has_marks_like_queens() {
            &self.blocked
        } else {
            &self.queens
        }
    }

    /// The position to count.
    ///
    /// A list must have one queen in each row and column. Otherwise a number could stand for an
    /// empty row, or the board could be larger, and the count would rest on a guess.
    pub fn position(&self) -> Parsed<Board> {
        if let Some(flaw) = self.flaw {
            return Err(ParseError::new(self.span, flaw.to_string()));
        }
        let board = self.board_with(&self.queens, &self.blocked)?;
        let has_free_line = board.free_columns() != 0 || board.free_rows().next().is_some();
        if self.form == BoardForm::List && has_free_line {
            return Err(no_whole_solution(
                self.span,
                "two queens in one row or column",
            ));
        }
        Ok(board)
    }

    /// Whether the board is a solution.
    pub fn verdict(&self) -> Result<(), Flaw> {
        if let Some(flaw) = self.flaw {
            return Err(flaw);
        }
        let queens = self.queens_to_check().iter().copied();
        check_queens(self.size as u32, queens).map_err(|flaw| self.in_own_numbering(flaw))
    }

    fn in_own_numbering(&self, mut flaw: Flaw) -> Flaw {
        if let Flaw::Clash {
            queens, numbers, ..
        } = &mut flaw
        {
            *numbers = queens.map(|(row, column)| {
                (
                    self.row_numbering.number(row),
                    self.column_numbering.number(column),
                )
            });
        }
        flaw
    }

    /// The solution that the board is, or its flaw.
    pub fn solution(&self) -> Parsed<Result<Solution, Flaw>> {
        if let Err(flaw) = self.verdict() {
            return Ok(Err(flaw));
        }
        let board = self.board_with(self.queens_to_check(), &[])?;
        Ok(board.solution())
    }

    fn board_with(&self, queens: &[Coordinates], blocked: &[Coordinates]) -> Parsed<Board> {
        let Ok(mut board) = Board::new(self.size) else {
            let cause = format!("a board over {MAX_SIZE} wide can only be checked");
            return Err(ParseError::new(self.span, cause));
        };
        for queen in queens {
            board.rows[queen.row as usize].queens |= 1 << queen.column;
        }
        for square in blocked {
            board.rows[square.row as usize].blocked |= 1 << square.column;
        }
        Ok(board)
    }

    /// A hash of the queens that is the same for all rotations and reflections of the board, since
    /// a list may count from any corner.
    pub fn symmetric_hash(&self) -> u64 {
        let mut hashes = [self.size as u64; 8];
        for &queen in self.queens_to_check() {
            for (hash, image) in hashes.iter_mut().zip(self.images(queen)) {
                *hash = hash.wrapping_add(hash_square(image));
            }
        }
        hashes.into_iter().fold(u64::MAX, u64::min)
    }

    /// Where a square goes under each of the board's eight symmetries. It may be off the board.
    fn images(&self, Coordinates { row, column }: Coordinates) -> [Coordinates; 8] {
        let last = (self.size as u32).wrapping_sub(1);
        let mirrored_row = last.wrapping_sub(row);
        let mirrored_column = last.wrapping_sub(column);
        [
            (row, column),
            (mirrored_row, column),
            (row, mirrored_column),
            (mirrored_row, mirrored_column),
            (column, row),
            (column, mirrored_row),
            (mirrored_column, row),
            (mirrored_column, mirrored_row),
        ]
        .map(|(row, column)| Coordinates { row, column })
    }
}

fn hash_square(square: Coordinates) -> u64 {
    let packed = (u64::from(square.row) << 32) | u64::from(square.column);
    fastrand::Rng::with_seed(packed).u64(..)
}

/// The error for a list that has `defect`.
pub(super) fn no_whole_solution(list: Span, defect: &str) -> ParseError {
    let cause = format!("this list of numbers has {defect}, so it is no whole solution");
    ParseError::new(list, cause)
}
