//! What a walk through a file has turned up, and what that comes to.
//!
//! Programs often print a solution twice: as a picture, and as numbers or FEN beside it. So such
//! notations are the file's boards only if it has no picture.

use super::notation::{FORMS, Queens};
use super::squares::marks_as_queens;
use super::text::Place;
use super::{Note, Reading};
use crate::board::Board;
use crate::error::{Error, Result};
use std::mem::discriminant;

/// Bounds the memory for a file that is large and yet all tiny boards.
const MAX_BOARDS: usize = 1 << 23;

pub(super) enum Found {
    Board(Board),
    Queens(Queens),
}

/// Makes of each board what the caller wants to keep.
pub(super) type Convert<'a, T> = &'a dyn Fn(Found) -> Result<T>;

/// The pictures of a file, or its notations.
pub(super) struct Boards<T> {
    all: Vec<T>,
    pub first: Option<Place>,
    /// A 1×1 board that may just as well be a stray mark.
    pub lone_square: Option<Place>,
}

impl<T> Boards<T> {
    const NONE: Self = Self { all: Vec::new(), first: None, lone_square: None };

    pub fn check_lone_square(&self) -> Result<()> {
        let problem = "a lone square among boards: remove it, or put the size 1 above it";
        self.lone_square.filter(|_| self.all.len() > 1).map_or(Ok(()), |at| Err(at.error(problem)))
    }

    fn add(&mut self, board: Result<T>, place: Place) -> Result<()> {
        self.first.get_or_insert(place);
        if self.all.len() == MAX_BOARDS {
            return Err(place.error(format!("a file has at most {MAX_BOARDS} boards")));
        }
        board.map(|board| self.all.push(board))
    }
}

pub(super) struct Findings<'a, T> {
    convert: Convert<'a, T>,
    pub pictures: Boards<T>,
    pub notations: Boards<T>,
    /// It is an error only if the notations turn out to be the file's boards.
    bad_notation: Option<Error>,
    /// The first skipped text that could have been a board, and why it is none.
    doubt: Option<Error>,
    notes: Vec<Note>,
}

impl<'a, T> Findings<'a, T> {
    pub fn new(convert: Convert<'a, T>) -> Self {
        let (pictures, notations) = (Boards::NONE, Boards::NONE);
        Self { convert, pictures, notations, bad_notation: None, doubt: None, notes: Vec::new() }
    }

    pub fn add_picture(&mut self, board: Board, place: Place) -> Result<()> {
        if marks_as_queens(&board).is_some() {
            self.note(Note::MarksLikeQueens(place.line));
        }
        self.pictures.add((self.convert)(Found::Board(board)), place)
    }

    pub fn add_notation(&mut self, found: Result<Found>, place: Place) {
        if self.bad_notation.is_none() {
            self.bad_notation = self.notations.add(found.and_then(self.convert), place).err();
        }
    }

    pub fn doubt(&mut self, why: impl FnOnce() -> Error) {
        self.doubt.get_or_insert_with(why);
    }

    pub fn note(&mut self, note: Note) {
        if self.notes.iter().all(|other| discriminant(other) != discriminant(&note)) {
            self.notes.push(note);
        }
    }

    /// Whether there are pictures, and nothing was skipped that could be another.
    pub fn is_clear(&self) -> bool {
        self.len() > 0 && self.doubt.is_none() && self.pictures.lone_square.is_none()
    }

    /// The number of pictures.
    pub fn len(&self) -> usize {
        self.pictures.all.len()
    }

    /// `has_prose` says whether any lines were skipped.
    pub fn finish(mut self, has_prose: bool) -> Result<Reading<T>> {
        let boards = match (self.pictures.first, self.notations.first) {
            (Some(_), notation) => {
                let why = "numbers and FEN are read only from a file that has no picture";
                self.doubt = self.doubt.or(notation.map(|place| place.error(why)));
                self.pictures
            }
            (None, Some(_)) => {
                self.bad_notation.map_or_else(|| self.notations.check_lone_square(), Err)?;
                self.notations
            }
            (None, None) => {
                let no_board = || Error::invalid(format!("it has no board: {FORMS}"));
                return Err(self.doubt.unwrap_or_else(no_board));
            }
        };
        if let Some(place) = boards.lone_square {
            let why = "all the text around this lone square, which is taken for a 1×1 board";
            self.doubt = self.doubt.or(has_prose.then(|| place.error(why)));
        }
        self.notes.extend(self.doubt.map(|why| Note::Skipped(why.to_string())));
        Ok(Reading { boards: boards.all, notes: self.notes })
    }
}
