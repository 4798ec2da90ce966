//! Forsyth–Edwards notation (FEN), as in chess but for any size: `1Q2/3Q/Q3/2Q1`. `scanner` tries
//! each word outside the pictures here.

use super::error::{ParseError, Parsed};
use super::found::{AxisNumbering, BoardForm, FoundBoard};
use super::grid;
use super::row::CellRow;
use super::span::Span;
use super::symbols::{BLOCKED_SYMBOLS, Cell, Symbols, is_digit, is_layout};
use crate::board::MAX_SIZE;

/// Other pieces than queens are recognized, so that the error can name them.
const CHESS_PIECES: &str = "KQRBNPkqrbnp";

/// The words of a text that have a slash.
pub(super) fn candidates(text: Span) -> impl Iterator<Item = Span> {
    text.split_by(|symbol| is_layout(symbol) || ":=`".contains(symbol))
        .filter(|word| word.contains('/'))
}

/// The board of a word, or `None` if the word is not meant as FEN.
pub(super) fn parse(word: Span, symbols: Symbols) -> Option<Parsed<FoundBoard>> {
    if !word.chars().all(|symbol| is_fen_symbol(symbol, symbols)) {
        return None;
    }
    let board = read_board(word, symbols);
    let is_meant = match word.split('/').count() {
        _ if word.contains(['Q', 'q']) => true,
        // `1/2` is a fraction.
        ..=2 => false,
        // `12/25/2026` is a date, but `3/3/3` is a board.
        3 => board.is_ok(),
        _ => true,
    };
    is_meant.then_some(board)
}

fn is_fen_symbol(symbol: char, symbols: Symbols) -> bool {
    is_digit(symbol)
        || symbol == '/'
        || CHESS_PIECES.contains(symbol)
        || BLOCKED_SYMBOLS.contains(&symbol)
        || symbols.is_named(symbol)
}

fn read_board(word: Span, symbols: Symbols) -> Parsed<FoundBoard> {
    let rows = word
        .split_terminated('/')
        .take(MAX_SIZE + 1)
        .map(|rank| read_rank(rank, symbols))
        .collect::<Parsed<_>>()?;
    let mut board = grid::board(rows, word)?;
    board.form = BoardForm::Fen;
    board.row_numbering = AxisNumbering::DownFrom(board.size as u32);
    Ok(board)
}

/// Reads a row like `2Q1`, in which a number stands for so many empty squares.
fn read_rank(span: Span, symbols: Symbols) -> Parsed<CellRow> {
    let mut rest = span;
    let mut cells = Vec::new();
    loop {
        let digits = rest.eat(is_digit);
        let empty_squares = match digits.parse::<usize>() {
            Ok(number) => number,
            Err(_) if digits.is_empty() => 0,
            Err(_) => usize::MAX,
        };
        if cells.len().saturating_add(empty_squares) > MAX_SIZE {
            let cause = format!("a row of FEN is at most {MAX_SIZE} wide");
            return Err(ParseError::new(digits, cause));
        }
        cells.resize(cells.len() + empty_squares, Cell::Empty);
        let Some(piece) = rest.chars().next() else {
            return Ok(CellRow { span, cells });
        };
        let Some(cell) = symbols.cell(piece) else {
            let cause = format!("the FEN has a piece {piece:?} that is no queen");
            return Err(ParseError::new(rest, cause));
        };
        cells.push(cell);
        rest = rest.skip(piece.len_utf8());
    }
}
