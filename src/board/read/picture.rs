//! Boards that are drawn with one line for each row: which lines are the rows.
//!
//! A picture is first read as it stands. Only if that makes no board are rules left out, since a
//! line of dashes can be a row too.

use super::frame::{self, Label, could_be_row, is_side};
use super::prose::{self, TELLING_ROWS, is_wordy, stroke};
use super::squares::{self, Cell, Row, Symbols};
use super::text::{Lines, Place, Span};
use crate::board::{Board, MAX_SIZE};
use crate::error::{Error, Result};

/// Beside each row and a rule below it, a picture may have a few more rules and a row too many.
const SPARE_LINES: usize = 6;

pub(super) struct Picture<'a> {
    pub board: Board,
    pub after: Lines<'a>,
    /// The label of its first row.
    pub label: Option<Label>,
    /// A line that was left out as a rule, though it would pass for a row.
    pub doubtful_rule: Option<Place>,
    pub is_framed: bool,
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
    /// Tries `lines`, of which `first` is the next. `above` is the last line that was skipped.
    pub fn attempt<'a>(
        self,
        lines: Lines<'a>,
        first: Span<'a>,
        above: Option<Span>,
    ) -> Attempt<'a> {
        let is_wordy = is_wordy(first);
        if is_wordy && !could_be_row(first, self.symbols) {
            return Attempt::Words;
        }
        let plain_error = match (!is_wordy).then(|| self.plain(lines)) {
            Some(Ok(picture)) => return Attempt::Picture(picture),
            failed => failed.and_then(Result::err),
        };
        let framed_error = match self.framed(lines) {
            Ok(picture) => return Attempt::Picture(picture),
            Err(error) => error,
        };
        let drawn = self.drawn_lines(lines);
        let rows: Vec<Span> =
            drawn.iter().map(|&(line, _)| line).filter(|&line| stroke(line).is_none()).collect();
        let error = plain_error
            .filter(|_| rows.len() <= 1 && !first.text.contains(is_side))
            .unwrap_or(framed_error);
        let wordy_rows = rows.iter().take_while(|&&row| prose::is_wordy(row)).count();
        let readable_lines = drawn.iter().filter(|&&(line, _)| self.width(line).is_some()).count();
        match (is_wordy, stroke(first)) {
            (true, _) if wordy_rows == 0 => Attempt::Words,
            (true, _) if wordy_rows == 1 && self.width(first) < Some(TELLING_ROWS) => {
                Attempt::Words
            }
            (true, _) if wordy_rows < TELLING_ROWS => Attempt::Doubt(error),
            (false, Some(_)) if rows.is_empty() && readable_lines <= 1 => Attempt::Words,
            (false, Some(_)) if rows.is_empty() && drawn.len() < TELLING_ROWS => {
                Attempt::Doubt(error)
            }
            // It has a character that no row has. If it is a row all the same, the rest is short.
            (false, None) if drawn.is_empty() => Attempt::Doubt(error),
            _ => {
                let below = drawn.last().and_then(|&(_, after)| after.peek());
                let above = above.filter(|line| line.start.line + 1 == first.start.line);
                Attempt::Failure(self.with_slips(
                    error,
                    first,
                    [("above", above), ("below", below)],
                ))
            }
        }
    }

    /// Adds to `error` what is wrong with a neighbor of the rows, if it is about as long as `row`.
    fn with_slips(self, error: Error, row: Span, neighbors: [(&str, Option<Span>); 2]) -> Error {
        let slip = neighbors.into_iter().find_map(|(side, line)| {
            let line = line.filter(|line| line.count().abs_diff(row.count()) <= 1)?;
            Some(format!("if the line {side} is a row, see {}", self.row(line).err()?))
        });
        slip.into_iter().fold(error, Error::adding)
    }

    /// The picture without a frame that starts at the next line. It runs to a blank line, and once it is
    /// whole also to words, a rule or the size of the next board.
    fn plain(self, mut lines: Lines<'_>) -> Result<Picture<'_>> {
        let mut rows: Vec<Row> = Vec::new();
        while let Some(line) = lines.peek().filter(|line| !line.text.is_empty()) {
            let is_whole = rows.first().is_some_and(|first| rows.len() >= first.cells.len());
            if is_whole && (prose::size(lines).is_some() || is_wordy(line)) {
                break;
            }
            if is_whole && stroke(line).is_some() && self.width(line) != Some(rows[0].cells.len()) {
                lines.next();
                break;
            }
            check_height(rows.len(), line)?;
            if line.text.contains(is_side) {
                return Err(line.start.error("this row has a frame that the others lack"));
            }
            rows.push(frame::read(line, self.symbols)?);
            lines.next();
        }
        let board = self.board(&rows)?;
        Ok(Picture { board, after: lines, label: None, doubtful_rule: None, is_framed: false })
    }

    /// The picture that starts at the next line, with its rules and its frame taken off.
    pub fn framed(self, lines: Lines<'_>) -> Result<Picture<'_>> {
        let drawn = self.drawn_lines(lines);
        let texts: Vec<Span> = drawn.iter().map(|&(line, _)| line).collect();
        let (mut row_lines, mut after) = (Vec::new(), lines);
        let (mut rules_before_row, mut rules, mut doubtful_rule) = (Vec::new(), 0, None);
        for &(line, rest) in &drawn {
            match self.role(line, &texts) {
                Role::Row => {
                    // Rules run between all the rows, or only under a table's header.
                    let is_ruled = rules_before_row.iter().skip(1).all(|&rules| rules == 1);
                    if !row_lines.is_empty() && rules > usize::from(is_ruled) {
                        break;
                    }
                    check_height(row_lines.len().saturating_sub(1), line)?;
                    rules_before_row.push(std::mem::take(&mut rules));
                    row_lines.push(line);
                    after = rest;
                }
                role => {
                    rules += 1;
                    let is_like_row = role == Role::RuleLikeRow
                        || rules > 1 && row_lines.is_empty() && self.width(line).is_some();
                    doubtful_rule = doubtful_rule.or(is_like_row.then_some(line.start));
                }
            }
        }
        let (mut rows, label) = frame::strip(&row_lines, self.symbols)?;
        // A Markdown table needs a header, so one with nothing to say leaves that blank.
        if matches!(rules_before_row[..], [_, 1, 0, ..])
            && rows.len() == rows[0].cells.len() + 1
            && rows[0].cells.iter().all(|&(cell, _)| cell == Cell::Unwritten)
        {
            rows.remove(0);
        }
        let Some(&first) = row_lines.first() else {
            return Err(lines.rest.start.error("this is no row of a board"));
        };
        check_height(rows.len() - 1, row_lines.last().copied().unwrap_or(first))?;
        Ok(Picture { board: self.board(&rows)?, after, label, doubtful_rule, is_framed: true })
    }

    /// The lines from here that are rules or could be rows, each with the lines after it.
    fn drawn_lines<'a>(self, mut lines: Lines<'a>) -> Vec<(Span<'a>, Lines<'a>)> {
        let mut drawn: Vec<(Span, Lines)> = Vec::new();
        // The wall or bracket of the first row, once there is a first row.
        let mut first_side: Option<Option<char>> = None;
        // Some programs, and some ways of copying, leave a blank line after every row.
        let is_spaced = is_double_spaced(lines, self.symbols);
        let mut longest = 0;
        while let Some(line) = lines.next().filter(|_| drawn.len() < 2 * longest + SPARE_LINES) {
            longest = longest.max(line.text.len().min(MAX_SIZE));
            if stroke(line).is_none() {
                let side = line.text.chars().find(|&symbol| is_side(symbol));
                // A walled line among walled rows is one of them, so that a slip in it is named.
                let is_row = could_be_row(line, self.symbols) || first_side.flatten().is_some();
                let is_alike = *first_side.get_or_insert(side) == side;
                if !is_row || !is_alike || Label::of_columns(line).is_some() {
                    break;
                }
            }
            drawn.push((line, lines));
            if is_spaced && let Some(next) = lines.next().filter(|gap| !gap.text.is_empty()) {
                // A row with another right below it belongs with that one.
                drawn.pop_if(|_| could_be_row(next, self.symbols));
                break;
            }
        }
        drawn
    }

    /// A line of strokes is a row only if it is written as the other rows are.
    fn role(self, line: Span, all: &[Span]) -> Role {
        let Some(stroke) = stroke(line) else { return Role::Row };
        let sure_rows = || all.iter().filter(|&&other| prose::stroke(other).is_none());
        let most_common = || {
            let copies = |one: &&Span| all.iter().filter(|other| other.text == one.text).count();
            let rows = all.iter().filter(|&&other| self.width(other).is_some());
            rows.max_by_key(copies).filter(|row| copies(row) > 1)
        };
        let Some(&model) = sure_rows().next().or_else(most_common) else { return Role::Rule };
        let is_alike = line.text.chars().count() == model.text.chars().count()
            && self.width(line).is_some_and(|width| Some(width) == self.width(model));
        let has_empty_square = |&line: &Span| {
            let is_empty =
                |&(cell, _): &(Cell, Place)| matches!(cell, Cell::Empty | Cell::Unwritten);
            self.row(line).map_or(true, |row| row.cells.iter().any(is_empty))
        };
        // Frames are hardly ever drawn with the symbols of blocked squares. Other strokes are squares
        // unless the rows spell their empty squares otherwise.
        let is_square = matches!(stroke, '*' | '#')
            || sure_rows().any(|row| row.text.contains(stroke))
            || !sure_rows().any(has_empty_square);
        match (is_alike, is_square) {
            (true, true) => Role::Row,
            (true, false) => Role::RuleLikeRow,
            (false, _) => Role::Rule,
        }
    }

    fn row(self, line: Span) -> Result<Row> {
        Ok(frame::strip(&[line], self.symbols)?.0.remove(0))
    }

    fn width(self, line: Span) -> Option<usize> {
        Some(self.row(line).ok()?.cells.len())
    }

    fn board(self, rows: &[Row]) -> Result<Board> {
        if let Some((size, place)) = self.size {
            Board::new(size).map_err(|cause| place.error(cause))?;
            let because = format!("line {} gives the size", place.line);
            rows.iter().try_for_each(|row| row.check_width(size, &because))?;
        }
        squares::board(rows)
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Role {
    Row,
    Rule,
    RuleLikeRow,
}

fn is_double_spaced(mut lines: Lines, symbols: Symbols) -> bool {
    let [first, gap, second] = [lines.next(), lines.next(), lines.next()];
    gap.is_some_and(|gap| gap.text.is_empty())
        && first.zip(second).is_some_and(|(first, second)| {
            let is_row = |line: Span| line.count() > 1 && could_be_row(line, symbols);
            is_row(first) && is_row(second) && first.count() == second.count()
        })
}

/// Fails if `line` is one row too many after so many `rows`.
fn check_height(rows: usize, line: Span) -> Result<()> {
    match rows < MAX_SIZE {
        true => Ok(()),
        false => {
            Err(line.start.error(format!("too many rows: a picture is at most {MAX_SIZE} high")))
        }
    }
}
