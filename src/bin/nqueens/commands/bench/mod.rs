//! `nqueens bench`: repeated, checked timings.

mod cases;
mod measure;
mod plot;
mod render;
pub mod report;

use crate::common::failure::Outcome;
use crate::common::options;
use crate::common::options::sizes::Sizes;
use crate::common::output;
use crate::common::output::plot::PlotFile;
use crate::common::reports::machine::Machine;
use crate::common::running::progress;
use n_queens::{Engine, Kernel};
use report::Report;
use std::path::PathBuf;

/// Time engines, kernels and threads
///
/// With no arguments, it takes a 30-second picture of this machine.
#[derive(clap::Args)]
#[command(
    allow_negative_numbers = true,
    after_help = "Examples:
  nqueens bench
  nqueens bench 16..19 --threads 1,2,4 --plot bench.svg
  nqueens bench 17 --engine bitmask,color-split --format json > base.json"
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
    /// Also draw time against n, and speed-up against threads
    #[arg(long, value_name = "FILE.svg")]
    plot: Option<PathBuf>,
    /// How to print the report
    #[arg(long, default_value = "text", ignore_case = true)]
    format: render::Format,
    #[command(flatten)]
    progress: progress::Args,
}

pub fn run(args: &Args) -> Outcome {
    let machine = Machine::detect()?;
    let sweep = cases::choose(args, machine.threads)?;
    let file = args.plot.as_deref().map(PlotFile::new).transpose()?;
    let display = progress::Display::new(&args.progress, "bench");
    let report = Report::new(machine, measure::all(&sweep, args.runs, display)?);
    let printed = output::print(render::render(&report, args.format));
    file.map_or(Ok(()), |file| plot::draw(&file, &report)).and(printed)
}
