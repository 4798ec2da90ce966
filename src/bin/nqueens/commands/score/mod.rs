//! `nqueens score`: a machine's speed as two numbers, and a league table of saved scores.

mod measure;
mod plot;
mod render;
mod report;
mod workload;

use crate::common::failure::Outcome;
use crate::common::options;
use crate::common::output;
use crate::common::output::plot::PlotFile;
use crate::common::reports::machine::Machine;
use crate::common::reports::stored;
use crate::common::running::progress;
use measure::Phase;
use n_queens::Kernel;
use report::Report;
use std::path::PathBuf;
use std::time::{Duration, Instant};
use workload::Workload;

/// One thread gets half of the time, but no more than this: a long run is for loading all of them.
const LONGEST_ALONE: Duration = Duration::from_secs(10);

/// Rate this machine in 20 seconds, or rank saved scores
///
/// With more --seconds it tests the machine's stability.
#[derive(clap::Args)]
#[command(
    allow_negative_numbers = true,
    after_help = "Examples:
  nqueens score
  nqueens score --label 'My workstation' --format json > mine.json
  nqueens score --seconds 600 --plot stability.svg
  nqueens score mine.json yours.json --plot league.svg"
)]
pub struct Args {
    /// Saved JSON scores to rank, in place of measuring
    #[arg(value_name = "REPORT", conflicts_with_all = ["seconds", "threads", "kernel", "label"])]
    reports: Vec<PathBuf>,
    /// How long to run; all threads work for all but at most 10 of these
    #[arg(long, value_name = "S", default_value = "20", value_parser = options::seconds)]
    seconds: Duration,
    #[command(flatten)]
    workers: options::Threads,
    /// The instruction set; auto is the best that this CPU has
    #[arg(long, default_value = "auto", ignore_case = true, value_parser = options::kernel())]
    kernel: Kernel,
    /// What to call this machine [default: its CPU]
    #[arg(long, value_name = "NAME", allow_hyphen_values = true)]
    label: Option<String>,
    /// Also draw the rate against time, or the saved scores as bars
    #[arg(long, value_name = "FILE.svg")]
    plot: Option<PathBuf>,
    /// How to print it
    #[arg(long, default_value = "text", ignore_case = true)]
    format: render::Format,
    #[command(flatten)]
    progress: progress::Args,
}

pub fn run(args: &Args) -> Outcome {
    let file = args.plot.as_deref().map(PlotFile::new).transpose()?;
    // A closed pipe must not cost the plot.
    let (printed, drawn) = if args.reports.is_empty() {
        let report = measure(args)?;
        let printed = output::print(render::score(&report, args.format));
        (printed, file.map(|file| plot::rates(&file, &report)))
    } else {
        let league = league(&args.reports)?;
        let printed = output::print(render::league(&league, args.format));
        (printed, file.map(|file| plot::league(&file, &league)))
    };
    drawn.unwrap_or(Ok(())).and(printed)
}

fn measure(args: &Args) -> Outcome<Report> {
    let machine = Machine::detect()?;
    let threads = if args.workers.threads == 0 { machine.threads } else { args.workers.threads };
    let workload = Workload::new(args.kernel)?;
    let (started, display) = (Instant::now(), progress::Display::new(&args.progress, "score"));
    let phase = |threads, length| {
        Phase { threads, length }.run(&|| workload.count(), &|rate| {
            let (elapsed, name) = (started.elapsed(), render::threads_name(threads));
            display.set_detail(rate.map(|rate| format!("{name}: {rate:.1} points")));
            let fraction = elapsed.div_duration_f64(args.seconds).min(0.999);
            display.show(fraction, elapsed, Some(args.seconds.saturating_sub(elapsed)));
        })
    };
    let alone = LONGEST_ALONE.min(args.seconds / 2);
    let samples = [phase(1, alone)?, phase(threads, args.seconds - alone)?];
    let label = args.label.clone().unwrap_or_else(|| machine.cpu_model());
    Ok(Report::new(label, machine, workload.kernel, threads, samples))
}

/// The reports, best first.
fn league(paths: &[PathBuf]) -> Outcome<Vec<Report>> {
    let mut league: Vec<Report> = paths
        .iter()
        .map(|path| stored::read(path).map(Report::completed))
        .collect::<Outcome<_>>()?;
    league.sort_by(|one, other| other.all_threads.total_cmp(&one.all_threads));
    report::warning(&league).inspect(|warning| output::note(warning));
    Ok(league)
}
