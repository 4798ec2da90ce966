//! Boards that are drawn with one line for each row.
//!
//! A line of dashes is a row or a rule, and a tab at the edge of a line is a cell or a margin,
//! whichever makes a board. Lines that make none are an error, unless they may be something else.

use super::found::Found;
use super::frame::{self, Label, could_be_row, lone_row};
use super::grid;
use super::numbers::{self, has_high_digit};
use super::prose::{self, TELLING_ROWS, is_wordy, stroke};
use super::row::{MAX_SIDE, Row};
use super::symbols::{Cell, Symbols, is_delimiter, is_filler, is_side, is_wall, words};
use super::text::{Fault, Lines, Parsed, before};
use crate::board::{MAX_SIZE, Square};

/// Some lines, as they read if they are a picture.
pub(super) struct Picture<'a> {
    found: Parsed<Found<'a>>,
    rows: Vec<&'a str>,
    /// What follows the last row. Without rows, what follows the rules.
    pub after: Lines<'a>,
    /// The label of its first row.
    pub label: Option<Label>,
    /// A line that was left out as a rule, though it would pass for a row.
    pub doubtful_rule: Option<&'a str>,
}

pub(super) enum Verdict<'a> {
    Board(&'a Found<'a>),
    /// They can be skipped with a note, and this says whether they could be a board.
    Doubt(Fault, bool),
    Prose,
}

impl<'a> Picture<'a> {
    /// Tries the lines from the next one on, if that is a row or a rule.
    pub fn read(lines: Lines<'a>, symbols: Symbols) -> Option<Self> {
        let cells = Self::with_margins(Lines { tabs_are_cells: true, ..lines }, symbols);
        let end = cells.as_ref().map_or(lines.rest, |it| it.after.rest);
        if cells.as_ref().is_none_or(|it| it.found.is_ok())
            || !before(lines.rest, end).contains('\t')
        {
            return cells;
        }
        // A sheet with one queen is no 1×1 board with wide margins.
        let is_board = |it: &Self| it.found.as_ref().is_ok_and(|found| found.size > 1);
        Self::with_margins(lines, symbols).filter(is_board).or(cells)
    }

    fn with_margins(lines: Lines<'a>, symbols: Symbols) -> Option<Self> {
        let first = lines.peek()?;
        if stroke(first).is_none() && !could_be_row(first, symbols) {
            return None;
        }
        let has_no_walls = !first.contains(is_side);
        let plain = has_no_walls.then(|| Self::gather(lines, Some(first), true, symbols));
        let framed = || Self::gather(lines, model_row(lines, symbols), false, symbols);
        Some(plain.filter(|it| it.found.is_ok()).unwrap_or_else(framed))
    }

    /// Sorts lines into rules, and rows like `model`. Rules run between all of a picture's rows, or
    /// only under a header. Any other rule ends it, and once it is whole so do words or a size.
    fn gather(mut lines: Lines<'a>, model: Option<&str>, is_plain: bool, symbols: Symbols) -> Self {
        let (start, is_spaced) = (lines.rest, is_double_spaced(lines, symbols));
        let model = model.unwrap_or_default();
        let (length, side, model_shape) =
            (model.chars().count(), side_of(model), shape(model, symbols));
        let (mut rows, mut after, mut doubtful_rule) = (Vec::new(), lines, None);
        let (mut rules, mut is_ruled, mut has_header) = (0, true, false);
        while let Some(line) =
            lines.peek().filter(|_| rows.len() <= MAX_SIDE.min(length + MAX_SIZE))
        {
            let is_whole = model_shape.is_some_and(|(width, _)| rows.len() >= width);
            let is_row = if let Some(stroke) = stroke(line) {
                // Padded dashes are a rule beside rows that have no padding.
                let is_alike = (is_plain || line.chars().count() == length)
                    && model_shape.is_some_and(|(width, is_padded)| {
                        shape(line, symbols)
                            .is_some_and(|it| it.0 == width && (it.1 == is_padded || stroke == '#'))
                    });
                // Frames are hardly ever drawn with the symbols of squares.
                let is_square = is_plain
                    || "*#".contains(stroke)
                    || model.contains(stroke)
                    || !has_empty_square(model, symbols);
                doubtful_rule = doubtful_rule.or((is_alike && !is_square).then_some(line));
                is_alike && is_square
            } else if model.is_empty()
                || side_of(line) != side
                // A walled line among walled rows is one of them, so that a slip in it is named.
                || side.is_none() && !could_be_row(line, symbols)
                || Label::of_columns(line).is_some()
                || is_whole && side.is_none() && (size_line(lines).is_some() || is_wordy(line))
            {
                break;
            } else {
                true
            };
            lines.next();
            rules += usize::from(!is_row && !rows.is_empty());
            let mut below = lines;
            let next = is_spaced.then(|| below.next()).flatten().filter(|gap| !gap.is_empty());
            // A row with another right below it belongs with that one.
            if rules > usize::from(is_ruled) || next.is_some_and(|it| could_be_row(it, symbols)) {
                break;
            }
            after = if is_row || rows.is_empty() { lines } else { after };
            if is_row {
                has_header |= rows.len() == 2 && is_ruled && rules == 0;
                is_ruled &= rows.is_empty() || std::mem::take(&mut rules) == 1;
                rows.extend(split(line, rows.is_empty()));
            }
            if next.is_some() || rows.len() > 1 && rows[0].as_ptr() == line.as_ptr() {
                break;
            }
            lines = below;
        }
        let mut insides = rows.clone();
        let label = frame::strip(&mut insides);
        let cells = insides.iter().map(|row| Row::read(row, symbols)).collect::<Parsed<Vec<_>>>();
        let found = cells.and_then(|mut cells| {
            let first =
                cells.first().ok_or_else(|| Fault::new(start, "this is no row of a board"))?;
            // A Markdown table needs a header, so one with nothing to say leaves that blank.
            let is_blank = first.cells.iter().all(|&cell| cell == Cell::Unwritten);
            if has_header && is_blank && cells.len() == first.cells.len() + 1 {
                cells.remove(0);
            }
            grid::board(cells, rows[0])
        });
        Self { found, rows, after, label, doubtful_rule }
    }

    /// What the lines are. `above` is the line of prose before them.
    pub fn verdict(&self, above: &str, symbols: Symbols) -> Parsed<Verdict<'_>> {
        let Self { rows, found, after, .. } = self;
        let Some(&first) = rows.first() else { return Ok(Verdict::Prose) };
        let below = after.peek().unwrap_or_default();
        let are_numbers = || rows.iter().all(|row| numbers::count(row).is_some());
        let is_list = |line| numbers::count(line) > Some(1) && Label::of_columns(line).is_none();
        let fault = match found {
            // The end of a wrapped list.
            Ok(found) if found.size == 1 && are_numbers() && is_list(above) => {
                return Ok(Verdict::Prose);
            }
            Ok(found) => return Ok(Verdict::Board(found)),
            Err(fault) if fault.is_fatal() => return Err(fault.clone()),
            Err(fault) => fault.clone(),
        };
        let alike =
            rows.iter().take_while(|row| row.chars().count() == first.chars().count()).count();
        let is_few = TELLING_ROWS > if first.contains(is_wall) { rows.len() } else { alike };
        let is_near_list = rows.len() == 1 || is_list(above) || is_list(below);
        if first.trim().is_empty()
            || is_list(first) && has_high_digit(first)
            || is_near_list && are_numbers()
            || words(first).next().is_some()
                && words(first).all(|word| word.parse::<Square>().is_ok())
            || prose::is_numbering(first) && alike == 1
        {
            Ok(Verdict::Prose)
        } else if is_few && is_wordy(first) {
            let is_row = alike > 1 || shape(first, symbols).is_some_and(|it| it.0 >= TELLING_ROWS);
            Ok(if is_row { Verdict::Doubt(fault, true) } else { Verdict::Prose })
        } else if rows == &["..."]
            || rows.len() < TELLING_ROWS && rows.iter().all(|row| stroke(row).is_some())
        {
            Ok(Verdict::Doubt(fault, false))
        } else {
            Err([above, below].into_iter().find_map(|it| slip(it, first, symbols)).unwrap_or(fault))
        }
    }

    /// The labels of its columns, if they are the nearest of `lines`. Numbers that count along are
    /// also a list, so they label only a picture that they touch, or whose rows have labels.
    pub fn labels(&self, lines: impl Iterator<Item = &'a str>, size: usize) -> Option<&'a str> {
        let is_gap = |line: &str| stroke(line).is_some() || line.is_empty() && self.label.is_some();
        let line = lines.take(TELLING_ROWS).map(str::trim).find(|line| !is_gap(line))?;
        Label::of_columns(line).and(Some(line)).filter(|_| words(line).count().abs_diff(size) <= 1)
    }
}

/// The rows on a line. The first line may have them all, ended by semicolons.
fn split(line: &str, is_first: bool) -> Vec<&str> {
    let parts = line.split_terminator(';').take(MAX_SIDE);
    let is_row = |part: &str| part.chars().filter(|&c| !is_filler(c)).nth(1).is_some();
    let has_all = is_first && parts.clone().nth(1).is_some() && parts.clone().all(is_row);
    if has_all { parts.collect() } else { vec![line] }
}

/// A line that shows how rows are written. An empty board of dashes has only its repeats to go by.
fn model_row(lines: Lines<'_>, symbols: Symbols) -> Option<&str> {
    let mut lines = lines.step_by(1 + usize::from(is_double_spaced(lines, symbols)));
    let rules = lines.clone().take_while(|line| stroke(line).is_some());
    let is_row = |line: &&str| could_be_row(line, symbols) && Label::of_columns(line).is_none();
    lines.find(|line| stroke(line).is_none()).filter(is_row).or_else(|| {
        let first: Vec<&str> = rules.take(2 * TELLING_ROWS).collect();
        let copies = |one: &&str| first.iter().filter(|&other| other == one).count();
        let rows = first.iter().copied().filter(|row| copies(row) > 1);
        rows.filter(|row| matches!(shape(row, symbols), Some((_, false)))).max_by_key(copies)
    })
}

/// Some programs, and some ways of copying, leave a blank line after every row.
fn is_double_spaced(mut lines: Lines, symbols: Symbols) -> bool {
    let (Some(first), Some("")) = (lines.next(), lines.next()) else { return false };
    let length = first.chars().count();
    let is_row = |line: &str| line.chars().count() == length && could_be_row(line, symbols);
    length > 1 && is_row(first) && lines.next().is_some_and(is_row)
}

/// A line's width as a lone row, and whether its cells are padded.
fn shape(line: &str, symbols: Symbols) -> Option<(usize, bool)> {
    lone_row(line, symbols).ok().map(|row| (row.cells.len(), row.is_padded))
}

fn has_empty_square(line: &str, symbols: Symbols) -> bool {
    let is_empty = |cell: &Cell| matches!(cell, Cell::Empty | Cell::Unwritten);
    lone_row(line, symbols).is_ok_and(|row| row.cells.iter().any(is_empty))
}

/// The wall or bracket that a row has first.
fn side_of(line: &str) -> Option<char> {
    line.chars().find(|&symbol| is_side(symbol))
}

/// The size that the next line gives. 0 counts only as the last line. 10 and 11 are rows too, so
/// they count only above a row that they cannot belong with.
pub(super) fn size_line(mut lines: Lines) -> Option<usize> {
    let number = prose::lone_number(lines.next()?).filter(|&number| number < 100)?;
    let mut below = || lines.find(|line| !line.is_empty());
    let is_narrow =
        |line| Row::read(line, Symbols::default()).is_ok_and(|row| row.cells.len() <= 2);
    match number {
        0 => below().is_none(),
        10 | 11 => !below().is_none_or(is_narrow),
        _ => true,
    }
    .then_some(number)
}

/// What is wrong with a line next to some rows, if it may be one of them.
fn slip(line: &str, row: &str, symbols: Symbols) -> Option<Fault> {
    let delimiters = |line: &str| line.matches(is_delimiter).count();
    let is_alike = line.chars().count().abs_diff(row.chars().count()) <= 1
        || delimiters(row) > 1 && delimiters(line) == delimiters(row);
    let has_square = line.contains(|c| Symbols::usual(c).is_some() && row.contains(c));
    (is_alike && has_square && stroke(line).is_none()).then_some(())?;
    lone_row(line, symbols).err()
}
