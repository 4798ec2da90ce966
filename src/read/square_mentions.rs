//! Text that names a square, such as `Queens: b4 d5` under a grid. A count must not skip it, since
//! it would then count another position than the one that is meant. `findings` searches here all
//! the text that no board has claimed.

use super::error::ParseError;
use super::labels::Label;
use super::numbers::{Number, Numbers};
use super::span::Span;
use super::symbols::{is_digit, is_separator};
use super::table::names_every_column;
use crate::error::Hint;

const ROW_WORDS: [&str; 5] = ["row", "rank", "r", "y", "i"];
const COLUMN_WORDS: [&str; 6] = ["column", "col", "file", "c", "x", "j"];

/// The error for squares that are named at `span`. `subject` says what names them.
pub(super) fn refusal_of_squares(span: Span, subject: &str) -> ParseError {
    let cause = format!("{subject}, but a position is read only from a picture, FEN or parameters");
    ParseError::new(span, cause).with_hint(Hint::SingleSquares)
}

/// The error for the first square of a board of `size` that `text` names.
pub(super) fn first_named_square(text: Span, size: usize) -> Option<ParseError> {
    let name = text
        .split_by(|symbol| symbol == '\n')
        .filter(|line| !names_every_column(line, size))
        .flat_map(|line| line.split_by(|symbol| !symbol.is_alphanumeric()))
        .find(|word| is_square_name(word, size));
    let pair = first_pair(text, size);
    let square = name.into_iter().chain(pair).min_by_key(|it| it.start())?;
    Some(refusal_of_squares(square, "this names a square"))
}

/// Whether a word is like `b4` or `Qb4`, and is on the board.
fn is_square_name(word: &str, size: usize) -> bool {
    let Some(rank_start) = word.find(is_digit) else {
        return false;
    };
    let (letters, digits) = word.split_at(rank_start);
    let is_on_board = |number: usize| (1..=size).contains(&number);
    Label::of_file(letters).is_some_and(|file| is_on_board(file.value))
        && digits.parse().is_ok_and(is_on_board)
}

/// The first number of the first pair that is a square, counted from 0 or from 1.
fn first_pair(text: Span, size: usize) -> Option<Span> {
    let mut numbers = Numbers::of(text);
    let mut first = numbers.next()?;
    while let Some(second) = numbers.next() {
        let pair = NumberPair {
            first,
            second,
            after: numbers,
        };
        if pair.is_square(size) {
            return Some(first.span);
        }
        first = second;
    }
    None
}

/// Two numbers with no other between them.
struct NumberPair<'a> {
    first: Number<'a>,
    second: Number<'a>,
    after: Numbers<'a>,
}

impl NumberPair<'_> {
    fn is_square(&self, size: usize) -> bool {
        let least = self.first.value.min(self.second.value) as usize;
        let greatest = self.first.value.max(self.second.value) as usize;
        // `8 8` above a board gives its height and width, and so does `int board[8][8]`.
        let may_be_dimensions = least == size;
        greatest <= size
            && (self.is_bracketed()
                || self.is_in_words()
                || (!may_be_dimensions && (self.is_subscripts() || self.is_bare())))
    }

    /// `(2, 5)` or `[2 5]`.
    fn is_bracketed(&self) -> bool {
        self.first.follows_opener() && is_separator(&self.second.gap) && self.after.is_at_closer()
    }

    /// `board[2][5]`.
    fn is_subscripts(&self) -> bool {
        self.first.follows_opener() && self.second.gap.as_str() == "]["
    }

    /// `row 2, column 5`, `{"x": 5, "y": 2}` or `r2c5`.
    fn is_in_words(&self) -> bool {
        let follows = |number: Number, names: &[&str]| {
            let mut words = number.gap.rsplit(|symbol: char| !symbol.is_alphabetic());
            let word = words.find(|word| !word.is_empty()).unwrap_or_default();
            names.iter().any(|name| name.eq_ignore_ascii_case(word))
        };
        (follows(self.first, &ROW_WORDS) && follows(self.second, &COLUMN_WORDS))
            || (follows(self.first, &COLUMN_WORDS) && follows(self.second, &ROW_WORDS))
    }

    /// The end of a line like `2 5`, `Blocked: 2 5` or `a queen on 2,5`.
    fn is_bare(&self) -> bool {
        let gap = self.second.gap.as_str();
        let is_joined = is_separator(gap) && !gap.contains('\n');
        let ends_longer_list = self.first.gap.as_str() == gap;
        let lead = self.first.lead();
        let starts_line = lead.is_empty() && self.first.is_first_on_line();
        let is_marked_off =
            gap.contains(',') || starts_line || lead.ends_with([':', '=', ';', ',']);
        is_joined && !ends_longer_list && is_marked_off && self.after.is_at_line_end()
    }
}
