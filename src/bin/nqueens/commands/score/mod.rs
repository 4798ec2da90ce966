//! `nqueens score`: a machine's speed in points or as one count's time, and a league of saved scores.

mod conditions;
mod kinds;
mod league;
mod phase;
mod points;
mod whole;
mod workload;

use crate::failure::{Failure, Outcome};
use crate::measure::Setting;
use crate::measure::reports::machine::Machine;
use crate::running::progress::{self, Display};
use crate::show::svg::PlotFile;
use crate::show::view::{Format, formats};
use crate::{options, show, signals};
use n_queens::{Engine, Kernel, MAX_SIZE};
use std::path::PathBuf;
use std::time::Duration;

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
  nqueens score --size 21
  nqueens score mine.json yours.json --plot league.svg"
)]
pub struct Args {
    /// Saved JSON scores to rank, in place of measuring
    #[arg(value_name = "REPORT", conflicts_with_all = ["seconds", "threads", "kernel", "label", "size"])]
    reports: Vec<PathBuf>,
    /// How long to run; all threads work for all but at most 10 of these
    #[arg(long, value_name = "S", default_value = "20", value_parser = options::seconds)]
    seconds: Duration,
    /// Time one whole count of this size, in place of points
    #[arg(long, value_name = "N", conflicts_with = "seconds", value_parser = options::number(0..=MAX_SIZE))]
    size: Option<usize>,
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
    /// How to print it; `nqueens score REPORT...` reads its JSON
    #[arg(long, default_value = "text", ignore_case = true)]
    #[arg(value_parser = formats(&[Format::Text, Format::Json, Format::Csv, Format::Markdown]))]
    format: Format,
    #[command(flatten)]
    progress: progress::Args,
}

/// What is to be scored, with the defaults filled in.
struct Entrant {
    label: String,
    machine: Machine,
    kernel: Kernel,
    threads: usize,
}

pub fn run(args: &Args) -> Outcome {
    let file = args.plot.as_deref().map(PlotFile::new).transpose()?;
    if !args.reports.is_empty() {
        return league::read(&args.reports)?.show(args.format, file, Ok(()));
    }
    let machine = Machine::detect()?;
    let entrant = Entrant {
        label: args.label.clone().unwrap_or_else(|| machine.cpu_model()),
        kernel: Setting::real_kernel(Engine::Bitmask, args.kernel)?,
        threads: if args.workers.threads == 0 { machine.threads } else { args.workers.threads },
        machine,
    };
    let (view, conditions) = signals::deferred(|stop| {
        let display = &Display::new(&args.progress, "score");
        match args.size {
            None => points::measure(entrant, args.seconds, stop, display)
                .map(|it| (it.view(), it.conditions)),
            Some(size) => {
                whole::measure(entrant, size, stop, display).map(|it| (it.view(), it.conditions))
            }
        }
    })?;
    // These formats go to a file, where nobody would see the warnings in time.
    if matches!(args.format, Format::Json | Format::Csv) {
        conditions.warnings.iter().for_each(|warning| show::note(&format!("warning: {warning}")));
    }
    let outcome =
        if conditions.cut_short { Err(Failure::interrupted(String::new())) } else { Ok(()) };
    view.show(args.format, file, outcome)
}
