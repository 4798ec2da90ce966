//! The account of a file. The forms claim the text of their boards, and all the rest is judged here:
//! it is plainly prose, or it is in doubt. Nothing else decides whether a file may pass.

use super::found::{Found, Origin};
use super::note::{Note, Reading};
use super::prose::{self, Look, tokens};
use super::symbols::{is_layout, is_opener, lone_number};
use super::text::{Fault, Parsed, before, end, onward, push};
use crate::error::{Error, Result};
use crate::position::dead_end;
use crate::solutions::Flaw;
use std::collections::HashSet;
use std::mem::discriminant;

/// Bounds the memory for a file that is large and yet all tiny boards.
const MAX_BOARDS: usize = 1 << 23;

/// What the caller keeps of each board, and for a check, whether that says that it is valid.
pub(super) type Purpose<T> = (fn(&Found) -> Parsed<T>, Option<fn(&T) -> bool>);

struct Entry<'a, T> {
    at: &'a str,
    /// A picture has none here.
    fingerprint: Option<u64>,
    kept: T,
}

pub(super) struct Ledger<'a, T> {
    pub file: &'a str,
    /// The size that the caller asks for.
    pub size: Option<usize>,
    purpose: Purpose<T>,
    entries: Vec<Entry<'a, T>>,
    /// The text after the latest claim.
    rest: &'a str,
    seen: Seen<'a>,
}

#[derive(Default)]
struct Seen<'a> {
    /// The text before each claim.
    unclaimed: Vec<&'a str>,
    look: Look<'a>,
    largest: usize,
    /// The fingerprints of the pictures.
    pictures: HashSet<u64>,
    /// The first notation that is surely a board but cannot be read, and the first that may be one.
    damaged: Option<Fault>,
    doubt: Option<Fault>,
    notes: Vec<Note>,
}

impl<'a, T> Ledger<'a, T> {
    pub fn new(file: &'a str, size: Option<usize>, purpose: Purpose<T>) -> Self {
        Self { file, size, purpose, rest: file, entries: Vec::new(), seen: Seen::default() }
    }

    pub fn is_check(&self) -> bool {
        self.purpose.1.is_some()
    }

    /// Takes `text` for a part of a board.
    pub fn claim(&mut self, text: &'a str) -> Parsed<()> {
        let passed = before(self.rest, text);
        self.rest = onward(self.rest, end(text));
        let is_kept = self.seen.unclaimed.is_empty() || !passed.trim().is_empty();
        if is_kept { push(&mut self.seen.unclaimed, passed, text) } else { Ok(()) }
    }

    /// Claims `text`, and enters the board that it gives.
    pub fn enter(&mut self, text: &'a str, found: Parsed<Found<'a>>) -> Parsed<()> {
        let line = onward(self.rest, before(self.rest, text).rsplit('\n').next().unwrap_or(text));
        // Lines of squares are tried as pictures, so only a picture's label and bracket count here.
        if !found.as_ref().is_ok_and(|found| found.origin == Origin::Picture) {
            self.seen.look.learn(before(line, end(text)));
        } else if text.starts_with(is_opener) {
            self.seen.look.learn(before(line, &text[1..]));
        } else if let Some(size) =
            text.lines().next().filter(|it| lone_number(it) > Some(1) && it.len() < text.len() / 3)
        {
            self.seen.look.learn(size);
        }
        self.claim(text)?;
        match found {
            Ok(found) => self.add(found),
            Err(why) => Ok(why.keep_first(&mut self.seen.damaged)),
        }
    }

    /// Enters a board whose text has been claimed.
    pub fn add(&mut self, mut found: Found<'a>) -> Parsed<()> {
        let at = found.at;
        if self.entries.len() == MAX_BOARDS {
            return Err(Fault::new(at, format!("a file has at most {MAX_BOARDS} boards")));
        }
        if let Some(wanted) =
            self.size.filter(|&it| it != found.size && found.flaw != Some(Flaw::NoQueens))
        {
            found.flaw = Some(Flaw::WrongSize { size: found.size as u32, wanted: wanted as u32 });
        }
        let kept = match (self.purpose.0)(&found) {
            Err(why) if found.origin != Origin::Picture => {
                return Ok(why.keep_first(&mut self.seen.damaged));
            }
            kept => kept?,
        };
        if found.has_marks_like_queens() {
            self.note(at, Note::MarksLikeQueens);
        }
        let may_be_closed = !self.is_check() && !found.blocked.is_empty();
        if may_be_closed && let Some(why) = dead_end(&found.board()?) {
            self.note(at, |line| {
                Note::NoRoom(format!("the board at line {line} is read as {why}"))
            });
        }
        self.seen.largest = self.seen.largest.max(found.size);
        let mut fingerprint = Some(found.fingerprint());
        self.seen.pictures.try_reserve(1).map_err(|_| Fault::no_memory(at))?;
        self.seen.pictures.extend(fingerprint.take_if(|_| found.origin == Origin::Picture));
        push(&mut self.entries, Entry { at, fingerprint, kept }, at)
    }

    /// Enters text that may be a board, but cannot be read as one.
    pub fn doubt(&mut self, why: Fault) {
        why.keep_first(&mut self.seen.doubt);
    }

    /// Notes something about the line of `at`, unless there is a note of that kind.
    pub fn note(&mut self, at: &str, note: impl Fn(usize) -> Note) {
        let kind = discriminant(&note(0));
        if self.seen.notes.iter().all(|other| discriminant(other) != kind) {
            self.seen.notes.push(note(Fault::new(at, "").place(self.file).0));
        }
    }

    /// Judges all the text that no board has claimed.
    fn settle(&mut self) -> Parsed<()> {
        let (unclaimed, mut empty_lists) = (std::mem::take(&mut self.seen.unclaimed), Vec::new());
        let title = unclaimed.first().and_then(|text| prose::title(text));
        // The number of boards is no board cut short, if it is too large to be a column.
        let (total, has_pictures) = (self.entries.len(), !self.seen.pictures.is_empty());
        let is_total = |line: &str, largest| {
            total > largest && line.parse() == Ok(total) || line == "0" && has_pictures
        };
        for (text, is_last) in unclaimed.iter().map(|&it| (it, false)).chain([(self.rest, true)]) {
            let heading = prose::title(text).filter(|_| !is_last).unwrap_or(end(text));
            for piece in text.split_inclusive('\n') {
                // The last piece is the label of the next board.
                let (line, is_ended) = (piece.trim(), piece.ends_with('\n'));
                let is_like =
                    is_ended && self.seen.look.is_like(line) && !is_total(line, self.seen.largest);
                let known = empty_lists.len();
                empty_lists.extend(prose::empty_lists(
                    line,
                    text,
                    is_like || line.chars().all(is_layout),
                ));
                let is_title =
                    is_ended && title.is_some_and(|title| tokens(title).eq(tokens(line)));
                if is_like && empty_lists.len() == known {
                    let why = "this is written like the other boards, but is no whole board";
                    Fault::new(line, why).keep_first(&mut self.seen.damaged);
                } else if is_title && !std::ptr::eq(line, heading) {
                    self.doubt(Fault::new(line, "no board follows this title"));
                }
            }
            prose::unread_board(text).into_iter().for_each(|why| self.doubt(why));
        }
        if self.file.matches(['[', '{']).count() > self.file.matches([']', '}']).count() {
            let why = "a bracket is never closed, so the file may be cut short";
            self.doubt(Fault::new(end(self.file.trim_end()), why));
        }
        // By itself, `[]` is a list of no boards.
        if total > 0 || empty_lists.len() > 1 || self.file.contains("[[]") {
            empty_lists.into_iter().try_for_each(|at| self.add(Found::empty_list(at)))?;
            self.entries.sort_by_key(|entry| entry.at.as_ptr());
        }
        Ok(())
    }

    /// Programs often print a solution twice. So beside pictures a count takes no notation, and a
    /// check only one that repeats no picture.
    fn drop_repeats(&mut self) {
        let is_check = self.is_check();
        self.entries.retain(|&Entry { at, fingerprint, .. }| match fingerprint {
            None => true,
            // A lone 1 is the title of a picture.
            Some(fingerprint) if at == "1" || self.seen.pictures.contains(&fingerprint) => false,
            Some(_) if is_check => true,
            Some(_) => {
                let why = "numbers and FEN count only in a file with no picture";
                Fault::new(at, why).keep_first(&mut self.seen.doubt);
                false
            }
        });
        self.seen.damaged.take().into_iter().for_each(|why| self.doubt(why));
    }

    pub fn close(mut self) -> Result<Reading<T>> {
        self.settle().map_err(|why| why.error(self.file))?;
        if !self.seen.pictures.is_empty() {
            self.drop_repeats();
        }
        let boards: Vec<T> = self.entries.into_iter().map(|entry| entry.kept).collect();
        let would_pass = self.purpose.1.is_some_and(|is_valid| boards.iter().all(is_valid));
        let is_refused = self.seen.damaged.is_some() || boards.is_empty() || would_pass;
        match self.seen.damaged.or(self.seen.doubt).map(|why| why.error(self.file)) {
            Some(why) if is_refused => return Err(why),
            None if boards.is_empty() && self.size.is_none() => {
                return Err(Error::invalid(
                    "it has no board: give rows like .Q.., or a list like 2 4 1 3",
                ));
            }
            why => self.seen.notes.extend(why.map(|why| Note::Skipped(why.to_string()))),
        }
        Ok(Reading { boards, notes: self.seen.notes })
    }
}
