//! `nqueens compare`: the gate against slowdowns and wrong counts.
//!
//! | Module | Job |
//! |---|---|
//! | `sides` | Holds a value for the base and one for the candidate |
//! | `cases` | Chooses what two programs are to count |
//! | `unit_table`, `units` | The single units of a large count that the default gate times |
//! | `programs` | Runs two programs in turn |
//! | `reports` | Matches the cases of two saved reports |
//! | `change` | Judges one change in time against the limit |
//! | `comparison` | Gathers the cases' results, and gives the exit code |
//! | `view` | Says what is shown |

mod cases;
mod change;
mod comparison;
mod programs;
mod reports;
mod sides;
mod unit_table;
mod units;
mod view;

use crate::failure::{Failure, Outcome};
use crate::measure::fault::Fault;
use crate::measure::home::without_home;
use crate::measure::report::text_of;
use crate::measure::solver::{self, MARK_IN_HELP};
use crate::show::format::{Audience, ReportFormat};
use change::Limit;
use comparison::{CaseResult, Comparison};
use sides::Sides;
use std::path::{Path, PathBuf};

/// So many bytes at the start of a file tell a program from a report.
const SIGNATURE_BYTES: u64 = 64;

/// Compare two builds, and fail on a slowdown
///
/// It takes two nqueens programs, two saved bench reports, or any two solvers as --commands. It
/// exits with 1 on a slowdown or a wrong count, and with 3 if the times are too noisy for a verdict.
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
    #[arg(id = "command", long = "commands", conflicts_with_all = ["engine", "kernel", "threads"])]
    commands: bool,
    #[command(flatten)]
    judging: solver::Args,
    /// Fail if the candidate lacks a case of the base
    #[arg(long, value_name = "BOOL", action = clap::ArgAction::Set, require_equals = true)]
    #[arg(num_args = 0..=1, default_value = "true", default_missing_value = "true")]
    require_all: bool,
    /// The most that a case may slow down, or grow in steps
    #[arg(long, value_name = "PERCENT", default_value = "5", value_parser = parse_limit)]
    max_slowdown: Limit,
    /// How to print the result; JSON has a line for each case
    #[arg(long, default_value = "text", ignore_case = true)]
    #[arg(value_parser = ReportFormat::without_records())]
    format: ReportFormat,
    #[command(flatten)]
    timing: programs::Args,
    #[command(flatten)]
    cases: cases::Args,
}

fn parse_limit(text: &str) -> Result<Limit, &'static str> {
    match text.trim_end_matches('%').parse() {
        Ok(percent @ 0.0..=1e6) => Ok(Limit { percent }),
        _ => Err("use a percentage of 0 or more, like 5 or 2.5"),
    }
}

pub fn run(args: &Args) -> Outcome {
    let mut comparison = Comparison::new(args.max_slowdown);
    let audience = args.format.audience();
    let outcome = match compare(args, &mut comparison) {
        Ok(()) => comparison.outcome(),
        // A CI job's summary must not be blank, so the fault becomes its only result.
        Err(fault) if audience == Audience::Document => {
            comparison.results = vec![CaseResult::failed("", without_home(&fault.message))];
            Err(fault.tell())
        }
        Err(fault) => return Err(fault.tell()),
    };
    view::of(&comparison, audience).show(args.format, None, outcome)
}

fn compare(args: &Args, comparison: &mut Comparison) -> Result<(), Fault> {
    let paths = Sides {
        base: args.base.as_path(),
        candidate: args.candidate.as_path(),
    };
    if args.commands {
        let lines = [paths.base, paths.candidate].map(|line| line.to_string_lossy().into_owned());
        let solvers = args.judging.solvers(&lines, &lines)?;
        let cases = args.cases.of_solvers(Sides {
            base: &solvers[0],
            candidate: &solvers[1],
        })?;
        return programs::compare(&cases, &args.timing, comparison);
    }
    match (find_program(paths.base)?, find_program(paths.candidate)?) {
        (Some(base), Some(candidate)) => {
            let cases = args.cases.of_builds(&Sides { base, candidate })?;
            programs::compare(&cases, &args.timing, comparison)
        }
        (None, None) if args.cases.any_is_given() => {
            let problem =
                "--size, --engine, --kernel and --threads apply to programs, not to reports";
            Err(Failure::usage(problem).into())
        }
        (None, None) => Ok(reports::compare(paths, args.require_all, comparison)?),
        _ => {
            let problem = "only one is a program: give two programs or two reports";
            Err(Failure::usage(problem).into())
        }
    }
}

/// The program that `path` names, or `None` if it names a report.
fn find_program(path: &Path) -> Outcome<Option<PathBuf>> {
    let name = path.display();
    // A pipe can be read only once, so only a plain file is looked into.
    let signature = if path.is_file() {
        text_of(path, SIGNATURE_BYTES).unwrap_or_default()
    } else {
        String::new()
    };
    // Some file systems mark every file as executable, reports too.
    if signature.trim_start().starts_with('{') {
        return Ok(None);
    }
    if let Some(program) = find_executable(path) {
        return Ok(Some(program));
    }
    if signature.starts_with("\x7fELF") || signature.starts_with("#!") {
        let problem = format!("{name} is a program that may not be run: see chmod +x");
        return Err(Failure::usage(problem));
    }
    match path.metadata() {
        Ok(_) => Ok(None),
        Err(cause) => Err(Failure::usage(format!("cannot open {name}: {cause}"))),
    }
}

/// The executable of that name, with any ending that Windows leaves out. A file in the current
/// folder hides one on PATH.
fn find_executable(path: &Path) -> Option<PathBuf> {
    match which::which(Path::new(".").join(path)) {
        Ok(program) => Some(program),
        Err(_) if path.exists() => None,
        Err(_) => which::which(path).ok(),
    }
}
