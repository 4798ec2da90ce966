//! What a walk through a file turns up, and what that comes to.
//!
//! Programs often print a solution twice: as a picture, and as a notation beside it. So a count
//! takes only the pictures of such a file, and a check also the notations that repeat none.

use super::found::Found;
use super::prose::FORMS;
use super::text::{Fault, Parsed, push};
use super::{Note, Reading};
use crate::position::dead_end;
use std::collections::HashSet;
use std::mem::discriminant;

/// Bounds the memory for a file that is large and yet all tiny boards.
const MAX_BOARDS: usize = 1 << 23;

/// What the caller wants of a file.
pub(super) struct Purpose<T> {
    pub keep: fn(&Found) -> Parsed<T>,
    /// Given for a check.
    pub is_valid: Option<fn(&T) -> bool>,
}

pub(super) struct Findings<'a, T> {
    file: &'a str,
    purpose: &'a Purpose<T>,
    pub boards: Vec<T>,
    /// The fingerprints of the pictures.
    pub pictures: HashSet<u64>,
    pub has_notation: bool,
    /// An error if the file has no picture.
    bad_notation: Option<Fault>,
    /// The first skipped text that could have been a board, and the first that is merely odd.
    unread: Option<Fault>,
    doubt: Option<Fault>,
    notes: Vec<Note>,
}

impl<'a, T> Findings<'a, T> {
    pub fn new(file: &'a str, purpose: &'a Purpose<T>, pictures: HashSet<u64>) -> Self {
        let (boards, notes, has_notation) = (Vec::new(), Vec::new(), false);
        let (bad_notation, unread, doubt) = (None, None, None);
        Self { file, purpose, boards, pictures, has_notation, bad_notation, unread, doubt, notes }
    }

    pub fn picture(&mut self, found: &Found) -> Parsed<()> {
        self.pictures.try_reserve(1).map_err(|_| Fault::no_memory(found.at))?;
        self.pictures.insert(found.fingerprint());
        self.add(found)
    }

    pub fn notation(&mut self, found: &Found) -> Parsed<()> {
        self.has_notation = true;
        if !self.pictures.is_empty() {
            // A lone number among pictures is the title of one.
            if found.size == 1 || self.pictures.contains(&found.fingerprint()) {
                return Ok(());
            } else if self.purpose.is_valid.is_none() {
                let why = "numbers and FEN are counted only in a file that has no picture";
                return self.skip(Fault::new(found.at, why), true);
            }
        }
        self.add(found).or_else(|fault| self.refuse(fault, true))
    }

    fn add(&mut self, found: &Found) -> Parsed<()> {
        let board = (self.purpose.keep)(found)?;
        if found.has_marks_like_queens() {
            self.note(found.at, Note::MarksLikeQueens);
        }
        let may_be_closed = self.purpose.is_valid.is_none() && !found.blocked.is_empty();
        if may_be_closed && let Some(why) = dead_end(&found.board()?) {
            let note = |line| Note::NoRoom(format!("the board at line {line} is read as {why}"));
            self.note(found.at, note);
        }
        if self.boards.len() == MAX_BOARDS {
            return Err(Fault::new(found.at, format!("a file has at most {MAX_BOARDS} boards")));
        }
        push(&mut self.boards, board, found.at)
    }

    /// A notation that makes no board.
    pub fn refuse(&mut self, fault: Fault, could_be_board: bool) -> Parsed<()> {
        self.bad_notation.get_or_insert_with(|| fault.clone());
        self.skip(fault, could_be_board)
    }

    /// Passes over text that makes no board.
    pub fn skip(&mut self, fault: Fault, could_be_board: bool) -> Parsed<()> {
        if fault.is_fatal() {
            return Err(fault);
        }
        if could_be_board { &mut self.unread } else { &mut self.doubt }.get_or_insert(fault);
        Ok(())
    }

    /// Notes something about the line of `at`, unless there is a note of that kind.
    pub fn note(&mut self, at: &str, note: impl Fn(usize) -> Note) {
        let kind = discriminant(&note(0));
        if self.notes.iter().all(|other| discriminant(other) != kind) {
            self.notes.push(note(Fault::new(at, "").place(self.file).0));
        }
    }

    pub fn finish(mut self) -> crate::error::Result<Reading<T>> {
        let error = |fault: Fault| fault.error(self.file);
        if let Some(fault) = self.bad_notation.filter(|_| self.pictures.is_empty()) {
            return Err(error(fault));
        }
        let is_all_valid = self.purpose.is_valid.is_some_and(|test| self.boards.iter().all(test));
        let may_hide_flaw = is_all_valid && self.unread.is_some();
        match self.unread.or(self.doubt).map(error) {
            Some(why) if self.boards.is_empty() => Err(why),
            None if self.boards.is_empty() => {
                Err(crate::Error::invalid(format!("it has no board: {FORMS}")))
            }
            Some(why) if may_hide_flaw => {
                Err(why.adding("it could be a board, so the file cannot be called valid"))
            }
            why => {
                self.notes.extend(why.map(|why| Note::Skipped(why.to_string())));
                Ok(Reading { boards: self.boards, notes: self.notes })
            }
        }
    }
}
