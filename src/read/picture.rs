//! Boards that are drawn with one line for each row. `scanner` tries each line here as a first row.
//!
//! Two things are ambiguous. A line of dashes is a row or a rule, and a tab at the edge of a line
//! is a separator or a margin. Each reading is tried, and the first that makes a board is taken.

use super::error::Parsed;
use super::found::FoundBoard;
use super::frame::{self, could_be_row, lone_row};
use super::grid;
use super::labels::Label;
use super::row::{self, CellRow};
use super::span::{EdgeTabs, Span, TrimmedLines};
use super::symbols::{
    BLOCKED_SYMBOLS, Cell, Symbols, is_blank, is_delimiter, is_rule, is_side, is_wall, lone_number,
    stroke, words,
};
use crate::board::MAX_SIZE;

/// A rule over a board of size 10 is at least this long, and one in a 2×2 board is shorter.
const MIN_WIDE_RULE: usize = 10;

/// Some lines, as they read if they are a picture.
pub(super) struct Picture<'a> {
    pub board: Parsed<FoundBoard<'a>>,
    /// The lines of its rows. There is at least one.
    pub rows: Vec<Span<'a>>,
    /// The lines after its last row.
    pub after: TrimmedLines<'a>,
    /// The label of its first row.
    pub row_label: Option<Label>,
}

/// What a line of strokes means, such as `----`.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Strokes {
    /// The line is a row if it is written like the other rows.
    MayBeRows,
    AreRules,
}

/// The readings to try if the usual one makes no board.
const OTHER_READINGS: [(EdgeTabs, Strokes); 3] = [
    (EdgeTabs::Separator, Strokes::AreRules),
    (EdgeTabs::Margin, Strokes::MayBeRows),
    (EdgeTabs::Margin, Strokes::AreRules),
];

impl<'a> Picture<'a> {
    /// Tries the lines from the next one on, if that could be a row.
    pub fn read(lines: TrimmedLines<'a>, symbols: Symbols) -> Option<Self> {
        let read_as = |edge_tabs, strokes| {
            Self::read_one_way(TrimmedLines { edge_tabs, ..lines }, strokes, symbols)
        };
        let usual = read_as(EdgeTabs::Separator, Strokes::MayBeRows)?;
        if usual.board.is_ok() {
            return Some(usual);
        }
        // A spreadsheet with one queen is not a 1×1 board with wide margins.
        let other = OTHER_READINGS
            .into_iter()
            .filter_map(|(edge_tabs, strokes)| read_as(edge_tabs, strokes))
            .find(|picture| picture.is_board_larger_than(1));
        Some(other.unwrap_or(usual))
    }

    pub fn is_board_larger_than(&self, size: usize) -> bool {
        self.board.as_ref().is_ok_and(|board| board.size > size)
    }

    fn read_one_way(lines: TrimmedLines<'a>, strokes: Strokes, symbols: Symbols) -> Option<Self> {
        let style = RowStyle::of(lines, strokes, symbols)?;
        let (rows, after) = style.gather_rows(lines);
        let top = *rows.first()?;
        let mut insides = match rows[..] {
            [only] => row::rows_on_line(only),
            _ => rows.clone(),
        };
        let row_label = frame::strip(&mut insides);
        let cell_rows: Parsed<Vec<CellRow>> = insides
            .into_iter()
            .map(|inside| CellRow::read(inside, symbols))
            .collect();
        let board = cell_rows.and_then(|mut cell_rows| {
            if has_blank_table_header(&cell_rows, lines) {
                cell_rows.remove(0);
            }
            grid::board(cell_rows, top)
        });
        Some(Self {
            board,
            rows,
            after,
            row_label,
        })
    }
}

/// A Markdown table needs a header, so one with nothing to say starts `| | |` over `|-|-|`.
fn has_blank_table_header(rows: &[CellRow], mut lines: TrimmedLines) -> bool {
    let is_underlined = lines.nth(1).is_some_and(|line| stroke(&line).is_some());
    let has_one_row_too_many = rows.len() == rows[0].width() + 1;
    is_underlined && has_one_row_too_many && rows[0].is_unwritten()
}

/// Tells a picture's rows from prose and from size lines, going by its first lines.
#[derive(Clone, Copy)]
struct RowTest<'a> {
    /// The lines from the picture's first on.
    lines: TrimmedLines<'a>,
    symbols: Symbols,
}

impl RowTest<'_> {
    fn is_row(self, line: Span) -> bool {
        could_be_row(line, self.symbols) && !self.is_size_line(line)
    }

    fn is_size_line(self, line: Span) -> bool {
        match lone_number(&line) {
            None | Some(0 | 1) => false,
            // A spreadsheet writes both the size 3 and an empty row with the label 3 as `3,,,`.
            Some(_) if line.contains(is_delimiter) && self.has_row_labels() => false,
            // `10` and `11` are also rows of a 2×2 board.
            Some(10 | 11) => self.is_wider_than_two(),
            Some(_) => true,
        }
    }

    /// Whether the first two lines start with neighboring numbers.
    fn has_row_labels(self) -> bool {
        let label = |line: Span| words(&line).next()?.parse::<u8>().ok();
        let mut labels = self.lines.map(label);
        match (labels.next(), labels.next()) {
            (Some(Some(first)), Some(Some(second))) => first.abs_diff(second) == 1,
            _ => false,
        }
    }

    /// Whether one of the first two lines is too wide for a 2×2 board.
    fn is_wider_than_two(self) -> bool {
        let is_wide = |line: Span| match lone_row(line, self.symbols) {
            Ok(row) => row.width() > 2,
            Err(_) => line.width() > 2,
        };
        let nearby = self.lines.take(2 * MAX_SIZE);
        let written = nearby.filter(|line| !line.is_empty());
        let telling = written.filter(|line| !is_rule(line) || line.width() >= MIN_WIDE_RULE);
        telling.take(2).any(is_wide)
    }
}

/// How one picture writes its rows.
struct RowStyle<'a> {
    test: RowTest<'a>,
    /// A row that the others must be written like.
    model: Span<'a>,
    strokes: Strokes,
}

impl<'a> RowStyle<'a> {
    /// The style of the picture that starts with the next line, if that could be a row.
    fn of(lines: TrimmedLines<'a>, strokes: Strokes, symbols: Symbols) -> Option<Self> {
        let test = RowTest { lines, symbols };
        let first = lines.peek().filter(|&line| test.is_row(line))?;
        // The model is the first line that cannot be a rule or a spreadsheet's empty row.
        let is_unambiguous =
            |line: &Span| line.is_empty() || (stroke(line).is_none() && !is_blank(line));
        let model = lines
            .take(2 * MAX_SIZE)
            .find(is_unambiguous)
            .filter(|&line| test.is_row(line))
            .unwrap_or(first);
        Some(Self {
            test,
            model,
            strokes,
        })
    }

    /// The picture's rows, and the lines after the last of them.
    ///
    /// A *gap* is a run of blank lines and rules. One such line may follow the first row, as under a
    /// table's header. The gaps below may be no longer than the one above, so a blank line ends a
    /// picture unless all its rows have one between them.
    fn gather_rows(&self, mut lines: TrimmedLines<'a>) -> (Vec<Span<'a>>, TrimmedLines<'a>) {
        let mut rows = Vec::new();
        let mut after = lines;
        let mut rows_to_come = self.known_height();
        let mut gap = 0;
        let mut longest_gap = 1;
        while gap <= longest_gap
            && let Some(line) = lines.next()
        {
            if self.is_gap(line) {
                gap += 1;
                continue;
            }
            let is_blank_after_whole_board = is_blank(&line) && rows_to_come == Some(0);
            if is_blank_after_whole_board
                || is_end_marker(line, lines)
                || !self.continues_with(line, gap)
            {
                break;
            }
            if !is_blank(&line) {
                rows_to_come = rows_to_come.and_then(|count| count.checked_sub(1));
            }
            // The last reading to be tried lets a stray blank line interrupt an unfinished board.
            let is_unfinished = rows_to_come.is_some_and(|count| count > 0);
            let may_pause = self.strokes == Strokes::AreRules && is_unfinished;
            longest_gap = if rows.is_empty() || may_pause { 1 } else { gap };
            gap = 0;
            rows.push(line);
            after = lines;
        }
        (rows, after)
    }

    /// The number of rows, if the model writes out every cell. A line like `,,,` is then no row.
    fn known_height(&self) -> Option<usize> {
        match lone_row(self.model, self.test.symbols) {
            Ok(row) if row.cells.contains(&Cell::Unwritten) => None,
            Ok(row) => Some(row.width()),
            Err(_) => Some(0),
        }
    }

    fn is_gap(&self, line: Span) -> bool {
        line.is_empty() || stroke(&line).is_some_and(|stroke| !self.is_row_of(stroke, line))
    }

    /// Whether a line of strokes is a row of squares, as `----` is under `-Q--`.
    fn is_row_of(&self, stroke: char, line: Span) -> bool {
        self.strokes == Strokes::MayBeRows
            && self.has_model_side(line)
            && line.width() == self.model.width()
            && (first_side(&line).is_none() || self.is_square_between_walls(stroke))
            && self.test.is_row(line)
    }

    /// `|-|-|` is a row under `|-|Q|`, but a rule under `| |Q|`, which draws empty squares otherwise.
    fn is_square_between_walls(&self, stroke: char) -> bool {
        let model_has_other_empty_symbol = self.model.contains([' ', '.', '0']);
        BLOCKED_SYMBOLS.contains(&stroke)
            || self.model.contains(stroke)
            || !model_has_other_empty_symbol
    }

    fn has_model_side(&self, line: Span) -> bool {
        first_side(&line) == first_side(&self.model)
    }

    /// Whether `line`, which follows `gap` blank lines and rules, is the picture's next row.
    fn continues_with(&self, line: Span, gap: usize) -> bool {
        if !self.has_model_side(line) {
            return false;
        }
        let is_as_wide = line.width() == self.model.width() && line.width() > 1;
        if line.starts_with(is_wall) {
            // `|.|Z|` among walled rows is one of them, so that the error names its typo.
            return is_as_wide || self.test.is_row(line);
        }
        // A row of another width belongs to the picture if it touches it, and is then an error. But
        // the `1` under a picture is the next one's size.
        let touches = gap == 0 && lone_number(&line).is_none();
        (is_as_wide || touches) && self.test.is_row(line)
    }
}

/// The first wall, bracket or `>` of a line.
fn first_side(line: &str) -> Option<char> {
    line.chars().find(|&symbol| is_side(symbol))
}

/// Whether a line is the last `0` with which programming contests end their input.
fn is_end_marker(line: Span, after: TrimmedLines) -> bool {
    lone_number(&line) == Some(0) && after.rest.trim_start().is_empty()
}
