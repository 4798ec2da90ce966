//! Someone else's program, as a command line. It runs with no shell.

use super::fault::{Fault, Kind};
use super::{Run, Timer, answer, child, crash, excerpt};
use crate::failure::{Failure, Outcome};
use std::process::Command;

const SIZE_MARK: &str = "{n}";
/// clap prints that mark as a line break, unless a style code parts it.
pub const MARK_IN_HELP: &str = "{\x1b[0mn}";

/// The help for an option that takes solvers.
pub fn help(summary: &str) -> String {
    format!(
        "{summary}; {MARK_IN_HELP} in one is the size, or else that is a line on standard input"
    )
}

/// A command line for one size.
#[derive(Clone, PartialEq, Eq)]
pub struct Solver {
    pub size: usize,
    total: u128,
    /// At least one.
    words: Vec<String>,
    input: String,
    /// What messages call it.
    shown: String,
}

impl Solver {
    pub fn new(name: &str, line: &str, size: usize) -> Outcome<Self> {
        let refuse = |cause| Failure::usage(format!("the command `{line}` {cause}"));
        let words = shlex::split(line).ok_or_else(|| refuse("ends inside a quote or an escape"))?;
        if words.is_empty() {
            return Err(refuse("names no program"));
        }
        let total = n_queens::published_total(size).ok_or_else(|| {
            Failure::usage(format!("n = {size} has no published total to judge an answer by"))
        })?;
        let has_mark = words.iter().any(|word| word.contains(SIZE_MARK));
        Ok(Self {
            size,
            total,
            words: words.iter().map(|word| word.replace(SIZE_MARK, &size.to_string())).collect(),
            input: if has_mark { String::new() } else { format!("{size}\n") },
            shown: format!("`{name}` at n = {size}"),
        })
    }

    pub(super) fn time(&self, timer: &Timer) -> Result<Run, Fault> {
        let Self { size, total, words, input, shown } = self;
        let mut command = Command::new(&words[0]);
        command.args(&words[1..]);
        let ended = child::run(command, input, shown, timer)?;
        if !ended.status.success() {
            return Err(crash(shown, &ended));
        }
        if !answer::stands_in(&ended.stdout, *total, *size) {
            let printed = match excerpt(&ended.stdout) {
                text if text.is_empty() => "nothing".into(),
                text => format!("\"{text}\""),
            };
            return Err(Kind::WrongAnswer.because(format!(
                "{shown} gave a wrong answer: it printed {printed}, and the total is {total}"
            )));
        }
        Ok(Run { seconds: ended.seconds, count: *total, work: None })
    }
}
