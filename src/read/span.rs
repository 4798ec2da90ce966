//! Pieces of a file's text that know their byte offset, and the lines of such a piece.
//!
//! Every stage of the reader passes spans around, so that any error can name its line and column.

use std::ops::{Deref, Range};

#[cfg(test)]
thread_local! {
    /// The bytes that [`Span::eat`] has passed. A test checks by this that reading takes linear time.
    pub(super) static BYTES_PASSED: std::cell::Cell<usize> = const { std::cell::Cell::new(0) };
}

/// A piece of the file's text. It dereferences to that text.
#[derive(Clone, Copy, Default)]
pub(super) struct Span<'a> {
    text: &'a str,
    /// The byte offset of `text` in the file.
    start: usize,
}

impl Deref for Span<'_> {
    type Target = str;

    fn deref(&self) -> &str {
        self.text
    }
}

impl<'a> Span<'a> {
    pub fn whole_file(text: &'a str) -> Self {
        Self { text, start: 0 }
    }

    pub fn as_str(self) -> &'a str {
        self.text
    }

    pub fn start(self) -> usize {
        self.start
    }

    pub fn end(self) -> usize {
        self.start + self.text.len()
    }

    pub fn range(self) -> Range<usize> {
        self.start..self.end()
    }

    /// The number of its characters.
    pub fn width(self) -> usize {
        self.text.chars().count()
    }

    /// Its first `length` bytes.
    pub fn prefix(self, length: usize) -> Self {
        Self {
            text: &self.text[..length],
            start: self.start,
        }
    }

    /// All but its first `length` bytes.
    pub fn skip(self, length: usize) -> Self {
        Self {
            text: &self.text[length..],
            start: self.start + length,
        }
    }

    /// The part that lies before an offset in the file.
    pub fn before(self, offset: usize) -> Self {
        self.prefix(offset.clamp(self.start, self.end()) - self.start)
    }

    /// The part that lies at or after an offset in the file.
    pub fn starting_at(self, offset: usize) -> Self {
        self.skip(self.before(offset).len())
    }

    /// The part that lies between two offsets in the file.
    pub fn within(self, range: Range<usize>) -> Self {
        self.starting_at(range.start).before(range.end)
    }

    pub fn trim_start_by(self, is_trimmed: impl Fn(char) -> bool) -> Self {
        let rest = self.text.trim_start_matches(is_trimmed);
        self.skip(self.len() - rest.len())
    }

    pub fn trim_end_by(self, is_trimmed: impl Fn(char) -> bool) -> Self {
        self.prefix(self.text.trim_end_matches(is_trimmed).len())
    }

    pub fn trim_by(self, is_trimmed: impl Fn(char) -> bool) -> Self {
        self.trim_start_by(&is_trimmed).trim_end_by(&is_trimmed)
    }

    /// The span without the white space around it.
    pub fn trimmed(self) -> Self {
        self.trim_by(char::is_whitespace)
    }

    /// The span without its first character, if that passes `test`.
    pub fn strip_first(self, test: impl Fn(char) -> bool) -> Option<Self> {
        let rest = self.text.strip_prefix(test)?;
        Some(self.skip(self.len() - rest.len()))
    }

    /// The span without its last character, if that passes `test`.
    pub fn strip_last(self, test: impl Fn(char) -> bool) -> Option<Self> {
        Some(self.prefix(self.text.strip_suffix(test)?.len()))
    }

    /// Removes the characters at the start that pass `test`, and returns them.
    pub fn eat(&mut self, test: impl Fn(char) -> bool) -> Self {
        let rest = self.trim_start_by(test);
        let eaten = self.before(rest.start);
        *self = rest;
        #[cfg(test)]
        BYTES_PASSED.set(BYTES_PASSED.get() + eaten.len() + 1);
        eaten
    }

    /// Removes the first character if it passes `test`, and says whether it did.
    pub fn eat_one(&mut self, test: impl Fn(char) -> bool) -> bool {
        let Some(rest) = self.strip_first(test) else {
            return false;
        };
        *self = rest;
        true
    }

    /// The pieces between separators, as `str::split` gives them.
    pub fn split_by(self, is_separator: impl Fn(char) -> bool) -> impl Iterator<Item = Self> {
        let mut unsplit = Some(self);
        std::iter::from_fn(move || {
            let mut rest = unsplit?;
            let piece = rest.eat(|symbol| !is_separator(symbol));
            unsplit = rest.strip_first(&is_separator);
            Some(piece)
        })
    }

    /// The pieces between separators, without an empty one at the end.
    pub fn split_terminated(self, terminator: char) -> impl Iterator<Item = Self> {
        let is_terminator = move |symbol| symbol == terminator;
        let inner = self.strip_last(is_terminator).unwrap_or(self);
        inner.split_by(is_terminator)
    }

    /// The part after the last line break.
    pub fn last_line(self) -> Self {
        self.skip(self.text.rfind('\n').map_or(0, |index| index + 1))
    }

    /// The trimmed lines above the last line, the nearest first.
    pub fn lines_upward(self) -> impl Iterator<Item = Self> {
        let mut rest = self;
        std::iter::from_fn(move || {
            rest = rest.prefix(rest.rfind('\n')?);
            Some(rest.last_line().trimmed())
        })
    }
}

/// What a tab at the edge of a line means.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum EdgeTabs {
    /// The tab indents the line.
    Margin,
    /// The tab stands beside an empty cell, as in a spreadsheet.
    Separator,
}

/// The lines of a span, without their margins.
#[derive(Clone, Copy)]
pub(super) struct TrimmedLines<'a> {
    pub rest: Span<'a>,
    pub edge_tabs: EdgeTabs,
}

impl<'a> TrimmedLines<'a> {
    pub fn new(text: Span<'a>) -> Self {
        Self {
            rest: text,
            edge_tabs: EdgeTabs::Margin,
        }
    }

    /// The next line, which stays the next.
    pub fn peek(mut self) -> Option<Span<'a>> {
        self.next()
    }

    fn is_margin(&self, symbol: char) -> bool {
        match symbol {
            '\t' => self.edge_tabs == EdgeTabs::Margin,
            // Files that were joined keep their byte order marks.
            '\u{feff}' => true,
            _ => symbol.is_whitespace(),
        }
    }
}

impl<'a> Iterator for TrimmedLines<'a> {
    type Item = Span<'a>;

    fn next(&mut self) -> Option<Span<'a>> {
        if self.rest.is_empty() {
            return None;
        }
        let line = self.rest.eat(|symbol| symbol != '\n');
        self.rest.eat_one(|symbol| symbol == '\n');
        Some(line.trim_by(|symbol| self.is_margin(symbol)))
    }
}
