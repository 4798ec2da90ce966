//! The one error type.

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

/// A failure. It displays as one line that names the cause. If that is an [`io::Error`], it is also
/// the [`source`](std::error::Error::source).
#[derive(Debug)]
pub struct Error {
    kind: ErrorKind,
    message: String,
    cause: Option<io::Error>,
}

impl Display for Error {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.message)
    }
}

impl std::error::Error for Error {
    fn source(&self) -> Option<&(dyn std::error::Error + 'static)> {
        self.cause.as_ref().map(|cause| cause as _)
    }
}

pub(crate) type Result<T> = std::result::Result<T, Error>;

impl Error {
    /// What kind of thing went wrong.
    pub fn kind(&self) -> ErrorKind {
        self.kind
    }

    pub(crate) fn new(kind: ErrorKind, message: impl Into<String>) -> Self {
        Self {
            kind,
            message: message.into(),
            cause: None,
        }
    }

    pub(crate) fn invalid(message: impl Into<String>) -> Self {
        Self::new(ErrorKind::Invalid, message)
    }

    pub(crate) fn mismatch(message: impl Into<String>) -> Self {
        Self::new(ErrorKind::Mismatch, message)
    }

    pub(crate) fn system(message: impl Into<String>) -> Self {
        Self::new(ErrorKind::Io, message)
    }

    pub(crate) fn io(action: &str, path: &Path, cause: io::Error) -> Self {
        Self::system(format!("cannot {action} {}: {cause}", path.display())).because(cause)
    }

    pub(crate) fn because(self, cause: io::Error) -> Self {
        Self {
            cause: Some(cause),
            ..self
        }
    }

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
