//! Why a case has no time, in words that are safe to publish.

use crate::failure::Failure;
use crate::signals;
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, strum::Display)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "title_case")]
pub enum Kind {
    WrongAnswer,
    UnclearAnswer,
    Crash,
    Timeout,
    EndlessOutput,
    CannotRun,
    Interrupted,
}

impl Kind {
    pub fn exit_code(self) -> u8 {
        match self {
            Self::WrongAnswer => 1,
            Self::Interrupted => signals::exit_code(),
            _ => 2,
        }
    }

    pub fn because(self, message: impl Into<String>) -> Fault {
        Fault {
            kind: self,
            message: message.into(),
            private: String::new(),
        }
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Fault {
    pub kind: Kind,
    pub message: String,
    /// The rest of the message. It quotes the program, so it is for the terminal only.
    #[serde(skip)]
    pub private: String,
}

impl Fault {
    pub fn quoting(self, private: &str) -> Self {
        Self {
            private: format!(": {private}"),
            ..self
        }
    }
}

impl From<Failure> for Fault {
    fn from(Failure { code, message }: Failure) -> Self {
        let kind = match code {
            1 => Kind::WrongAnswer,
            2 | 3 => Kind::CannotRun,
            _ => Kind::Interrupted,
        };
        kind.because(message)
    }
}

impl From<Fault> for Failure {
    fn from(
        Fault {
            kind,
            message,
            private,
        }: Fault,
    ) -> Self {
        Self {
            code: kind.exit_code(),
            message: message + &private,
        }
    }
}

/// `text` with the home folder, which names its user, written as `~`.
pub fn without_home(text: &str) -> String {
    let home = std::env::home_dir().unwrap_or_default();
    let home = home.to_string_lossy();
    let parts = home
        .trim_end_matches(['/', '\\'])
        .split(['/', '\\'])
        .map(regex_lite::escape);
    let path = parts.collect::<Vec<_>>().join(r"[/\\]+");
    match regex_lite::Regex::new(&format!(r"{path}([^\w-]|$)")) {
        Ok(home) if !path.is_empty() => home.replace_all(text, "~$1").into(),
        _ => text.into(),
    }
}
