//! What a walk through a file turns up, and what that comes to.
//!
//! Programs often print a solution twice: as a picture, and as a notation beside it. So a count
//! takes only the pictures of such a file, and a check also the notations that repeat none.

use super::found::Found;
use super::prose::FORMS;
use super::text::{Fault, Parsed, push};
use super::{Note, Reading, symbols::Symbols, walk::walk};
use crate::error::{Error, Result};
use crate::position::dead_end;
use std::collections::HashSet;
use std::mem::{discriminant, take};

/// Bounds the memory for a file that is large and yet all tiny boards.
const MAX_BOARDS: usize = 1 << 23;

/// What the caller keeps of each board, and for a check, whether that says that it is valid.
type Purpose<T> = (fn(&Found) -> Parsed<T>, Option<fn(&T) -> bool>);

pub(super) struct Findings<'a, T> {
    pub file: &'a str,
    purpose: Purpose<T>,
    boards: Vec<T>,
    /// The fingerprints of the pictures.
    pictures: HashSet<u64>,
    pub seen: Seen,
}

#[derive(Default)]
pub(super) struct Seen {
    has_notation: bool,
    /// The size that a line like `n = 8` gave.
    pub declared_size: Option<usize>,
    /// An error if the file has no picture.
    bad_notation: Option<Fault>,
    /// The first skipped text that could have been a board, and the first that is merely odd.
    skipped: [Option<Fault>; 2],
    notes: Vec<Note>,
}

pub(super) fn read<T>(file: &str, symbols: Symbols, purpose: Purpose<T>) -> Result<Reading<T>> {
    let error = |fault: Fault| fault.error(file);
    let walked = |pictures| {
        let (boards, seen) = (Vec::new(), Seen::default());
        let mut found = Findings { file, purpose, boards, pictures, seen };
        walk(symbols, &mut found).map(|()| found).map_err(error)
    };
    let mut found = walked(HashSet::new())?;
    // A notation may stand above the picture that it repeats.
    if found.seen.has_notation && !found.pictures.is_empty() {
        found = walked(take(&mut { found }.pictures))?;
    }
    let Findings { boards, pictures, seen, .. } = found;
    let Seen { bad_notation, skipped: [unread, doubt], mut notes, .. } = seen;
    let may_hide_flaw = unread.is_some() && purpose.1.is_some_and(|test| boards.iter().all(test));
    bad_notation.filter(|_| pictures.is_empty()).map(error).map_or(Ok(()), Err)?;
    match unread.or(doubt).map(error) {
        why if boards.is_empty() => {
            Err(why.unwrap_or_else(|| Error::invalid(format!("it has no board: {FORMS}"))))
        }
        Some(why) if may_hide_flaw => {
            Err(why.adding("it could be a board, so the file cannot be called valid"))
        }
        why => {
            notes.extend(why.map(|why| Note::Skipped(why.to_string())));
            Ok(Reading { boards, notes })
        }
    }
}

impl<T> Findings<'_, T> {
    pub fn picture(&mut self, found: &Found) -> Parsed<()> {
        self.pictures.try_reserve(1).map_err(|_| Fault::no_memory(found.at))?;
        self.pictures.insert(found.fingerprint());
        self.add(found)
    }

    /// FEN, numbers or parameters. `is_near` says whether one that makes no board could be one.
    pub fn notation(&mut self, found: Parsed<Found>, is_near: bool) -> Parsed<()> {
        self.seen.has_notation = true;
        let is_near = is_near || found.is_ok();
        let added = found.and_then(|found| match self.purpose.1 {
            _ if self.pictures.is_empty() => self.add(&found),
            // A lone number among pictures is the title of one.
            _ if found.size == 1 || self.pictures.contains(&found.fingerprint()) => Ok(()),
            Some(_) => self.add(&found),
            None => {
                Err(Fault::new(found.at, "numbers and FEN count only in a file with no picture"))
            }
        });
        let Err(fault) = added else { return Ok(()) };
        self.seen.bad_notation.get_or_insert_with(|| fault.clone());
        self.skip(fault, is_near)
    }

    fn add(&mut self, found: &Found) -> Parsed<()> {
        let ((keep, is_valid), at) = (self.purpose, found.at);
        if found.has_marks_like_queens() {
            self.note(at, Note::MarksLikeQueens);
        }
        let may_be_closed = is_valid.is_none() && !found.blocked.is_empty();
        if may_be_closed && let Some(why) = dead_end(&found.board()?) {
            self.note(at, |line| {
                Note::NoRoom(format!("the board at line {line} is read as {why}"))
            });
        }
        if self.boards.len() == MAX_BOARDS {
            return Err(Fault::new(at, format!("a file has at most {MAX_BOARDS} boards")));
        }
        push(&mut self.boards, keep(found)?, at)
    }

    /// Passes over text that makes no board.
    pub fn skip(&mut self, fault: Fault, could_be_board: bool) -> Parsed<()> {
        fault.unless_fatal()?;
        self.seen.skipped[usize::from(!could_be_board)].get_or_insert(fault);
        Ok(())
    }

    /// Notes something about the line of `at`, unless there is a note of that kind.
    pub fn note(&mut self, at: &str, note: impl Fn(usize) -> Note) {
        let kind = discriminant(&note(0));
        if self.seen.notes.iter().all(|other| discriminant(other) != kind) {
            self.seen.notes.push(note(Fault::new(at, "").place(self.file).0));
        }
    }
}
