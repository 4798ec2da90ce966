//! `nqueens compare`: the gate against slowdowns and wrong counts.

mod programs;
mod reports;
mod verdict;
mod view;

use crate::failure::{Failure, Outcome};
use crate::measure::fault::{Fault, without_home};
use crate::measure::report::text_of;
use crate::measure::solver::{self, MARK_IN_HELP};
use crate::show::view::{Format, formats};
use std::path::{Path, PathBuf};
use verdict::{Comparison, Row};

/// Compare two builds, and fail on a slowdown
///
/// It takes two nqueens programs, two saved bench reports, or any two solvers as --commands. It
/// exits with 1 on a slowdown or a wrong count, and with 3 if noise leaves a slowdown in doubt.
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
    #[arg(long, value_name = "PERCENT", default_value = "5", value_parser = percent)]
    max_slowdown: f64,
    /// How to print the result; JSON has a line for each case
    #[arg(long, default_value = "text", ignore_case = true)]
    #[arg(value_parser = formats(&[Format::Text, Format::Markdown, Format::Json]))]
    format: Format,
    #[command(flatten)]
    programs: programs::Args,
}

fn percent(text: &str) -> Result<f64, &'static str> {
    let percent = text
        .trim_end_matches('%')
        .parse()
        .ok()
        .filter(|p: &f64| (0.0..=1e6).contains(p));
    percent.ok_or("use a percentage of 0 or more, like 5 or 2.5")
}

pub fn run(args: &Args) -> Outcome {
    let mut comparison = Comparison::new(args.max_slowdown);
    let outcome = match compare(args, &mut comparison) {
        Ok(()) => comparison.outcome(),
        // A job's summary must not be blank.
        Err(fault) if args.format == Format::Markdown => {
            comparison.rows = vec![Row::failed("", without_home(&fault.message))];
            Err(fault.into())
        }
        Err(fault) => return Err(fault.into()),
    };
    view::of(&comparison, args.format).show(args.format, None, outcome)
}

fn compare(args: &Args, comparison: &mut Comparison) -> Result<(), Fault> {
    let paths = [args.base.as_path(), args.candidate.as_path()];
    let pairs = if args.commands {
        let lines = paths.map(|line| line.to_string_lossy().into_owned());
        args.programs
            .solvers(&args.judging.solvers(&lines, &lines)?)
    } else {
        match [program(paths[0])?, program(paths[1])?] {
            [Some(base), Some(candidate)] => args.programs.builds([base, candidate]),
            [None, None] if args.programs.has_cases() => Err(Failure::usage(
                "--size, --engine, --kernel and --threads apply to programs, not to reports",
            )),
            [None, None] => return Ok(reports::compare(paths, args.require_all, comparison)?),
            _ => Err(Failure::usage(
                "only one is a program: give two programs or two reports",
            )),
        }
    };
    programs::compare(&pairs?, &args.programs, comparison)
}

/// The program that `path` names, with any ending that Windows leaves out, or `None` for a report.
/// A file of that name here comes before one on PATH.
fn program(path: &Path) -> Outcome<Option<PathBuf>> {
    let on_path = || which::which(path).ok().filter(|_| !path.exists());
    let program = which::which(Path::new(".").join(path))
        .ok()
        .or_else(on_path);
    // A pipe can be read only once.
    let start = if path.is_file() {
        text_of(path, 64).unwrap_or_default()
    } else {
        String::new()
    };
    if program.is_none() && (start.starts_with("\x7fELF") || start.starts_with("#!")) {
        let name = path.display();
        return Err(Failure::usage(format!(
            "{name} is a program that may not be run: see chmod +x"
        )));
    } else if let (None, Err(cause)) = (&program, path.metadata()) {
        return Err(Failure::usage(format!(
            "cannot open {}: {cause}",
            path.display()
        )));
    }
    // Some file systems mark every file as executable.
    Ok(program.filter(|_| !start.trim_start().starts_with('{')))
}
