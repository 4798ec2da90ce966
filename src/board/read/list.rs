//! Boards as JSON or Python lists: of row strings, of lists of cells, or of such boards.
//!
//! It is read by hand, since no JSON library takes Python's quotes or keeps each character's place.

use super::Place;
use super::cells::{self, Row, is_quote};
use super::grid::{MAX_TITLE_LINES, is_title};
use crate::board::{Board, MAX_SIZE};
use crate::error::Result;
use std::iter::Peekable;

/// Boards, rows, cells.
const MAX_DEPTH: usize = 3;

/// Where the list opens, if the file is one. A title or a name may come before it.
pub(super) fn start(text: &str) -> Option<usize> {
    let opens_list = |&at: &usize| {
        let next = text[at + 1..].trim_start().chars().next();
        next.is_none_or(|next| is_quote(next) || "[]01".contains(next))
    };
    let at =
        text.match_indices('[').take(MAX_TITLE_LINES + 1).map(|(at, _)| at).find(opens_list)?;
    let (above, before) = text[..at].rsplit_once('\n').unwrap_or(("", &text[..at]));
    let mut titles = above.lines().filter(|line| !line.trim().is_empty());
    let is_name = before.trim().is_empty() || before.trim_end().ends_with(['=', ':']);
    (is_name && titles.by_ref().take(MAX_TITLE_LINES).all(is_title) && titles.next().is_none())
        .then_some(at)
}

enum Item {
    Text(Row),
    List(Vec<Item>, Place),
}

pub(super) fn read(text: &str, start: usize) -> Result<Vec<Board>> {
    let placed = text.chars().scan(Place { line: 1, column: 1 }, |next, symbol| {
        let place = *next;
        *next = match symbol {
            '\n' => Place { line: place.line + 1, column: 1 },
            _ => Place { column: place.column + 1, ..place },
        };
        Some((symbol, place))
    });
    let mut parser = Parser { symbols: placed.skip(text[..start].chars().count()).peekable() };
    let mut boards = Vec::new();
    while let Some((symbol, place)) = parser.next_token() {
        match symbol {
            '[' => add_boards(parser.list(place, 1)?, place, &mut boards)?,
            ',' | ';' => {}
            _ => return Err(place.error(format!("{symbol:?} follows the end of the list"))),
        }
    }
    Ok(boards)
}

struct Parser<I: Iterator<Item = (char, Place)>> {
    symbols: Peekable<I>,
}

impl<I: Iterator<Item = (char, Place)>> Parser<I> {
    fn next_token(&mut self) -> Option<(char, Place)> {
        self.symbols.find(|(symbol, _)| !symbol.is_whitespace())
    }

    fn list(&mut self, opened: Place, depth: usize) -> Result<Vec<Item>> {
        let mut items = Vec::new();
        let mut wants_item = true;
        loop {
            let (symbol, place) =
                self.next_token().ok_or_else(|| opened.error("this [ is never closed"))?;
            match symbol {
                ']' => return Ok(items),
                ',' if !wants_item => {}
                _ if !wants_item => {
                    return Err(place.error(format!("{symbol:?} is where , or ] should be")));
                }
                '[' if depth == MAX_DEPTH => {
                    return Err(place.error("the lists are nested too deeply"));
                }
                '[' => items.push(Item::List(self.list(place, depth + 1)?, place)),
                _ if items.len() >= MAX_SIZE => {
                    return Err(place.error(format!(
                        "too many items: a board is at most {MAX_SIZE}×{MAX_SIZE}"
                    )));
                }
                '0' | '1' => {
                    items.push(Item::Text(Row::read([(symbol, place)].into_iter(), place)?))
                }
                _ if is_quote(symbol) => items.push(Item::Text(self.text(place)?)),
                _ => {
                    return Err(
                        place.error(format!("{symbol:?} is where a row in quotes should be"))
                    );
                }
            }
            wants_item = symbol == ',';
        }
    }

    fn text(&mut self, opened: Place) -> Result<Row> {
        let mut symbols = Vec::new();
        loop {
            match self.symbols.next().filter(|&(symbol, _)| symbol != '\n') {
                None => return Err(opened.error("this quote is never closed")),
                Some((symbol, _)) if is_quote(symbol) => {
                    return Row::read(symbols.into_iter(), opened);
                }
                Some(('\\', place)) => symbols.push((self.escape().unwrap_or('\\'), place)),
                Some(symbol) => symbols.push(symbol),
            }
            if symbols.len() > 64 * MAX_SIZE {
                return Row::read(symbols.into_iter(), opened)
                    .and(Err(opened.error("this row is too long")));
            }
        }
    }

    /// The `\u265b` that JSON writers make of a queen.
    fn escape(&mut self) -> Option<char> {
        self.symbols.next_if(|&(symbol, _)| symbol == 'u')?;
        let digits: String = self.symbols.by_ref().take(4).map(|(symbol, _)| symbol).collect();
        char::from_u32(u32::from_str_radix(&digits, 16).ok()?)
    }
}

/// Adds the board that `items` are the rows of, or the boards that they are.
fn add_boards(items: Vec<Item>, opened: Place, boards: &mut Vec<Board>) -> Result<()> {
    // Several strings of one square each are no board, so they are the cells of a row.
    let is_cell = |item: &Item| matches!(item, Item::Text(row) if row.cells.len() <= 1);
    let is_row = |item: &Item| match item {
        Item::Text(_) => true,
        Item::List(cells, _) => cells.len() > 1 && cells.iter().all(is_cell),
    };
    if items.iter().any(is_row) {
        let rows: Vec<Row> = items.into_iter().map(row).collect::<Result<_>>()?;
        boards.push(cells::board(&rows)?);
        return Ok(());
    }
    for item in items {
        match item {
            Item::List(rows, _) if rows.is_empty() => boards.push(Board::new(0)?),
            Item::List(rows, place) => add_boards(rows, place, boards)?,
            Item::Text(_) => return Err(opened.error("this list mixes rows and boards")),
        }
    }
    Ok(())
}

fn row(item: Item) -> Result<Row> {
    let (items, opened) = match item {
        Item::Text(row) => return Ok(row),
        Item::List(items, opened) => (items, opened),
    };
    let mut row = Row::read(std::iter::empty(), opened)?;
    for item in items {
        match item {
            Item::Text(text) if text.cells.len() <= 1 => {
                let (cell, place) =
                    text.cells.first().copied().unwrap_or((cells::Cell::Unwritten, text.start()));
                row.push(cell, place)?;
            }
            _ => return Err(opened.error("this list mixes rows and boards")),
        }
    }
    Ok(row)
}
