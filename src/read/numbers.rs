//! The numbers of a text, each with the gap before it.

use super::symbols::{is_closer, is_filler, is_layout, is_opener, is_unset, words};
use super::text::{before, eat};

/// Stands for a number that is negative, broken, huge or left unset, and so is on no board.
pub(super) const OFF_BOARD: u32 = u32::MAX;

#[derive(Clone, Copy)]
pub(super) struct Number<'a> {
    /// All since the number before.
    pub gap: &'a str,
    pub text: &'a str,
    pub value: u32,
}

#[derive(Clone, Copy)]
pub(super) struct Numbers<'a> {
    pub rest: &'a str,
}

impl<'a> Numbers<'a> {
    /// The next number, and those after it.
    pub fn split(mut self) -> (Option<Number<'a>>, Self) {
        (self.next(), self)
    }

    /// Whether the line has nothing more to say.
    pub fn ends_line(mut self) -> bool {
        eat(&mut self.rest, |symbol| symbol != '\n' && is_layout(symbol));
        self.rest.is_empty() || self.rest.starts_with('\n')
    }

    pub fn is_closed(self) -> bool {
        self.rest
            .trim_start_matches(|c| is_filler(c) || ",.".contains(c))
            .starts_with(is_closer)
    }
}

impl<'a> Number<'a> {
    /// What stands before it on its line, as far back as the number before.
    pub fn lead(self) -> &'a str {
        self.gap
            .rsplit('\n')
            .next()
            .unwrap_or(self.gap)
            .trim_matches(is_filler)
    }

    /// Whether it is the first in its brackets.
    pub fn is_opened(self) -> bool {
        self.gap.trim_end_matches(is_filler).ends_with(is_opener)
    }

    pub fn starts_line(self) -> bool {
        self.gap.contains('\n')
    }
}

impl<'a> Iterator for Numbers<'a> {
    type Item = Number<'a>;

    fn next(&mut self) -> Option<Number<'a>> {
        let (start, is_digit) = (self.rest, |symbol: char| symbol.is_ascii_digit());
        while !self.rest.starts_with(is_digit) {
            eat(&mut self.rest, is_layout);
            let word = eat(&mut self.rest, |symbol| {
                !is_layout(symbol) && !is_digit(symbol)
            });
            if is_unset(word) && !self.rest.starts_with(is_digit) && !start.starts_with(word) {
                return Some(Number {
                    gap: before(start, word),
                    text: word,
                    value: OFF_BOARD,
                });
            }
            (!self.rest.is_empty()).then_some(())?;
        }
        let (mut gap, digits) = (before(start, self.rest), self.rest);
        let mut value = eat(&mut self.rest, is_digit).parse().unwrap_or(OFF_BOARD);
        if let Some(fraction) = self
            .rest
            .strip_prefix('.')
            .filter(|it| it.starts_with(is_digit))
        {
            (self.rest, value) = (fraction.trim_start_matches(is_digit), OFF_BOARD);
        }
        // A dash right between two numbers joins them, and is no sign.
        if let Some(unsigned) = gap.strip_suffix('-').filter(|it| !it.is_empty()) {
            (gap, value) = (unsigned, OFF_BOARD);
        }
        Some(Number {
            gap,
            text: before(digits, self.rest),
            value,
        })
    }
}

/// How many numbers a line has, or 0 if it has anything else.
pub(super) fn count(line: &str) -> usize {
    let mut words = line.split("->").flat_map(words);
    words
        .try_fold(0, |count, word| word.parse::<i64>().map(|_| count + 1))
        .unwrap_or(0)
}
