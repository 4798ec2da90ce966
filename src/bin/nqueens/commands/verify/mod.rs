//! `nqueens verify`: an audit of checkpoints, or without any, a test of the program itself.

mod engines;
mod record;
mod record_json;

use crate::failure::{Failure, Outcome};
use crate::options;
use crate::running::advice::Advice;
use crate::running::progress;
use crate::running::watch::Watch;
use crate::show;
use crate::show::format::{Audience, ReportFormat};
use n_queens::{Audit, AuditReport, Counter, ErrorKind};
use std::path::PathBuf;
use std::time::Duration;

/// Test this program, or audit checkpoints
///
/// Without a path, it checks every engine and usable kernel against the published counts.
#[derive(clap::Args)]
#[command(
    allow_negative_numbers = true,
    after_help = "Examples:
  nqueens verify
  nqueens verify n22.ckpt --sample 20
  nqueens verify run --seconds 600 --format markdown > record.md
  nqueens verify by-color-split.ckpt by-bitmask.ckpt"
)]
pub struct Args {
    /// Checkpoint files or folders, of one count or of complete counts by several engines or plans
    #[arg(value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// Recount only this many random parts; without --seconds there is then no time limit
    #[arg(long, value_name = "K", requires = "paths", value_parser = options::number(1..=1_000_000))]
    sample: Option<usize>,
    /// End in about this time, or sooner if nothing is left to check [default: 30]
    #[arg(long, value_name = "S", requires = "paths", value_parser = options::seconds)]
    seconds: Option<Duration>,
    /// Make the same choices as an earlier audit [default: random]
    #[arg(long, value_name = "N", requires = "paths", value_parser = parse_seed)]
    seed: Option<u64>,
    /// How to print the record of the count [default: text]
    #[arg(long, requires = "paths", ignore_case = true)]
    #[arg(value_parser = ReportFormat::without_records())]
    format: Option<ReportFormat>,
    #[command(flatten)]
    workers: options::ThreadsOption,
    #[command(flatten)]
    progress: progress::Args,
}

fn parse_seed(text: &str) -> Result<u64, String> {
    text.parse()
        .map_err(|_| format!("use a whole number from 0 to {}", u64::MAX))
}

pub fn run(args: &Args) -> Outcome {
    if args.paths.is_empty() {
        return engines::check_all(args.workers.threads);
    }
    // A seed of 32 bits is short enough to type, and for any reader of JSON to keep whole.
    let seed = args.seed.unwrap_or_else(|| fastrand::u32(..).into());
    let report = run_audit(args, seed)?;
    show_report(&report, args.format.unwrap_or(ReportFormat::Text))
}

fn run_audit(args: &Args, seed: u64) -> Result<AuditReport, Failure> {
    let mut audit = Audit::open(&args.paths, seed)?;
    if let Some(parts) = args.sample {
        audit = audit.sample(parts);
    }
    if let Some(time) = args.seconds {
        audit = audit.within(time);
    }
    let counter = Counter::new(audit.board().clone()).threads(args.workers.threads);
    let is_unlimited = args.sample.is_some() && args.seconds.is_none();
    let advice = Advice::new(is_unlimited.then_some("--seconds S would limit it"));
    let watch = Watch {
        args: &args.progress,
        label: "recount".into(),
        advice,
    };
    watch
        .run(counter, |counter| counter.run_audit(&audit))
        .map_err(|failure| with_seed(failure, seed))
}

/// Prints the record, and ends with the audit's verdict.
fn show_report(report: &AuditReport, format: ReportFormat) -> Outcome {
    let print_record = || record::view(report).show(format, None, Ok(()));
    let Err(error) = report.verdict() else {
        let printed = print_record();
        if let Some(missing) = &report.missing {
            show::note(missing);
        }
        return printed;
    };
    // On a terminal, the one line of error says enough.
    if format.audience() != Audience::Terminal {
        // The verdict's exit code matters more than a failure to print.
        let _ = print_record();
    }
    match error.kind() {
        ErrorKind::Mismatch => Err(with_seed(error.into(), report.seed)),
        _ => Err(error.into()),
    }
}

/// Adds the seed to a failure, so that the same audit can be run again.
fn with_seed(failure: Failure, seed: u64) -> Failure {
    failure.adding(&format!("the seed was {seed}"))
}
