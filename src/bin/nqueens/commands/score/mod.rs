//! `nqueens score`: a machine's speed in points or as one count's time, and a league of saved scores.

mod conditions;
mod league;
mod measure;
mod plot;
mod render;
mod report;
mod whole;
mod workload;

use crate::common::failure::{Failure, Outcome};
use crate::common::output::plot::PlotFile;
use crate::common::reports::machine::Machine;
use crate::common::running::progress::{self, Display};
use crate::common::timing::Setting;
use crate::common::{options, output, signals};
use conditions::{Conditions, LoadMeter};
use league::League;
use measure::Phase;
use n_queens::{Engine, Kernel, MAX_SIZE};
use render::Format;
use report::Report;
use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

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
    /// How to print it
    #[arg(long, default_value = "text", ignore_case = true)]
    format: Format,
    #[command(flatten)]
    progress: progress::Args,
}

pub fn run(args: &Args) -> Outcome {
    let file = args.plot.as_deref().map(PlotFile::new).transpose()?;
    // A closed pipe must not cost the plot.
    let show = |text: String, draw: &dyn Fn(&PlotFile) -> Outcome| {
        let printed = output::print(text);
        file.as_ref().map_or(Ok(()), draw).and(printed)
    };
    if !args.reports.is_empty() {
        let league = League::read(&args.reports)?;
        league.warning().inspect(|warning| output::note(warning));
        return show(render::league(&league, args.format), &|file| plot::league(file, &league));
    }
    let (shown, conditions) = match args.size {
        None => {
            let report = signals::deferred(|stop| points(args, stop))?;
            let text = render::score(&report, args.format);
            (show(text, &|file| plot::rates(file, &report)), report.conditions)
        }
        Some(size) => {
            let report = signals::deferred(|stop| whole_count(args, size, stop))?;
            let text = render::whole_score(&report, args.format);
            (show(text, &|file| plot::time(file, &report)), report.conditions)
        }
    };
    // These formats go to a file, where nobody would see the warnings in time.
    if matches!(args.format, Format::Json | Format::Csv) {
        conditions.warnings.iter().for_each(|warning| output::note(&format!("warning: {warning}")));
    }
    match shown {
        Err(failure) if failure.code != 0 => Err(failure),
        _ if conditions.cut_short => Err(Failure::interrupted(String::new())),
        shown => shown,
    }
}

impl Args {
    /// The label, the threads and the kernel, with their defaults filled in.
    fn resolved(&self, machine: &Machine) -> Outcome<(String, usize, Kernel)> {
        let label = self.label.clone().unwrap_or_else(|| machine.cpu_model());
        let threads =
            if self.workers.threads == 0 { machine.threads } else { self.workers.threads };
        Ok((label, threads, Setting::real_kernel(Engine::Bitmask, self.kernel)?))
    }
}

fn points(args: &Args, stop: &AtomicBool) -> Outcome<Report> {
    let machine = Machine::detect()?;
    let (label, threads, kernel) = args.resolved(&machine)?;
    // A warm-up.
    workload::count(kernel)?;
    let meter = LoadMeter::start();
    let (started, display) = (Instant::now(), Display::new(&args.progress, "score"));
    let phase = |threads, length| {
        Phase { threads, length }.run(stop, &|| workload::count(kernel), &|rate| {
            let (elapsed, name) = (started.elapsed(), render::threads_name(threads));
            display.set_detail(rate.map(|rate| format!("{name}: {rate:.1} points")));
            let fraction = elapsed.div_duration_f64(args.seconds).min(0.999);
            display.show(fraction, elapsed, Some(args.seconds.saturating_sub(elapsed)));
        })
    };
    let alone = LONGEST_ALONE.min(args.seconds / 2);
    let samples = [phase(1, alone)?, phase(threads, args.seconds - alone)?];
    let (cut_short, other_load) =
        (stop.load(Ordering::Relaxed), meter.and_then(LoadMeter::other_load));
    let conditions = Conditions { cut_short, other_load, ..Conditions::default() };
    Ok(Report::new(label, machine, kernel, threads, samples, conditions))
}

fn whole_count(args: &Args, size: usize, stop: &AtomicBool) -> Outcome<whole::Report> {
    if n_queens::published_total(size).is_none() {
        return Err(Failure::usage(format!(
            "n = {size} has no published total to check a score by"
        )));
    }
    let machine = Machine::detect()?;
    let (label, threads, kernel) = args.resolved(&machine)?;
    let setting = Setting { engine: Engine::Auto, kernel, size, threads };
    whole::measure(label, machine, setting, stop, &Display::new(&args.progress, "score"))
}
