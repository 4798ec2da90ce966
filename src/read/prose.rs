//! What sets prose apart from a board, whether damaged or whole. `unclaimed` asks here about each
//! line that no board has claimed.

use super::error::ParseError;
use super::frame::why_not_row;
use super::span::{Span, TrimmedLines};
use super::symbols::{Symbols, is_digit, is_layout, is_opener, is_rule, is_unset, words};
use std::collections::BTreeSet;

/// This many lines that all look like rows are a board, even if each could be words.
pub(super) const MIN_TELLING_ROWS: usize = 3;
/// Among words, fewer numbers or squares than this are more often statistics than a board.
pub(super) const MIN_TELLING_ITEMS: usize = 4;
/// A row in symbols that we do not know still has only this many different ones.
const MAX_SYMBOLS_IN_ROW: usize = 4;

/// A word, a sign, an opening bracket or a number.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Token<'a> {
    /// All numbers are alike, even `-1` and `None`, which stand for a row without a queen.
    Number,
    Text(&'a str),
}

/// The tokens of a line. `Solution 1: [2, 4]` and `Solution 2: [3, 1]` have the same.
pub(super) fn tokens(mut rest: Span) -> impl Iterator<Item = Token> {
    std::iter::from_fn(move || {
        rest.eat(|symbol| is_layout(symbol) && !is_opener(symbol));
        let start = rest;
        let first = rest.chars().next()?;
        rest = rest.skip(first.len_utf8());
        if is_digit(first) || (first == '-' && rest.starts_with('1')) {
            rest.eat(is_digit);
            return Some(Token::Number);
        }
        if first.is_alphabetic() {
            rest.eat(char::is_alphabetic);
        }
        Some(match start.before(rest.start()).as_str() {
            text if is_unset(text) => Token::Number,
            text => Token::Text(text),
        })
    })
}

/// The tokens with which the boards of a file are written.
#[derive(Default)]
pub(super) struct BoardVocabulary<'a> {
    tokens: BTreeSet<Token<'a>>,
    first_tokens: BTreeSet<Token<'a>>,
}

impl<'a> BoardVocabulary<'a> {
    /// Adds the tokens of a board and of its label.
    pub fn learn(&mut self, text: Span<'a>) {
        self.first_tokens.extend(tokens(text).next());
        self.tokens
            .extend(tokens(text).filter(|&token| token != Token::Number));
    }

    /// Whether a line has the boards' label, bracket or atom, and only their kind of items.
    /// `Board 2: 5 3` does, in a file that has `Board 1: 1 3 5 2 4`.
    pub fn covers(&self, line: Span<'a>) -> bool {
        let has_words = line.contains(char::is_alphabetic) && tokens(line).nth(1).is_some();
        let has_numbers = tokens(line).any(|token| token == Token::Number) && !is_rule(&line);
        let starts_alike = tokens(line)
            .next()
            .is_some_and(|first| self.first_tokens.contains(&first));
        let is_known = |token| token == Token::Number || self.tokens.contains(&token);
        (has_words || (has_numbers && starts_alike)) && tokens(line).all(is_known)
    }
}

/// The last whole line of some prose, if it could head one of many boards, as `Board 1` and
/// `Solution:` could. `n = 3` could not.
pub(super) fn title(text: Span) -> Option<Span> {
    let line = text
        .lines_upward()
        .find(|line| !line.is_empty() && !is_rule(line))?;
    let is_assignment = tokens(line).nth(1) == Some(Token::Text("="));
    let is_numbered = line.contains(char::is_numeric) && !is_assignment;
    let introduces = line.trim_end_matches(is_layout).ends_with([':', '=']);
    (is_numbered || introduces).then_some(line)
}

/// If a part of `text` looks like a board in a form that we do not read, the error for it.
pub(super) fn unreadable_board(text: Span) -> Option<ParseError> {
    // These describe the latest run of lines that could be rows of one width.
    let mut first_of_run = text;
    let mut width_of_run = None;
    let mut run_length = 0;
    for line in TrimmedLines::new(text).filter(|line| !is_rule(line)) {
        if is_packed_permutation(&line) {
            let cause = "these digits are packed: put spaces between them";
            return Some(ParseError::new(line, cause));
        }
        let width = width_as_row(&line);
        if width.is_none() || width != width_of_run {
            first_of_run = line;
            width_of_run = width;
            run_length = 0;
        }
        run_length += 1;
        if run_length < MIN_TELLING_ROWS && !has_board_in_it(&line) {
            continue;
        }
        if width.is_some() || line.starts_with(['.', 'Q']) {
            let why = |row| why_not_row(row, Symbols::default());
            if let Some(error) = why(first_of_run).or_else(|| why(line)) {
                return Some(error);
            }
        }
        let cause = "this may be a board, in no form that we know";
        return Some(ParseError::new(line, cause));
    }
    None
}

/// The number of squares in a line like `o o @ o`, if it could be a row in unknown symbols.
fn width_as_row(line: &str) -> Option<usize> {
    let squares = line.chars().filter(|&symbol| !is_layout(symbol));
    let different: BTreeSet<char> = squares.clone().collect();
    let width = squares.count();
    (different.len() <= MAX_SYMBOLS_IN_ROW && width >= MIN_TELLING_ROWS).then_some(width)
}

/// Whether a line is like `15863724`: each digit once, from 0 or 1 up.
fn is_packed_permutation(line: &str) -> bool {
    let digits_from = |first: char| {
        (first..='9')
            .take_while(|&digit| line.contains(digit))
            .count()
    };
    line.len() >= MIN_TELLING_ITEMS && digits_from('0').max(digits_from('1')) == line.len()
}

fn has_board_in_it(line: &str) -> bool {
    is_mostly_items(line) || has_drawn_row(line) || has_damaged_fen(line)
}

/// Whether three in four words are small numbers or truth values, as in `3 l 4 2`.
fn is_mostly_items(line: &str) -> bool {
    let is_item = |word: &&str| {
        let is_truth_value = matches!(*word, "True" | "False" | "true" | "false");
        is_truth_value || word.trim_end_matches('.').parse::<u8>().is_ok()
    };
    let items = words(line).filter(is_item).count();
    let most_words = items + items.div_ceil(3);
    (MIN_TELLING_ITEMS..=most_words).contains(&words(line).count())
}

/// Whether a line is like `Row 0: . Q . .`. Only symbols that are rare in prose count.
fn has_drawn_row(line: &str) -> bool {
    let is_queen = |symbol| matches!(symbol, 'Q' | '♛' | '♕');
    let is_square = |symbol| is_queen(symbol) || matches!(symbol, '.' | '-' | '_');
    let drawn: String = words(line)
        .filter(|word| word.chars().all(is_square))
        .collect();
    drawn.chars().count() >= MIN_TELLING_ITEMS && drawn.contains(is_queen)
}

/// Whether a line has a word like `2Q1/Q3/3O/1Q2`.
fn has_damaged_fen(line: &str) -> bool {
    words(line).any(|word| word.contains('Q') && word.split('/').count() >= MIN_TELLING_ITEMS)
}
