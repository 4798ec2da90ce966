//! Boards that are drawn with one line for each row.
//!
//! A line of dashes is a row or a rule, and a tab at the edge of a line is a cell or a margin,
//! whichever makes a board. Lines that make none are an error, unless they may be something else.

use super::findings::Findings;
use super::found::Found;
use super::frame::{self, Label, could_be_row, lone_row};
use super::prose::{TELLING_ROWS, is_numbering, is_rule, is_wordy, lone_number, stroke};
use super::row::{self, MAX_SIDE, Row};
use super::symbols::{Cell, Symbols, is_delimiter, is_opener, is_side, is_wall, words};
use super::text::{Fault, Lines, Parsed, before};
use super::{grid, numbers::count, numbers::has_high_digit};
use crate::board::MAX_SIZE;

/// Some lines, as they read if they are a picture.
pub(super) struct Picture<'a> {
    pub found: Parsed<Found<'a>>,
    rows: Vec<&'a str>,
    /// What follows the last row. Without rows, what follows the rules.
    pub after: Lines<'a>,
    /// The label of its first row.
    pub label: Option<Label>,
    /// A line that was left out as a rule, though it would pass for a row.
    pub doubtful_rule: Option<&'a str>,
    symbols: Symbols,
}

impl<'a> Picture<'a> {
    /// Tries the lines from the next one on, if that is a row or a rule.
    pub fn read(lines: Lines<'a>, symbols: Symbols) -> Option<Self> {
        let read = |lines: Lines<'a>| {
            let first = lines.peek()?;
            (stroke(first).is_some() || could_be_row(first, symbols)).then_some(())?;
            let is_plain = !first.contains(is_side) && !is_wordy(first);
            let plain = is_plain.then(|| Self::gather(lines, first, true, symbols));
            let framed = || Self::gather(lines, model_row(lines, symbols), false, symbols);
            // Without a stroke among them, the lines would be sorted the same way again.
            let has_stroke =
                |it: &Self| it.rows.iter().chain([&first]).any(|it| stroke(it).is_some());
            Some(plain.filter(|it| it.found.is_ok() || !has_stroke(it)).unwrap_or_else(framed))
        };
        let cells = read(Lines { tabs_are_cells: true, ..lines })?;
        let is_unsure = cells.found.is_err() && before(lines.rest, cells.after.rest).contains('\t');
        // A sheet with one queen is no 1×1 board with wide margins.
        let is_board = |it: &Self| it.found.as_ref().is_ok_and(|found| found.size > 1);
        is_unsure.then(|| read(lines)).flatten().filter(is_board).or(Some(cells))
    }

    /// Sorts lines into rules, and rows like `model`. Rules run between all of a picture's rows, or
    /// only under a header. Any other rule ends it, and so does a size, or words once it is whole.
    /// If `is_plain`, all strokes that could be squares are.
    fn gather(mut lines: Lines<'a>, model: &str, is_plain: bool, symbols: Symbols) -> Self {
        let (start, is_spaced) = (lines.rest, is_double_spaced(lines, symbols));
        let (length, side, model_shape) = (length_of(model), side_of(model), shape(model, symbols));
        let is_empty = |cell: &Cell| matches!(cell, Cell::Empty | Cell::Unwritten);
        let has_empty = || lone_row(model, symbols).is_ok_and(|row| row.cells.iter().any(is_empty));
        let (mut rows, mut after, mut doubtful_rule) = (Vec::new(), lines, None);
        let (mut rules, mut is_ruled, mut has_header) = (0, true, false);
        while let (here, Some(line)) = (lines, lines.next()) {
            let is_whole = model_shape.is_some_and(|(width, _)| rows.len() >= width);
            let is_row = if let Some(stroke) = stroke(line) {
                let fits = side_of(line) == side && (is_plain || length_of(line) == length);
                let shapes = fits.then(|| model_shape.zip(shape(line, symbols))).flatten();
                // Padded dashes are a rule beside rows that have no padding.
                let is_alike = shapes.is_some_and(|(a, b)| a == b || a.0 == b.0 && stroke == '#');
                // Strokes are squares, unless the rows spell their empty squares otherwise.
                let is_square = is_plain || "*#".contains(stroke) || model.contains(stroke);
                let is_rule = is_alike && !is_square && has_empty();
                doubtful_rule = doubtful_rule.or(is_rule.then_some(line));
                is_alike && !is_rule
            } else {
                // A walled line among walled rows is one of them, so that a slip in it is named.
                let is_end = || !could_be_row(line, symbols) || is_whole && is_wordy(line);
                let is_alike = side_of(line) == side && (side.is_some() || length > 0 && !is_end());
                let is_size = (is_whole || length_of(line) < length) && is_size_line(here);
                let is_row = is_alike && !is_size && Label::of_columns(line).is_none();
                if !(is_row || is_spaced && line.is_empty() && !is_whole) {
                    break;
                }
                is_row
            };
            rules += usize::from(!is_row && !rows.is_empty());
            if rules > usize::from(is_ruled) || rows.len() > MAX_SIDE.min(length + MAX_SIZE) {
                break;
            }
            after = if is_row || rows.is_empty() { lines } else { after };
            if let Some(all) = row::all_on(line).filter(|_| rows.is_empty()) {
                rows = all;
                break;
            } else if is_row {
                has_header |= rows.len() == 2 && is_ruled && rules == 0;
                is_ruled &= rows.is_empty() || std::mem::take(&mut rules) == 1;
                rows.push(line);
            }
        }
        let mut insides = rows.clone();
        let label = frame::strip(&mut insides);
        let cells = insides.iter().map(|row| Row::read(row, symbols)).collect::<Parsed<Vec<_>>>();
        let found = cells.and_then(|mut cells| {
            let top = &cells.first().ok_or(Fault::new(start, "this is no row of a board"))?.cells;
            // A Markdown table needs a header, so one with nothing to say leaves that blank.
            let is_blank = top.iter().all(|&cell| cell == Cell::Unwritten);
            if has_header && is_blank && cells.len() == top.len() + 1 {
                cells.remove(0);
            }
            grid::board(cells, rows[0])
        });
        Self { found, rows, after, label, doubtful_rule, symbols }
    }

    /// Whether its rows are numbers that are one list, or lines of a list that they touch.
    pub fn is_in_list(&self, above: &str) -> bool {
        let least = count(self.rows[0]).min(2);
        let is_list = |it| count(it) >= least && (count(it) < 3 || Label::of_columns(it).is_none());
        let is_numeric = |row: &&str| count(row) > 0 && words(row).all(|it| it.len() <= 2);
        let is_one = matches!(self.rows[..], [it] if self.found.is_err() || it.contains(is_opener));
        let touches_list = is_list(above) || self.after.peek().is_some_and(is_list);
        (is_one || touches_list) && self.rows.iter().all(is_numeric)
    }

    /// Fails for lines that make no board, unless they may be rules, numbers or words.
    pub fn excuse<T>(&self, line: &str, above: &str, found: &mut Findings<T>) -> Parsed<()> {
        let Self { found: Err(why), rows, .. } = self else { return Ok(()) };
        let (why, first) = (why.clone(), rows.first().map_or("", |it| it.trim()));
        let alike = rows.iter().take_while(|row| length_of(row) == length_of(rows[0])).count();
        let is_few = TELLING_ROWS > if first.contains(is_wall) { rows.len() } else { alike };
        let is_high = |row: &&str| count(row) > 1 && has_high_digit(row);
        let is_list = count(first) > 1 && rows.iter().take(TELLING_ROWS).any(is_high);
        // Below a rule or a blank row, the rows get a try of their own.
        let is_later = first.is_empty() || !line.starts_with(first);
        if is_later || is_list || self.is_in_list(above) || is_numbering(first) && alike == 1 {
            why.unless_fatal()
        } else if is_few && is_wordy(first) {
            let width = shape(first, self.symbols).map_or(0, |(width, _)| width);
            if alike > 1 || width >= TELLING_ROWS { found.skip(why, true) } else { Ok(()) }
        } else if is_few && rows.iter().all(|row| ["...", ","].contains(row) || is_rule(row)) {
            found.skip(why, false)
        } else {
            let mut neighbors = [above, self.after.peek().unwrap_or_default()].into_iter();
            Err(neighbors.find_map(|it| slip(it, first, self.symbols)).unwrap_or(why))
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

/// A line that shows how rows are written. An empty board of dashes has only its repeats to go by.
fn model_row(lines: Lines<'_>, symbols: Symbols) -> &str {
    let is_stroke = |line: &&str| stroke(line).is_some();
    let rules: Vec<&str> = lines.take(2 * TELLING_ROWS).take_while(is_stroke).collect();
    let is_repeat = |row: &&str| rules.iter().filter(|&other| other == row).count() > 1;
    let repeats = rules.iter().copied().filter(is_repeat);
    let repeats = repeats.filter(|row| matches!(shape(row, symbols), Some((_, false))));
    let is_row = |line: &&str| could_be_row(line, symbols) && Label::of_columns(line).is_none();
    let row = lines.take(2 * MAX_SIZE).find(|line| !is_stroke(line)).filter(is_row);
    row.or_else(|| repeats.min_by_key(|row| row.len())).unwrap_or_default()
}

/// Some programs, and some ways of copying, leave a blank line after every row.
fn is_double_spaced(mut lines: Lines, symbols: Symbols) -> bool {
    let (Some(first), Some("")) = (lines.next(), lines.next()) else { return false };
    let is_row = |it: &str| length_of(it.trim()) == length_of(first) && could_be_row(it, symbols);
    length_of(first) > 1 && lines.next().is_some_and(is_row) && !lines.next().is_some_and(is_row)
}

/// A line's width as a lone row, and whether its cells are padded.
fn shape(line: &str, symbols: Symbols) -> Option<(usize, bool)> {
    lone_row(line, symbols).ok().map(|row| (row.cells.len(), row.is_padded))
}

fn length_of(line: &str) -> usize {
    line.chars().count()
}

/// The wall or bracket that a row has first.
fn side_of(line: &str) -> Option<char> {
    line.chars().find(|&symbol| is_side(symbol))
}

/// Whether the next line is a size, or the 0 that ends a file. 1, 10 and 11 are rows too.
pub(super) fn is_size_line(mut lines: Lines) -> bool {
    let line = lines.next().unwrap_or_default();
    let mut below = lines.filter(|line| !line.trim().is_empty());
    match lone_number(line) {
        Some(0) => below.next().is_none(),
        Some(1) => line == "1",
        Some(10 | 11) => below.next().is_none_or(|row| length_of(row) > TELLING_ROWS),
        number => number.is_some(),
    }
}

/// What is wrong with a line next to some rows, if it may be one of them.
fn slip(line: &str, row: &str, symbols: Symbols) -> Option<Fault> {
    let delimiters = |line: &str| line.matches(is_delimiter).count();
    let is_alike = length_of(line).abs_diff(length_of(row)) <= 1
        || delimiters(row) > 1 && delimiters(line) == delimiters(row);
    let has_square = line.contains(|c| Symbols::usual(c).is_some() && row.contains(c));
    lone_row(line, symbols).err().filter(|_| is_alike && has_square && stroke(line).is_none())
}
