//! From rows to a board.

use super::found::Found;
use super::row::Row;
use super::symbols::Cell;
use super::text::{Fault, Parsed, end};
use crate::board::MAX_SIZE;

/// The board of `rows`, which stand at `at`.
pub(super) fn board<'a>(mut rows: Vec<Row<'a>>, at: &'a str) -> Parsed<Found<'a>> {
    make_square(&mut rows)?;
    let size = rows.len();
    let squares = |kinds: &'static [Cell]| {
        rows.iter().zip(0..).flat_map(move |(Row { cells, .. }, row)| {
            let columns = cells.iter().zip(0..).filter(|(cell, _)| kinds.contains(cell));
            columns.map(move |(_, column)| (row, column))
        })
    };
    let color = |(row, column): (u32, u32)| (row + column) % 2;
    let is_shaded = squares(&[Cell::Filled]).next().map(color).is_some_and(|dark| {
        squares(&[Cell::Filled]).all(|square| color(square) == dark)
            && squares(&[Cell::Empty, Cell::Unwritten]).all(|square| color(square) != dark)
    });
    // A large board can only be checked, and more queens than rows have a clash among the first.
    let marks = |kinds| squares(kinds).take(size + MAX_SIZE * MAX_SIZE).collect();
    let blocked = marks(if is_shaded { &[Cell::Blocked] } else { &[Cell::Blocked, Cell::Filled] });
    Ok(Found {
        at,
        size,
        queens: marks(&[Cell::Queen]),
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
    let left = rows.iter().filter_map(|row| row.cells.iter().position(is_written)).min();
    let right = rows.iter().filter_map(|row| row.cells.iter().rposition(is_written)).max();
    let [left, right] = [left, right].map(Option::unwrap_or_default);
    if shape.is_ok() {
        let is_blank = |row: Option<&Row>| row.is_some_and(|it| !it.cells.iter().any(is_written));
        let is_unclear =
            right - left + 1 < rows.len() && (is_blank(rows.first()) || is_blank(rows.last()));
        let cause = "a blank row and column may be squares or a margin: fill or remove them";
        return if is_unclear { Err(Fault::new(rows[0].text, cause)) } else { shape };
    }
    rows.retain(|row| row.cells.iter().any(is_written));
    for Row { cells, .. } in rows.iter_mut() {
        cells.truncate(right + 1);
        cells.drain(..left.min(cells.len()));
    }
    if check_square(rows).is_ok() && !has(rows, Cell::Unwritten) { Ok(()) } else { shape }
}

fn check_square(rows: &[Row]) -> Parsed<()> {
    let Some((first, others)) = rows.split_first() else { return Ok(()) };
    let height = rows.len();
    // The odd one out is the likely mistake, even if it comes first.
    let (width, because) = match others.iter().filter(|row| row.cells.len() == height).count() {
        fitting if 2 * fitting >= height => (height, "the number of rows is"),
        _ => (first.cells.len(), "the first row is"),
    };
    if let Some(row) = rows.iter().find(|row| row.cells.len() != width) {
        let problem = format!("this row is {} wide, but {because} {width}", row.cells.len());
        return Err(Fault::new(end(row.text), problem));
    } else if width == height {
        return Ok(());
    }
    let mut problem = format!("the board is not square: it is {width} wide and {height} high");
    if height > 2 && width >= 2 * height {
        problem += "; if boards stand side by side, put each below the other";
    }
    Err(Fault::new(rows.get(width).map_or(end(rows[height - 1].text), |row| row.text), problem))
}
