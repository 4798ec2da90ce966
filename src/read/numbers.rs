//! The numbers of a text, each with the gap before it.

use super::brackets::MAX_DEPTH;
use super::symbols::{is_closer, is_filler, is_layout, is_opener, words};
use super::text::{before, eat, eat_one};

/// Stands for a number that is negative, broken or huge, and so is on no board.
pub(super) const OFF_BOARD: u32 = u32::MAX;

#[derive(Clone, Copy)]
pub(super) struct Number<'a> {
    /// All since the number before.
    pub gap: &'a str,
    pub text: &'a str,
    /// All from the number on.
    pub onward: &'a str,
    pub value: u32,
}

#[derive(Clone, Copy)]
pub(super) struct Numbers<'a> {
    pub rest: &'a str,
}

impl<'a> Numbers<'a> {
    pub fn peek(mut self) -> Option<Number<'a>> {
        self.next()
    }

    /// The next number, and those after it.
    pub fn split(mut self) -> (Option<Number<'a>>, Self) {
        (self.next(), self)
    }

    /// Whether the line has nothing more to say.
    pub fn ends_line(mut self) -> bool {
        eat(&mut self.rest, |symbol| symbol != '\n' && is_layout(symbol));
        self.rest.is_empty() || self.rest.starts_with('\n')
    }
}

impl<'a> Number<'a> {
    /// What stands before it on its line, as far back as the number before.
    pub fn lead(self) -> &'a str {
        self.gap.rsplit('\n').next().unwrap_or(self.gap).trim_matches(is_filler)
    }

    /// Whether it is the first in its brackets.
    pub fn is_opened(self) -> bool {
        self.gap.trim_end_matches(is_filler).ends_with(is_opener)
    }

    pub fn starts_line(self) -> bool {
        self.gap.contains('\n')
    }

    /// Whether it is all of its line, but for brackets.
    pub fn has_line(self) -> bool {
        let after = Numbers { rest: &self.onward[self.text.len()..] };
        self.starts_line() && self.lead().chars().all(is_opener) && after.ends_line()
    }
}

impl<'a> Iterator for Numbers<'a> {
    type Item = Number<'a>;

    fn next(&mut self) -> Option<Number<'a>> {
        let is_digit = |symbol: char| symbol.is_ascii_digit();
        let mut gap = eat(&mut self.rest, |symbol| !is_digit(symbol));
        let start = self.rest;
        (!start.is_empty()).then_some(())?;
        let mut value = eat(&mut self.rest, is_digit).parse().unwrap_or(OFF_BOARD);
        if let Some(fraction) = self.rest.strip_prefix('.').filter(|it| it.starts_with(is_digit)) {
            self.rest = fraction;
            let is_whole = eat(&mut self.rest, is_digit).bytes().all(|digit| digit == b'0');
            value = if is_whole { value } else { OFF_BOARD };
        }
        // R starts each line of a list with the number of its first item, like `[1] `.
        if let Some(gap) = gap.strip_suffix('[').filter(|it| it.trim_matches(' ').ends_with('\n'))
            && let Some(item) = self.rest.strip_prefix("] ")
            && item.trim_start_matches(' ').starts_with(is_digit)
        {
            self.rest = item;
            return self.next().map(|number| Number { gap, ..number });
        }
        // A dash right between two numbers joins them, and is no sign.
        if let Some(unsigned) = gap.strip_suffix('-').filter(|it| !it.is_empty()) {
            (gap, value) = (unsigned, OFF_BOARD);
        }
        Some(Number { gap, text: before(start, self.rest), onward: start, value })
    }
}

/// How many numbers a line has, or 0 if it has anything else.
pub(super) fn count(line: &str) -> usize {
    let mut words = line.split("->").flat_map(words);
    words.try_fold(0, |count, word| word.parse::<i64>().map(|_| count + 1)).unwrap_or(0)
}

/// Whether numeric text has a digit that is no square, and so is no picture's.
pub(super) fn has_high_digit(text: &str) -> bool {
    text.contains(|digit| matches!(digit, '2'..='9'))
}

/// The list that opens `text`, if that has only numbers and lists of them. Otherwise nothing.
pub(super) fn list_at(text: &str) -> &str {
    let (mut rest, mut depth) = (text, 0);
    loop {
        let opens = depth < MAX_DEPTH && eat_one(&mut rest, is_opener);
        if !opens && (depth == 0 || !eat_one(&mut rest, is_closer)) {
            return &text[..0];
        } else if !opens && depth == 1 {
            return before(text, rest);
        }
        depth = if opens { depth + 1 } else { depth - 1 };
        eat(&mut rest, |c| c.is_ascii_digit() || c.is_whitespace() || ",;-.".contains(c));
    }
}
