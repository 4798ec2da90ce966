//! `nqueens bench`: repeated, checked timings.
//!
//! The module `cases` chooses what to time, and `turns` times it. The samples make a report, as do
//! the files of `--from`. From reports, `figures` works out what `view` shows.

mod cases;
mod charts;
mod figures;
mod format;
mod history;
mod names;
mod table;
mod threads;
mod turns;
mod view;

use crate::failure::{Failure, Outcome};
use crate::measure::child::RunLimits;
use crate::measure::fault::{FaultKind, FaultLog};
use crate::measure::report::{BenchReport, Conditions};
use crate::measure::solver::{self, MARK_IN_HELP};
use crate::measure::{load, machine::Machine};
use crate::running::progress::{self, Display};
use crate::show::format::Audience;
use crate::show::plot_file::{self, PlotFile};
use crate::{options, show, signals};
use figures::Results;
use format::BenchFormat;
use std::path::PathBuf;
use std::sync::atomic::Ordering;
use std::time::Duration;
use turns::RunCount;

/// The exit code for a program of which no answer could be checked.
const NO_EVIDENCE: u8 = 3;

/// Time engines, threads and other programs
///
/// With no arguments, it takes a 30-second picture of this machine.
#[derive(clap::Args)]
#[command(
    allow_negative_numbers = true,
    after_help = format!("Examples:
  nqueens bench
  nqueens bench 19 --threads sweep --plot scaling.svg
  nqueens bench 19 --threads sweep --label Laptop --format json > laptop.json
  nqueens bench --from laptop.json --from server.json --plot both.svg
  nqueens bench 17 --engine bitmask,color-split --format markdown
  nqueens bench 8..12 --command 'python3 solve.py {MARK_IN_HELP}' --command ./mine")
)]
pub struct Args {
    #[command(flatten)]
    cases: cases::Args,
    #[command(flatten)]
    judging: solver::Args,
    /// Timed runs of each case; a warm-up comes first [default: 3 to 50, as time allows]
    #[arg(long, value_name = "N", value_parser = options::number(1..=100_000))]
    runs: Option<usize>,
    /// Stop a program after this long; it is then left out of the larger sizes
    #[arg(long, value_name = "S", default_value = "60", requires = "command", value_parser = options::seconds)]
    timeout: Duration,
    /// What to call this machine; with --from, give one for each report [default: its CPU]
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    label: Vec<String>,
    /// Show saved JSON reports together; nothing is run
    #[arg(long, value_name = "REPORT", num_args = 1..)]
    #[arg(conflicts_with_all = ["case_options", "solver_options", "runs", "timeout"])]
    from: Vec<PathBuf>,
    /// Also draw the times and the speed-ups
    #[arg(long, value_name = "FILE.svg", value_parser = plot_file::parse_name)]
    plot: Option<PathBuf>,
    /// How to print the report; `nqueens compare` and --from read its JSON
    #[arg(long, default_value = "text", ignore_case = true)]
    format: BenchFormat,
    #[command(flatten)]
    progress: progress::Args,
}

pub fn run(args: &Args) -> Outcome {
    check_options(args)?;
    let plot = match &args.plot {
        Some(name) => Some(PlotFile::check(name, &args.from)?),
        None => None,
    };
    if args.from.is_empty() {
        let report = measure(args)?;
        let outcome = outcome_of(&report);
        show_reports(&[report], args.format, plot.as_ref(), outcome)
    } else {
        show_reports(&read_reports(args)?, args.format, plot.as_ref(), Ok(()))
    }
}

/// Checks the rules between options that clap cannot express.
fn check_options(args: &Args) -> Outcome {
    let machines = args.from.len().max(1);
    if !args.label.is_empty() && args.label.len() != machines {
        return Err(Failure::usage(
            "give one --label, or with --from one for each report",
        ));
    }
    if machines > 1 && matches!(args.format, BenchFormat::History(_)) {
        return Err(Failure::usage(
            "that --format keeps the history of one machine: give it one report at a time",
        ));
    }
    Ok(())
}

fn show_reports(
    reports: &[BenchReport],
    format: BenchFormat,
    plot: Option<&PlotFile>,
    outcome: Outcome,
) -> Outcome {
    let all_results = Results::of_each(reports);
    // A terminal has the warnings below the table.
    if format.audience() != Audience::Terminal {
        for warning in Results::warnings_of_all(&all_results) {
            show::warn(&warning);
        }
    }
    let view = view::of(&all_results, format.audience());
    match format {
        BenchFormat::Report(format) => view.show(format, plot, outcome),
        BenchFormat::History(format) => {
            view.show_as(&format.render(&all_results[0]), plot, outcome)
        }
    }
}

/// Reads the reports of `--from`, gives each a label of its own, and prints their faults.
fn read_reports(args: &Args) -> Outcome<Vec<BenchReport>> {
    let mut reports: Vec<BenchReport> = Vec::new();
    let mut labels = names::UniqueNames::default();
    for (index, path) in args.from.iter().enumerate() {
        let mut report = BenchReport::read(path)?;
        if reports
            .iter()
            .any(|other| other.has_programs() != report.has_programs())
        {
            return Err(Failure::usage(format!(
                "{} is of another kind: reports of --command are shown only with each other",
                path.display()
            )));
        }
        let given_label = args.label.get(index).cloned();
        let label = given_label.unwrap_or_else(|| report.conditions.label());
        report.conditions.set_label(labels.take(&label));
        reports.push(report);
    }
    for results in Results::of_each(&reports) {
        let mut log = FaultLog::default();
        for case in &results.report.cases {
            let Some(fault) = &case.fault else { continue };
            let program = case.program.as_deref().unwrap_or(&case.name);
            for line in log.lines_to_print(program, fault) {
                show::note(&results.attribute(&line));
            }
        }
    }
    Ok(reports)
}

fn measure(args: &Args) -> Outcome<BenchReport> {
    let mut conditions = Conditions::new(Machine::detect()?, args.label.first().cloned());
    let selection = cases::choose(&args.cases, &args.judging, conditions.machine.threads)?;
    let run_count = match args.runs {
        Some(runs) => RunCount::Exactly(runs),
        None => RunCount::ToFill(selection.seconds_per_case),
    };
    let display = Display::new(&args.progress, "bench");
    signals::deferred(|stop| {
        let limits = RunLimits {
            stop,
            timeout: args.timeout,
        };
        let (cases, other_load) =
            load::during(|| turns::time(selection.entries, run_count, &limits, &display));
        conditions.other_load = other_load;
        // The solvers' own load looks like another's, so it is taken anew without them.
        if other_load.is_some() && !args.cases.command.is_empty() {
            let ((), idle_load) = load::during(|| std::thread::sleep(load::SHORTEST));
            conditions.other_load = idle_load;
        }
        conditions.cut_short = stop.load(Ordering::Relaxed);
        Ok(BenchReport { conditions, cases })
    })
}

/// How a measurement ends. Each fault was printed when it happened, so it only sets the exit code.
fn outcome_of(report: &BenchReport) -> Outcome {
    if report.conditions.cut_short {
        return Err(Failure::interrupted(String::new()));
    }
    // Every solver is too slow at some size, so a timeout is no failure.
    let faults = report.cases.iter().flat_map(|case| &case.fault);
    let failures = faults.filter(|fault| fault.kind != FaultKind::Timeout);
    if let Some(code) = failures.map(|fault| fault.kind.exit_code()).max() {
        return Err(Failure {
            code,
            message: String::new(),
        });
    }
    let timed = report.timed();
    for case in report.faulty() {
        let was_checked = timed.iter().any(|other| other.program == case.program);
        if !was_checked {
            let program = case.program.as_deref().unwrap_or_default();
            return Err(Failure {
                code: NO_EVIDENCE,
                message: format!("no answer of `{program}` was checked"),
            });
        }
    }
    Ok(())
}
