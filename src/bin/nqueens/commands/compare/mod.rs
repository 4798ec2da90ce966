//! `nqueens compare`: the gate against slowdowns and wrong counts.

mod child;
mod programs;
mod reports;
mod verdict;

use crate::common::failure::{Failure, Outcome};
use crate::common::output::table::Table;
use crate::common::output::{self, json};
use crate::common::running::progress;
use clap::ValueEnum;
use std::path::{Path, PathBuf};
use verdict::Row;

#[derive(Clone, Copy, ValueEnum)]
enum Format {
    /// A table
    Text,
    /// A table for a pull request
    Markdown,
    /// One object for each case, one per line
    Json,
}

/// Compare two builds, and fail on a slowdown
///
/// It takes two nqueens programs, or two saved bench reports. It exits with 1 on a slowdown or a
/// wrong count.
#[derive(clap::Args)]
#[command(
    allow_negative_numbers = true,
    after_help = "Examples:
  nqueens compare old/nqueens new/nqueens
  nqueens compare base.json new.json --max-slowdown 10 --format markdown"
)]
pub struct Args {
    /// The program or report to compare against
    base: PathBuf,
    /// The program or report on trial
    candidate: PathBuf,
    /// The most that a case may slow down, or grow in steps
    #[arg(long, value_name = "PERCENT", default_value = "5", value_parser = percent)]
    max_slowdown: f64,
    /// How to print the result
    #[arg(long, default_value = "text", ignore_case = true)]
    format: Format,
    #[command(flatten)]
    progress: progress::Args,
    #[command(flatten)]
    programs: programs::Args,
}

fn percent(text: &str) -> Result<f64, &'static str> {
    let percent = text.trim_end_matches('%').parse().ok().filter(|p: &f64| (0.0..=1e6).contains(p));
    percent.ok_or("use a percentage of 0 or more, like 5 or 2.5")
}

pub fn run(args: &Args) -> Outcome {
    let paths = [args.base.as_path(), args.candidate.as_path()];
    let rows = match [program(paths[0])?, program(paths[1])?] {
        [None, None] if args.programs.has_cases() => {
            return Err(Failure::usage(
                "--size, --engine, --kernel and --threads apply to programs, not to reports",
            ));
        }
        [None, None] => reports::compare(paths)?,
        [Some(base), Some(candidate)] => {
            programs::compare([&base, &candidate], &args.programs, &args.progress)?
        }
        [_, candidate] => {
            let [report, program] = [candidate.is_none(), candidate.is_some()]
                .map(|side| paths[usize::from(side)].display());
            return Err(Failure::usage(format!(
                "{program} is a program, but {report} is not: give two programs or two reports"
            )));
        }
    };
    let limit = 1.0 + args.max_slowdown / 100.0;
    let failures: Vec<String> = rows
        .iter()
        .filter_map(|row| Some(format!("{} {}", row.name, row.failure(limit)?)))
        .collect();
    let printed = output::print(render(args, &rows, limit, failures.is_empty()));
    // A closed pipe ends other commands with 0, but must not open the gate.
    if !failures.is_empty() {
        return Err(Failure::check(failures.join("; ")));
    }
    printed
}

fn render(args: &Args, rows: &[Row], limit: f64, passed: bool) -> String {
    let table = Table::new(&Row::HEADER, rows.iter().map(|row| row.cells(limit)));
    let word = if passed { "Passed" } else { "Failed" };
    let mut terms = format!("with a limit of {}% slower.", args.max_slowdown);
    let noisy = rows.iter().filter(|row| row.is_too_noisy(limit)).count();
    if noisy > 0 {
        terms += &format!(" The times of {noisy} of {} cases were too noisy to tell.", rows.len());
    }
    match args.format {
        Format::Text => format!("{}\n{word}, {terms}\n", table.text()),
        Format::Markdown => format!("**{word}**, {terms}\n\n{}", table.markdown()),
        Format::Json => rows.iter().map(|row| json::line(&row.json(limit))).collect(),
    }
}

/// The program that `path` names, or `None` if it is a report.
fn program(path: &Path) -> Outcome<Option<PathBuf>> {
    match (child::find(path).filter(|_| !reports::starts_like_json(path)), path.metadata()) {
        (None, Err(cause)) => {
            Err(Failure::usage(format!("cannot open {}: {cause}", path.display())))
        }
        (program, _) => Ok(program),
    }
}
