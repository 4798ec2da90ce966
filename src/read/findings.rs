//! What a walk through a file turns up, and what that comes to.
//!
//! Programs often print a solution twice: as a picture, and as a notation beside it. So a count
//! takes only the pictures of such a file, and a check also the notations that repeat none.

use super::grid::Grid;
use super::prose::{self, FORMS};
use super::queens::Placement;
use super::symbols::Cell;
use super::text::{Fault, Parsed, has_room, push};
use super::{Note, Reading};
use crate::board::Board;
use crate::error::{Error, Result};
use crate::position::dead_end;
use crate::solutions::{Flaw, Solution, check_queens};
use std::collections::HashSet;

use std::mem::discriminant;

/// Bounds the memory for a file that is large and yet all tiny boards.
const MAX_BOARDS: usize = 1 << 23;

pub(super) type Verdict = std::result::Result<(), Flaw>;

#[derive(Clone, Copy)]
pub(super) enum Found<'a> {
    Grid(&'a Grid<'a>),
    Placement(Placement<'a>),
    Board(&'a Board),
}

impl Found<'_> {
    /// Its size, and the row and column of each queen. Marks that look like queens are taken for them.
    fn queens(self, at: &str) -> Parsed<(u32, Vec<(u32, u32)>)> {
        let mut queens = Vec::new();
        let mut add = |square| push(&mut queens, square, at);
        let size = match self {
            Self::Grid(grid) => {
                let kind = if grid.has_marks_like_queens() { Cell::Blocked } else { Cell::Queen };
                // More queens than rows have a clash among the first.
                grid.squares(kind).take(grid.size() + 1).try_for_each(add).map(|()| grid.size())
            }
            Self::Placement(list) => list.squares().try_for_each(add).map(|()| list.size()),
            Self::Board(board) => {
                let mut squares = board.queens().map(|queen| queen.row_and_column(board.size()));
                squares
                    .try_for_each(|(row, at)| add((row as u32, at as u32)))
                    .map(|()| board.size())
            }
        };
        Ok((size? as u32, queens))
    }

    /// The same for all its turns and mirror images, since a list may count from any corner.
    fn fingerprint(self, at: &str) -> Parsed<u64> {
        let (size, queens) = self.queens(at)?;
        let hash = |(row, column): (u32, u32)| {
            fastrand::Rng::with_seed(u64::from(row) << 32 | u64::from(column)).u64(..)
        };
        let image = |way: u8| {
            let flip = |line: u32, bit: u8| if way & bit == 0 { line } else { size - 1 - line };
            let moved = queens.iter().map(|&(row, column)| (flip(row, 1), flip(column, 2)));
            let moved =
                moved.map(|(row, column)| if way & 4 == 0 { (row, column) } else { (column, row) });
            moved.map(hash).fold(u64::from(size), u64::wrapping_add)
        };
        Ok((0..8).map(image).fold(u64::MAX, u64::min))
    }
}

/// What the caller wants to keep of each board.
pub(super) trait Kept: Sized {
    fn of(found: Found, at: &str) -> Parsed<Self>;
    fn is_valid(&self) -> bool {
        false
    }
    fn board(&self) -> Option<&Board> {
        None
    }
}

impl Kept for Verdict {
    fn of(found: Found, at: &str) -> Parsed<Self> {
        let (size, queens) = found.queens(at)?;
        has_room(6 * size as usize).then_some(()).ok_or_else(|| Fault::no_memory(at))?;
        Ok(check_queens(size, queens.iter().copied()))
    }

    fn is_valid(&self) -> bool {
        self.is_ok()
    }
}

impl Kept for std::result::Result<Solution, Flaw> {
    fn of(found: Found, at: &str) -> Parsed<Self> {
        if let Err(flaw) = Verdict::of(found, at)? {
            return Ok(Err(flaw));
        }
        let (size, queens) = found.queens(at)?;
        let board = Board::new(size as usize).and_then(|mut board| {
            for (row, column) in queens {
                board.place(board.square(row as usize, column as usize)?)?;
            }
            Ok(board)
        });
        Ok(board.map_err(|cause| Fault::new(at, cause.to_string()))?.solution())
    }

    fn is_valid(&self) -> bool {
        self.is_ok()
    }
}

impl Kept for Board {
    fn of(found: Found, at: &str) -> Parsed<Self> {
        match found {
            Found::Grid(grid) => grid.board(),
            Found::Placement(list) => list.board(at),
            Found::Board(board) => Ok(board.clone()),
        }
    }

    fn board(&self) -> Option<&Board> {
        Some(self)
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Kind {
    Picture,
    /// FEN, numbers or parameters.
    Notation,
    /// `[1]`, which is at home among both.
    Either,
}

pub(super) struct Findings<'a, T> {
    file: &'a str,
    boards: Vec<T>,
    /// Whether any of each kind has been met.
    met: [bool; 2],
    /// Set for the walks after the first, once it is known that the file has both kinds.
    pictures: Option<HashSet<(u64, bool)>>,
    /// An error if the file has no picture.
    bad_notation: Option<Fault>,
    /// The first skipped text that could have been a board, and the first that is merely odd.
    unread: Option<Fault>,
    doubt: Option<Fault>,
    notes: Vec<Note>,
}

impl<'a, T: Kept> Findings<'a, T> {
    /// Walks once, or if there are both kinds, again to learn the pictures and to compare with them.
    pub fn collect(file: &'a str, walk: impl Fn(&mut Self) -> Parsed<()>) -> Result<Reading<T>> {
        let walked = |pictures| {
            let mut found = Self {
                file,
                boards: Vec::new(),
                met: [false; 2],
                pictures,
                bad_notation: None,
                unread: None,
                doubt: None,
                notes: Vec::new(),
            };
            walk(&mut found).map(|()| found).map_err(|fault| fault.error(file))
        };
        let mut found = walked(None)?;
        if found.met == [true; 2] {
            found.boards = Vec::new();
            let pictures = walked(Some(HashSet::new()))?.pictures;
            found = walked(pictures)?;
        }
        found.finish()
    }

    pub fn add(&mut self, kind: Kind, found: Found, at: &str) -> Parsed<()> {
        if let Some(met) = self.met.get_mut(kind as usize) {
            *met = true;
        }
        let board = match T::of(found, at) {
            Err(fault) if kind == Kind::Notation => return self.refuse(fault, true),
            board => board?,
        };
        if let Some(pictures) = &mut self.pictures {
            let key = (found.fingerprint(at)?, board.is_valid());
            // A lone 1 among pictures numbers one of them.
            let is_title = matches!(found, Found::Placement(list) if list.size() == 1);
            if kind != Kind::Notation {
                pictures.try_reserve(1).map_err(|_| Fault::no_memory(at))?;
                pictures.insert(key);
            } else if pictures.contains(&key) || is_title {
                return Ok(());
            } else if board.board().is_some() {
                self.doubt(Fault::new(
                    at,
                    "numbers and FEN are counted only in a file that has no picture",
                ));
                return Ok(());
            }
        }
        if matches!(found, Found::Grid(grid) if grid.has_marks_like_queens()) {
            self.note(at, Note::MarksLikeQueens);
        }
        if let Some(why) = board.board().and_then(dead_end) {
            self.note(at, |line| {
                Note::NoRoom(format!("the board at line {line} is read as {why}"))
            });
        }
        if self.boards.len() == MAX_BOARDS {
            return Err(Fault::new(at, format!("a file has at most {MAX_BOARDS} boards")));
        }
        push(&mut self.boards, board, at)
    }

    /// A notation that makes no board. `is_near` says whether it could have been meant as one.
    pub fn refuse(&mut self, fault: Fault, is_near: bool) -> Parsed<()> {
        self.bad_notation.get_or_insert_with(|| fault.clone());
        self.skip(fault, is_near)
    }

    /// Passes over text that makes no board.
    pub fn skip(&mut self, fault: Fault, could_be_board: bool) -> Parsed<()> {
        if fault.is_fatal() {
            return Err(fault);
        }
        if could_be_board { &mut self.unread } else { &mut self.doubt }.get_or_insert(fault);
        Ok(())
    }

    /// Passes over prose, which may have a board in a form that is not known.
    pub fn pass_over(&mut self, text: &str) -> Parsed<()> {
        prose::unread_board(text).map_or(Ok(()), |why| self.skip(why, true))
    }

    pub fn doubt(&mut self, fault: Fault) {
        self.doubt.get_or_insert(fault);
    }

    /// Notes something about the line of `at`, unless there is a note of that kind.
    pub fn note(&mut self, at: &str, note: impl Fn(usize) -> Note) {
        let kind = discriminant(&note(0));
        if self.notes.iter().all(|other| discriminant(other) != kind) {
            self.notes.push(note(Fault::new(at, "").place(self.file).0));
        }
    }

    fn finish(mut self) -> Result<Reading<T>> {
        let error = |fault: Fault| fault.error(self.file);
        if let Some(fault) = self.bad_notation.filter(|_| !self.met[Kind::Picture as usize]) {
            return Err(error(fault));
        }
        let is_unread = self.unread.is_some();
        match self.unread.or(self.doubt).map(error) {
            why if self.boards.is_empty() => {
                return Err(
                    why.unwrap_or_else(|| Error::invalid(format!("it has no board: {FORMS}")))
                );
            }
            Some(why) if is_unread && self.boards.iter().all(T::is_valid) => {
                return Err(why.adding("it could be a board, so the file cannot be called valid"));
            }
            why => self.notes.extend(why.map(|why| Note::Skipped(why.to_string()))),
        }
        Ok(Reading { boards: self.boards, notes: self.notes })
    }
}
