//! From rows of cells to a square board. Every form of picture ends here, and so does FEN.

use super::error::{ParseError, Parsed};
use super::found::{BoardForm, FoundBoard};
use super::row::CellRow;
use super::span::Span;
use super::symbols::Cell;
use crate::solutions::Coordinates;
use std::ops::Range;

/// The board of `rows`, which stand at `span`.
pub(super) fn board<'a>(mut rows: Vec<CellRow<'a>>, span: Span<'a>) -> Parsed<FoundBoard<'a>> {
    make_square(&mut rows)?;
    let blocked_cells: &[Cell] = if is_checkered(&rows) {
        &[Cell::Blocked]
    } else {
        &[Cell::Blocked, Cell::Filled]
    };
    Ok(FoundBoard {
        queens: squares_with(&rows, &[Cell::Queen]).collect(),
        blocked: squares_with(&rows, blocked_cells).collect(),
        ..FoundBoard::new(span, BoardForm::Picture, rows.len())
    })
}

/// The squares that have one of `kinds`, row by row.
fn squares_with(rows: &[CellRow], kinds: &[Cell]) -> impl Iterator<Item = Coordinates> {
    rows.iter().zip(0..).flat_map(move |(cell_row, row)| {
        let cells = cell_row.cells.iter().zip(0..);
        cells
            .filter(move |(cell, _)| kinds.contains(cell))
            .map(move |(_, column)| Coordinates { row, column })
    })
}

/// Whether the filled cells are just the dark squares of a chessboard, as in `|###|   |###|`.
fn is_checkered(rows: &[CellRow]) -> bool {
    let color = |square: Coordinates| (square.row + square.column) % 2;
    let mut filled = squares_with(rows, &[Cell::Filled]).map(color);
    let mut empty = squares_with(rows, &[Cell::Empty, Cell::Unwritten]).map(color);
    let Some(dark) = filled.next() else {
        return false;
    };
    filled.all(|color| color == dark) && empty.all(|color| color != dark)
}

fn has_cell(rows: &[CellRow], kind: Cell) -> bool {
    rows.iter().any(|row| row.cells.contains(&kind))
}

/// Checks that the rows are square. If a board spells out its empty squares, then a spreadsheet's
/// blank rows and columns around it are dropped first, as in `,.,Q` over `,.,.`.
fn make_square(rows: &mut Vec<CellRow>) -> Parsed<()> {
    let may_have_margin = has_cell(rows, Cell::Unwritten) && has_cell(rows, Cell::Empty);
    match check_square(rows) {
        Ok(()) if may_have_margin => check_margin_is_clear(rows),
        Err(not_square) if may_have_margin => {
            drop_margin(rows);
            let is_mended = check_square(rows).is_ok() && !has_cell(rows, Cell::Unwritten);
            if is_mended { Ok(()) } else { Err(not_square) }
        }
        shape => shape,
    }
}

/// The columns from the first that has something written in it to the last.
fn written_columns(rows: &[CellRow]) -> Range<usize> {
    let is_written = |&cell: &Cell| cell != Cell::Unwritten;
    let firsts = rows
        .iter()
        .filter_map(|row| row.cells.iter().position(is_written));
    let lasts = rows
        .iter()
        .filter_map(|row| row.cells.iter().rposition(is_written));
    firsts.min().unwrap_or(0)..lasts.max().unwrap_or(0) + 1
}

/// Refuses a square of cells that may be a smaller board with a margin: `,,` over `,.,Q` and `,.,.`.
fn check_margin_is_clear(rows: &[CellRow]) -> Parsed<()> {
    let has_blank_column = written_columns(rows).len() < rows.len();
    let has_blank_row = rows[0].is_unwritten() || rows[rows.len() - 1].is_unwritten();
    if has_blank_column && has_blank_row {
        let cause = "a blank row and column may be squares or a margin: fill or remove them";
        return Err(ParseError::new(rows[0].span, cause));
    }
    Ok(())
}

fn drop_margin(rows: &mut Vec<CellRow>) {
    let columns = written_columns(rows);
    rows.retain(|row| !row.is_unwritten());
    for row in rows {
        row.cells.truncate(columns.end);
        row.cells.drain(..columns.start.min(row.width()));
    }
}

fn check_square(rows: &[CellRow]) -> Parsed<()> {
    let Some(last) = rows.last() else {
        return Ok(());
    };
    let width = common_width(rows)?;
    let height = rows.len();
    if width == height {
        return Ok(());
    }
    let mut cause = format!("the board is not square: it is {width} wide and {height} high");
    if height > 2 && width >= 2 * height {
        cause += "; if boards stand side by side, put each below the other";
    }
    Err(match rows.get(width) {
        Some(first_extra) => ParseError::new(first_extra.span, cause),
        None => ParseError::at_offset(last.span.end(), cause),
    })
}

/// The width of all the rows. If they differ, the error blames the odd one out, even if that comes
/// first, as in `..` over `...` and `...`.
fn common_width(rows: &[CellRow]) -> Parsed<usize> {
    let height = rows.len();
    let fitting = rows[1..].iter().filter(|row| row.width() == height).count();
    let (width, reason) = if 2 * fitting >= height {
        (height, "the number of rows is")
    } else {
        (rows[0].width(), "the first row is")
    };
    match rows.iter().find(|row| row.width() != width) {
        None => Ok(width),
        Some(odd) => {
            let cause = format!("this row is {} wide, but {reason} {width}", odd.width());
            Err(ParseError::at_offset(odd.span.end(), cause))
        }
    }
}
