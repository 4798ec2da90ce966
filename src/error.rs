//! [`Error`], the one error type, which every fallible function of the library returns.

use std::fmt::{self, Display};
use std::{io, path::Path};

/// What kind of thing went wrong.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ErrorKind {
    /// A size, a board, an option or the content of a file is not acceptable.
    Invalid,
    /// The operating system refused something.
    Io,
    /// A check failed: a count is wrong, or records disagree.
    Mismatch,
    /// Work is missing, so there is no total yet, or an audit confirmed nothing.
    Incomplete,
    /// The caller's cancellation flag was set.
    Cancelled,
}

/// A setting that may get past an [`Error`].
///
/// The error's message never names the setting, since only the calling program knows what its users
/// call it. The `nqueens` command turns each hint into the name of an option.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Hint {
    /// The count was refused for lack of memory, and this
    /// [plan version](crate::Counter::plan_version) would fit.
    PlanVersion(u64),
    /// A picture has an unknown character. If that is its queen, give it to
    /// [`Reader::queen_symbol`](crate::Reader::queen_symbol).
    QueenSymbol,
    /// A file of positions names single squares. Mark them with [`Board::place`](crate::Board::place)
    /// or [`Board::block`](crate::Board::block), or give a whole solution to
    /// [`Reader::check`](crate::Reader::check).
    SingleSquares,
}

/// A failure. It displays as one line that includes the cause.
///
/// Its [`source`](std::error::Error::source) is always `None`, so a program that prints the chain of
/// sources shows the cause once. [`io_error`](Self::io_error) gives the cause as a value.
#[derive(Debug)]
pub struct Error {
    kind: ErrorKind,
    message: String,
    io_error: Option<io::Error>,
    hint: Option<Hint>,
}

impl Display for Error {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.message)
    }
}

impl std::error::Error for Error {}

pub(crate) type Result<T> = std::result::Result<T, Error>;

impl Error {
    /// What kind of thing went wrong.
    pub fn kind(&self) -> ErrorKind {
        self.kind
    }

    /// The I/O error behind this one, if there is any.
    ///
    /// ```
    /// let error = n_queens::Checkpoints::open(["no/such/file"]).unwrap_err();
    /// let cause = error.io_error().map(std::io::Error::kind);
    /// assert_eq!(cause, Some(std::io::ErrorKind::NotFound));
    /// ```
    pub fn io_error(&self) -> Option<&io::Error> {
        self.io_error.as_ref()
    }

    /// A setting that may get past this error, if the library knows of one.
    pub fn hint(&self) -> Option<Hint> {
        self.hint
    }

    pub(crate) fn new(kind: ErrorKind, message: impl Into<String>) -> Self {
        Self {
            kind,
            message: message.into(),
            io_error: None,
            hint: None,
        }
    }

    pub(crate) fn invalid(message: impl Into<String>) -> Self {
        Self::new(ErrorKind::Invalid, message)
    }

    pub(crate) fn mismatch(message: impl Into<String>) -> Self {
        Self::new(ErrorKind::Mismatch, message)
    }

    /// An error for something that the operating system refused, such as memory or a thread.
    pub(crate) fn system(message: impl Into<String>) -> Self {
        Self::new(ErrorKind::Io, message)
    }

    /// An error for a file or a folder. `action` is a verb, such as "read".
    pub(crate) fn io(action: &str, path: &Path, cause: io::Error) -> Self {
        Self::system(format!("cannot {action} {}: {cause}", path.display())).because(cause)
    }

    /// Keeps `cause` for [`io_error`](Self::io_error). The message must state it already.
    pub(crate) fn because(self, cause: io::Error) -> Self {
        Self {
            io_error: Some(cause),
            ..self
        }
    }

    /// Sets what [`hint`](Self::hint) returns. It takes a [`Hint`], or an `Option` of one.
    pub(crate) fn with_hint(self, hint: impl Into<Option<Hint>>) -> Self {
        Self {
            hint: hint.into(),
            ..self
        }
    }

    /// Ends the message with a semicolon and `more`.
    pub(crate) fn adding(self, more: impl Display) -> Self {
        Self {
            message: format!("{}; {more}", self.message),
            ..self
        }
    }

    /// Starts the message with the name of the file that it is about.
    pub(crate) fn about(self, path: &Path) -> Self {
        Self {
            message: format!("{} {}", path.display(), self.message),
            ..self
        }
    }
}
