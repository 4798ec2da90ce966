//! From symbols to rows of cells, and from those to a board.

use super::found::Found;
use super::symbols::{Cell, Symbols, is_delimiter, is_filler, is_shading, is_wall};
use super::text::{Fault, Parsed, eat, eat_one, end};

pub(super) struct Row<'a> {
    pub text: &'a str,
    pub cells: Vec<Cell>,
}

impl<'a> Row<'a> {
    /// Reads a row that has no frame. Either separators part its cells, or each symbol is one.
    pub fn read(text: &'a str, symbols: Symbols) -> Parsed<Self> {
        let mut row = Self {
            text: without_ending(text),
            cells: Vec::new(),
        };
        // Between cells that each have their own brackets, `][` is a wall.
        let has_boxes = text
            .split(']')
            .skip(1)
            .any(|after| after.trim_start().starts_with('['));
        let is_wall = |symbol| is_wall(symbol) || has_boxes && symbol == ']';
        let is_filler = |symbol| is_filler(symbol) || has_boxes && symbol == '[';
        let is_separator = |symbol| is_delimiter(symbol) || is_wall(symbol);
        let mut rest = row.text;
        let Some(separator) = rest.chars().find(|&symbol| is_separator(symbol)) else {
            for (at, _) in rest
                .char_indices()
                .filter(|&(_, symbol)| !is_filler(symbol))
            {
                row.cells.push(cell(&rest[at..], symbols)?);
            }
            return Ok(row);
        };
        let is_same = |symbol| symbol == separator || is_wall(symbol) && is_wall(separator);
        loop {
            let field = eat(&mut rest, |symbol| !is_separator(symbol)).trim_matches(is_filler);
            row.cells.push(match field {
                "" => Cell::Unwritten,
                _ if is_long(field) => padded_cell(field, is_wall(separator), symbols)?,
                _ => cell(field, symbols)?,
            });
            let Some(next) = rest.chars().next() else {
                return Ok(row);
            };
            if !eat_one(&mut rest, is_same) {
                let problem = format!("{next:?} is a second kind of separator in one row");
                return Err(Fault::new(rest, problem));
            }
        }
    }
}

/// The rows of a line, which may have several that end with semicolons.
pub(super) fn all_on(line: &str) -> Vec<&str> {
    let rows: Vec<&str> = line.split_terminator(';').collect();
    if rows.iter().all(|row| is_long(row)) {
        rows
    } else {
        vec![line]
    }
}

/// Drops a separator that only ends the row, as in `0 1 0;` or `".Q.",`.
fn without_ending(text: &str) -> &str {
    let row = text
        .strip_suffix([',', ';'])
        .filter(|row| !row.contains(&text[row.len()..]));
    row.filter(|row| is_long(row)).unwrap_or(text)
}

/// Whether some text has more than one square.
fn is_long(text: &str) -> bool {
    text.chars()
        .filter(|&symbol| !is_filler(symbol))
        .nth(1)
        .is_some()
}

/// The cell of the symbol that starts `text`.
fn cell(text: &str, symbols: Symbols) -> Parsed<Cell> {
    let symbol = text.chars().next().unwrap_or_default();
    symbols.cell(symbol).ok_or_else(|| {
        let word: String = text
            .chars()
            .take_while(|c| c.is_alphabetic())
            .take(20)
            .collect();
        let context = word
            .chars()
            .nth(1)
            .map_or(String::new(), |_| format!(", in {word:?}"));
        let advice = match symbol {
            '2'..='9' => "queens cannot be numbered, and labels must count the rows",
            _ => "use . Q and *, or give the queen's symbol",
        };
        Fault::new(
            text,
            format!("unknown character {symbol:?}{context}: {advice}"),
        )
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
            let mut marks = field
                .char_indices()
                .filter(|&(_, symbol)| !is_filler(symbol));
            marks
                .clone()
                .try_for_each(|(at, _)| cell(&field[at..], symbols).map(drop))?;
            let second = marks.nth(1).map_or(field, |(at, _)| &field[at..]);
            Err(Fault::new(
                second,
                "two squares in one cell: separate all the squares, or none",
            ))
        }
    }
}

/// The board of `rows`, which stand at `at`.
pub(super) fn board<'a>(mut rows: Vec<Row<'a>>, at: &'a str) -> Parsed<Found<'a>> {
    make_square(&mut rows)?;
    let size = rows.len();
    let squares = |kinds: &'static [Cell]| {
        rows.iter()
            .zip(0..)
            .flat_map(move |(Row { cells, .. }, row)| {
                let columns = cells
                    .iter()
                    .zip(0..)
                    .filter(|(cell, _)| kinds.contains(cell));
                columns.map(move |(_, column)| (row, column))
            })
    };
    let color = |(row, column): (u32, u32)| (row + column) % 2;
    let is_shaded = squares(&[Cell::Filled])
        .next()
        .map(color)
        .is_some_and(|dark| {
            squares(&[Cell::Filled]).all(|square| color(square) == dark)
                && squares(&[Cell::Empty, Cell::Unwritten]).all(|square| color(square) != dark)
        });
    let marks = |kinds| squares(kinds).collect();
    let blocked = marks(if is_shaded {
        &[Cell::Blocked]
    } else {
        &[Cell::Blocked, Cell::Filled]
    });
    let queens = marks(&[Cell::Queen]);
    Ok(Found {
        at,
        size,
        queens,
        blocked,
        is_picture: true,
        ..Found::default()
    })
}

/// If a board spells out its empty squares, then blank rows and a blank margin are no part of it.
fn make_square(rows: &mut Vec<Row>) -> Parsed<()> {
    let shape = check_square(rows);
    let has = |rows: &[Row], kind| rows.iter().any(|row| row.cells.contains(&kind));
    if !has(rows, Cell::Unwritten) || !has(rows, Cell::Empty) {
        return shape;
    }
    let is_written = |&cell: &Cell| cell != Cell::Unwritten;
    let left = rows
        .iter()
        .filter_map(|row| row.cells.iter().position(is_written))
        .min();
    let right = rows
        .iter()
        .filter_map(|row| row.cells.iter().rposition(is_written))
        .max();
    let [left, right] = [left, right].map(Option::unwrap_or_default);
    if shape.is_ok() {
        let is_blank = |row: usize| !rows[row].cells.iter().any(is_written);
        let is_unclear = right - left + 1 < rows.len() && (is_blank(0) || is_blank(rows.len() - 1));
        let cause = "a blank row and column may be squares or a margin: fill or remove them";
        return if is_unclear {
            Err(Fault::new(rows[0].text, cause))
        } else {
            shape
        };
    }
    rows.retain(|row| row.cells.iter().any(is_written));
    for Row { cells, .. } in rows.iter_mut() {
        cells.truncate(right + 1);
        cells.drain(..left.min(cells.len()));
    }
    if check_square(rows).is_ok() && !has(rows, Cell::Unwritten) {
        Ok(())
    } else {
        shape
    }
}

fn check_square(rows: &[Row]) -> Parsed<()> {
    let Some((first, others)) = rows.split_first() else {
        return Ok(());
    };
    let height = rows.len();
    // The odd one out is the likely mistake, even if it comes first.
    let (width, because) = match others
        .iter()
        .filter(|row| row.cells.len() == height)
        .count()
    {
        fitting if 2 * fitting >= height => (height, "the number of rows is"),
        _ => (first.cells.len(), "the first row is"),
    };
    if let Some(row) = rows.iter().find(|row| row.cells.len() != width) {
        let problem = format!(
            "this row is {} wide, but {because} {width}",
            row.cells.len()
        );
        return Err(Fault::new(end(row.text), problem));
    } else if width == height {
        return Ok(());
    }
    let mut problem = format!("the board is not square: it is {width} wide and {height} high");
    if height > 2 && width >= 2 * height {
        problem += "; if boards stand side by side, put each below the other";
    }
    Err(Fault::new(
        rows.get(width)
            .map_or(end(rows[height - 1].text), |row| row.text),
        problem,
    ))
}
