//! Boards that are drawn with one line for each row.
//!
//! A picture is first read as it stands. Only if that makes no board are its rules and its frame
//! taken off, since a line of dashes can be a row too.

use super::characters::is_side;
use super::frame::{self, Label, could_be_row};
use super::prose::{self, TELLING_ROWS, is_wordy, stroke};
use super::rules::{Drawn, Rows};
use super::squares::{self, Cell, Row, Symbols};
use super::text::{Lines, Place, Span};
use crate::board::{Board, MAX_SIZE};
use crate::error::{Error, Result};

pub(super) struct Picture<'a> {
    pub board: Board,
    pub after: Lines<'a>,
    pub is_framed: bool,
    /// The label of its first row.
    pub label: Option<Label>,
    /// See [`Rows`].
    pub doubtful_rule: Option<Place>,
}

/// What some lines are, when they are tried as a picture.
pub(super) enum Attempt<'a> {
    Picture(Picture<'a>),
    /// The first is words or a rule.
    Words,
    /// The first can be skipped, but it may have been meant as a row.
    Doubt(Error),
    /// They were surely meant as a picture, but make no board.
    Failure(Error),
}

/// How pictures are to be read.
#[derive(Clone, Copy)]
pub(super) struct Expected {
    pub symbols: Symbols,
    /// The size that a line above gave, and that line's place.
    pub size: Option<(usize, Place)>,
}

impl Expected {
    /// Tries `lines`, of which `first` is the next. `skipped` is the last line that was skipped.
    pub fn attempt<'a>(self, lines: Lines<'a>, first: Span, skipped: Option<Span>) -> Attempt<'a> {
        let plain_error = match is_wordy(first) {
            true if !could_be_row(first, self.symbols) => return Attempt::Words,
            true => None,
            false => match self.plain(lines) {
                Ok(picture) => return Attempt::Picture(picture),
                Err(error) => Some(error),
            },
        };
        let drawn = Drawn::new(lines, self.symbols);
        let framed_error = match self.framed(&drawn, first.start) {
            Ok(picture) => return Attempt::Picture(picture),
            Err(error) => error,
        };
        let has_no_frame = drawn.sure_rows().count() <= 1 && !first.text.contains(is_side);
        let error = plain_error.filter(|_| has_no_frame).unwrap_or(framed_error);
        match self.triage(&drawn, first, error) {
            Attempt::Failure(error) => {
                let above = skipped.filter(|line| line.start.line + 1 == first.start.line);
                let below = drawn.lines.last().and_then(|&(_, after)| after.peek());
                let neighbors = [("above", above), ("below", below)];
                Attempt::Failure(self.with_slips(error, first, neighbors))
            }
            skippable => skippable,
        }
    }

    /// The picture without a frame that starts at the next line. It runs to a blank line, and once
    /// it is whole also to words, a rule or the size of the next board.
    fn plain(self, mut lines: Lines<'_>) -> Result<Picture<'_>> {
        let mut rows: Vec<Row> = Vec::new();
        while let Some(line) = lines.peek().filter(|line| !line.text.is_empty()) {
            let is_whole = rows.first().is_some_and(|first| rows.len() >= first.cells.len());
            if is_whole && (prose::size(lines).is_some() || is_wordy(line)) {
                break;
            }
            lines.next();
            let width_above = rows.last().map(|row| row.cells.len());
            let is_rule =
                || stroke(line).is_some() && frame::width(line, self.symbols) != width_above;
            if rows.len() > 1 && width_above == Some(rows.len()) && is_rule() {
                break;
            }
            if rows.len() == MAX_SIZE {
                return Err(too_many_rows(line.start));
            }
            if line.text.contains(is_side) {
                return Err(line.start.error("this row has a frame that the others lack"));
            }
            rows.push(frame::read(line, self.symbols)?);
        }
        let board = self.board(&rows)?;
        Ok(Picture { board, after: lines, is_framed: false, label: None, doubtful_rule: None })
    }

    /// The first picture in `drawn`, which is at `start`, without its rules and its frame.
    pub fn framed<'a>(self, drawn: &Drawn<'a>, start: Place) -> Result<Picture<'a>> {
        let Rows { lines, after, has_header, doubtful_rule } =
            drawn.rows().ok_or_else(|| start.error("this is no row of a board"))?;
        let (mut rows, label) = frame::strip(&lines, self.symbols)?;
        // A Markdown table needs a header, so one with nothing to say leaves that blank.
        let is_blank = rows[0].cells.iter().all(|&(cell, _)| cell == Cell::Unwritten);
        if has_header && is_blank && rows.len() == rows[0].cells.len() + 1 {
            rows.remove(0);
        }
        if let Some(row) = rows.get(MAX_SIZE) {
            return Err(too_many_rows(row.start()));
        }
        Ok(Picture { board: self.board(&rows)?, after, is_framed: true, label, doubtful_rule })
    }

    fn board(self, rows: &[Row]) -> Result<Board> {
        if let Some((size, place)) = self.size {
            Board::new(size).map_err(|cause| place.error(cause))?;
            let because = format!("line {} gives the size", place.line);
            rows.iter().try_for_each(|row| row.check_width(size, &because))?;
        }
        squares::board(rows)
    }

    /// Lines that make no board are an error, unless they are so few that they may be words or rules.
    fn triage<'a>(self, drawn: &Drawn, first: Span, error: Error) -> Attempt<'a> {
        let width = |line| frame::width(line, self.symbols);
        if is_wordy(first) {
            let is_like_first = |row: &Span| is_wordy(*row) && row.count() == first.count();
            return match drawn.sure_rows().take_while(is_like_first).count() {
                0 => Attempt::Words,
                // Such as `8 x 8` or `(2)`.
                1 if width(first) < Some(TELLING_ROWS) => Attempt::Words,
                1..TELLING_ROWS => Attempt::Doubt(error),
                _ => Attempt::Failure(error),
            };
        }
        let has_its_own_length = drawn.all().skip(1).all(|line| line.count() != first.count());
        if prose::is_numbering(first) && has_its_own_length && !drawn.lines.is_empty() {
            return Attempt::Words;
        }
        let is_all_strokes = drawn.sure_rows().next().is_none();
        match drawn.lines.len() {
            // It has a character that no row has. If it is a row all the same, the rest is short.
            0 => Attempt::Doubt(error),
            1 if first.text == "..." => Attempt::Doubt(error),
            _ if is_all_strokes && drawn.all().filter_map(width).count() <= 1 => Attempt::Words,
            ..TELLING_ROWS if is_all_strokes => Attempt::Doubt(error),
            _ => Attempt::Failure(error),
        }
    }

    /// Adds to `error` what is wrong with a neighbor of the rows, if it is about as long as `row`.
    fn with_slips(self, error: Error, row: Span, neighbors: [(&str, Option<Span>); 2]) -> Error {
        let slip = neighbors.into_iter().find_map(|(side, line)| {
            let line = line.filter(|line| line.count().abs_diff(row.count()) <= 1)?;
            let slip = frame::lone_row(line, self.symbols).err()?;
            Some(format!("if the line {side} is a row, see {slip}"))
        });
        slip.into_iter().fold(error, Error::adding)
    }
}

fn too_many_rows(place: Place) -> Error {
    place.error(format!("too many rows: a picture is at most {MAX_SIZE} high"))
}
