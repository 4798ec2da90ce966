//! The *frame* of a picture: the labels, walls and brackets that stand beside its rows. `picture`
//! asks here which lines could be rows, and then has their frame taken off.
//!
//! Something is taken for a frame only if every row has it. So a typo in one row is never mended
//! into another board.

use super::error::{ParseError, Parsed};
use super::labels::Label;
use super::row::CellRow;
use super::span::Span;
use super::symbols::{
    Symbols, is_blank, is_closer, is_delimiter, is_digit, is_filler, is_layout, is_opener,
    is_quote, is_shading, is_side, is_wall, lone_number, stroke, usual_cell,
};

/// The left or the right edge of a row.
#[derive(Clone, Copy)]
enum RowEdge {
    Left,
    Right,
}

/// A row, split into what may be a label and the rest.
struct LabelledRow<'a> {
    label: &'a str,
    rest: Span<'a>,
}

impl RowEdge {
    /// Splits off what may be a label, with its `:` or delimiter: the `8` of `8: . Q .`.
    fn split_label(self, row: Span) -> LabelledRow {
        match self {
            Self::Left => split_left_label(row),
            Self::Right => split_right_label(row),
        }
    }

    /// The row without the label at this edge, if it has one.
    fn strip_label(self, row: Span) -> Option<Span> {
        let LabelledRow { label, rest } = self.split_label(row);
        Label::parse(label).map(|_| rest)
    }

    /// The row without the wall or bracket at this edge, as in `| . Q |` or `{0, 1},`.
    fn strip_wall(self, row: Span) -> Option<Span> {
        match self {
            Self::Left => row.strip_first(is_side),
            Self::Right => row.strip_last(is_wall).or_else(|| {
                row.trim_end_by(|symbol| matches!(symbol, ',' | ';'))
                    .strip_last(is_closer)
            }),
        }
    }
}

fn is_letter(symbol: char) -> bool {
    symbol.is_ascii_alphabetic()
}

fn split_left_label(mut rest: Span) -> LabelledRow {
    rest.eat(is_quote);
    let label = if rest.starts_with(is_digit) {
        rest.eat(is_digit)
    } else {
        rest.eat(is_letter)
    };
    rest.eat(is_filler);
    rest.eat_one(|symbol| is_delimiter(symbol) || matches!(symbol, ':' | ')'));
    LabelledRow {
        label: label.as_str(),
        rest,
    }
}

fn split_right_label(row: Span) -> LabelledRow {
    let unlabelled = if row.ends_with(is_digit) {
        row.trim_end_by(is_digit)
    } else {
        row.trim_end_by(is_letter)
    };
    let rest = unlabelled.trim_end_by(is_filler);
    LabelledRow {
        label: row.skip(unlabelled.len()).as_str(),
        rest: rest.strip_last(is_delimiter).unwrap_or(rest),
    }
}

/// Whether a line has only squares and a frame, as far as can be told without the other rows.
pub(super) fn could_be_row(line: Span, symbols: Symbols) -> bool {
    let has_walls = line.contains(is_wall);
    let is_drawn = |part: Span| has_only_squares(&part, has_walls, symbols);
    let is_drawn_up_to_label =
        |part: Span| is_drawn(part) || RowEdge::Right.strip_label(part).is_some_and(is_drawn);
    let inside = line.trim_start_by(|symbol| is_side(symbol) || is_filler(symbol));
    let has_squares = is_drawn_up_to_label(line)
        || RowEdge::Left
            .strip_label(inside)
            .is_some_and(is_drawn_up_to_label);
    has_squares && !is_code_or_title(&line) && Label::first_of_header(&line).is_none()
}

fn has_only_squares(part: &str, has_walls: bool, symbols: Symbols) -> bool {
    if part.chars().all(is_layout) {
        // A row of blank cells is written like `| | |`, `[ ][ ]` or `,,`.
        let is_blank_spreadsheet_row = is_blank(part) && part.contains(is_delimiter);
        return has_walls || part.contains("][") || is_blank_spreadsheet_row;
    }
    // With a symbol named, any other could be a square. But a board has only two colors of square,
    // so a third unknown symbol shows that the line is prose.
    let mut colors = Vec::new();
    for symbol in part.chars().filter(|&symbol| !is_layout(symbol)) {
        let is_known = symbols.is_named(symbol) || usual_cell(symbol).is_some();
        let is_square = symbols.cell(symbol).is_some();
        if is_square && !is_known && !colors.contains(&symbol) {
            colors.push(symbol);
        }
        let is_shaded = has_walls && is_shading(symbol);
        let is_plausible = is_square && (is_known || colors.len() <= 2);
        if !is_plausible && !is_shaded {
            return false;
        }
    }
    true
}

/// Whether a line is no row, even if its numbers happen to be ones and zeros.
fn is_code_or_title(line: &str) -> bool {
    is_code(line) || is_numbered_title(line) || is_dimensions(line)
}

/// Whether a line is like `q(1,10).`, `n = 1` or `x = [`.
fn is_code(line: &str) -> bool {
    let mut neighbors = line.chars().zip(line.chars().skip(1));
    let has_name = neighbors.any(|(one, next)| one.is_alphabetic() && "([=".contains(next));
    has_name || line.contains(" = ") || line.ends_with(is_opener)
}

/// Whether a line is like `#1`, `a1` or `1.`.
fn is_numbered_title(line: &str) -> bool {
    line.strip_prefix(|first: char| first == '#' || first.is_ascii_lowercase())
        .or(line.strip_suffix('.'))
        .is_some_and(is_positive_number)
}

/// Whether a line is like `10x10`.
fn is_dimensions(line: &str) -> bool {
    line.split_once(['x', '×'])
        .is_some_and(|(width, height)| width == height && is_positive_number(width))
}

fn is_positive_number(text: &str) -> bool {
    lone_number(text.trim()).is_some_and(|number| number > 0)
}

/// Takes the frame off the rows of a picture. If they have labels, it returns that of the first row.
pub(super) fn strip(rows: &mut [Span]) -> Option<Label> {
    strip_from_all(rows, |row| row.strip_first(|symbol| symbol == '>'));
    let left_label = strip_edge(rows, RowEdge::Left);
    let right_label = strip_edge(rows, RowEdge::Right);
    left_label.or(right_label)
}

/// Labels stand outside the wall, as in `8 | . Q`, or between two walls, as in `| 8 | . | Q`.
fn strip_edge(rows: &mut [Span], edge: RowEdge) -> Option<Label> {
    let outer_label = strip_labels(rows, edge);
    if !strip_from_all(rows, |row| edge.strip_wall(row)) {
        return outer_label;
    }
    let inner_label = strip_labels(rows, edge);
    if inner_label.is_some() {
        strip_from_all(rows, |row| edge.strip_wall(row));
    }
    outer_label.or(inner_label)
}

/// Strips the labels at one edge if they count the rows, and returns the first.
fn strip_labels(rows: &mut [Span], edge: RowEdge) -> Option<Label> {
    let first = Label::first_of_series(rows.iter().map(|&row| edge.split_label(row).label))?;
    strip_from_all(rows, |row| Some(edge.split_label(row).rest));
    Some(first)
}

/// Strips something from the rows only if all of them have it, and says whether they did.
fn strip_from_all<'a>(
    rows: &mut [Span<'a>],
    stripped: impl Fn(Span<'a>) -> Option<Span<'a>>,
) -> bool {
    let insides: Option<Vec<Span>> = rows
        .iter()
        .map(|&row| Some(stripped(row)?.trim_by(is_filler)))
        .collect();
    let Some(insides) = insides else {
        return false;
    };
    rows.copy_from_slice(&insides);
    true
}

/// Reads a line as if it were a picture's only row.
pub(super) fn lone_row(line: Span, symbols: Symbols) -> Parsed<CellRow> {
    let mut rows = [line];
    strip(&mut rows);
    CellRow::read(rows[0], symbols)
}

/// Why a line is not a row. One line cannot show that its label counts the rows, so an error after
/// the label is the more telling: in `4 . 👑 .` the crown is at fault, and not the 4.
pub(super) fn why_not_row(line: Span, symbols: Symbols) -> Option<ParseError> {
    let error = lone_row(line, symbols).err()?;
    let inside = line.trim_start_by(|symbol| is_side(symbol) || is_filler(symbol));
    let LabelledRow { label, rest } = split_left_label(inside);
    // In `o o Q`, the first letter is a square like the others.
    let is_label = Label::parse(label).is_some_and(|it| !it.is_letter || !rest.contains(label));
    // In `n=3`, nothing parts the letter from the rest.
    let is_set_off = rest.start() > inside.start() + label.len();
    if !is_label || !is_set_off {
        return Some(error);
    }
    let after_label = lone_row(rest.trim_start_by(is_filler), symbols).err();
    Some(
        after_label
            .filter(ParseError::is_unknown_symbol)
            .unwrap_or(error),
    )
}

/// What is wrong with the line next to a picture, if it looks like one of its rows with a typo:
/// `.Z.` next to `...`.
pub(super) fn typo_in_neighbor(line: Span, row: Span, symbols: Symbols) -> Option<ParseError> {
    let delimiters = |text: Span| text.matches(is_delimiter).count();
    let is_as_wide = line.width().abs_diff(row.width()) <= 1;
    let has_as_many_cells = delimiters(row) > 1 && delimiters(line) == delimiters(row);
    if !is_as_wide && !has_as_many_cells {
        return None;
    }
    let shares_square =
        line.contains(|symbol| usual_cell(symbol).is_some() && row.contains(symbol));
    if !shares_square || stroke(&line).is_some() {
        return None;
    }
    why_not_row(line, symbols)
}
