//! Forsyth–Edwards notation, as in chess, but for any size.

use crate::board::{Board, MAX_SIZE};
use crate::error::Result;
use crate::read::characters::is_layout;
use crate::read::squares::{self, Cell, Row, Symbols};
use crate::read::text::Span;

/// The boards of the words of a line that are FEN.
pub fn fens(mut line: Span<'_>, symbols: Symbols) -> impl Iterator<Item = Result<Board>> {
    let is_gap = |symbol: char| is_layout(symbol) || ":=`".contains(symbol);
    let words = std::iter::from_fn(move || {
        line.eat(is_gap);
        Some(line.eat(|symbol| !is_gap(symbol))).filter(|word| !word.text.is_empty())
    });
    words.filter(|word| word.text.contains('/')).filter_map(move |word| fen(word, symbols))
}

fn fen(mut word: Span, symbols: Symbols) -> Option<Result<Board>> {
    let is_fen_symbol = |c: char| {
        c.is_ascii_digit() || "/KQRBNPkqrbnp*xX".contains(c) || symbols == Symbols::Queen(c)
    };
    // A date or a fraction has up to three parts. It is passed over, unless it makes a board.
    let is_surely_fen = word.text.split('/').count() > 3;
    let is_told_from_fraction = word.text.split('/').count() > 2 || word.text.contains(['Q', 'q']);
    (word.text.chars().all(is_fen_symbol) && is_told_from_fraction).then_some(())?;
    let ranks = std::iter::from_fn(|| {
        let rank = (!word.text.is_empty()).then(|| word.eat(|symbol| symbol != '/'));
        word.next();
        rank.map(|rank| fen_rank(rank, symbols))
    });
    let rows: Result<Vec<Row>> = ranks.take(MAX_SIZE + 1).collect();
    Some(rows.and_then(|rows| squares::board(&rows))).filter(|board| is_surely_fen || board.is_ok())
}

fn fen_rank(mut rank: Span, symbols: Symbols) -> Result<Row> {
    let mut row = Row::new(rank.start);
    loop {
        let digits = rank.eat(|symbol| symbol.is_ascii_digit());
        let empty =
            if digits.text.is_empty() { 0 } else { digits.text.parse().unwrap_or(u32::MAX) };
        (0..empty).try_for_each(|_| row.push(Cell::Empty, digits.start))?;
        let Some((piece, place)) = rank.next() else { return Ok(row) };
        let problem = || place.error(format!("the FEN has a piece {piece:?} that is no queen"));
        row.push(symbols.cell(piece).ok_or_else(problem)?, place)?;
    }
}
