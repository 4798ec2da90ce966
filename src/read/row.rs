//! From the symbols of one row to its cells. Every form of picture reads its rows here, once their
//! frame is off.

use super::error::{ParseError, Parsed};
use super::span::Span;
use super::symbols::{
    Cell, Symbols, is_delimiter, is_digit_above_one, is_filler, is_shading, is_wall,
};
use crate::error::Hint;

/// An error quotes at most this many letters of the word that has an unknown character.
const MAX_QUOTED_LETTERS: usize = 20;

/// One row of a picture.
pub(super) struct CellRow<'a> {
    pub span: Span<'a>,
    pub cells: Vec<Cell>,
}

impl<'a> CellRow<'a> {
    /// Reads a row that has no frame. Either separators part its cells, or each symbol is one.
    pub fn read(text: Span<'a>, symbols: Symbols) -> Parsed<Self> {
        let span = without_terminator(text);
        let syntax = CellSyntax::of(&text);
        let cells = match span.chars().find(|&symbol| syntax.is_separator(symbol)) {
            Some(separator) => separated_cells(span, separator, syntax, symbols)?,
            None => marks(span, |symbol| syntax.is_filler(symbol))
                .map(|mark| cell(mark, symbols))
                .collect::<Parsed<_>>()?,
        };
        Ok(Self { span, cells })
    }

    pub fn width(&self) -> usize {
        self.cells.len()
    }

    /// Whether no cell has anything in it, as in `,,,`.
    pub fn is_unwritten(&self) -> bool {
        self.cells.iter().all(|&cell| cell == Cell::Unwritten)
    }
}

/// Whether brackets belong to a row's cells.
#[derive(Clone, Copy, PartialEq, Eq)]
enum CellSyntax {
    Plain,
    /// Each cell has its own brackets, as in `[ ][Q][ ]`. So `][` is a wall.
    Boxed,
}

impl CellSyntax {
    fn of(row: &str) -> Self {
        let mut after_closers = row.split(']').skip(1);
        if after_closers.any(|after| after.trim_start().starts_with('[')) {
            Self::Boxed
        } else {
            Self::Plain
        }
    }

    fn is_wall(self, symbol: char) -> bool {
        is_wall(symbol) || (self == Self::Boxed && symbol == ']')
    }

    fn is_filler(self, symbol: char) -> bool {
        is_filler(symbol) || (self == Self::Boxed && symbol == '[')
    }

    fn is_separator(self, symbol: char) -> bool {
        is_delimiter(symbol) || self.is_wall(symbol)
    }
}

/// The cells of a row like `.,Q,.` or ` | Q | `, which may have only one kind of separator.
fn separated_cells(
    mut rest: Span,
    separator: char,
    syntax: CellSyntax,
    symbols: Symbols,
) -> Parsed<Vec<Cell>> {
    let has_walls = syntax.is_wall(separator);
    let mut cells = Vec::new();
    loop {
        let field = rest
            .eat(|symbol| !syntax.is_separator(symbol))
            .trim_by(|symbol| syntax.is_filler(symbol));
        cells.push(if field.is_empty() {
            Cell::Unwritten
        } else if has_several_marks(&field) {
            padded_cell(field, has_walls, symbols)?
        } else {
            cell(field, symbols)?
        });
        let Some(next) = rest.chars().next() else {
            return Ok(cells);
        };
        let is_same_kind = next == separator || (has_walls && syntax.is_wall(next));
        if !is_same_kind {
            let cause = format!("{next:?} is a second kind of separator in one row");
            return Err(ParseError::new(rest, cause));
        }
        rest = rest.skip(next.len_utf8());
    }
}

/// The rows of a line. It has several if semicolons end them, as in `.Q.;...;..*`, but not if they
/// only part its cells, as in `.;Q;.`.
pub(super) fn rows_on_line(line: Span) -> Vec<Span> {
    let rows: Vec<Span> = line.split_terminated(';').collect();
    if rows.iter().all(|row| has_several_marks(row)) {
        rows
    } else {
        vec![line]
    }
}

/// Drops a separator that only ends the row, as in `0 1 0;` or `".Q.",`.
fn without_terminator(text: Span) -> Span {
    for terminator in [',', ';'] {
        if let Some(row) = text.strip_last(|symbol| symbol == terminator)
            && !row.contains(terminator)
            && has_several_marks(&row)
        {
            return row;
        }
    }
    text
}

/// The rest of `text` from each of its *marks* on. Those are the characters that are not filler.
fn marks(text: Span, is_filler: impl Fn(char) -> bool) -> impl Iterator<Item = Span> {
    text.as_str()
        .char_indices()
        .filter(move |&(_, symbol)| !is_filler(symbol))
        .map(move |(index, _)| text.skip(index))
}

fn has_several_marks(text: &str) -> bool {
    let mut marks = text.chars().filter(|&symbol| !is_filler(symbol));
    marks.nth(1).is_some()
}

/// The cell of the symbol that starts `text`.
fn cell(text: Span, symbols: Symbols) -> Parsed<Cell> {
    let symbol = text.chars().next().unwrap_or_default();
    symbols
        .cell(symbol)
        .ok_or_else(|| unknown_character(text, symbol))
}

fn unknown_character(text: Span, symbol: char) -> ParseError {
    let letters = text.chars().take_while(|letter| letter.is_alphabetic());
    let word: String = letters.take(MAX_QUOTED_LETTERS).collect();
    let mut cause = format!("unknown character {symbol:?}");
    if word.chars().count() > 1 {
        cause += &format!(", in {word:?}");
    }
    if is_digit_above_one(symbol) {
        cause += ": queens cannot be numbered, and labels must count the rows";
        return ParseError::new(text, cause);
    }
    cause += ": use . Q and *, or give the queen's symbol";
    ParseError::new(text, cause).with_hint(Hint::QueenSymbol)
}

/// A cell like `###`, `_Q_` or `:*:`, which has one kind of padding and at most one other mark.
fn padded_cell(field: Span, has_walls: bool, symbols: Symbols) -> Parsed<Cell> {
    // Without walls, the two symbols of `..,.` are more likely a separator that was left out.
    let is_plainly_one_cell = has_walls || field.width() > 2;
    if is_plainly_one_cell && let Some(padding) = padding_of(&field, symbols) {
        let mark = field.trim_by(|symbol| symbol == padding || is_filler(symbol));
        match mark.width() {
            0 if symbols.cell(padding) == Some(Cell::Blocked) => return Ok(Cell::Filled),
            0 => return Ok(Cell::Empty),
            1 => return cell(mark, symbols),
            _ => {}
        }
    }
    // An unknown character is the more telling error.
    for mark in marks(field, is_filler) {
        cell(mark, symbols)?;
    }
    let second = marks(field, is_filler).nth(1).unwrap_or(field);
    let cause = "two squares in one cell: separate all the squares, or none";
    Err(ParseError::new(second, cause))
}

/// The first or else the last symbol of a cell, if it can be padding.
fn padding_of(field: &str, symbols: Symbols) -> Option<char> {
    let can_pad = |&symbol: &char| {
        is_shading(symbol) || symbols.cell(symbol).is_some_and(|cell| cell != Cell::Queen)
    };
    let edges = [field.chars().next(), field.chars().next_back()];
    edges.into_iter().flatten().find(can_pad)
}
