//! Boards that are written down and not drawn: FEN, and lists of numbers.

use super::brackets::{CLOSERS, MAX_DEPTH, OPENERS};
use super::squares::{self, Cell, Row, Symbols, is_delimiter, is_quote};
use super::text::{Lines, Place, Span};
use crate::board::{Board, MAX_SIZE};
use crate::error::{Error, Result};
use crate::solutions::{Flaw, check_queens};

/// What to tell someone whose file has no board.
pub(super) const FORMS: &str = "give a picture with a line like .Q.. for each row, FEN, a whole \
    solution as columns or as pairs of row and column, or a CSPLib .param file with init or blocks";

/// The board of a line that is FEN, perhaps after a name such as `FEN:`.
pub(super) fn fen(mut line: Span, symbols: Symbols) -> Option<Result<Board>> {
    let is_gap = |symbol: char| symbol.is_whitespace() || is_quote(symbol) || ":=".contains(symbol);
    line.text.contains('/').then_some(())?;
    let mut words = std::iter::from_fn(|| {
        line.eat(is_gap);
        Some(line.eat(|symbol| !is_gap(symbol))).filter(|word| !word.text.is_empty())
    });
    let mut word = words.find(|word| word.text.contains('/'))?;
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

/// The size in a line like `n = 8` or `letting n be 8`.
pub(super) fn declared_size(line: Span) -> Option<usize> {
    let mut words = line.text.split([' ', '\t', '=', ';', ':']).filter(|word| !word.is_empty());
    let mut next = || words.find(|word| !["letting", "be"].contains(word));
    next().filter(|name| name.eq_ignore_ascii_case("n"))?;
    next()?.parse().ok()
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    let is_bracket = |symbol| OPENERS.contains(&symbol) || CLOSERS.contains(&symbol);
    let is_gap =
        move |c: char| c.is_whitespace() || is_delimiter(c) || is_quote(c) || is_bracket(c);
    text.split(is_gap).filter(|word| !word.is_empty())
}

/// How many numbers a text has, if it has nothing else. A negative number counts, so that it is
/// refused as one.
fn count_numbers(text: &str) -> Option<usize> {
    words(text).try_fold(0, |count, word| word.parse::<i64>().ok().map(|_| count + 1))
}

/// Whether numeric text has several numbers, and a digit that is no square.
pub(super) fn is_list(text: &str, symbols: Symbols) -> bool {
    let is_high = |digit| matches!(digit, '2'..='9') && symbols != Symbols::Queen(digit);
    words(text).nth(1).is_some() && text.contains(is_high)
}

/// The text after the list that opens `text`, if that has only numbers and lists of them. Pairs
/// that follow each other go together.
pub(super) fn end_of_numbers<'a>(text: Span<'a>) -> Option<Span<'a>> {
    let end_of_pair = |mut text: Span<'a>| {
        text.eat(|symbol| symbol.is_whitespace() || symbol == ',');
        let after = end_of_list(text)?;
        (count_numbers(text.before(after).text) == Some(2)).then_some(after)
    };
    let pairs = std::iter::successors(end_of_pair(text), |&after| end_of_pair(after));
    // A solution has a high digit by its third pair. Without one, these are rows of 2×2 pictures.
    let is_solution = pairs
        .clone()
        .take(3)
        .last()
        .is_some_and(|after| is_list(text.before(after).text, Symbols::Usual));
    if is_solution { pairs.last() } else { end_of_list(text) }
}

fn end_of_list(mut text: Span<'_>) -> Option<Span<'_>> {
    text.text.starts_with(OPENERS).then_some(())?;
    let mut depth = 0;
    loop {
        match text.next()?.0 {
            symbol if OPENERS.contains(&symbol) && depth < MAX_DEPTH => depth += 1,
            symbol if CLOSERS.contains(&symbol) && depth == 1 => return Some(text),
            symbol if CLOSERS.contains(&symbol) => depth -= 1,
            '0'..='9' | ',' | '-' => {}
            symbol if symbol.is_whitespace() => {}
            _ => return None,
        }
    }
}

/// The numbers that are the next line, or follow a name on it, and the lines after them. Lines of
/// two numbers go together.
pub(super) fn bare_numbers(lines: Lines<'_>) -> Option<(Span<'_>, Lines<'_>)> {
    /// A name is more often followed by a few statistics than by so small a board.
    const FEWEST_AFTER_A_NAME: usize = 4;
    let mut after = lines;
    let mut line = after.next()?;
    match count_numbers(line.text) {
        Some(2) => {
            while after.peek().is_some_and(|line| count_numbers(line.text) == Some(2)) {
                after.next();
            }
            Some((lines.rest.before(after.rest), after))
        }
        Some(_) => Some((line, after)),
        None => {
            line.eat(|symbol| !":=".contains(symbol));
            line.next();
            (count_numbers(line.text)? >= FEWEST_AFTER_A_NAME).then_some((line, after))
        }
    }
}

/// The runs of numbers in some numeric text. Brackets end a run, and outside them lines do.
fn runs(mut text: Span<'_>) -> impl Iterator<Item = (Vec<u32>, Place)> + Clone {
    let mut depth = 0_usize;
    std::iter::from_fn(move || {
        let (mut numbers, mut start) = (Vec::new(), text.start);
        loop {
            let word = text.eat(|symbol| symbol.is_ascii_digit() || symbol == '-');
            if !word.text.is_empty() {
                start = if numbers.is_empty() { word.start } else { start };
                numbers.push(word.text.parse().unwrap_or(u32::MAX));
            }
            let symbol = text.next().map(|(symbol, _)| symbol);
            let opens = symbol.is_some_and(|symbol| OPENERS.contains(&symbol));
            let closes = symbol.is_some_and(|symbol| CLOSERS.contains(&symbol));
            depth = (depth + usize::from(opens)).saturating_sub(closes.into());
            let ends_run = opens || closes || symbol.is_none_or(|it| it == '\n' && depth == 0);
            if numbers.is_empty() {
                symbol?;
            } else if ends_run {
                return Some((numbers, start));
            }
        }
    })
}

/// A file of CSPLib's problem 79, whose `init` has queens and counts from 0, or of problem 80, whose
/// `blocks` has blocked squares and counts from 1. This adds one such list to `board`.
pub(super) fn add_parameter(board: &mut Board, is_blocks: bool, list: Span) -> Result<()> {
    let (size, first) = (board.size(), usize::from(is_blocks));
    runs(list).try_for_each(|(pair, place)| {
        let line = |&number: &u32| (number as usize).checked_sub(first);
        let square = match &pair[..] {
            [row, column] => line(row).zip(line(column)),
            _ => None,
        };
        let square =
            square.and_then(|(row, column)| board.square(row, column).ok()).ok_or_else(|| {
                place.error(format!(
                    "this is no row and column of the {size}×{size} board, from {first}"
                ))
            })?;
        let marked = if is_blocks { board.block(square) } else { board.place(square) };
        marked.map_err(|cause| place.error(cause))
    })
}

/// As many queens as the board has rows, given by numbers.
pub(super) struct Queens {
    /// Each row's column, or each queen's row and column. All count from 0.
    numbers: Vec<u32>,
    are_pairs: bool,
    place: Place,
}

impl Queens {
    /// The boards in some numeric text: one if it is all pairs, or else one for each run.
    /// `size` is what the file says that they have.
    pub fn all(text: Span<'_>, size: Option<usize>) -> impl Iterator<Item = Result<Self>> {
        let mut all = runs(text).peekable();
        let are_pairs = all.peek().is_some_and(|(first, _)| first.len() == 2)
            && runs(text).try_fold(0, |n, (run, _)| (run.len() == 2).then_some(n + 1)) > Some(1);
        let pairs =
            are_pairs.then(|| (all.by_ref().flat_map(|(pair, _)| pair).collect(), text.start));
        pairs.into_iter().chain(all).map(move |(numbers, place)| {
            let queens = Self { numbers, are_pairs, place };
            match size {
                Some(size) if size != queens.size() => Err(queens.refusal()),
                _ => queens.counted_from_0(),
            }
        })
    }

    fn size(&self) -> usize {
        self.numbers.len() / (1 + usize::from(self.are_pairs))
    }

    /// A solution has either a 0 or its size among its numbers, which shows where they count from.
    /// With neither it has two queens in one column, wherever they count from.
    fn counted_from_0(mut self) -> Result<Self> {
        let first = u32::from(!self.numbers.contains(&0));
        let size = self.size();
        self.numbers.iter_mut().for_each(|number| *number -= first);
        match self.numbers.iter().all(|&number| (number as usize) < size) {
            true => Ok(self),
            false => Err(self.refusal()),
        }
    }

    fn squares(&self) -> impl Iterator<Item = (u32, u32)> + Clone {
        (0..self.size()).map(|at| match self.are_pairs {
            true => (self.numbers[2 * at], self.numbers[2 * at + 1]),
            false => (at as u32, self.numbers[at]),
        })
    }

    pub fn check(&self) -> std::result::Result<(), Flaw> {
        check_queens(self.size() as u32, self.squares())
    }

    /// Each row and column must have one queen. Otherwise a number could stand for an empty row, or
    /// the board could be larger, and a count would rest on a guess.
    pub fn board(&self) -> Result<Board> {
        let too_large =
            |cause: Error| self.place.error(cause.adding("a larger one can only be checked"));
        let mut board = Board::new(self.size()).map_err(too_large)?;
        for (row, column) in self.squares() {
            board.place(board.square(row as usize, column as usize)?)?;
        }
        let is_whole = board.free_columns() == 0 && board.free_rows().next().is_none();
        if is_whole { Ok(board) } else { Err(self.refusal()) }
    }

    fn refusal(&self) -> Error {
        self.place.error(format!("this is a list of numbers, but no whole solution: {FORMS}"))
    }
}
