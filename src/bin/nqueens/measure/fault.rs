//! Why a run has no time.

use crate::failure::Failure;
use crate::signals;
use n_queens::ErrorKind;
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Kind {
    WrongAnswer,
    Crash,
    Timeout,
    EndlessOutput,
    CannotRun,
    Interrupted,
}

impl Kind {
    pub fn name(self) -> &'static str {
        match self {
            Self::WrongAnswer => "wrong answer",
            Self::Crash => "crash",
            Self::Timeout => "timeout",
            Self::EndlessOutput => "endless output",
            Self::CannotRun => "cannot run",
            Self::Interrupted => "interrupted",
        }
    }

    pub fn exit_code(self) -> u8 {
        match self {
            Self::WrongAnswer => 1,
            Self::Interrupted => signals::exit_code(),
            _ => 2,
        }
    }

    pub fn because(self, message: String) -> Fault {
        Fault { kind: self, message }
    }
}

#[derive(Debug, Serialize, Deserialize)]
pub struct Fault {
    pub kind: Kind,
    pub message: String,
}

impl From<n_queens::Error> for Fault {
    fn from(error: n_queens::Error) -> Self {
        let kind = match error.kind() {
            ErrorKind::Mismatch => Kind::WrongAnswer,
            ErrorKind::Cancelled => Kind::Interrupted,
            _ => Kind::CannotRun,
        };
        kind.because(error.to_string())
    }
}

impl From<Fault> for Failure {
    fn from(Fault { kind, message }: Fault) -> Self {
        Self { code: kind.exit_code(), message }
    }
}
