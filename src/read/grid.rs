//! From rows to a square of cells, of any size.

use super::row::Row;
use super::symbols::Cell;
use super::text::{Fault, Parsed, end};
use crate::board::{Board, MAX_SIZE, Marks};

/// As many rows as each has cells.
pub(super) struct Grid<'a> {
    rows: Vec<Row<'a>>,
}

impl<'a> Grid<'a> {
    /// If `rows` are not square, blank cells around a board that spells out its empty squares are
    /// its margin.
    pub fn new(mut rows: Vec<Row<'a>>) -> Parsed<Self> {
        let shape = check_square(&rows);
        let has = |rows: &[Row], kind| rows.iter().any(|row| row.cells.contains(&kind));
        if !has(&rows, Cell::Unwritten) || !has(&rows, Cell::Empty) {
            return shape.map(|()| Self { rows });
        }
        let is_written = |&cell: &Cell| cell != Cell::Unwritten;
        let left = rows.iter().filter_map(|row| row.cells.iter().position(is_written)).min();
        let right = rows.iter().filter_map(|row| row.cells.iter().rposition(is_written)).max();
        let top = rows.iter().position(|row| row.cells.iter().any(is_written));
        let bottom = rows.iter().rposition(|row| row.cells.iter().any(is_written));
        let [left, right, top, bottom] = [left, right, top, bottom].map(Option::unwrap_or_default);
        let Err(fault) = shape else {
            let cause = "a blank row and column at the edge may be squares or a margin: fill or remove them";
            let is_unclear = (right - left).max(bottom - top) + 1 < rows.len();
            return if is_unclear {
                Err(Fault::new(rows[0].text, cause))
            } else {
                Ok(Self { rows })
            };
        };
        rows.truncate(bottom + 1);
        rows.drain(..top);
        for Row { cells, .. } in &mut rows {
            cells.truncate(right + 1);
            cells.drain(..left.min(cells.len()));
        }
        let is_board = check_square(&rows).is_ok() && !has(&rows, Cell::Unwritten);
        if is_board { Ok(Self { rows }) } else { Err(fault) }
    }

    pub fn size(&self) -> usize {
        self.rows.len()
    }

    /// The row and column of each cell of a kind.
    pub fn squares(&self, kind: Cell) -> impl Iterator<Item = (u32, u32)> + Clone {
        self.rows.iter().zip(0..).flat_map(move |(Row { cells, .. }, row)| {
            let columns = cells.iter().zip(0..).filter(move |&(&cell, _)| cell == kind);
            columns.map(move |(_, column)| (row, column))
        })
    }

    /// Whether it has no queen, and one blocked square in each row.
    pub fn has_marks_like_queens(&self) -> bool {
        let count = |row: &Row, kind| row.cells.iter().filter(|&&cell| cell == kind).count();
        let is_like = |row| count(row, Cell::Queen) == 0 && count(row, Cell::Blocked) == 1;
        self.size() > 0 && self.rows.iter().all(is_like)
    }

    pub fn board(&self) -> Parsed<Board> {
        if self.size() > MAX_SIZE {
            let problem = format!("a picture over {MAX_SIZE} wide can only be checked");
            return Err(Fault::new(self.rows[0].text, problem));
        }
        let color = |(row, column): (u32, u32)| (row + column) % 2;
        let is_shaded = self.squares(Cell::Filled).next().map(color).is_some_and(|dark| {
            let mut light = self.squares(Cell::Empty).chain(self.squares(Cell::Unwritten));
            self.squares(Cell::Filled).all(|square| color(square) == dark)
                && light.all(|square| color(square) != dark)
        });
        let mask = |row: &Row, kind| {
            row.cells.iter().rev().fold(0, |mask, &cell| mask << 1 | u32::from(cell == kind))
        };
        let marks = |row| Marks {
            queens: mask(row, Cell::Queen),
            blocked: mask(row, Cell::Blocked) | if is_shaded { 0 } else { mask(row, Cell::Filled) },
        };
        Ok(Board { rows: self.rows.iter().map(marks).collect() })
    }
}

/// Fails unless all `rows` are `width` wide. `because` says why they should be.
pub(super) fn check_widths(rows: &[Row], width: usize, because: &str) -> Parsed<()> {
    rows.iter().find(|row| row.cells.len() != width).map_or(Ok(()), |row| {
        let problem = format!("this row is {} wide, but {because} {width}", row.cells.len());
        Err(Fault::new(end(row.text), problem))
    })
}

fn check_square(rows: &[Row]) -> Parsed<()> {
    let Some((first, others)) = rows.split_first() else { return Ok(()) };
    let (width, height) = (first.cells.len(), rows.len());
    // The odd one out is the likely mistake, even if it comes first.
    if others.iter().filter(|row| row.cells.len() == height).count() * 2 >= height {
        check_widths(rows, height, "the number of rows is")?;
    }
    check_widths(rows, width, "the first row is")?;
    if width == height {
        return Ok(());
    }
    let mut problem = format!("the board is not square: it is {width} wide and {height} high");
    if height > 2 && width >= 2 * height {
        problem += "; if boards stand side by side, put each below the other";
    }
    Err(Fault::new(rows.get(width).map_or(end(rows[height - 1].text), |row| row.text), problem))
}
