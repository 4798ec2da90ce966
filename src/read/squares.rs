//! From symbols to a row of cells, and from rows to a board.

use super::characters::{is_delimiter, is_filler, is_wall};
use super::text::Place;
use crate::board::{Board, MAX_SIZE, Marks};
use crate::error::Result;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Cell {
    Empty,
    /// Empty by having nothing between its separators.
    Unwritten,
    Queen,
    Blocked,
}

impl Cell {
    /// The cell of a symbol that is so common in boards that it makes a line look like a row.
    pub fn common(symbol: char) -> Option<Self> {
        match symbol {
            '.' | '-' | '_' | '0' => Some(Self::Empty),
            'Q' | 'q' | '1' | '♛' | '♕' => Some(Self::Queen),
            '*' | '#' | 'x' | 'X' => Some(Self::Blocked),
            _ => None,
        }
    }
}

/// What the symbols of a picture mean.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Symbols {
    #[default]
    Usual,
    /// This is a queen, and every other square is empty.
    Queen(char),
}

impl Symbols {
    pub fn cell(self, symbol: char) -> Option<Cell> {
        match (self, symbol) {
            (Self::Queen(queen), _) if symbol == queen => Some(Cell::Queen),
            // These belong to labels and to Markdown's fences.
            (Self::Queen(_), '2'..='9' | '`') => None,
            (Self::Queen(_), _) => Some(Cell::Empty),
            (Self::Usual, '·' | '□' | '⭘') => Some(Cell::Empty),
            (Self::Usual, '×') => Some(Cell::Blocked),
            (Self::Usual, _) => Cell::common(symbol),
        }
    }
}

pub(super) struct Row {
    pub cells: Vec<(Cell, Place)>,
    /// Just past its last character.
    end: Place,
}

impl Row {
    /// `start` is where it is while it has no cells.
    pub fn new(start: Place) -> Self {
        Self { cells: Vec::new(), end: start }
    }

    /// Reads one row that has lost its frame.
    pub fn read(
        text: impl Iterator<Item = (char, Place)> + Clone,
        start: Place,
        symbols: Symbols,
    ) -> Result<Self> {
        let text = text.map(|(symbol, place)| (if is_wall(symbol) { '|' } else { symbol }, place));
        let is_separator = |symbol| is_delimiter(symbol) || symbol == '|';
        let is_separated = text.clone().any(|(symbol, _)| is_separator(symbol));
        let (mut row, mut separator, mut field_is_empty) = (Self::new(start), None, true);
        for (symbol, place) in text.filter(|&(symbol, _)| !is_filler(symbol)) {
            row.end = Place { column: place.column + 1, ..place };
            if is_separator(symbol) {
                if *separator.get_or_insert(symbol) != symbol {
                    let problem = format!("{symbol:?} is a second kind of separator in one row");
                    return Err(place.error(problem));
                }
                if std::mem::replace(&mut field_is_empty, true) {
                    row.push(Cell::Unwritten, place)?;
                }
                continue;
            }
            let cell = symbols.cell(symbol).ok_or_else(|| {
                place.error(format!(
                    "unknown character {symbol:?}: use . for empty, Q for a queen, * for blocked, \
                     or give the queen's symbol"
                ))
            })?;
            if !std::mem::take(&mut field_is_empty) && is_separated {
                let problem = "two squares in one cell: separate all the squares, or none";
                return Err(place.error(problem));
            }
            row.push(cell, place)?;
        }
        if is_separated && field_is_empty {
            row.push(Cell::Unwritten, row.end)?;
        }
        Ok(row)
    }

    pub fn push(&mut self, cell: Cell, place: Place) -> Result<()> {
        if self.cells.len() == MAX_SIZE {
            return Err(
                place.error(format!("the row is too long: a picture is at most {MAX_SIZE} wide"))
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

/// If `board` has no queen and one blocked square in each row, the board with queens on those.
pub(super) fn marks_as_queens(board: &Board) -> Option<Board> {
    let is_like = |row: &Marks| row.queens == 0 && row.blocked.is_power_of_two();
    let swapped = |row: &Marks| Marks { queens: row.blocked, blocked: 0 };
    (board.size() > 0 && board.rows.iter().all(is_like))
        .then(|| Board { rows: board.rows.iter().map(swapped).collect() })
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
    let marks = |row| Marks { queens: mask(row, Cell::Queen), blocked: mask(row, Cell::Blocked) };
    Ok(Board { rows: rows.iter().map(marks).collect() })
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
