//! Boards that are drawn with one line for each row.
//!
//! A picture is first read as it stands. Only if that makes no board are its rules and its frame
//! taken off, since a line of dashes can be a row too.

use super::frame::{self, Label, could_be_row};
use super::grid::{Grid, check_widths};
use super::prose::{self, TELLING_ROWS, is_wordy, stroke};
use super::row::{MAX_SIDE, Row};
use super::symbols::{Cell, Symbols, is_delimiter, is_filler, is_side};
use super::text::{Fault, Lines, Parsed};
use crate::board::MAX_SIZE;

pub(super) struct Picture<'a> {
    pub grid: Grid<'a>,
    pub after: Lines<'a>,
    /// The label of its first row.
    pub label: Option<Label>,
    /// A line that was left out as a rule, though it would pass for a row.
    pub doubtful_rule: Option<&'a str>,
}

/// The lines of one picture, if they are one.
pub(super) struct Drawn<'a> {
    pub rows: Vec<&'a str>,
    /// What follows the last row. Without rows, what follows the rules.
    pub after: Lines<'a>,
    /// Whether the first row has a rule below it and the second has none, as in a Markdown table.
    has_header: bool,
    doubtful_rule: Option<&'a str>,
}

/// How pictures are to be read.
#[derive(Clone, Copy)]
pub(super) struct Expected {
    pub symbols: Symbols,
    /// The size that a line above gave.
    pub size: Option<usize>,
}

impl Expected {
    /// The picture that starts at the next line, or else why the lines there are none.
    pub fn picture(self, lines: Lines<'_>) -> Result<Picture<'_>, (Fault, Drawn<'_>)> {
        match self.plain(lines) {
            Some(picture) => Ok(picture),
            None => {
                let drawn = self.gather(lines);
                self.framed(&drawn, lines.rest).map_err(|fault| (fault, drawn))
            }
        }
    }

    /// A picture without a frame runs to a blank line, and once it is whole also to words, a rule
    /// or the size of the next board. All its rows may stand on one line, ended by semicolons.
    fn plain(self, mut lines: Lines<'_>) -> Option<Picture<'_>> {
        let mut rows: Vec<Row> = Vec::new();
        while let Some(line) = lines.peek().filter(|line| !line.is_empty()) {
            let width = rows.first().map_or(usize::MAX, |first| first.cells.len());
            if rows.len() >= width && (self.size_line(lines).is_some() || is_wordy(line)) {
                break;
            }
            let is_rule = || stroke(line).is_some() && self.shape(line) != Some((width, false));
            if rows.len() == width && width > 1 && is_rule() {
                break;
            }
            // Blank rows of a margin may make a picture higher than it is wide, but not by much.
            (rows.len() <= width.saturating_add(MAX_SIZE)).then_some(())?;
            (!line.contains(is_side) && !is_wordy(line)).then_some(())?;
            lines.next();
            let parts = || line.split_terminator(';').take(MAX_SIDE);
            let is_row = |part: &str| part.chars().filter(|&c| !is_filler(c)).nth(1).is_some();
            if rows.is_empty() && parts().nth(1).is_some() && parts().all(is_row) {
                rows = parts()
                    .map(|part| Row::read(part, self.symbols).ok())
                    .collect::<Option<_>>()?;
                break;
            }
            rows.push(Row::read(line, self.symbols).ok()?);
        }
        let grid = self.grid(rows).ok().filter(|grid| grid.size() > 0)?;
        Some(Picture { grid, after: lines, label: None, doubtful_rule: None })
    }

    /// Sorts lines into rows and rules. Rules run between all of a picture's rows, or only under a
    /// header. Any other rule ends it.
    fn gather(self, mut lines: Lines<'_>) -> Drawn<'_> {
        let mut drawn =
            Drawn { rows: Vec::new(), after: lines, has_header: false, doubtful_rule: None };
        let is_spaced = self.is_double_spaced(lines);
        let model = self.model_row(lines);
        let (length, side) = model.map_or((0, None), |row| (row.chars().count(), side_of(row)));
        let (mut model_shape, mut rules, mut is_ruled) = (None, 0, true);
        while let Some(line) = lines.next() {
            let is_row = match (stroke(line), model) {
                (Some(stroke), Some(model)) if line.chars().count() == length => {
                    let shape = *model_shape.get_or_insert_with(|| self.shape(model));
                    // Padded dashes are a rule beside rows that have no padding.
                    let is_alike = shape.zip(self.shape(line)).is_some_and(|(one, other)| {
                        one == other || one.0 == other.0 && stroke == '#'
                    });
                    let is_square = is_alike && self.is_square(stroke, model);
                    drawn.doubtful_rule =
                        drawn.doubtful_rule.or((is_alike && !is_square).then_some(line));
                    is_square
                }
                (Some(_), _) => false,
                // A line that is like the rows is one of them, so that a slip in it is named.
                (None, Some(_))
                    if side_of(line) == side
                        && Label::of_columns(line).is_none()
                        && (side.is_some() || could_be_row(line, self.symbols)) =>
                {
                    true
                }
                (None, _) => break,
            };
            let has_rows = !drawn.rows.is_empty();
            rules += usize::from(!is_row && has_rows);
            if rules > usize::from(is_ruled) || drawn.rows.len() > MAX_SIDE.min(length + 2) {
                break;
            }
            let mut below = lines;
            let is_crowded = is_spaced && below.next().is_some_and(|gap| !gap.is_empty());
            // A row with another right below it belongs with that one.
            if is_crowded && lines.peek().is_some_and(|next| could_be_row(next, self.symbols)) {
                break;
            }
            if is_row {
                drawn.has_header |= drawn.rows.len() == 2 && is_ruled && rules == 0;
                is_ruled &= !has_rows || std::mem::take(&mut rules) == 1;
                drawn.rows.push(line);
            }
            drawn.after = if is_row || !has_rows { lines } else { drawn.after };
            if is_crowded {
                break;
            }
            lines = below;
        }
        drawn
    }

    /// A line that shows how rows are written. An empty board of dashes has only its repeats to go by.
    fn model_row(self, lines: Lines<'_>) -> Option<&str> {
        let is_spaced = self.is_double_spaced(lines);
        let mut lines = lines.step_by(1 + usize::from(is_spaced));
        let rules = lines.clone().take_while(|line| stroke(line).is_some());
        let is_row =
            |line: &&str| could_be_row(line, self.symbols) && Label::of_columns(line).is_none();
        lines.find(|line| stroke(line).is_none()).filter(is_row).or_else(|| {
            let first: Vec<&str> = rules.take(2 * TELLING_ROWS).collect();
            let copies = |one: &&str| first.iter().filter(|&other| other == one).count();
            let rows = first.iter().copied().filter(|row| copies(row) > 1);
            rows.filter(|row| matches!(self.shape(row), Some((_, false)))).max_by_key(copies)
        })
    }

    /// Frames are hardly ever drawn with the symbols of blocked squares. Other strokes are squares
    /// unless the rows spell their empty squares otherwise.
    fn is_square(self, stroke: char, model: &str) -> bool {
        let is_empty = |cell: &Cell| matches!(cell, Cell::Empty | Cell::Unwritten);
        matches!(stroke, '*' | '#')
            || model.contains(stroke)
            || frame::lone_row(model, self.symbols).is_ok_and(|row| !row.cells.iter().any(is_empty))
    }

    /// Some programs, and some ways of copying, leave a blank line after every row.
    fn is_double_spaced(self, mut lines: Lines) -> bool {
        let (Some(first), Some("")) = (lines.next(), lines.next()) else { return false };
        let is_row = |line: &str| line.chars().count() > 1 && could_be_row(line, self.symbols);
        let is_alike =
            |second: &str| is_row(second) && first.chars().count() == second.chars().count();
        is_row(first) && lines.next().is_some_and(is_alike)
    }

    /// A line's width as a lone row, and whether its cells are padded.
    fn shape(self, line: &str) -> Option<(usize, bool)> {
        frame::lone_row(line, self.symbols).ok().map(|row| (row.cells.len(), row.is_padded))
    }

    fn framed<'a>(self, drawn: &Drawn<'a>, start: &'a str) -> Parsed<Picture<'a>> {
        let Drawn { after, has_header, doubtful_rule, .. } = *drawn;
        let (mut rows, label) = frame::strip(drawn.rows.clone(), self.symbols)?;
        let first = rows.first().ok_or_else(|| Fault::new(start, "this is no row of a board"))?;
        // A Markdown table needs a header, so one with nothing to say leaves that blank.
        let is_blank = first.cells.iter().all(|&cell| cell == Cell::Unwritten);
        if has_header && is_blank && rows.len() == first.cells.len() + 1 {
            rows.remove(0);
        }
        Ok(Picture { grid: self.grid(rows)?, after, label, doubtful_rule })
    }

    fn grid(self, rows: Vec<Row<'_>>) -> Parsed<Grid<'_>> {
        self.size
            .map_or(Ok(()), |size| check_widths(&rows, size, "a line above gives the size"))?;
        Grid::new(rows)
    }

    /// The size that the next line gives. 0 counts only as the last line. A number like 1 or 10 is a
    /// row too, so it counts only above a row that it cannot belong with.
    pub fn size_line(self, mut lines: Lines) -> Option<usize> {
        let line = lines.next()?;
        let number = prose::lone_number(line)?;
        let mut below = || lines.find(|line| !line.is_empty());
        let is_size = match number {
            0 => below().is_none(),
            1 | 10 | 11 => below().is_some_and(|below| {
                let width = Row::read(below, Symbols::default()).map(|row| row.cells.len());
                width.map_or(number > 1, |width| width == number || (number > 1 && width > 2))
            }),
            _ => number < 100 && line.contains(|digit| matches!(digit, '2'..='9')),
        };
        is_size.then_some(number)
    }

    /// What is wrong with a line next to some rows, if it may be one of them.
    pub fn slip(self, line: &str, row: &str) -> Option<Fault> {
        let delimiters = |line: &str| line.matches(is_delimiter).count();
        let is_alike = line.chars().count().abs_diff(row.chars().count()) <= 1
            || delimiters(row) > 1 && delimiters(line) == delimiters(row);
        let has_square = line.contains(|c| Symbols::usual(c).is_some() && row.contains(c));
        (is_alike && has_square && stroke(line).is_none()).then_some(())?;
        frame::lone_row(line, self.symbols).err()
    }
}

/// The wall or bracket that a row has first.
fn side_of(line: &str) -> Option<char> {
    line.chars().find(|&symbol| is_side(symbol))
}
