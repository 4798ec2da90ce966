//! `nqueens bench`: repeated, checked timings.

mod cases;
mod history;
mod turns;
mod view;

use crate::failure::{Failure, Outcome};
use crate::measure::child::Limits;
use crate::measure::fault::Kind;
use crate::measure::report::{BENCH, Report};
use crate::measure::solver::{self, MARK_IN_HELP};
use crate::measure::{load, machine::Machine};
use crate::running::progress;
use crate::show::{self, svg, view::Format};
use crate::{options, signals};
use std::path::{Path, PathBuf};
use std::sync::atomic::Ordering;
use std::time::Duration;

/// Time engines, threads and other programs
///
/// With no arguments, it takes a 30-second picture of this machine.
#[derive(clap::Args)]
#[command(
    allow_negative_numbers = true,
    after_help = format!("Examples:
  nqueens bench
  nqueens bench 16..19 --threads 1,2,4 --plot bench.svg
  nqueens bench 17 --engine bitmask,color-split --format json > base.json
  nqueens bench 8..12 --command 'python3 solve.py {MARK_IN_HELP}' --command ./mine
  nqueens bench --from base.json --format markdown")
)]
pub struct Args {
    #[command(flatten)]
    cases: cases::Args,
    #[command(flatten)]
    judging: solver::Args,
    /// Timed runs of each case, after a warm-up [default: 3 to 50, as time allows]
    #[arg(long, value_name = "N", value_parser = options::number(1..=100_000))]
    runs: Option<usize>,
    /// Stop a program after this long; it is then left out of the larger sizes
    #[arg(long, value_name = "S", default_value = "60", requires = "command", value_parser = options::seconds)]
    timeout: Duration,
    /// Show a saved JSON report, and run nothing
    #[arg(long, value_name = "REPORT", conflicts_with_all = ["case_options", "solver_options", "runs", "timeout"])]
    from: Option<PathBuf>,
    /// Also draw the times
    #[arg(long, value_name = "FILE.svg", value_parser = svg::path)]
    plot: Option<PathBuf>,
    /// How to print the report; `nqueens compare` and --from read its JSON
    #[arg(long, default_value = "text", ignore_case = true)]
    format: Format,
    #[command(flatten)]
    progress: progress::Args,
}

pub fn run(args: &Args) -> Outcome {
    let report = args.from.as_deref().map_or_else(|| measure(args), read)?;
    let outcome = if args.from.is_some() {
        Ok(())
    } else {
        verdict(&report)
    };
    report
        .warnings()
        .iter()
        .for_each(|warning| show::note(&format!("warning: {warning}")));
    view::of(&report, args.format).show(args.format, args.plot.as_deref(), outcome)
}

fn read(path: &Path) -> Outcome<Report> {
    let report = Report::read(path, BENCH)?.checked()?;
    report
        .cases
        .iter()
        .flat_map(|case| &case.fault)
        .for_each(|fault| show::note(&fault.message));
    Ok(report)
}

fn measure(args: &Args) -> Outcome<Report> {
    let machine = Machine::detect()?;
    let (entries, seconds_each) = cases::choose(&args.cases, &args.judging, machine.threads)?;
    let runs = |seconds: f64| {
        args.runs
            .unwrap_or(((seconds_each / seconds) as usize).clamp(3, 50))
    };
    let display = progress::Display::new(&args.progress, "bench");
    signals::deferred(|stop| {
        let limits = Limits {
            stop,
            timeout: args.timeout,
        };
        let (cases, mut other_load) =
            load::during(|| turns::time(entries, runs, &limits, &display));
        // The solvers' own load looks like another's, so it is taken anew without them.
        if other_load.is_some() && !args.cases.command.is_empty() {
            other_load = load::during(|| std::thread::sleep(load::SHORTEST)).1;
        }
        let cut_short = stop.load(Ordering::Relaxed);
        Ok(Report {
            machine,
            cases,
            cut_short,
            other_load,
            ..Report::default()
        })
    })
}

/// Each fault was told when it happened, so only the exit code is left to give.
fn verdict(report: &Report) -> Outcome {
    let kinds = report
        .cases
        .iter()
        .flat_map(|case| &case.fault)
        .map(|fault| fault.kind);
    let worst = kinds
        .filter(|&kind| kind != Kind::Timeout)
        .map(Kind::exit_code)
        .max();
    let timed = report.timed();
    let unchecked = report
        .cases
        .iter()
        .find(|case| timed.iter().all(|it| it.program != case.program));
    match (worst, unchecked) {
        _ if report.cut_short => Err(Failure::interrupted(String::new())),
        (Some(code), _) => Err(Failure {
            code,
            message: String::new(),
        }),
        (None, Some(case)) => {
            let program = case.program.as_deref().unwrap_or_default();
            Err(Failure {
                code: 3,
                message: format!("no answer of `{program}` was checked"),
            })
        }
        (None, None) => Ok(()),
    }
}
