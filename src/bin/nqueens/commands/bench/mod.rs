//! `nqueens bench`: repeated, checked timings.

mod cases;
mod measure;
mod view;

use crate::failure::{Failure, Outcome};
use crate::measure::Timer;
use crate::measure::fault::Kind;
use crate::measure::reports::bench::Report;
use crate::measure::reports::machine::Machine;
use crate::measure::reports::stored;
use crate::measure::solver::{self, MARK_IN_HELP};
use crate::options;
use crate::options::sizes::Sizes;
use crate::running::progress;
use crate::show;
use crate::show::svg::PlotFile;
use crate::show::view::Format;
use crate::signals;
use n_queens::{Engine, Kernel};
use std::path::{Path, PathBuf};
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
    /// Board sizes: 18, a range like 14..18, or a list like 16,18 [default: one for each engine]
    sizes: Vec<Sizes>,
    /// Thread counts, like 1,2,4; 0 means all [default: 0]
    #[arg(short, long, value_name = "LIST", value_delimiter = ',', value_parser = options::threads())]
    threads: Vec<usize>,
    /// Engines [default: auto with sizes, else both tuned ones]
    #[arg(long, value_name = "LIST", value_delimiter = ',', ignore_case = true, value_parser = options::engine())]
    engine: Vec<Engine>,
    /// Kernels [default: auto]
    #[arg(long, value_name = "LIST", value_delimiter = ',', ignore_case = true, value_parser = options::kernel())]
    kernel: Vec<Kernel>,
    /// Timed runs of each case, after a warm-up [default: 3 to 50, as time allows]
    #[arg(long, value_name = "N", value_parser = options::number(1..=100_000))]
    runs: Option<usize>,
    #[arg(long, value_name = "CMD", help = solver::help("Other solvers to time"))]
    command: Vec<String>,
    /// What to call a command; give one for each
    #[arg(long, requires = "command", allow_hyphen_values = true)]
    name: Vec<String>,
    /// Stop a program after this long; it is then left out of the larger sizes
    #[arg(long, value_name = "S", default_value = "60", requires = "command", value_parser = options::seconds)]
    timeout: Duration,
    /// Show a saved JSON report, and run nothing
    #[arg(long, value_name = "REPORT", conflicts_with_all = ["sizes", "threads", "engine", "kernel", "runs", "command", "name", "timeout"])]
    from: Option<PathBuf>,
    /// Also draw the times
    #[arg(long, value_name = "FILE.svg")]
    plot: Option<PathBuf>,
    /// How to print the report; `nqueens compare` and --from read its JSON
    #[arg(long, default_value = "text", ignore_case = true)]
    format: Format,
    #[command(flatten)]
    progress: progress::Args,
}

pub fn run(args: &Args) -> Outcome {
    let file = args.plot.as_deref().map(PlotFile::new).transpose()?;
    let report = args.from.as_deref().map_or_else(|| measure(args), read)?;
    let verdict = if args.from.is_some() { Ok(()) } else { verdict(&report) };
    view::of(&report).show(args.format, file, verdict)
}

fn measure(args: &Args) -> Outcome<Report> {
    let machine = Machine::detect()?;
    let sweep = cases::choose(args, machine.threads)?;
    let display = progress::Display::new(&args.progress, "bench");
    Ok(signals::deferred(|stop| {
        measure::all(machine, &sweep, args.runs, &Timer { stop, timeout: args.timeout }, &display)
    }))
}

fn read(path: &Path) -> Outcome<Report> {
    let report: Report = stored::read(path)?;
    report.cases.iter().try_for_each(|case| n_queens::check(case.n, case.count))?;
    report.faults.iter().for_each(|faulty| show::note(&faulty.fault.message));
    if report.cut_short {
        show::note(view::CUT_SHORT);
    }
    Ok(report.summarized())
}

/// Each fault was told when it happened, so only the exit code is left to give.
fn verdict(report: &Report) -> Outcome {
    if report.cut_short {
        return Err(Failure::interrupted(view::CUT_SHORT.into()));
    }
    let kinds = report.faults.iter().map(|faulty| faulty.fault.kind);
    let worst = kinds.filter(|&kind| kind != Kind::Timeout).map(Kind::exit_code).max();
    worst.map_or(Ok(()), |code| Err(Failure { code, message: String::new() }))
}
