//! Why a command ends early: a message and an exit code.

use crate::signals;
use n_queens::ErrorKind;
use std::io;

pub type Outcome<T = ()> = Result<T, Failure>;

#[derive(Debug)]
pub struct Failure {
    pub code: u8,
    /// Empty for a quiet end.
    pub message: String,
}

impl Failure {
    /// A wrong count, records that disagree, a regression, or a "no" that needs no more words.
    pub fn check(message: impl Into<String>) -> Self {
        Self {
            code: 1,
            message: message.into(),
        }
    }

    /// Bad usage, bad input or an I/O error.
    pub fn usage(message: impl Into<String>) -> Self {
        Self {
            code: 2,
            message: message.into(),
        }
    }

    /// A signal was caught.
    pub fn interrupted(message: String) -> Self {
        Self {
            code: signals::exit_code(),
            message,
        }
    }

    pub fn of_stdout(cause: io::Error) -> Self {
        match cause.kind() {
            // The reader has what it wanted.
            io::ErrorKind::BrokenPipe => Self {
                code: 0,
                message: String::new(),
            },
            _ => Self::usage(format!("cannot write to standard output: {cause}")),
        }
    }

    /// Adds to the message, unless the end is quiet.
    pub fn adding(mut self, more: &str) -> Self {
        if !self.message.is_empty() {
            self.message = format!("{}; {more}", self.message);
        }
        self
    }
}

impl From<n_queens::Error> for Failure {
    fn from(error: n_queens::Error) -> Self {
        let code = match error.kind() {
            ErrorKind::Mismatch => 1,
            ErrorKind::Incomplete => 3,
            ErrorKind::Cancelled => signals::exit_code(),
            _ => 2,
        };
        Self {
            code,
            message: error.to_string(),
        }
    }
}

impl From<clap::Error> for Failure {
    /// Folds clap's paragraphs into one line, without the usage block.
    fn from(error: clap::Error) -> Self {
        let text = error.to_string();
        let paragraphs = text.trim_start_matches("error: ").split("\n\n");
        let parts: Vec<String> = paragraphs
            .filter(|part| !part.starts_with("Usage:") && !part.starts_with("For more information"))
            .map(|part| part.split_whitespace().collect::<Vec<_>>().join(" "))
            .collect();
        Self::usage(format!("{} (see --help)", parts.join("; ")))
    }
}
