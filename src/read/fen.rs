//! Forsyth–Edwards notation, as in chess, but for any size.

use super::found::Found;
use super::grid::{self, Row};
use super::symbols::{Cell, Symbols, is_layout};
use super::text::{Fault, Parsed, eat, eat_one};
use crate::board::MAX_SIZE;

/// The words of some text that are FEN, and their boards.
pub(super) fn all(text: &str, symbols: Symbols) -> impl Iterator<Item = (&str, Parsed<Found<'_>>)> {
    let words = text.split(|symbol| is_layout(symbol) || ":=`".contains(symbol));
    words.filter_map(move |word| Some((word, fen(word, symbols)?)))
}

fn fen(word: &str, symbols: Symbols) -> Option<Parsed<Found<'_>>> {
    let is_fen_symbol = |c| "0123456789/KQRBNPkqrbnp*xX".contains(c) || symbols.names(c);
    let parts = word.split('/').count();
    (parts > 1 && word.chars().all(is_fen_symbol)).then_some(())?;
    let ranks = word
        .split_terminator('/')
        .take(MAX_SIZE + 1)
        .map(|text| rank(text, symbols));
    let found = ranks
        .collect::<Parsed<_>>()
        .and_then(|rows| grid::board(rows, word));
    // A fraction is passed over, and so is a date unless it makes a board.
    let is_board = word.contains(['Q', 'q']) || parts > 3 || parts == 3 && found.is_ok();
    is_board.then(|| {
        found.map(|found| Found {
            is_picture: false,
            ..found
        })
    })
}

fn rank(mut text: &str, symbols: Symbols) -> Parsed<Row<'_>> {
    let mut row = Row {
        text,
        cells: Vec::new(),
    };
    loop {
        let digits = eat(&mut text, |symbol| symbol.is_ascii_digit());
        let empty = digits.parse().unwrap_or(digits.len()).min(MAX_SIZE + 1);
        row.cells.extend(vec![Cell::Empty; empty]);
        if row.cells.len() > MAX_SIZE {
            return Err(Fault::new(
                digits,
                format!("a row of FEN is at most {MAX_SIZE} wide"),
            ));
        }
        let Some(piece) = text.chars().next() else {
            return Ok(row);
        };
        let why = || {
            Fault::new(
                text,
                format!("the FEN has a piece {piece:?} that is no queen"),
            )
        };
        row.cells.push(symbols.cell(piece).ok_or_else(why)?);
        eat_one(&mut text, |_| true);
    }
}
