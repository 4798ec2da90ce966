//! From bytes to lines, and places in those.

use super::characters::{is_delimiter, is_quote};
use crate::error::{Error, Result};
use std::fmt::Display;
use std::io::Read;

/// UTF-8, or UTF-16 with or without its mark, with every line ending as `\n`. A stray byte is
/// harmless in prose, and is named as an unknown character anywhere else.
pub(super) fn decode(input: impl Read, most_mebibytes: u64) -> Result<String> {
    let mut bytes = Vec::new();
    input.take((most_mebibytes << 20) + 1).read_to_end(&mut bytes).map_err(Error::of_input)?;
    if bytes.len() as u64 > most_mebibytes << 20 {
        let problem = format!("it is over {most_mebibytes} MiB, too large for a board file");
        return Err(Error::invalid(problem));
    }
    let utf16 = |unit: fn([u8; 2]) -> u16| {
        let units = bytes.chunks(2).map(|pair| pair.try_into().map_or(0xfffd, unit));
        char::decode_utf16(units).map(|symbol| symbol.unwrap_or('\u{fffd}')).collect()
    };
    // In UTF-16 without a mark, the high byte of most characters is 0.
    let start = &bytes[..bytes.len().min(256)];
    let is_zero_at = |half: usize| {
        8 * start.iter().skip(half).step_by(2).filter(|&&byte| byte == 0).count() > start.len()
    };
    let text: String = match (start, is_zero_at(0), is_zero_at(1)) {
        ([0xff, 0xfe, ..], ..) | (_, false, true) => utf16(u16::from_le_bytes),
        ([0xfe, 0xff, ..], ..) | (_, true, false) => utf16(u16::from_be_bytes),
        _ => String::from_utf8_lossy(&bytes).into_owned(),
    };
    drop(bytes);
    Ok(match text.contains(['\r', '\u{feff}']) {
        true => text.trim_start_matches('\u{feff}').replace("\r\n", "\n").replace('\r', "\n"),
        false => text,
    })
}

/// Where something is in a file. Both count from 1, and columns count characters.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Place {
    pub line: usize,
    pub column: usize,
}

impl Place {
    pub fn error(self, cause: impl Display) -> Error {
        Error::invalid(format!("line {}, column {}: {cause}", self.line, self.column))
    }
}

/// Some text, and where it starts. As an iterator, it gives each character with its place.
#[derive(Clone, Copy)]
pub(super) struct Span<'a> {
    pub text: &'a str,
    pub start: Place,
}

impl Iterator for Span<'_> {
    type Item = (char, Place);

    fn next(&mut self) -> Option<(char, Place)> {
        let (symbol, place) = (self.text.chars().next()?, self.start);
        self.text = &self.text[symbol.len_utf8()..];
        self.start = match symbol {
            '\n' => Place { line: place.line + 1, column: 1 },
            _ => Place { column: place.column + 1, ..place },
        };
        Some((symbol, place))
    }
}

impl<'a> Span<'a> {
    pub fn peek(&self) -> Option<char> {
        self.text.chars().next()
    }

    /// Takes the characters at the start that pass `test`.
    pub fn eat(&mut self, test: impl Fn(char) -> bool) -> Self {
        let taken = *self;
        while self.peek().is_some_and(&test) {
            self.next();
        }
        taken.before(*self)
    }

    /// The part that comes before `rest`, which is one of its ends.
    pub fn before(self, rest: Self) -> Self {
        Self { text: &self.text[..self.text.len() - rest.text.len()], ..self }
    }

    pub fn trimmed(mut self, is_margin: impl Fn(char) -> bool) -> Self {
        self.eat(&is_margin);
        Self { text: self.text.trim_end_matches(is_margin), ..self }
    }

    /// The number that is all of this line, if it has no leading zero.
    pub fn number(self) -> Option<usize> {
        // A spreadsheet pads every line to its width.
        let text = self.text.trim_end_matches(is_delimiter).trim_matches(is_quote);
        let is_plain = text == "0" || text.starts_with(|c| matches!(c, '1'..='9'));
        text.parse().ok().filter(|_| is_plain)
    }
}

/// The lines that are left of a file, without their margins.
#[derive(Clone, Copy)]
pub(super) struct Lines<'a> {
    pub rest: Span<'a>,
    /// Whether a tab at the edge of a line stands beside an empty cell, as in a spreadsheet.
    pub tabs_are_cells: bool,
}

impl<'a> Lines<'a> {
    pub fn new(text: &'a str, tabs_are_cells: bool) -> Self {
        Self { rest: Span { text, start: Place { line: 1, column: 1 } }, tabs_are_cells }
    }

    pub fn peek(mut self) -> Option<Span<'a>> {
        self.next()
    }

    /// Moves to the next line that is not blank, and gives it without taking it.
    pub fn skip_blanks(&mut self) -> Option<Span<'a>> {
        loop {
            let mut ahead = *self;
            match ahead.next()? {
                line if line.text.is_empty() => *self = ahead,
                line => return Some(line),
            }
        }
    }
}

impl<'a> Iterator for Lines<'a> {
    type Item = Span<'a>;

    fn next(&mut self) -> Option<Span<'a>> {
        let Span { text, start } = self.rest;
        let (text, rest) = text.split_once('\n').or((!text.is_empty()).then_some((text, "")))?;
        self.rest = Span { text: rest, start: Place { line: start.line + 1, column: 1 } };
        let is_margin =
            |c: char| c == '\u{feff}' || c.is_whitespace() && !(self.tabs_are_cells && c == '\t');
        Some(Span { text, start }.trimmed(is_margin))
    }
}
