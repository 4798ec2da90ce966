//! The account of a file. The forms claim the text of their boards, and all the rest is judged here:
//! it is plainly prose, or it is in doubt. Nothing else decides whether a file may pass.

use super::found::{Found, Note, Reading};
use super::prose::{self, Look, tokens};
use super::symbols::{is_opener, lone_number};
use super::text::{Fault, NO_MEMORY, Parsed, before, end, onward};
use crate::{position::dead_end, solutions::Flaw};
use std::collections::HashSet;
use std::mem::{discriminant, take};

/// Bounds the memory for a file that is large and yet all tiny boards.
const MAX_BOARDS: usize = 1 << 23;

/// What the caller keeps of each board, and for a check, whether that says that it is valid.
pub(super) type Purpose<T> = (fn(&Found) -> Parsed<T>, Option<fn(&T) -> bool>);

pub(super) struct Ledger<'a, T> {
    pub file: &'a str,
    /// The size that the caller asks for.
    pub size: Option<usize>,
    /// The size that the latest line like `n = 8` gave.
    pub n: Option<usize>,
    pub purpose: Purpose<T>,
    /// Each board's text, its fingerprint unless it is a picture, and what is kept of it.
    boards: Vec<(&'a str, Option<u64>, T)>,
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
    pictures: HashSet<u64>,
    /// The first notation that is surely a board but cannot be read, and the first that may be one.
    damaged: Option<Fault>,
    doubt: Option<Fault>,
    notes: Vec<Note>,
}

impl<'a, T> Ledger<'a, T> {
    pub fn new(file: &'a str, size: Option<usize>, purpose: Purpose<T>) -> Self {
        Self {
            file,
            size,
            purpose,
            n: None,
            rest: file,
            boards: Vec::new(),
            seen: Seen::default(),
        }
    }

    /// Takes `text` for a part of a board.
    pub fn claim(&mut self, text: &'a str) {
        let passed = before(self.rest, text);
        if self.seen.unclaimed.is_empty() || !passed.trim().is_empty() {
            self.seen.unclaimed.push(passed);
        }
        self.rest = onward(self.rest, end(text));
    }

    /// Claims `text`, and enters the board that it gives.
    pub fn enter(&mut self, text: &'a str, found: Parsed<Found<'a>>) -> Parsed<()> {
        let label = before(self.rest, text).rsplit('\n').next().unwrap_or(text);
        let line = before(onward(self.rest, label), end(text));
        // Lines of squares are tried as pictures, so only a picture's label and bracket count here.
        if !found.as_ref().is_ok_and(|found| found.is_picture) {
            self.seen.look.learn(line);
        } else if text.starts_with(is_opener) {
            self.seen.look.learn(&line[..=label.len()]);
        }
        self.claim(text);
        let found = found.map_err(|why| why.keep_first(&mut self.seen.damaged));
        found.map_or(Ok(()), |found| self.add(found))
    }

    /// Enters a board whose text has been claimed.
    pub fn add(&mut self, mut found: Found<'a>) -> Parsed<()> {
        let Found {
            at,
            size,
            is_picture,
            ..
        } = found;
        if self.boards.len() == MAX_BOARDS {
            return Err(Fault::new(
                at,
                format!("a file has at most {MAX_BOARDS} boards"),
            ));
        }
        self.boards
            .try_reserve(1)
            .map_err(|_| Fault::new(at, NO_MEMORY))?;
        let wanted = self
            .size
            .filter(|&it| it != size && found.flaw != Some(Flaw::NoQueens));
        found.flaw = wanted
            .map(|wanted| Flaw::WrongSize { size, wanted })
            .or(found.flaw);
        self.seen.largest = self.seen.largest.max(size);
        let mut fingerprint = Some(found.fingerprint());
        self.seen
            .pictures
            .extend(fingerprint.take_if(|_| is_picture));
        match self.purpose.0(&found) {
            Ok(kept) => self.boards.push((at, fingerprint, kept)),
            Err(why) if is_picture => return Err(why),
            Err(why) => why.keep_first(&mut self.seen.damaged),
        }
        if found.has_marks_like_queens() {
            self.note(at, Note::MarksLikeQueens);
        }
        let may_be_closed = self.purpose.1.is_none() && !found.blocked.is_empty();
        if may_be_closed && let Some(why) = dead_end(&found.board()?) {
            let note = |line| Note::NoRoom(format!("the board at line {line} is read as {why}"));
            self.note(at, note);
        }
        Ok(())
    }

    /// Enters text that may be a board, but cannot be read as one.
    pub fn doubt(&mut self, why: Fault) {
        why.keep_first(&mut self.seen.doubt);
    }

    /// Notes something about the line of `at`, unless there is a note of that kind.
    pub fn note(&mut self, at: &str, note: impl Fn(usize) -> Note) {
        let kind = discriminant(&note(0));
        if self
            .seen
            .notes
            .iter()
            .all(|other| discriminant(other) != kind)
        {
            self.seen
                .notes
                .push(note(Fault::new(at, "").place(self.file).0));
        }
    }

    /// Judges each line that no board has claimed, and gives the empty lists among them.
    fn settle(&mut self) -> Vec<&'a str> {
        let (unclaimed, mut empty_lists) = (take(&mut self.seen.unclaimed), Vec::new());
        let title = unclaimed.first().and_then(|text| prose::title(text));
        // The number of boards is no board cut short, if it is too large to be a column.
        let total = Some(self.boards.len()).filter(|&total| total > self.seen.largest);
        for (text, is_last) in unclaimed
            .iter()
            .map(|&it| (it, false))
            .chain([(self.rest, true)])
        {
            let heading = prose::title(text).filter(|_| !is_last).unwrap_or(end(text));
            for piece in text.split_inclusive('\n') {
                let line = piece.trim();
                let is_title = title.is_some_and(|title| tokens(title).eq(tokens(line)));
                let is_end = is_last && is_title && lone_number(line) == Some(0);
                let is_heading = is_title && std::ptr::eq(line, heading);
                // A size, a total, and the label of the next board are no boards.
                let is_size = is_heading && lone_number(line).is_some() || is_end;
                let is_total = total.is_some_and(|total| line.parse() == Ok(total));
                let is_loose = piece.ends_with('\n') && !is_size && !is_total;
                let is_like = is_loose && self.seen.look.is_like(line);
                let empties = prose::empty_lists(line, text, is_like);
                if is_like && empties.is_empty() {
                    let why = "this is written like the other boards, but is no whole board";
                    Fault::new(line, why).keep_first(&mut self.seen.damaged);
                } else if is_title && is_loose && !is_heading {
                    self.doubt(Fault::new(line, "no board follows this title"));
                }
                empty_lists.extend(empties);
            }
            prose::unread_board(text)
                .into_iter()
                .for_each(|why| self.doubt(why));
        }
        let count = |one, other| self.file.matches(one).count() + self.file.matches(other).count();
        if count('[', '{') > count(']', '}') {
            self.doubt(Fault::new(
                end(self.file.trim_end()),
                "a bracket is still open at the end",
            ));
        }
        empty_lists
    }

    pub fn close(mut self) -> Parsed<Reading<T>> {
        let empty_lists = self.settle();
        // By itself, `[]` is a list of no boards.
        if self.boards.len() + empty_lists.len() > 1 || self.file.contains("[[]") {
            let empty = |at| Found {
                flaw: Some(Flaw::NoQueens),
                ..Found::list(at, Vec::new())
            };
            empty_lists
                .into_iter()
                .try_for_each(|at| self.add(empty(at)))?;
            self.boards.sort_by_key(|board| board.0.as_ptr());
        }
        let Seen {
            pictures,
            mut damaged,
            mut doubt,
            mut notes,
            ..
        } = self.seen;
        // Programs often print a solution twice. So beside pictures a count takes no notation, and a
        // check only one that repeats no picture. A lone 1 is then a picture's size.
        if !pictures.is_empty() {
            damaged
                .take()
                .into_iter()
                .for_each(|why| why.keep_first(&mut doubt));
            let is_repeat = |at, fingerprint| at == "1" || pictures.contains(&fingerprint);
            self.boards
                .retain(|board| board.1.is_none_or(|it| !is_repeat(board.0, it)));
            let is_count = self.purpose.1.is_none();
            for (at, ..) in self
                .boards
                .extract_if(.., |board| is_count && board.1.is_some())
            {
                Fault::new(at, "numbers and FEN yield to pictures").keep_first(&mut doubt);
            }
        }
        let boards: Vec<T> = self.boards.into_iter().map(|(.., kept)| kept).collect();
        let would_pass = self
            .purpose
            .1
            .is_some_and(|is_valid| boards.iter().all(is_valid));
        damaged
            .or(doubt.take_if(|_| would_pass || boards.is_empty()))
            .map_or(Ok(()), Err)?;
        notes.extend(doubt.map(|why| Note::Skipped(why.error(self.file).to_string())));
        Ok(Reading { boards, notes })
    }
}
