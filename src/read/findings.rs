//! All that has been found in a file. `scanner` and `lists` enter each board here with the text that
//! it claims. [`Findings::finish`] then judges the rest, and nothing else decides whether a file
//! may pass.

use super::error::{ParseError, Parsed, line_number};
use super::found::{BoardForm, FoundBoard};
use super::mode::{BoardResult, Mode};
use super::notes::{Note, Reading};
use super::span::Span;
use super::square_mentions::first_named_square;
use super::text::OUT_OF_MEMORY;
use super::unclaimed::{Suspicions, Unclaimed};
use crate::board::MAX_SIZE;
use crate::position::dead_end;
use crate::solutions::Flaw;
use std::collections::HashSet;
use std::mem::discriminant;

/// This bounds the memory for a file that is large and yet all tiny boards.
const MAX_BOARDS: usize = 1 << 23;

/// What is kept of one board until the end of the file.
struct KeptBoard<T> {
    offset: usize,
    origin: BoardOrigin,
    result: T,
}

/// What decides whether a board is kept in a file that has pictures.
#[derive(Clone, Copy, PartialEq, Eq)]
enum BoardOrigin {
    Picture,
    /// The board is the list `1`, which is also a picture's size.
    LoneOne,
    /// The board is FEN or a list, which may repeat a picture.
    Notation {
        symmetric_hash: u64,
    },
}

pub(super) struct Findings<'a, T> {
    file: Span<'a>,
    /// The size that the caller asks for.
    wanted_size: Option<usize>,
    /// The size that the latest line like `n = 8` gave.
    stated_size: Option<usize>,
    entries: Vec<KeptBoard<T>>,
    largest_size: usize,
    largest_picture_size: usize,
    latest_picture_size: Option<usize>,
    picture_hashes: HashSet<u64>,
    unclaimed: Unclaimed<'a>,
    suspicions: Suspicions,
    notes: Vec<Note>,
}

impl<'a, T: BoardResult> Findings<'a, T> {
    pub fn new(file: Span<'a>, wanted_size: Option<usize>) -> Self {
        Self {
            file,
            wanted_size,
            stated_size: None,
            entries: Vec::new(),
            largest_size: 0,
            largest_picture_size: 0,
            latest_picture_size: None,
            picture_hashes: HashSet::new(),
            unclaimed: Unclaimed::new(file),
            suspicions: Suspicions::default(),
            notes: Vec::new(),
        }
    }

    pub fn wanted_size(&self) -> Option<usize> {
        self.wanted_size
    }

    pub fn stated_size(&self) -> Option<usize> {
        self.stated_size
    }

    /// Records a line like `n = 8`, which gives the size of the boards below it. But in a file that
    /// starts with a picture, a line that agrees with the picture above it is that one's caption.
    pub fn state_size(&mut self, size: Option<usize>) {
        let is_caption = self.stated_size.is_none() && size == self.latest_picture_size;
        if !is_caption {
            self.stated_size = size;
        }
    }

    /// Whether a lone `Q` here is more likely a picture that was cut short than a 1×1 board.
    pub fn expects_larger_picture(&self) -> bool {
        self.largest_picture_size > 1 && self.stated_size != Some(1)
    }

    /// Claims `text`, and enters the board that it gives or the reason why it gives none.
    pub fn enter(&mut self, text: Span<'a>, board: Parsed<FoundBoard<'a>>) -> Parsed<()> {
        match &board {
            Ok(board) if board.form == BoardForm::Picture => self.unclaimed.claim_picture(text),
            _ => self.unclaimed.claim_notation(text),
        }
        match board {
            Ok(board) => self.add(board),
            Err(error) => {
                self.suspicions.add_damage(error);
                Ok(())
            }
        }
    }

    /// Records text that may be a board, but cannot be read as one.
    pub fn doubt(&mut self, error: ParseError) {
        self.suspicions.add_doubt(error);
    }

    /// Makes a note from the line number of `span`, unless there is one of its kind already.
    pub fn note(&mut self, span: Span, note_at_line: impl Fn(usize) -> Note) {
        // Counting lines takes time, so the kind is learned from a note without a line.
        let kind = discriminant(&note_at_line(0));
        if self.notes.iter().all(|note| discriminant(note) != kind) {
            let line = line_number(self.file, span.start());
            self.notes.push(note_at_line(line));
        }
    }

    fn add(&mut self, mut board: FoundBoard<'a>) -> Parsed<()> {
        self.reserve_entry(board.span)?;
        board.flaw = self.size_flaw(&board).or(board.flaw);
        let origin = self.record(&board);
        match T::of(&board) {
            Ok(result) => self.entries.push(KeptBoard {
                offset: board.span.start(),
                origin,
                result,
            }),
            Err(error) if origin == BoardOrigin::Picture => return Err(error),
            // This may yet be mere doubt, if the file turns out to have pictures.
            Err(error) => self.suspicions.add_damage(error),
        }
        self.add_notes(&board)
    }

    fn reserve_entry(&mut self, span: Span) -> Parsed<()> {
        if self.entries.len() == MAX_BOARDS {
            let cause = format!("a file has at most {MAX_BOARDS} boards");
            return Err(ParseError::new(span, cause));
        }
        self.entries
            .try_reserve(1)
            .map_err(|_| ParseError::new(span, OUT_OF_MEMORY))
    }

    /// The flaw of a board that has another size than the caller wants or the file states.
    fn size_flaw(&self, board: &FoundBoard) -> Option<Flaw> {
        let size = board.size;
        if let Some(wanted) = self.wanted_size
            && wanted != size
            && board.flaw != Some(Flaw::NoQueens)
        {
            return Some(Flaw::WrongSize { size, wanted });
        }
        // A list has been held to the stated size already, since its length is all that shows its own.
        let stated = self.stated_size.filter(|&stated| stated != size)?;
        (board.form != BoardForm::List).then_some(Flaw::NotStatedSize { size, stated })
    }

    /// Remembers what later boards are compared with.
    fn record(&mut self, board: &FoundBoard) -> BoardOrigin {
        self.largest_size = self.largest_size.max(board.size);
        let symmetric_hash = board.symmetric_hash();
        if board.form == BoardForm::Picture {
            self.largest_picture_size = self.largest_picture_size.max(board.size);
            self.latest_picture_size = Some(board.size);
            self.picture_hashes.insert(symmetric_hash);
            BoardOrigin::Picture
        } else if board.span.as_str() == "1" {
            BoardOrigin::LoneOne
        } else {
            BoardOrigin::Notation { symmetric_hash }
        }
    }

    fn add_notes(&mut self, board: &FoundBoard) -> Parsed<()> {
        if board.has_marks_like_queens() {
            self.note(board.span, Note::MarksLikeQueens);
        }
        if T::MODE == Mode::Count
            && !board.blocked.is_empty()
            && let Some(why) = dead_end(&board.position()?)
        {
            self.note(board.span, |line| {
                Note::NoRoom(format!("the board at line {line} is read as {why}"))
            });
        }
        Ok(())
    }

    /// Judges the text that no board has claimed, and gives the results if the file may pass.
    pub fn finish(mut self) -> Parsed<Reading<T>> {
        // The number of boards is no list cut short, if it is too large to be a column.
        let count = self.entries.len();
        let total = (count > self.largest_size).then_some(count);
        let empty_lists = self.unclaimed.judge(total, &mut self.suspicions);
        self.doubt_open_bracket();
        self.add_empty_lists(empty_lists)?;
        if !self.picture_hashes.is_empty() {
            self.prefer_pictures();
        }
        if let Some(damage) = self.suspicions.damage.take() {
            return Err(damage);
        }
        let is_doubt_fatal = self.is_doubt_fatal();
        if let Some(doubt) = self.suspicions.doubt.take_if(|_| is_doubt_fatal) {
            return Err(doubt);
        }
        if T::MODE == Mode::Count {
            self.check_no_square_is_named()?;
        }
        if let Some(doubt) = self.suspicions.doubt {
            let why = doubt.into_error(self.file).to_string();
            self.notes.push(Note::Skipped(why));
        }
        Ok(Reading {
            boards: self.entries.into_iter().map(|entry| entry.result).collect(),
            notes: self.notes,
        })
    }

    /// A file that ends like `[[2, 0, 3, 1], [` was cut off.
    fn doubt_open_bracket(&mut self) {
        let opened = self.file.matches(['[', '{']).count();
        let closed = self.file.matches([']', '}']).count();
        if opened > closed {
            let cause = "a bracket is still open at the end";
            self.doubt(ParseError::at_offset(self.file.trimmed().end(), cause));
        }
    }

    /// Enters each `[]` as a board without queens, as in `[[], []]`. By itself it is a list of no boards.
    fn add_empty_lists(&mut self, offsets: Vec<usize>) -> Parsed<()> {
        let is_alone = self.entries.len() + offsets.len() <= 1 && !self.file.contains("[[]");
        if is_alone || offsets.is_empty() {
            return Ok(());
        }
        for offset in offsets {
            let span = self.file.within(offset..offset + 1);
            let mut board = FoundBoard::new(span, BoardForm::List, 0);
            board.flaw = Some(Flaw::NoQueens);
            self.add(board)?;
        }
        self.entries.sort_by_key(|entry| entry.offset);
        Ok(())
    }

    /// Programs often print a solution twice, as a picture and as a list. So a notation that
    /// repeats a picture is dropped. A check takes any other as one more board. A count refuses it,
    /// since it may as well give the queens of a picture.
    fn prefer_pictures(&mut self) {
        if let Some(damage) = self.suspicions.damage.take() {
            self.suspicions.add_doubt(damage);
        }
        self.entries.retain(|entry| match entry.origin {
            BoardOrigin::Picture => true,
            BoardOrigin::LoneOne => false,
            BoardOrigin::Notation { symmetric_hash }
                if self.picture_hashes.contains(&symmetric_hash) =>
            {
                false
            }
            BoardOrigin::Notation { .. } if T::MODE == Mode::Count => {
                let cause = "this list or FEN repeats no picture, so it may be another board or \
                             a picture's queens: draw it, or remove it";
                let damage = ParseError::at_offset(entry.offset, cause);
                self.suspicions.add_damage(damage);
                false
            }
            BoardOrigin::Notation { .. } => true,
        });
    }

    /// Doubt is an error if there is no board, or if a check would otherwise pass. Else it is a note.
    fn is_doubt_fatal(&self) -> bool {
        let has_flaw = self.entries.iter().any(|entry| entry.result.is_flaw());
        self.entries.is_empty() || (T::MODE == Mode::Check && !has_flaw)
    }

    fn check_no_square_is_named(&self) -> Parsed<()> {
        let size = if self.entries.is_empty() {
            MAX_SIZE
        } else {
            self.largest_size
        };
        let mut pieces = self.unclaimed.all();
        match pieces.find_map(|piece| first_named_square(piece, size)) {
            Some(error) => Err(error),
            None => Ok(()),
        }
    }
}
