//! The lines around a picture: a prompt before its first row, its size, and its column labels.
//! `scanner` asks here which of them belong to the picture, and whether it is a picture at all.

use super::found::{AxisNumbering, FoundBoard};
use super::frame::could_be_row;
use super::labels::Label;
use super::numbers::numbers_on_line;
use super::picture::Picture;
use super::prose::MIN_TELLING_ROWS;
use super::span::{Span, TrimmedLines};
use super::symbols::{
    Symbols, is_blank, is_delimiter, is_digit_above_one, is_rule, lone_number, words,
};

/// Column labels stand at most this many lines from their picture.
const MAX_LABEL_DISTANCE: usize = 3;

/// The first row of a picture that starts after a prompt, as in `Size of the board? . Q . .`. It is
/// the end of the next line, taken as wide as the line below.
pub(super) fn row_after_prompt(mut lines: TrimmedLines, symbols: Symbols) -> Option<Span> {
    let line = lines.next()?;
    let below = lines.take(2).find(|line| !line.is_empty())?;
    let (row_start, _) = line.char_indices().nth_back(below.width() - 1)?;
    let prompt = line.prefix(row_start);
    let row = line.skip(row_start);
    let ends_like_prompt = prompt.trim_end().ends_with([':', '>', '?', '=']);
    let is_words = prompt.ends_with(' ') && !could_be_row(line, symbols);
    ((ends_like_prompt || is_words) && row.len() >= MIN_TELLING_ROWS).then_some(row)
}

/// Whether a line is the `|-|-|-|` that Markdown puts under a header like `|a|b|c|`.
pub(super) fn underlines_table_header(line: &str, above: &str) -> bool {
    is_rule(line) && above.starts_with('|') && Label::first_of_header(above).is_some()
}

/// Whether the lines of a would-be picture are something else: only rules, or a part of a list.
pub(super) fn is_no_picture(picture: &Picture, neighbors: [Span; 2]) -> bool {
    if picture.is_board_larger_than(2) {
        return false;
    }
    let is_only_rules = picture.rows.iter().all(|row| is_rule(row) || is_blank(row));
    (is_only_rules && picture.board.is_err()) || is_part_of_list(&picture.rows, neighbors)
}

/// How many numbers a line has, if it has nothing else.
#[derive(Clone, Copy, PartialEq, Eq)]
enum NumbersPerLine {
    One,
    Several,
}

impl NumbersPerLine {
    /// The line may be written like `1: 0` or `1 0.`.
    fn of(line: &str) -> Option<Self> {
        match numbers_on_line(&line.trim_end_matches('.').replace(':', " ")) {
            0 => None,
            1 => Some(Self::One),
            _ => Some(Self::Several),
        }
    }
}

/// Whether rows of ones and zeros belong to a list of numbers. One such line is a list by itself,
/// as `1 0 1 1` is. Several are if lines like theirs have other digits, as in `0 1`, `1 0`, `2 3`.
fn is_part_of_list(rows: &[Span], neighbors: [Span; 2]) -> bool {
    let first = rows[0];
    let Some(per_line) = NumbersPerLine::of(&first) else {
        return false;
    };
    if has_blank_cells(&first) {
        return false;
    }
    // `0100` is a row, and `10` is a number.
    let is_packed_row = per_line == NumbersPerLine::One && words(&first).any(|it| it.len() > 3);
    if rows.len() == 1 && !is_packed_row {
        return true;
    }
    rows.iter()
        .chain(&neighbors)
        .filter(|line| line.contains(is_digit_above_one) && !is_numbered_header(line))
        .any(|line| NumbersPerLine::of(line) == Some(per_line))
}

/// Whether a line of numbers is a spreadsheet's row like `,1,,`.
fn has_blank_cells(line: &str) -> bool {
    line.matches(is_delimiter).count() > numbers_on_line(line).max(1)
}

/// Whether a line is like `0 1 2 3`.
fn is_numbered_header(line: &str) -> bool {
    numbers_on_line(line) > 2 && Label::first_of_header(line).is_some()
}

/// The size on a line of its own above a picture. `lines_above` start with the nearest.
pub(super) fn size_line<'a>(lines_above: impl Iterator<Item = Span<'a>>) -> Option<usize> {
    let mut lines = lines_above.skip_while(|line| line.is_empty() || is_rule(line));
    let size = lone_number(&lines.next()?)?;
    let ends_list = lines.next().is_some_and(|line| numbers_on_line(&line) > 0);
    (!ends_list).then_some(size)
}

/// The labels of a picture's rows and columns.
pub(super) struct PictureLabels<'a> {
    /// The line of column labels above the picture.
    pub header: Option<Span<'a>>,
    /// The line of column labels below it.
    pub footer: Option<Span<'a>>,
    first_row: Option<Label>,
}

impl<'a> PictureLabels<'a> {
    pub fn find(
        size: usize,
        first_row: Option<Label>,
        lines_above: impl Iterator<Item = Span<'a>>,
        lines_below: TrimmedLines<'a>,
    ) -> Self {
        let header = column_labels(lines_above, size, first_row);
        // A line like `| a | b |` below a picture is the header of the next table.
        let footer =
            column_labels(lines_below, size, first_row).filter(|line| !line.starts_with('|'));
        Self {
            header,
            footer,
            first_row,
        }
    }

    fn first_column(&self) -> Option<Label> {
        Label::first_of_header(&self.header.or(self.footer)?)
    }

    /// Whether the labels could be taken for chess notation with a1 in another corner. Labels from
    /// 0 cannot.
    pub fn contradict_chess_notation(&self) -> bool {
        let files_run_backward = self.first_column().is_some_and(Label::counts_down);
        let ranks_differ = self
            .first_row
            .is_some_and(|label| label.is_letter || label.value == 1);
        files_run_backward || ranks_differ
    }

    /// Gives the board the numbering of its labels. If only rows or only columns have labels and
    /// those count from 0, the others do too.
    pub fn number(&self, board: &mut FoundBoard) {
        let first_column = self.first_column();
        let starts_at_zero = |label: Option<Label>| label.is_some_and(|label| label.value == 0);
        let is_from_zero = starts_at_zero(self.first_row) || starts_at_zero(first_column);
        let numbering = |first: Option<Label>| match first {
            Some(label) if label.counts_down() => AxisNumbering::DownFrom(label.value as u32),
            Some(label) => AxisNumbering::UpFrom(label.value as u32),
            None => AxisNumbering::UpFrom(if is_from_zero { 0 } else { 1 }),
        };
        board.row_numbering = numbering(self.first_row);
        board.column_numbering = numbering(first_column);
    }
}

/// The nearest of `lines`, if it labels the columns. `1 2 3 4` is also a list of columns, so it
/// labels a picture across a blank line only if the picture's rows have labels too.
fn column_labels<'a>(
    lines: impl Iterator<Item = Span<'a>>,
    size: usize,
    row_label: Option<Label>,
) -> Option<Span<'a>> {
    let is_passed_over = |line: &Span| is_rule(line) || (line.is_empty() && row_label.is_some());
    let line = lines
        .take(MAX_LABEL_DISTANCE)
        .find(|line| !is_passed_over(line))?;
    let fits = words(&line).count().abs_diff(size) <= 1;
    (fits && Label::first_of_header(&line).is_some()).then_some(line)
}
