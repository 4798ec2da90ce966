//! From symbols to a row of cells.

use super::symbols::{Cell, Symbols, is_delimiter, is_filler, is_quote, is_shading, is_wall};
use super::text::{Fault, Parsed, eat, eat_one};

pub(super) struct Row<'a> {
    pub text: &'a str,
    pub cells: Vec<Cell>,
}

impl<'a> Row<'a> {
    /// Reads a row that has no frame. Either separators part its cells, or each symbol is one.
    pub fn read(text: &'a str, symbols: Symbols) -> Parsed<Self> {
        let mut row = Self { text: without_ending(text), cells: Vec::new() };
        // Between cells that each have their own brackets, `][` is a wall.
        let has_boxes = text.split(']').skip(1).any(|after| after.trim_start().starts_with('['));
        let is_wall = |symbol| is_wall(symbol) || has_boxes && symbol == ']';
        let is_filler = |symbol| is_filler(symbol) || has_boxes && symbol == '[';
        let is_separator = |symbol| is_delimiter(symbol) || is_wall(symbol);
        let mut rest = row.text;
        let Some(separator) = rest.chars().find(|&symbol| is_separator(symbol)) else {
            for (at, _) in rest.char_indices().filter(|&(_, symbol)| !is_filler(symbol)) {
                row.cells.push(cell(&rest[at..], symbols)?);
            }
            return Ok(row);
        };
        let is_same = |symbol| symbol == separator || is_wall(symbol) && is_wall(separator);
        loop {
            let field = eat(&mut rest, |symbol| !is_separator(symbol)).trim_matches(is_filler);
            row.cells.push(match field {
                "" => Cell::Unwritten,
                _ if field.chars().nth(1).is_some() => {
                    padded_cell(field, is_wall(separator), symbols)?
                }
                _ => cell(field, symbols)?,
            });
            let Some(next) = rest.chars().next() else { return Ok(row) };
            if !eat_one(&mut rest, is_same) {
                let problem = format!("{next:?} is a second kind of separator in one row");
                return Err(Fault::new(rest, problem));
            }
        }
    }
}

/// The rows of a line, which may have several that end with semicolons.
pub(super) fn all_on(line: &str) -> Vec<&str> {
    let is_row = |part: &str| part.chars().filter(|&c| !is_filler(c)).nth(1).is_some();
    if line.split_terminator(';').all(is_row) {
        line.split_terminator(';').collect()
    } else {
        vec![line]
    }
}

/// Drops a separator that only ends the row, as in `0 1 0;` or `".Q.",`.
fn without_ending(text: &str) -> &str {
    let is_ended = |row: &&str| match row.strip_prefix(is_quote) {
        Some(quoted) => quoted.find(is_quote).is_some_and(|at| {
            quoted[..at].chars().nth(1).is_some() && quoted[at..].chars().nth(1).is_none()
        }),
        None => text.ends_with(';') && !row.contains(';') && row.trim().chars().nth(1).is_some(),
    };
    text.strip_suffix([',', ';']).filter(is_ended).unwrap_or(text)
}

/// The cell of the symbol that starts `text`.
fn cell(text: &str, symbols: Symbols) -> Parsed<Cell> {
    let symbol = text.chars().next().unwrap_or_default();
    symbols.cell(symbol).ok_or_else(|| {
        let word: String = text.chars().take_while(|c| c.is_alphabetic()).take(20).collect();
        let context = word.chars().nth(1).map_or(String::new(), |_| format!(", in {word:?}"));
        let advice = match symbol {
            '2'..='9' => "queens cannot be numbered, and labels must count the rows",
            _ => "use . Q and *, or give the queen's symbol",
        };
        Fault::new(text, format!("unknown character {symbol:?}{context}: {advice}"))
    })
}

/// A cell of several symbols, which are one kind of padding and at most one mark. Without walls,
/// two symbols are more likely a separator that was left out.
fn padded_cell(field: &str, has_walls: bool, symbols: Symbols) -> Parsed<Cell> {
    let is_padding = |&symbol: &char| {
        is_shading(symbol) || symbols.cell(symbol).is_some_and(|cell| cell != Cell::Queen)
    };
    let edges = field.chars().take(1).chain(field.chars().next_back());
    let padding = edges.into_iter().find(is_padding);
    let mark = field.trim_matches(|symbol| Some(symbol) == padding || is_filler(symbol));
    let is_clear = padding.is_some() && (has_walls || field.chars().nth(2).is_some());
    let is_filled = padding.and_then(|it| symbols.cell(it)) == Some(Cell::Blocked);
    match mark.chars().count() {
        0 if is_clear => Ok(if is_filled { Cell::Filled } else { Cell::Empty }),
        1 if is_clear => cell(mark, symbols),
        _ => {
            let mut marks = field.char_indices().filter(|&(_, symbol)| !is_filler(symbol));
            marks.clone().try_for_each(|(at, _)| cell(&field[at..], symbols).map(drop))?;
            let second = marks.nth(1).map_or(field, |(at, _)| &field[at..]);
            Err(Fault::new(second, "two squares in one cell: separate all the squares, or none"))
        }
    }
}
