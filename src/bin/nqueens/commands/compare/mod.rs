//! `nqueens compare`: the gate against slowdowns and wrong counts.

mod programs;
mod reports;
mod verdict;
mod view;

use crate::failure::{Failure, Outcome};
use crate::measure::solver::{self, MARK_IN_HELP};
use crate::running::progress;
use crate::show;
use crate::show::view::{Format, formats};
use std::path::{Path, PathBuf};
use verdict::Row;
use view::Comparison;

/// Compare two builds, and fail on a slowdown
///
/// It takes two nqueens programs, two saved bench reports, or any two solvers as --commands. It
/// exits with 1 on a slowdown or a wrong count.
#[derive(clap::Args)]
#[command(
    allow_negative_numbers = true,
    after_help = format!("Examples:
  nqueens compare old/nqueens new/nqueens
  nqueens compare base.json new.json --max-slowdown 10 --format markdown
  nqueens compare --commands 'old/solve {MARK_IN_HELP}' 'new/solve {MARK_IN_HELP}' --size 12")
)]
pub struct Args {
    /// The program or report to compare against
    base: PathBuf,
    /// The program or report on trial
    candidate: PathBuf,
    #[arg(help = solver::help("Take the two as any solvers' command lines"))]
    #[arg(long, conflicts_with_all = ["engine", "kernel", "threads"])]
    commands: bool,
    /// Fail if the candidate lacks a case of the base
    #[arg(long)]
    require_all: bool,
    /// The most that a case may slow down, or grow in steps
    #[arg(long, value_name = "PERCENT", default_value = "5", value_parser = percent)]
    max_slowdown: f64,
    /// How to print the result; JSON has a line for each case
    #[arg(long, default_value = "text", ignore_case = true)]
    #[arg(value_parser = formats(&[Format::Text, Format::Markdown, Format::Json]))]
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
    let (rows, lost) = measure(args)?;
    let limit = 1.0 + args.max_slowdown / 100.0;
    let mut failures: Vec<String> = rows
        .iter()
        .filter_map(|row| Some(format!("{} {}", row.name, row.failure(limit)?)))
        .collect();
    if !lost.is_empty() {
        let loss = format!("the candidate lacks {}", lost.join(", "));
        if args.require_all { failures.push(loss) } else { show::note(&loss) }
    }
    let (max_slowdown, passed) = (args.max_slowdown, failures.is_empty());
    let comparison = Comparison { rows, lost, limit, max_slowdown, passed };
    let outcome = if passed { Ok(()) } else { Err(Failure::check(failures.join("; "))) };
    comparison.view().show(args.format, None, outcome)
}

/// The rows, and the names of the cases that the candidate has lost.
fn measure(args: &Args) -> Outcome<(Vec<Row>, Vec<String>)> {
    let paths = [args.base.as_path(), args.candidate.as_path()];
    let in_pairs =
        |trials| Ok((programs::compare(trials, &args.programs, &args.progress)?, Vec::new()));
    if args.commands {
        return in_pairs(vec![args.programs.command_trial(paths)?]);
    }
    match [program(paths[0])?, program(paths[1])?] {
        [None, None] if args.programs.has_cases() => Err(Failure::usage(
            "--size, --engine, --kernel and --threads apply to programs, not to reports",
        )),
        [None, None] => reports::compare(paths, args.require_all),
        [Some(base), Some(candidate)] => in_pairs(args.programs.trials(&[base, candidate])?),
        [_, candidate] => {
            let [report, program] = [candidate.is_none(), candidate.is_some()]
                .map(|side| paths[usize::from(side)].display());
            Err(Failure::usage(format!(
                "{program} is a program, but {report} is not: give two programs or two reports"
            )))
        }
    }
}

/// The program that `path` names, with any ending that Windows leaves out. A file of that name here
/// comes before one on PATH.
fn find(path: &Path) -> Option<PathBuf> {
    let on_path = || which::which(path).ok().filter(|_| !path.exists());
    which::which(Path::new(".").join(path)).ok().or_else(on_path)
}

/// The program that `path` names, or `None` if it is a report.
fn program(path: &Path) -> Outcome<Option<PathBuf>> {
    match (find(path).filter(|_| !reports::starts_like_json(path)), path.metadata()) {
        (None, Err(cause)) => {
            Err(Failure::usage(format!("cannot open {}: {cause}", path.display())))
        }
        (program, _) => Ok(program),
    }
}
