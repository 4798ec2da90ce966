//! `nqueens verify`: the program checks itself.

mod record;

use crate::failure::{Failure, Outcome};
use crate::options;
use crate::running::advice::Advice;
use crate::running::progress;
use crate::running::watch::Watch;
use crate::show;
use crate::show::view::{Format, formats};
use n_queens::{Audit, Board, Counter, Engine, ErrorKind, Kernel};
use std::path::PathBuf;
use std::time::Duration;

/// Each engine, with the largest size that it counts in a moment.
const ENGINES: [(Engine, usize); 4] = [
    (Engine::Bitmask, 14),
    (Engine::ColorSplit, 15),
    (Engine::Array, 10),
    (Engine::Sets, 10),
];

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
    #[arg(long, value_name = "N", requires = "paths", value_parser = seed)]
    seed: Option<u64>,
    /// How to print the record of the count [default: text]
    #[arg(long, requires = "paths", ignore_case = true)]
    #[arg(value_parser = formats(&[Format::Text, Format::Json, Format::Markdown]))]
    format: Option<Format>,
    #[command(flatten)]
    workers: options::Threads,
    #[command(flatten)]
    progress: progress::Args,
}

fn seed(text: &str) -> Result<u64, String> {
    text.parse()
        .map_err(|_| format!("use a whole number from 0 to {}", u64::MAX))
}

pub fn run(args: &Args) -> Outcome {
    if args.paths.is_empty() {
        check_engines(args)
    } else {
        check_checkpoints(args)
    }
}

fn check_checkpoints(args: &Args) -> Outcome {
    // Short enough to type, and for any reader of JSON to keep whole.
    let seed = args.seed.unwrap_or_else(|| fastrand::u32(..).into());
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
    let with_seed = |failure: Failure| failure.adding(&format!("the seed was {seed}"));
    let report = watch
        .run(counter, |counter| counter.run_audit(&audit))
        .map_err(with_seed)?;
    let (verdict, format) = (report.verdict(), args.format.unwrap_or(Format::Text));
    // As text, a failure is its one line of error. The exit code matters more than a failure to print.
    let printed = match (&verdict, format) {
        (Err(_), Format::Text) => Ok(()),
        _ => record::view(&report).show(format, None, Ok(())),
    };
    verdict.map_err(|error| match error.kind() {
        ErrorKind::Mismatch => with_seed(error.into()),
        _ => error.into(),
    })?;
    report
        .missing
        .iter()
        .for_each(|missing| show::note(missing));
    printed
}

fn check_engines(args: &Args) -> Outcome {
    let mut wrong = 0;
    for (engine, largest) in ENGINES {
        let kernels = if engine.is_tuned() {
            Kernel::available()
        } else {
            vec![Kernel::Scalar]
        };
        for kernel in kernels {
            let wrong_before = wrong;
            for size in 0..=largest {
                // Every count of an empty board is checked against the published value.
                let counter = Counter::new(Board::new(size)?)
                    .engine(engine)
                    .kernel(kernel);
                match counter.threads(args.workers.threads).run() {
                    Err(error) if error.kind() == ErrorKind::Mismatch => {
                        show::note(&format!("{engine} on {kernel}: {error}"));
                        wrong += 1;
                    }
                    result => _ = result?,
                }
            }
            let verdict = if wrong == wrong_before { "ok" } else { "WRONG" };
            show::print(format!(
                "{engine:<12} {kernel:<7} n = 0 to {largest}  {verdict}\n"
            ))?;
        }
    }
    match wrong {
        0 => Ok(()),
        _ => Err(Failure::check(format!(
            "{wrong} counts disagree with the published values"
        ))),
    }
}
