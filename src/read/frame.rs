//! What stands beside the rows of a picture: labels, walls and brackets.
//!
//! Something is taken for a frame only if every row has it. So a slip in one row is never mended
//! into another board.

use super::characters::{CLOSERS, is_delimiter, is_filler, is_layout, is_quote, is_side, is_wall};
use super::squares::{Cell, Row, Symbols};
use super::text::Span;
use crate::error::Result;

/// The letters of labels run from a to z, and then on from aa.
const LETTERS: usize = 26;

/// A row's or a column's name.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Label {
    pub is_letter: bool,
    /// A letter counts from 1.
    pub value: usize,
}

impl Label {
    fn of(word: &str) -> Option<Self> {
        let letter = |byte: &u8| usize::from(byte.to_ascii_lowercase() - b'a') + 1;
        let (is_letter, value) = match word.as_bytes() {
            [only] if only.is_ascii_alphabetic() => (true, letter(only)),
            [b'a' | b'A', last] if last.is_ascii_alphabetic() => (true, LETTERS + letter(last)),
            [_] | [_, _] => (false, word.parse().ok()?),
            _ => return None,
        };
        Some(Self { is_letter, value })
    }

    /// The first of `words`, if they count up from 0, 1 or a, or down to it. 0 and 1 alone do not,
    /// since those are squares.
    pub fn first_of<'a>(words: impl Iterator<Item = &'a str>) -> Option<Self> {
        let labels: Vec<Self> = words.map(Self::of).take(LETTERS * 2).collect::<Option<_>>()?;
        let (&first, &last) = (labels.first()?, labels.last()?);
        let counts = |low: &Self, high: &Self| *high == Self { value: low.value + 1, ..*low };
        let is_in_order =
            labels.is_sorted_by(counts) || labels.is_sorted_by(|high, low| counts(low, high));
        let (least, greatest) = (first.value.min(last.value), first.value.max(last.value));
        (is_in_order && least <= 1 && greatest > 1).then_some(first)
    }

    /// The first label of a line that names the columns.
    pub fn of_columns(line: Span) -> Option<Self> {
        Self::first_of(line.text.split(is_layout).filter(|word| !word.is_empty()))
    }
}

fn is_space(symbol: char) -> bool {
    symbol.is_whitespace() && symbol != '\t'
}

/// What may be a label at the start of a row, and the rest after its `:` or delimiter.
fn left_label(mut row: Span<'_>) -> (&str, Span<'_>) {
    row.eat(is_quote);
    let is_digit = row.peek().is_some_and(|symbol| symbol.is_ascii_digit());
    let label = row.eat(|c| if is_digit { c.is_ascii_digit() } else { c.is_ascii_alphabetic() });
    row.eat(is_filler);
    if row.peek().is_some_and(|symbol| is_delimiter(symbol) || matches!(symbol, ':' | ')')) {
        row.next();
    }
    (label.text, row)
}

/// The same at its end.
fn right_label(row: Span<'_>) -> (&str, Span<'_>) {
    let rest = match row.text.trim_end_matches(|c: char| c.is_ascii_digit()) {
        all if all == row.text => all.trim_end_matches(|c: char| c.is_ascii_alphabetic()),
        rest => rest,
    };
    let text = rest.trim_end_matches(is_space);
    (&row.text[rest.len()..], Span { text: text.strip_suffix(is_delimiter).unwrap_or(text), ..row })
}

fn without_left_wall(mut row: Span<'_>) -> Option<Span<'_>> {
    row.next().filter(|&(symbol, _)| is_side(symbol)).map(|_| row)
}

fn without_right_wall(row: Span<'_>) -> Option<Span<'_>> {
    let text = row.text.strip_suffix(is_wall);
    let closed = || row.text.trim_end_matches([',', ';']).strip_suffix(CLOSERS);
    Some(Span { text: text.or_else(closed)?, ..row })
}

/// Whether a line has only squares and a frame, as far as can be told without the other rows.
pub(super) fn could_be_row(line: Span, symbols: Symbols) -> bool {
    let is_drawn = |row: Span| {
        let mut others = Vec::new();
        let mut squares = row.text.chars().filter(|&symbol| !is_layout(symbol));
        let is_square = |symbol| match symbols {
            Symbols::Usual => symbols.cell(symbol).is_some(),
            // Any symbol could be a square, but a board has only its two colors.
            Symbols::Queen(queen) => {
                if symbol != queen && Cell::common(symbol).is_none() && !others.contains(&symbol) {
                    others.push(symbol);
                }
                others.len() <= 2 && symbols.cell(symbol).is_some()
            }
        };
        row.text.contains(|symbol| !is_filler(symbol)) && squares.all(is_square)
    };
    let unlabelled = |(label, rest)| Label::of(label).map(|_| rest);
    let mut inside = line;
    inside.eat(|symbol| is_side(symbol) || is_space(symbol));
    let insides = [Some(line), unlabelled(left_label(inside))].into_iter().flatten();
    let ends = insides.flat_map(|row| [Some(row), unlabelled(right_label(row))]);
    ends.flatten().any(is_drawn)
}

/// The rows of a picture without their frame, and the label of the first if they have labels.
pub(super) fn strip(lines: &[Span], symbols: Symbols) -> Result<(Vec<Row>, Option<Label>)> {
    fn peel<'a>(rows: &mut Vec<Span<'a>>, inner: impl Fn(Span<'a>) -> Option<Span<'a>>) -> bool {
        let peeled = rows.iter().map(|&row| Some(inner(row)?.trimmed(is_space))).collect();
        Option::map(peeled, |peeled| *rows = peeled).is_some()
    }
    let mut rows = lines.to_vec();
    peel(&mut rows, |row| without_left_wall(row).filter(|_| row.peek() == Some('>')));
    let mut first_label = None;
    for is_left in [true, false] {
        let split_label = if is_left { left_label } else { right_label };
        let without_wall = if is_left { without_left_wall } else { without_right_wall };
        let mut peel_labels = |rows: &mut Vec<Span>| {
            let label = Label::first_of(rows.iter().map(|&row| split_label(row).0));
            first_label = first_label.or(label);
            label.is_some() && peel(rows, |row| Some(split_label(row).1))
        };
        // Labels stand outside the wall, or between two walls as in a table.
        peel_labels(&mut rows);
        if peel(&mut rows, without_wall) && peel_labels(&mut rows) {
            peel(&mut rows, without_wall);
        }
    }
    Ok((rows.into_iter().map(|row| read(row, symbols)).collect::<Result<_>>()?, first_label))
}

/// Reads a line as if it were a picture's only row.
pub(super) fn lone_row(line: Span, symbols: Symbols) -> Result<Row> {
    Ok(strip(&[line], symbols)?.0.remove(0))
}

/// How many squares a line has as a lone row, if it reads as one.
pub(super) fn width(line: Span, symbols: Symbols) -> Option<usize> {
    Some(lone_row(line, symbols).ok()?.cells.len())
}

/// Reads a line as a row that has no frame.
pub(super) fn read(mut row: Span, symbols: Symbols) -> Result<Row> {
    // A quoted row with a comma after it, as copied from a list.
    if let Some(quoted) = row.text.strip_suffix(',')
        && let Some(inner) = quoted.strip_prefix(is_quote).and_then(|it| it.strip_suffix(is_quote))
        && inner.chars().nth(1).is_some()
        && !inner.contains(is_quote)
    {
        row.text = quoted;
    }
    // Between cells that each have their own brackets, `][` is a wall.
    let has_boxes = row.text.split(']').skip(1).any(|after| after.trim_start().starts_with('['));
    let text = row.filter(move |&(symbol, _)| !(has_boxes && symbol == '['));
    let walled = text.map(move |(c, place)| (if has_boxes && c == ']' { '|' } else { c }, place));
    Row::read(walled, row.start, symbols)
}
