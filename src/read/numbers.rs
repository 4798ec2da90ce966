//! The numbers of a text, each with the gap before it. `sequence` groups them by those gaps.

use super::span::Span;
use super::symbols::{is_closer, is_digit, is_filler, is_layout, is_opener, is_unset, words};

/// The value of a number that is negative, fractional, huge or left unset, and so is on no board.
pub(super) const OFF_BOARD: u32 = u32::MAX;

#[derive(Clone, Copy)]
pub(super) struct Number<'a> {
    /// All the text since the number before.
    pub gap: Span<'a>,
    pub span: Span<'a>,
    pub value: u32,
}

impl<'a> Number<'a> {
    /// What stands before it on its line, as far back as the number before: the `n =` of `n = 8`.
    pub fn lead(self) -> Span<'a> {
        self.gap.last_line().trim_by(is_filler)
    }

    /// Whether it is the first in its brackets.
    pub fn follows_opener(self) -> bool {
        self.gap.trim_end_matches(is_filler).ends_with(is_opener)
    }

    pub fn is_first_on_line(self) -> bool {
        self.gap.contains('\n')
    }
}

/// A cursor that stands after a number, or at the start of the text.
#[derive(Clone, Copy)]
pub(super) struct Numbers<'a> {
    pub rest: Span<'a>,
}

impl<'a> Numbers<'a> {
    pub fn of(text: Span<'a>) -> Self {
        Self { rest: text }
    }

    /// The next number, which stays the next.
    pub fn peek(mut self) -> Option<Number<'a>> {
        self.next()
    }

    /// Moves past a number that [`peek`](Self::peek) gave.
    pub fn pass(&mut self, number: Number) {
        self.rest = self.rest.starting_at(number.span.end());
    }

    /// Whether the line has only layout left.
    pub fn is_at_line_end(mut self) -> bool {
        self.rest.eat(|symbol| symbol != '\n' && is_layout(symbol));
        self.rest.is_empty() || self.rest.starts_with('\n')
    }

    /// Whether a closing bracket comes next, as in `3]`, `3,]` or numpy's `3.]`.
    pub fn is_at_closer(self) -> bool {
        let is_passed = |symbol| is_filler(symbol) || matches!(symbol, ',' | '.');
        self.rest
            .trim_start_matches(is_passed)
            .starts_with(is_closer)
    }

    /// Reads a number from its first digit. `gap` is the text since the number before.
    fn read_digits(&mut self, mut gap: Span<'a>) -> Number<'a> {
        let start = self.rest;
        let mut value = self.rest.eat(is_digit).parse().unwrap_or(OFF_BOARD);
        if let Some(fraction) = self.rest.strip_first(|symbol| symbol == '.')
            && fraction.starts_with(is_digit)
        {
            self.rest = fraction.trim_start_by(is_digit);
            value = OFF_BOARD;
        }
        // A dash right between two numbers joins them, as in `2-4-1-3`, and is no sign.
        if let Some(before_sign) = gap.strip_last(|symbol| symbol == '-')
            && !before_sign.is_empty()
        {
            gap = before_sign;
            value = OFF_BOARD;
        }
        Number {
            gap,
            span: start.before(self.rest.start()),
            value,
        }
    }
}

impl<'a> Iterator for Numbers<'a> {
    type Item = Number<'a>;

    fn next(&mut self) -> Option<Number<'a>> {
        let start = self.rest;
        while !self.rest.starts_with(is_digit) {
            if self.rest.is_empty() {
                return None;
            }
            self.rest.eat(is_layout);
            let word = self
                .rest
                .eat(|symbol| !is_layout(symbol) && !is_digit(symbol));
            // The `_` of `1_000` is no item of a list.
            let touches_digits = word.start() == start.start() || self.rest.starts_with(is_digit);
            if is_unset(&word) && !touches_digits {
                return Some(Number {
                    gap: start.before(word.start()),
                    span: word,
                    value: OFF_BOARD,
                });
            }
        }
        Some(self.read_digits(start.before(self.rest.start())))
    }
}

/// How many numbers a line has, or 0 if it has anything else. `1 -> 2` has two.
pub(super) fn numbers_on_line(line: &str) -> usize {
    let mut count = 0;
    for word in line.split("->").flat_map(words) {
        if word.parse::<i64>().is_err() {
            return 0;
        }
        count += 1;
    }
    count
}
