//! From characters to a row of cells, and from rows to a board.

use super::Place;
use crate::board::{Board, MAX_SIZE};
use crate::error::{Error, Result};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Cell {
    Empty,
    /// Empty by having nothing between its separators.
    Unwritten,
    Queen,
    Blocked,
}

impl Cell {
    pub fn of(symbol: char) -> Option<Self> {
        match symbol {
            '.' | '-' | '_' | '0' => Some(Self::Empty),
            'Q' | 'q' | '1' | '♛' | '♕' => Some(Self::Queen),
            '*' | '#' | 'x' | 'X' => Some(Self::Blocked),
            _ => None,
        }
    }
}

pub(super) fn is_delimiter(symbol: char) -> bool {
    matches!(symbol, ',' | ';' | '\t')
}

pub(super) fn is_quote(symbol: char) -> bool {
    matches!(symbol, '"' | '\'' | '“' | '”' | '‘' | '’')
}

/// What means nothing in a row: quotes, spaces, and the marks that editors leave unseen.
pub(super) fn is_filler(symbol: char) -> bool {
    let is_unseen = matches!(symbol, '\u{feff}' | '\u{200b}' | '\u{fe0e}' | '\u{fe0f}');
    is_quote(symbol) || is_unseen || (symbol.is_whitespace() && symbol != '\t')
}

pub(super) struct Row {
    pub cells: Vec<(Cell, Place)>,
    /// Just past its last character.
    end: Place,
}

impl Row {
    /// Reads one row. `start` is where it would be if it had no characters.
    pub fn read(
        symbols: impl Iterator<Item = (char, Place)> + Clone,
        start: Place,
    ) -> Result<Self> {
        let is_delimited = symbols.clone().any(|(symbol, _)| is_delimiter(symbol));
        let mut row = Self { cells: Vec::new(), end: start };
        let (mut delimiter, mut field_is_empty) = (None, true);
        for (symbol, place) in symbols.filter(|&(symbol, _)| !is_filler(symbol)) {
            row.end = Place { column: place.column + 1, ..place };
            if is_delimiter(symbol) {
                if *delimiter.get_or_insert(symbol) != symbol {
                    return Err(
                        place.error(format!("{symbol:?} is a second kind of separator in one row"))
                    );
                }
                if std::mem::replace(&mut field_is_empty, true) {
                    row.push(Cell::Unwritten, place)?;
                }
                continue;
            }
            let cell = Cell::of(symbol).ok_or_else(|| unknown(symbol, place))?;
            if !std::mem::take(&mut field_is_empty) && is_delimited {
                return Err(
                    place.error("two squares in one cell: separate all the squares, or none")
                );
            }
            row.push(cell, place)?;
        }
        if is_delimited && field_is_empty {
            row.push(Cell::Unwritten, row.end)?;
        }
        Ok(row)
    }

    pub fn push(&mut self, cell: Cell, place: Place) -> Result<()> {
        if self.cells.len() == MAX_SIZE {
            return Err(
                place.error(format!("the row is too long: a board is at most {MAX_SIZE} wide"))
            );
        }
        self.cells.push((cell, place));
        Ok(())
    }

    pub fn start(&self) -> Place {
        self.cells.first().map_or(self.end, |&(_, place)| place)
    }

    /// Fails unless the row is `width` wide. `because` says why it should be.
    pub fn check_width(&self, width: usize, because: &str) -> Result<()> {
        if self.cells.len() == width {
            return Ok(());
        }
        let place = self.cells.get(width).map_or(self.end, |&(_, place)| place);
        Err(place.error(format!("this row is {} wide, but {because} {width}", self.cells.len())))
    }
}

pub(super) fn unknown(symbol: char, place: Place) -> Error {
    place.error(format!(
        "unknown character {symbol:?}: use . for empty, Q for a queen, * for blocked"
    ))
}

/// The board of `rows`. If they make none, blank cells around a spelled-out board are its margin.
pub(super) fn board(rows: &[Row]) -> Result<Board> {
    let exact = exact_board(rows);
    if exact.is_ok() && may_have_a_margin(rows) {
        let cause =
            "a blank row and column at the edge may be squares or a margin: fill or remove them";
        return Err(rows[0].start().error(cause));
    }
    exact.or_else(|error| {
        let inner = without_margin(rows);
        let kinds = || inner.iter().flat_map(|row| &row.cells).map(|&(cell, _)| cell);
        let is_spelled_out =
            kinds().any(|cell| cell == Cell::Empty) && kinds().all(|cell| cell != Cell::Unwritten);
        exact_board(&inner).ok().filter(|_| is_spelled_out).ok_or(error)
    })
}

fn without_margin(rows: &[Row]) -> Vec<Row> {
    let is_written = |&(cell, _): &(Cell, Place)| cell != Cell::Unwritten;
    let first_written = |row: &Row| row.cells.iter().position(is_written);
    let is_blank = |row: &&Row| first_written(row).is_none();
    let left = rows.iter().filter_map(first_written).min().unwrap_or(0);
    let right =
        rows.iter().filter_map(|row| row.cells.iter().rposition(is_written)).max().unwrap_or(0);
    let bottom = rows.len() - rows.iter().rev().take_while(is_blank).count();
    let cut = |row: &Row| Row {
        cells: row.cells.iter().take(right + 1).skip(left).copied().collect(),
        ..*row
    };
    rows[..bottom].iter().skip_while(is_blank).map(cut).collect()
}

fn exact_board(rows: &[Row]) -> Result<Board> {
    let size = rows.len();
    if let Some(first) = rows.first() {
        let width = first.cells.len();
        // The odd one out is the likely mistake, even if it comes first.
        if rows[1..].iter().filter(|row| row.cells.len() == size).count() * 2 >= size {
            rows.iter().try_for_each(|row| row.check_width(size, "the number of rows is"))?;
        }
        rows.iter().try_for_each(|row| row.check_width(width, "the first row is"))?;
        if width != size {
            let place = rows.get(width).map_or(rows[size - 1].end, Row::start);
            return Err(
                place.error(format!("the board is not square: it is {width} wide and {size} high"))
            );
        }
    }
    let mask = |row: &Row, kind| {
        row.cells.iter().rev().fold(0, |mask, &(cell, _)| mask << 1 | u32::from(cell == kind))
    };
    let masks = |kind| rows.iter().map(|row| mask(row, kind)).collect();
    Ok(Board { queens: masks(Cell::Queen), blocked: masks(Cell::Blocked) })
}

/// Whether a square board spells out its empty squares, except in a whole edge row and edge column.
fn may_have_a_margin(rows: &[Row]) -> bool {
    let is = |kind, row: usize, column: usize| rows[row].cells[column].0 == kind;
    let lines = || 0..rows.len();
    let edges = || lines().take(1).chain(lines().last());
    edges().any(|row| lines().all(|column| is(Cell::Unwritten, row, column)))
        && edges().any(|column| lines().all(|row| is(Cell::Unwritten, row, column)))
        && lines().any(|row| lines().any(|column| is(Cell::Empty, row, column)))
}
