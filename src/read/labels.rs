//! The numbers and letters that label a picture's rows and columns. `frame` strips them from rows,
//! and `surroundings` finds them above and below a picture.

use super::symbols::words;

/// A row's or a column's name.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Label {
    pub is_letter: bool,
    /// Letters count from 1. They run from a to z, and then on from aa.
    pub value: usize,
}

impl Label {
    pub fn parse(word: &str) -> Option<Self> {
        let letter = |byte: &u8| usize::from(byte.to_ascii_lowercase() - b'a') + 1;
        let (is_letter, value) = match word.as_bytes() {
            [only] if only.is_ascii_alphabetic() => (true, letter(only)),
            [b'a' | b'A', last] if last.is_ascii_alphabetic() => (true, 26 + letter(last)),
            [_] | [_, _] => (false, word.parse().ok()?),
            _ => return None,
        };
        Some(Self { is_letter, value })
    }

    /// The column that the letters of a square's name give, from 1. A queen's symbol may stand
    /// before them, as in `Qb4`.
    pub fn of_file(letters: &str) -> Option<Self> {
        Self::parse(letters).or_else(|| Self::parse(letters.strip_prefix(['Q', 'q'])?))
    }

    /// The first of `words`, if they count up from 0, 1 or a, or down to it. `0 1` alone does not
    /// count, since those are squares.
    pub fn first_of_series<'a>(mut words: impl Iterator<Item = &'a str>) -> Option<Self> {
        let first = Self::parse(words.next()?)?;
        let mut last = first;
        for (word, steps) in words.zip(1..) {
            let label = Self::parse(word)?;
            let is_next = label.is_letter == first.is_letter
                && label.value.abs_diff(last.value) == 1
                && label.value.abs_diff(first.value) == steps;
            if !is_next {
                return None;
            }
            last = label;
        }
        let lowest = first.value.min(last.value);
        let highest = first.value.max(last.value);
        (lowest <= 1 && highest > 1).then_some(first)
    }

    /// The first label of a line that names the columns: `a b c d`, or `x 1 2 3 4`.
    pub fn first_of_header(line: &str) -> Option<Self> {
        let skipped = usize::from(has_corner_word(line));
        Self::first_of_series(words(line))
            .or_else(|| Self::first_of_series(words(line).skip(skipped)))
    }

    /// Whether a series that starts with this label counts down.
    pub fn counts_down(self) -> bool {
        self.value > 1
    }
}

/// Whether a short word stands before four or more others, as in `r/c 1 2 3 4`.
fn has_corner_word(line: &str) -> bool {
    let is_corner = |word: &str| {
        word.len() <= 3 && !word.contains(|symbol| matches!(symbol, '0'..='9' | ':' | '='))
    };
    words(line).next().is_some_and(is_corner) && words(line).nth(4).is_some()
}
