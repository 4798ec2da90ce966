//! `nqueens score`: a machine's speed in points or as one count's time, and a league of saved scores.

mod figures;
mod measure;
mod phase;
mod view;
mod workload;

use crate::failure::{Failure, Outcome};
use crate::measure::report::{Report, SCORE};
use crate::measure::subject::Setting;
use crate::measure::{load, machine::Machine};
use crate::running::progress::{self, Display};
use crate::show::svg;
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
    #[arg(long, value_name = "FILE.svg", value_parser = svg::path)]
    plot: Option<PathBuf>,
    /// How to print it; `nqueens score REPORT...` reads its JSON
    #[arg(long, default_value = "text", ignore_case = true)]
    #[arg(value_parser = formats(&[Format::Text, Format::Json, Format::Csv, Format::Markdown]))]
    format: Format,
    #[command(flatten)]
    progress: progress::Args,
}

pub fn run(args: &Args) -> Outcome {
    if !args.reports.is_empty() {
        return view::league(read(&args.reports)?).show(args.format, args.plot.as_deref(), Ok(()));
    }
    let machine = Machine::detect()?;
    let threads = if args.workers.threads == 0 {
        machine.threads
    } else {
        args.workers.threads
    };
    let setting = workload::setting(Setting::real_kernel(Engine::Bitmask, args.kernel)?, threads);
    let (report, other_load) = signals::deferred(|stop| {
        let display = &Display::new(&args.progress, "score");
        load::during(|| match args.size {
            None => measure::points(setting, args.seconds, stop, display),
            Some(size) => {
                measure::whole(Setting { size, ..setting }, machine.threads, stop, display)
            }
        })
    });
    let label = Some(args.label.clone().unwrap_or_else(|| machine.cpu_model()));
    let report = Report {
        label,
        machine,
        other_load,
        ..report?
    };
    // These formats go to a file, where nobody would see the warnings in time.
    if matches!(args.format, Format::Json | Format::Csv) {
        report
            .warnings()
            .iter()
            .for_each(|warning| show::note(&format!("warning: {warning}")));
    }
    let outcome = if report.cut_short {
        Err(Failure::interrupted(String::new()))
    } else {
        Ok(())
    };
    view::own(&report).show(args.format, args.plot.as_deref(), outcome)
}

/// Scores of one kind, each of which can be ranked.
fn read(paths: &[PathBuf]) -> Outcome<Vec<Report>> {
    let mut reports: Vec<Report> = Vec::new();
    for path in paths {
        let refuse = |cause| Err(Failure::usage(format!("{} {cause}", path.display())));
        let report = Report::read(path, SCORE)?;
        match &report.cases[..] {
            [whole]
                if whole.count.is_some() && whole.count != n_queens::published_total(whole.n) =>
            {
                return refuse("is damaged: its count is not the published total");
            }
            cases
                if cases.iter().any(|it| it.samples.is_empty())
                    || cases.len() == 1 && cases[0].count.is_none() =>
            {
                return refuse("was cut short before it had a score to rank");
            }
            cases if reports.iter().any(|other| other.cases.len() != cases.len()) => {
                return refuse("is of another kind: points do not rank with the times of --size");
            }
            _ => reports.push(report),
        }
    }
    Ok(reports)
}
