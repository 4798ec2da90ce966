//! `nqueens verify`: the program checks itself.

use crate::common::failure::{Failure, Outcome};
use crate::common::options;
use crate::common::output;
use crate::common::running::watch::Watch;
use crate::common::running::{progress, unique};
use n_queens::{Board, Checkpoints, Counter, Engine, ErrorKind, Kernel};
use std::path::PathBuf;

/// Each engine, with the largest size that it counts in a moment.
const ENGINES: [(Engine, usize); 4] =
    [(Engine::Bitmask, 14), (Engine::ColorSplit, 15), (Engine::Array, 10), (Engine::Sets, 10)];

/// Test this program, or audit checkpoints
///
/// Without a path, it checks every engine and usable kernel against the published counts.
#[derive(clap::Args)]
#[command(
    allow_negative_numbers = true,
    after_help = "Examples:\n  nqueens verify\n  nqueens verify n22.ckpt --sample 20"
)]
pub struct Args {
    /// Checkpoint files or folders, to recount some of their parts by another route
    #[arg(value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// How many random parts to recount [default: 8]
    #[arg(long, value_name = "K", requires = "paths", value_parser = options::number(1..=1_000_000))]
    sample: Option<usize>,
    #[command(flatten)]
    workers: options::Threads,
    #[command(flatten)]
    progress: progress::Args,
}

pub fn run(args: &Args) -> Outcome {
    if args.paths.is_empty() { check_engines(args) } else { check_checkpoints(args) }
}

fn check_checkpoints(args: &Args) -> Outcome {
    let saved = Checkpoints::open(&args.paths)?;
    let counter = Counter::new(saved.board().clone()).threads(args.workers.threads);
    let sample = args.sample.unwrap_or(8);
    let parts = Watch::new(&args.progress, "recount")
        .run(counter, |counter| counter.audit(&saved, sample, fastrand::u64(..)))?;
    let recounted = format!("parts recounted by another route: {parts}  ok\n");
    match saved.total() {
        // With no part recounted, nothing was checked, and so nothing has passed.
        Err(missing) if missing.kind() == ErrorKind::Incomplete && parts > 0 => {
            output::note(&missing.to_string());
            output::print(recounted)
        }
        total => {
            let mut total = total?;
            output::print(recounted)?;
            if saved.board().is_empty() {
                unique::of(&mut total, args.workers.threads, &args.progress)?;
                output::print("total modulo 8, against the symmetric solutions  ok\n")?;
            }
            Ok(())
        }
    }
}

fn check_engines(args: &Args) -> Outcome {
    let mut wrong = 0;
    for (engine, largest) in ENGINES {
        let kernels = if engine.is_tuned() { Kernel::available() } else { vec![Kernel::Scalar] };
        for kernel in kernels {
            let wrong_before = wrong;
            for size in 0..=largest {
                // Every count of an empty board is checked against the published value.
                let counter = Counter::new(Board::new(size)?).engine(engine).kernel(kernel);
                match counter.threads(args.workers.threads).run() {
                    Err(error) if error.kind() == ErrorKind::Mismatch => {
                        output::note(&format!("{engine} on {kernel}: {error}"));
                        wrong += 1;
                    }
                    result => _ = result?,
                }
            }
            let verdict = if wrong == wrong_before { "ok" } else { "WRONG" };
            output::print(format!("{engine:<12} {kernel:<7} n = 0 to {largest}  {verdict}\n"))?;
        }
    }
    match wrong {
        0 => Ok(()),
        _ => Err(Failure::check(format!("{wrong} counts disagree with the published values"))),
    }
}
