//! Why a command ends early: a message and an exit code. Every command returns an [`Outcome`], and
//! `main` prints its message and exits with its code.

use crate::signals;
use n_queens::{ErrorKind, Hint};
use std::io;

/// The exit code when a check fails, or the answer is no.
const CHECK_FAILED: u8 = 1;
/// The exit code for bad usage, bad input or an I/O error.
const BAD_USAGE: u8 = 2;
/// The exit code when work or evidence is missing.
const INCOMPLETE: u8 = 3;

pub type Outcome<T = ()> = Result<T, Failure>;

#[derive(Debug)]
pub struct Failure {
    /// The process's exit code.
    pub code: u8,
    /// The line for standard error. It is empty if there is nothing more to say.
    pub message: String,
}

impl Failure {
    /// A wrong count, records that disagree, a regression, or a "no" that needs no more words.
    pub fn check(message: impl Into<String>) -> Self {
        Self {
            code: CHECK_FAILED,
            message: message.into(),
        }
    }

    /// Bad usage, bad input or an I/O error.
    pub fn usage(message: impl Into<String>) -> Self {
        Self {
            code: BAD_USAGE,
            message: message.into(),
        }
    }

    /// Too little work or evidence for a verdict.
    pub fn incomplete(message: impl Into<String>) -> Self {
        Self {
            code: INCOMPLETE,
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

    /// A write to standard output failed.
    pub fn of_stdout(cause: io::Error) -> Self {
        match cause.kind() {
            // A reader that closes the pipe, as `head` does, has what it wanted.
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
            ErrorKind::Mismatch => CHECK_FAILED,
            ErrorKind::Incomplete => INCOMPLETE,
            ErrorKind::Cancelled => signals::exit_code(),
            _ => BAD_USAGE,
        };
        let failure = Self {
            code,
            message: error.to_string(),
        };
        // The library knows nothing of options, so its hints are worded here.
        match error.hint() {
            Some(Hint::PlanVersion(version)) => {
                failure.adding(&format!("it would fit with --plan-version {version}, which all shards of one count must share"))
            }
            _ => failure,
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
