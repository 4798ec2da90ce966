//! What is wrong at one place in a file. Every stage of the reader reports with this type, and
//! `Reader` turns it into the crate's [`Error`].

use super::span::Span;
use crate::error::{Error, Hint};

pub(super) type Parsed<T> = Result<T, ParseError>;

/// Most parse errors only rule out one form and are never shown. So the type keeps a byte offset,
/// and lines are counted only for the one that is shown.
#[derive(Clone)]
pub(super) struct ParseError {
    offset: usize,
    cause: String,
    hint: Option<Hint>,
}

impl ParseError {
    /// An error at the start of `span`.
    pub fn new(span: Span, cause: impl Into<String>) -> Self {
        Self::at_offset(span.start(), cause)
    }

    pub fn at_offset(offset: usize, cause: impl Into<String>) -> Self {
        Self {
            offset,
            cause: cause.into(),
            hint: None,
        }
    }

    pub fn with_hint(mut self, hint: Hint) -> Self {
        self.hint = Some(hint);
        self
    }

    /// Whether the error is about a character that could be a square in other symbols.
    pub fn is_unknown_symbol(&self) -> bool {
        self.hint == Some(Hint::QueenSymbol)
    }

    /// Replaces `earliest`, unless that comes earlier in the file.
    pub fn keep_if_earliest(self, earliest: &mut Option<Self>) {
        let is_earlier = |other: &Self| self.offset < other.offset;
        if earliest.as_ref().is_none_or(is_earlier) {
            *earliest = Some(self);
        }
    }

    pub fn into_error(self, file: Span) -> Error {
        let line = line_number(file, self.offset);
        let column = file.before(self.offset).last_line().width() + 1;
        let message = format!("line {line}, column {column}: {}", self.cause);
        Error::invalid(message).with_hint(self.hint)
    }
}

/// The line of an offset, from 1. The loaded text has a line break before its first line too.
pub(super) fn line_number(file: Span, offset: usize) -> usize {
    file.before(offset).matches('\n').count().max(1)
}
