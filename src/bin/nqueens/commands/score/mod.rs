//! `nqueens score`: a machine's speed in points or as one count's time, and a league of saved scores.
//!
//! The module `measure` takes either kind of score, with `workload` and `phase`. The modules
//! `points` and `whole_count` say what each kind shows, and `view` lays that out.

mod measure;
mod phase;
mod points;
mod view;
mod whole_count;
mod workload;

use crate::failure::{Failure, Outcome};
use crate::measure::machine::Machine;
use crate::measure::report::{Conditions, ScoreReport};
use crate::measure::subject::Setting;
use crate::running::progress::{self, Display};
use crate::show::format::{Audience, ReportFormat};
use crate::show::plot_file::{self, PlotFile};
use crate::show::view::View;
use crate::signals::SuspensionWatch;
use crate::{options, show, signals};
use measure::Scorer;
use n_queens::{Engine, Kernel};
use std::path::{Path, PathBuf};
use std::sync::atomic::AtomicBool;
use std::time::Duration;
use view::Score;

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
    #[arg(long, value_name = "N", conflicts_with = "seconds", value_parser = whole_count::parse_size)]
    size: Option<usize>,
    #[command(flatten)]
    workers: options::ThreadsOption,
    /// The instruction set; auto is the best that this CPU has
    #[arg(long, default_value = "auto", ignore_case = true, value_parser = options::kernel())]
    kernel: Kernel,
    /// What to call this machine [default: its CPU]
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    label: Option<String>,
    /// Also draw the rate against time, or the saved scores as bars
    #[arg(long, value_name = "FILE.svg", value_parser = plot_file::parse_name)]
    plot: Option<PathBuf>,
    /// How to print it; `nqueens score REPORT...` reads its JSON
    #[arg(long, default_value = "text", ignore_case = true)]
    format: ReportFormat,
    #[command(flatten)]
    progress: progress::Args,
}

pub fn run(args: &Args) -> Outcome {
    let plot = match &args.plot {
        Some(name) => Some(PlotFile::check(name, &args.reports)?),
        None => None,
    };
    if !args.reports.is_empty() {
        return league(args)?.show(args.format, plot.as_ref(), Ok(()));
    }
    match signals::deferred(|stop| take_score(args, stop))? {
        ScoreReport::Points(report) => show_own(&report, args.format, plot.as_ref()),
        ScoreReport::WholeCount(report) => {
            let shown = show_own(&report, args.format, plot.as_ref());
            if let Some(advice) = whole_count::advice(&report) {
                show::note(&advice);
            }
            shown
        }
    }
}

/// Measures the machine, and starts again whenever the process was suspended meanwhile.
fn take_score(args: &Args, stop: &AtomicBool) -> Outcome<ScoreReport> {
    let kernel = Setting::real_kernel(Engine::Bitmask, args.kernel)?;
    loop {
        let conditions = Conditions::new(Machine::detect()?, args.label.clone());
        let display = Display::new(&args.progress, "score");
        let scorer = Scorer {
            kernel,
            threads: args.workers.threads,
            stop,
            display: &display,
        };
        let watch = SuspensionWatch::start();
        let report = match args.size {
            None => ScoreReport::Points(scorer.points(args.seconds, conditions)?),
            Some(size) => ScoreReport::WholeCount(scorer.whole_count(size, conditions)?),
        };
        if !watch.was_suspended() {
            return Ok(report);
        }
        display.note("the run was suspended, so it starts again");
    }
}

/// Shows the score that was just measured.
fn show_own(score: &impl Score, format: ReportFormat, plot: Option<&PlotFile>) -> Outcome {
    // Such output goes to a file, where nobody would see the warnings in time.
    if format.audience() == Audience::Program {
        for warning in score.warnings() {
            show::warn(&warning);
        }
    }
    let outcome = if score.conditions().cut_short {
        Err(Failure::interrupted(String::new()))
    } else {
        Ok(())
    };
    view::own(score).show(format, plot, outcome)
}

/// Reads and ranks the saved scores, which must all be of one kind.
fn league(args: &Args) -> Outcome<View> {
    let mut in_points = Vec::new();
    let mut whole_counts = Vec::new();
    for path in &args.reports {
        match ScoreReport::read(path)? {
            ScoreReport::Points(report) => in_points.push(finished(report, path)?),
            ScoreReport::WholeCount(report) => whole_counts.push(finished(report, path)?),
        }
        if !in_points.is_empty() && !whole_counts.is_empty() {
            return Err(Failure::usage(format!(
                "{} is of another kind: points do not rank with the times of --size",
                path.display()
            )));
        }
    }
    if in_points.is_empty() {
        Ok(rank(whole_counts, args.format))
    } else {
        Ok(rank(in_points, args.format))
    }
}

fn finished<S: Score>(score: S, path: &Path) -> Outcome<S> {
    match score.speed() {
        Some(_) => Ok(score),
        None => Err(Failure::usage(format!(
            "{} was cut short before it had a score to rank",
            path.display()
        ))),
    }
}

fn rank(scores: Vec<impl Score>, format: ReportFormat) -> View {
    let league = view::League::new(scores);
    // A terminal has this warning below the table.
    if format.audience() != Audience::Terminal
        && let Some(mismatch) = league.mismatch()
    {
        show::warn(&mismatch);
    }
    league.view()
}
