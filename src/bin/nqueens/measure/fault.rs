//! Why a case has no time. `Subject::run` returns a [`Fault`], which `bench` and `compare` print
//! and save in their reports.

use super::home::without_home;
use crate::failure::Failure;
use crate::{show, signals};
use serde::{Deserialize, Serialize};

/// What went wrong in a run. Reports save these names, so they must never change.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, strum::Display)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "title_case")]
pub enum FaultKind {
    WrongAnswer,
    UnclearAnswer,
    Crash,
    Timeout,
    EndlessOutput,
    CannotRun,
    Interrupted,
}

impl FaultKind {
    pub fn exit_code(self) -> u8 {
        match self {
            Self::WrongAnswer => 1,
            Self::Interrupted => signals::exit_code(),
            _ => 2,
        }
    }

    /// A fault of this kind.
    pub fn because(self, message: impl Into<String>) -> Fault {
        Fault {
            kind: self,
            message: message.into(),
            terminal_only: String::new(),
            advice: Vec::new(),
        }
    }
}

/// A failed run. Only its kind and message are saved, since the rest may quote the program, and a
/// program can print secrets.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Fault {
    pub kind: FaultKind,
    /// What happened, in words that are safe to publish.
    pub message: String,
    /// The end of the message's line on the terminal.
    #[serde(skip)]
    pub terminal_only: String,
    /// Further lines for the terminal, which say what the user can do.
    #[serde(skip)]
    pub advice: Vec<String>,
}

impl Fault {
    /// Ends the message with a quotation that only the terminal shows.
    pub fn quoting(self, quotation: &str) -> Self {
        Self {
            terminal_only: format!(": {quotation}"),
            ..self
        }
    }

    /// Starts the message with what it is about, such as a program and a size.
    pub fn about(self, subject: &str) -> Self {
        Self {
            message: without_home(&format!("{subject} {}", self.message)),
            ..self
        }
    }

    /// Adds lines of advice.
    pub fn advising(mut self, lines: impl IntoIterator<Item = impl Into<String>>) -> Self {
        self.advice.extend(lines.into_iter().map(Into::into));
        self
    }

    /// The message as the terminal shows it.
    fn headline(&self) -> String {
        format!("{}{}", self.message, self.terminal_only)
    }

    /// All that the terminal shows: the message, and then the advice.
    pub fn lines(&self) -> Vec<String> {
        let mut lines = vec![self.headline()];
        lines.extend(self.advice.iter().map(|line| format!("  {line}")));
        lines
    }

    /// Prints the fault, and returns a failure that only sets the exit code.
    pub fn tell(&self) -> Failure {
        for line in self.lines() {
            show::note(&line);
        }
        Failure {
            code: self.kind.exit_code(),
            message: String::new(),
        }
    }
}

/// Remembers which faults were printed, so that a command's advice is not repeated at each size.
#[derive(Default)]
pub struct FaultLog {
    told: Vec<ToldFault>,
}

#[derive(PartialEq)]
struct ToldFault {
    program: String,
    kind: FaultKind,
}

impl FaultLog {
    /// The lines to print for a fault of `program`. When it has had this kind of fault before, they
    /// leave out the advice, and for an unclear answer there are none.
    pub fn lines_to_print(&mut self, program: &str, fault: &Fault) -> Vec<String> {
        let entry = ToldFault {
            program: program.into(),
            kind: fault.kind,
        };
        if !self.told.contains(&entry) {
            self.told.push(entry);
            fault.lines()
        } else if fault.kind == FaultKind::UnclearAnswer {
            Vec::new()
        } else {
            vec![fault.headline()]
        }
    }
}

impl From<Failure> for Fault {
    fn from(failure: Failure) -> Self {
        let kind = match failure.code {
            1 => FaultKind::WrongAnswer,
            2 | 3 => FaultKind::CannotRun,
            _ => FaultKind::Interrupted,
        };
        kind.because(failure.message)
    }
}

impl From<Fault> for Failure {
    /// A failure's message is one line, so [`Fault::tell`] is better for a fault that has advice.
    fn from(fault: Fault) -> Self {
        Self {
            code: fault.kind.exit_code(),
            message: fault.lines().concat(),
        }
    }
}
