//! Someone else's program, as a command line. It runs with no shell.

use super::answer::{self, Place};
use super::child::{self, Limits};
use super::fault::Fault;
use crate::failure::{Failure, Outcome};
use crate::show;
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

#[derive(clap::Args)]
#[group(id = "solver_options", requires = "command")]
pub struct Args {
    /// Where a solver's answer stands; a line's start like 'Total: {}', with * for any text, or boards. Give one, or one for each command
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true, value_parser = answer::place)]
    answer: Vec<Place>,
    /// Let a solver exit with any code; a signal is still a crash
    #[arg(short, long)]
    ignore_failure: bool,
}

#[derive(Clone)]
pub struct Solver {
    pub name: String,
    /// At least one.
    words: Vec<String>,
    place: Place,
    ignore_failure: bool,
}

impl Args {
    pub fn solvers(&self, names: &[String], lines: &[String]) -> Outcome<Vec<Solver>> {
        if self.answer.len() > 1 && self.answer.len() != lines.len() {
            return Err(Failure::usage("give one --answer, or one for each command"));
        }
        let places = self
            .answer
            .iter()
            .cycle()
            .chain(std::iter::repeat(&Place::Anywhere));
        let solver = |((name, line), place): ((&String, &String), &Place)| {
            let (name, place, ignore_failure) = (name.clone(), place.clone(), self.ignore_failure);
            Ok(Solver {
                name,
                words: words(line)?,
                place,
                ignore_failure,
            })
        };
        names.iter().zip(lines).zip(places).map(solver).collect()
    }
}

fn words(line: &str) -> Outcome<Vec<String>> {
    let words = shlex::split(line)
        .filter(|words| !words.is_empty())
        .ok_or_else(|| {
            Failure::usage(format!(
                "the command `{line}` names no program, or ends inside a quote"
            ))
        })?;
    let is_for_shell = |word: &&String| {
        // A word that stands apart in the line as it is had no quotes.
        word.contains(['|', '<', '>', '&']) && line.split_whitespace().any(|it| it == *word)
    };
    if let Some(word) = words.iter().find(is_for_shell) {
        show::note(&format!(
            "there is no shell, so `{word}` is a plain argument: see sh -c '…'"
        ));
    }
    Ok(words)
}

impl Solver {
    /// The seconds of one run that gave `total`. A fault's message lacks its subject.
    pub(super) fn run(&self, n: usize, total: u128, limits: &Limits) -> Result<f64, Fault> {
        let mut words = self
            .words
            .iter()
            .map(|word| word.replace(SIZE_MARK, &n.to_string()));
        let mut command = Command::new(words.next().unwrap_or_default());
        command.args(words);
        let has_mark = self.words.iter().any(|word| word.contains(SIZE_MARK));
        let input = if has_mark {
            String::new()
        } else {
            format!("{n}\n")
        };
        let ended = child::run(command, &input, limits)?;
        // A signal leaves no code, and an exception on Windows a negative one.
        match ended.status.code() {
            Some(1..) if !self.ignore_failure => {
                let mut crash = ended.crash();
                crash.private += "; if that code is no failure, give --ignore-failure";
                Err(crash)
            }
            Some(0..) => {
                answer::judge(&ended.stdout, &self.place, n, total).map(|()| ended.seconds)
            }
            _ => Err(ended.crash()),
        }
    }
}
