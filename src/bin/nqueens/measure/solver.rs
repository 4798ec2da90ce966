//! Someone else's program, given as a command line. `bench --command` and `compare --commands` build
//! a [`Solver`] from their arguments, and run it through `Subject`. It runs with no shell.

use super::answer::{self, AnswerPlace, Question};
use super::child::{self, Ended, RunLimits};
use super::fault::{Fault, FaultKind};
use crate::failure::{Failure, Outcome};
use crate::show;
use std::path::{Path, PathBuf};
use std::process::Command;

/// What stands for the board size in a command.
const SIZE_MARK: &str = "{n}";
/// The size mark for help texts. clap prints `{n}` as a line break, unless a style code parts it.
pub const MARK_IN_HELP: &str = "{\x1b[0mn}";

/// The help for an option that takes solvers.
pub fn help(summary: &str) -> String {
    format!(
        "{summary}; {MARK_IN_HELP} in one is the size, or else that is a line on standard input"
    )
}

// The options that say how solvers are judged. A doc comment here would replace the command's help.
#[derive(clap::Args)]
#[group(id = "solver_options", requires = "command")]
pub struct Args {
    /// Where a solver's answer stands; a line's start like 'Total: {}', with * for any text, or boards. Give one, or one for each command
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true, value_parser = AnswerPlace::parse)]
    answer: Vec<AnswerPlace>,
    /// Let a solver exit with any code; a signal is still a crash
    #[arg(short, long)]
    ignore_failure: bool,
}

#[derive(Clone)]
pub struct Solver {
    /// What messages call it.
    pub name: String,
    /// The program, and then its arguments.
    words: Vec<String>,
    answer_place: AnswerPlace,
    ignore_failure: bool,
}

impl Args {
    /// A solver for each command line, with the name at the same index.
    pub fn solvers(&self, names: &[String], command_lines: &[String]) -> Outcome<Vec<Solver>> {
        if self.answer.len() > 1 && self.answer.len() != command_lines.len() {
            return Err(Failure::usage("give one --answer, or one for each command"));
        }
        let mut solvers = Vec::new();
        for (index, (name, command_line)) in names.iter().zip(command_lines).enumerate() {
            let words = split_words(command_line)?;
            note_shell_syntax(command_line, &words);
            note_hidden_program(&words[0]);
            solvers.push(Solver {
                name: name.clone(),
                words,
                answer_place: self.answer_place(index),
                ignore_failure: self.ignore_failure,
            });
        }
        Ok(solvers)
    }

    fn answer_place(&self, index: usize) -> AnswerPlace {
        match &self.answer[..] {
            [] => AnswerPlace::Unspecified,
            [for_all] => for_all.clone(),
            for_each => for_each[index].clone(),
        }
    }
}

/// Splits a command line as a POSIX shell would, into at least one word.
fn split_words(command_line: &str) -> Outcome<Vec<String>> {
    match shlex::split(command_line) {
        Some(words) if !words.is_empty() => Ok(words),
        _ => Err(Failure::usage(format!(
            "the command `{command_line}` names no program, or ends inside a quote"
        ))),
    }
}

fn note_shell_syntax(command_line: &str, words: &[String]) {
    let was_unquoted = |word: &str| command_line.split_whitespace().any(|typed| typed == word);
    let operator = words
        .iter()
        .find(|word| word.contains(['|', '<', '>', '&']) && was_unquoted(word));
    if let Some(operator) = operator {
        show::note(&format!(
            "there is no shell, so `{operator}` is a plain argument: see sh -c '…'"
        ));
    }
}

/// Warns a user whose program has the name of one on PATH, such as `test`.
fn note_hidden_program(program: &str) {
    if let (Some(here), Ok(on_path)) = (program_here(program), which::which(program))
        && !same_file::is_same_file(here, on_path).unwrap_or(true)
    {
        show::note(&format!(
            "`{program}` is the program on PATH: write ./{program} for the one in this folder"
        ));
    }
}

/// The program of this name in the current folder, with any ending that Windows leaves out.
fn program_here(name: &str) -> Option<PathBuf> {
    which::which(Path::new(".").join(name)).ok()
}

/// The program to start: the one that a shell would find, or else the one in the current folder.
fn locate(program: &str) -> PathBuf {
    match which::which(program) {
        Ok(_) => program.into(),
        Err(_) => program_here(program).unwrap_or_else(|| program.into()),
    }
}

impl Solver {
    /// Runs the solver once, and returns its seconds if its answer is right. A fault's message lacks
    /// its subject, which the caller adds.
    pub(super) fn run(&self, question: Question, limits: &RunLimits) -> Result<f64, Fault> {
        let size = question.size.to_string();
        let with_size = |word: &String| word.replace(SIZE_MARK, &size);
        let program = with_size(&self.words[0]);
        let mut command = Command::new(locate(&program));
        command.args(self.words[1..].iter().map(with_size));
        let input = if self.takes_size_as_argument() {
            String::new()
        } else {
            format!("{size}\n")
        };

        let ended = child::run(command, &input, limits)
            .map_err(|fault| with_advice_on_starting(fault, &program))?;
        self.check_exit(&ended)?;
        answer::judge(&ended.stdout, &self.answer_place, question)?;
        Ok(ended.seconds)
    }

    fn takes_size_as_argument(&self) -> bool {
        self.words.iter().any(|word| word.contains(SIZE_MARK))
    }

    fn check_exit(&self, ended: &Ended) -> Result<(), Fault> {
        // A signal leaves no code, and an exception on Windows leaves a negative one.
        let chosen_code = ended.status.code().filter(|&code| code >= 0);
        match chosen_code {
            Some(0) => return Ok(()),
            Some(_) if self.ignore_failure => return Ok(()),
            _ => {}
        }
        if ended.stderr.contains("name 'List' is not defined") {
            return Err(ended.crash().advising(answer::LEETCODE_ADVICE));
        }
        let mut advice = Vec::new();
        if !self.takes_size_as_argument() {
            advice.push("the size went to its standard input: to pass it as an argument, add {n}");
        }
        if chosen_code.is_some() {
            advice.push("if that code is no failure, give --ignore-failure");
        }
        Err(ended.crash().advising(advice))
    }
}

/// Explains why a file that exists, such as a script, could not be started.
fn with_advice_on_starting(fault: Fault, program: &str) -> Fault {
    if fault.kind == FaultKind::CannotRun && Path::new(program).is_file() {
        fault.advising([format!(
            "`{program}` exists, but cannot be started: put its interpreter before it, or make it executable"
        )])
    } else {
        fault
    }
}
