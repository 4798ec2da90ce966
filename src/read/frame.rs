//! What stands beside the rows of a picture: labels, walls and brackets.
//!
//! Something is taken for a frame only if every row has it. So a slip in one row is never mended
//! into another board.

use super::grid::Row;
use super::symbols::{Symbols, is_blank, is_closer, is_delimiter, is_filler, is_layout, is_quote};
use super::symbols::{is_opener, is_shading, is_side, is_wall, lone_number, stroke, words};
use super::text::{Fault, Parsed, eat, eat_one};

/// A row's or a column's name.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Label {
    pub is_letter: bool,
    /// Letters count from 1. They run from a to z, and then on from aa.
    pub value: usize,
}

impl Label {
    pub fn of(word: &str) -> Option<Self> {
        let letter = |byte: &u8| usize::from(byte.to_ascii_lowercase() - b'a') + 1;
        let (is_letter, value) = match word.as_bytes() {
            [only] if only.is_ascii_alphabetic() => (true, letter(only)),
            [b'a' | b'A', last] if last.is_ascii_alphabetic() => (true, 26 + letter(last)),
            [_] | [_, _] => (false, word.parse().ok()?),
            _ => return None,
        };
        Some(Self { is_letter, value })
    }

    /// The first of `words`, if they count up from 0, 1 or a, or down to it. 0 and 1 alone do not,
    /// since those are squares.
    fn first_of<'a>(words: impl Iterator<Item = &'a str>) -> Option<Self> {
        let mut labels = words.map(Self::of);
        let first = labels.next()??;
        let last = labels.zip(1..).try_fold(first, |last, (label, steps)| {
            let distances = [last, first].map(|other| Some(label?.value.abs_diff(other.value)));
            label.filter(|it| it.is_letter == first.is_letter && distances == [1, steps].map(Some))
        })?;
        (first.value.min(last.value) <= 1 && first.value.max(last.value) > 1).then_some(first)
    }

    /// The first label of a line that names the columns. A short word may stand in its corner.
    pub fn of_columns(line: &str) -> Option<Self> {
        let is_corner = |it: &str| it.len() <= 3 && !it.contains(|c| matches!(c, '0'..=':' | '='));
        let has_corner = words(line).next().is_some_and(is_corner) && words(line).nth(4).is_some();
        Self::first_of(words(line)).or_else(|| Self::first_of(words(line).skip(has_corner.into())))
    }
}

/// What may be a label at the start of a row, and the rest after its `:` or delimiter.
fn left_label(mut row: &str) -> (&str, &str) {
    eat(&mut row, is_quote);
    let digits = eat(&mut row, |symbol| symbol.is_ascii_digit());
    let label = if digits.is_empty() {
        eat(&mut row, |c| c.is_ascii_alphabetic())
    } else {
        digits
    };
    eat(&mut row, is_filler);
    eat_one(&mut row, |symbol| {
        is_delimiter(symbol) || matches!(symbol, ':' | ')')
    });
    (label, row)
}

/// The same at its end.
fn right_label(row: &str) -> (&str, &str) {
    let is_number = row.ends_with(|symbol: char| symbol.is_ascii_digit());
    let is_label = |c: char| {
        if is_number {
            c.is_ascii_digit()
        } else {
            c.is_ascii_alphabetic()
        }
    };
    let rest = row.trim_end_matches(is_label);
    let text = rest.trim_end_matches(is_filler);
    (
        &row[rest.len()..],
        text.strip_suffix(is_delimiter).unwrap_or(text),
    )
}

/// Whether a line is like `q(1,10).`, `n = 1`, `a1`, `#1` or `10x10`. Such lines are no rows, even
/// if their numbers happen to be ones and zeros.
fn is_label_or_item(line: &str) -> bool {
    let mut neighbors = line.chars().zip(line.chars().skip(1));
    let is_number = |text: &str| lone_number(text.trim()).is_some_and(|number| number > 0);
    let rest = line.strip_prefix(|first: char| first == '#' || first.is_ascii_lowercase());
    neighbors.any(|(one, other)| one.is_alphabetic() && "([=".contains(other))
        || line.contains(" = ")
        || line.ends_with(is_opener)
        || rest.or(line.strip_suffix('.')).is_some_and(is_number)
        || line
            .split_once(['x', '×'])
            .is_some_and(|(one, other)| one == other && is_number(one))
}

/// Whether a line has only squares and a frame, as far as can be told without the other rows.
pub(super) fn could_be_row(line: &str, symbols: Symbols) -> bool {
    let has_walls = line.contains(is_wall);
    let is_drawn = |row: &str| {
        // With a symbol named, any other could be a square. But a board has only its two colors.
        let mut others = std::collections::BTreeSet::new();
        let is_square = |symbol| {
            let is_known = symbols.names(symbol) || Symbols::usual(symbol).is_some();
            let mut is_color = || is_known || !others.insert(symbol) || others.len() <= 2;
            symbols.cell(symbol).is_some() && is_color() || has_walls && is_shading(symbol)
        };
        let is_blank =
            has_walls || row.contains("][") || is_blank(row) && row.contains(is_delimiter);
        let mut squares = row.chars().filter(|&symbol| !is_layout(symbol)).peekable();
        squares
            .peek()
            .copied()
            .map_or(is_blank, |_| squares.all(is_square))
    };
    let unlabelled = |(label, rest)| Label::of(label).map(|_| rest);
    let inside = line.trim_start_matches(|symbol| is_side(symbol) || is_filler(symbol));
    let mut insides = [Some(line), unlabelled(left_label(inside))]
        .into_iter()
        .flatten();
    let has_squares = |it| is_drawn(it) || unlabelled(right_label(it)).is_some_and(is_drawn);
    insides.any(has_squares) && !is_label_or_item(line) && Label::of_columns(line).is_none()
}

/// Takes the frame off the rows of a picture, and gives the label of the first if they have labels.
pub(super) fn strip<'a>(rows: &mut [&'a str]) -> Option<Label> {
    fn peel<'a>(rows: &mut [&'a str], inner: impl Fn(&'a str) -> Option<&'a str>) -> bool {
        let insides = rows
            .iter()
            .map(|row| Some(inner(row)?.trim_matches(is_filler)));
        insides
            .collect::<Option<Vec<_>>>()
            .map(|it| rows.copy_from_slice(&it))
            .is_some()
    }
    peel(rows, |row| row.strip_prefix('>'));
    let mut first_label = None;
    for is_left in [true, false] {
        let split_label = if is_left { left_label } else { right_label };
        let without_wall = |row: &'a str| match is_left {
            true => row.strip_prefix(is_side),
            false if row.ends_with(is_wall) => row.strip_suffix(is_wall),
            false => row.trim_end_matches([',', ';']).strip_suffix(is_closer),
        };
        let mut peel_labels = |rows: &mut [&'a str]| {
            let label = Label::first_of(rows.iter().map(|row| split_label(row).0));
            first_label = first_label.or(label);
            label.is_some() && peel(rows, |row| Some(split_label(row).1))
        };
        // Labels stand outside the wall, or between two walls as in a table.
        peel_labels(rows);
        if peel(rows, without_wall) && peel_labels(rows) {
            peel(rows, without_wall);
        }
    }
    first_label
}

/// Reads a line as if it were a picture's only row.
pub(super) fn lone_row(line: &str, symbols: Symbols) -> Parsed<Row<'_>> {
    let mut rows = [line];
    strip(&mut rows);
    Row::read(rows[0], symbols)
}

/// What is wrong with a line next to some rows, if it may be one of them.
pub(super) fn slip(line: &str, row: &str, symbols: Symbols) -> Option<Fault> {
    let delimiters = |line: &str| line.matches(is_delimiter).count();
    let is_alike = line.chars().count().abs_diff(row.chars().count()) <= 1
        || delimiters(row) > 1 && delimiters(line) == delimiters(row);
    let has_square = line.contains(|c| Symbols::usual(c).is_some() && row.contains(c));
    lone_row(line, symbols)
        .err()
        .filter(|_| is_alike && has_square && stroke(line).is_none())
}
