//! From bytes to lines, and faults at places in those.

use super::symbols::is_layout;
use crate::error::{Error, Result};
use anstream::adapter::strip_str;
use std::io::{self, Read};

pub(super) const NO_MEMORY: &str = "there is not enough memory to read it";

/// All of `input` as a person sees it, with a `\n` before and after every line.
pub(super) fn load(input: impl Read, most_mebibytes: u64) -> Result<String> {
    let mut bytes = Vec::new();
    let failed = |cause: io::Error| Error::system(cause.to_string()).because(cause);
    input
        .take((most_mebibytes << 20) + 1)
        .read_to_end(&mut bytes)
        .map_err(failed)?;
    if bytes.len() as u64 > most_mebibytes << 20 {
        let problem = format!("it is over {most_mebibytes} MiB, too large for a board file");
        return Err(Error::invalid(problem));
    }
    // Running out later would abort. This is room for the text, and for a board that is all of it.
    if std::hint::black_box(&mut Vec::<u8>::new())
        .try_reserve_exact(16 * bytes.len())
        .is_err()
    {
        return Err(Error::system(NO_MEMORY));
    }
    let decoded = encoding_rs::UTF_8.decode(&bytes).0;
    if decoded.contains('\0') {
        return Err(Error::invalid(
            "it has NUL characters: save it as UTF-8 text",
        ));
    }
    let mut text = String::with_capacity(decoded.len() + 2);
    for line in decoded.split("\r\n").flat_map(|it| it.split(['\r', '\n'])) {
        text.push('\n');
        let may_have_float = line.contains(['.', '+', '-']) && line.contains(char::is_numeric);
        if !may_have_float && !line.contains('\x1b') {
            text += line;
            continue;
        }
        for piece in strip_str(line).flat_map(|piece| piece.split_inclusive(is_layout)) {
            let word = piece.trim_end_matches(is_layout);
            // The padding keeps the columns that messages give.
            let shown = whole_number(word).map(|number| format!("{number:<0$}", word.len()));
            text.extend([shown.as_deref().unwrap_or(word), &piece[word.len()..]]);
        }
    }
    // JSON writers escape a queen.
    Ok(text.replace("\\u265b", "♛").replace("\\u2655", "♕") + "\n")
}

/// The value of a whole number that is written like `1.0` or `1e+01`.
fn whole_number(word: &str) -> Option<u32> {
    let has_digits = word.starts_with(char::is_numeric) && word.ends_with(char::is_numeric);
    let number: f64 = word
        .parse()
        .ok()
        .filter(|_| has_digits && word.contains(['.', '+', '-']))?;
    Some(number as u32).filter(|&whole| f64::from(whole) == number && word.len() < 30)
}

/// What is wrong with some text. Most faults are never shown, so lines are counted only for that.
#[derive(Clone)]
pub(super) struct Fault {
    address: usize,
    cause: String,
}

pub(super) type Parsed<T> = std::result::Result<T, Fault>;

impl Fault {
    /// `at` is a slice of the file's text.
    pub fn new(at: &str, cause: impl Into<String>) -> Self {
        Self {
            address: at.as_ptr().addr(),
            cause: cause.into(),
        }
    }

    /// Takes the place of `first`, unless that comes earlier in the file.
    pub fn keep_first(self, first: &mut Option<Self>) {
        if first
            .as_ref()
            .is_none_or(|first| self.address < first.address)
        {
            *first = Some(self);
        }
    }

    /// Its line and column in `file`. Both count from 1, and columns count characters.
    pub fn place(&self, file: &str) -> (usize, usize) {
        let above = &file[..self.address - file.as_ptr().addr()];
        let left = above.rsplit('\n').next().unwrap_or(above);
        (above.matches('\n').count().max(1), left.chars().count() + 1)
    }

    pub fn error(&self, file: &str) -> Error {
        let (line, column) = self.place(file);
        Error::invalid(format!("line {line}, column {column}: {}", self.cause))
    }
}

#[cfg(test)]
thread_local! {
    /// The bytes that the reader has passed, counted anew each time.
    pub(super) static WORK: std::cell::Cell<usize> = const { std::cell::Cell::new(0) };
}

/// Takes the characters at the start that pass `test`. Every step through a file goes by this.
pub(super) fn eat<'a>(text: &mut &'a str, test: impl Fn(char) -> bool) -> &'a str {
    let taken;
    (taken, *text) = text.split_at(text.find(|symbol| !test(symbol)).unwrap_or(text.len()));
    #[cfg(test)]
    WORK.set(WORK.get() + taken.len() + 1);
    taken
}

/// Takes the next character if it passes `test`.
pub(super) fn eat_one(text: &mut &str, test: impl Fn(char) -> bool) -> bool {
    text.strip_prefix(test).map(|rest| *text = rest).is_some()
}

/// The part of `text` that comes before `later`, which is a slice of the same file.
pub(super) fn before<'a>(text: &'a str, later: &str) -> &'a str {
    &text[..text
        .len()
        .min(later.as_ptr().addr().saturating_sub(text.as_ptr().addr()))]
}

/// The rest of `text` from `later` on.
pub(super) fn onward<'a>(text: &'a str, later: &str) -> &'a str {
    &text[before(text, later).len()..]
}

/// The empty slice at the end of `text`.
pub(super) fn end(text: &str) -> &str {
    &text[text.len()..]
}

/// The lines that are left of a file, without their margins.
#[derive(Clone, Copy)]
pub(super) struct Lines<'a> {
    pub rest: &'a str,
    /// Whether a tab at the edge of a line stands beside an empty cell, as in a spreadsheet.
    pub tabs_are_cells: bool,
}

impl<'a> Lines<'a> {
    pub fn new(rest: &'a str) -> Self {
        Self {
            rest,
            tabs_are_cells: false,
        }
    }

    pub fn peek(mut self) -> Option<&'a str> {
        self.next()
    }
}

impl<'a> Iterator for Lines<'a> {
    type Item = &'a str;

    fn next(&mut self) -> Option<&'a str> {
        (!self.rest.is_empty()).then_some(())?;
        let mut line = eat(&mut self.rest, |symbol| symbol != '\n');
        eat_one(&mut self.rest, |_| true);
        let is_cell = |symbol| self.tabs_are_cells && symbol == '\t';
        let is_margin = |c: char| c == '\u{feff}' || c.is_whitespace() && !is_cell(c);
        eat(&mut line, is_margin);
        Some(line.trim_end_matches(is_margin))
    }
}
